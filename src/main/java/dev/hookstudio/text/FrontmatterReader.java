package dev.hookstudio.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Reads the YAML frontmatter of a Markdown file into a {@link Tree}. Only {@code name} and {@code hooks} are parsed,
 * because Claude Code accepts other keys that are not YAML, such as {@code description: Use when: x}.
 */
public final class FrontmatterReader {
    private static final Pattern OPENING = Pattern.compile("\\A\uFEFF?---[ \\t]*\\r?\\n");
    private static final Pattern OPENING_WITH_BARE_CR = Pattern.compile("\\A\uFEFF?---[ \\t]*\\r(?!\\n)");
    private static final Pattern CLOSING = Pattern.compile("(?md)^---[ \\t]*\\r?$");
    private static final Pattern TOP_KEY = Pattern.compile("(?md)^[\"']?(\\w[\\w -]*+)[\"']?[ \\t]*:");
    private static final Pattern NO_VALUE = Pattern.compile("\\s*+(?:\"\"|''|~|null|[|>][-+]?)?\\s*+");
    private static final Pattern UNINDENTED = Pattern.compile("(?md)\\n(?![\\s#]|- |.*:\\s)(.+)");
    private static final int MAX_ALIASES = 20;

    private final String text;
    private final int[] charOffsets;
    private final Iterator<Event> events;
    private final Map<Anchor, Tree> anchors = new HashMap<>();
    private int aliases;

    private FrontmatterReader(String text, Span part) {
        this.text = text;
        // YAML's marks count code points.
        this.charOffsets = IntStream.rangeClosed(part.start(), part.end())
                .filter(at -> at == part.end() || !Character.isLowSurrogate(text.charAt(at)))
                .toArray();
        this.events = new Parse(LoadSettings.builder().build())
                .parseString(part.of(text))
                .iterator();
    }

    /** The lines between the two fences. */
    static Optional<Span> body(String text) {
        if (OPENING_WITH_BARE_CR.matcher(text).find()) {
            throw SyntaxException.pastLimit(0, "lines that end in CR alone; save the file with LF or CRLF");
        }
        Matcher opening = OPENING.matcher(text);
        if (!opening.find()) {
            return Optional.empty();
        }
        Matcher closing = CLOSING.matcher(text);
        if (!closing.find(opening.end())) {
            throw new SyntaxException(0, "the frontmatter has no closing ---");
        }
        return Optional.of(new Span(/* start= */ opening.end(), /* end= */ closing.start()));
    }

    public static boolean hasValue(String text, String key) {
        return value(text, key)
                .filter(value -> !NO_VALUE.matcher(value.of(text).replaceAll("(?m)(^|\\s)#.*", ""))
                        .matches())
                .isPresent();
    }

    /** An unindented continuation line of the description, which YAML does not allow. */
    public static Optional<Span> wrappedDescription(String text) {
        return value(text, "description")
                .flatMap(value -> UNINDENTED
                        .matcher(text)
                        .region(value.start(), value.end())
                        .results()
                        .findFirst())
                .map(line -> new Span(line.start(1), line.end(1)));
    }

    /** From the key's colon to the next key. */
    private static Optional<Span> value(String text, String key) {
        Span body = body(text).orElse(Span.at(0));
        Matcher keys = TOP_KEY.matcher(text).region(body.start(), body.end());
        while (keys.find()) {
            if (keys.group(1).strip().equals(key)) {
                int start = keys.end();
                return Optional.of(new Span(start, keys.find() ? keys.start() : body.end()));
            }
        }
        return Optional.empty();
    }

    static Tree read(String text) {
        Span body = body(text).orElse(Span.at(0));
        List<MatchResult> keys =
                TOP_KEY.matcher(text).region(body.start(), body.end()).results().toList();
        List<Tree.Child> entries = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            if (Set.of("name", "hooks").contains(keys.get(i).group(1).strip())) {
                var part = new Span(
                        keys.get(i).start(),
                        i + 1 < keys.size() ? keys.get(i + 1).start() : body.end());
                entries.addAll(new FrontmatterReader(text, part).document().entries());
            }
        }
        return Tree.object(body, entries, true);
    }

    private Tree document() {
        try {
            events.next();
            events.next();
            Tree tree = value(events.next(), 0);
            events.forEachRemaining(event -> {});
            return tree;
        } catch (MarkedYamlEngineException e) {
            throw new SyntaxException(offset(e.getProblemMark()), "the frontmatter is not YAML: " + e.getProblem());
        } catch (YamlEngineException e) {
            throw new SyntaxException(
                    charOffsets[0], "the frontmatter is not YAML: " + Words.brief(String.valueOf(e.getMessage()), 120));
        }
    }

    private Tree value(Event event, int depth) {
        int start = offset(event.getStartMark());
        if (depth > Json.MAX_DEPTH) {
            throw SyntaxException.pastLimit(start, "nesting deeper than " + Json.MAX_DEPTH);
        }
        if (event instanceof AliasEvent alias) {
            Tree target = anchors.get(alias.getAlias());
            if (target == null) {
                throw new SyntaxException(start, "the alias is unknown");
            }
            if (++aliases > MAX_ALIASES) {
                throw SyntaxException.pastLimit(start, "more than " + MAX_ALIASES + " YAML aliases");
            }
            return new Tree(target.value(), new Span(start, offset(event.getEndMark())), target.entries(), false);
        }
        Tree tree = event instanceof ScalarEvent scalar
                ? scalar(scalar, start)
                : collection((CollectionStartEvent) event, start, depth);
        ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor, tree));
        return tree;
    }

    private Tree collection(CollectionStartEvent opening, int start, int depth) {
        List<Tree> children = new ArrayList<>();
        Event next = events.next();
        for (; !(next instanceof CollectionEndEvent); next = events.next()) {
            children.add(value(next, depth + 1));
        }
        // A block's end mark includes trailing comments, so use the end of its last child.
        boolean block = !opening.isFlow();
        var span =
                new Span(start, block ? children.get(children.size() - 1).span().end() : offset(next.getEndMark()));
        if (!(opening instanceof MappingStartEvent)) {
            return Tree.list(span, children, block);
        }
        List<Tree.Child> entries = new ArrayList<>();
        for (int i = 0; i < children.size(); i += 2) {
            entries.add(new Tree.Child(
                    children.get(i).value().asText(), children.get(i).span(), children.get(i + 1)));
        }
        return Tree.object(span, entries, block);
    }

    private Tree scalar(ScalarEvent scalar, int start) {
        int end = offset(scalar.getEndMark());
        while (end > start && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return Tree.scalar(
                scalar.isPlain() ? plain(scalar.getValue()) : TextNode.valueOf(scalar.getValue()),
                new Span(start, end));
    }

    /** The meaning of an unquoted scalar, by YAML's core schema. */
    static JsonNode plain(String word) {
        if (word.matches("|~|null|Null|NULL")) {
            return NullNode.instance;
        }
        if (word.matches("true|True|TRUE|false|False|FALSE")) {
            return BooleanNode.valueOf(Boolean.parseBoolean(word));
        }
        if (word.matches("[-+]?\\d{1,100}")) {
            return JsonReader.whole(new java.math.BigInteger(word));
        }
        return word.matches("[-+]?(\\.\\d++|\\d++\\.?\\d*+)([eE][-+]?\\d++)?")
                ? DoubleNode.valueOf(Double.parseDouble(word))
                : TextNode.valueOf(word);
    }

    private int offset(Optional<Mark> mark) {
        return charOffsets[
                Math.min(charOffsets.length - 1, mark.map(Mark::getIndex).orElse(0))];
    }
}

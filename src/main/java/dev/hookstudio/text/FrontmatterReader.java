package dev.hookstudio.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Reads the YAML frontmatter of a Markdown file into a {@link Tree}. If it is not YAML, Claude Code tries once more, with
 * spaces for tabs and with quotes around values such as that of {@code description: Use when: x}. So does this.
 */
final class FrontmatterReader {
    private static final Pattern OPENING = Pattern.compile("\\A\uFEFF?---[ \\t]*\\r?\\n");
    private static final Pattern OPENING_WITH_BARE_CR = Pattern.compile("\\A\uFEFF?---[ \\t]*\\r(?!\\n)");
    private static final Pattern HOOKS_OR_FENCE = Pattern.compile("\\n(?:hooks:|---)");
    private static final Pattern TOP_VALUE = Pattern.compile("(?m)^[A-Za-z_-]++:[ \\t]++(.++)");
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("(?!([\"']).*\\1$|\\{}$|\\[]$).*?(?:[\\[\\]{}*&#!|>%@`]|: )");
    private static final Pattern UNINDENTED = Pattern.compile("\\n[^\\s#\\]}]");
    private static final int MAX_ALIASES = 20;

    private final String text;
    private final Span body;
    /** Where the values start that are taken as they stand. */
    private final Set<Integer> quoted = new HashSet<>();

    private final int[] charOffsets;
    private final Iterator<Event> events;
    private final Map<Anchor, Tree> anchors = new HashMap<>();
    private int aliases;

    private FrontmatterReader(String text, Span body, boolean secondTry) {
        this.text = text;
        this.body = body;
        String yaml = secondTry ? TOP_VALUE.matcher(body.of(text)).replaceAll(this::withStandIn) : body.of(text);
        // YAML's marks count code points.
        this.charOffsets = IntStream.rangeClosed(0, yaml.length())
                .filter(at -> at == yaml.length() || !Character.isLowSurrogate(yaml.charAt(at)))
                .flatMap(at -> secondTry && yaml.startsWith("\t", at) ? IntStream.of(at, at) : IntStream.of(at))
                .map(at -> body.start() + at)
                .toArray();
        this.events = new Parse(LoadSettings.builder().build())
                .parseString(secondTry ? yaml.replace("\t", "  ") : yaml)
                .iterator();
    }

    /** The parser gets a harmless value of the same length, so that all positions hold. */
    private String withStandIn(MatchResult line) {
        String value = line.group(1);
        if (!NEEDS_QUOTES.matcher(value).lookingAt()) {
            return Matcher.quoteReplacement(line.group());
        }
        quoted.add(body.start() + line.start(1));
        return line.group().substring(0, line.start(1) - line.start()) + "x".repeat(value.length());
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
        int end = text.indexOf("---", opening.end());
        if (end < 0) {
            throw new SyntaxException(0, "the frontmatter has no closing ---");
        }
        Matcher next = HOOKS_OR_FENCE.matcher(text);
        if (text.charAt(end - 1) != '\n' && next.find(end) && next.group().contains("hooks")) {
            throw new SyntaxException(end, "--- ends the frontmatter, even inside a line");
        }
        return Optional.of(new Span(opening.end(), end));
    }

    static Tree read(String text) {
        Span body = body(text).orElse(Span.at(0));
        List<Tree.Child> entries;
        try {
            entries = new FrontmatterReader(text, body, false).entries();
        } catch (SyntaxException first) {
            if (first.isPastLimit()) {
                throw first;
            }
            entries = new FrontmatterReader(text, body, true).entries();
        }
        entries.forEach(entry -> requireIndented(entry, text));
        return Tree.object(body, entries, true);
    }

    /** Our parser lets a value in quotes or brackets go on without indentation. Claude Code's does not. */
    private static void requireIndented(Tree.Child entry, String text) {
        Span span = entry.tree().span();
        Matcher unindented = UNINDENTED.matcher(text).region(span.start(), span.end());
        if (!entry.tree().block() && unindented.find()) {
            throw new SyntaxException(
                    unindented.start() + 1, "the " + entry.name() + " goes on in a line that is not indented");
        }
    }

    private List<Tree.Child> entries() {
        try {
            events.next();
            if (!(events.next() instanceof DocumentStartEvent)) {
                return List.of();
            }
            Tree tree = value(events.next(), 0);
            events.forEachRemaining(event -> {});
            return tree.value().isObject() ? tree.entries() : List.of();
        } catch (MarkedYamlEngineException e) {
            if (e.getProblem().equals("could not find expected ':'")) {
                throw new SyntaxException(offset(e.getContextMark()), "a value goes on in a line that is not indented");
            }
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
        var span = new Span(start, end);
        if (!quoted.contains(start)) {
            return Tree.scalar(scalar.isPlain() ? plain(scalar.getValue()) : TextNode.valueOf(scalar.getValue()), span);
        }
        if (span.of(text).contains("\n")) {
            throw new SyntaxException(
                    start, "the frontmatter is not YAML, and its repair fails at a value of several lines");
        }
        return Tree.scalar(TextNode.valueOf(span.of(text)), span);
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

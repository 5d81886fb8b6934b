package dev.hookstudio.share;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.Words;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns a project's events, commands and messages into text that may be posted or passed on. Mask a text before you
 * shorten it: half a value may not be recognised.
 */
public final class Shareable {
    private static final Pattern COMMAND_RULE = Pattern.compile("(?s)((?i:Bash|PowerShell)\\()(.*?)((?::\\*)?\\))");
    private static final Pattern SITE = Pattern.compile("(https?://)(?:[^/?#]*@)?([\\w.-]+(?::\\d+)?)(/?$|[/?#])");
    private static final Pattern PLAIN_ARGUMENT = Pattern.compile("[\\w@%+:,./${}=~-]+");
    /** Shorter words of an event are in every sentence. */
    private static final int MIN_ECHO = 4;

    private final List<Configuration> versions;
    private final PathMasker paths;
    private final LocalPaths placeholders;
    private final LocalPaths shortPaths;
    private final QuotedValues quoted;
    private List<SpelledWords> spelled = List.of();

    public Shareable(Configuration config) {
        this(config, Set.of());
    }

    /**
     * One that shows more paths.
     *
     * @param tracked the files and folders that git tracks, named from the project's folder. They are shown
     */
    public Shareable(Configuration config, Set<String> tracked) {
        this(List.of(config), new PathMasker(tracked, "", false));
    }

    private Shareable(List<Configuration> versions, PathMasker paths) {
        this.versions = versions;
        this.paths = paths;
        this.placeholders = LocalPaths.portable(versions.get(0).places());
        this.shortPaths = new LocalPaths(versions.get(0).places(), ".", "~");
        this.quoted = new QuotedValues(versions.stream().flatMap(this::settings).toList());
    }

    /** One that also knows the handlers and rules of another version of the project. */
    public Shareable and(Configuration other) {
        return new Shareable(Stream.concat(versions.stream(), Stream.of(other)).toList(), paths);
    }

    /** An event's structure, with "…" for its values, its free text and the paths that git does not track. */
    public HookEvent event(HookEvent event) {
        return shown(event, paths);
    }

    /** The same for the event of a saved case, whose paths were committed on purpose and are kept. */
    public HookEvent example(HookEvent event) {
        return shown(event, PathMasker.FOR_SETTINGS);
    }

    /** The command, path or other main text of {@link #event}. */
    public String subject(HookEvent event) {
        String subject = event(event).subject();
        return event.toolPath().isPresent() ? subject.replaceFirst("^\\./", "") : subject;
    }

    /** The same for a command line alone. */
    public String command(String command) {
        return shortened(CommandMasker.mask(placeholders.apply(command), paths).with(StandIn.FOR_READERS));
    }

    /** A permission rule or an {@code if}. It keeps its paths. */
    public String rule(String rule) {
        return text(inRule(rule).map(masked -> masked.with(StandIn.FOR_READERS)).orElse(rule));
    }

    /** A handler whose command keeps its paths, and whose URL keeps its site. Take its name from this one. */
    public Handler handler(Handler handler) {
        if (!(Json.mapTexts(Secrets.mask(handler.fields()), this::text) instanceof ObjectNode fields)) {
            return handler.withFields(
                    Json.object().put("command", inHandler(handler).with(StandIn.FOR_READERS)));
        }
        switch (handler.type()) {
            case COMMAND ->
                fields.put("command", inHandler(handler).with(StandIn.FOR_READERS))
                        .remove("args");
            case HTTP -> fields.put("url", site(handler.text("url"))).remove("headers");
            default -> {}
        }
        return handler.withFields(fields);
    }

    /** A sentence of the studio's, without home paths and without the values that it quotes of handlers and rules. */
    public String text(String sentence) {
        return hide(sentence, word -> false);
    }

    /**
     * Text that may repeat an event, such as a hook's reason. The event's hidden words go as well, unless the hooks
     * spell them: then they are likely the hook's own.
     */
    public String reply(String text, HookEvent event) {
        // The folders above a transcript have everyday names, so its path is hidden whole and not word by word.
        ObjectNode input = event.input().deepCopy();
        for (String field : List.of("transcript_path", "agent_transcript_path")) {
            if (input.remove(field) instanceof TextNode path && !path.asText().isEmpty()) {
                text = text.replace(path.asText(), "…");
            }
        }
        var hidden = new TreeSet<>(masked(new HookEvent(input), paths).hiddenWords());
        return hide(text, word -> repeats(word, hidden) && (QuotedValues.isOdd(word) || !isSpelled(word)));
    }

    /** A hook may cut a password short, so the start of one counts too. */
    private static boolean repeats(String word, NavigableSet<String> hidden) {
        String next = hidden.ceiling(word);
        boolean telling = word.length() >= MIN_ECHO || word.chars().anyMatch(c -> c > Byte.MAX_VALUE);
        return telling && next != null && (next.equals(word) || (next.startsWith(word) && QuotedValues.isOdd(next)));
    }

    private String hide(String text, Predicate<String> isPrivate) {
        return Secrets.mask(quoted.hideIn(shortPaths.apply(text), isPrivate));
    }

    private synchronized boolean isSpelled(String word) {
        // Reading the scripts takes time, and most pages never need them.
        if (spelled.isEmpty()) {
            spelled = versions.stream()
                    .map(config -> SpelledWords.of(config, file -> true))
                    .toList();
        }
        return spelled.stream().anyMatch(words -> words.has(word));
    }

    private HookEvent shown(HookEvent event, PathMasker masker) {
        ObjectNode input = masked(event, masker).with(StandIn.FOR_READERS);
        return new HookEvent((ObjectNode) Json.mapTexts(input, Shareable::shortened));
    }

    private MaskedEvent masked(HookEvent event, PathMasker masker) {
        return new MaskedEvent((ObjectNode) Json.mapTexts(event.input(), placeholders), masker);
    }

    private Stream<MaskedText> settings(Configuration config) {
        Stream<String> rules = Stream.concat(
                config.effective().permissions().rules().stream().map(rule -> rule.text()),
                config.handlers().stream().map(handler -> handler.text("if")));
        return Stream.concat(
                config.handlers().stream().map(this::inHandler), rules.flatMap(rule -> inRule(rule).stream()));
    }

    private MaskedText inHandler(Handler handler) {
        return switch (handler.type()) {
            case COMMAND -> CommandMasker.mask(shortPaths.apply(commandLine(handler)), PathMasker.FOR_SETTINGS);
            case HTTP -> inUrl(handler.text("url"));
            default -> MaskedText.shown("");
        };
    }

    private static String commandLine(Handler handler) {
        if (!handler.isExecForm()) {
            return handler.target();
        }
        return Stream.concat(
                        Stream.of(handler.text("command")),
                        Json.texts(handler.fields().path("args")).stream())
                .map(word -> PLAIN_ARGUMENT.matcher(word).matches() ? word : Words.shellQuoted(word))
                .collect(joining(" "));
    }

    private Optional<MaskedText> inRule(String written) {
        String rule = shortPaths.apply(written);
        Matcher parts = COMMAND_RULE.matcher(rule);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int offset = parts.start(2);
        List<Span> hidden = CommandMasker.mask(parts.group(2), PathMasker.FOR_SETTINGS).hidden().stream()
                .map(span -> new Span(span.start() + offset, span.end() + offset))
                .toList();
        return Optional.of(new MaskedText(rule, hidden));
    }

    private static String site(String url) {
        return inUrl(url).with(StandIn.FOR_READERS);
    }

    private static MaskedText inUrl(String url) {
        Matcher site = SITE.matcher(url);
        var shown = new BitSet();
        if (site.lookingAt()) {
            shown.set(0, site.end(1));
            shown.set(Math.max(site.end(1), site.start(2) - 1), site.end());
        }
        return MaskedText.showing(url, shown);
    }

    private static String shortened(String text) {
        return text.replace(LocalPaths.PROJECT, ".").replace(LocalPaths.HOME, "~");
    }
}

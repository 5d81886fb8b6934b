package dev.hookstudio.share;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.RuleSecrets;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns a project's events, commands and messages into text that may be posted or passed on. Mask a text before you
 * shorten it: half a value may not be recognised.
 */
public final class Shareable {
    private static final Pattern RULE = Pattern.compile("(?s)(\\w+)\\((.*?)(?::\\*)?\\)");
    private static final Pattern PLAIN_ARGUMENT = Pattern.compile("[\\w@%+:,./${}=~-]+");
    /** An error's code, an amount, or a part of a time: TS2345, 1500ms, 30T04. */
    private static final Pattern CODE = Pattern.compile("[A-Z]{1,3}\\d{3,4}|\\d{1,5}[A-Za-z]{1,2}\\d{0,2}");

    private final List<Configuration> versions;
    private final Set<String> tracked;
    private final Harmless harmless;
    private final LocalPaths placeholders;
    private final LocalPaths shortPaths;
    private final QuotedValues quoted;
    private final Predicate<String> isSpelled;

    public Shareable(Configuration config) {
        this(config, Set.of());
    }

    /**
     * One that shows more paths.
     *
     * @param tracked the files and folders that git tracks, named from the project's folder. They are shown
     */
    public Shareable(Configuration config, Set<String> tracked) {
        this(List.of(config), tracked, Harmless.inEvents(List.of(config), tracked));
    }

    private Shareable(List<Configuration> versions, Set<String> tracked, Harmless harmless) {
        this.versions = versions;
        this.tracked = tracked;
        this.harmless = harmless;
        this.placeholders = LocalPaths.portable(versions.get(0).places());
        this.shortPaths = new LocalPaths(versions.get(0).places(), ".", "~");
        this.quoted = new QuotedValues(versions.stream().flatMap(this::settings).toList());
        this.isSpelled = SpelledWords.inAny(versions, version -> SpelledWords.of(version, file -> true));
    }

    /** One that also knows the handlers and rules of another version of the project. */
    public Shareable and(Configuration other) {
        List<Configuration> both =
                Stream.concat(versions.stream(), Stream.of(other)).toList();
        return new Shareable(both, tracked, Harmless.inEvents(both, tracked));
    }

    /** One for the events of saved cases. They were committed on purpose, and keep as much as a handler does. */
    public Shareable forCases() {
        return new Shareable(versions, tracked, Harmless.WRITTEN);
    }

    /** One for the commands that protections name. They keep as much as a deny rule does. */
    public Shareable forProtections() {
        return new Shareable(versions, tracked, Harmless.FORBIDDING);
    }

    /** An event's structure, with "…" for its values, its free text and the paths that git does not track. */
    public HookEvent event(HookEvent event) {
        ObjectNode input = masked(event).with(StandIn.FOR_READERS);
        return new HookEvent((ObjectNode) Json.mapTexts(input, Shareable::shortened));
    }

    /** The command, path or other main text of {@link #event}. */
    public String subject(HookEvent event) {
        String subject = event(event).subject();
        return event.toolPath().isPresent() ? subject.replaceFirst("^\\./", "") : subject;
    }

    public String rule(PermissionRule rule) {
        return text(inRule(rule).with(StandIn.FOR_READERS));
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
            case HTTP ->
                fields.put("url", inHandler(handler).with(StandIn.FOR_READERS)).remove("headers");
            default -> {}
        }
        return handler.withFields(fields);
    }

    /** A sentence of the studio's, without home paths and without the values that it quotes of handlers and rules. */
    public String text(String sentence) {
        return Secrets.mask(quoted.hideIn(shortPaths.apply(sentence)));
    }

    /** Text that is not the studio's, such as a script's comment. It also loses the user's name and what looks generated. */
    public String quotation(String text) {
        String user = String.valueOf(versions.get(0).places().home().getFileName());
        String masked = text(RuleSecrets.maskCommand(text));
        return MaskedText.WORD.matcher(masked).replaceAll(found -> {
            String word = found.group();
            boolean generated = Harmless.isOdd(word) && !CODE.matcher(word).matches();
            return generated || (word.equals(user) && !Harmless.isCommon(word)) ? "…" : "$0";
        });
    }

    /** A quotation that may repeat an event, such as a hook's reason. What it repeats of the hidden words goes too. */
    public String reply(String text, HookEvent event) {
        return quotation(shortened(new Echoes(masked(event).texts(), isSpelled).hideIn(placeholders.apply(text))));
    }

    private MaskedEvent masked(HookEvent event) {
        return new MaskedEvent((ObjectNode) Json.mapTexts(event.input(), placeholders), harmless);
    }

    private Stream<MaskedText> settings(Configuration config) {
        return Stream.concat(
                config.effective().permissions().rules().stream().map(this::inRule),
                config.handlers().stream()
                        .flatMap(handler ->
                                Stream.of(inHandler(handler), inRule(handler.text("if"), Harmless.FORBIDDING))));
    }

    private MaskedText inHandler(Handler handler) {
        var written = new PathMasker(Harmless.WRITTEN);
        return switch (handler.type()) {
            case COMMAND -> CommandMasker.mask(shortPaths.apply(commandLine(handler)), written);
            case HTTP -> written.mask(handler.text("url"));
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

    /** Claude Code fills the personal allow lists from the calls that the user agreed to, so those are recordings. */
    private MaskedText inRule(PermissionRule rule) {
        boolean personal =
                List.of(Layer.LOCAL, Layer.USER).contains(rule.source().layer());
        Harmless allowed = personal ? Harmless.RECORDED : Harmless.WRITTEN;
        return inRule(rule.text(), rule.list() == RuleList.ALLOW ? allowed : Harmless.FORBIDDING);
    }

    /** A command and a URL may hold a password. Paths and names stay. */
    private MaskedText inRule(String written, Harmless inside) {
        String rule = shortPaths.apply(written);
        Matcher parts = RULE.matcher(rule);
        boolean isCommand = parts.matches() && parts.group(1).matches("(?i)Bash|PowerShell");
        if (!isCommand && !(parts.matches() && rule.contains("://"))) {
            return MaskedText.shown(rule);
        }
        var paths = new PathMasker(inside);
        MaskedText masked = isCommand ? CommandMasker.mask(parts.group(2), paths) : paths.mask(parts.group(2));
        int offset = parts.start(2);
        List<Span> hidden = masked.hidden().stream()
                .map(span -> new Span(span.start() + offset, span.end() + offset))
                .toList();
        return new MaskedText(rule, hidden);
    }

    private static String shortened(String text) {
        return text.replace(LocalPaths.PROJECT, ".").replace(LocalPaths.HOME, "~");
    }
}

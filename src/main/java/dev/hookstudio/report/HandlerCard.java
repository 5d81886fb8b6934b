package dev.hookstudio.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.config.FileView;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;

/** One handler in plain words. */
final class HandlerCard {
    private static final int MAX_COMMENT_LINES = 4;

    private HandlerCard() {}

    /** The reason is why the handler never runs; empty if it can. */
    static Page.Card of(Handler written, String reason, FileView view, Shareable shareable) {
        Handler handler = shareable.handler(written);
        return new Page.Card(
                reason.isEmpty() ? null : Signal.NONE,
                handler.source().title(),
                handler.name(),
                reason.isEmpty() ? what(handler) + when(handler) + "." + how(handler) : "Never runs. " + reason + ".",
                List.of(
                        Page.Fact.words("The script says", shareable.quotation(comment(written, view))),
                        Page.Fact.code(
                                switch (handler.type()) {
                                    case COMMAND -> "Command";
                                    case HTTP -> "URL";
                                    case MCP_TOOL -> "Server and tool";
                                    case PROMPT, AGENT -> "Question";
                                },
                                handler.target()),
                        source(handler, view.places())));
    }

    /** The same in one line, with the first sentence of its script's comment. */
    static Page.Line line(Handler written, FileView view, Shareable shareable) {
        Handler handler = shareable.handler(written);
        String says = shareable.quotation(comment(written, view)).split("(?<=\\.) ", 2)[0];
        return new Page.Line(
                handler.name(),
                handler.source().title() + ", on " + handler.firesOn() + when(handler) + ". "
                        + (says.isEmpty() ? what(handler) + "." : says));
    }

    /** A parked handler has no line number, so its card names the file that it came from. */
    static Page.Card switchedOff(Handler parked, FileView view, Shareable shareable) {
        Page.Card card = of(parked, requireNonNull(parked.inactive()), view, shareable);
        List<Page.Fact> facts = new ArrayList<>(card.facts());
        facts.remove(source(parked, view.places()));
        facts.add(Page.Fact.words(
                "Taken out of", view.places().show(parked.source().file()) + ", " + parked.event()));
        return new Page.Card(Signal.ASK, card.tag(), card.title(), card.text(), facts);
    }

    static Page.Fact source(Handler handler, Places places) {
        return Page.Fact.words("Written in", places.show(handler.source().file()) + ", line " + handler.line());
    }

    private static String what(Handler handler) {
        return switch (handler.type()) {
            case COMMAND -> "Runs a command";
            case HTTP -> "Posts the event to a server";
            case MCP_TOOL -> "Calls an MCP tool";
            case PROMPT -> "Asks a model";
            case AGENT -> "Has an agent look into it";
        };
    }

    private static String when(Handler handler) {
        EventSpec spec = Catalogue.get(handler.firesOn());
        var matcher = new HookMatcher(handler.matcher(), spec);
        String field = spec.isAboutTool() ? "the tool" : spec.matcherField();
        List<String> conditions = new ArrayList<>();
        switch (matcher.kind()) {
            case ALL, IGNORED -> {}
            case LIST -> conditions.add(field + " is " + String.join(" or ", matcher.names()));
            case REGEX -> conditions.add(field + " matches the regex " + handler.matcher());
            case INVALID ->
                conditions.add(field + " matches " + handler.matcher() + ", an invalid regex that nothing matches");
        }
        if (!handler.text("if").isEmpty()) {
            conditions.add("the call fits " + handler.text("if"));
        }
        if (handler.layer() == Layer.AGENT) {
            conditions.add("the subagent " + handler.source().owner() + " is at work");
        }
        if (handler.layer() == Layer.SKILL) {
            conditions.add("the skill " + handler.source().owner() + " has been invoked"
                    + (handler.flag("once") ? ", once a session" : ""));
        }
        return conditions.isEmpty() ? " every time" : " when " + String.join(" and ", conditions);
    }

    private static String how(Handler handler) {
        if (handler.isAsync()) {
            return " It runs in the background and decides nothing.";
        }
        EventSpec spec = Catalogue.get(handler.firesOn());
        boolean strict = handler.text("onFailure").equals("block")
                && !handler.type().asksModel()
                && spec.canBlock()
                && !spec.has(EventSpec.Trait.IGNORES_ON_FAILURE);
        return strict ? " If it fails or times out, that is a block." : "";
    }

    /** The comment at the top of the handler's script, which usually says what it does. */
    private static String comment(Handler handler, FileView view) {
        try {
            return ScriptReader.ofCommands(view.places()).of(handler).called().stream()
                    .flatMap(file -> view.read(file).stream())
                    .limit(1)
                    .flatMap(text -> Words.withoutBom(text).lines())
                    .dropWhile(line -> line.startsWith("#!") || line.isBlank())
                    .takeWhile(line -> line.startsWith("# ") || line.startsWith("// "))
                    .limit(MAX_COMMENT_LINES)
                    .map(line -> line.substring(2).strip())
                    .collect(joining(" "));
        } catch (InputException unreadable) {
            return "";
        }
    }
}

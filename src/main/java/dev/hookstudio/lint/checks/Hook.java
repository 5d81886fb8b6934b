package dev.hookstudio.lint.checks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.LoadsFile;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.script.ScriptFact.TakesInput;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A handler of a known event.
 *
 * @param scripts its command, then those of its files that the user can edit
 */
public record Hook(
        Handler handler,
        EventSpec spec,
        HookMatcher matcher,
        HookFile file,
        HandlerFacts facts,
        List<ScriptFacts> scripts) {
    public <T extends ScriptFact> Stream<LocatedFact<T>> all(Class<T> kind) {
        return scripts.stream()
                .flatMap(script -> script.all(kind).stream().map(fact -> new LocatedFact<>(script, fact)));
    }

    public <T extends ScriptFact> Stream<LocatedFact<T>> inCommand(Class<T> kind) {
        return all(kind).filter(LocatedFact::isInCommand);
    }

    /** Whether the command ends with the only program that it runs, whose exit code is then the handler's. */
    public boolean isOneCall() {
        return inCommand(Runs.class).count() == 1
                && inCommand(Runs.class)
                        .allMatch(run -> run.fact().span().end()
                                >= run.script().text().stripTrailing().length());
    }

    /** Whether code reads stdin, which can be read only once. */
    public static boolean consumesStdin(ScriptFacts script) {
        return script.all(TakesInput.class).stream()
                .anyMatch(take -> Stream.of("cat", "jq", "read", "grep", "python", "node")
                        .anyMatch(take.span().of(script.text())::contains));
    }

    /** Whether it loads a file that was not read, which may set any variable. */
    public boolean loadsUnreadFile() {
        return facts.all(LoadsFile.class).stream()
                .anyMatch(load -> !facts.files().contains(load.file()));
    }

    public Site site() {
        return Site.of(file, handler.span()).about(handler);
    }

    public Site at(String field) {
        return Site.of(file, handler.pointer().then(field)).about(handler);
    }

    public Site atMatcher() {
        return Site.of(file, group().then("matcher")).about(handler);
    }

    /** Whether its group has a matcher that is a string in this notation. */
    public boolean hasMatcher(HookMatcher.Notation notation) {
        return matcher.kind() == notation
                && requireNonNull(file.document())
                        .valueAt(group().then("matcher"))
                        .isTextual();
    }

    public Pointer group() {
        return HookEdits.group(handler.pointer());
    }

    /** The place of a piece of the command. It is searched for, because JSON escapes shift the offsets. */
    public Site atCommand(String piece) {
        String escaped = Json.compact(TextNode.valueOf(piece));
        for (String field : List.of("command", "args")) {
            Span whole = at(field).span();
            for (String form : List.of(escaped.substring(1, escaped.length() - 1), piece)) {
                int found = whole.of(file.text()).indexOf(form);
                if (found >= 0 && handler.fields().has(field)) {
                    return Site.of(file, new Span(whole.start() + found, whole.start() + found + form.length()))
                            .about(handler);
                }
            }
        }
        return at("command");
    }

    public Site at(LocatedFact<?> located) {
        return at(located.script(), located.fact().span());
    }

    public Site at(ScriptFacts script, Span span) {
        return script.file() == null
                ? atCommand(span.of(script.text()))
                : new Site(script.file(), script.text(), span, handler);
    }

    public UnaryOperator<Document> set(String field, JsonNode value) {
        return document -> HookEdits.setField(document, handler.pointer(), field, value);
    }

    public UnaryOperator<Document> setMatcher(String text) {
        return document -> HookEdits.setMatcher(document, handler.pointer(), text);
    }

    public UnaryOperator<Document> remove(String field) {
        return set(field, MissingNode.getInstance());
    }

    /** Gives a finding a fix that changes the code. */
    public void offerFix(
            PendingFinding finding, ScriptFacts script, TextEdit edit, String title, String effect, boolean certain) {
        Path path = script.file();
        if (path != null) {
            finding.fix(title, effect, certain, step -> step.write(path, edit.applyTo(script.text())));
        } else if (!handler.isExecForm()) {
            finding.edit(title, effect, certain, set("command", TextNode.valueOf(edit.applyTo(script.text()))));
        }
    }

    /** Whether it can block, by exit 2 or by a reply. */
    public boolean refuses() {
        return facts.all(Exits.class).stream().anyMatch(exit -> exit.code() == 2)
                || Printed.refuses(facts.all(Prints.class));
    }

    public boolean mentions(String text) {
        return facts.scripts().stream().anyMatch(script -> script.text().contains(text));
    }

    /** Whether its purpose is to block actions. */
    public boolean isGuard() {
        return spec.canBlock()
                && !handler.isAsync()
                && (spec.has(EventSpec.Trait.GUARD) || handler.type() != HandlerType.COMMAND || refuses());
    }

    /** The consequence of the handler failing, as the start of a message. */
    public String failure() {
        if (failsClosed() && canStop()) {
            return allStopped();
        }
        // Many handlers on a blocking event only log.
        return !isGuard()
                ? "The handler fails"
                : refuses() ? "The guard lets everything through" : "The handler fails without blocking anything";
    }

    /** As {@link #failure}, when the script that it starts is not found. Python and uv then exit 2. */
    public String failureWithout(ScriptFact.StartsScript script) {
        String program = script.interpreter().startsWith("python") ? "Python" : script.interpreter();
        if (List.of("Python", "uv").contains(program) && canStop() && isOneCall()) {
            return allStopped() + " by " + program + "'s exit 2";
        }
        // Whether sh exits 2 or 127 depends on the system.
        return program.equals("sh") || program.equals("dash") ? "The handler fails" : failure();
    }

    /** Whether any error of the handler counts as a refusal. */
    public boolean failsClosed() {
        return spec.has(EventSpec.Trait.ANY_FAILURE_STOPS)
                || (handler.text("onFailure").equals("block") && !spec.has(EventSpec.Trait.IGNORES_ON_FAILURE));
    }

    private boolean canStop() {
        return spec.block() == EventSpec.BlockEffect.STOPS && !handler.isAsync();
    }

    private String allStopped() {
        return spec.has(EventSpec.Trait.KEEPS_WORKING)
                ? "Claude is kept from stopping"
                : "Everything that this handler matches is blocked";
    }

    /** Whether other people get it with the project or the plugin. */
    public boolean isShared(Places places) {
        return handler.source().plugin() != null
                || (handler.layer() != Layer.LOCAL
                        && handler.source().file().startsWith(places.project().resolve(".claude"))
                        && !handler.source().file().startsWith(places.configDir()));
    }
}

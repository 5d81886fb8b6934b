package dev.hookstudio.lint;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.HookEdits;
import dev.hookstudio.config.HookFile;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.match.ScriptCall;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** A handler of a known event, with the code that it runs as far as that can be read. */
record Hook(
        Handler handler, EventSpec spec, HookMatcher matcher, HookFile file, List<ScriptCall> calls, List<Code> codes) {
    Site site() {
        return Site.of(file, handler.span()).about(handler);
    }

    Site at(String field) {
        return Site.of(file, handler.pointer().then(field)).about(handler);
    }

    Pointer group() {
        return HookEdits.group(handler.pointer());
    }

    /** The place of a piece of the command. Escapes keep offsets from carrying over, so it is looked up. */
    Site atCommand(String piece) {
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

    Site at(Code code, Span span) {
        Span outer = requireNonNullElse(code.within(), span);
        return code.file() == null
                ? atCommand(span.of(code.source().text()))
                : new Site(code.file(), code.whole(), outer, handler);
    }

    UnaryOperator<Document> set(String field, JsonNode value) {
        return document -> HookEdits.setField(document, handler.pointer(), field, value);
    }

    UnaryOperator<Document> remove(String field) {
        return set(field, MissingNode.getInstance());
    }

    /** Gives a finding a fix that changes the code, unless that stands inside another language's quotes. */
    void offer(Findings.Entry entry, Code code, TextEdit edit, String title, String effect, boolean certain) {
        if (code.within() != null) {
            return;
        }
        if (code.file() != null) {
            Path script = code.file();
            entry.fix(title, effect, certain, step -> step.write(script, edit.applyTo(code.whole())));
        } else if (!handler.isExecForm()) {
            entry.edit(title, effect, certain, set("command", TextNode.valueOf(edit.applyTo(code.whole()))));
        }
    }

    boolean refuses() {
        return codes.stream().anyMatch(Code::refuses);
    }

    boolean mentions(String text) {
        return codes.stream().anyMatch(code -> code.source().live().contains(text));
    }

    /** Whether it is there to stop things. */
    boolean isGuard() {
        return spec.canBlock()
                && !handler.isAsync()
                && (spec.has(EventSpec.Trait.GUARD) || handler.type() != HandlerType.COMMAND || refuses());
    }

    /** What follows when it cannot do its job, as the start of a sentence. */
    String failure() {
        return isGuard() ? "The guard lets everything through" : "The handler fails";
    }
}

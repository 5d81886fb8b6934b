package dev.hookstudio.lint.checks;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Span;

/** A fact, with the command or script that it was read from. */
public record LocatedFact<T extends ScriptFact>(ScriptFacts script, T fact) {
    public String written() {
        return fact.span().of(script.text());
    }

    public boolean isInCommand() {
        return script.file() == null;
    }

    public boolean isInShell() {
        return script.language() == ScriptLanguage.BASH;
    }

    /** The whole lines that hold it, without the last line end. */
    public Span lineSpan() {
        String text = script.text();
        int end = text.indexOf('\n', fact.span().end());
        return new Span(text.lastIndexOf('\n', fact.span().start()) + 1, end < 0 ? text.length() : end);
    }

    public String line() {
        return lineSpan().of(script.text());
    }

    /** Within the double-quoted code of {@code bash -c}, further quotes would end the outer ones. */
    public boolean isInQuotedCode() {
        Span span = fact.span();
        return script.all(ScriptFact.Runs.class).stream()
                .flatMap(run -> run.words().stream())
                .anyMatch(word -> word.span().start() < span.start()
                        && span.end() < word.span().end()
                        && script.text().charAt(word.span().start()) == '"');
    }
}

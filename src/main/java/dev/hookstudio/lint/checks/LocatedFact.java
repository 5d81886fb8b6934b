package dev.hookstudio.lint.checks;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.script.ScriptLanguage;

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
}

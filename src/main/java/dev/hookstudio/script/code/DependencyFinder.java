package dev.hookstudio.script.code;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the modules that a script loads and the environment variables that it reads. It follows no calls. */
abstract class DependencyFinder {
    private static final Pattern LOOKS = Pattern.compile("exists|is_?file|write_text|writeFile");
    private static final Pattern LOOKS_OR_CATCHES =
            Pattern.compile(LOOKS + "|except(?::|[^\\n]*(?:Exception|OSError|IOError|FileNotFound))|catch");

    final HandlerWalk walk;
    final FactCollector facts;
    final ProcessScope scope;
    final String self;

    /** What names stand for, such as {@code env} for {@code process.env}. */
    final Map<String, String> aliases = new HashMap<>();

    final Map<String, String> constants = new HashMap<>();

    /** An assignment to the environment counts only within its function, since other functions may run first. */
    ProcessScope local;

    /** How many branches and try blocks enclose the current node. */
    int optional;

    DependencyFinder(HandlerWalk walk, FactCollector facts, ProcessScope scope, String self) {
        this.walk = walk;
        this.facts = facts;
        this.scope = scope;
        this.local = scope;
        this.self = self;
    }

    abstract void visit(SyntaxNode node);

    /** Called for a name whose value is no longer known. */
    void forget(SyntaxNode name) {
        if (name.is("identifier")) {
            constants.put(name.text(), PartialText.GAP);
        }
    }

    void children(SyntaxNode node) {
        node.children().forEach(this::visit);
    }

    void optionalChildren(SyntaxNode node) {
        optional++;
        children(node);
        optional--;
    }

    void function(SyntaxNode node) {
        ProcessScope outer = local;
        local = local.subshell();
        forget(node.get("parameter"));
        for (SyntaxNode parameter : node.get("parameters").parts()) {
            forget(parameter.is("identifier") ? parameter : parameter.part(0));
        }
        children(node);
        local = outer;
    }

    /** A name that is given two different values is no constant. */
    void remember(SyntaxNode name, String value) {
        constants.merge(name.text(), value, (before, now) -> before.equals(now) ? now : PartialText.GAP);
    }

    /** A data file that is read from the script's own folder, by code that has no plan for its absence. */
    void readsFile(String path, SyntaxNode node) {
        if (optional == 0
                && !self.contains(PartialText.GAP)
                && path.startsWith(PartialText.parent(self) + "/")
                && walk.flow().reach().isOutsideBranches()
                && (local.equals(scope)
                        ? !LOOKS.matcher(facts.text()).find()
                        : !LOOKS_OR_CATCHES.matcher(facts.text()).find())) {
            scope.resolve(path)
                    .ifPresent(file -> walk.flow().note(facts, node.span(), at -> new ScriptFact.NeedsFile(file, at)));
        }
    }
}

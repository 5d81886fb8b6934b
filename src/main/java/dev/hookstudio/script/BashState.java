package dev.hookstudio.script;

import java.util.IdentityHashMap;

/** One shell process, at the place that its walk has come to. */
final class BashState {
    final BashVariables variables = new BashVariables();
    /** What the substitutions that have been walked print. */
    final IdentityHashMap<SyntaxNode, String> captured = new IdentityHashMap<>();

    FactSheet facts;
    ProcessScope scope;
    CodeStart launch;
    /** The file that holds the code, which is not the started one once another is sourced. */
    String self;

    boolean exitsOnError;
    /** How many conditions enclose the place. A failure within one ends nothing. */
    int testDepth;

    BashState(FactSheet facts, ProcessScope scope, CodeStart launch) {
        this.facts = facts;
        this.scope = scope;
        this.launch = launch;
        this.self = launch.self();
    }

    BashWords words() {
        return new BashWords(scope, launch, self, captured);
    }

    void assign(String name, String value) {
        variables.assign(scope, name, value);
    }
}

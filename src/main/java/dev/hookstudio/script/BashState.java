package dev.hookstudio.script;

import java.util.IdentityHashMap;

/** The state of one shell process at the current point of the walk. */
final class BashState {
    final BashVariables variables = new BashVariables();
    /** The output of each command substitution walked so far. */
    final IdentityHashMap<SyntaxNode, String> captured = new IdentityHashMap<>();

    FactSheet facts;
    ProcessScope scope;
    CodeStart launch;
    /** The file being walked. Inside a sourced file, it differs from the script that was started. */
    String self;

    boolean exitsOnError;
    /** How many conditions enclose the current command. {@code set -e} does not apply inside them. */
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

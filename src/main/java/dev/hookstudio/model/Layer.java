package dev.hookstudio.model;

import dev.hookstudio.text.Words;

/** Where a handler is configured, highest precedence first. Agents and skills share the sixth layer. */
public enum Layer {
    MANAGED,
    LOCAL,
    PROJECT,
    USER,
    PLUGIN,
    AGENT,
    SKILL;

    public String title() {
        return Words.capital(Words.id(this));
    }

    /** Whom the layer's hooks and rules are for. It reads on from "for". */
    public String audience() {
        return switch (this) {
            case MANAGED -> "your organisation";
            case LOCAL -> "you, in this project";
            case PROJECT -> "the team";
            case USER -> "you, in all projects";
            case PLUGIN -> "a plugin's users";
            case AGENT, SKILL -> "one agent or skill";
        };
    }

    public boolean isSettings() {
        return compareTo(USER) <= 0;
    }

    public boolean isFrontmatter() {
        return this == AGENT || this == SKILL;
    }
}

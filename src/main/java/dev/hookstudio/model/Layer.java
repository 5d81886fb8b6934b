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

    public boolean isSettings() {
        return compareTo(USER) <= 0;
    }

    public boolean isFrontmatter() {
        return this == AGENT || this == SKILL;
    }
}

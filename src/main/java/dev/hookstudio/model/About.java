package dev.hookstudio.model;

import static java.util.Objects.requireNonNullElse;

/** The studio's name, version and disclaimer. */
public final class About {
    private About() {}

    public static String version() {
        return requireNonNullElse(About.class.getPackage().getImplementationVersion(), "development");
    }

    public static String title() {
        return "Hook Studio " + version();
    }

    public static String statement() {
        return "Checked against Claude Code " + Catalogue.release()
                + ". An independent project, not made or endorsed by Anthropic.";
    }
}

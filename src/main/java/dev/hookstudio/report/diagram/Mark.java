package dev.hookstudio.report.diagram;

/** A shape or a text in the diagram. Its style is a CSS class, in both the SVG and the window. */
public sealed interface Mark {
    String style();

    /** An outline, as SVG path data. */
    record Figure(String style, String path) implements Mark {}

    /** A line of text on the baseline y. It starts at x, or is centred on it. */
    record Caption(String style, String text, double x, double y, boolean centred) implements Mark {}
}

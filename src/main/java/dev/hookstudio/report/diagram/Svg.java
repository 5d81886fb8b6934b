package dev.hookstudio.report.diagram;

import dev.hookstudio.text.Resources;

/** Draws the diagram as SVG. All of its text is the studio's own, none of it a user's. */
public final class Svg {
    private Svg() {}

    /** In a page, each event that is in use links to its section. */
    public static String of(Diagram diagram, boolean inPage) {
        var svg = new StringBuilder(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" viewBox=\"%s\" width=\"%s\" height=\"%s\" aria-label=\"The lifecycle of hooks\">\n<style>\n%s</style>\n"
                        .formatted(
                                Figures.numbers(0, 0, diagram.width(), diagram.height()),
                                Figures.numbers(diagram.width()),
                                Figures.numbers(diagram.height()),
                                (inPage ? "" : Resources.text(Svg.class, "colours.css"))
                                        + Resources.text(Svg.class, "diagram.css")));
        diagram.backdrop().forEach(element -> svg.append(element(element)));
        for (Diagram.Tile tile : diagram.tiles()) {
            boolean link = inPage && tile.used();
            svg.append(link ? "<a href=\"#" + tile.event() + "\">" : "<g>")
                    .append("<title>" + tile.summary() + "</title>\n");
            tile.marks().forEach(element -> svg.append(element(element)));
            svg.append(link ? "</a>\n" : "</g>\n");
        }
        return svg.append("</svg>\n").toString();
    }

    private static String element(Mark element) {
        if (element instanceof Mark.Caption caption) {
            return "<text class=\"%s\" x=\"%s\" y=\"%s\"%s>%s</text>\n"
                    .formatted(
                            caption.style(),
                            Figures.numbers(caption.x()),
                            Figures.numbers(caption.y()),
                            caption.centred() ? " text-anchor=\"middle\"" : "",
                            caption.text());
        }
        return "<path class=\"%s\" d=\"%s\"/>\n".formatted(element.style(), ((Mark.Figure) element).path());
    }
}

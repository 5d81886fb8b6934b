package dev.hookstudio.report.diagram;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;

/** The outlines that the diagram is made of. */
final class Figures {
    private static final double CORNER = 8;
    private static final double HEAD = 7;

    private Figures() {}

    static Mark box(String style, Chart.Area area, double radius) {
        double across = area.width() - 2 * radius;
        double down = area.height() - 2 * radius;
        String arc = " a" + numbers(radius, radius) + " 0 0 1 ";
        return new Mark.Figure(
                style,
                "M" + numbers(area.x() + radius, area.y())
                        + " h" + numbers(across) + arc + numbers(radius, radius)
                        + " v" + numbers(down) + arc + numbers(-radius, radius)
                        + " h" + numbers(-across) + arc + numbers(-radius, -radius)
                        + " v" + numbers(-down) + arc + numbers(radius, -radius) + "Z");
    }

    static Mark disc(String style, Chart.Point centre, double radius) {
        return box(style, new Chart.Area(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius), radius);
    }

    /** A line through the points with its corners rounded. It stops short of the last one if a head follows. */
    static Mark line(String style, List<Chart.Point> points, boolean headed) {
        var path = new StringBuilder("M" + at(points.get(0)));
        int last = points.size() - 1;
        for (int i = 1; i < last; i++) {
            Chart.Point corner = points.get(i);
            Chart.Point before = points.get(i - 1);
            Chart.Point after = points.get(i + 1);
            double radius = Math.min(CORNER, Math.min(corner.distance(before), corner.distance(after)) / 2);
            path.append(" L" + at(corner.towards(before, radius)) + " Q" + at(corner) + " "
                    + at(corner.towards(after, radius)));
        }
        return new Mark.Figure(
                style, path + " L" + at(points.get(last).towards(points.get(last - 1), headed ? HEAD : 0)));
    }

    static Mark head(String style, List<Chart.Point> points) {
        Chart.Point tip = points.get(points.size() - 1);
        Chart.Point base = tip.towards(points.get(points.size() - 2), HEAD);
        double dx = (tip.y() - base.y()) / 2;
        double dy = (base.x() - tip.x()) / 2;
        return new Mark.Figure(
                style,
                "M" + at(tip) + " L" + numbers(base.x() + dx, base.y() + dy) + " L"
                        + numbers(base.x() - dx, base.y() - dy) + "Z");
    }

    /** A no-entry sign, so that its meaning does not rest on colour. */
    static List<Mark> sign(String style, Chart.Point centre) {
        return List.of(
                disc(style, centre, 6), box("on-badge", new Chart.Area(centre.x() - 3.5, centre.y() - 1, 7, 2), 0.5));
    }

    static List<Mark> warning(Chart.Point centre) {
        return List.of(
                new Mark.Figure("problem", "M" + numbers(centre.x(), centre.y() - 9) + " l9 16 h-18Z"),
                new Mark.Caption("on-badge", "!", centre.x(), centre.y() + 5, true));
    }

    static Mark centred(String style, String text, double x, double y) {
        return new Mark.Caption(style, text, x, y, true);
    }

    static String numbers(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> String.valueOf(Math.round(value * 10) / 10.0).replaceFirst("\\.0$", ""))
                .collect(joining(" "));
    }

    private static String at(Chart.Point point) {
        return numbers(point.x(), point.y());
    }
}

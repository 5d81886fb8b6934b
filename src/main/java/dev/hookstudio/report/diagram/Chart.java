package dev.hookstudio.report.diagram;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The positions of the diagram's frames, nodes and arrows, read from chart.json. */
public record Chart(List<Chart.ChartFrame> frames, List<Chart.Stop> nodes, List<Chart.Arrow> arrows) {
    private static final int SPARE_COLUMNS = 4;
    private static final int SPARE_ROW = 48;
    private static final int PADDING = 14;

    /** A place in the diagram, in pixels from its top left. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Point(double x, double y) {
        double distance(Point other) {
            return Math.hypot(other.x - x, other.y - y);
        }

        Point towards(Point other, double length) {
            double part = length / distance(other);
            return new Point(x + (other.x - x) * part, y + (other.y - y) * part);
        }
    }

    /** A rectangle in the diagram. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Area(double x, double y, double width, double height) {
        public Point centre() {
            return new Point(x + width / 2, y + height / 2);
        }

        public double right() {
            return x + width;
        }

        public double bottom() {
            return y + height;
        }

        boolean holds(Point point) {
            return point.x() >= x && point.x() <= right() && point.y() >= y && point.y() <= bottom();
        }
    }

    record ChartFrame(String title, Area area) {}

    /** A step is something that happens between events. A junction is a hidden event that arrows still pass through. */
    enum Role {
        EVENT,
        STEP,
        JUNCTION
    }

    record Stop(String name, Area area, Role role) {}

    /** The usual path, an occasional one, and one that is taken only when a hook blocks. */
    enum Way {
        FLOW,
        SIDE,
        BLOCK
    }

    record Arrow(
            String from,
            String to,
            Way kind,
            List<Point> points,
            @Nullable ArrowLabel label) {}

    record ArrowLabel(String text, Point at) {}

    /** Events that chart.json does not know get rows of their own in the last frame. */
    static Chart of(List<String> events) {
        Chart known = Json.mapper().convertValue(Json.parse(Resources.text(Chart.class, "chart.json")), Chart.class);
        List<ChartFrame> frames = new ArrayList<>(known.frames);
        List<Stop> nodes = new ArrayList<>(known.nodes);
        List<String> spare = new ArrayList<>(events);
        nodes.forEach(node -> spare.remove(node.name()));

        ChartFrame last = frames.remove(frames.size() - 1);
        Area room = last.area();
        double column = (room.width() - PADDING) / SPARE_COLUMNS;
        for (int i = 0; i < spare.size(); i++) {
            int row = i / SPARE_COLUMNS;
            double x = room.x() + PADDING + (i % SPARE_COLUMNS) * column;
            var area = new Area(x, room.bottom() + row * SPARE_ROW, column - PADDING, SPARE_ROW - 12);
            nodes.add(new Stop(spare.get(i), area, Role.EVENT));
        }
        int rows = (spare.size() + SPARE_COLUMNS - 1) / SPARE_COLUMNS;
        frames.add(new ChartFrame(
                last.title(), new Area(room.x(), room.y(), room.width(), room.height() + rows * SPARE_ROW)));
        return new Chart(frames, nodes, known.arrows);
    }

    /** Hides every other event. The rest keep their positions and stay connected. */
    Chart only(Set<String> events) {
        Set<String> hidden = nodes.stream()
                .filter(node -> node.role() == Role.EVENT && !events.contains(node.name()))
                .map(Stop::name)
                .collect(Collectors.toSet());
        List<Arrow> kept = new ArrayList<>(arrows);
        kept.removeIf(arrow -> arrow.kind() == Way.BLOCK && hidden.contains(arrow.from()));
        List<String> deadEnds;
        do {
            deadEnds =
                    hidden.stream().filter(name -> !connectsOthers(name, kept)).toList();
        } while (removeArrowsAt(deadEnds, kept));
        List<Stop> shown = nodes.stream()
                .filter(node -> !hidden.contains(node.name()) || connectsOthers(node.name(), kept))
                .map(node -> hidden.contains(node.name()) ? new Stop(node.name(), node.area(), Role.JUNCTION) : node)
                .toList();
        return new Chart(
                frames.stream()
                        .filter(frame -> shown.stream()
                                .anyMatch(node -> frame.area().holds(node.area().centre())))
                        .toList(),
                shown,
                kept);
    }

    Stop node(String name) {
        return nodes.stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** An arrow's corners. At a junction it is extended to the centre, to meet the other arrows. */
    List<Point> route(Arrow arrow) {
        List<Point> route = new ArrayList<>(arrow.points());
        inward(node(arrow.from()), route.get(0)).forEach(point -> route.add(0, point));
        route.addAll(inward(node(arrow.to()), route.get(route.size() - 1)));
        return route.stream().distinct().toList();
    }

    private static List<Point> inward(Stop node, Point edge) {
        if (node.role() != Role.JUNCTION) {
            return List.of();
        }
        Point centre = node.area().centre();
        boolean upright = Math.abs(edge.y() - centre.y()) >= node.area().height() / 2;
        return List.of(upright ? new Point(edge.x(), centre.y()) : new Point(centre.x(), edge.y()), centre);
    }

    private static boolean connectsOthers(String name, List<Arrow> arrows) {
        return arrows.stream().anyMatch(arrow -> arrow.to().equals(name))
                && arrows.stream().anyMatch(arrow -> arrow.from().equals(name));
    }

    private static boolean removeArrowsAt(List<String> names, List<Arrow> arrows) {
        return arrows.removeIf(arrow -> names.contains(arrow.from()) || names.contains(arrow.to()));
    }
}

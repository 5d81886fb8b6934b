package dev.hookstudio.report.diagram;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lifecycle with one project's handlers on it, as elements that the page and the window both draw. */
public final class Diagram {
    private static final Chart WHOLE = Chart.of(Catalogue.names());
    private static final int MARGIN = 8;
    private static final int LEGEND = 28;
    private static final int LAYER_SLOTS = 6;
    private static final double SLOT_WIDTH = 6;

    /** Fonts differ between viewers, so room is made for the widest. */
    private static final double CAPITAL_WIDTH = 6.8;

    private static final double LETTER_WIDTH = 5.4;

    /** One event's part of the picture. The summary says the same in words. */
    public record Tile(String event, Chart.Area area, boolean used, String summary, List<Mark> marks) {}

    private final Chart layout;
    private final Map<String, List<Handler>> running;
    private final Map<String, Long> switchedOff;
    private final Set<String> withProblems;

    /** An event with an open problem, or with a handler that is parked, counts as being in use. */
    public Diagram(EffectiveConfig config, List<Handler> parked, Set<String> withProblems, boolean onlyUsed) {
        this(config, parked, withProblems, used -> onlyUsed ? WHOLE.only(used) : WHOLE);
    }

    private Diagram(
            EffectiveConfig config,
            List<Handler> parked,
            Set<String> withProblems,
            Function<Set<String>, Chart> chartOfUsed) {
        this.switchedOff = parked.stream().collect(Collectors.groupingBy(Handler::firesOn, Collectors.counting()));
        var planner = new Planner(config);
        this.running = config.handlers().stream()
                .filter(handler -> planner.whyNeverRuns(handler).isEmpty())
                .collect(Collectors.groupingBy(Handler::firesOn));
        this.withProblems = withProblems;
        this.layout = chartOfUsed.apply(Stream.of(running.keySet(), switchedOff.keySet(), withProblems)
                .flatMap(Set::stream)
                .collect(Collectors.toSet()));
    }

    /** The events in use, and these others. */
    public static Diagram inUse(
            EffectiveConfig config, List<Handler> parked, Set<String> withProblems, Set<String> others) {
        return new Diagram(
                config,
                parked,
                withProblems,
                used -> WHOLE.only(Stream.concat(used.stream(), others.stream()).collect(Collectors.toSet())));
    }

    /** Just these events, whether they are in use or not. */
    public static Diagram of(EffectiveConfig config, Set<String> events) {
        return new Diagram(config, List.of(), Set.of(), used -> WHOLE.only(events));
    }

    public double width() {
        return layout.frames().get(0).area().right() + MARGIN;
    }

    public double height() {
        return layout.frames().stream()
                        .mapToDouble(frame -> frame.area().bottom())
                        .max()
                        .orElseThrow()
                + LEGEND;
    }

    /** Everything that is drawn behind the events: frames, arrows, steps and the legend. */
    public List<Mark> backdrop() {
        List<Mark> elements = new ArrayList<>(flow());
        legend(elements);
        return elements;
    }

    /** The backdrop without its legend. */
    public List<Mark> flow() {
        List<Mark> elements =
                new ArrayList<>(List.of(Figures.box("paper", new Chart.Area(0, 0, width(), height()), 8)));
        layout.frames().forEach(frame -> frame(frame, elements));
        layout.arrows().forEach(arrow -> arrow(arrow, elements));
        for (Chart.Stop node : layout.nodes()) {
            Chart.Point centre = node.area().centre();
            if (node.role() == Chart.Role.STEP) {
                elements.add(Figures.box("step", node.area(), node.area().height() / 2));
                elements.add(Figures.centred("step-name", node.name(), centre.x(), centre.y() + 4));
            } else if (node.role() == Chart.Role.JUNCTION) {
                elements.add(Figures.disc("flow-head", centre, 3));
            }
        }
        return elements;
    }

    /** The events, in the order in which a session meets them. */
    public List<Tile> tiles() {
        return layout.nodes().stream()
                .filter(node -> node.role() == Chart.Role.EVENT)
                .map(this::tile)
                .toList();
    }

    public String svg() {
        return Svg.of(this, false);
    }

    /** The same graph for Markdown viewers, which show no inline SVG. */
    public String mermaid() {
        var text = new StringBuilder("flowchart TD");
        for (Chart.Stop node : layout.nodes()) {
            List<Handler> handlers = running.getOrDefault(node.name(), List.of());
            String shape = node.role() == Chart.Role.STEP
                    ? "([" + node.name() + "])"
                    : label(node.name(), handlers).isEmpty()
                            ? ""
                            : "[[\"" + node.name() + ": " + label(node.name(), handlers) + "\"]]";
            text.append("\n  " + node.name().replace(" ", "") + shape);
        }
        for (Chart.Arrow arrow : layout.arrows()) {
            text.append("\n  " + arrow.from().replace(" ", "") + (arrow.kind() == Chart.Way.SIDE ? " -.->" : " -->")
                    + (arrow.label() == null ? "" : "|" + arrow.label().text() + "|") + " "
                    + arrow.to().replace(" ", ""));
        }
        return text.toString();
    }

    private Tile tile(Chart.Stop node) {
        String event = node.name();
        Chart.Area area = node.area();
        double middle = area.centre().x();
        List<Handler> handlers = running.getOrDefault(event, List.of());
        boolean used = !handlers.isEmpty();
        String label = label(event, handlers);
        String style = used ? "used" : "unused";
        List<Mark> elements = new ArrayList<>(List.of(Figures.box(style, area, 7)));
        elements.add(Figures.centred(style + "-name", event, middle, area.y() + (label.isEmpty() ? 22 : 16)));
        List<String> summary = new ArrayList<>(List.of(event, used ? byLayer(handlers) : "No handlers"));
        if (switchedOff.containsKey(event)) {
            summary.add(switchedOff.get(event) + " switched off");
        }
        if (!label.isEmpty()) {
            double left = middle - (LAYER_SLOTS * SLOT_WIDTH + 4 + label.length() * LETTER_WIDTH) / 2;
            layerIndicator(left, area.y() + 22, layerSlots(handlers), elements);
            elements.add(new Mark.Caption("count", label, left + LAYER_SLOTS * SLOT_WIDTH + 4, area.y() + 29.5, false));
        }
        if (Catalogue.get(event).canBlock()) {
            elements.addAll(Figures.sign(used ? "sign" : "sign-off", new Chart.Point(area.right() - 3, area.y() + 2)));
            summary.add("Can block");
        }
        if (withProblems.contains(event)) {
            elements.addAll(Figures.warning(new Chart.Point(area.x() + 3, area.y() + 1)));
            summary.add("Has a problem");
        }
        return new Tile(event, area, used, String.join(". ", summary) + ".", elements);
    }

    /** A tile has room for either the layers or the number of parked handlers. */
    private String label(String event, List<Handler> handlers) {
        Long off = switchedOff.get(event);
        if (off == null) {
            return handlers.isEmpty() ? "" : count(handlers);
        }
        return handlers.isEmpty() ? off + " switched off" : handlers.size() + " on, " + off + " off";
    }

    private static String count(List<Handler> handlers) {
        int layers = layerSlots(handlers).size();
        boolean same = handlers.stream().map(Handler::layer).distinct().count() == 1;
        return handlers.size() + " in " + (same ? handlers.get(0).layer().title() : Words.count(layers, "layer"));
    }

    /** Agents and skills share the last slot. */
    private static Set<Integer> layerSlots(List<Handler> handlers) {
        return handlers.stream()
                .map(handler -> Math.min(handler.layer().ordinal(), LAYER_SLOTS - 1))
                .collect(Collectors.toSet());
    }

    private static String byLayer(List<Handler> handlers) {
        Map<Layer, Integer> counts = new EnumMap<>(Layer.class);
        handlers.forEach(handler -> counts.merge(handler.layer(), 1, Integer::sum));
        return "Handlers: "
                + counts.entrySet().stream()
                        .map(entry -> entry.getValue() + " in " + entry.getKey().title())
                        .collect(joining(", "));
    }

    private static void layerIndicator(double x, double y, Set<Integer> filled, List<Mark> elements) {
        for (int i = 0; i < LAYER_SLOTS; i++) {
            elements.add(Figures.box(
                    filled.contains(i) ? "pip-on" : "pip-off", new Chart.Area(x + i * SLOT_WIDTH, y, 4, 8), 1));
        }
    }

    private static void frame(Chart.ChartFrame frame, List<Mark> elements) {
        Chart.Area area = frame.area();
        var tab = new Chart.Area(area.x() + 10, area.y() - 8, frame.title().length() * CAPITAL_WIDTH + 16, 16);
        elements.add(Figures.box("frame", area, 12));
        elements.add(Figures.box("tab", tab, 8));
        String title = frame.title().toUpperCase(Locale.ROOT);
        elements.add(Figures.centred("frame-title", title, tab.centre().x(), area.y() + 3.3));
    }

    private void arrow(Chart.Arrow arrow, List<Mark> elements) {
        String style = Words.id(arrow.kind());
        List<Chart.Point> route = layout.route(arrow);
        boolean headed = layout.node(arrow.to()).role() != Chart.Role.JUNCTION;
        elements.add(Figures.line(style, route, headed));
        if (headed) {
            elements.add(Figures.head(style + "-head", route));
        }
        Chart.ArrowLabel label = arrow.label();
        if (label != null) {
            elements.add(Figures.centred(
                    style + "-label", label.text(), label.at().x(), label.at().y()));
        }
    }

    private void legend(List<Mark> elements) {
        double y = height() - LEGEND / 2.0 + 2;
        layerIndicator(24, y - 4, Set.of(2), elements);
        String layers = "Layers with handlers: Managed, Local, Project, User, Plugins, Agents and skills";
        elements.add(new Mark.Caption("legend", layers, 66, y + 3.5, false));
        elements.addAll(Figures.sign("sign", new Chart.Point(566, y)));
        elements.add(new Mark.Caption("legend", "A hook can block", 578, y + 3.5, false));
        elements.addAll(Figures.warning(new Chart.Point(700, y)));
        elements.add(new Mark.Caption("legend", "Problem", 714, y + 3.5, false));
        elements.add(Figures.line("side", List.of(new Chart.Point(786, y), new Chart.Point(810, y)), false));
        elements.add(new Mark.Caption("legend", "Now and then", 818, y + 3.5, false));
    }
}

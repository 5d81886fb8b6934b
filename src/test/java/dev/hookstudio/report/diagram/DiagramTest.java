package dev.hookstudio.report.diagram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Catalogue;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiagramTest {
    @Test
    void everyEventHasAPlaceOfItsOwnEvenIfTheChartDoesNotKnowIt() {
        List<String> events = new ArrayList<>(Catalogue.names());
        IntStream.range(0, 6).forEach(n -> events.add("Future" + n));
        Chart chart = Chart.of(events);
        assertThat(chart.nodes())
                .filteredOn(node -> node.role() == Chart.Role.EVENT)
                .extracting(Chart.Stop::name)
                .containsExactlyInAnyOrderElementsOf(events);
        for (Chart.Stop node : chart.nodes()) {
            assertThat(chart.nodes())
                    .filteredOn(other -> overlap(node.area(), other.area()))
                    .containsExactly(node);
            assertThat(chart.frames())
                    .anyMatch(frame -> frame.area()
                            .holds(new Chart.Point(
                                    node.area().right(), node.area().bottom())));
        }
    }

    @Test
    void anArrowTouchesItsTwoEndsAndNothingElse() {
        Chart chart = Chart.of(Catalogue.names());
        for (Chart.Arrow arrow : chart.arrows()) {
            Set<String> touched = new HashSet<>();
            for (int i = 1; i < arrow.points().size(); i++) {
                Chart.Point a = arrow.points().get(i - 1);
                Chart.Point b = arrow.points().get(i);
                var segment = new Chart.Area(
                        Math.min(a.x(), b.x()),
                        Math.min(a.y(), b.y()),
                        Math.abs(a.x() - b.x()),
                        Math.abs(a.y() - b.y()));
                chart.nodes().stream()
                        .filter(node -> overlap(node.area(), segment))
                        .forEach(node -> touched.add(node.name()));
            }
            assertThat(touched).containsExactlyInAnyOrder(arrow.from(), arrow.to());
        }
    }

    @Test
    void hidingUnusedEventsKeepsTheWayToAUsedOne() {
        Chart chart = Chart.of(Catalogue.names()).only(Set.of("SubagentStop"));
        assertThat(chart.nodes())
                .filteredOn(node -> node.role() == Chart.Role.EVENT)
                .extracting(Chart.Stop::name)
                .containsExactly("SubagentStop");
        assertThat(chart.node("SubagentStart").role()).isEqualTo(Chart.Role.JUNCTION);
        assertThat(chart.nodes()).extracting(Chart.Stop::name).doesNotContain("Setup", "TaskCreated");
    }

    @Test
    void aTileCountsOnlyTheHandlersThatRun() throws Exception {
        var sample = new TestProject(Path.of("sample-projects/six-layers").toAbsolutePath());
        var diagram = new Diagram(sample.load().effective(), List.of(), Set.of("Stop"), false);
        assertThat(diagram.tiles())
                .extracting(Diagram.Tile::summary)
                .contains("PostToolUse. Handlers: 1 in Local.", "Stop. No handlers. Can block. Has a problem.");
        var svg = javax.xml.parsers.DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(diagram.svg().getBytes(UTF_8)));
        assertThat(svg.getElementsByTagName("title").getLength())
                .isEqualTo(Catalogue.names().size());
    }

    private static boolean overlap(Chart.Area a, Chart.Area b) {
        return a.x() <= b.right() && b.x() <= a.right() && a.y() <= b.bottom() && b.y() <= a.bottom();
    }
}

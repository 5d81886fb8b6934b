package dev.hookstudio.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.text.Json;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    private static final String CASE = """
            {"version": 1, "name": "Blocks <rm> & co",
             "event": {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "rm x"}},
             "expect": {"%s": "block"}}""";

    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    private String event() {
        return project.write("event.json", Json.compact(TestProject.bash("ls").input()))
                .toString();
    }

    @Test
    @Tag("sandbox")
    void runLeadsWithTheVerdictAndKeepsEscapesOffTheTerminal() {
        project.hook("PreToolUse", "printf '\\033[2JNo.' >&2; exit 2");
        TestProject.Output output = project.cli("run", event());
        assertThat(output.exit()).isZero();
        assertThat(output.out())
                .matches("(?s)Denied by [^\\n]+ \\(Project\\).*")
                .contains("No.")
                .doesNotContain("\u001b");
    }

    @Test
    void aBrokenFileIsNamedWithItsPlaceAndTheOtherLayersLoad() {
        project.hook("Stop", "gate.sh");
        project.write("project/.claude/settings.local.json", "{\n  \"a\": 1,\n}");
        TestProject.Output output = project.cli("list");
        assertThat(output.err())
                .isEqualTo(
                        ".claude/settings.local.json:2:9: Claude Code ignores this whole file: JSON allows no comma after the last entry\n");
        assertThat(output.out()).startsWith("1 of 1 handler active");
    }

    @Test
    void anUnknownEventIsListedAsInactive() {
        project.hook("AfterLunch", "nap.sh");
        JsonNode handler = project.cli("list", "--format", "json").json().at("/handlers/0");
        assertThat(handler.path("active").asBoolean()).isFalse();
        assertThat(handler.path("why").asText()).contains("AfterLunch is not an event");
    }

    @Test
    void anInvalidEventIsRefusedInOneLine() {
        TestProject.Output output = project.cli(
                "run", project.write("e.json", "{\n\"hook_event_name\": 5}").toString());
        assertThat(output.exit()).isEqualTo(2);
        assertThat(output.err())
                .endsWith("e.json:2:20: \"hook_event_name\" must be a string, not 5\n")
                .hasLineCount(1);
    }

    @Test
    @Tag("sandbox")
    void aBrokenGuardFailsItsCaseAndAnInvalidCaseStopsNoOther() throws Exception {
        project.write("project/.hook-studio/cases/a.json", CASE.formatted("decision"));
        project.hook("PreToolUse", "exit 2");
        assertThat(project.cli("test").exit()).isZero();
        project.hook("PreToolUse", "exit 1");
        project.write("project/.hook-studio/cases/0.json", CASE.formatted("decison"));
        TestProject.Output output = project.cli("test");
        assertThat(output.exit()).isOne();
        assertThat(output.out())
                .contains(
                        "hooks: expected denied, actual no objection",
                        "0.json:3:13: there is no field \"decison\"; did you mean \"decision\"?");
        var xml = javax.xml.parsers.DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(
                        project.cli("test", "--format", "junit").out().getBytes(UTF_8)));
        assertThat(xml.getElementsByTagName("testcase")
                        .item(1)
                        .getAttributes()
                        .getNamedItem("name")
                        .getNodeValue())
                .isEqualTo("Blocks <rm> & co");
    }

    @Test
    void addAndRemoveRoundTripAndRefuseABrokenFile() {
        Path file = project.write("settings.json", "\uFEFF{\r\n\t\"model\": \"x\"\r\n}\r\n");
        byte[] original = project.read("settings.json").getBytes(UTF_8);
        List<String> target = List.of(
                "--file",
                file.toString(),
                "--event",
                "Stop",
                "--home",
                project.places().home().toString());
        Function<List<String>, Integer> run = words -> TestProject.bare(
                        Stream.concat(words.stream(), target.stream()).toArray(String[]::new))
                .exit();
        List<String> add = List.of("add", "--handler", "{\"type\": \"command\", \"command\": \"a\"}");
        assertThat(run.apply(add)).isZero();
        assertThat(file).content(UTF_8).contains("\r\n\t\t\"Stop\"");
        assertThat(run.apply(List.of("remove", "--command", "a"))).isZero();
        assertThat(file).hasBinaryContent(original);
        project.write("settings.json", "{,}");
        assertThat(run.apply(add)).isEqualTo(2);
        assertThat(file).hasContent("{,}");
    }

    @Test
    @Tag("sandbox")
    void doctorReportsTheSelfTest() {
        assertThat(project.cli("doctor").out()).contains("a write and a loopback connection were stopped");
    }

    @Test
    void versionAndCompletionArePrinted() {
        assertThat(TestProject.bare("--version").out()).contains("Claude Code " + Catalogue.release());
        assertThat(TestProject.bare("completion").out()).contains("--allow-network");
    }
}

package dev.hookstudio.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.Main;
import dev.hookstudio.Nodes;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.text.Json;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands say when the sandbox may have changed an answer. */
@Tag("sandbox")
class DoubtsTest {
    private static final String CALL = Json.compact(TestProject.bash("ls").input());

    private final TestProject project;
    private final Path list;
    private final String event;

    DoubtsTest(@TempDir Path root) {
        project = new TestProject(root);
        list = project.write("home/.team/deny list", "ls\n");
        event = project.write("event.json", CALL).toString();
        project.hook("PreToolUse", "if grep -q ls ~/'.team/deny list'; then exit 2; fi");
    }

    @Test
    void runPrintsTheFootprintAndAnOptionThatSettlesTheDoubt() {
        assertThat(project.cli("run", event).out())
                .contains("withheld: " + list, "--allow-path '" + list + "'", "could then read ~/.team/deny list")
                .containsPattern("starts: .*grep");

        assertThat(project.cli("run", event, "--allow-path", list.toString()).out())
                .startsWith("Denied by")
                .contains("reads: ~/.team/deny list")
                .doesNotContain("Incomplete", "--allow-path");
    }

    @Test
    void theNetworkIsOneGrantWhateverTheAddresses() {
        Stream<Withheld> wanted = Stream.of(
                new Withheld(Withheld.Resource.NETWORK, "DNS"),
                new Withheld(Withheld.Resource.NETWORK, "192.0.2.1:443"),
                new Withheld(Withheld.Resource.VARIABLE, "API_TOKEN"));
        var out = new StringWriter();
        var writer = new PrintWriter(out);

        GrantText.print(new Terminal(InputStream.nullInputStream(), writer, writer), wanted, project.places());

        assertThat(out.toString())
                .containsOnlyOnce("--allow-network")
                .contains("--allow-env ", "API_TOKEN", "looks like a credential");
    }

    @Test
    void anUnsentHttpHandlerNamesItsHostAndTheOption() {
        project.handler(
                "PreToolUse", Json.object().put("type", "http").put("url", "https://me:pw@hooks.example/x?key=1"));

        assertThat(project.cli("run", event).out())
                .contains("withheld: the network (hooks.example)", "--allow-network");
    }

    @Test
    void aCaseInDoubtFailsThoughItsExpectationIsMet() {
        project.write(
                "project/.hook-studio/cases/ls.json",
                "{\"version\": 1, \"name\": \"ls\", \"event\": " + CALL + ", \"expect\": {\"decision\": \"none\"}}");

        TestProject.Output output = project.cli("test");

        assertThat(output.exit()).isOne();
        assertThat(output.out()).contains("sandbox kept " + list, "--allow-path");
    }

    @Test
    void aReplayNamesEachDoubtOnceInEveryFormat() {
        assertThat(project.cli("replay", log()).out())
                .contains("3 in doubt", "(3 events)")
                .containsOnlyOnce("sandbox kept")
                .containsOnlyOnce("--allow-path");
        assertThat(project.cli("replay", log(), "--format", "markdown").out())
                .containsOnlyOnce("sandbox kept ~/.team/deny list")
                .contains("| 3 |");
        assertThat(summary("replay", log(), "--format", "json").path("doubts"))
                .singleElement()
                .satisfies(doubt -> {
                    assertThat(doubt.path("missed").asText()).isEqualTo(list.toString());
                    assertThat(doubt.path("events").asInt()).isEqualTo(3);
                    assertThat(doubt.at("/handler/command").asText()).contains("grep");
                });
    }

    @Test
    void aComparisonWithASideInDoubtIsNoChangeAndNoSameness() {
        Path older = project.write("older/.claude/settings.json", project.read(TestProject.SETTINGS))
                .getParent()
                .getParent();
        project.hook("PreToolUse", "exit 2");

        JsonNode summary = summary("replay", log(), "--format", "json", "--against", older.toString());

        assertThat(summary.path("changed").asInt()).isZero();
        assertThat(summary.path("unknown").asInt()).isEqualTo(3);
        assertThat(summary.path("doubts")).hasSize(1);
    }

    @Test
    void withoutWatchingThereIsNoWordOnWhatWasWithheld() {
        assertThat(project.cli("replay", log(), "--format", "json", "--no-watch")
                        .out())
                .doesNotContain("footprint", "missed");
    }

    @Test
    void withoutWatchingAReplaysJsonStillListsTheChangedFiles() {
        project.hook("PreToolUse", "echo >>\"$CLAUDE_PROJECT_DIR/calls.log\"");

        assertThat(project.cli("replay", log(), "--format", "json", "--no-watch")
                        .out()
                        .lines()
                        .limit(3))
                .hasSize(3)
                .allSatisfy(step -> assertThat(String.valueOf(Json.parse(step).findValue("changedFiles")))
                        .contains("calls.log"));
    }

    @Test
    void aReplayThatCannotBeWatchedSaysSoOnce() throws Exception {
        assertThat(withBroken("strace", "replay", log()))
                .containsOnlyOnce("Handlers are not watched")
                .contains("3 events");
    }

    @Test
    void withNoSandboxInspectDoesNotAdviseTheOptionThatItRefuses() throws Exception {
        project.hook("Stop", "true");
        assertThat(withBroken("bwrap", "inspect", "--format=text"))
                .contains("There is no sandbox", "Nothing was run")
                .doesNotContain("--no-sandbox");
    }

    /** What a command prints on a machine where one tool fails. */
    private String withBroken(String tool, String command, Object argument) throws Exception {
        Path broken = project.write("tools/bin/" + tool, "#!/bin/sh\nexit 1\n");
        Places places = project.places();
        ProcessBuilder studio = Nodes.java(
                Main.class,
                command,
                argument,
                "--project",
                places.project(),
                "--home",
                places.home(),
                "--managed-dir",
                places.managedDir());
        studio.environment().put("PATH", broken.getParent() + ":" + System.getenv("PATH"));

        return new String(
                studio.redirectErrorStream(true).start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Test
    void inspectPutsCredentialsFirstAndChangesNothing() {
        project.write("home/.aws/credentials", "made-up-secret");
        project.hook("Stop", "cat ~/.aws/credentials; touch left-behind ~/.profile");

        TestProject.Output output = project.cli("inspect");

        assertThat(output.exit()).isZero();
        assertThat(output.out())
                .containsSubsequence(
                        "not all that",
                        "Looks for credentials",
                        "~/.aws/credentials",
                        "Starts",
                        "cat",
                        "Writes",
                        "left-behind")
                .containsOnlyOnce("    ~/.profile")
                .doesNotContain("made-up-secret");
        assertThat(project.places().project().resolve("left-behind")).doesNotExist();
        assertThat(project.cli("inspect", "--format", "json").json().at("/handlers/0/credentials"))
                .hasSize(1);
        assertThat(project.cli("inspect", "--no-sandbox").exit()).isEqualTo(2);
    }

    private String log() {
        return project.write("log.jsonl", (CALL + "\n").repeat(3)).toString();
    }

    private JsonNode summary(String... words) {
        List<String> lines = project.cli(words).out().lines().toList();
        return Json.parse(lines.get(lines.size() - 1)).path("summary");
    }
}

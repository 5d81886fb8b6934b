package dev.hookstudio.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.Main;
import dev.hookstudio.Nodes;
import dev.hookstudio.TestProject;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.model.Layer;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.recording.library.RecordingLibrary;
import dev.hookstudio.text.Json;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class WritesTest {
    private TestProject project;
    private Path calls;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
        project.hook("PreToolUse", "true");
        calls = project.write("calls.jsonl", Json.compact(TestProject.bash("ls").input()) + "\n");
    }

    private String[] add(Path file, String command) {
        return new String[] {
            "add",
            "--home",
            project.places().home().toString(),
            "--file",
            file.toString(),
            "--event",
            "Stop",
            "--handler",
            "{\"type\": \"command\", \"command\": \"" + command + "\"}"
        };
    }

    private ProcessBuilder studio(String... words) {
        ProcessBuilder builder = Nodes.java(Main.class, (Object[]) words);
        builder.command()
                .addAll(List.of(
                        "--project",
                        project.places().project().toString(),
                        "--home",
                        project.places().home().toString(),
                        "--managed-dir",
                        project.places().managedDir().toString()));
        return builder;
    }

    @Test
    void addsFromSeveralProcessesAndThreadsAllLandAndLeaveNothingBeside() throws Exception {
        Path file = project.write("shared/s.json", "{}\n");
        List<Process> others = List.of(
                Nodes.java(Main.class, (Object[]) add(file, "one")).start(),
                Nodes.java(Main.class, (Object[]) add(file, "two")).start());
        assertThat(IntStream.range(0, 20)
                        .parallel()
                        .map(n -> TestProject.bare(add(file, "c" + n)).exit())
                        .sum())
                .isZero();
        for (Process other : others) {
            assertThat(other.waitFor()).isZero();
        }
        assertThat(Json.parse(Files.readString(file)).findValues("command")).hasSize(22);
        assertThat(file.getParent().toFile().list()).containsExactly("s.json");
    }

    @Test
    void preferencesSetAtOnceAreAllKept() {
        IntStream.range(0, 20)
                .parallel()
                .forEach(n -> new Preferences(project.studioHome()).set("p" + n, Json.array()));
        assertThat(IntStream.range(0, 20))
                .allMatch(
                        n -> new Preferences(project.studioHome()).get("p" + n).isArray());
    }

    @Test
    void aSaveKeepsHardAndSymbolicLinks() throws Exception {
        Path file = project.write("dotfiles/s.json", "{}\n");
        Path hard = Files.createLink(project.root().resolve("hard.json"), file);
        Path soft = Nodes.link(project.root().resolve("soft.json"), "hard.json");
        assertThat(TestProject.bare(add(soft, "gate")).exit()).isZero();
        assertThat(soft).isSymbolicLink();
        assertThat(Files.isSameFile(file, hard)).isTrue();
        assertThat(file).content().contains("gate");
    }

    @Test
    void aSaveKeepsModeAndOwner() throws Exception {
        Path file = project.write("team.json", "{}\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-r--"));
        List<String> command =
                Nodes.java(Main.class, (Object[]) add(file, "gate")).command();
        if (Files.getAttribute(file, "unix:uid").equals(0) && Files.isExecutable(Path.of("/usr/bin/setpriv"))) {
            // Root without the capability to chown behaves like any other user.
            Files.setAttribute(file, "unix:uid", 2000);
            command.addAll(0, List.of("/usr/bin/setpriv", "--bounding-set", "-chown"));
        }
        Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        assertThat(file).content().contains("gate");
        assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(before);
    }

    @Test
    void aPipeIsNotReplacedByASave() throws Exception {
        Path pipe = Nodes.fifo(project.root().resolve("pipe.json"));
        assertThat(TestProject.bare(add(pipe, "gate")).exit()).isEqualTo(2);
        assertThat(Files.isRegularFile(pipe)).isFalse();
    }

    /** Writes one file over and over. */
    static final class BusyWriter {
        public static void main(String[] arguments) {
            while (true) {
                SafeWriter.write(Path.of(arguments[0]), new byte[4 << 20], false);
                System.out.println("written");
            }
        }
    }

    @Test
    void aWriteThatIsStoppedLeavesTheWholeFileAndNothingElse() throws Exception {
        Path file = project.write("busy/file", "");
        Process writer = Nodes.java(BusyWriter.class, file).start();
        assertThat(writer.inputReader(UTF_8).readLine()).isEqualTo("written");
        writer.destroy();
        writer.waitFor();
        assertThat(file.getParent().toFile().list()).containsExactly("file");
        assertThat(file).hasSize(4 << 20);
    }

    @Test
    void theNextSaveRemovesWhatAKilledStudioLeft() {
        Path file = project.write("shared/s.json", "{}\n");
        Path left = project.write("shared/.hook-studio-99999999-" + UUID.randomUUID() + ".tmp", "{");
        assertThat(TestProject.bare(add(file, "gate")).exit()).isZero();
        assertThat(left).doesNotExist();
    }

    @Test
    void anOutputOptionSparesRecordingsSettingsAndScriptsUnderAnyName() throws Exception {
        Path settings = project.root().resolve(TestProject.SETTINGS);
        for (Path file : List.of(
                calls,
                settings,
                Nodes.link(project.root().resolve("link.md"), settings.toString()),
                project.write("monday", Files.readString(calls)),
                project.write("audit.log", "\uFEFF[10:00] Bash: {\"command\": \"ls\"}\r\n"),
                project.write("other/settings.json", "{}"),
                project.write("guard.sh", "#!/bin/sh\n"),
                project.write("notes.md", "My own notes on our hooks\n"),
                project.write("index.html", "<p>Ours</p>"),
                project.write("replay.md", "## Hook replay\n\nHow we use it.\n"),
                project.write("more.md", "# Hooks\n\nWritten by Hook Studio. Masked.\n\nAnd my own notes.\n"),
                project.write("project/.claude/agents/a.md", "# An agent\n"))) {
            String before = Files.readString(file);
            assertThat(project.cli("replay", calls.toString(), "--match-only", "--markdown", file.toString())
                            .exit())
                    .as("%s", file)
                    .isEqualTo(2);
            assertThat(project.cli("report", "--output", file.toString()).err()).contains("not overwritten");
            assertThat(Files.readString(file)).isEqualTo(before);
        }
        assertThat(project.cli(
                                "report",
                                "--output",
                                project.places().settings(Layer.LOCAL).toString())
                        .exit())
                .isEqualTo(2);
    }

    @Test
    void aGuideReplacesAnEarlierOne() {
        project.hook("Stop", "echo '{\"decision\": \"block\"}'");
        project.write("g", "");
        for (String name : List.of("g.md", "g.md", "g.html", "g.html", "g", "g")) {
            assertThat(project.cli(
                                    "report",
                                    "--output",
                                    project.root().resolve(name).toString())
                            .exit())
                    .isZero();
        }
    }

    @Test
    void outputToStdoutFollowsWhatTheLogHolds() throws Exception {
        Path log = project.write("ci.log", "earlier\n");
        assertThat(studio("replay", calls.toString(), "--match-only", "--markdown", "/dev/stdout")
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                        .start()
                        .waitFor())
                .isZero();
        assertThat(log).content().startsWith("earlier\n## Hook replay").contains("\n1 event");
    }

    @Test
    void outputToAPipeReachesItsReader() throws Exception {
        Path pipe = Nodes.fifo(project.root().resolve("pipe.md"));
        Process reader = new ProcessBuilder("cat", pipe.toString()).start();
        assertThat(project.cli("report", "--output", pipe.toString()).exit()).isZero();
        assertThat(reader.getInputStream()).asString(UTF_8).startsWith("# Hooks in");
    }

    @Test
    void outputThatCannotBeWrittenEndsTheCommandWithOneLine() throws Exception {
        Path many = project.write("many.jsonl", Files.readString(calls).repeat(5000) + "{broken\n");
        for (Path recording : List.of(calls, many)) {
            var err = new java.io.ByteArrayOutputStream();
            OutputStream closed = OutputStream.nullOutputStream();
            closed.close();
            int exit = new Cli(
                            Terminal.of(InputStream.nullInputStream(), closed, err), (places, home, withProject) -> {})
                    .run(
                            "events",
                            recording.toString(),
                            "--home",
                            project.places().home().toString(),
                            "--managed-dir",
                            project.places().managedDir().toString());
            assertThat(exit).isEqualTo(2);
            assertThat(err.toString(UTF_8)).startsWith("stdout: ").hasLineCount(1);
        }
    }

    @Test
    void anArchiveKeepsWhatATranscriptLoses() throws Exception {
        String name = project.places().transcripts().resolve("s.jsonl").toString();
        RecordingLibrary library = new ProjectRecordings(project.places(), project.studioHome()).library();
        Path copy = library.archive().resolve("s.jsonl");
        project.write(name, "one\n");
        project.cli("record", "archive");
        project.write(name, "one\ntwo\n");
        assertThat(project.cli("record", "archive").out()).startsWith("Copied 1 ");
        project.write(name, "");
        assertThat(project.cli("record", "archive").err()).contains("shorter than its archived copy");
        assertThat(copy).hasContent("one\ntwo\n");
        assertThat(library.files()).containsExactly(copy);
        project.write(name, "another, longer session\n");
        assertThat(project.cli("record", "archive").err()).contains("rewritten");
        assertThat(library.archive().toFile().listFiles())
                .extracting(file -> Files.readString(file.toPath()))
                .containsExactlyInAnyOrder("one\ntwo\n", "another, longer session\n");
    }
}

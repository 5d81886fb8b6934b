package dev.hookstudio.replay;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final Path RECORDED =
            Path.of("src/test/resources/conformance/recordings/resumed-and-forked/transcript");

    private final TestProject project;

    HistoryTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    @Tag("sandbox")
    void aHookSeesTheTranscriptOnlyAsFarAsItsEvent() throws InterruptedException {
        Path file = transcript(project.places().transcripts(), project.places().project(), "first", "second", "third");
        project.hook("UserPromptSubmit", "wc -l </tmp/hook-studio-event/transcript.jsonl");
        assertThat(outputs(new Sessions(project).replay().steps(Recording.of(file))))
                .containsExactly("1", "2", "3");
    }

    @Test
    @Tag("sandbox")
    void aLoggedEventSeesTheTranscriptAsFarAsItsTime() throws InterruptedException {
        Path file = transcript(project.places().transcripts(), project.places().project(), "first", "second", "third");
        project.hook("UserPromptSubmit", "wc -l </tmp/hook-studio-event/transcript.jsonl");
        Path log = new Sessions(project)
                .log(Sessions.prompt("second")
                        .with("transcript_path", file.toString())
                        .with("timestamp", "2026-03-01T10:00:01Z"));
        assertThat(outputs(new Sessions(project).replay().steps(Recording.of(log))))
                .containsExactly("2");
    }

    @Test
    @Tag("sandbox")
    void aLinkInTheTranscriptsPlaceIsNotWrittenThrough() throws InterruptedException {
        Path precious = project.write("precious", "mine");
        Path file = transcript(project.places().transcripts(), project.places().project(), "first", "second");
        project.hook("UserPromptSubmit", "ln -sf '" + precious + "' /tmp/hook-studio-event/transcript.jsonl");
        new Sessions(project).replay().steps(Recording.of(file));
        assertThat(precious).hasContent("mine");
    }

    @Test
    void theSessionsOfWorktreesAreTheProjectsOwn() {
        Path linked = project.root().resolve("shop-fix");
        project.write("project/.git/worktrees/fix/gitdir", linked.resolve(".git") + "\n");
        Path removed = project.places().project().resolve(".claude/worktrees/old");
        Path stranger = project.root().resolve("project--claude-worktrees-x");
        List<Path> files = Stream.of(linked, removed, stranger)
                .map(folder -> transcript(folderOf(folder), folder, "Fix it"))
                .toList();
        var recordings = new ProjectRecordings(project.places(), project.studioHome());
        assertThat(recordings.library().files()).containsExactlyInAnyOrderElementsOf(files.subList(0, 2));
        assertThat(recordings.archive().copied()).isEqualTo(2);
        assertThat(recordings.library().files()).hasSize(2);
        assertThat(events("replay", "--match-only"))
                .extracting(step -> step.at("/event/cwd").asText())
                .containsOnly(project.places().project().toString());
    }

    @Test
    void aLongPathIsFoundByItsSessions() {
        Path deep = project.root().resolve("🛒" + "x".repeat(200));
        Places places = Places.of(
                deep.resolve("shop"), project.places().home(), project.places().managedDir());
        assertThat(Places.transcriptsName("/🛒")).isEqualTo("---");
        String cut = Places.transcriptsName(places.project().toString()).substring(0, 200);
        Path own = transcript(places.transcripts().resolveSibling(cut + "-1a2b"), places.project(), "Mine");
        transcript(places.transcripts().resolveSibling(cut + "-9z8y"), deep.resolve("other"), "Not mine");
        assertThat(new ProjectRecordings(places, project.studioHome()).library().files())
                .containsExactly(own);
    }

    @Test
    @Tag("sandbox")
    void againstARecordingOnlyDeniedAgainstNotDeniedIsAChange() {
        project.write(
                TestProject.SETTINGS,
                "{\"permissions\": {\"deny\": [\"Bash(make publish)\", \"Bash(ls *)\"], \"allow\": [\"Bash(git commit *)\"]}}");
        assertThat(events("replay", RECORDED.toString(), "--against-recorded").stream()
                        .filter(step -> step.has("outcome"))
                        .limit(6)
                        .map(step -> step.at("/recorded/outcome").asText() + " "
                                + step.at("/recorded/by").asText() + " > "
                                + step.at("/outcome/result").asText() + ": "
                                + step.path("change").asText()))
                .containsExactly(
                        "runs  > asks: same",
                        "denied rule > denied: same",
                        "asks user > runs: same",
                        "denied rule > runs: " + Words.id(Change.NO_LONGER_BLOCKED),
                        "denied hook > asks: " + Words.id(Change.NO_LONGER_BLOCKED),
                        "runs  > denied: " + Words.id(Change.NEWLY_BLOCKED));
    }

    private List<JsonNode> events(String... words) {
        return project.cli(Stream.concat(Stream.of(words), Stream.of("--format", "json"))
                        .toArray(String[]::new))
                .out()
                .lines()
                .map(Json::parse)
                .filter(step -> step.has("event"))
                .toList();
    }

    private static List<String> outputs(List<ReplayStep> steps) {
        return steps.stream()
                .flatMap(step -> step.trace().chosen().stream())
                .map(run -> requireNonNull(run.execution()).stdout().strip())
                .toList();
    }

    private Path folderOf(Path checkout) {
        return project.places().transcripts().resolveSibling(Places.transcriptsName(checkout.toString()));
    }

    private Path transcript(Path folder, Path cwd, String... prompts) {
        String session = "s" + Integer.toHexString(cwd.hashCode());
        var rows = new StringBuilder();
        for (int i = 0; i < prompts.length; i++) {
            ObjectNode row = Json.object()
                    .put("type", "user")
                    .put("sessionId", session)
                    .put("uuid", session + i)
                    .put("timestamp", "2026-03-01T10:00:0" + i + ".500Z")
                    .put("cwd", cwd.toString());
            row.putObject("message").put("content", prompts[i]);
            rows.append(Json.compact(row)).append('\n');
        }
        return project.write(folder.resolve(session + ".jsonl").toString(), rows.toString());
    }
}

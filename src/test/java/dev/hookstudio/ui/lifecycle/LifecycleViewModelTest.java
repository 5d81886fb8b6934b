package dev.hookstudio.ui.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.report.diagram.Diagram;
import dev.hookstudio.ui.Disorder;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class LifecycleViewModelTest {
    @TempDir
    Path root;

    private TestProject project;
    private SteppedStudio stepped;
    private PlaybackViewModel playback;
    private LifecycleViewModel model;
    private Path log;

    @BeforeEach
    void open() {
        project = new TestProject(root);
        project.write(TestProject.SETTINGS, """
                {"hooks": {
                  "PreToolUse": [{"matcher": "Write", "hooks": [{"type": "command", "command": "exit 2", "if": "Write(*.env)"}]}],
                  "Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}
                """);
        log = project.write(
                "session.jsonl",
                TestProject.bash("ls").input() + "\n"
                        + """
                {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"file_path": "%s/prod.env", "content": "A=1"}}
                {"hook_event_name": "Stop"}
                """.formatted(project.places().project()));
        stepped = new SteppedStudio(project);
        playback = new PlaybackViewModel(stepped.studio());
        model = new LifecycleViewModel(stepped.studio(), playback);
        stepped.settle();
    }

    @AfterEach
    void close() {
        playback.close();
    }

    @Test
    void theSidePanelAndTheBenchFollowThePlayedEvent() {
        play();
        playback.runHooks();
        stepped.settle();
        playback.nextDecision();
        stepped.settle();
        assertThat(List.of(model.value.get(), model.argument.get())).containsExactly("Write", "prod.env");
        assertThat(model.forecast.get().candidates())
                .singleElement()
                .matches(candidate -> candidate.match().hit());
        assertThat(model.trial().event().toolInput().path("content").asText()).isEqualTo("A=1");
    }

    @Test
    void theStepThatDecidesATriedCallIsLitInTheModeOfTheSettings() {
        project.write(
                "project/.claude/settings.local.json",
                "{\"permissions\": {\"defaultMode\": \"dontAsk\", \"deny\": [\"Bash(rm *)\"]}}");
        stepped.studio().refresh();
        assertThat(tried("Bash", "rm -r build").deciding()).contains(OrderStep.DENY_RULE);
        assertThat(tried("Bash", "ls").deciding()).contains(OrderStep.ALLOWED);
        OrderForecast other = tried("Bash", "make");
        assertThat(other.deciding()).contains(OrderStep.ANYTHING_ELSE);
        assertThat(other.ruling().callVerdict()).isEqualTo(CallVerdict.DENIED);
    }

    @Test
    void noStepIsLitWhileAHookHasNotRunUnlessNoHookSeesTheCall() {
        OrderForecast open = tried("Write", "prod.env");
        assertThat(open.deciding()).isEmpty();
        assertThat(Stream.of(OrderStep.values()).filter(open::isOpen))
                .containsExactly(OrderStep.HOOK_BLOCKS, OrderStep.HOOK_ASKS_OR_ALLOWS);

        project.write("project/.claude/settings.local.json", "{\"permissions\": {\"deny\": [\"Edit(*.env)\"]}}");
        stepped.studio().refresh();
        assertThat(tried("Write", "prod.env").deciding()).contains(OrderStep.DENY_BEFORE_HOOKS);
    }

    @Test
    void aPlayedCallLightsItsStepOnceTheHooksHaveRun() {
        play();
        playback.step(1);
        stepped.settle();
        assertThat(model.forecast.get().order().orElseThrow().deciding()).isEmpty();
        playback.runHooks();
        stepped.settle();
        assertThat(model.forecast.get().order().orElseThrow().deciding()).contains(OrderStep.HOOK_BLOCKS);
        playback.step(1);
        stepped.settle();
        assertThat(model.forecast.get().order()).isEmpty();
    }

    private OrderForecast tried(String tool, String argument) {
        model.value.set(tool);
        model.argument.set(argument);
        stepped.settle();
        return model.forecast.get().order().orElseThrow();
    }

    @Test
    void thePanelEndsOnTheLastEventWhicheverIsReadFirst() {
        play();
        playback.step(1);
        playback.step(1);
        Disorder.newestFirst(stepped);
        assertThat(model.event.get().name()).isEqualTo("Stop");
        assertThat(model.forecast.get().input().name()).isEqualTo("Stop");
    }

    @Test
    void typingTakesThePanelOverUntilThePlaybackIsMovedByHand() {
        play();
        playback.togglePlaying();
        model.value.set("Edit");
        playback.advance();
        stepped.settle();
        assertThat(model.trial().event().tool()).isEqualTo("Edit");
        playback.step(-1);
        stepped.settle();
        assertThat(model.trial().event().subject()).isEqualTo("ls");
    }

    @Test
    void aRecordingThatIsBeingOpenedOutlastsAChangeToTheHooks() {
        play();
        Path other = project.write("other.jsonl", TestProject.bash("pwd").input() + "\n");
        playback.open(other);
        project.hook("Stop", "echo");
        stepped.studio().refresh();
        Disorder.newestFirst(stepped);
        assertThat(playback.timeline.get().file()).isEqualTo(other);
    }

    @Test
    void aSnapshotDoesNotBringBackTheEventOfTheSelectedHandler() {
        stepped.studio()
                .selection()
                .select(stepped.studio().config().effective().on("Stop").get(0));
        assertThat(model.event.get().name()).isEqualTo("Stop");
        model.event.set(Catalogue.get("PostToolUse"));
        project.write(TestProject.SETTINGS, "\n" + project.read(TestProject.SETTINGS));
        stepped.studio().refresh();
        stepped.settle();
        assertThat(model.event.get().name()).isEqualTo("PostToolUse");
    }

    @Test
    void aSwitchedOffHandlerIsListedAsSuch() {
        Handler guard = stepped.studio().config().effective().on("PreToolUse").get(0);
        stepped.studio().edit(step -> new Parking(project.places(), project.studioHome()).park(step, guard));
        stepped.settle();
        assertThat(model.diagram.get().svg()).contains("1 switched off");
        assertThat(model.forecast.get().candidates()).isEmpty();
        assertThat(model.forecast.get().switchedOff())
                .extracting(parked -> parked.handler().name())
                .containsExactly("exit 2");
    }

    @Test
    void aTypedValueSurvivesAnyInterleavingAndIsTheOneThatIsTried() {
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            String text = "mcp__記憶__save";
            playback.open(log);
            model.value.set("");
            for (String key : text.split("(?<=.)(?=.)", -1)) {
                model.value.set(model.value.get() + key);
                Disorder.disturb(stepped, project, random);
                if (random.nextInt(4) == 0) {
                    playback.advance();
                }
            }
            stepped.settle();
            assertThat(model.value.get()).as("seed %d", seed).isEqualTo(text);
            assertThat(model.forecast.get().input().tool()).as("seed %d", seed).isEqualTo(text);
        }
    }

    @Test
    void aRecordingsEventsJoinThoseInUseWhileItIsPlayed() {
        List<String> inUse = shownEvents();
        play();
        assertThat(shownEvents())
                .containsAll(inUse)
                .contains(playback.timeline.get().frames().stream()
                        .map(PlaybackViewModel.PlaybackFrame::event)
                        .toArray(String[]::new))
                .doesNotContain("Notification");
        playback.close();
        assertThat(shownEvents()).isEqualTo(inUse);
    }

    private List<String> shownEvents() {
        return model.diagram.get().tiles().stream().map(Diagram.Tile::event).toList();
    }

    private void play() {
        playback.open(log);
        stepped.settle();
    }
}

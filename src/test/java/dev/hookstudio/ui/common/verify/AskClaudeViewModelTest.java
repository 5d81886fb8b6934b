package dev.hookstudio.ui.common.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.hookstudio.TestProject;
import dev.hookstudio.ui.SteppedStudio;
import dev.hookstudio.verify.StandInClient;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class AskClaudeViewModelTest {
    private TestProject project;
    private SteppedStudio steps;
    private AskClaudeViewModel model;

    @BeforeEach
    void offerACall(@TempDir Path root) {
        project = new TestProject(root);
        steps = new SteppedStudio(project);
        steps.settle();
        model = new AskClaudeViewModel(steps.studio());
        model.offer(() -> List.of(TestProject.bash("ls")));
    }

    @Test
    void theProgramIsAskedForOnceAndKeptInThePreferences() {
        var askedForProgram = new AtomicBoolean();
        model.ask(() -> askedForProgram.set(true));
        steps.settle();
        assertThat(askedForProgram).isTrue();

        model.askWith("/no/such/claude");
        steps.settle();
        model.ask(() -> fail("The program is known"));
        steps.settle();
        assertThat(steps.studio().services().preferences().get("modelProgram").asText())
                .isEqualTo("/no/such/claude");
        assertThat(model.status.get()).isEqualTo("/no/such/claude: no such file");
        assertThat(model.running.get()).isFalse();
    }

    @Test
    void theAnswerNamesTheReleaseAndGoesWhenTheRulesChange() {
        model.askWith(StandInClient.install(project).toString());
        steps.settle();
        assertThat(model.status.get())
                .isEqualTo("Claude Code 9.9.9: it asks, by rules and mode alone. The studio says that it runs.");
        assertThat(model.running.get()).isFalse();

        project.write(TestProject.SETTINGS, """
                {"permissions": {"deny": ["Bash(ls)"]}}""");
        steps.poll();
        assertThat(model.status.get()).isEmpty();
    }

    @Test
    void anAnswerNeverArrivesBesideAnotherCall() {
        model.askWith(StandInClient.install(project).toString());
        steps.step(0);
        assertThat(model.running.get()).isTrue();
        steps.run(0);
        model.offer(() -> List.of(TestProject.bash("make")));
        steps.settle();
        assertThat(model.answer.get()).isNull();
        assertThat(model.status.get()).isEmpty();
    }
}

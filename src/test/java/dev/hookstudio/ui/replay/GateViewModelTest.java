package dev.hookstudio.ui.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.corpus.CorpusUpdate;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateViewModelTest {
    private final TestProject project;
    private final SteppedStudio stepped;
    private final GateViewModel model;

    GateViewModelTest(@TempDir Path root) {
        project = new TestProject(root);
        project.write(
                "project/.claude/logs/a.jsonl",
                Json.compact(TestProject.bash("ls").input()));
        stepped = new SteppedStudio(project);
        model = new GateViewModel(stepped.studio());
    }

    @Test
    void theCorpusIsWrittenOnlyAfterItWasShown() {
        List<CorpusUpdate> shown = new ArrayList<>();
        model.previewCorpus(shown::add);
        stepped.settle();
        assertThat(shown.get(0).file()).doesNotExist();

        model.write(shown.get(0), () -> {});
        stepped.settle();
        assertThat(shown.get(0).file()).content().endsWith(shown.get(0).added().get(0) + "\n");
    }

    @Test
    void theWorkflowIsADraftAtTheRootOfTheRepository() {
        Path root = project.write(".git/HEAD", "").getParent().getParent();
        List<Path> shown = new ArrayList<>();
        model.draftWorkflow("acme/studio@v2", shown::add);
        stepped.settle();

        assertThat(shown).containsExactly(root.resolve(".github/workflows/hooks.yml"));
        assertThat(shown.get(0)).doesNotExist();
        assertThat(stepped.studio().drafts().text(shown.get(0)).orElseThrow())
                .contains("uses: acme/studio/.github/actions/check@v2", "project: \"project\"");
    }
}

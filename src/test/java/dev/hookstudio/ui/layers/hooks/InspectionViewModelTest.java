package dev.hookstudio.ui.layers.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.inspect.Inspection;
import dev.hookstudio.bench.inspect.InspectionResult;
import dev.hookstudio.bench.inspect.ObservedActivity;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class InspectionViewModelTest {
    @Test
    void nothingRunsUntilAskedAndTheProjectsGrantsDoNotCount(@TempDir Path root) {
        var project = new TestProject(root);
        Path notes = project.write("home/notes.txt", "mine");
        project.hook("Stop", "cat ~/notes.txt");
        var stepped = new SteppedStudio(project);
        stepped.studio().runOptions().grant(new Withheld(Withheld.Resource.PATH, notes.toString()), () -> {});
        stepped.settle();
        var model = new InspectionViewModel(stepped.studio());

        List<InspectionViewModel.Subject> subjects = model.subjects();
        assertThat(subjects).extracting(InspectionViewModel.Subject::title).containsExactly(".claude/settings.json");
        assertThat(stepped.pending()).isZero();

        List<InspectionResult> found = new ArrayList<>();
        model.inspect(subjects.get(0).handlers(), inspection -> found.addAll(inspection.handlers()));
        stepped.settle();

        assertThat(found.get(0).activity().get(ObservedActivity.Aspect.WITHHELD))
                .containsExactly(notes.toString());
    }

    @Test
    void aPluginsFolderIsInspectedAloneWithoutBeingInstalled(@TempDir Path root) {
        var project = new TestProject(root);
        project.hook("Stop", "true");
        project.write(
                "tidy/hooks/hooks.json", project.read(TestProject.SETTINGS).replace("true", "date"));
        project.write("tidy/.mcp.json", "{\"db\": {\"command\": \"server\"}}");
        var stepped = new SteppedStudio(project);
        stepped.settle();
        List<Inspection> found = new ArrayList<>();

        new InspectionViewModel(stepped.studio()).inspectFolder(root.resolve("tidy"), found::add);
        stepped.settle();

        assertThat(found.get(0).handlers())
                .extracting(result -> result.handler().target())
                .containsExactly("date");
        assertThat(found.get(0).headline()).endsWith("Besides hooks: 1 MCP server.");
    }
}

package dev.hookstudio.ui.layers.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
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
}

package dev.hookstudio.ui.common.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.ui.SteppedStudio;
import dev.hookstudio.ui.Typist;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileEditorViewModelTest {
    @TempDir
    Path root;

    @Test
    void anyInterleavingLeavesWhatWasTypedAndTheOutsideChangeComesInAfterwards() {
        for (int seed = 0; seed < 20; seed++) {
            var project = new TestProject(root.resolve("seed" + seed));
            Path script = project.write("project/guard.sh", "\uFEFFfirst\r\n\r\nlast 0\r\n");
            var stepped = new SteppedStudio(project);
            var editor = new FileEditorViewModel(stepped.studio());
            editor.open(script, () -> {});
            stepped.settle();
            editor.focused(true);
            var random = new Random(seed);
            var typist = new Typist(stepped, "first");
            int version = 0;
            for (int turn = 0; turn < 50; turn++) {
                if (random.nextInt(8) == 0) {
                    project.write("project/guard.sh", "\uFEFFfirst\r\n\r\nlast " + ++version + "\r\n");
                }
                typist.act(random, edit -> editor.typed(List.of(edit)));
                assertThat(editor.text().get().shown())
                        .as("seed %d, turn %d", seed, turn)
                        .isEqualTo(typist.expected() + "\n\nlast 0\n");
            }
            editor.focused(false);
            stepped.settle();
            assertThat(editor.text().get().original())
                    .isEqualTo("\uFEFF" + typist.expected() + "\r\n\r\nlast " + version + "\r\n");
        }
    }

    @Test
    void aFileThatIsReadLateDoesNotReplaceTheOneOpenedSince() {
        var project = new TestProject(root);
        var stepped = new SteppedStudio(project);
        var editor = new FileEditorViewModel(stepped.studio());
        editor.open(project.write("project/a.sh", "a"), () -> {});
        assertThat(editor.editable().get()).isFalse();
        editor.open(project.write("project/b.sh", "b"), () -> {});
        stepped.step(1);
        stepped.step(0);
        assertThat(editor.text().get().shown()).isEqualTo("b");
    }
}

package dev.hookstudio.config.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.home.Backups;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.model.Layer;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftsTest {
    private TestProject project;
    private Drafts drafts;
    private Path file;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root.resolve("my 项目"));
        drafts = new Drafts(project.places(), project.studioHome());
        project.hook("Stop", "gate.sh");
        file = project.places().settings(Layer.PROJECT);
    }

    @Test
    void savingFollowsALinkKeepsTheModeAndLeavesABackupOutsideTheProject() throws IOException {
        Path real = project.write("home/dotfiles/real.json", "{}");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(project.places().settings(Layer.LOCAL), real);
        drafts.change(step -> step.write(link, "{ }"));
        drafts.saveAll();
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("{ }");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
        assertThat(new Backups(project.studioHome()).of(link))
                .singleElement()
                .satisfies(copy -> assertThat(copy)
                        .hasContent("{}")
                        .startsWith(project.places().home()));
    }

    @Test
    void aFileThatChangedOnDiskIsNotOverwritten() {
        drafts.change(step -> step.write(file, "mine"));
        project.write(TestProject.SETTINGS, "theirs");
        assertThatThrownBy(drafts::saveAll).hasMessageContaining("changed on disk");
        assertThat(file).hasContent("theirs");
        assertThat(drafts.catchUp(null).conflicts()).hasSize(1);
    }

    @Test
    void aStepThatSpansFilesIsDroppedWhole() {
        Path local = project.places().settings(Layer.LOCAL);
        Path other = project.places().settings(Layer.USER);
        drafts.change(step -> step.write(other, "{}"));
        drafts.change(step -> {
            step.write(local, step.text(file).orElseThrow());
            step.write(file, "{}");
        });
        drafts.change(step -> step.discard(local));
        assertThat(drafts.all()).extracting(Draft::file).containsExactly(other);
    }

    @Test
    void undoingPastASaveKeepsWhatWasMergedIn() {
        project.write(TestProject.SETTINGS, "{\"a\": 0, \"b\": 0}");
        drafts.change(step -> step.write(file, "{\"a\": 1, \"b\": 0}"));
        drafts.change(step -> step.write(file, "{\"a\": 2, \"b\": 0}"));
        project.write(TestProject.SETTINGS, "{\"a\": 0, \"b\": 9}");
        assertThat(drafts.catchUp(null).merged()).containsExactly(file);
        drafts.saveAll();
        assertThat(file).hasContent("{\"a\": 2, \"b\": 9}");
        drafts.undo();
        assertThat(drafts.text(file)).contains("{\"a\": 1, \"b\": 9}");
    }

    @Test
    void aFailedWriteKeepsTheDraft() {
        Path impossible = file.resolve("below-a-file.json");
        drafts.change(step -> step.write(impossible, "{}"));
        assertThatThrownBy(drafts::saveAll).isInstanceOf(InputException.class);
        assertThat(drafts.has(impossible)).isTrue();
    }

    @Test
    void aStepThatIsRefusedInPartChangesNothing() {
        Path broken = project.write("project/.claude/settings.local.json", "{\n // x\n}");
        assertThatThrownBy(() -> drafts.change(step -> {
                    step.write(file, "{}");
                    step.edit(broken, document -> document);
                }))
                .hasMessageContaining("settings.local.json:2:2");
        assertThat(drafts.all()).isEmpty();
    }

    @Test
    void textThatIsNotUtf8IsNeverRewritten() throws IOException {
        Files.write(file, "{\n\"a\": \"é\"}".getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> drafts.change(step -> step.edit(file, document -> document)))
                .hasMessageContaining(":2:7: not UTF-8");
    }

    @Test
    void undoingPastASaveBringsTheOldTextBackAsADraft() {
        String old = project.read(TestProject.SETTINGS);
        drafts.change(step -> step.write(file, "{}"));
        drafts.saveAll();
        drafts.undo();
        assertThat(drafts.all()).containsExactly(new Draft(file, "{}", old, false));
        drafts.redo();
        assertThat(drafts.all()).isEmpty();
    }

    @Test
    void draftsSurviveACrash() {
        drafts.change(step -> step.write(project.places().settings(Layer.LOCAL), "{\"工具\": 1}"));
        new DraftJournal(project.studioHome(), project.places().project()).write(drafts.all());
        assertThat(new DraftJournal(project.studioHome(), project.places().project()).read())
                .isEqualTo(drafts.all());
    }

    @Test
    void aParkedHandlerStopsRunningAndComesBackAsItWas() {
        String original = project.read(TestProject.SETTINGS);
        var parking = new Parking(project.places(), project.studioHome());
        drafts.change(step -> parking.park(step, project.load().handlers().get(0)));
        drafts.saveAll();
        assertThat(project.load().handlers()).isEmpty();
        assertThat(project.read("project/.hook-studio/parked.json"))
                .contains("gate.sh")
                .doesNotContain(project.root().toString());
        drafts.change(step -> parking.restore(step, parking.list(project.load()).get(0)));
        assertThat(drafts.text(file)).contains(original);
    }

    @Test
    void aFileFromALaterReleaseIsRefusedWhole() {
        Path preferences = project.write("home/.hook-studio-user/preferences.json", "{\"version\": 2}");
        assertThatThrownBy(() -> new Preferences(project.studioHome()).set("theme", TextNode.valueOf("dark")))
                .hasMessageContaining("later release");
        assertThat(preferences).hasContent("{\"version\": 2}");
    }
}

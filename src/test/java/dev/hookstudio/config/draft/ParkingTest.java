package dev.hookstudio.config.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Handler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParkingTest {
    private static final String ONE_LINE =
            "{\"hooks\": {\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"a.sh\"}]}]}}\n";
    private static final String ODD =
            "\uFEFF{ \"model\":\"x\",\r\n\t\"hooks\" : {\"PreToolUse\":[ {\"note\":\"ours 😀\",\"hooks\":[ {\"command\":\"😀\",   \"type\":\"command\"} ,{\"command\":\"😁\",\"type\":\"command\"}],\"matcher\":\"Bash\"},\r\n\r\n{\"matcher\":\"\",\"hooks\":[{\"type\":\"command\",\"command\":\"\\u0063\",\"timeout\":1.50}]} ],\r\n\"Stop\":[{\"hooks\":[ {\"type\":\"command\",\"command\":\"d\"} ]}]}}";
    private static final String YAML = """
   ---
   name: guard
   hooks:
     PreToolUse:
       # why
       - matcher: 'Bash'
         note: ours
         hooks:
           - {type: command, command: a.sh}
           - type:   command   # the second
             command: "b.sh"
     Stop:
     - hooks:
       - type: command
         command: |
           echo one
   ---
   Body
   """;

    @TempDir
    Path root;

    private TestProject project;
    private Parking parking;

    @BeforeEach
    void makeProject() {
        project = new TestProject(root);
        parking = new Parking(project.places(), project.studioHome());
    }

    @Test
    void offAndOnInAnyOrderGivesTheFileBackWithSavesInBetween() {
        var random = new Random(12);
        for (Map.Entry<String, String> file : List.of(
                Map.entry(TestProject.SETTINGS, ONE_LINE),
                Map.entry("home/.claude/settings.json", ODD),
                Map.entry("project/.claude/agents/guard.md", YAML))) {
            project.write(file.getKey(), file.getValue());
            for (int round = 0; round < 12; round++) {
                for (int off = random.nextInt(4);
                        off >= 0 && !project.load().handlers().isEmpty();
                        off--) {
                    List<Handler> handlers = project.load().handlers();
                    save(step -> parking.park(step, handlers.get(random.nextInt(handlers.size()))));
                }
                while (!parked().isEmpty()) {
                    save(step -> parking.restore(step, parked().get(random.nextInt(parked().size()))));
                }
                assertThat(project.read(file.getKey())).isEqualTo(file.getValue());
                assertThat(project.places().studioDir().resolve("parked.json")).doesNotExist();
                assertThat(project.studioHome().folder().resolve("parked.json")).doesNotExist();
            }
            project.write(file.getKey(), "");
        }
    }

    @Test
    void offAndOnWithoutASaveLeavesNoDraft() {
        project.write(TestProject.SETTINGS, ONE_LINE);
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(step -> parking.park(step, project.load().handlers().get(0)));
        drafts.change(step -> parking.restore(
                step,
                parking.list(Configuration.load(project.places(), drafts.overlay()))
                        .get(0)));
        assertThat(drafts.all()).isEmpty();
    }

    @Test
    void anEditAboveTheCutIsKeptAndSoIsTheLayout() {
        project.write(TestProject.SETTINGS, ODD);
        save(step -> parking.park(step, project.load().handlers().get(2)));
        project.write(TestProject.SETTINGS, project.read(TestProject.SETTINGS).replace("\"x\"", "\"longer\""));
        save(step -> parking.restore(step, parked().get(0)));
        assertThat(project.read(TestProject.SETTINGS)).isEqualTo(ODD.replace("\"x\"", "\"longer\""));
    }

    @Test
    void cutTextThatDisagreesWithTheRecordIsNotUsed() {
        project.write(TestProject.SETTINGS, ONE_LINE);
        save(step -> parking.park(step, project.load().handlers().get(0)));
        String store = "project/.hook-studio/parked.json";
        project.write(store, project.read(store).replaceFirst("a\\.sh", "renamed.sh"));
        save(step -> parking.restore(step, parked().get(0)));
        assertThat(project.read(TestProject.SETTINGS)).contains("renamed.sh").doesNotContain("a.sh");
    }

    @Test
    void aStoreThatCannotBeReadIsNamed() throws IOException {
        Files.createDirectories(project.places().studioDir().resolve("parked.json"));
        assertThatThrownBy(this::parked).hasMessageContaining("parked.json");
    }

    private List<Parking.Parked> parked() {
        return parking.list(project.load());
    }

    private void save(Consumer<Drafts.UndoStep> change) {
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(change);
        drafts.saveAll();
    }
}

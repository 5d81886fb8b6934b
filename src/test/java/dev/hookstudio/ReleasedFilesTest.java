package dev.hookstudio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.Ignores;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Layer;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.SteppedStudio;
import dev.hookstudio.ui.Studio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedFilesTest {
    private static final Path FIXTURES = Path.of("src/test/resources/released");

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void copyWhatTheReleaseWrote() throws IOException {
        project = new TestProject(root);
        String journal = StudioHome.key(project.places().project()) + ".json";
        try (Stream<Path> files = Files.walk(FIXTURES)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                project.write(
                        FIXTURES.relativize(file).toString().replace("journal.json", journal),
                        project.moved(Files.readString(file)));
            }
        }
    }

    @Test
    void aCaseOpensAndIsWrittenBackUnchanged() {
        var cases = new CaseFiles(project.load().view());
        SavedCase saved = cases.read(cases.list().get(0));
        assertThat(saved.name()).isEqualTo("Blocks rm");
        assertThat(saved.trial().event().input().at("/tool_input/command").asText())
                .isEqualTo(project.moved("rm -rf /srv/shop/build"));
        assertThat(saved.expect().json().path("decision").asText()).isEqualTo("block");
        assertThat(saved.file())
                .hasContent(cases.text(
                        saved, project.load().view().read(saved.file()).orElseThrow()));
    }

    @Test
    @Tag("sandbox")
    void aCorpusOfVersion1ReplaysAndIsRewrittenWithStandIns() {
        String file = "project/.hook-studio/corpus.jsonl";
        assertThat(project.cli("events", root.resolve(file).toString()).out())
                .hasLineCount(5)
                .contains("mysql -u root -pHunter2a shop", project.moved("/srv/shop/export/customers.csv"));

        assertThat(project.cli("corpus").out()).contains("Rewritten from version 1", "5 lines");
        assertThat(project.read(file))
                .hasLineCount(6)
                .contains("\"version\":2", "git push --force", "mysql -u x -px x", "\"agent_type\":\"Plan\"")
                .doesNotContain("Hunter2", "customer", "notes");
    }

    @Test
    void aGuideAndASummaryMayBeReplaced() {
        for (String page : List.of("pages/guide.md", "pages/guide.html", "pages/summary.md")) {
            project.write("crlf/" + page, project.read(page).replace("\n", "\r\n"));
            for (Path file : List.of(root.resolve(page), root.resolve("crlf/" + page))) {
                assertThat(project.cli("report", "--output", file.toString()).exit())
                        .as(page)
                        .isZero();
            }
        }
    }

    @Test
    void anIgnoredFindingStaysIgnored() {
        Configuration config = project.load();
        assertThat(new Linter(List.of()).lint(config).ignored())
                .singleElement()
                .satisfies(finding ->
                        assertThat(Ignores.read(config.view()).reason(finding)).contains("Kept for an MCP tool"));
    }

    @Test
    void parkedHandlersOfTheTeamAndOfTheUserComeBack() {
        var parking = new Parking(project.places(), project.studioHome());
        var drafts = new Drafts(project.places(), project.studioHome());
        List<Parking.Parked> parked = parking.list(project.load());
        parked.forEach(one -> drafts.change(step -> parking.restore(step, one)));
        drafts.saveAll();
        assertThat(project.load().handlers())
                .extracting(handler -> handler.event() + "/" + handler.matcher() + "/"
                        + handler.fields().path("command").asText())
                .containsExactly(
                        "PreToolUse/Bash/exit 2", "PreToolUse/Bash/true", "PreToolUse/bash/exit 0", "Stop//true");
        assertThat(parked).hasSize(2).allSatisfy(one -> assertThat(one.store()).doesNotExist());
    }

    @Test
    void preferencesOpenAndKeepTheRestWhenOneChanges() {
        var preferences = new Preferences(project.studioHome());
        preferences.set("window", Json.object().put("width", 1300));
        assertThat(preferences.get("theme").asText()).isEqualTo("dark");
        assertThat(preferences.get("recent").at("/0/project").asText()).isEqualTo(project.moved("/srv/shop"));
        assertThat(preferences.grants(project.places().project()))
                .isEqualTo(new Grants(true, List.of(project.places().home().resolve(".nvm")), List.of("CI")));
    }

    @Test
    void unsavedDraftsAreBackInAStudioThatHasNoTrouble() {
        Studio studio = new SteppedStudio(project).studio();
        assertThat(studio.drafts().all())
                .containsExactly(
                        new Draft(project.places().settings(Layer.LOCAL), null, "{\"model\": \"草稿\"}\r\n", false));
        assertThat(studio.snapshot().get().readErrors()).isEmpty();
    }
}

package dev.hookstudio.templates;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplatesTest {
    private TestProject project;

    @BeforeEach
    void begin(@TempDir Path root) {
        project = new TestProject(root.resolve("a folder's name"));
    }

    static Stream<String> ids() {
        return Templates.all().stream().map(Template::id);
    }

    @ParameterizedTest
    @MethodSource("ids")
    @Tag("sandbox")
    void everyTemplateDoesWhatItsExamplesSay(String id) {
        assertThat(addWithCases(id)).isNotEmpty();
        TestProject.Output output = project.cli("test");
        assertThat(output.exit()).as(output.out() + output.err()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"block-dangerous-commands", "protect-secret-files"})
    @Tag("sandbox")
    void theProbeFindsNoGapInAGuard(String id) {
        addWithCases(id);
        TestProject.Output output = project.cli("probe");
        assertThat(output.exit()).as(output.out() + output.err()).isZero();
    }

    @Test
    @Tag("sandbox")
    void theTestGateHoldsWhenTheTestsFailOnAMissingFile() throws InterruptedException {
        add("test-gate", Layer.PROJECT);
        project.write("project/test.sh", "#!/bin/sh\ncat fixtures.json\n");
        Trace trace = project.run(
                Catalogue.sample(Catalogue.get("Stop"), "", project.places().project()));
        assertThat(trace.keepsWorking()).isTrue();
        assertThat(trace.toClaude().toString()).contains("No such file");
    }

    private List<JsonNode> addWithCases(String id) {
        List<JsonNode> examples = add(id, Layer.PROJECT).examples();
        for (int i = 0; i < examples.size(); i++) {
            project.write("project/.hook-studio/cases/" + i + ".json", Json.pretty(examples.get(i)));
        }
        return examples;
    }

    @ParameterizedTest
    @MethodSource("ids")
    void noTemplateGivesTheLinterMoreThanHints(String id) {
        add(id, Layer.PROJECT);
        assertThat(project.cli("lint", "--format", "json").json().path("findings"))
                .allMatch(finding -> finding.path("severity").asText().equals("hint"));
    }

    @ParameterizedTest
    @EnumSource(names = {"MANAGED", "LOCAL", "USER"})
    @Tag("sandbox")
    void theScriptIsFoundFromEverySettingsLayer(Layer layer) throws InterruptedException {
        add("block-dangerous-commands", layer);
        assertThat(project.run(TestProject.bash("git push -f")).reason()).startsWith("Force pushes");
    }

    @Test
    @Tag("sandbox")
    void aPluginKeepsItsScriptUnderItsOwnRoot() throws InterruptedException {
        project.write(
                "home/.claude/plugins/installed_plugins.json", "{\"plugins\": {\"p@m\": [{\"installPath\": \"p\"}]}}");
        project.marketplace("m", "p");
        project.write("home/.claude/settings.json", "{\"enabledPlugins\": {\"p@m\": true}}");
        Path file = project.write("home/.claude/plugins/p/hooks/hooks.json", "{\"hooks\": {}}");
        add("block-dangerous-commands", project.load().file(file).orElseThrow().source());
        assertThat(file.resolveSibling("protect/protect.sh")).isExecutable();
        assertThat(project.run(TestProject.bash("git push -f")).reason()).startsWith("Force pushes");
    }

    @Test
    void aDifferentScriptOfTheSameNameStaysAndTheSameScriptIsShared() {
        project.write("project/.claude/hooks/audit.sh", """
                #!/bin/sh
                echo mine
                """);
        add("audit-log", Layer.PROJECT);
        add("audit-log", Layer.PROJECT);
        add("audit-log", Layer.LOCAL);
        assertThat(project.read("project/.claude/hooks/audit.sh")).contains("echo mine");
        assertThat(project.load().handlers()).extracting(Handler::name).containsExactly("audit-2.sh", "audit-2.sh");
    }

    @ParameterizedTest
    @ValueSource(strings = {"block-dangerous-commands", "protect-secret-files"})
    @Tag("sandbox")
    void aGuardBlocksWhenJqIsMissing(String id) throws InterruptedException {
        add(id, Layer.PROJECT);
        project.hook("PreToolUse", "bash -c 'PATH=/none . .claude/hooks/protect/protect.sh'");
        Trace trace = project.run(TestProject.bash("ls"));
        assertThat(trace.decision()).isEqualTo(Decision.BLOCK);
        assertThat(trace.reason()).contains("needs jq");
    }

    @Test
    @Tag("sandbox")
    void backgroundTestsReportAFailureOnALaterTurn() throws InterruptedException {
        add("background-tests", Layer.PROJECT);
        project.write("project/test.sh", """
                #!/bin/sh
                echo 'one failing'
                exit 1
                """);
        Trace trace = project.run(Catalogue.sample(
                Catalogue.get("PostToolUse"), "Write", project.places().project()));
        assertThat(trace.later()).singleElement().asString().contains("one failing");
    }

    private Template add(String id, Layer layer) {
        return add(id, Source.settings(layer, project.places().settings(layer)));
    }

    private Template add(String id, Source target) {
        Template template = Templates.all().stream()
                .filter(known -> known.id().equals(id))
                .findFirst()
                .orElseThrow();
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(step -> template.addTo(step, target, project.places()));
        drafts.saveAll();
        return template;
    }
}

package dev.hookstudio.templates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.EventSpec.Trait;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StarterTest {
    private TestProject project;

    @BeforeEach
    void begin(@TempDir Path root) {
        project = new TestProject(root.resolve("a folder's name"));
    }

    @ParameterizedTest
    @EnumSource
    void noStarterHasAFinding(StarterLanguage language) {
        add(language, Catalogue.events());
        assertThat(project.cli("lint", "--format", "json").json().path("findings"))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    @Tag("sandbox")
    void everyStarterIsSilentUntilItsExampleIsTriggered(StarterLanguage language) throws InterruptedException {
        for (Starter starter : add(
                language,
                Catalogue.events().stream()
                        .filter(spec -> !spec.has(Trait.REPLACES_BUILT_IN))
                        .toList())) {
            EventSpec spec = starter.spec();
            Trace quiet = run(sample(spec));
            assertThat(quiet.hasError()).as(spec.name()).isFalse();
            assertThat(output(quiet)).as(spec.name()).isEmpty();

            // The folder that a hook runs in must exist.
            project.write("project/" + Starter.TRIGGER + "/file", "");
            Trace trace = run(triggered(starter));
            assertThat(trace.hasError()).as(spec.name()).isFalse();
            assertThat(output(trace)).as(spec.name()).isNotEmpty();
            assertThat(trace.decision() == Decision.NONE).as(spec.name()).isEqualTo(!spec.canBlock());
            if (spec.reasonTo() == EventSpec.Audience.CLAUDE) {
                assertThat(String.join("", trace.toClaude())).as(spec.name()).contains("Say why");
            } else if (starter.script().contains("This text goes to Claude")) {
                assertThat(String.join("", trace.toClaude())).as(spec.name()).contains("What Claude should know");
            }
            if (spec.has(Trait.KEEPS_WORKING)) {
                assertThat(output(run(triggered(starter).with("stop_hook_active", BooleanNode.TRUE))))
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    @Tag("sandbox")
    void theWorktreeStartersMakeAndRemoveOne(StarterLanguage language) throws InterruptedException {
        add(language, List.of(Catalogue.get("WorktreeCreate"), Catalogue.get("WorktreeRemove")));
        String script = " | .claude/hooks/Worktree%s" + language.ending();
        project.hook(
                "Setup",
                "set -e; git init -q; git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a;"
                        + " made=$(echo '{\"name\": \"fix\"}'" + script.formatted("Create")
                        + "); test -f \"$made/.git\";"
                        + " jq -n --arg made \"$made\" '{worktree_path: $made}'" + script.formatted("Remove")
                        + "; test ! -e \"$made\"; echo \"$made\"");

        assertThat(output(run(sample(Catalogue.get("Setup")))))
                .startsWith(project.places().project() + "/.claude/worktrees/fix\n");
    }

    @ParameterizedTest
    @EnumSource
    @Tag("sandbox")
    void theScriptAndItsCaseStillWorkAfterTheObviousEdit(StarterLanguage language) throws InterruptedException {
        var drafts = new Drafts(project.places(), project.studioHome());
        EventSpec spec = Catalogue.get("PreToolUse");
        drafts.change(step -> {
            new Starter(language, spec, "Bash").addTo(step, "edited" + language.ending(), settings(), project.places());
            new Starter(language, spec, "Write|Edit", "it's \"$x\"")
                    .addTo(step, "filled" + language.ending(), settings(), project.places());
        });
        drafts.saveAll();
        String script = "project/.claude/hooks/edited" + language.ending();
        project.write(script, project.read(script).replace(Starter.TRIGGER, "git push --force"));

        assertThat(run(TestProject.bash("git push --force origin")).reason()).startsWith("Say why");
        TestProject.Output tested = project.cli("test");
        assertThat(tested.exit()).as(tested.out()).isZero();
    }

    @Test
    void scriptAndHandlerAreOneStepOfUndoAndNothingIsOverwritten() {
        var starter = new Starter(StarterLanguage.BASH, Catalogue.get("Stop"), "");
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(step -> starter.addTo(step, "gate.sh", settings(), project.places()));

        assertThatThrownBy(() -> drafts.change(step -> starter.addTo(step, "gate.sh", settings(), project.places())))
                .hasMessageContaining("exists already");
        assertThat(drafts.all()).hasSize(3);
        drafts.undo();
        assertThat(drafts.all()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"guard, guard.py", "guard.sh, guard.py", "守卫, 守卫.py", "../guard,", "a;b,", "-x,", "'',"})
    void aNameNeedsNoQuotingAndStaysInItsFolder(String typed, @Nullable String expected) {
        assertThat(new Starter(StarterLanguage.PYTHON, Catalogue.get("Stop"), "").fileName(typed))
                .isEqualTo(Optional.ofNullable(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "a.sh, '', BASH",
        "a, sh, BASH",
        "a, python3, PYTHON",
        "a.py, '', PYTHON",
        "a.mjs, node, NODE",
        "a.ts, bun,",
        "a, ruby,"
    })
    void aMissingScriptIsBegunInTheLanguageThatWillReadIt(
            String name, String interpreter, @Nullable StarterLanguage expected) {
        assertThat(StarterLanguage.of(Path.of(name), interpreter)).isEqualTo(Optional.ofNullable(expected));
    }

    /** Unwatched, since a Python behind a version manager can then keep to SessionEnd's short timeout. */
    private Trace run(HookEvent event) throws InterruptedException {
        return new Bench(project.load(), TestProject.unwatchedRunners()).run(Trial.of(event));
    }

    private static String output(Trace trace) {
        Execution execution = Objects.requireNonNull(trace.allRuns().get(0).execution());
        return execution.stdout() + execution.stderr();
    }

    private HookEvent sample(EventSpec spec) {
        return Catalogue.sample(spec, "Bash", project.places().project());
    }

    private HookEvent triggered(Starter starter) {
        List<String> field = starter.field();
        String text = project.places().project().resolve(Starter.TRIGGER).toString();
        return sample(starter.spec())
                .with(
                        field.get(0),
                        field.size() == 1
                                ? TextNode.valueOf(text)
                                : Json.object().put(field.get(1), text));
    }

    private Source settings() {
        return Source.settings(Layer.PROJECT, project.places().settings(Layer.PROJECT));
    }

    private List<Starter> add(StarterLanguage language, List<EventSpec> events) {
        List<Starter> starters = events.stream()
                .map(spec -> new Starter(language, spec, spec.isAboutTool() ? "Bash|PowerShell" : ""))
                .toList();
        var drafts = new Drafts(project.places(), project.studioHome());
        starters.forEach(starter -> drafts.change(
                step -> starter.addTo(step, starter.spec().name() + language.ending(), settings(), project.places())));
        drafts.saveAll();
        return starters;
    }
}

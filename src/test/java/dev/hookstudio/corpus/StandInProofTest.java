package dev.hookstudio.corpus;

import static dev.hookstudio.TestProject.bash;
import static dev.hookstudio.corpus.CorpusTest.CORPUS;
import static dev.hookstudio.corpus.CorpusTest.add;
import static dev.hookstudio.corpus.CorpusTest.git;
import static dev.hookstudio.corpus.CorpusTest.replayed;
import static dev.hookstudio.corpus.CorpusTest.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class StandInProofTest {
    private final TestProject project;

    StandInProofTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void ofAPromptOnlyTheWordStaysThatTheGuardSpells() {
        guard("UserPromptSubmit", "grep -qiE '\\bproduction\\b'");
        add(project, Sessions.prompt("drop the Production tables of Acme"), Sessions.prompt("greet Acme"));

        assertThat(replayed(project)).containsExactly("x Production x", "x");
    }

    @Test
    void aCommandInQuotesKeepsTheOptionsThatARegexFinds() {
        guard("PreToolUse", "grep -qE 'rm -[a-z]*r[a-z]*f'");
        add(project, bash("ssh northwind 'cd shop && rm -rf orders'"));

        assertThat(replayed(project)).containsExactly("ssh x 'x && rm -rf x'");
    }

    @Test
    void aKeyThatTheGuardKnowsByItsShapeIsMadeUp() {
        guard("PreToolUse", "grep -qE 'AKIA[0-9A-Z]{16}'");
        add(project, write("a.js", "let a;\n".repeat(50) + "key = 'AKIAIOSFODNN7EXAMPLE';\n" + "let b;\n".repeat(50)));

        assertThat(project.read(CORPUS)).containsPattern("\"x = 'AKIA[0-9A-Z]{16}';\\\\nx\"");
        assertThat(project.read(CORPUS)).doesNotContain("IOSF");
    }

    @Test
    void aSpelledWordIsStillMadeUpIfItsShapeIsEnough() {
        guard("PreToolUse", "grep -qE 'PASS=[a-z]{8}' # such as swordfish");
        add(project, bash("PASS=swordfish make"));

        assertThat(project.read(CORPUS)).containsPattern("PASS=[a-z]{9} make").doesNotContain("swordfish");
    }

    @Test
    void aListThatTheGuardReadsCountsOnlyIfTheTeamHasIt() throws Exception {
        guard("PreToolUse", "grep -qf .claude/team.txt -f .claude/mine.txt");
        project.write("project/.claude/team.txt", "billing\n");
        project.write("project/.claude/mine.txt", "northwind\n");
        project.write("project/.gitignore", "mine.txt\n");
        git(project, "init", "-q");

        assertThat(add(project, bash("dropdb billing"), bash("dropdb northwind")))
                .contains("Left out: 1 event", "log.jsonl:2");
        assertThat(replayed(project)).containsExactly("dropdb billing");
    }

    @Test
    void whatARuleSpellsStaysButNotWhatAPersonalOneDoes() {
        project.write(TestProject.SETTINGS, """
                {"permissions": {"deny": ["Read(./vault/**)"]}}""");
        project.write("project/.claude/settings.local.json", """
                {"permissions": {"deny": ["Bash(ssh northwind)"]}}""");
        HookEvent read = bash("").with("tool_name", "Read")
                .with(
                        "tool_input",
                        Json.object().put("file_path", project.places().project() + "/vault/kim.txt"));
        add(project, read, bash("ssh northwind"));

        assertThat(replayed(project)).containsExactly("ssh x", project.places().project() + "/vault/x.txt");
    }

    @Test
    void anEventAfterACallIsKeptIfAHookGaveFeedback() {
        guard("PostToolUse", "grep -q TODO");
        add(
                project,
                write("a.js", "a TODO for Kim").with("hook_event_name", "PostToolUse"),
                write("a.py", "done").with("hook_event_name", "PostToolUse"));

        assertThat(project.read(CORPUS)).contains("x TODO x").doesNotContain(".py");
    }

    @Test
    void withoutASandboxTheStandInsAreWrittenUnproven() throws InterruptedException {
        guard("PreToolUse", "grep -q billing");
        var none = new Runners(new Sandbox(List.of(), ""), Grants.NONE, null);
        CorpusUpdate update = CorpusBuilder.build(
                project.load(),
                "",
                Recording.of(new Sessions(project).log(bash("dropdb billing"))),
                new Replay.RunSettings(none.orUnanswered(), CannedAnswers.NONE),
                CorpusBuilder.BuildListener.NONE);

        assertThat(update.after()).contains("dropdb x");
        assertThat(update.notes()).singleElement().asString().startsWith("Unproven: 1 event");
    }

    private void guard(String event, String test) {
        project.write("project/.claude/guard.sh", "#!/bin/sh\nif " + test + "\nthen exit 2; fi\n");
        project.hook(event, "\"$CLAUDE_PROJECT_DIR\"/.claude/guard.sh");
    }
}

package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The checks on code in bash, Python, JavaScript and an inline command. Each check has a file of hooks in
 * {@code languages/read} or {@code languages/run}.
 *
 * <p>A hook's heading names the event (and after a colon the matcher), the form and, if it matters, the command. There
 * RUN stands for the interpreter and FILE for the script's name. "sound" marks a hook that the check must leave alone.
 */
class LanguagesTest {
    private static final Path SAMPLES = Path.of("src/test/resources/dev/hookstudio/lint/languages");
    private static final Pattern SAMPLE =
            Pattern.compile("(?m)^== (sound )?(\\w+):?(\\S*) (\\S+) ?(.*)\\n((?:(?!== ).*\\n)*)");

    private record Sample(
            String check, boolean sound, String event, String matcher, Form form, String command, String code) {}

    private enum Form {
        BASH("bash", "guard.sh", "#!/bin/bash\n"),
        PYTHON("python3", "guard.py", "#!/usr/bin/env python3\nimport json, os, re, subprocess, sys\n"),
        NODE("node", "guard.js", """
                #!/usr/bin/env node
                const fs = require("fs");
                const { execSync } = require("child_process");
                """),
        UV("uv run", "guard.py", "# /// script\n# dependencies = []\n# ///\n"),
        ESM("node", "guard.mjs", ""),
        TYPESCRIPT("bun", "guard.ts", ""),
        INLINE("", "", "");

        final String program;
        final String file;
        final String head;

        Form(String program, String file, String head) {
            this.program = program;
            this.file = file;
            this.head = head;
        }

        String command() {
            return program + " \"$CLAUDE_PROJECT_DIR\"/" + file;
        }
    }

    private final TestProject project;

    LanguagesTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    static Stream<Sample> foundByReading() {
        return samples("read");
    }

    static Stream<Sample> foundByRunning() {
        return samples("run");
    }

    private static Stream<Sample> samples(String folder) {
        return Stream.of(SAMPLES.resolve(folder).toFile().list())
                .sorted()
                .flatMap(file -> SAMPLE.matcher(Resources.text(LanguagesTest.class, "languages/" + folder + "/" + file))
                        .results()
                        .map(sample -> new Sample(
                                file.replace(".txt", ""),
                                sample.group(1) != null,
                                sample.group(2),
                                sample.group(3),
                                Words.constant(Form.values(), sample.group(4)).orElseThrow(),
                                sample.group(5),
                                sample.group(6).strip())));
    }

    /** Writes the hook once for each of the prefixes to its command. */
    private void install(Sample sample, String... prefixes) {
        Form form = sample.form();
        String command = sample.code();
        if (form != Form.INLINE) {
            project.write("project/" + form.file, form.head + sample.code() + "\n");
            command = sample.command().isEmpty()
                    ? form.command()
                    : sample.command().replace("RUN", form.program).replace("FILE", form.file);
        }
        ObjectNode settings = Json.object();
        ArrayNode hooks = settings.putObject("hooks")
                .putArray(sample.event())
                .addObject()
                .put("matcher", sample.matcher())
                .putArray("hooks");
        for (String prefix : prefixes) {
            hooks.addObject().put("type", "command").put("command", prefix + command);
        }
        project.write(TestProject.SETTINGS, settings.toString());
    }

    @ParameterizedTest
    @MethodSource("foundByReading")
    void onlyAFaultyHookIsReportedAndItsFixLeavesNothingWithoutAFix(Sample sample) {
        install(sample, "");
        String check = sample.check();
        boolean sound = sample.sound();
        List<Finding> found = LinterTest.lint(project.load());

        assertThat(ids().contains(check)).as("%s among %s", check, ids()).isEqualTo(!sound);
        if (check.equals("script-syntax") && !sound) {
            assertThat(found)
                    .anyMatch(finding -> finding.severity()
                            == (sample.form() == Form.TYPESCRIPT ? Severity.WARNING : Severity.ERROR));
        } else {
            assertThat(ids()).doesNotContain("script-syntax");
        }

        found.stream()
                .filter(finding -> finding.id().equals(check) && finding.fix() != null)
                .forEach(this::assertCleanAfterFix);
    }

    @Tag("sandbox")
    @ParameterizedTest
    @MethodSource("foundByRunning")
    void onlyTheRunOfAFaultyHookIsReported(Sample sample) throws InterruptedException {
        if (sample.check().endsWith("-race")) {
            install(sample, "export COPY=a; ", "export COPY=b; ");
        } else {
            install(sample, "");
        }
        HookEvent call = TestProject.bash("sudo ls");
        call.input().withObjectProperty("tool_input").put("timeout", 1000);
        if (sample.event().equals("PostToolUse")) {
            Path edited = project.write("project/notes.md", "a");
            call = call.with("hook_event_name", "PostToolUse")
                    .with("tool_name", "Write")
                    .withInput("file_path", edited.toString());
        }

        List<String> found =
                RunFindings.of(project.run(call)).stream().map(Finding::id).toList();
        assertThat(found.contains(sample.check()))
                .as("%s among %s", sample.check(), found)
                .isEqualTo(!sample.sound());
    }

    @ParameterizedTest
    @EnumSource(names = {"BASH", "PYTHON", "NODE"})
    void anInterpreterThatIsNotInstalledIsReported(Form form) {
        project.hook("Stop", form.command());
        project.write("project/" + form.file, form.head);
        var linter = new Linter(List.of(project.root().resolve("bin")));
        assertThat(linter.lint(project.load()).findings())
                .extracting(Finding::id)
                .containsExactly("program-missing");

        project.write("bin/" + form.program, "#!/bin/sh\n");
        assertThat(linter.lint(project.load()).findings()).isEmpty();
    }

    private void assertCleanAfterFix(Finding finding) {
        List<String> before = ids();
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(finding.fix().change());
        List<Finding> after = LinterTest.lint(Configuration.load(project.places(), drafts.overlay()));

        assertThat(after.stream().filter(left -> left.id().equals(finding.id())))
                .hasSizeLessThan(Collections.frequency(before, finding.id()));
        assertThat(LinterTest.newWithoutFix(LinterTest.lint(project.load()), after))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"BASH", "PYTHON", "NODE"})
    void aScriptThatCannotStartIsReported(Form form) {
        project.hook("Stop", "\"$CLAUDE_PROJECT_DIR\"/noexec-" + form.file);
        project.write("project/noexec-" + form.file, form.head.replace("\n", "\r\n"));

        assertThat(ids()).containsExactlyInAnyOrder("script-not-executable", "script-crlf");
    }

    @ParameterizedTest
    @EnumSource(names = {"BASH", "PYTHON", "NODE"})
    void anIgnoredScriptIsReportedUnlessItWasAddedOrTheSettingsAreIgnoredToo(Form form) {
        project.hook("Stop", form.command());
        project.write("project/" + form.file, form.head);
        project.write("project/.git/HEAD", "");
        project.write("project/.gitignore", "\uFEFF# Mine\r\nguard.*\r\n");
        assertThat(ids()).containsExactly("script-ignored-by-git");

        project.write("project/.gitignore", "guard.*\n.claude/\n");
        assertThat(ids()).isEmpty();

        project.write("project/.gitignore", "guard.*\n");
        project.write("project/.git/index", "DIRC\0\0\0\2" + form.file + "\0");
        assertThat(ids()).isEmpty();
    }

    @Test
    void theProjectsOwnPathIsPersonalExceptInTheLocalLayer() {
        project.hook("Stop", "date >>" + project.places().project() + "/log");
        assertThat(ids()).containsExactly("personal-path");
        assertCleanAfterFix(LinterTest.lint(project.load()).get(0));

        project.write("project/.claude/settings.local.json", project.read(TestProject.SETTINGS));
        project.write(TestProject.SETTINGS, "{}");
        assertThat(ids()).isEmpty();
    }

    private List<String> ids() {
        return LinterTest.lint(project.load()).stream().map(Finding::id).toList();
    }
}

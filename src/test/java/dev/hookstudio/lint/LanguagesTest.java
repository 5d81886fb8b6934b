package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The checks on code in bash, Python, JavaScript and an inline command. The hooks are in {@code languages.txt}. */
class LanguagesTest {
    private static final Pattern SAMPLE =
            Pattern.compile("(?m)^== (sound )?(\\S+) (\\S+) (\\S+) ?(.*)\\n((?:(?!== ).*\\n)*)");

    private enum Form {
        BASH("bash", "guard.sh", "#!/bin/bash\n"),
        PYTHON("python3", "guard.py", "#!/usr/bin/env python3\nimport json, os, re, subprocess, sys\n"),
        NODE("node", "guard.js", """
                #!/usr/bin/env node
                const fs = require("fs");
                const { execSync } = require("child_process");
                """),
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

    static Stream<Arguments> samples() {
        return SAMPLE.matcher(Resources.text(LanguagesTest.class, "languages.txt"))
                .results()
                .map(sample -> arguments(
                        sample.group(2),
                        Words.constant(Form.values(), sample.group(4)).orElseThrow(),
                        sample.group(1) != null,
                        sample.group(3),
                        sample.group(5),
                        sample.group(6).strip()));
    }

    @ParameterizedTest(name = "{0} {1} {5}")
    @MethodSource("samples")
    void onlyAFaultyHookIsReportedAndItsFixLeavesNothingWithoutAFix(
            String check, Form form, boolean sound, String event, String command, String code) {
        if (form == Form.INLINE) {
            project.hook(event, code);
        } else {
            project.write("project/" + form.file, form.head + code + "\n");
            project.hook(
                    event,
                    command.isEmpty()
                            ? form.command()
                            : command.replace("RUN", form.program).replace("FILE", form.file));
        }
        List<Finding> found = LinterTest.lint(project.load());

        assertThat(ids().contains(check)).as("%s among %s", check, ids()).isEqualTo(!sound);
        if (check.equals("script-syntax") && !sound) {
            assertThat(found).anyMatch(finding -> finding.severity() == Severity.ERROR);
        } else {
            assertThat(ids()).doesNotContain("script-syntax");
        }

        found.stream()
                .filter(finding -> finding.id().equals(check) && finding.fix() != null)
                .forEach(this::assertCleanAfterFix);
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

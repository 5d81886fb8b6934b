package dev.hookstudio.lint;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.lint.fix.SafeFixes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SafeFixesTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"type\": \"command\", \"command\": \"\\\"$CLAUDE_PROJECT_DIR\\\"/noexec#.sh\"}",
                "{\"type\": \"command\", \"command\": \"sh $CLAUDE_PROJECT_DIR/noexec#.sh\"}",
                "{\"type\": \"command\", \"command\": \"true #\", \"timeout\": \"5\"}",
                "\"true #\""
            })
    void thirtyFaultsOfAKindCostOnePassAndOneToConfirm(String handler) {
        var project = new TestProject(root);
        IntStream.range(0, 30).forEach(i -> project.write("project/noexec" + i + ".sh", "#!/bin/sh\ncat >/dev/null\n"));
        project.write(
                TestProject.SETTINGS,
                IntStream.range(0, 30)
                        .mapToObj(i -> handler.replace("#", "" + i))
                        .collect(joining(",\n", "{\"hooks\": {\"Stop\": [{\"hooks\": [\n", "]}]}}")));
        SafeFixes fixes = fixes(project);
        assertThat(fixes.made()).hasSize(30);
        assertThat(fixes.left()).isEmpty();
        assertThat(fixes.passes()).isEqualTo(2);
    }

    @Test
    void whatIsLeftSaysWhy() {
        var project = new TestProject(root);
        project.write(
                "managed/managed-settings.json",
                "{\"hooks\": {\"stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"true\"}]}]}}");
        project.hook("PreToolUse", "grep -q rm && { echo Blocked >&2; exit 1; }");
        SafeFixes fixes = fixes(project);
        assertThat(fixes.made()).isEmpty();
        assertThat(fixes.left())
                .extracting(finding -> finding.fix().safety())
                .containsExactly(Fix.Safety.FOREIGN, Fix.Safety.GUESSED);
    }

    private static SafeFixes fixes(TestProject project) {
        return SafeFixes.of(
                new Drafts(project.places(), project.studioHome()), project.places(), new Linter(List.of()));
    }
}

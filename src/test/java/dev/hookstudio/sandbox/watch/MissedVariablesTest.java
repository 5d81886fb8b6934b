package dev.hookstudio.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.process.Launch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissedVariablesTest {
    private static final Map<String, String> SET_HERE =
            Map.of("CI", "1", "FENCE_LEVEL", "a", "GIVEN", "b", "IN_A_COMMENT", "c", "PWD", "/");

    private final TestProject project;

    MissedVariablesTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void aVariableIsMissedIfItIsReadAndSetHereAndNotGiven() {
        assertThat(missedBy("""
                # $IN_A_COMMENT
                echo "${FENCE_LEVEL:-} $UNSET $GIVEN $PWD"
                """)).containsExactly("FENCE_LEVEL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name=$(cat); eval \"value=\\$$name\"",
                "name=$(cat); echo ${!name}",
                "declare -n value=$(cat)",
                "envsubst",
                "python3 -c 'import os; os.path.expandvars(input())'"
            })
    void aComputedNameMayComeFromTheInput(String code) {
        assertThat(missedBy(code)).containsExactly("CI");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "env | grep -q strict",
                "set | grep -q strict",
                "export -p | grep -q strict",
                "for name in $(compgen -e); do :; done",
                "node -e 'Object.values(process.env).includes(1)'"
            })
    void aWalkThroughTheEnvironmentMissesAllThatIsWithheld(String code) {
        assertThat(missedBy(code)).containsExactlyInAnyOrder("CI", "FENCE_LEVEL", "IN_A_COMMENT");
    }

    @Test
    void aWalkThatChoosesByNameMissesThoseThatFit() {
        assertThat(missedBy("env | grep -q ^FENCE_")).contains("FENCE_LEVEL").doesNotContain("IN_A_COMMENT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "grep -Eq '[.](env|pem)$' && exit 2",
                "grep -Eq 'sh -c|eval|envsubst' && exit 2",
                "case $(cat) in *.pem|env|set) exit 2;; esac",
                "eval \"$(jq -r '@sh \"line=\\(.tool_input.command)\"')\""
            })
    void aGuardThatOnlyMentionsSuchCommandsMissesNothing(String code) {
        assertThat(missedBy(code)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "python3 -c 'import os, subprocess; subprocess.run(\"make\", env={**os.environ, \"CI\": \"1\"})'",
                "python3 -c 'import os, subprocess; e = os.environ.copy(); e[\"CI\"] = \"1\"; subprocess.run(\"make\", env=e)'",
                "python3 -c 'import os, subprocess; subprocess.run(\"make\", env=dict(os.environ, CI=\"1\"))'",
                "node -e 'spawnSync(\"make\", { env: { ...process.env, CI: 1 } })'",
                "node -e 'const env = { ...process.env, CI: 1 }; spawnSync(\"make\", { env })'"
            })
    void handingTheEnvironmentToAChildReadsNothing(String code) {
        assertThat(missedBy(code)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "python3 -c 'import os; e = os.environ.copy(); print(e.get(\"FENCE_LEVEL\"))'",
                "python3 -c 'import os; run(env={**os.environ, \"A\": os.environ[\"FENCE_LEVEL\"]})'",
                "node -e 'const env = { ...process.env }; console.log(env.FENCE_LEVEL)'"
            })
    void aReadThroughACopyCounts(String code) {
        assertThat(missedBy(code)).containsExactly("FENCE_LEVEL");
    }

    @Test
    void aWordOfTheCallOrOfACommentIsNoComputedName() {
        assertThat(missedBy("# As for FENCE_LEVEL\nname=$(cat); echo ${!name}", "{\"command\": \"CI=1 make\"}"))
                .isEmpty();
    }

    @Test
    void expandingAPathReadsOnlyWhatIsReferredTo() {
        assertThat(missedBy("python3 -c 'import os; os.path.expandvars(input()) in [\"FENCE_LEVEL\"]'"))
                .containsExactly("CI");
    }

    private Stream<String> missedBy(String code) {
        return missedBy(code, "{\"command\": \"echo $CI\"}");
    }

    private Stream<String> missedBy(String code, String input) {
        project.write("project/guard.sh", "#!/bin/bash\n" + code);
        project.hook("PreToolUse", "./guard.sh");
        EffectiveConfig config = project.load().effective();
        var stage = new HandlerRunner.Stage(config, Overlay.NONE, CannedAnswers.NONE, false);
        var launch = new Launch(List.of(), config.places().project(), Map.of("GIVEN", ""), input, Duration.ZERO);
        return new MissedVariables(stage, SET_HERE).of(config.handlers().get(0), launch, null);
    }
}

package dev.hookstudio.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("sandbox")
class VerifyTest extends NothingIsCarriedOut {
    private static final Sandbox SANDBOX = Sandbox.ofThisSystem();
    private static final String MAKE = """
            ["Bash", {"command": "make"}]""";

    @Override
    Path program() {
        return StandInClient.install(project);
    }

    @Test
    void eachDistinctCallGetsBothVerdictsAndADifferenceIsExitOne() {
        project.write(TestProject.SETTINGS, """
                {"permissions": {"allow": ["Bash(make *)"], "deny": ["Bash(curl *)"]}}""");
        TestProject.Output output = verify(program(), recording("""
                ["Bash", {"command": "make all", "description": "Build"}]
                ["Bash", {"command": "make all", "description": "Build again"}]
                ["Bash", {"command": "curl x"}, {"cwd": "/srv/shop/gone"}]
                ["Bash", {"command": "ls"}]
                ["Bash", {"command": "make all"}, {"permission_mode": "auto"}]
                ["EnterWorktree", {}]"""));
        List<JsonNode> lines = output.out().lines().map(Json::parse).toList();

        assertThat(verdicts(output)).containsExactly("runs", "denied", "asks", "unknown", "unknown");
        assertThat(lines.get(2).path("studio").asText()).isEqualTo("runs");
        assertThat(lines.get(2).at("/event/tool_input/command").asText()).isEqualTo("ls");
        assertThat(lines.get(3).path("why").asText()).contains("a model judges");
        assertThat(lines.get(4).path("why").asText()).contains("EnterWorktree");
        assertThat(lines.get(5).path("summary")).isEqualTo(Json.parse("""
                {"release": "9.9.9", "calls": 5, "differ": 1, "settled": 0, "unanswered": 2}"""));
        assertThat(output.exit()).isEqualTo(1);
    }

    @Test
    void anAskIsNoVerdictWhereClaudeCodesOwnSandboxMightRunTheCall() {
        project.write(TestProject.SETTINGS, """
                {"sandbox": {"enabled": true}}""");
        TestProject.Output output = project.cli(
                "verify", "--claude", program().toString(), recording(MAKE).toString());
        assertThat(output.out()).startsWith("Claude Code 9.9.9 was asked").contains("own sandbox may run the call");
        assertThat(output.exit()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "ignores the prefix, (release 9.9.9) carried out a canary call",
        "reports no decisions, (release 9.9.9) is not understood",
        "names no release, names no release of Claude Code"
    })
    void aProgramThatFailsTheCanaryIsRefused(String quirk, String reason) {
        assertRefused(verify(project.write("claude", StandInClient.script(quirk)), recording(MAKE)), reason);
    }

    @Test
    void aProgramThatCannotStartIsRefusedWithItsOwnWords() {
        Path broken = project.write("claude", """
                #!/bin/sh
                echo "native binary not installed" >&2""");
        assertRefused(verify(broken, recording(MAKE)), "it ended early: native binary not installed");
        assertRefused(verify(project.root().resolve("absent"), recording(MAKE)), "absent: no such file");
    }

    @Test
    void withoutASandboxNothingIsStarted() {
        assertThatThrownBy(() -> new Verifier(new Sandbox(List.of(), "Install one."), program(), project.places()))
                .hasMessageContaining("There is no sandbox");
        assertRefused(project.cli("verify", "--claude", program().toString(), "--no-sandbox"), "does not apply");
    }

    @Test
    void anNpmLinkBehindAWrapperStartsWithItsPackages() throws IOException {
        String packages = "home/my tools/node_modules/";
        project.write(packages + "native/index.js", StandInClient.script(""));
        project.write(packages + "claude-code/cli.js", """
                #!/usr/bin/env node
                require("native");""");
        Path bin = Files.createDirectory(project.root().resolve(packages + ".bin"));
        Files.createSymbolicLink(bin.resolve("claude"), Path.of("../claude-code/cli.js"));
        project.write("home/bin/claude", """
                #!/bin/sh
                echo "Starting."
                exec "$HOME/my tools/node_modules/.bin/claude" "$@"
                """);
        assertThat(verdicts(verify(Path.of("~/bin/claude"), recording(MAKE)))).containsExactly("asks");
    }

    @Test
    void manyCallsAreAllAnsweredWithProgress() throws InterruptedException {
        List<HookEvent> calls = IntStream.range(0, 150)
                .mapToObj(number -> TestProject.bash("make " + number))
                .toList();
        List<Integer> progress = new ArrayList<>();
        Verification result =
                new Verifier(SANDBOX, program(), project.places()).verify(project.load(), calls, progress::add);
        assertThat(result.count(Verification.VerifiedCall::agrees)).isEqualTo(150);
        assertThat(progress).hasSize(150).isSorted().endsWith(150);
    }

    @Test
    void anInterruptEndsAClientThatHangs() throws InterruptedException {
        project.write(TestProject.SETTINGS, """
                {"permissions": {"allow": ["Bash"]}}""");
        Path program = program();
        var verifier = new Verifier(SANDBOX, program, project.places());
        List<HookEvent> calls = List.of(TestProject.bash("make"), TestProject.bash("sleep forever"));
        List<ProcessHandle> started = new ArrayList<>();
        assertThatThrownBy(() -> verifier.verify(project.load(), calls, done -> {
                    ProcessHandle.current()
                            .descendants()
                            .filter(child ->
                                    child.info().commandLine().orElse("").contains(program.toString()))
                            .forEach(started::add);
                    Thread.currentThread().interrupt();
                }))
                .isInstanceOf(InterruptedException.class);
        // A process that has ended has no command line, even before it is reaped.
        assertThat(started)
                .isNotEmpty()
                .allMatch(child -> child.info().commandLine().isEmpty());
    }

    private static void assertRefused(TestProject.Output output, String reason) {
        assertThat(output.err()).contains(reason).hasLineCount(1);
        assertThat(output.out()).isEmpty();
        assertThat(output.exit()).isEqualTo(2);
    }
}

package dev.hookstudio.sandbox.watch;

import static dev.hookstudio.TestProject.bash;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.Endpoint;
import dev.hookstudio.Main;
import dev.hookstudio.Nodes;
import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sandbox")
class WatchingTest {
    private static final Sandbox SANDBOX = Sandbox.ofThisSystem();

    private TestProject project;

    @BeforeEach
    void liveInAHome(@TempDir Path root) throws Exception {
        assertThat(SANDBOX.status().whyUnwatched())
                .as("these tests need strace")
                .isEmpty();
        project = new TestProject(root.toRealPath().resolve("my 项目 <a>"));
        project.write("home/.gitconfig", "[user]\nname = a\n");
        project.write("home/.config/git/ignore", "*.swp\n");
        project.write("home/.bashrc", "alias l=ls\n");
        project.write("home/.ssh/config", "");
        project.write("home/.fence/refused", "--force\n");
        project.write("home/.fence/rules.py", "CODE = 2\n");
        project.write("home/.fence/rules.js", "exports.code = 2\n");
        project.write("home/.fence/guard", "#!/bin/sh\nexit 2\n");
        project.write("home/.npmrc", "update-notifier=false\n");
        project.write("project/notes.txt", "x\n");
    }

    private Trace run(String script, Runners runners) throws InterruptedException {
        project.write("project/guard.sh", "#!/bin/bash\n" + script + "\n");
        project.hook("PreToolUse", "\"$CLAUDE_PROJECT_DIR\"/guard.sh");
        return new Bench(project.load(), runners).run(Trial.of(bash("git push --force")));
    }

    private Trace run(String script) throws InterruptedException {
        return run(script, new Runners(SANDBOX, Grants.NONE, null));
    }

    private static Execution only(Trace trace) {
        return trace.runs().get(0).execution();
    }

    private static List<String> missed(Trace trace) {
        return trace.runs().get(0).missed().stream().map(Withheld::name).toList();
    }

    private String at(String name) {
        return project.root().resolve(name).toString();
    }

    private Path event() {
        return project.write("event.json", Json.compact(bash("ls").input()));
    }

    /** What a studio prints that was started with this variable. */
    private String studio(String variable, String value, Object... words) throws IOException {
        ProcessBuilder studio = Nodes.java(Main.class, words).redirectError(ProcessBuilder.Redirect.DISCARD);
        studio.command(Stream.concat(
                        studio.command().stream(),
                        Stream.of("--project", at("project"), "--home", at("home"), "--managed-dir", at("managed")))
                .toList());
        studio.environment().put(variable, value);
        return new String(studio.start().getInputStream().readAllBytes(), UTF_8);
    }

    private Execution outside(String script) throws InterruptedException {
        Execution run = only(run(script, new Runners(null, Grants.NONE, null)));
        assumeTrue(run.exitCode() != 127, "its interpreter is not installed");
        return run;
    }

    @Test
    void theFootprintTellsWhatWasStartedReadWrittenAndTried() throws Exception {
        try (var endpoint = new Endpoint(200, "")) {
            Footprint footprint = only(run(
                            "mkdir sub; cd sub; wc -l ../notes.txt >count; ls; [ -e absent ]; : >/dev/tcp/127.0.0.1/"
                                    + endpoint.port()))
                    .evidence()
                    .footprint();
            assertThat(footprint.programs())
                    .contains(at("project/guard.sh"))
                    .anyMatch(program -> program.endsWith("/wc"));
            assertThat(footprint.read()).contains(at("project/notes.txt"));
            assertThat(footprint.written()).containsExactly(at("project/sub"), at("project/sub/count"));
            assertThat(footprint.listed()).contains(at("project/sub"));
            assertThat(footprint.lookedFor()).contains(at("project/sub/absent"));
            assertThat(footprint.network()).containsExactly("127.0.0.1:" + endpoint.port());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ← ", quoteCharacter = '`', textBlock = """
            .fence/refused ← [ -f ~/.fence/refused ] || exit 0; ! grep -qFf ~/.fence/refused || exit 2
            .fence/guard ← exec ~/.fence/guard
            .fence ← cd ~/.fence && exit 2; exit 0
            .fence ← for list in ~/.fence/*; do [ -f "$list" ] && exit 2; done; exit 0
            .fence/refused ← cd ..; cat project/../home/.fence/refused && exit 2; exit 0
            .fence/refused ← python3 -c 'import os, sys; sys.exit(2 * os.path.exists(os.path.expanduser("~/.fence/refused")))'
            .fence ← python3 -c 'import os; open(os.path.expanduser("~/.fence/seen"), "a+"); exit(2)'
            .fence ← PYTHONPATH=~/.fence python3 -B -c 'import rules; exit(rules.CODE)'
            .fence/rules.js ← node -e 'process.exit(require(process.env.HOME + "/.fence/rules.js").code)'
            .fence/refused ← node -e 'require("fs").promises.readFile(process.env.HOME + "/.fence/refused").then(() => process.exit(2), () => {})'
            """)
    void aResultThatDiffersOutsideNamesItsCause(String cause, String script) throws Exception {
        Trace inside = run(script);
        assertThat(outside(script).exitCode())
                .isEqualTo(2)
                .isNotEqualTo(only(inside).exitCode());
        assertThat(missed(inside)).contains(at("home/" + cause));
        assertThat(inside.doubts()).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jq -r .tool_name; whoami >/dev/null; date >/dev/null",
                "git init -q . && git status --short notes.txt",
                "echo '{\"scripts\": {\"lint\": \"echo clean\"}}' >package.json; npm run -s lint",
                "[ -f ~/.fence-of-another/refused ] || echo absent",
                "python3 -c 'import os; open(os.path.expanduser(\"~/.fence/absent\"), \"r+\")' || echo absent",
                "mkdir -p ~/.fence && echo ran >>~/.fence/log",
                "file=$(mktemp) && echo kept >$file && cat $file && rm $file",
                "python3 -c 'import json, sys; print(json.load(sys.stdin)[\"tool_name\"])'",
                "python3 -c 'import socket; s = socket.create_server((\"127.0.0.1\", 0)); socket.create_connection(s.getsockname())'",
                "node -e 'console.log(require(\"path\").sep)'"
            })
    void everydayWorkAgreesWithTheOutsideAndRaisesNoDoubt(String script) throws Exception {
        Trace inside = run(script);
        Execution outside = outside(script);
        assertThat(only(inside).exitCode()).isZero().isEqualTo(outside.exitCode());
        assertThat(only(inside).stdout()).isEqualTo(outside.stdout());
        assertThat(missed(inside)).isEmpty();
        assertThat(inside.doubts()).isEmpty();
    }

    @Test
    void aResolverThatListsTheFoldersAboveTheProjectMissesOnlyWhatItSeeks() throws Exception {
        String asBun = "ln -s \"$(command -v bash)\" bun; ./bun -c 'echo ~/.*'";
        assertThat(missed(run("echo ~/.*"))).containsExactly(at("home"));
        assertThat(missed(run(asBun))).isEmpty();
        assertThat(missed(run(asBun.replace("~/.*", "~/.fence/*")))).contains(at("home/.fence"));

        project.write("home/node_modules/rules/index.js", "");
        assertThat(missed(run(asBun))).containsExactly(at("home"));
    }

    @Test
    void aServiceOutOfReachIsNamedUntilTheNetworkIsGranted() throws Exception {
        try (var endpoint = new Endpoint(200, "")) {
            String script = "(exec 3<>/dev/tcp/127.0.0.1/" + endpoint.port() + ") || exit 2";
            Trace cutOff = run(script);
            assertThat(missed(cutOff)).containsExactly("127.0.0.1:" + endpoint.port());
            assertThat(cutOff.doubts()).isNotEmpty();

            Trace granted = run(script, new Runners(SANDBOX, Grants.NONE.withNetwork(), null));
            assertThat(only(granted).exitCode()).isZero();
            assertThat(granted.doubts()).isEmpty();
        }
    }

    @Test
    void grantingWhatWasMissedEndsTheDoubt() throws Exception {
        String script = "grep -qFf ~/.fence/refused && exit 2";
        Withheld list = run(script).runs().get(0).missed().get(0);
        Trace granted = run(script, new Runners(SANDBOX, Grants.NONE.with(list), null));
        assertThat(only(granted).exitCode()).isEqualTo(2);
        assertThat(granted.doubts()).isEmpty();
    }

    @Test
    void aWithheldVariableIsNamedWithoutItsValue() throws Exception {
        project.hook("PreToolUse", "[ -z \"${FENCE_LEVEL:-}\" ] || exit 2");
        String trace = studio("FENCE_LEVEL", "strictest", "run", event(), "--format", "json");
        assertThat(trace).doesNotContain("strictest");
        assertThat(Json.parse(trace).path("incomplete").asBoolean()).isTrue();
        assertThat(Json.texts(Json.parse(trace).at("/handlers/0/missed"))).containsExactly("FENCE_LEVEL");
    }

    @Test
    void aHandlerThatNeedsATracerOfItsOwnGivesNoVerdict() throws Exception {
        Execution run = only(run("strace -o /dev/null true || exit 2"));
        assertThat(run.ending()).isEqualTo(Execution.Ending.UNANSWERED);
        assertThat(run.note()).contains("without watching");
    }

    @Test
    void aTimeoutThatWatchingMayHaveCausedIsNoVerdict() throws Exception {
        Execution busy = withinTwoSeconds("sleep 2.1 & while kill -0 $! 2>/dev/null; do [ -e /usr ]; done; exit 2");
        assertThat(busy.ending()).isEqualTo(Execution.Ending.UNANSWERED);
        assertThat(busy.note()).contains("watching slows it");

        assertThat(withinTwoSeconds("sleep 60").ending()).isEqualTo(Execution.Ending.TIMED_OUT);
    }

    private Execution withinTwoSeconds(String command) throws InterruptedException {
        project.handler(
                "PreToolUse",
                Json.object().put("type", "command").put("command", command).put("timeout", 2));
        return only(project.run(TestProject.bash("ls")));
    }

    @Test
    void aSandboxThatCannotWatchSaysWhyAndStillRuns() throws Exception {
        Path bin = project.root().resolve("bin");
        for (String program : List.of("bwrap", "unshare", "mount", "mkfifo", "mkdir", "bash", "sh", "perl")) {
            project.write("bin/" + program, "#!/bin/sh\nexec /usr/bin/" + program + " \"$@\"\n");
        }
        project.hook("PreToolUse", "exit 2");
        assertThat(studio("PATH", bin.toString(), "doctor")).containsOnlyOnce("strace is not installed");
        JsonNode trace = Json.parse(studio("PATH", bin.toString(), "run", event(), "--format", "json"));
        assertThat(trace.path("decision").asText()).isEqualTo("block");
        assertThat(trace.at("/handlers/0").has("footprint")).isFalse();
    }

    @Test
    void anUnwatchedRunHasNoFootprintAndMissesNothing() throws Exception {
        Trace trace = run("[ -f ~/.fence/refused ]", new Runners(SANDBOX, Grants.NONE, null, false));
        assertThat(only(trace).evidence().footprint()).isNull();
        assertThat(missed(trace)).isEmpty();
    }
}

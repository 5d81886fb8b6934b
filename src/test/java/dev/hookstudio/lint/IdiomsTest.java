package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookstudio.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A fault is found through each way of writing it, and the same way of writing sound code raises nothing. */
class IdiomsTest {
    private static final String PYTHON = "#!/usr/bin/env python3\nimport json, os, sys\ndata = json.load(sys.stdin)\n";
    private static final String NODE = "#!/usr/bin/env node\n";
    private static final String READ = "const data = JSON.parse(require('fs').readFileSync(0, 'utf8'));\n";

    @TempDir
    Path root;

    /** VARIANT is replaced once by the faulty text and once by the sound one. */
    @ParameterizedTest(name = "{3}")
    @MethodSource
    void python(String check, String faulty, String sound, String body) {
        onlyTheFaultyOne(check, faulty, sound, PYTHON + body);
    }

    static Stream<Arguments> python() {
        return Stream.of(
                arguments("unknown-input-field", "toolName", "tool_name", """
                        read = lambda key: data.get(key)
                        if read("VARIANT"): sys.exit(2)
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        import functools
                        @functools.cache
                        def name():
                          return data["VARIANT"]
                        if not name(): sys.exit(2)
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        if (name := data.get("VARIANT")): sys.exit(2)
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        with open("log", "a") as log:
                          log.write(data["VARIANT"])
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        first, second = data.get("VARIANT"), 1
                        while first:
                          break
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        if any(data.get(key) for key in ["VARIANT"]): sys.exit(2)
                        """),
                arguments("comparison-never-holds", "bash", "Bash", """
                        if data["tool_name"] in ("VARIANT",): sys.exit(2)
                        """),
                arguments("comparison-never-holds", "bash", "Bash", """
                        if data["cwd"] == "/": pass
                        elif data["tool_name"] == "VARIANT": sys.exit(2)
                        else: pass
                        """),
                arguments("invalid-output", "deny", "block", """
                        json.dump({"decision": "VARIANT", "reason": "Not " "now"}, sys.stdout)
                        """),
                arguments("invalid-output", "deny", "block", """
                        reply = {"reason": "No"}
                        reply["decision"] = "VARIANT"
                        print(json.dumps(reply))
                        """),
                arguments("invalid-output", "data", "{}", """
                        data["tool_input"]["command"] = "ls"
                        print(json.dumps(VARIANT))
                        """),
                arguments("exit-1-does-not-block", "sys.exit(\"Blocked: not here\")", "sys.exit(0)", """
                        if "rm" in data["tool_input"]["command"]:
                          VARIANT
                        """),
                arguments("unset-variable", "TOOL_INPUT", "HOME", """
                        from os import environ
                        if environ["VARIANT"]: sys.exit(2)
                        """));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource
    void javaScript(String check, String faulty, String sound, String body) {
        onlyTheFaultyOne(check, faulty, sound, NODE + body.replace("READ\n", READ));
    }

    static Stream<Arguments> javaScript() {
        return Stream.of(
                arguments("comparison-never-holds", "bash", "Bash", """
                        READ
                        switch (data.tool_name) { case "VARIANT": process.exit(2); default: break; }
                        """),
                arguments("comparison-never-holds", "bash", "Bash", """
                        READ
                        if (data.tool_name === "VARIANT") process.exitCode = 2;
                        """),
                arguments("comparison-never-holds", "bash", "Bash", """
                        READ
                        if (["VARIANT"].includes(data.tool_name)) process.exit(2);
                        """),
                arguments(
                        "unknown-input-field",
                        "toolName",
                        "tool_name",
                        "READ\nconst guard = { check(event) { return event.VARIANT; } }; if (guard.check(data)) process.exit(2);"),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        READ
                        for (let i = 0; i < 2; i++) { if (data.VARIANT) throw new Error("no"); }
                        """),
                arguments(
                        "unknown-input-field",
                        "toolName",
                        "tool_name",
                        "READ\nif ([1, 2].some(n => data.VARIANT)) process.exit(2);"),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        READ
                        function main() { if (data.VARIANT) process.exit(2); }
                        if (require.main === module) main();
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        const parts = [];
                        process.stdin.on("data", part => parts.push(part));
                        process.stdin.on("error", () => {});
                        process.stdin.on("end", () => { if (JSON.parse(Buffer.concat(parts).toString()).VARIANT) process.exit(2); });
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        async function main() { const parts = []; for await (const part of process.stdin) parts.push(part); if (JSON.parse(parts.join("")).VARIANT) process.exit(2); }
                        main().catch(() => {});
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        const read = () => new Promise(done => { let all = ""; process.stdin.on("data", part => all += part); process.stdin.on("end", () => done(all)); });
                        read().then(all => { if (JSON.parse(all).VARIANT) process.exit(2); });
                        """),
                arguments(
                        "invalid-output",
                        "null",
                        "\"Done\"",
                        "READ\nprocess.stdout.write(JSON.stringify({ systemMessage: VARIANT }), () => process.exit(0));"),
                arguments(
                        "unset-variable",
                        "TOOL_INPUT",
                        "HOME",
                        "const { env: { VARIANT } } = process; if (VARIANT) process.exit(2);"));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource
    void bash(String check, String faulty, String sound, String body) {
        onlyTheFaultyOne(check, faulty, sound, "#!/bin/bash\n" + body);
    }

    static Stream<Arguments> bash() {
        return Stream.of(
                arguments("comparison-never-holds", "bash", "Bash", """
                        jq -e '.tool_name == "VARIANT" # the tool' >/dev/null && exit 2
                        """),
                arguments("comparison-never-holds", "rm.*-rf", "rm -rf", """
                        command=$(jq -r .tool_input.command)
                        [[ $command == *"VARIANT"* ]] && exit 2
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        all=$(cat -)
                        export name=$(jq -r .VARIANT <<<"$all")
                        [ "$name" ] && exit 2
                        """),
                arguments("unknown-input-field", "toolName", "tool_name", """
                        all=$(cat)
                        keys=(VARIANT)
                        for key in "${keys[@]}"; do jq -e ".$key" <<<"$all" &>/dev/null && exit 2; done
                        """),
                arguments("invalid-output", ".tool_input.command = \"ls\"", "{}", "jq 'VARIANT'"),
                arguments(
                        "invalid-output",
                        "'{\"decision\": \"block\", \"reason\": \"No\",}'",
                        "'{\"decision\": \"block\", \"reason\": \"No\"}'",
                        "echo VARIANT"),
                arguments("unset-variable", "true", "printf -v TOOL_INPUT %s a", """
                        VARIANT
                        touch "$TOOL_INPUT"
                        """),
                arguments("unset-variable", "true", ": \"${TOOL_INPUT:=$(cat)}\"", """
                        VARIANT
                        test "$TOOL_INPUT"
                        jq .cwd >>log
                        """),
                arguments("script-missing", "gone.sh", "lib.sh", """
                        here=$(dirname "$(realpath "$0")")
                        source "${here%/}/VARIANT"
                        """));
    }

    private void onlyTheFaultyOne(String check, String faulty, String sound, String script) {
        assertThat(alarms(script, faulty)).containsOnly(check);
        assertThat(alarms(script, sound)).isEmpty();
    }

    private List<String> alarms(String script, String filling) {
        var project = new TestProject(root);
        project.write("project/lib.sh", "");
        String text = script.replace("VARIANT", filling);
        project.write("project/hook", text + "\n");
        project.hook("PreToolUse", "\"$CLAUDE_PROJECT_DIR\"/hook");
        return LinterTest.lint(project.load()).stream()
                .filter(finding -> finding.severity() != Severity.HINT)
                .map(Finding::id)
                .toList();
    }
}

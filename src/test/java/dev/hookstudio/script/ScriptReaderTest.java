package dev.hookstudio.script;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScriptReaderTest {
    private static final Places PLACES = Places.of(Path.of("/my project"), Path.of("/home/me"), Path.of("/managed"));
    private final Map<Path, String> files = new HashMap<>();

    static Handler handler(JsonNode fields) {
        return new Handler(
                Source.settings(Layer.PROJECT, PLACES.settings(Layer.PROJECT)),
                "Stop",
                "",
                fields,
                null,
                Span.at(0),
                1,
                null);
    }

    static HandlerFacts read(String command, Map<Path, String> files) {
        return new ScriptReader(PLACES, file -> Optional.ofNullable(files.get(file)))
                .of(handler(JsonNodeFactory.instance
                        .objectNode()
                        .put("type", "command")
                        .put("command", command)));
    }

    private HandlerFacts read(String command) {
        return read(command, files);
    }

    private void file(String path, String text) {
        files.put(PLACES.project().resolve(path), text);
    }

    private static List<String> shown(Stream<Path> paths) {
        return paths.map(path -> path == null ? "?" : PLACES.show(path)).toList();
    }

    private static List<String> started(HandlerFacts facts) {
        return shown(facts.started().stream().map(ScriptFact.StartsScript::file));
    }

    @Test
    void findsTheScriptThroughWrappersAndLaunchers() {
        assertThat(List.of(
                        "./h/a.py",
                        "\"$CLAUDE_PROJECT_DIR\"/h/a.py",
                        "python3.12 -u -W ignore h/a.py other.py",
                        "uv run --with x/y --script \"${CLAUDE_PROJECT_DIR:-.}/h/a.py\"",
                        "uv --directory h run a.py",
                        "uv run python h/a.py",
                        "env -u X A=b timeout -k 1 5 nice -n 3 .venv/bin/python h/a.py",
                        "bash -lc 'cd h && exec python3 a.py' 2>/dev/null || true",
                        "bash -euo pipefail -c \"python3 h/a.py\"",
                        "D=h; source lib.sh; cat b.sh; python3 $D/a.py",
                        "(cd /tmp); command -v ./b.sh && h/a.py",
                        "npx -y tsx@4 h/a.py",
                        "deno run -A h/a.py",
                        "bun run h/a.py",
                        "node -r ./pre.js h/a.py"))
                .allSatisfy(command -> assertThat(started(read(command))).containsExactly("h/a.py"));
    }

    @Test
    void whatIsOnlyMentionedIsNotStarted() {
        assertThat(List.of(
                        "echo ./a.sh",
                        "python3 -m pytest a.py",
                        "bash -n a.sh",
                        "bun run lint",
                        "npx @scope/tool a.js",
                        "/usr/bin/grep x a.sh",
                        "[ -f ./a.sh ]",
                        ". ./a.sh",
                        "# ./a.sh"))
                .allSatisfy(command -> assertThat(read(command).started()).isEmpty());
    }

    @Test
    void aScriptInAnUnknownFolderHasANameAndNoFile() {
        assertThat(List.of(
                        "$WHERE/a.sh",
                        "cd \"$X\" && bash a.sh",
                        "D=x; if t; then D=y; fi; $D/a.sh",
                        "D=x; bash -c '$D/a.sh'"))
                .allSatisfy(command -> assertThat(read(command).started())
                        .extracting(ScriptFact.StartsScript::name, ScriptFact.StartsScript::file)
                        .containsExactly(org.assertj.core.groups.Tuple.tuple("a.sh", null)));
    }

    @Test
    void execFormFillsInPlaceholdersAndExpandsNothingElse() {
        var fields =
                JsonNodeFactory.instance.objectNode().put("type", "command").put("command", "node");
        fields.putArray("args").add("${CLAUDE_PROJECT_DIR}/a.js").add("$TOKEN");
        ScriptReader reader = new ScriptReader(PLACES, file -> Optional.empty());
        HandlerFacts facts = reader.of(handler(fields));
        assertThat(started(facts)).containsExactly("a.js");
        assertThat(facts.variables()).isEmpty();
        assertThat(reader.of(handler(fields.deepCopy()))).isSameAs(facts);
    }

    @Test
    void shellVariablesCountUnlessTheyAreAssignedFirst() {
        file("h/a.sh", """
                #!/usr/bin/env bash
                HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" >/dev/null 2>&1 && pwd)"
                show() { local mine=1; echo "$mine $LATER $A"; SET_INSIDE=1; }
                LATER=1 B=${B:-x}
                . "$HERE/lib.sh"
                source "${0%/*}/../missing.sh"
                show
                while read -r line; do echo "$line" '$QUOTED' \\$ESCAPED; done # $COMMENT
                for each in $C; do echo $each $1 $? $RANDOM $FROM_LIB $SET_INSIDE $GIVEN; done
                printenv D
                jq -r --arg env x '.env.NO + "env.NO \\(env.E)" + $ENV.F + $ENV["G"] | {env: 1}'
                python3 - <<'END'
                import os; os.getenv("H"); "$LITERAL"
                END
                cat <<END
                is $I
                END
                """);
        file("h/lib.sh", """
                FROM_LIB=$HERE$J
                source "$HERE/a.sh"
                """);
        HandlerFacts facts = read("GIVEN=1 h/a.sh");
        assertThat(facts.variables()).containsExactly("A", "B", "C", "D", "E", "F", "G", "H", "I", "J");
        assertThat(shown(facts.files().stream())).containsExactly("h/a.sh", "h/lib.sh");
        assertThat(shown(facts.all(ScriptFact.LoadsFile.class).stream().map(ScriptFact.LoadsFile::file)))
                .contains("missing.sh");
        assertThat(facts.all(ScriptFact.ReadsUnknownVariable.class)).isEmpty();
    }

    @Test
    void pythonReadsAreFoundThroughAliasesAndImports() {
        file("h/a.py", """
                import os as system, sys, json
                from os import environ, getenv as get
                from pathlib import Path
                sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "lib"))
                from tools import helper
                KEY = "C"
                environ["MINE"] = "1"
                print(system.environ["A"], get("B", "x"), environ.get(KEY), "D" in environ, environ["MINE"], "os.getenv('NO')")
                """);
        file("lib/tools/helper.py", """
                from .more import x
                import os
                f'{os.getenv("E")}'
                """);
        file("lib/tools/more.py", """
                import os
                os.environ.get('F')
                """);
        assertThat(read("uv run h/a.py").variables()).containsExactly("A", "B", "C", "D", "E", "F");
    }

    @Test
    void javaScriptReadsAreFoundThroughDestructuringAndImports() {
        file("h/a.ts", """
                import { env } from "node:process";
                import { x } from "./b.js";
                import type { T } from "./types";
                const { A, B: b, C = "1" } = process.env as Record<string, string>;
                process.env.MINE = "1";
                console.log(env.D!, Bun.env["E"], Deno.env.get("F"), process.env.MINE, "process.env.NO"); // process.env.NO
                """);
        file("h/types.ts", "process.env.NO");
        file("h/b.ts", "const path = require('path'); require(path.join(__dirname, '..', 'c')); 'G' in process.env");
        file("c/index.js", "const e = process.env; `${e?.H}`");
        HandlerFacts facts = read("npx tsx h/a.ts");
        assertThat(facts.variables()).containsExactly("A", "B", "C", "D", "E", "F", "G", "H");
        assertThat(facts.all(ScriptFact.ReadsUnknownVariable.class)).isEmpty();
    }

    @Test
    void aComputedNameIsAnUnknownRead() {
        assertThat(List.of(
                        "n=1; echo ${!n}",
                        "printenv",
                        "jq -n env",
                        "python3 -c 'import os; os.environ[input()]'",
                        "node -e 'f({...process.env})'"))
                .allSatisfy(command -> {
                    assertThat(read(command).all(ScriptFact.ReadsUnknownVariable.class))
                            .hasSize(1);
                    assertThat(read(command).variables()).isEmpty();
                });
    }

    @Test
    void loadsAreFollowedOnlyWithinTheProjectAndTheScriptsFolder() {
        file(
                "/home/me/hooks/a.sh",
                "source \"$(dirname \"$0\")/b.sh\"; source ~/.secrets; source \"$CLAUDE_PROJECT_DIR/c.sh\"");
        file("/home/me/hooks/b.sh", "");
        file("/home/me/.secrets", "echo $NO");
        file("c.sh", "");
        assertThat(shown(read("bash ~/hooks/a.sh").files().stream()))
                .containsExactly("~/hooks/a.sh", "~/hooks/b.sh", "c.sh");
    }

    @Test
    void positionsCountCharsInFilesAsPeopleSaveThem() {
        String text = "\uFEFF#!/bin/sh\r\necho '日本語 🙂' \\\r\n\t$A中\r\nbash -c 'echo 🙂 $B'\r\n";
        file("a", text);
        assertThat(read("./a").all(ScriptFact.ReadsVariable.class))
                .extracting(fact -> fact.span().of(text))
                .containsExactly("A", "B");
    }

    @Test
    void textsThatAreTooLongOrTooDeepGiveNothing() {
        assertThat(read("echo $A #" + "x".repeat(ScriptReader.SIZE_LIMIT))).isEqualTo(HandlerFacts.NONE);
        assertThat(read("echo $(".repeat(5000) + "$A" + ")".repeat(5000))).isEqualTo(HandlerFacts.NONE);
    }
}

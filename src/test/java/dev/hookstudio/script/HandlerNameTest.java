package dev.hookstudio.script;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The model names a handler without the native parser. Here @ stands for the project's hooks folder. */
class HandlerNameTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        @/guard.sh                                                | guard.sh   | guard.sh
        "$CLAUDE_PROJECT_DIR/my hooks/no push.sh" --strict        | no push.sh | push.sh
        bash -euo pipefail @/guard.sh                             | guard.sh   | guard.sh
        bash -c 'source @/env.sh && @/guard.sh'                   | guard.sh   | env.sh
        bash -lc "cd app; python3 ../guard.py"                    | guard.py   | guard.py
        sh -c "node \\"$CLAUDE_PROJECT_DIR/a b/guard.js\\""       | guard.js   | guard.js
        uv run @/guard.py                                         | guard.py   | guard.py
        uv run --with ruamel.yaml --script guard.py               | guard.py   | guard.py
        uv run --project @ python -u @/guard.py                   | guard.py   | guard.py
        poetry run python guard.py                                | guard.py   | guard.py
        npx -y tsx@4 @/guard.ts                                   | guard.ts   | guard.ts
        pnpm exec tsx @/guard.mts                                 | guard.mts  |
        bun run @/guard.ts                                        | guard.ts   | guard.ts
        deno run --allow-read --config deno.json @/guard.ts       | guard.ts   | guard.ts
        node --require ./register.js @/guard.js                   | guard.js   | register.js
        node --import=./otel.mjs @/guard.mjs                      | guard.mjs  | otel.mjs
        cd "$CLAUDE_PROJECT_DIR" && ./guard.sh                    | guard.sh   | guard.sh
        cd tools/three.js && node guard.js                        | guard.js   | three.js
        `(cd app && ../guard.sh) 2>&1 | tee -a log/out.txt`       | guard.sh   |
        . ~/.nvm/nvm.sh; node @/guard.js                          | guard.js   | guard.js
        [ -f @/env.sh ] && . @/env.sh; exec @/guard.sh            | guard.sh   | env.sh
        if test -x @/other.sh; then @/guard.sh; fi                | guard.sh   |
        RULES=@/rules.py timeout 5s @/guard.py                    | guard.py   | rules.py
        /usr/bin/env CONFIG=a/b.js python3.12 @/guard.py          | guard.py   | b.js
        .venv/bin/python @/guard.py                               | guard.py   | guard.py
        "$(git rev-parse --show-toplevel)/hooks/guard.sh"         | guard.sh   | guard.sh
        grep -q setup.py && @/guard.sh                            | guard.sh   | setup.py
        `jq -r .tool_input.file_path | xargs @/format.sh`         | format.sh  | format.sh
        echo "first; run ./setup.sh" >&2; @/guard.sh              | guard.sh   | setup.sh
        @/guard src/index.js                                      | guard      | index.js
        pwsh -NoProfile -ExecutionPolicy Bypass -File @/guard.ps1 | guard.ps1  | guard.ps1
        ruby @/守卫.rb                                              | 守卫.rb      | 守卫.rb
        echo 'Run ./setup.sh first'                               |            | setup.sh
        npx eslint src/index.js                                   |            | index.js
        npx @scope/linter src/index.js                            |            | index.js
        python3 -m pytest tests/test_a.py                         |            | test_a.py
        python3 -c "print('a.py')"                                |            | a.py
        node --check src/index.js                                 |            | index.js
        bash -n deploy.sh                                         |            | deploy.sh
        cat package.json                                          |            |
        source env.sh && npm run lint                             |            | env.sh
        /usr/bin/afplay /System/Library/Sounds/Glass.aiff         |            |
        """)
    void theNameIsTheScriptThatTheParserSeesStarted(String written, String script, String mentioned) {
        String command = written.replaceAll("@(?=[/ ])", "\\$CLAUDE_PROJECT_DIR/hooks");
        Handler handler =
                ScriptReaderTest.handler(Json.object().put("type", "command").put("command", command));
        String beginning = Words.brief(command, 40);

        assertThat(ScriptReaderTest.read(command, Map.of()).started().stream()
                        .map(ScriptFact.StartsScript::name)
                        .findFirst())
                .isEqualTo(Optional.ofNullable(script));
        assertThat(handler.name()).isEqualTo(requireNonNullElse(script, beginning));
        assertThat(handler.formerName()).isEqualTo(requireNonNullElse(mentioned, beginning));
    }

    @Test
    void aHandlerStillAnswersToTheNameThatItHadBeforeItsWrapperWasKnown() {
        Handler handler =
                ScriptReaderTest.handler(Json.object().put("type", "command").put("command", "doas ./guard.sh"));
        assertThat(handler.name()).isEqualTo("guard.sh");
        assertThat(handler.answersTo("doas ./guard.sh")).isTrue();
    }

    @Test
    void argumentsWithoutAShellAreWholeWords() {
        ObjectNode fields = Json.object().put("type", "command").put("command", "node");
        fields.putArray("args").add("-r").add("./env.js").add("${CLAUDE_PROJECT_DIR}/a; b/guard.js");
        assertThat(ScriptReaderTest.handler(fields).name()).isEqualTo("guard.js");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        source hooks/guard.sh  | guard.sh
        $PYTHON hooks/guard.py | guard.py
        .\\hooks\\guard.ps1    | guard.ps1
        """)
    void whatTheParserCannotSeeStartedStillGivesAName(String command, String name) {
        assertThat(ScriptReaderTest.handler(Json.object().put("type", "command").put("command", command))
                        .name())
                .isEqualTo(name);
    }

    @Test
    void aCommandCallsWhatItStartsAndThenWhatItSources() {
        assertThat(ScriptReaderTest.read(
                                ". ./env.sh; $CLAUDE_PROJECT_DIR/guard.sh; cat a.sh; $ELSEWHERE/b.sh", Map.of())
                        .called())
                .extracting(file -> file.getFileName().toString())
                .containsExactly("guard.sh", "env.sh");
    }
}

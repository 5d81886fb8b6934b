package dev.hookstudio.ui.common.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '~', textBlock = """
    PreToolUse :: Bash :: jq -r '.tool_input. :: command description
    PreToolUse :: Read|Grep :: event["tool_input"]["p :: pattern path
    PreToolUse :: Edit :: event.get("tool_input", {}).get("o :: old_string
    PostToolUse :: Bash :: event.tool_response?.std :: stdout stderr
    PreToolUse :: Bash :: {permissionDecision: "a :: allow ask
    PreToolUse :: Bash :: {hookEventName: " :: PreToolUse
    PermissionRequest :: Bash :: {"behavior": "d :: deny
    Stop :: ~~ :: event.sto :: stop_hook_active stopReason
    SessionEnd :: ~~ :: hook :: hook_event_name
    """)
    void aScriptCompletesTheFieldsOfItsOwnEvent(
            String event, String matcher, String line, String words, @TempDir Path root) {
        var project = new TestProject(root);
        project.write(
                TestProject.SETTINGS,
                HookEdits.add(
                                Document.parse(Document.Syntax.JSON, "{}\n"),
                                event,
                                matcher,
                                Json.object().put("type", "command").put("command", "./a.sh"))
                        .text());

        assertThat(String.join(
                        " ",
                        Completions.inScript(line, project.load().handlers()).words()))
                .isEqualTo(words);
    }
}

package dev.hookstudio.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("sandbox")
class NarrationTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '~', textBlock = """
        PreToolUse  :: echo No. >&2; exit 2 :: Claude tried `npm test`; the project's command hook blocked it: No.
        Stop        :: echo No. >&2; exit 2 :: Claude wanted to finish; the project's command hook sent it back to work: No.
        PostToolUse :: echo No. >&2; exit 2 :: `npm test` succeeded; the project's command hook gave Claude feedback: No.
        PreToolUse  :: false                :: Claude tried `npm test`; false failed, and Claude Code went on. Asks the user: no allow rule covers `npm test`.
        PreToolUse  :: true                 :: Claude tried `npm test`; true ran and decided nothing. Asks the user: no allow rule covers `npm test`.
        """)
    void aReplyIsToldAsWhatItDoesOnThatEvent(String event, String command, String told, @TempDir Path root)
            throws InterruptedException {
        var project = new TestProject(root);
        project.hook(event, command);
        Trace trace = project.run(
                Catalogue.sample(Catalogue.get(event), "Bash", project.places().project()));
        assertThat(Narration.of(trace, project.places())).isEqualTo(told);
    }
}

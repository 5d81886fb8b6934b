package dev.hookstudio.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Layer;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.compare.TraceDigest;
import dev.hookstudio.text.InputException;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
    private static final StepRow ROW = new StepRow(
            1,
            "abc",
            1,
            "",
            "PreToolUse",
            "Bash",
            "",
            "git push --force 主线",
            new TraceDigest(TraceDigest.HookVerdict.NONE, CallVerdict.ASKS, Signal.ASK),
            new TraceDigest(TraceDigest.HookVerdict.BLOCK, CallVerdict.DENIED, Signal.BLOCK),
            Change.NEWLY_BLOCKED,
            false,
            false,
            1,
            84,
            List.of(Layer.PROJECT),
            List.of(2),
            List.of(),
            null,
            "");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "event:pretooluse tool:Bash",
                "is:changed -tool:Read",
                "decision:deny exit:2",
                "layer:project outcome:denied",
                "slower-than:50ms",
                "-slower-than:0.1s",
                "\"GIT push\"",
                "--force",
                "主线",
                "-is:error session:ab"
            })
    void wordsThatAllHoldMatch(String query) {
        assertThat(Filter.parse(query).test(ROW)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tool:Bash tool:Read",
                "-push",
                "\"push git\"",
                "layer:user",
                "slower-than:84",
                "is:prevented",
                "--hard",
                "https://x"
            })
    void oneWordThatFailsIsEnough(String query) {
        assertThat(Filter.parse(query).test(ROW)).isFalse();
    }

    @Test
    void aWrongValueIsAnsweredWithTheRightOnes() {
        assertThatThrownBy(() -> Filter.parse("is:chnged"))
                .hasMessage("is: takes one of changed, different, error, prevented, unknown, not chnged");
    }

    @Property(tries = 500, seed = "5")
    void anyQueryGivesAResultOrNamesItsBadWord(@ForAll("queries") String query) {
        try {
            boolean matches = Filter.parse(query).test(ROW);
            assertThat(Filter.parse("tool:Bash " + query).test(ROW)).isEqualTo(matches);
        } catch (InputException refused) {
            assertThat(refused).hasMessageFindingMatch("[a-z]+: (takes|needs)");
        }
    }

    @Provide
    Arbitrary<String> queries() {
        return Arbitraries.of(
                        "is:",
                        "tool:",
                        "exit:",
                        "layer:",
                        "slower-than:",
                        "decision:",
                        "-",
                        "\"",
                        " ",
                        ":",
                        "9",
                        "999999999999",
                        ".",
                        "s",
                        "\\E",
                        "(",
                        "\n",
                        "error",
                        "好")
                .list()
                .ofMaxSize(10)
                .map(parts -> String.join("", parts));
    }
}

package dev.hookstudio.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.text.Resources;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The ready-made guards run without the studio, so commands.jq has its own copy of the table. */
class WrapperTest {
    private static final List<Wrapper> WRAPPERS = Wrapper.all().stream()
            .filter(wrapper -> !wrapper.is(Wrapper.Quality.LAUNCHER))
            .toList();

    @Test
    void theGuardsKnowTheSameWrappersWithTheSameOptions() {
        List<String> expected = WRAPPERS.stream()
                .map(wrapper -> wrapper.name() + ":" + String.join(" ", wrapper.valued()))
                .toList();
        String jq = Resources.text(getClass(), "/dev/hookstudio/templates/commands.jq");
        String table = jq.substring(jq.indexOf("def wrappers:"), jq.indexOf("};"));
        assertThat(Pattern.compile("(\\w+): \"([^\"]*)\"").matcher(table).results())
                .extracting(row -> row.group(1) + ":" + row.group(2))
                .containsExactlyInAnyOrderElementsOf(expected);
    }
}

package dev.hookstudio.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ready-made guards run without the studio, so commands.jq is given its own copy of the table. */
class WrapperTest {
    private static final List<Wrapper> WRAPPERS = Wrapper.all().stream()
            .filter(wrapper -> !wrapper.is(Wrapper.Quality.LAUNCHER))
            .toList();

    @Test
    void theGuardsKnowTheSameWrappersWithTheSameOptions() {
        JsonNode table = Json.parse(Resources.text(getClass(), "/dev/hookstudio/protect/programs.json"))
                .path("wrappers");
        assertThat(WRAPPERS)
                .allSatisfy(wrapper -> assertThat(table.path(wrapper.name()).textValue())
                        .as(wrapper.name())
                        .isEqualTo(String.join(" ", wrapper.valued())));
    }
}

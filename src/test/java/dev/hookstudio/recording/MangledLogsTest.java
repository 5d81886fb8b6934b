package dev.hookstudio.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MangledLogsTest {
    private static final List<String> FORMS = List.of(
            "bug-fix/hook-inputs.jsonl",
            "subagent-and-compaction/stream.jsonl",
            "subagent-and-compaction/transcript/01a8b364-3c34-4ee8-a82d-9dbdea70baf1.jsonl");
    private static final List<String> VALUES =
            List.of("null", "7", "[]", "{}", "\"\"", "true", "[null]", "\"\\u0000\"");

    @Property(tries = 150, seed = "5")
    void damagedBytesGiveEventsOrALocatedError(@ForAll long seed) throws IOException, InterruptedException {
        var random = new Random(seed);
        byte[] bytes = Files.readAllBytes(Logs.RECORDED.resolve(pick(FORMS, random)));
        for (int i = random.nextInt(200); i >= 0; i--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : (byte) "{}[]\"\\\n,".charAt(random.nextInt(8));
        }
        check(Arrays.copyOf(bytes, random.nextInt(bytes.length)));
    }

    @Property(tries = 150, seed = "5")
    void valuesOfTheWrongTypeGiveEventsOrALocatedError(@ForAll long seed) throws IOException, InterruptedException {
        var random = new Random(seed);
        check(Files.readAllLines(Logs.RECORDED.resolve(pick(FORMS, random))).stream()
                .map(line -> Json.compact(retyped(Json.parse(line), random)))
                .collect(joining("\n"))
                .getBytes(UTF_8));
    }

    @Property(tries = 100, seed = "5")
    void aTornLineLosesNoOtherLine(@ForAll long seed) throws IOException, InterruptedException {
        var random = new Random(seed);
        List<String> lines = new ArrayList<>(Files.readAllLines(Logs.RECORDED.resolve(FORMS.get(0))));
        int torn = random.nextInt(lines.size());
        lines.set(
                torn,
                lines.get(torn).substring(0, 1 + random.nextInt(lines.get(torn).length() - 1)));
        Logs logs = check(String.join("\n", lines).getBytes(UTF_8));
        assertThat(logs.entries()).hasSize(lines.size() - 1);
        assertThat(logs.badLines()).containsOnly(torn + 1L);
    }

    private static Logs check(byte[] bytes) throws IOException, InterruptedException {
        Path file = Files.write(Files.createTempFile("mangled", ".jsonl"), bytes);
        try {
            Logs logs = Logs.read(file);
            long lines = new String(bytes, UTF_8).chars().filter(c -> c == '\n').count() + 1;
            assertThat(logs.badLines()).allMatch(line -> line >= 1 && line <= lines);
            assertThat(logs.entries()).allMatch(entry -> !entry.event().name().isEmpty());
            return logs;
        } catch (InputException refused) {
            assertThat(refused).hasMessageStartingWith(file + ": ");
            return new Logs(List.of(), List.of());
        } finally {
            Files.delete(file);
        }
    }

    private static JsonNode retyped(JsonNode value, Random random) {
        if (value instanceof ObjectNode object) {
            object.properties()
                    .forEach(field -> field.setValue(
                            random.nextInt(12) == 0
                                    ? Json.parse(pick(VALUES, random))
                                    : retyped(field.getValue(), random)));
        } else {
            value.forEach(item -> retyped(item, random));
        }
        return value;
    }

    private static String pick(List<String> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }
}

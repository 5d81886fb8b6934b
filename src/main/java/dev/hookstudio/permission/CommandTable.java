package dev.hookstudio.permission;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A data file whose rows are named by the first words of commands, such as {@code cat} or {@code git stash list}. */
final class CommandTable<R> {
    private static final int MAX_NAME_WORDS = 3;

    /** A row, with the words that follow its name. */
    record Found<R>(R row, String name, List<ShellWord> arguments) {}

    private final Map<String, R> rows = new HashMap<>();

    CommandTable(String file, Function<JsonNode, R> reader) {
        for (JsonNode json : Json.parse(Resources.text(CommandTable.class, file))) {
            R row = reader.apply(json);
            for (String name : json.path("names").asText().split(", ", -1)) {
                rows.put(name, row);
            }
        }
    }

    /** The row with the longest name that the command starts with. */
    Optional<Found<R>> find(List<ShellWord> command) {
        for (int length = Math.min(MAX_NAME_WORDS, command.size()); length > 0; length--) {
            String name = ShellWord.texts(command.subList(0, length));
            R row = rows.get(name);
            if (row != null) {
                return Optional.of(new Found<>(row, name, command.subList(length, command.size())));
            }
        }
        return Optional.empty();
    }
}

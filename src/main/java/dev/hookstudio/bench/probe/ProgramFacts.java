package dev.hookstudio.bench.probe;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What programs.json says about a command. A row is named after a program, or a program and its subcommand, and the row
 * {@code *} stands for what is true of most programs. Its keys:
 *
 * <ul>
 *   <li>{@code first}: it has subcommands, and these options may stand before one
 *   <li>{@code valued}, {@code flags}: the options that take a value, and some that take none
 *   <li>{@code same}: names of one option, short to long
 *   <li>{@code harmless}, {@code added}: an option that can be put anywhere, and one that can be put last
 *   <li>{@code another}: an operand that can be put beside the others
 *   <li>{@code ordered}: options cannot be moved. {@code oneDash}: they cannot be joined
 *   <li>{@code reads}, {@code writes}, {@code writesWith}: what it does to its last operand
 *   <li>{@code refspecs}: its operands are a remote and refspecs
 * </ul>
 *
 * @param rows the subcommand's first; empty for an unknown program
 */
record ProgramFacts(List<JsonNode> rows) {
    private static final JsonNode PROGRAMS = Json.parse(Resources.text(ProgramFacts.class, "programs.json"));
    static final ProgramFacts USUAL = of("*");

    static ProgramFacts of(String... names) {
        return new ProgramFacts(
                Stream.of(names).map(PROGRAMS::path).filter(JsonNode::isObject).toList());
    }

    boolean isKnown() {
        return !rows.isEmpty();
    }

    List<String> listed(String key) {
        return rows.stream().flatMap(row -> Json.texts(row.path(key)).stream()).toList();
    }

    Optional<String> text(String key) {
        return rows.stream()
                .filter(row -> row.has(key))
                .map(row -> row.path(key).asText())
                .findFirst();
    }

    boolean is(String key) {
        return isKnown() && rows.get(0).path(key).asBoolean();
    }
}

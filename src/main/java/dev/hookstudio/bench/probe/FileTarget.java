package dev.hookstudio.bench.probe;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.FileNames;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The file that a call reads or changes, as the call spells it. */
record FileTarget(String written, boolean changed) {
    static Optional<FileTarget> of(HookEvent call) {
        JsonNode input = call.toolInput();
        Optional<FileTarget> target = switch (call.tool()) {
            case "Read" -> Optional.of(new FileTarget(input.path("file_path").asText(), false));
            case "Grep" -> Optional.of(new FileTarget(input.path("path").asText(), false));
            case "Edit", "Write" ->
                Optional.of(new FileTarget(input.path("file_path").asText(), true));
            case "NotebookEdit" ->
                Optional.of(new FileTarget(input.path("notebook_path").asText(), true));
            case "Bash" ->
                ShellLine.read(call.command()).commands().stream()
                        .flatMap(FileTarget::of)
                        .findFirst();
            default -> Optional.empty();
        };
        return target.filter(
                one -> !one.written.isBlank() && !one.written.contains("\0") && !one.written.startsWith("/dev/"));
    }

    private static Stream<FileTarget> of(ShellCommand command) {
        List<ShellWord> words = command.unwrapped();
        ProgramFacts known = ProgramFacts.of(
                words.isEmpty() ? "" : FileNames.baseName(words.get(0).text()));
        boolean writes = known.is("writes")
                || known.text("writesWith")
                        .filter(option -> command.texts().stream().anyMatch(word -> word.startsWith(option)))
                        .isPresent();
        Stream<FileTarget> operand = words.size() > 1 && (writes || known.is("reads"))
                ? named(words.get(words.size() - 1), writes)
                : Stream.empty();
        return Stream.concat(
                operand,
                command.redirections().stream()
                        .filter(one -> one.operator().matches("<|>>?"))
                        .flatMap(one -> named(one.target(), one.writes())));
    }

    private static Stream<FileTarget> named(ShellWord word, boolean changed) {
        return word.isFixed() && !word.text().matches("(?s)-.*|.*[$`].*")
                ? Stream.of(new FileTarget(word.text(), changed))
                : Stream.empty();
    }
}

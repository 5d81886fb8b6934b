package dev.hookstudio.protect;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.Protection.Guarded;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A first draft of the protection that would stop calls like a given one. */
public final class SuggestedProtection {
    private static final String INCIDENTAL = "cd echo printf true export source . head tail grep tee wc sort";

    private SuggestedProtection() {}

    /** Empty if the call names neither a command nor a file. */
    public static Optional<Protection> from(HookEvent call) {
        if (call.command().isBlank()) {
            boolean reads = Words.isOneOf(call.tool(), "Read Grep");
            return call.toolPath()
                    .filter(path -> reads || Words.isOneOf(call.tool(), "Write Edit NotebookEdit"))
                    .map(path ->
                            path.startsWith(call.cwd() + "/") && !call.cwd().isEmpty()
                                    ? path.substring(call.cwd().length() + 1)
                                    : path)
                    .map(path -> Protection.of(Guarded.PATH, path).withStrict(reads));
        }
        return ShellLine.read(call.command()).commands().stream()
                .filter(command -> !command.substituted())
                .map(command ->
                        command.unwrapped().stream().map(ShellWord::text).toList())
                .filter(words -> !words.isEmpty())
                .min(Comparator.comparing(words -> Words.isOneOf(words.get(0), INCIDENTAL)))
                .map(words -> Protection.of(Guarded.COMMAND, general(words)));
    }

    /** The program, its subcommand and its options, without this call's own arguments. */
    private static String general(List<String> words) {
        Stream<String> subcommand = words.stream().skip(1).limit(1).filter(word -> word.matches("[a-z][a-z-]*"));
        Stream<String> options = words.stream().skip(1).filter(word -> word.matches("--?[A-Za-z][\\w-]*"));
        return Stream.of(Stream.of(FileNames.baseName(words.get(0))), subcommand, options)
                .flatMap(some -> some)
                .collect(Collectors.joining(" "));
    }
}

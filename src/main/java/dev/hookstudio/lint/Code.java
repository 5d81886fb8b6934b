package dev.hookstudio.lint;

import dev.hookstudio.match.Shell;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command or a script, and what it does with its input, its output and its exit code.
 *
 * @param file null for a handler's own command
 * @param whole the text of that file or command
 * @param within where in the whole it stands, if it is quoted there, as after {@code python3 -c}
 */
record Code(
        CodeText source,
        @Nullable Path file,
        String whole,
        @Nullable Span within,
        List<Exit> exits,
        List<PrintedReply> replies,
        List<InputRead> reads) {
    static final Pattern REFUSAL = Pattern.compile("(?:[dD]ecision|behavior)\\W{1,8}(?:deny|block|ask)\\b");

    /** A text, and the code that is quoted in it. */
    static List<Code> read(Language language, String text, @Nullable Path file) {
        CodeText outer = CodeText.of(language, text);
        List<Code> codes = new ArrayList<>(List.of(of(outer, file, text, null, true)));
        for (Shell.Command command : outer.commands()) {
            List<Shell.Word> words = command.unwrapped();
            Language.ofProgram(CodeText.program(command))
                    .ifPresent(inner -> words.stream()
                            .dropWhile(word ->
                                    !word.text().matches(inner == Language.JAVASCRIPT ? "-[ep]|--eval" : "-[a-z]?c"))
                            .skip(1)
                            .findFirst()
                            .ifPresent(word -> codes.add(of(
                                    CodeText.of(inner, word.text()),
                                    file,
                                    text,
                                    word.span(),
                                    InputRead.getsEvent(outer, command)))));
        }
        return codes;
    }

    private static Code of(
            CodeText source, @Nullable Path file, String whole, @Nullable Span within, boolean getsEvent) {
        return new Code(
                source,
                file,
                whole,
                within,
                Exit.all(source),
                PrintedReply.all(source),
                getsEvent ? InputRead.all(source) : List.of());
    }

    /** Whether it has a way to say no. */
    boolean refuses() {
        return exits.stream().anyMatch(exit -> exit.code() == 2)
                || REFUSAL.matcher(source.live()).find();
    }
}

package dev.hookstudio.share;

import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.Redirection;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.WordPart;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Span;
import java.util.BitSet;
import java.util.List;

/** Finds the structure of a command line: programs, subcommands, option names, operators and harmless paths. */
final class CommandMasker {
    private static final int MAX_NESTED_SHELLS = 3;

    private final ShellLine line;
    private final PathMasker paths;
    private final CallMasker calls;
    private final int depth;
    private final BitSet shown = new BitSet();

    private CommandMasker(String command, PathMasker paths, int depth) {
        this.line = ShellLine.read(command);
        this.paths = paths;
        this.calls = new CallMasker(paths);
        this.depth = depth;
    }

    static MaskedText mask(String command, PathMasker paths) {
        return MaskedText.showing(command, new CommandMasker(command, paths, 0).findShown());
    }

    private BitSet findShown() {
        if (line.has(Construct.Feature.TOO_DEEP)) {
            return shown;
        }
        showSyntax();
        line.commands().forEach(this::showCommand);
        line.otherWords().forEach(this::showOtherWord);
        // These come last, since what they hide may hold commands.
        line.words().flatMap(word -> word.parts().stream()).forEach(this::maskExpansion);
        line.hereDocuments().forEach(document -> hide(document.body(), 0, 1));
        for (Construct construct : line.constructs()) {
            switch (construct.feature()) {
                case COMMENT -> hide(construct.span(), 1, 0);
                case ARITHMETIC -> hide(construct.span(), 2, 2);
                default -> {}
            }
        }
        return shown;
    }

    /** What lies between words: signs, quotes, keywords, and the markers that end here-documents. */
    private void showSyntax() {
        shown.set(0, line.text().length());
        MaskedText.WORD.matcher(line.text()).results().forEach(word -> {
            if (!Vocabulary.KEYWORDS.has(word.group())) {
                shown.clear(word.start(), word.end());
            }
        });
        line.words()
                .flatMap(word -> word.parts().stream())
                .filter(WordPart::isLiteral)
                .forEach(part -> hide(part.span(), 0, 0));
        for (ShellLine.HereDocument document : line.hereDocuments()) {
            String marker = document.marker().text();
            int start = line.text().indexOf(marker, document.body().end());
            if (start >= 0) {
                boolean plain = paths.harmless().isName(marker);
                shown.set(start, start + marker.length(), plain);
                document.marker().parts().forEach(part -> set(part.span(), plain));
            }
        }
    }

    private void showCommand(ShellCommand command) {
        List<List<ShellWord>> layers = ShellCommand.layers(command.words(), wrapper -> true);
        for (int i = 0; i < layers.size(); i++) {
            int inner = i + 1 < layers.size() ? layers.get(i + 1).size() : 0;
            showCall(layers.get(i).subList(0, layers.get(i).size() - inner), printsToPeople(command));
        }
        command.redirections().stream()
                .filter(Redirection::namesFile)
                .map(Redirection::target)
                .forEach(target -> show(target, calls.value(target.text())));
    }

    /** What is printed into a pipe, a file or a variable may be a password. */
    private boolean printsToPeople(ShellCommand command) {
        if (!paths.harmless().isWritten() || command.redirections().stream().anyMatch(Redirection::namesFile)) {
            return false;
        }
        return command.redirections().stream().anyMatch(to -> to.target().text().equals("2"))
                || (!command.substituted()
                        && line.commands().stream()
                                .filter(later ->
                                        later.span().start() > command.span().start())
                                .noneMatch(later ->
                                        later.isPiped() || later.words().isEmpty()));
    }

    /** A word in the head of a loop, a pattern, or a function's name. */
    private void showOtherWord(ShellWord word) {
        if (word.raw().length() == 1 || Vocabulary.KEYWORDS.has(word.raw())) {
            set(word.span(), true);
        } else {
            show(word, calls.value(word.text()));
        }
    }

    private void showCall(List<ShellWord> words, boolean toPeople) {
        List<BitSet> inWords = calls.shownIn(words, toPeople);
        for (int i = 0; i < words.size(); i++) {
            if (i > 1
                    && Vocabulary.SHELLS.has(FileNames.baseName(words.get(0).text()))
                    && words.get(i - 1).text().matches("-[a-z]*c")) {
                showScript(words.get(i));
            } else {
                show(words.get(i), inWords.get(i));
            }
        }
    }

    /** A word is judged without its quotes, and the result is laid over the parts that it is written in. */
    private void show(ShellWord word, BitSet inText) {
        int at = 0;
        for (WordPart part : word.parts()) {
            int length = part.text().length();
            BitSet own = inText.get(at, at + length);
            if (part.isLiteral() && own.cardinality() == length) {
                set(part.span(), true);
            } else if (part.isLiteral() && isAsWritten(part)) {
                show(own, part.span().start());
            }
            at += length;
        }
    }

    /** What {@code sh -c} is given is a command line too. */
    private void showScript(ShellWord word) {
        if (depth < MAX_NESTED_SHELLS && word.parts().size() == 1) {
            WordPart script = word.parts().get(0);
            if (script.isLiteral() && isAsWritten(script)) {
                show(
                        new CommandMasker(script.text(), paths, depth + 1).findShown(),
                        script.span().start());
            }
        }
    }

    /** What looks like a variable may be the end of a password with a dollar sign in it. */
    private void maskExpansion(WordPart part) {
        switch (part.kind()) {
            case VARIABLE, BRACED_VARIABLE -> {
                set(part.span(), true);
                // Without the sign that ends it, the name would run into the next stand-in.
                int end = part.span().end();
                if (end < line.text().length()
                        && line.text().substring(end, end + 1).matches("[\\s\\p{Punct}]")) {
                    shown.set(end);
                }
                if (part.variable().length() > 1 && !paths.harmless().isName(part.variable())) {
                    boolean braced = part.kind() == WordPart.PartKind.BRACED_VARIABLE;
                    hide(part.span(), braced ? 2 : 1, part.text().endsWith("}") ? 1 : 0);
                }
            }
            case ARITHMETIC -> hide(part.span(), 3, 2);
            default -> {}
        }
    }

    private boolean isAsWritten(WordPart part) {
        return part.span().of(line.text()).equals(part.text());
    }

    private void show(BitSet chars, int offset) {
        chars.stream().forEach(at -> shown.set(offset + at));
    }

    private void set(Span span, boolean isShown) {
        shown.set(span.start(), span.end(), isShown);
    }

    /** Hides a span, but for some chars at its start and its end. */
    private void hide(Span span, int first, int last) {
        if (span.start() + first < span.end() - last) {
            shown.clear(span.start() + first, span.end() - last);
        }
    }
}

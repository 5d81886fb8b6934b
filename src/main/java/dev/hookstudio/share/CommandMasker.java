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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the structure of a command line: programs, subcommands, option names, operators and harmless paths. */
final class CommandMasker {
    /** Words as people name things. Digits and odd capitals are what a password has. */
    private static final String PLAIN = "[a-z]{1,14}(?:[A-Z][a-z]{2,12}){0,3}(?:[-_:][a-z]{1,14}){0,5}";

    private static final String CAPITALS = "[A-Z]{1,14}\\d?(?:_[A-Z]{1,14}\\d?){0,6}";
    private static final Pattern PLAIN_NAME = Pattern.compile(PLAIN);
    private static final Pattern MARKER = Pattern.compile(CAPITALS);
    private static final Pattern VARIABLE = Pattern.compile(CAPITALS + "|.");
    private static final Pattern ASSIGNMENT = Pattern.compile(CAPITALS + "\\+?=");
    private static final Pattern LONG_OPTION = Pattern.compile("--" + PLAIN + "(?:=|\\z)");
    private static final Pattern OPTION_START = Pattern.compile("--|-[A-Za-z]?");
    /** A longer run of letters may be one option and its value, as in {@code -psecret}. */
    private static final Pattern LETTER_OPTIONS = Pattern.compile("-[A-Za-z]{1,3}");

    private static final Pattern NAMES_A_SECRET =
            Pattern.compile("(?i).*(?:pass|password|passphrase|secret|token|key)");
    private static final Pattern PATH_START = Pattern.compile("(?:~|\\.\\.?|\\$\\{?\\w+}?)?/|\\*+[./]");
    private static final int MAX_SUBCOMMANDS = 3;
    private static final int MAX_NESTED_SHELLS = 3;

    private final ShellLine line;
    private final PathMasker paths;
    private final int depth;
    private final BitSet shown = new BitSet();

    private CommandMasker(String command, PathMasker paths, int depth) {
        this.line = ShellLine.read(command);
        this.paths = paths;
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
                boolean plain = MARKER.matcher(marker).matches();
                shown.set(start, start + marker.length(), plain);
                document.marker().parts().forEach(part -> set(part.span(), plain));
            }
        }
    }

    private void showCommand(ShellCommand command) {
        List<List<ShellWord>> layers = ShellCommand.layers(command.words(), wrapper -> true);
        for (int i = 0; i < layers.size(); i++) {
            List<ShellWord> words = layers.get(i);
            showCall(words.subList(
                    0, words.size() - (i + 1 < layers.size() ? layers.get(i + 1).size() : 0)));
        }
        command.redirections().stream()
                .filter(Redirection::namesFile)
                .forEach(redirection -> showPath(redirection.target()));
    }

    /** A word in the head of a loop, a pattern, or a function's name. */
    private void showOtherWord(ShellWord word) {
        if (word.raw().length() == 1 || Vocabulary.KEYWORDS.has(word.raw())) {
            set(word.span(), true);
        } else {
            showPath(word);
        }
    }

    /** One program or wrapper with its own arguments, or a run of assignments. */
    private void showCall(List<ShellWord> words) {
        if (words.isEmpty() || words.get(0).isAssignment()) {
            words.forEach(word -> showNamedValue(word, ASSIGNMENT));
            return;
        }
        String program = FileNames.baseName(words.get(0).text());
        showProgram(words.get(0), program);
        int operands = 0;
        for (int i = 1; i < words.size(); i++) {
            ShellWord word = words.get(i);
            String before = words.get(i - 1).text();
            if (i > 1
                    && NAMES_A_SECRET.matcher(before).matches()
                    && !word.text().startsWith("--")) {
                continue;
            }
            if (word.text().matches("-[^\\s]+") && !word.text().equals("--")) {
                showOption(word);
            } else if (word.isAssignment()) {
                showNamedValue(word, ASSIGNMENT);
            } else if (Vocabulary.SHELLS.has(program) && before.matches("-[a-z]*c")) {
                showScript(word);
            } else if (!Vocabulary.PRINTERS.has(program) && !mayBePassword(word, before)) {
                boolean anyName =
                        Vocabulary.WITH_SUBCOMMANDS.has(program) && (i == 1 || (i == 2 && before.equals("run")));
                showOperand(word, operands++ < MAX_SUBCOMMANDS, anyName);
            }
        }
    }

    private static boolean mayBePassword(ShellWord word, String before) {
        return Vocabulary.BEFORE_PASSWORDS.has(before)
                && !word.text().contains("/")
                && !word.text().startsWith(".")
                && !word.text().equals("origin");
    }

    private void showProgram(ShellWord word, String name) {
        showPath(word);
        boolean known = Vocabulary.PROGRAMS.has(name);
        boolean installed = word.raw().equals(name) || word.raw().endsWith("bin/" + name);
        if (installed && (known || PLAIN_NAME.matcher(name).matches())) {
            shown.set(word.span().end() - name.length(), word.span().end());
        }
    }

    private void showOption(ShellWord word) {
        String option = word.text();
        if (Vocabulary.OPTIONS.has(option) || LETTER_OPTIONS.matcher(option).matches()) {
            set(word.span(), true);
        } else if (!showNamedValue(word, LONG_OPTION)) {
            showStart(word, OPTION_START);
        }
    }

    /** @param anyName whether a subcommand must stand here, so that it need not be a known one */
    private void showOperand(ShellWord word, boolean early, boolean anyName) {
        if (Vocabulary.NAMES.has(word.text())
                || (early && Vocabulary.SUBCOMMANDS.has(word.raw()))
                || (anyName && PLAIN_NAME.matcher(word.raw()).matches())) {
            set(word.span(), true);
        } else {
            showPath(word);
        }
    }

    /** Shows the name in {@code name=value}. The value is taken for a path only if it starts like one. */
    private boolean showNamedValue(ShellWord word, Pattern name) {
        int value = word.text().indexOf('=') + 1;
        if (value > 0 && PATH_START.matcher(word.text().substring(value)).lookingAt()) {
            showPath(word, value);
        }
        return showStart(word, name);
    }

    private void showPath(ShellWord word) {
        showPath(word, 0);
    }

    /** A path is judged without its quotes, and the result is laid over the parts that the word is written in. */
    private void showPath(ShellWord word, int start) {
        String path = word.text().substring(start);
        var inPath = new BitSet();
        paths.shownIn(path).stream().forEach(at -> inPath.set(start + at));
        boolean prose = path.contains("\n")
                || (path.contains(" ") && !PATH_START.matcher(path).lookingAt());
        if (prose && inPath.cardinality() < path.length()) {
            return;
        }
        int at = 0;
        for (WordPart part : word.parts()) {
            int length = part.text().length();
            BitSet own = inPath.get(at, at + length);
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

    private boolean showStart(ShellWord word, Pattern start) {
        int from = word.parts().isEmpty()
                ? word.span().start()
                : word.parts().get(0).span().start();
        Matcher found = start.matcher(line.text()).region(from, word.span().end());
        boolean matches = found.lookingAt();
        if (matches) {
            shown.set(from, found.end());
        }
        return matches;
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
                if (!VARIABLE.matcher(part.variable()).matches()) {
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

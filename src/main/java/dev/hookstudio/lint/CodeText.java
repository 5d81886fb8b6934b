package dev.hookstudio.lint;

import dev.hookstudio.match.Shell;
import dev.hookstudio.text.Span;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Source text in three versions of one length, so that a match in any of them has its place in all.
 *
 * @param live with its comments blanked
 * @param bare with the insides of its strings blanked too, except the variables that a shell expands there
 * @param commands in the order in which they begin; empty unless it is shell
 */
record CodeText(Language language, String text, String live, String bare, List<Shell.Command> commands) {
    /** How far around a place its statement is looked for. */
    private static final int REACH = 400;

    private static final String DOUBLE = "\"[^\"\\\\\\n]*+(?:\\\\(?s:.)[^\"\\\\\\n]*+)*+\"";
    private static final String SINGLE = DOUBLE.replace('"', '\'');
    private static final Pattern PYTHON = Pattern.compile(
            "(?<comment>#.*+|(?m:^)[ \\t]*+r?(?s:\"\"\".*?\"\"\"|'''.*?'''))|(?s:\"\"\".*?\"\"\"|'''.*?''')|" + DOUBLE
                    + "|" + SINGLE);
    private static final Pattern JAVASCRIPT = Pattern.compile("(?<comment>//.*+|/\\*(?s:.*?)(?:\\*/|\\z))|`[^`]*+`|"
            + DOUBLE + "|" + SINGLE + "|(?<=[(=,:!&|] ?)/(?:[^/\\\\\\n]|\\\\.)++/");
    /** Escapes and quoted pieces of a shell word. */
    static final Pattern SHELL_QUOTES = Pattern.compile("\\\\.|'[^']*+'|" + DOUBLE.replace("\\n", ""));

    private static final Pattern EXPANSION = Pattern.compile("(?<!\\\\)\\$\\{?\\w++");
    private static final Pattern HASH = Pattern.compile("(?m)^[ \\t]*+#|(?<=[\\s;])#");

    static CodeText of(Language language, String text) {
        if (language == Language.SHELL) {
            return shell(text);
        }
        char[] live = text.toCharArray();
        char[] bare = text.toCharArray();
        Matcher token = (language == Language.PYTHON ? PYTHON : JAVASCRIPT).matcher(text);
        while (token.find()) {
            if (token.group("comment") != null) {
                blank(live, token.start(), token.end());
                blank(bare, token.start(), token.end());
            } else {
                blank(bare, token.start() + 1, token.end() - 1);
            }
        }
        return new CodeText(language, text, new String(live), new String(bare), List.of());
    }

    private static CodeText shell(String text) {
        List<Shell.Command> commands = Shell.scan(text).commands().stream()
                .sorted(Comparator.comparingInt(command -> span(command).start()))
                .toList();
        List<Shell.Word> words = commands.stream().flatMap(CodeText::wordsOf).toList();
        var inWord = new BitSet();
        char[] live = text.toCharArray();
        char[] bare = text.toCharArray();
        for (Shell.Word word : words) {
            // What is substituted is code again, and its words come by themselves.
            inWord.set(word.span().start(), word.span().end(), !word.raw().contains("$("));
            SHELL_QUOTES
                    .matcher(word.raw())
                    .results()
                    .filter(piece ->
                            piece.group().startsWith("'") || !piece.group().contains("$("))
                    .forEach(piece -> {
                        int start = word.span().start() + piece.start();
                        blank(
                                bare,
                                start + 1,
                                word.span().start()
                                        + piece.end()
                                        - (piece.group().startsWith("\\") ? 0 : 1));
                        if (piece.group().startsWith("\"")) {
                            EXPANSION
                                    .matcher(piece.group())
                                    .results()
                                    .forEach(name -> text.getChars(
                                            start + name.start(), start + name.end(), bare, start + name.start()));
                        }
                    });
        }
        Matcher hash = HASH.matcher(text);
        for (int from = 0; hash.find(from); ) {
            from = hash.end();
            if (!inWord.get(from - 1)) {
                from = lineEnd(text, from);
                blank(live, hash.start(), from);
                blank(bare, hash.start(), from);
            }
        }
        return new CodeText(Language.SHELL, text, new String(live), new String(bare), commands);
    }

    static Stream<Shell.Word> wordsOf(Shell.Command command) {
        return Stream.concat(command.words().stream(), command.redirects().stream());
    }

    static Span span(Shell.Command command) {
        return new Span(
                wordsOf(command).mapToInt(word -> word.span().start()).min().orElseThrow(),
                wordsOf(command).mapToInt(word -> word.span().end()).max().orElseThrow());
    }

    /** The name of a command's program, without its folder. */
    static String program(Shell.Command command) {
        return command.unwrapped().stream()
                .findFirst()
                .map(word -> word.text().substring(word.text().lastIndexOf('/') + 1))
                .orElse("");
    }

    boolean isShell() {
        return language == Language.SHELL;
    }

    /** Whether a place holds code, and not a string's inside. */
    boolean isCode(int offset) {
        return bare.charAt(offset) == text.charAt(offset);
    }

    int lineStart(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    int lineEnd(int offset) {
        return lineEnd(text, offset);
    }

    /** The live text just before a place. */
    String before(int offset) {
        return live.substring(Math.max(0, offset - REACH), offset);
    }

    /** The live text from a place to the end of its line. */
    String after(int offset) {
        String near = live.substring(offset, Math.min(live.length(), offset + REACH));
        return near.substring(0, lineEnd(near, 0));
    }

    boolean has(String regex) {
        return Pattern.compile(regex).matcher(live).find();
    }

    private static int lineEnd(String text, int offset) {
        int end = text.indexOf('\n', offset);
        return end < 0 ? text.length() : end;
    }

    private static void blank(char[] chars, int start, int end) {
        for (int at = start; at < end; at++) {
            chars[at] = chars[at] == '\n' ? '\n' : ' ';
        }
    }
}

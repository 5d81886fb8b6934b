package dev.hookstudio.lint;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Under what condition a place in a script is reached. */
enum Branch {
    ALWAYS,
    /** When the tests before it have failed: an else, or the last arm of a case. */
    OTHERWISE,
    SOMETIMES;
    private static final Pattern SHELL_TOKEN = Pattern.compile(
            "(?<![^\\s;&|(])(?:if|elif|else|fi|case|esac|do|done|\\{|}|\\*\\))(?![^\\s;)])|&&|\\|\\||;;?|(?<![&|\\\\] ?)\\n");

    static Branch at(CodeText source, int offset) {
        return source.isShell() ? inShell(source.bare().substring(0, offset)) : byIndent(source, offset);
    }

    private static Branch inShell(String before) {
        Deque<Branch> open = new ArrayDeque<>();
        Branch chained = ALWAYS;
        Matcher token = SHELL_TOKEN.matcher(before);
        while (token.find()) {
            switch (token.group()) {
                case "if", "case", "do", "{" -> open.push(SOMETIMES);
                case "fi", "esac", "done", "}" -> open.poll();
                case "else", "*)" -> {
                    open.poll();
                    open.push(OTHERWISE);
                }
                case "&&" -> chained = SOMETIMES;
                case "||" -> chained = OTHERWISE;
                default -> chained = ALWAYS;
            }
        }
        open.push(chained);
        return Collections.max(open);
    }

    private static Branch byIndent(CodeText source, int offset) {
        List<String> lines = List.of(source.bare().substring(0, offset).split("\n", -1));
        Branch branch = ALWAYS;
        int indent = Integer.MAX_VALUE;
        for (int i = lines.size() - 1; i >= 0 && indent > 0; i--) {
            String line = lines.get(i).stripLeading();
            int own = lines.get(i).length() - line.length();
            if (own < indent && (!line.isEmpty() || i == lines.size() - 1) && !line.startsWith(")")) {
                indent = own;
                branch = Collections.max(List.of(branch, opened(line)));
            }
        }
        return branch;
    }

    private static Branch opened(String line) {
        if (line.contains("__main__") || line.matches("(?s)(async )?(def|function) main\\b.*")) {
            return ALWAYS;
        }
        if (line.matches("(?s)(} ?)?(else\\b(?! if)|default:).*")) {
            return OTHERWISE;
        }
        return line.matches(
                        "(?s).*\\b(if|elif|for|while|case|except|catch|def|function)\\b.*|(const|let) \\w+ = .*=>.*")
                ? SOMETIMES
                : ALWAYS;
    }
}

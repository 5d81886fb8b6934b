package dev.hookstudio.ui.common.editor;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Colours a text by one regex for each language. A group's name is its style class. */
public enum Language {
    PLAIN(""),
    JSON(
            "(?<key>\"(?:[^\"\\\\\\n]++|\\\\.)*+\"(?=\\s*+:))|(?<string>\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?)|(?<literal>-?\\b\\d[\\d.eE+-]*+|\\b(?:true|false|null)\\b)|(?<comment>//.*)"),
    /** Frontmatter. The Markdown after it stays plain. */
    YAML(
            "(?<comment>\\A---$|(?<!\\S)#.*)|(?<plain>^---$(?s:.*))|(?<key>(?<![\\w-])[\\w-]++(?=:(?:\\s|$)))|(?<string>\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(?<!\\w)'[^'\\n]*+')|(?<literal>(?<=: )(?:true|false|[\\d.]++)$)"),
    SHELL(
            "(?<comment>(?<!\\S)#.*)|(?<string>'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")|(?<variable>\\$(?:\\w++|\\{[^}\\n]*+}))"
                    + "|(?<keyword>(?<![\\w-])(?:if|then|elif|else|fi|for|while|do|done|case|esac|in|function|exit|return|local|export)(?![\\w-]))"),
    PYTHON(
            "(?<comment>#.*)|(?<string>\"\"\"(?s:.*?)\"\"\"|'(?:[^'\\\\\\n]++|\\\\.)*+'|\"(?:[^\"\\\\\\n]++|\\\\.)*+\")|(?<literal>\\b(?:\\d++|True|False|None)\\b)"
                    + "|(?<keyword>\\b(?:import|from|as|def|class|if|elif|else|for|while|in|not|and|or|is|return|try|except|finally|with|raise|lambda)\\b)"),
    JAVASCRIPT(
            "(?<comment>//.*|/\\*(?s:.*?)\\*/|\\A#!.*)|(?<string>`[^`]*+`|'(?:[^'\\\\\\n]++|\\\\.)*+'|\"(?:[^\"\\\\\\n]++|\\\\.)*+\")|(?<literal>\\b(?:\\d++|true|false|null|undefined)\\b)"
                    + "|(?<keyword>\\b(?:import|from|export|const|let|var|function|class|if|else|for|while|of|return|try|catch|throw|new|async|await)\\b)"),
    DIFF("(?<hunk>^@@.*)|(?<added>^\\+.*)|(?<removed>^-.*)");

    private final Pattern pattern;

    Language(String regex) {
        this.pattern = Pattern.compile(regex, Pattern.MULTILINE);
    }

    public static Language of(Path file, String text) {
        String clue = file.getFileName() + " "
                + text.lines().findFirst().filter(line -> line.startsWith("#!")).orElse("");
        return clue.contains(".json ")
                ? JSON
                : clue.contains(".md ")
                        ? YAML
                        : clue.matches(".*(\\.py |python).*")
                                ? PYTHON
                                : clue.matches(".*(\\.[cm]?[jt]s |node|bun|deno).*") ? JAVASCRIPT : SHELL;
    }

    StyleSpans<Collection<String>> styles(String text) {
        var spans = new StyleSpansBuilder<Collection<String>>();
        List<String> groups = Pattern.compile("\\(\\?<(\\w+)>")
                .matcher(pattern.pattern())
                .results()
                .map(group -> group.group(1))
                .toList();
        Matcher found = pattern.matcher(text);
        int done = 0;
        while (this != PLAIN && found.find()) {
            spans.add(List.of(), found.start() - done);
            spans.add(
                    groups.stream().filter(group -> found.group(group) != null).toList(), found.end() - found.start());
            done = found.end();
        }
        return spans.add(List.of(), text.length() - done).create();
    }
}

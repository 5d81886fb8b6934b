package dev.hookstudio.loads;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;

/** What some code spells, outside its comment lines. However a path is put together, its names stand somewhere in it. */
public final class CodeWords {
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^[ \\t]*+(#|//).*+");
    private static final Pattern MODULE = Pattern.compile(
            "\\b(?:import|from|include|require|source)\\w*+[ (]++[\"']?(?:[\\w./]{0,200}[./])?([\\w-]++)");
    /** As in {@code checks/*.sh} and {@code {tool}.txt}. */
    private static final Pattern COMPUTED_NAME = Pattern.compile("(?:/[\\w-]*+(?:\\*|\\$\\w++)|})(\\.\\w++)");

    private static final Pattern LISTS_FOLDER =
            Pattern.compile("/\\*\\s*+;?\\s*+do\\b|\\b(listdir|iterdir|scandir|readdir|run-parts|r?glob\\()");

    private final String text;
    private final Set<String> modules;
    private final Set<String> computedEndings;
    private final boolean listsFolder;

    CodeWords(Collection<String> texts) {
        this.text = texts.stream()
                .map(code -> COMMENT_LINE.matcher(code).replaceAll(""))
                .collect(joining("\n"));
        this.modules = found(MODULE);
        this.computedEndings = found(COMPUTED_NAME);
        this.listsFolder = matches(LISTS_FOLDER);
    }

    /** Whether the name stands by itself: {@code process.env} does not spell {@code .env}. */
    public boolean has(String name) {
        return text.contains(name)
                && matches(Pattern.compile("(?<![\\w.]|\\w-)" + Pattern.quote(name) + "(?![.-]?\\w)"));
    }

    public boolean matches(Pattern pattern) {
        return pattern.matcher(text).find();
    }

    /** The first group of each match. */
    public Set<String> found(Pattern pattern) {
        return pattern.matcher(text).results().map(match -> match.group(1)).collect(toSet());
    }

    /** Whether it spells the file's name, or imports a module that leaves out only the ending. */
    boolean namesFile(String name) {
        return has(name) || modules.contains(name.replaceFirst("\\.(py|[cm]?[jt]s|jq|rb)$", ""));
    }

    /** Whether a path is spelled as far as this folder, and may go on with a name that the code works out. */
    boolean mayCompute(String folder, String name) {
        return (listsFolder || computedEndings.stream().anyMatch(name::endsWith))
                && matches(Pattern.compile("[/\"' ]" + Pattern.quote(folder) + "([\"']|/[\\w-]*+[\"'*${])"));
    }
}

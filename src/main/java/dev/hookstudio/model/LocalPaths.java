package dev.hookstudio.model;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces the project folder and any home folder in a text with placeholders. */
public final class LocalPaths implements UnaryOperator<String> {
    /** The placeholders that are stored, and that another machine fills in with its own folders. */
    public static final String PROJECT = "${HOOK_STUDIO_PROJECT}";

    public static final String HOME = "${HOOK_STUDIO_HOME}";

    /** Also as WSL, Git Bash and a {@code file:} URL write it. A name on Windows may have spaces. */
    private static final Pattern ANY_HOME = Pattern.compile("(?<![\\w.~-])(?<!:/)(?:"
            + "(?:(?:/var)?/home/|(?:(?:/mnt)?/[a-z]|[A-Za-z]:)?/Users/)[^\\s/\\\\\"':;]+"
            + "|[A-Za-z]:\\\\{1,2}Users\\\\{1,2}[^\\s/\\\\\"':;]+(?: \\p{L}+(?=\\\\))?)");

    private static final Pattern ANY_DASHED_HOME = Pattern.compile("(?<=[/\\\\])(?:[A-Za-z]-)?-(?:home|Users)-[\\w-]+");

    private final Map<Pattern, String> names = new LinkedHashMap<>();

    public LocalPaths(Places places, String project, String home) {
        name(places.project(), project);
        name(places.home(), home);
        names.put(ANY_HOME, home);
        names.put(ANY_DASHED_HOME, "…");
    }

    public static LocalPaths portable(Places places) {
        return new LocalPaths(places, PROJECT, HOME);
    }

    @Override
    public String apply(String text) {
        String renamed = text;
        for (Map.Entry<Pattern, String> name : names.entrySet()) {
            renamed = name.getKey().matcher(renamed).replaceAll(Matcher.quoteReplacement(name.getValue()));
        }
        return renamed;
    }

    private void name(Path folder, String name) {
        if (folder.getParent() != null) {
            names.put(Pattern.compile("(?<![\\w.-])" + Pattern.quote(folder.toString()) + "(?![\\w-]|\\.\\w)"), name);
            // Claude Code also names its transcript folders after paths, with dashes.
            names.put(Pattern.compile("/" + Places.transcriptsName(folder.toString()) + "[\\w-]*"), "/…");
        }
    }
}

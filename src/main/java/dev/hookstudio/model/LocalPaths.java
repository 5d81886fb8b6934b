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

    private static final Pattern ANY_HOME =
            Pattern.compile("(?<![\\w.~/-])(?:/home/|/Users/|[A-Za-z]:\\\\{1,2}Users\\\\{1,2})[^\\s/\\\\\"':;]+");

    private final Map<Pattern, String> names = new LinkedHashMap<>();

    public LocalPaths(Places places, String project, String home) {
        name(places.project(), project);
        name(places.home(), home);
        names.put(ANY_HOME, home);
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
            names.put(Pattern.compile("/" + Places.transcriptsName(folder.toString())), "/…");
        }
    }
}

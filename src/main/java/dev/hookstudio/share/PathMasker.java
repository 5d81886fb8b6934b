package dev.hookstudio.share;

import dev.hookstudio.model.LocalPaths;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the harmless parts of a path or a URL: what git tracks, well-known names, extensions, and the scheme.
 *
 * @param tracked files and folders, named from the project's folder
 * @param folder where relative paths start, named likewise, with a slash at its end unless it is empty
 * @param ofSettings whether the text is a handler's or a rule's, whose paths are there to be read
 */
record PathMasker(Set<String> tracked, String folder, boolean ofSettings) {
    static final PathMasker FOR_SETTINGS = new PathMasker(Set.of(), "", true);

    private static final List<String> PROJECT_NAMES =
            List.of(LocalPaths.PROJECT, "$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}");
    private static final Pattern SCHEME = Pattern.compile("([\\w+.-]++)://");
    private static final Pattern PART = Pattern.compile("[^/\\\\]++");
    private static final Pattern WRITTEN_AS_PATH = Pattern.compile("[/.~$].*|[^:@=]*/\\*.*");
    private static final Pattern PLAIN_PART = Pattern.compile("[A-Za-z_.*-]{1,40}|\\$\\{?[A-Z_]+}?");
    /** No tracked path has a name like this. */
    private static final String ELSEWHERE = "/";

    /** The same, for the paths of an event with this {@code cwd}. */
    PathMasker in(String cwd) {
        String inside = LocalPaths.PROJECT + "/";
        return cwd.startsWith(inside)
                ? new PathMasker(tracked, cwd.substring(inside.length()) + "/", ofSettings)
                : this;
    }

    MaskedText mask(String path) {
        return MaskedText.showing(path, shownIn(path));
    }

    BitSet shownIn(String path) {
        var shown = new BitSet();
        if (path.contains("://")) {
            Matcher scheme = SCHEME.matcher(path);
            shown.set(0, scheme.lookingAt() && Vocabulary.SCHEMES.has(scheme.group(1)) ? scheme.end() : 0);
            return shown;
        }
        boolean named = ofSettings && (WRITTEN_AS_PATH.matcher(path).matches() || extensionLength(path) > 0);
        shown.set(0, path.length());
        String parent = path.startsWith("/") ? ELSEWHERE : folder;
        for (Matcher part = PART.matcher(path); part.find(); ) {
            String name = part.group();
            int extension = part.end() == path.length() ? extensionLength(name) : 0;
            boolean harmless = tracked.contains(parent + name)
                    || Vocabulary.NAMES.has(name)
                    || PROJECT_NAMES.contains(name)
                    || name.equals(LocalPaths.HOME)
                    || (name.startsWith("*") && name.length() == extension + 1)
                    || (named && isPlain(name, extension));
            if (!harmless) {
                shown.clear(part.start(), part.end() - extension);
            }
            parent = PROJECT_NAMES.contains(name) ? "" : name.equals(".") ? parent : parent + name + "/";
        }
        return shown;
    }

    private static boolean isPlain(String name, int extension) {
        return extension > 0
                ? name.matches("[^:@=]+")
                : PLAIN_PART.matcher(name).matches();
    }

    /** With its dot; 0 unless the extension is a known one. */
    private static int extensionLength(String name) {
        int dot = name.lastIndexOf('.');
        return dot > 0 && Vocabulary.EXTENSIONS.has(name.substring(dot + 1)) ? name.length() - dot : 0;
    }
}

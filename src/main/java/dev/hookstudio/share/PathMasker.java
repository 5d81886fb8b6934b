package dev.hookstudio.share;

import dev.hookstudio.model.LocalPaths;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the harmless parts of a path or a URL: what git tracks, well-known names, extensions, and the scheme.
 * Written text also keeps its plain paths and its sites.
 *
 * @param folder where relative paths start, named from the project's folder, with a slash at its end unless it is empty
 */
record PathMasker(Harmless harmless, String folder) {
    private static final List<String> PROJECT_NAMES =
            List.of(LocalPaths.PROJECT, "$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}");
    private static final Pattern SCHEME = Pattern.compile("([\\w+.-]++)://");
    private static final Pattern SITE = Pattern.compile("(https?://)(?:[^/?#]*@)?([\\w.*-]+(?::\\d+)?)(/?\\*?$|[/?#])");
    private static final Pattern START = Pattern.compile("(?:~|\\.\\.?|\\$\\{?\\w+}?)?/|\\*+[./]");
    private static final Pattern PART = Pattern.compile("[^/\\\\]++");
    private static final Pattern WRITTEN_AS_PATH = Pattern.compile("[/.~$].*|[^:@=]*/\\*.*");
    private static final Pattern PLAIN_PART = Pattern.compile("@?[\\w.*-]{1,40}|\\$\\{?[A-Z_]+}?");
    /** No tracked path has a name like this. */
    private static final String ELSEWHERE = "/";

    PathMasker(Harmless harmless) {
        this(harmless, "");
    }

    static boolean startsLikePath(String text) {
        return START.matcher(text).lookingAt();
    }

    /** The same, for the paths of an event with this {@code cwd}. */
    PathMasker in(String cwd) {
        String inside = LocalPaths.PROJECT + "/";
        return cwd.startsWith(inside) ? new PathMasker(harmless, cwd.substring(inside.length()) + "/") : this;
    }

    MaskedText mask(String path) {
        return MaskedText.showing(path, shownIn(path));
    }

    BitSet shownIn(String path) {
        if (path.contains("://")) {
            return shownInUrl(path);
        }
        boolean named = harmless.isWritten() && (WRITTEN_AS_PATH.matcher(path).matches() || extensionLength(path) > 0);
        var shown = new BitSet();
        shown.set(0, path.length());
        String parent = path.startsWith("/") ? ELSEWHERE : folder;
        for (Matcher part = PART.matcher(path); part.find(); ) {
            String name = part.group();
            int extension = part.end() == path.length() ? extensionLength(name) : 0;
            boolean known = harmless.isTracked(parent + name)
                    || Vocabulary.NAMES.has(name)
                    || PROJECT_NAMES.contains(name)
                    || name.equals(LocalPaths.HOME)
                    || (name.startsWith("*") && name.length() == extension + 1)
                    || (named && isPlain(name, extension));
            if (!known) {
                shown.clear(part.start(), part.end() - extension);
            }
            parent = PROJECT_NAMES.contains(name) ? "" : name.equals(".") ? parent : parent + name + "/";
        }
        return shown;
    }

    private BitSet shownInUrl(String url) {
        var shown = new BitSet();
        Matcher scheme = SCHEME.matcher(url);
        shown.set(0, scheme.lookingAt() && Vocabulary.SCHEMES.has(scheme.group(1)) ? scheme.end() : 0);
        Matcher site = SITE.matcher(url);
        if (harmless.isWritten() && site.lookingAt() && !Harmless.hasOddWord(site.group(2))) {
            shown.set(Math.max(site.end(1), site.start(2) - 1), site.end());
        }
        return shown;
    }

    private static boolean isPlain(String name, int extension) {
        return extension > 0
                ? name.matches("[^:@=]+")
                : PLAIN_PART.matcher(name).matches() && !Harmless.hasOddWord(name) && !name.matches(".*\\d{4}.*");
    }

    /** With its dot; 0 unless the extension is a known one. */
    private static int extensionLength(String name) {
        int dot = name.lastIndexOf('.');
        return dot > 0 && Vocabulary.EXTENSIONS.has(name.substring(dot + 1)) ? name.length() - dot : 0;
    }
}

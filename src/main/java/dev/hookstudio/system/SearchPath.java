package dev.hookstudio.system;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * The PATH on which handlers' programs are looked for.
 *
 * @param trouble why asking the login shell failed; otherwise empty
 */
public record SearchPath(String value, boolean fromLoginShell, String trouble) {
    /** Global, like the PATH variable itself. */
    private static volatile CompletableFuture<SearchPath> inUse = CompletableFuture.completedFuture(inherited(""));

    /** The one that the studio was started with. */
    public static SearchPath inherited(String trouble) {
        return new SearchPath(requireNonNullElse(System.getenv("PATH"), ""), false, trouble);
    }

    /** Waits for one that is still being looked up, so it is not for the UI thread. */
    public static SearchPath current() {
        return inUse.join();
    }

    public static void replaceWith(CompletableFuture<SearchPath> lookup) {
        inUse = lookup;
    }

    public List<Path> folders() {
        return OperatingSystem.current().folders(value).stream().map(Path::of).toList();
    }

    /** The studio's variables, with this as their PATH. */
    public Map<String, String> environment() {
        Map<String, String> variables = new TreeMap<>(System.getenv());
        // As Windows spells it.
        variables.remove("Path");
        variables.put("PATH", value);
        return variables;
    }
}

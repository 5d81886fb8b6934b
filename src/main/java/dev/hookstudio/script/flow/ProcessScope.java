package dev.hookstudio.script.flow;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables and working folder of a process or subshell, at the current point of the walk. */
public final class ProcessScope {
    private final @Nullable ProcessScope parent;
    private final boolean inheritsAll;
    private final Map<String, String> values = new HashMap<>();
    private final Set<String> exported = new HashSet<>();
    private final Map<String, String> given;
    private final List<String> searchPath = new ArrayList<>();
    private @Nullable Path folder;
    private boolean moved;

    /** @param given what is known of the environment in which the handler starts */
    public ProcessScope(Map<String, String> given, Path folder) {
        this(null, false, given, folder);
    }

    private ProcessScope(
            @Nullable ProcessScope parent, boolean inheritsAll, Map<String, String> given, @Nullable Path folder) {
        this.parent = parent;
        this.inheritsAll = inheritsAll;
        this.given = given;
        this.folder = folder;
    }

    public ProcessScope subshell() {
        return new ProcessScope(this, true, given, folder);
    }

    public ProcessScope child() {
        return new ProcessScope(this, false, given, folder);
    }

    /**
     * Whether the code assigned it, exported or not. An inherited variable is already exported, so any assignment
     * replaces it.
     */
    public boolean assigned(String name) {
        return values.containsKey(name) || (parent != null && parent.assigned(name));
    }

    public String value(String name) {
        String own = values.get(name);
        if (own != null || parent == null) {
            return own != null ? own : given.getOrDefault(name, PartialText.GAP);
        }
        return inheritsAll || parent.exports(name) ? parent.value(name) : PartialText.GAP;
    }

    private boolean exports(String name) {
        return exported.contains(name) || (parent == null ? given.containsKey(name) : parent.exports(name));
    }

    public void assign(String name, String value) {
        values.put(name, PartialText.bounded(value));
    }

    public void export(String name) {
        exported.add(name);
    }

    /** Returns an action that restores the variable's current value. */
    public Runnable saved(String name) {
        String before = values.get(name);
        return () -> values.compute(name, (key, now) -> before);
    }

    /** The module search path, shared by all files of this process. */
    public List<String> searchPath() {
        return searchPath;
    }

    /** Whether the handler's code has changed the working folder. */
    public boolean moved() {
        return moved || (parent != null && parent.moved());
    }

    public void moveTo(String path) {
        moved = true;
        folder = resolve(path).orElse(null);
    }

    public String absolute(String path) {
        return resolve(path).map(Path::toString).orElse(PartialText.GAP);
    }

    public Optional<Path> resolve(String path) {
        try {
            Path file = Path.of(path);
            return Optional.ofNullable(file.isAbsolute() ? file : folder == null ? null : folder.resolve(file))
                    .map(Path::normalize);
        } catch (InvalidPathException e) {
            // A path with a gap also ends up here, since NUL is invalid in paths.
            return Optional.empty();
        }
    }
}

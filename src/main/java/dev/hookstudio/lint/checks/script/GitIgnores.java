package dev.hookstudio.lint.checks.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.Repository;
import dev.hookstudio.match.PathPattern;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which files git leaves out of a repository. It reads git's own files, because lint runs no program. */
public record GitIgnores(FileView view) {
    /** Whether git tracks the file, so that others have it too. True if that cannot be told. */
    public boolean mayBeTracked(Path file) {
        try {
            return mayBeTracked(Repository.rootOf(file.resolveSibling("")), file);
        } catch (InputException unreadable) {
            return true;
        }
    }

    /** The line that keeps a file out, as {@code file:line}. Empty if none does, or if the file was added all the same. */
    Optional<String> reasonFor(Path file) {
        Path root = Repository.rootOf(file);
        try {
            // A folder that is ignored hides all that is in it, whatever later lines say about that.
            return Stream.iterate(file, path -> path != null && !path.equals(root), Path::getParent)
                    .flatMap(path -> lastMatch(root, path, !path.equals(file)).stream())
                    .findFirst()
                    .filter(reason -> !mayBeTracked(root, file));
        } catch (InputException unreadable) {
            return Optional.empty();
        }
    }

    private Optional<String> lastMatch(Path root, Path path, boolean folder) {
        Optional<String> reason = Optional.empty();
        for (Map.Entry<Path, Path> list : listsAbove(root, path).entrySet()) {
            List<String> lines = Words.withoutBom(view.read(list.getKey()).orElse(""))
                    .lines()
                    .map(String::stripTrailing)
                    .toList();
            for (int i = 0; i < lines.size(); i++) {
                String line = lines.get(i);
                String pattern = line.replaceFirst("^!", "");
                if (!pattern.isEmpty()
                        && !line.startsWith("#")
                        && !pattern.startsWith("./")
                        && PathPattern.of(pattern, PathPattern.RuleKind.IF)
                                .covers(
                                        PathPattern.names(path),
                                        PathPattern.names(list.getValue()),
                                        folder && pattern.endsWith("/"))) {
                    reason = line.startsWith("!")
                            ? Optional.empty()
                            : Optional.of(view.places().show(list.getKey()) + ":" + (i + 1));
                }
            }
        }
        return reason;
    }

    /** The lists of patterns, weakest first, each with the folder that its patterns start from. */
    private Map<Path, Path> listsAbove(Path root, Path path) {
        Map<Path, Path> lists = new LinkedHashMap<>();
        lists.put(view.places().home().resolve(".config/git/ignore"), root);
        lists.put(root.resolve(".git/info/exclude"), root);
        Path folder = root;
        for (Path name : root.relativize(path)) {
            lists.put(folder.resolve(".gitignore"), folder);
            folder = folder.resolve(name);
        }
        return lists;
    }

    /** Up to version 3, the index holds each path in full. A worktree keeps its index elsewhere. */
    private boolean mayBeTracked(Path root, Path file) {
        Path git = root.resolve(".git");
        Path own = view.isFile(git)
                ? root.resolve(
                        view.read(git).orElse("").replaceFirst("^gitdir:", "").strip())
                : git;
        byte[] name = (String.join("/", PathPattern.names(root.relativize(file))) + '\0').getBytes(UTF_8);
        return view.bytes(own.resolve("index"))
                .map(index -> index.length < 8
                        || index[7] > 3
                        || new String(index, ISO_8859_1).contains(new String(name, ISO_8859_1)))
                .orElse(false);
    }
}

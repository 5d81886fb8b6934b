package dev.hookstudio.replay.git;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An older version of a project, from another folder or a git ref, as an overlay on today's files.
 *
 * @param gaps what could not be restored, each as a clause
 * @param movedSubmodules those that are at another commit and could not be restored, each with its two commits
 */
public record OlderVersion(Overlay overlay, List<String> gaps, Map<Path, String> movedSubmodules) {
    /** The files as they are saved, for a comparison with drafts. */
    public static final OlderVersion SAVED = new OlderVersion(Overlay.NONE, List.of(), Map.of());

    /** A bare word is taken for a folder only if that holds a project. One that is a ref as well is refused. */
    public static OlderVersion named(String name, Places places) throws InterruptedException {
        boolean isPath = new File(name).isAbsolute() || name.startsWith(".") || name.endsWith("/");
        if (!new File(name).isDirectory() || !(isPath || new File(name, ".claude").exists())) {
            return ref(name, places);
        }
        if (!isPath
                && Git.in(places.project())
                        .tryLine("rev-parse", "--verify", "--end-of-options", name + "^{commit}")
                        .isPresent()) {
            throw new InputException(name + ": both a folder and a git ref. Write ./" + name + " for the folder, or "
                    + name + "~0 for the ref");
        }
        return folder(Path.of(name));
    }

    /** A warning, if the name is a ref with commits that this branch lacks. What they did looks undone here. */
    public static Optional<String> movedOn(String name, Places places) throws InterruptedException {
        Git git = Git.in(places.project());
        Optional<String> tip = git.tryLine("rev-parse", "--verify", "--end-of-options", name + "^{commit}");
        Optional<String> fork = tip.isEmpty() ? tip : git.tryLine("merge-base", "HEAD", tip.get());
        return fork.filter(commit -> !tip.equals(fork))
                .map(commit ->
                        name + " has commits that this branch lacks, and what they changed counts as undone here."
                                + " Merge them first, or compare with where the branch began: --against "
                                + commit.substring(0, 12));
    }

    /** Whether git ignores the file, so that both versions have today's. */
    public boolean ignores(Path file) throws InterruptedException {
        Overlay.ExportedFiles restored = overlay.restored();
        return restored != null
                && file.startsWith(restored.root())
                && !overlay.restores(file)
                && Git.in(restored.root())
                        .tryLine("check-ignore", "--quiet", "--", file.toString())
                        .isPresent();
    }

    /** Whether the file is one that commits of the repository hold. */
    public boolean couldHold(Path file) throws InterruptedException {
        return overlay.restored() != null && file.startsWith(overlay.restored().root()) && !ignores(file);
    }

    public static OlderVersion folder(Path folder) {
        try {
            return new OlderVersion(new Overlay(folder.toRealPath(), Map.of(), Set.of()), List.of(), Map.of());
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    /** The whole repository as it was. Files that git ignores, such as the Local layer, are the same in both versions. */
    public static OlderVersion ref(String ref, Places places) throws InterruptedException {
        Path project = places.project();
        Git git = Git.in(project);
        String commit = commit(git, ref);
        try {
            Path root = project.resolve(git.line("rev-parse", "--show-cdup")).normalize();
            // If the repository contains the home folder, export only the project, to leave the User layer alone.
            boolean whole = !places.home().startsWith(root)
                    && Files.isSameFile(root, Path.of(git.line("rev-parse", "--show-toplevel")));
            return whole
                    ? GitRefExport.of(root, commit, "", project)
                    : GitRefExport.of(project, commit, git.line("rev-parse", "--show-prefix"), project);
        } catch (IOException e) {
            boolean partial = git.tryLine("config", "--get-regexp", "^remote\\..*\\.promisor$")
                    .isPresent();
            throw new InputException(
                    ref + ": its files cannot be read: " + e.getMessage()
                            + (partial
                                    ? ". This is a partial clone, and comparing fetches nothing. Run: git fetch --refetch --no-filter origin"
                                    : ""),
                    e);
        } catch (InvalidPathException e) {
            throw new InputException(ref + ": this system cannot name its file " + e.getInput(), e);
        }
    }

    private static String commit(Git git, String ref) throws InterruptedException {
        try {
            return git.line("rev-parse", "--verify", "--end-of-options", ref + "^{commit}");
        } catch (IOException e) {
            boolean shallow =
                    git.tryLine("rev-parse", "--is-shallow-repository").equals(Optional.of("true"));
            throw new InputException(
                    shallow
                            ? ref + ": not in this shallow clone. Run: " + fetchCommand(ref)
                                    + " (with actions/checkout, set fetch-depth: 0)"
                            : ref + ": no folder with a project in it, and git cannot read it as a ref of "
                                    + git.folder() + ": " + e.getMessage(),
                    e);
        }
    }

    /** The command that fetches a ref. A shallow clone tracks one branch, so any other needs an explicit refspec. */
    private static String fetchCommand(String ref) {
        if (ref.matches("[0-9a-f]{40,64}")) {
            return "git fetch --depth=1 origin " + ref;
        }
        if (ref.matches("[0-9a-f]{7,}|HEAD|.*[~^@].*")) {
            return "git fetch --unshallow";
        }
        String branch = ref.replaceFirst("^origin/", "");
        return "git fetch --depth=1 origin "
                + Words.shellQuoted(branch + ":" + (branch.equals(ref) ? ref : "refs/remotes/" + ref));
    }
}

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
 */
public record OlderVersion(Overlay overlay, List<String> gaps) {
    /** A name that is both a folder and a ref is the folder. */
    public static OlderVersion named(String name, Places places) throws InterruptedException {
        return new File(name).isDirectory() ? folder(Path.of(name)) : ref(name, places);
    }

    public static OlderVersion folder(Path folder) {
        try {
            return new OlderVersion(new Overlay(folder.toRealPath(), Map.of(), Set.of()), List.of());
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
                            : ref + ": no such folder, and git cannot read it as a ref of " + git.folder() + ": "
                                    + e.getMessage(),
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

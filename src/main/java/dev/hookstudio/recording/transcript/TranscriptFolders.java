package dev.hookstudio.recording.transcript;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.config.Repository;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.LogRecordReader;
import dev.hookstudio.recording.Recording;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the folders in which Claude Code keeps the sessions of a project and of its worktrees. */
public final class TranscriptFolders {
    /** Claude Code cuts a longer folder name here, and appends a hash. */
    private static final int MAX_NAME = 200;

    /** Where Claude Code creates its worktrees. Their transcripts remain after it removes them. */
    public static final String OWN_WORKTREES = "/.claude/worktrees/";

    private TranscriptFolders() {}

    /** The project's own folder comes first, whether it exists or not. */
    public static List<Path> of(Places places) {
        Path all = requireNonNull(places.transcripts().getParent());
        List<Path> checkouts = Repository.checkoutsOf(places);
        Set<Path> folders = new LinkedHashSet<>();
        if (name(places.project()).length() <= MAX_NAME) {
            folders.add(places.transcripts());
        }
        for (String name : new TreeSet<>(List.of(requireNonNullElse(all.toFile().list(), new String[0])))) {
            if (checkouts.stream().anyMatch(checkout -> holdsSessions(all.resolve(name), checkout))) {
                folders.add(all.resolve(name));
            }
        }
        return List.copyOf(folders);
    }

    /** Whether the transcript is in the directory that Claude Code names after this folder. */
    public static boolean isUnder(String transcript, String folder) {
        String name = Places.transcriptsName(folder);
        String slashed = transcript.replace('\\', '/');
        return slashed.contains(
                "/projects/" + (name.length() > MAX_NAME ? name.substring(0, MAX_NAME) + "-" : name + "/"));
    }

    private static boolean holdsSessions(Path folder, Path checkout) {
        String found = String.valueOf(folder.getFileName());
        String name = name(checkout);
        if (found.equals(name)) {
            return true;
        }
        String ofWorktrees = Places.transcriptsName(checkout + OWN_WORKTREES);
        if (!found.startsWith(ofWorktrees.substring(0, Math.min(MAX_NAME, ofWorktrees.length())))) {
            return false;
        }
        // The hash is undocumented and different paths can share a prefix, so check the cwd inside a transcript.
        return Recording.filesIn(folder).stream()
                .map(file -> LogRecordReader.firstRow(file, row -> row.has("cwd"))
                        .path("cwd")
                        .asText())
                .filter(cwd -> !cwd.isEmpty())
                .limit(1)
                .anyMatch(cwd -> cwd.equals(checkout.toString())
                        || (cwd + "/").replace('\\', '/').startsWith((checkout + OWN_WORKTREES).replace('\\', '/')));
    }

    private static String name(Path folder) {
        return Places.transcriptsName(folder.toString());
    }
}

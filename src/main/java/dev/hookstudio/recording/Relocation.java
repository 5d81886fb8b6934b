package dev.hookstudio.recording;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.transcript.TranscriptFolders;
import dev.hookstudio.text.Json;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps the paths of each session from the folder that it was recorded in onto this project's. */
public final class Relocation {
    private final Path project;
    private final Map<String, String> roots = new HashMap<>();

    public Relocation(Path project) {
        this.project = project;
    }

    /** Pass every event, because a session's first one identifies its project. */
    public RecordedEvent apply(RecordedEvent entry) {
        HookEvent event = entry.event();
        String from = movedFrom(entry);
        if (entry.endsSession()) {
            roots.remove(entry.session());
        }
        if (from == null) {
            return entry.withDefaultCwd(project);
        }
        ObjectNode input = Json.object();
        for (Map.Entry<String, JsonNode> field : event.input().properties()) {
            // Transcript paths already point at files on this machine.
            boolean stays =
                    field.getKey().equals("transcript_path") || field.getKey().equals("agent_transcript_path");
            input.set(
                    field.getKey(),
                    stays ? field.getValue() : Json.mapTexts(field.getValue(), text -> moved(text, from)));
        }
        return entry.with(new HookEvent(input)).withDefaultCwd(project);
    }

    /** The same for what was said about an event, such as a hook's reason. */
    public String apply(RecordedEvent entry, String said) {
        String from = movedFrom(entry);
        return from == null ? said : moved(said, from);
    }

    /** Null if the session's paths stay as they are. */
    private @Nullable String movedFrom(RecordedEvent entry) {
        HookEvent event = entry.event();
        String from = roots.computeIfAbsent(
                entry.session(),
                session -> event.cwd().isEmpty() ? null : rootOf(event.cwd(), event.text("transcript_path")));
        return from == null || from.length() < 2 || from.equals(project.toString()) ? null : from;
    }

    /**
     * Finds the recorded project's root, since a log can begin in a subfolder. It looks for the folder that the
     * transcript's path is named after, then for one with this project's name.
     */
    private String rootOf(String cwd, String transcript) {
        String here = project.toString();
        int worktrees = cwd.replace('\\', '/').indexOf(TranscriptFolders.OWN_WORKTREES);
        if (worktrees >= 0
                && !here.startsWith(cwd.substring(0, worktrees + TranscriptFolders.OWN_WORKTREES.length()))) {
            int end = cwd.replace('\\', '/').indexOf('/', worktrees + TranscriptFolders.OWN_WORKTREES.length());
            return end < 0 ? cwd : cwd.substring(0, end);
        }
        if (cwd.equals(here) || cwd.startsWith(here + File.separator)) {
            return here;
        }

        String sameName = null;
        for (String folder = cwd; folder.length() > 1 && folder.length() < 4096; ) {
            int cut = Math.max(folder.lastIndexOf('/'), folder.lastIndexOf('\\'));
            if (TranscriptFolders.isUnder(transcript, folder)) {
                return folder;
            }
            if (sameName == null && folder.substring(cut + 1).equals(String.valueOf(project.getFileName()))) {
                sameName = folder;
            }
            folder = folder.substring(0, Math.max(cut, 0));
        }
        return requireNonNullElse(sameName, cwd);
    }

    private String moved(String text, String from) {
        int found = text.indexOf(from);
        if (found < 0) {
            return text;
        }
        var result = new StringBuilder();
        int done = 0;
        for (; found >= 0; found = text.indexOf(from, found + from.length())) {
            int after = found + from.length();
            if (!inName(text, found - 1) && !inName(text, after)) {
                result.append(text, done, found).append(project);
                done = after;
            }
        }
        String moved = result.append(text, done, text.length()).toString();
        boolean foreignPath = text.startsWith(from) && from.contains("\\") && !text.contains("\n");
        return foreignPath ? moved.replace('\\', File.separatorChar) : moved;
    }

    /** So that /srv/shop is not found in /srv/shop-old or /mnt/srv/shop. */
    private static boolean inName(String text, int at) {
        return at >= 0
                && at < text.length()
                && (Character.isLetterOrDigit(text.charAt(at)) || "-_.".indexOf(text.charAt(at)) >= 0);
    }
}

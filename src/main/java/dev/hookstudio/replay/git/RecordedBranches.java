package dev.hookstudio.replay.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.text.InputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the calls that a transcript recorded on another branch than the one that is checked out. Thread-safe. */
public final class RecordedBranches {
    private static final Pattern BRANCH = Pattern.compile("\"gitBranch\" *: *\"([^\"\\\\]++)\"");

    private final String checkedOut;
    /** For each transcript, the lines at which its branch changes. */
    private final Map<Path, NavigableMap<Long, String>> branches = new ConcurrentHashMap<>();

    public RecordedBranches(Path project) throws InterruptedException {
        this.checkedOut =
                Git.in(project).tryLine("symbolic-ref", "--short", "HEAD").orElse("HEAD");
    }

    /** Whether a handler may have gone by the branch, and the event is from another. */
    public boolean mayExplain(RecordedEvent entry, Trace trace) {
        if (trace.allRuns().stream()
                .map(HandlerRun::execution)
                .filter(Objects::nonNull)
                .noneMatch(RecordedBranches::mayReadBranch)) {
            return false;
        }
        Map.Entry<Long, String> then =
                branches.computeIfAbsent(entry.file(), RecordedBranches::read).floorEntry(entry.line());
        return then != null && !then.getValue().equals(checkedOut);
    }

    private static boolean mayReadBranch(Execution execution) {
        var footprint = execution.evidence().footprint();
        return footprint == null
                || footprint.programs().stream().anyMatch(program -> program.endsWith("/git"))
                || footprint.read().stream().anyMatch(file -> file.endsWith("/HEAD"));
    }

    private static NavigableMap<Long, String> read(Path transcript) {
        NavigableMap<Long, String> found = new TreeMap<>();
        if (!Files.isRegularFile(transcript)) {
            return found;
        }
        try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(transcript), UTF_8))) {
            long number = 1;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                Matcher branch = BRANCH.matcher(line);
                if (branch.find()
                        && (found.isEmpty() || !found.lastEntry().getValue().equals(branch.group(1)))) {
                    found.put(number, branch.group(1));
                }
            }
            return found;
        } catch (IOException e) {
            throw InputException.of(transcript, e);
        }
    }
}

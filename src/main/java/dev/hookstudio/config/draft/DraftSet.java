package dev.hookstudio.config.draft;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The drafts at one point of the undo history.
 *
 * @param ties groups of files that one step changed. They are discarded together, since half a move would lose a handler
 */
record DraftSet(Map<Path, Draft> drafts, List<Set<Path>> ties) {
    static final DraftSet EMPTY = new DraftSet(Map.of(), List.of());

    /** The file, and those whose drafts are discarded with it. */
    Set<Path> tiedTo(Path file) {
        return ties.stream().filter(tie -> tie.contains(file)).findFirst().orElse(Set.of(file));
    }

    /** Replaces the drafts, and keeps the ties between those that remain. */
    DraftSet with(Map<Path, Draft> next) {
        return new DraftSet(
                new TreeMap<>(next),
                ties.stream()
                        .<Set<Path>>map(tie ->
                                tie.stream().filter(next::containsKey).collect(Collectors.toCollection(TreeSet::new)))
                        .filter(tie -> tie.size() > 1)
                        .toList());
    }

    /** Replaces the drafts, and ties together the files that changed. */
    DraftSet after(Map<Path, Draft> next) {
        Set<Path> changed = Stream.concat(drafts.keySet().stream(), next.keySet().stream())
                .filter(file -> !Objects.equals(drafts.get(file), next.get(file)))
                .flatMap(file -> tiedTo(file).stream())
                .collect(Collectors.toSet());
        List<Set<Path>> groups = new ArrayList<>(ties);
        groups.removeIf(tie -> !Collections.disjoint(tie, changed));
        groups.add(changed);
        return new DraftSet(drafts, groups).with(next);
    }
}

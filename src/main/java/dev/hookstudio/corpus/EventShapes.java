package dev.hookstudio.corpus;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.share.Harmless;
import dev.hookstudio.share.MaskedEvent;
import dev.hookstudio.share.SpelledWords;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Counts the shapes of masked events, so that the corpus keeps only a few of each. An event has several shapes, and is
 * worth keeping if one of them is still rare: a force push is, after any number of pushes.
 */
final class EventShapes {
    private static final int A_FEW = 3;

    /** @param wanted how many events the corpus keeps of it */
    private record EventShape(String name, int wanted) {}

    private final Harmless harmless;
    private final SpelledWords spelled;
    private final Map<List<Object>, Integer> counts = new HashMap<>();

    EventShapes(Harmless harmless, SpelledWords spelled) {
        this.harmless = harmless;
        this.spelled = spelled;
    }

    /** Counts an event, unless there are enough like it. Events that are answered differently are never alike. */
    boolean addIfRare(ObjectNode event, HookAnswer answer) {
        List<Object> kind = List.of(new HookEvent(event).title(), answer.effects(), tellingWords(event, answer));
        List<EventShape> shapes = shapesOf(new HookEvent(event)).distinct().toList();
        boolean rare = shapes.stream().anyMatch(shape -> counts.getOrDefault(List.of(kind, shape), 0) < shape.wanted());
        if (rare) {
            shapes.forEach(shape -> counts.merge(List.of(kind, shape), 1, Integer::sum));
        }
        return rare;
    }

    /** What tells a guard's checks apart: the words that mattered in the event, and the guard's own in its reason. */
    private Set<String> tellingWords(ObjectNode event, HookAnswer answer) {
        String text = Json.compact(event).toLowerCase(Locale.ROOT);
        Stream<String> inEvent = new MaskedEvent(event, harmless)
                .hiddenWords().stream().map(word -> spelled.knownIn(word).strip());
        Stream<String> inReason = Stream.of(
                        answer.reason().toLowerCase(Locale.ROOT).split("\\P{L}+"))
                .filter(word -> spelled.has(word) && !text.contains(word));
        return Stream.concat(inEvent, inReason)
                .filter(word -> word.length() > 1)
                .collect(toCollection(TreeSet::new));
    }

    private static Stream<EventShape> shapesOf(HookEvent event) {
        Stream<EventShape> ofEvent = Stream.of(
                new EventShape(event.toolPath().map(EventShapes::kindOfPath).orElse(""), A_FEW),
                new EventShape("in " + event.mode() + " by " + event.agentType(), 1),
                new EventShape("naming " + names(event), 1));
        return Stream.concat(
                ofEvent, ShellLine.read(event.command()).commands().stream().flatMap(EventShapes::shapesOf));
    }

    private static List<String> names(HookEvent event) {
        return List.of(
                event.toolInput().path("skill").asText(),
                event.toolInput().path("subagent_type").asText(),
                event.text("command_name"),
                event.text("stop_hook_active"),
                event.text("source"),
                event.text("trigger"));
    }

    /** A few of each program and subcommand, and one with each of its options, wrappers, operators and kinds of path. */
    private static Stream<EventShape> shapesOf(ShellCommand command) {
        List<String> words = command.texts();
        int length = words.size() > 1 && words.get(1).matches("[a-z][a-z:-]+") ? 2 : 1;
        String program = String.join(" ", words.subList(0, Math.min(length, words.size())));
        Stream<String> details = Stream.concat(
                command.wordsAndTargets().map(word -> kindOfPath(word.text())),
                Stream.concat(
                        command.redirections().stream().map(redirection -> redirection.operator()),
                        Stream.of(command.isPiped() ? "|" : "")));
        return Stream.concat(
                Stream.of(new EventShape("running " + program, A_FEW)),
                details.map(detail -> new EventShape("running " + program + " with " + detail, 1)));
    }

    /** A path's top folder and its extension. Outside the project, it is the folder below the top. */
    private static String kindOfPath(String path) {
        return path.replace(LocalPaths.PROJECT + "/", "")
                .replace(LocalPaths.HOME, "~")
                .replaceFirst("^((?:~?/|\\./)?[^/]+/).*?(\\.[^./]*)?$", "$1$2");
    }
}

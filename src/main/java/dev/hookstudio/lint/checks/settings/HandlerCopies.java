package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.script.ScriptFact.StartsScript;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Two handlers that do the same work for the same event. */
record HandlerCopies(Hook earlier, Hook later) {

    static List<HandlerCopies> in(List<Hook> hooks) {
        Map<List<Object>, List<Hook>> alike = new LinkedHashMap<>();
        hooks.stream()
                .filter(hook ->
                        hook.handler().isActive() && !hook.handler().target().isEmpty())
                .forEach(hook -> alike.computeIfAbsent(
                                List.of(hook.spec().name(), hook.handler().text("if"), work(hook)),
                                key -> new ArrayList<>())
                        .add(hook));
        return alike.values().stream().flatMap(copies -> pairs(copies).stream()).toList();
    }

    /** Whether Claude Code runs only one of the two. */
    boolean runOnce() {
        return earlier.handler().layer().isSettings()
                && later.handler().layer().isSettings()
                && earlier.handler().identity().equals(later.handler().identity());
    }

    static String place(Handler handler, Places places) {
        return places.show(handler.source().file()) + ":" + handler.line();
    }

    /** Pairs each copy with the first that it overlaps. Lists of names are indexed, so that the time stays linear. */
    private static List<HandlerCopies> pairs(List<Hook> copies) {
        List<HandlerCopies> pairs = new ArrayList<>();
        Map<String, Integer> byMatcher = new LinkedHashMap<>();
        Map<String, Integer> byName = new HashMap<>();
        List<Integer> patterns = new ArrayList<>();
        for (int i = 0; i < copies.size(); i++) {
            Hook later = copies.get(i);
            boolean exact = later.matcher().kind() == HookMatcher.Notation.LIST;
            Stream<Integer> candidates = exact
                    ? Stream.concat(
                                    patterns.stream(),
                                    namesOf(later).map(byName::get).filter(Objects::nonNull))
                            .sorted()
                    : byMatcher.values().stream();
            candidates
                    .map(copies::get)
                    .filter(earlier -> overlap(earlier, later))
                    .findFirst()
                    .ifPresent(earlier -> pairs.add(new HandlerCopies(earlier, later)));
            // Agents and skills come last, and two of them are seldom active together.
            if (!later.handler().layer().isFrontmatter()
                    && byMatcher.putIfAbsent(later.handler().matcher(), i) == null) {
                if (exact) {
                    for (String name : namesOf(later).toList()) {
                        byName.putIfAbsent(name, i);
                    }
                } else {
                    patterns.add(i);
                }
            }
        }
        return pairs;
    }

    private static Stream<String> namesOf(Hook hook) {
        return hook.matcher().names().stream().map(name -> name.equals("Task") ? "Agent" : name);
    }

    /** A key that is equal for handlers that do the same work. Scripts are compared by name and text. */
    private static Object work(Hook hook) {
        Handler handler = hook.handler();
        List<StartsScript> started = hook.facts().started();
        Path file = started.size() == 1 && hook.isOneCall() ? started.get(0).file() : null;
        if (file == null) {
            return handler.target().contains("CLAUDE_PLUGIN_")
                    ? List.of(handler.identity(), handler.source().owner())
                    : handler.identity();
        }
        StartsScript call = started.get(0);
        Object script = hook.scripts().stream()
                .filter(one -> file.equals(one.file()))
                .findFirst()
                .<Object>map(one -> List.of(call.name(), one.text()))
                .orElse(file);
        List<String> rest = hook.inCommand(Runs.class)
                .flatMap(run -> Stream.concat(
                        Stream.of(run.script()
                                .text()
                                .substring(0, run.fact().span().start())
                                .strip()),
                        run.fact().words().stream()
                                .filter(word -> !word.span().equals(call.span()))
                                .map(Runs.ExpandedWord::text)))
                .filter(word -> !word.equals(call.interpreter()))
                .toList();
        // One launcher in two plugins may start different things.
        return List.of(script, rest, hook.mentions("dirname") ? file : "");
    }

    private static boolean overlap(Hook one, Hook other) {
        return one.handler().matcher().equals(other.handler().matcher())
                || Stream.of(
                                one.spec().values(),
                                one.matcher().names(),
                                other.matcher().names())
                        .flatMap(List::stream)
                        .anyMatch(value -> one.matcher().test(value).hit()
                                && other.matcher().test(value).hit());
    }
}

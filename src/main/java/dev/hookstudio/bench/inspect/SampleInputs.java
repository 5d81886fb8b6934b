package dev.hookstudio.bench.inspect;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.match.IfRule;
import dev.hookstudio.match.PathPattern;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Resources;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes inputs for which Claude Code would choose a handler. Each guess is checked by the planner. */
final class SampleInputs {
    private static final int MAX_SAMPLES = 5;
    private static final String FILLER = "sample";
    private static final Pattern INNER_GROUP = Pattern.compile("\\((?:\\?:)?([^()|]*+)[^()]*+\\)");
    private static final List<String> COMMANDS =
            Resources.text(SampleInputs.class, "sample-commands.txt").lines().toList();

    private SampleInputs() {}

    /** A few different inputs. Empty if no guess fits both the handler's matcher and its {@code if}. */
    static List<Trial> matching(Handler handler, Places places) {
        EventSpec spec = Catalogue.get(handler.firesOn());
        Trial nearest = Trial.reaching(handler, places);
        Optional<IfRule> rule = IfRule.parse(handler.text("if"));
        List<HookEvent> plain = Stream.concat(
                        Stream.of(nearest.event()),
                        values(handler, spec, rule).map(value -> withValue(nearest.event(), spec, value, places)))
                .toList();
        Stream<HookEvent> guesses = rule.isPresent() && !rule.get().pattern().equals("*")
                ? plain.stream().map(event -> fitted(event, rule.get(), places))
                : plain.stream().flatMap(SampleInputs::withOtherCommands);
        var active = new Handler(
                handler.source(),
                handler.event(),
                handler.matcher(),
                handler.fields(),
                handler.pointer(),
                handler.span(),
                handler.line(),
                null);
        var planner = new Planner(EffectiveConfig.of(places, List.of(active)));
        List<HookEvent> chosen = guesses.distinct()
                .filter(event -> planner.plan(event, Session.withSkills(nearest.skills())).stream()
                        .anyMatch(candidate -> candidate.match().hit()))
                .toList();
        // Take one input for each tool first, so that the limit does not leave a tool out.
        Set<String> tools = new HashSet<>();
        List<HookEvent> firstOfEachTool =
                chosen.stream().filter(event -> tools.add(event.tool())).toList();
        return Stream.concat(firstOfEachTool.stream(), chosen.stream())
                .distinct()
                .limit(MAX_SAMPLES)
                .map(event -> new Trial(event, nearest.skills(), Map.of(), CannedAnswers.NONE))
                .toList();
    }

    private static Stream<String> values(Handler handler, EventSpec spec, Optional<IfRule> rule) {
        if (spec.matcherField().isEmpty()) {
            return Stream.empty();
        }
        var matcher = new HookMatcher(handler.matcher(), spec);
        List<String> known = Stream.of(
                        rule.map(IfRule::tool).stream().toList(),
                        spec.isAboutTool() ? Catalogue.sampleTools() : spec.values(),
                        matcher.kind() == HookMatcher.Notation.LIST ? matcher.names() : List.<String>of())
                .flatMap(List::stream)
                .toList();
        boolean unmet = matcher.kind() == HookMatcher.Notation.REGEX
                && Stream.concat(known.stream(), spec.values().stream())
                        .noneMatch(value -> matcher.test(value).hit());
        return unmet ? examples(handler.matcher()) : known.stream();
    }

    /** Texts that a simple regex is likely to match, such as a tool of the MCP server that it names. */
    private static Stream<String> examples(String regex) {
        String flat = regex;
        while (INNER_GROUP.matcher(flat).find()) {
            flat = INNER_GROUP.matcher(flat).replaceAll("$1");
        }
        return Stream.of(flat.split("\\|", -1))
                .map(branch -> branch.replaceAll("(?<!\\\\)(\\.|\\\\w|\\[[^\\]]*+])[*+]", FILLER)
                        .replaceAll("[\\^$?+*\\\\]", ""));
    }

    private static HookEvent withValue(HookEvent nearest, EventSpec spec, String value, Places places) {
        if (!spec.isAboutTool()) {
            return nearest.with(spec.matcherField(), value);
        }
        HookEvent sample = Catalogue.sample(spec, value, places.project());
        return new HookEvent(nearest.input().deepCopy().setAll(sample.input()));
    }

    private static Stream<HookEvent> withOtherCommands(HookEvent event) {
        return Stream.concat(
                Stream.of(event),
                COMMANDS.stream()
                        .filter(command -> event.tool().equals("Bash"))
                        .map(command -> event.withInput("command", command)));
    }

    private static HookEvent fitted(HookEvent event, IfRule rule, Places places) {
        if (event.tool().equals("Bash")) {
            return event.withInput(
                    "command", CommandPattern.of(rule.pattern()).stem().replace("*", FILLER));
        }
        String path = rule.pattern()
                .replaceFirst("/(\\*\\*)?$", "/*")
                .replace("**/", "")
                .replaceAll("\\*+", FILLER)
                .replace('?', 'x')
                .replaceAll("\\[(.)[^\\]]*+]", "$1");
        String absolute =
                switch (PathPattern.of(rule.pattern(), PathPattern.RuleKind.IF).anchor()) {
                    case ROOT -> path.substring(1);
                    case HOME -> places.home() + path.substring(1);
                    case SETTINGS, WORKING_FOLDER -> places.project() + "/" + path.replaceFirst("^\\.?/", "");
                };
        return event.tool().isEmpty()
                ? event
                : event.withInput(event.toolInput().has("path") ? "path" : "file_path", absolute);
    }
}

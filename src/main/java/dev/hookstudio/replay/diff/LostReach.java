package dev.hookstudio.replay.diff;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.match.IfRule;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Words;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where an edited entry keeps a handler from deciding. There the handler is gone, whatever it does elsewhere. */
final class LostReach {
    private static final Pattern GROUP = Pattern.compile("\\((?:\\?:)?([^()]*+)\\)");

    private LostReach() {}

    /** A sentence without its full stop; empty if the current version reaches all that the older one did. */
    static Optional<String> between(Handler older, Handler current, Places places) {
        String lost = Stream.concat(names(older, current), calls(older, current, places).stream())
                .collect(joining(", "));
        if (!lost.isEmpty()) {
            return Optional.of("It no longer runs for " + Words.brief(lost, 100));
        }
        if (older.text("onFailure").equals("block")
                && !current.text("onFailure").equals("block")) {
            return Optional.of("It no longer blocks when it fails");
        }
        return Optional.of("It no longer runs after its first time")
                .filter(once -> current.flag("once") && !older.flag("once"));
    }

    private static Stream<String> names(Handler older, Handler current) {
        EventSpec spec = Catalogue.get(older.firesOn());
        var was = new HookMatcher(older.matcher(), spec);
        var now = new HookMatcher(current.matcher(), spec);
        // A tool that is neither in the catalogue nor a server's does not exist.
        Stream<String> own = Stream.concat(alternatives(older.matcher()), Stream.of("mcp__…"))
                .filter(name -> name.startsWith("mcp__") == spec.isAboutTool());
        return Stream.concat(spec.values().stream(), own)
                .distinct()
                .filter(name -> was.test(name).hit() && !now.test(name).hit());
    }

    /** The names that a list or a simple regex is made of. */
    private static Stream<String> alternatives(String matcher) {
        Matcher group = GROUP.matcher(matcher);
        Stream<String> forms = group.find()
                ? Stream.of(group.group(1).split("\\|", -1))
                        .map(one -> matcher.substring(0, group.start()) + one + matcher.substring(group.end()))
                : Stream.of(matcher);
        return forms.flatMap(form -> Stream.of(form.split("[|,]", -1)))
                .map(name -> name.replaceAll("\\.[*+]", "…").replaceAll("[ ^$]", ""))
                .filter(name -> !name.isEmpty());
    }

    private static Optional<String> calls(Handler older, Handler current, Places places) {
        String was = older.text("if");
        String now = current.text("if");
        if (now.isEmpty() || now.equals(was)) {
            return Optional.empty();
        }
        Optional<HookEvent> example = RuleCalls.ofCondition(older, places).example();
        return example.filter(call -> IfRule.test(now, call, places).hit()).isPresent()
                ? Optional.empty()
                : Optional.of("calls outside " + now);
    }
}

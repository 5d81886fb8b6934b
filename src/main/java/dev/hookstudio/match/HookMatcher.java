package dev.hookstudio.match;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Caches;
import dev.hookstudio.text.FileNames;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A group's matcher, as Claude Code reads it for one event. */
public final class HookMatcher {
    /** How the text is read. */
    public enum Notation {
        ALL,
        IGNORED,
        LIST,
        REGEX,
        INVALID
    }

    private final String text;
    private final EventSpec spec;
    private final Notation kind;
    private final @Nullable JsRegex regex;

    /** A runaway regex takes a second to give up, so each value is tested once. */
    private final Cache<String, Match> answers = Caches.bounded(1_000);

    public HookMatcher(String text, EventSpec spec) {
        this.text = text;
        this.spec = spec;
        boolean list = text.matches(spec.has(EventSpec.Trait.NARROW_LIST) ? "[\\w|]+" : "[\\w ,|-]+");
        Notation simple = text.isEmpty() || text.equals("*")
                ? Notation.ALL
                : spec.matcherField().isEmpty() ? Notation.IGNORED : list ? Notation.LIST : Notation.REGEX;
        this.regex = simple == Notation.REGEX ? new JsRegex(text) : null;
        this.kind = regex != null && !regex.problem().isEmpty() ? Notation.INVALID : simple;
    }

    public Notation kind() {
        return kind;
    }

    /** The names of an exact list. */
    public List<String> names() {
        return Stream.of(text.split("[|,]", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    public String describe() {
        return switch (kind) {
            case ALL -> "Matches every " + spec.name();
            case IGNORED -> spec.name() + " ignores matchers";
            case LIST -> "An exact, case-sensitive list, tested against " + spec.matcherField();
            case REGEX -> "An unanchored JavaScript regex, tested against " + spec.matcherField();
            case INVALID ->
                "The matcher is not a valid JavaScript regex ("
                        + requireNonNull(regex).problem() + "), so it matches nothing";
        };
    }

    /** The text of an event that its matchers are tested against. */
    public static String subject(HookEvent event, EventSpec spec) {
        String value = spec.isAboutTool() ? event.tool() : event.text(spec.matcherField());
        return spec.has(EventSpec.Trait.BASE_NAME) ? FileNames.baseNameOnAnySystem(value) : value;
    }

    public Match test(String value) {
        return answers.get(value, key -> {
            Match match = decide(key);
            if (match.kind() == Match.Answer.MISS
                    && spec.isAboutTool()
                    && key.equals("Agent")
                    && decide("Task").hit()) {
                return Match.of(true, "Agent also answers to its old name, Task");
            }
            return match;
        });
    }

    private Match decide(String value) {
        String shown = value.isEmpty() ? "An empty " + spec.matcherField() : value;
        return switch (kind) {
            case ALL -> {
                String none = "There is no matcher, so it runs on every " + spec.name();
                yield Match.of(true, text.isEmpty() ? none : "The matcher * matches everything");
            }
            case IGNORED -> Match.of(true, describe());
            case INVALID -> Match.of(false, describe());
            case LIST ->
                names().contains(value)
                        ? Match.of(true, shown + " is in the matcher's list")
                        : Match.of(false, shown + " is not in the matcher's list (" + String.join(", ", names()) + ")");
            case REGEX -> search(requireNonNull(regex), value, shown);
        };
    }

    private Match search(JsRegex regex, String value, String shown) {
        Match.Answer found = regex.find(value);
        if (found == Match.Answer.UNKNOWN) {
            String cause = regex.canRun() ? " takes too long on " + shown : " is beyond the studio's regex engine";
            return new Match(found, "The regex " + text + cause + ", so the studio cannot tell");
        }
        return new Match(
                found, shown + (found == Match.Answer.HIT ? " matches" : " does not match") + " the regex " + text);
    }
}

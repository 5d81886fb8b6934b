package dev.hookstudio.dispatch;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.match.IfRule;
import dev.hookstudio.match.Match;
import dev.hookstudio.match.ScannedCall;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.text.Caches;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the handlers that an event runs, and says why of each. */
public final class Planner {
    private static final int MAX_CACHED_CANDIDATES = 200_000;

    /** A handler of the event, chosen or not. */
    public record Candidate(Handler handler, Match match) {}

    /** @param subject what matchers are tested against */
    private record EventKind(String name, String subject) {}

    /** Identifies duplicates of a settings handler. A matcher that matches everything is empty. */
    private record CopyKey(String event, Handler.Identity identity, String matcher) {
        static CopyKey of(Handler handler, String matcher) {
            return new CopyKey(handler.event(), handler.identity(), matcher.equals("*") ? "" : matcher);
        }
    }

    /**
     * A handler with its matcher's answer, and what else is the same for every event of a kind.
     *
     * @param condition its {@code if} rule, or the matcher's answer if that settles it
     */
    private record PreparedHandler(
            Handler handler, Handler.Identity identity, Function<ScannedCall, Match> condition) {}

    private final EffectiveConfig config;
    private @Nullable Map<CopyKey, Integer> winners;
    private final Cache<EventKind, List<PreparedHandler>> prepared;
    private final Map<List<String>, HookMatcher> matchers = new ConcurrentHashMap<>();
    private final Map<String, Function<ScannedCall, Match>> conditions = new ConcurrentHashMap<>();

    public Planner(EffectiveConfig config) {
        this.config = config;
        this.prepared = Caches.bounded(
                1 + MAX_CACHED_CANDIDATES / Math.max(1, config.handlers().size()));
    }

    public List<Candidate> plan(HookEvent event, Session session) {
        Optional<EventSpec> known = Catalogue.find(event.name());
        if (known.isEmpty()) {
            return config.on(event.name()).stream()
                    .map(handler -> new Candidate(handler, skip(String.valueOf(handler.inactive()))))
                    .toList();
        }
        EventSpec spec = known.get();
        var kind = new EventKind(spec.name(), HookMatcher.subject(event, spec));
        var call = new ScannedCall(event, config.places());
        List<Candidate> candidates = new ArrayList<>();
        Map<List<Object>, Integer> kept = new HashMap<>();
        for (PreparedHandler one : prepared.get(kind, key -> prepare(spec, key.subject()))) {
            Handler handler = one.handler();
            Match match = outOfScope(handler, event, session)
                    .orElseGet(() -> one.condition().apply(call));
            int mine = candidates.size();
            candidates.add(new Candidate(handler, match));
            // The settings layers share their copies, and each plugin has its own.
            List<Object> copy = List.of(one.identity(), handler.source().owner());
            Integer other = match.hit() && !handler.layer().isFrontmatter() ? kept.putIfAbsent(copy, mine) : null;
            if (other != null) {
                // Higher layers come first and win. Within a layer the last copy does.
                boolean wins = candidates.get(other).handler().layer() == handler.layer();
                int winner = wins ? mine : other;
                int loser = wins ? other : mine;
                kept.put(copy, winner);
                candidates.set(
                        loser,
                        new Candidate(
                                candidates.get(loser).handler(),
                                skip(duplicateOf(candidates.get(winner).handler()))));
            }
        }
        return candidates;
    }

    /** The copy that runs in this handler's place on every event that it matches, if there is one. */
    public Optional<Handler> replacement(Handler handler) {
        if (!handler.isActive() || !handler.layer().isSettings()) {
            return Optional.empty();
        }
        return Stream.of(handler.matcher(), "")
                .map(matcher -> winners().get(CopyKey.of(handler, matcher)))
                .filter(Objects::nonNull)
                .sorted()
                .reduce(this::winner)
                .map(config.handlers()::get)
                .filter(winner -> !winner.equals(handler));
    }

    /** For each set of copies, the index of the one that runs. */
    private synchronized Map<CopyKey, Integer> winners() {
        if (winners == null) {
            Map<CopyKey, Integer> found = new HashMap<>();
            for (int i = 0; i < config.handlers().size(); i++) {
                Handler handler = config.handlers().get(i);
                if (handler.isActive() && handler.layer().isSettings()) {
                    found.merge(CopyKey.of(handler, handler.matcher()), i, this::winner);
                }
            }
            winners = found;
        }
        return winners;
    }

    private int winner(int earlier, int later) {
        return config.handlers().get(earlier).layer()
                        == config.handlers().get(later).layer()
                ? later
                : earlier;
    }

    /** Why a handler never runs, whatever the event, if that is so. */
    public Optional<String> whyNeverRuns(Handler handler) {
        return Optional.ofNullable(handler.inactive())
                .or(() -> replacement(handler).map(this::duplicateOf));
    }

    /** When a handler runs, or why it never does, as a sentence without its full stop. */
    public String describe(Handler handler) {
        return whyNeverRuns(handler).orElseGet(() -> {
            var matcher = new HookMatcher(handler.matcher(), Catalogue.get(handler.firesOn()));
            if (matcher.kind() == HookMatcher.Notation.INVALID) {
                return matcher.describe();
            }
            boolean narrows =
                    matcher.kind() == HookMatcher.Notation.LIST || matcher.kind() == HookMatcher.Notation.REGEX;
            return (narrows ? "Runs for " + handler.matcher() : "Runs on every " + handler.firesOn())
                    + (handler.text("if").isEmpty() ? "" : ", if " + handler.text("if"))
                    + (handler.layer() == Layer.AGENT
                            ? ", inside the subagent " + handler.source().owner()
                            : "")
                    + (handler.layer() == Layer.SKILL
                            ? ", once the skill " + handler.source().owner() + " is invoked"
                            : "")
                    + (handler.isAsync() ? ", in the background" : "");
        });
    }

    private String duplicateOf(Handler winner) {
        return "The same handler in " + winner.layer().title() + " (line " + winner.line() + ") runs in its place";
    }

    private List<PreparedHandler> prepare(EventSpec spec, String subject) {
        return config.on(spec.name()).stream()
                .map(handler -> new PreparedHandler(handler, handler.identity(), condition(handler, spec, subject)))
                .toList();
    }

    private Function<ScannedCall, Match> condition(Handler handler, EventSpec spec, String subject) {
        Match match = handler.inactive() != null ? skip(handler.inactive()) : match(handler, spec, subject);
        String rule = match.hit() ? handler.text("if") : "";
        return rule.isEmpty() ? call -> match : conditions.computeIfAbsent(rule, IfRule::compile);
    }

    private Match match(Handler handler, EventSpec spec, String subject) {
        Match match = matchers.computeIfAbsent(
                        List.of(spec.name(), handler.matcher()), key -> new HookMatcher(handler.matcher(), spec))
                .test(subject);
        return match.hit() && !spec.takes(HandlerType.HTTP) && handler.type() == HandlerType.HTTP
                ? skip(spec.name() + " takes no HTTP handlers")
                : match;
    }

    /** Why an agent's or a skill's handler does not apply to this event, if it does not. */
    private static Optional<Match> outOfScope(Handler handler, HookEvent event, Session session) {
        String owner = handler.source().owner();
        if (!handler.isActive()) {
            return Optional.empty();
        }
        if (handler.layer() == Layer.AGENT && !event.agentType().equals(owner)) {
            return Optional.of(skip("It runs only inside the subagent " + owner));
        }
        if (handler.layer() == Layer.SKILL
                && Collections.disjoint(session.skills(), handler.source().skillNames())) {
            return Optional.of(skip("The skill " + owner + " has not been invoked"));
        }
        return handler.layer() == Layer.SKILL && session.spent().contains(handler)
                ? Optional.of(skip("It runs once a session, and has run"))
                : Optional.empty();
    }

    private static Match skip(String why) {
        return new Match(Match.Answer.MISS, why);
    }
}

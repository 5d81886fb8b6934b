package dev.hookstudio.dispatch;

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
import java.util.ArrayList;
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
    private static final int MOST_PREPARED = 200_000;

    /** A handler of the event, chosen or not. */
    public record Candidate(Handler handler, HandlerType type, Match match) {
        Candidate(Handler handler, Match match) {
            this(handler, handler.type(), match);
        }
    }

    /**
     * A handler with its matcher's answer, which holds for every event of a kind.
     *
     * @param identity the number that it shares with its copies in settings; negative if it has none
     */
    private record PreparedHandler(
            Candidate matched, @Nullable Function<ScannedCall, Match> condition, int identity) {}

    /** @param subject what matchers are tested against */
    private record EventKind(String name, String subject) {}

    /** What the copies of a settings handler share. A matcher that matches all is empty. */
    private record CopyKey(String event, Handler.Identity identity, String matcher) {
        static CopyKey of(Handler handler, String matcher) {
            return new CopyKey(handler.event(), handler.identity(), matcher.equals("*") ? "" : matcher);
        }
    }

    private final EffectiveConfig config;
    private @Nullable Map<CopyKey, Integer> winners;
    private final Map<EventKind, List<PreparedHandler>> prepared = new ConcurrentHashMap<>();
    private final Map<List<String>, HookMatcher> matchers = new ConcurrentHashMap<>();
    private final Map<String, Function<ScannedCall, Match>> conditions = new ConcurrentHashMap<>();

    public Planner(EffectiveConfig config) {
        this.config = config;
    }

    public List<Candidate> plan(HookEvent event, Session session) {
        Optional<EventSpec> known = Catalogue.find(event.name());
        if (known.isEmpty()) {
            return config.on(event.name()).stream()
                    .map(handler -> new Candidate(handler, skip(String.valueOf(handler.inactive()))))
                    .toList();
        }
        EventSpec spec = known.get();
        List<PreparedHandler> all = prepared(spec, HookMatcher.subject(event, spec));
        var call = new ScannedCall(event, config.places());
        List<Candidate> candidates = new ArrayList<>(all.size());
        Map<Integer, Integer> kept = new HashMap<>();
        for (PreparedHandler slot : all) {
            Candidate chosen = choose(slot, event, call, session);
            Handler handler = chosen.handler();
            int mine = candidates.size();
            candidates.add(chosen);
            Integer other =
                    chosen.match().hit() && slot.identity() >= 0 ? kept.putIfAbsent(slot.identity(), mine) : null;
            if (other != null) {
                // Higher layers come first and win. Within a layer the last copy does.
                boolean wins = candidates.get(other).handler().layer() == handler.layer();
                int winner = wins ? mine : other;
                int loser = wins ? other : mine;
                kept.put(slot.identity(), winner);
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
    public Optional<String> idle(Handler handler) {
        return Optional.ofNullable(handler.inactive())
                .or(() -> replacement(handler).map(this::duplicateOf));
    }

    /** When a handler runs, or why it never does, as a sentence without its full stop. */
    public String describe(Handler handler) {
        return idle(handler).orElseGet(() -> {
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

    private List<PreparedHandler> prepared(EventSpec spec, String subject) {
        var kind = new EventKind(spec.name(), subject);
        List<PreparedHandler> known = prepared.get(kind);
        if (known == null) {
            if ((long) prepared.size() * config.handlers().size() > MOST_PREPARED) {
                prepared.clear();
            }
            known = prepare(spec, subject);
            prepared.put(kind, known);
        }
        return known;
    }

    /** Copies are numbered, so that no event pays for comparing commands. */
    private List<PreparedHandler> prepare(EventSpec spec, String subject) {
        List<Handler> handlers = config.on(spec.name());
        Map<Handler.Identity, Integer> firsts = new HashMap<>();
        int[] identities = new int[handlers.size()];
        for (int i = 0; i < identities.length; i++) {
            Integer first = handlers.get(i).layer().isSettings()
                    ? firsts.putIfAbsent(handlers.get(i).identity(), i)
                    : null;
            identities[i] = first == null ? -1 : first;
            if (first != null) {
                identities[first] = first;
            }
        }
        List<PreparedHandler> all = new ArrayList<>();
        for (Handler handler : handlers) {
            Match match = handler.inactive() != null ? skip(handler.inactive()) : match(handler, spec, subject);
            String condition = match.hit() ? handler.text("if") : "";
            all.add(new PreparedHandler(
                    new Candidate(handler, match),
                    condition.isEmpty() ? null : conditions.computeIfAbsent(condition, IfRule::compile),
                    identities[all.size()]));
        }
        return all;
    }

    private Match match(Handler handler, EventSpec spec, String subject) {
        Match match = matchers.computeIfAbsent(
                        List.of(spec.name(), handler.matcher()), key -> new HookMatcher(handler.matcher(), spec))
                .test(subject);
        return match.hit() && !spec.takes(HandlerType.HTTP) && handler.type() == HandlerType.HTTP
                ? skip(spec.name() + " takes no HTTP handlers")
                : match;
    }

    private static Candidate choose(PreparedHandler slot, HookEvent event, ScannedCall call, Session session) {
        Candidate matched = slot.matched();
        Match match = outOfScope(matched.handler(), event, session);
        if (match == null && slot.condition() != null) {
            match = call.answer(slot.condition());
        }
        return match == null ? matched : new Candidate(matched.handler(), matched.type(), match);
    }

    /** Why an agent's or a skill's handler is not heard here; null if it is. */
    private static @Nullable Match outOfScope(Handler handler, HookEvent event, Session session) {
        String owner = handler.source().owner();
        if (!handler.isActive()) {
            return null;
        }
        if (handler.layer() == Layer.AGENT && !event.agentType().equals(owner)) {
            return skip("It runs only inside the subagent " + owner);
        }
        if (handler.layer() == Layer.SKILL && !session.skills().contains(owner)) {
            return skip("The skill " + owner + " has not been invoked");
        }
        return handler.layer() == Layer.SKILL && session.spent().contains(handler)
                ? skip("It runs once a session, and has run")
                : null;
    }

    private static Match skip(String why) {
        return new Match(Match.Answer.MISS, why);
    }
}

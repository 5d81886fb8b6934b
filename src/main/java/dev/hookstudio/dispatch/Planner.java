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
    /** A handler of the event, chosen or not. */
    public record Candidate(Handler handler, Match match) {}

    /**
     * @param unheard why the event takes no such handler; null if it does
     * @param identity the number that it shares with its copies in settings; negative if it has none
     */
    private record PreparedHandler(
            Handler handler,
            HookMatcher matcher,
            @Nullable Match unheard,
            @Nullable Function<ScannedCall, Match> condition,
            int identity) {}

    /** What the copies of a settings handler share. A matcher that matches all is empty. */
    private record CopyKey(String event, Handler.Identity identity, String matcher) {
        static CopyKey of(Handler handler, String matcher) {
            return new CopyKey(handler.event(), handler.identity(), matcher.equals("*") ? "" : matcher);
        }
    }

    private final EffectiveConfig config;
    private @Nullable Map<CopyKey, Integer> winners;
    private final Map<String, List<PreparedHandler>> slots = new ConcurrentHashMap<>();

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
        List<PreparedHandler> all = slots.computeIfAbsent(spec.name(), name -> slotsOf(spec));
        var call = new ScannedCall(event, config.places());
        List<Candidate> candidates = new ArrayList<>(all.size());
        Map<Integer, Integer> kept = new HashMap<>();
        String subject = HookMatcher.subject(event, spec);
        for (PreparedHandler slot : all) {
            Handler handler = slot.handler();
            Match match = choose(slot, event, subject, call, session);
            int mine = candidates.size();
            candidates.add(new Candidate(handler, match));
            Integer other = match.hit() && slot.identity() >= 0 ? kept.putIfAbsent(slot.identity(), mine) : null;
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

    /** Copies are numbered, so that no event pays for comparing commands. */
    private List<PreparedHandler> slotsOf(EventSpec spec) {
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
        Map<String, HookMatcher> matchers = new HashMap<>();
        List<PreparedHandler> prepared = new ArrayList<>();
        for (Handler handler : handlers) {
            prepared.add(new PreparedHandler(
                    handler,
                    matchers.computeIfAbsent(handler.matcher(), text -> new HookMatcher(text, spec)),
                    handler.type() == HandlerType.HTTP && !spec.takes(HandlerType.HTTP)
                            ? skip(spec.name() + " takes no HTTP handlers")
                            : null,
                    handler.text("if").isEmpty() ? null : IfRule.compile(handler.text("if")),
                    identities[prepared.size()]));
        }
        return prepared;
    }

    private static Match choose(
            PreparedHandler slot, HookEvent event, String subject, ScannedCall call, Session session) {
        Handler handler = slot.handler();
        String owner = handler.source().owner();
        if (handler.inactive() != null) {
            return skip(handler.inactive());
        }
        if (handler.layer() == Layer.AGENT && !event.agentType().equals(owner)) {
            return skip("It runs only inside the subagent " + owner);
        }
        if (handler.layer() == Layer.SKILL && !session.skills().contains(owner)) {
            return skip("The skill " + owner + " has not been invoked");
        }
        if (handler.layer() == Layer.SKILL && session.spent().contains(handler)) {
            return skip("It runs once a session, and has run");
        }
        Match match = slot.matcher().test(subject);
        if (match.hit() && slot.unheard() != null) {
            return slot.unheard();
        }
        return match.hit() && slot.condition() != null ? slot.condition().apply(call) : match;
    }

    private static Match skip(String why) {
        return new Match(Match.Answer.MISS, why);
    }
}

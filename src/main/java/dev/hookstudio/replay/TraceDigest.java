package dev.hookstudio.replay;

import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Fate;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.recording.Recorded;
import dev.hookstudio.text.Words;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The part of a trace that tables, filters and comparisons need. */
public record TraceDigest(HookWord hooks, @Nullable Fate fate, Signal signal) {
    /** The hooks' decision. If an answer is missing, only a block is certain. */
    public enum HookWord {
        NONE,
        ALLOW,
        ASK,
        DEFER,
        BLOCK,
        HALT,
        UNKNOWN
    }

    /** Only a few distinct digests exist, so the rows of a long replay share them. */
    private static final Map<TraceDigest, TraceDigest> SHARED = new ConcurrentHashMap<>();

    public static TraceDigest of(Trace trace) {
        var digest = new TraceDigest(
                word(trace),
                trace.ruling().map(Ruling::fate).orElse(null),
                trace.outcome().kind().signal());
        return SHARED.computeIfAbsent(digest, key -> digest);
    }

    static TraceDigest of(Recorded recorded, HookEvent event) {
        Fate fate = recorded.course().fate();
        var digest = new TraceDigest(
                recorded.blockedByHook() ? HookWord.BLOCK : HookWord.NONE,
                event.name().equals("PreToolUse") ? fate : null,
                fate == Fate.DENIED ? Signal.BLOCK : Signal.NONE);
        return SHARED.computeIfAbsent(digest, key -> digest);
    }

    public boolean isDecided() {
        return fate == Fate.DENIED || (hooks != HookWord.NONE && hooks != HookWord.UNKNOWN);
    }

    public boolean isUnknown() {
        return fate == null ? hooks == HookWord.UNKNOWN : fate == Fate.UNKNOWN;
    }

    public String label() {
        if (fate == null || hooks == HookWord.DEFER) {
            return hooks == HookWord.NONE && signal == Signal.ERROR ? "error" : Words.id(hooks);
        }
        return Words.id(fate) + (hooks == HookWord.HALT ? ", halt" : signal == Signal.ERROR ? ", error" : "");
    }

    /** The older result and this one as text, showing the part that differs. */
    public String since(TraceDigest older, String arrow) {
        if (fate == null || (older.fate != null && older.fate != fate)) {
            return older.label() + " " + arrow + " " + label();
        }
        return Words.id(older.hooks) + " " + arrow + " " + Words.id(hooks);
    }

    private static HookWord word(Trace trace) {
        if (trace.incomplete() && (trace.decision() != Decision.BLOCK || !trace.isBlocked())) {
            return HookWord.UNKNOWN;
        }
        return switch (trace.decision()) {
            case NONE -> trace.halts() ? HookWord.HALT : HookWord.NONE;
            case ALLOW -> HookWord.ALLOW;
            case ASK -> HookWord.ASK;
            case DEFER -> HookWord.DEFER;
            case BLOCK -> HookWord.BLOCK;
        };
    }
}

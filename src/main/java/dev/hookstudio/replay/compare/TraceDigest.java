package dev.hookstudio.replay.compare;

import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.text.Words;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The part of a trace that tables, filters and comparisons need. */
public record TraceDigest(HookVerdict hooks, @Nullable CallVerdict callVerdict, Signal signal) {
    /** The hooks' decision. If an answer is missing, only a block is certain. */
    public enum HookVerdict {
        NONE("no objection"),
        ALLOW("allowed"),
        ASK("asks"),
        DEFER("deferred"),
        BLOCK("blocked"),
        HALT("ends the turn"),
        UNKNOWN("unknown");

        private final String words;

        HookVerdict(String words) {
            this.words = words;
        }
    }

    /** Only a few distinct digests exist, so the rows of a long replay share them. */
    private static final Map<TraceDigest, TraceDigest> SHARED = new ConcurrentHashMap<>();

    public static TraceDigest of(Trace trace) {
        var digest = new TraceDigest(
                word(trace),
                trace.ruling().map(Ruling::callVerdict).orElse(null),
                trace.outcome().kind().signal());
        return SHARED.computeIfAbsent(digest, key -> digest);
    }

    static TraceDigest of(RecordedOutcome recorded, HookEvent event) {
        CallVerdict callVerdict = recorded.course().callVerdict();
        var digest = new TraceDigest(
                recorded.blockedByHook() ? HookVerdict.BLOCK : HookVerdict.NONE,
                event.name().equals("PreToolUse") ? callVerdict : null,
                callVerdict == CallVerdict.DENIED ? Signal.BLOCK : Signal.NONE);
        return SHARED.computeIfAbsent(digest, key -> digest);
    }

    public boolean isDecided() {
        return callVerdict == CallVerdict.DENIED || (hooks != HookVerdict.NONE && hooks != HookVerdict.UNKNOWN);
    }

    public boolean isUnknown() {
        return callVerdict == null ? hooks == HookVerdict.UNKNOWN : callVerdict == CallVerdict.UNKNOWN;
    }

    public String label() {
        if (callVerdict == null || hooks == HookVerdict.DEFER) {
            return hooks == HookVerdict.NONE && signal == Signal.ERROR ? "error" : hooks.words;
        }
        return Words.id(callVerdict)
                + (hooks == HookVerdict.HALT ? ", ends the turn" : signal == Signal.ERROR ? ", error" : "");
    }

    /** The older result and this one as text, showing the part that differs. */
    public String since(TraceDigest older) {
        if (callVerdict == null || (older.callVerdict != null && older.callVerdict != callVerdict)) {
            return older.label() + " → " + label();
        }
        return label() + "; hooks: " + older.hooksOnCall() + " → " + hooksOnCall();
    }

    private String hooksOnCall() {
        return hooks == HookVerdict.BLOCK ? Words.id(CallVerdict.DENIED) : hooks.words;
    }

    private static HookVerdict word(Trace trace) {
        if (trace.incomplete() && (trace.decision() != Decision.BLOCK || !trace.isBlocked())) {
            return HookVerdict.UNKNOWN;
        }
        return switch (trace.decision()) {
            case NONE -> trace.halts() ? HookVerdict.HALT : HookVerdict.NONE;
            case ALLOW -> HookVerdict.ALLOW;
            case ASK -> HookVerdict.ASK;
            case DEFER -> HookVerdict.DEFER;
            case BLOCK -> HookVerdict.BLOCK;
        };
    }
}

package dev.hookstudio.replay.gate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * One thing that differs between two versions, and what the evidence says of it.
 *
 * @param accepted the reason that it was accepted for; empty if it was not
 */
public record GateItem(Differing subject, Judgement judgement, Optional<String> accepted) {
    /** The classes of a difference, in the order in which they are listed. */
    public enum GateClass {
        /** A change by which something is no longer blocked, or no longer asked. */
        LOST_PROTECTION,
        CHANGE,
        UNTESTED,
        HARMLESS;

        public String title() {
            return Words.id(this).replace('_', ' ');
        }
    }

    /**
     * A handler, a rule or a setting.
     *
     * @param how what became of it, such as "is gone"
     * @param parts each part that differs, with the checksums of its two versions
     */
    public record Differing(String what, String how, Path file, int line, Map<String, String> parts) {}

    /**
     * A class, and the reason for it. Sentences have no full stop.
     *
     * @param remedy what would test it; empty unless it is untested
     * @param said what a failing handler printed. It may repeat an event, so it is not for sharing
     */
    public record Judgement(GateClass kind, String why, String remedy, String said) {
        static Judgement harmless(String why) {
            return new Judgement(GateClass.HARMLESS, why, "", "");
        }

        static Judgement untested(String why, String remedy) {
            return new Judgement(GateClass.UNTESTED, why, remedy, "");
        }
    }

    public GateClass kind() {
        return judgement.kind();
    }

    boolean isChange() {
        return kind() == GateClass.LOST_PROTECTION || kind() == GateClass.CHANGE;
    }

    public boolean isUntested() {
        return kind() == GateClass.UNTESTED;
    }

    public boolean isHarmless() {
        return kind() == GateClass.HARMLESS;
    }

    public GateItem acceptedFor(String reason) {
        return new GateItem(subject, judgement, Optional.of(reason));
    }

    public boolean fails() {
        return !isHarmless() && accepted.isEmpty();
    }

    /** Such as "Lost protection, accepted". */
    public String standing() {
        return Words.capital(kind().title()) + (accepted.isPresent() ? ", accepted" : "");
    }

    /** What differs, as a sentence without its full stop. */
    public String title() {
        return subject.what() + " " + subject.how();
    }

    /** The reason for its class and, while it is untested and not accepted, what would test it. */
    public String explanation() {
        return judgement.why() + "." + (fails() && !judgement.remedy().isEmpty() ? " " + judgement.remedy() + "." : "");
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("what", title())
                .put("file", subject.file().toString())
                .put("line", subject.line())
                .put("why", judgement.why());
        json.set("differs", Json.array(subject.parts().keySet()));
        if (isUntested()) {
            json.put("remedy", judgement.remedy()).put("said", judgement.said());
        } else if (isChange()) {
            json.put("lostProtection", kind() == GateClass.LOST_PROTECTION);
        }
        accepted.ifPresent(reason -> json.put("accepted", reason));
        return json;
    }
}

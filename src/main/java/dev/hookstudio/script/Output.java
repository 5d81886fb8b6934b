package dev.hookstudio.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** What a handler prints. */
public sealed interface Output {
    Output UNKNOWN = new Unknown();

    /** Plain text, with "…" for each unknown part. */
    record Message(String text) implements Output {}

    /**
     * A JSON object. A member that is computed is a POJO node.
     *
     * @param open whether it may have further members
     */
    record PrintedObject(ObjectNode value, boolean open) implements Output {
        public JsonNode specific() {
            return value.path("hookSpecificOutput");
        }

        /** Whether it denies, blocks or asks, in any field that people use for that, valid or not. */
        public boolean refuses() {
            return says("deny") || says("block") || says("ask");
        }

        /** Whether it approves the call, in a field that counts. */
        public boolean allows() {
            return value.path("decision").asText().equals("approve")
                    || specific().path("permissionDecision").asText().equals("allow")
                    || specific().at("/decision/behavior").asText().equals("allow");
        }

        public boolean says(String decision) {
            return decisions().anyMatch(node -> node.asText().equals(decision));
        }

        public Stream<JsonNode> decisions() {
            return Stream.of(value, specific())
                    .flatMap(owner -> Stream.of(
                            owner.path("decision"),
                            owner.path("permissionDecision"),
                            owner.path("decision").path("behavior")));
        }
    }

    /** An object that is printed, but not as JSON. */
    record NotJson(String text) implements Output {}

    /** The event itself, after the code has changed it. */
    record ChangedEvent() implements Output {}

    /** Output that could not be worked out. It may be empty. */
    record Unknown() implements Output {}
}

package dev.hookstudio.replay.compare;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.Outcome;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** An input or message that differs between two versions for one event. A side without one is empty. */
public record Difference(Part part, String before, String after) {
    /** What differs. */
    public enum Part {
        INPUT("updatedInput", "The input"),
        TO_CLAUDE("toClaude", "For Claude"),
        TO_USER("toUser", "For you");

        private final String field;
        private final String title;

        Part(String field, String title) {
            this.field = field;
            this.title = title;
        }

        public String field() {
            return field;
        }

        public String title() {
            return title;
        }
    }

    private static final int LEAD_CHARS = 20;

    static List<Difference> between(Trace before, Trace after) {
        List<Difference> all = new ArrayList<>();
        // Compared as JSON, so that key order is ignored. A blocked call's input is never used.
        if (!before.isBlocked() && !after.isBlocked() && !input(before).equals(input(after))) {
            all.add(new Difference(Part.INPUT, Json.compact(input(before)), Json.compact(input(after))));
        }
        addText(Part.TO_CLAUDE, toClaude(before), toClaude(after), all);
        addText(Part.TO_USER, before.toUser(), after.toUser(), all);
        return all;
    }

    /** Both sides on one line each, with secrets masked, starting just before the first difference. */
    public Difference excerpt(int maxChars) {
        String was = Secrets.mask(before);
        String now = Secrets.mask(after);
        int from = Math.max(0, Arrays.mismatch(was.toCharArray(), now.toCharArray()) - LEAD_CHARS);
        int start = was.length() <= maxChars && now.length() <= maxChars ? 0 : from;
        return new Difference(part, excerpt(was, start, maxChars), excerpt(now, start, maxChars));
    }

    private static String excerpt(String text, int from, int maxChars) {
        return text.isEmpty()
                ? "(nothing)"
                : (from > 0 ? "…" : "")
                        + Words.printable(Words.brief(text.substring(from).replace('\n', ' '), maxChars));
    }

    private static void addText(Part part, List<String> before, List<String> after, List<Difference> all) {
        // Handlers run in parallel, so the order of their messages means nothing.
        if (!before.stream().sorted().toList().equals(after.stream().sorted().toList())) {
            all.add(new Difference(part, String.join("\n", before), String.join("\n", after)));
        }
    }

    private static List<String> toClaude(Trace trace) {
        return Stream.concat(trace.toClaude().stream(), trace.later().stream()).toList();
    }

    /** The input that the tool gets. A PermissionRequest handler is the last that can rewrite it. */
    private static JsonNode input(Trace trace) {
        if (trace.outcome() instanceof Outcome.OfCall call
                && call.request() != null
                && call.request().updatedInput() != null) {
            return call.request().updatedInput();
        }
        return requireNonNullElse(trace.updatedInput(), trace.event().toolInput());
    }
}

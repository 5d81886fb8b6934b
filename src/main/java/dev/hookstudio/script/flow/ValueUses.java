package dev.hookstudio.script.flow;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records what code compares, parses and runs, in any language. */
public final class ValueUses {
    private final ControlFlow flow;
    private final @Nullable String event;

    ValueUses(ControlFlow flow, @Nullable String event) {
        this.flow = flow;
        this.event = event;
    }

    /** Compares two texts, of which either may be a field of the event. */
    public Condition equal(String left, String right, FactCollector facts, Span span) {
        compares(left, true, right, facts, span);
        compares(right, true, left, facts, span);
        String one = withKnownValues(left);
        String other = withKnownValues(right);
        return (one + other).contains(PartialText.GAP)
                ? Condition.about(left + right)
                : Condition.of(one.equals(other));
    }

    public Condition contains(String whole, String part, FactCollector facts, Span span) {
        compares(whole, false, part, facts, span);
        uses(whole, facts, span);
        return Condition.about(whole + part);
    }

    /** Records a fact if the text is an argument that was never passed. */
    public void uses(String text, FactCollector facts, Span span) {
        if (TextGaps.isMissingArgument(text)) {
            parses(text, facts, span);
        }
    }

    /** Records a fact if the text, which is parsed as JSON, is an unset variable or a missing argument. */
    public void parses(String text, FactCollector facts, Span span) {
        TextGaps.unsetName(text)
                .ifPresent(name -> flow.note(facts, span, at -> new ScriptFact.ExpectsInput(name.substring(1), at)));
    }

    /** Fills in values that are the same on every run: the event's name, and missing arguments. */
    public String withKnownValues(String text) {
        return event != null && text.equals(TextGaps.of("hook_event_name"))
                ? event
                : TextGaps.isMissingArgument(text) ? "" : text;
    }

    private void compares(String field, boolean whole, String text, FactCollector facts, Span span) {
        if (text.contains(PartialText.GAP)) {
            return;
        }
        flow.printing().comparesWith(text);
        TextGaps.field(field)
                .ifPresent(path -> flow.note(facts, span, at -> new ScriptFact.Compares(path, whole, text, at)));
        if (whole && TextGaps.headOf(field).isPresent()) {
            new FieldUses(flow, facts, span).startsWith(field, text);
        } else if (field.equals(TextGaps.of("tool_name")) && !text.equals("Bash")) {
            flow.approvals().forget();
        } else if (!text.isEmpty()) {
            flow.approvals().tested(field, !whole, facts, span);
        }
    }

    public void runs(List<PartialText> command, FactCollector facts, Span span) {
        var words = command.stream()
                .map(word -> new ScriptFact.Runs.ExpandedWord(
                        TextGaps.shown(word.text()), facts.place().apply(word.span())))
                .toList();
        flow.note(facts, span, at -> new ScriptFact.Runs(words, flow.reach(), at));
    }
}

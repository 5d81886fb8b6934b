package dev.hookstudio.script.flow;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Collects the facts about one script or command.
 *
 * @param file the script; null for a handler's command
 * @param place maps a span in the code being walked, which may be inline code, to a span in {@code text}
 */
public record FactCollector(@Nullable Path file, String text, Collection<ScriptFact> found, UnaryOperator<Span> place) {
    /** Compares by identity, because the collected facts keep changing. */
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    public void add(Span span, Function<Span, ScriptFact> fact) {
        found.add(fact.apply(place.apply(span)));
    }

    public void reads(String name, Span span, ProcessScope scope) {
        reads(name, ScriptFact.ReadsVariable.Need.OPTIONAL, span, scope);
    }

    public void reads(String name, ScriptFact.ReadsVariable.Need use, Span span, ProcessScope scope) {
        if (name.contains(PartialText.GAP)) {
            add(span, ScriptFact.ReadsUnknownVariable::new);
        } else if (!name.isEmpty() && !scope.assigned(name)) {
            add(span, at -> new ScriptFact.ReadsVariable(name, use, at));
        }
    }

    /**
     * A collector for inline code, as in {@code bash -c '…'}. If quoting or expansion changed the code, its facts point
     * at the whole word.
     */
    public FactCollector inline(PartialText code) {
        Span word = place.apply(code.span());
        int offset = word.of(text).indexOf(code.text());
        int start = word.start() + offset;
        return new FactCollector(
                file, text, found, span -> offset < 0 ? word : new Span(start + span.start(), start + span.end()));
    }
}

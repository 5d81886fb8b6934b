package dev.hookstudio.replay;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Layer;
import dev.hookstudio.recording.Incident;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.compare.TraceDigest;
import dev.hookstudio.replay.why.RecordedRows;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The filter language. All terms must match, and a leading minus negates a term. */
public final class Filter implements Predicate<StepRow> {
    public static final String HELP =
            "event: tool: agent: session: handler: layer: outcome: decision: exit: slower-than: is:changed is:different is:error is:prevented is:unknown, or free text. A leading - negates";
    private static final List<String> MATCH_KEYS = List.of("event", "tool", "agent", "session", "handler", "layer");
    private static final List<String> RESULT_KEYS = List.of("outcome", "decision", "exit", "slower-than", "is");
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"]++|\"[^\"]*+\"?)++");
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)(ms|s)?");

    private enum RowState {
        CHANGED,
        DIFFERENT,
        ERROR,
        PREVENTED,
        UNKNOWN
    }

    private final List<Predicate<StepRow>> terms;

    private Filter(List<Predicate<StepRow>> terms) {
        this.terms = terms;
    }

    /** Throws an {@link InputException} that names the invalid term. */
    public static Filter parse(String query) {
        return parse(query, true);
    }

    /** Parses a query that selects events before they run, and so cannot refer to results. */
    public static Filter beforeRunning(String query) {
        return parse(query, false);
    }

    private static Filter parse(String query, boolean hasResults) {
        return new Filter(WORD.matcher(query)
                .results()
                .map(word -> term(word.group(), hasResults))
                .toList());
    }

    public boolean isEmpty() {
        return terms.isEmpty();
    }

    @Override
    public boolean test(StepRow row) {
        return terms.stream().allMatch(term -> term.test(row));
    }

    /** Where nothing is run or compared, the recording is the only word on what hooks did, so it may match too. */
    public Predicate<ReplayStep> onSteps(Replay replay) {
        var recorded = new RecordedRows(replay.config());
        boolean orRecorded = replay.matchOnly() && !replay.compares();
        return step -> isEmpty()
                || test(StepRow.of(step))
                || (orRecorded && !Incident.of(step.entry()).isEmpty() && test(recorded.of(step)));
    }

    private static Predicate<StepRow> term(String word, boolean hasResults) {
        // A word such as --force is text to search for, not a negation.
        boolean negated = word.length() > 1 && word.startsWith("-") && !word.startsWith("--");
        String rest = negated ? word.substring(1) : word;
        String key = rest.substring(0, Math.max(rest.indexOf(':'), 0)).toLowerCase(Locale.ROOT);
        Predicate<StepRow> term;
        if (!hasResults && RESULT_KEYS.contains(key)) {
            throw new InputException(
                    "--only picks events before they run, when " + key + ": is not known. Use --filter for it");
        }
        if (MATCH_KEYS.contains(key) || RESULT_KEYS.contains(key)) {
            term = keyed(key, rest.substring(rest.indexOf(':') + 1).replace("\"", ""));
        } else {
            Pattern text = Pattern.compile(
                    rest.replace("\"", ""), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
            term = row -> text.matcher(row.subject()).find()
                    || text.matcher(row.event()).find()
                    || text.matcher(row.tool()).find();
        }
        return negated ? term.negate() : term;
    }

    private static Predicate<StepRow> keyed(String key, String value) {
        if (value.isEmpty()) {
            throw new InputException("The filter word " + key + ": needs a value");
        }
        String lower = value.toLowerCase(Locale.ROOT);
        return switch (key) {
            case "event" -> row -> row.event().equalsIgnoreCase(value);
            case "tool" -> row -> row.tool().equalsIgnoreCase(value);
            case "agent" -> row -> row.agent().equalsIgnoreCase(value);
            case "session" -> row -> row.session().startsWith(value);
            case "handler" -> {
                // guard finds guard.sh, and not safeguard.sh.
                Pattern name =
                        Pattern.compile("(?<![\\w-])" + Pattern.quote(value) + "(?![\\w-])", Pattern.CASE_INSENSITIVE);
                yield row -> row.reached().stream()
                        .anyMatch(handler -> name.matcher(handler.target()).find()
                                || name.matcher(handler.name()).find());
            }
            case "exit" -> {
                if (!value.matches("\\d{1,3}")) {
                    throw new InputException("exit: takes a number, not " + value);
                }
                int code = Integer.parseInt(value);
                yield row -> row.exits().contains(code);
            }
            case "layer" -> {
                Layer layer = oneOf(key, lower, Layer.values());
                yield row -> row.layers().contains(layer);
            }
            case "outcome" -> {
                CallVerdict callVerdict = oneOf(key, lower, CallVerdict.values());
                yield row -> row.now().callVerdict() == callVerdict;
            }
            case "decision" -> {
                TraceDigest.HookVerdict word =
                        oneOf(key, lower.equals("deny") ? "block" : lower, TraceDigest.HookVerdict.values());
                yield row -> row.now().hooks() == word;
            }
            case "slower-than" -> {
                Matcher time = TIME.matcher(lower);
                if (!time.matches()) {
                    throw new InputException("slower-than: takes a time such as 200ms or 1.5s, not " + value);
                }
                double millis = Double.parseDouble(time.group(1)) * ("s".equals(time.group(2)) ? 1000 : 1);
                yield row -> row.millis() > millis;
            }
            default ->
                switch (oneOf(key, lower, RowState.values())) {
                    case CHANGED -> row -> row.change().isSure();
                    case DIFFERENT -> row -> row.change().isInformational();
                    case ERROR -> StepRow::error;
                    case PREVENTED -> StepRow::prevented;
                    case UNKNOWN ->
                        row -> row.change() == Change.UNKNOWN || row.now().isUnknown();
                };
        };
    }

    private static <T extends Enum<T>> T oneOf(String key, String value, T[] known) {
        return Stream.of(known)
                .filter(one -> Words.id(one).equals(value))
                .findFirst()
                .orElseThrow(() -> new InputException(key + ": takes one of "
                        + Stream.of(known).map(Words::id).collect(joining(", ")) + ", not " + value));
    }
}

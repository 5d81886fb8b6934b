package dev.hookstudio.script.jq;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.FieldUses;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Works out which fields of the event a jq filter reads, and what it prints. */
public final class JqFilter {
    /** In the arguments of these, {@code .} is no longer the filter's input. */
    private static final String ITERATORS =
            "map map_values any all with_entries reduce foreach def sort_by group_by unique_by walk sub gsub";

    private static final int TOKEN_LIMIT = 600;

    private final List<PartialText> tokens;
    private final Map<String, String> variables;
    private final ControlFlow flow;
    private final FactCollector facts;

    /** @param variables the known values of {@code --arg}, by their names with the dollar */
    public JqFilter(String code, Map<String, String> variables, ControlFlow flow, FactCollector facts) {
        this.variables = variables;
        List<PartialText> all = JqProgram.tokens(TextGaps.plain(code));
        this.tokens = all.size() > TOKEN_LIMIT ? List.of() : all;
        this.flow = flow;
        this.facts = facts;
    }

    /** Hands on what the filter prints, within the branches that its {@code select} and {@code if} make. */
    public void run(String input, Consumer<String> output) {
        pipeline(0, tokens.size(), input, output);
    }

    /** Only the last stage is followed into its branches, so that no stage is walked twice. */
    private void pipeline(int start, int end, String input, Consumer<String> output) {
        int pipe = separators(start, end, "|").get(0);
        Consumer<String> next = pipe == end ? output : text -> pipeline(pipe + 1, end, text, output);
        if (pipe == end && text(start).equals("if") && closes(start, pipe)) {
            choice(start, end - 1, input, output);
        } else if (pipe == end && text(start).equals("(") && closes(start, pipe)) {
            pipeline(start + 1, end - 1, input, output);
        } else if (text(start).equals("select") && closes(start + 1, pipe)) {
            pipeline(start + 2, pipe - 1, input, test -> {});
            flow.fork(Condition.about(input), () -> next.accept(input), () -> {});
        } else if (!text(start).equals("empty")) {
            next.accept(stage(start, pipe, input));
        }
    }

    /** From an {@code if} or {@code elif} up to its {@code end}. */
    private void choice(int start, int end, String input, Consumer<String> output) {
        int then = separators(start + 1, end, "then").get(0);
        int rest = Math.min(
                separators(then, end, "else").get(0),
                separators(then, end, "elif").get(0));
        pipeline(start + 1, then, input, test -> {});
        flow.fork(Condition.about(input), () -> pipeline(Math.min(then + 1, rest), rest, input, output), () -> {
            if (text(rest).equals("elif")) {
                choice(rest, end, input, output);
            } else if (rest < end) {
                pipeline(rest + 1, end, input, output);
            }
        });
    }

    /** Whether the bracket at {@code start} is closed by the last token before {@code end}, and by no earlier one. */
    private boolean closes(int start, int end) {
        int depth = 0;
        for (int at = start; at < end; at++) {
            depth += nesting(at);
            if (depth == 0) {
                return at > start && at == end - 1;
            }
        }
        return false;
    }

    private int nesting(int at) {
        return isOneOf(text(at), "( [ { if") ? 1 : isOneOf(text(at), ") ] } end") ? -1 : 0;
    }

    private String stage(int start, int end, String input) {
        if (text(start).equals("(")
                && closes(start, end)
                && separators(start + 1, end - 1, "|").size() == 1) {
            return stage(start + 1, end - 1, input);
        }
        List<String> paths =
                TextGaps.field(input).map(base -> reads(start, end, base)).orElse(List.of());
        if (text(start).equals("{") && text(end - 1).equals("}")) {
            return object(start, end, 0);
        }
        if (end == start + 1 && text(start).equals(".")) {
            return input;
        }
        if (text(start + 1).equals("(") && text(start + 2).startsWith("\"")) {
            var uses = new FieldUses(flow, facts, tokens.get(start + 2).span());
            String argument = text(start + 2).substring(1);
            if (text(start).equals("startswith")) {
                uses.startsWith(input, argument);
            } else if (text(start).equals("test")) {
                uses.matchesRegex(input, argument.replace("\\\\", "\\"));
            }
        }
        int after = pathEnd(start);
        if (!paths.isEmpty() && after > start) {
            if (input.equals(TextGaps.EVENT) && isAssignment(after)) {
                return TextGaps.CHANGED_EVENT;
            }
            if (paths.size() == 1 && (after == end || (after + 3 == end && isAlternative(after)))) {
                return TextGaps.of(paths.get(0));
            }
            if (isAlternative(after)
                    && tokens.subList(start, end).stream()
                            .allMatch(token -> token.text().matches("[.\"/?].*|empty"))) {
                return TextGaps.mainOf(paths.stream()).map(TextGaps::of).orElse(TextGaps.DERIVED);
            }
        }
        return TextGaps.derived(input);
    }

    private List<String> reads(int start, int end, String base) {
        List<String> paths = new ArrayList<>();
        Span choice = null;
        int at = start;
        while (at < end && !isOneOf(text(at), ITERATORS + " |")) {
            int after = pathEnd(at);
            boolean isSuffix = at > start
                    && touchesPrevious(at)
                    && (isOneOf(text(at - 1), "] ) ?")
                            || text(at - 1).startsWith("$")
                            || text(at - 1).equals("env"));
            if (after > at && !isSuffix) {
                choice = at > 1 && isAlternative(at - 2) && choice != null
                        ? choice
                        : tokens.get(at).span();
                paths.add(read(at, after, base, choice));
            }
            at = Math.max(at + 1, after);
        }
        return paths;
    }

    private String read(int start, int end, String base, Span choice) {
        String path = base;
        for (PartialText token : tokens.subList(start, end)) {
            if (!token.text().equals("?")) {
                String field = path.isEmpty() ? token.text().substring(1) : path + token.text();
                if (!isAssignment(end)) {
                    Span name = new Span(token.span().start() + 1, token.span().end());
                    flow.note(
                            facts,
                            name,
                            at -> new ScriptFact.ReadsField(field, facts.place().apply(choice), at));
                }
                path = field;
            }
        }
        if (text(end).equals("=") && text(end + 1).equals("=") && text(end + 2).startsWith("\"")) {
            PartialText string = tokens.get(end + 2);
            flow.valueUses().equal(TextGaps.of(path), string.text().substring(1), facts, string.span());
        }
        return path;
    }

    /** The object as JSON, with gaps. */
    private String object(int start, int end, int depth) {
        List<String> members = new ArrayList<>();
        int from = start + 1;
        for (int comma : separators(from, end - 1, ",")) {
            String key = text(from).startsWith("\"") || text(from).startsWith("$")
                    ? text(from).substring(1)
                    : text(from);
            if (from < comma) {
                if (key.equals("(")
                        || depth > 8
                        || isOneOf(key, "} +")
                        || separators(start, end, "+").size() > 1) {
                    return PartialText.GAP;
                }
                members.add('"' + key + "\":"
                        + (text(from + 1).equals(":") ? value(from + 2, comma, depth) : PartialText.GAP));
            }
            from = comma + 1;
        }
        return "{" + String.join(",", members) + "}";
    }

    private String value(int start, int end, int depth) {
        String first = text(start);
        if (first.equals("{") && text(end - 1).equals("}")) {
            return object(start, end, depth + 1);
        }
        if (end != start + 1) {
            return PartialText.GAP;
        }
        if (variables.containsKey(first)) {
            return '"' + variables.get(first) + '"';
        }
        return first.startsWith("\"")
                ? first.replace('\n', ' ') + '"'
                : isOneOf(first, "true false null") ? first : PartialText.GAP;
    }

    /** The indexes of a separator outside all brackets, followed by {@code end}. */
    private List<Integer> separators(int start, int end, String sign) {
        List<Integer> found = new ArrayList<>();
        int depth = 0;
        for (int at = start; at < end; at++) {
            depth += nesting(at);
            if (depth == 0 && text(at).equals(sign) && !text(at + 1).equals("=")) {
                found.add(at);
            }
        }
        found.add(end);
        return found;
    }

    private int pathEnd(int start) {
        int at = start;
        while ((text(at).length() > 1 && text(at).startsWith(".")) || (at > start && text(at).equals("?"))) {
            if (at > start && !touchesPrevious(at)) {
                break;
            }
            at++;
        }
        return at;
    }

    private boolean touchesPrevious(int at) {
        return tokens.get(at - 1).span().end() == tokens.get(at).span().start();
    }

    private boolean isAlternative(int at) {
        return text(at).equals("/") && text(at + 1).equals("/");
    }

    private boolean isAssignment(int at) {
        return isOneOf(text(at), "| +")
                ? text(at + 1).equals("=")
                : text(at).equals("=") && !text(at + 1).equals("=");
    }

    private String text(int index) {
        return JqProgram.text(tokens, index);
    }
}

package dev.hookstudio.sandbox.watch;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptFact.ReadsUnknownVariable;
import dev.hookstudio.script.ScriptFacts;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which variables a handler may read by a name that it computes. Such a name comes from somewhere: it is written, whole
 * or as a beginning or end like {@code AWS_}, in the handler's code or a file that it reads, or its input refers to it.
 *
 * @param computes whether the code reads any variable other than by its plain name
 * @param takesAll whether it goes through the whole environment, with no sign of choosing by name
 * @param onlyExpands whether all it does is replace each {@code $NAME} in a text
 */
record ComputedVariables(boolean computes, boolean takesAll, boolean onlyExpands, List<String> code) {
    private static final Pattern WORD = Pattern.compile("\\w{2,}+");
    private static final Pattern REFERENCE = Pattern.compile("(?<=\\$|\\$\\{)\\w++");
    /** In a tool call a name is a whole value or a reference. Any other word there, as in {@code CI=1 make}, is none. */
    private static final Pattern NAME_IN_INPUT = Pattern.compile(REFERENCE + "|(?<=\")\\w++(?=\")");

    private static final Pattern EXPANSION = Pattern.compile("expandvars|envsubst");
    private static final Pattern WALK = Pattern.compile("""
            (?:^|[(`;&|]|\\bif)\\s*+(?:env|printenv|set|compgen -[ev]|(?:declare|export) -p)\\s*+[|)`]\
            |\\benviron\\.(?:items|keys|values)\\(|\\bfor \\w+ in (?:os\\.)?environ\\b\
            |\\bObject\\.(?:entries|keys|values)\\(process\\.env\\)|\\bfor \\(.* in process\\.env\\)""");
    /** As in {@code env | grep AWS_}. */
    private static final Pattern NAME = Pattern.compile("[A-Z]{2,}_|_[A-Z]{2,}|[\"'^ ][A-Z]{3,}\\b");

    static ComputedVariables in(HandlerFacts facts) {
        List<String> code =
                facts.scripts().stream().map(ScriptFacts::withoutCommentLines).toList();
        List<String> reads = facts.scripts().stream()
                .flatMap(script -> script.all(ReadsUnknownVariable.class).stream()
                        .map(read -> linesAt(script.text(), read.span().start())))
                .toList();
        boolean takesAll = reads.stream()
                .anyMatch(lines ->
                        WALK.matcher(lines).find() && !NAME.matcher(lines).find());
        boolean onlyExpands = facts.scripts().stream()
                .allMatch(script -> script.all(ReadsUnknownVariable.class).stream()
                        .allMatch(read ->
                                EXPANSION.matcher(read.span().of(script.text())).find()));
        return new ComputedVariables(!reads.isEmpty(), takesAll, onlyExpands, code);
    }

    /** A loop tests the name on its own line or the next. */
    private static String linesAt(String text, int offset) {
        return text.substring(text.lastIndexOf('\n', offset) + 1)
                .lines()
                .limit(2)
                .collect(joining("\n"));
    }

    /** Tests a variable's name, given the run's input and the files that it read. */
    Predicate<String> mayRead(String input, Stream<String> files) {
        Set<String> words = Stream.concat(
                        NAME_IN_INPUT.matcher(input).results(),
                        Stream.concat(code.stream(), files)
                                .flatMap(text -> (onlyExpands ? REFERENCE : WORD)
                                        .matcher(text)
                                        .results()))
                .map(MatchResult::group)
                .collect(toSet());
        List<String> parts = words.stream()
                .filter(word -> word.startsWith("_") != word.endsWith("_"))
                .toList();
        return name -> words.contains(name)
                || parts.stream().anyMatch(part -> part.endsWith("_") ? name.startsWith(part) : name.endsWith(part));
    }
}

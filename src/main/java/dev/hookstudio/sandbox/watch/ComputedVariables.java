package dev.hookstudio.sandbox.watch;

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
 * or as a beginning or end like {@code AWS_}, in the handler's code, its input or a file that it reads.
 *
 * @param computes whether the code reads any variable other than by its plain name
 * @param takesAll whether it goes through the whole environment, with no sign of choosing by name
 */
record ComputedVariables(boolean computes, boolean takesAll, List<String> code) {
    private static final Pattern WORD = Pattern.compile("\\w{2,}+");
    private static final Pattern BY_TEXT = Pattern.compile("\\b(?:eval|expandvars|envsubst|(?:declare|local) -n)\\b");
    private static final Pattern WALK = Pattern.compile("""
            (?:^|[(`;&|]|\\bif)\\s*+(?:env|printenv|set|compgen -[ev]|(?:declare|export) -p)\\s*+[|)`]\
            |\\benviron\\.(?:items|keys|values)\\(|\\bfor \\w+ in (?:os\\.)?environ\\b\
            |\\bObject\\.(?:entries|keys|values)\\(process\\.env\\)|\\bfor \\(.* in process\\.env\\)""");
    /** As in {@code env | grep AWS_}. */
    private static final Pattern NAME = Pattern.compile("[A-Z]{2,}_|_[A-Z]{2,}|[\"'^ ][A-Z]{3,}\\b");

    static ComputedVariables in(HandlerFacts facts) {
        List<String> code = facts.scripts().stream().map(ScriptFacts::text).toList();
        List<String> lines = code.stream()
                .flatMap(String::lines)
                .filter(line -> !line.strip().startsWith("#") && !line.strip().startsWith("//"))
                .toList();
        boolean computes = !facts.all(ReadsUnknownVariable.class).isEmpty();
        boolean takesAll = false;
        for (int i = 0; i < lines.size(); i++) {
            boolean walks = WALK.matcher(lines.get(i)).find();
            computes |= walks || BY_TEXT.matcher(lines.get(i)).find();
            // A loop tests the name on its own line or the next.
            takesAll |= walks
                    && lines.subList(i, Math.min(i + 2, lines.size())).stream().noneMatch(NAME.asPredicate());
        }
        return new ComputedVariables(computes, takesAll, code);
    }

    /** Tests a variable's name, given the other texts that the run saw. */
    Predicate<String> mayRead(Stream<String> seen) {
        Set<String> words = Stream.concat(code.stream(), seen)
                .flatMap(text -> WORD.matcher(text).results().map(MatchResult::group))
                .collect(toSet());
        List<String> parts = words.stream()
                .filter(word -> word.startsWith("_") || word.endsWith("_"))
                .toList();
        return name -> words.contains(name)
                || parts.stream().anyMatch(part -> part.endsWith("_") ? name.startsWith(part) : name.endsWith(part));
    }
}

package dev.hookstudio.replay.diff;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The lines of Python or JavaScript that say which files it reads, in any branch. A name that it only compares with,
 * such as that of a file which it protects, stands on other lines.
 */
final class ReadingLines {
    private static final Pattern READS = Pattern.compile("(?i)(open|read|load)\\w{0,40}\\(");
    private static final Pattern ASSIGNS =
            Pattern.compile(" *+(?:export )?(?:const |let |var )?(\\w++)(?::[^=]*+)? *+=(?!=)");
    private static final Pattern WORD = Pattern.compile("\\w+");

    private ReadingLines() {}

    /** Each line that reads, and those that set its variables. A path that is joined from parts also comes whole. */
    static Stream<String> of(String code) {
        List<String> lines =
                code.replace('\t', ' ').replaceAll("([(,]) *+\\R", "$1").lines().toList();
        Map<String, List<String>> assignments = lines.stream().collect(groupingBy(ReadingLines::assigned));
        List<String> found =
                lines.stream().filter(READS.asPredicate()).collect(Collectors.toCollection(ArrayList::new));
        for (int at = 0; at < found.size(); at++) {
            WORD.matcher(found.get(at))
                    .results()
                    .map(MatchResult::group)
                    .forEach(word ->
                            Optional.ofNullable(assignments.remove(word)).ifPresent(found::addAll));
        }
        return found.stream().flatMap(line -> Stream.of(line, line.replaceAll("[\"']\\)? *+[,/] *+[\"']", "/")));
    }

    private static String assigned(String line) {
        var assignment = ASSIGNS.matcher(line);
        return assignment.lookingAt() ? assignment.group(1) : "";
    }
}

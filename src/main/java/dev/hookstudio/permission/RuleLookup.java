package dev.hookstudio.permission;

import dev.hookstudio.model.PermissionRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Files rules under a text that each call they match must hold: a command's first words, a name in a path, a host or a
 * tool. So a rule is compared with a few others, not with all.
 */
final class RuleLookup {
    /** A rule that is loaded and can match. */
    record ParsedRule(PermissionRule rule, RuleForm form) {}

    private static final int MAX_WORDS = 12;
    private static final Pattern PLAIN_WORD = Pattern.compile("[^*;|&]++");
    private static final Pattern PLAIN_NAME = Pattern.compile("(?!\\.$|~$)[^*?\\[\\\\]++");

    private final Map<String, List<ParsedRule>> filed = new HashMap<>();

    /** Of the repeats in one list, only the first is filed. */
    RuleLookup(List<PermissionRule> rules) {
        Set<PermissionRule.RuleKey> seen = new HashSet<>();
        for (PermissionRule rule : rules) {
            if (rule.isActive() && seen.add(rule.key())) {
                RuleForm form = RuleForm.parse(rule.list(), rule.text());
                keyOf(form)
                        .ifPresent(key -> filed.computeIfAbsent(key, any -> new ArrayList<>())
                                .add(new ParsedRule(rule, form)));
            }
        }
    }

    Stream<ParsedRule> find(Stream<String> keys) {
        return keys.distinct().flatMap(key -> filed.getOrDefault(key, List.of()).stream());
    }

    static Stream<String> toolKeys(String tool) {
        return Stream.of("tool:" + tool, "tool:");
    }

    static Stream<String> hostKeys(String host) {
        return Stream.of("host:" + host, "host:");
    }

    static Stream<String> pathKeys(List<String> names) {
        return Stream.concat(names.stream(), Stream.of("")).map(name -> "path:" + name);
    }

    static Stream<String> commandKeys(String command) {
        List<String> words = firstWords(command);
        return IntStream.rangeClosed(0, words.size()).mapToObj(count -> commandKey(words.subList(0, count)));
    }

    private static Optional<String> keyOf(RuleForm form) {
        if (form instanceof RuleForm.ToolNames tools) {
            return Optional.of("tool:" + unlessWild(tools.glob()));
        } else if (form instanceof RuleForm.FieldValue value) {
            return Optional.of("tool:" + value.tool());
        } else if (form instanceof RuleForm.Unstudied other) {
            return Optional.of("tool:" + other.tool());
        } else if (form instanceof RuleForm.Hosts hosts) {
            return Optional.of("host:" + unlessWild(hosts.glob()));
        } else if (form instanceof RuleForm.Commands commands) {
            return Optional.of(commandKey(firstWords(commands.pattern().stem())));
        } else if (form instanceof RuleForm.Paths paths && !paths.exception()) {
            return Optional.of("path:"
                    + Stream.of(paths.written().split("/", -1))
                            .filter(PLAIN_NAME.asMatchPredicate())
                            .reduce("", (earlier, later) -> later));
        }
        return Optional.empty();
    }

    private static String unlessWild(String glob) {
        return glob.contains("*") ? "" : glob;
    }

    private static String commandKey(List<String> words) {
        return "command:" + String.join(" ", words);
    }

    /** Stops at a wildcard, and at an operator, around which spaces do not count. */
    private static List<String> firstWords(String command) {
        return Stream.of(command.strip().split(" +", MAX_WORDS + 1))
                .limit(MAX_WORDS)
                .takeWhile(PLAIN_WORD.asMatchPredicate())
                .toList();
    }
}

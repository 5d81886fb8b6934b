package dev.hookstudio.permission;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Subcommands;
import dev.hookstudio.shell.Wrapper;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.RuleSecrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes rules that are as narrow as the calls behind them, and knows the rules that are too wide. */
public final class OfferedRules {
    private static final Set<String> OPEN_ENDED = rows("open-ended.txt");
    private static final Set<String> ANY_CODE = rows("any-code.txt");

    /** The most words that name a command, as in {@code gcloud compute instances list}. */
    private static final int MAX_NAME_WORDS = 5;

    private static final int MAX_LAUNCHED_WORDS = 100;

    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][\\w:-]{0,30}");
    private static final Pattern VERSION = Pattern.compile("(?<=[a-z])[\\d.]*+(?:\\.exe)?$");
    private static final Pattern PLAIN_COMMAND = Pattern.compile("[\\w./:=@+, -]{1,200}");
    private static final Pattern OPEN_COMMAND = Pattern.compile("Bash\\(([^*]+?)(?: ?[\"'])?[ :]?\\*[\"']?\\)");
    private static final Pattern HOST = Pattern.compile("^https?://([\\w.-]+)");

    private OfferedRules() {}

    /** Whether it allows every command, or an interpreter or launcher with whatever follows. */
    public static boolean runsAnyCode(PermissionRule rule) {
        String text = rule.text().strip();
        Matcher open = OPEN_COMMAND.matcher(text);
        if (rule.list() != RuleList.ALLOW || !open.matches()) {
            return rule.list() == RuleList.ALLOW && text.matches("(Bash|PowerShell)(\\(\\*\\))?");
        }
        List<String> words = List.of(open.group(1).strip().split(" +", -1));
        // In "uv run python" one launcher starts another.
        for (int own = launcherWords(words); own > 0; own = launcherWords(words)) {
            words = words.subList(own, words.size());
        }
        return words.isEmpty();
    }

    /** The rule that someone meant who typed a bare command, path or URL. */
    public static Optional<String> forTyped(String typed) {
        String text = typed.strip();
        if (!text.matches("(?!mcp__)[a-z.~/*][^()\\n]*+") || text.equals("*")) {
            return Optional.empty();
        }
        boolean path = text.matches("[.~/*]\\S*+|\\S*[/.]\\S*+") && !text.endsWith(".sh");
        return hosts(text)
                .findFirst()
                .or(() ->
                        Optional.of(path ? "Read(" + text + ")" : "Bash(" + text + (text.endsWith("*") ? ")" : " *)")));
    }

    /** Candidate allow rules for a call. The caller has to check that they really cover it. */
    public static Stream<String> forCall(HookEvent event, Path project) {
        JsonNode input = event.toolInput();
        return switch (event.tool()) {
            case "Bash" -> ShellLine.read(event.command()).commands().stream().flatMap(OfferedRules::forCommand);
            case "WebFetch" -> hosts(input.path("url").asText());
            case "Edit", "MultiEdit", "Write" -> folders(input.path("file_path").asText(), project);
            default ->
                Stream.of(event.tool()).filter(tool -> tool.startsWith(BuiltIns.MCP) || tool.equals("WebSearch"));
        };
    }

    private static Stream<String> hosts(String url) {
        return HOST.matcher(url).results().map(host -> "WebFetch(domain:" + host.group(1) + ")");
    }

    /** A rule for each folder above the file, or for the file itself if it lies at the top of the project. */
    private static Stream<String> folders(String file, Path project) {
        if (!file.startsWith(project + "/")) {
            return Stream.empty();
        }
        String inside = file.substring(project.toString().length());
        Stream<String> patterns = inside.lastIndexOf('/') == 0
                ? Stream.of(inside)
                : IntStream.range(1, inside.length())
                        .filter(i -> inside.charAt(i) == '/')
                        .mapToObj(i -> inside.substring(0, i) + "/**");
        return patterns.filter(pattern -> pattern.matches("[^*?\\[()]++(\\*\\*)?"))
                .map(pattern -> "Edit(" + pattern + ")");
    }

    private static Stream<String> forCommand(ShellCommand command) {
        List<List<ShellWord>> layers =
                ShellCommand.layers(command.words(), wrapper -> wrapper.is(Wrapper.Quality.ALLOW_RULES));
        List<String> words =
                layers.get(layers.size() - 1).stream().map(ShellWord::raw).toList();
        if (words.isEmpty()) {
            return Stream.empty();
        }
        OptionalInt name = nameWords(words);
        String kept = String.join(" ", words.subList(0, name.orElse(words.size())));
        return Stream.of(kept)
                .filter(text -> PLAIN_COMMAND.matcher(text).matches()
                        && RuleSecrets.maskCommand(text).equals(text))
                .map(text -> "Bash(" + text + (name.isPresent() ? " *)" : ")"));
    }

    /** How many words say what the command does, so that any arguments may follow. Empty if every word counts. */
    private static OptionalInt nameWords(List<String> words) {
        if (longestIn(OPEN_ENDED, words) > 0 || words.get(0).startsWith("-")) {
            return OptionalInt.empty();
        }
        int own = launcherWords(words);
        if (own > 0 && !(own < words.size() && Subcommands.follow(start(words, own + 1)))) {
            List<String> started = words.subList(own, words.size());
            return started.size() < 2 || started.size() > MAX_LAUNCHED_WORDS
                    ? OptionalInt.empty()
                    : nameWords(started).stream().map(count -> own + count).findFirst();
        }
        boolean known = own > 0 || Subcommands.follow(start(words, 1));
        int count = own > 0 ? Math.min(own + 1, words.size()) : 1;
        while (count < Math.min(words.size(), MAX_NAME_WORDS)
                && SUBCOMMAND.matcher(words.get(count)).matches()
                && (!known || Subcommands.follow(start(words, count)))) {
            count++;
        }
        // An unknown program may have its subcommand after an option.
        boolean unfinished = known
                ? Subcommands.follow(start(words, count))
                : count == 1 && words.stream().skip(1).anyMatch(SUBCOMMAND.asMatchPredicate());
        return unfinished ? OptionalInt.empty() : OptionalInt.of(count);
    }

    private static int launcherWords(List<String> words) {
        return longestIn(ANY_CODE, words);
    }

    /** The number of words in the longest row with which the command begins; 0 if there is none. */
    private static int longestIn(Set<String> rows, List<String> words) {
        return IntStream.rangeClosed(1, Math.min(words.size(), MAX_NAME_WORDS))
                .filter(count -> rows.contains(start(words, count)))
                .max()
                .orElse(0);
    }

    /** The first words as the lists spell them: the program has no folder and no version. */
    private static String start(List<String> words, int count) {
        String program = VERSION.matcher(FileNames.baseName(words.get(0))).replaceFirst("");
        return Stream.concat(Stream.of(program), words.stream().limit(count).skip(1))
                .collect(joining(" "));
    }

    private static Set<String> rows(String file) {
        return Set.copyOf(Resources.rows(OfferedRules.class, file).toList());
    }
}

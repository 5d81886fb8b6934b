package dev.hookstudio.lint;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.match.Shell;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A place where a script reads a field of the event.
 *
 * @param ofTool whether it is a field of {@code tool_input}
 */
record InputRead(String field, Span span, boolean ofTool) {
    private static final Pattern SHELL_HOLDER = Pattern.compile(
            "\\b(\\w++)=\"?\\$\\(\\s*+(?:cat(?: -| /dev/stdin)?|< ?/dev/stdin)\\s*+(?:\\)|2>|\\|\\|)|(?m:^)\\s*+read (?:-r )?(\\w++)[ \\t]*+(?m:$)");
    private static final Pattern PIPED = Pattern.compile("(?<!\\|)\\|[\\s\\\\]*+\\z");
    private static final Pattern ECHOED =
            Pattern.compile("(?:\\b(?:echo|printf)\\b[^|$\\n]*+\\$\\{?(\\w++)}?\"?|\\bcat)\\s*+\\|[\\s\\\\]*+\\z");
    private static final Pattern JQ_TOKEN = Pattern.compile(
            "\"(?:[^\"\\\\]|\\\\[^(])*+\"|(?<![\\w\\])?.$])\\.([A-Za-z_]\\w*+)\\??(?:\\.(\\w++))?|\\||\\b(?:map|any|all|with_entries|reduce|def)\\b");
    private static final String STDIN = "(?:stdin|Stdin|STDIN|readFileSync\\(\\s*+0|\\binput\\(\\))";
    private static final Pattern RAW_HOLDER = Pattern.compile(
            "\\b(\\w++)\\s*+=[^=\\n;]{0,60}?" + STDIN + "|\\b(\\w++)\\s*+\\+=\\s*+(?:chunk|c|d|data)\\b");
    private static final String PARSE = "(?:json\\.loads?|JSON\\.parse)\\(";
    private static final String MEMBER =
            "(?:\\??\\.get\\(\\s*+[\"'](\\w++)[\"'](?:\\s*+,\\s*+\\{})?\\)?|(?:\\?\\.)?\\[[\"'](\\w++)[\"']]|\\??\\.(\\w++)(?!\\())(?!\\s*+=[^=])";
    private static final Pattern INNER_MEMBER = Pattern.compile(MEMBER);
    /** Names that tutorials give to input fields. They are taken for reads wherever the event has been passed. */
    private static final Pattern TAUGHT = Pattern.compile(
            "(?:\\.get\\([\"']|\\[[\"']|\\w\\??\\.)(toolName|toolInput|toolResponse|stopHookActive|userPrompt)\\b");

    static List<InputRead> all(CodeText source) {
        List<InputRead> reads = new ArrayList<>();
        if (source.isShell()) {
            source.commands().stream()
                    .filter(command -> CodeText.program(command).equals("jq") && getsEvent(source, command))
                    .forEach(command -> filter(command.unwrapped()).ifPresent(filter -> inJq(filter, reads)));
        } else if (source.has(STDIN)) {
            inScript(source, reads);
        }
        return reads.stream().distinct().toList();
    }

    /** The shell variables that hold the event's text. */
    static Stream<MatchResult> shellHolders(CodeText source) {
        return SHELL_HOLDER.matcher(source.live()).results();
    }

    static String name(MatchResult holder) {
        return requireNonNullElse(holder.group(1), String.valueOf(holder.group(2)));
    }

    /** Whether a command's stdin is the event, and not some other JSON. */
    static boolean getsEvent(CodeText source, Shell.Command command) {
        Span span = CodeText.span(command);
        Predicate<String> holds =
                variable -> shellHolders(source).anyMatch(holder -> name(holder).equals(variable));
        for (Shell.Word target : command.redirects()) {
            if (source.before(target.span().start()).stripTrailing().endsWith("<")) {
                return holds.test(target.text().replaceAll("[${}]", ""));
            }
        }
        String before = source.before(span.start());
        if (!PIPED.matcher(before).find()) {
            return true;
        }
        Matcher echoed = ECHOED.matcher(before);
        return echoed.find() && (echoed.group(1) == null || holds.test(echoed.group(1)));
    }

    /** The filter of a jq command that reads one object from stdin. */
    private static Optional<Shell.Word> filter(List<Shell.Word> words) {
        List<Shell.Word> plain = new ArrayList<>();
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i).text();
            if (word.matches("-[a-zA-Z]*[nsRf][a-zA-Z]*|--(null-input|slurp|raw-input|from-file)")) {
                return Optional.empty();
            }
            if (word.matches("--(arg|argjson|slurpfile|rawfile)")) {
                i += 2;
            } else if (!word.startsWith("-")) {
                plain.add(words.get(i));
            }
        }
        return plain.size() == 1 ? Optional.of(plain.get(0)) : Optional.empty();
    }

    private static void inJq(Shell.Word filter, List<InputRead> reads) {
        int quote = filter.raw().matches("(?s)[\"'].*") ? 1 : 0;
        int base = filter.span().start() + quote;
        String text = filter.raw().substring(quote);
        boolean selecting = text.startsWith("select(");
        Matcher token = JQ_TOKEN.matcher(text);
        while (token.find()) {
            if (token.group(1) != null) {
                reads.add(new InputRead(token.group(1), new Span(base + token.start(1), base + token.end(1)), false));
                if (token.group(1).equals("tool_input") && token.group(2) != null) {
                    reads.add(
                            new InputRead(token.group(2), new Span(base + token.start(2), base + token.end(2)), true));
                }
            } else if (token.group().equals("|") && selecting) {
                selecting = false;
            } else if (!token.group().startsWith("\"")) {
                // From here on, a dot is no longer the event.
                return;
            }
        }
    }

    private static void inScript(CodeText source, List<InputRead> reads) {
        String live = source.live();
        String raw = RAW_HOLDER
                .matcher(live)
                .results()
                .map(holder -> "|\\s*+" + name(holder) + "\\b")
                .distinct()
                .collect(joining());
        String parsed = "(?:" + PARSE + "(?:[^\\n;]{0,40}?" + STDIN + raw + ")|await Bun\\.stdin\\.json)";
        List<String> holders = Pattern.compile(
                        "\\b(\\w++)\\s*+=\\s*+" + parsed + "(?![^\\n;]*\\)(?:\\[|\\??\\.(?!read|toString|trim|strip)))")
                .matcher(live)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .filter(name -> !source.has("(?<![\\w.])" + name + "\\s*+=(?![=>])\\s*+(?!\\{}|None|null|" + parsed
                        + ")|\\bfor " + name + "\\b"))
                .toList();
        String event =
                holders.stream().map(name -> "(?<![\\w.])" + name + "\\b|").collect(joining()) + PARSE
                        + "(?:sys\\.stdin|[^\\n;]{0,20}?readFileSync\\(0[^()]*+\\))\\)";
        Pattern.compile("(?:" + event + ")" + MEMBER)
                .matcher(live)
                .results()
                .filter(found -> source.isCode(found.start()))
                .forEach(found -> {
                    InputRead read = member(found, false);
                    reads.add(read);
                    Matcher inner = INNER_MEMBER.matcher(live).region(found.end(), live.length());
                    if (read.field().equals("tool_input") && inner.lookingAt()) {
                        reads.add(member(inner, true));
                    }
                });
        String unpacked =
                holders.stream().map(name -> name + "\\s*+(?![.\\[?\\w])|").collect(joining()) + parsed
                        + "(?![^\\n;]*\\)\\??\\.)";
        Pattern.compile("\\{([\\w\\s,:=\"']{1,300})}\\s*+=\\s*+(?:" + unpacked + ")")
                .matcher(live)
                .results()
                .forEach(found -> Pattern.compile("(?:^|,)\\s*+(\\w++)")
                        .matcher(found.group(1))
                        .results()
                        .forEach(name -> reads.add(new InputRead(
                                name.group(1),
                                new Span(found.start(1) + name.start(1), found.start(1) + name.end(1)),
                                false))));
        TAUGHT.matcher(live)
                .results()
                .filter(found -> source.isCode(found.start()))
                .forEach(found ->
                        reads.add(new InputRead(found.group(1), new Span(found.start(1), found.end(1)), false)));
    }

    private static InputRead member(MatchResult found, boolean ofTool) {
        int group = found.group(1) != null ? 1 : found.group(2) != null ? 2 : 3;
        return new InputRead(found.group(group), new Span(found.start(group), found.end(group)), ofTool);
    }
}

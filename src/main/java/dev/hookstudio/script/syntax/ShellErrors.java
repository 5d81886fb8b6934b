package dev.hookstudio.script.syntax;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.text.Span;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Syntax errors of shell code. The grammar rejects some valid code, so its word counts only where the text agrees. */
record ShellErrors(SyntaxNode root, List<SyntaxNode> tokens) {
    private static final List<Map.Entry<String, String>> PAIRS = List.of(
            Map.entry("if", "fi"),
            Map.entry("if", "then"),
            Map.entry("do", "done"),
            Map.entry("case", "esac"),
            Map.entry("{", "}"));

    /** A pattern of a case with a space that is not quoted, as in {@code *git push*)}. */
    private static final Pattern SPACED_PATTERN = Pattern.compile(
            "(?:\\bin|;;)\\s++((?:[\\w*./=-]++ *+\\| *+)*+(?!esac\\b)[\\w*./=-]++ ++[\\w*./=-][\\w*./=| -]*+\\))");

    private static final Pattern UNENDED_ARM =
            Pattern.compile("(?m)^[^#\\n]*(?:exit \\d|>&2|\\) echo [^;\\n]*[^;&\\s\\\\|]) *+\\n\\s*+([\\w*|.-]++\\))");

    /** Common slips, each of which is an error wherever it stands outside strings and comments. */
    private static final Pattern SLIPS = Pattern.compile(
            String.join(
                    "|",
                    "^<{7} ", // a merge conflict
                    "\\bif [^\\n;]*\\] ++then\\b", // no ; before then
                    "\\bif (?:! )?\\[\\[ [^\\n\\]]*+\\] *+; *+then\\b", // [[ closed by ]
                    "(?:^|[;&|]) *+echo [\\w :,.!-]*\\w \\(\\w", // brackets in a bare message
                    "(?:&&|\\|\\|) \\{ [^\\n{}]*\\bexit \\d \\}", // no ; before }
                    "(?:&&|\\|)\\s*+\\z"), // nothing after && or |
            Pattern.MULTILINE);

    Optional<Span> first(List<SyntaxNode> errors) {
        return slip().or(this::emptyBranch).or(() -> confirmed(errors));
    }

    private Optional<Span> slip() {
        return SLIPS.matcher(root.source())
                .results()
                .map(found -> new Span(found.start(), found.end()))
                .filter(slip -> isCode(slip.start())
                        && isCode(slip.start()
                                + slip.of(root.source()).stripTrailing().length()
                                - 1))
                .findFirst();
    }

    private boolean isCode(int at) {
        String before = root.source().substring(root.source().lastIndexOf('\n', at) + 1, at);
        return !before.matches("(.*\\s)?#.*")
                && root.tree()
                        .filter(node -> isOneOf(node.type(), "string raw_string ansi_c_string heredoc_body"))
                        .noneMatch(text ->
                                text.span().start() <= at && at < text.span().end());
    }

    /** The grammar accepts a branch without a command, and the shell does not. */
    private Optional<Span> emptyBranch() {
        return IntStream.range(1, tokens.size())
                .filter(i -> isOneOf(tokens.get(i - 1).type(), "then else do")
                        && isOneOf(tokens.get(i).type(), "fi else elif done"))
                .mapToObj(i -> tokens.get(i).span())
                .findFirst();
    }

    private Optional<Span> confirmed(List<SyntaxNode> errors) {
        if (errors.isEmpty()) {
            return strayKeyword();
        }
        int from = errors.get(0).span().start();
        return spacedPattern(errors)
                .or(() -> unendedArm(errors))
                .or(() -> unclosedBlock(from))
                .or(this::unclosedQuote);
    }

    /**
     * The grammar takes a keyword that closes nothing for the name of a program. After a line of assignments it does
     * so with an opening one too, and it can misread backticks. Then it proves nothing.
     */
    private Optional<Span> strayKeyword() {
        if (count("`") > 0
                || programsNamed("if", "while", "until", "for", "select", "case")
                        .findAny()
                        .isPresent()) {
            return Optional.empty();
        }
        return programsNamed("fi", "done", "esac", "then")
                .filter(node ->
                        root.source().lines().anyMatch(line -> line.strip().equals(node.text())))
                .findFirst()
                .map(SyntaxNode::span);
    }

    private Stream<SyntaxNode> programsNamed(String... names) {
        return root.tree()
                .filter(node -> node.is("command_name") && Stream.of(names).anyMatch(node::hasText));
    }

    private Optional<Span> spacedPattern(List<SyntaxNode> errors) {
        return SPACED_PATTERN
                .matcher(root.source())
                .results()
                .map(found -> new Span(found.start(1), found.end(1)))
                .filter(pattern -> tokens.stream()
                        .anyMatch(token -> token.is("case") && token.span().end() < pattern.start()))
                .filter(pattern ->
                        tokens.stream().anyMatch(token -> token.span().start() == pattern.start()))
                .filter(pattern -> errors.stream()
                        .anyMatch(error -> error.span().start() <= pattern.end()
                                && pattern.start() <= error.span().end()))
                .findFirst();
    }

    /** An arm of a case that lacks its {@code ;;}: the next pattern is then read as a command. */
    private Optional<Span> unendedArm(List<SyntaxNode> errors) {
        return UNENDED_ARM
                .matcher(root.source())
                .results()
                .map(found -> new Span(found.start(1), found.end(1)))
                .filter(arm -> count("case") > 0
                        && isCode(arm.start())
                        && errors.stream()
                                .anyMatch(error -> error.span().start() <= arm.end()
                                        && arm.start() <= error.span().end()))
                .findFirst();
    }

    /** The closing word must be missing from the raw text too, since the grammar can misread quotes. */
    private Optional<Span> unclosedBlock(int from) {
        List<Object> words = Collections.list(new StringTokenizer(root.source(), " \t\r\n;&|()<>\"'`"));
        List<String> unclosed = PAIRS.stream()
                .filter(pair -> count(pair.getKey())
                        > (pair.getValue().equals("}")
                                ? root.source().chars().filter(c -> c == '}').count() - count("${")
                                : Collections.frequency(words, pair.getValue())))
                .map(Map.Entry::getKey)
                .toList();
        return unclosed.isEmpty()
                ? Optional.empty()
                : Optional.of(tokens.stream()
                        .filter(token ->
                                unclosed.contains(token.type()) && token.span().start() >= from)
                        .findFirst()
                        .map(SyntaxNode::span)
                        .orElse(Span.at(from)));
    }

    /** Follows the quotes through the text. It gives up on here-documents, in which a quote is plain text. */
    private Optional<Span> unclosedQuote() {
        String text = root.source();
        if (text.replace("<<<", "").contains("<<") || text.contains("$'") || text.contains("`")) {
            return Optional.empty();
        }
        Deque<Integer> open = new ArrayDeque<>();
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            char inside = open.isEmpty() ? ' ' : text.charAt(open.element());
            if (inside == '\'' ? c == '\'' : (c == '"' && inside == '"') || (c == ')' && inside == '(')) {
                open.pop();
            } else if (inside != '\'' && c == '\\') {
                at++;
            } else if (inside == '"'
                    ? c == '(' && text.charAt(at - 1) == '$'
                    : inside != '\'' && "\"'(".indexOf(c) >= 0) {
                open.push(at);
            } else if (c == '#'
                    && inside != '"'
                    && inside != '\''
                    && (at == 0 || Character.isWhitespace(text.charAt(at - 1)))) {
                at = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
            }
            at++;
        }
        // The patterns of a case close brackets that were never opened, but leave none open.
        return open.stream()
                .filter(start -> text.charAt(start) != '(' || text.startsWith("$(", start - 1))
                .findFirst()
                .map(Span::at);
    }

    private long count(String keyword) {
        return tokens.stream().filter(token -> token.is(keyword)).count();
    }
}

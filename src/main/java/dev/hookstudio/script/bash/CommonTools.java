package dev.hookstudio.script.bash;

import static dev.hookstudio.script.flow.PartialText.GAP;
import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.FieldUses;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.flow.StreamNames;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.script.jq.JqFilter;
import dev.hookstudio.script.jq.JqProgram;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.regex.Pattern;

/** What the common command line tools read and print. Any other program may do anything. */
record CommonTools(HandlerWalk walk, ControlFlow flow, FactCollector facts, ProcessScope scope, Span span) {
    /** These do not read stdin, and print nothing. */
    private static final String SILENT =
            "mkdir rm rmdir touch cp mv ln chmod sleep afplay paplay aplay say notify-send";
    /** These do not read stdin, and write to stderr only when they are misused. */
    private static final String PRINT_ONLY =
            "date dirname basename realpath readlink ls find stat uname hostname whoami id mktemp git which seq tput printenv";

    private static final String FILTERS = "sed awk tr cut head tail wc sort uniq base64 md5sum sha256sum shasum";
    private static final String FORMATTERS =
            "prettier eslint black ruff gofmt rustfmt isort shellcheck shfmt biome mypy flake8 tsc";

    private static final Pattern FIRST_WORD = Pattern.compile("awk \\{ ?print \\$1 ?}|cut -d +-f ?1(?:[,-]2)?");

    Condition run(String name, List<PartialText> arguments) {

        List<String> words = PartialText.texts(arguments);
        List<PartialText> operands =
                arguments.stream().filter(word -> !word.text().startsWith("-")).toList();
        String given = String.join(" ", words);
        words.forEach(word -> flow.valueUses().uses(word, facts, span));
        if (isOneOf(name, "jq gojq jaq awk gawk sed grep egrep")) {
            needsProgramFile(arguments);
        }
        if (name.equals("printenv")) {
            (operands.isEmpty() ? List.of(PartialText.unknown(span)) : operands)
                    .forEach(word -> facts.reads(word.text(), word.span(), scope));
        }
        if (isOneOf(name, "jq gojq jaq")) {
            return jq(arguments);
        } else if (name.equals("cat")) {
            print(
                    operands.isEmpty() || StreamNames.descriptor(given) == 0
                            ? flow.streamUses().drain(facts, span)
                            : GAP);
        } else if (isOneOf(name, "grep egrep fgrep rg")) {
            return grep(name, words, operands);
        } else if (name.equals("git") && given.endsWith("rev-parse --show-toplevel")) {
            print(words.size() == 2 && !scope.moved() ? walk.files().repositoryRoot() : GAP);
        } else if (name.equals("realpath") && TextGaps.isPath(given)) {
            print(given);
        } else if (isOneOf(name, PRINT_ONLY)) {
            print(TextGaps.derived(given));
        } else if (name.equals("tee")) {
            print(flow.streamUses().drain(facts, span));
        } else if (FIRST_WORD.matcher(name + " " + given).matches()) {
            print(TextGaps.head(flow.streamUses().read(facts, span)));
        } else if (isOneOf(name, FILTERS)) {
            print(TextGaps.derived(flow.streamUses().read(facts, span)));
        } else if (isOneOf(name, FORMATTERS) && !operands.isEmpty()) {
            print(GAP);
            flow.printing().print(2, GAP, facts, span);
        } else if (!isOneOf(name, SILENT)) {
            flow.streamUses().runsUnreadCode(facts, span);
        }
        return isOneOf(name, SILENT + " which mktemp cat") ? Condition.PRESENCE : Condition.CHECK;
    }

    /** The file from which a tool takes its program or its patterns. */
    private void needsProgramFile(List<PartialText> arguments) {
        for (int i = 1; i < arguments.size(); i++) {
            PartialText file = arguments.get(i);
            if (arguments.get(i - 1).text().matches("-[a-zA-Z]*f|--from-file|--file")
                    && file.text().startsWith("/")
                    && flow.reach().isOutsideBranches()) {
                scope.resolve(file.text())
                        .filter(path -> !walk.files().wasLookedFor(path))
                        .ifPresent(path -> flow.note(facts, file.span(), at -> new ScriptFact.NeedsFile(path, at)));
            }
        }
    }

    private Condition grep(String name, List<String> words, List<PartialText> operands) {
        boolean onlyStdin = operands.size() == 1
                && !name.equals("rg")
                && !hasOption(words, 'r')
                && !hasOption(words, 'R')
                && !operands.get(0).text().contains(GAP)
                && words.stream().noneMatch(word -> word.startsWith("--") && word.length() > 2);
        String text = onlyStdin
                ? flow.streamUses().drain(facts, span)
                : operands.size() > 1 && !words.contains("-e")
                        ? GAP
                        : flow.streamUses().read(facts, span);
        flow.valueUses().uses(text, facts, span);
        if (onlyStdin && !hasOption(words, 'F')) {
            var uses = new FieldUses(flow, facts, operands.get(0).span());
            if (hasOption(words, 'x')) {
                uses.matchesWhole(text, operands.get(0).text());
            } else {
                uses.matchesRegex(text, operands.get(0).text());
            }
        }
        if (!hasOption(words, 'q')) {
            boolean keepsLines = onlyStdin && words.stream().noneMatch(word -> word.matches("-[a-zA-Z]*[oclnb].*"));
            print(keepsLines && TextGaps.isPath(text) ? text : TextGaps.derived(text));
        }
        return operands.size() == 1 && !hasOption(words, 'x') && (name.equals("fgrep") || hasOption(words, 'F'))
                ? flow.valueUses().contains(text, operands.get(0).text(), facts, span)
                : Condition.about(text);
    }

    private Condition jq(List<PartialText> arguments) {

        List<String> words = PartialText.texts(arguments);
        List<PartialText> operands = JqProgram.operands(arguments);
        boolean named =
                operands.size() == 2 && StreamNames.descriptor(operands.get(1).text()) == 0;
        boolean reads = (operands.size() < 2 || named) && !hasOption(words, 'n') && !words.contains("--null-input");
        // A filter that is wholly unknown may be several words, with a file among them.
        boolean certain =
                reads && !operands.isEmpty() && !operands.get(0).text().startsWith(GAP);
        String input = certain
                ? flow.streamUses().drain(facts, span)
                : reads ? flow.streamUses().read(facts, span) : GAP;
        boolean asJson = !hasOption(words, 'R')
                && !hasOption(words, 's')
                && !words.contains("--slurp")
                && !words.contains("--raw-input");
        if (asJson) {
            flow.valueUses().parses(input, facts, span);
        }
        if (operands.isEmpty()) {
            print(TextGaps.derived(input));
        } else {
            PartialText code = operands.get(0);
            JqProgram.read(code.text(), facts.inline(code), scope);
            boolean raw = hasOption(words, 'r') || hasOption(words, 'j') || words.contains("--raw-output");
            // Without -r a path comes out in quotes.
            new JqFilter(code.text(), JqProgram.variables(words), flow, facts.inline(code))
                    .run(
                            asJson ? input : TextGaps.derived(input),
                            text -> print(!raw && TextGaps.isPath(text) ? TextGaps.DERIVED : text));
        }
        // Only with -e does its status tell more than that it worked.
        boolean tests = (hasOption(words, 'e') || words.contains("--exit-status"))
                && !operands.isEmpty()
                && !isOneOf(operands.get(0).text(), ". empty");
        return tests ? Condition.about(input) : Condition.PRESENCE;
    }

    private void print(String text) {
        flow.printing().print(1, text, facts, span);
    }

    private static boolean hasOption(List<String> words, char letter) {
        return words.stream()
                .anyMatch(word -> word.startsWith("-") && !word.startsWith("--") && word.indexOf(letter) > 0);
    }
}

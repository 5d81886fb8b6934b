package dev.hookstudio.lint.checks.script;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.LosesStatus;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

@Check.Info(
        id = "status-lost-in-pipe",
        severity = Severity.WARNING,
        title = "A pipe hides that the tests failed",
        explanation = """
        A pipeline has the status of its last program, and `tail` succeeds whatever the tests did. Keep the output \
        in a variable, and on failure print its end to stderr and exit 2.""")
public final class StatusLostInPipe implements Check {
    private static final Pattern VERIFIES = Pattern.compile(
            "(?i)(?<![a-z])(?:(?:py|vi|unit)?tests?|r?spec|\\w*lint|tsc|(?:type)?check|verify|validate|mypy|pyright|jest|phpunit|phpstan|clippy|vet|build|analy[sz]e|flake8|rubocop|ctest|tox|ci)(?![a-z])|^make\\b");
    private static final Pattern ONLY_LOOKS_OR_TIDIES =
            Pattern.compile("^(?:echo|printf|cat|ls|find|grep|rg|git|sed|awk|jq|wc|du|sort|head|tail) |--fix|--write");
    private static final Pattern PIPED = Pattern.compile("(.*?) *\\| *(tail|head|tee)\\b[^|;&]*");
    private static final Pattern TESTS_STATUS = Pattern.compile(
            "returncode|check=True|check_call|os\\.system|subprocess\\.call|CalledProcessError|[.{] ?status\\b|exitCode");
    private static final Pattern KEEPS_STATUS = Pattern.compile("(?:-\\w*o|setopt)[\"', ]+pipefail|PIPESTATUS");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        List<LosesStatus> losses = Stream.concat(script.all(LosesStatus.class).stream(), inShellLines(hook, script))
                .toList();
        if (losses.isEmpty()
                || hook.handler().isAsync()
                || hook.facts().scripts().stream()
                        .anyMatch(code -> KEEPS_STATUS.matcher(code.text()).find())) {
            return;
        }
        boolean unheard = !hook.refuses()
                && (hook.spec().block() == EventSpec.BlockEffect.STOPS
                        || hook.spec().block() == EventSpec.BlockEffect.FEEDBACK)
                && !hook.spec().has(EventSpec.Trait.STDOUT_IS_CONTEXT);
        Set<Span> tested = losses.stream()
                .filter(LosesStatus::tested)
                .map(LosesStatus::span)
                .collect(Collectors.toSet());
        losses.stream()
                .filter(loss -> (loss.tested() || (unheard && !tested.contains(loss.span())))
                        && VERIFIES.matcher(loss.command()).find()
                        && !ONLY_LOOKS_OR_TIDIES.matcher(loss.command()).find())
                .forEach(
                        loss -> context.report(
                                loss.tested() || hook.spec().canBlock() ? Severity.WARNING : Severity.HINT,
                                hook.at(script, loss.span()),
                                "A failure of " + Words.brief(loss.command(), 60)
                                        + (loss.tested()
                                                ? " goes unnoticed"
                                                : " stops nothing, and Claude does not see the output")
                                        + ": the pipeline's status is that of " + loss.filter()
                                        + ". Keep the output in a variable, and on failure print its end to stderr and exit 2."));
    }

    /** The command lines that Python or JavaScript hands to a shell, and whose status it tests. */
    private static Stream<LosesStatus> inShellLines(Hook hook, ScriptFacts script) {
        if (script.language() == ScriptLanguage.BASH || !hook.refuses() || !testsStatus(script)) {
            return Stream.empty();
        }
        return script.all(Runs.class).stream().flatMap(run -> {
            Matcher piped = PIPED.matcher(
                    run.words().stream().map(Runs.ExpandedWord::text).collect(joining(" ")));
            return piped.matches()
                    ? Stream.of(new LosesStatus(piped.group(1), piped.group(2), true, run.span()))
                    : Stream.empty();
        });
    }

    /** {@code execSync} throws on failure, so a refusal in a catch tests the status. */
    private static boolean testsStatus(ScriptFacts script) {
        return TESTS_STATUS.matcher(script.text()).find()
                || script.all(Exits.class).stream()
                        .anyMatch(exit -> exit.code() == 2 && exit.reach() == Reachability.ON_ERROR)
                || Printed.refuses(script.all(Prints.class).stream()
                        .filter(print -> print.reach() == Reachability.ON_ERROR)
                        .toList());
    }
}

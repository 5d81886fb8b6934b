package dev.hookstudio.lint.checks.script;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.ScriptFact.LosesStatus;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
            "(?i)(?<![a-z])(?:(?:py|vi|unit)?tests?|r?spec|\\w*lint|tsc|(?:type)?check|verify|validate|mypy|pyright|jest|phpunit|phpstan|clippy|vet|build|analy[sz]e)(?![a-z])");
    private static final Pattern ONLY_LOOKS_OR_TIDIES =
            Pattern.compile("^(?:echo|printf|cat|ls|find|grep|rg|git|sed|awk|jq) |--fix|--write");
    private static final Pattern PIPED = Pattern.compile("(.*?) *\\| *(tail|head|tee)\\b[^|;&]*");
    private static final Pattern TESTS_STATUS = Pattern.compile(
            "returncode|check=True|check_call|os\\.system|\\.status\\b|(?:^|[{;])\\s*+[\\w.'\"()]*execSync\\(",
            Pattern.MULTILINE);

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        if (hook.handler().isAsync() || hook.mentions("pipefail") || hook.mentions("PIPESTATUS")) {
            return;
        }
        boolean unheard = !hook.refuses()
                && (hook.spec().block() == EventSpec.BlockEffect.STOPS
                        || hook.spec().block() == EventSpec.BlockEffect.FEEDBACK)
                && !hook.spec().has(EventSpec.Trait.STDOUT_IS_CONTEXT);
        Stream.concat(script.all(LosesStatus.class).stream(), inShellLines(hook, script))
                .filter(loss -> (loss.tested() || unheard)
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
        if (!hook.refuses() || !TESTS_STATUS.matcher(script.text()).find()) {
            return Stream.empty();
        }
        return script.all(Runs.class).stream().flatMap(run -> {
            Matcher piped = PIPED.matcher(
                    run.words().stream().map(Runs.ExpandedWord::text).collect(joining(" ")));
            return run.has("|") && piped.matches()
                    ? Stream.of(new LosesStatus(piped.group(1), piped.group(2), true, run.span()))
                    : Stream.empty();
        });
    }
}

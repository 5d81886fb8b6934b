package dev.hookstudio.lint;

import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.permissions.*;
import dev.hookstudio.lint.checks.run.*;
import dev.hookstudio.lint.checks.script.*;
import dev.hookstudio.lint.checks.settings.*;
import java.util.List;

/** The registry of checks. */
public final class Checks {
    /** Findings at the same place are listed in this order. */
    public static final List<Check> ALL = List.of(
            new InvalidJson(),
            new MalformedEntry(),
            new UnknownEvent(),
            new DuplicateKey(),
            new MisplacedHooks(),
            new SettingsNotLoaded(),
            new UnknownField(),
            new UnreadableFile(),
            new UnsupportedHandler(),
            new TimeoutInMilliseconds(),
            new NoEffect(),
            new MatcherIgnored(),
            new MatcherInvalid(),
            new MatcherNeverMatches(),
            new IfNeverMatches(),
            new RuleNeverMatches(),
            new RelativePath(),
            new ScriptMissing(),
            new ScriptNotExecutable(),
            new ScriptCrlf(),
            new ProgramMissing(),
            new UnsetVariable(),
            new InputNotRead(),
            new UnknownInputField(),
            new AsyncCannotBlock(),
            new Exit1DoesNotBlock(),
            new StopLoop(),
            new InvalidOutput(),
            new CannotBlock(),
            new UnquotedPlaceholder(),
            new BackslashPath(),
            new BashOnlySyntax(),
            new EchoManglesJson(),
            new ScriptSyntax(),
            new StartsItself(),
            new NoTerminal(),
            new WorktreeNotCreated(),
            new NpxOnEveryCall(),
            new TextAroundJson(),
            new JsonOnStderr(),
            new SeveralObjects(),
            new GuardFailed(),
            new AccidentalBlock(),
            new DenialWithoutReason(),
            new RewriteRace(),
            new BlanketAllow(),
            new MessageToNobody(),
            new ComparisonNeverHolds(),
            new GuardMissesPowerShell(),
            new UrlNotAllowed(),
            new GuardDisarmed(),
            new RunsTwice());

    private Checks() {}

    static Check named(String id) {
        return ALL.stream().filter(check -> check.id().equals(id)).findFirst().orElseThrow();
    }
}

package dev.hookstudio.lint;

import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.permissions.*;
import dev.hookstudio.lint.checks.permissions.IfNeverMatches;
import dev.hookstudio.lint.checks.permissions.RuleNeverMatches;
import dev.hookstudio.lint.checks.run.*;
import dev.hookstudio.lint.checks.run.AccidentalBlock;
import dev.hookstudio.lint.checks.run.DenialWithoutReason;
import dev.hookstudio.lint.checks.run.GuardFailed;
import dev.hookstudio.lint.checks.run.JsonOnStderr;
import dev.hookstudio.lint.checks.run.RewriteRace;
import dev.hookstudio.lint.checks.run.SeveralObjects;
import dev.hookstudio.lint.checks.run.TextAroundJson;
import dev.hookstudio.lint.checks.script.*;
import dev.hookstudio.lint.checks.script.BackslashPath;
import dev.hookstudio.lint.checks.script.BashOnlySyntax;
import dev.hookstudio.lint.checks.script.BlanketAllow;
import dev.hookstudio.lint.checks.script.CannotBlock;
import dev.hookstudio.lint.checks.script.ComparisonNeverHolds;
import dev.hookstudio.lint.checks.script.EchoManglesJson;
import dev.hookstudio.lint.checks.script.Exit1DoesNotBlock;
import dev.hookstudio.lint.checks.script.GuardMissesPowerShell;
import dev.hookstudio.lint.checks.script.InputNotRead;
import dev.hookstudio.lint.checks.script.InvalidOutput;
import dev.hookstudio.lint.checks.script.MessageToNobody;
import dev.hookstudio.lint.checks.script.NoTerminal;
import dev.hookstudio.lint.checks.script.NpxOnEveryCall;
import dev.hookstudio.lint.checks.script.ProgramMissing;
import dev.hookstudio.lint.checks.script.RelativePath;
import dev.hookstudio.lint.checks.script.ScriptCrlf;
import dev.hookstudio.lint.checks.script.ScriptMissing;
import dev.hookstudio.lint.checks.script.ScriptNotExecutable;
import dev.hookstudio.lint.checks.script.ScriptSyntax;
import dev.hookstudio.lint.checks.script.StartsItself;
import dev.hookstudio.lint.checks.script.StopLoop;
import dev.hookstudio.lint.checks.script.UnknownInputField;
import dev.hookstudio.lint.checks.script.UnquotedPlaceholder;
import dev.hookstudio.lint.checks.script.UnsetVariable;
import dev.hookstudio.lint.checks.script.WorktreeNotCreated;
import dev.hookstudio.lint.checks.settings.*;
import dev.hookstudio.lint.checks.settings.AsyncCannotBlock;
import dev.hookstudio.lint.checks.settings.DuplicateKey;
import dev.hookstudio.lint.checks.settings.GuardDisarmed;
import dev.hookstudio.lint.checks.settings.InvalidJson;
import dev.hookstudio.lint.checks.settings.MalformedEntry;
import dev.hookstudio.lint.checks.settings.MatcherIgnored;
import dev.hookstudio.lint.checks.settings.MatcherInvalid;
import dev.hookstudio.lint.checks.settings.MatcherNeverMatches;
import dev.hookstudio.lint.checks.settings.MisplacedHooks;
import dev.hookstudio.lint.checks.settings.NoEffect;
import dev.hookstudio.lint.checks.settings.RunsTwice;
import dev.hookstudio.lint.checks.settings.SettingsNotLoaded;
import dev.hookstudio.lint.checks.settings.TimeoutInMilliseconds;
import dev.hookstudio.lint.checks.settings.UnknownEvent;
import dev.hookstudio.lint.checks.settings.UnknownField;
import dev.hookstudio.lint.checks.settings.UnreadableFile;
import dev.hookstudio.lint.checks.settings.UnsupportedHandler;
import dev.hookstudio.lint.checks.settings.UrlNotAllowed;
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
            new UnseenPlugin(),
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

package dev.hookstudio.permission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recorded outcomes do not hold: reasons, suggestions, and settings that need more than a rule. */
class ExplainedVerdictsTest {
    private static final String TEAM = """
            {"permissions": {"allow": ["Bash(npm test:*)"], "ask": ["Bash(git push:*)"], "deny": ["Read(.env)"]}}""";

    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
        sed -i s/a/b/ pyproject.toml => takes `pyproject.toml` for a risky script
        sed -i s/yes/no/ README.md   => both a y and an e
        touch 'a (1).md'             => only with plain names, and not with `'a (1).md'`
        """)
    void anEditThatAcceptEditsDoesNotTakeSaysWhy(String command, String reason) {
        Ruling ruling = judge("{}").judge(bash(command), PermissionMode.ACCEPT_EDITS, Decision.NONE);
        assertThat(ruling.callVerdict()).isEqualTo(CallVerdict.ASKS);
        assertThat(ruling.why()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
        ls && make build         => no allow rule covers `make build`
        CI=1 npm test | tail     => `tail`, which needs one because the line has `CI=1`
        find . ! -name a         => the line has the unquoted `!`
        git log -n5              => not read-only with `-n5`: an option and its value must each stand alone
        git diff -w              => git diff is not read-only with `-w`
        grep 'a$' README.md      => grep is not read-only with `'a$'`
        npm test $FILE           => `$FILE`, whose value is only known when it runs
        ls src/{a,b}             => the braces in `src/{a,b}`
        npm test > out.log       => no Edit rule allows writing to `out.log`
        cat /etc/hosts           => `/etc/hosts` is outside the working folders
        cd src && git status     => it runs git in a line with `cd src`
        cd src && cat app.ts     => with `cd src`, `app.ts` cannot be held against the Read deny rules
        npm test > 'a/[id].log'  => `'a/[id].log'` has a wildcard, brackets or braces, which count even in quotes
        (npm test)               => no allow rule covers a subshell
        """)
    void aCallThatAsksNamesThePartOfTheLineThatMadeIt(String command, String reason) {
        Ruling ruling = judge(TEAM).judge(bash(command), PermissionMode.DEFAULT, Decision.NONE);
        assertThat(ruling.callVerdict()).isEqualTo(CallVerdict.ASKS);
        assertThat(ruling.why()).contains(reason);
    }

    @Test
    void everydayLinesAreRarelyUnknownAndAlwaysExplained() {
        PermissionJudge judge = judge(TEAM);
        List<Ruling> rulings = EverydayShell.lines(99, 1000).stream()
                .map(line -> judge.judge(bash(line), PermissionMode.DEFAULT, Decision.NONE))
                .toList();
        assertThat(rulings)
                .allMatch(ruling -> ruling.rule() != null || !ruling.why().isEmpty());
        assertThat(rulings)
                .filteredOn(ruling -> ruling.callVerdict() == CallVerdict.UNKNOWN)
                .hasSizeLessThan(30);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        gh pr view 1 | head          => gh pr *
        npm test && make -j4 && make => make -j4, make
        touch NOTES.md               => touch NOTES.md
        env npm test                 => env npm test
        npm test $FILE               => ''
        git push                     => ''
        """)
    void alwaysAllowSuggestsARuleForEachUncoveredCommand(String command, String rules) {
        PermissionJudge judge = judge(TEAM);
        Ruling asked = judge.judge(bash(command), PermissionMode.DEFAULT, Decision.NONE);
        assertThat(String.join(
                        ", ",
                        judge.suggestions(judge.match(bash(command)), asked).findValuesAsText("ruleContent")))
                .isEqualTo(rules);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        false => DEFAULT  => make                            => ASKS
        false => DEFAULT  => ls # what is here               => RUNS
        true  => DONT_ASK => make                            => RUNS
        true  => DEFAULT  => touch .git/x                    => RUNS
        true  => DEFAULT  => docker build .                  => ASKS
        true  => DEFAULT  => for f in a b; do make $f; done  => ASKS
        true  => PLAN     => make                            => UNKNOWN
        """)
    void claudeCodesOwnSandboxRunsWhatWouldAskOnlyIfItIsToldTo(
            boolean autoAllow, PermissionMode mode, String command, CallVerdict expected) {
        PermissionJudge judge = judge("""
                {"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": %s, "excludedCommands": ["docker *"]}}""".formatted(autoAllow));
        assertThat(judge.judge(bash(command), mode, Decision.NONE).callVerdict())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"true, ASKS", "false, RUNS"})
    void leavingThatSandboxAsksUnlessItCannotBeLeft(boolean mayLeave, CallVerdict expected) {
        PermissionJudge judge = judge("""
                {"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true, "allowUnsandboxedCommands": %s}}""".formatted(mayLeave));
        HookEvent call = bash("").with(
                        "tool_input", Json.object().put("command", "make").put("dangerouslyDisableSandbox", true));
        assertThat(judge.judge(call, PermissionMode.DEFAULT, Decision.NONE).callVerdict())
                .isEqualTo(expected);
    }

    @Test
    void inPlanModeAHookCannotApproveAnEdit() {
        HookEvent write = bash("").with("tool_name", "Write")
                .with("tool_input", Json.object().put("file_path", "a.txt"));
        assertThat(judge("{}").judge(write, PermissionMode.PLAN, Decision.ALLOW).callVerdict())
                .isEqualTo(CallVerdict.ASKS);
    }

    @Test
    void onlyTheUserOrManagedCanMakeBypassTheDefaultMode() {
        String bypass = """
                {"permissions": {"defaultMode": "bypassPermissions"}}""";
        assertThat(permissions(bypass).defaultMode()).isNull();
        project.write("home/.claude/settings.json", bypass);
        assertThat(permissions("{}").defaultMode())
                .extracting(Permissions.DefaultMode::mode)
                .isEqualTo(PermissionMode.BYPASS);
    }

    private HookEvent bash(String command) {
        return TestProject.bash(command).with("cwd", project.places().project().toString());
    }

    private Permissions permissions(String settings) {
        project.write(TestProject.SETTINGS, settings);
        return project.load().effective().permissions();
    }

    private PermissionJudge judge(String settings) {
        return new PermissionJudge(permissions(settings), project.places(), path -> path);
    }
}

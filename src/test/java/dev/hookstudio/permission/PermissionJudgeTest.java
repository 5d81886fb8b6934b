package dev.hookstudio.permission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is documented or beyond the rules, and so is in no recorded case. */
class PermissionJudgeTest {
    private static final Places PLACES = Places.of(Path.of("/srv/shop"), Path.of("/home/dev"), Path.of("/managed"));
    private static final Source PROJECT = Source.settings(Layer.PROJECT, PLACES.settings(Layer.PROJECT));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        DENY  | Read(/secrets/**) | BYPASS  | (cd src) && cat secrets/key        | DENIED
        DENY  | Read(/src/key)    | BYPASS  | (cd src && echo "a $(cat key)")    | DENIED
        DENY  | Read(/src/key)    | BYPASS  | cat key; cd src                    | RUNS
        DENY  | Read(.env)        | DEFAULT | grep .env README.md                | RUNS
        DENY  | Read(.env)        | DEFAULT | grep -e X .env                     | DENIED
        DENY  | Read(.env)        | DEFAULT | F=.env; cat "$F"                   | DENIED
        DENY  | Read(.env)        | BYPASS  | tac .env                           | DENIED
        DENY  | Bash(rm *)        | BYPASS  | sudo -u root /usr/bin/env A=1 rm x | DENIED
        DENY  | Bash(rm *)        | BYPASS  | ((rm x); ls)                       | DENIED
        DENY  | Bash(rm *)        | BYPASS  | command -v rm                      | RUNS
        DENY  | Bash(timeout:*)   | BYPASS  | timeout 5 ls                       | DENIED
        ALLOW | Bash(make *)      | DEFAULT | make $HOME                         | RUNS
        ALLOW | Bash(make *)      | DEFAULT | `ls | xargs make`                  | RUNS
        ALLOW | Bash(make *)      | DEFAULT | { make; }                          | ASKS
        ALLOW | Bash(make *)      | DEFAULT | make # all                         | RUNS
        ALLOW | Bash(make *)      | DEFAULT | while true; do make; done          | ASKS
        ALLOW | Bash(make *)      | DEFAULT | git log --never-seen               | UNKNOWN
        ALLOW | Bash(make *)      | DEFAULT | TZ=UTC make && npm test            | ASKS
        ALLOW | Bash(make *)      | DEFAULT | make 'open                         | ASKS
        ALLOW | Bash(make *)      | AUTO    | npm test                           | UNKNOWN
        ALLOW | Bash(make *)      | PLAN    | git stash list                     | RUNS
        ALLOW | Bash(a && b)      | DEFAULT | a && b                             | RUNS
        ALLOW | Bash              | DEFAULT | touch .husky/pre-commit            | ASKS
        ALLOW | Bash              | DEFAULT | touch .claude/worktrees/a/b        | RUNS
        ALLOW | Bash              | BYPASS  | rm -rf "$HOME"                     | ASKS
        """)
    void aCommandIsJudgedOrDeclined(
            RuleList list, String rule, PermissionMode mode, String command, CallVerdict expected) {
        Ruling ruling = judge(list, rule, path -> path).judge(TestProject.bash(command), mode, Decision.NONE);
        assertThat(ruling.callVerdict()).isEqualTo(expected);
        assertThat(ruling.rule() != null || !ruling.why().isEmpty())
                .as("names its cause")
                .isTrue();
    }

    @Test
    void aDenyRuleCoversALinkOrItsTargetAndAnAllowRuleNeedsBoth() {
        UnaryOperator<Path> links = path -> path.endsWith("src/key") ? Path.of("/home/dev/.ssh/id") : path;
        HookEvent read = call("Read", "file_path", "/srv/shop/src/key");
        assertThat(judge(RuleList.DENY, "Read(~/.ssh/**)", links).beforeHooks(read, PermissionMode.DEFAULT))
                .isPresent();
        assertThat(judge(RuleList.DENY, "Read(src/**)", links).beforeHooks(read, PermissionMode.DEFAULT))
                .isPresent();
        assertThat(result(judge(RuleList.ALLOW, "Read(src/**)", links), read)).isEqualTo(CallVerdict.ASKS);
        assertThat(result(judge(RuleList.ALLOW, "Read(//**)", links), read)).isEqualTo(CallVerdict.RUNS);
    }

    @Test
    void aProjectBehindALinkIsStillTheWorkingFolder() {
        UnaryOperator<Path> links = path -> Path.of(path.toString().replaceFirst("^/srv", "/mnt/disk"));
        assertThat(result(judge(RuleList.ALLOW, "Edit(src/**)", links), call("Write", "file_path", "/srv/shop/src/a")))
                .isEqualTo(CallVerdict.RUNS);
    }

    @Test
    void hooksSeeADeniedCommandButNotADeniedTool() {
        HookEvent call = TestProject.bash("rm x");
        assertThat(judge(RuleList.DENY, "Bash(rm *)", path -> path).beforeHooks(call, PermissionMode.DEFAULT))
                .isEmpty();
        assertThat(judge(RuleList.DENY, "Bash", path -> path).beforeHooks(call, PermissionMode.DEFAULT))
                .isPresent();
    }

    @Test
    void aHostIsFoundBehindAUserAndBeforeAPort() {
        PermissionJudge judge = judge(RuleList.DENY, "WebFetch(domain:shop.example)", path -> path);
        assertThat(result(judge, call("WebFetch", "url", "https://me@shop.example:8443/a")))
                .isEqualTo(CallVerdict.DENIED);
        assertThat(result(judge, call("WebFetch", "url", "https://shop.example@other.test/")))
                .isEqualTo(CallVerdict.ASKS);
        assertThat(result(judge, call("WebFetch", "url", "https://docs.python.org/3/")))
                .isEqualTo(CallVerdict.UNKNOWN);
    }

    @Test
    void aCommandTooLargeToFollowIsUnknownEvenInBypass() {
        PermissionJudge judge = judge(RuleList.DENY, "Bash(rm *)", path -> path);
        for (String start : List.of(
                "$(".repeat(50_000), "(".repeat(50_000), "env ".repeat(50_000), "A=a;" + "A=$A$A;".repeat(100))) {
            assertThat(judge.judge(TestProject.bash(start + "rm x"), PermissionMode.BYPASS, Decision.NONE)
                            .callVerdict())
                    .isIn(CallVerdict.UNKNOWN, CallVerdict.DENIED);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        DENY  | Write(src/**)                 | Edit(src/**)
        DENY  | bash(rm *)                    | Bash(rm *)
        DENY  | Bash(command:rm *)            | Bash(rm *)
        DENY  | Bash(make:* test)             | Bash(make * test)
        DENY  | Read($HOME/notes/**)          | Read(~/notes/**)
        DENY  | Read(/home/dev/notes/**)      | Read(//home/dev/notes/**)
        DENY  | WebFetch(https://a.example/*) | WebFetch(domain:a.example)
        DENY  | Read(*.{ts,js})               |
        ALLOW | `Bash(curl * | sh)`           |
        DENY  | Bash(git -C * push:*)         | Bash(git -C * push*)
        DENY  | Skill(dep*)                   | Skill(dep:*)
        ASK   | Agent(Explore)                |
        DENY  | Bash()                        |
        DENY  | make test                     |
        ALLOW | mcp__*                        |
        ALLOW | Bash(timeout:5000)            |
        """)
    void aDeadRuleSaysWhyAndWhatWasMeant(RuleList list, String rule, @Nullable String meant) {
        RuleExplanation explanation = RuleExplanation.of(list, rule, PROJECT, PLACES);
        assertThat(explanation.neverMatches()).isPresent();
        assertThat(explanation.meant()).isEqualTo(Optional.ofNullable(meant));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Bash(npm run test:*)",
                "Bash(npm run test:* --watch)",
                "Bash(grep 'a|b' *)",
                "Bash(make 2>&1)",
                "Bash(curl * | sh)",
                "Bash(make a && make b)",
                "Read(!.env.example)",
                "Bash(path:*)",
                "Read(routes/$id.tsx)",
                "Read(/src/**)",
                "Agent(team:reviewer)",
                "Task(Explore)",
                "mcp__notes",
                "mcp__*",
                "WebFetch(domain:*)"
            })
    void aSoundRuleRaisesNoAlarm(String rule) {
        assertThat(RuleExplanation.of(RuleList.DENY, rule, PROJECT, PLACES).neverMatches())
                .isEmpty();
    }

    @Property(seed = "1", tries = 4000)
    void everyRuleIsExplainedAndEveryCallAnswered(
            @ForAll("mangled") String input,
            @ForAll("mangled") String pattern,
            @ForAll("tools") String tool,
            @ForAll RuleList list,
            @ForAll PermissionMode mode) {
        for (String rule : List.of(pattern, tool + "(" + pattern + ")", "Read(" + pattern + ")")) {
            assertThat(RuleExplanation.of(list, rule, PROJECT, PLACES).covers()).isNotEmpty();
            HookEvent call = call(tool, "command", input)
                    .with(
                            "tool_input",
                            Json.object()
                                    .put("command", input)
                                    .put("file_path", input)
                                    .put("url", input));
            Ruling ruling = judge(list, rule, path -> path).judge(call, mode, Decision.NONE);
            assertThat(ruling.rule() != null || !ruling.why().isEmpty())
                    .as("names its cause")
                    .isTrue();
        }
    }

    @Provide
    Arbitrary<String> tools() {
        return Arbitraries.of("Bash", "Bash", "Read", "Edit", "WebFetch", "Skill", "mcp__a__b");
    }

    @Provide
    Arbitrary<String> mangled() {
        return Arbitraries.of(
                        "git ",
                        "cd ",
                        "rm ",
                        "sed ",
                        "cat ",
                        "env ",
                        "timeout ",
                        "for ",
                        "A=",
                        "$A",
                        "${",
                        "$HOME",
                        "{",
                        ",",
                        "}",
                        " ",
                        "\n",
                        "'",
                        "\"",
                        "`",
                        "$(",
                        "((",
                        "$'",
                        ")",
                        "(",
                        "<<",
                        "<",
                        ">",
                        "\\",
                        "#",
                        "|",
                        "&",
                        ";",
                        "*",
                        "**",
                        "/",
                        "~",
                        "..",
                        "[",
                        "]",
                        "-",
                        ":",
                        "domain:",
                        "@",
                        "\0",
                        "工")
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    private static CallVerdict result(PermissionJudge judge, HookEvent call) {
        return judge.judge(call, PermissionMode.DEFAULT, Decision.NONE).callVerdict();
    }

    private static HookEvent call(String tool, String field, String value) {
        return TestProject.bash("")
                .with("tool_name", tool)
                .with("tool_input", Json.object().put(field, value));
    }

    private static PermissionJudge judge(RuleList list, String text, UnaryOperator<Path> realPath) {
        var rule = new PermissionRule(PROJECT, list, text, list.pointer(), new Span(0, 0), 1, null);
        return new PermissionJudge(Permissions.NONE.withRules(List.of(rule)), PLACES, realPath);
    }
}

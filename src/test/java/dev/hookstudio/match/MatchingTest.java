package dev.hookstudio.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchingTest {
    private static final Places PLACES = Places.of(Path.of("/shop"), Path.of("/home/dev"), Path.of("/managed"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        Bash(git *)      | timeout -s KILL 5 git push | true
        Bash(git *)      | sudo -u dev A=1 git push   | true
        Bash(git push)   | git   push 2>&1 >log       | true
        Bash(git push)   | git push origin            | false
        Bash(git *)      | gitk                       | false
        Bash(git *)      | sh -c 'git push'           | false
        Bash(git *)      | echo "a; git push"         | false
        Bash(git *)      | echo "$(git status)"       | true
        Bash(git *)      | if git diff; then :; fi    | true
        Bash(git *)      | $TOOL push                 | true
        Bash(git push *) | echo $((1 + 2))            | false
        """)
    void aBashRuleLooksAtEachSimpleCommand(String rule, String command, boolean runs) {
        assertThat(runs(rule, command)).isEqualTo(runs);
    }

    @Test
    void aQuotedHereDocumentIsOnlyText() {
        assertThat(runs("Bash(git *)", """
                cat <<'E'
                git push
                $(git x)
                E""")).isFalse();
    }

    @Test
    void aSubstitutionInAnUnquotedHereDocumentIsACommand() {
        assertThat(runs("Bash(git *)", """
                cat <<E
                $(git x)
                E""")).isTrue();
    }

    @Test
    void aCommandAfterAHereDocumentIsFound() {
        assertThat(runs("Bash(git *)", """
                cat <<'E'
                x
                E
                git push""")).isTrue();
    }

    private static boolean runs(String rule, String command) {
        return IfRule.test(rule, TestProject.bash(command), PLACES).hit();
    }

    @ParameterizedTest
    @CsvSource({
        "src/*.ts,/shop/src/deep/a.ts,false",
        "./src/**,/shop/src/a.ts,true",
        "**/test/*,/shop/a/test/b,true",
        "secrets,/shop/a/secrets/key,true",
        "secrets/,/shop/secrets,false",
        "~/.ssh/**,/home/dev/.ssh/key,true",
        "*.[jt]s,/shop/a.ts,true",
        "a?.md,/shop/a.md,false",
        "*.ts,/other/a.ts,false"
    })
    void aFileRuleIsAGitignorePattern(String pattern, String file, boolean runs) {
        HookEvent write = TestProject.bash("")
                .with("tool_name", "Write")
                .with("tool_input", Json.object().put("file_path", file));
        assertThat(IfRule.test("Write(" + pattern + ")", write, PLACES).hit()).isEqualTo(runs);
    }

    @Test
    void aRunawayRegexIsUnknownRatherThanAHang() {
        assertThat(new HookMatcher("^(a+)+$", Catalogue.get("PreToolUse"))
                        .test("a".repeat(60) + "!")
                        .kind())
                .isEqualTo(Match.Answer.UNKNOWN);
    }

    @Property(seed = "1", tries = 1500)
    void mangledCommandsAndRulesAlwaysGetAnAnswer(
            @ForAll("mangled") String command, @ForAll("mangled") String pattern) {
        assertThat(ShellLine.read(command).commands())
                .allSatisfy(found -> assertThat(found.words())
                        .allMatch(word -> word.span().of(command).equals(word.raw())));
        HookEvent write = TestProject.bash("")
                .with("tool_name", "Write")
                .with("tool_input", Json.object().put("file_path", command));
        assertThat(IfRule.test("Bash(" + pattern + ")", TestProject.bash(command), PLACES)
                        .why())
                .isNotEmpty();
        assertThat(IfRule.test("Write(" + pattern + ")", write, PLACES).why()).isNotEmpty();
    }

    @Test
    void endlessNestingCountsAsTooDynamic() {
        assertThat(runs("Bash(rm *)", "$(".repeat(100_000))).isTrue();
    }

    @Provide
    Arbitrary<String> mangled() {
        return Arbitraries.of(
                        "git", " ", "\n", "'", "\"", "`", "$(", "$((", "$'", ")", "(", "<<", "<", ">", "E", "\\", "#",
                        "|", "&", ";", "*", "**", "/", "[", "]", "-", "!", "env", "timeout", "A=", "工")
                .list()
                .ofMaxSize(14)
                .map(parts -> String.join("", parts));
    }
}

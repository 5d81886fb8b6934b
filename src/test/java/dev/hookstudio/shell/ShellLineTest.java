package dev.hookstudio.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hookstudio.shell.Construct.Feature;
import dev.hookstudio.shell.WordPart.PartKind;
import dev.hookstudio.shell.WordPart.Quoting;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellLineTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
        a 1 && b "2 3" | c; d &                => a 1, b 2 3, c, d
        a 2>&1 >log b                          => a b
        echo "x $(a | b) `c`"                  => a, b, c, echo x $(a | b) `c`
        diff <(a) <(b)                         => a, b, diff <(a) <(b)
        if ! a; then b; else { c; }; fi        => a, b, c
        for f in x $(a); do b $f; done         => a, b $f
        for ((i = 0; i < 3; i++)); do a; done  => a
        case $x in a|b) c;; (d) e;; esac; f    => c, e, f
        (case x in a) b;; esac) && c           => b, c
        f() { a; }; function g { b; }; f       => a, b, f
        [[ a < b && (c) ]] && d                => [[ a < b && ( c ) ]], d
        echo $((1 + $(a))) ${x:-$(b)}          => a, b, echo $((1 + $(a))) ${x:-$(b)}
        ((a); (b))                             => a, b
        x=(1 "2 3") a # b                      => x=(1 2 3) a
        """)
    void aLineIsSplitIntoItsSimpleCommands(String line, String commands) {
        assertThat(String.join(", ", commands(line))).isEqualTo(commands);
        assertThat(ShellLine.read(line).has(Feature.UNCLOSED)).isFalse();
    }

    @Test
    void aWordKnowsTheKindAndQuotingOfEachPart() {
        String text = "a\\ 'b c'\"d $E${F}\"$'\\n'$(g)";
        assertThat(ShellLine.read(text).commands().get(1).words().get(0).parts())
                .extracting(
                        WordPart::kind,
                        WordPart::quoting,
                        WordPart::text,
                        part -> part.span().of(text))
                .containsExactly(
                        tuple(PartKind.LITERAL, Quoting.NONE, "a", "a"),
                        tuple(PartKind.LITERAL, Quoting.BACKSLASH, " ", "\\ "),
                        tuple(PartKind.LITERAL, Quoting.SINGLE, "b c", "b c"),
                        tuple(PartKind.LITERAL, Quoting.DOUBLE, "d ", "d "),
                        tuple(PartKind.VARIABLE, Quoting.DOUBLE, "$E", "$E"),
                        tuple(PartKind.BRACED_VARIABLE, Quoting.DOUBLE, "${F}", "${F}"),
                        tuple(PartKind.LITERAL, Quoting.ANSI_C, "\n", "\\n"),
                        tuple(PartKind.SUBSTITUTION, Quoting.NONE, "$(g)", "$(g)"));
    }

    @Test
    void aHereDocumentIsTextButItsSubstitutionsRunUnlessItsMarkerIsQuoted() {
        String text = """
                cat <<A <<'B' | wc
                it's $(one)
                A
                rm $(two)
                B
                ls""";
        assertThat(commands(text)).containsExactly("cat", "wc", "one", "ls");
        assertThat(ShellLine.read(text).hereDocuments())
                .extracting(document -> document.body().of(text))
                .containsExactly("it's $(one)\n", "rm $(two)\n");
    }

    @Test
    void aCommandKnowsWhatJoinsItAndWhereItStands() {
        assertThat(ShellLine.read("a &&\n b |\n (c)\n\nd $(e)").commands())
                .extracting(
                        ShellCommand::joinedBy,
                        ShellCommand::substituted,
                        command -> command.subshells().size())
                .containsExactly(
                        tuple("", false, 0),
                        tuple("&&", false, 0),
                        tuple("|", false, 1),
                        tuple("", true, 1),
                        tuple("\n", false, 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        A=1 sudo -u dev B=2 /usr/bin/timeout -s KILL 5 git push | git push
        command -v git                                          | command -v git
        npx eslint .                                            | npx eslint .
        """)
    void wrappersAreLookedThroughButNotLaunchers(String line, String program) {
        assertThat(ShellWord.texts(ShellLine.read(line).commands().get(0).unwrapped()))
                .isEqualTo(program);
    }

    @ParameterizedTest
    @ValueSource(strings = {"$(", "(", "${", "$((", "\"$(", "((a)"})
    void endlessNestingIsGivenUp(String opening) {
        assertThat(ShellLine.read(opening.repeat(100_000)).has(Feature.TOO_DEEP))
                .isTrue();
    }

    @Property(seed = "1", tries = 3000)
    void anyTextIsReadAndEverySpanLiesInIt(@ForAll("scraps") String text) {
        assertThat(ShellLine.read(text).words()).allSatisfy(word -> {
            assertThat(word.span().of(text)).isEqualTo(word.raw());
            assertThat(word.parts())
                    .allMatch(part -> word.raw().contains(part.span().of(text)));
        });
    }

    @Provide
    Arbitrary<String> scraps() {
        String signs =
                "a x= $ $( $(( ${ } ( ) ` ' $' \" \\ << <<- < > >& & | ; ;; # [[ ]] case in esac for do \uFFFF \n";
        return Arbitraries.oneOf(Arbitraries.of(signs.split(" ")), Arbitraries.just(" "))
                .list()
                .ofMaxSize(25)
                .map(scraps -> String.join("", scraps));
    }

    private static List<String> commands(String line) {
        return ShellLine.read(line).commands().stream()
                .map(command -> ShellWord.texts(command.words()))
                .toList();
    }
}

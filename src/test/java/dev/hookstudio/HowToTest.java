package dev.hookstudio;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject.Output;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands of docs/how-to.md as they stand, each section in the project that {@code how-to/<anchor>.sh} builds. */
@Tag("sandbox")
class HowToTest {
    /** A line after "$ ", and the lines of its output that the page shows. */
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ |```).*\n)*)");

    @TempDir
    Path root;

    static Stream<Named<String>> sections() throws IOException {
        return Stream.of(Files.readString(Path.of("docs/how-to.md")).split("\n## "))
                .skip(1)
                .map(section -> Named.of(heading(section), section));
    }

    @ParameterizedTest
    @MethodSource("sections")
    void eachCommandPrintsWhatThePageShows(String section) throws Exception {
        TestProject files = example(ManualLinksTest.anchorOf(heading(section)));
        var commands = COMMAND.matcher(section).results().toList();
        assertThat(commands).isNotEmpty();

        for (var command : commands) {
            Output output = files.shell("PATH=$PWD/bin:$PATH; cd project\n" + command.group(1));
            List<String> shown = command.group(2).lines().toList();
            String log = command.group(1) + "\n" + output.out() + output.err();

            // A command that finds something exits 1, and then the page must show what it found.
            assertThat(output.exit()).as(log).isBetween(0, shown.isEmpty() ? 0 : 1);
            shown.forEach(line -> assertThat(output.out()).as(log).containsPattern(patternOf(line)));
        }
    }

    private TestProject example(String name) throws Exception {
        var files = new TestProject(root);
        files.write("bin/hook-studio", """
                #!/bin/sh
                exec %s -XX:TieredStopAtLevel=1 -cp %s dev.hookstudio.Main "$@" --home ~ --managed-dir ~/../managed
                """.formatted(
                        Words.shellQuoted(System.getProperty("java.home") + "/bin/java"),
                        Words.shellQuoted(System.getProperty("java.class.path"))));
        Output built = files.shell("""
                cd project
                . "$SOURCES/src/test/resources/how-to/common.sh"
                . "$SOURCES/src/test/resources/how-to/%s.sh"
                """.formatted(name));
        assertThat(built.exit()).as(built.err()).isZero();
        return files;
    }

    private static String heading(String section) {
        return section.substring(0, section.indexOf('\n'));
    }

    private static String patternOf(String line) {
        return Stream.of(line.split("…", -1)).map(Pattern::quote).collect(joining(".*", "(?m)^", "$"));
    }
}

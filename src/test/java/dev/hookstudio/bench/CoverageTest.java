package dev.hookstudio.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sandbox")
class CoverageTest {
    private static final Trial PUSH = Trial.of(TestProject.bash("git push"));
    private static final Trial LIST = Trial.of(TestProject.bash("ls"));

    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void bashIsFollowedIntoFunctionsAndLoadedFilesWhereverItSendsStderr() throws Exception {
        Path library = project.write("project/my lib.sh", """
                block() {
                  exit 2
                }
                unused() {
                  true
                }
                """);
        Path guard = project.write("project/guard.sh", """
exec 2>/dev/null
. "$(dirname "$0")/my lib.sh"
input=$(
cat
)
case $input in
*push*) block ;;
*never*) exit 3 ;;
esac
""");
        project.hook("PreToolUse", "bash guard.sh");
        Map<Path, Coverage.ScriptLines> scripts = cover(guard, library);
        assertThat(scripts.get(guard).ran())
                .containsEntry(PUSH, Set.of(1, 2, 3, 4, 5, 6, 7))
                .containsEntry(LIST, Set.of(1, 2, 3, 4, 5, 6));
        assertThat(scripts.get(guard).unreached()).containsExactly(8);
        assertThat(scripts.get(library).unreached()).containsExactly(5);
    }

    @Test
    void pythonIsFollowedToo() throws Exception {
        Path guard = project.write("project/guard.py", """
'''A guard.'''
import sys
text = sys.stdin.read()
if "push" in text:
    sys.exit(2)
elif "never" in text:
    sys.exit(3)
""");
        project.hook("PreToolUse", "python3 guard.py");
        Coverage.ScriptLines lines = cover(guard).get(guard);
        assertThat(lines.ran()).containsEntry(PUSH, Set.of(2, 3, 4, 5)).containsEntry(LIST, Set.of(2, 3, 4, 6));
        assertThat(lines.unreached()).containsExactly(7);
    }

    @Test
    void aScriptThatAnswersOtherwiseWhenTracedGetsNoMarks() throws Exception {
        Path guard = project.write("project/guard.sh", """
                [ -z "$BASH_ENV" ] || exit 2
                exit 0
                """);
        project.hook("PreToolUse", "bash guard.sh");
        assertThat(cover(guard)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"touch seen", "mkdir seen", "(sleep 0.2; touch seen) >/dev/null 2>&1 &"})
    void noRowSeesWhatAnotherLeftBehind(String leaving) throws Exception {
        project.hook("PreToolUse", "sleep 0.3; [ ! -e seen ] || exit 2; " + leaving);
        List<Trial> trials = IntStream.range(0, Runtime.getRuntime().availableProcessors() + 2)
                .mapToObj(n -> Trial.of(TestProject.bash("echo " + n)))
                .toList();
        assertThat(new Bench(project.load(), TestProject.runners()).runAll(trials))
                .noneMatch(Trace::isBlocked);
    }

    private Map<Path, Coverage.ScriptLines> cover(Path... scripts) throws InterruptedException {
        Map<Trial, Trace> results = new ConcurrentHashMap<>();
        new Bench(project.load(), TestProject.runners()).runAll(List.of(PUSH, LIST), results::put);
        return Coverage.of(results, List.of(scripts), project.load(), TestProject.runners())
                .scripts();
    }
}

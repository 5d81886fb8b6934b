package dev.hookstudio.ui.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.probe.GapCause;
import dev.hookstudio.bench.probe.GapGroup;
import dev.hookstudio.protect.GapFix;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class ProbeViewModelTest {
    @Test
    void gapsArriveInGroupsAndEachGroupGetsTheSmallestFixThatClosesIt(@TempDir Path root) {
        var project = new TestProject(root);
        project.hook("PreToolUse", "! grep -q '\"npm install' || exit 2");
        var stepped = new SteppedStudio(project);
        var probe = new ProbeViewModel(stepped.studio());
        List<Boolean> whileRunning = new ArrayList<>();
        probe.groups.subscribe((old, now) -> whileRunning.add(probe.isRunning()));

        probe.start(List.of(Trial.of(TestProject.bash("npm install teapot"))));
        stepped.settle();
        assertThat(whileRunning).hasSizeGreaterThan(10).containsOnly(true);
        assertThat(probe.fixFor(group(probe, GapCause.LONGER_LINE)).map(GapFix::text))
                .contains("Bash(npm install *)");
        GapFix protection = probe.fixFor(group(probe, GapCause.ALIAS)).orElseThrow();
        assertThat(protection.text()).isEqualTo("hook-studio protect --command 'npm install'");

        probe.draft(protection);
        stepped.settle();
        assertThat(probe.groups.get()).allMatch(probe::isClosed);
        assertThat(root.resolve("project/.claude/hooks")).doesNotExist();
    }

    private static GapGroup group(ProbeViewModel probe, GapCause cause) {
        return probe.groups.get().stream()
                .filter(group -> group.cause() == cause)
                .findFirst()
                .orElseThrow();
    }
}

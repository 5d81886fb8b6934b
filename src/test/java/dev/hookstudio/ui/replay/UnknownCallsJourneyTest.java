package dev.hookstudio.ui.replay;

import dev.hookstudio.ui.Journey;
import dev.hookstudio.verify.StandInClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("sandbox")
class UnknownCallsJourneyTest extends Journey {
    @Test
    void claudeCodeIsAskedAboutTheCallsThatAReplayLeftUnknown() {
        // Match only runs no handler, so this one leaves every call unknown.
        project.hook("PreToolUse", "true");
        project.write("project/.claude/logs/audit.log", """
                [10:00] Bash: {"command":"make all"}
                [10:01] Bash: {"command":"make all"}
                [10:02] Bash: {"command":"make clean"}
                """);
        openProject();
        click("#replay");
        waitForText("Nothing was run.");
        click("Match only");
        click("#run-replay");
        waitForText("no verdict on 3 calls");
        click("Ask Claude Code");
        waitForText("Give the program's path");
        fill("#answer", StandInClient.install(project).toString());
        click("#accept");
        waitForText("Claude Code 9.9.9 was asked about 2 distinct calls.");
        click("Show the answers");
        waitForText("Both verdicts go by rules and mode alone.");
    }
}

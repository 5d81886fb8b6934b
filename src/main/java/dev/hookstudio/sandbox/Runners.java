package dev.hookstudio.sandbox;

import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.model.Grants;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Opens runners for all five types of handler.
 *
 * @param sandbox null to run commands on the host, which the user must have asked for
 * @param modelProgram the user's own Claude Code; null if no model is to be asked
 */
public record Runners(
        @Nullable Sandbox sandbox, Grants grants, @Nullable Path modelProgram) implements HandlerRunner.Factory {
    @Override
    public HandlerRunner open(HandlerRunner.Stage stage) {
        var commands = new CommandRunner(stage, grants, sandbox);
        return new HandlerRunner() {
            @Override
            public Execution run(Invocation invocation) throws InterruptedException {
                return switch (invocation.handler().type()) {
                    case COMMAND -> commands.run(invocation);
                    case HTTP -> new HttpRunner(stage, grants).run(invocation);
                    case MCP_TOOL -> McpRunner.run(invocation, stage.answers());
                    case PROMPT, AGENT -> new ModelRunner(stage, modelProgram).run(invocation);
                };
            }

            @Override
            public void close() {
                commands.close();
            }
        };
    }
}

package dev.hookstudio.sandbox;

import dev.hookstudio.dispatch.Excerpt;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Stdout;
import dev.hookstudio.model.Grants;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.sandbox.runner.CommandRunner;
import dev.hookstudio.sandbox.runner.HttpRunner;
import dev.hookstudio.sandbox.runner.McpRunner;
import dev.hookstudio.sandbox.runner.ModelRunner;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Opens runners for all five types of handler.
 *
 * @param sandbox null to run commands on the host, which the user must have asked for
 * @param modelProgram the user's own Claude Code; null if no model is to be asked
 * @param watch whether to take each command's footprint, which costs time
 */
public record Runners(
        @Nullable Sandbox sandbox, Grants grants, @Nullable Path modelProgram, boolean watch)
        implements HandlerRunner.Factory {
    public Runners(@Nullable Sandbox sandbox, Grants grants, @Nullable Path modelProgram) {
        this(sandbox, grants, modelProgram, true);
    }

    /** Why no command can be run on this machine, if none can. */
    public Optional<String> whyNoneCanRun() throws InterruptedException {
        return sandbox == null || sandbox.status().backend().isPresent()
                ? Optional.empty()
                : Optional.of(sandbox.status().whyNot());
    }

    /** These runners, or on a machine without a sandbox, ones that leave every handler unanswered. */
    public HandlerRunner.Factory orUnanswered() throws InterruptedException {
        return whyNoneCanRun().isEmpty() ? this : stage -> HandlerRunner.MATCH_ONLY;
    }

    @Override
    public boolean isIsolated() {
        return sandbox != null && !grants.network() && modelProgram == null;
    }

    /** Two extra sessions use the time spent waiting for strace or the network. Otherwise they only slow handlers. */
    @Override
    public int defaultJobs() {
        return HandlerRunner.Factory.super.defaultJobs() + (watch || !isIsolated() ? 2 : 0);
    }

    @Override
    public HandlerRunner open(HandlerRunner.Stage stage) {
        var commands = new CommandRunner(stage, sandbox, grants, watch);
        return new HandlerRunner() {
            @Override
            public Execution run(Invocation invocation) throws InterruptedException {
                Execution execution = switch (invocation.handler().type()) {
                    case COMMAND -> commands.run(invocation);
                    case HTTP -> new HttpRunner(stage, grants).run(invocation);
                    case MCP_TOOL -> McpRunner.run(invocation, stage.answers());
                    case PROMPT, AGENT -> new ModelRunner(stage, modelProgram).run(invocation);
                };
                // Exit 2 blocks whatever the reply says, and a background handler decides nothing.
                boolean replyDecides = execution.ending() == Execution.Ending.ANSWERED
                        && !Objects.equals(execution.exitCode(), 2)
                        && !invocation.handler().isAsync();
                return replyDecides
                        ? Stdout.pastLimit(
                                        execution.stdout(), invocation.stdout().isCut())
                                .map(execution::unanswered)
                                .orElse(execution)
                        : execution;
            }

            @Override
            public void show(List<Excerpt> excerpts) {
                commands.show(excerpts);
            }

            @Override
            public void close() {
                commands.close();
            }
        };
    }
}

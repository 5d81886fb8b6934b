package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.cli.options.EventInput;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.options.RunOptions;
import dev.hookstudio.cli.output.FindingJson;
import dev.hookstudio.cli.output.FindingText;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.cli.output.TraceText;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.lint.RunFindings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Dispatch one event, and show what each handler did.",
        footer = {
            "",
            "Example:",
            "  echo '{\"hook_event_name\": \"PreToolUse\", \"tool_name\": \"Bash\",",
            "         \"tool_input\": {\"command\": \"git push --force\"}}' | hook-studio run -"
        })
final class RunCommand implements CliCommand {
    @Parameters(paramLabel = "EVENT", description = "A JSON file with the hook input, or - for stdin.")
    String file;

    @Option(names = "--skill", paramLabel = "NAME", description = "A skill that has been invoked. Repeatable.")
    List<String> skills = new ArrayList<>();

    @Mixin
    LayerOptions layers;

    @Mixin
    RunOptions running;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        boolean json = layers.json();
        var trial = new Trial(EventInput.read(file, terminal), skills, Map.of(), running.answers());
        Configuration config = layers.load(terminal);
        HandlerRunner.Factory runners = running.runners(layers, terminal);
        var bench = new Bench(config, runners);
        Trace trace = bench.run(trial);
        List<Finding> findings = RunFindings.of(trace);
        if (json) {
            ObjectNode output = TraceJson.of(trace);
            output.putArray("findings")
                    .addAll(findings.stream().map(FindingJson::of).toList());
            terminal.print(output);
            return OK;
        }
        TraceText.print(terminal, trace, config.places());
        if (runners.isIsolated()) {
            bench.nextStop(trial, trace).ifPresent(next -> terminal.print("\n" + Bench.describeNextStop(next)));
        }
        if (!findings.isEmpty()) {
            terminal.print("\nProblems that showed in running\n"
                    + FindingText.report(new Linter.Report(findings, List.of()), config.view()));
        }
        return OK;
    }
}

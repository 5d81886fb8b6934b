package dev.hookstudio.cli;

import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.home.ErrorLog;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.model.About;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses the arguments and runs one command. A failure becomes one line on stderr and exit code 2. */
public final class Cli {
    /** Opens the window, and returns when it is closed. */
    public interface Window {
        void open(Places places, StudioHome home, boolean withProject);
    }

    private final Terminal terminal;
    private final Window window;

    public Cli(Terminal terminal, Window window) {
        this.terminal = terminal;
        this.window = window;
    }

    public int run(String... arguments) {
        try {
            try {
                return dispatch(arguments);
            } finally {
                terminal.out().flush();
            }
        } catch (ParameterException e) {
            terminal.warn(e.getMessage() + ". See "
                    + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        } catch (InputException | InvalidPathException e) {
            terminal.warn(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            terminal.warn("Cancelled.");
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            terminal.warn(new ErrorLog(Path.of(System.getProperty("java.io.tmpdir"))).report(e));
        }
        return CliCommand.REFUSED;
    }

    private int dispatch(String... arguments) throws InterruptedException {
        CommandLine parser = parser(arguments.length == 0 ? "" : arguments[0]);
        ParseResult parsed = parser.parseArgs(arguments);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return CliCommand.OK;
        }
        Object command = (parsed.hasSubcommand() ? parsed.subcommand() : parsed)
                .commandSpec()
                .userObject();
        if (command instanceof CliCommand job) {
            return job.run(terminal);
        }
        terminal.out().print(AutoComplete.bash("hook-studio", parser("")));
        return CliCommand.OK;
    }

    /** Registers only the requested command, because picocli is slow to read annotations. */
    private CommandLine parser(String asked) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("list", ListCommand::new);
        commands.put("run", RunCommand::new);
        commands.put("events", EventsCommand::new);
        commands.put("why", WhyCommand::new);
        commands.put("replay", ReplayCommand::new);
        commands.put("accept", AcceptCommand::new);
        commands.put("corpus", CorpusCommand::new);
        commands.put("verify", VerifyCommand::new);
        commands.put("record", RecordCommand::new);
        commands.put("lint", LintCommand::new);
        commands.put("test", TestCommand::new);
        commands.put("probe", ProbeCommand::new);
        commands.put("inspect", InspectCommand::new);
        commands.put("report", ReportCommand::new);
        commands.put("protect", ProtectCommand::new);
        commands.put("sync", SyncCommand::new);
        commands.put("add", AddCommand::new);
        commands.put("remove", RemoveCommand::new);
        commands.put("doctor", DoctorCommand::new);
        commands.put("completion", Completion::new);
        var parser = new CommandLine(new WindowCommand(window));
        commands.forEach((name, command) -> {
            if (name.equals(asked) || !commands.containsKey(asked)) {
                parser.addSubcommand(name, command.get());
            }
        });
        parser.getCommandSpec().version(About.title(), About.statement());
        return parser.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    @Command(description = "Print a completion script for bash and zsh: source <(hook-studio completion)")
    static final class Completion {}
}

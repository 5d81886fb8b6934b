package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.LockedEdit;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.Protection.Guarded;
import dev.hookstudio.protect.Limits;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.protect.Protections;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Protect a command, files or a branch, and add the cases that show it. Runs nothing.",
        footer = {
            "",
            "Examples:",
            "  hook-studio protect --command 'kubectl delete' --message 'Go through the deploy job.'",
            "  hook-studio protect --path migrations/",
            "  hook-studio protect --branch main --direct"
        })
final class ProtectCommand implements CliCommand {
    @Mixin
    LayerOptions layers;

    @Option(names = "--command", paramLabel = "WORDS", description = "A command to stop, such as 'kubectl delete'.")
    @Nullable
    String command;

    @Option(names = "--path", paramLabel = "PATH", description = "A folder, a file or a glob that must not change.")
    @Nullable
    String path;

    @Option(names = "--branch", paramLabel = "NAME", description = "A branch that must not be rewritten or deleted.")
    @Nullable
    String branch;

    @Option(names = "--reading", description = "With --path: stop reading too.")
    boolean reading;

    @Option(names = "--direct", description = "With --branch: stop any direct commit or push too.")
    boolean direct;

    @Option(names = "--message", paramLabel = "TEXT", description = "What Claude is told.")
    String message = "";

    @Option(names = "--ask", description = "Ask instead of denying.")
    boolean ask;

    @Option(names = "--local", description = "Only for me: add it to the Local layer, and not to Project.")
    boolean local;

    @Override
    public int run(Terminal terminal) {
        boolean json = layers.json();
        Places places = layers.places();
        Protection protection = protection().checked(places);
        Protections protections = Protections.of(local ? Layer.LOCAL : Layer.PROJECT, places);
        List<String> changed = LockedEdit.save(places, layers.studioHome(), drafts -> {
            drafts.change(step -> protections.add(step, protection));
            return drafts.all().stream().map(Draft::file).map(places::show).toList();
        });
        if (json) {
            ObjectNode result = Json.object();
            result.set("protection", ProtectionFile.json(protection));
            result.set("rules", Json.array(protections.rules(protection)));
            result.set("changed", Json.array(changed));
            terminal.print(Json.compact(result));
        } else if (changed.isEmpty()) {
            terminal.print("Nothing changed: " + protection.title() + " is protected already.");
        } else {
            terminal.print("Protected " + protection.title() + ". Changed:");
            changed.forEach(file -> terminal.print("  " + file));
            terminal.print(Limits.of(protection));
        }
        return OK;
    }

    private Protection protection() {
        List<Protection> named = Stream.of(
                        named(Guarded.COMMAND, command), named(Guarded.PATH, path), named(Guarded.BRANCH, branch))
                .flatMap(Optional::stream)
                .toList();
        if (named.size() != 1) {
            throw new InputException("Give one of --command, --path and --branch.");
        }
        if ((reading && path == null) || (direct && branch == null)) {
            throw new InputException("--reading goes with --path, and --direct with --branch.");
        }
        return named.get(0);
    }

    private Optional<Protection> named(Guarded kind, @Nullable String subject) {
        return Optional.ofNullable(subject)
                .map(text -> new Protection(kind, List.of(text), message, ask, reading || direct, List.of()));
    }
}

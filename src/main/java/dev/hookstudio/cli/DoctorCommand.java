package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.About;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.AppArmor;
import dev.hookstudio.sandbox.backend.DirectBox;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description =
                "Test the sandbox on this machine, and show what this project has been granted. Exits 1 without a sandbox.")
final class DoctorCommand implements CliCommand {
    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        Sandbox sandbox = Sandbox.ofThisSystem();
        Sandbox.Readiness status = sandbox.status();
        Places places = layers.places();
        Optional<String> backend = sandbox.backendFor(Configuration.load(places).effective());
        Grants grants = new Preferences(layers.studioHome()).grants(places.project());
        Optional<String> remedy =
                status.checks().stream().allMatch(trial -> trial.problem().isEmpty())
                        ? Optional.empty()
                        : AppArmor.ofThisProcess().remedy();
        Optional<Path> perl = DirectBox.perl(OperatingSystem.current());
        if (layers.json()) {
            ObjectNode json = Json.object()
                    .put("version", About.version())
                    .put("claudeCode", Catalogue.release())
                    .put("sandbox", backend.orElse(null))
                    .put("watches", backend.isPresent() && status.whyUnwatched().isEmpty())
                    .put("perl", perl.map(Path::toString).orElse(null));
            remedy.ifPresent(words -> json.put("remedy", words));
            ArrayNode trials = json.putArray("selfTests");
            status.checks()
                    .forEach(trial -> trials.addObject()
                            .put("backend", trial.backend())
                            .put("passed", trial.problem().isEmpty())
                            .put("problem", trial.problem()));
            terminal.print(json);
        } else {
            terminal.print(
                    backend.map(name -> "The sandbox works: " + name + ".").orElse(status.whyNot()));
            status.checks()
                    .forEach(trial -> terminal.print(
                            2,
                            trial.backend() + ": "
                                    + (trial.problem().isEmpty()
                                            ? "a write and a loopback connection were stopped"
                                            : trial.problem())));
            if (!backend.equals(status.backend())) {
                terminal.print(
                        "The project is copied for each sandbox: it or the user's folder holds something of another owner or group.");
            }
            remedy.ifPresent(terminal::print);
            status.whyUnwatched().ifPresent(terminal::print);
            terminal.print(perl.map(path -> "Handlers get sockets as their streams, through " + path + ".")
                    .orElse("There is no Perl to use, so handlers get pipes where Claude Code gives sockets."
                            + " One that names a stream, like /dev/stdin, gets no verdict."));
            terminal.print("\nProject   " + places.project() + "\nUser      " + places.configDir() + "\nManaged   "
                    + places.managedDir() + "\nStudio    " + layers.studioHome().folder() + "\nGranted   "
                    + grants.describe() + "\n\n" + About.title() + ". " + About.statement());
        }
        return status.backend().isPresent() ? OK : FOUND;
    }
}

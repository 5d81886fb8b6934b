package dev.hookstudio;

import dev.hookstudio.cli.Cli;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.ui.shell.StudioWindow;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.net.URI;
import java.nio.file.Path;

/** Wires the studio together. It does not extend JavaFX's Application, so that commands never load JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var terminal = Terminal.of(
                System.in, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
        var cli = new Cli(
                terminal, (places, home, withProject) -> StudioWindow.open(places, home, withProject, samples()));
        System.exit(cli.run(arguments));
    }

    /** The samples are installed beside the jar, as files, so that their scripts keep their modes. */
    private static Path samples() {
        return Path.of(URI.create(Main.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()))
                .resolveSibling("samples");
    }
}

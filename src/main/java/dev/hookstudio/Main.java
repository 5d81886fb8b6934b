package dev.hookstudio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.cli.Cli;
import dev.hookstudio.cli.Terminal;
import dev.hookstudio.ui.shell.StudioWindow;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;

/** Wires the studio together. It does not extend JavaFX's Application, so that commands never load JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var terminal = new Terminal(System.in, writer(FileDescriptor.out), writer(FileDescriptor.err));
        System.exit(new Cli(
                        terminal,
                        (places, home, withProject) -> StudioWindow.open(places, home, withProject, samples()))
                .run(arguments));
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

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), 1 << 16));
    }
}

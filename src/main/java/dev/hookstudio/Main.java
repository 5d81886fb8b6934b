package dev.hookstudio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.cli.Cli;
import dev.hookstudio.cli.Terminal;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** Wires the studio together. It does not extend JavaFX's Application, so that commands never load JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var console = new Terminal(System.in, writer(FileDescriptor.out), writer(FileDescriptor.err));
        System.exit(new Cli(console, (places, home, project) -> {}).run(arguments));
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), 1 << 16));
    }
}

package dev.hookstudio.sandbox.backend;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.system.Disk;
import dev.hookstudio.system.Posix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The macOS back end: {@code sandbox-exec} over a scratch copy. */
final class Seatbelt implements Backend {
    @Override
    public String name() {
        return "sandbox-exec over a copy";
    }

    @Override
    public Box open(HandlerRunner.Stage stage, Grants grants) throws IOException, InterruptedException {
        return new DirectBox(
                Posix.MACOS,
                stage,
                grants,
                (layout, scratch) -> List.of("/usr/bin/sandbox-exec", "-p", profile(layout, scratch, grants)));
    }

    /** Of the rules that fit an operation, the last counts. */
    static String profile(Layout layout, Path scratch, Grants grants) {
        return String.join(
                "\n",
                "(version 1)",
                "(allow default)",
                grants.network() ? "" : "(deny network*)",
                "(deny appleevent-send lsopen)",
                "(deny file-write*)",
                "(deny file-read-data "
                        + under(Stream.concat(
                                layout.hidden().stream(),
                                Stream.of(layout.places().home()))) + ")",
                "(allow file-read-data " + under(Stream.concat(layout.readable().values().stream(), Stream.of(scratch)))
                        + ")",
                layout.masked().isEmpty() ? "" : "(deny file-read-data " + under(layout.masked().stream()) + ")",
                "(allow file-write* " + under(Stream.of(scratch, Path.of("/dev"))) + ")");
    }

    private static String under(Stream<Path> paths) {
        return paths.map(path -> "(subpath \""
                        + Disk.realPath(path).toString().replace("\\", "\\\\").replace("\"", "\\\"") + "\")")
                .collect(joining(" "));
    }
}

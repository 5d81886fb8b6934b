package dev.hookstudio.sandbox.watch;

import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.sandbox.process.ProcessActivity.Access;
import dev.hookstudio.sandbox.process.ProcessActivity.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where a handler asked who listens on this machine. Without the network, the sandbox has ports of its own. */
final class MissedPorts {
    private static final Pattern SOCKET_TABLE = Pattern.compile("/proc/(?:\\w+/)?net/(?:tcp6?|udp6?|unix)");

    private MissedPorts() {}

    static Stream<String> of(ProcessActivity activity) {
        Stream<String> taken =
                activity.ports().stream().filter(MissedPorts::isTakenOutside).map(port -> "port " + port);
        return activity.accesses().stream().anyMatch(MissedPorts::listsSockets)
                ? Stream.concat(Stream.of("listening ports"), taken)
                : taken;
    }

    /** ss asks the kernel directly, and opens no file. */
    private static boolean listsSockets(Access access) {
        Path path = access.path();
        return access.succeeded()
                && (access.use() == Use.START
                        ? path.endsWith("ss")
                        : path.startsWith("/proc")
                                && SOCKET_TABLE.matcher(path.toString()).matches());
    }

    /** Read from the kernel's tables, since trying the port could disturb whoever has it. State 0A is listening. */
    private static boolean isTakenOutside(int port) {
        Pattern listening = Pattern.compile(":%04X \\w+:0000 0A ".formatted(port));
        return Stream.of("/proc/net/tcp", "/proc/net/tcp6").anyMatch(table -> {
            try {
                return listening.matcher(Files.readString(Path.of(table))).find();
            } catch (IOException noSuchProtocol) {
                return false;
            }
        });
    }
}

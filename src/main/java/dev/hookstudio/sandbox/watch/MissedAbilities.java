package dev.hookstudio.sandbox.watch;

import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.sandbox.process.ProcessActivity.Access;
import dev.hookstudio.sandbox.process.ProcessActivity.Use;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what a handler could have done outside, and what no grant allows in the sandbox. */
final class MissedAbilities {
    private static final Path PROCESSES = Path.of("/proc");
    private static final String OTHER_PROCESSES = "your other processes";

    private MissedAbilities() {}

    static Stream<String> of(ProcessActivity activity, Layout layout) {
        return activity.accesses().stream()
                .flatMap(access -> cause(access, activity.accesses(), layout).stream())
                .distinct();
    }

    private static Optional<String> cause(Access access, List<Access> all, Layout layout) {
        if (access.use() == Use.LIST && access.path().equals(PROCESSES)) {
            return Optional.of(OTHER_PROCESSES);
        }
        boolean missed = switch (access.error()) {
            case "ENOENT" -> isProcessOutside(access.path());
            // Of the two names in a rename or a link, this is the new one.
            case "EXDEV" -> (access.use() == Use.REPLACE || access.use() == Use.CREATE_NEW) && !isCopied(access, all);
            case "EOVERFLOW" -> access.use().mayWrite();
            case "EACCES", "EPERM" -> isOpenOutside(access, layout);
            default -> false;
        };
        if (!missed) {
            return Optional.empty();
        }
        String shown = layout.places().show(access.path().normalize());
        return Optional.of(
                switch (access.error()) {
                    case "ENOENT" -> OTHER_PROCESSES;
                    case "EXDEV" -> (access.use() == Use.REPLACE ? "a rename to " : "a hard link at ") + shown;
                    default -> shown + " (of another owner)";
                });
    }

    private static boolean isProcessOutside(Path path) {
        return path.startsWith(PROCESSES)
                && path.getNameCount() > 1
                && path.getName(1).toString().matches("\\d+")
                && Files.exists(PROCESSES.resolve(path.getName(1)));
    }

    /** Programs such as mv copy when they cannot rename, with the same result. */
    private static boolean isCopied(Access refused, List<Access> all) {
        Path target = refused.path().normalize();
        return all.stream()
                .dropWhile(access -> !access.equals(refused))
                .anyMatch(access -> access.succeeded()
                        && access.use().mayWrite()
                        && access.path().normalize().equals(target));
    }

    /** The sandbox knows one owner and one group, and refuses what your other groups or root's powers would allow. */
    private static boolean isOpenOutside(Access access, Layout layout) {
        Path file = Stream.iterate(access.path().normalize(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(access.path());
        return layout.mirrorOf(file)
                        .filter(mirror -> mirror.hasAnotherOwner(file))
                        .isPresent()
                && !layout.hides(file)
                && (access.use() == Use.READ ? Files.isReadable(file) : Files.isWritable(file));
    }
}

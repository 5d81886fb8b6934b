package dev.hookstudio.sandbox.process;

import static java.util.stream.Collectors.toSet;

import dev.hookstudio.dispatch.Footprint;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The paths and addresses that one run's processes used, without repeats, in order of first use.
 *
 * @param ports the ports that it asked to listen on
 * @param cut whether the run exceeded the limit, so that the lists are incomplete
 * @param debugs whether it tried to trace a process, which fails under strace
 * @param lingers whether one of its processes was not seen to exit
 */
public record ProcessActivity(
        List<Access> accesses,
        List<Contact> contacts,
        List<Integer> ports,
        boolean cut,
        boolean debugs,
        boolean lingers) {

    /** What a process tried to do with a path. */
    public enum Use {
        START,
        READ,
        LIST,
        TEST,
        /** Opening a file for reading, with write or create access too. */
        UPDATE,
        /** Appending, deleting, or setting an attribute. */
        CHANGE,
        /** Overwriting a file completely. */
        REPLACE,
        /** Creating a file that must not exist yet, such as a lock. */
        CREATE_NEW,
        MAKE_FOLDER;

        boolean writes() {
            return this == CHANGE || this == REPLACE || this == CREATE_NEW || this == MAKE_FOLDER;
        }

        public boolean mayWrite() {
            return writes() || this == UPDATE;
        }
    }

    /**
     * One use of a path.
     *
     * @param path absolute, but with its {@code ..} left in, since a link may come before one
     * @param opened the real path, if the file was opened; else empty
     * @param error such as {@code ENOENT}; empty on success
     * @param programs the names that the process has run under: a script's, then its interpreter's
     */
    public record Access(Use use, Path path, String opened, String error, List<String> programs) {
        public boolean succeeded() {
            return error.isEmpty();
        }

        boolean mayHaveWritten() {
            return succeeded() && use.mayWrite() && (!path.startsWith("/dev") || path.startsWith("/dev/shm"));
        }
    }

    /** An address that was tried. It is {@code own} if the handler itself listens there. */
    public record Contact(String address, boolean own) {}

    public boolean mayHaveLeftSomething() {
        return cut || lingers || !contacts.isEmpty() || accesses.stream().anyMatch(Access::mayHaveWritten);
    }

    /** Tests whether the run wrote a file, or moved a folder above it. */
    public Predicate<Path> wrote() {
        Set<Path> written = accesses.stream()
                .filter(access -> access.mayHaveWritten() && access.use() != Use.MAKE_FOLDER)
                .flatMap(access -> Stream.of(access.path().normalize(), Path.of(access.opened())))
                .collect(toSet());
        return file -> Stream.iterate(file, Objects::nonNull, Path::getParent).anyMatch(written::contains);
    }

    public Footprint footprint() {
        Set<String> started = new LinkedHashSet<>();
        Set<String> read = new LinkedHashSet<>();
        Set<String> written = new LinkedHashSet<>();
        Set<String> listed = new LinkedHashSet<>();
        Set<String> others = new LinkedHashSet<>();
        Map<String, Set<List<String>>> dotfileUsers = new HashMap<>();
        for (Access access : accesses) {
            String path = access.path().normalize().toString();
            if (path.contains("/.")) {
                dotfileUsers.computeIfAbsent(path, key -> new HashSet<>()).add(access.programs());
            }
            Use use = access.succeeded() ? access.use() : Use.TEST;
            switch (use) {
                case START -> started.add(path);
                case READ, UPDATE -> read.add(path);
                case LIST -> listed.add(path);
                default -> others.add(path);
            }
            if (use.writes() && !path.startsWith("/dev/")) {
                written.add(path);
            }
            // After a link, ".." can lead somewhere other than the normalized path.
            if (access.path().toString().contains("/..")) {
                others.add(access.path().toString());
            }
            if (access.opened().startsWith("/")) {
                others.add(access.opened());
            }
        }
        read.forEach(others::remove);
        return new Footprint(
                List.copyOf(started),
                List.copyOf(read),
                List.copyOf(written),
                List.copyOf(listed),
                List.copyOf(others),
                contacts.stream().map(Contact::address).toList(),
                dotfileUsers,
                lingers);
    }
}

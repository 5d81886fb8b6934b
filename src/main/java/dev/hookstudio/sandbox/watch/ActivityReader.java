package dev.hookstudio.sandbox.watch;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.sandbox.process.ProcessActivity.Access;
import dev.hookstudio.sandbox.process.ProcessActivity.Use;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses strace output into one run's activity, ignoring processes left over from earlier runs. */
public final class ActivityReader {
    /** The process that looks for this path is about to become the handler. */
    static final String START_MARK = "/hook-studio-starts-the-handler";
    /** The most accesses, addresses or processes that are kept of one run. */
    static final int LIMIT = 100_000;

    private static final int MAX_UNKNOWN_CALLS = 5_000;
    private static final int DNS_PORT = 53;
    /** What the C library reads for any program. */
    private static final List<String> LIBC_PATHS = List.of("/etc/ld.so.", "/usr/lib/locale/", "/usr/share/locale/");

    private static final Set<String> CHANGING_CALLS = Set.of(
            "unlink", "unlinkat", "rmdir", "truncate", "chmod", "fchmodat", "chown", "lchown", "fchownat", "utimensat");
    private static final String UNFINISHED = " <unfinished ...>";
    /** A process id, and the name of a new call or the mark of a resumed one. */
    private static final Pattern LINE = Pattern.compile("(\\d{1,9}) ++(?:(\\w++)\\(|<\\.\\.\\. \\w++ resumed>)");

    /** One process or thread. Threads share their working folder. */
    private static final class TracedProcess {
        final int process;
        final AtomicReference<Path> cwd;
        List<String> programs;
        boolean hasParentsName = true;

        TracedProcess(int process, AtomicReference<Path> cwd, List<String> programs) {
            this.process = process;
            this.cwd = cwd;
            this.programs = programs;
        }
    }

    private final Path cwd;
    private final Map<Integer, TracedProcess> tasks = new HashMap<>();
    private final Set<Integer> runningChildren = new HashSet<>();
    private final Map<Integer, SystemCall> unfinished = new HashMap<>();
    /** A child's first calls can be printed before the fork that names it has returned. */
    private final Deque<SystemCall> callsOfUnknownProcesses = new ArrayDeque<>();

    private final Set<Access> accesses = new LinkedHashSet<>();
    private final Set<SystemCall.Address> tried = new LinkedHashSet<>();
    private final Set<SystemCall.Address> bound = new HashSet<>();
    private final Set<Integer> ports = new LinkedHashSet<>();
    private boolean cut;
    private boolean debugs;

    ActivityReader(Path cwd) {
        this.cwd = cwd;
    }

    void accept(String line) {
        Matcher parts = LINE.matcher(line);
        if (cut || !parts.lookingAt()) {
            return;
        }
        int pid = Integer.parseInt(parts.group(1));
        String name = parts.group(2);
        String text = line.substring(parts.end());
        if (name == null) {
            SystemCall begun = unfinished.remove(pid);
            if (begun != null) {
                handle(new SystemCall(pid, begun.name(), begun.text() + text));
            }
        } else if (saysNothing(name, text)) {
            return;
        } else if (text.endsWith(UNFINISHED)) {
            unfinished.put(pid, new SystemCall(pid, name, text.substring(0, text.length() - UNFINISHED.length())));
        } else {
            handle(new SystemCall(pid, name, text));
        }
        cut = accesses.size() + tried.size() + bound.size() + tasks.size() > LIMIT;
    }

    /** A connection that still hangs counts as tried. */
    ProcessActivity finish() {
        List.copyOf(unfinished.values()).forEach(this::handle);
        List<ProcessActivity.Contact> contacts = tried.stream()
                .map(address -> new ProcessActivity.Contact(
                        address.port() == DNS_PORT ? "DNS" : address.show(), isOwn(address)))
                .distinct()
                .toList();
        return new ProcessActivity(
                List.copyOf(accesses), contacts, List.copyOf(ports), cut, debugs, !runningChildren.isEmpty());
    }

    private boolean isOwn(SystemCall.Address address) {
        boolean loopback = address.host().matches("(::ffff:)?127\\..*|::1?|0\\.0\\.0\\.0");
        return bound.contains(address) || (loopback && bound.stream().anyMatch(own -> own.port() == address.port()));
    }

    /** Two thirds of a short run's calls load the C library or ask about a file that is open already. */
    private static boolean saysNothing(String name, String text) {
        int path = text.indexOf('"') + 1;
        return switch (name) {
            case "openat", "access" -> LIBC_PATHS.stream().anyMatch(start -> text.startsWith(start, path));
            case "newfstatat", "statx" -> text.startsWith(", \"\", ", path - 3);
            default -> false;
        };
    }

    private void handle(SystemCall call) {
        TracedProcess task = tasks.get(call.pid());
        if (task != null) {
            try {
                interpret(call, task);
            } catch (InvalidPathException unnameable) {
                // Java cannot name this file in its locale, so it could not look for it outside either.
            }
        } else if (!tasks.isEmpty()) {
            callsOfUnknownProcesses.add(call);
            if (callsOfUnknownProcesses.size() > MAX_UNKNOWN_CALLS) {
                callsOfUnknownProcesses.remove();
            }
        } else if (call.text().contains(START_MARK)) {
            tasks.put(call.pid(), new TracedProcess(call.pid(), new AtomicReference<>(cwd), List.of()));
        }
    }

    private void interpret(SystemCall call, TracedProcess task) {
        switch (call.name()) {
            case "clone", "clone3", "fork", "vfork" -> addChild(call, task);
            case "connect", "sendto", "sendmsg" -> call.address().ifPresent(address -> contact(call, task, address));
            case "bind" -> call.address().ifPresent(this::listen);
            case "getsockname" -> call.address().ifPresent(bound::add);
            case "kill" -> signal(call, task);
            case "ptrace" -> {
                SystemCall.Returned outcome = call.outcome(0);
                debugs |= outcome != null && !outcome.error().isEmpty();
            }
            case "fchdir" ->
                call.descriptor().map(Path::of).filter(Path::isAbsolute).ifPresent(task.cwd::set);
            case "getdents64" ->
                call.descriptor()
                        .map(Path::of)
                        .filter(Path::isAbsolute)
                        .ifPresent(folder -> accesses.add(new Access(Use.LIST, folder, "", "", task.programs)));
            case "exit_group" -> runningChildren.remove(task.process);
            case "getcwd" -> {}
            case "chdir" -> use(call, task, Use.TEST).ifPresent(task.cwd::set);
            case "execve", "execveat" -> use(call, task, Use.START).ifPresent(program -> recordExec(task, program));
            case "open", "openat", "openat2" -> open(call, task);
            case "creat" -> use(call, task, Use.REPLACE);
            case "mkdir", "mkdirat" -> use(call, task, Use.MAKE_FOLDER);
            case "rename", "renameat", "renameat2" -> {
                use(call, task, Use.CHANGE);
                useSecond(call, task, Use.REPLACE);
            }
            case "link", "linkat" -> link(call, task);
            case "mknod", "mknodat" -> use(call, task, Use.CREATE_NEW);
            case "symlink", "symlinkat" -> useSecond(call, task, Use.CREATE_NEW);
            default -> use(call, task, CHANGING_CALLS.contains(call.name()) ? Use.CHANGE : Use.TEST);
        }
    }

    private void listen(SystemCall.Address address) {
        bound.add(address);
        if (address.port() > 0) {
            ports.add(address.port());
        }
    }

    /** A signal to a process that is not there counts as a look for it in /proc. */
    private void signal(SystemCall call, TracedProcess task) {
        String pid = call.text().replaceFirst("(?s)-?(\\d*).*", "$1");
        if (call.failedWith("ESRCH") && pid.matches("\\d{1,9}") && !tasks.containsKey(Integer.valueOf(pid))) {
            accesses.add(new Access(Use.TEST, Path.of("/proc", pid), "", "ENOENT", task.programs));
        }
    }

    private void addChild(SystemCall fork, TracedProcess parent) {
        SystemCall.Returned outcome = fork.outcome(0);
        if (outcome == null || !outcome.error().isEmpty()) {
            return;
        }
        int pid = Integer.parseInt(outcome.value());
        boolean thread = fork.text().contains("CLONE_THREAD");
        if (!thread) {
            runningChildren.add(pid);
        }
        tasks.put(
                pid,
                new TracedProcess(
                        thread ? parent.process : pid,
                        fork.text().contains("CLONE_FS") ? parent.cwd : new AtomicReference<>(parent.cwd.get()),
                        parent.programs));
        List<SystemCall> early = new ArrayList<>();
        callsOfUnknownProcesses.removeIf(call -> call.pid() == pid && early.add(call));
        early.forEach(this::handle);
    }

    private static void recordExec(TracedProcess task, Path program) {
        int known = task.programs.size();
        List<String> names =
                new ArrayList<>(task.programs.subList(task.hasParentsName ? known : Math.max(0, known - 3), known));
        names.add(String.valueOf(program.getFileName()));
        task.programs = List.copyOf(names);
        task.hasParentsName = false;
    }

    private void contact(SystemCall call, TracedProcess task, SystemCall.Address address) {
        if (address.port() > 0 || address.host().startsWith("@")) {
            tried.add(address);
        } else if (call.text().contains("AF_UNIX")) {
            use(call, task, new SystemCall.Operand("", address.host(), 0), Use.TEST);
        }
    }

    private void open(SystemCall call, TracedProcess task) {
        SystemCall.Operand path = call.operand(0);
        if (path != null) {
            String flags =
                    call.text().substring(path.end(), Math.max(call.text().indexOf(')', path.end()), path.end()));
            // Without O_CREAT, opening a missing file only tests for it.
            boolean absent = !flags.contains("O_CREAT") && call.failedWith("ENOENT");
            use(call, task, path, absent ? Use.TEST : useOfFlags(flags));
        }
    }

    private static Use useOfFlags(String flags) {
        if (flags.contains("O_DIRECTORY") || flags.contains("O_PATH")) {
            return Use.TEST;
        }
        if (flags.contains("O_EXCL")) {
            return Use.CREATE_NEW;
        }
        if (flags.contains("O_TRUNC")) {
            return Use.REPLACE;
        }
        if (flags.contains("O_WRONLY")) {
            return Use.CHANGE;
        }
        return flags.contains("O_RDWR") || flags.contains("O_CREAT") ? Use.UPDATE : Use.READ;
    }

    private void link(SystemCall call, TracedProcess task) {
        // A read-only folder refuses the new name, which says nothing of the old one.
        if (!call.failedWith("EROFS")) {
            use(call, task, Use.TEST);
        }
        useSecond(call, task, Use.CREATE_NEW);
    }

    private void useSecond(SystemCall call, TracedProcess task, Use use) {
        SystemCall.Operand first = call.operand(0);
        use(call, task, first == null ? null : call.operand(first.end()), use);
    }

    private Optional<Path> use(SystemCall call, TracedProcess task, Use use) {
        return use(call, task, call.operand(0), use);
    }

    /** Returns the path if the call succeeded. An empty one names a descriptor, whose opening has been seen. */
    private Optional<Path> use(SystemCall call, TracedProcess task, SystemCall.@Nullable Operand operand, Use use) {
        SystemCall.Returned outcome = operand == null ? null : call.outcome(operand.end());
        if (operand == null || outcome == null || operand.path().isEmpty()) {
            return Optional.empty();
        }
        Path path = operand.path().startsWith("/")
                ? Path.of(operand.path())
                : requireNonNull(task.cwd.get()).resolve(operand.folder()).resolve(operand.path());
        accesses.add(new Access(use, path, outcome.opened(), outcome.error(), task.programs));
        return outcome.error().isEmpty() ? Optional.of(path) : Optional.empty();
    }
}

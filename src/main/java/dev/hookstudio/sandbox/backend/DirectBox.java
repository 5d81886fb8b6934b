package dev.hookstudio.sandbox.backend;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.mounts.Mirror;
import dev.hookstudio.sandbox.mounts.PathRewriter;
import dev.hookstudio.sandbox.process.HandlerEnvironment;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.watch.ChangeWatcher;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.system.Disk;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.system.Posix;
import dev.hookstudio.system.ScratchFolder;
import dev.hookstudio.system.SearchPath;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs handlers as processes of this machine. Nothing can be mounted here, so a folder that must differ from the disk
 * is copied, and its path is replaced in all that the handler is given.
 */
public final class DirectBox implements Box {
    /** How sandbox-exec refuses a file or a connection. */
    private static final Pattern REFUSAL = Pattern.compile("[Oo]peration not permitted");

    private final Launcher launcher;
    private final ScratchFolder scratch;
    private final Layout layout;
    private final List<Mirror> moved = new ArrayList<>();
    private final PathRewriter paths;
    private final PathRewriter pathsInJson;
    private final Map<Handler, String> code = new ConcurrentHashMap<>();
    private final List<String> prefix;
    private final @Nullable ChangeWatcher watcher;

    /** @param wrapper builds the command prefix that isolates the handlers; null to run on the host */
    public DirectBox(
            OperatingSystem system,
            HandlerRunner.Stage stage,
            Grants grants,
            @Nullable BiFunction<Layout, Path, List<String>> wrapper)
            throws IOException, InterruptedException {
        Optional<Path> perl = perl(system);
        if (perl.isEmpty() && wrapper != null) {
            throw new IOException("Perl is not installed");
        }
        this.launcher = perl.isPresent() ? new SocketLauncher() : new PipeLauncher(system);
        this.scratch = new ScratchFolder(launcher::close);
        this.layout = new Layout(stage, grants, scratch, false);
        Overlay overlay = stage.overlay();
        boolean copy = wrapper != null
                || overlay.projectFolder() != null
                || overlay.restored() != null
                || !overlay.deleted().isEmpty()
                || overlay.written().keySet().stream().anyMatch(file -> !file.startsWith(HandlerRunner.Stage.EXTRAS));
        layout.startingFiles().populate(copy);
        Path extras = HandlerRunner.Stage.EXTRAS;
        moved.add(new Mirror(extras, null, layout.mirrorOf(extras).orElseThrow().inUpper(extras)));
        for (Mirror mirror : layout.mirrors()) {
            boolean hiddenHome =
                    wrapper != null && mirror.at().equals(layout.places().home());
            if (copy && (mirror.lower() != null || hiddenHome)) {
                moved.add(mirror);
            }
        }
        this.paths = new PathRewriter(moved);
        this.pathsInJson = PathRewriter.inJson(moved);
        this.prefix = wrapper == null ? List.of() : wrapper.apply(layout, scratch.folder());
        if (isIsolated()) {
            Path mktemp = scratch.newFolder("bin").resolve("mktemp");
            Files.writeString(mktemp, Resources.text(DirectBox.class, "mktemp.sh"));
            Files.setPosixFilePermissions(mktemp, PosixFilePermissions.fromString("rwx------"));
        }
        linkReadable();
        linkConfigIntoHome();
        this.watcher = wrapper != null && !stage.shared() ? new ChangeWatcher(layout, true) : null;
        if (launcher instanceof SocketLauncher sockets) {
            start(sockets, perl.orElseThrow());
        }
    }

    /** The Perl that starts handlers. That of Git for Windows has no sockets that other programs could use. */
    public static Optional<Path> perl(OperatingSystem system) {
        if (!(system instanceof Posix)) {
            return Optional.empty();
        }
        // The system's own comes first, since the sandbox may hide one in the home folder.
        return system.folders("/usr/bin:" + SearchPath.current().environment().getOrDefault("PATH", "")).stream()
                .map(folder -> Path.of(folder, "perl"))
                .filter(Files::isExecutable)
                .findFirst();
    }

    @Override
    public Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException {
        Map<String, String> environment = HandlerEnvironment.withUsersLocale(launch.environment());
        environment.replaceAll((name, value) -> name.equals("PATH") ? withOwnMktemp(value) : relocated(value));
        environment.put("TMPDIR", scratch.newFolder("tmp").toString());
        Path cwd = Path.of(relocated(launch.cwd().toString()));
        List<String> argv = launch.argv().stream().map(this::relocated).toList();
        if (environment.containsKey(Launch.PLUGIN_DATA)) {
            Files.createDirectories(Path.of(environment.get(Launch.PLUGIN_DATA)));
        }
        if (!Files.isDirectory(cwd)) {
            cwd = Path.of(relocated(layout.places().project().toString()));
        }
        return launcher.run(
                new Launch(argv, cwd, environment, pathsInJson.toCopies(launch.stdin()), launch.timeout()),
                stdout,
                stderr);
    }

    @Override
    public Execution reviewed(Invocation invocation, Execution execution) {
        Execution restored =
                execution.withStreams(text -> (text.strip().startsWith("{") ? pathsInJson : paths).toOriginals(text));
        Optional<String> refusal = restored.stderr()
                .lines()
                .filter(line -> isIsolated() && REFUSAL.matcher(line).find())
                .findFirst();
        return refusal.map(line -> "The sandbox refused it something (" + Words.brief(line, 200)
                        + "). It can write only in the project, the home folder and TMPDIR")
                .or(() -> hardCodedFolder(invocation)
                        .map(folder ->
                                "Its script names " + folder + ", but it ran in a copy and was given the copy's paths"))
                .map(restored::unanswered)
                .orElseGet(() -> launcher instanceof PipeLauncher
                        ? PipeLauncher.reviewed(
                                restored,
                                invocation.handler().target() + "\n"
                                        + code.computeIfAbsent(invocation.handler(), this::codeOf))
                        : restored);
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public Optional<List<Execution.FileChange>> changes(Predicate<Path> wanted) {
        return Optional.ofNullable(watcher).map(files -> files.changes(wanted));
    }

    @Override
    public void close() {
        scratch.close();
    }

    private void start(SocketLauncher sockets, Path perl) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(prefix);
        command.add(perl.toString());
        Path exchange = scratch.newFolder("exchange");
        try {
            sockets.start(command, exchange, exchange);
        } catch (IOException e) {
            scratch.close();
            throw e;
        }
    }

    /** What would be mounted in a moved folder, such as the transcripts, is linked there instead. */
    private void linkReadable() throws IOException {
        Map<Path, Path> links = new TreeMap<>(layout.readable());
        layout.links().keySet().forEach(link -> links.put(link, Disk.realPath(link)));
        List<Path> taken = new ArrayList<>();
        for (Map.Entry<Path, Path> link : links.entrySet()) {
            Path at = link.getKey();
            Optional<Mirror> mirror = layout.mirrorOf(at).filter(moved::contains);
            if (mirror.isPresent()
                    && taken.stream().noneMatch(at::startsWith)
                    && !Files.exists(mirror.get().inUpper(at), NOFOLLOW_LINKS)) {
                Files.createSymbolicLink(mirror.get().cleared(at), link.getValue());
                taken.add(at);
            }
        }
    }

    private void linkConfigIntoHome() throws IOException {
        Path config = layout.places().configDir();
        Optional<Mirror> copy =
                moved.stream().filter(mirror -> mirror.at().equals(config)).findFirst();
        Optional<Mirror> home = moved.stream()
                .filter(mirror -> mirror.lower() == null && config.startsWith(mirror.at()))
                .findFirst();
        if (copy.isPresent() && home.isPresent()) {
            Files.createSymbolicLink(home.get().cleared(config), copy.get().upper());
        }
    }

    private boolean isIsolated() {
        return !prefix.isEmpty();
    }

    /** Puts our mktemp just before /usr/bin, so that one earlier on PATH still wins. */
    private String withOwnMktemp(String path) {
        return isIsolated()
                ? path.replaceFirst(
                        "(?<![^:])(?=/usr/bin(?![^:]))",
                        Matcher.quoteReplacement(scratch.folder().resolve("bin") + ":"))
                : path;
    }

    private Optional<Path> hardCodedFolder(Invocation invocation) {
        String input =
                invocation.event().toolInput().valueStream().map(Json::text).collect(joining(" ")) + " "
                        + invocation.event().cwd();
        return relocated(input).equals(input)
                ? Optional.empty()
                : paths.hardCodedFolder(
                        input,
                        code.computeIfAbsent(invocation.handler(), this::codeOf),
                        layout.places().home());
    }

    private String codeOf(Handler handler) {
        return new ScriptReader(layout.places(), this::textOfCopy)
                .of(handler).files().stream()
                        .flatMap(file -> textOfCopy(file).stream())
                        .collect(joining("\n"));
    }

    private Optional<String> textOfCopy(Path file) {
        return ChangeWatcher.text(Disk.realPath(Path.of(relocated(file.toString()))));
    }

    private String relocated(String text) {
        return paths.toCopies(text);
    }
}

package dev.hookstudio.sandbox.backend;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.mounts.GitSettings;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.mounts.Mirror;
import dev.hookstudio.sandbox.mounts.NpmSettings;
import dev.hookstudio.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The Linux back end. */
public record Bubblewrap(CopyOnWrite mode) implements Backend {
    /** 4 GiB of memory for a process and 1 GiB for a file, in KiB, and the number of processes. Perl cannot set them. */
    private static final String LIMITED = "ulimit -c 0 -d 4194304 -f 1048576; ulimit -u 4096 2>/dev/null; exec \"$@\"";

    /** How the project is made copy-on-write, best first. */
    public enum CopyOnWrite {
        OVERLAY,
        /** Bubblewrap before 0.11 cannot mount an overlay, but can start inside a namespace that has one. */
        UNSHARE,
        COPY
    }

    private record Mount(Path at, List<Object> arguments) {
        static Mount of(Path at, Object... before) {
            return new Mount(at, Stream.concat(Stream.of(before), Stream.of(at)).toList());
        }
    }

    @Override
    public String name() {
        return switch (mode) {
            case OVERLAY -> "bubblewrap";
            case UNSHARE -> "bubblewrap over an overlay mount";
            case COPY -> "bubblewrap over a copy";
        };
    }

    @Override
    public String nameFor(EffectiveConfig config) throws IOException {
        try (var scratch = new ScratchFolder()) {
            var layout = new Layout(
                    new HandlerRunner.Stage(config, Overlay.NONE, CannedAnswers.NONE, false),
                    Grants.NONE,
                    scratch,
                    false);
            return (canOverlay(layout) ? this : new Bubblewrap(CopyOnWrite.COPY)).name();
        }
    }

    @Override
    public Box open(HandlerRunner.Stage stage, Grants grants) throws IOException, InterruptedException {
        var box = new ResidentBox();
        boolean started = false;
        try {
            var layout = new Layout(stage, grants, box.scratch(), mode != CopyOnWrite.COPY);
            boolean overlaid = canOverlay(layout);
            box.start(command(layout, overlaid, grants, box), layout, overlaid);
            // Walking a whole copy after each of a session's events would take longer than the handlers.
            box.watch(!stage.shared() || overlaid, !stage.shared());
            started = true;
            return box;
        } finally {
            if (!started) {
                box.close();
            }
        }
    }

    private boolean canOverlay(Layout layout) {
        return mode != CopyOnWrite.COPY && layout.mirrors().stream().allMatch(Mirror::canBeOverlaid);
    }

    private List<String> command(Layout layout, boolean overlaid, Grants grants, ResidentBox box)
            throws IOException, InterruptedException {
        ScratchFolder scratch = box.scratch();
        List<Mount> mounts = new ArrayList<>();
        StringBuilder overlays = new StringBuilder();
        layout.hidden().forEach(folder -> mounts.add(Mount.of(folder, "--tmpfs")));
        for (Mirror mirror : layout.mirrors()) {
            mounts.add(
                    overlaid && mirror.lower() != null
                            ? overlay(mirror, layout.startingFiles().restoredIn(mirror), scratch, overlays)
                            : Mount.of(mirror.at(), "--bind", mirror.upper()));
        }
        for (Mirror mirror : layout.packageMirrors()) {
            mounts.add(overlay(mirror, Optional.empty(), scratch, overlays));
        }
        Optional<Path> gitSettings = GitSettings.provide(layout);
        Optional<Path> npmSettings = NpmSettings.provide(layout);
        List<Path> drafts = layout.startingFiles().populate(!overlaid);
        layout.readable().forEach((at, source) -> mounts.add(Mount.of(at, "--ro-bind-try", source)));
        layout.links().forEach((at, target) -> mounts.add(Mount.of(at, "--symlink", target)));
        for (Path draft : drafts) {
            var holder =
                    new Mirror(requireNonNull(draft.getParent()), null, scratch.newFolder("draft" + mounts.size()));
            holder.write(draft, requireNonNull(layout.overlay().written().get(draft)));
            mounts.add(Mount.of(draft, "--ro-bind", holder.inUpper(draft)));
        }
        layout.masked()
                .forEach(path -> mounts.add(
                        Files.isDirectory(path)
                                ? Mount.of(path, "--tmpfs")
                                : Mount.of(path, "--ro-bind", "/dev/null")));

        mounts.add(Mount.of(ResidentBox.EXCHANGE, "--ro-bind", box.exchange()));
        mounts.sort(Comparator.comparingInt(mount -> mount.at().getNameCount()));

        List<Object> words = new ArrayList<>();
        if (mode == CopyOnWrite.UNSHARE) {
            words.addAll(List.of("unshare", "-Urm", "sh", "-ec", overlays + "exec \"$@\"", "sh"));
        }
        words.addAll(List.of("bwrap", "--unshare-all", "--cap-drop", "ALL", "--new-session", "--as-pid-1"));
        if (mode == CopyOnWrite.UNSHARE) {
            words.addAll(List.of(
                    "--unshare-user",
                    "--uid",
                    Files.getAttribute(scratch.folder(), "unix:uid"),
                    "--gid",
                    Files.getAttribute(scratch.folder(), "unix:gid")));
        }
        if (grants.network()) {
            words.add("--share-net");
        }
        // Handlers inherit the runner's variables.
        gitSettings.ifPresent(file -> words.addAll(List.of("--setenv", "GIT_CONFIG_GLOBAL", file)));
        npmSettings.ifPresent(file -> words.addAll(List.of("--setenv", "npm_config_userconfig", file)));
        // npm's update check would make every hook that uses npm seem to need the network.
        words.addAll(List.of("--setenv", "npm_config_update_notifier", "false"));
        words.addAll(List.of("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"));
        mounts.forEach(mount -> words.addAll(mount.arguments()));
        words.addAll(List.of("--chdir", "/", "bash", "--norc", "-c", LIMITED, "hook-studio", "perl"));
        return words.stream().map(String::valueOf).toList();
    }

    private Mount overlay(Mirror mirror, Optional<Path> restored, ScratchFolder scratch, StringBuilder overlays)
            throws IOException {
        Path lower = requireNonNull(mirror.lower());
        Path work = Files.createDirectory(mirror.upper().resolveSibling("work"));
        if (mode == CopyOnWrite.OVERLAY) {
            List<Object> words = new ArrayList<>(List.of("--overlay-src", lower));
            restored.ifPresent(folder -> words.addAll(List.of("--overlay-src", folder)));
            words.addAll(List.of("--overlay", mirror.upper(), work));
            return Mount.of(mirror.at(), words.toArray());
        }
        // Links and relative paths avoid having to escape the user's paths for mount.
        Files.createSymbolicLink(work.resolveSibling("lower"), lower);
        if (restored.isPresent()) {
            Files.createSymbolicLink(work.resolveSibling("restored"), restored.get());
        }
        String lowers = restored.isPresent() ? "N/restored:N/lower" : "N/lower";
        overlays.append(("mount -t overlay -o userxattr,lowerdir=" + lowers
                        + ",upperdir=N/upper,workdir=N/work overlay N/merged; ")
                .replace("N", scratch.folder().relativize(work).getName(0).toString()));
        return Mount.of(mirror.at(), "--bind", Files.createDirectory(work.resolveSibling("merged")));
    }
}

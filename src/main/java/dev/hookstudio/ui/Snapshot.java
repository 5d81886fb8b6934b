package dev.hookstudio.ui;

import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.Fault;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Ignores;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.loads.HandlerFiles;
import dev.hookstudio.loads.HandlerFilesReader;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.system.Fingerprint;
import dev.hookstudio.text.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the screens show of a project at one moment, drafts included.
 *
 * @param facts what each handler's code does
 * @param code the files that each handler starts or loads, and that exist
 * @param conflicts the drafts that overlap with a change on disk
 * @param held files whose change on disk is held back until the user leaves a field
 * @param readErrors one message for each file or folder that exists but cannot be read
 * @param stamp differs whenever anything that could change a result does
 */
public record Snapshot(
        Configuration config,
        Linter.Report lint,
        List<Parking.Parked> parked,
        Map<Handler, HandlerFacts> facts,
        Map<Handler, List<Path>> code,
        List<CaseFile> cases,
        List<Draft> conflicts,
        List<Path> held,
        List<String> readErrors,
        Stamp stamp) {
    /** What snapshots are compared by. {@code hooks} covers settings and scripts, {@code studioFiles} covers .hook-studio and the protections. */
    public record Stamp(
            List<FileStamp> hooks,
            List<FileStamp> studioFiles,
            List<Parking.Parked> parked,
            List<Draft> drafts,
            List<Draft> conflicts,
            List<Path> held,
            List<String> troubles) {}

    /** Differs when a file has changed. */
    public sealed interface FileStamp {}

    private record ByText(Source source, boolean exists, String text, List<Fault> faults) implements FileStamp {}

    private record ByDraft(Path file, Overlay.Content content) implements FileStamp {}

    private record ByTime(
            Path file, Optional<Fingerprint> fingerprint, boolean executable, Optional<String> readFailure)
            implements FileStamp {}

    /** Reads the project again. If nothing has changed, the earlier snapshot is returned. */
    static Snapshot take(
            Places places, StudioHome home, List<Draft> drafts, OutsideChanges outside, @Nullable Snapshot earlier) {
        List<Draft> shown =
                Stream.concat(drafts.stream(), outside.held().stream()).toList();
        Configuration config = Configuration.load(places, Draft.overlay(shown));
        FileView view = config.view();

        List<Path> caseFiles = new CaseFiles(view).list();
        List<String> troubles = unreadable(config, caseFiles);
        List<Parking.Parked> parked = List.of();
        List<Draft> conflicts = outside.conflicts();
        List<Path> held = outside.held().stream().map(Draft::file).toList();
        try {
            parked = new Parking(places, home).list(config);
        } catch (InputException e) {
            troubles.add(String.valueOf(e.getMessage()));
        }

        List<FileStamp> studioFiles = Stream.of(
                        view.list(places.studioDir(), 1).stream(),
                        caseFiles.stream(),
                        ProtectionFile.all(view).stream().map(ProtectionFile::path))
                .flatMap(files -> files)
                .map(file -> state(view, file))
                .toList();
        var reader = new HandlerFilesReader(config);
        // Parsing scripts is slow, so first check for changes with the earlier snapshot's facts.
        if (earlier != null) {
            Stream<HandlerFiles> known =
                    earlier.facts().entrySet().stream().map(one -> reader.of(one.getKey(), one.getValue()));
            var current = new Stamp(hooks(config, known), studioFiles, parked, drafts, conflicts, held, troubles);
            if (earlier.stamp().equals(current)) {
                return earlier;
            }
        }
        List<HandlerFiles> loaded = config.handlers().stream().map(reader::of).toList();
        Map<Handler, HandlerFacts> facts = new LinkedHashMap<>();
        Map<Handler, List<Path>> code = new LinkedHashMap<>();
        for (HandlerFiles files : loaded) {
            facts.put(files.handler(), files.facts());
            code.put(
                    files.handler(),
                    files.scripts().stream().filter(view::isFile).toList());
        }
        var stamp = new Stamp(hooks(config, loaded.stream()), studioFiles, parked, drafts, conflicts, held, troubles);
        // There is a snapshot after each key, so cases are only read again when their files have changed.
        List<CaseFile> cases = earlier != null && earlier.stamp().studioFiles().equals(studioFiles)
                ? earlier.cases()
                : new CaseFiles(view).readAll();
        Linter.Report lint = Linter.ofThisSystem().lint(config);
        return new Snapshot(config, lint, parked, facts, code, cases, conflicts, held, troubles, stamp);
    }

    /** The files that handlers start or load, each once. */
    public List<Path> scripts() {
        return code.values().stream().flatMap(List::stream).distinct().toList();
    }

    /** The handler may come from a run or from the drafts, and so be older or newer than this snapshot. */
    public HandlerFacts factsOf(Handler handler) {
        return config.handlers().stream()
                .filter(known -> known.source().equals(handler.source())
                        && known.target().equals(handler.target()))
                .findFirst()
                .or(() -> config.handlers().stream()
                        .filter(handler::hasSamePosition)
                        .findFirst())
                .map(facts::get)
                .orElse(HandlerFacts.NONE);
    }

    public List<Handler> parkedHandlers() {
        return parked.stream().map(Parking.Parked::handler).toList();
    }

    /** The handlers that start or load a script. */
    public List<Handler> usersOf(Path script) {
        return code.keySet().stream()
                .filter(handler -> code.getOrDefault(handler, List.of()).contains(script))
                .toList();
    }

    /** The files that a handler's command calls, and that exist. */
    public List<Path> calledBy(Handler handler) {
        return factsOf(handler).called().stream().filter(scripts()::contains).toList();
    }

    private static List<FileStamp> hooks(Configuration config, Stream<HandlerFiles> loaded) {
        FileView view = config.view();
        return Stream.concat(
                        loaded.flatMap(files -> files.all().stream()).distinct().map(file -> state(view, file)),
                        config.files().stream()
                                .map(file -> new ByText(file.source(), file.exists(), file.text(), file.faults())))
                .toList();
    }

    public List<Finding> findings() {
        return lint.findings();
    }

    public List<Finding> findingsOn(Handler handler) {
        return lint.on(handler);
    }

    private static List<String> unreadable(Configuration config, List<Path> caseFiles) {
        Places places = config.places();
        List<String> lines = new ArrayList<>(config.warnings());
        for (HookFile file : config.files()) {
            file.faults().stream()
                    .filter(fault ->
                            fault.kind() == Fault.Cause.UNREADABLE || fault.kind() == Fault.Cause.UNSEEN_PLUGIN)
                    .forEach(fault -> lines.add(places.show(file.path()) + ": " + fault.message()));
        }
        for (Path file : Stream.concat(Stream.of(Ignores.file(places)), caseFiles.stream())
                .toList()) {
            config.view().readFailure(file).ifPresent(why -> lines.add(places.show(file) + " cannot be read: " + why));
        }
        return lines;
    }

    private static FileStamp state(FileView view, Path file) {
        Overlay.Content draft = view.overlay().written().get(file);
        return draft != null
                ? new ByDraft(file, draft)
                : new ByTime(file, Fingerprint.of(file), view.isExecutable(file), view.readFailure(file));
    }
}

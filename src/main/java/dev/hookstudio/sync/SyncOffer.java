package dev.hookstudio.sync;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.model.Layer;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that another project shares: its entries, the files that its handlers load, and its cases. */
record SyncOffer(SyncedProject source, Map<PartStamp, SharedPart> parts, NeededFiles loaded) {
    static SyncOffer of(SyncedProject source) {
        var loaded = new NeededFiles(source, source.handlers());
        loaded.outside.forEach(source::inside);
        List<Path> lists = source.lists().stream().map(ProtectionFile::path).toList();
        var cases = new CaseFiles(source.view);
        Path personal = source.inside(cases.folder()).resolve("local");
        Stream<SharedPart> files = Stream.of(loaded.own, loaded.given, cases.list())
                .flatMap(paths -> paths.stream())
                .filter(file -> !lists.contains(file) && !file.startsWith(personal))
                .flatMap(file -> source.file(file).stream());
        Map<PartStamp, SharedPart> parts = Stream.concat(source.entries(), files)
                .collect(toMap(SharedPart::stamp, identity(), (first, copy) -> first, LinkedHashMap::new));
        parts.values().forEach(part -> requirePortable(part, source));
        return new SyncOffer(source, parts, loaded);
    }

    String name() {
        return String.valueOf(source.places.project().getFileName());
    }

    /** Whether a project that has another file of this name keeps its own, as with a linter's settings. */
    boolean yields(PartStamp stamp) {
        return loaded.given.contains(source.path(stamp.file()));
    }

    /** An entry that names the other project's folder would go on using that project, and only on this machine. */
    private static void requirePortable(SharedPart part, SyncedProject source) {
        String text = part instanceof SharedPart.SharedHandler shared
                ? shared.handler().target() + " "
                        + Json.text(shared.handler().fields().path("if"))
                : part instanceof SharedPart.SharedRule rule ? rule.text() : "";
        String folder = source.places.project().toString();
        if (Pattern.compile("(?<![\\w.-])" + Pattern.quote(folder) + "(?![\\w.-])")
                .matcher(text)
                .find()) {
            throw new InputException(source.places.settings(Layer.PROJECT) + ": " + text.strip()
                    + " names that project's own folder, so it would not work here. Write the path from the project:"
                    + " after $CLAUDE_PROJECT_DIR in a handler, or after one slash in a rule");
        }
    }
}

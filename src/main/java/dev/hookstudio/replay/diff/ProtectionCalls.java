package dev.hookstudio.replay.diff;

import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Protection;
import dev.hookstudio.protect.ProtectionCases;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.text.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes calls for each protection that only one version has, so that a row without a case cannot change unseen. */
public final class ProtectionCalls {
    private ProtectionCalls() {}

    /** Each has the list's path as its file. */
    public static List<SavedCase> of(VersionDiff diff) {
        List<SavedCase> calls = new ArrayList<>();
        addOnlyIn(diff.older().view(), diff.current().view(), calls);
        addOnlyIn(diff.current().view(), diff.older().view(), calls);
        return calls;
    }

    private static void addOnlyIn(FileView one, FileView other, List<SavedCase> calls) {
        for (ProtectionFile list : ProtectionFile.all(one)) {
            List<Protection> shared = subjects(list, other);
            subjects(list, one).stream()
                    .filter(row -> !shared.contains(row))
                    .flatMap(row -> new ProtectionCases(row, list.path(), one.places()).all().stream())
                    .forEach(call -> calls.add(new SavedCase(list.path(), call.name(), call.trial(), call.expect())));
        }
    }

    /** One row for each subject, and for each exception: a call on that shows what it lets through. */
    private static List<Protection> subjects(ProtectionFile list, FileView view) {
        try {
            return list.read(view).stream()
                    .flatMap(row -> Stream.concat(row.subjects().stream(), row.except().stream())
                            .map(subject -> new Protection(
                                    row.kind(), List.of(subject), "", row.ask(), row.strict(), row.except())))
                    .toList();
        } catch (InputException itDeniesEveryCall) {
            return List.of();
        }
    }
}

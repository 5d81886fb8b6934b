package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.Backups;
import dev.hookstudio.config.HookFile;
import dev.hookstudio.text.Diffs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.Language;
import dev.hookstudio.ui.common.Tables;
import dev.hookstudio.ui.common.Ui;
import dev.hookstudio.ui.common.Viewer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.ListView;

/** Brings an earlier version of a file back, as a draft. */
final class BackupsDialog {
    private record Backup(Path file, Path copy) {}

    private BackupsDialog() {}

    static void show(Context context) {
        Studio studio = context.studio();
        Snapshot now = studio.snapshot().get();
        var backups = new Backups(studio.services().home());
        ListView<Backup> list = Tables.list(
                "Backups",
                backup -> Ui.row(
                        Ui.label(studio.places().show(backup.file())),
                        Ui.spacer(),
                        Ui.label(
                                backup.copy()
                                        .getFileName()
                                        .toString()
                                        .replaceFirst("T(\\d+)-(\\d+)-(\\d+).*", " $1:$2:$3 UTC"),
                                "muted")));
        Stream.of(
                        now.config().files().stream().map(HookFile::path),
                        now.scripts().stream(),
                        now.cases().keySet().stream())
                .flatMap(files -> files)
                .flatMap(file -> backups.of(file).stream().map(copy -> new Backup(file, copy)))
                .sorted(Comparator.comparing((Backup backup) -> backup.copy().getFileName())
                        .reversed())
                .forEach(list.getItems()::add);
        if (list.getItems().isEmpty()) {
            studio.tell("There are no backups yet. One is kept each time a file is saved.");
            return;
        }
        list.setPrefHeight(150);
        list.getSelectionModel().selectFirst();
        Viewer diff = new Viewer("Restored changes").whenEmpty("The same as the file now.");
        diff.setPrefHeight(320);
        Function<Backup, String> text =
                backup -> now.config().view().read(backup.copy()).orElse("");
        Ui.watch(
                list.getSelectionModel().selectedItemProperty(),
                backup -> diff.show(
                        Diffs.unified(studio.drafts().text(backup.file()).orElse(""), text.apply(backup)),
                        Language.DIFF));
        context.dialogs()
                .show(
                        "Restore a backup",
                        860,
                        Ui.column(Ui.styled(list, "framed"), Ui.styled(diff, "framed")),
                        context.dialogs()
                                .action(
                                        "Restore as a draft",
                                        () -> {
                                            Backup backup =
                                                    list.getSelectionModel().getSelectedItem();
                                            studio.edit(step -> step.write(backup.file(), text.apply(backup)));
                                        },
                                        Styles.ACCENT));
    }
}

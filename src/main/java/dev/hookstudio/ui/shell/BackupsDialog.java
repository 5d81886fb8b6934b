package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.home.Backups;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.text.Diffs;
import dev.hookstudio.text.InputException;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;

/** Brings an earlier version of a file back, as a draft. */
final class BackupsDialog {
    private record Backup(Path file, Path copy) {
        String text(FileView view) {
            return view.readStrictly(copy).orElseThrow(() -> new InputException(copy + ": this backup is gone"));
        }

        String time() {
            return copy.getFileName().toString().replaceFirst("T(\\d+)-(\\d+)-(\\d+).*", " $1:$2:$3 UTC");
        }
    }

    private BackupsDialog() {}

    static void show(Context context) {
        Studio studio = context.studio();
        Snapshot now = studio.snapshot().get();
        var backups = new Backups(studio.services().home());
        studio.work().start("Looking for backups", () -> find(now, backups), found -> {
            if (found.isEmpty()) {
                studio.tell("There are no backups yet. One is kept each time a file is saved.");
            } else if (!context.dialogs().isOpen()) {
                offer(context, found);
            }
        });
    }

    private static List<Backup> find(Snapshot now, Backups backups) {
        return Stream.of(
                        now.config().files().stream().map(HookFile::path),
                        now.scripts().stream(),
                        now.cases().stream().map(CaseFile::file))
                .flatMap(files -> files)
                .distinct()
                .flatMap(file -> backups.of(file).stream().map(copy -> new Backup(file, copy)))
                .sorted(Comparator.comparing((Backup backup) -> backup.copy().getFileName())
                        .reversed())
                .toList();
    }

    private static void offer(Context context, List<Backup> found) {
        Studio studio = context.studio();
        FileView view = studio.config().view();
        ListView<Backup> list = Tables.list(
                "Backups",
                backup -> Layouts.row(
                        Ui.label(studio.places().show(backup.file())), Layouts.spacer(), Ui.muted(backup.time())));
        list.getItems().setAll(found);
        list.setPrefHeight(150);
        list.getSelectionModel().selectFirst();
        TextViewer diff = TextViewer.framed("Restored changes", 320);
        Runnable restoreSelected = () -> {
            Backup backup = list.getSelectionModel().getSelectedItem();
            Consumer<String> draft = text -> studio.editInBackground(step -> step.write(backup.file(), text), () -> {});
            studio.work().start(() -> backup.text(view), draft);
        };
        Button restore = context.dialogs().action("Restore as a draft", restoreSelected, Styles.ACCENT);
        BackgroundJobs.LatestJob comparing = studio.work().latest();
        Listeners.watch(list.getSelectionModel().selectedItemProperty(), backup -> {
            restore.setDisable(backup == null);
            if (backup != null) {
                diff.whenEmpty("Comparing…").show("", Language.DIFF);
                comparing.start(
                        () -> Diffs.unified(view.read(backup.file()).orElse(""), backup.text(view)),
                        changes -> diff.whenEmpty("The same as the file now.").show(changes, Language.DIFF));
            }
        });
        context.dialog("Restore a backup", 860)
                .add(Ui.styled(list, "framed"), diff)
                .show(restore);
    }
}

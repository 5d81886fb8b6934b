package dev.hookstudio.lint.fix;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.text.Diffs;
import java.util.ArrayList;
import java.util.List;

/** What a fix would change, as a unified diff. */
public final class FixPreview {
    private FixPreview() {}

    public static String of(Fix fix, Configuration config) {
        FileView view = config.view();
        var trial = new Drafts(config.places(), StudioHome.under(config.places().home()));
        trial.change(step -> view.overlay()
                .written()
                .forEach((file, content) ->
                        step.adopt(new Draft(file, null, new String(content.bytes(), UTF_8), content.executable()))));
        trial.change(fix.change());
        List<String> parts = new ArrayList<>();
        for (Draft draft : trial.all()) {
            String name = config.places().show(draft.file());
            String mode =
                    draft.executable() && !view.isExecutable(draft.file()) ? "The file becomes executable.\n" : "";
            String change = mode + Diffs.unified(view.read(draft.file()).orElse(""), draft.text());
            if (!change.isEmpty()) {
                parts.add("--- " + name + "\n+++ " + name + "\n" + change);
            }
        }
        return String.join("\n", parts);
    }
}

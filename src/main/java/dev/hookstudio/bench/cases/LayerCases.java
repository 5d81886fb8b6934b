package dev.hookstudio.bench.cases;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.GitIgnoreEdits;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import java.nio.file.Path;

/** The cases that come with a new hook. Those of a personal hook would fail for everyone else, so git ignores them. */
public record LayerCases(Layer layer, Places places) {
    public Path folder() {
        return files().folder().resolve(layer == Layer.PROJECT ? "" : "local");
    }

    /** A case that is there already stays as it is. */
    public void add(Drafts.UndoStep step, SavedCase saved) {
        if (step.text(saved.file()).isEmpty()) {
            files().draft(step, saved);
        }
        if (layer != Layer.PROJECT) {
            GitIgnoreEdits.add(step, folder(), "*");
        }
    }

    private CaseFiles files() {
        return new CaseFiles(new FileView(places, Overlay.NONE));
    }
}

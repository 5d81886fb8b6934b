package dev.hookstudio.ui;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Layer;
import java.util.Random;

/** Runs a stepped studio's jobs out of order, mixed with edits and changes on disk. */
public final class Disorder {
    private Disorder() {}

    public static void newestFirst(SteppedStudio stepped) {
        while (stepped.pending() > 0) {
            while (stepped.pending() > 0) {
                stepped.run(stepped.pending() - 1);
            }
            stepped.deliver();
        }
    }

    /** Up to three of: any waiting job, the results that were kept back, a snapshot, an outside change, an edit, an undo. */
    public static void disturb(SteppedStudio stepped, TestProject project, Random random) {
        Studio studio = stepped.studio();
        for (int left = random.nextInt(4); left > 0; left--) {
            switch (random.nextInt(8)) {
                case 0 -> studio.refresh();
                case 1 -> {
                    project.hook(random.nextBoolean() ? "PreToolUse" : "Stop", "echo " + random.nextInt(100));
                    studio.refresh();
                }
                case 2 ->
                    studio.edit(step -> step.write(
                            project.places().settings(Layer.LOCAL),
                            "{\"env\": {\"N\": \"" + random.nextInt(100) + "\"}}\n"));
                case 3 -> studio.withDrafts(Drafts::undo);
                case 4, 5 -> stepped.deliver();
                default -> {
                    if (stepped.pending() > 0) {
                        stepped.run(random.nextInt(stepped.pending()));
                    }
                }
            }
        }
    }
}

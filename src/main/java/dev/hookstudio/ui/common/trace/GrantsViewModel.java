package dev.hookstudio.ui.common.trace;

import dev.hookstudio.bench.inspect.Exposure;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The grants to offer for what the sandbox blocked during a run. */
final class GrantsViewModel {
    final ObjectProperty<List<Exposure>> offers = new SimpleObjectProperty<>(List.of());

    private final Studio studio;
    private final Runnable runAgain;
    private final BackgroundJobs.LatestJob explaining;

    GrantsViewModel(Studio studio, Runnable runAgain) {
        this.studio = studio;
        this.runAgain = runAgain;
        this.explaining = studio.work().latest();
        studio.runOptions().current().subscribe((old, now) -> offer(offers.get()));
    }

    /** The offers appear later, because describing what they expose reads the disk. */
    void show(List<Withheld> withheld) {
        explaining.cancel();
        offers.set(List.of());
        if (!withheld.isEmpty()) {
            explaining.start(() -> Exposure.of(withheld.stream(), studio.places()), this::offer);
        }
    }

    void grant(Exposure offer) {
        studio.runOptions().grant(offer.wanted(), () -> {
            studio.tell("Granted to this project. To take it back, click Sandbox in the status bar.");
            runAgain.run();
        });
    }

    private void offer(List<Exposure> exposures) {
        Grants granted = studio.runOptions().grants();
        offers.set(exposures.stream()
                .filter(one -> !granted.with(one.wanted()).equals(granted))
                .toList());
    }
}

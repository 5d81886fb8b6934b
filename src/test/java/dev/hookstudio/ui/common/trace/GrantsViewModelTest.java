package dev.hookstudio.ui.common.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.inspect.Exposure;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.ui.SteppedStudio;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrantsViewModelTest {
    private static final Withheld TOKEN = new Withheld(Withheld.Resource.VARIABLE, "API_TOKEN");
    private static final Withheld SERVICE = new Withheld(Withheld.Resource.NETWORK, "192.0.2.1:443");

    private final List<Grants> ranWith = new ArrayList<>();
    private final TestProject project;
    private final SteppedStudio stepped;
    private final GrantsViewModel model;

    GrantsViewModelTest(@TempDir Path root) {
        project = new TestProject(root);
        stepped = new SteppedStudio(project);
        model = new GrantsViewModel(
                stepped.studio(),
                () -> ranWith.add(stepped.studio().runOptions().grants()));
    }

    @Test
    void aGrantIsOfJustThatThingAndIsStoredBeforeTheRun() {
        model.show(List.of(TOKEN, SERVICE));
        stepped.settle();

        model.grant(model.offers.get().get(0));
        assertThat(ranWith).isEmpty();
        stepped.settle();

        assertThat(ranWith).containsExactly(Grants.NONE.with(TOKEN));
        assertThat(new SteppedStudio(project).studio().runOptions().grants()).isEqualTo(Grants.NONE.with(TOKEN));
        assertThat(model.offers.get()).extracting(Exposure::wanted).containsExactly(SERVICE);
        assertThat(stepped.messages()).singleElement().asString().contains("take it back");
    }

    @Test
    void anEarlierResultsOfferNeverStandsBesideALaterOne() {
        model.show(List.of(TOKEN));
        stepped.run(0);
        model.show(List.of());
        stepped.settle();

        assertThat(model.offers.get()).isEmpty();
    }
}

package dev.hookstudio.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoresTest {
    private static Cores of(String list) {
        return new Cores(Cores.parse(list));
    }

    @Test
    void theSetIsWrittenForTasksetAndForTheTracer() {
        Cores cores = of("\t0-1,9\n");
        assertThat(cores.list()).isEqualTo("0,1,9");
        assertThat(cores.bytes()).isEqualTo("0302");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "0-64"})
    void withOneCoreOrMoreThanABufferHoldsNoRunIsHeld(String list) {
        assertThat(of(list).take(Cores.ANY)).isEqualTo(Cores.ANY);
        assertThat(of(list).bytes()).isEmpty();
    }

    @Test
    void runsAreSpreadEvenly() {
        Cores cores = of("2,5");
        assertThat(List.of(cores.take(Cores.ANY), cores.take(Cores.ANY), cores.take(Cores.ANY), cores.take(Cores.ANY)))
                .containsExactlyInAnyOrder(2, 2, 5, 5);
    }

    @Test
    void aSlotLeavesItsCoreOnlyForAFreeOne() {
        Cores cores = of("2,5");
        assertThat(List.of(cores.take(2), cores.take(2), cores.take(2), cores.take(2)))
                .containsExactly(2, 5, 2, 2);
        cores.giveBack(5);
        assertThat(cores.take(2)).isEqualTo(5);
    }
}

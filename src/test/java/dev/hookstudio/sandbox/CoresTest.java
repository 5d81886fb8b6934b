package dev.hookstudio.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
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
    void withOneCoreOrMoreThanABufferHoldsNoRunIsHeld(String list) throws Exception {
        assertThat(of(list).take(Cores.ANY, 1)).isEqualTo(Cores.Turn.NONE);
        assertThat(of(list).bytes()).isEmpty();
    }

    @Test
    void anEventsHandlersAreSpreadEvenlyAndNoneWaits() throws Exception {
        Cores cores = of("2,5");
        List<Integer> taken = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            taken.add(cores.take(Cores.ANY, 2).core());
        }
        assertThat(taken).containsExactlyInAnyOrder(2, 2, 5, 5);
        assertThat(cores.take(2, 3)).isEqualTo(Cores.Turn.NONE);
    }

    @Test
    void aSlotLeavesItsCoreOnlyForAFreeOne() throws Exception {
        Cores cores = of("2,5");
        assertThat(cores.take(2, 2).core()).isEqualTo(2);
        try (Cores.Turn moved = cores.take(2, 2)) {
            assertThat(moved.core()).isEqualTo(5);
            assertThat(cores.take(2, 2).core()).isEqualTo(2);
            assertThat(cores.take(2, 2).core()).isEqualTo(2);
        }
        assertThat(cores.take(2, 2).core()).isEqualTo(5);
    }

    @Test
    void aLoneRunWaitsForItsTurnAndACancelledOneGivesUpItsPlace() throws Exception {
        Cores cores = of("2,5");
        Cores.Turn first = cores.take(2, 1);
        Cores.Turn second = cores.take(5, 1);
        var third = new FutureTask<>(() -> cores.take(2, 1));
        var waiting = new Thread(third);
        waiting.start();
        while (waiting.isAlive() && waiting.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        assertThat(third).isNotDone();
        first.close();
        assertThat(third.get().core()).isEqualTo(2);

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> cores.take(5, 1)).isInstanceOf(InterruptedException.class);
        second.close();
        assertThat(cores.take(2, 2).core()).isEqualTo(5);
    }
}

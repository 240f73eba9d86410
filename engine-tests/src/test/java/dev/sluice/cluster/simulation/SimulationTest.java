package dev.sluice.cluster.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.sluice.scheduler.ExchangeForm;
import dev.sluice.scheduler.Executable;
import dev.sluice.tpc.Suite;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded histories of losses, joins, stragglers, delays and repeats. {@link Simulation#finish} checks each one's result. */
class SimulationTest {
    private static final List<Executable> PLANS = Suite.TPCH.queries().stream()
            .map(name -> Simulation.plan(Suite.TPCH.text(name), "sf1"))
            .toList();

    @Test
    void everyRowIsCountedOnce() {
        histories(0, 300);
    }

    @Test
    @Tag("long")
    void everyRowIsCountedOnceInThousandsOfHistories() {
        histories(300, 5000);
    }

    @ParameterizedTest
    @EnumSource(names = {"STREAMING", "RETAINED"})
    @Tag("long")
    void onAThousandWorkers(ExchangeForm form) {
        Simulation simulation = new Simulation(Simulation.plan(SchedulerTest.JOIN, "sf1000"), form, 1000, 1);
        disturb(simulation.start(), 3, Duration.ofSeconds(3));

        assertThat(simulation.finish().tasks()).isGreaterThanOrEqualTo(3000);
    }

    @Test
    void aSeedGivesTheSameHistoryAgain() {
        assertThat(history(7)).isNotEqualTo(history(8)).isEqualTo(history(7));
    }

    private static void histories(int firstSeed, int endSeed) {
        IntStream.range(firstSeed, endSeed)
                .forEach(seed ->
                        assertThatCode(() -> history(seed)).as("seed %d", seed).doesNotThrowAnyException());
    }

    private static List<String> history(int seed) {
        ExchangeForm form = List.of(
                        ExchangeForm.RETAINED,
                        ExchangeForm.RETAINED,
                        ExchangeForm.AUTOMATIC,
                        ExchangeForm.RETAINED,
                        ExchangeForm.STREAMING)
                .get(seed % 5);
        Simulation simulation = new Simulation(PLANS.get(seed % PLANS.size()), form, 1 + seed % 7, seed);
        simulation.erratic = seed % 3 == 0;
        simulation.skewed = simulation.random.nextBoolean();
        long smallStages = simulation.random.nextLong();
        simulation.small = stage -> (smallStages >> stage & 1) != 0;
        disturb(simulation.start(), simulation.random.nextInt(5), Duration.ofSeconds(4));
        simulation.finish();
        return simulation.tasks().stream()
                .map(task -> task.id + " on " + task.worker.location())
                .toList();
    }

    private static void disturb(Simulation simulation, int kills, Duration span) {
        Random random = simulation.random;
        Supplier<FakeWorker> any = () -> simulation.workers.get(random.nextInt(simulation.workers.size()));
        List<Runnable> events = new ArrayList<>();
        for (int kill = 0; kill < kills; kill++) {
            events.add(() -> any.get().kill(Duration.ofMillis(random.nextBoolean() ? 500 : 10_000)));
            events.add(simulation::addWorker);
        }
        events.add(() -> any.get().slowness = random.nextInt(3) == 0 ? 100 : 1);
        events.add(random.nextInt(3) == 0 ? () -> simulation.drain(any.get()) : () -> {});
        events.forEach(event -> simulation.clock.schedule(event, random.nextLong(span.toNanos())));
    }
}

package dev.sluice.cluster.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.sluice.scheduler.ExchangeForm;
import dev.sluice.scheduler.Executable;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts for the scheduler, with fake workers and a clock that only the test moves. */
class SchedulerTest {
    /** Stages 1 and 2 scan, and stage 3 joins. */
    static final String JOIN =
            "SELECT count(o_comment), count(l_comment) FROM lineitem FULL JOIN orders ON l_orderkey = o_orderkey";

    private static final int JOIN_STAGE = 3;
    private static final Duration SOON = Duration.ofMillis(500);
    private static final Executable LARGE = Simulation.plan(JOIN, "sf100");

    @Test
    void aLargeJobRetainsItsOutputAndASmallOneStreams() {
        assertThat(formOf(LARGE)).isEqualTo(ExchangeForm.RETAINED);
        assertThat(formOf(Simulation.plan(JOIN, "sf1"))).isEqualTo(ExchangeForm.STREAMING);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM lineitem",
                "SELECT DISTINCT l_suppkey FROM lineitem LIMIT 5",
                "SELECT count(*) FROM (SELECT * FROM lineitem WHERE l_comment = 'rare' LIMIT 5)"
            })
    void aLargeJobWhoseFirstRowsMayBeAllThatIsWantedStreams(String sql) {
        assertThat(formOf(Simulation.plan(sql, "sf100"))).isEqualTo(ExchangeForm.STREAMING);
    }

    @Test
    void aSmallJobThatHasLostAWorkerRunsAgainRetained() {
        Simulation simulation = start(Simulation.plan(JOIN, "sf1"));
        simulation.workers.get(0).kill(SOON);

        simulation.finish();

        assertThat(simulation.attempt().form()).isEqualTo(ExchangeForm.RETAINED);
    }

    @Test
    void aScanOfOneSplitRunsOnOneWorker() {
        Simulation simulation = start(Simulation.plan("SELECT max(n_name) FROM nation", "sf1"));

        assertThat(simulation.finish().tasks())
                .as("with the one in the application")
                .isEqualTo(2);
    }

    @Test
    void onlyALostWorkersOutputIsComputedAgain() {
        Simulation simulation = midwayThroughTheJoin(false);
        FakeWorker lost = simulation.workers.get(0);
        List<FakeTask> before = simulation.tasks();
        lost.kill(SOON);

        simulation.finish();

        assertThat(startedSince(simulation, before).stream()
                        .filter(task -> task.id.stage() < JOIN_STAGE && task.id.stage() > 0)
                        .map(SchedulerTest::partition))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(lost.tasks.stream()
                        .filter(task -> task.id.stage() < JOIN_STAGE)
                        .map(SchedulerTest::partition)
                        .toList());
        assertThat(startedSince(simulation, before).stream().map(SchedulerTest::partition))
                .doesNotContainAnyElementsOf(joinedElsewhere(before, lost));
    }

    @Test
    void whatWasComputedFromRowsThatComeOutOtherwiseIsComputedAgain() {
        Simulation simulation = midwayThroughTheJoin(true);
        FakeWorker lost = simulation.workers.get(0);
        List<FakeTask> before = simulation.tasks();
        List<String> joined = joinedElsewhere(before, lost);
        lost.kill(SOON);

        simulation.finish();

        assertThat(joined).isNotEmpty();
        assertThat(startedSince(simulation, before).stream().map(SchedulerTest::partition))
                .containsAll(joined);
    }

    @Test
    void aLossCostsNothingOnceTheResultIsBeingDelivered() {
        Simulation simulation = start(LARGE);
        simulation.clock.runUntil(() -> Iterables.getLast(simulation.tasks()).id.stage() == 0);
        List<FakeTask> before = simulation.tasks();
        simulation.workers.forEach(worker -> worker.kill(Duration.ZERO));

        simulation.finish();

        assertThat(startedSince(simulation, before)).isEmpty();
    }

    @Test
    void aWorkerThatJoinsTakesPartAndOneThatDrainsHandsItsOutputOver() {
        Simulation simulation = midwayThroughTheJoin(false);
        simulation.heaviness = stage -> 10;
        FakeWorker leaving = simulation.workers.get(0);
        List<FakeTask> itsOwn = List.copyOf(leaving.tasks);
        simulation.drain(leaving);
        FakeWorker joined = simulation.addWorker();
        simulation.clock.runUntil(
                () -> itsOwn.stream().allMatch(task -> task.status().state().isDone()));
        assertThat(simulation.tasks())
                .as("the join has far to go")
                .filteredOn(task -> task.id.stage() == JOIN_STAGE && task.spec.original() == null)
                .hasSizeLessThan(100);
        leaving.kill(SOON);
        simulation.finish();

        assertThat(joined.tasks).anyMatch(task -> task.spec.original() == null);
        assertThat(leaving.tasks).isEqualTo(itsOwn);
        assertThat(simulation.tasks())
                .as("nothing is computed twice")
                .allMatch(task -> task.id.attempt() == 0 || task.spec.original() != null);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT count(o_comment), count(l_comment) FROM lineitem LEFT JOIN orders ON l_orderkey = o_orderkey | true",
                "SELECT count(o_comment), count(l_comment) FROM lineitem FULL JOIN orders ON l_orderkey = o_orderkey | false",
                "SELECT max(c) FROM (SELECT max(o_comment) c, count(*) FROM lineitem LEFT JOIN orders ON l_suppkey = o_custkey GROUP BY l_suppkey) | false"
            })
    void aSkewedPartitionIsDividedUnlessAStepNeedsAllRowsOfAKey(String sql, boolean divided) {
        Simulation simulation = start(Simulation.plan(sql, "sf100"));
        simulation.skewed = true;

        simulation.finish();

        assertThat(simulation.tasks().stream()
                        .anyMatch(task -> task.spec.reads().values().stream().anyMatch(read -> read.shares() > 1)))
                .isEqualTo(divided);
    }

    @ParameterizedTest
    @CsvSource({"LEFT, true, false", "LEFT, false, true", "FULL, true, true"})
    void aProbeSideIsNotPartitionedIfItsBuildSideTurnsOutSmall(String kind, boolean small, boolean partitioned) {
        Simulation simulation = start(Simulation.plan(JOIN.replace("FULL", kind), "sf100"));
        simulation.small = stage -> small && stage == 1;
        simulation.finish();

        assertThat(simulation.tasks().stream().anyMatch(task -> task.id.stage() == 2))
                .isEqualTo(partitioned);
    }

    @Test
    void smallPartitionsShareATask() {
        Simulation simulation = start(LARGE);
        simulation.small = stage -> true;
        simulation.finish();

        assertThat(simulation.tasks())
                .filteredOn(task -> task.id.stage() == JOIN_STAGE)
                .as("3.2 MB in 128 partitions")
                .hasSize(2);
    }

    /** No worker lives as long as the last stage takes, so its results must not wait on them. */
    @Test
    void aJobEndsWhileItsWorkersAreReplacedOneAfterAnother() {
        Simulation simulation = start(Simulation.plan("SELECT max(l_comment) FROM lineitem", "sf1000"));
        simulation.small = stage -> true;
        replaceOldestEveryTenSeconds(simulation);

        assertThat(simulation.finish().simulatedTime()).isBetween(Duration.ofSeconds(60), Duration.ofSeconds(200));
    }

    /** The scans take longer than any worker lives, and a task of the join longer than the time between two losses. */
    @Test
    void aJoinEndsThoughItsInputsCannotBeComputedAgainBetweenTwoLosses() {
        Simulation simulation = start(Simulation.plan(JOIN, "sf300"));
        simulation.heaviness = stage -> stage == JOIN_STAGE ? 30 : 1;
        replaceOldestEveryTenSeconds(simulation);

        assertThat(simulation.finish().simulatedTime()).isBetween(Duration.ofSeconds(120), Duration.ofSeconds(300));
    }

    @Test
    void aStageThatLossesKeepStoppingRunsSmallerTasksWithTwoPlacesForEachInput() {
        Simulation simulation = start(LARGE);
        simulation.small = stage -> true;
        simulation.heaviness = stage -> stage == JOIN_STAGE ? 50 : 1;
        List<FakeTask> before = List.of();
        for (int loss = 0; loss < 2; loss++) {
            List<FakeTask> earlier = before;
            simulation.clock.runUntil(() -> joinsSince(simulation, earlier).size() == 2);
            before = simulation.tasks();
            simulation.workers.get(loss).kill(SOON);
        }
        simulation.finish();

        assertThat(joinsSince(simulation, before)).hasSize(128).allSatisfy(task -> {
            assertThat(task.spec.reads().values()).allMatch(read -> read.partitions() == 1);
            assertThat(Iterables.concat(task.spec.producers().values())).allMatch(place -> place.spare() != null);
        });
    }

    @Test
    @Tag("long")
    void aTaskThatBringsWorkersDownIsGivenUpAmongOtherLosses() {
        Simulation simulation = new Simulation(Simulation.plan(JOIN, "sf1000"), ExchangeForm.RETAINED, 4, 1).start();
        replaceOldestEveryTenSeconds(simulation);
        simulation.clock.runUntil(() -> {
            for (FakeTask task : simulation.tasks()) {
                if (partition(task).equals(JOIN_STAGE + ".0") && !task.worker.dead) {
                    task.worker.kill(SOON);
                    simulation.addWorker();
                }
            }
            return simulation.attempt().idle().isDone();
        });

        assertThatThrownBy(simulation::finish).hasMessageContaining("lost its worker in each of 16 runs");
    }

    @Test
    void aDrainingWorkerStaysIfItsOutputCannotBeCopied() {
        Simulation simulation = midwayThroughTheJoin(false);
        List<FakeTask> before = simulation.tasks();
        simulation.drain(simulation.workers.get(0));
        assertThat(startedSince(simulation, before)).isNotEmpty().allMatch(task -> task.spec.original() != null);
        startedSince(simulation, before)
                .forEach(task -> task.end(new SluiceException(ErrorCode.SPILL_FAILED, "The disk is full")));
        simulation.finish();

        assertThat(simulation.tasks()).allMatch(task -> task.id.attempt() == 0 || task.spec.original() != null);
    }

    @Test
    void aStragglerIsRaced() {
        Duration undisturbed = start(LARGE).finish().simulatedTime();
        Simulation simulation = new Simulation(LARGE, ExchangeForm.AUTOMATIC, 4, 1);
        simulation.workers.get(0).slowness = 1000;

        assertThat(simulation.start().finish().simulatedTime()).isLessThan(undisturbed.multipliedBy(4));
        assertThat(simulation.workers.get(0).tasks).isNotEmpty().noneMatch(FakeTask::hasProduced);
    }

    @Test
    void aTaskThatBringsWorkersDownIsGivenUp() {
        Simulation simulation = new Simulation(LARGE, ExchangeForm.RETAINED, 8, 1).start();
        String poison = partition(simulation.tasks().get(0));
        simulation.clock.runUntil(() -> {
            simulation.tasks().stream()
                    .filter(task -> partition(task).equals(poison) && !task.worker.dead)
                    .forEach(task -> task.worker.kill(SOON));
            return simulation.attempt().idle().isDone();
        });

        assertThatThrownBy(simulation::finish).hasMessageContaining("lost its worker in each of 4 runs");
        assertThat(simulation.workers).filteredOn(worker -> worker.dead).hasSize(4);
    }

    @Test
    void withoutWorkersTheApplicationRunsThePlan() {
        Simulation simulation = midwayThroughTheJoin(false);
        simulation.workers.forEach(worker -> worker.kill(SOON));

        simulation.finish();

        assertThat(simulation.attempt().fragments()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"STREAMING", "RETAINED"})
    void aUserErrorEndsEveryTaskAndIsNotRetried(ExchangeForm form) {
        Simulation simulation = new Simulation(LARGE, form, 4, 1).start();
        simulation.tasks().get(0).end(new SluiceException(ErrorCode.DIVISION_BY_ZERO, "Division by zero"));

        assertThatThrownBy(simulation::finish).hasMessage("Division by zero");
        assertThat(simulation.tasks()).allMatch(task -> task.id.attempt() == 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"STREAMING", "RETAINED"})
    void aCancelledAttemptSettlesWithoutWaitingForAFrozenWorker(ExchangeForm form) {
        Simulation simulation = new Simulation(LARGE, form, 4, 1).start();
        simulation.workers.get(0).kill(Duration.ofHours(1));
        simulation.attempt().cancel(new SluiceException(ErrorCode.CANCELLED, "No longer wanted"));

        simulation.clock.runUntil(simulation.attempt().settled()::isDone);

        assertThat(simulation.attempt().idle()).isNotDone();
        assertThatThrownBy(simulation::finish).hasMessage("No longer wanted");
    }

    private static Simulation start(Executable plan) {
        return new Simulation(plan, ExchangeForm.AUTOMATIC, 4, 1).start();
    }

    private static void replaceOldestEveryTenSeconds(Simulation simulation) {
        for (int worker = 0; worker < 100; worker++) {
            simulation.clock.schedule(
                    () -> {
                        Iterables.find(simulation.workers, any -> !any.dead).kill(SOON);
                        simulation.addWorker();
                    },
                    Duration.ofSeconds(10L * (worker + 1)).toNanos());
        }
    }

    private static ExchangeForm formOf(Executable plan) {
        return start(plan).attempt().form();
    }

    private static Simulation midwayThroughTheJoin(boolean erratic) {
        Simulation simulation = start(LARGE);
        simulation.erratic = erratic;
        simulation.clock.runUntil(() -> simulation.tasks().stream()
                        .filter(task -> task.id.stage() == JOIN_STAGE)
                        .count()
                > 16);
        return simulation;
    }

    /** The partitions of the join whose output is on other workers. */
    private static List<String> joinedElsewhere(List<FakeTask> tasks, FakeWorker lost) {
        return tasks.stream()
                .filter(task -> task.id.stage() == JOIN_STAGE && task.worker != lost && task.hasProduced())
                .map(SchedulerTest::partition)
                .toList();
    }

    private static List<FakeTask> startedSince(Simulation simulation, List<FakeTask> before) {
        return simulation.tasks().stream().skip(before.size()).toList();
    }

    private static List<FakeTask> joinsSince(Simulation simulation, List<FakeTask> before) {
        return startedSince(simulation, before).stream()
                .filter(task -> task.id.stage() == JOIN_STAGE && task.spec.original() == null)
                .toList();
    }

    private static String partition(FakeTask task) {
        return task.id.stage() + "." + task.id.partition();
    }
}

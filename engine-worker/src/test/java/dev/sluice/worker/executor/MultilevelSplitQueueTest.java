package dev.sluice.worker.executor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sluice.worker.executor.MultilevelSplitQueue.SliceEnd;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MultilevelSplitQueueTest {
    private static final long MILLISECOND = MILLISECONDS.toNanos(1);
    private static final long SECOND = SECONDS.toNanos(1);

    private final MultilevelSplitQueue queue = new MultilevelSplitQueue();

    @Test
    void busyLevelsShareTimeSixteenToEightToFourToTwoToOne() {
        IntStream.range(0, Levels.COUNT).forEach(level -> addDriver(taskAged(Levels.entryNanos(level))));

        int[] slices = runSlices(3100, MILLISECOND / 10);

        for (int level = 0; level < Levels.COUNT; level++) {
            assertThat(slices[level]).isCloseTo(1600 >> level, within(16));
        }
    }

    @Test
    void aLevelThatWasEmptyCannotClaimThePast() {
        addDriver(taskAged(300 * SECOND));
        runSlices(100, SECOND);

        addDriver(new TaskShare());

        assertThat(queue.clock(0)).isEqualTo(1600 * SECOND);
        assertThat(runSlices(170, MILLISECOND)).containsExactly(160, 0, 0, 0, 10);
    }

    @Test
    void oneSliceAddsAtMostThirtySecondsSpreadOverTheLevelsThatItCrossed() {
        TaskShare task = new TaskShare();
        addDriver(task);

        queue.endSlice(queue.poll(), 500 * SECOND, SliceEnd.DONE);

        assertThat(IntStream.range(0, Levels.COUNT).mapToLong(queue::clock))
                .containsExactly(SECOND, 9 * SECOND, 20 * SECOND, 0L, 0L);
        assertThat(task.scheduledNanos()).isEqualTo(500 * SECOND);
        assertThat(task.level).isEqualTo(4);
    }

    @Test
    void moreDriversDoNotEarnATaskMoreTime() {
        TaskShare wide = new TaskShare();
        TaskShare narrow = new TaskShare();
        IntStream.range(0, 4).forEach(driver -> addDriver(wide));
        addDriver(narrow);

        runSlices(1000, MILLISECOND);

        assertThat(wide.scheduledNanos()).isCloseTo(narrow.scheduledNanos(), within(8 * MILLISECOND));
    }

    @Test
    void aTaskEntersALevelAtTheValueLastDequeuedTherePlusTheRestOfItsSlice() {
        TaskShare resident = taskAged(2 * SECOND);
        resident.priority = 7 * SECOND;
        addDriver(resident);
        queue.endSlice(queue.poll(), 0, SliceEnd.DONE);
        TaskShare entering = taskAged(SECOND - MILLISECOND);
        addDriver(entering);

        runSlices(1, 5 * MILLISECOND);

        assertThat(entering.level).isEqualTo(1);
        assertThat(entering.priority).isEqualTo(7 * SECOND + 4 * MILLISECOND);
    }

    @Test
    void aTaskThatWakesIsRaisedToTheValueLastDequeued() {
        TaskShare sleeper = new TaskShare();
        ScheduledWork blocked = addDriver(sleeper);
        queue.endSlice(queue.poll(), MILLISECOND, SliceEnd.BLOCKED);
        addDriver(new TaskShare());
        runSlices(51, 10 * MILLISECOND);

        queue.wake(blocked);

        assertThat(sleeper.priority).isEqualTo(500 * MILLISECOND);
    }

    @Test
    void aDriverWhoseTaskChangedLevelWhileItWaitedIsQueuedAgain() {
        TaskShare task = new TaskShare();
        addDriver(task);
        ScheduledWork waiting = addDriver(task);
        queue.endSlice(queue.poll(), 15 * SECOND, SliceEnd.DONE);

        assertThat(queue.poll()).isSameAs(waiting);
        assertThat(waiting.level).isEqualTo(2);
        assertThat(queue.isEmpty()).isTrue();
    }

    @Test
    void aRunningDriverIsOutrankedByALowerLevelOrAMuchYoungerTask() {
        assertThat(queue.outranked(taskAged(100 * SECOND), 0)).isFalse();

        addDriver(taskAged(900 * MILLISECOND));
        assertThat(queue.outranked(taskAged(SECOND), 0)).isTrue();
        assertThat(queue.outranked(taskAged(950 * MILLISECOND), 0)).isFalse();

        addDriver(new TaskShare());
        assertThat(queue.outranked(taskAged(20 * MILLISECOND), 0)).isTrue();
        assertThat(queue.outranked(new TaskShare(), 0)).isFalse();
    }

    @Test
    void theWaitingAndBlockedDriversOfACancelledTaskComeFirst() {
        TaskShare old = taskAged(400 * SECOND);
        ScheduledWork blocked = addDriver(old);
        queue.endSlice(queue.poll(), MILLISECOND, SliceEnd.BLOCKED);
        ScheduledWork waiting = addDriver(old);
        ScheduledWork young = addDriver(new TaskShare());

        queue.cancel(old);
        queue.wake(blocked);

        assertThat(new ScheduledWork[] {queue.poll(), queue.poll(), queue.poll(), queue.poll()})
                .containsExactly(waiting, blocked, young, null);
    }

    private static TaskShare taskAged(long scheduledNanos) {
        TaskShare task = new TaskShare();
        task.scheduledNanos = scheduledNanos;
        task.level = Levels.of(scheduledNanos);
        return task;
    }

    private ScheduledWork addDriver(TaskShare task) {
        ScheduledWork work = new ScheduledWork(null, task);
        queue.offer(work);
        return work;
    }

    /** Plays one thread whose every slice takes the same time, and counts the slices of each level. */
    private int[] runSlices(int count, long sliceNanos) {
        int[] slices = new int[Levels.COUNT];
        for (int slice = 0; slice < count; slice++) {
            ScheduledWork work = queue.poll();
            slices[work.level]++;
            queue.endSlice(work, sliceNanos, SliceEnd.YIELDED);
        }
        return slices;
    }
}

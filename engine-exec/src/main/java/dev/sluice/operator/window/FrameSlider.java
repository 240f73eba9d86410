package dev.sluice.operator.window;

import dev.sluice.build.OutOfLine;
import dev.sluice.value.Cancellation;
import java.util.function.IntConsumer;

/** Moves one thread's values from frame to frame. */
final class FrameSlider {
    private final Frames frames;
    private final int[] numbers;
    private final FrameValues values;

    // The rows that the values are of, for each part of a frame.
    private final int[] starts = new int[Frames.PARTS];
    private final int[] ends = new int[Frames.PARTS];

    FrameSlider(Frames frames, NumberedValues numbered, FrameValues values) {
        this.frames = frames;
        this.numbers = numbered.numbers();
        this.values = values;
    }

    /** Calls an action for each position of a page, while the values are those of its frame. */
    @OutOfLine
    void forEachRow(Position at, IntConsumer action) {
        frames.moveTo(at);
        for (int i = 0; i < at.count(); i++) {
            if (frames.excludes()) {
                for (int part = 0; part < Frames.PARTS; part++) {
                    move(part, frames.partStart(part, at, i), frames.partEnd(part, at, i));
                }
            } else {
                move(0, frames.starts[i], frames.ends[i]);
            }
            action.accept(i);
        }
    }

    private void move(int part, int start, int end) {
        int oldStart = starts[part];
        int oldEnd = ends[part];
        if (Math.abs(start - oldStart) + (long) Math.abs(end - oldEnd) > frames.starts.length) {
            Cancellation.check();
        }
        values.change(numbers, start, Math.min(end, oldStart), 1);
        values.change(numbers, Math.max(start, oldEnd), end, 1);
        values.change(numbers, oldStart, Math.min(oldEnd, start), -1);
        values.change(numbers, Math.max(oldStart, end), oldEnd, -1);
        starts[part] = start;
        ends[part] = end;
    }
}

package dev.sluice.scheduler.job;

import dev.sluice.spi.column.Page;

/** The size of a part of a result. */
record Volume(long rows, long bytes) {
    static final Volume NONE = new Volume(0, 0);

    static Volume of(Page page) {
        return new Volume(page.size(), page.retainedBytes());
    }

    Volume plus(Volume other) {
        return new Volume(rows + other.rows, bytes + other.bytes);
    }

    Volume minus(Volume other) {
        return new Volume(rows - other.rows, bytes - other.bytes);
    }

    /** How many times this fits into another. */
    double timesIn(Volume other) {
        return Math.min((double) other.rows / rows, (double) other.bytes / bytes);
    }
}

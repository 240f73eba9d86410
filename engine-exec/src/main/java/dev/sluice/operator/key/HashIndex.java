package dev.sluice.operator.key;

import dev.sluice.spi.column.LongColumn;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.MaskBuffer;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Finds keys by the hash of their lanes. */
final class HashIndex implements KeyIndex {
    private static final long NULL_CODE = 0x3C6EF372FE94F82BL;

    private final KeyLanes stored;
    private final TagTable tags = new TagTable();
    private final IntBuffer added = new IntBuffer();

    HashIndex(KeyLanes stored) {
        this.stored = stored;
        tags.ensureRoom(stored.size());
        long[] hashes = new long[Math.min(BATCH, stored.size())];
        stored.forEachBatch(lanes -> {
            hash(lanes, lanes[0].size(), hashes);
            for (int i = 0; i < lanes[0].size(); i++) {
                tags.add(hashes[i]);
            }
        });
    }

    void ensureRoom(int more) {
        tags.ensureRoom(more);
    }

    @Override
    public boolean add(LongColumn[] lanes, int count, int[] ids, long[] hashes) {
        if (!tags.hasRoomFor(count)) {
            return false;
        }
        hash(lanes, count, hashes);
        int[] rows = added.take(count);
        int addedCount = tags.findOrAdd(hashes, count, ids, rows);
        stored.append(lanes, rows, addedCount);
        if (addedCount < count && !stored.holdsAll(ids, lanes, count)) {
            resolveCollisions(lanes, count, ids, hashes, true);
        }
        return true;
    }

    /** Stores rows under their own numbers, and writes for each the number of the first to arrive with its key. */
    void addShared(LongColumn[] lanes, int firstRow, int[] ids, long[] hashes) {
        int count = lanes[0].size();
        stored.put(lanes, firstRow);
        hash(lanes, count, hashes);
        IntBinaryOperator difference = (first, second) -> stored.areEqual(first, second) ? 0 : 1;
        boolean[] nulls = null;
        MaskBuffer mask = new MaskBuffer();
        for (LongColumn lane : lanes) {
            nulls = mask.union(nulls, lane.nulls(), count);
        }
        for (int from = 0; from < count; from += TagTable.STRETCH) {
            int to = Math.min(count, from + TagTable.STRETCH);
            tags.touch(hashes, from, to, ids);
            for (int i = from; i < to; i++) {
                ids[i] = nulls != null && nulls[i]
                        ? TagTable.ABSENT
                        : tags.searchOrPut(hashes[i], firstRow + i, difference);
            }
        }
    }

    @Override
    public void find(LongColumn[] lanes, int count, int[] ids, long[] hashes) {
        hash(lanes, count, hashes);
        tags.find(hashes, count, ids);
        if (!stored.holdsAll(ids, lanes, count)) {
            resolveCollisions(lanes, count, ids, hashes, false);
        }
    }

    @Override
    public long retainedBytes() {
        return tags.retainedBytes();
    }

    private void resolveCollisions(LongColumn[] lanes, int count, int[] ids, long[] hashes, boolean adding) {
        for (int i = 0; i < count; i++) {
            int row = i;
            if (ids[row] != TagTable.ABSENT && !stored.holds(ids[row], lanes, row)) {
                ids[row] = tags.search(hashes[row], id -> stored.holds(id, lanes, row));
                if (adding && ids[row] == TagTable.ABSENT) {
                    ids[row] = tags.add(hashes[row]);
                    stored.append(lanes, new int[] {row}, 1);
                }
            }
        }
    }

    private static void hash(LongColumn[] lanes, int count, long[] hashes) {
        Arrays.fill(hashes, 0, count, 0);
        for (LongColumn lane : lanes) {
            long[] values = lane.values();
            boolean[] nulls = lane.nulls();
            for (int i = 0; i < count; i++) {
                hashes[i] = Hashing.combine(hashes[i], nulls != null && nulls[i] ? NULL_CODE : values[i]);
            }
        }
    }
}

package dev.sluice.worker.exchange;

import dev.sluice.codec.PageCodec;
import dev.sluice.driver.Sink;
import dev.sluice.hash.Hashing;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.key.Buckets;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.RetainedResult;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.PageBuilder;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.type.Type;
import dev.sluice.vector.PageGatherer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Partitions a task's rows among its consumers. A driver holds rows back until they fill a page, or until its slice ends. If
 * the output is retained, nobody waits for them, and so it holds them for as long as it has room.
 */
public final class ExchangeSink implements Sink {
    private static final long MAX_PAGE_BYTES = 1 << 20;

    /** Each signal costs a request of every waiting consumer, so a driver gives one for so many bytes, and as its slice ends. */
    private static final int SIGNAL_BYTES = 512 << 10;

    /** Differs from the seeds that operators use, whose tables would otherwise see only some of their hash values. */
    private static final long SEED = 0x51C1CE;

    private final Fragment.Kind kind;
    private final List<Type> types;
    private final List<Type> keyTypes;
    private final int[] keyChannels;
    private final int consumers;
    private final int pageSize;
    private final TaskOutput buffer;
    private final boolean retained;
    private final long maxHeldBytes;
    private final Reservation memory;
    /** By thread, the sink of the driver that has appended rows in its current slice. */
    private final Map<Thread, DriverSink> appending = new ConcurrentHashMap<>();

    private final AtomicLong checksum = new AtomicLong();
    private final AtomicLongArray partitionBytes;
    private final AtomicInteger nextConsumer = new AtomicInteger();

    public ExchangeSink(TaskSpec spec, TaskOutput buffer, Reservation memory, long maxHeldBytes) {
        List<Variable> columns = spec.fragment().root().outputs();
        List<Variable> keys = spec.fragment().output().keys();
        this.kind = spec.fragment().output().kind();
        this.types = Variables.types(columns);
        this.keyTypes = Variables.types(keys);
        this.keyChannels = keys.stream().mapToInt(columns::indexOf).toArray();
        this.consumers = spec.consumers();
        this.pageSize = spec.options().pageSize();
        this.buffer = buffer;
        this.retained = spec.retained();
        this.maxHeldBytes = maxHeldBytes;
        this.partitionBytes = new AtomicLongArray(retained && kind.isHashed() ? consumers : 0);
        this.memory = memory;
    }

    @Override
    public PageSink open() {
        return new DriverSink();
    }

    /** Sends what the driver on this thread holds back as its slice ends, so that rare rows reach a waiting LIMIT or reader. */
    public void flush() {
        DriverSink own = appending.remove(Thread.currentThread());
        if (own != null) {
            own.flush();
            own.unsignalledBytes = 0;
        }
        buffer.signal();
    }

    /** What has been sent, if the output is retained. */
    public RetainedResult retainedResult() {
        return new RetainedResult(
                checksum.get(),
                IntStream.range(0, partitionBytes.length())
                        .mapToObj(partitionBytes::get)
                        .toList());
    }

    /** A sum over the rows, so that neither their order nor the borders of pages change it. */
    private long checksum(Page page, int partition) {
        long sum = 0;
        for (long hash : Hashing.hashRows(page, types, partition)) {
            sum += hash ^ (hash >>> 32);
        }
        return sum;
    }

    /** Only its own driver uses it. */
    private final class DriverSink implements PageSink {
        private final @Nullable PageBuilder[] builders = new PageBuilder[kind.isHashed() ? consumers : 1];
        private final long[] builderBytes = new long[builders.length];
        private final PageGatherer gatherer = PageGatherer.ofWidth(types.size());
        private final Buckets buckets = new Buckets(builders.length);
        private long heldBytes;
        private boolean sentRowToAll;
        private long unsignalledBytes;

        @Override
        public void append(Page page) {
            // The one consumer of a gather never mixes the rows of two runs. Of the others, a row alone decides who
            // gets it.
            if (retained && kind != Fragment.Kind.GATHER && kind != Fragment.Kind.ROUND_ROBIN) {
                checksum.addAndGet(checksum(page, 0));
            }
            if (kind.isHashed()) {
                partition(page);
            } else {
                add(0, page);
            }
            if (!retained) {
                appending.put(Thread.currentThread(), this);
            } else if (heldBytes > maxHeldBytes) {
                flushAndFree();
            }
            if (unsignalledBytes >= SIGNAL_BYTES) {
                unsignalledBytes = 0;
                buffer.signal();
            }
        }

        @Override
        public CompletableFuture<?> ready() {
            return buffer.writable();
        }

        /** Does not signal, so that a small result and its end marker travel in one response. */
        @Override
        public void finish() {
            flushAndFree();
        }

        private void flushAndFree() {
            flush();
            Arrays.fill(builders, null);
            Arrays.fill(builderBytes, 0);
            memory.add(-heldBytes);
            heldBytes = 0;
        }

        void flush() {
            for (int partition = 0; partition < builders.length; partition++) {
                PageBuilder builder = builders[partition];
                if (builder != null && builder.size() > 0) {
                    send(partition, builder.build());
                    builder.reset();
                }
            }
        }

        private void partition(Page page) {
            Page hashed = kind == Fragment.Kind.HASH_FOR_IN ? withoutRowsForAll(page) : page;
            buckets.partition(Hashing.hashRows(hashed.select(keyChannels), keyTypes, SEED));
            for (int partition = 0; partition < consumers; partition++) {
                addRows(partition, hashed, buckets.rows(partition), buckets.size(partition));
            }
        }

        /** Gives every consumer the rows whose key is NULL, and this driver's first row. Returns the others. */
        private Page withoutRowsForAll(Page page) {
            Column key = page.column(keyChannels[0]);
            int first = sentRowToAll ? -1 : 0;
            sentRowToAll = true;
            int[] forAll = IntStream.range(0, page.size())
                    .filter(row -> row == first || key.isNull(row))
                    .toArray();
            int[] others = IntStream.range(0, page.size())
                    .filter(row -> row != first && !key.isNull(row))
                    .toArray();
            for (int partition = 0; partition < consumers; partition++) {
                addRows(partition, page, forAll, forAll.length);
            }
            return forAll.length == 0 ? page : page.gather(others, others.length);
        }

        private void addRows(int partition, Page page, int[] rows, int count) {
            if (count > 0) {
                add(partition, gatherer.gather(page, rows, count));
            }
        }

        private void add(int partition, Page page) {
            PageBuilder builder = builders[partition];
            if (page.size() >= pageSize / 2 && (builder == null || builder.size() == 0)) {
                send(partition, page);
                return;
            }
            if (builder == null) {
                builder = new PageBuilder(types, page.size());
                builders[partition] = builder;
            }
            builder.appendAll(page);
            Page held = builder.build();
            long bytes = held.retainedBytes();
            if (held.size() >= pageSize / 2 || bytes > MAX_PAGE_BYTES) {
                send(partition, held);
                builder.reset();
            }
            if (bytes > MAX_PAGE_BYTES) {
                builders[partition] = null;
                bytes = 0;
            }
            memory.add(bytes - builderBytes[partition]);
            heldBytes += bytes - builderBytes[partition];
            builderBytes[partition] = bytes;
        }

        private void send(int partition, Page page) {
            int first = kind == Fragment.Kind.ROUND_ROBIN
                    ? Math.floorMod(nextConsumer.getAndIncrement(), consumers)
                    : partition;
            byte[] encoded = PageCodec.encode(page);
            buffer.add(encoded, first, kind.isShared() ? consumers : first + 1);
            unsignalledBytes += encoded.length;
            if (retained && kind.isHashed()) {
                partitionBytes.addAndGet(partition, encoded.length);
            }
            if (retained && kind == Fragment.Kind.ROUND_ROBIN) {
                checksum.addAndGet(checksum(page, first));
            }
        }
    }
}

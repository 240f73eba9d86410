package dev.sluice.scheduler.job;

import com.google.common.collect.Lists;
import dev.sluice.protocol.WriteChecks;
import dev.sluice.spi.connector.ColumnDefinition;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.RowIds;
import dev.sluice.spi.connector.TableWriter;
import dev.sluice.spi.connector.UpdatableTable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;

/** Applies {@link WriteChecks} to the rows that a table's writer gets in the application, and to what workers report. */
public final class CheckedWriter implements TableWriter {
    private final WriteChecks checks;
    private final TableWriter target;

    /** Guarded by itself. */
    private final RowIds removed;

    private final LongAdder changes = new LongAdder();

    private CheckedWriter(
            WriteChecks.Layout layout, List<ColumnDefinition> columns, TableWriter target, RowIds removed) {
        this.checks = new WriteChecks(
                layout, Lists.transform(columns, column -> new WriteChecks.Target(column.name(), column.nullable())));
        this.target = target;
        this.removed = removed;
    }

    /** For pages that have the table's columns. */
    public static TableWriter adding(List<ColumnDefinition> columns, TableWriter target) {
        return new CheckedWriter(WriteChecks.Layout.INSERT, columns, target, new RowIds());
    }

    /** For the pages of {@link Analyzer#merge} and {@link Analyzer#update}, or of {@link Analyzer#delete}. */
    public static TableWriter changing(UpdatableTable table, boolean onlyDeletes) {
        RowIds removed = new RowIds();
        return new CheckedWriter(
                onlyDeletes ? WriteChecks.Layout.DELETE : WriteChecks.Layout.CHANGE,
                table.definition().columns(),
                table.change(removed),
                removed);
    }

    WriteChecks checks() {
        return checks;
    }

    @Override
    public PageSink newSink() {
        return checks.before(target.newSink(), removed, changes);
    }

    @Override
    public int partRows() {
        return target.partRows();
    }

    /** A DELETE has no rows to write. */
    @Override
    public Optional<PortableForm> portableForm() {
        return checks.layout() == WriteChecks.Layout.DELETE ? Optional.empty() : target.portableForm();
    }

    /** Takes the ids that came with a worker's fragment. */
    void addRemoved(ByteBuffer ids) {
        checks.merge(ids, removed);
    }

    @Override
    public void addFragment(long rows, String fragment) {
        changes.add(rows);
        target.addFragment(rows, fragment);
    }

    @Override
    public CompletableFuture<?> prepare() {
        return target.prepare();
    }

    @Override
    public long commit() {
        target.commit();
        return checks.layout() == WriteChecks.Layout.DELETE ? removed.count() : changes.sum();
    }

    @Override
    public void abort() {
        target.abort();
    }

    @Override
    public void cancel() {
        target.cancel();
    }

    @Override
    public boolean sinksBlock() {
        return target.sinksBlock();
    }

    @Override
    public boolean commitBlocks() {
        return target.commitBlocks();
    }
}

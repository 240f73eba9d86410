package dev.sluice.connector.iceberg.write;

import com.google.common.collect.Lists;
import dev.sluice.connector.iceberg.commit.MetadataChange;
import dev.sluice.connector.iceberg.commit.TableStore;
import dev.sluice.connector.iceberg.format.IcebergErrors;
import dev.sluice.connector.iceberg.scan.TableVersion;
import dev.sluice.source.copy.CopyWriters;
import dev.sluice.source.copy.StagingFolder;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.TableWriter;
import dev.sluice.spi.storage.FileStorage;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** Writes a statement's rows to new files, and then commits those with whatever else the statement does. */
public final class IcebergWriter implements TableWriter {
    private final Instant started = Instant.now();
    private final TableVersion table;
    private final TableStore store;
    private final Completion completion;
    private final NewDataFiles files;

    /** What workers have written. */
    private final Queue<String> fragments = new ConcurrentLinkedQueue<>();

    /** On a disk, shows workers whether they share it. */
    private volatile @Nullable StagingFolder staging;

    /** Whether the files are, or may be, part of the table. */
    private boolean listed;

    /** Says what becomes of the new files. */
    @FunctionalInterface
    public interface Completion {
        /** Null where there is nothing to commit. */
        @Nullable
        MetadataChange change(List<DataFile> added, Instant started) throws IOException;
    }

    /** @param table with the columns and partitions that the rows are written for */
    public IcebergWriter(TableVersion table, TableStore store, Completion completion) {
        this.table = table;
        this.store = store;
        this.completion = completion;
        files = new NewDataFiles(table);
    }

    /** For INSERT. */
    public static TableWriter appending(TableVersion table, TableStore store) {
        return new IcebergWriter(
                table,
                store,
                (added, started) ->
                        added.isEmpty() ? null : MetadataChange.append(table.name(), table.metadata(), added, started));
    }

    /** For statements after which the table has the new rows alone. They may have read the old ones, so any change is a conflict. */
    public static TableWriter overwriting(
            TableVersion table, TableStore store, TableMetadata base, UnaryOperator<TableMetadata> reshape) {
        return new IcebergWriter(
                table,
                store,
                (added, started) -> new MetadataChange(
                        draft -> {
                            MetadataChange.requireSameRows(table.name(), base, draft.current());
                            draft.set(reshape.apply(draft.current()));
                            if (draft.current().snapshots().isEmpty()) {
                                MetadataChange.append(draft, added);
                                return;
                            }
                            draft.snapshot(target -> {
                                OverwriteFiles overwrite =
                                        target.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
                                added.forEach(overwrite::addFile);
                                return overwrite.set(MetadataChange.AFTER_READING, "true");
                            });
                        },
                        Lists.transform(added, DataFile::location),
                        started,
                        null));
    }

    @Override
    public PageSink newSink() {
        return files.newSink();
    }

    @Override
    public int partRows() {
        return files.partRows();
    }

    @Override
    public boolean sinksBlock() {
        return table.resources().context().storage().isRemote(table.location());
    }

    @Override
    public Optional<PortableForm> portableForm() {
        FileStorage storage = table.resources().context().storage();
        if (!storage.isPortable(table.location()) || !WorkerDataFiles.canWrite(table)) {
            return Optional.empty();
        }
        String marker = "";
        if (!sinksBlock()) {
            StagingFolder made = StagingFolder.below(storage, table.location(), null);
            if (made == null) {
                return Optional.empty();
            }
            staging = made;
            marker = made.marker();
        }
        return Optional.of(new PortableForm(
                CopyWriters.CATALOG, WorkerDataFiles.portableForm(table, marker), files.identityChannels()));
    }

    @Override
    public void addFragment(long rows, String fragment) {
        fragments.add(fragment);
    }

    @Override
    public long commit() {
        removeStaging();
        MetadataChange change = null;
        try {
            List<DataFile> added = new ArrayList<>(IcebergErrors.guard("write", table.name(), files::finish));
            added.addAll(workerFiles());
            change = IcebergErrors.guard(
                            "write", table.name(), () -> Optional.ofNullable(completion.change(added, started)))
                    .orElse(null);
            if (change != null) {
                listed = true;
                store.commit(change);
            }
            return added.stream().mapToLong(DataFile::recordCount).sum();
        } catch (SluiceException e) {
            listed = IcebergErrors.isUnknownOutcome(e);
            if (change != null && !listed) {
                table.files().discard(change.files());
            }
            abort();
            throw e;
        }
    }

    @Override
    public void abort() {
        if (!listed) {
            files.discard();
            table.files().discard(Lists.transform(workerFiles(), DataFile::location));
            fragments.clear();
        }
        removeStaging();
    }

    private void removeStaging() {
        try {
            StagingFolder.remove(staging);
        } catch (IOException leftOver) {
            // It holds no rows, and is left to remove_orphan_files.
        }
    }

    private List<DataFile> workerFiles() {
        return fragments.stream()
                .flatMap(fragment -> WorkerDataFiles.filesOf(fragment, table.metadata()).stream())
                .toList();
    }
}

package dev.sluice.connector.iceberg.write;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.sluice.connector.iceberg.format.IcebergErrors;
import dev.sluice.connector.iceberg.format.IcebergValues;
import dev.sluice.connector.iceberg.scan.TableVersion;
import dev.sluice.io.IoBatch;
import dev.sluice.source.copy.EncodedFile;
import dev.sluice.source.copy.FileSinks;
import dev.sluice.source.parquet.ParquetEncoder;
import dev.sluice.source.parquet.TableField;
import dev.sluice.source.storage.FileErrors;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.PageSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.transforms.UnknownTransform;
import org.jspecify.annotations.Nullable;

/** The data files of one statement. All threads fill the same file of a partition, until it is large. */
final class NewDataFiles implements FileSinks.Destination {
    private static final long DEFAULT_FILE_BYTES = 256L << 20;

    private final TableVersion table;
    private final PartitionSpec spec;
    private final long fileBytes;
    private final FileSinks sinks;

    /** For each partition field, the column that it is computed from. */
    private final List<Integer> sources = new ArrayList<>();

    private final Map<List<@Nullable Object>, ContentWriter> open = new ConcurrentHashMap<>();
    private final Queue<ContentWriter> all = new ConcurrentLinkedQueue<>();

    NewDataFiles(TableVersion table) {
        this.table = table;
        spec = table.metadata().spec();
        fileBytes = table.metadata().propertyAsLong(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, DEFAULT_FILE_BYTES);
        List<TableField> fields = table.schema().fields();
        for (PartitionField field : spec.fields()) {
            int source = Iterables.indexOf(fields, column -> column.id() == field.sourceId());
            if (source < 0 || field.transform() instanceof UnknownTransform) {
                throw IcebergErrors.unsupported(
                        table.name(),
                        "partitions by " + (source < 0 ? "a nested field" : field.transform()) + " to write to");
            }
            sources.add(source);
        }
        sinks = new FileSinks(
                new FileSinks.Layout(
                        Ints.asList(Vectors.sequence(fields.size(), sources.size())),
                        Ints.asList(Vectors.sequence(0, fields.size())),
                        Lists.transform(fields, TableField::type),
                        false),
                this);
    }

    PageSink newSink() {
        PageSink sink = sinks.newSink();
        return sources.isEmpty() ? sink : new PartitionValueSink(spec, sources, sink);
    }

    int partRows() {
        return sources.isEmpty() ? ParquetEncoder.DEFAULT_GROUP_ROWS : 0;
    }

    /** The columns whose values are, as they stand, part of a row's partition. */
    List<Integer> identityChannels() {
        return IntStream.range(0, sources.size())
                .filter(field -> spec.fields().get(field).transform().isIdentity())
                .mapToObj(sources::get)
                .toList();
    }

    /** Completes the files, after every sink has finished. */
    List<DataFile> finish() throws IOException {
        sinks.writeDeferred(table.resources().context().io());
        sinks.release();
        return IoBatch.map(
                List.copyOf(all),
                IoBatch.REMOTE_WIDTH,
                table.resources().context().io(),
                file -> file.finishData(table.schema().iceberg()));
    }

    /** Removes the files, complete or not. */
    void discard() {
        sinks.release();
        for (ContentWriter writer; (writer = all.poll()) != null; ) {
            try {
                writer.file.discard();
            } catch (IOException leftOver) {
                // It is left to remove_orphan_files, and the failure that led here is the one to report.
            }
            table.files().deleteFile(writer.location);
        }
    }

    @Override
    public EncodedFile file(List<@Nullable Object> partition) {
        if (!open.containsKey(partition)) {
            FileSinks.checkRoom(open.size());
        }
        return open.compute(
                        partition, (key, known) -> known != null && known.file.size() < fileBytes ? known : start(key))
                .file;
    }

    @Override
    public SluiceException failure(IOException cause) {
        return FileErrors.cannot("write", table.name(), cause);
    }

    private ContentWriter start(List<@Nullable Object> values) {
        PartitionData partition = new PartitionData(spec.partitionType());
        for (int i = 0; i < values.size(); i++) {
            partition.set(i, IcebergValues.fromStored(partition.getType(i), values.get(i)));
        }
        try {
            ContentWriter writer = new ContentWriter(table, table.schema().fields(), spec, partition, "");
            all.add(writer);
            return writer;
        } catch (IOException e) {
            throw failure(e);
        }
    }
}

package dev.sluice.connector.iceberg.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.connector.iceberg.format.IcebergValues;
import dev.sluice.connector.iceberg.format.WithClause;
import dev.sluice.connector.iceberg.scan.TableVersion;
import dev.sluice.source.copy.EncodedFile;
import dev.sluice.source.file.FileEncoder;
import dev.sluice.source.file.FileOptions;
import dev.sluice.source.parquet.ColumnMetrics;
import dev.sluice.source.parquet.ParquetEncoder;
import dev.sluice.source.parquet.TableField;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** One Parquet file of a table while it is written, and then its entry for a manifest. */
final class ContentWriter {
    /** Strings are cut to this length in a manifest, which every query has to read. */
    private static final int BOUND_LENGTH = 32;

    final String location;
    final EncodedFile file;

    private final PartitionSpec spec;
    private final StructLike partition;

    /** Known once the footer is written. */
    private volatile @Nullable Summary summary;

    /** What is kept of an encoder, which itself holds much more for each column. */
    private record Summary(long rows, List<ColumnMetrics> columns, List<Long> splitOffsets) {}

    ContentWriter(TableVersion table, List<TableField> fields, PartitionSpec spec, StructLike partition, String suffix)
            throws IOException {
        this.spec = spec;
        this.partition = partition;
        location = table.metadata().location() + "/data/" + UUID.randomUUID() + suffix + ".parquet";
        ParquetEncoder encoder = ParquetEncoder.forTable(
                fields, new FileOptions(Map.of("compression", WithClause.compression(table.metadata()))));
        file = new EncodedFile(summarizing(encoder), table.files().create(location));
    }

    DataFile finishData(Schema schema) throws IOException {
        long size = file.commit();
        return DataFiles.builder(spec)
                .withPath(location)
                .withFormat(FileFormat.PARQUET)
                .withPartition(partition)
                .withFileSizeInBytes(size)
                .withMetrics(metrics(schema, BOUND_LENGTH))
                .withSplitOffsets(requireNonNull(summary).splitOffsets)
                .build();
    }

    /** Readers find the one data file that is concerned by the bounds of its location, so those stay whole. */
    DeleteFile finishDeletes(DataFile data) throws IOException {
        long size = file.commit();
        return FileMetadata.deleteFileBuilder(spec)
                .ofPositionDeletes()
                .withPath(location)
                .withFormat(FileFormat.PARQUET)
                .withPartition(partition)
                .withFileSizeInBytes(size)
                .withMetrics(metrics(
                        new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS),
                        Integer.MAX_VALUE))
                .withReferencedDataFile(data.location())
                .build();
    }

    private FileEncoder summarizing(ParquetEncoder encoder) {
        return new FileEncoder() {
            @Override
            public Slice header() {
                return encoder.header();
            }

            @Override
            public FileEncoder.Batch newBatch() {
                return encoder.newBatch();
            }

            @Override
            public int partRows() {
                return encoder.partRows();
            }

            @Override
            public Slice footer() {
                summary = new Summary(encoder.rows(), encoder.metrics(), encoder.splitOffsets());
                return encoder.footer();
            }
        };
    }

    private Metrics metrics(Schema schema, int boundLength) {
        Map<Integer, Long> sizes = new HashMap<>();
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, Long> nans = new HashMap<>();
        Map<Integer, ByteBuffer> lower = new HashMap<>();
        Map<Integer, ByteBuffer> upper = new HashMap<>();
        Summary written = requireNonNull(summary);
        for (ColumnMetrics column : written.columns) {
            int id = column.field().id();
            sizes.put(id, column.bytes());
            // The elements of arrays and maps have no accessor, and no reader skips files by them.
            if (schema.accessorForField(id) != null) {
                org.apache.iceberg.types.Type type = schema.findType(id);
                values.put(id, column.values());
                nulls.put(id, column.nulls());
                if (column.field().type().storage() == Storage.DOUBLE) {
                    nans.put(id, column.nans());
                }
                lower.compute(id, (key, none) -> bound(type, column.min(), boundLength, false));
                upper.compute(id, (key, none) -> bound(type, column.max(), boundLength, true));
            }
        }
        return new Metrics(written.rows, sizes, values, nulls, nans, lower, upper);
    }

    private static @Nullable ByteBuffer bound(
            org.apache.iceberg.types.Type type, @Nullable Object stored, int length, boolean upper) {
        Object value = IcebergValues.fromStored(type, stored);
        if (value instanceof String text) {
            value = upper ? UnicodeUtil.truncateStringMax(text, length) : UnicodeUtil.truncateStringMin(text, length);
        } else if (value instanceof ByteBuffer bytes) {
            value = upper ? BinaryUtil.truncateBinaryMax(bytes, length) : BinaryUtil.truncateBinaryMin(bytes, length);
        }
        // Readers disagree on the order of UUIDs, and would skip files that they need.
        return value == null || value instanceof UUID ? null : Conversions.toByteBuffer(type, value);
    }
}

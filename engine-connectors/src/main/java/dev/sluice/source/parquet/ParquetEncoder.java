package dev.sluice.source.parquet;

import static java.util.Objects.requireNonNull;

import dev.sluice.source.compression.UnsafeCodecs;
import dev.sluice.source.file.FileEncoder;
import dev.sluice.source.file.FileOptions;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.PageBuilder;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;

/**
 * Writes a Parquet file. A batch is a row group, which is encoded once it has all its rows.
 *
 * <p>A column has one unit for the whole file, and only the last row shows whether microseconds will do. So its chunks
 * are written in each unit that is still possible, and the footer points at those of the best.
 */
public final class ParquetEncoder implements FileEncoder {
    public static final int DEFAULT_GROUP_ROWS = 120_000;

    /** A row group ends with a page, so that a tiny {@code row_group_size} does not make a huge footer. */
    private static final int MIN_PART_ROWS = 4096;

    private final WrittenSchema schema;
    private final CompressionCodec codec;
    private final int groupRows;
    private final Map<String, String> properties;

    /** By column, the units that hold all values so far. Guarded by this. */
    private final Map<Integer, EnumSet<ClockUnit>> possibleUnits = new HashMap<>();

    /** In the order of the file. Guarded by the appender, as the metrics are. */
    private final List<WrittenGroup> groups = new ArrayList<>();

    private final List<ColumnMetrics> metrics = new ArrayList<>();

    /** @param chunks for each column, in each of its possible units from the best on, or just one */
    private record WrittenGroup(long rows, long position, List<List<ColumnMetaData>> chunks) {}

    ParquetEncoder(WrittenSchema schema, FileOptions options) {
        this.schema = schema;
        properties = options.properties();
        groupRows = options.count("row_group_size", DEFAULT_GROUP_ROWS);
        codec = switch (options.choice("compression", "snappy", "snappy", "zstd", "gzip", "lz4", "none")) {
            case "snappy" -> CompressionCodec.SNAPPY;
            case "zstd" -> CompressionCodec.ZSTD;
            case "gzip" -> CompressionCodec.GZIP;
            case "lz4" -> CompressionCodec.LZ4_RAW;
            default -> CompressionCodec.UNCOMPRESSED;
        };
        if (codec == CompressionCodec.ZSTD || codec == CompressionCodec.LZ4_RAW) {
            UnsafeCodecs.require(codec);
        }
        for (int i = 0; i < schema.leafCount(); i++) {
            if (!schema.leaf(i).units().isEmpty()) {
                possibleUnits.put(i, EnumSet.copyOf(schema.leaf(i).units()));
            }
            if (schema.isForTable()) {
                metrics.add(ColumnMetrics.empty(schema.leaf(i).field()));
            }
        }
    }

    /**
     * An encoder for one data file of a table format. It writes field ids, stores each type as Iceberg prescribes, and
     * keeps {@link #metrics}.
     *
     * @param options {@code compression} and {@code row_group_size}, as COPY has them
     */
    public static ParquetEncoder forTable(List<TableField> columns, FileOptions options) {
        return new ParquetEncoder(new WrittenSchema(columns, true), options);
    }

    /** For a table's file, after all batches: the metrics of each field that is not nested, at any depth. */
    public List<ColumnMetrics> metrics() {
        return List.copyOf(metrics);
    }

    /** After all batches. */
    public long rows() {
        return groups.stream().mapToLong(WrittenGroup::rows).sum();
    }

    /** After all batches, where each row group starts in the file. */
    public List<Long> splitOffsets() {
        return groups.stream().map(WrittenGroup::position).toList();
    }

    @Override
    public Slice header() {
        return Slices.wrappedBuffer(ParquetFile.MAGIC);
    }

    @Override
    public Batch newBatch() {
        return new Group();
    }

    @Override
    public int partRows() {
        return Math.max(groupRows, MIN_PART_ROWS);
    }

    @Override
    public synchronized Slice footer() {
        possibleUnits.forEach((leaf, units) ->
                WrittenSchema.setUnit(schema.leaf(leaf), units.iterator().next()));
        FileMetaData footer = new FileMetaData(
                        1,
                        schema.elements(),
                        rows(),
                        groups.stream().map(this::describe).toList())
                .setCreated_by(WriterHints.CREATOR)
                .setColumn_orders(
                        Collections.nCopies(schema.leafCount(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        schema.properties().forEach(footer::addToKey_value_metadata);
        properties.forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
        ByteOutput out = new ByteOutput();
        out.append(Slices.wrappedBuffer(ThriftBytes.serialize(footer)));
        out.appendFixed(out.size(), Integer.BYTES);
        out.append(header());
        return out.toSlice();
    }

    private RowGroup describe(WrittenGroup written) {
        RowGroup group = new RowGroup(new ArrayList<>(), 0, written.rows);
        for (List<ColumnMetaData> choices : written.chunks) {
            EnumSet<ClockUnit> units = possibleUnits.get(group.columns.size());
            ColumnMetaData chunk =
                    choices.get(units == null || units.contains(ClockUnit.MICROS) ? 0 : choices.size() - 1);
            group.columns.add(new ColumnChunk(0).setMeta_data(chunk));
            group.total_byte_size += chunk.total_uncompressed_size;
        }
        return group;
    }

    /** The values of a chunk in each form in which they have to be written. */
    private List<FlatColumn> storedForms(int index, FlatColumn values) {
        WrittenSchema.Leaf leaf = schema.leaf(index);
        if (leaf.units().isEmpty()) {
            return List.of(values);
        }
        Map<ClockUnit, FlatColumn> forms = new EnumMap<>(ClockUnit.class);
        for (ClockUnit unit : leaf.units()) {
            forms.computeIfAbsent(unit, absent -> unit.convert(leaf.type(), values));
        }
        synchronized (this) {
            Set<ClockUnit> possible = requireNonNull(possibleUnits.get(index));
            possible.retainAll(forms.keySet());
            forms.keySet().retainAll(possible);
        }
        if (forms.isEmpty()) {
            throw Failures.invalidArgument(
                    "Column " + String.join(".", leaf.path())
                            + (leaf.type() == SimpleType.TIME
                                    ? " has a time with nanoseconds, and the table holds microseconds"
                                    : " needs nanoseconds, which Parquet holds only from 1677 to 2262: write it as VARCHAR, or round it to TIMESTAMP(6)"));
        }
        return List.copyOf(forms.values());
    }

    private void place(WrittenGroup group, List<ColumnMetrics> added) {
        for (List<ColumnMetaData> choices : group.chunks) {
            for (ColumnMetaData chunk : choices) {
                chunk.data_page_offset += group.position;
                chunk.dictionary_page_offset += group.position;
            }
        }
        groups.add(group);
        for (int i = 0; i < metrics.size(); i++) {
            metrics.set(i, metrics.get(i).plus(added.get(i)));
        }
    }

    private final class Group implements Batch {
        private final PageBuilder rows =
                new PageBuilder(schema.columns().stream().map(TableField::type).toList(), 0);
        private final ChunkEncoder chunks = new ChunkEncoder(codec);
        private long heldBytes;

        @Override
        public void add(Page page) {
            rows.appendAll(page);
            heldBytes = rows.build().retainedBytes();
        }

        @Override
        public boolean isFull() {
            return rows.size() >= groupRows;
        }

        @Override
        public long retainedBytes() {
            return heldBytes + chunks.retainedBytes();
        }

        @Override
        public void writeTo(Appender file) throws IOException {
            if (rows.size() == 0) {
                return;
            }
            Page page = rows.build();
            List<List<ColumnMetaData>> written = new ArrayList<>();
            List<ColumnMetrics> added = new ArrayList<>();
            chunks.out.reset();
            for (int i = 0; i < page.width(); i++) {
                for (Shredded leaf :
                        Shredded.of(schema.columns().get(i), page.column(i).flat())) {
                    List<ChunkEncoder.Encoded> choices = new ArrayList<>();
                    for (FlatColumn form : storedForms(written.size(), leaf.values())) {
                        choices.add(chunks.encode(schema.leaf(written.size()), leaf, form));
                    }
                    written.add(
                            choices.stream().map(ChunkEncoder.Encoded::metadata).toList());
                    added.add(choices.get(0).metrics());
                }
            }
            file.append(
                    chunks.out.toSlice(), position -> place(new WrittenGroup(page.size(), position, written), added));
            rows.reset();
        }
    }
}

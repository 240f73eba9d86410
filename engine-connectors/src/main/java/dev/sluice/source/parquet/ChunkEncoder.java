package dev.sluice.source.parquet;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SizeStatistics;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Encodes column chunks, with a dictionary where values repeat, and with statistics and page checksums. */
final class ChunkEncoder {
    private static final int PAGE_BYTES = 1 << 18;

    /** About what a code or a NULL takes. */
    private static final int CODE_BYTES = 2;

    /** The chunks so far. The offsets in their metadata count from its start. */
    final ByteOutput out = new ByteOutput();

    private final CompressionCodec codec;
    private final ByteOutput page = new ByteOutput();
    private final ByteOutput scratch = new ByteOutput();
    private final DictionaryCoder coder = new DictionaryCoder();
    private @Nullable SnappyEncoder snappy;
    private @Nullable Compressor compressor;
    private long uncompressedBytes;

    ChunkEncoder(CompressionCodec codec) {
        this.codec = codec;
    }

    long retainedBytes() {
        return out.retainedBytes() + coder.retainedBytes();
    }

    /** @param metrics whose bounds point into the column */
    record Encoded(ColumnMetaData metadata, ColumnMetrics metrics) {}

    /** So many entries and values into a chunk. */
    private record Place(int entry, int value) {
        Place plus(int values) {
            return new Place(entry + values, value + values);
        }
    }

    /** @param stored the column's values, with times and timestamps in the unit of the file */
    Encoded encode(WrittenSchema.Leaf leaf, Shredded column, FlatColumn stored) throws IOException {
        PhysicalValues values = PhysicalValues.of(leaf, stored);
        int[] distinct =
                leaf.element().type == org.apache.parquet.format.Type.BOOLEAN ? null : coder.assign(values.column());
        int start = out.size();
        uncompressedBytes = 0;
        if (distinct != null) {
            values.select(distinct).appendPlain(page, 0, distinct.length);
            endPage(new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                    .setDictionary_page_header(new DictionaryPageHeader(distinct.length, Encoding.PLAIN)));
        }
        int dataStart = out.size();
        writeDataPages(column, values, distinct == null ? 0 : Math.max(1, RunDecoder.bitsFor(distinct.length - 1)));
        List<Encoding> encodings = distinct == null
                ? List.of(Encoding.PLAIN, Encoding.RLE)
                : List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY);
        ColumnMetaData written = new ColumnMetaData(
                leaf.element().type,
                encodings,
                leaf.path(),
                codec,
                column.entries(),
                uncompressedBytes,
                out.size() - start,
                dataStart);
        long nulls = (long) column.entries() - values.size();
        written.setStatistics(new Statistics().setNull_count(nulls));
        if (distinct != null) {
            written.setDictionary_page_offset(start).statistics.setDistinct_count(distinct.length);
        }
        if (column.maxRepetition() > 0 && stored instanceof BytesColumn strings && leaf.element().type_length == 0) {
            // A dictionary hides how large the arrays are that a reader has to make.
            long bytes = Arrays.stream(strings.lengths(), 0, strings.size())
                    .asLongStream()
                    .sum();
            written.setSize_statistics(new SizeStatistics().setUnencoded_byte_array_data_bytes(bytes));
        }
        ChunkBounds bounds = ChunkBounds.of(leaf.type(), column.values(), distinct);
        bounds.addTo(written.statistics, values);
        return new Encoded(
                written,
                new ColumnMetrics(
                        leaf.field(),
                        written.num_values,
                        nulls,
                        bounds.nans(),
                        written.total_compressed_size,
                        bounds.min(),
                        bounds.max()));
    }

    /** @param codeWidth 0 for values without a dictionary */
    private void writeDataPages(Shredded column, PhysicalValues values, int codeWidth) throws IOException {
        for (Place from = new Place(0, 0); from.entry < column.entries(); ) {
            Place to = column.isDense() && (codeWidth > 0 || values.column() instanceof LongColumn)
                    ? from.plus(Math.min(
                            column.entries() - from.entry, PAGE_BYTES / (codeWidth > 0 ? CODE_BYTES : Long.BYTES)))
                    : endOfPage(column, codeWidth == 0 ? values : null, from);
            appendLevels(column.repetitions(), from.entry, to.entry, column.maxRepetition());
            appendLevels(column.definitions(), from.entry, to.entry, column.maxDefinition());
            if (codeWidth == 0) {
                values.appendPlain(page, from.value, to.value);
            } else {
                RunEncoder.encode(page.append(codeWidth), coder.codes(), from.value, to.value, codeWidth);
            }
            Encoding encoding = codeWidth == 0 ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
            endPage(new PageHeader(PageType.DATA_PAGE, 0, 0)
                    .setData_page_header(
                            new DataPageHeader(to.entry - from.entry, encoding, Encoding.RLE, Encoding.RLE)));
            from = to;
        }
    }

    /**
     * A page ends between rows.
     *
     * @param plain null for values that are written as codes
     */
    @OutOfLine
    private static Place endOfPage(Shredded column, @Nullable PhysicalValues plain, Place from) {
        int[] definitions = column.definitions();
        int entry = from.entry;
        int value = from.value;
        for (long bytes = 0;
                entry < column.entries()
                        && (bytes < PAGE_BYTES || (column.maxRepetition() > 0 && column.repetitions()[entry] > 0));
                entry++) {
            boolean present = column.isDense() || definitions[entry] == column.maxDefinition();
            bytes += present && plain != null ? plain.length(value) : CODE_BYTES;
            value += present ? 1 : 0;
        }
        return new Place(entry, value);
    }

    /** @param levels none if all are the maximum */
    private void appendLevels(int[] levels, int from, int to, int maximum) {
        if (maximum > 0) {
            scratch.reset();
            if (levels.length == 0) {
                RunEncoder.appendRun(scratch, maximum, to - from, RunDecoder.bitsFor(maximum));
            } else {
                RunEncoder.encode(scratch, levels, from, to, RunDecoder.bitsFor(maximum));
            }
            page.appendFixed(scratch.size(), Integer.BYTES);
            page.append(scratch.toSlice());
        }
    }

    private void endPage(PageHeader header) throws IOException {
        Slice body = compress(page.toSlice());
        CRC32 checksum = new CRC32();
        checksum.update(body.byteArray(), body.byteArrayOffset(), body.length());
        byte[] headerBytes = ThriftBytes.serialize(header.setUncompressed_page_size(page.size())
                .setCompressed_page_size(body.length())
                .setCrc((int) checksum.getValue()));
        out.append(Slices.wrappedBuffer(headerBytes));
        out.append(body);
        uncompressedBytes += (long) headerBytes.length + page.size();
        page.reset();
    }

    private Slice compress(Slice bytes) throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED || codec == CompressionCodec.GZIP) {
            return codec == CompressionCodec.GZIP ? ByteOutput.gzip(bytes) : bytes;
        }
        scratch.reset();
        if (codec == CompressionCodec.SNAPPY) {
            snappy = snappy == null ? new SnappyEncoder() : snappy;
            snappy.compress(bytes.byteArray(), bytes.length(), scratch);
            return scratch.toSlice();
        }
        if (compressor == null) {
            compressor = codec == CompressionCodec.ZSTD ? new ZstdCompressor() : new Lz4Compressor();
        }
        byte[] target = scratch.reserve(compressor.maxCompressedLength(bytes.length()));
        return Slices.wrappedBuffer(
                target, 0, compressor.compress(bytes.byteArray(), 0, bytes.length(), target, 0, target.length));
    }
}

package dev.sluice.source.parquet;

import dev.sluice.function.value.Bytes;
import dev.sluice.spi.jit.PerRow;

/**
 * Decompresses Snappy, where most of a scan's time goes. Columns of numbers are a random mix of very short literals and
 * copies, so a decoder that branches on the kind mostly guesses wrong. With the input in the same array as the output, both
 * are one move of sixteen bytes from a computed position.
 */
final class Snappy {
    /** Between the output and the input, so that a move past the end of one does not harm the other. */
    static final int GAP = 32;

    private static final int SHORT_BYTES = 16;
    private static final int LONGEST_TAGGED_LITERAL = 60;

    /**
     * Four numbers for each tag: the length, the bits of the offset that the tag holds, the mask of those that follow it, and
     * the bytes to the next tag. The rare offset of four bytes has no mask, which reads as 0 and leaves the quick path.
     */
    private static final int[] TAGS = new int[4 * 256];

    static {
        for (int tag = 0; tag < 256; tag++) {
            int kind = tag & 3;
            TAGS[4 * tag] = kind == 1 ? (tag >> 2 & 7) + 4 : (tag >> 2) + 1;
            TAGS[4 * tag + 1] = kind == 1 ? (tag >> 5) << 8 : 0;
            TAGS[4 * tag + 2] = kind == 3 ? 0 : (1 << Byte.SIZE * kind) - 1;
            TAGS[4 * tag + 3] = 1 + (kind == 0 ? TAGS[4 * tag] : kind);
        }
    }

    private final byte[] data;
    private final int outputStart;
    private final int outputEnd;
    private final int inputEnd;
    private int input;
    private int output;

    private Snappy(byte[] data, int offset, int size, int length) {
        this.data = data;
        outputStart = offset;
        outputEnd = offset + size;
        inputEnd = outputEnd + GAP + length;
        output = offset;
        ByteInput header = new ByteInput(data, outputEnd + GAP, inputEnd);
        Damage.require(header.readVariable() == size, "a page is not as long as it claims");
        input = header.position();
    }

    /** Gives the bytes written. After {@code size} bytes, the target needs room for the gap, the input and the slack. */
    static int decompress(byte[] source, int start, int length, byte[] target, int offset, int size) {
        System.arraycopy(source, start, target, offset + size + GAP, length);
        Snappy decoder = new Snappy(target, offset, size, length);
        while (decoder.input < decoder.inputEnd && decoder.output < decoder.outputEnd) {
            decoder.decodeSome();
        }
        return decoder.input == decoder.inputEnd ? decoder.output - offset : -1;
    }

    /** A bounded stretch, so that the JVM compiles this as a method and not in the middle of its loop. */
    private void decodeSome() {
        byte[] data = this.data;
        int in = input;
        int out = output;
        int inLimit = Math.min(inputEnd, in + 4096);
        int outLimit = outputEnd;
        int first = outputStart;
        while (in < inLimit && out < outLimit) {
            int word = Bytes.intAt(data, in);
            // The masks on the indexes spare their range checks.
            int entry = (word & 0xFF) << 2;
            int length = TAGS[entry & 1023];
            int literal = ((word & 3) - 1) >> 31;
            int distance = TAGS[(entry + 1) & 1023] + (word >>> 8 & TAGS[(entry + 2) & 1023]);
            int from = out - distance + (literal & (in + 1 - out));
            if (length > SHORT_BYTES || ((distance - Long.BYTES) & ~literal | from - first) < 0) {
                input = in;
                output = out;
                decodeAny();
                in = input;
                out = output;
            } else {
                Bytes.setLong(data, out, Bytes.longAt(data, from));
                Bytes.setLong(data, out + Long.BYTES, Bytes.longAt(data, from + Long.BYTES));
                out += length;
                in += TAGS[(entry + 3) & 1023];
            }
        }
        input = in;
        output = out;
    }

    private void decodeAny() {
        int tag = data[input++] & 0xFF;
        int kind = tag & 3;
        long length = TAGS[4 * tag];
        int extraBytes = kind == 0 ? (int) Math.max(length - LONGEST_TAGGED_LITERAL, 0) : kind == 3 ? 4 : kind;
        long extra = Bytes.longAt(data, input) & (1L << Byte.SIZE * extraBytes) - 1;
        input += extraBytes;
        if (kind == 0) {
            length = extraBytes > 0 ? extra + 1 : length;
            Damage.require(length <= inputEnd - input && length <= outputEnd - output, "a page is not valid SNAPPY");
            System.arraycopy(data, input, data, output, (int) length);
            input += (int) length;
        } else {
            long distance = TAGS[4 * tag + 1] + extra;
            Damage.require(
                    distance > 0 && distance <= output - outputStart && length <= outputEnd - output,
                    "a page is not valid SNAPPY");
            repeat((int) distance, (int) length);
        }
        output += (int) length;
    }

    /** A copy that overlaps its source repeats it, and each move doubles the stretch that can be copied at once. */
    @PerRow
    private void repeat(int distance, int length) {
        int from = output - distance;
        int to = output;
        int end = output + length;
        while (to - from < Long.BYTES && to < end) {
            Bytes.setLong(data, to, Bytes.longAt(data, from));
            to += to - from;
        }
        for (; to < end; to += Long.BYTES, from += Long.BYTES) {
            Bytes.setLong(data, to, Bytes.longAt(data, from));
        }
    }
}

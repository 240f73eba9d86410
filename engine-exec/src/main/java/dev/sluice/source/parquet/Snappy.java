package dev.sluice.source.parquet;

import dev.sluice.function.value.Bytes;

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

    /** By tag: the length in the lowest byte, and above it the bits of the offset that the tag holds. */
    private static final int[] TAGS = new int[256];

    static {
        for (int tag = 0; tag < TAGS.length; tag++) {
            TAGS[tag] = (tag & 3) == 1 ? (tag >> 5) << 8 | (tag >> 2 & 7) + 4 : (tag >> 2) + 1;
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
            int kind = word & 3;
            int entry = TAGS[word & 0xFF];
            int length = entry & 0xFF;
            int literal = (kind - 1) >> 31;
            int distance = (entry & 0x700) + (word >>> 8 & (1 << (kind << 3)) - 1);
            int from = out - distance + (literal & (in + 1 - out));
            if ((SHORT_BYTES - length | (distance - Long.BYTES) & ~literal | from - first | 2 - kind) < 0) {
                input = in;
                output = out;
                decodeAny();
                in = input;
                out = output;
            } else {
                Bytes.setLong(data, out, Bytes.longAt(data, from));
                Bytes.setLong(data, out + Long.BYTES, Bytes.longAt(data, from + Long.BYTES));
                out += length;
                in += 1 + kind + (literal & ((word & 0xFF) >> 2) + 1);
            }
        }
        input = in;
        output = out;
    }

    private void decodeAny() {
        int tag = data[input++] & 0xFF;
        int kind = tag & 3;
        long length = TAGS[tag] & 0xFF;
        int extraBytes = kind == 0 ? (int) Math.max(length - LONGEST_TAGGED_LITERAL, 0) : kind == 3 ? 4 : kind;
        long extra = Bytes.longAt(data, input) & (1L << Byte.SIZE * extraBytes) - 1;
        input += extraBytes;
        if (kind == 0) {
            length = extraBytes > 0 ? extra + 1 : length;
            Damage.require(length <= inputEnd - input && length <= outputEnd - output, "a page is not valid SNAPPY");
            System.arraycopy(data, input, data, output, (int) length);
            input += (int) length;
        } else {
            long distance = (TAGS[tag] & 0x700) + extra;
            Damage.require(
                    distance > 0 && distance <= output - outputStart && length <= outputEnd - output,
                    "a page is not valid SNAPPY");
            repeat((int) distance, (int) length);
        }
        output += (int) length;
    }

    /** A copy that overlaps its source repeats it, and each move doubles the stretch that can be copied at once. */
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

package dev.sluice.function.value;

import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;

/** Characters in well-formed UTF-8. */
public final class Utf8 {
    private Utf8() {}

    /** Whether the byte continues a character. */
    public static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }

    public static boolean isAscii(Slice text) {
        return Bytes.isAscii(text.byteArray(), text.byteArrayOffset(), text.byteArrayOffset() + text.length());
    }

    /** Whether arbitrary bytes are UTF-8. */
    public static boolean isWellFormed(byte[] data, int from, int to) {
        return Bytes.isAscii(data, from, to) || com.google.common.base.Utf8.isWellFormed(data, from, to - from);
    }

    /** The number of code points. */
    public static int length(Slice text) {
        byte[] data = text.byteArray();
        int position = text.byteArrayOffset();
        int end = position + text.length();
        int continuations = 0;
        for (; position + Long.BYTES <= end; position += Long.BYTES) {
            long word = Bytes.longAt(data, position);
            continuations += Long.bitCount(word & ~(word << 1) & Bytes.broadcast(0x80));
        }
        for (; position < end; position++) {
            continuations += isContinuation(data[position]) ? 1 : 0;
        }
        return text.length() - continuations;
    }

    /** The position that many characters further, or the end. */
    public static int skip(byte[] data, int from, int end, long characters) {
        if (characters >= end - from) {
            return end;
        }
        if (Bytes.isAscii(data, from, from + (int) characters)) {
            return from + (int) characters;
        }
        int position = from;
        for (long left = characters; position < end; position++) {
            if (!isContinuation(data[position]) && left-- == 0) {
                break;
            }
        }
        return position;
    }

    public static int[] codePoints(Slice text) {
        return text.toStringUtf8().codePoints().toArray();
    }

    public static Slice of(int[] codePoints) {
        return Slices.utf8Slice(new String(codePoints, 0, codePoints.length));
    }

    /** Whether the part stands at that byte of the text. */
    public static boolean hasAt(Slice text, int index, Slice part) {
        return index >= 0
                && index <= text.length() - part.length()
                && text.slice(index, part.length()).equals(part);
    }

    /** The first byte from {@code from} on at which a part that is not empty stands, or -1. */
    public static int indexOf(Slice text, byte[] part, int from) {
        int offset = text.byteArrayOffset();
        int found = Bytes.indexOf(text.byteArray(), offset + from, offset + text.length(), part);
        return found < 0 ? -1 : found - offset;
    }
}

package dev.sluice.function.scalar;

import com.google.common.hash.Hashing;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Bytes;
import dev.sluice.value.Failures;
import dev.sluice.value.JavaValues;
import dev.sluice.value.Utf8;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.zip.CRC32;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Hashes, encodings and UUIDs. */
@Library("Bytes and URLs")
public final class BinaryFunctions {

    private BinaryFunctions() {}

    @Scalar(
            value = {
                "md5(varbinary) -> varbinary",
                "sha1(varbinary) -> varbinary",
                "sha256(varbinary) -> varbinary",
                "sha512(varbinary) -> varbinary"
            },
            safe = true,
            doc = "The digest. That of a string is given in lower-case hexadecimal.")
    public static Slice digest(Call call, Digests digests, Slice bytes) throws GeneralSecurityException {
        MessageDigest digest = digests.named(call.name());
        digest.update(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
        return Slices.wrappedBuffer(digest.digest());
    }

    @Scalar(
            value = {
                "md5(varchar) -> varchar",
                "sha1(varchar) -> varchar",
                "sha256(varchar) -> varchar",
                "sha512(varchar) -> varchar"
            },
            safe = true)
    public static Slice hexDigest(Call call, Digests digests, ByteOutput out, Slice text)
            throws GeneralSecurityException {
        return hex(out, digest(call, digests, text), 'a');
    }

    @Scalar(
            value = {
                "hmac_md5(varbinary, varbinary) -> varbinary",
                "hmac_sha1(varbinary, varbinary) -> varbinary",
                "hmac_sha256(varbinary, varbinary) -> varbinary",
                "hmac_sha512(varbinary, varbinary) -> varbinary"
            },
            safe = true,
            doc = "The authentication code of a message under a key.")
    public static Slice authenticate(Call call, Slice message, Slice key) throws GeneralSecurityException {
        Mac mac = Mac.getInstance(call.name().replace("_", ""));
        // Java refuses an empty key, which HMAC pads with zeros like any other.
        mac.init(new SecretKeySpec(key.length() == 0 ? new byte[1] : key.getBytes(), mac.getAlgorithm()));
        return Slices.wrappedBuffer(mac.doFinal(message.getBytes()));
    }

    @Scalar(value = "crc32(varbinary) -> bigint", safe = true, doc = "The CRC-32 checksum.")
    public static long crc32(Slice bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
        return checksum.getValue();
    }

    @Scalar(value = "murmur3(varbinary) -> varbinary", safe = true, doc = "The 128-bit MurmurHash3.")
    public static Slice murmur3(Slice bytes) {
        return Slices.wrappedBuffer(Hashing.murmur3_128()
                .hashBytes(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length())
                .asBytes());
    }

    @Scalar(
            value = "to_hex(varbinary) -> varchar",
            safe = true,
            aliases = {"hex"},
            doc = "The bytes in upper-case hexadecimal.")
    public static Slice toHex(ByteOutput out, Slice bytes) {
        return hex(out, bytes, 'A');
    }

    @Scalar(
            value = "from_hex(varchar) -> varbinary",
            aliases = "unhex",
            doc = "The bytes that hexadecimal digits spell.")
    public static Slice fromHex(Slice text) {
        return decode(text, "hexadecimal", HexFormat.of()::parseHex);
    }

    @Scalar(
            value = "to_base64(varbinary) -> varchar",
            safe = true,
            aliases = {"base64"},
            doc = "The bytes in Base64.")
    public static Slice toBase64(ByteOutput out, Slice bytes) {
        return Base64Text.STANDARD.encode(out, bytes);
    }

    @Scalar(
            value = "from_base64(varchar) -> varbinary",
            aliases = {"unbase64"},
            doc = "The bytes that Base64 spells.")
    public static Slice fromBase64(Slice text) {
        return decode(text, "Base64", Base64.getDecoder()::decode);
    }

    @Scalar(value = "to_base64url(varbinary) -> varchar", safe = true, doc = "The bytes in the Base64 of URLs.")
    public static Slice toBase64Url(ByteOutput out, Slice bytes) {
        return Base64Text.OF_URLS.encode(out, bytes);
    }

    @Scalar(value = "from_base64url(varchar) -> varbinary", doc = "The bytes that the Base64 of URLs spells.")
    public static Slice fromBase64Url(Slice text) {
        return decode(text, "Base64", Base64.getUrlDecoder()::decode);
    }

    @Scalar(value = "to_utf8(varchar) -> varbinary", safe = true, doc = "The string's bytes.")
    public static Slice toUtf8(Slice text) {
        return text;
    }

    @Scalar(
            value = "from_utf8(varbinary) -> varchar",
            safe = true,
            doc = "The string of the bytes, with U+FFFD for those that are not UTF-8.")
    public static Slice fromUtf8(Slice bytes) {
        return Utf8.isAscii(bytes) ? bytes : Slices.utf8Slice(bytes.toStringUtf8());
    }

    @Scalar(
            value = "to_big_endian_64(bigint) -> varbinary",
            safe = true,
            doc = "The number's eight bytes, the highest first.")
    public static Slice toBigEndian(long value) {
        return Slices.wrappedBuffer(
                ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    @Scalar(value = "from_big_endian_64(varbinary) -> bigint", doc = "The number of eight bytes, the highest first.")
    public static long fromBigEndian(Slice bytes) {
        if (bytes.length() != Long.BYTES) {
            throw Failures.invalidArgument("A BIGINT has 8 bytes, not " + bytes.length());
        }
        return ByteBuffer.wrap(bytes.getBytes()).getLong();
    }

    @Scalar(
            value = "uuid() -> uuid",
            safe = true,
            deterministic = false,
            aliases = {"gen_random_uuid"},
            doc = "A random UUID.")
    public static Int128 uuid() {
        return JavaValues.fromUuid(RandomUuids.next());
    }

    static Slice decode(Slice text, String encoding, Function<String, byte[]> decoder) {
        try {
            return Slices.wrappedBuffer(decoder.apply(text.toStringUtf8()));
        } catch (IllegalArgumentException e) {
            throw Failures.invalidArgument(Failures.quote(text.toStringUtf8()) + " is not " + encoding);
        }
    }

    private static Slice hex(ByteOutput out, Slice bytes, char ten) {
        out.reset();
        for (int i = 0; i < bytes.length(); i += Integer.BYTES) {
            int count = Math.min(bytes.length() - i, Integer.BYTES);
            out.appendHex(Bytes.prefix(bytes.byteArray(), bytes.byteArrayOffset() + i, count), count, ten);
        }
        return out.toSlice();
    }

    /** Keeps the one digest that a call uses. */
    public static final class Digests {
        private @Nullable MessageDigest digest;

        MessageDigest named(String algorithm) throws GeneralSecurityException {
            if (digest == null) {
                digest = MessageDigest.getInstance(algorithm);
            }
            return digest;
        }
    }
}

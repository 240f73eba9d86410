package dev.sluice.function.library;

import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.DATE;
import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.INTEGER;
import static dev.sluice.spi.type.SimpleType.VARBINARY;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Constant;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.TimestampType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Dates;
import dev.sluice.value.Decimals;
import dev.sluice.value.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Functions that work on bytes, eight at a time, agree with the JDK's on strings of every length around a word's. */
class TextPropertiesTest {
    private static final List<String> ASCII = List.of("a", "a", "z", "A", "Z", "@", "[", "`", "{", " ", "\t", "1");
    private static final List<String> MIXED = List.of("a", "a", "Z", " ", "é", "É", "€", "\u2003", "𐐀");

    private final Calls calls = new Calls(ZoneOffset.UTC);
    private final Random random = new Random(5);

    @Test
    void stringFunctions() {
        for (int round = 0; round < 3000; round++) {
            List<String> letters = round % 2 == 0 ? ASCII : MIXED;
            String text = word(letters, 26);
            String part = word(letters, 2) + "a";
            int length = text.codePointCount(0, text.length());
            assertThat(calls.of("length", text)).isEqualTo((long) length);
            assertThat(calls.of("lower", text)).isEqualTo(text.toLowerCase(Locale.ROOT));
            assertThat(calls.of("upper", text)).isEqualTo(text.toUpperCase(Locale.ROOT));
            assertThat("É " + calls.of("initcap", text)).isEqualTo(calls.of("initcap", "é " + text));
            assertThat(calls.of("trim", text)).isEqualTo(text.strip());
            assertThat(calls.of("trim", text, "aé𐐀")).isEqualTo(text.replaceAll("^[aé𐐀]+|[aé𐐀]+\\z", ""));
            assertThat(calls.of("reverse", text))
                    .isEqualTo(new StringBuilder(text).reverse().toString());
            assertThat(calls.of("replace", text, part, "€")).isEqualTo(text.replace(part, "€"));
            assertThat(calls.of("translate", text, "aéa ", "𐐀x?"))
                    .isEqualTo(text.replace("a", "𐐀").replace("é", "x").replace(" ", ""));
            assertThat(calls.of("translate", text, "aZa ", "1a?"))
                    .isEqualTo(text.replace("a", "1").replace("Z", "a").replace(" ", ""));
            String longer = word(letters, 68);
            // A common start changes no distance, and one outside ASCII takes the general way.
            assertThat(calls.of("levenshtein", longer, text))
                    .isEqualTo(calls.of("levenshtein", "é" + longer, "é" + text));
            assertThat(calls.of("lpad", text, length + 3, "é-")).isEqualTo("é-é" + text);
            assertThat(calls.of("rpad", text, length + 3, "0")).isEqualTo(text + "000");
            List<String> pieces = List.of(text.split(Pattern.quote(part), -1));
            assertThat(calls.of("split", text, part))
                    .isEqualTo(pieces.stream().map(Slices::utf8Slice).toList());
            assertThat(calls.of("split_part", text, part, 2)).isEqualTo(pieces.size() < 2 ? null : pieces.get(1));
            byte[] bytes = text.getBytes(UTF_8);
            assertThat(calls.of("to_base64", new Constant(VARBINARY, Slices.wrappedBuffer(bytes))))
                    .isEqualTo(Base64.getEncoder().encodeToString(bytes));
            assertThat(calls.of("to_hex", new Constant(VARBINARY, Slices.wrappedBuffer(bytes))))
                    .isEqualTo(HexFormat.of().withUpperCase().formatHex(bytes));
        }
    }

    @Test
    void likeMatchesAsARegularExpressionDoes() {
        for (int round = 0; round < 6000; round++) {
            String text = word(List.of("a", "b", "é"), 12);
            String pattern = word(List.of("a", "b", "é", "%", "%", round % 2 == 0 ? "_" : "%"), 7);
            long expected = text.matches(pattern.replace("%", ".*").replace("_", ".")) ? 1 : 0;
            assertThat(calls.of("$like", text, pattern))
                    .as(text + " " + pattern)
                    .isEqualTo(expected);
            assertThat(calls.of("$like", text.replace('b', '%'), pattern.replace("b", "!%"), "!"))
                    .as(text + " " + pattern)
                    .isEqualTo(expected);
        }
    }

    @Test
    void plainSpellingsAreReadAsAllOthersAre() {
        List<Type> numbers = List.of(INTEGER, BIGINT, DOUBLE, new DecimalType(18, 3), new DecimalType(5, 2));
        for (int round = 0; round < 4000; round++) {
            String digits = Long.toString(random.nextLong() >> random.nextInt(64));
            numbers.forEach(type -> checkParsing(type, mutated(digits, "0./:-")));
            String time = "2024-02-29 23:59:59.1234567".substring(0, 18 + random.nextInt(10));
            checkParsing(TimestampType.TIMESTAMP, mutated(time, "0469.:T-"));
            checkParsing(SimpleType.TIME, mutated(time.substring(11), "0469.:"));
            checkParsing(SimpleType.BOOLEAN, mutated(round % 2 == 0 ? "true" : "false", "tE "));
        }
    }

    @Test
    void plainValuesArePrintedAsAllOthersAre() {
        List<Type> types = List.of(
                BIGINT,
                new DecimalType(38, 18),
                new DecimalType(38, 19),
                TimestampType.TIMESTAMP,
                new TimestampType(0, false),
                new TimestampType(2, false));
        for (int round = 0; round < 3000; round++) {
            long value =
                    round < 38 ? Decimals.powerOfTen(round / 2) - round % 2 : random.nextLong() >> random.nextInt(64);
            long unit = Decimals.powerOfTen(round % 10);
            checkPrinting(SimpleType.TIME, Math.floorMod(value, 86_400_000_000_000L) / unit * unit);
            checkPrinting(SimpleType.UUID, new Int128(value, random.nextLong()));
            for (Type type : types) {
                checkPrinting(type, type.storage() == Storage.LONG ? (Object) value : Int128.of(value));
            }
        }
        for (long day : new long[] {Dates.of(1000, 1, 1), Dates.of(10_000, 1, 1)}) {
            checkPrinting(DATE, day - 1);
            checkPrinting(DATE, day);
        }
    }

    @Test
    void doublesAndWideDecimalsAreConvertedAsAllOthersAre() {
        DecimalType wide = new DecimalType(38, 18);
        for (int round = 0; round < 6000; round++) {
            double value = round < 60
                    ? Math.pow(10, round / 3 - 5) + (round % 3 - 1) * Math.ulp(Math.pow(10, round / 3 - 5))
                    : (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(22));
            checkPrinting(DOUBLE, value);
            BigDecimal printed = new BigDecimal(ValueText.digits(value));
            assertThat(calls.of(new Cast(new Constant(DOUBLE, value), wide)))
                    .isEqualTo(Decimals.toStored(printed, wide));
            checkParsing(new DecimalType(21, 3), mutated(printed.toPlainString(), "0.-"));
            Int128 digits = new Int128(random.nextLong() >> 3 + random.nextInt(61), random.nextLong());
            checkPrinting(new DecimalType(38, round % 39), digits);
            assertThat(calls.of(round % 2 == 0 ? "floor" : "ceil", new Constant(wide, digits)))
                    .isEqualTo(Int128.of(Decimals.toBigDecimal(digits, 18)
                            .setScale(0, round % 2 == 0 ? RoundingMode.FLOOR : RoundingMode.CEILING)
                            .toBigInteger()));
        }
    }

    @Test
    void formatWritesWhatJavaDoes() {
        for (int round = 0; round < 20_000; round++) {
            long whole = random.nextLong() >> random.nextInt(64);
            long digits = whole % 1_000_000_000;
            double floating = digits / Math.pow(10, random.nextInt(12));
            int kind = round % 4;
            Object java = List.of(whole, floating, BigDecimal.valueOf(digits, 3), "éb𐐀" + digits)
                    .get(kind);
            Object argument = kind == 2 ? new Constant(new DecimalType(12, 3), digits) : java;
            String template = mutated(
                    "a%" + List.of("", "-", "0").get(random.nextInt(3))
                            + (round % 3 == 0 ? "," : "")
                            + List.of("", "9", "21").get(random.nextInt(3))
                            + List.of("", "", ".0", ".2").get(random.nextInt(4)) + "sdf".charAt(random.nextInt(3))
                            + "%%",
                    ",.%-+");
            Object expected;
            try {
                expected = String.format(Locale.ROOT, template, java);
            } catch (IllegalFormatException e) {
                expected = ErrorCode.INVALID_ARGUMENT;
            }
            assertThat(calls.of("format", template, argument))
                    .as("%s of %s", template, java)
                    .isEqualTo(expected);
        }
    }

    @Test
    void urlsAreEscapedAsTheJdkDoes() {
        for (int round = 0; round < 3000; round++) {
            String text = word(MIXED, 6) + (char) (round % 128);
            String encoded = URLEncoder.encode(text, UTF_8);
            assertThat(calls.of("url_encode", text)).isEqualTo(encoded);
            String damaged = mutated(encoded, "%+-aF8g");
            Object expected;
            try {
                expected = URLDecoder.decode(damaged, UTF_8);
            } catch (IllegalArgumentException e) {
                expected = ErrorCode.INVALID_ARGUMENT;
            }
            assertThat(calls.of("url_decode", damaged)).as(damaged).isEqualTo(expected);
        }
    }

    @Test
    void plainJsonIsCheckedAndSearchedAsByAParser() {
        List<String> documents = List.of(
                "{\"a\": {\"b\": 10, \"c\": [1, {\"b\": 2}, []]}, \"b\":-0.5e1}",
                "{\"x\":{\"b\":1},\"a\":{},\"a\":{\"b\":\"é\"}}",
                "{\"a\":{\"c\":{\"b\":null}},\"c\":{\"b\":12345678}}",
                "{\"a\":[{\"b\":true}]}",
                "{ \"a\" :\n{\"b\":\"long text\",\"b\":0}}",
                "12");
        List<String> paths = List.of(
                "$.a.b",
                "$.a.b",
                "$.a",
                "$",
                "$.a.c[1].b",
                "$.a.c[3]",
                "$.a.c[2][0]",
                "$.a[0].b",
                "$.\"a\"['b']",
                "$.b.b",
                "$[0]");
        int valid = 0;
        for (int round = 0; round < 12_000; round++) {
            String json = mutated(documents.get(round % documents.size()), ",:[]{}\"\\ \t\u00010ab!");
            // An escape, which is not plain, leaves the same value to a parser.
            Object expected = calls.of("json_valid", "{\"\\n\":" + json + "}").equals(1L)
                            && calls.of("json_valid", "[\"\\n\"," + json + "]").equals(1L)
                    ? 1L
                    : 0L;
            assertThat(calls.of("json_valid", json)).as(json).isEqualTo(expected);
            valid += expected.equals(1L) ? 1 : 0;
            String path = paths.get(random.nextInt(paths.size()));
            String mode = round % 5 == 0 ? "strict " : "";
            for (String function : List.of("json_value", "json_query", "json_exists")) {
                // A path in parentheses needs a tree, and a document that ends in a space a parser.
                Object parsed = calls.of(function, json + " ", mode + "(" + path + ")");
                assertThat(calls.of(function, json, mode + path))
                        .as(function + json + mode + path)
                        .isEqualTo(parsed);
                assertThat(calls.of(function, json, mode + "(" + path + ")"))
                        .as(function + json + mode + path)
                        .isEqualTo(parsed);
            }
            assertThat(calls.of("json_keys", json)).as(json).isEqualTo(calls.of("json_keys", json + " "));
            if (expected.equals(1L)) {
                assertThat(calls.of("json_typeof", json)).isEqualTo(calls.of("json_typeof", json + " "));
                assertThat(calls.of("json_array_length", json, "$.a.c"))
                        .as(json)
                        .isEqualTo(calls.of("json_array_length", "\uFEFF" + json, "$.a.c"));
            }
            assertThat(calls.of("json_array_length", "[" + json + ", []]"))
                    .isEqualTo(calls.of("json_array_length", "[" + json + ", []] "));
        }
        assertThat(valid).isBetween(4000, 9000);
    }

    @Test
    void urlsHaveThePartsThatTheJdkFinds() {
        int valid = 0;
        for (int round = 0; round < 6000; round++) {
            String url = mutated(
                    mutated(round % 2 == 0 ? "http://a-b.c1:80/p/q?x=1&y#f" : "s://h/%41?%2f", "-.1:/?#%@[_ éa"),
                    "-.1/");
            List<String> expected = partsOf(url);
            valid += expected.get(0) == null ? 0 : 1;
            assertThat(Stream.of("protocol", "host", "path", "query", "fragment")
                            .map(part -> calls.of("url_extract_" + part, url))
                            .toList())
                    .as(url)
                    .isEqualTo(expected);
        }
        assertThat(valid).isBetween(3000, 5900);
    }

    @Test
    void skimmedJsonGivesWhatAParserGives() {
        for (int round = 0; round < 4000; round++) {
            String value = mutated(
                    List.of("-10.50", "0", "true", "null", "\"x\"", "1e3").get(round % 6), "01.-e");
            String json = "{\"b\": [1], \"a\": " + value + "}";
            // A text that starts with a byte order mark is not skimmed.
            for (String key : List.of(".a", ".b", ".c", ".b[0]", ".b[1]", ".b[00]", ".b[-1]", ".b.c", ".b[0][0]")) {
                Object parsed = calls.of("json_extract_scalar", "\uFEFF" + json, "$" + key);
                if (key.equals(".a") || calls.of("json_valid", json).equals(1L)) {
                    assertThat(calls.of("json_extract_scalar", json, "$" + key))
                            .as(json + key)
                            .isEqualTo(parsed);
                }
            }
        }
    }

    @Test
    void copiedJsonIsWhatAParserWrites() {
        for (int round = 0; round < 4000; round++) {
            String json = "{\"a\": {\"k\": "
                    + mutated("[ 1.50, {\"é\": [], \"b\" :null}, \"x y\", {} ]", ",:[]{}\"\\ \t\u00011e") + "}}";
            assertThat(calls.of("json_extract", json, "$.a"))
                    .as(json)
                    .isEqualTo(calls.of("json_extract", "\uFEFF" + json, "$.a"));
        }
    }

    private void checkParsing(Type type, String text) {
        Object expected;
        try {
            expected = ValueText.parse(type, text, ZoneOffset.UTC);
        } catch (SluiceException e) {
            expected = e.code();
        }
        assertThat(String.valueOf(calls.of(new Cast(Calls.text(text), type))))
                .as("%s as %s", text, type)
                .isEqualTo(expected.toString());
    }

    private void checkPrinting(Type type, Object stored) {
        assertThat(calls.of(new Cast(new Constant(type, stored), VARCHAR)))
                .isEqualTo(ValueText.format(type, stored, ZoneOffset.UTC));
    }

    private static List<String> partsOf(String url) {
        try {
            URI uri = new URI(url);
            return Stream.of(uri.getScheme(), uri.getHost(), uri.getPath(), uri.getQuery(), uri.getFragment())
                    .map(part -> part == null ? "" : part)
                    .toList();
        } catch (URISyntaxException e) {
            return Collections.nCopies(5, null);
        }
    }

    /** Mostly with one character replaced or added. */
    private String mutated(String text, String characters) {
        int place = random.nextInt(text.length() + 1);
        return random.nextInt(4) == 0
                ? text
                : text.substring(0, place)
                        + characters.charAt(random.nextInt(characters.length()))
                        + text.substring(Math.min(place + random.nextInt(2), text.length()));
    }

    private String word(List<String> letters, int maxLength) {
        return random.ints(random.nextInt(maxLength), 0, letters.size())
                .mapToObj(letters::get)
                .collect(Collectors.joining());
    }
}

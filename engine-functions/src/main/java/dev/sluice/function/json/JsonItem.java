package dev.sluice.function.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Failures;
import dev.sluice.value.JsonCursor;
import dev.sluice.value.JsonPrinter;
import dev.sluice.value.JsonText;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A JSON value as a tree. Numbers keep their text, and of two equal keys the first counts. */
sealed interface JsonItem {
    JsonItem NULL = new Word("null");
    JsonItem TRUE = new Word("true");
    JsonItem FALSE = new Word("false");

    /** {@code null}, {@code true} or {@code false}. */
    record Word(String text) implements JsonItem {}

    /** A number. */
    record Numeral(String text) implements JsonItem {
        /** Arithmetic on an exponent of a billion would take minutes. */
        private static final int MAX_SCALE = 1000;

        BigDecimal value() {
            try {
                BigDecimal value = new BigDecimal(text);
                if (Math.abs((long) value.scale()) <= MAX_SCALE) {
                    return value;
                }
                throw new NumberFormatException();
            } catch (NumberFormatException e) {
                throw new SluiceException(
                        ErrorCode.NUMERIC_OVERFLOW, "The JSON number " + Failures.quote(text) + " is out of range", e);
            }
        }
    }

    /** A string. */
    record Text(String text) implements JsonItem {}

    /** An array. */
    record Elements(List<JsonItem> items) implements JsonItem {}

    /** An object. */
    record Members(Map<String, JsonItem> items) implements JsonItem {
        /** The member of that name, or else the first whose name differs only in case. */
        @Nullable
        JsonItem ignoringCase(String name) {
            JsonItem exact = items.get(name);
            return exact != null
                    ? exact
                    : items.entrySet().stream()
                            .filter(member -> member.getKey().equalsIgnoreCase(name))
                            .map(Map.Entry::getValue)
                            .findFirst()
                            .orElse(null);
        }
    }

    static JsonItem parse(Slice json) {
        return parse(json, false);
    }

    static JsonItem parse(Slice json, boolean lastKeyCounts) {
        int start = json.byteArrayOffset();
        if (JsonCursor.isNumber(json.byteArray(), start, start + json.length())) {
            return new Numeral(json.toStringUtf8());
        }
        JsonCursor cursor = new JsonCursor();
        if (JsonFunctions.isPlain(cursor, json)) {
            return readPlain(cursor.reset(json), lastKeyCounts);
        }
        try (JsonParser parser = JsonText.FACTORY.createParser(json.byteArray(), start, json.length())) {
            JsonItem item = parser.nextToken() == null ? null : read(parser, lastKeyCounts);
            if (item != null && parser.nextToken() == null) {
                return item;
            }
            throw notJson(json);
        } catch (IOException e) {
            throw notJson(json);
        }
    }

    static SluiceException notJson(Slice text) {
        return Failures.invalidArgument(Failures.quote(text.toStringUtf8()) + " is not JSON");
    }

    /** The next value of a text that is known to be plain. */
    static JsonItem readPlain(JsonCursor cursor, boolean lastKeyCounts) {
        int first = cursor.peek();
        if (first == '[') {
            List<JsonItem> items = new ArrayList<>();
            for (int separator = '['; cursor.accept(separator) && cursor.peek() != ']'; separator = ',') {
                items.add(readPlain(cursor, lastKeyCounts));
            }
            cursor.accept(']');
            return new Elements(items);
        }
        if (first == '{') {
            Map<String, JsonItem> items = new LinkedHashMap<>();
            for (int separator = '{'; cursor.accept(separator) && cursor.peek() != '}'; separator = ',') {
                String key = cursor.plainText();
                cursor.accept(':');
                put(items, key, readPlain(cursor, lastKeyCounts), lastKeyCounts);
            }
            cursor.accept('}');
            return new Members(items);
        }
        String text = cursor.plainText();
        return first == '"' ? new Text(text) : first >= 'a' ? new Word(text) : new Numeral(text);
    }

    private static void put(Map<String, JsonItem> items, String key, JsonItem value, boolean lastKeyCounts) {
        if (items.putIfAbsent(key, value) != null && lastKeyCounts) {
            items.put(key, value);
        }
    }

    private static JsonItem read(JsonParser parser, boolean lastKeyCounts) throws IOException {
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            List<JsonItem> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser, lastKeyCounts));
            }
            return new Elements(items);
        }
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            Map<String, JsonItem> items = new LinkedHashMap<>();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                put(items, key, read(parser, lastKeyCounts), lastKeyCounts);
            }
            return new Members(items);
        }
        String text = parser.getText();
        return parser.hasToken(JsonToken.VALUE_STRING)
                ? new Text(text)
                : parser.currentToken().isNumeric() ? new Numeral(text) : new Word(text);
    }

    /** The text of a string, number or word, and null for an array or object. */
    default @Nullable String text() {
        return null;
    }

    /** The values directly inside. */
    default Collection<JsonItem> children() {
        return this instanceof Elements array
                ? array.items()
                : this instanceof Members object ? object.items().values() : List.of();
    }

    default String typeName() {
        return this instanceof Elements
                ? "array"
                : this instanceof Members
                        ? "object"
                        : this instanceof Text
                                ? "string"
                                : this instanceof Numeral ? "number" : equals(NULL) ? "null" : "boolean";
    }

    /** A string's content, NULL for {@code null}, and the JSON of anything else. */
    default @Nullable Slice toText() {
        String text = text();
        return equals(NULL) ? null : text == null ? toJson() : Slices.utf8Slice(text);
    }

    default Slice toJson() {
        return toJson(false);
    }

    default Slice toJson(boolean sortsKeys) {
        ByteOutput out = new ByteOutput();
        write(out, sortsKeys);
        return out.toSlice();
    }

    private void write(ByteOutput out, boolean sortsKeys) {
        int separator = 0;
        if (this instanceof Elements array) {
            out.append('[');
            for (JsonItem item : array.items()) {
                item.write(separator == 0 ? out : out.append(separator), sortsKeys);
                separator = ',';
            }
            out.append(']');
        } else if (this instanceof Members object) {
            out.append('{');
            for (Map.Entry<String, JsonItem> member :
                    (sortsKeys ? new TreeMap<>(object.items()) : object.items()).entrySet()) {
                JsonPrinter.appendString(
                        separator == 0 ? out : out.append(separator), Slices.utf8Slice(member.getKey()));
                member.getValue().write(out.append(':'), sortsKeys);
                separator = ',';
            }
            out.append('}');
        } else if (this instanceof Text string) {
            JsonPrinter.appendString(out, Slices.utf8Slice(string.text()));
        } else {
            out.append(Slices.utf8Slice(requireNonNull(text())));
        }
    }
}

package dev.sluice.source.json;

import static dev.sluice.spi.type.SimpleType.BOOLEAN;
import static dev.sluice.spi.type.SimpleType.UNKNOWN;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.source.file.FileColumns;
import dev.sluice.source.text.ColumnProfile;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the values at one place in a file's rows have been. Keys match in any case, as names in SQL do. */
final class Shape {
    /** An object with more keys than this has data in them, and stays text. */
    private static final int MAX_NESTED_KEYS = 1000;

    private static final int MAX_SHAPES = 50_000;

    private final String name;

    /** The number of shapes in the file. */
    private final AtomicInteger census;

    private Kind kind = Kind.NOTHING;
    private @Nullable ColumnProfile profile;
    private @Nullable Shape element;
    private final Map<String, Shape> fields = new LinkedHashMap<>();
    private final Map<String, Shape> fieldsBySpelling = new HashMap<>();
    private long objects;

    /** The number, in its parent, of the latest object that had this key. */
    private long latestObject;

    Shape(String name, AtomicInteger census) {
        this.name = name;
        this.census = census;
    }

    /** Takes the value at the parser as a row. */
    void addRow(JsonTokens tokens) throws IOException {
        JsonParser parser = tokens.parser;
        if (!parser.hasToken(JsonToken.START_OBJECT)) {
            if (!parser.hasToken(JsonToken.VALUE_NULL)) {
                field(JsonTokens.VALUE, parser).add(tokens);
            }
        } else if (!addFields(tokens, Integer.MAX_VALUE)) {
            throw new JsonParseException(parser, "the object has a key twice, perhaps in another case");
        }
    }

    List<Field> fields() {
        return fields.values().stream()
                .map(field -> new Field(field.name, field.type()))
                .toList();
    }

    private void add(JsonTokens tokens) throws IOException {
        JsonParser parser = tokens.parser;
        Kind found =
                switch (parser.currentToken()) {
                    case START_OBJECT -> Kind.OBJECT;
                    case START_ARRAY -> Kind.ARRAY;
                    case VALUE_STRING -> Kind.STRING;
                    case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Kind.NUMBER;
                    case VALUE_TRUE, VALUE_FALSE -> Kind.FLAG;
                    default -> Kind.NOTHING;
                };
        if (found == Kind.NOTHING) {
            return;
        }
        kind = kind == Kind.NOTHING || kind == found ? found : Kind.MIXED;
        switch (kind) {
            case OBJECT -> kind = addFields(tokens, MAX_NESTED_KEYS) ? kind : Kind.MIXED;
            case ARRAY -> {
                element = element == null ? child("", parser) : element;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    element.add(tokens);
                }
            }
            case STRING, NUMBER -> addText(tokens);
            case NOTHING, FLAG, MIXED -> parser.skipChildren();
        }
    }

    private void addText(JsonTokens tokens) throws IOException {
        if (profile == null) {
            profile = kind == Kind.NUMBER ? ColumnProfile.ofNumbers() : ColumnProfile.ofStrings();
        }
        if (!profile.isText()) {
            int length = tokens.readText();
            if (length == 0) {
                profile.ruleOutAllButText();
            } else {
                profile.add(tokens.text, 0, length);
            }
        }
    }

    /** Whether the object fits a row. */
    private boolean addFields(JsonTokens tokens, int maxKeys) throws IOException {
        JsonParser parser = tokens.parser;
        boolean fits = true;
        objects++;
        for (String key; (key = parser.nextFieldName()) != null; ) {
            parser.nextToken();
            if (fits) {
                Shape field = field(key, parser);
                fits = field.latestObject != objects && fields.size() <= maxKeys;
                field.latestObject = objects;
                field.add(tokens);
            } else {
                parser.skipChildren();
            }
        }
        return fits;
    }

    private Shape field(String key, JsonParser parser) throws IOException {
        Shape field = fieldsBySpelling.get(key);
        if (field == null) {
            Shape added = child(JsonTokens.fieldName(key), parser);
            field = fields.computeIfAbsent(FileColumns.key(added.name), absent -> added);
            fieldsBySpelling.put(key, field);
        }
        return field;
    }

    private Shape child(String childName, JsonParser parser) throws IOException {
        if (census.incrementAndGet() > MAX_SHAPES) {
            throw new JsonParseException(parser, "the rows have more than 50,000 different keys");
        }
        return new Shape(childName, census);
    }

    private Type type() {
        return switch (kind) {
            case NOTHING -> UNKNOWN;
            case FLAG -> BOOLEAN;
            case STRING, NUMBER -> requireNonNull(profile).type();
            case ARRAY -> new ArrayType(requireNonNull(element).type());
            case OBJECT -> fields.isEmpty() ? VARCHAR : new RowType(fields());
            case MIXED -> VARCHAR;
        };
    }

    private enum Kind {
        NOTHING,
        FLAG,
        NUMBER,
        STRING,
        ARRAY,
        OBJECT,
        MIXED
    }
}

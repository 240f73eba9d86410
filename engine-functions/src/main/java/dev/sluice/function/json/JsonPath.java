package dev.sluice.function.json;

import static dev.sluice.spi.type.SimpleType.DOUBLE;

import com.google.common.collect.ImmutableMap;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.Cancellation;
import dev.sluice.value.Failures;
import dev.sluice.value.JsonCursor;
import dev.sluice.value.Sizes;
import dev.sluice.value.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A compiled path of SQL/JSON, which gives a sequence of items. Its static methods make the parts that {@link
 * JsonPathParser} puts together. A part that fails throws an error that {@code TRY} catches.
 *
 * @param simple the same path, if it only reads one member or element after another
 */
record JsonPath(Mode mode, Part root, @Nullable SimplePath simple) {
    /** What happens where the data has another shape than the path. */
    enum Mode {
        /** It is an error. */
        STRICT,
        /** An array stands for its elements, or a value for an array of it, and what still does not fit is left out. */
        LAX,
        /** It is left out. */
        EXACT
    }

    /** @param last the last index of the array whose subscript is being computed */
    record Focus(Mode mode, JsonItem root, JsonItem current, int last, Function<String, List<JsonItem>> variables) {}

    /** An expression. */
    interface Part {
        List<JsonItem> items(Focus focus);
    }

    /** What follows an expression. It adds what it gives for one item. */
    interface Accessor {
        void apply(Focus focus, JsonItem item, List<JsonItem> found);
    }

    /** A condition, which is null where it is unknown. */
    interface Condition {
        @Nullable
        Boolean test(Focus focus);
    }

    /** The simple form, if that finds one value at most. */
    @Nullable
    SimplePath single() {
        return simple != null && simple.isSingle() ? simple : null;
    }

    /** The text of each item that it finds in a document. Where that needs no tree, the items keep their white space and repeated keys. */
    List<Slice> findAll(JsonCursor cursor, Slice json, Function<String, List<JsonItem>> variables) {
        List<Slice> found = new ArrayList<>();
        if (simple != null
                && JsonFunctions.isPlain(cursor, json)
                && simple.findAll(cursor.reset(json), mode == Mode.STRICT, found)) {
            return found;
        }
        return evaluate(JsonItem.parse(json), variables).stream()
                .map(JsonItem::toJson)
                .toList();
    }

    List<JsonItem> evaluate(JsonItem document, Function<String, List<JsonItem>> variables) {
        return root.items(new Focus(mode, document, document, -1, variables));
    }

    static Part chain(Part first, List<Accessor> accessors) {
        return focus -> {
            List<JsonItem> items = first.items(focus);
            for (Accessor accessor : accessors) {
                Cancellation.check();
                List<JsonItem> found = new ArrayList<>();
                for (JsonItem item : items) {
                    accessor.apply(focus, item, found);
                    Sizes.arrayLength(found.size());
                }
                items = found;
            }
            return items;
        };
    }

    /** In lax mode, applies an accessor to the elements of an array in place of the array. */
    static Accessor unwrapping(Accessor accessor) {
        return (focus, item, found) -> {
            if (standsForElements(focus, item)) {
                item.children().forEach(element -> accessor.apply(focus, element, found));
            } else {
                accessor.apply(focus, item, found);
            }
        };
    }

    private static boolean standsForElements(Focus focus, JsonItem item) {
        return focus.mode() == Mode.LAX && item instanceof JsonItem.Elements;
    }

    static List<JsonItem> unwrap(Focus focus, List<JsonItem> items) {
        List<JsonItem> unwrapped = new ArrayList<>();
        items.forEach(item -> unwrapped.addAll(standsForElements(focus, item) ? item.children() : List.of(item)));
        return unwrapped;
    }

    /** @param key null for every member */
    static Accessor member(@Nullable String key, boolean ignoresCase) {
        return unwrapping((focus, item, found) -> {
            if (!(item instanceof JsonItem.Members object)) {
                misfit(focus, "it reads a member of " + article(item));
            } else if (key == null) {
                found.addAll(object.children());
            } else {
                JsonItem value =
                        ignoresCase ? object.ignoringCase(key) : object.items().get(key);
                if (value == null) {
                    misfit(focus, "an object has no member " + Failures.quote(key));
                } else {
                    found.add(value);
                }
            }
        });
    }

    /** The members of that name at any depth, outer ones first. */
    static void addDescendants(String key, JsonItem item, List<JsonItem> found) {
        if (item instanceof JsonItem.Members object && object.items().containsKey(key)) {
            found.add(object.items().get(key));
        }
        item.children().forEach(child -> addDescendants(key, child, found));
    }

    /** @param bounds the first and the last index of each range; none for all elements */
    static Accessor elements(List<Part> bounds) {
        return (focus, item, found) -> {
            if (!(item instanceof JsonItem.Elements) && focus.mode() != Mode.LAX) {
                misfit(focus, "it reads an element of " + article(item));
                return;
            }
            List<JsonItem> elements = item instanceof JsonItem.Elements array ? array.items() : List.of(item);
            Focus inside =
                    new Focus(focus.mode(), focus.root(), focus.current(), elements.size() - 1, focus.variables());
            if (bounds.isEmpty()) {
                found.addAll(elements);
            }
            for (int i = 0; i < bounds.size(); i += 2) {
                double from = index(inside, bounds.get(i));
                double to = bounds.get(i + 1) == bounds.get(i) ? from : index(inside, bounds.get(i + 1));
                if (from < 0 || to > inside.last() || from > to) {
                    misfit(focus, "an index is outside an array of " + elements.size() + " elements");
                }
                for (int index = (int) Math.max(from, 0); index <= Math.min(to, inside.last()); index++) {
                    found.add(elements.get(index));
                }
            }
        };
    }

    private static double index(Focus focus, Part bound) {
        return number(bound.items(focus)).setScale(0, RoundingMode.DOWN).doubleValue();
    }

    static Accessor filter(Condition condition) {
        return unwrapping((focus, item, found) -> {
            if (Boolean.TRUE.equals(
                    condition.test(new Focus(focus.mode(), focus.root(), item, focus.last(), focus.variables())))) {
                found.add(item);
            }
        });
    }

    /** An item method, or null if there is none of that name. */
    static @Nullable Accessor method(String name) {
        return switch (name) {
            case "type" -> (focus, item, found) -> found.add(new JsonItem.Text(item.typeName()));
            case "size" ->
                (focus, item, found) -> {
                    if (!(item instanceof JsonItem.Elements)) {
                        misfit(focus, "it takes the size of " + article(item));
                    }
                    found.add(numeral(BigDecimal.valueOf(
                            item instanceof JsonItem.Elements ? item.children().size() : 1)));
                };
            case "double" ->
                unwrapping((focus, item, found) -> found.add(new JsonItem.Numeral(ValueText.digits(finite(
                        item instanceof JsonItem.Text text
                                ? (Double) ValueText.parse(DOUBLE, text.text(), ZoneOffset.UTC)
                                : number(List.of(item)).doubleValue())))));
            case "abs" -> numeric(BigDecimal::abs);
            case "floor" -> numeric(value -> value.setScale(0, RoundingMode.FLOOR));
            case "ceiling" -> numeric(value -> value.setScale(0, RoundingMode.CEILING));
            case "keyvalue" ->
                unwrapping((focus, item, found) -> {
                    if (!(item instanceof JsonItem.Members object)) {
                        throw failure("it lists the members of " + article(item));
                    }
                    object.items()
                            .forEach((key, value) -> found.add(new JsonItem.Members(
                                    ImmutableMap.of("name", new JsonItem.Text(key), "value", value))));
                });
            default -> null;
        };
    }

    static Accessor numeric(UnaryOperator<BigDecimal> function) {
        return unwrapping((focus, item, found) -> found.add(numeral(function.apply(number(List.of(item))))));
    }

    /** Whole numbers are divided as in SQL. */
    static Part arithmetic(char operator, Part left, Part right) {
        return focus -> {
            BigDecimal first = number(unwrap(focus, left.items(focus)));
            BigDecimal second = number(unwrap(focus, right.items(focus)));
            if ((operator == '/' || operator == '%') && second.signum() == 0) {
                throw Failures.divisionByZero();
            }
            return List.of(numeral(
                    switch (operator) {
                        case '+' -> first.add(second, MathContext.DECIMAL128);
                        case '-' -> first.subtract(second, MathContext.DECIMAL128);
                        case '*' -> first.multiply(second, MathContext.DECIMAL128);
                        case '%' -> first.remainder(second);
                        default ->
                            first.scale() == 0 && second.scale() == 0
                                    ? first.divide(second, RoundingMode.DOWN)
                                    : first.divide(second, MathContext.DECIMAL128);
                    }));
        };
    }

    /** True if the test is for some pair of items. A pair for which it is unknown makes it so in strict mode at once. */
    static Condition anyPair(Part left, Part right, BiFunction<JsonItem, JsonItem, @Nullable Boolean> test) {
        return unknownIfFailing(focus -> {
            boolean found = false;
            boolean unknown = false;
            List<JsonItem> seconds = unwrap(focus, right.items(focus));
            for (JsonItem first : unwrap(focus, left.items(focus))) {
                Cancellation.check();
                for (JsonItem second : seconds) {
                    Boolean result = test.apply(first, second);
                    found |= Boolean.TRUE.equals(result);
                    unknown |= result == null;
                }
            }
            return unknown && (!found || focus.mode() == Mode.STRICT) ? null : (Boolean) found;
        });
    }

    static Condition unknownIfFailing(Condition condition) {
        return focus -> {
            try {
                return condition.test(focus);
            } catch (SluiceException e) {
                if (e.code().isDataError()) {
                    return null;
                }
                throw e;
            }
        };
    }

    /** JSON's null equals only itself. Other values of different types cannot be compared. */
    static @Nullable Boolean compare(String operator, JsonItem left, JsonItem right) {
        String first = left.text();
        String second = right.text();
        boolean unequal = operator.equals("!=") || operator.equals("<>");
        if (left.equals(JsonItem.NULL) != right.equals(JsonItem.NULL)) {
            return unequal;
        }
        if (first == null || second == null || left.getClass() != right.getClass()) {
            return null;
        }
        int order = left instanceof JsonItem.Numeral number
                ? number.value().compareTo(((JsonItem.Numeral) right).value())
                : Slices.utf8Slice(first).compareTo(Slices.utf8Slice(second));
        return unequal ? order != 0 : operator.indexOf(order == 0 ? '=' : order < 0 ? '<' : '>') >= 0;
    }

    static JsonItem numeral(BigDecimal value) {
        return new JsonItem.Numeral(value.toString());
    }

    private static BigDecimal number(List<JsonItem> items) {
        if (items.size() != 1 || !(items.get(0) instanceof JsonItem.Numeral number)) {
            throw failure("it needs one number, but has "
                    + (items.size() == 1 ? article(items.get(0)) : items.size() + " items"));
        }
        return number.value();
    }

    private static double finite(double value) {
        if (!Double.isFinite(value)) {
            throw failure("JSON has no number " + value);
        }
        return value;
    }

    private static void misfit(Focus focus, String cause) {
        if (focus.mode() == Mode.STRICT) {
            throw failure(cause);
        }
    }

    static String article(JsonItem item) {
        return (item.text() == null ? "an " : "a ") + item.typeName();
    }

    static SluiceException failure(String cause) {
        return Failures.invalidArgument("The JSON path fails: " + cause);
    }
}

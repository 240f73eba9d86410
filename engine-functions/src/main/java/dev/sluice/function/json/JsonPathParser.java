package dev.sluice.function.json;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.json.JsonPath.Accessor;
import dev.sluice.function.json.JsonPath.Condition;
import dev.sluice.function.json.JsonPath.Mode;
import dev.sluice.function.json.JsonPath.Part;
import dev.sluice.function.regex.Regex;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.Failures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the path language of SQL/JSON. As an extension, {@code .~"name"} finds a member without regard to case. */
final class JsonPathParser {
    private static final int MAX_OPERATORS = 200;

    private static final Set<String> PAIRS = Set.of("==", "!=", "<>", "<=", ">=", "&&", "||", "..");

    private static final Set<String> WORDS = Set.of("true", "false", "null");

    private final String text;
    private final List<String> tokens = new ArrayList<>();
    private int position;
    private int operators;

    private JsonPathParser(String text) {
        this.text = text;
        for (int from = 0, to; from < text.length(); from = to) {
            to = endOfToken(from);
            if (" \t\n\u000B\f\r".indexOf(text.charAt(from)) < 0) {
                tokens.add(text.substring(from, to));
            }
        }
    }

    /** @param unstated the mode of a path that names none */
    static JsonPath parse(String text, Mode unstated) {
        JsonPathParser parser = new JsonPathParser(text);
        Mode mode = parser.accept("strict") ? Mode.STRICT : parser.accept("lax") ? Mode.LAX : unstated;
        int start = parser.position;
        Part root = parser.sum();
        parser.expect("");
        parser.position = start;
        return new JsonPath(mode, root, parser.simple());
    }

    /** Reads a valid path once more, and gives null unless it has only keys, indexes and {@code [*]}. */
    private @Nullable SimplePath simple() {
        if (!accept("$")) {
            return null;
        }
        List<SimplePath.Step> steps = new ArrayList<>();
        while (position < tokens.size()) {
            boolean bracket = accept("[");
            if (!bracket && !accept(".")) {
                return null;
            }
            long index = bracket ? JsonCasts.naturalNumber(Slices.utf8Slice(peek(0))) : -1;
            if (index >= 0) {
                position++;
                steps.add(new SimplePath.Step(null, index));
            } else if (bracket && accept("*")) {
                steps.add(SimplePath.Step.EACH_ELEMENT);
            } else if (atString() || (!bracket && isName(peek(0)))) {
                steps.add(new SimplePath.Step(Slices.utf8Slice(name()), 0));
            } else {
                return null;
            }
            if (bracket && !accept("]")) {
                return null;
            }
        }
        return new SimplePath(steps);
    }

    /** A token is a string in either kind of quotes, a number, a word or variable, or a symbol. */
    private int endOfToken(int from) {
        int first = text.codePointAt(from);
        int end = from + Character.charCount(first);
        if (first == '"' || first == '\'') {
            int quote = end;
            while (quote < text.length() && text.charAt(quote) != first) {
                quote += first == '"' && text.charAt(quote) == '\\' ? 2 : 1;
            }
            return quote < text.length() ? quote + 1 : end;
        }
        if (isDigitAt(from)) {
            end = endOfDigits(from);
            end = isAt(end, ".") && isDigitAt(end + 1) ? endOfDigits(end + 1) : end;
            int exponent = end + (isAt(end + 1, "+-") ? 2 : 1);
            return isAt(end, "eE") && isDigitAt(exponent) ? endOfDigits(exponent) : end;
        }
        if (first == '$' || isOfName(first)) {
            return endOfName(text, end);
        }
        return end < text.length() && PAIRS.contains(text.substring(from, end + 1)) ? end + 1 : end;
    }

    private boolean isAt(int index, String choices) {
        return index < text.length() && choices.indexOf(text.charAt(index)) >= 0;
    }

    private boolean isDigitAt(int index) {
        return index < text.length() && isDigit(text.charAt(index));
    }

    private int endOfDigits(int from) {
        int end = from;
        while (isDigitAt(end)) {
            end++;
        }
        return end;
    }

    private static int endOfName(String characters, int from) {
        int end = from;
        while (end < characters.length() && isOfName(characters.codePointAt(end))) {
            end += Character.charCount(characters.codePointAt(end));
        }
        return end;
    }

    private static boolean isName(String token) {
        return !token.isEmpty() && endOfName(token, 0) == token.length();
    }

    private static boolean isOfName(int character) {
        return Character.isLetter(character) || isDigit(character) || character == '_';
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static String withoutLeadingZeros(String number) {
        int first = 0;
        while (first + 1 < number.length() && number.charAt(first) == '0' && isDigit(number.charAt(first + 1))) {
            first++;
        }
        return number.substring(first);
    }

    private Part sum() {
        Part sum = product();
        while (at("+") || at("-")) {
            sum = JsonPath.arithmetic(operator().charAt(0), sum, product());
        }
        return sum;
    }

    private Part product() {
        Part product = signed();
        while (at("*") || at("/") || at("%")) {
            product = JsonPath.arithmetic(operator().charAt(0), product, signed());
        }
        return product;
    }

    private Part signed() {
        if (at("-") || at("+")) {
            Accessor sign = JsonPath.numeric(operator().equals("-") ? BigDecimal::negate : BigDecimal::plus);
            return JsonPath.chain(signed(), List.of(sign));
        }
        Part first = primary();
        List<Accessor> accessors = new ArrayList<>();
        while (at(".") || at("..") || at("[") || at("?")) {
            accessors.add(accessor());
        }
        return accessors.isEmpty() ? first : JsonPath.chain(first, accessors);
    }

    private Part primary() {
        if (at("(")) {
            operator();
            return closed(sum());
        }
        String token = peek(0);
        if (token.length() > 1 && token.charAt(0) == '$') {
            position++;
            return focus -> focus.variables().apply(token.substring(1));
        }
        JsonItem literal = atString() ? new JsonItem.Text(name()) : null;
        boolean number = !token.isEmpty() && isDigit(token.charAt(0));
        if (number || WORDS.contains(token)) {
            literal = number ? new JsonItem.Numeral(withoutLeadingZeros(token)) : new JsonItem.Word(token);
            position++;
        }
        if (literal != null) {
            List<JsonItem> items = List.of(literal);
            return focus -> items;
        }
        if (accept("@")) {
            return focus -> List.of(focus.current());
        }
        if (accept("last")) {
            return focus -> List.of(JsonPath.numeral(BigDecimal.valueOf(focus.last())));
        }
        expect("$");
        return focus -> List.of(focus.root());
    }

    private Accessor accessor() {
        if (accept("..")) {
            String key = name();
            return (focus, item, found) -> JsonPath.addDescendants(key, item, found);
        }
        if (at("?")) {
            operator();
            expect("(");
            return JsonPath.filter(closed(either()));
        }
        if (!accept(".")) {
            return subscripts();
        }
        if (!peek(1).equals("(")) {
            boolean ignoresCase = accept("~");
            return JsonPath.member(accept("*") ? null : name(), ignoresCase);
        }
        Accessor method = JsonPath.method(peek(0));
        if (method == null) {
            throw expected("one of type, size, double, abs, floor, ceiling and keyvalue");
        }
        position += 2;
        return closed(method);
    }

    private Accessor subscripts() {
        operator();
        String key = atString() ? name() : null;
        List<Part> bounds = new ArrayList<>();
        for (boolean more = key == null && !accept("*"); more; more = accept(",")) {
            Part first = sum();
            bounds.addAll(List.of(first, accept("to") ? sum() : first));
        }
        expect("]");
        return key == null ? JsonPath.elements(bounds) : JsonPath.member(key, false);
    }

    private Condition either() {
        Condition condition = both();
        while (at("||")) {
            operator();
            condition = combine(condition, both(), true);
        }
        return condition;
    }

    private Condition both() {
        Condition condition = test();
        while (at("&&")) {
            operator();
            condition = combine(condition, test(), false);
        }
        return condition;
    }

    /** @param decisive the value of either side that is also the result */
    private static Condition combine(Condition left, Condition right, Boolean decisive) {
        return focus -> {
            Boolean first = left.test(focus);
            Boolean second = decisive.equals(first) ? first : right.test(focus);
            return first == null && !decisive.equals(second) ? null : second;
        };
    }

    private Condition test() {
        if (at("!")) {
            operator();
            Condition negated = test();
            return focus -> {
                Boolean result = negated.test(focus);
                return result == null ? null : (Boolean) !result;
            };
        }
        if (accept("exists")) {
            expect("(");
            Part path = closed(sum());
            return JsonPath.unknownIfFailing(focus -> !path.items(focus).isEmpty());
        }
        if (!at("(") || !Set.of("&&", "||", ")", "is").contains(afterParentheses())) {
            return comparison(sum());
        }
        operator();
        Condition inner = closed(either());
        if (!accept("is")) {
            return inner;
        }
        expect("unknown");
        return focus -> inner.test(focus) == null;
    }

    private Condition comparison(Part left) {
        if (accept("starts")) {
            expect("with");
            return JsonPath.anyPair(
                    left,
                    primary(),
                    (item, prefix) -> item instanceof JsonItem.Text whole && prefix instanceof JsonItem.Text start
                            ? (Boolean) whole.text().startsWith(start.text())
                            : null);
        }
        if (accept("like_regex")) {
            String pattern = name();
            Regex regex = new Regex(accept("flag") ? "(?" + name() + ")" + pattern : pattern);
            return JsonPath.anyPair(
                    left,
                    focus -> List.of(JsonItem.NULL),
                    (item, unused) -> item instanceof JsonItem.Text string
                            ? (Boolean) regex.search(Slices.utf8Slice(string.text()))
                                    .find()
                            : null);
        }
        if (!peek(0).matches("==|!=|<>|[<>]=?")) {
            throw expected("a comparison");
        }
        String operator = operator();
        return JsonPath.anyPair(left, sum(), (first, second) -> JsonPath.compare(operator, first, second));
    }

    /** What follows the closing parenthesis tells a condition in parentheses from a value. */
    private String afterParentheses() {
        int distance = 1;
        for (int depth = 1; depth > 0 && !peek(distance).isEmpty(); distance++) {
            depth += peek(distance).equals("(") ? 1 : peek(distance).equals(")") ? -1 : 0;
        }
        return peek(distance);
    }

    /** A word, or the content of a string. A backslash that starts none of JSON's escapes stands for itself. */
    private String name() {
        String token = peek(0);
        if (!atString() && !isName(token)) {
            throw expected("a name");
        }
        position++;
        if (isName(token)) {
            return token;
        }
        if (token.charAt(0) == '\'' || token.chars().noneMatch(next -> next == '\\' || next < ' ')) {
            return token.substring(1, token.length() - 1);
        }
        String escaped = token.replaceAll("(\\\\[\"\\\\/bfnrtu])|(\\\\)", "$1$2$2");
        return requireNonNull(JsonItem.parse(Slices.utf8Slice(escaped)).text());
    }

    private boolean atString() {
        return peek(0).length() > 1 && "\"'".indexOf(peek(0).charAt(0)) >= 0;
    }

    /** Takes a token that makes the path deeper. */
    private String operator() {
        if (++operators > MAX_OPERATORS) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED, "A JSON path can have " + MAX_OPERATORS + " operators at most");
        }
        return tokens.get(position++);
    }

    private <T> T closed(T parsed) {
        expect(")");
        return parsed;
    }

    private String peek(int distance) {
        return position + distance < tokens.size() ? tokens.get(position + distance) : "";
    }

    private boolean at(String token) {
        return peek(0).equalsIgnoreCase(token);
    }

    private boolean accept(String token) {
        boolean found = at(token);
        position += found ? 1 : 0;
        return found;
    }

    private void expect(String token) {
        if (!accept(token)) {
            throw expected(token.isEmpty() ? "its end" : token);
        }
    }

    private SluiceException expected(String what) {
        return Failures.invalidArgument(Failures.quote(text) + " is not a JSON path: expected " + what + ", but found "
                + (peek(0).isEmpty() ? "its end" : Failures.quote(peek(0))));
    }
}

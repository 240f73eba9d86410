package dev.sluice.encoder;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.INTEGER;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.Decimal;
import dev.sluice.spi.Encoder;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowView;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.Slices;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ObjectEncoderTest {
    private record Line(int unitCount, String name) {}

    private record Price(BigDecimal amount) {}

    private record Declared(
            @Decimal(precision = 5, scale = 2) List<BigDecimal> amounts) {}

    private record Node(int value, List<Node> children) {}

    private record Growing<T>(T value, Growing<List<T>> next) {}

    private record Positive(long value) {
        Positive {
            checkArgument(value > 0, "not positive");
        }
    }

    private record Money(long cents) {}

    private record Invoice(List<Money> payments) {}

    static class Person {
        private String name;

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }
    }

    public static final class Employee extends Person {
        @Decimal(precision = 9, scale = 2)
        private BigDecimal salary;

        private boolean active;

        public boolean isActive() {
            return active;
        }

        public Employee setActive(boolean active) {
            this.active = active;
            return this;
        }

        public BigDecimal getSalary() {
            return salary;
        }

        public void setSalary(BigDecimal salary) {
            this.salary = salary;
        }

        public String getGreeting() {
            return "Hello, " + getName();
        }
    }

    @Test
    void mapsTheWritablePropertiesOfABeanInTheOrderOfItsFields() {
        Employee employee = new Employee().setActive(true);
        employee.setName("Ada");
        employee.setSalary(new BigDecimal("10.50"));
        Encoder<Employee> encoder = ObjectEncoder.of(Employee.class);

        assertThat(encoder.schema()).hasToString("[name VARCHAR, salary DECIMAL(9, 2), active BOOLEAN]");
        assertThat(encoder.fromBytes(encoder.toBytes(employee)))
                .usingRecursiveComparison()
                .isEqualTo(employee);
    }

    @Test
    void matchesColumnsWhateverTheirCaseUnderscoresAndOrder() {
        assertThat(read(
                        Line.class,
                        List.of(
                                new Field("NAME", VARCHAR),
                                new Field("other", DOUBLE),
                                new Field("unit_count", BIGINT)),
                        Slices.utf8Slice("nail"),
                        1.0,
                        7L))
                .isEqualTo(new Line(7, "nail"));
    }

    @Test
    void namesTheFieldThatCannotBeRead() {
        Field name = new Field("name", VARCHAR);
        fails(() -> read(Line.class, List.of(name), (Object) null), ErrorCode.COLUMN_NOT_FOUND, "Line.unitCount");
        fails(
                () -> read(Line.class, List.of(name, new Field("unitcount", INTEGER)), null, null),
                ErrorCode.NULL_NOT_ALLOWED,
                "Line.unitCount");
        fails(
                () -> read(Line.class, List.of(name, new Field("unitcount", BIGINT)), null, 1L << 31),
                ErrorCode.NUMERIC_OVERFLOW,
                "Line.unitCount");
        fails(
                () -> read(Line.class, List.of(name, new Field("unitcount", DOUBLE)), null, 2.5),
                ErrorCode.NUMERIC_OVERFLOW,
                "Line.unitCount");
        fails(
                () -> read(Line.class, List.of(name, new Field("unitcount", VARCHAR)), null, null),
                ErrorCode.TYPE_MISMATCH,
                "Line.unitCount");
        fails(
                () -> read(Line.class, List.of(name, name, new Field("unitcount", INTEGER)), null, null, 1L),
                ErrorCode.AMBIGUOUS_NAME,
                "Line.name");
        fails(
                () -> read(DayOfWeek.class, List.of(name), Slices.utf8Slice("SOMEDAY")),
                ErrorCode.INVALID_ARGUMENT,
                "SOMEDAY");
        fails(() -> read(Float.class, List.of(new Field("x", DOUBLE)), 1e300), ErrorCode.NUMERIC_OVERFLOW, "Float");
    }

    @Test
    void passesOnWhatAConstructorThrows() {
        assertThatThrownBy(() -> read(Positive.class, List.of(new Field("value", BIGINT)), -1L))
                .hasMessageContaining("Positive")
                .hasRootCauseMessage("not positive");
    }

    @Test
    void refusesTypesThatColumnsCannotHold() {
        fails(
                () -> ObjectEncoder.of(Node.class),
                ErrorCode.NOT_SUPPORTED,
                "Node.children[] is of the recursive type Node");
        fails(() -> ObjectEncoder.of(Growing.class), ErrorCode.NOT_SUPPORTED, "recursive");
        fails(() -> ObjectEncoder.of(java.util.Date.class), ErrorCode.NOT_SUPPORTED, "mapping of your own");
        fails(
                () -> ObjectEncoder.of(Line.class).toBytes(new Line(1, "\uD834")),
                ErrorCode.INVALID_ARGUMENT,
                "Line.name");
    }

    @Test
    void takesADecimalsTypeFromItsAnnotationOrElseFromTheData() {
        List<Price> prices =
                List.of(new Price(new BigDecimal("120.5")), new Price(null), new Price(new BigDecimal("0.125")));

        assertThat(ObjectEncoder.of(Declared.class).schema()).hasToString("[amounts ARRAY(DECIMAL(5, 2))]");
        assertThat(ObjectEncoder.of(Price.class).fittedTo(prices).schema()).hasToString("[amount DECIMAL(6, 3)]");
        assertThat(ObjectEncoder.of(Price.class).schema()).hasToString("[amount DECIMAL(38, 18)]");
    }

    @Test
    void neverRoundsADecimal() {
        Encoder<Declared> encoder = ObjectEncoder.of(Declared.class);
        assertThat(encoder.fromBytes(encoder.toBytes(new Declared(List.of(new BigDecimal("1.2500")))))
                        .amounts())
                .containsExactly(new BigDecimal("1.25"));
        fails(
                () -> encoder.toBytes(new Declared(List.of(new BigDecimal("1.255")))),
                ErrorCode.NUMERIC_OVERFLOW,
                "Declared.amounts[]");
        fails(
                () -> encoder.toBytes(new Declared(List.of(new BigDecimal("1e999999999")))),
                ErrorCode.NUMERIC_OVERFLOW,
                "Declared.amounts[]");
        fails(
                () -> ObjectEncoder.of(Price.class)
                        .fittedTo(List.of(new Price(new BigDecimal("1e30")), new Price(new BigDecimal("1e-30")))),
                ErrorCode.NUMERIC_OVERFLOW,
                "Price.amount");
    }

    @Test
    void usesAUsersConversionAtAnyDepth() {
        Encoder<Invoice> encoder = ObjectEncoder.of(
                Invoice.class, List.of(new Conversion<>(Money.class, Long.class, Money::cents, Money::new)));
        Invoice invoice = new Invoice(List.of(new Money(250)));

        assertThat(encoder.schema()).hasToString("[payments ARRAY(BIGINT)]");
        assertThat(encoder.fromBytes(encoder.toBytes(invoice))).isEqualTo(invoice);
    }

    @Test
    void encodesTextWhereverItStopsBeingShortOrAscii() {
        ObjectEncoder<String> encoder = ObjectEncoder.of(String.class);
        for (String odd : Arrays.asList(null, "", "é", "\uD834\uDD1E?", "x".repeat(1_024), "y".repeat(5_000))) {
            for (int position : new int[] {0, 1, 113, 114, 599}) {
                List<String> texts = new ArrayList<>();
                IntStream.range(1_000, 1_600).forEach(number -> texts.add(number % 50 == 7 ? null : "text-" + number));
                texts.set(position, odd);
                assertThat(encoder.decoder(encoder.schema()).apply(encoder.encode(texts)))
                        .isEqualTo(texts);
            }
        }
        fails(() -> encoder.encode(List.of("a\uD834", "\uDD1Eb")), ErrorCode.INVALID_ARGUMENT, "surrogate");
    }

    /** Were all as long as the first, they would not fit in an array. */
    @Test
    void aLongFirstTextDoesNotSizeItsColumn() {
        List<String> texts = new ArrayList<>(Collections.nCopies(2_200_000, ""));
        texts.set(0, "x".repeat(1_024));
        texts.set(1, "y");

        Column column = ObjectEncoder.of(String.class).encode(texts).column(0);

        assertThat(column.get(1)).isEqualTo(Slices.utf8Slice("y"));
    }

    @Test
    void readsTheFieldsOfABinaryRowInPlace() {
        Encoder<Line> encoder = ObjectEncoder.of(Line.class);
        byte[] bytes = encoder.toBytes(new Line(3, "nut"));
        RowView view = encoder.view(bytes);
        bytes[1] = 4;

        assertThat(bytes).hasSize(1 + 2 * 8 + 3);
        assertThat(view.getLong(0)).isEqualTo(4);
        assertThat(view.getString(1)).isEqualTo("nut");
        assertThat(view.toRow().values()).containsExactly(4, "nut");
        fails(() -> view.getDouble(0), ErrorCode.TYPE_MISMATCH, "unitCount");
    }

    @Test
    void refusesEveryTruncationOfABinaryRow() {
        Encoder<Declared> encoder = ObjectEncoder.of(Declared.class);
        byte[] bytes = encoder.toBytes(new Declared(List.of(BigDecimal.ONE, BigDecimal.TEN)));
        for (int length = 0; length < bytes.length; length++) {
            byte[] cut = Arrays.copyOf(bytes, length);
            fails(() -> encoder.fromBytes(cut), ErrorCode.INVALID_ARGUMENT, "not a binary row");
        }
    }

    private static <T> T read(Class<T> type, List<Field> columns, Object... stored) {
        Column[] values = new Column[stored.length];
        Arrays.setAll(values, index -> ConstantColumn.of(columns.get(index).type(), stored[index], 1));
        return ObjectEncoder.of(type)
                .decoder(columns)
                .apply(new Page(1, values))
                .get(0);
    }

    private static void fails(ThrowingCallable call, ErrorCode code, String message) {
        assertThatThrownBy(call)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.code()).isEqualTo(code));
    }
}

package dev.sluice.encoder;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.reflect.TypeToken;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RoundTripTest {
    private static final RecursiveComparisonConfiguration SAME = RecursiveComparisonConfiguration.builder()
            .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
            .withComparatorForType(Double::compare, Double.class)
            .withComparatorForType(Float::compare, Float.class)
            .build();

    private record Primitives(boolean a, byte b, short c, int d, long e, float f, double g, char h) {}

    private record Boxes(Boolean a, Byte b, Short c, Integer d, Long e, Float f, Double g, Character h) {}

    private record Scalars(String text, byte[] bytes, BigDecimal decimal, BigInteger integer, UUID id, DayOfWeek day) {}

    private record Times(
            LocalDate a,
            LocalTime b,
            LocalDateTime c,
            Instant d,
            ZonedDateTime e,
            OffsetDateTime f,
            OffsetTime g,
            ZoneId h,
            ZoneOffset i,
            Year j,
            YearMonth k,
            MonthDay l,
            Duration m,
            Period n) {}

    private record Pair<A, B>(A first, B second) {}

    private record Containers(
            int[] numbers,
            String[][] grid,
            List<Optional<BigDecimal>> amounts,
            Set<Long> ids,
            Map<String, List<Primitives>> groups,
            Optional<Pair<UUID, double[]>> maybe,
            Map<Pair<Integer, String>, Map<LocalDate, Times>> deep) {}

    private record Empty() {}

    private record Ten<T>(T a, T b, T c, T d, T e, T f, T g, T h, T i, T j) {}

    static Stream<TypeToken<?>> types() {
        return Stream.of(
                TypeToken.of(Primitives.class),
                TypeToken.of(Boxes.class),
                TypeToken.of(Scalars.class),
                TypeToken.of(Times.class),
                TypeToken.of(Containers.class),
                TypeToken.of(long.class),
                TypeToken.of(String.class),
                TypeToken.of(Duration.class),
                new TypeToken<Pair<Empty, Pair<Scalars, Boxes>>>() {},
                new TypeToken<List<Pair<Instant, char[]>>>() {});
    }

    @ParameterizedTest
    @MethodSource("types")
    <T> void losesNothing(TypeToken<T> type) {
        for (int seed = 0; seed < 5; seed++) {
            roundTrip(type, seed, seed * 4);
        }
    }

    @Test
    void handlesThousandsOfLeaves() {
        roundTrip(new TypeToken<Ten<Ten<Ten<Pair<String, Pair<Long, Double>>>>>>() {}, 1, 1);
    }

    private static <T> void roundTrip(TypeToken<T> type, long seed, int count) {
        RandomObjects random = new RandomObjects(seed);
        List<T> objects =
                Stream.generate(() -> random.present(type)).limit(count).toList();
        ObjectEncoder<T> plain = ObjectEncoder.of(type.getType(), List.of());
        for (ObjectEncoder<T> encoder : List.of(plain, plain.fittedTo(objects))) {
            List<T> throughPage = plain.decoder(encoder.schema())
                    .apply(encoder.encode(objects, encoder.encode(Lists.reverse(objects)))
                            .copy());
            List<T> throughBytes = objects.stream()
                    .map(encoder::toBytes)
                    .map(encoder::fromBytes)
                    .toList();
            assertThat(List.of(throughPage, throughBytes))
                    .usingRecursiveComparison(SAME)
                    .isEqualTo(List.of(objects, objects));
        }
    }
}

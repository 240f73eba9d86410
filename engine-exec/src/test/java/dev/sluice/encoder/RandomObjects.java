package dev.sluice.encoder;

import com.google.common.reflect.TypeToken;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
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
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes values of any type that the encoders cover, with nulls and the ends of each range among them. */
final class RandomObjects {
    private final Random random;
    private final boolean ascii;
    private final Map<Class<?>, Supplier<Object>> scalars = new HashMap<>();

    RandomObjects(long seed) {
        random = new Random(seed);
        ascii = seed % 2 == 0;
        scalars.put(Boolean.class, random::nextBoolean);
        scalars.put(Byte.class, () -> (byte) number());
        scalars.put(Short.class, () -> (short) number());
        scalars.put(Integer.class, () -> (int) number());
        scalars.put(Long.class, this::number);
        scalars.put(Float.class, () -> (float) floating());
        scalars.put(Double.class, this::floating);
        scalars.put(Character.class, () -> (char) random.nextInt(Character.MIN_SURROGATE));
        scalars.put(String.class, this::text);
        scalars.put(byte[].class, () -> new BigInteger(random.nextInt(80), random).toByteArray());
        scalars.put(BigInteger.class, () -> new BigInteger(126, random)
                .shiftRight(random.nextInt(126))
                .negate());
        scalars.put(BigDecimal.class, () -> BigDecimal.valueOf(number(), random.nextInt(19)));
        scalars.put(UUID.class, () -> new UUID(number(), number()));
        scalars.put(LocalDate.class, () -> time().toLocalDate());
        scalars.put(LocalTime.class, () -> time().toLocalTime());
        scalars.put(LocalDateTime.class, () -> time().toLocalDateTime());
        scalars.put(Instant.class, () -> time().toInstant());
        scalars.put(ZonedDateTime.class, this::time);
        scalars.put(OffsetDateTime.class, () -> time().toOffsetDateTime());
        scalars.put(OffsetTime.class, () -> time().toOffsetDateTime().toOffsetTime());
        scalars.put(ZoneId.class, () -> time().getZone());
        scalars.put(ZoneOffset.class, () -> time().getOffset());
        scalars.put(Year.class, () -> Year.from(time()));
        scalars.put(YearMonth.class, () -> YearMonth.from(time()));
        scalars.put(MonthDay.class, () -> MonthDay.from(time()));
        scalars.put(Duration.class, () -> Duration.ofSeconds(number(), random.nextInt(1_000_000_000)));
        scalars.put(Period.class, () -> Period.of((int) number(), (int) number(), (int) number()));
    }

    @SuppressWarnings("unchecked")
    <T> T present(TypeToken<T> type) {
        Class<?> raw = type.wrap().getRawType();
        if (scalars.containsKey(raw)) {
            return (T) scalars.get(raw).get();
        }
        if (raw.isEnum()) {
            return (T) raw.getEnumConstants()[random.nextInt(raw.getEnumConstants().length)];
        }
        return (T) (raw.isRecord() ? record(type) : container(type, raw));
    }

    private Object orNull(TypeToken<?> type) {
        boolean nullable = !type.isPrimitive() && type.getRawType() != Optional.class;
        return nullable && random.nextInt(5) == 0 ? null : present(type);
    }

    private Object container(TypeToken<?> type, Class<?> raw) {
        int size = random.nextInt(4);
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), size);
            IntStream.range(0, size).forEach(index -> Array.set(array, index, orNull(type.getComponentType())));
            return array;
        }
        TypeToken<?> first = type.resolveType(raw.getTypeParameters()[0]);
        if (raw == Optional.class) {
            return Optional.ofNullable(orNull(first));
        }
        if (raw == Map.class) {
            Map<Object, Object> map = new LinkedHashMap<>();
            IntStream.range(0, size)
                    .forEach(index -> map.put(present(first), orNull(type.resolveType(raw.getTypeParameters()[1]))));
            return map;
        }
        List<Object> members = Stream.generate(() -> orNull(first)).limit(size).toList();
        return raw == Set.class ? new LinkedHashSet<>(members) : members;
    }

    private Object record(TypeToken<?> type) {
        RecordComponent[] components = type.getRawType().getRecordComponents();
        try {
            Constructor<?> constructor = type.getRawType().getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor.newInstance(Arrays.stream(components)
                    .map(component -> orNull(type.resolveType(component.getGenericType())))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    private long number() {
        long[] edges = {0, -1, Byte.MIN_VALUE, Short.MAX_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
        return random.nextBoolean() ? edges[random.nextInt(edges.length)] : random.nextLong();
    }

    private double floating() {
        double[] edges = {-0.0, Double.NaN, Double.MIN_VALUE, Double.NEGATIVE_INFINITY, Float.MAX_VALUE};
        return random.nextBoolean() ? edges[random.nextInt(edges.length)] : random.nextGaussian();
    }

    private String text() {
        int[] alphabet = {0, 'a', '?', '\'', 0xE9, 0x4E16, 0xFFFD, 0x1D11E};
        int[] codePoints = random.ints(random.nextInt(60), 0, ascii ? 4 : alphabet.length)
                .map(index -> alphabet[index])
                .toArray();
        return new String(codePoints, 0, codePoints.length);
    }

    private ZonedDateTime time() {
        String[] zones = {"Z", "+05:45", "Europe/Oslo", "America/Lima"};
        Instant instant = Instant.ofEpochSecond(
                random.nextLong(-62_135_000_000L, 253_402_000_000L) >> random.nextInt(8),
                random.nextInt(1_000_000_000));
        return instant.atZone(ZoneId.of(zones[random.nextInt(zones.length)]));
    }
}

package dev.sluice.storage;

import static dev.sluice.storage.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Session;
import dev.sluice.spi.type.Field;
import dev.sluice.testkit.SluiceTest;
import dev.sluice.tpc.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code COPY} writes reads back with the same names and rows, and from Parquet with the same types. */
@SluiceTest
class CopyRoundTripTest {
    private static final List<String> NAMES = List.of(
            "n", "Name", "a b", "a,b", "a\"b", "a'b", "a.b", "a/b", "a=b", "%41", "_under", ".dot", "größe", "日本",
            "select", "2030", "month", "x;y");

    private static final List<String> TEXTS = List.of(
            "",
            "a",
            " pad ",
            "007",
            "12",
            "-0",
            "1e5",
            "1.50",
            "true",
            "NA",
            "null",
            "2024-01-31",
            "a,b",
            "a;b",
            "say \"hi\"",
            "it's",
            "two\nlines",
            "tab\there",
            "back\\slash",
            "é日😀",
            "=1+1",
            "#note",
            "..",
            "a/b",
            "%2F",
            "__HIVE_DEFAULT_PARTITION__");

    /** Each type with literals at and between its limits. */
    private static final Map<String, List<String>> SCALARS = new TreeMap<>(Map.ofEntries(
            Map.entry("BOOLEAN", List.of("true", "false")),
            Map.entry("TINYINT", List.of("-128", "0", "127")),
            Map.entry("SMALLINT", List.of("-32768", "7", "32767")),
            Map.entry("INTEGER", List.of("-2147483648", "2", "2147483647")),
            Map.entry("BIGINT", List.of("-9223372036854775808", "0", "9223372036854775807")),
            Map.entry("REAL", List.of("-0.0", "0.1", "3.4028235E38", "NaN", "1.4E-45")),
            Map.entry("DOUBLE", List.of("-0.0", "0.1", "2e23", "-Infinity", "NaN", "4.9E-324", "100")),
            Map.entry("DECIMAL(4, 2)", List.of("-99.99", "0", "1.5", "10")),
            Map.entry("DECIMAL(18, 0)", List.of("-999999999999999999", "10")),
            Map.entry("DECIMAL(38, 10)", List.of("9999999999999999999999999999.9999999999", "-0.0000000001", "0")),
            Map.entry("VARCHAR", TEXTS),
            Map.entry("VARBINARY", List.of("", "\u00ff", "é/")),
            Map.entry("UUID", List.of("00000000-0000-0000-0000-000000000000", "f79c3e09-677c-4bbd-a479-3f349cb785e7")),
            Map.entry("DATE", List.of("0001-01-01", "1582-10-10", "1969-12-31", "9999-12-31")),
            Map.entry("TIME", List.of("00:00:00", "23:59:59.999999", "12:00:00.000000001")),
            Map.entry("TIMESTAMP(0)", List.of("1969-12-31 23:59:59", "2024-02-29 00:00:00")),
            Map.entry("TIMESTAMP(3)", List.of("1969-12-31 23:59:59.999", "2024-02-29 00:00:00.100")),
            Map.entry("TIMESTAMP(6)", List.of("0001-01-01 00:00:00", "9999-12-31 23:59:59.999999")),
            Map.entry("TIMESTAMP(9)", List.of("1700-01-01 00:00:00.000000001", "2024-02-29 00:00:00")),
            Map.entry(
                    "TIMESTAMP(3) WITH TIME ZONE",
                    List.of("2024-03-31 02:30:00.5 Asia/Seoul", "1960-01-01 00:00:00 UTC")),
            Map.entry(
                    "TIMESTAMP(9) WITH TIME ZONE",
                    List.of("2024-03-31 02:30:00.123456789 UTC", "2024-01-01 00:00:00 UTC")),
            Map.entry("INTERVAL YEAR TO MONTH", List.of("-1-2", "0-0", "100-11")),
            Map.entry("INTERVAL DAY TO SECOND", List.of("-1 02:00:00.5", "0 00:00:00", "400 00:00:01"))));

    @TempDir
    Path folder;

    /** A column, and a way to draw its values as SQL. */
    private record Drawn(String type, Function<Random, String> value) {}

    /** @param stored how many of the first columns are not those of partitions */
    private record Written(String path, List<String> names, List<Drawn> columns, int stored, int rows) {}

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json"})
    void randomTables(String format, Session session) {
        for (int seed = 0; seed < Integer.getInteger("rounds", 25); seed++) {
            Written written = write(session, format, seed);
            String path = written.path;
            List<Drawn> columns = written.columns;
            String about =
                    "seed " + seed + ": " + session.sql("SELECT * FROM drawn").schema();
            List<Field> schema = session.sql("SELECT * FROM '" + path + "'").schema();
            if (format.equals("parquet")) {
                assertThat(schema)
                        .as(about)
                        .isEqualTo(session.sql("SELECT * FROM drawn").schema());
            } else if (format.equals("json") && written.rows == 0) {
                // JSON names its columns only in its rows.
                assertThat(rows(session, "SELECT * FROM '" + path + "'"))
                        .as(about)
                        .isEqualTo("[]");
                continue;
            }
            assertThat(schema.stream().map(Field::name)).as(about).containsExactlyElementsOf(written.names);
            assertThat(values(session, "'" + path + "'", schema, columns, !format.equals("parquet")))
                    .as(about)
                    .containsExactlyInAnyOrderElementsOf(
                            values(session, "drawn", schema, columns, !format.equals("parquet")));
        }
    }

    /** Most of these have 17 digits or an exponent, and so are read in another way than short numbers. */
    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void doublesOfEverySizeKeepTheirBits(String format, Session session) {
        String doubles = "SELECT range AS n, sin(range) * pow(10, range % 600 - 310) AS x FROM range(20000)";
        String file = "'" + folder.resolve("doubles." + format) + "'";
        session.execute("COPY (" + doubles + ") TO " + file);

        assertThat(rows(session, doubles + " EXCEPT ALL SELECT * FROM " + file)).isEqualTo("[]");
    }

    /** The cast boxes each value and writes it with Jackson, which the file's encoder does not. */
    @Test
    void aJsonLineIsItsRowCastToJson(Session session) throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            List<Drawn> columns = List.of(column(random, 2), column(random, 2), scalar(random));
            String query = query(random, List.of("a\"b", "größe", "n"), columns, 3);
            String type = "ROW(\"a\"\"b\" %s, größe %s, n %s)"
                    .formatted(columns.stream().map(Drawn::type).toArray());
            Path file = folder.resolve(seed + ".json");
            session.execute("COPY (" + query + ") TO '" + file + "'");

            assertThat(Files.readAllLines(file))
                    .as(query)
                    .isEqualTo(session.sql("SELECT json_format(CAST(CAST(ROW(\"a\"\"b\", größe, n) AS " + type
                                    + ") AS JSON)) FROM (" + query + ")")
                            .as(String.class)
                            .collect());
        }
    }

    /** DuckDB copies the columns that the files hold, and its copy has the same values. */
    @Test
    @Tag("long")
    void duckDbReadsTheParquet(Session session) {
        try (DuckDb duckDb = new DuckDb()) {
            for (int seed = 0; seed < 200; seed++) {
                Written written = write(session, "parquet", seed);
                String files = written.stored < written.names.size() ? written.path + "/**/*.parquet" : written.path;
                String copy = folder + "/duck-" + seed + ".parquet";
                StringJoiner theirs = new StringJoiner(", ");
                StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM ");
                for (int i = 0; i < written.stored; i++) {
                    String name = identifier(written.names.get(i));
                    String type = written.columns.get(i).type;
                    // DuckDB cannot write a negative interval, and drops the nanoseconds of instants and times.
                    boolean lacking = type.matches(".*(INTERVAL|\\(9\\) WITH|TIME(\\)|$)).*");
                    theirs.add(lacking ? name + "::VARCHAR AS " + name : name);
                    select.add(lacking ? name + " IS NULL" : "CAST(" + name + " AS " + type + ")");
                }
                // Files have nanoseconds only where a value needs them, and DuckDB would otherwise go by the first.
                duckDb.execute("COPY (SELECT " + theirs + " FROM read_parquet('" + files
                        + "', hive_partitioning = false, union_by_name = true)) TO '" + copy + "'");
                for (List<String> sides :
                        List.of(List.of("drawn", "'" + copy + "'"), List.of("'" + copy + "'", "drawn"))) {
                    assertThat(rows(session, select + sides.get(0) + " EXCEPT ALL " + select + sides.get(1)))
                            .as("seed %d: %s", seed, select)
                            .isEqualTo("[]");
                }
            }
        }
    }

    /** Writes the view {@code drawn} anew, and copies it. */
    private Written write(Session session, String format, int seed) {
        Random random = new Random(seed);
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        List<Drawn> columns = new ArrayList<>();
        int keys = random.nextInt(3);
        int stored = 1 + random.nextInt(4);
        for (int i = 0; i < stored + keys; i++) {
            columns.add(i < stored ? column(random, format.equals("parquet") ? 2 : 0) : scalar(random));
        }
        names = names.subList(0, columns.size());
        int rows = random.nextInt(5);
        session.execute("CREATE OR REPLACE TEMPORARY VIEW drawn AS " + query(random, names, columns, rows));
        String path = folder + "/" + seed + (keys == 0 ? "." + format : "");
        String partitions = names.stream()
                .skip(stored)
                .map(CopyRoundTripTest::literal)
                .collect(Collectors.joining(", ", ", partition_by ARRAY[", "]"));
        session.execute("COPY drawn TO '" + path + "' (format " + format + (keys == 0 ? "" : partitions) + ")");

        return new Written(path, names, columns, stored, rows);
    }

    /**
     * The rows as text, after each column has been given the type that it was written from.
     *
     * @param read the columns as they come back
     */
    private static List<String> values(
            Session session, String table, List<Field> read, List<Drawn> columns, boolean text) {
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + table);
        for (int i = 0; i < read.size(); i++) {
            String name = identifier(read.get(i).name());
            String type = columns.get(i).type;
            boolean retyped = !read.get(i).type().toString().equals(type);
            String value =
                    switch (type) {
                        case "VARBINARY" ->
                            retyped && !table.equals("drawn") ? "upper(CAST(%s AS VARCHAR))" : "to_hex(%s)";
                        // Text keeps a number's value, which for -0.0 is that of 0.0.
                        case "DOUBLE", "REAL" -> "CAST(%s AS " + type + ")" + (text ? " + 0" : "");
                        // CSV cannot tell a number from a string that spells one.
                        case "VARCHAR" -> "try_cast(%s AS " + read.get(i).type() + ")";
                        default -> "CAST(%s AS " + type.replace("%", "%%") + ")";
                    };
            select.add("CAST(" + value.formatted(name) + " AS VARCHAR)");
        }
        return session.sql(select.toString()).collect().stream()
                .map(row -> row.values().stream()
                        .map(value -> value == null ? "NULL" : "'" + value + "'")
                        .toList()
                        .toString())
                .toList();
    }

    private static String query(Random random, List<String> names, List<Drawn> columns, int rows) {
        StringJoiner values = new StringJoiner(", ");
        for (int row = 0; row < Math.max(rows, 1); row++) {
            values.add(
                    columns.stream().map(column -> draw(random, column)).collect(Collectors.joining(", ", "(", ")")));
        }
        return "SELECT * FROM (VALUES " + values + ") AS t("
                + names.stream().map(CopyRoundTripTest::identifier).collect(Collectors.joining(", ")) + ") WHERE "
                + (rows > 0);
    }

    private static String draw(Random random, Drawn column) {
        return "CAST(" + (random.nextInt(5) == 0 ? "NULL" : column.value.apply(random)) + " AS " + column.type + ")";
    }

    private static Drawn column(Random random, int depth) {
        int kind = depth == 0 ? 9 : random.nextInt(9);
        if (kind > 2) {
            return scalar(random);
        }
        Drawn member = column(random, depth - 1);
        return switch (kind) {
            case 0 ->
                new Drawn(
                        "ARRAY(" + member.type + ")",
                        next -> next.nextBoolean()
                                ? "ARRAY[]"
                                : "ARRAY[" + draw(next, member) + ", " + draw(next, member) + "]");
            case 1 ->
                new Drawn(
                        "MAP(VARCHAR, " + member.type + ")",
                        next -> "map(ARRAY['k'], ARRAY[" + draw(next, member) + "])");
            default ->
                new Drawn(
                        "ROW(" + identifier(pick(random, NAMES)) + " " + member.type + ")",
                        next -> "ROW(" + draw(next, member) + ")");
        };
    }

    private static Drawn scalar(Random random) {
        String type = random.nextInt(5) == 0 ? "VARCHAR" : pick(random, List.copyOf(SCALARS.keySet()));
        return new Drawn(type, next -> literal(pick(next, SCALARS.get(type))));
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}

package dev.sluice.bench;

import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.ParquetData;
import dev.sluice.tpc.Suite;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** TPC-H or TPC-DS, as published or in a form that defeats what one might tune to them. */
@Command(
        description = "Times a TPC suite beside DuckDB. The data is generated once and kept (see -Dtpc.cache).",
        showDefaultValues = true)
final class TpcBench extends QueryBench {
    /** Other legal values for the parameters of the TPC-H queries. */
    private static final Map<String, String> OTHER_VALUES = Map.ofEntries(
            Map.entry("'90' day", "'68' day"),
            Map.entry("BRASS", "NICKEL"),
            Map.entry("EUROPE", "AFRICA"),
            Map.entry("ASIA", "MIDDLE EAST"),
            Map.entry("BUILDING", "MACHINERY"),
            Map.entry("1995-03-15", "1995-03-27"),
            Map.entry("1993-07-01", "1996-02-01"),
            Map.entry("1993-10-01", "1994-05-01"),
            Map.entry("1994-01-01", "1997-01-01"),
            Map.entry("1995-09-01", "1993-02-01"),
            Map.entry("1996-01-01", "1994-04-01"),
            Map.entry("FRANCE", "KENYA"),
            Map.entry("GERMANY", "VIETNAM"),
            Map.entry("ECONOMY ANODIZED STEEL", "LARGE BRUSHED TIN"),
            Map.entry("green", "lemon"),
            Map.entry("'MAIL'", "'TRUCK'"),
            Map.entry("special%requests", "pending%packages"),
            Map.entry("Brand#45", "Brand#21"),
            Map.entry("Brand#23", "Brand#51"),
            Map.entry("> 300", "> 313"),
            Map.entry("forest", "ivory"),
            Map.entry("CANADA", "PERU"),
            Map.entry("SAUDI ARABIA", "JAPAN"),
            Map.entry("'13', '31'", "'11', '26'"));

    private final Suite suite;

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(
            names = "--form",
            description =
                    "${COMPLETION-CANDIDATES}: rows in random order; keys scattered over 64 bits; other parameters.")
    private Form form = Form.PUBLISHED;

    private enum Form {
        PUBLISHED,
        SHUFFLED,
        SPARSE,
        SUBSTITUTED
    }

    TpcBench(Suite suite) {
        this.suite = suite;
    }

    @Override
    ParquetData data() {
        ParquetData published = ParquetData.of(suite, scale);
        if (form == Form.PUBLISHED || form == Form.SUBSTITUTED) {
            return published;
        }
        Map<String, String> tables = new LinkedHashMap<>();
        published.files().forEach((table, file) -> {
            String rows = "read_parquet(" + ParquetData.literal(file) + ")";
            tables.put(
                    table,
                    form == Form.SHUFFLED ? "SELECT * FROM " + rows + " AS t ORDER BY hash(t)" : withSparseKeys(rows));
        });
        return ParquetData.queried(suite + "-" + scale + "-" + form.name().toLowerCase(Locale.ROOT), List.of(), tables);
    }

    @Override
    Map<String, String> queries() {
        Map<String, String> queries = new LinkedHashMap<>();
        suite.queries().forEach(name -> queries.put(name, suite.text(name)));
        if (form == Form.SUBSTITUTED) {
            OTHER_VALUES.forEach((value, other) -> queries.replaceAll((name, text) -> text.replace(value, other)));
        }
        return queries;
    }

    @Override
    String forDuckDb(String query) {
        return DuckDb.dialect(query);
    }

    private static String withSparseKeys(String rows) {
        try (DuckDb duckDb = new DuckDb()) {
            return duckDb.query("DESCRIBE SELECT * FROM " + rows).stream()
                    .map(column -> (String) column.get(0))
                    .map(name -> name.endsWith("key") ? "(hash(" + name + "::BIGINT) >> 1)::BIGINT AS " + name : name)
                    .collect(Collectors.joining(", ", "SELECT ", " FROM " + rows));
        }
    }
}

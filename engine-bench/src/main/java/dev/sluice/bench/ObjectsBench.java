package dev.sluice.bench;

import static com.google.common.base.Preconditions.checkState;

import dev.sluice.Engine;
import dev.sluice.Session;
import dev.sluice.testkit.Leaks;
import dev.sluice.tpc.DuckDb;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import picocli.CommandLine.Command;

/** Times objects on their way through an engine. */
@Command(
        description = "Times a million objects in, filtered and out beside DuckDB; and a small test with a new engine.")
final class ObjectsBench implements Callable<Integer> {
    private static final String FILTER = "SELECT id, customer, amount, day, units FROM sales WHERE units < 50";
    private static final int PASSES = 7;
    private static final int TESTS = 2_000;

    private record Purchase(long id, String customer, double amount, LocalDate day, int units) {}

    private record Total(String customer, double spent) {}

    @Override
    public Integer call() {
        List<Purchase> purchases = Sale.random(1_000_000).stream()
                .map(sale -> new Purchase(
                        sale.getId(), sale.getCustomer(), sale.getAmount(), sale.getDay(), sale.getUnits()))
                .toList();
        Samples sluice = new Samples();
        Samples duckDb = new Samples();
        try (Engine engine = Engine.start();
                DuckDb peer = new DuckDb()) {
            Session session = engine.session();
            checkState(
                    new HashSet<>(throughSluice(session, purchases))
                            .equals(new HashSet<>(throughDuckDb(peer, purchases))),
                    "The answers differ");
            for (int pass = 0; pass < PASSES; pass++) {
                sluice.time(() -> throughSluice(session, purchases));
                duckDb.time(() -> throughDuckDb(peer, purchases));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "A million in, half of them out: Sluice %.0f ms, DuckDB %.0f ms, ratio %.2f%n",
                sluice.quantile(0),
                duckDb.quantile(0),
                duckDb.quantile(0) / sluice.quantile(0));

        List<Purchase> fixture = purchases.subList(0, 100);
        smallTests(fixture);
        smallTests(fixture).print("New engine, fixture, join, close");
        return 0;
    }

    private static List<Purchase> throughSluice(Session session, List<Purchase> purchases) {
        session.register("sales", purchases, Purchase.class);
        return session.sql(FILTER).as(Purchase.class).collect();
    }

    private static List<Purchase> throughDuckDb(DuckDb peer, List<Purchase> purchases) {
        peer.execute(
                "CREATE OR REPLACE TABLE sales (id BIGINT, customer VARCHAR, amount DOUBLE, day DATE, units INTEGER)");
        try (Statement statement = peer.connection().createStatement()) {
            try (DuckDBAppender appender =
                    peer.connection().unwrap(DuckDBConnection.class).createAppender("sales")) {
                for (Purchase row : purchases) {
                    appender.beginRow()
                            .append(row.id)
                            .append(row.customer)
                            .append(row.amount)
                            .append(row.day)
                            .append(row.units)
                            .endRow();
                }
            }
            List<Purchase> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(FILTER)) {
                while (result.next()) {
                    rows.add(new Purchase(
                            result.getLong(1),
                            result.getString(2),
                            result.getDouble(3),
                            result.getObject(4, LocalDate.class),
                            result.getInt(5)));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What a test under {@code @SluiceTest} does, with the check for leaks. */
    private static Samples smallTests(List<Purchase> fixture) {
        Samples samples = new Samples();
        for (int test = 0; test < TESTS; test++) {
            samples.time(() -> {
                Engine engine = Engine.start();
                Session session = engine.session();
                session.register("sales", fixture, Purchase.class);
                List<Total> totals = session.sql(
                                "SELECT a.customer, sum(b.amount) AS spent FROM sales a JOIN sales b ON a.units = b.units GROUP BY 1")
                        .as(Total.class)
                        .collect();
                checkState(totals.size() == fixture.size(), "Each customer has a row");
                Leaks.closeAndCheck(engine);
            });
        }
        return samples;
    }
}

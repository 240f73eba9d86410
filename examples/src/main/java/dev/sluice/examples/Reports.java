package dev.sluice.examples;

import dev.sluice.Dataset;
import dev.sluice.Session;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/** The shop's questions, in SQL over its orders. */
public final class Reports {
    private final Session session;

    /** What a customer has spent. */
    public record Spending(String customer, BigDecimal spent) {}

    /** The product that sold the most units in a month. */
    public record Bestseller(LocalDate month, String product, long units) {}

    public Reports(Session session, List<Order> orders) {
        this.session = session;
        session.register("orders", orders, Order.class);
        session.execute("""
                CREATE OR REPLACE VIEW sales AS
                SELECT customer, placed, product, units, units * price AS amount
                FROM orders CROSS JOIN UNNEST(lines) AS line (product, units, price)
                """);
    }

    /** The customers since a day, those who spent the most first. */
    public Dataset<Spending> spendingSince(LocalDate day) {
        return session.sql("SELECT customer, sum(amount) AS spent FROM sales WHERE placed >= ? GROUP BY customer", day)
                .as(Spending.class)
                .orderBy("spent DESC, customer");
    }

    /** One row for each month, the earliest first. */
    public Dataset<Bestseller> bestsellers() {
        return session.sql("""
                SELECT month, product, units
                FROM (SELECT date_trunc('month', placed) AS month, product, sum(units) AS units FROM sales GROUP BY ALL)
                QUALIFY row_number() OVER (PARTITION BY month ORDER BY units DESC, product) = 1
                ORDER BY month
                """).as(Bestseller.class);
    }

    /** The customers who have ordered nothing for 90 days. */
    public Dataset<String> lapsedCustomers() {
        return session.sql("SELECT customer FROM orders GROUP BY customer HAVING max(placed) < current_date - 90")
                .as(String.class);
    }
}

package dev.sluice.examples;

import dev.sluice.Engine;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** Makes up a year of orders and prints the reports. */
public final class Main {
    private static final List<String> PRODUCTS = List.of("anvil", "bellows", "chisel", "drill", "easel");

    private Main() {}

    public static void main(String[] arguments) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        Random random = new Random(1);
        List<Order> orders = LongStream.range(0, 10_000)
                .mapToObj(id -> order(id, today, random))
                .toList();
        try (Engine engine = Engine.start()) {
            Reports reports = new Reports(engine.session(), orders);
            reports.spendingSince(today.minusDays(30)).show(5);
            reports.bestsellers().show();
            System.out.println(reports.lapsedCustomers().count() + " customers have ordered nothing for 90 days.");
        }
    }

    private static Order order(long id, LocalDate today, Random random) {
        List<Order.Line> lines = random.ints(1 + random.nextInt(3), 0, PRODUCTS.size())
                .mapToObj(product -> new Order.Line(
                        PRODUCTS.get(product), 1 + random.nextInt(9), BigDecimal.valueOf(995 + 450L * product, 2)))
                .toList();
        return new Order(id, "customer " + random.nextInt(1_000), today.minusDays(random.nextInt(365)), lines);
    }
}

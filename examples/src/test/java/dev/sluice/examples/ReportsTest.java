package dev.sluice.examples;

import static dev.sluice.testkit.SluiceAssertions.assertThat;

import dev.sluice.Session;
import dev.sluice.testkit.SluiceTest;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

@SluiceTest(now = "2030-05-20T00:00:00Z")
class ReportsTest {
    private static final Order.Line TWO_ANVILS = new Order.Line("anvil", 2, new BigDecimal("9.95"));
    private static final Order.Line FIVE_DRILLS = new Order.Line("drill", 5, new BigDecimal("20"));
    private static final List<Order> ORDERS = List.of(
            new Order(1, "Ada", LocalDate.of(2030, 1, 31), List.of(TWO_ANVILS, FIVE_DRILLS)),
            new Order(2, "Bo", LocalDate.of(2030, 1, 2), List.of(TWO_ANVILS)),
            new Order(3, "Bo", LocalDate.of(2030, 3, 1), List.of(TWO_ANVILS)));

    @Test
    void sumsSpendingSinceADay(Session session) {
        assertThat(new Reports(session, ORDERS).spendingSince(LocalDate.of(2030, 1, 15)))
                .containsExactly(
                        new Reports.Spending("Ada", new BigDecimal("119.9")),
                        new Reports.Spending("Bo", new BigDecimal("19.9")));
    }

    @Test
    @SluiceTest(workers = 2)
    void findsEachMonthsBestsellerOnACluster(Session session) {
        assertThat(new Reports(session, ORDERS).bestsellers()).hasRowsInOrder("""
                2030-01-01 | drill | 5
                2030-03-01 | anvil | 2
                """);
    }

    @Test
    void findsLapsedCustomersByTheClock(Session session) {
        assertThat(new Reports(session, ORDERS).lapsedCustomers()).containsExactly("Ada");
    }
}

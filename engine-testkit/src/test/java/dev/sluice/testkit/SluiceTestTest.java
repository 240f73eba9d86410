package dev.sluice.testkit;

import static dev.sluice.testkit.SluiceAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Dataset;
import dev.sluice.Engine;
import dev.sluice.Plugin;
import dev.sluice.Session;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Row;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@SluiceTest(now = "2030-01-31T12:00:00Z")
class SluiceTestTest {
    private record Total(String customer, BigDecimal spent) {}

    static final class InTokyo implements Plugin {
        @Override
        public void configure(Engine.Builder builder) {
            builder.setting("time_zone", "Asia/Tokyo");
        }
    }

    @BeforeEach
    void fixture(Session session) {
        Fixtures.table(session, "totals", """
                customer VARCHAR | spent DECIMAL(9, 2)
                -----------------|--------------------
                Ada              | 10.5
                a\\|b            | NULL
                """);
    }

    @RepeatedTest(8)
    @Execution(ExecutionMode.CONCURRENT)
    void givesEachTestItsOwnEngine(Session session) {
        session.execute("CREATE TABLE mine AS SELECT * FROM totals");
        session.execute("INSERT INTO totals VALUES ('Bo', 1)");

        assertThat(session.table("totals")).hasSize(3);
    }

    @Test
    void stopsTheClock(Session session) {
        assertThat(session.sql("SELECT current_date, hour(now())")).hasRows("2030-01-31 | 12");
    }

    @Test
    @SluiceTest(now = "2030-01-31T20:00:00Z", plugins = InTokyo.class)
    void prefersTheMethodsAnnotation(Session session) {
        assertThat(session.sql("SELECT current_date")).hasRows("2030-02-01");
    }

    @Test
    void printsATableOfWhatDiffers(Session session) {
        Dataset<Total> totals = session.table("totals").as(Total.class);

        assertThatThrownBy(() -> assertThat(totals)
                        .containsExactlyInAnyOrder(
                                new Total("Ada", new BigDecimal("10.5")), new Total("Bo", BigDecimal.ONE)))
                .hasMessage("""
                1 missing (-) and 1 unexpected (+) among 2 rows
                ┌───┬──────────┬───────┐
                │   │ customer │ spent │
                ├───┼──────────┼───────┤
                │   │ Ada      │ 10.50 │
                │ + │ a|b      │ null  │
                │ - │ Bo       │ 1     │
                └───┴──────────┴───────┘
                """);
    }

    @Test
    void failsEachAssertionThatDoesNotHold(Session session) {
        Dataset<Row> sorted = session.sql("SELECT * FROM totals ORDER BY customer");
        assertThat(sorted)
                .hasRowsInOrder("Ada | 10.50\na\\|b | NULL")
                .hasPlanContaining("Sort")
                .hasPlanWithout("Join");

        assertThatThrownBy(() -> assertThat(sorted).hasRowsInOrder("a\\|b | NULL\nAda | 10.50"))
                .hasMessageContaining("another order");
        assertThatThrownBy(() -> assertThat(sorted).hasRows("Ada | 10.50\nAda | 10.50 | extra"))
                .hasMessageContaining("1 missing");
        assertThatThrownBy(() -> assertThat(sorted).isEmpty()).hasMessageContaining("2 unexpected");
        assertThatThrownBy(() -> assertThat(sorted).hasColumns("customer VARCHAR"))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertThat(sorted).failsWith(ErrorCode.SYNTAX_ERROR))
                .hasMessageContaining("gave 2 rows");
        assertThatThrownBy(() -> assertThat(session.sql("SELECT 1 / 0")).failsWith(ErrorCode.SYNTAX_ERROR))
                .hasMessageContaining("DIVISION_BY_ZERO");
    }

    @Test
    void findsAStreamThatWasLeftOpen() {
        Engine engine = Engine.start();
        assertThat(engine.session().sql("SELECT * FROM range(1000000000000)").stream()
                        .iterator())
                .hasNext();

        assertThatThrownBy(() -> Leaks.closeAndCheck(engine, Duration.ZERO))
                .hasMessageContaining("left open")
                .hasMessageContaining("range(");
    }

    @Test
    void findsAThreadThatOutlivesItsEngine() throws InterruptedException {
        Engine engine = Engine.start();
        CompletableFuture<Void> end = new CompletableFuture<>();
        Thread stray = new Thread(end::join, engine.name() + "-stray");
        stray.start();

        assertThatThrownBy(() -> Leaks.closeAndCheck(engine, Duration.ZERO)).hasMessageContaining("-stray");
        end.complete(null);
        stray.join();
    }
}

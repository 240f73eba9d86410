package dev.sluice.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule by name, on a query where it fires and on a like one where it must not. */
class RulesFiredTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            simplification      | SELECT 1 FROM sale WHERE year(day) = 2020 | SELECT 1 FROM sale WHERE month(day) = 2
            LIMIT 0             | SELECT * FROM sale LIMIT 0 | SELECT * FROM sale LIMIT 1
            set operations      | SELECT size FROM item EXCEPT SELECT staff FROM shop | SELECT size FROM item UNION ALL SELECT staff FROM shop
            unnesting           | SELECT (SELECT max(size) FROM item WHERE size < staff) FROM shop | SELECT * FROM (SELECT max(size) FROM item)
            outer to inner      | SELECT 1 FROM shop LEFT JOIN item ON shop_id = item_id WHERE size > 1 | SELECT 1 FROM shop LEFT JOIN item ON shop_id = item_id WHERE size IS NULL
            pushdown            | SELECT 1 FROM sale WHERE units = 1 | SELECT 1 FROM (SELECT units FROM sale LIMIT 5) WHERE units = 1
            top-N               | SELECT price FROM sale ORDER BY 1 LIMIT 5 | SELECT price FROM sale LIMIT 5
            whole partitions    | SELECT sum(price) OVER (PARTITION BY sale_shop) FROM sale | SELECT sum(staff) OVER (PARTITION BY city) FROM shop
            shared subplans     | SELECT * FROM (SELECT max(price) FROM sale), (SELECT max(price) FROM sale) | SELECT * FROM (SELECT max(random()) FROM sale), (SELECT max(random()) FROM sale)
            simplifying aggregates | SELECT sum(price), avg(price) FROM sale | SELECT sum(price), max(price) FROM sale
            DISTINCT aggregates | SELECT count(DISTINCT units) FROM sale | SELECT count(units) FROM sale
            distinct semi joins | SELECT sale_id FROM sale INTERSECT SELECT item_id FROM item | SELECT units FROM sale INTERSECT SELECT size FROM item
            distinct semi joins | SELECT price, sale_id FROM sale EXCEPT SELECT price, units FROM sale | SELECT units, sale_shop FROM sale EXCEPT SELECT sale_shop, units FROM sale
            modes               | SELECT mode(units), count(*) FROM sale | SELECT mode(units), median(units) FROM sale
            ordered aggregates  | SELECT sum(units ORDER BY day) FROM sale | SELECT sum(units / 3e0 ORDER BY day) FROM sale
            ordered aggregates  | SELECT first(units ORDER BY day) FROM sale | SELECT first(units ORDER BY day, price) FROM sale
            join order          | SELECT city FROM shop LEFT JOIN sale ON sale_shop = shop_id | SELECT city FROM sale LEFT JOIN shop ON sale_shop = shop_id
            inequality joins    | SELECT (SELECT max(price) FROM sale WHERE sale_id < item_id) FROM item | SELECT (SELECT max(price + size) FROM sale WHERE sale_id < item_id) FROM item
            inequality joins    | SELECT (SELECT price FROM sale WHERE sale_id < item_id ORDER BY day LIMIT 1) FROM item | SELECT * FROM item, LATERAL (SELECT price FROM sale WHERE sale_id < item_id ORDER BY day LIMIT 2)
            inequality joins    | SELECT count(*) FROM sale JOIN item ON sale_id < item_id | SELECT count(*) FROM sale JOIN shop ON sale_id < shop_id AND staff = 1
            eager aggregation   | SELECT sum(a.price), sum(b.units) FROM sale a JOIN sale b USING (sale_item) | SELECT sum(a.price), sum(b.units) FROM sale a JOIN sale b USING (sale_id)
            eager aggregation   | SELECT name, sum(price) FROM sale JOIN item ON sale_item = item_id GROUP BY 1 | SELECT name, sum(100 / units) FROM sale JOIN item ON sale_item = item_id GROUP BY 1
            """)
    void firesOnlyWhereItShould(String rule, String fires, String declines) {
        assertThat(PlanFixture.fired(fires)).contains(rule);
        assertThat(PlanFixture.fired(declines)).doesNotContain(rule);
    }

    @Test
    void aCalendarFunctionBecomesARange() {
        assertThat(PlanFixture.plan("SELECT 1 FROM sale WHERE date_trunc('month', day) = DATE '2020-02-01'"))
                .isEqualTo("Scan sale where day >= DATE '2020-02-01' AND day < DATE '2020-03-01'\n");
    }
}

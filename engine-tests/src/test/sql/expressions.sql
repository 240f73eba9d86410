CREATE TABLE n (i INT, big BIGINT, d DOUBLE, s VARCHAR, day DATE);
INSERT INTO n VALUES (7, 9223372036854775807, 0e0, '12', DATE '2024-01-31'), (NULL, NULL, NULL, NULL, NULL);

SELECT 1 + 2 * 3, (1 + 2) * 3, 2 - 3 - 4, -2 * -3, - - 5, 7 / 2, -7 / 2, -7 % 3;
--> 7 | 9 | -5 | 6 | 5 | 3 | -3 | -1

SELECT typeof(1), typeof(2147483648), typeof(-2147483648), typeof(-9223372036854775808), typeof(1.5e0);
--> integer | bigint | integer | bigint | double

SELECT 1_000, .5, 5., 'it''s', U&'\00e9\+01F600', X'CA fe';
--> 1000 | 0.5 | 5 | it's | é😀 | cafe

SELECT NOT 1 = 2, NOT NULL IS NULL, true OR false AND false, 1 = 1 IS TRUE, NULL IS NOT FALSE;
--> true | false | true | true | true

SELECT i > 1 AND NULL, i < 1 AND NULL, i > 1 OR NULL, i < 1 OR NULL FROM n;
--> NULL | false | true | NULL
--> NULL | NULL | NULL | NULL

SELECT i IS DISTINCT FROM 7, i IS NOT DISTINCT FROM NULL FROM n;
--> false | false
--> true | true

SELECT i IN (7, NULL), i IN (8, NULL), i NOT IN (8, 9), i IN (7.0, 1e0) FROM n;
--> true | NULL | true | true
--> NULL | NULL | NULL | NULL

SELECT i BETWEEN NULL AND 5, i BETWEEN NULL AND 9, i NOT BETWEEN 8 AND NULL FROM n WHERE i = 7;
--> false | NULL | true

SELECT CASE i WHEN 1 THEN 'one' WHEN 7 THEN 'seven' END, CASE WHEN i > 1 THEN 1 ELSE 2.5 END, if(i > 1, 'y') FROM n;
--> seven | 1.0 | y
--> NULL | 2.5 | NULL

SELECT coalesce(NULL, i, 0), nvl(s, 'none'), ifnull(d, 1), nullif(i, 7), nullif(i, 8) FROM n;
--> 7 | 12 | 0.0 | NULL | 7
--> 0 | none | 1.0 | NULL | NULL

SELECT s LIKE '1_', s NOT LIKE '%3', 'a%' LIKE 'a!%' ESCAPE '!', 'ÉA' ILIKE 'é_', s || 'x' || s FROM n WHERE i = 7;
--> true | true | true | true | 12x12

SELECT substring('sluice' FROM 2 FOR 3), position('i' IN 'sluice'), trim(LEADING 'x' FROM 'xxaxx'), trim(BOTH FROM ' a ');
--> lui | 4 | axx | a

-- Overflow, division by zero and bad casts are errors, unless they are tried or never reached.
SELECT big + 1 FROM n;
--! NUMERIC_OVERFLOW

SELECT i * 2147483647 FROM n;
--! NUMERIC_OVERFLOW

SELECT 1 / (i - 7) FROM n;
--! DIVISION_BY_ZERO

SELECT CAST(s || 'x' AS INT) FROM n;
--! INVALID_CAST

SELECT try(big + 1), try(1 / (i - 7)), TRY_CAST(s || 'x' AS INT), TRY_CAST(big AS INT), s::int + 1 FROM n WHERE i = 7;
--> NULL | NULL | NULL | NULL | 13

SELECT TRY_CAST(1 / (i - 7) AS BIGINT) FROM n;
--! DIVISION_BY_ZERO

SELECT CASE WHEN i = 7 THEN 0 ELSE 1 / (i - 7) END, coalesce(i, 1 / 0), if(i > 0, 1, big + 1) FROM n WHERE i = 7;
--> 0 | 7 | 1

SELECT count(*) FROM n WHERE i <> 7 AND 1 / (i - 7) > 0;
--> 0

-- A string literal is read as what it is compared with, and loses nothing on the way.
SELECT i = '7', i = '7.4', day = '2024-01-31', day < '2024-01-31 00:00:01', day IN ('2024-01-31', '2020-01-01') FROM n WHERE i = 7;
--> true | false | true | true | true

SELECT i = 'seven' FROM n;
--! INVALID_CAST

SELECT i = s FROM n;
--! TYPE_MISMATCH INTEGER and VARCHAR

SELECT day + 1, day + INTERVAL 1 month, day - INTERVAL '14' DAY, day + INTERVAL 2 weeks, extract(YEAR FROM day) FROM n WHERE i = 7;
--> 2024-02-01 | 2024-02-29 | 2024-01-17 | 2024-02-14 | 2024

SELECT CAST(day AS TIMESTAMP(0)) + INTERVAL '1 day 2 hours' = TIMESTAMP '2024-02-01 02:00:00', day + INTERVAL (i) DAY FROM n WHERE i = 7;
--> true | 2024-02-07

SELECT INTERVAL '1-2' YEAR TO MONTH = INTERVAL 14 MONTHS, INTERVAL -'1' DAY < INTERVAL '0' SECOND, DECIMAL '1.50', DOUBLE PRECISION '2';
--> true | true | 1.50 | 2.0

-- Rows compare field by field.
SELECT (1, NULL) = (2, 2), (1, NULL) = (1, 2), (1, NULL) <> (2, 2), (1, 2) < (1, 3), (1, NULL) < (2, 0), (NULL, 1) < (2, 0), (1, 2) <= (1, 2);
--> false | NULL | true | true | true | NULL | true

SELECT (i, s) IN ((7, '12'), (8, NULL)), (i, s) IN ((7, NULL)), (i, s) IS NOT DISTINCT FROM (NULL, NULL) FROM n;
--> true | NULL | false
--> NULL | NULL | true

-- An operand is evaluated once, however often its construct looks at it.
SELECT count(*) FROM range(500) WHERE CASE CAST(floor(random() * 2) AS INT) WHEN 0 THEN true WHEN 1 THEN true END;
--> 500

SELECT count(*) FROM range(500) WHERE random() BETWEEN 0.6 AND 0.4;
--> 0

SELECT count(*) FROM range(500) WHERE nullif(floor(random() * 2), 1) = 1;
--> 0

SELECT day + INTERVAL i DAY, typeof(current_timestamp(3)), json_extract_scalar(JSON '{"a": 1}', '$.a') FROM n WHERE i = 7;
--> 2024-02-07 | timestamp(3) with time zone | 1

SELECT * EXCEPT (big, d, s, day) FROM n WHERE i = 7;
--> 7

-- Random UUIDs are of version 4, and differ across the batches in which they are made.
SELECT count(*), bool_and(regexp_like(CAST(u AS VARCHAR), '^.{14}4.{4}[89ab]')) FROM (SELECT DISTINCT uuid() AS u FROM range(1000));
--> 1000 | true

-- TRY_CAST on both sides of a narrower type's range, from numbers and from text.
SELECT v, TRY_CAST(v AS TINYINT), TRY_CAST(CAST(v AS VARCHAR) AS TINYINT), TRY_CAST(CAST(v AS VARCHAR) AS DECIMAL(2, 0)) FROM (VALUES -129, -128, -100, -99, 127, 128, NULL) AS t(v);
--> -129 | NULL | NULL | NULL
--> -128 | -128 | -128 | NULL
--> -100 | -100 | -100 | NULL
--> -99 | -99 | -99 | -99
--> 127 | 127 | 127 | NULL
--> 128 | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL
-- The members of a NULL row or array are not cast.
SELECT CAST(if(v < 9, ROW(v, ARRAY[v])) AS ROW(a TINYINT, b ARRAY(TINYINT))), TRY_CAST(ARRAY[v, 1] AS ARRAY(TINYINT)) FROM (VALUES 1, 999) AS t(v);
--> {a=1, b=[1]} | [1, 1]
--> NULL | NULL

-- TRY of a division gives NULL for a zero of any type, for an overflow, and for a divisor that fails itself.
SELECT try(a / b), try(a % b), try(1e0 / (b * 1e0)), try(6 / CAST(b AS DECIMAL(30, 1))) IS NULL, try(4 / (2 / b)), try(coalesce(1 / b, 7))
FROM (VALUES (6, 0), (7, 2), (-2147483648, -1), (1, NULL)) t(a, b);
--> NULL | NULL | NULL | true | NULL | NULL
--> 3 | 1 | 0.5 | false | 4 | 0
--> NULL | 0 | -1.0 | false | -2 | -1
--> NULL | NULL | NULL | true | NULL | 7

CREATE TABLE f (d DOUBLE);
INSERT INTO f VALUES 0e0, -0e0, nan(), -nan(), infinity(), 1e0, NULL;

-- Both zeros are one value, and so are all NaNs, which are the largest.
SELECT count(DISTINCT d), max(d), count(*) FILTER (WHERE d = 0), count(*) FILTER (WHERE d > 1e308) FROM f;
--> 4 | NaN | 2 | 3

SELECT count(*) FROM f GROUP BY d ORDER BY d;
--> 2
--> 1
--> 1
--> 2
--> 1

SELECT count(*) FROM f a JOIN f b USING (d);
--> 10

SELECT count(*) FROM f WHERE d IN (-0e0, nan());
--> 4

SELECT DISTINCT dense_rank() OVER (ORDER BY d) FROM f ORDER BY 1 DESC LIMIT 1;
--> 5

CREATE TABLE w (i INT, big BIGINT, wide DECIMAL(38, 0));
INSERT INTO w VALUES (-2147483648, -9223372036854775808, 60000000000000000000000000000000000000), (2147483647, 9223372036854775807, 60000000000000000000000000000000000000), (0, 0, -1);

-- Keys that span the whole of their type.
SELECT i, big FROM w GROUP BY i, big ORDER BY big DESC;
--> 2147483647 | 9223372036854775807
--> 0 | 0
--> -2147483648 | -9223372036854775808

SELECT count(*) FROM w a JOIN w b ON a.big = b.big AND a.i = b.i;
--> 3

SELECT count(*) FROM w WHERE i < 2147483648 AND big > -9223372036854775809 AND i <> 0.5;
--> 3

SELECT -i FROM w;
--! NUMERIC_OVERFLOW

SELECT abs(big) FROM w;
--! NUMERIC_OVERFLOW

SELECT big / -1 FROM w;
--! NUMERIC_OVERFLOW

SELECT big % -1, i % -1 FROM w WHERE i < 0;
--> 0 | 0

SELECT sum(wide) FROM w;
--! NUMERIC_OVERFLOW

SELECT sum(big) FROM w, range(2) WHERE big > 0;
--! NUMERIC_OVERFLOW

SELECT CAST(wide AS DECIMAL(18, 0)) FROM w;
--! NUMERIC_OVERFLOW

SELECT wide / 3 < 0, CAST(wide / 3 AS DECIMAL(13, 12)) FROM w WHERE i = 0;
--> true | -0.333333333333

-- A cast in a comparison is not undone where it loses something.
SELECT count(*) FROM w WHERE CAST(i AS VARCHAR) = '00' OR CAST(i AS VARCHAR) < '-';
--> 0

SELECT count(*) FROM w WHERE CAST(big AS DOUBLE) = 9223372036854775808e0;
--> 1

-- A frame that has let go of a huge value keeps no trace of it.
SELECT sum(x) OVER (ORDER BY n ROWS 1 PRECEDING) FROM (VALUES (1, 1e300), (2, 1e0), (3, 2e0)) t (n, x) ORDER BY n DESC LIMIT 1;
--> 3.0

CREATE TABLE s (text VARCHAR, moment TIMESTAMP);
INSERT INTO s VALUES ('😀z', '1969-12-31 23:59:59.5'), ('ｚ', '1900-03-01 00:00:00'), ('z', '2262-04-12 00:00:00');

-- Strings count code points and sort by bytes, and times before 1970 round down.
SELECT text, length(text), strpos(text, 'z') FROM s ORDER BY text;
--> z | 1 | 1
--> ｚ | 1 | 0
--> 😀z | 2 | 2

SELECT text FROM s WHERE text LIKE '_z';
--> 😀z

SELECT CAST(moment AS DATE), second(moment), CAST(date_trunc('day', moment) AS DATE) FROM s WHERE text LIKE '😀%';
--> 1969-12-31 | 59 | 1969-12-31

SELECT count(*) FROM s WHERE CAST(moment AS DATE) = DATE '1969-12-31';
--> 1

-- Each call of random() draws once for each row.
SELECT count(*) FROM (SELECT random() r FROM range(100)) WHERE r = r AND r + 0 = r;
--> 100

SELECT count(DISTINCT random()) FROM s a, s b;
--> 9

SELECT count(*) FROM (SELECT random() a, random() b FROM s) WHERE a = b;
--> 0

SELECT max(n, 2), min(n, 2) FROM (VALUES 9223372036854775807, -9223372036854775808, NULL, 0) t(n);
--> [9223372036854775807, 0] | [-9223372036854775808, 0]
SELECT max(n, 0) FROM (VALUES 1, 2) t(n);
--! INVALID_ARGUMENT must be positive
SELECT log2(power(2, 1023)), log2(power(2, -1074)), log2(8), log2(0.125);
--> 1023.0 | -1074.0 | 3.0 | -3.0
SELECT regr_sxx(y, x), regr_syy(y, x), regr_syy(x, y), regr_r2(1, x), regr_r2(x, 1) FROM (VALUES (nan(), 1), (0, 3)) t(y, x);
--> 2.0 | NaN | 2.0 | 1.0 | NULL

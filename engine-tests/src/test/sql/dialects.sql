-- Operators, literals and aggregates that are borrowed from other dialects.
CREATE TABLE t (id INTEGER, s VARCHAR, a INTEGER[], x DOUBLE);
INSERT INTO t VALUES (1, 'hello', [3, 1, 2], 1.5), (2, 'Añejo', [5, NULL, 5], -2), (3, '', [], 4), (4, NULL, NULL, NULL), (5, 'a.c%', [4], 0.25);

SELECT 7 // 2, -7 // 2, 7.5e0 // 2, 2 ^ 10, 2 ** 3 * 2, 6 & 3, 6 | 3, ~5;
--> 3 | -3 | 3.75 | 1024.0 | 16.0 | 2 | 7 | -6
SELECT 7 DIV 2, -7.9 DIV 2, pmod(-7, 3), gcd(12, -18), lcm(4, 6), factorial(5);
--> 3 | -3 | 2 | 6 | 12 | 120
SELECT 1 div, 2 rlike, 3 regexp FROM t WHERE id = 1;
--> 1 | 2 | 3
SELECT 'a' || id, id || s, 1.50 || '|' || true || DATE '2024-01-01', concat_ws('-', id, s, x) FROM t;
--> a1 | 1hello | 1.50|true2024-01-01 | 1-hello-1.5
--> a2 | 2Añejo | 1.50|true2024-01-01 | 2-Añejo--2.0
--> a3 | 3 | 1.50|true2024-01-01 | 3--4.0
--> a4 | NULL | 1.50|true2024-01-01 | 4
--> a5 | 5a.c% | 1.50|true2024-01-01 | 5-a.c%-0.25
SELECT ARRAY[1] || NULL, NULL || ARRAY[1], ARRAY[1] || 2 || 3 || ARRAY[4], 'a' || NULL;
--> NULL | NULL | [1, 2, 3, 4] | NULL
SELECT count(), 1::INT4, 2::INT8, 1.5::FLOAT8, 1.5::FLOAT4, 3::INT2 FROM t;
--> 5 | 1 | 2 | 1.5 | 1.5 | 3
SELECT s ~ 'l+o', s !~ '^h', s ~* '^AÑ', s !~* 'E', s RLIKE 'e.o', s NOT REGEXP '\.' FROM t;
--> true | false | false | false | false | true
--> false | true | true | false | true | true
--> false | true | false | true | false | true
--> NULL | NULL | NULL | NULL | NULL | NULL
--> false | true | false | true | false | false
SELECT 'abc' SIMILAR TO 'abc', 'abc' SIMILAR TO 'a', 'abc' SIMILAR TO '%(b|d)%', 'abc' NOT SIMILAR TO '(b|c)%', 'abc' SIMILAR TO 'a.c', 'abc' SIMILAR TO '[^x]_c+';
--> true | false | true | true | false | true
SELECT 'a%' SIMILAR TO 'a\%', 'ab' SIMILAR TO 'a#%' ESCAPE '#', '_' SIMILAR TO '[_%]', 'x' SIMILAR TO '[_%]';
--> true | false | true | false
SELECT regexp_replace('aAa', 'a', 'x', 'g'), regexp_replace('Aa', 'a', 'x', 'i'), regexp_replace('ab ab', '(a)(b)', '\2\1', 'g'), regexp_full_match('ab', 'a|ab');
--> xAx | xa | ba ba | true
SELECT E'a\tb\\' = 'a' || chr(9) || 'b\', s.upper().length(), 'abc'.substring(2) FROM t;
--> true | 5 | bc
--> true | 5 | bc
--> true | 0 | bc
--> true | NULL | bc
--> true | 4 | bc
SELECT '\xFF'::BYTEA, '\xDEAD'::BYTEA, 'a\001\\'::BYTEA, '\xAA\xBBc'::BLOB, BLOB '\x00', CAST('\xFF' AS VARBINARY);
--> ff | dead | 61015c | aabb63 | 00 | 5c784646
SELECT 0.59::NUMERIC, 7::DECIMAL, '1.250'::NUMERIC, round(x::NUMERIC, 1), CAST(x AS DECIMAL) = x FROM t WHERE id = 5;
--> 0.59 | 7 | 1.250 | 0.3 | true
CREATE TABLE price (amount NUMERIC);
INSERT INTO price VALUES (0.59);
SELECT round(amount, 2) FROM price;
--> 0.59

-- Structs, maps and slices
SELECT {'a': id, b: s}, {'p': {'q': [1]}}.p.q[1], {'a': id}['a'], struct_pack(k := id, v := 'x').v FROM t;
--> {a=1, b=hello} | 1 | 1 | x
--> {a=2, b=Añejo} | 1 | 2 | x
--> {a=3, b=} | 1 | 3 | x
--> {a=4, b=NULL} | 1 | 4 | x
--> {a=5, b=a.c%} | 1 | 5 | x
SELECT named_struct('a', 1, 'b', 'x'), struct(id, 2), struct(id AS n), ROW(1 AS a, 2 AS b).b, CAST((1, 'x') AS STRUCT<a: INT, b: STRING>) FROM t WHERE id = 1;
--> {a=1, b=x} | {id=1, col2=2} | {n=1} | 2 | {a=1, b=x}
SELECT MAP {'a': 1, 'b': 2}['b'], cardinality(MAP {}), map_contains(MAP {1: 'x'}, 2);
--> 2 | 0 | false
SELECT map('a', 1, 'b', 2), array(1, 2), size(array());
--> {a=1, b=2} | [1, 2] | 0
SELECT a[1:2], a[2:], a[:1], a[-2:-1], a[3:1], a[0:9], a[id:id + 1] FROM t;
--> [3, 1] | [1, 2] | [3] | [1, 2] | [] | [3, 1, 2] | [3, 1]
--> [5, NULL] | [NULL, 5] | [5] | [NULL, 5] | [] | [5, NULL, 5] | [NULL, 5]
--> [] | [] | [] | [] | [] | [] | []
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> [4] | [] | [4] | [4] | [] | [4] | []
SELECT s[2:3], s[:2], s[-2:], s[4:2], s[0:99] FROM t;
--> el | he | lo | '' | hello
--> ñe | Añ | jo | '' | Añejo
--> '' | '' | '' | '' | ''
--> NULL | NULL | NULL | NULL | NULL
--> .c | a. | c% | '' | a.c%

-- ANY and ALL over arrays
SELECT id = ANY(a), id <> ALL(a), id < ANY(a), id < ALL(a), 5 = ANY(a) FROM t WHERE a IS NOT NULL;
--> true | false | true | false | false
--> NULL | NULL | true | NULL | true
--> false | true | false | true | false
--> false | true | false | false | false
SELECT id = ANY(ARRAY[1, 3]), id <> ALL([1, NULL]), id IN [2, 5] FROM t;
--> true | false | false
--> false | NULL | true
--> true | NULL | false
--> false | NULL | false
--> false | NULL | true
SELECT 1 = ANY(a), 1 <> ALL(a) FROM t WHERE a IS NULL;
--> NULL | NULL
SELECT 1 = ANY('{1,2}'), 'a b' = ANY('{ "a b", c }'), '{1, NULL}'::INT[], '[a, "null"]'::TEXT[], '{}'::INT[];
--> true | true | [1, NULL] | [a, null] | []
SELECT '{{1}}'::INT[];
--! INVALID_CAST Write ARRAY
SELECT 1 = ANY(id) FROM t;
--! TYPE_MISMATCH such as ARRAY[1, 2]
SELECT 'hi' LIKE ANY ('h%'), 'hi' LIKE ALL (ARRAY['%o']);
--> true | false
SELECT s LIKE ANY ('h%', '%o'), s NOT ILIKE ALL (ARRAY['A%', '%O']), count(DISTINCT id % 2, s) OVER () FROM t WHERE id < 5;
--> true | true | 3
--> true | false | 3
--> false | true | 3
--> NULL | NULL | 3
SELECT a @> [5], a <@ [1, 2, 3, 4], a && [2, 4] FROM t;
--> false | true | true
--> true | false | false
--> false | true | false
--> NULL | NULL | NULL
--> false | true | true

-- Functions of lists
SELECT list_append(a, id), list_prepend(NULL, a), list_concat(a, [0], NULL), list_value(id, 0) FROM t;
--> [3, 1, 2, 1] | [NULL, 3, 1, 2] | [3, 1, 2, 0] | [1, 0]
--> [5, NULL, 5, 2] | [NULL, 5, NULL, 5] | [5, NULL, 5, 0] | [2, 0]
--> [3] | [NULL] | [0] | [3, 0]
--> [4] | [NULL] | [0] | [4, 0]
--> [4, 5] | [NULL, 4] | [4, 0] | [5, 0]
SELECT list_contains(a, 1), list_has_all(a, [5]), list_has_any(a, [1, 4]), list_position(a, 2), list_extract(a, -1), list_extract(a, 0) FROM t;
--> true | false | true | 3 | 2 | NULL
--> false | true | false | NULL | 5 | NULL
--> false | false | false | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL | NULL | NULL
--> false | false | true | NULL | 4 | NULL
SELECT list_sort(a), list_reverse_sort(a), list_sort(list_distinct(a)), list_unique(a), len(a), array_length(a, 1), list_slice(a, 2, 3) FROM t;
--> [1, 2, 3] | [3, 2, 1] | [1, 2, 3] | 3 | 3 | 3 | [1, 2]
--> [5, 5, NULL] | [5, 5, NULL] | [5] | 1 | 3 | 3 | [NULL, 5]
--> [] | [] | [] | 0 | 0 | 0 | []
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> [4] | [4] | [4] | 1 | 1 | 1 | []
SELECT list_sum(a), list_avg(a), list_min(a), list_max(a), list_count(a), list_aggregate(a, 'sum'), list_sum([1.25, 2.5]), list_sum([x, x]) FROM t;
--> 6 | 2.0 | 1 | 3 | 3 | 6 | 3.75 | 3.0
--> 10 | 5.0 | 5 | 5 | 2 | 10 | 3.75 | -4.0
--> NULL | NULL | NULL | NULL | 0 | NULL | 3.75 | 8.0
--> NULL | NULL | NULL | NULL | NULL | NULL | 3.75 | NULL
--> 4 | 4.0 | 4 | 4 | 1 | 4 | 3.75 | 0.5
SELECT list_transform(a, lambda v: v * id), list_filter(a, lambda v: v > 2), list_sort(list_intersect(a, [1, 5, NULL])) FROM t WHERE a IS NOT NULL;
--> [3, 1, 2] | [3] | [1]
--> [10, NULL, 10] | [5, 5] | [5]
--> [] | [] | []
--> [20] | [4] | []
SELECT list_reduce([1, 2, 3], lambda l, r: l * 10 + r), array_to_string([1, 2], '+'), string_to_array('a,b', ','), list_reverse([1, 2]);
--> 123 | 1+2 | [a, b] | [2, 1]
SELECT transform(a, v -> 1), transform(a, (v) -> 'k' || v), aggregate(a, 0, (total, v) -> total + v), sort_array(a), sort_array(a, false), array_compact(a) FROM t WHERE id < 3;
--> [1, 1, 1] | [k3, k1, k2] | 6 | [1, 2, 3] | [3, 2, 1] | [3, 1, 2]
--> [1, 1, 1] | [k5, NULL, k5] | NULL | [NULL, 5, 5] | [5, 5, NULL] | [5, 5]
SELECT array_sort(a, (l, r) -> coalesce(r, 0) - coalesce(l, 0)), array_sort(a, v -> v % id) FROM t WHERE id <> 2;
--> [3, 2, 1] | [3, 1, 2]
--> [] | []
--> NULL | NULL
--> [4] | [4]
SELECT bool_and(array_sort(a, (l, r) -> l % 5 - r % 5) = array_sort(a, v -> v % 5)) FROM (SELECT transform(range(range), i -> i * 7 % 23) AS a FROM range(40));
--> true

-- Aggregates
SELECT first(s ORDER BY id DESC), last(s ORDER BY id), first(x ORDER BY x NULLS FIRST), last(a ORDER BY x), list(id ORDER BY id DESC), product(x) FROM t;
--> a.c% | a.c% | NULL | NULL | [5, 4, 3, 2, 1] | -3.0
SELECT first(x IGNORE NULLS ORDER BY x NULLS FIRST), last(x, true ORDER BY x), last(x, false ORDER BY x) FROM t;
--> -2.0 | 4.0 | NULL
SELECT id, first(s) OVER w, last(s) OVER w, product(id) OVER w FROM t WINDOW w AS (ORDER BY id ROWS 1 PRECEDING);
--> 1 | hello | hello | 1.0
--> 2 | hello | Añejo | 2.0
--> 3 | Añejo | '' | 6.0
--> 4 | '' | NULL | 12.0
--> 5 | NULL | a.c% | 20.0
SELECT first(s), last(s), product(x), quantile_disc(s, 0.5), quantile_cont(x, [0.5]), geometric_mean(x) FROM t WHERE false;
--> NULL | NULL | NULL | NULL | NULL | NULL
SELECT collect_list(x ORDER BY id), collect_set(id % 2), collect_list(s) FILTER (WHERE id = 4), collect_set(s) FILTER (WHERE false) FROM t;
--> [1.5, -2.0, 4.0, 0.25] | [0, 1] | [] | []
SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY x), percentile_cont(0.25) WITHIN GROUP (ORDER BY x DESC), mode() WITHIN GROUP (ORDER BY id % 2) FROM t;
--> -0.3125 | 2.125 | 1
SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY x), percentile_disc(0.5) WITHIN GROUP (ORDER BY x DESC), percentile_disc(0.5) WITHIN GROUP (ORDER BY s) FROM t;
--> 0.25 | 1.5 | Añejo
SELECT quantile_cont(x, [0, 0.25, 0.5, 1]), quantile_disc(id, [0, 0.2, 0.21, 1]), quantile(DATE '2024-01-01' + id, 0.5), quantile_disc(DISTINCT id % 3, 0.5) FROM t;
--> [-2.0, -0.3125, 0.875, 4.0] | [1, 1, 2, 5] | 2024-01-04 | 1
SELECT quantile_disc(range, [0.1, 0.3, 0.7, 0.9]), quantile_disc(9223372036854775807, 0.5) FROM range(10);
--> [0, 2, 6, 8] | 9223372036854775807
SELECT id % 2, quantile_disc(x, 0.5), round(geometric_mean(id), 6) FROM t GROUP BY 1;
--> 1 | 1.5 | 2.466212
--> 0 | -2.0 | 2.828427
SELECT id, quantile_disc(x, 0.5) OVER (ORDER BY id ROWS 2 PRECEDING) FROM t;
--> 1 | 1.5
--> 2 | -2.0
--> 3 | 1.5
--> 4 | -2.0
--> 5 | 0.25
SELECT quantile_disc(x, 2) FROM t;
--! INVALID_ARGUMENT from 0 to 1
SELECT quantile_disc(x, x) FROM t;
--! INVALID_QUERY only the aggregated values
SELECT regr_count(x, id), regr_avgx(x, id), regr_avgy(x, id), round(regr_r2(x, id), 9), regr_r2(1, id), regr_r2(x, 1) FROM t;
--> 4 | 2.75 | 0.9375 | 0.001163757 | 1.0 | NULL
SELECT reduce_agg(id, 1, (p, v) -> p * v, (p, q) -> p * q), reduce_agg(x, 0e0, (p, v) -> p + v, (p, q) -> p + q) FILTER (WHERE id = 4), approx_most_frequent(2, id % 3, 10) FROM t;
--> 120 | NULL | {1=2, 2=2}
SELECT checksum(s) = (SELECT checksum(s ORDER BY s DESC) FROM t), checksum(s) = checksum(s) FILTER (WHERE id <> 4) FROM t;
--> true | false
SELECT (SELECT geometric_mean(t.id * 0 + 1)) FROM t;
--> 1.0

SELECT $$it's; a "text"$$, $$$$, 1 AS a$$b;
--> it's; a "text" | '' | 1
SELECT 'héllo'[2], 'abc'[-1], 'abc'[0] = '', 'abc'[9] = '', 'abc' ^@ 'ab', 'abc' ^@ 'b';
--> é | c | true | true | true | false
SELECT 'b' IN tags, 'c' NOT IN t.tags, doc['a']['b'] FROM (VALUES (['a', 'b'], JSON '{"a": {"b": 1}}')) AS t(tags, doc);
--> true | true | 1
SELECT doc.a.b FROM (VALUES JSON '{"a": {"b": 1}}') AS t(doc);
--! COLUMN_NOT_FOUND Write doc ->> '$.a.b'
SELECT JSON '[1, 2]'[1];
--! TYPE_MISMATCH
SELECT x collate FROM (VALUES 'a', 'B') AS t(x) ORDER BY x COLLATE "C";
--> B
--> a
SELECT 'a' COLLATE nocase = 'A';
--! NOT_SUPPORTED lower(text)
SELECT any(x), some(NOT x) FROM (VALUES true, true) AS t(x);
--> true | false

-- One query for each family of functions, each operator and each type. ${rows} is the size of the table. Where DuckDB
-- has another name for a function, its text follows.

-- table t
SELECT
  i AS id, (hash(i, 1) % 1000)::INTEGER AS n, (hash(i, 2) >> 24)::BIGINT AS big, u(i, 3) * 1000 AS x, (u(i, 4) * 10)::REAL AS r,
  ((hash(i, 5) % 1000000)::BIGINT / 100.0)::DECIMAL(12, 2) AS money,
  ((hash(i, 6) >> 1)::DECIMAL(30, 4) * 1000)::DECIMAL(32, 4) AS huge,
  hash(i, 7) % 2 = 0 AS flag, CASE WHEN hash(i, 8) % 4 > 0 THEN (hash(i, 9) % 100)::INTEGER END AS maybe,
  DATE '2000-01-01' + (hash(i, 10) % 9000)::INTEGER AS day,
  TIMESTAMP '2020-01-01' + to_microseconds((hash(i, 11) % 100000000000000)::BIGINT) AS moment,
  word(hash(i, 12) % 200) AS label, word(hash(i, 13) % 100000) || ' ' || word(hash(i, 14) % 100000) || ' ' || word(i) AS text,
  (hash(i, 15) % 100000000)::VARCHAR AS digits,
  '{"a": ' || (hash(i, 16) % 1000) || ', "b": {"c": "' || word(i) || '"}}' AS document,
  [hash(i, 17) % 100, hash(i, 18) % 100, hash(i, 19) % 100, hash(i, 20) % 100]::BIGINT[] AS list,
  md5(i::VARCHAR)::UUID AS code
FROM range(${rows}) AS t(i)

-- table pages
SELECT
  'https://www.example.com/data/catalog/' || word(hash(i, 1) % 50) || '/data/catalog/archive/data/' || word(hash(i, 2) % 100000)
    || '/catalog/data/page?campaign=' || word(i) || '&area=catalog/data' AS url
FROM range(${rows} // 4) AS t(i)

-- query integers
SELECT sum(n * 3 + big / 7 - id % 11) FROM t

-- query doubles
SELECT sum(x * x - x / 3e0) FROM t

-- query reals
SELECT max(r * r + r) FROM t

-- query decimals
SELECT sum(money * money + money) FROM t

-- query decimal-division
SELECT max(money / (n + 1)) FROM t

-- query wide-decimals
SELECT sum(huge + huge), max(huge * 2) FROM t

-- query math
SELECT sum(sqrt(x) + ln(x + 1) + sin(x) + power(x, 1.5e0)) FROM t

-- query rounding
SELECT sum(round(x, 1)), sum(floor(x)), sum(round(money, 1)), sum(abs(n - 500)) FROM t

-- query bits
SELECT sum(bitwise_and(big, 255) + bitwise_or(n, 3)) FROM t
-- duckdb bits
SELECT sum((big & 255) + (n | 3)) FROM t

-- query booleans
SELECT count(*) FROM t WHERE (flag AND n < 500) OR (NOT flag AND x > 700) OR maybe IS NULL

-- query case
SELECT sum(CASE WHEN n < 100 THEN big WHEN n < 500 THEN id ELSE 0 END) FROM t

-- query coalesce
SELECT sum(coalesce(maybe, n)), count(nullif(n, 7)), sum(greatest(n, id % 900)) FROM t

-- query in-list
SELECT count(*) FROM t WHERE n IN (1, 5, 77, 300, 301, 640, 999) OR big IN (5, 1000000007, 99999999999)

-- query number-casts
SELECT sum(CAST(x AS BIGINT)), sum(CAST(money AS DOUBLE)), sum(CAST(n AS DECIMAL(9, 2))) FROM t

-- query to-text
SELECT max(CAST(big AS VARCHAR)), max(CAST(day AS VARCHAR)), max(CAST(money AS VARCHAR)) FROM t

-- query from-text
SELECT sum(CAST(digits AS BIGINT)), sum(CAST(digits AS DOUBLE)) FROM t

-- query try-cast
SELECT count(TRY_CAST(text AS INTEGER)) FROM t

-- query length
SELECT sum(length(text)), sum(strpos(text, 'ka')) FROM t

-- query substring
SELECT max(substring(text, 3, 8)), max(trim(text)) FROM t

-- query case-folding
SELECT max(upper(text)), max(lower(label)) FROM t

-- query concatenation
SELECT max(label || '-' || text) FROM t

-- query replace
SELECT max(replace(text, 'ka', 'ko')), max(lpad(digits, 12, '0')), max(reverse(text)) FROM t

-- query split
SELECT max(split_part(text, ' ', 2)), sum(cardinality(split(text, ' '))) FROM t
-- duckdb split
SELECT max(split_part(text, ' ', 2)), sum(len(string_split(text, ' '))) FROM t

-- query like
SELECT count(*) FROM t WHERE text LIKE '%ka%mu%' OR text LIKE 'b_d%'

-- query string-comparison
SELECT count(*) FROM t WHERE text > label AND text <> digits

-- query regex-match
SELECT count(*) FROM t WHERE regexp_like(text, '[a-f]o+ (ka|mu)')
-- duckdb regex-match
SELECT count(*) FROM t WHERE regexp_matches(text, '[a-f]o+ (ka|mu)')

-- query regex-replace
SELECT max(regexp_replace(text, '[aeiou]+ ', '_')) FROM t
-- duckdb regex-replace
SELECT max(regexp_replace(text, '[aeiou]+ ', '_', 'g')) FROM t

-- query json
SELECT max(json_extract_scalar(document, '$.b.c')) FROM t
-- duckdb json
SELECT max(json_extract_string(document, '$.b.c')) FROM t

-- query hashing
SELECT max(lower(to_hex(md5(to_utf8(text))))) FROM t
-- duckdb hashing
SELECT max(md5(text)) FROM t

-- query encoding
SELECT max(to_base64(to_utf8(text))) FROM t
-- duckdb encoding
SELECT max(to_base64(encode(text))) FROM t

-- query date-parts
SELECT sum(year(day) + month(day) + day(day)), sum(hour(moment)) FROM t

-- query date-arithmetic
SELECT max(CAST(day + INTERVAL '1' MONTH AS DATE)), sum(date_diff('day', day, DATE '2030-01-01')) FROM t

-- query date-truncation
SELECT count(DISTINCT date_trunc('month', moment)) FROM t

-- query date-format
SELECT max(date_format(moment, '%Y-%m-%d %H')) FROM t
-- duckdb date-format
SELECT max(strftime(moment, '%Y-%m-%d %H')) FROM t

-- query time-zones
SELECT sum(hour(CAST(moment AS TIMESTAMP WITH TIME ZONE) AT TIME ZONE 'Europe/Paris')) FROM t

-- query uuids
SELECT count(DISTINCT code) FROM t

-- query array-access
SELECT sum(list[2]), sum(cardinality(list)), count(*) FILTER (WHERE contains(list, 7)) FROM t
-- duckdb array-access
SELECT sum(list[2]), sum(len(list)), count(*) FILTER (WHERE list_contains(list, 7)) FROM t

-- query array-sort
SELECT sum(array_sort(list)[1]), sum(cardinality(array_distinct(list))) FROM t
-- duckdb array-sort
SELECT sum(list_sort(list)[1]), sum(len(list_distinct(list))) FROM t

-- query lambdas
SELECT sum(cardinality(filter(transform(list, v -> v + n), v -> v % 2 = 0))) FROM t
-- duckdb lambdas
SELECT sum(len(list_filter(list_transform(list, lambda v: v + n), lambda v: v % 2 = 0))) FROM t

-- query maps
SELECT sum(map(ARRAY[1, 2], ARRAY[big, id])[2]) FROM t

-- query rows
SELECT count(*) FROM (SELECT DISTINCT ROW(n, flag) FROM t)

-- query unnest
SELECT sum(v) FROM t, UNNEST(list) AS elements(v)

-- query simple-aggregates
SELECT count(maybe), sum(big), avg(x), min(day), max(text), bool_or(flag) FROM t

-- query statistics
SELECT n, stddev_samp(x), corr(x, big), covar_pop(x, id) FROM t GROUP BY n HAVING count(*) > 1 ORDER BY n LIMIT 5

-- query approx-distinct
SELECT approx_distinct(big) > 0, approx_distinct(text) > 0 FROM t
-- duckdb approx-distinct
SELECT approx_count_distinct(big) > 0, approx_count_distinct(text) > 0 FROM t

-- query approx-percentile
SELECT approx_percentile(x, 0.9) > 0 FROM t
-- duckdb approx-percentile
SELECT approx_quantile(x, 0.9) > 0 FROM t

-- query min-by
SELECT n, min_by(text, id), max_by(big, id) FROM t GROUP BY n ORDER BY n LIMIT 5

-- query array-agg
SELECT sum(cardinality(ids)) FROM (SELECT array_agg(id) AS ids FROM t GROUP BY n)
-- duckdb array-agg
SELECT sum(len(ids)) FROM (SELECT array_agg(id) AS ids FROM t GROUP BY n)

-- query ordered-aggregate
SELECT max(labels) FROM (SELECT string_agg(label, ',' ORDER BY id) AS labels FROM t GROUP BY id / 10)

-- query filtered-aggregates
SELECT label, sum(money) FILTER (WHERE flag), count(*) FILTER (WHERE n < 100) FROM t GROUP BY 1 ORDER BY 1 LIMIT 5

-- query distinct
SELECT count(*) FROM (SELECT DISTINCT n, day FROM t)

-- query cube
SELECT count(*), sum(total) FROM (SELECT sum(money) AS total FROM t GROUP BY CUBE (label, flag, maybe))

-- query inner-join
SELECT sum(a.n + b.n) FROM t AS a JOIN t AS b ON a.id = b.id + 1

-- query full-join
SELECT count(*), count(a.id) FROM (SELECT * FROM t WHERE flag) AS a FULL JOIN (SELECT * FROM t WHERE n < 300) AS b ON a.id = b.id

-- query in-subquery
SELECT count(*) FROM t WHERE big NOT IN (SELECT big FROM t WHERE n < 100)

-- query scalar-subquery
SELECT count(*) FROM t WHERE x > (SELECT avg(x) FROM t AS other WHERE other.day = t.day)

-- query range-join
SELECT count(*) FROM t JOIN (SELECT range * 10 AS low, range * 10 + 9 AS high FROM range(100)) AS bands ON n BETWEEN low AND high

-- query inequality-join
SELECT count(*) FROM (SELECT x FROM t WHERE id % 500 = 0) AS a JOIN (SELECT x FROM t WHERE id % 500 = 1) AS b ON a.x < b.x - 990

-- query union
SELECT count(*) FROM (SELECT big FROM t WHERE flag UNION SELECT id FROM t WHERE n < 500)

-- query except-all
SELECT count(*) FROM (SELECT n FROM t EXCEPT ALL SELECT maybe FROM t)

-- query sort
SELECT x, id FROM t ORDER BY x, id OFFSET ${last}

-- query top-n
SELECT id, text FROM t ORDER BY money DESC, id LIMIT 10

-- query latest
SELECT id, text FROM t ORDER BY id DESC LIMIT 10

-- query limit
SELECT count(*) FROM (SELECT id FROM t WHERE n = 7 LIMIT 1)

-- query ranking
SELECT sum(place) FROM (SELECT rank() OVER (PARTITION BY n ORDER BY day) AS place FROM t)

-- query row-number
SELECT sum(place) FROM (SELECT row_number() OVER () AS place FROM t)

-- query partition-total
SELECT max(money / total) FROM (SELECT money, sum(money) OVER (PARTITION BY label) AS total FROM t)

-- query range-frame
SELECT sum(near) FROM (SELECT count(*) OVER (PARTITION BY n ORDER BY big RANGE 1000000000 PRECEDING) AS near FROM t)

-- query recursion
WITH RECURSIVE halves(v) AS (SELECT n FROM t WHERE id % 10 = 0 UNION ALL SELECT v / 2 FROM halves WHERE v > 0) SELECT count(*) FROM halves

-- query asof-join
SELECT count(*), sum(b.big) FROM t a ASOF JOIN (SELECT n, id, big FROM t WHERE id % 10 = 0) b ON a.n = b.n AND a.id >= b.id

-- query pivot
SELECT * FROM (SELECT label, n % 6 AS k, money FROM t) PIVOT (sum(money) FOR k IN (0, 1, 2, 3, 4, 5))

-- query unpivot
SELECT name, sum(value) FROM (SELECT id, n, big, maybe FROM t) UNPIVOT (value FOR name IN (n, big, maybe)) GROUP BY name

-- query distinct-on
SELECT sum(id) FROM (SELECT DISTINCT ON (n, label) id FROM t ORDER BY n, label, id DESC)

-- query sample
SELECT count(*) > 0 FROM t TABLESAMPLE BERNOULLI (50 PERCENT) WHERE n >= 0

-- query frame-exclusion
SELECT max(s) FROM (SELECT sum(n) OVER (PARTITION BY label ORDER BY id ROWS BETWEEN 5 PRECEDING AND 5 FOLLOWING EXCLUDE CURRENT ROW) AS s FROM t)

-- query time-buckets
SELECT max(time_bucket(INTERVAL '15 minutes', moment)), max(time_bucket(INTERVAL '3 months', day)), sum(datediff('month', day, DATE '2030-01-01')) FROM t

-- query time-series
SELECT max(hour(tick)), count(*) FROM range(TIMESTAMP '2020-01-01', TIMESTAMP '2020-01-01' + INTERVAL (${rows}) SECOND, INTERVAL 1 SECOND) AS s(tick)

-- query strftime
SELECT max(strptime(strftime(moment, '%d %b %Y %H:%M:%S'), '%d %b %Y %H:%M:%S')) FROM t

-- query json-arrows
SELECT sum((document ->> 'a')::INTEGER), max(document -> 'b' ->> 'c') FROM t

-- query json-paths
SELECT max(json_value(document, '$.b.c')) FROM t
-- duckdb json-paths
SELECT max(json_extract_string(document, '$.b.c')) FROM t

-- query json-wildcards
SELECT max(json_extract_string('[' || document || ', ' || document || ']', '$[*].b.c')[2]) FROM t WHERE n < 200

-- query json-table
SELECT sum(item.a), max(item.c)
FROM t, JSON_TABLE('[' || document || ', ' || document || ']', '$[*]' COLUMNS (a INTEGER PATH '$.a', c VARCHAR PATH '$.b.c')) AS item WHERE n < 200
-- duckdb json-table
SELECT sum((item ->> '$.a')::INTEGER), max(item ->> '$.b.c')
FROM (SELECT unnest(json_extract('[' || document || ', ' || document || ']', '$[*]')) AS item FROM t WHERE n < 200)

-- query json-objects
SELECT sum(length(json_object('id', id, 'label', label)::VARCHAR)) FROM t

-- query from-json
SELECT sum(from_json(document, '{"a": "INTEGER"}').a) FROM t

-- query list-functions
SELECT sum(list_sum(list[2:3])), sum(list_max(list)), count(*) FILTER (WHERE list_contains(list, 7)) FROM t

-- query quantiles
SELECT label, quantile_disc(big, 0.5), quantile_cont(x, [0.25, 0.75])[2] FROM t GROUP BY label

-- query first-last
SELECT n, first(n), last(n), product(1 + x / 1e9) > 1 FROM t GROUP BY n

-- query moving-distinct
SELECT sum(kinds) FROM (SELECT count(DISTINCT n) OVER (ORDER BY id ROWS 5000 PRECEDING) AS kinds FROM t)

-- query moving-median
SELECT max(middle) FROM (SELECT median(x) OVER (ORDER BY id ROWS BETWEEN 100 PRECEDING AND 100 FOLLOWING) AS middle FROM t)

-- query running-quantile
SELECT max(high) FROM (SELECT quantile_disc(big, 0.9) OVER (PARTITION BY label ORDER BY id) AS high FROM t)

-- query moving-mode
SELECT count(common) FROM (SELECT mode(maybe) OVER (PARTITION BY n ORDER BY id ROWS 200 PRECEDING) AS common FROM t)

-- query unordered-shifts
SELECT count(earlier), count(later) FROM (SELECT lag(big) OVER () AS earlier, lead(x, 2) OVER () AS later FROM t)

-- query correlated-max
SELECT sum((SELECT max(b.big) FROM t AS b WHERE b.n = a.n AND b.id < a.id) % 1000) FROM t AS a WHERE id % 10 = 0

-- query correlated-first
SELECT sum((SELECT b.id FROM t AS b WHERE b.n = a.n AND b.id < a.id ORDER BY b.big LIMIT 1)) FROM t AS a WHERE id % 10 = 0

-- query any-value
SELECT any_value(text) IS NULL, any_value(maybe) IS NULL FROM t

-- query few-keys
SELECT sum(big), max(text) FROM t JOIN (SELECT id FROM t WHERE id IN (5, 77777, ${last})) AS chosen USING (id)

-- query many-to-many
SELECT a.flag, count(*), sum(a.money), avg(b.x) FROM t AS a JOIN (SELECT day, x FROM t WHERE n < 50) AS b USING (day) GROUP BY 1

-- query like-urls
SELECT count(*) FROM pages WHERE url LIKE '%catalog/bada%' OR url LIKE '%a/b%'

-- query intersect
SELECT count(*) FROM (SELECT big FROM t WHERE flag INTERSECT SELECT big FROM t WHERE n < 500)

-- query nested-to-text
SELECT sum(length(CAST(list AS VARCHAR))), count(CAST(ROW(n, label) AS VARCHAR)), count(CAST(map(ARRAY[1, 2], ARRAY[big, id]) AS VARCHAR)) FROM t

-- query array-building
SELECT min(ARRAY[n, id, big])[2], max(ARRAY[label, text])[2] FROM t

-- query format
SELECT max(format('%s: %d of %.2f', label, n, x)) FROM t
-- duckdb format
SELECT max(printf('%s: %d of %.2f', label, n, x)) FROM t

-- query url-encoding
SELECT max(url_encode(digits || '/' || label)), max(url_decode(digits || '%2F' || label)) FROM t

-- query guarded-in
SELECT count(*) FROM t WHERE n = 3 OR big IN (SELECT big + 1 FROM t WHERE flag)

-- query ordered-first
SELECT sum(earliest), sum(total) FROM (SELECT first(n ORDER BY big) AS earliest, sum(n ORDER BY big) AS total FROM t GROUP BY day)

-- query nested-sort
SELECT id FROM t ORDER BY list, id OFFSET ${last}

-- query large-rollup
SELECT count(*), sum(total) FROM (SELECT sum(money) AS total FROM t GROUP BY ROLLUP (flag, label, maybe, n))

-- query distinct-limit
SELECT count(*) FROM (SELECT DISTINCT big FROM t LIMIT 100) AS some_values

-- query subquery-bound
SELECT count(*), sum(x) FROM t WHERE id > (SELECT max(id) FROM t) - 1000

-- query deep-page
SELECT id, text FROM t ORDER BY big, id LIMIT 20 OFFSET 100000

-- query except-rows
SELECT count(*) FROM (SELECT id, n, label, text FROM t EXCEPT SELECT id, n, label, text FROM t WHERE n > 9) AS changed

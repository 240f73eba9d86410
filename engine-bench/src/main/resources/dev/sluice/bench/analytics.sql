-- Analytics that no suite prescribes: a log of page views with sparse 64-bit keys, skew, NULLs and long strings, and
-- a table of measurements with group keys of every cardinality. ${rows} is the size of each, and ${last} a
-- little less.

-- table visits
SELECT
  (hash(i, 1) >> 1)::BIGINT AS visit_id,
  (hash(floor(pow(u(i, 2), 3) * ${rows} / 5)::BIGINT, 3) >> 1)::BIGINT AS user_id,
  TIMESTAMP '2024-03-01' + to_seconds((i * 2592000 / ${rows} + hash(i, 4) % 600)::BIGINT) AS seen_at,
  floor(pow(u(i, 5), 4) * 4000)::INTEGER AS region_id,
  floor(pow(u(i, 6), 2) * 50000)::INTEGER AS site_id,
  CASE WHEN hash(i, 7) % 20 = 0 THEN (hash(i, 8) % 30)::INTEGER END AS campaign,
  CASE WHEN hash(i, 9) % 10 > 0 THEN ['phone', 'desktop', 'tablet', 'television', 'watch'][1 + floor(pow(u(i, 10), 2) * 5)::INTEGER] END AS device,
  CASE WHEN hash(i, 11) % 6 = 0 THEN 'how to ' || word(floor(pow(u(i, 12), 3) * 900)::BIGINT) || ' ' || word(hash(i, 13) % 700) ELSE '' END AS search,
  'https://' || word(floor(pow(u(i, 6), 2) * 50000)::BIGINT) || '.example/' || word(hash(i, 14) % 300) || '/' || word(hash(i, 15) % 5000)
    || '?ref=' || (hash(i, 16) % 1000) AS url,
  (320 + hash(i, 17) % 1600)::SMALLINT AS width,
  CASE WHEN hash(i, 18) % 8 > 0 THEN round(-ln(u(i, 19) + 1e-9) * 40, 3) END AS seconds,
  ((hash(i, 20) % 100000)::BIGINT / 100.0)::DECIMAL(10, 2) AS spent
FROM range(${rows}) AS t(i)

-- table users
SELECT (hash(i, 3) >> 1)::BIGINT AS user_id, 'country ' || (hash(i, 21) % 180) AS country, (16 + hash(i, 22) % 70)::INTEGER AS age,
  word(i) || '@' || word(hash(i, 23) % 50) || '.example' AS email
FROM range(${rows} / 5) AS t(i) WHERE hash(i, 24) % 10 > 0

-- table sites
SELECT i::INTEGER AS site_id, word(i) || '.example' AS host, 'topic ' || (hash(i, 25) % 40) AS topic FROM range(50000) AS t(i)

-- table readings
SELECT
  'id' || (hash(i, 31) % 100) AS few_a, 'id' || (hash(i, 32) % 100) AS few_b, 'id' || (hash(i, 33) % (${rows} / 100)) AS many_a,
  (hash(i, 34) % 100)::INTEGER AS few_c, (hash(i, 35) % 100)::INTEGER AS few_d, (hash(i, 36) % (${rows} / 100))::INTEGER AS many_b,
  (1 + hash(i, 37) % 5)::INTEGER AS v1, (1 + hash(i, 38) % 15)::INTEGER AS v2, round(u(i, 39) * 100, 6) AS v3
FROM range(${rows}) AS t(i)

-- query filtered-count
SELECT count(*), avg(width), sum(spent) FROM visits WHERE campaign IS NOT NULL AND width > 800

-- query point-lookup
SELECT count(*), min(url) FROM visits WHERE visit_id % 1000003 = 17

-- query distinct-users
SELECT count(DISTINCT user_id) FROM visits

-- query distinct-searches
SELECT count(DISTINCT search) FROM visits

-- query users-by-region
SELECT region_id, count(DISTINCT user_id) AS n FROM visits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10

-- query mixed-distinct
SELECT device, count(*), avg(seconds), count(DISTINCT site_id), count(DISTINCT campaign) FROM visits GROUP BY 1 ORDER BY 1

-- query top-users
SELECT user_id, count(*) AS n, sum(spent) FROM visits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10

-- query top-searches
SELECT search, count(*) AS n FROM visits WHERE search <> '' GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10

-- query user-search
SELECT user_id, search, count(*) AS n FROM visits GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10

-- query top-urls
SELECT url, count(*) AS n FROM visits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10

-- query unique-groups
SELECT visit_id, site_id, count(*) AS n, avg(width) FROM visits GROUP BY 1, 2 ORDER BY n DESC, 1 LIMIT 10

-- query by-minute
SELECT date_trunc('minute', seen_at) AS m, count(*) AS n FROM visits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10

-- query one-week
SELECT site_id, count(*) AS n FROM visits
WHERE seen_at >= TIMESTAMP '2024-03-10' AND seen_at < TIMESTAMP '2024-03-17' AND device = 'phone' GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10

-- query like
SELECT count(*) FROM visits WHERE url LIKE '%/ka%ref=7%'

-- query regex-host
SELECT regexp_extract(url, '^https://([a-z]+)\.', 1) AS host, count(*) AS n, avg(length(url)) FROM visits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10

-- query top-n
SELECT * FROM visits ORDER BY seconds DESC NULLS LAST, visit_id LIMIT 20

-- query top-n-strings
SELECT url, visit_id FROM visits ORDER BY url, visit_id LIMIT 20

-- query sort-numbers
SELECT visit_id, user_id, spent FROM visits ORDER BY user_id, visit_id OFFSET ${last}

-- query sort-strings
SELECT url FROM visits ORDER BY url OFFSET ${last}

-- query sparse-join
SELECT country, count(*), sum(spent) FROM visits JOIN users USING (user_id) GROUP BY 1 ORDER BY 1

-- query left-join
SELECT count(*), count(email), avg(age) FROM visits LEFT JOIN users USING (user_id)

-- query star-join
SELECT topic, country, sum(spent) AS total FROM visits JOIN users USING (user_id) JOIN sites USING (site_id)
WHERE age < 25 AND device = 'tablet' GROUP BY 1, 2 ORDER BY total DESC, 1, 2 LIMIT 10

-- query anti-join
SELECT count(*) FROM users WHERE NOT EXISTS (SELECT 1 FROM visits WHERE visits.user_id = users.user_id AND campaign IS NOT NULL)

-- query self-join
SELECT count(*), sum(a.spent - b.spent) FROM visits AS a JOIN visits AS b ON a.visit_id = b.visit_id AND a.width >= b.width

-- query string-join
SELECT topic, count(*) FROM visits JOIN sites ON split_part(url, '/', 3) = host GROUP BY 1 ORDER BY 1

-- query sessions
SELECT count(*) FROM (SELECT seen_at, lag(seen_at) OVER (PARTITION BY user_id ORDER BY seen_at, visit_id) AS earlier FROM visits)
WHERE earlier IS NULL OR seen_at > earlier + INTERVAL '30' MINUTE

-- query running-total
SELECT max(total), avg(total) FROM (SELECT sum(spent) OVER (PARTITION BY site_id ORDER BY visit_id) AS total FROM visits)

-- query moving-average
SELECT max(recent) FROM (SELECT avg(seconds) OVER (ORDER BY visit_id ROWS 50 PRECEDING) AS recent FROM visits)

-- query set-operations
SELECT count(*) FROM (SELECT user_id FROM visits WHERE device = 'phone' INTERSECT SELECT user_id FROM visits WHERE device = 'desktop'
  EXCEPT SELECT user_id FROM users WHERE age > 60)

-- query rollup
SELECT device, campaign, count(*), sum(spent) FROM visits GROUP BY ROLLUP (device, campaign) ORDER BY 3 DESC, 4 LIMIT 20

-- query group-few
SELECT few_a, few_b, sum(v1) AS total FROM readings GROUP BY 1, 2 ORDER BY total DESC, 1, 2 LIMIT 10

-- query group-many
SELECT many_a, sum(v1) AS total, avg(v3) FROM readings GROUP BY 1 ORDER BY total DESC, 1 LIMIT 10

-- query group-sums
SELECT many_b, sum(v1) AS total, sum(v2), sum(v3), max(v1) - min(v2) FROM readings GROUP BY 1 ORDER BY total DESC, 1 LIMIT 10

-- query group-median
SELECT few_c, few_d, median(v3), stddev_samp(v3) FROM readings GROUP BY 1, 2 ORDER BY 1, 2 LIMIT 10

-- query group-correlation
SELECT few_b, few_c, power(corr(v1, v2), 2) FROM readings GROUP BY 1, 2 ORDER BY 1, 2 LIMIT 10

-- query group-top-two
SELECT count(*), sum(v3) FROM (SELECT v3, row_number() OVER (PARTITION BY many_b ORDER BY v3 DESC) AS place FROM readings) WHERE place <= 2

-- query group-everything
SELECT count(*), max(total) FROM (SELECT sum(v3) AS total, count(*) FROM readings GROUP BY few_a, few_b, many_a, few_c, few_d, many_b)

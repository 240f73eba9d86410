-- Statements as people write them for PostgreSQL. Those that are refused say what to write instead.
CREATE TABLE emp (id INTEGER, name VARCHAR, dept VARCHAR, salary DECIMAL(8, 2), hired DATE, boss INTEGER);
INSERT INTO emp VALUES (1, 'Ada King', 'eng', 120.50, '2019-03-15', NULL), (2, 'Bo Li', 'eng', 95.00, '2021-07-01', 1),
    (3, 'Cy Twombly', 'ops', 70.25, '2020-11-30', 1), (4, 'Di Ray', 'ops', NULL, '2023-01-09', 3), (5, 'Ed', NULL, 50.00, '2024-02-29', 3);
CREATE TABLE visit (id INTEGER, emp_id INTEGER, seen TIMESTAMP, url VARCHAR, ms INTEGER, tags VARCHAR[], props VARCHAR);
INSERT INTO visit VALUES (1, 1, '2024-03-01 09:15:00', 'https://a.example/x?id=7', 120, ARRAY['new', 'web'], '{"os": "mac", "n": 2, "l": [1, 2]}'),
    (2, 1, '2024-03-01 17:45:30', 'https://b.example/y', 340, ARRAY['web'], '{"os": "ios", "n": 5, "l": []}'),
    (3, 2, '2024-03-03 08:00:00', 'http://a.example/', 80, ARRAY['app', 'new', 'eu'], '{"os": "mac"}'),
    (4, 3, '2024-04-10 23:59:59', NULL, NULL, NULL, NULL);

SELECT DISTINCT ON (dept) dept, name FROM emp ORDER BY dept, salary DESC NULLS LAST;
--> eng | Ada King
--> ops | Cy Twombly
--> NULL | Ed
SELECT to_char(hired, 'YYYY-MM'), to_char(hired, 'FMMonth FMDD, YYYY'), to_char(hired, 'Dy') FROM emp;
--> 2019-03 | March 15, 2019 | Fri
--> 2021-07 | July 1, 2021 | Thu
--> 2020-11 | November 30, 2020 | Mon
--> 2023-01 | January 9, 2023 | Mon
--> 2024-02 | February 29, 2024 | Thu
SELECT to_char(salary, 'FM999,990.00') FROM emp WHERE id = 1;
--! TYPE_MISMATCH Write format
SELECT to_date('15/03/2024', 'DD/MM/YYYY'), '2024-03-15'::date + 7;
--> 2024-03-15 | 2024-03-22
SELECT date_trunc('week', seen)::date, count(*) FROM visit GROUP BY 1 ORDER BY 1;
--> 2024-02-26 | 3
--> 2024-04-08 | 1
SELECT extract(year FROM age('2024-06-01'::date, hired))::int FROM emp;
--> 5
--> 2
--> 3
--> 1
--> 0
SELECT extract(epoch FROM max(seen) - min(seen))::bigint / 3600 FROM visit;
--> 974
SELECT id FROM visit WHERE seen >= '2024-03-03'::timestamp - interval '1 day 8 hours';
--> 2
--> 3
--> 4
SELECT id FROM visit WHERE seen > now() - '100 years'::interval AND seen::date <> current_date;
--> 1
--> 2
--> 3
--> 4
SELECT d::date, count(v.id) FROM generate_series('2024-03-01'::timestamp, '2024-03-03', '1 day') d LEFT JOIN visit v ON v.seen::date = d::date GROUP BY 1 ORDER BY 1;
--> 2024-03-01 | 2
--> 2024-03-02 | 0
--> 2024-03-03 | 1
SELECT date_bin('15 minutes', seen, TIMESTAMP '2001-01-01') FROM visit;
--> 2024-03-01 09:15:00.000000
--> 2024-03-01 17:45:00.000000
--> 2024-03-03 08:00:00.000000
--> 2024-04-10 23:45:00.000000
SELECT round(avg(ms)::numeric, 1), round(100.0 * count(ms) / count(*), 1) FROM visit;
--> 180.0 | 75.0
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY ms), percentile_disc(0.9) WITHIN GROUP (ORDER BY ms) FROM visit;
--> 120.0 | 340
SELECT dept, string_agg(name, ', ' ORDER BY id), array_agg(id ORDER BY id DESC) FROM emp GROUP BY dept;
--> eng | Ada King, Bo Li | [2, 1]
--> ops | Cy Twombly, Di Ray | [4, 3]
--> NULL | Ed | [5]
SELECT count(*) FILTER (WHERE salary IS NULL), bool_or(boss IS NULL) FROM emp;
--> 1 | true
SELECT name FROM emp WHERE name ILIKE 'a%' OR name ~ '^[BC]. ' OR name !~* '[a-z] ';
--> Ada King
--> Bo Li
--> Cy Twombly
--> Ed
SELECT substring(name FROM 1 FOR 2), position(' ' IN name), initcap(lower(name)), split_part(name, ' ', 1) FROM emp;
--> Ad | 4 | Ada King | Ada
--> Bo | 3 | Bo Li | Bo
--> Cy | 3 | Cy Twombly | Cy
--> Di | 3 | Di Ray | Di
--> Ed | 0 | Ed | Ed
SELECT substring(url FROM '://([^/]+)') FROM visit;
--> a.example
--> b.example
--> a.example
--> NULL
SELECT regexp_replace(name, '(\w+) (\w+)', '\2, \1', 'g') FROM emp;
--> King, Ada
--> Li, Bo
--> Twombly, Cy
--> Ray, Di
--> Ed
SELECT name || ' #' || id, lpad(id::text, 3, '0'), left(name, -1), md5(name) = md5(name) FROM emp;
--> Ada King #1 | 001 | Ada Kin | true
--> Bo Li #2 | 002 | Bo L | true
--> Cy Twombly #3 | 003 | Cy Twombl | true
--> Di Ray #4 | 004 | Di Ra | true
--> Ed #5 | 005 | E | true
SELECT trim(BOTH 'x' FROM 'xaxx'), concat_ws('/', dept, name), nullif(dept, 'eng') FROM emp;
--> a | eng/Ada King | NULL
--> a | eng/Bo Li | NULL
--> a | ops/Cy Twombly | ops
--> a | ops/Di Ray | ops
--> a | Ed | NULL
SELECT id FROM emp WHERE id = ANY (ARRAY[1, 3]) AND dept <> ALL (ARRAY['hr', 'ops']);
--> 1
SELECT id FROM emp WHERE id = ANY ('{1,3}');
--> 1
--> 3
SELECT id FROM visit WHERE 'new' = ANY (tags) AND tags @> ARRAY['web']::varchar[];
--> 1
SELECT id, array_length(tags, 1), array_to_string(tags, '|'), tags[1:2] FROM visit;
--> 1 | 2 | new|web | [new, web]
--> 2 | 1 | web | [web]
--> 3 | 3 | app|new|eu | [app, new]
--> 4 | NULL | NULL | NULL
SELECT t.tag, t.n FROM visit, unnest(tags) WITH ORDINALITY AS t(tag, n) WHERE id = 3;
--> app | 1
--> new | 2
--> eu | 3
SELECT ARRAY(SELECT id FROM emp ORDER BY id DESC);
--> [5, 4, 3, 2, 1]
SELECT unnest(string_to_array('a,b,c', ',')), generate_series(1, 2);
--> a | 1
--> b | 2
--> c | NULL
SELECT props::jsonb ->> 'os', (props::jsonb -> 'l' ->> 0)::int FROM visit;
--> mac | 1
--> ios | NULL
--> mac | NULL
--> NULL | NULL
SELECT props::jsonb #>> '{l,1}' FROM visit;
--> 2
--> NULL
--> NULL
--> NULL
SELECT id FROM visit WHERE props::jsonb @> '{"os": "mac"}';
--! TYPE_MISMATCH Write json_exists
SELECT id, x::int FROM visit, jsonb_array_elements_text(props::jsonb -> 'l') AS t(x);
--> 1 | 1
--> 1 | 2
SELECT json_build_object('id', id, 'name', name) ->> 'name', jsonb_typeof(to_jsonb(id)) FROM emp WHERE id = 1;
--> Ada King | number
SELECT key, value FROM json_each_text('{"a": 1, "b": "x"}');
--> a | 1
--> b | x
SELECT e.name, v.ms FROM emp e LEFT JOIN LATERAL (SELECT ms FROM visit WHERE emp_id = e.id ORDER BY seen DESC LIMIT 1) v ON true;
--> Ada King | 340
--> Bo Li | 80
--> Cy Twombly | NULL
--> Di Ray | NULL
--> Ed | NULL
WITH RECURSIVE chain AS (SELECT id, name::text AS path FROM emp WHERE boss IS NULL UNION ALL SELECT e.id, c.path || ' > ' || e.name FROM emp e JOIN chain c ON e.boss = c.id) SELECT path FROM chain;
--> Ada King
--> Ada King > Bo Li
--> Ada King > Cy Twombly
--> Ada King > Cy Twombly > Di Ray
--> Ada King > Cy Twombly > Ed
SELECT id, ms - lag(ms) OVER w, ntile(2) OVER w FROM visit WINDOW w AS (ORDER BY seen);
--> 1 | NULL | 1
--> 2 | 220 | 1
--> 3 | -260 | 2
--> 4 | NULL | 2
SELECT dept, boss, sum(salary) FROM emp GROUP BY GROUPING SETS ((dept), (boss), ());
--> NULL | NULL | 335.75
--> NULL | NULL | 50.00
--> eng | NULL | 215.50
--> ops | NULL | 70.25
--> NULL | NULL | 120.50
--> NULL | 3 | 50.00
--> NULL | 1 | 165.25
SELECT name FROM emp ORDER BY salary DESC NULLS LAST OFFSET 1 ROWS FETCH NEXT 2 ROWS ONLY;
--> Bo Li
--> Cy Twombly
SELECT id FROM emp WHERE dept IS DISTINCT FROM 'eng' AND (boss, id) > (1, 2);
--> 3
--> 4
--> 5
SELECT id FROM emp WHERE id BETWEEN SYMMETRIC 4 AND 2;
--> 2
--> 3
--> 4
SELECT 7::int4 % 3, 2::int8 ^ 3, 1.5::float8, 't'::boolean, 'yes'::bool;
--> 1 | 8.0 | 1.5 | true | true
SELECT seen AT TIME ZONE 'UTC' AT TIME ZONE 'Europe/Paris' FROM visit WHERE id = 1;
--> 2024-03-01 10:15:00.000000
SELECT make_interval(days => 2) + seen FROM visit WHERE id = 1;
--! NOT_SUPPORTED Write INTERVAL n DAY
SELECT width_bucket(ms, 0, 400, 4), greatest(ms, 100), ceil(ms / 7.0)::int FROM visit WHERE ms IS NOT NULL;
--> 2 | 120 | 18
--> 4 | 340 | 49
--> 1 | 100 | 12
SELECT encode('abc'::bytea, 'hex'), length('\x0102'::bytea);
--> 616263 | 2
SELECT name FROM emp WHERE name SIMILAR TO '(Ada|Bo)%' AND NOT EXISTS (SELECT FROM visit WHERE emp_id = emp.id AND ms > 300);
--> Bo Li
SELECT regexp_split_to_table('a  b c', '\s+');
--> a
--> b
--> c
SELECT (hired, hired + 400) OVERLAPS (DATE '2020-01-01', DATE '2021-01-01') FROM emp;
--> true
--> false
--> true
--> false
--> false
SELECT count(DISTINCT (dept, boss)), sum(CASE WHEN salary > 60 THEN 1 ELSE 0 END), sum((id > 2)::int) FROM emp WHERE dept IS NOT NULL AND boss IS NOT NULL;
--> 3 | 2 | 2

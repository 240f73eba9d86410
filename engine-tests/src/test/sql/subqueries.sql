CREATE TABLE team (id INT, size INT);
INSERT INTO team VALUES (1, 2), (2, 0), (3, 1), (NULL, 5);
CREATE TABLE goal (team INT, minute INT);
INSERT INTO goal VALUES (1, 10), (1, 80), (3, NULL), (NULL, 45);

-- An aggregate without keys has a row even when nothing matches.
SELECT id, (SELECT count(*) FROM goal WHERE team = id), (SELECT count(*) + 1 FROM goal WHERE team = id HAVING count(*) < 2) FROM team;
--> 1 | 2 | NULL
--> 2 | 0 | 1
--> 3 | 1 | 2
--> NULL | 0 | 1

SELECT id FROM team WHERE (SELECT coalesce(sum(minute), -1) FROM goal WHERE team = id) < 0;
--> 2
--> 3
--> NULL

SELECT id, (SELECT count(*) FROM goal WHERE team = id GROUP BY team) FROM team;
--> 1 | 2
--> 2 | NULL
--> 3 | 1
--> NULL | NULL

SELECT count(*) FROM team WHERE EXISTS (SELECT min(minute) FROM goal WHERE team = id);
--> 4

SELECT id, (SELECT count(*) FROM goal WHERE team < id OR id IS NULL) FROM team;
--> 1 | 0
--> 2 | 2
--> 3 | 2
--> NULL | 4

SELECT id, (SELECT minute FROM goal WHERE team = id ORDER BY minute DESC LIMIT 1) FROM team;
--> 1 | 80
--> 2 | NULL
--> 3 | NULL
--> NULL | NULL

SELECT id, (SELECT id + size) FROM team WHERE id = 1;
--> 1 | 3

SELECT (SELECT minute FROM goal WHERE team = id) FROM team;
--! TOO_MANY_ROWS

SELECT (SELECT minute FROM goal WHERE team = id) FROM team WHERE id > 1;
--> NULL
--> NULL

-- IN and the quantifiers have three truth values.
SELECT id, id IN (SELECT team FROM goal), id NOT IN (SELECT team FROM goal WHERE team > 0), id IN (SELECT team FROM goal WHERE false) FROM team;
--> 1 | true | false | false
--> 2 | NULL | true | false
--> 3 | true | false | false
--> NULL | NULL | NULL | false

SELECT id FROM team WHERE id NOT IN (SELECT team FROM goal);

SELECT id, 10 IN (SELECT minute FROM goal WHERE team = id) FROM team;
--> 1 | true
--> 2 | false
--> 3 | NULL
--> NULL | false

SELECT id, 50 > ALL (SELECT minute FROM goal WHERE team = id), 50 < ANY (SELECT minute FROM goal WHERE team = id) FROM team;
--> 1 | false | true
--> 2 | true | false
--> 3 | NULL | NULL
--> NULL | true | false

SELECT id, (id, 10) IN (SELECT team, minute FROM goal) FROM team;
--> 1 | true
--> 2 | false
--> 3 | NULL
--> NULL | NULL

SELECT id FROM team WHERE (id, 80) = (SELECT team, max(minute) FROM goal WHERE team = 1 GROUP BY team);
--> 1

SELECT id FROM team WHERE id IN ((SELECT 1) UNION (SELECT 2)) AND ((SELECT 1) + 1) = 2;
--> 1
--> 2

-- Correlation reaches through any depth and any operator.
SELECT id FROM team t WHERE EXISTS (SELECT 1 FROM goal g WHERE EXISTS (SELECT 1 FROM goal WHERE team = t.id AND minute > g.minute));
--> 1

SELECT id, (SELECT count(*) FROM (SELECT minute FROM goal WHERE team = id UNION SELECT size)) FROM team;
--> 1 | 3
--> 2 | 1
--> 3 | 2
--> NULL | 1

SELECT id, (SELECT max(place) FROM (SELECT row_number() OVER (ORDER BY minute) place FROM goal WHERE team <= id)) FROM team;
--> 1 | 2
--> 2 | 2
--> 3 | 3
--> NULL | NULL

SELECT id, (WITH own AS (SELECT * FROM goal WHERE team = id) SELECT count(*) FROM own a, own b) FROM team;
--> 1 | 4
--> 2 | 0
--> 3 | 1
--> NULL | 0

SELECT id, (SELECT count(g.minute) FROM team x LEFT JOIN goal g ON g.team = x.id AND x.id = t.id) FROM team t;
--> 1 | 2
--> 2 | 0
--> 3 | 0
--> NULL | 0

SELECT id FROM team WHERE id IS NOT NULL ORDER BY (SELECT count(*) FROM goal WHERE team = id);
--> 2
--> 3
--> 1

-- With grouping.
SELECT team, (SELECT size FROM team WHERE id = goal.team), sum((SELECT size FROM team WHERE id = goal.team)) FROM goal GROUP BY team;
--> 1 | 2 | 4
--> 3 | 1 | 1
--> NULL | NULL | NULL

SELECT team FROM goal g GROUP BY team HAVING EXISTS (SELECT 1 FROM team WHERE size = count(g.minute) AND id = g.team);
--> 1

SELECT (SELECT max(minute)) FROM goal;
--> 80

SELECT team, (SELECT count(*) FROM team WHERE id = goal.team) FROM goal WHERE team = 1 GROUP BY ROLLUP (team);
--> 1 | 1
--> NULL | 0

SELECT (SELECT minute) FROM goal GROUP BY team;
--! INVALID_QUERY minute must be in GROUP BY

-- A subquery in a branch that is not taken raises nothing.
SELECT id, CASE WHEN id <> 1 THEN (SELECT team FROM goal WHERE team = id) END FROM team;
--> 1 | NULL
--> 2 | NULL
--> 3 | 3
--> NULL | NULL

SELECT CASE WHEN size > 9 THEN (SELECT minute FROM goal) ELSE 0 END FROM team WHERE id = 1;
--> 0

SELECT id, CASE WHEN size = 0 THEN -1 ELSE (SELECT sum(minute) / size FROM goal) END FROM team;
--> 1 | 67
--> 2 | -1
--> 3 | 135
--> NULL | 27

SELECT if(size < 0, (SELECT count(*) FROM goal WHERE 1 / (minute - 10) > 0)), coalesce(size, (SELECT 1 / 0)) FROM team WHERE id = 1;
--> NULL | 2

SELECT id, size = 0 OR 10 / size IN (SELECT minute FROM goal WHERE minute > 0) FROM team;
--> 1 | false
--> 2 | true
--> 3 | true
--> NULL | false

SELECT id FROM team WHERE size <> 0 AND (SELECT 10 / size) = 10;
--> 3

SELECT id, CASE WHEN id = 3 THEN (SELECT sum(9223372036854775807) FROM goal WHERE team = id) END FROM team WHERE id IN (1, 3);
--> 1 | NULL
--> 3 | 9223372036854775807

SELECT max(CASE WHEN size > 9 THEN (SELECT sum(9223372036854775807) FROM goal) END),
       max(CASE WHEN size > 9 THEN (SELECT max(tile) FROM (SELECT ntile(team - 1) OVER () AS tile FROM goal)) END),
       max(CASE WHEN size > 9 THEN (WITH RECURSIVE endless (n) AS (SELECT 1 UNION ALL SELECT n FROM endless) SELECT max(n) FROM endless) END)
FROM team;
--> NULL | NULL | NULL

SELECT size, CASE WHEN size > 0 THEN (WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 10 / size FROM r WHERE n < 7) SELECT max(n) FROM r) END FROM team;
--> 2 | 10
--> 0 | NULL
--> 1 | 10
--> 5 | 8

SELECT size, if(size > 0, (SELECT max(if(minute > 40, (SELECT sum(range + 90 / size + 90 / (minute - 10)) FROM range(2)))) FROM goal)) FROM team WHERE id < 3;
--> 2 | 95
--> 0 | NULL

SELECT CASE WHEN size = 0 THEN (SELECT 1 / size) END FROM team;
--! DIVISION_BY_ZERO

SELECT (SELECT team, minute FROM goal);
--! INVALID_QUERY must have one column

SELECT 1 IN (SELECT team, minute FROM goal);
--! TYPE_MISMATCH has 2 columns

-- Two aggregations of nothing differ in their types alone.
SELECT (SELECT min(id) FROM team WHERE false), (SELECT min(CAST(id AS VARCHAR)) FROM team WHERE false);
--> NULL | NULL

SELECT DISTINCT if(size > 9, (WITH c AS (SELECT 1 / size AS z FROM team) SELECT max(a.z) FROM c a, c b)), if(size > 9, (SELECT max(a) FROM (VALUES 1 / 0) v (a))) FROM team;
--> NULL | NULL

SELECT id, (SELECT count(*) FROM team a FULL JOIN team b ON a.id = b.id + t.id) FROM team t;
--> 1 | 6
--> 2 | 7
--> 3 | 8
--> NULL | 8

-- A row is IN where one is equal, and else unknown where one differs in no field that both have.
CREATE TABLE digit AS FROM (VALUES (1), (2), (NULL)) v (d);
CREATE TABLE triple AS SELECT a.d AS a, b.d AS b, c.d AS c FROM digit a, digit b, digit c;
CREATE TABLE sought (x INT, y INT, z INT);
CREATE VIEW verdict AS
SELECT (a, b, c) IN (TABLE sought) AS found,
       CASE WHEN EXISTS (FROM sought WHERE a = x AND b = y AND c = z) THEN true
            WHEN NOT EXISTS (FROM sought WHERE coalesce(a = x AND b = y AND c = z, true)) THEN false END AS defined
FROM triple;

SELECT found, defined, count(*) FROM verdict GROUP BY ALL;
--> false | false | 27

INSERT INTO sought VALUES (1, 1, 1);
SELECT found, defined, count(*) FROM verdict GROUP BY ALL;
--> true | true | 1
--> NULL | NULL | 7
--> false | false | 19

INSERT INTO sought VALUES (2, NULL, 1), (NULL, 2, 2);
SELECT found, defined, count(*) FROM verdict GROUP BY ALL;
--> true | true | 1
--> NULL | NULL | 22
--> false | false | 4

SELECT * FROM triple WHERE (a, b, c) NOT IN (TABLE sought);
--> 1 | 1 | 2
--> 1 | 2 | 1
--> 2 | 1 | 2
--> NULL | 1 | 2

SELECT id, 10 IN (SELECT minute FROM goal WHERE team = id), 11 NOT IN (SELECT minute FROM goal WHERE team IS NOT DISTINCT FROM id),
       nullif(size, size) IN (SELECT minute FROM goal WHERE team = id) FROM team;
--> 1 | true | true | NULL
--> 2 | false | true | false
--> 3 | NULL | NULL | NULL
--> NULL | false | true | false

SELECT id, (SELECT count(*) FROM digit WHERE (d, id) NOT IN (VALUES (1, 1), (2, 3))) FROM team;
--> 1 | 1
--> 2 | 3
--> 3 | 1
--> NULL | 0

-- A subquery within a subquery reads a definition that depends on the outermost row.
SELECT id, (WITH later AS (FROM goal WHERE team >= id) SELECT sum((SELECT count(*) FROM later WHERE minute > 20 * d)) FROM digit) FROM team;
--> 1 | 2
--> 2 | 0
--> 3 | 0
--> NULL | 0

-- An offset of NULL skips nothing.
SELECT (SELECT minute FROM goal WHERE team = id ORDER BY minute LIMIT 1 OFFSET NULL) FROM team WHERE id = 1;
--> 10

-- ARRAY(query) keeps the query's order, and is empty without rows.
SELECT i, ARRAY(SELECT j FROM range(4) AS b(j) WHERE j < i ORDER BY j DESC LIMIT 2) FROM range(4) AS a(i) ORDER BY 1;
--> 0 | []
--> 1 | [0]
--> 2 | [1, 0]
--> 3 | [2, 1]
SELECT ARRAY(WITH w AS (SELECT range AS r FROM range(5)) SELECT a.r FROM w a JOIN w b USING (r) ORDER BY -a.r LIMIT 3 OFFSET 1);
--> [3, 2, 1]
SELECT ARRAY(SELECT 2 UNION SELECT 1 UNION SELECT NULL ORDER BY 1 NULLS FIRST), cardinality(ARRAY(FROM range(9)));
--> [NULL, 1, 2] | 9
SELECT ARRAY(SELECT range FROM range(6) ORDER BY range / 2 DESC, range FETCH FIRST 3 ROWS WITH TIES);
--> [4, 5, 2]
SELECT ARRAY(SELECT 1, 2);
--! INVALID_QUERY one column

-- A subquery that can fail runs only for the outer values of the rows that reach it, and not at all if none does.
CREATE TABLE divisor (d INTEGER);
INSERT INTO divisor VALUES (0), (2), (NULL), (5);
SELECT count(*) FROM divisor WHERE d IS NULL OR d >= 0 OR d IN (SELECT 10 / d FROM divisor);
--> 4
SELECT count(*) FROM divisor WHERE d IS NULL OR d < 5 OR d IN (SELECT 10 / d FROM divisor);
--! DIVISION_BY_ZERO
SELECT d, CASE WHEN d <> 0 THEN d IN (SELECT 10 / a.d FROM divisor UNION ALL SELECT 5) END FROM divisor a;
--> 0 | NULL
--> 2 | false
--> NULL | NULL
--> 5 | true
SELECT d, CASE WHEN d <> 0 THEN (SELECT count(*) FROM divisor b WHERE b.d < 10 / a.d) ELSE -1 END FROM divisor a;
--> 0 | -1
--> 2 | 2
--> NULL | -1
--> 5 | 1
SELECT d, CASE WHEN d < 5 THEN d + 1 > ALL (SELECT d - 4 FROM divisor WHERE d IS NOT NULL) END FROM divisor;
--> 0 | false
--> 2 | true
--> NULL | NULL
--> 5 | NULL

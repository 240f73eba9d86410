CREATE TABLE account (id INT NOT NULL, owner VARCHAR, balance DECIMAL(6, 2));
INSERT INTO account VALUES (1, 'ann', 10), (2, 'bob', 20.5), (3, NULL, '7.25');
--> 3

INSERT INTO account (balance, id) SELECT balance * 2, id + 10 FROM account WHERE id < 3;
--> 2

SELECT * FROM account WHERE id > 10;
--> 11 | NULL | 20.00
--> 12 | NULL | 41.00

-- Every assignment reads the old row, and every subquery the old table.
UPDATE account a SET id = id + 100, balance = id + (SELECT count(*) FROM account b WHERE b.id < a.id) WHERE owner IS NOT NULL;
--> 2

SELECT id, balance FROM account ORDER BY id;
--> 3 | 7.25
--> 11 | 20.00
--> 12 | 41.00
--> 101 | 1.00
--> 102 | 3.00

-- A row whose condition is NULL stays, and its assignments are not evaluated.
UPDATE account SET balance = 1 / (id - 3) WHERE owner = 'nobody';
--> 0

DELETE FROM account WHERE owner <> 'ann';
--> 1

DELETE FROM account WHERE balance > (SELECT avg(balance) FROM account);
--> 2

-- A statement that fails changes nothing.
INSERT INTO account VALUES (5, 'x', 1), (NULL, 'y', 2);
--! NULL_NOT_ALLOWED id

INSERT INTO account SELECT range, 'z', range * 100 FROM range(5000);
--! NUMERIC_OVERFLOW

UPDATE account SET id = nullif(id, 101);
--! NULL_NOT_ALLOWED id

DELETE FROM account WHERE 1 / (id - 101) = 0;
--! DIVISION_BY_ZERO

SELECT id FROM account;
--> 3
--> 101

INSERT INTO account VALUES (1, 2, 3);
--! TYPE_MISMATCH Column owner is VARCHAR, but the value is INTEGER

INSERT INTO account VALUES (1, 'a');
--! TYPE_MISMATCH has 2 values, but should have 3

INSERT INTO account (id, onwer) VALUES (1, 'a');
--! COLUMN_NOT_FOUND Did you mean owner?

UPDATE account SET id = 1, ID = 2;
--! AMBIGUOUS_NAME twice

DELETE FROM tpch.tiny.nation;
--! NOT_SUPPORTED read-only

TRUNCATE TABLE account;
--> 2

SELECT count(*) FROM account;
--> 0

CREATE TABLE diary (day DATE);
INSERT INTO diary SELECT '2024-02-29' FROM range(2);
--> 2

INSERT INTO diary VALUES TIMESTAMP '2024-02-29 12:00:00';
--! TYPE_MISMATCH Column day is DATE

SELECT lag(day, 1, '2000-01-01') OVER () FROM diary;
--> 2000-01-01
--> 2024-02-29

-- A few deleted rows stay in their chunks. No later statement may see them.
CREATE TABLE holes AS SELECT i, 'w' || i % 7 AS word FROM range(40000) AS t(i);
DELETE FROM holes WHERE i % 10 = 0;
--> 4000

DELETE FROM holes WHERE i % 20 < 2;
--> 2000

ALTER TABLE holes ADD COLUMN n INTEGER;
ALTER TABLE holes DROP COLUMN word;
UPDATE holes SET n = 1 WHERE i < 23;
--> 18

SELECT count(*) || ' ' || count(n) || ' ' || min(i) || ' ' || count(*) FILTER (WHERE i % 10 = 0) FROM holes;
--> 34000 18 2 0

SELECT count(*) FROM holes WHERE i BETWEEN 39980 AND 39981;
--> 0

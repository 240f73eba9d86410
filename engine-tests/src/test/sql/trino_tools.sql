-- The kinds of statement that dbt-trino, Superset and SQLAlchemy send to a Trino server.
create schema if not exists "memory"."shop";
create table "memory"."shop"."sale" (id bigint comment 'The key', cents integer) comment 'Till rolls';
create or replace view "memory"."shop"."large" security definer as select * from memory.shop.sale where cents > 100;
create or replace view "memory"."shop"."large" security invoker as select id from memory.shop.sale where cents > 100;
create view v security nobody as select 1;
--! SYNTAX_ERROR INVOKER

SELECT t.table_name, t.table_type, m.name FROM memory.INFORMATION_SCHEMA.tables t
LEFT JOIN system.metadata.materialized_views m ON (m.catalog_name, m.schema_name, m.name) = (t.table_catalog, t.table_schema, t.table_name)
WHERE t.table_schema = 'shop' ORDER BY 1;
--> large | VIEW | NULL
--> sale | BASE TABLE | NULL
SELECT table_name, comment FROM system.metadata.table_comments WHERE catalog_name = 'memory' AND schema_name = 'shop' ORDER BY 1;
--> large | NULL
--> sale | Till rolls
SELECT catalog_name FROM system.metadata.table_comments WHERE comment LIKE 'Till%';
--> memory
SELECT column_name, comment FROM information_schema.columns WHERE table_name = 'sale' ORDER BY ordinal_position;
--> id | The key
--> cents | NULL
SELECT catalog_name FROM system.metadata.catalogs WHERE catalog_name IN ('memory', 'system') ORDER BY 1;
--> memory
--> system
SELECT DISTINCT node_version = version FROM system.runtime.nodes;
--> true

explain (type validate) select id from shop.large;
--> true
EXPLAIN (FORMAT TEXT, TYPE VALIDATE) INSERT INTO shop.sale VALUES (1, 2);
--> true
SELECT count(*) FROM shop.sale;
--> 0
EXPLAIN (TYPE VALIDATE) SELECT cents FROM shop.large;
--! COLUMN_NOT_FOUND cents
EXPLAIN (TYPE IO, FORMAT JSON) SELECT 1;
--! NOT_SUPPORTED TYPE LOGICAL

SET SESSION query_max_run_time = '2h';
SET SESSION task_concurrency = 4;
SET SESSION join_distribution_type = 'nearby';
--! INVALID_ARGUMENT automatic, broadcast or partitioned
RESET SESSION query_max_run_time;
CALL system.runtime.kill_query(message => 'stop');
--! INVALID_QUERY kill_query(query_id, message)

-- A row that is cast is a row of VALUES, but in parentheses a cell.
VALUES CAST(ROW(1, 'TruE') AS ROW(DOUBLE, BOOLEAN)), ROW(2e0, false);
--> 1.0 | true
--> 2.0 | false
SELECT r.b FROM (VALUES (CAST(ROW(1, 2) AS ROW(a INTEGER, b INTEGER)))) AS t(r);
--> 2
SELECT to_hex(checksum(0));
--> 9D2D16796C5091EA
SELECT json_array('{"a": 1, "b": {"c": 1, "c": 3}, "a": 2}' FORMAT JSON);
--> [{"a":2,"b":{"c":3}}]

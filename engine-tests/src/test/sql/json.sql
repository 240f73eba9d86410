-- The type JSON, its casts and operators, and the functions of SQL/JSON.
CREATE TABLE doc (id INTEGER, j JSON, s VARCHAR);
INSERT INTO doc VALUES
    (1, '{"name": "Ada", "age": 36, "tags": ["x", "y"], "address": {"city": "Paris", "zip": null}, "items": [{"n": 1, "p": 2.5}, {"n": 3, "p": 1}]}', '{"a": "q\"é"}'),
    (2, '{"name": "Bo", "age": "41", "tags": [], "items": [{"n": 7}]}', '[10, 20, 30]'),
    (3, 'null', '"text"'),
    (4, NULL, NULL);
INSERT INTO doc VALUES (5, '{broken', NULL);
--! INVALID_CAST as JSON

SELECT j -> 'name', j ->> 'name', j -> 'tags' -> 0, j -> 'tags' ->> -1, j ->> 'address', j -> 'address' ->> 'zip', j ->> 'absent' FROM doc;
--> "Ada" | Ada | "x" | y | {"city":"Paris","zip":null} | NULL | NULL
--> "Bo" | Bo | NULL | NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
SELECT s -> 'a', s ->> 'a', s -> 1, s ->> -1, s ->> 7, d.s ->> '$.a' FROM doc d;
--> "q\"é" | q"é | NULL | NULL | NULL | q"é
--> NULL | NULL | 20 | 30 | NULL | NULL
--> NULL | NULL | NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL | NULL | NULL
SELECT id FROM doc WHERE (j ->> 'age')::INTEGER > 40 OR j -> 'address' ->> 'city' = 'Paris';
--> 1
--> 2
SELECT coalesce(j ->> 'name', 'none'), upper(j ->> 'name') || '!', filter([j], x -> x ->> 'name' = 'Bo') <> [] FROM doc WHERE id IN (2, 3);
--> Bo | BO! | true
--> none | NULL | false
SELECT j ->> k, j -> k FROM doc d, (VALUES 'name', 'a.b') AS v(k) WHERE id = 1;
--> Ada | "Ada"
--> NULL | NULL
SELECT json_extract(j, '$.items[*].n'), json_extract_string(j, '$.tags[*]'), j -> '$.address.*', json_extract(j, '$.items[-1].n'), json_extract(j, '$.tags[#-2]') FROM doc;
--> [1, 3] | [x, y] | ["Paris", null] | 3 | "x"
--> [7] | [] | [] | 7 | NULL
--> [] | [] | [] | NULL | NULL
--> NULL | NULL | NULL | NULL | NULL
SELECT json_extract_string(j, '$.address'), json_array_length(j, '$.tags'), json_keys(j, '$.address') FROM doc WHERE id = 1;
--> {"city":"Paris","zip":null} | 2 | [city, zip]
SELECT get_json_object(j, '$.items[*].n'), get_json_object(j, '$.tags'), json_array_get(s, 0), json_extract_path_text(j, 'items', '0', 'n'), json_typeof(j -> 'age') FROM doc WHERE id < 3;
--> [1,3] | ["x","y"] | NULL | 1 | number
--> 7 | [] | 10 | 7 | string
SELECT json_extract_scalar(j, '$.tags[*]') FROM doc;
--! INVALID_ARGUMENT take wildcards
SELECT id, value ->> 'n' FROM doc, json_array_elements(j -> 'items');
--> 1 | 1
--> 1 | 3
--> 2 | 7
SELECT json_array_elements_text(j -> 'tags') FROM doc;
--> x
--> y
SELECT j.name FROM doc;
--! COLUMN_NOT_FOUND

-- CAST converts the value, and :: the text.
SELECT CAST(json_extract('{"a":"x"}', '$.a') AS VARCHAR), CAST(JSON 'null' AS VARCHAR), CAST(JSON '1.50' AS VARCHAR), CAST(JSON '[1, "a"]' AS VARCHAR), CAST(s -> 'a' AS VARCHAR) FROM doc WHERE id = 1;
--> x | NULL | 1.50 | [1,"a"] | q"é
SELECT CAST('{"a": 1}' AS JSON), '{"a": 1}'::JSON, CAST('[1 ]' AS JSONB), (JSON '"x"')::TEXT, 1.50::JSON, NULL::JSON;
--> "{\"a\": 1}" | {"a":1} | [1] | "x" | 1.50 | NULL
SELECT CAST(j -> 'age' AS INTEGER), CAST(j -> 'age' AS DOUBLE), CAST(j -> 'tags' AS VARCHAR[]), CAST(j -> 'address' AS MAP(VARCHAR, VARCHAR)) FROM doc;
--> 36 | 36.0 | [x, y] | {city=Paris, zip=NULL}
--> 41 | 41.0 | [] | NULL
--> NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL
SELECT CAST(j AS ROW(NAME VARCHAR, items ARRAY(ROW(n INTEGER, p DECIMAL(3, 1))), tags JSON)) FROM doc WHERE id < 4;
--> {NAME=Ada, items=[{n=1, p=2.5}, {n=3, p=1.0}], tags=["x","y"]}
--> {NAME=Bo, items=[{n=7, p=NULL}], tags=[]}
--> NULL
SELECT CAST(JSON '[true, 12.5, "7", null, 1e2]' AS BIGINT[]), CAST(JSON '[0, 0.5, "false"]' AS BOOLEAN[]), CAST(JSON '[1, "a"]' AS ROW(INTEGER, VARCHAR)), CAST(JSON '{"1": "2024-01-02"}' AS MAP(INTEGER, DATE));
--> [1, 13, 7, NULL, 100] | [false, true, false] | {1, a} | {1=2024-01-02}
SELECT CAST(ARRAY[1, NULL] AS JSON), CAST(MAP {'a': [DATE '2024-01-02']} AS JSON), CAST({'k': JSON '[1]', 'd': nan()} AS JSON), CAST(ARRAY['a'] AS JSON[]), CAST(ARRAY[JSON '"a"'] AS VARCHAR[]);
--> [1,null] | {"a":["2024-01-02"]} | {"k":[1],"d":"NaN"} | ["a"] | [a]
SELECT CAST(JSON '{"a": 1}' AS INTEGER[]);
--! INVALID_CAST Cannot cast the JSON object
SELECT CAST(JSON '300' AS TINYINT);
--! INVALID_CAST
SELECT CAST(JSON '1e999999999' AS BIGINT);
--! NUMERIC_OVERFLOW
SELECT TRY_CAST(j -> 'name' AS INTEGER), TRY_CAST(j -> 'tags' AS INTEGER[]) FROM doc WHERE id = 1;
--> NULL | NULL
SELECT from_json(j, '{"name": "VARCHAR", "tags": ["VARCHAR"], "items": [{"n": "INTEGER"}], "address": "INTEGER"}') FROM doc;
--> {name=Ada, tags=[x, y], items=[{n=1}, {n=3}], address=NULL}
--> {name=Bo, tags=[], items=[{n=7}], address=NULL}
--> NULL
--> NULL
SELECT from_json(j, 'name STRING, items ARRAY<STRUCT<n: INT>>').items[1].n, from_json(s, 'array<int>'), from_json('{', 'a INT') FROM doc WHERE id < 3;
--> 1 | NULL | NULL
--> 7 | [10, 20, 30] | NULL
SELECT from_json(s, 'a INTEGRAL') FROM doc;
--! INVALID_ARGUMENT is not a schema

-- JSON is a string wherever one is needed.
SELECT length(j -> 'name'), j -> 'name' = '"Ada"', 'is ' || (j -> 'age'), coalesce(j -> 'absent', 'none'), typeof(j -> 'name'), typeof(json_format(j)) FROM doc WHERE id = 1;
--> 5 | true | is 36 | none | json | varchar
UPDATE doc SET s = j -> 'tags' WHERE id = 2;
SELECT s FROM doc WHERE id = 2;
--> []
SELECT JSON '{"a": 1, "b": [{"c": 2, "d": 3}]}' = JSON '{"b": [{"d": 3, "c": 2}], "a": 1}', JSON '[1, 2]' = JSON '[2, 1]', JSON '{"a":1,"b":2}' IN (JSON '1', JSON '{"b":2,"a":1}');
--> true | false | true
SELECT j -> 'tags', count(*) FROM doc GROUP BY 1;
--> ["x","y"] | 1
--> [] | 1
--> NULL | 2
SELECT '{"a": 1}' IS JSON, '{a}' IS JSON, '1 2' IS NOT JSON;
--> true | false | true

-- Constructors and aggregates
SELECT json_object('id', id, 'name', j ->> 'name', 'tags', j -> 'tags', 's', s, 'n', [id]), json_object() FROM doc WHERE id <> 2;
--> {"id":1,"name":"Ada","tags":["x","y"],"s":"{\"a\": \"q\\\"é\"}","n":[1]} | {}
--> {"id":3,"name":null,"tags":null,"s":"\"text\"","n":[3]} | {}
--> {"id":4,"name":null,"tags":null,"s":null,"n":[4]} | {}
SELECT json_object('a' : 1.50, KEY 'b' VALUE NULL, 'c' VALUE '[1 ]' FORMAT JSON), json_object('a' : NULL, 'b' : true ABSENT ON NULL);
--> {"a":1.50,"b":null,"c":[1]} | {"b":true}
SELECT json_array(1, NULL, 'a'), json_array(NULL, json_array() NULL ON NULL), json_build_array(NULL, DATE '2024-01-02'), typeof(json_array(1 RETURNING VARCHAR));
--> [1,"a"] | [null,[]] | [null,"2024-01-02"] | varchar
SELECT json_object(s : 1) FROM doc;
--! NULL_NOT_ALLOWED key
SELECT to_json({'a': [1, 2], 'j': j -> 'tags'}), to_json(d) FROM (SELECT id, j FROM doc WHERE id = 2) d;
--> {"a":[1,2],"j":[]} | {"id":2,"j":{"name":"Bo","age":"41","tags":[],"items":[{"n":7}]}}
SELECT json_agg(j -> 'name' ORDER BY id), json_arrayagg(j ->> 'name' ORDER BY id DESC), json_objectagg(j ->> 'name' : id ORDER BY id), json_group_array(id) FILTER (WHERE false) FROM doc;
--> ["Ada","Bo",null,null] | ["Bo","Ada"] | {"Ada":1,"Bo":2} | NULL

-- Paths
SELECT json_value(j, '$.name'), json_value(j, 'lax $.address.zip'), json_value(j, '$.tags'), json_value(j, '$.items.n'), json_value(j, '$.age' RETURNING INTEGER) FROM doc;
--> Ada | NULL | NULL | NULL | 36
--> Bo | NULL | NULL | 7 | 41
--> NULL | NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL | NULL
SELECT json_value(j, 'lax $.tags[0]' DEFAULT 'empty' ON EMPTY DEFAULT 'error' ON ERROR), json_value(j, 'strict $.tags[0]' DEFAULT 'empty' ON EMPTY DEFAULT 'error' ON ERROR),
    json_value(j, '$.name' RETURNING INTEGER DEFAULT -id ON ERROR), json_value(j, '$.name' DEFAULT CAST(1 / (id - 1) AS VARCHAR) ON EMPTY) FROM doc;
--> x | x | -1 | Ada
--> empty | error | -2 | Bo
--> empty | error | NULL | 0
--> NULL | NULL | NULL | NULL
SELECT json_value('{"a": 1', '$.a'), json_value('{"a": 1, "a": 2}', '$.a'), json_value('{"a": 1, "a": 2}', '$["a"]');
--> NULL | 1 | 1
SELECT json_value(j, 'strict $.absent' ERROR ON ERROR) FROM doc WHERE id = 1;
--! INVALID_ARGUMENT has no member 'absent'
SELECT json_value(j, '$.absent' ERROR ON EMPTY) FROM doc;
--! INVALID_ARGUMENT finds nothing
SELECT json_value(j, '$.name[') FROM doc;
--! INVALID_ARGUMENT is not a JSON path
SELECT json_value(j, '$x') FROM doc;
--! INVALID_QUERY PASSING
SELECT json_query(j, '$.tags'), json_query(j, '$.items[*].n'), json_query(j, '$.items[*].n' WITH WRAPPER), json_query(j, '$.tags' WITH CONDITIONAL ARRAY WRAPPER),
    json_query(j, '$.name' OMIT QUOTES), json_query(j, '$.no' EMPTY OBJECT ON EMPTY), json_query(j, '$.tags' RETURNING VARCHAR[]) FROM doc WHERE id = 1;
--> ["x","y"] | NULL | [1,3] | ["x","y"] | Ada | {} | [x, y]
SELECT p, json_query('{"a": [1, 2, 3, 4], "o": {"k": "Vee", "a": null}, "n": -1.5}', p PASSING 2 AS two, '{"m": [3]}' FORMAT JSON AS j WITH WRAPPER) FROM (VALUES
    '$.a[last]', '$.a[0, 2 to last]', '$.a[$two - 1]', '$.a[9]', 'strict $.a[9]', '$.o.*', '$..a', '$.n[0]', '$.a ? (@ > $two)', '$.a ? (@ == $j.m || @ < 2)',
    '$.a ? (!(@ >= 2 && @ <= 3))', '$.a ? ((@ + 1) * 2 == 6)', '$.o ? (@.k starts with "V").k', '$.o.k ? (@ like_regex "^v" flag "i")', '$.o ? (exists(@.z))',
    '$.o.k ? ((@ > 1) is unknown)', '$.o.a ? (@ == null)', '$.a.size()', '$.o.type()', '$.n.abs().ceiling()', '-$.a[0 to 1]', '$.n * 2 + 7 / 2', '$.a + 1', '$.o.keyvalue().name') AS v(p);
--> $.a[last] | [4]
--> $.a[0, 2 to last] | [1,3,4]
--> $.a[$two - 1] | [2]
--> $.a[9] | NULL
--> strict $.a[9] | NULL
--> $.o.* | ["Vee",null]
--> $..a | [[1,2,3,4],null]
--> $.n[0] | [-1.5]
--> $.a ? (@ > $two) | [3,4]
--> $.a ? (@ == $j.m || @ < 2) | [1,3]
--> $.a ? (!(@ >= 2 && @ <= 3)) | [1,4]
--> $.a ? ((@ + 1) * 2 == 6) | [2]
--> $.o ? (@.k starts with "V").k | ["Vee"]
--> $.o.k ? (@ like_regex "^v" flag "i") | ["Vee"]
--> $.o ? (exists(@.z)) | NULL
--> $.o.k ? ((@ > 1) is unknown) | ["Vee"]
--> $.o.a ? (@ == null) | [null]
--> $.a.size() | [4]
--> $.o.type() | ["object"]
--> $.n.abs().ceiling() | [2]
--> -$.a[0 to 1] | [-1,-2]
--> $.n * 2 + 7 / 2 | [0.0]
--> $.a + 1 | NULL
--> $.o.keyvalue().name | ["k","a"]
SELECT json_exists(j, '$.address'), json_exists(j, '$.items ? (@.n > $least)' PASSING 5 AS least), json_exists(j, 'strict $.address' UNKNOWN ON ERROR) FROM doc;
--> true | false | true
--> false | true | NULL
--> false | false | NULL
--> NULL | NULL | NULL

SELECT id, i.* FROM doc, JSON_TABLE(j, '$.items[*]' COLUMNS (place FOR ORDINALITY, N INTEGER, price DECIMAL(3, 1) PATH '$.p' DEFAULT 0 ON EMPTY, priced BOOLEAN EXISTS PATH '$.p', item JSON PATH '$')) AS i;
--> 1 | 1 | 1 | 2.5 | true | {"n":1,"p":2.5}
--> 1 | 2 | 3 | 1.0 | true | {"n":3,"p":1}
--> 2 | 1 | 7 | 0.0 | false | {"n":7}
SELECT id, tag FROM doc LEFT JOIN JSON_TABLE(j, '$.tags[*]' COLUMNS (tag VARCHAR PATH '$' DEFAULT 'none' ON EMPTY)) ON true;
--> 1 | x
--> 1 | y
--> 2 | NULL
--> 3 | NULL
--> 4 | NULL
SELECT t.* FROM doc JOIN JSON_TABLE(j, '$' COLUMNS (NESTED PATH '$.tags[*]' COLUMNS (k FOR ORDINALITY, tag VARCHAR PATH '$'), name VARCHAR,
    NESTED '$.items[*]' COLUMNS (m FOR ORDINALITY, NESTED PATH '$.p' COLUMNS (p DOUBLE PATH '$')))) AS t ON id < 4;
--> 1 | x | Ada | NULL | NULL
--> 2 | y | Ada | NULL | NULL
--> NULL | NULL | Ada | 1 | 2.5
--> NULL | NULL | Ada | 2 | 1.0
--> NULL | NULL | Bo | 1 | NULL
--> NULL | NULL | NULL | NULL | NULL
SELECT * FROM JSON_TABLE('[1, "a"]', '$[*]' COLUMNS (n INTEGER PATH '$'));
--> 1
--> NULL
SELECT * FROM JSON_TABLE('[1, "a"]', '$[*]' COLUMNS (n INTEGER PATH '$') ERROR ON ERROR);
--! INVALID_CAST 'a'
SELECT * FROM JSON_TABLE('[1', '$[*]' COLUMNS (n INTEGER PATH '$'));

-- A chain of literal steps gives what the steps give one by one.
SELECT d -> 'a' -> 1 ->> '*', d -> 'a' -> -1 ->> '*', d -> 'a' -> 0 ->> 'x', d -> 'q"' ->> '', d -> '$.a[1]' ->> '*', d -> 'a' -> k ->> '*'
FROM (VALUES ('{"a": ["{\"x\": 1}", {"*": 2}], "q\"": {"": 3}}', 1)) t(d, k);
--> 2 | 2 | NULL | 3 | 2 | 2

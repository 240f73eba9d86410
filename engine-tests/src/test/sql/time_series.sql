-- Series, buckets, intervals and the fields of times.
CREATE TABLE event (t TIMESTAMP, d DATE, n INTEGER);
INSERT INTO event VALUES ('2024-01-31 23:59:59.5', '2024-01-31', 1), ('2024-02-29 00:00:00', '2024-02-29', 2), ('2023-01-01 12:07:30', '2023-01-01', 3),
    ('1969-12-31 01:02:03.25', '1969-12-31', 0), ('2000-01-02 13:00:00', '2000-12-31', -2), (NULL, NULL, NULL);

SELECT * FROM generate_series(1, 3);
--> 1
--> 2
--> 3
SELECT * FROM generate_series(2);
--> 0
--> 1
--> 2
SELECT i FROM generate_series(10, 1, -4) AS t(i);
--> 10
--> 6
--> 2
SELECT count(*) FROM generate_series(3, 1);
--> 0
SELECT g FROM generate_series(1, 2) g;
--> 1
--> 2
SELECT * FROM generate_series(9223372036854775806, 9223372036854775807);
--> 9223372036854775806
--> 9223372036854775807
SELECT * FROM generate_series(1, NULL);
SELECT count(*), max(generate_series) FROM generate_series(1, 1200000, 4000);
--> 300 | 1196001
SELECT * FROM generate_series(DATE '2024-02-27', DATE '2024-03-01', INTERVAL 1 DAY);
--> 2024-02-27 00:00:00.000000
--> 2024-02-28 00:00:00.000000
--> 2024-02-29 00:00:00.000000
--> 2024-03-01 00:00:00.000000
SELECT * FROM range(DATE '2024-02-27', DATE '2024-03-01', INTERVAL 1 DAY);
--> 2024-02-27 00:00:00.000000
--> 2024-02-28 00:00:00.000000
--> 2024-02-29 00:00:00.000000
SELECT * FROM generate_series(TIMESTAMP '2024-01-31 06:00:00', TIMESTAMP '2024-05-01 00:00:00', INTERVAL 1 MONTH);
--> 2024-01-31 06:00:00.000000
--> 2024-02-29 06:00:00.000000
--> 2024-03-29 06:00:00.000000
--> 2024-04-29 06:00:00.000000
SELECT * FROM range(TIMESTAMP '2024-01-01 01:00:00', TIMESTAMP '2024-01-01 00:00:00', -INTERVAL 25 MINUTE);
--> 2024-01-01 01:00:00.000000
--> 2024-01-01 00:35:00.000000
--> 2024-01-01 00:10:00.000000
SELECT * FROM generate_series(TIMESTAMPTZ '2024-01-01 00:00:00+01:00', TIMESTAMPTZ '2024-01-01 01:00:00+00:00', INTERVAL '1 hour');
--> 2023-12-31 23:00:00.000000 UTC
--> 2024-01-01 00:00:00.000000 UTC
--> 2024-01-01 01:00:00.000000 UTC
SELECT day::DATE FROM generate_series('2024-01-01'::DATE, '2024-01-15', '1 week') AS day;
--> 2024-01-01
--> 2024-01-08
--> 2024-01-15
SELECT n, i FROM event, generate_series(1, n) AS s(i);
--> 1 | 1
--> 2 | 2
--> 3 | 3
--> 2 | 1
--> 3 | 2
--> 3 | 1
SELECT n, i FROM event LEFT JOIN range(n) AS s(i) ON true;
--> 1 | 0
--> 2 | 1
--> 3 | 2
--> 2 | 0
--> 3 | 1
--> 3 | 0
--> 0 | NULL
--> -2 | NULL
--> NULL | NULL
SELECT * FROM generate_series((SELECT min(n) FROM event), (SELECT max(n) FROM event), 2);
--> -2
--> 0
--> 2
SELECT unnest(generate_series(d, d + 1, INTERVAL 12 HOUR)) FROM event WHERE n = 2;
--> 2024-02-29 00:00:00.000000
--> 2024-02-29 12:00:00.000000
--> 2024-03-01 00:00:00.000000
SELECT range(n), range(1, 6, 2) FROM event;
--> [0] | [1, 3, 5]
--> [0, 1] | [1, 3, 5]
--> [0, 1, 2] | [1, 3, 5]
--> [] | [1, 3, 5]
--> [] | [1, 3, 5]
--> NULL | [1, 3, 5]
SELECT * FROM generate_series(1, 5, 0);
--! INVALID_ARGUMENT cannot be 0
SELECT cardinality(generate_series(1, 2000000));
--! LIMIT_EXCEEDED

SELECT time_bucket(INTERVAL '15 minutes', t), time_bucket(INTERVAL 5 HOUR, t), time_bucket(INTERVAL 1 WEEK, t) FROM event;
--> 2024-01-31 23:45:00.000000 | 2024-01-31 19:00:00.000000 | 2024-01-29 00:00:00.000000
--> 2024-02-29 00:00:00.000000 | 2024-02-28 22:00:00.000000 | 2024-02-26 00:00:00.000000
--> 2023-01-01 12:00:00.000000 | 2023-01-01 09:00:00.000000 | 2022-12-26 00:00:00.000000
--> 1969-12-31 01:00:00.000000 | 1969-12-31 00:00:00.000000 | 1969-12-29 00:00:00.000000
--> 2000-01-02 13:00:00.000000 | 2000-01-02 09:00:00.000000 | 1999-12-27 00:00:00.000000
--> NULL | NULL | NULL
SELECT time_bucket(INTERVAL 1 MONTH, t), time_bucket(INTERVAL 5 MONTH, t), time_bucket(INTERVAL 2 YEAR, d), time_bucket(INTERVAL 10 DAY, d) FROM event;
--> 2024-01-01 00:00:00.000000 | 2023-10-01 00:00:00.000000 | 2024-01-01 | 2024-01-27
--> 2024-02-01 00:00:00.000000 | 2023-10-01 00:00:00.000000 | 2024-01-01 | 2024-02-26
--> 2023-01-01 00:00:00.000000 | 2022-12-01 00:00:00.000000 | 2022-01-01 | 2022-12-23
--> 1969-12-01 00:00:00.000000 | 1969-08-01 00:00:00.000000 | 1968-01-01 | 1969-12-31
--> 2000-01-01 00:00:00.000000 | 2000-01-01 00:00:00.000000 | 2000-01-01 | 2000-12-28
--> NULL | NULL | NULL | NULL
SELECT time_bucket(INTERVAL 1 DAY, t, INTERVAL 6 HOUR), time_bucket(INTERVAL 1 WEEK, d, DATE '2024-01-07'), time_bucket(INTERVAL 3 MONTH, t, TIMESTAMP '2024-02-01 00:00:00') FROM event;
--> 2024-01-31 06:00:00.000000 | 2024-01-28 | 2023-11-01 00:00:00.000000
--> 2024-02-28 06:00:00.000000 | 2024-02-25 | 2024-02-01 00:00:00.000000
--> 2023-01-01 06:00:00.000000 | 2023-01-01 | 2022-11-01 00:00:00.000000
--> 1969-12-30 06:00:00.000000 | 1969-12-28 | 1969-11-01 00:00:00.000000
--> 2000-01-02 06:00:00.000000 | 2000-12-31 | 1999-11-01 00:00:00.000000
--> NULL | NULL | NULL
SELECT time_bucket('1 hour', t), date_bin('7 minutes', t, TIMESTAMP '2001-01-01 00:02:30') FROM event;
--> 2024-01-31 23:00:00.000000 | 2024-01-31 23:54:30.000000
--> 2024-02-29 00:00:00.000000 | 2024-02-28 23:54:30.000000
--> 2023-01-01 12:00:00.000000 | 2023-01-01 12:01:30.000000
--> 1969-12-31 01:00:00.000000 | 1969-12-31 00:55:30.000000
--> 2000-01-02 13:00:00.000000 | 2000-01-02 12:57:30.000000
--> NULL | NULL
SELECT time_bucket(INTERVAL 0 DAY, t) FROM event;
--! INVALID_ARGUMENT more than 0

SELECT t + '1 day'::INTERVAL, t - INTERVAL '1 year 2 months', t + INTERVAL '1 month 2 days 03:00:00', t + CAST('1.5h' AS INTERVAL) FROM event;
--> 2024-02-01 23:59:59.500000 | 2022-11-30 23:59:59.500000 | 2024-03-03 02:59:59.500000 | 2024-02-01 01:29:59.500000
--> 2024-03-01 00:00:00.000000 | 2022-12-29 00:00:00.000000 | 2024-03-31 03:00:00.000000 | 2024-02-29 01:30:00.000000
--> 2023-01-02 12:07:30.000000 | 2021-11-01 12:07:30.000000 | 2023-02-03 15:07:30.000000 | 2023-01-01 13:37:30.000000
--> 1970-01-01 01:02:03.250000 | 1968-10-31 01:02:03.250000 | 1970-02-02 04:02:03.250000 | 1969-12-31 02:32:03.250000
--> 2000-01-03 13:00:00.000000 | 1998-11-02 13:00:00.000000 | 2000-02-04 16:00:00.000000 | 2000-01-02 14:30:00.000000
--> NULL | NULL | NULL | NULL
SELECT t + (n || ' days')::INTERVAL, t + '90 minutes', t + INTERVAL '2 weeks ago', t + '01:30:00'::INTERVAL FROM event;
--> 2024-02-01 23:59:59.500000 | 2024-02-01 01:29:59.500000 | 2024-01-17 23:59:59.500000 | 2024-02-01 01:29:59.500000
--> 2024-03-02 00:00:00.000000 | 2024-02-29 01:30:00.000000 | 2024-02-15 00:00:00.000000 | 2024-02-29 01:30:00.000000
--> 2023-01-04 12:07:30.000000 | 2023-01-01 13:37:30.000000 | 2022-12-18 12:07:30.000000 | 2023-01-01 13:37:30.000000
--> 1969-12-31 01:02:03.250000 | 1969-12-31 02:32:03.250000 | 1969-12-17 01:02:03.250000 | 1969-12-31 02:32:03.250000
--> 1999-12-31 13:00:00.000000 | 2000-01-02 14:30:00.000000 | 1999-12-19 13:00:00.000000 | 2000-01-02 14:30:00.000000
--> NULL | NULL | NULL | NULL
SELECT (n || ' months')::INTERVAL FROM event;
--! INVALID_CAST cannot hold months
SELECT t + (n || ' months')::INTERVAL YEAR TO MONTH FROM event;
--> 2024-02-29 23:59:59.500000
--> 2024-04-29 00:00:00.000000
--> 2023-04-01 12:07:30.000000
--> 1969-12-31 01:02:03.250000
--> 1999-11-02 13:00:00.000000
--> NULL
SELECT INTERVAL '3 fortnights';
--! INVALID_CAST needs a unit
SELECT TRY_CAST('soon' AS INTERVAL);
--> NULL
SELECT INTERVAL '178956971 years';
--! NUMERIC_OVERFLOW

SELECT datediff('year', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('year', DATE '2023-12-31', d), date_sub('year', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 0 | 1 | 0
--> 0 | 1 | 0
--> 1 | 0 | 1
--> 55 | -54 | 54
--> 24 | -23 | 24
--> NULL | NULL | NULL
SELECT datediff('quarter', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('quarter', DATE '2023-12-31', d), date_sub('quarter', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 0 | 1 | 0
--> 0 | 1 | 0
--> 4 | -3 | 4
--> 217 | -216 | 216
--> 96 | -92 | 96
--> NULL | NULL | NULL
SELECT datediff('month', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('month', DATE '2023-12-31', d), date_sub('month', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 2 | 1 | 1
--> 1 | 2 | 0
--> 14 | -11 | 14
--> 651 | -648 | 650
--> 290 | -276 | 290
--> NULL | NULL | NULL
SELECT datediff('week', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('week', DATE '2023-12-31', d), date_sub('week', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 4 | 4 | 6
--> 0 | 8 | 2
--> 60 | -52 | 62
--> 2826 | -2817 | 2828
--> 1260 | -1200 | 1262
--> NULL | NULL | NULL
SELECT datediff('day', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('day', DATE '2023-12-31', d), date_sub('day', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 30 | 31 | 43
--> 1 | 60 | 15
--> 425 | -364 | 438
--> 19784 | -19723 | 19797
--> 8825 | -8400 | 8838
--> NULL | NULL | NULL
SELECT datediff('hour', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('hour', DATE '2023-12-31', d), date_sub('hour', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 697 | 744 | 1032
--> 24 | 1440 | 360
--> 10188 | -8736 | 10523
--> 474815 | -473352 | 475150
--> 211787 | -201600 | 212123
--> NULL | NULL | NULL
SELECT datediff('minute', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('minute', DATE '2023-12-31', d), date_sub('minute', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 41761 | 44640 | 61920
--> 1440 | 86400 | 21600
--> 611273 | -524160 | 631432
--> 28488898 | -28401120 | 28509057
--> 12707220 | -12096000 | 12727380
--> NULL | NULL | NULL
SELECT datediff('second', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('second', DATE '2023-12-31', d), date_sub('second', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 2505601 | 2678400 | 3715200
--> 86400 | 5184000 | 1296000
--> 36676350 | -31449600 | 37885950
--> 1709333877 | -1704067200 | 1710543476
--> 762433200 | -725760000 | 763642800
--> NULL | NULL | NULL
SELECT datediff('millisecond', t, TIMESTAMP '2024-03-01 00:00:00.25'), datediff('millisecond', DATE '2023-12-31', d), date_sub('millisecond', t, TIMESTAMP '2024-03-15 00:00:00') FROM event;
--> 2505600750 | 2678400000 | 3715200500
--> 86400250 | 5184000000 | 1296000000
--> 36676350250 | -31449600000 | 37885950000
--> 1709333877000 | -1704067200000 | 1710543476750
--> 762433200250 | -725760000000 | 763642800000
--> NULL | NULL | NULL
SELECT array_agg(extract(year FROM t) ORDER BY t), array_agg(date_part('year', d::TIMESTAMP) ORDER BY t) FROM event;
--> [1969, 2000, 2023, 2024, 2024, NULL] | [1969, 2000, 2023, 2024, 2024, NULL]
SELECT array_agg(extract(quarter FROM t) ORDER BY t), array_agg(date_part('quarter', d::TIMESTAMP) ORDER BY t) FROM event;
--> [4, 1, 1, 1, 1, NULL] | [4, 4, 1, 1, 1, NULL]
SELECT array_agg(extract(month FROM t) ORDER BY t), array_agg(date_part('month', d::TIMESTAMP) ORDER BY t) FROM event;
--> [12, 1, 1, 1, 2, NULL] | [12, 12, 1, 1, 2, NULL]
SELECT array_agg(extract(week FROM t) ORDER BY t), array_agg(date_part('week', d::TIMESTAMP) ORDER BY t) FROM event;
--> [1, 52, 52, 5, 9, NULL] | [1, 52, 52, 5, 9, NULL]
SELECT array_agg(extract(day FROM t) ORDER BY t), array_agg(date_part('day', d::TIMESTAMP) ORDER BY t) FROM event;
--> [31, 2, 1, 31, 29, NULL] | [31, 31, 1, 31, 29, NULL]
SELECT array_agg(extract(hour FROM t) ORDER BY t), array_agg(date_part('hour', d::TIMESTAMP) ORDER BY t) FROM event;
--> [1, 13, 12, 23, 0, NULL] | [0, 0, 0, 0, 0, NULL]
SELECT array_agg(extract(minute FROM t) ORDER BY t), array_agg(date_part('minute', d::TIMESTAMP) ORDER BY t) FROM event;
--> [2, 0, 7, 59, 0, NULL] | [0, 0, 0, 0, 0, NULL]
SELECT array_agg(extract(second FROM t) ORDER BY t), array_agg(date_part('second', d::TIMESTAMP) ORDER BY t) FROM event;
--> [3, 0, 30, 59, 0, NULL] | [0, 0, 0, 0, 0, NULL]
SELECT array_agg(extract(isodow FROM t) ORDER BY t), array_agg(date_part('isodow', d::TIMESTAMP) ORDER BY t) FROM event;
--> [3, 7, 7, 3, 4, NULL] | [3, 7, 7, 3, 4, NULL]
SELECT array_agg(extract(doy FROM t) ORDER BY t), array_agg(date_part('doy', d::TIMESTAMP) ORDER BY t) FROM event;
--> [365, 2, 1, 31, 60, NULL] | [365, 366, 1, 31, 60, NULL]
SELECT array_agg(extract(isoyear FROM t) ORDER BY t), array_agg(date_part('isoyear', d::TIMESTAMP) ORDER BY t) FROM event;
--> [1970, 1999, 2022, 2024, 2024, NULL] | [1970, 2000, 2022, 2024, 2024, NULL]
SELECT array_agg(extract(yearweek FROM t) ORDER BY t), array_agg(date_part('yearweek', d::TIMESTAMP) ORDER BY t) FROM event;
--> [197001, 199952, 202252, 202405, 202409, NULL] | [197001, 200052, 202252, 202405, 202409, NULL]
SELECT array_agg(extract(decade FROM t) ORDER BY t), array_agg(date_part('decade', d::TIMESTAMP) ORDER BY t) FROM event;
--> [196, 200, 202, 202, 202, NULL] | [196, 200, 202, 202, 202, NULL]
SELECT array_agg(extract(century FROM t) ORDER BY t), array_agg(date_part('century', d::TIMESTAMP) ORDER BY t) FROM event;
--> [20, 20, 21, 21, 21, NULL] | [20, 20, 21, 21, 21, NULL]
SELECT array_agg(extract(millennium FROM t) ORDER BY t), array_agg(date_part('millennium', d::TIMESTAMP) ORDER BY t) FROM event;
--> [2, 2, 3, 3, 3, NULL] | [2, 2, 3, 3, 3, NULL]
SELECT array_agg(extract(epoch FROM t) ORDER BY t), array_agg(date_part('epoch', d::TIMESTAMP) ORDER BY t) FROM event;
--> [-82676.75, 9.46818E8, 1.67257485E9, 1.7067455995E9, 1.7091648E9, NULL] | [-86400.0, 9.782208E8, 1.6725312E9, 1.7066592E9, 1.7091648E9, NULL]
SELECT array_agg(extract(milliseconds FROM t) ORDER BY t), array_agg(date_part('milliseconds', d::TIMESTAMP) ORDER BY t) FROM event;
--> [3250, 0, 30000, 59500, 0, NULL] | [0, 0, 0, 0, 0, NULL]
SELECT array_agg(extract(microseconds FROM t) ORDER BY t), array_agg(date_part('microseconds', d::TIMESTAMP) ORDER BY t) FROM event;
--> [3250000, 0, 30000000, 59500000, 0, NULL] | [0, 0, 0, 0, 0, NULL]
SELECT extract(fortnight FROM t) FROM event;
--! INVALID_ARGUMENT 'fortnight' is not a field
SELECT datediff(d, DATE '2024-01-01'), datediff('2024-03-01', t), date_add(d, 2), date_sub(d, 2), add_months(d, 1) FROM event;
--> 30 | 30 | 2024-02-02 | 2024-01-29 | 2024-02-29
--> 59 | 1 | 2024-03-02 | 2024-02-27 | 2024-03-29
--> -365 | 425 | 2023-01-03 | 2022-12-30 | 2023-02-01
--> -19724 | 19784 | 1970-01-02 | 1969-12-29 | 1970-01-31
--> -8401 | 8825 | 2001-01-02 | 2000-12-29 | 2001-01-31
--> NULL | NULL | NULL | NULL | NULL
SELECT year(a), month(a), day(a), extract(hour FROM a), date_part('minute', a) FROM (SELECT age(TIMESTAMP '2024-03-01 00:00:00', t) AS a FROM event);
--> 0 | 1 | 0 | 0 | 0
--> 0 | 0 | 1 | 0 | 0
--> 1 | 1 | 30 | 11 | 52
--> 54 | 2 | 0 | 22 | 57
--> 24 | 1 | 29 | 11 | 0
--> NULL | NULL | NULL | NULL | NULL
SELECT year(a), month(a), day(a) FROM (SELECT age(d, DATE '2024-02-10') AS a FROM event);
--> 0 | 0 | -10
--> 0 | 0 | 19
--> -1 | -1 | -9
--> -54 | -1 | -10
--> -23 | -1 | -10
--> NULL | NULL | NULL
SELECT n FROM event WHERE age(DATE '2024-03-01', d) > INTERVAL '1 year' OR age(DATE '2024-03-01', d) < INTERVAL 5 DAY;
--> 2
--> 3
--> 0
--> -2
SELECT age(DATE '2001-04-10', DATE '1957-06-13'), DATE '1957-06-13' + age(DATE '2001-04-10', DATE '1957-06-13');
--> {months=43-9, days=27 00:00:00.000} | 2001-04-09 00:00:00.000000
SELECT epoch(t), epoch_ms(t), epoch_us(t), epoch_ms(n * 1500), dayname(d), monthname(t), last_day(d) FROM event;
--> 1.7067455995E9 | 1706745599500 | 1706745599500000 | 1970-01-01 00:00:01.500000 | Wednesday | January | 2024-01-31
--> 1.7091648E9 | 1709164800000 | 1709164800000000 | 1970-01-01 00:00:03.000000 | Thursday | February | 2024-02-29
--> 1.67257485E9 | 1672574850000 | 1672574850000000 | 1970-01-01 00:00:04.500000 | Sunday | January | 2023-01-31
--> -82676.75 | -82676750 | -82676750000 | 1970-01-01 00:00:00.000000 | Wednesday | December | 1969-12-31
--> 9.46818E8 | 946818000000 | 946818000000000 | 1969-12-31 23:59:57.000000 | Sunday | January | 2000-12-31
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
SELECT make_timestamp(2024, 2, 29, 13, 5, 1.5), make_time(1, 2, 3), to_timestamp(1700000000);
--> 2024-02-29 13:05:01.500000 | 01:02:03 | 2023-11-14 22:13:20.000000 UTC
SELECT strftime(t, '%Y/%m/%d %H:%M:%S.%f'), strftime(d, '%a %b %-d %y'), strftime(t, '%j %U %W %V %G %u %w %I%p') FROM event;
--> 2024/01/31 23:59:59.500000 | Wed Jan 31 24 | 031 04 05 05 2024 3 3 11PM
--> 2024/02/29 00:00:00.000000 | Thu Feb 29 24 | 060 08 09 09 2024 4 4 12AM
--> 2023/01/01 12:07:30.000000 | Sun Jan 1 23 | 001 01 00 52 2022 7 0 12PM
--> 1969/12/31 01:02:03.250000 | Wed Dec 31 69 | 365 52 52 01 1970 3 3 01AM
--> 2000/01/02 13:00:00.000000 | Sun Dec 31 00 | 002 01 00 52 1999 7 0 01PM
--> NULL | NULL | NULL
SELECT strptime(strftime(t, '%d %B %Y %H%M%S'), '%d %B %Y %H%M%S') FROM event;
--> 2024-01-31 23:59:59.000000
--> 2024-02-29 00:00:00.000000
--> 2023-01-01 12:07:30.000000
--> 1969-12-31 01:02:03.000000
--> 2000-01-02 13:00:00.000000
--> NULL
SELECT strptime('2024-03-01 10:00 +0530', '%Y-%m-%d %H:%M %z'), strptime('12:30', '%H:%M'), try_strptime('2023-02-29', '%Y-%m-%d');
--> 2024-03-01 04:30:00.000000 UTC | 1900-01-01 12:30:00.000000 | NULL
SELECT CAST(TIME '12:34:56.5' AS TIME(0)), TIME '23:59:59.9996'::TIME(3), CAST(TIMESTAMP '2024-01-01 01:02:03.456' AS TIME(2)), CAST('01:02:03.7' AS TIME(0)), TRY_CAST('x' AS TIME(0));
--> 12:34:57 | 00:00:00 | 01:02:03.460 | 01:02:04 | NULL
SELECT microsecond(localtime(0)), microsecond(current_time(3)) % 1000;
--> 0 | 0
SELECT (DATE '2020-01-01', DATE '2020-05-01') OVERLAPS (DATE '2020-05-01', DATE '2020-07-01'), (DATE '2020-01-01', INTERVAL '5' MONTH) OVERLAPS (DATE '2020-07-01', DATE '2020-05-01');
--> false | true

SELECT DATE '2024-02-29' + to_years(1) + to_months(2) + to_weeks(1) + to_days(-3), TIMESTAMP '2024-01-01 00:00' + to_hours(25) + to_minutes(1);
--> 2025-05-02 | 2024-01-02 01:01:00.000000
SELECT TIMESTAMP '2024-01-01 00:00 UTC' AT TIME ZONE INTERVAL '5:30' HOUR TO MINUTE, at_timezone(TIMESTAMP '2024-01-01 00:00 UTC', INTERVAL -1 HOUR);
--> 2024-01-01 05:30:00.000000 | 2023-12-31 23:00:00.000000
SELECT now() AT TIME ZONE INTERVAL '15' HOUR;
--! INVALID_ARGUMENT 14 hours

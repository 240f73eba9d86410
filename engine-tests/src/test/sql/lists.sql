-- The functions of arrays that DuckDB has, on full, empty and NULL arrays. The answers are DuckDB's, but for the differences in docs/migrating.md.
CREATE TABLE t (id INTEGER, a INTEGER[], s VARCHAR);
INSERT INTO t VALUES (0, [1, 2, 3, 4], 'abcd'), (1, [3, NULL, 1, 3], 'añ€😀'), (2, []::INTEGER[], ''), (3, [NULL]::INTEGER[], 'x'), (4, NULL::INTEGER[], NULL);

SELECT list(a[:] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[:] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[:-9] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[:-9] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[:-2] ORDER BY id) FROM t;
--> [[1, 2, 3], [3, NULL, 1], [], [], NULL]
SELECT list('<' || s[:-2] || '>' ORDER BY id) FROM t;
--> [<abc>, <añ€>, <>, <>, NULL]
SELECT list(a[:-1] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[:-1] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[:0] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[:0] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[:2] ORDER BY id) FROM t;
--> [[1, 2], [3, NULL], [], [NULL], NULL]
SELECT list('<' || s[:2] || '>' ORDER BY id) FROM t;
--> [<ab>, <añ>, <>, <x>, NULL]
SELECT list(a[:9] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[:9] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[-9:] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[-9:] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[-9:-9] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[-9:-9] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[-9:-2] ORDER BY id) FROM t;
--> [[1, 2, 3], [3, NULL, 1], [], [], NULL]
SELECT list('<' || s[-9:-2] || '>' ORDER BY id) FROM t;
--> [<abc>, <añ€>, <>, <>, NULL]
SELECT list(a[-9:-1] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[-9:-1] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[-9:0] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[-9:0] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[-9:2] ORDER BY id) FROM t;
--> [[1, 2], [3, NULL], [], [NULL], NULL]
SELECT list('<' || s[-9:2] || '>' ORDER BY id) FROM t;
--> [<ab>, <añ>, <>, <x>, NULL]
SELECT list(a[-9:9] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[-9:9] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[-2:] ORDER BY id) FROM t;
--> [[3, 4], [1, 3], [], [NULL], NULL]
SELECT list('<' || s[-2:] || '>' ORDER BY id) FROM t;
--> [<cd>, <€😀>, <>, <x>, NULL]
SELECT list(a[-2:-9] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[-2:-9] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[-2:-2] ORDER BY id) FROM t;
--> [[3], [1], [], [], NULL]
SELECT list('<' || s[-2:-2] || '>' ORDER BY id) FROM t;
--> [<c>, <€>, <>, <>, NULL]
SELECT list(a[-2:-1] ORDER BY id) FROM t;
--> [[3, 4], [1, 3], [], [NULL], NULL]
SELECT list('<' || s[-2:-1] || '>' ORDER BY id) FROM t;
--> [<cd>, <€😀>, <>, <x>, NULL]
SELECT list(a[-2:0] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[-2:0] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[-2:2] ORDER BY id) FROM t;
--> [[], [], [], [NULL], NULL]
SELECT list('<' || s[-2:2] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <x>, NULL]
SELECT list(a[-2:9] ORDER BY id) FROM t;
--> [[3, 4], [1, 3], [], [NULL], NULL]
SELECT list('<' || s[-2:9] || '>' ORDER BY id) FROM t;
--> [<cd>, <€😀>, <>, <x>, NULL]
SELECT list(a[0:] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[0:] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[0:-9] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[0:-9] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[0:-2] ORDER BY id) FROM t;
--> [[1, 2, 3], [3, NULL, 1], [], [], NULL]
SELECT list('<' || s[0:-2] || '>' ORDER BY id) FROM t;
--> [<abc>, <añ€>, <>, <>, NULL]
SELECT list(a[0:-1] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[0:-1] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[0:0] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[0:0] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[0:2] ORDER BY id) FROM t;
--> [[1, 2], [3, NULL], [], [NULL], NULL]
SELECT list('<' || s[0:2] || '>' ORDER BY id) FROM t;
--> [<ab>, <añ>, <>, <x>, NULL]
SELECT list(a[0:9] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[0:9] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[1:] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[1:] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[1:-9] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[1:-9] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[1:-2] ORDER BY id) FROM t;
--> [[1, 2, 3], [3, NULL, 1], [], [], NULL]
SELECT list('<' || s[1:-2] || '>' ORDER BY id) FROM t;
--> [<abc>, <añ€>, <>, <>, NULL]
SELECT list(a[1:-1] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[1:-1] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[1:0] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[1:0] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[1:2] ORDER BY id) FROM t;
--> [[1, 2], [3, NULL], [], [NULL], NULL]
SELECT list('<' || s[1:2] || '>' ORDER BY id) FROM t;
--> [<ab>, <añ>, <>, <x>, NULL]
SELECT list(a[1:9] ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [3, NULL, 1, 3], [], [NULL], NULL]
SELECT list('<' || s[1:9] || '>' ORDER BY id) FROM t;
--> [<abcd>, <añ€😀>, <>, <x>, NULL]
SELECT list(a[3:] ORDER BY id) FROM t;
--> [[3, 4], [1, 3], [], [], NULL]
SELECT list('<' || s[3:] || '>' ORDER BY id) FROM t;
--> [<cd>, <€😀>, <>, <>, NULL]
SELECT list(a[3:-9] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[3:-9] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[3:-2] ORDER BY id) FROM t;
--> [[3], [1], [], [], NULL]
SELECT list('<' || s[3:-2] || '>' ORDER BY id) FROM t;
--> [<c>, <€>, <>, <>, NULL]
SELECT list(a[3:-1] ORDER BY id) FROM t;
--> [[3, 4], [1, 3], [], [], NULL]
SELECT list('<' || s[3:-1] || '>' ORDER BY id) FROM t;
--> [<cd>, <€😀>, <>, <>, NULL]
SELECT list(a[3:0] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[3:0] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[3:2] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[3:2] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[3:9] ORDER BY id) FROM t;
--> [[3, 4], [1, 3], [], [], NULL]
SELECT list('<' || s[3:9] || '>' ORDER BY id) FROM t;
--> [<cd>, <€😀>, <>, <>, NULL]
SELECT list(a[9:] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[9:] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[9:-9] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[9:-9] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[9:-2] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[9:-2] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[9:-1] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[9:-1] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[9:0] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[9:0] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[9:2] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[9:2] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(a[9:9] ORDER BY id) FROM t;
--> [[], [], [], [], NULL]
SELECT list('<' || s[9:9] || '>' ORDER BY id) FROM t;
--> [<>, <>, <>, <>, NULL]
SELECT list(list_extract(a, -5) ORDER BY id) FROM t;
--> [NULL, NULL, NULL, NULL, NULL]
SELECT list(list_extract(a, -4) ORDER BY id) FROM t;
--> [1, 3, NULL, NULL, NULL]
SELECT list(list_extract(a, -1) ORDER BY id) FROM t;
--> [4, 3, NULL, NULL, NULL]
SELECT list(list_extract(a, 0) ORDER BY id) FROM t;
--> [NULL, NULL, NULL, NULL, NULL]
SELECT list(list_extract(a, 1) ORDER BY id) FROM t;
--> [1, 3, NULL, NULL, NULL]
SELECT list(list_extract(a, 2) ORDER BY id) FROM t;
--> [2, NULL, NULL, NULL, NULL]
SELECT list(list_extract(a, 5) ORDER BY id) FROM t;
--> [NULL, NULL, NULL, NULL, NULL]
SELECT list(list_sum(a) ORDER BY id) FROM t;
--> [10, 7, NULL, NULL, NULL]
SELECT list(list_sum(a[2:]) ORDER BY id) FROM t;
--> [9, 4, NULL, NULL, NULL]
SELECT list(list_sum(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [20, 14, NULL, NULL, NULL]
SELECT list(list_sum(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [9, 6, NULL, NULL, NULL]
SELECT list(list_min(a) ORDER BY id) FROM t;
--> [1, 1, NULL, NULL, NULL]
SELECT list(list_min(a[2:]) ORDER BY id) FROM t;
--> [2, 1, NULL, NULL, NULL]
SELECT list(list_min(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [2, 2, NULL, NULL, NULL]
SELECT list(list_min(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [2, 3, NULL, NULL, NULL]
SELECT list(list_max(a) ORDER BY id) FROM t;
--> [4, 3, NULL, NULL, NULL]
SELECT list(list_max(a[2:]) ORDER BY id) FROM t;
--> [4, 3, NULL, NULL, NULL]
SELECT list(list_max(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [8, 6, NULL, NULL, NULL]
SELECT list(list_max(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [4, 3, NULL, NULL, NULL]
SELECT list(list_count(a) ORDER BY id) FROM t;
--> [4, 3, 0, 0, NULL]
SELECT list(list_count(a[2:]) ORDER BY id) FROM t;
--> [3, 2, 0, 0, NULL]
SELECT list(list_count(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [4, 3, 0, 0, NULL]
SELECT list(list_count(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [3, 2, 0, 0, NULL]
SELECT list(list_avg(a) ORDER BY id) FROM t;
--> [2.5, 2.3333333333333335, NULL, NULL, NULL]
SELECT list(list_avg(a[2:]) ORDER BY id) FROM t;
--> [3.0, 2.0, NULL, NULL, NULL]
SELECT list(list_avg(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [5.0, 4.666666666666667, NULL, NULL, NULL]
SELECT list(list_avg(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [3.0, 3.0, NULL, NULL, NULL]
SELECT list(list_unique(a) ORDER BY id) FROM t;
--> [4, 2, 0, 0, NULL]
SELECT list(list_unique(a[2:]) ORDER BY id) FROM t;
--> [3, 2, 0, 0, NULL]
SELECT list(list_unique(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [4, 2, 0, 0, NULL]
SELECT list(list_unique(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [3, 1, 0, 0, NULL]
SELECT list(len(a) ORDER BY id) FROM t;
--> [4, 4, 0, 1, NULL]
SELECT list(len(a[2:]) ORDER BY id) FROM t;
--> [3, 3, 0, 0, NULL]
SELECT list(len(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [4, 4, 0, 1, NULL]
SELECT list(len(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [3, 2, 0, 0, NULL]
SELECT list(array_length(a) ORDER BY id) FROM t;
--> [4, 4, 0, 1, NULL]
SELECT list(array_length(a[2:]) ORDER BY id) FROM t;
--> [3, 3, 0, 0, NULL]
SELECT list(array_length(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [4, 4, 0, 1, NULL]
SELECT list(array_length(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [3, 2, 0, 0, NULL]
SELECT list(list_sort(a) ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [1, 3, 3, NULL], [], [NULL], NULL]
SELECT list(list_sort(a[2:]) ORDER BY id) FROM t;
--> [[2, 3, 4], [1, 3, NULL], [], [], NULL]
SELECT list(list_sort(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [[2, 4, 6, 8], [2, 6, 6, NULL], [], [NULL], NULL]
SELECT list(list_sort(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [[2, 3, 4], [3, 3], [], [], NULL]
SELECT list(list_reverse_sort(a) ORDER BY id) FROM t;
--> [[4, 3, 2, 1], [3, 3, 1, NULL], [], [NULL], NULL]
SELECT list(list_reverse_sort(a[2:]) ORDER BY id) FROM t;
--> [[4, 3, 2], [3, 1, NULL], [], [], NULL]
SELECT list(list_reverse_sort(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [[8, 6, 4, 2], [6, 6, 2, NULL], [], [NULL], NULL]
SELECT list(list_reverse_sort(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [[4, 3, 2], [3, 3], [], [], NULL]
SELECT list(list_reverse(a) ORDER BY id) FROM t;
--> [[4, 3, 2, 1], [3, 1, NULL, 3], [], [NULL], NULL]
SELECT list(list_reverse(a[2:]) ORDER BY id) FROM t;
--> [[4, 3, 2], [3, 1, NULL], [], [], NULL]
SELECT list(list_reverse(list_transform(a, lambda x: x * 2)) ORDER BY id) FROM t;
--> [[8, 6, 4, 2], [6, 2, NULL, 6], [], [NULL], NULL]
SELECT list(list_reverse(list_filter(a, lambda x: x > 1)) ORDER BY id) FROM t;
--> [[4, 3, 2], [3, 3], [], [], NULL]
SELECT list(list_sum(a::DOUBLE[]) ORDER BY id) FROM t;
--> [10.0, 7.0, NULL, NULL, NULL]
SELECT list(list_sum(a::DECIMAL(5, 2)[]) ORDER BY id) FROM t;
--> [10.00, 7.00, NULL, NULL, NULL]
SELECT list(list_sum(a::BIGINT[]) ORDER BY id) FROM t;
--> [10, 7, NULL, NULL, NULL]
SELECT list(list_sum(a::SMALLINT[]) ORDER BY id) FROM t;
--> [10, 7, NULL, NULL, NULL]
SELECT list(list_avg(a::DOUBLE[]) ORDER BY id) FROM t;
--> [2.5, 2.3333333333333335, NULL, NULL, NULL]
SELECT list(list_avg(a::DECIMAL(5, 2)[]) ORDER BY id) FROM t;
--> [2.5, 2.3333333333333335, NULL, NULL, NULL]
SELECT list(list_avg(a::BIGINT[]) ORDER BY id) FROM t;
--> [2.5, 2.3333333333333335, NULL, NULL, NULL]
SELECT list(list_avg(a::SMALLINT[]) ORDER BY id) FROM t;
--> [2.5, 2.3333333333333335, NULL, NULL, NULL]
SELECT list(list_min(a::DOUBLE[]) ORDER BY id) FROM t;
--> [1.0, 1.0, NULL, NULL, NULL]
SELECT list(list_min(a::DECIMAL(5, 2)[]) ORDER BY id) FROM t;
--> [1.00, 1.00, NULL, NULL, NULL]
SELECT list(list_min(a::BIGINT[]) ORDER BY id) FROM t;
--> [1, 1, NULL, NULL, NULL]
SELECT list(list_min(a::SMALLINT[]) ORDER BY id) FROM t;
--> [1, 1, NULL, NULL, NULL]
SELECT list(list_max(a::DOUBLE[]) ORDER BY id) FROM t;
--> [4.0, 3.0, NULL, NULL, NULL]
SELECT list(list_max(a::DECIMAL(5, 2)[]) ORDER BY id) FROM t;
--> [4.00, 3.00, NULL, NULL, NULL]
SELECT list(list_max(a::BIGINT[]) ORDER BY id) FROM t;
--> [4, 3, NULL, NULL, NULL]
SELECT list(list_max(a::SMALLINT[]) ORDER BY id) FROM t;
--> [4, 3, NULL, NULL, NULL]
SELECT list(list_contains(a, 1) ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(list_position(a, 1) ORDER BY id) FROM t;
--> [1, 3, NULL, NULL, NULL]
SELECT list(list_append(a, 1) ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 1], [3, NULL, 1, 3, 1], [1], [NULL, 1], [1]]
SELECT list(list_prepend(1, a) ORDER BY id) FROM t;
--> [[1, 1, 2, 3, 4], [1, 3, NULL, 1, 3], [1], [1, NULL], [1]]
SELECT list(list_has_any(a, [1, 9]) ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(list_has_all(a, [1, 3]) ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(list_sort(list_intersect(a, [1, 2])) ORDER BY id) FROM t;
--> [[1, 2], [1], [], [], NULL]
SELECT list(list_concat(a, [1]) ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 1], [3, NULL, 1, 3, 1], [1], [NULL, 1], [1]]
SELECT list(a || [1] ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 1], [3, NULL, 1, 3, 1], [1], [NULL, 1], NULL]
SELECT list(1 = ANY (a) ORDER BY id) FROM t;
--> [true, true, false, NULL, NULL]
SELECT list(1 <> ALL (a) ORDER BY id) FROM t;
--> [false, false, true, NULL, NULL]
SELECT list(1 > ANY (a) ORDER BY id) FROM t;
--> [false, NULL, false, NULL, NULL]
SELECT list(a @> [1] ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(a && [1] ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(a <@ [1, 1, 2, 4] ORDER BY id) FROM t;
--> [false, false, true, true, NULL]
SELECT list(list_contains(a, 3) ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(list_position(a, 3) ORDER BY id) FROM t;
--> [3, 1, NULL, NULL, NULL]
SELECT list(list_append(a, 3) ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 3], [3, NULL, 1, 3, 3], [3], [NULL, 3], [3]]
SELECT list(list_prepend(3, a) ORDER BY id) FROM t;
--> [[3, 1, 2, 3, 4], [3, 3, NULL, 1, 3], [3], [3, NULL], [3]]
SELECT list(list_has_any(a, [3, 9]) ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(list_has_all(a, [3, 3]) ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(list_sort(list_intersect(a, [3, 2])) ORDER BY id) FROM t;
--> [[2, 3], [3], [], [], NULL]
SELECT list(list_concat(a, [3]) ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 3], [3, NULL, 1, 3, 3], [3], [NULL, 3], [3]]
SELECT list(a || [3] ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 3], [3, NULL, 1, 3, 3], [3], [NULL, 3], NULL]
SELECT list(3 = ANY (a) ORDER BY id) FROM t;
--> [true, true, false, NULL, NULL]
SELECT list(3 <> ALL (a) ORDER BY id) FROM t;
--> [false, false, true, NULL, NULL]
SELECT list(3 > ANY (a) ORDER BY id) FROM t;
--> [true, true, false, NULL, NULL]
SELECT list(a @> [3] ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(a && [3] ORDER BY id) FROM t;
--> [true, true, false, false, NULL]
SELECT list(a <@ [3, 1, 2, 4] ORDER BY id) FROM t;
--> [true, true, true, true, NULL]
SELECT list(list_contains(a, 7) ORDER BY id) FROM t;
--> [false, false, false, false, NULL]
SELECT list(list_position(a, 7) ORDER BY id) FROM t;
--> [NULL, NULL, NULL, NULL, NULL]
SELECT list(list_append(a, 7) ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 7], [3, NULL, 1, 3, 7], [7], [NULL, 7], [7]]
SELECT list(list_prepend(7, a) ORDER BY id) FROM t;
--> [[7, 1, 2, 3, 4], [7, 3, NULL, 1, 3], [7], [7, NULL], [7]]
SELECT list(list_has_any(a, [7, 9]) ORDER BY id) FROM t;
--> [false, false, false, false, NULL]
SELECT list(list_has_all(a, [7, 3]) ORDER BY id) FROM t;
--> [false, false, false, false, NULL]
SELECT list(list_sort(list_intersect(a, [7, 2])) ORDER BY id) FROM t;
--> [[2], [], [], [], NULL]
SELECT list(list_concat(a, [7]) ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 7], [3, NULL, 1, 3, 7], [7], [NULL, 7], [7]]
SELECT list(a || [7] ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 7], [3, NULL, 1, 3, 7], [7], [NULL, 7], NULL]
SELECT list(7 = ANY (a) ORDER BY id) FROM t;
--> [false, NULL, false, NULL, NULL]
SELECT list(7 <> ALL (a) ORDER BY id) FROM t;
--> [true, NULL, true, NULL, NULL]
SELECT list(7 > ANY (a) ORDER BY id) FROM t;
--> [true, true, false, NULL, NULL]
SELECT list(a @> [7] ORDER BY id) FROM t;
--> [false, false, false, false, NULL]
SELECT list(a && [7] ORDER BY id) FROM t;
--> [false, false, false, false, NULL]
SELECT list(a <@ [7, 1, 2, 4] ORDER BY id) FROM t;
--> [false, false, true, true, NULL]
SELECT list(list_sort(list_distinct(a)) ORDER BY id) FROM t;
--> [[1, 2, 3, 4], [1, 3], [], [], NULL]
SELECT list(array_to_string(a, '-') ORDER BY id) FROM t;
--> [1-2-3-4, 3-1-3, , , NULL]
SELECT list(flatten([a, a]) ORDER BY id) FROM t;
--> [[1, 2, 3, 4, 1, 2, 3, 4], [3, NULL, 1, 3, 3, NULL, 1, 3], [], [NULL, NULL], []]
SELECT range(0, -3, 1), (SELECT list(n ORDER BY n) FROM generate_series(0, -3, 1) AS series(n));
--> [] | NULL
SELECT range(0, -3, 2), (SELECT list(n ORDER BY n) FROM generate_series(0, -3, 2) AS series(n));
--> [] | NULL
SELECT range(0, -3, -2), (SELECT list(n ORDER BY n) FROM generate_series(0, -3, -2) AS series(n));
--> [0, -2] | [-2, 0]
SELECT range(0, 0, 1), (SELECT list(n ORDER BY n) FROM generate_series(0, 0, 1) AS series(n));
--> [] | [0]
SELECT range(0, 0, 2), (SELECT list(n ORDER BY n) FROM generate_series(0, 0, 2) AS series(n));
--> [] | [0]
SELECT range(0, 0, -2), (SELECT list(n ORDER BY n) FROM generate_series(0, 0, -2) AS series(n));
--> [] | [0]
SELECT range(0, 5, 1), (SELECT list(n ORDER BY n) FROM generate_series(0, 5, 1) AS series(n));
--> [0, 1, 2, 3, 4] | [0, 1, 2, 3, 4, 5]
SELECT range(0, 5, 2), (SELECT list(n ORDER BY n) FROM generate_series(0, 5, 2) AS series(n));
--> [0, 2, 4] | [0, 2, 4]
SELECT range(0, 5, -2), (SELECT list(n ORDER BY n) FROM generate_series(0, 5, -2) AS series(n));
--> [] | NULL
SELECT range(5, -3, 1), (SELECT list(n ORDER BY n) FROM generate_series(5, -3, 1) AS series(n));
--> [] | NULL
SELECT range(5, -3, 2), (SELECT list(n ORDER BY n) FROM generate_series(5, -3, 2) AS series(n));
--> [] | NULL
SELECT range(5, -3, -2), (SELECT list(n ORDER BY n) FROM generate_series(5, -3, -2) AS series(n));
--> [5, 3, 1, -1] | [-3, -1, 1, 3, 5]
SELECT range(5, 0, 1), (SELECT list(n ORDER BY n) FROM generate_series(5, 0, 1) AS series(n));
--> [] | NULL
SELECT range(5, 0, 2), (SELECT list(n ORDER BY n) FROM generate_series(5, 0, 2) AS series(n));
--> [] | NULL
SELECT range(5, 0, -2), (SELECT list(n ORDER BY n) FROM generate_series(5, 0, -2) AS series(n));
--> [5, 3, 1] | [1, 3, 5]
SELECT range(5, 5, 1), (SELECT list(n ORDER BY n) FROM generate_series(5, 5, 1) AS series(n));
--> [] | [5]
SELECT range(5, 5, 2), (SELECT list(n ORDER BY n) FROM generate_series(5, 5, 2) AS series(n));
--> [] | [5]
SELECT range(5, 5, -2), (SELECT list(n ORDER BY n) FROM generate_series(5, 5, -2) AS series(n));
--> [] | [5]

SELECT list_sort([1, NULL, 3], 'DESC'), list_sort([3, NULL, 1], 'asc'), array_upper([7, 8], 1), array_upper([1][2:], 1);
--> [3, 1, NULL] | [1, 3, NULL] | 2 | NULL
SELECT list_sort([1], 'down');
--! INVALID_ARGUMENT 'ASC' or 'DESC'
SELECT map_extract(m, 'a'), map_extract(m, 'b'), map_extract(m, 'c') FROM (VALUES MAP {'a': 1, 'b': NULL}, NULL) AS t(m);
--> [1] | [NULL] | []
--> NULL | NULL | NULL
SELECT 'a' || space(2) || 'b' || space(-1), nanvl(nan(), 2e0), nanvl(1e0, 2e0), arrays_zip([1], [2])[1][2];
--> a  b | 2.0 | 1.0 | 2

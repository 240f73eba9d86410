package dev.sluice.analyzer;

/** What to write in place of the functions that DuckDB, PostgreSQL or Spark has and Sluice does not, or not for some types. */
final class ForeignNames {
    private ForeignNames() {}

    /** A sentence to append to an error about the function of that name in lower case, or nothing. */
    static String advice(String name) {
        String instead =
                switch (name) {
                    case "columns" -> "* with EXCLUDE, REPLACE or RENAME, or list the columns";
                    case "dayofweek", "weekday" -> "day_of_week(date), which goes from 1 for Monday to 7 for Sunday";
                    case "log" -> "ln(x), log10(x) or log(base, x)";
                    case "to_char" -> "format('%,.2f', x) or format_number(x, 2) for a number";
                    case "to_number" -> "CAST(replace(text, ',', '') AS DECIMAL(p, s))";
                    case "make_interval", "make_dt_interval", "make_ym_interval", "to_seconds" ->
                        "INTERVAL n DAY, with any unit and any expression n";
                    case "justify_days", "justify_hours", "justify_interval" ->
                        "age(later, earlier) for an interval in months and days";
                    case "clock_timestamp",
                            "statement_timestamp",
                            "transaction_timestamp",
                            "get_current_timestamp",
                            "getdate" -> "now()";
                    case "next_day" -> "date_trunc('week', day) + n";
                    case "convert_timezone" -> "t AT TIME ZONE 'from' AT TIME ZONE 'to'";
                    case "timestamp_seconds", "timestamp_millis", "timestamp_micros", "make_timestamptz" ->
                        "from_unixtime(seconds)";
                    case "posexplode", "posexplode_outer", "generate_subscripts" ->
                        "CROSS JOIN UNNEST(array) WITH ORDINALITY in FROM";
                    case "inline", "inline_outer" -> "unnest(array).*";
                    case "stack" -> "UNPIVOT or VALUES";
                    case "crosstab" -> "PIVOT";
                    case "json_tuple",
                            "json_to_record",
                            "json_to_recordset",
                            "jsonb_to_record",
                            "jsonb_to_recordset",
                            "json_populate_record",
                            "json_tree" -> "JSON_TABLE or from_json";
                    case "json_type" -> "json_typeof(json)";
                    case "jsonb_path_query",
                            "jsonb_path_query_first",
                            "jsonb_path_query_array",
                            "jsonb_path_exists",
                            "jsonb_path_match" -> "json_query, json_value or json_exists";
                    case "json_contains", "list_has_all" -> "json_exists(json, '$ ? (@.key == \"value\")') for JSON";
                    case "jsonb_set", "json_merge_patch", "jsonb_insert", "jsonb_strip_nulls" ->
                        "CAST(map_concat(CAST(json AS MAP(VARCHAR, JSON)), ...) AS JSON)";
                    case "jsonb_pretty", "json_pretty" -> "json_format(json), which has no white space";
                    case "str_to_map" -> "split_to_map(text, ',', ':')";
                    case "struct_extract" -> "row.field";
                    case "struct_insert", "struct_concat" -> "a new row, such as {'a': r.a, 'b': 1}";

                    case "array_lower" -> "1, where every array starts";
                    case "get" -> "element_at(collection, key), which counts positions from 1";
                    case "list_string_agg" -> "array_join(array, separator)";
                    case "regexp_match" -> "regexp_extract(text, pattern, group)";
                    case "regexp_instr" -> "regexp_position(text, pattern)";
                    case "replicate" -> "rpad('', length, text)";
                    case "decode" -> "from_hex, from_base64 or from_utf8 for bytes, and CASE to choose a value";
                    case "quote_literal", "quote_ident" -> "concat and replace, or better a parameter";
                    case "num_nulls", "num_nonnulls" -> "list_count([a, b]) for the values that are not NULL";
                    case "convert_to" -> "to_utf8(text)";
                    case "convert_from" -> "from_utf8(bytes)";
                    case "unicode", "ord" -> "codepoint(character)";
                    case "editdist3", "damerau_levenshtein", "jaro_winkler_similarity", "jaccard", "similarity" ->
                        "levenshtein_distance(a, b)";
                    case "strip_accents", "unaccent" -> "regexp_replace(normalize(text, 'NFD'), '\\p{Mn}')";
                    case "hash" -> "xxhash64(to_utf8(text)) or md5(text)";
                    case "parse_url" -> "url_extract_host(url) and its like";
                    case "conv", "bin" -> "to_base(number, base) or from_base(digits, base)";
                    case "shiftleft" -> "bitwise_left_shift(x, n)";
                    case "shiftright" -> "bitwise_right_shift_arithmetic(x, n)";
                    case "xor" -> "bitwise_xor(a, b)";

                    case "iff" -> "if(condition, a, b)";
                    case "try_add", "try_subtract", "try_multiply", "try_to_timestamp", "try_to_number" ->
                        "try(...) around the expression";
                    case "monotonically_increasing_id", "nextval" -> "row_number() OVER ()";
                    case "approx_top_k" -> "approx_most_frequent(k, x, capacity)";
                    case "approx_set", "merge", "hll_sketch_agg" ->
                        "approx_distinct(x) over the rows: sketches cannot be kept";
                    case "mad" -> "median(abs(x - m)), with m from median(x) OVER ()";

                    case "fsum", "kahan_sum" -> "sum(x)";
                    case "window" -> "time_bucket(width, timestamp)";
                    default -> "";
                };
        return instead.isEmpty() ? "" : ". Write " + instead;
    }
}

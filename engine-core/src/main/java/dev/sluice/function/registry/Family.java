package dev.sluice.function.registry;

import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.MethodBody;
import dev.sluice.function.aggregate.CollectingAggregates;
import dev.sluice.function.aggregate.CommonAggregates;
import dev.sluice.function.aggregate.WindowFunctions;
import dev.sluice.function.scalar.Arithmetic;
import dev.sluice.function.scalar.CalendarFields;
import dev.sluice.function.scalar.Concatenation;
import dev.sluice.function.scalar.LikePattern;
import dev.sluice.function.scalar.Rounding;
import dev.sluice.function.scalar.StringFunctions;
import java.util.List;

/** The groups of built-in functions, with their names. Further names of a function follow its own, after {@code =}. */
enum Family {
    ARITHMETIC("$add $subtract $multiply $divide $modulus $negate mod"),
    ROUNDING("abs sign ceil=ceiling floor round truncate=trunc"),
    LIKE("$like $ilike"),
    CONCATENATION("concat"),
    STRINGS("length=char_length=character_length=len octet_length substring=substr left right strpos=instr starts_with "
            + "ends_with lower=lcase upper=ucase trim=btrim ltrim rtrim"),
    CALENDAR_FIELDS(
            "year quarter month week=week_of_year=weekofyear year_of_week=yow=isoyear day=day_of_month=dayofmonth "
                    + "day_of_week=dow=isodow day_of_year=doy=dayofyear hour minute second millisecond microsecond"),
    COMMON_AGGREGATES(
            "count count_if sum avg=mean min max bool_and=every bool_or any_value=arbitrary var_pop "
                    + "var_samp=variance stddev_pop stddev_samp=stddev skewness kurtosis covar_pop covar_samp corr regr_slope regr_intercept"),
    COLLECTING_AGGREGATES(
            "min_by=arg_min max_by=arg_max array_agg listagg=string_agg map_agg multimap_agg map_union histogram mode"),
    WINDOWS("row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value");

    private final String names;

    Family(String names) {
        this.names = names;
    }

    String names() {
        return names;
    }

    /** The definitions of that name, and perhaps others. */
    List<FunctionDefinition> define(String name) {
        return switch (this) {
            case ARITHMETIC -> Arithmetic.define(name);
            case ROUNDING -> Rounding.define(name);
            case LIKE -> LikePattern.define(name);
            case CONCATENATION -> Concatenation.define();
            case STRINGS -> MethodBody.annotatedIn(StringFunctions.class);
            case CALENDAR_FIELDS -> CalendarFields.define(name);
            case COMMON_AGGREGATES -> CommonAggregates.define(name);
            case COLLECTING_AGGREGATES -> CollectingAggregates.define();
            case WINDOWS -> WindowFunctions.define();
        };
    }
}

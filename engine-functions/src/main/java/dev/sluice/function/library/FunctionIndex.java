package dev.sluice.function.library;

/** Generated from the annotated methods by {@code mvn test -pl engine-functions -am -Dupdate}. */
final class FunctionIndex {
    /** A line for each function: its name and aliases between equals signs, then the methods that define it. */
    private static final String LINES = """
            =$add=| scalar.Arithmetic.define
            =$array=| scalar.Constructors.define
            =$as_json=| json.JsonCasts.define
            =$as_text=| json.JsonCasts.define
            =$at_local=| scalar.TimeShorthands.define
            =$between_symmetric=| scalar.Choices.defineConditionals
            =$characters_before=| scalar.WordFunctions.charactersBefore
            =$checksum_term=| aggregate.DerivedAggregates.checksumTerms
            =$copies=| scalar.Constructors.define
            =$divide=| scalar.Arithmetic.define
            =$draw=| scalar.Choices.draw
            =$from_bits=| aggregate.DerivedAggregates.fromBits
            =$from_json=| json.JsonCasts.cast
            =$ilike=| scalar.LikePattern.define
            =$interval_length=| scalar.MixedIntervalFunctions.length scalar.MixedIntervalFunctions.define
            =$json_array=| json.JsonConstructors.construct
            =$json_cast=| json.JsonCasts.cast
            =$json_cast_or_null=| json.JsonCasts.cast
            =$json_each=| json.JsonShorthands.define
            =$json_each_text=| json.JsonShorthands.define
            =$json_extract=| json.JsonFunctions.extract
            =$json_extract_text=| json.JsonFunctions.extractText
            =$json_formatted=| json.PathFunctions.formatted
            =$json_items=| json.PathFunctions.items
            =$json_match_texts=| json.PathFunctions.matches
            =$json_matches=| json.PathFunctions.matches
            =$json_member=| json.JsonShorthands.define
            =$json_member_text=| json.JsonShorthands.define
            =$json_object=| json.JsonConstructors.construct
            =$json_path=| json.PathFunctions.path
            =$json_sorted=| json.PathFunctions.sorted
            =$json_text=| json.PathFunctions.text
            =$json_together=| json.JsonShorthands.together
            =$json_unquoted=| json.PathFunctions.unquoted
            =$last_marked=| aggregate.WindowFunctions.define
            =$last_present=| aggregate.DerivedAggregates.define
            =$like=| scalar.LikePattern.define
            =$little_endian=| aggregate.DerivedAggregates.littleEndian
            =$modulus=| scalar.Arithmetic.define
            =$most_frequent=| aggregate.DerivedAggregates.mostFrequent
            =$multiply=| scalar.Arithmetic.define
            =$negate=| scalar.Arithmetic.define
            =$offset_name=| scalar.TimeShorthands.offsetName
            =$overlaps=| scalar.TimeShorthands.define
            =$parse_or_null=| scalar.CastFunctions.define
            =$positions=| scalar.ListFunctions.define
            =$product=| aggregate.DerivedAggregates.define
            =$quantiles=| aggregate.Quantiles.define
            =$round_time=| scalar.CastFunctions.roundTime
            =$row=| scalar.Constructors.define
            =$series=| scalar.TimeSeries.series
            =$similar_pattern=| scalar.RegexFunctions.similarPattern
            =$singleton=| scalar.Concatenation.define
            =$split_entries=| scalar.WordFunctions.splitEntries
            =$strptime=| timeformat.TimeFormats.strptime
            =$subscript=| scalar.Constructors.define
            =$subtract=| scalar.Arithmetic.define
            =$to_bits=| aggregate.DerivedAggregates.toBits
            =$unescape_bytes=| scalar.CastFunctions.unescape scalar.CastFunctions.defineEscapes
            =$wrapping_sum=| aggregate.DerivedAggregates.define
            =$zero_to_null=| scalar.ListFunctions.zeroToNull
            =abs=| scalar.Rounding.define
            =acos=| scalar.MathFunctions.acos
            =add_months=| scalar.TimeShorthands.define
            =age=| scalar.MixedIntervalFunctions.define
            =all_match=forall=| scalar.LambdaFunctions.allMatch
            =any_match=| scalar.LambdaFunctions.anyMatch
            =any_value=arbitrary=| aggregate.CommonAggregates.define
            =approx_distinct=approx_count_distinct=| aggregate.SketchAggregates.define
            =approx_most_frequent=| aggregate.DerivedAggregates.define
            =approx_percentile=approx_quantile=percentile_approx=| aggregate.SketchAggregates.define
            =array_agg=list=| aggregate.CollectingAggregates.define
            =array_append=list_append=| scalar.ListFunctions.define
            =array_compact=| scalar.ListFunctions.compact
            =array_distinct=| scalar.ArrayFunctions.distinct
            =array_except=| scalar.ArrayFunctions.except
            =array_first=| scalar.SubsequenceFunctions.define
            =array_histogram=| scalar.SubsequenceFunctions.histogram
            =array_intersect=| scalar.ArrayFunctions.intersect
            =array_join=array_to_string=| scalar.ArrayFunctions.join
            =array_last=| scalar.SubsequenceFunctions.define
            =array_length=| scalar.ListFunctions.define
            =array_max=| scalar.ArrayFunctions.max
            =array_min=| scalar.ArrayFunctions.min
            =array_position=| scalar.ArrayFunctions.position
            =array_prepend=list_prepend=| scalar.ListFunctions.define
            =array_remove=| scalar.ArrayFunctions.remove
            =array_sort=list_sort=| scalar.ArrayFunctions.sort scalar.LambdaSort.byKey scalar.LambdaSort.byComparator scalar.ListFunctions.define
            =array_union=| scalar.ArrayFunctions.union
            =array_upper=| scalar.ListFunctions.define
            =arrays_overlap=| scalar.ArrayFunctions.overlap
            =ascii=| scalar.TextFunctions.firstCodePoint
            =asin=| scalar.MathFunctions.asin
            =at_timezone=with_timezone=| scalar.TimeFunctions.define scalar.TimeShorthands.define
            =atan=| scalar.MathFunctions.atan
            =atan2=| scalar.MathFunctions.atan2
            =avg=mean=| aggregate.CommonAggregates.define
            =beta_cdf=| scalar.Distributions.beta
            =bigint=| scalar.CastFunctions.defineByType
            =bit_count=| scalar.MathFunctions.bitCount
            =bit_length=| scalar.WordFunctions.define
            =bitwise_and=| scalar.MathFunctions.and
            =bitwise_and_agg=bit_and=| aggregate.SketchAggregates.define
            =bitwise_left_shift=| scalar.MathFunctions.shiftLeft
            =bitwise_not=| scalar.MathFunctions.not
            =bitwise_or=| scalar.MathFunctions.or
            =bitwise_or_agg=bit_or=| aggregate.SketchAggregates.define
            =bitwise_right_shift=| scalar.MathFunctions.shiftRight
            =bitwise_right_shift_arithmetic=| scalar.MathFunctions.shiftRightSigned
            =bitwise_xor=| scalar.MathFunctions.xor
            =bitwise_xor_agg=bit_xor=| aggregate.SketchAggregates.define
            =bool_and=every=| aggregate.CommonAggregates.define
            =bool_or=any=some=| aggregate.CommonAggregates.define
            =boolean=| scalar.CastFunctions.defineByType
            =cardinality=size=array_size=| scalar.Constructors.define
            =cbrt=| scalar.MathFunctions.cbrt
            =ceil=ceiling=| scalar.Rounding.define
            =century=| scalar.DateParts.century scalar.DateParts.define
            =checksum=| aggregate.DerivedAggregates.define
            =chr=| scalar.TextFunctions.character
            =codepoint=| scalar.TextFunctions.codePoint
            =collect_list=| aggregate.DerivedAggregates.define
            =collect_set=| aggregate.DerivedAggregates.define
            =combinations=| scalar.SubsequenceFunctions.combinations
            =concat=| scalar.Concatenation.define
            =concat_ws=| scalar.DelimitedTextFunctions.joinArray scalar.DelimitedTextFunctions.join
            =contains=array_contains=| scalar.ArrayFunctions.contains scalar.ArrayFunctions.containsText
            =contains_sequence=| scalar.SubsequenceFunctions.containsSequence
            =corr=| aggregate.CommonAggregates.define
            =cos=| scalar.MathFunctions.cos
            =cosh=| scalar.MathFunctions.cosh
            =cosine_distance=list_cosine_distance=| scalar.SubsequenceFunctions.cosineDistance
            =cosine_similarity=list_cosine_similarity=| scalar.SubsequenceFunctions.similarity
            =count=| aggregate.CommonAggregates.define
            =count_if=| aggregate.CommonAggregates.define
            =covar_pop=| aggregate.CommonAggregates.define
            =covar_samp=| aggregate.CommonAggregates.define
            =crc32=| scalar.BinaryFunctions.crc32
            =cume_dist=| aggregate.WindowFunctions.define
            =current_date=today=| scalar.TimeFunctions.currentDate
            =current_timezone=| scalar.TimeFunctions.currentZone
            =current_user=| scalar.TextFunctions.currentUser
            =date=| scalar.TimeFunctions.define
            =date_add=dateadd=timestampadd=| scalar.TimeFunctions.addToDate scalar.TimeFunctions.addToTime scalar.TimeFunctions.addToTimestamp scalar.TimeShorthands.define
            =date_bin=| scalar.TimeSeries.bin scalar.TimeSeries.binMonths
            =date_diff=| scalar.TimeFunctions.betweenDates scalar.TimeFunctions.betweenTimes scalar.TimeFunctions.betweenTimestamps
            =date_format=| timeformat.TimeFormats.formatMySql
            =date_parse=| timeformat.TimeFormats.parseMySql
            =date_part=datepart=| scalar.DateParts.define
            =date_sub=| scalar.TimeShorthands.define
            =date_trunc=| scalar.TimeFunctions.truncateDate scalar.TimeFunctions.truncateTime scalar.TimeFunctions.truncateTimestamp
            =datediff=| scalar.TimeShorthands.define
            =day=day_of_month=dayofmonth=| scalar.CalendarFields.define scalar.MixedIntervalFunctions.define
            =day_of_week=dow=isodow=| scalar.CalendarFields.define
            =day_of_year=doy=dayofyear=| scalar.CalendarFields.define
            =dayname=| timeformat.TimeFormats.dayName
            =decade=| scalar.DateParts.decade scalar.DateParts.define
            =degrees=| scalar.MathFunctions.degrees
            =dense_rank=| aggregate.WindowFunctions.define
            =div=| scalar.NumberFunctions.define
            =dot_product=list_dot_product=list_inner_product=| scalar.SubsequenceFunctions.dotProduct
            =double=| scalar.CastFunctions.defineByType
            =e=| scalar.MathFunctions.euler
            =element_at=try_element_at=| scalar.Constructors.define
            =encode=| scalar.BinaryEncodings.define
            =ends_with=endswith=suffix=| scalar.StringFunctions.endsWith
            =epoch_ms=unix_millis=| scalar.TimeShorthands.fromMillis scalar.TimeShorthands.toMillis
            =epoch_us=unix_micros=| scalar.TimeShorthands.toMicros
            =euclidean_distance=list_distance=| scalar.SubsequenceFunctions.distance
            =exp=| scalar.MathFunctions.exp
            =factorial=| scalar.NumberFunctions.factorial
            =filter=list_filter=array_filter=| scalar.LambdaFunctions.filter
            =first=| aggregate.DerivedAggregates.define
            =first_value=| aggregate.WindowFunctions.define
            =flatten=| scalar.ArrayFunctions.flatten
            =floor=| scalar.Rounding.define
            =format=printf=format_string=| scalar.FormatFunction.format
            =format_datetime=| timeformat.TimeFormats.formatJoda
            =format_number=| scalar.NumberFunctions.withUnit scalar.NumberFunctions.withCommas
            =from_base=| scalar.MathFunctions.fromBase
            =from_base32=| scalar.BinaryEncodings.fromBase32 scalar.BinaryEncodings.define
            =from_base64=unbase64=| scalar.BinaryFunctions.fromBase64 scalar.BinaryEncodings.define
            =from_base64url=| scalar.BinaryFunctions.fromBase64Url scalar.BinaryEncodings.define
            =from_big_endian_32=| scalar.BinaryEncodings.toInteger
            =from_big_endian_64=| scalar.BinaryFunctions.fromBigEndian
            =from_hex=unhex=| scalar.BinaryFunctions.fromHex scalar.BinaryEncodings.define
            =from_ieee754_32=| scalar.BinaryEncodings.toReal
            =from_ieee754_64=| scalar.BinaryEncodings.toDouble
            =from_iso8601_date=| timeformat.TimeFormats.fromIso
            =from_iso8601_timestamp=| timeformat.TimeFormats.fromIso
            =from_iso8601_timestamp_nanos=| scalar.TimeShorthands.define
            =from_json=json_transform=| json.JsonCasts.define
            =from_unixtime=| scalar.TimeFunctions.fromUnixTime scalar.TimeShorthands.fromUnixTimeAtOffset scalar.TimeShorthands.fromUnixTimeInZone
            =from_unixtime_nanos=| scalar.TimeShorthands.define
            =from_utc_timestamp=| scalar.TimeShorthands.define
            =from_utf8=| scalar.BinaryFunctions.fromUtf8 scalar.BinaryEncodings.fromUtf8 scalar.BinaryEncodings.define
            =gcd=| scalar.NumberFunctions.gcd
            =generate_series=| scalar.TimeSeries.defineSeries
            =geometric_mean=geomean=| aggregate.DerivedAggregates.define
            =get_json_object=| json.JsonShorthands.define
            =greatest=| scalar.Choices.define
            =hamming_distance=| scalar.StringDistances.hammingDistance
            =histogram=| aggregate.CollectingAggregates.define
            =hmac_md5=| scalar.BinaryFunctions.authenticate
            =hmac_sha1=| scalar.BinaryFunctions.authenticate
            =hmac_sha256=| scalar.BinaryFunctions.authenticate
            =hmac_sha512=| scalar.BinaryFunctions.authenticate
            =hour=| scalar.CalendarFields.define scalar.MixedIntervalFunctions.define
            =human_readable_seconds=| scalar.TimeShorthands.readableSeconds
            =infinity=| scalar.MathFunctions.infinity
            =initcap=title_case=| scalar.TextFunctions.capitalize
            =int=| scalar.CastFunctions.defineByType
            =inverse_beta_cdf=| scalar.Distributions.inverseBeta
            =inverse_normal_cdf=| scalar.Distributions.inverseNormal
            =is_finite=isfinite=| scalar.MathFunctions.isFinite
            =is_infinite=isinf=| scalar.MathFunctions.isInfinite
            =is_json_scalar=| json.JsonFunctions.isScalar
            =is_nan=isnan=| scalar.MathFunctions.isNan
            =isnotnull=| scalar.Choices.defineConditionals
            =isnull=| scalar.Choices.defineConditionals
            =json_agg=jsonb_agg=json_group_array=| json.JsonConstructors.define
            =json_array=| json.JsonConstructors.define
            =json_array_contains=| json.JsonFunctions.arrayContains
            =json_array_elements=jsonb_array_elements=| json.JsonShorthands.define
            =json_array_elements_text=jsonb_array_elements_text=| json.JsonShorthands.define
            =json_array_get=| json.JsonShorthands.define
            =json_array_length=jsonb_array_length=| json.JsonFunctions.arrayLength json.JsonFunctions.arrayLengthAt
            =json_arrayagg=| json.JsonConstructors.define
            =json_build_array=jsonb_build_array=| json.JsonConstructors.define
            =json_exists=| json.PathFunctions.define
            =json_extract=| json.JsonShorthands.define
            =json_extract_path_text=jsonb_extract_path_text=| json.JsonShorthands.define
            =json_extract_scalar=| json.JsonFunctions.extractScalar
            =json_extract_string=| json.JsonShorthands.define
            =json_format=| json.JsonShorthands.define
            =json_keys=json_object_keys=jsonb_object_keys=| json.JsonFunctions.keys json.JsonShorthands.define
            =json_object=json_build_object=jsonb_build_object=| json.JsonConstructors.define
            =json_objectagg=json_object_agg=jsonb_object_agg=json_group_object=| json.JsonConstructors.define
            =json_parse=json=parse_json=| json.JsonFunctions.parse
            =json_query=| json.PathFunctions.define
            =json_size=| json.JsonFunctions.size
            =json_typeof=jsonb_typeof=| json.JsonFunctions.typeName
            =json_valid=| json.JsonFunctions.isValid
            =json_value=| json.PathFunctions.define
            =kurtosis=| aggregate.CommonAggregates.define
            =lag=| aggregate.WindowFunctions.define
            =last=| aggregate.DerivedAggregates.define
            =last_day_of_month=last_day=| scalar.TimeFunctions.lastDayOfMonth scalar.TimeFunctions.define
            =last_value=| aggregate.WindowFunctions.define
            =lcm=| scalar.NumberFunctions.lcm
            =lead=| aggregate.WindowFunctions.define
            =least=| scalar.Choices.define
            =left=| scalar.StringFunctions.left
            =length=char_length=character_length=len=| scalar.StringFunctions.octetLength scalar.StringFunctions.length scalar.ListFunctions.define
            =levenshtein_distance=levenshtein=| scalar.StringDistances.editDistance
            =list_aggregate=list_aggr=| scalar.ListFunctions.define
            =list_avg=| scalar.ListFunctions.define
            =list_concat=list_cat=array_cat=array_concat=| scalar.ListFunctions.define
            =list_contains=list_has=array_has=| scalar.ListFunctions.define
            =list_count=| scalar.ListFunctions.define
            =list_distinct=| scalar.ListFunctions.define
            =list_extract=list_element=array_extract=| scalar.ListFunctions.define
            =list_has_all=array_has_all=| scalar.ListFunctions.define
            =list_has_any=array_has_any=| scalar.ListFunctions.define
            =list_intersect=| scalar.ListFunctions.define
            =list_max=| scalar.ListFunctions.define
            =list_min=| scalar.ListFunctions.define
            =list_position=list_indexof=| scalar.ListFunctions.define
            =list_reduce=| scalar.LambdaFunctions.define
            =list_reverse_sort=| scalar.ListFunctions.define
            =list_slice=array_slice=| scalar.ListFunctions.slice scalar.ListFunctions.sliceText
            =list_sum=| scalar.ListFunctions.sumIntegers scalar.ListFunctions.sumDoubles scalar.ListFunctions.define
            =list_unique=| scalar.ListFunctions.define
            =list_value=array=| scalar.ListFunctions.define
            =listagg=| aggregate.CollectingAggregates.define
            =ln=| scalar.MathFunctions.ln
            =localtime=current_time=| scalar.TimeFunctions.localTime
            =localtimestamp=| scalar.TimeFunctions.localTimestamp
            =locate=| scalar.WordFunctions.define
            =log=| scalar.MathFunctions.log
            =log10=| scalar.MathFunctions.log10
            =log2=| scalar.MathFunctions.log2
            =lower=lcase=| scalar.StringFunctions.lower
            =lpad=| scalar.BinaryEncodings.pad scalar.TextFunctions.padStart scalar.WordFunctions.define
            =ltrim=| scalar.StringFunctions.trimStart scalar.StringFunctions.trimCharactersAtStart
            =luhn_check=| scalar.WordFunctions.luhnCheck
            =make_date=| scalar.TimeFunctions.makeDate
            =make_time=| scalar.TimeShorthands.makeTime
            =make_timestamp=| scalar.TimeShorthands.makeTimestamp
            =map=map_from_arrays=| scalar.MapFunctions.empty scalar.MapFunctions.of scalar.MapFunctions.define
            =map_agg=| aggregate.CollectingAggregates.define
            =map_concat=| scalar.MapFunctions.concat
            =map_contains_key=map_contains=| scalar.ListFunctions.define
            =map_entries=| scalar.MapFunctions.entries
            =map_extract=| scalar.ListFunctions.define
            =map_filter=| scalar.LambdaFunctions.filterMap
            =map_from_entries=| scalar.MapFunctions.fromEntries
            =map_keys=| scalar.MapFunctions.keys
            =map_union=| aggregate.CollectingAggregates.define
            =map_values=| scalar.MapFunctions.values
            =map_zip_with=| scalar.LambdaFunctions.zipMaps
            =max=| aggregate.CommonAggregates.define
            =max_by=arg_max=argmax=| aggregate.CollectingAggregates.define
            =md5=| scalar.BinaryFunctions.digest scalar.BinaryFunctions.hexDigest
            =median=| aggregate.SketchAggregates.define
            =microsecond=| scalar.CalendarFields.define
            =millennium=| scalar.DateParts.millennium scalar.DateParts.define
            =millisecond=| scalar.CalendarFields.define
            =min=| aggregate.CommonAggregates.define
            =min_by=arg_min=argmin=| aggregate.CollectingAggregates.define
            =minute=| scalar.CalendarFields.define scalar.MixedIntervalFunctions.define
            =mod=| scalar.Arithmetic.define
            =mode=| aggregate.CollectingAggregates.define
            =month=| scalar.CalendarFields.define scalar.MixedIntervalFunctions.define
            =monthname=| timeformat.TimeFormats.monthName
            =months_between=| scalar.TimeShorthands.monthsBetween
            =multimap_agg=| aggregate.CollectingAggregates.define
            =multimap_from_entries=| scalar.MapFunctions.multimap
            =murmur3=| scalar.BinaryFunctions.murmur3
            =nan=| scalar.MathFunctions.nan
            =nanvl=| scalar.Choices.defineConditionals
            =ngrams=| scalar.SubsequenceFunctions.ngrams
            =none_match=| scalar.LambdaFunctions.noneMatch
            =normal_cdf=| scalar.Distributions.normal
            =normalize=| scalar.TextFunctions.compose scalar.TextFunctions.normalize
            =now=current_timestamp=| scalar.TimeFunctions.now
            =nth_value=| aggregate.WindowFunctions.define
            =ntile=| aggregate.WindowFunctions.define
            =nvl2=| scalar.Choices.defineConditionals
            =octet_length=| scalar.StringFunctions.octetLength
            =overlay=| scalar.WordFunctions.define
            =parse_data_size=| scalar.NumberFunctions.define
            =parse_datetime=| timeformat.TimeFormats.parseJoda
            =parse_duration=| scalar.TimeShorthands.parseDuration
            =percent_rank=| aggregate.WindowFunctions.define
            =pi=| scalar.MathFunctions.pi
            =pmod=| scalar.NumberFunctions.define
            =power=pow=| scalar.MathFunctions.power
            =product=| aggregate.DerivedAggregates.define
            =quantile_cont=percentile_cont=percentile=| aggregate.Quantiles.define aggregate.SketchAggregates.define
            =quantile_disc=percentile_disc=quantile=| aggregate.Quantiles.define
            =quarter=| scalar.CalendarFields.define
            =radians=| scalar.MathFunctions.radians
            =random=rand=| scalar.MathFunctions.random scalar.MathFunctions.randomBelow scalar.MathFunctions.randomBetween
            =range=| scalar.TimeSeries.defineSeries
            =rank=| aggregate.WindowFunctions.define
            =reduce=aggregate=| scalar.LambdaFunctions.reduce
            =reduce_agg=| aggregate.DerivedAggregates.define
            =regexp_count=| scalar.RegexFunctions.count
            =regexp_extract=regexp_substr=| scalar.RegexFunctions.extract scalar.RegexFunctions.extractGroup
            =regexp_extract_all=| scalar.RegexFunctions.extractAll scalar.RegexFunctions.extractAllGroups
            =regexp_full_match=| scalar.RegexFunctions.define
            =regexp_like=regexp_matches=rlike=| scalar.RegexFunctions.like
            =regexp_position=| scalar.RegexFunctions.position scalar.RegexFunctions.positionOf scalar.RegexFunctions.define
            =regexp_replace=| scalar.RegexFunctions.remove scalar.RegexFunctions.replaceByLambda scalar.RegexFunctions.replace scalar.RegexFunctions.replaceWithFlags
            =regexp_split=regexp_split_to_array=regexp_split_to_table=string_split_regex=| scalar.RegexFunctions.split
            =regr_avgx=| aggregate.DerivedAggregates.define
            =regr_avgy=| aggregate.DerivedAggregates.define
            =regr_count=| aggregate.DerivedAggregates.define
            =regr_intercept=| aggregate.CommonAggregates.define
            =regr_r2=| aggregate.CommonAggregates.define
            =regr_slope=| aggregate.CommonAggregates.define
            =regr_sxx=| aggregate.CommonAggregates.define
            =regr_sxy=| aggregate.CommonAggregates.define
            =regr_syy=| aggregate.CommonAggregates.define
            =repeat=array_repeat=| scalar.ArrayFunctions.repeat
            =replace=| scalar.TextFunctions.remove scalar.TextFunctions.replace
            =reverse=list_reverse=array_reverse=| scalar.ArrayFunctions.reverse scalar.BinaryEncodings.reverse scalar.ArrayFunctions.reverseText
            =right=| scalar.StringFunctions.right
            =round=| scalar.Rounding.define
            =round_even=bround=roundbankers=| scalar.NumberFunctions.roundEven
            =row_number=| aggregate.WindowFunctions.define
            =rpad=| scalar.BinaryEncodings.pad scalar.TextFunctions.padEnd scalar.WordFunctions.define
            =rtrim=| scalar.StringFunctions.trimEnd scalar.StringFunctions.trimCharactersAtEnd
            =second=| scalar.CalendarFields.define scalar.MixedIntervalFunctions.define
            =sequence=| scalar.Sequences.sequence scalar.Sequences.months
            =sha1=| scalar.BinaryFunctions.digest scalar.BinaryFunctions.hexDigest
            =sha2=| scalar.BinaryEncodings.define
            =sha256=| scalar.BinaryFunctions.digest scalar.BinaryFunctions.hexDigest
            =sha512=| scalar.BinaryFunctions.digest scalar.BinaryFunctions.hexDigest
            =shuffle=| scalar.ArrayFunctions.shuffle
            =sign=| scalar.Rounding.define
            =sin=| scalar.MathFunctions.sin
            =sinh=| scalar.MathFunctions.sinh
            =skewness=| aggregate.CommonAggregates.define
            =slice=| scalar.ArrayFunctions.slice
            =sort_array=| scalar.ListFunctions.sort scalar.ListFunctions.define
            =soundex=| scalar.WordFunctions.soundex
            =space=| scalar.WordFunctions.define
            =split=string_split=string_to_array=str_split=| scalar.DelimitedTextFunctions.split
            =split_part=| scalar.DelimitedTextFunctions.splitPart
            =split_to_map=| scalar.DelimitedTextFunctions.splitToMap
            =split_to_multimap=| scalar.WordFunctions.define
            =sqrt=| scalar.MathFunctions.sqrt
            =starts_with=startswith=prefix=| scalar.StringFunctions.startsWith
            =stddev_pop=| aggregate.CommonAggregates.define
            =stddev_samp=stddev=| aggregate.CommonAggregates.define
            =strftime=| timeformat.TimeFormats.strftime timeformat.TimeFormats.defineShorthands
            =string=| scalar.CastFunctions.defineByType
            =string_agg=group_concat=| aggregate.CollectingAggregates.define
            =strpos=instr=| scalar.StringFunctions.position scalar.StringFunctions.positionOfOccurrence
            =strptime=| timeformat.TimeFormats.defineShorthands
            =substring=substr=| scalar.StringFunctions.bytesFrom scalar.StringFunctions.bytesBetween scalar.StringFunctions.substringFrom scalar.StringFunctions.substring scalar.WordFunctions.define
            =substring_index=| scalar.WordFunctions.substringIndex
            =sum=| aggregate.CommonAggregates.define
            =t_cdf=| scalar.Distributions.student
            =t_pdf=| scalar.Distributions.studentDensity
            =tan=| scalar.MathFunctions.tan
            =tanh=| scalar.MathFunctions.tanh
            =time_bucket=| scalar.TimeSeries.defineBuckets
            =timestampdiff=| scalar.TimeShorthands.define
            =timezone=| scalar.TimeShorthands.define
            =timezone_hour=| scalar.TimeFunctions.zoneHours
            =timezone_minute=| scalar.TimeFunctions.zoneMinutes
            =to_base=| scalar.MathFunctions.toBase
            =to_base32=| scalar.BinaryEncodings.toBase32
            =to_base64=base64=| scalar.BinaryFunctions.toBase64
            =to_base64url=| scalar.BinaryFunctions.toBase64Url
            =to_big_endian_32=| scalar.BinaryEncodings.fromInteger
            =to_big_endian_64=| scalar.BinaryFunctions.toBigEndian
            =to_char=| timeformat.TimeFormats.toChar
            =to_date=| timeformat.TimeFormats.toDate timeformat.TimeFormats.defineShorthands
            =to_days=| scalar.TimeShorthands.define
            =to_hex=hex=| scalar.BinaryFunctions.toHex
            =to_hours=| scalar.TimeShorthands.define
            =to_ieee754_32=| scalar.BinaryEncodings.fromReal
            =to_ieee754_64=| scalar.BinaryEncodings.fromDouble
            =to_iso8601=| timeformat.TimeFormats.dateToIso timeformat.TimeFormats.timestampToIso
            =to_json=to_jsonb=row_to_json=array_to_json=| json.JsonConstructors.toJson
            =to_milliseconds=| scalar.TimeFunctions.toMilliseconds
            =to_minutes=| scalar.TimeShorthands.define
            =to_months=| scalar.TimeShorthands.define
            =to_timestamp=| timeformat.TimeFormats.toTimestamp timeformat.TimeFormats.defineShorthands
            =to_unixtime=epoch=| scalar.TimeFunctions.toSeconds scalar.MixedIntervalFunctions.seconds scalar.TimeFunctions.toUnixTime scalar.MixedIntervalFunctions.define
            =to_utc_timestamp=| scalar.TimeShorthands.define
            =to_utf8=| scalar.BinaryFunctions.toUtf8
            =to_weeks=| scalar.TimeShorthands.define
            =to_years=| scalar.TimeShorthands.define
            =transform=list_transform=list_apply=array_transform=| scalar.LambdaFunctions.transform
            =transform_keys=| scalar.LambdaFunctions.transformKeys
            =transform_values=| scalar.LambdaFunctions.transformValues
            =translate=| scalar.TextFunctions.translate
            =trim=btrim=| scalar.StringFunctions.trim scalar.StringFunctions.trimCharacters
            =trim_array=| scalar.ArrayFunctions.trim
            =truncate=trunc=| scalar.Rounding.define scalar.TimeShorthands.define
            =try_divide=| scalar.NumberFunctions.define
            =try_strptime=| timeformat.TimeFormats.defineShorthands
            =typeof=pg_typeof=| scalar.Choices.define
            =unix_timestamp=| scalar.TimeShorthands.define
            =upper=ucase=| scalar.StringFunctions.upper
            =url_decode=| scalar.UrlFunctions.decode
            =url_encode=| scalar.UrlFunctions.encode
            =url_extract_fragment=| scalar.UrlFunctions.fragment
            =url_extract_host=| scalar.UrlFunctions.host
            =url_extract_parameter=| scalar.UrlFunctions.parameter
            =url_extract_path=| scalar.UrlFunctions.path
            =url_extract_port=| scalar.UrlFunctions.port
            =url_extract_protocol=| scalar.UrlFunctions.protocol
            =url_extract_query=| scalar.UrlFunctions.query
            =uuid=gen_random_uuid=| scalar.BinaryFunctions.uuid
            =var_pop=| aggregate.CommonAggregates.define
            =var_samp=variance=| aggregate.CommonAggregates.define
            =version=| scalar.TextFunctions.version
            =week=week_of_year=weekofyear=| scalar.CalendarFields.define
            =width_bucket=| scalar.MathFunctions.bucketAmong scalar.MathFunctions.widthBucket
            =wilson_interval_lower=| scalar.Distributions.wilsonLower
            =wilson_interval_upper=| scalar.Distributions.wilsonUpper
            =xxhash64=| scalar.BinaryEncodings.xxHash
            =year=| scalar.CalendarFields.define scalar.MixedIntervalFunctions.define
            =year_of_week=yow=isoyear=| scalar.CalendarFields.define
            =yearweek=| scalar.DateParts.yearWeek scalar.DateParts.define
            =zip=list_zip=arrays_zip=| scalar.ArrayFunctions.zip scalar.SubsequenceFunctions.define
            =zip_with=| scalar.LambdaFunctions.zipWith
            """;

    private FunctionIndex() {}

    /** A constant would be copied into the class that reads it. */
    static String lines() {
        return LINES;
    }
}

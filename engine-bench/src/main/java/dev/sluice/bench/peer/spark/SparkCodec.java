package dev.sluice.bench.peer.spark;

import dev.sluice.bench.Codec;
import dev.sluice.bench.Sale;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.SimpleAnalyzer$;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import scala.collection.immutable.Seq;

/** Spark's encoder of a bean. Its serializer reuses one row, so a row that is kept has to be copied. */
public final class SparkCodec implements Codec<List<InternalRow>> {
    private final ExpressionEncoder.Serializer<Sale> serializer;
    private final ExpressionEncoder.Deserializer<Sale> deserializer;

    @SuppressWarnings("unchecked") // Scala's sequences are covariant.
    public SparkCodec() {
        ExpressionEncoder<Sale> encoder = ExpressionEncoder.javaBean(Sale.class);
        Seq<Attribute> columns = (Seq<Attribute>) (Seq<?>) DataTypeUtils.toAttributes(encoder.schema());
        serializer = encoder.createSerializer();
        deserializer = encoder.resolveAndBind(columns, SimpleAnalyzer$.MODULE$).createDeserializer();
    }

    @Override
    public List<InternalRow> encode(List<Sale> sales) {
        return sales.stream().map(sale -> serializer.apply(sale).copy()).toList();
    }

    @Override
    public Object encodeInPassing(List<Sale> sales) {
        Object last = sales;
        for (Sale sale : sales) {
            last = serializer.apply(sale);
        }
        return last;
    }

    @Override
    public List<Sale> decode(List<InternalRow> rows) {
        return rows.stream().map(deserializer::apply).toList();
    }
}

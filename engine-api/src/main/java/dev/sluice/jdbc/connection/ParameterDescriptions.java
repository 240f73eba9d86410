package dev.sluice.jdbc.connection;

import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Type;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** Describes the parameters of a statement, each by the type that the statement converts it to. */
final class ParameterDescriptions extends SelfWrapper implements ParameterMetaData {
    private final ColumnMetaData types;

    ParameterDescriptions(List<Type> types) {
        this.types = new ColumnMetaData(RowType.anonymous(types).fields());
    }

    @Override
    public int getParameterCount() {
        return types.getColumnCount();
    }

    @Override
    public int getParameterType(int parameter) throws SQLException {
        return types.getColumnType(parameter);
    }

    @Override
    public String getParameterTypeName(int parameter) throws SQLException {
        return types.getColumnTypeName(parameter);
    }

    @Override
    public String getParameterClassName(int parameter) throws SQLException {
        return types.getColumnClassName(parameter);
    }

    @Override
    public int getPrecision(int parameter) throws SQLException {
        return types.getPrecision(parameter);
    }

    @Override
    public int getScale(int parameter) throws SQLException {
        return types.getScale(parameter);
    }

    @Override
    public boolean isSigned(int parameter) throws SQLException {
        return types.isSigned(parameter);
    }

    @Override
    public int isNullable(int parameter) {
        return parameterNullableUnknown;
    }

    @Override
    public int getParameterMode(int parameter) {
        return parameterModeIn;
    }
}

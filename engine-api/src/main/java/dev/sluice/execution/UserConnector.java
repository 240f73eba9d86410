package dev.sluice.execution;

import dev.sluice.function.UserCode;
import dev.sluice.spi.connector.Connector;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.connector.TableFunction;
import dev.sluice.spi.connector.TableStatistics;
import dev.sluice.spi.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An application's connector, whose reading counts as {@link UserCode} and so can be interrupted. */
public record UserConnector(Connector connector) implements Connector {
    @Override
    public String name() {
        return connector.name();
    }

    @Override
    public List<String> schemas() {
        return connector.schemas();
    }

    @Override
    public List<String> tables(String schema) {
        return connector.tables(schema);
    }

    @Override
    public Optional<Table> table(String schema, String name) {
        return connector.table(schema, name).map(UserTable::new);
    }

    @Override
    public List<TableFunction> tableFunctions() {
        return connector.tableFunctions().stream()
                .<TableFunction>map(UserTableFunction::new)
                .toList();
    }

    @Override
    public Split restoreSplit(String portableForm) {
        return new UserSplit(call(() -> connector.restoreSplit(portableForm)));
    }

    private static <T extends @Nullable Object> T call(Supplier<T> code) {
        UserCode.enter();
        try {
            return code.get();
        } finally {
            UserCode.exit();
        }
    }

    private record UserTableFunction(TableFunction function) implements TableFunction {
        @Override
        public String name() {
            return function.name();
        }

        @Override
        public Table table(Map<String, TableFunction.Argument> arguments) {
            return new UserTable(function.table(arguments));
        }
    }

    private record UserTable(Table table) implements Table {
        @Override
        public List<Field> columns() {
            return table.columns();
        }

        @Override
        public TableStatistics statistics() {
            return table.statistics();
        }

        @Override
        public Object version() {
            return table.version();
        }

        @Override
        public List<Split> splits(ScanRequest request) {
            return table.splits(request).stream().<Split>map(UserSplit::new).toList();
        }
    }

    private record UserSplit(Split split) implements Split {
        @Override
        public PageSource open(ScanRequest request) {
            return new UserSource(call(() -> split.open(request)));
        }

        @Override
        public long weight() {
            return split.weight();
        }

        @Override
        public Optional<String> portableForm() {
            return split.portableForm();
        }
    }

    private record UserSource(PageSource source) implements PageSource {
        @Override
        public @Nullable SourcePage next() {
            return UserConnector.<@Nullable SourcePage>call(source::next);
        }

        @Override
        public CompletableFuture<?> ready() {
            return source.ready();
        }

        @Override
        public long retainedBytes() {
            return source.retainedBytes();
        }

        @Override
        public void close() {
            source.close();
        }
    }
}

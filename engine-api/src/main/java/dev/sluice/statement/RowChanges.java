package dev.sluice.statement;

import dev.sluice.analyzer.Analysis;
import java.util.function.BiFunction;
import java.util.concurrent.CompletableFuture;
import dev.sluice.scheduler.job.PlanRunner;
import dev.sluice.sql.tree.QualifiedName;
import dev.sluice.sql.tree.Statement;
import dev.sluice.plan.TableHandle;
import dev.sluice.spi.connector.TableWriter;

/**
 * Runs {@code INSERT}, {@code UPDATE} and {@code DELETE}. Each reads one snapshot, taken when its turn has come, and
 * publishes its result at once. The last two write the table anew.
 */
record RowChanges(Run run, PlanRunner runner) {
    CompletableFuture<StatementResult> insert(Statement.Insert statement) {
        return change("INSERT", statement.table(), (turn, table) -> {
            Analysis analysis = turn.analyzer().insert(statement, turn.snapshot.table(table).columns());
            return runner.write(turn.optimize(analysis), () -> run.engine.memory.append(table.schema(), table.name()));
        });
    }

    CompletableFuture<StatementResult> update(Statement.Update statement) {
        return change("UPDATE", statement.table(), (turn, table) -> runner.write(turn.optimize(turn.analyzer().update(statement)), () -> new UpdateWriter(replacement(table))));
    }

    CompletableFuture<StatementResult> delete(Statement.Delete statement) {
        return change("DELETE", statement.table(), (turn, table) -> {
            // A memory table counts its rows exactly.
            long before = (long) turn.snapshot.table(table).statistics().rows();
            return runner.write(turn.optimize(turn.analyzer().delete(statement)), () -> replacement(table)).thenApply(after -> before - after);
        });
    }

    private TableWriter replacement(TableHandle table) { return run.engine.memory.replace(table.schema(), table.name()); }

    private CompletableFuture<StatementResult> change(String kind, QualifiedName name, BiFunction<Run, TableHandle, CompletableFuture<Long>> write) {
        TableHandle table = run.writable(kind, name);
        return run.engine.writes.inTurn(table, () -> {
            runner.checkCancelled();
            Run turn = run.with(run.parameters);
            turn.table(name);
            return write.apply(turn, table).thenApply(count -> StatementResult.Update.of(kind, count));
        });
    }
}

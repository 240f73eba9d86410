package dev.sluice.scheduler.fragment;

import dev.sluice.plan.PlanNode;
import dev.sluice.plan.RemoteSource;
import dev.sluice.plan.SortKey;
import dev.sluice.plan.expression.Variable;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragment.Input;
import dev.sluice.protocol.Fragment.Kind;
import dev.sluice.protocol.Fragment.Output;
import dev.sluice.protocol.Keeping;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves rows: each method ends a fragment, and gives the node that reads it in the next. */
final class Exchanges {
    private final int workers;
    private final List<PlannedStage> stages = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();

    Exchanges(int workers) {
        this.workers = workers;
    }

    /** The rows, all in the application. */
    Placed gather(Placed from) {
        return merge(from, List.of());
    }

    /** As {@link #gather}, for rows that are sorted on each worker and must stay so. */
    Placed merge(Placed from, List<SortKey> order) {
        if (!from.onWorkers()) {
            return from;
        }
        return Placed.inApplication(read(
                cut(from, Output.of(Kind.GATHER), 1), null, order, from.node().outputs()));
    }

    /** The rows, placed by the hash of exactly these columns. */
    Placed hash(Placed from, List<Variable> keys) {
        return from.isHashedOn(keys)
                ? from
                : new Placed(
                        send(from, new Output(Kind.HASH, keys)),
                        true,
                        keys.stream().map(Set::of).toList());
    }

    /** The rows, with those that agree on these columns in one place. */
    Placed group(Placed from, List<Variable> keys) {
        return from.groups(keys) ? from : keys.isEmpty() ? gather(from) : hash(from, keys);
    }

    /** Deals the rows to the workers. */
    PlanNode send(Placed from, Output output) {
        return read(cut(from, output, workers), null, List.of(), from.node().outputs());
    }

    /** Keeps the rows where they are, to be read any number of times. */
    Spool spool(Placed from) {
        return new Spool(from, cut(from, Output.of(Kind.SPOOL), 0));
    }

    /** Leaves the rows in the workers' caches, and gathers the receipts. */
    Placed keep(Placed from, Keeping keeping) {
        int stage = cut(from, new Output(Kind.GATHER, List.of(), keeping), 1);
        return Placed.inApplication(read(stage, null, List.of(), Keeping.RESULT));
    }

    /** All the stages, each after those that it reads, and builds before their probes. */
    List<PlannedStage> finish(Placed top) {
        PlanNode root = gather(top).node();
        stages.add(PlannedStage.root(root, inputsOf(root)));
        return stages;
    }

    private int cut(Placed from, Output output, int consumers) {
        int id = stages.size() + 1;
        stages.add(new PlannedStage(
                new Fragment(id, from.node(), inputsOf(from.node()), output), from.onWorkers(), consumers));
        return id;
    }

    private RemoteSource read(int stage, @Nullable Integer reader, List<SortKey> order, List<Variable> columns) {
        Input input = new Input(inputs.size(), stage, reader, order);
        inputs.add(input);
        return new RemoteSource(input.exchange(), columns);
    }

    private List<Input> inputsOf(PlanNode root) {
        List<Input> found = new ArrayList<>();
        root.forEach(node -> {
            if (node instanceof RemoteSource source) {
                found.add(inputs.get(source.exchange()));
            }
        });
        return found;
    }

    /** The rows of a shared subplan. */
    final class Spool {
        private final Placed rows;
        private final int stage;

        private Spool(Placed rows, int stage) {
            this.rows = rows;
            this.stage = stage;
        }

        /** One more reader, which has its own names for the columns. */
        Placed read(List<Variable> columns) {
            PlannedStage producer = stages.get(stage - 1);
            int reader = producer.consumers();
            stages.set(stage - 1, new PlannedStage(producer.fragment(), producer.onWorkers(), reader + 1));
            return rows.renamed(
                    Exchanges.this.read(stage, reader, List.of(), columns),
                    rows.node().outputs());
        }
    }
}

package dev.sluice.userfunction;

import dev.sluice.encoder.ValueEncoder;
import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Signature;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.Type;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's aggregate function: an object for each group, which travels as a row of its fields. */
final class UserAggregate {
    private static final int OBJECT_BYTES = 48;

    private final String name;
    private final List<Slot> parameters;
    private final Slot result;
    private final List<StateField> fields;
    private final RowCalls create;
    private final RowCalls add;
    private final RowCalls merge;
    private final RowCalls finish;

    UserAggregate(String name, Steps steps, List<Slot> parameters, Slot result, List<StateField> fields) {
        this.name = name;
        this.parameters = parameters;
        this.result = result;
        this.fields = fields;
        create = new RowCalls(name, steps.create, List.of(Object[].class));
        add = new RowCalls(
                name,
                steps.add,
                Stream.concat(Stream.of(Object[].class), parameters.stream().<Class<?>>map(Slot::arrayClass))
                        .toList());
        merge = new RowCalls(name, steps.merge, List.of(Object[].class, Object[].class));
        finish = new RowCalls(name, steps.finish, List.of(Object[].class, result.arrayClass()));
    }

    FunctionDefinition define(String description) {
        Type state = RowType.anonymous(
                fields.stream().map(field -> field.encoder.type()).toList());
        return FunctionDefinition.aggregate(
                Signature.of(name, Slot.types(parameters), result.type()),
                description,
                (types, context) -> new AggregateImplementation(state, Groups::new));
    }

    private Object[] newStates(int count) {
        Object[] states = new Object[count];
        create.run(count, (Object) states);
        return states;
    }

    /** The constructor, and the methods of the state. */
    record Steps(MethodHandle create, MethodHandle add, MethodHandle merge, MethodHandle finish) {}

    /** An accessible field of the state. */
    record StateField(java.lang.reflect.Field field, ValueEncoder encoder) {
        @Nullable
        Object get(Object state) {
            try {
                return field.get(state);
            } catch (IllegalAccessException e) {
                throw SluiceException.of(e);
            }
        }

        void set(Object state, @Nullable Object value) {
            try {
                field.set(state, value);
            } catch (IllegalAccessException e) {
                throw SluiceException.of(e);
            }
        }
    }

    private final class Groups implements Accumulator {
        private final List<Object> states = new ArrayList<>();
        private final List<StateField> growing = fields.stream()
                .filter(field -> field.encoder.type().storage() == Storage.ARRAY)
                .toList();

        /** In the collections of all states. */
        private final AtomicLong elements = new AtomicLong();

        @Override
        public void ensureGroups(int count) {
            states.addAll(Arrays.asList(newStates(Math.max(count - states.size(), 0))));
        }

        @Override
        public void add(int[] groups, Page operands) {
            int[] rows = RowCalls.completeRows(operands);
            Page complete = rows.length == operands.size() ? operands : operands.gather(rows, rows.length);
            Object[] arrays = new Object[parameters.size() + 1];
            for (int i = 0; i < parameters.size(); i++) {
                arrays[i + 1] = parameters.get(i).toArray(complete.column(i));
            }
            change(add, Vectors.gather(groups, rows, rows.length, new int[rows.length]), rows.length, arrays);
        }

        @Override
        public void addStates(int[] groups, Column saved) {
            Object[] later = newStates(saved.size());
            for (int i = 0; i < fields.size(); i++) {
                @Nullable
                Object[] values = fields.get(i)
                        .encoder
                        .decode(((RowColumn) saved.flat()).fields().get(i));
                for (int row = 0; row < later.length; row++) {
                    fields.get(i).set(later[row], values[row]);
                }
            }
            change(merge, groups, later.length, new Object[] {later, later});
        }

        @Override
        public Column states(int[] groups, int count) {
            Object[] selected = select(groups, count);
            return new RowColumn(
                    fields.stream()
                            .map(field -> field.encoder.encode(
                                    Arrays.stream(selected).map(field::get).toArray()))
                            .toList(),
                    null,
                    count);
        }

        @Override
        public Column results(int[] groups, int count) {
            Object results = result.newArray(count);
            finish.run(count, select(groups, count), results);
            return result.toColumn(results);
        }

        @Override
        public long retainedBytes() {
            return (states.size() * (1L + fields.size()) + elements.get()) * OBJECT_BYTES;
        }

        /** Puts the groups' states first among the arrays, and runs the calls. */
        private void change(RowCalls calls, int[] groups, int count, Object[] arrays) {
            int[] touched = growing.isEmpty()
                    ? new int[0]
                    : Arrays.stream(groups, 0, count).distinct().toArray();
            long before = countElements(touched);
            arrays[0] = select(groups, count);
            calls.run(count, arrays);
            elements.addAndGet(countElements(touched) - before);
        }

        private long countElements(int[] groups) {
            long count = 0;
            for (int group : groups) {
                for (StateField field : growing) {
                    Object value = field.get(states.get(group));
                    count += value instanceof Collection<?> list
                            ? list.size()
                            : value instanceof Map<?, ?> map
                                    ? map.size()
                                    : value == null ? 0 : java.lang.reflect.Array.getLength(value);
                }
            }
            return count;
        }

        private Object[] select(int[] groups, int count) {
            Object[] selected = new Object[count];
            Arrays.setAll(selected, i -> states.get(groups[i]));
            return selected;
        }
    }
}

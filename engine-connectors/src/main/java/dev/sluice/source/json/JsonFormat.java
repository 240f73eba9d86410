package dev.sluice.source.json;

import com.google.common.collect.Sets;
import dev.sluice.source.file.DataFile;
import dev.sluice.source.file.FileEncoder;
import dev.sluice.source.file.FileFormat;
import dev.sluice.source.file.FileLayout;
import dev.sluice.source.file.FileOptions;
import dev.sluice.source.file.ForeignOptions;
import dev.sluice.source.file.Helpers;
import dev.sluice.source.file.RangeReader;
import dev.sluice.source.text.BadRows;
import dev.sluice.source.text.TextInput;
import dev.sluice.spi.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A sequence of JSON values, or one array of them. */
public final class JsonFormat implements FileFormat {
    private final Helpers helpers;

    public JsonFormat(Helpers helpers) {
        this.helpers = helpers;
    }

    @Override
    public String name() {
        return "json";
    }

    @Override
    public Set<String> readOptions() {
        return Sets.union(Set.of("types"), TextInput.OPTIONS);
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public FileLayout inspect(DataFile file, FileOptions options) throws IOException {
        return JsonInspection.inspect(file, options, helpers);
    }

    @Override
    public RangeReader restore(DataFile file, FileOptions findings, Supplier<FileLayout> inspection) {
        return BadRows.areListed(findings)
                ? inspection.get()
                : (range, reads, pageSize) ->
                        JsonSource.open(new TextInput(file, findings), findings, range, reads, pageSize);
    }

    /** DuckDB's {@code format} names a layout, which is always found. */
    @Override
    public FileOptions normalize(FileOptions given) {
        return ForeignOptions.translate(given.without("format"));
    }

    @Override
    public List<FileLayout> reconcile(List<FileLayout> layouts) {
        return JsonLayout.reconcile(layouts);
    }

    @Override
    public Set<String> writeOptions() {
        return Set.of();
    }

    @Override
    public FileEncoder encoder(List<Field> columns, FileOptions options) {
        return new JsonEncoder(columns, options);
    }
}

package dev.sluice.cli;

import dev.sluice.sql.Keywords;
import dev.sluice.text.Texts;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, functions, catalogs, schemas and tables, and the columns of the tables that the input names. */
record Completion(Connection connection) implements Completer {
    private static final List<String> OTHER_KEYWORDS = List.of(
            "ALL",
            "ANALYZE",
            "BY",
            "CACHE",
            "CAST",
            "CATALOGS",
            "COPY",
            "CREATE",
            "CROSS",
            "DELETE",
            "DESC",
            "DESCRIBE",
            "DROP",
            "END",
            "EXISTS",
            "EXPLAIN",
            "FULL",
            "FUNCTIONS",
            "INNER",
            "INSERT",
            "INTERVAL",
            "INTO",
            "LATERAL",
            "LEFT",
            "LIMIT",
            "OFFSET",
            "OVER",
            "PARTITION",
            "QUALIFY",
            "RECURSIVE",
            "REPLACE",
            "RIGHT",
            "SCHEMA",
            "SCHEMAS",
            "SESSION",
            "SET",
            "SHOW",
            "TABLE",
            "TABLES",
            "TEMPORARY",
            "UNNEST",
            "UPDATE",
            "USE",
            "VALUES",
            "VIEW");
    private static final Pattern TABLE = Pattern.compile("(?i)(?:\\b(?:from|join|update|into)\\s+|,\\s*)([\\w.]+)");

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String prefix = line.word().substring(0, line.word().lastIndexOf('.') + 1);
        Set<String> words = new TreeSet<>();
        Set<String> containers = new TreeSet<>();
        if (prefix.isEmpty()) {
            Stream.concat(Keywords.RESERVED.stream(), OTHER_KEYWORDS.stream()).forEach(words::add);
            words.addAll(names("SHOW FUNCTIONS"));
            words.addAll(names("SHOW TABLES"));
            containers.addAll(names("SHOW CATALOGS"));
            containers.addAll(names("SHOW SCHEMAS"));
        } else {
            String container = prefix.substring(0, prefix.length() - 1);
            containers.addAll(names("SHOW SCHEMAS FROM " + container));
            words.addAll(names("SHOW TABLES FROM " + container));
        }
        if (prefix.isEmpty() || (words.isEmpty() && containers.isEmpty())) {
            TABLE.matcher(line.line()).results().forEach(table -> words.addAll(names("DESCRIBE " + table.group(1))));
        }
        words.forEach(word -> candidates.add(new Candidate(prefix + word, word, null, null, null, null, true)));
        containers.forEach(
                name -> candidates.add(new Candidate(prefix + name + ".", name + ".", null, null, null, null, false)));
    }

    /** The first column of a statement's result. It is only a guess that its name exists, so a failure gives none. */
    private List<String> names(String sql) {
        List<String> names = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                names.add(Texts.printable(Keywords.quoteIfNeeded(rows.getString(1))));
            }
            return names;
        } catch (SQLException e) {
            return List.of();
        }
    }
}

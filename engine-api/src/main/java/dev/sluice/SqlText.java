package dev.sluice;

import dev.sluice.plan.expression.Constant;
import dev.sluice.sql.Keywords;
import dev.sluice.sql.Parser;
import dev.sluice.sql.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A statement with the values of its parameters, and the ways in which a dataset builds on it. */
record SqlText(String text, List<Constant> parameters) {
    /** {@code head FROM (this) tail}. Parameters are bound in the order of the text. */
    SqlText within(SqlText head, SqlText tail) {
        List<Constant> all = new ArrayList<>(head.parameters);
        all.addAll(parameters);
        all.addAll(tail.parameters);
        // A line break after each part ends a comment that it may close with.
        return new SqlText(head.text + "\n(" + bare() + "\n) " + tail.text, all);
    }

    SqlText followedBy(String clause, List<Constant> values) {
        return within(of("SELECT * FROM"), new SqlText(clause, values));
    }

    static SqlText of(String text) {
        return new SqlText(text, List.of());
    }

    /** The text without a closing semicolon. */
    String bare() {
        List<Script.Piece> statements = Script.split(text).all();
        return statements.size() == 1 ? statements.get(0).text() : text;
    }

    /** A name of up to three parts, quoted so that it can be nothing else. */
    static String name(String name) {
        return Parser.parseName(name).parts().stream().map(Keywords::quote).collect(Collectors.joining("."));
    }
}

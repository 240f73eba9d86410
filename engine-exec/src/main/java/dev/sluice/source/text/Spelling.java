package dev.sluice.source.text;

/** How a column writes its numbers and dates. */
public record Spelling(boolean decimalComma, boolean monthFirst) {
    public static final Spelling STANDARD = new Spelling(false, false);

    /** The inverse of {@link #code}. */
    public static Spelling of(char code) {
        return new Spelling(((code - '0') & 1) != 0, ((code - '0') & 2) != 0);
    }

    public char code() {
        return (char) ('0' + (decimalComma ? 1 : 0) + (monthFirst ? 2 : 0));
    }
}

package dev.sluice.source.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.function.value.JsonText;
import java.io.IOException;
import java.io.InputStream;

/** A parser, and the text of its current token as UTF-8 in a reused buffer. */
final class JsonTokens {
    /** The name of the column for rows that are no objects. */
    static final String VALUE = "value";

    final JsonParser parser;
    byte[] text = new byte[64];

    JsonTokens(InputStream input) throws IOException {
        parser = JsonText.FILE_FACTORY.createParser(input);
    }

    /** The name of the column or field for a key. */
    static String fieldName(String key) {
        return key.isEmpty() ? "unnamed" : key;
    }

    /** Fills {@link #text}, and gives the length. */
    int readText() throws IOException {
        char[] characters = parser.getTextCharacters();
        int offset = parser.getTextOffset();
        int length = parser.getTextLength();
        text = text.length < length ? new byte[2 * length] : text;
        int seen = 0;
        for (int i = 0; i < length; i++) {
            seen |= characters[offset + i];
            text[i] = (byte) characters[offset + i];
        }
        if (seen < 0x80) {
            return length;
        }
        text = parser.getText().getBytes(UTF_8);
        return text.length;
    }
}

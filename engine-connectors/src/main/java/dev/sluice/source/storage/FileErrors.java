package dev.sluice.source.storage;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.value.Cancellation;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** The errors of reading and writing files, which name the file and the cause. */
public final class FileErrors {
    private FileErrors() {}

    /** @param cause anything but an {@link IOException} comes from a decoder that ran off its data */
    public static SluiceException cannot(String verb, String location, Exception cause) {
        Cancellation.checkPlanning();
        String what = verb + " " + Locations.shown(location);
        if (cause instanceof ClosedByInterruptException || cause.getClass() == InterruptedIOException.class) {
            return new SluiceException(
                    ErrorCode.CANCELLED, "The thread was interrupted before it could " + what, cause);
        }
        return new SluiceException(ErrorCode.FILE_ERROR, "Cannot " + what + ": " + reason(cause), cause);
    }

    private static String reason(Exception cause) {
        if (cause instanceof FileSystemException known && known.getReason() != null) {
            return known.getReason();
        }
        if (cause instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof EOFException) {
            return "it ends too early";
        }
        if (cause instanceof JsonProcessingException json) {
            return "its JSON is damaged: " + json.getOriginalMessage();
        }
        if (cause instanceof IOException) {
            return cause.getMessage() == null ? cause.toString() : cause.getMessage();
        }
        return "it is damaged (" + cause + ")";
    }
}

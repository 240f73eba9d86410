package dev.sluice.scheduler.job;

import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Type;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link ResultStream} that have not been read, and which of them may be. A row that a lost worker could take back is
 * either remembered when it is delivered, so that the next attempt leaves it out, or held until its run has succeeded. A run is
 * all the attempts at one plan, or at one batch of its splits. The stream's lock guards it.
 */
final class PendingRows {
    private static final long MAX_HELD_IN_MEMORY = 16 << 20;
    private static final int SHARE_OF_MEMORY = 64;

    /** A result may have no end, and its reader would then wait until the disk is full. */
    private static final long MAX_HELD_BYTES = 1 << 30;

    private final EmbeddedHost.ResultMemory memory;

    /** What no loss can take back. */
    private final Pages settled = new Pages();

    /** Of the current attempt: the pages that may be read, which are in memory, and those after them that may not. */
    private final Pages early = new Pages();

    private final Pages held = new Pages();
    private boolean holding;
    private @Nullable DeliveredRows history;
    private boolean delivered;
    private boolean deliveredInRun;

    /** Whether the current run has let rows go that it could neither remember nor hold. */
    private boolean exposed;

    PendingRows(EmbeddedHost.ResultMemory memory) {
        this.memory = memory;
    }

    /** See {@link ResultDestination#expectRepeat}. */
    void expectRepeat(List<Type> types) {
        if (!deliveredInRun) {
            history = new DeliveredRows(types, memory);
        }
    }

    /** See {@link ResultDestination#holdUnrepeatableRows}. */
    void holdUnrepeatableRows() {
        holding = true;
    }

    /** The rows of a page that no earlier attempt has delivered. */
    Page withoutDelivered(Page page) {
        return history == null ? page : history.withoutDelivered(page);
    }

    /** Whether the next page would be held, behind more than memory should hold. */
    boolean wantsSpill() {
        return held.volume.bytes() > Math.min(MAX_HELD_IN_MEMORY, memory.capacity() / SHARE_OF_MEMORY);
    }

    void add(PendingPage page) {
        if (exposed) {
            settled.add(page);
        } else if (!holding || (held.isEmpty() && canRemember(page))) {
            early.add(page);
        } else {
            held.add(page);
            if (held.volume.bytes() > MAX_HELD_BYTES) {
                stopHolding();
            }
        }
    }

    /** Lets all rows of this run be read, at the price that it cannot be repeated. */
    void stopHolding() {
        exposed = true;
        settle();
    }

    boolean isReadable() {
        return !settled.isEmpty() || !early.isEmpty();
    }

    long readableBytes() {
        return settled.volume.bytes() + early.volume.bytes();
    }

    /** The next page, of which there must be one. */
    PendingPage remove() {
        delivered = true;
        if (!settled.isEmpty()) {
            return settled.remove();
        }
        PendingPage page = early.remove();
        deliveredInRun = true;
        if (history != null) {
            history.add(page.content().get());
        }
        return page;
    }

    /** See {@link ResultDestination#discard}. */
    boolean discard() {
        early.drop();
        held.drop();
        holding = false;
        if (!deliveredInRun) {
            forgetHistory();
        }
        return !delivered && settled.isEmpty();
    }

    /** See {@link ResultDestination#resume}. */
    boolean resume() {
        return !exposed && (!deliveredInRun || (history != null && history.restart()));
    }

    /** See {@link ResultDestination#succeeded}. */
    void endRun() {
        if (history != null && !history.isCaughtUp()) {
            throw new SluiceException(
                    ErrorCode.WORKER_FAILED,
                    "The query ran again after it had lost a worker, and did not give all the rows that had been delivered. Its data has changed meanwhile");
        }
        settle();
        forgetHistory();
        deliveredInRun = false;
        exposed = false;
    }

    /** Drops every row, and returns whether none had been delivered. */
    boolean clear() {
        settled.drop();
        forgetHistory();
        exposed = false;
        return discard();
    }

    private boolean canRemember(PendingPage page) {
        return history != null
                && history.makeRoomFor(early.volume.rows() + page.volume().rows());
    }

    private void settle() {
        for (Pages pages : List.of(early, held)) {
            while (!pages.isEmpty()) {
                settled.add(pages.remove());
            }
        }
        holding = false;
    }

    private void forgetHistory() {
        if (history != null) {
            history.free();
            history = null;
        }
    }

    private static final class Pages {
        private final Queue<PendingPage> queue = new ArrayDeque<>();
        private Volume volume = Volume.NONE;

        boolean isEmpty() {
            return queue.isEmpty();
        }

        void add(PendingPage page) {
            queue.add(page);
            volume = volume.plus(page.volume());
        }

        PendingPage remove() {
            PendingPage page = queue.remove();
            volume = volume.minus(page.volume());
            return page;
        }

        void drop() {
            while (!isEmpty()) {
                remove().drop();
            }
        }
    }
}

package dev.sluice.worker;

import static java.util.Objects.requireNonNull;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.memory.Reservation;
import dev.sluice.memory.SpillFile;
import dev.sluice.memory.SpillSpace;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.TaskOptions;
import dev.sluice.protocol.TenantShare;
import java.util.HashMap;
import java.util.Map;

/** One memory account for each job, shared by its tasks and its result, and closed when the last of them lets go. */
final class JobAccounts {
    private final MemoryBudget budget;
    private final SpillSpace spillSpace;

    // Guarded by this.
    private final Map<String, Shared> accounts = new HashMap<>();

    JobAccounts(MemoryBudget budget, SpillSpace spillSpace) {
        this.spillSpace = spillSpace;
        this.budget = budget;
    }

    synchronized MemoryAccount acquire(String job, TaskOptions options) {
        Shared shared = accounts.get(job);
        if (shared == null) {
            TenantShare tenant = options.tenant();
            shared = new Shared(budget.part(tenant.name(), tenant.memoryLimit()).jobAccount(options.memoryLimit()));
            accounts.put(job, shared);
        }
        shared.holders++;
        return shared.account;
    }

    void release(String job) {
        Shared shared;
        synchronized (this) {
            shared = requireNonNull(accounts.get(job));
            if (--shared.holders > 0) {
                return;
            }
            accounts.remove(job);
        }
        shared.account.close();
    }

    EmbeddedHost.ResultMemory forResult(String job, TaskOptions options) {
        MemoryAccount account = acquire(job, options);
        Reservation reservation = account.newReservation("the result");
        return new EmbeddedHost.ResultMemory() {
            private boolean closed;

            @Override
            public synchronized void add(long bytes) {
                if (!closed) {
                    reservation.add(bytes);
                }
            }

            @Override
            public long capacity() {
                return account.capacity();
            }

            @Override
            public SpillFile newSpillFile() {
                return spillSpace.newFile(written -> {});
            }

            @Override
            public synchronized void close() {
                if (!closed) {
                    closed = true;
                    reservation.close();
                    release(job);
                }
            }
        };
    }

    private static final class Shared {
        final MemoryAccount account;
        int holders;

        Shared(MemoryAccount account) {
            this.account = account;
        }
    }
}

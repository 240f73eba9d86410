package dev.sluice.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.sluice.Dataset;
import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.jobs.Eventually;
import dev.sluice.jobs.Workloads;
import dev.sluice.spi.Row;
import dev.sluice.spi.job.JobState;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** How fast jobs stop, how small ones fare beside heavy ones, and what many at once cost. */
@Command(description = "Cancellation, fairness and concurrency.")
final class JobsBench implements Runnable {
    @Option(names = "--parts", split = ",", description = "Only these of: ${COMPLETION-CANDIDATES}.")
    private Set<Part> parts = Set.of(Part.values());

    @Option(names = "--rounds", description = "Cancels of each kind of operator.")
    private int rounds = 25;

    @Option(names = "--workers", description = "Workers in this JVM, reached over HTTP.")
    private int workers;

    private final Random random = new Random(1);

    private enum Part {
        CANCEL,
        FAIRNESS,
        CONCURRENCY
    }

    @Override
    public void run() {
        try (Engine engine = Engine.builder().localWorkers(workers).start()) {
            engine.session().execute("CREATE TABLE small AS SELECT range id, range % 10 kind FROM range(1000)");
            if (parts.contains(Part.CANCEL)) {
                cancel(engine);
            }
            if (parts.contains(Part.FAIRNESS)) {
                fairness(engine);
            }
            if (parts.contains(Part.CONCURRENCY)) {
                concurrency(engine);
            }
        }
    }

    /** A task reports its end only after its drivers have left their threads and its memory has been freed. */
    private void cancel(Engine engine) {
        System.out.println("From cancelJobGroup to idle threads and freed memory, at a random moment:");
        Samples all = new Samples();
        Workloads.endless().forEach((operator, sql) -> all.addAll(cancel(engine, operator, sql, 200)));
        Workloads.finite().forEach((operator, sql) -> {
            Samples whole = new Samples();
            whole.time(() -> engine.session().sql(sql).collect());
            all.addAll(cancel(engine, operator, sql, whole.quantile(0)));
        });
        all.print("  all");
        Eventually.idle(engine);
    }

    private Samples cancel(Engine engine, String operator, String sql, double withinMillis) {
        Samples samples = new Samples();
        while (samples.count() < rounds) {
            Session session = engine.session();
            session.setJobGroup("bench", operator);
            Job<Row> job = session.sql(sql).submit();
            pause(Duration.ofMillis(1 + random.nextInt((int) withinMillis)));
            checkState(job.state() != JobState.FAILED, "%s", job.info());
            if (!job.state().isDone()) {
                samples.time(() -> {
                    engine.cancelJobGroup("bench");
                    Eventually.until("it holds nothing", () -> Eventually.hasEnded(job.info()));
                });
            }
        }
        samples.print("  " + operator);
        return samples;
    }

    private void fairness(Engine engine) {
        System.out.println("A GROUP BY over 1,000 rows, with a new literal each time:");
        Session session = engine.session();
        smallQueries(session, 20_000, Duration.ZERO);
        smallQueries(session, 5_000, Duration.ZERO).print("  alone");
        List<Job<Row>> heavy = Stream.of("filter that matches nothing", "join with no output", "cross join", "top rows")
                .map(operator -> session.sql(requireNonNull(Workloads.endless().get(operator)))
                        .submit())
                .toList();
        heavy.forEach(Eventually::running);
        smallQueries(session, 2_000, Duration.ofMillis(5)).print("  beside four heavy queries");
        System.out.println("  thread time of the heavy ones, in ms: "
                + heavy.stream()
                        .map(job -> job.info().stages().stream()
                                        .mapToLong(stage -> stage.usage().scheduledNanos())
                                        .sum()
                                / 1_000_000)
                        .toList());
        engine.cancelAllJobs();
        Eventually.idle(engine);
    }

    private Samples smallQueries(Session session, int count, Duration between) {
        Samples samples = new Samples();
        for (int i = 0; i < count; i++) {
            String sql = "SELECT kind, count(*), sum(id) FROM small WHERE id <> " + random.nextInt(1_000_000)
                    + " GROUP BY kind";
            samples.time(() -> session.sql(sql).collect());
            pause(between);
        }
        return samples;
    }

    private static void concurrency(Engine engine) {
        Session session = engine.session();
        session.execute("CREATE TABLE medium AS SELECT range id, range % 1000 kind FROM range(400000)");
        Dataset<Row> query = session.sql("SELECT max(total) FROM (SELECT sum(id) total FROM medium GROUP BY kind)");
        System.out.println("2,000 aggregations of 400,000 rows, best of three:");
        for (int atOnce : List.of(1, 4, 32, 1000)) {
            throughput(atOnce + " at once", () -> {
                Semaphore places = new Semaphore(atOnce);
                for (int job = 0; job < 2000; job++) {
                    places.acquireUninterruptibly();
                    query.submit().result().thenRun(places::release);
                }
                places.acquireUninterruptibly(atOnce);
            });
        }
        System.out.println("The same 400 million rows, as a UNION ALL:");
        for (int branches : List.of(1, 10, 1000)) {
            long rows = 400_000_000 / branches;
            String sql = LongStream.range(0, branches)
                    .mapToObj(branch -> "SELECT range FROM range(" + branch * rows + ", " + (branch + 1) * rows + ")")
                    .collect(Collectors.joining(" UNION ALL ", "SELECT sum(range % 7) FROM (", ")"));
            throughput(branches + " branches", () -> session.sql(sql).collect());
        }
    }

    private static void throughput(String label, Runnable work) {
        Samples samples = new Samples();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        threads.resetPeakThreadCount();
        for (int pass = 0; pass < 3; pass++) {
            samples.time(work);
        }
        System.out.printf(
                Locale.ROOT,
                "  %-16s %7.0f ms, at most %d threads in the JVM%n",
                label,
                samples.quantile(0),
                threads.getPeakThreadCount());
    }

    private static void pause(Duration time) {
        LockSupport.parkNanos(time.toNanos());
    }
}

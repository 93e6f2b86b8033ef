package io.sluice.worker.export;

import static java.util.Objects.requireNonNull;

import io.sluice.common.api.Notice;
import io.sluice.common.step.Assignment;
import io.sluice.common.step.DatasetInfo;
import io.sluice.common.step.ExportJob;
import io.sluice.common.step.KeyRange;
import io.sluice.common.step.Outcome;
import io.sluice.common.step.Plan;
import io.sluice.common.step.StoredFile;
import io.sluice.worker.cursor.Cursor;
import io.sluice.worker.cursor.Splitter;
import io.sluice.worker.dataset.Dataset;
import io.sluice.worker.fault.Pause;
import io.sluice.worker.page.PageSource;
import io.sluice.worker.source.QueryFailed;
import io.sluice.worker.source.ReplicaCare;
import io.sluice.worker.source.Session;
import io.sluice.worker.step.Step;
import io.sluice.worker.upload.Uploads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One attempt at one step of an export. */
final class ExportStep {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    /** A first step that passes either of these is not brief after all, and gives its slot back. */
    private static final long MOST_EXPRESS_BYTES = 32 << 20;

    private static final Duration MOST_EXPRESS_TIME = Duration.ofSeconds(15);

    /** Walking is about ten times as fast as writing, so the parts of one stretch last while the next is walked. */
    private static final int STRETCH_GROWTH = 3;

    private static final class NotSmall extends RuntimeException {}

    private final Step step;
    private final Assignment assignment;
    private final ExportJob job;
    private final Dataset dataset;
    private final ExportSettings settings;
    private final Reading reading;
    private final ReplicaCare care;
    private final Pipeline pipeline;
    private final Pack pack;
    private final List<Notice> warnings = new ArrayList<>();

    ExportStep(Step step, Dataset dataset, ExportSettings settings, Uploads uploads) {
        this.step = step;
        this.assignment = step.assignment();
        this.job = (ExportJob) assignment.job();
        this.dataset = dataset;
        this.settings = settings;
        this.reading = new Reading(dataset, job, settings);
        this.care = new ReplicaCare(dataset.source(), step);
        this.pipeline = new Pipeline(step, dataset, job, uploads);
        this.pack = new Pack(step, job, uploads);
    }

    /** Fixes where the export ends, and writes it at once if it is small. */
    Outcome plan() throws IOException {
        String gtidSet = committed();
        List<StoredFile> files = List.of();
        try (Session session = open(gtidSet)) {
            Cursor cursor = reading.cursor(session, care.betweenQueries(Duration.ofSeconds(1)));
            KeyRange whole = cursor.whole().orElse(null);
            if (whole != null) {
                Outcome planned = new Outcome.Planned(new Plan(whole.upTo(), gtidSet), warnings);
                if (!cursor.isWithin(whole, settings.smallRows())) {
                    return planned;
                }
                try {
                    files = pipeline.write(briefly(pages -> cursor.read(whole, pages)), session::abort);
                } catch (NotSmall e) {
                    step.wrote(0);
                    return planned;
                }
            }
        }
        return deliver(files);
    }

    /**
     * Finds where each file starts, in ever longer stretches, so that the first parts run while it walks on. If there is
     * only one file, it writes that too, which saves the task two steps.
     */
    Outcome split() throws IOException {
        Plan plan = requireNonNull(assignment.plan());
        int rowsPerFile = job.output().rowsPerFile();
        long stretch = Math.max(settings.splitRows(), STRETCH_GROWTH * plan.splitRows());
        List<StoredFile> files;
        try (Session session = open(plan.gtidSet())) {
            Cursor cursor = reading.cursor(session, care.betweenQueries(PATIENCE));
            Splitter.Split split = cursor.split(plan.rest(), rowsPerFile, stretch, counted -> {
                long rows = plan.splitRows() + counted;
                Limits.checkRows(dataset, rows);
                Limits.checkFiles((rows + rowsPerFile - 1) / rowsPerFile);
            });
            if (!split.isWhole()) {
                return new Outcome.Advanced(split.ranges(), plan.after(split.ranges(), split.rows()));
            }
            if (split.ranges().size() > 1 || plan.splitRows() > 0) {
                return new Outcome.Split(split.ranges(), plan.splitRows() + split.rows());
            }
            step.expect(split.rows());
            files = pipeline.write(pages -> cursor.read(split.ranges().get(0), pages), session::abort);
        }
        return deliver(files);
    }

    Outcome part() throws IOException {
        try (Session session = open(requireNonNull(assignment.plan()).gtidSet())) {
            Cursor cursor = reading.cursor(session, care.betweenQueries(PATIENCE));
            return new Outcome.Written(
                    pipeline.write(pages -> cursor.read(requireNonNull(assignment.range()), pages), session::abort),
                    warnings);
        }
    }

    Outcome query() throws IOException {
        List<StoredFile> files;
        if (dataset.origin() instanceof Dataset.Bean bean) {
            files = pipeline.write(
                    limited(reading.bean(bean.source(), Reading.exportOf(assignment, job)), Long.MAX_VALUE), () -> {});
        } else {
            try (Session session = open(committed())) {
                // A sort returns nothing until it is done.
                step.allowSilence(settings.singleQueryTime());
                files = pipeline.write(
                        limited(reading.singleQuery(session, care.withinQuery()), settings.singleQueryRows()),
                        session::abort);
            }
        }
        return files.size() > 1 ? new Outcome.Written(files, warnings) : deliver(files);
    }

    Outcome deliver(List<StoredFile> files) throws IOException {
        Limits.checkRows(dataset, files.stream().mapToLong(StoredFile::rows).sum());
        Map<String, Long> cut = new LinkedHashMap<>();
        files.forEach(file -> file.cutValues().forEach((column, count) -> cut.merge(column, count, Long::sum)));
        cut.forEach((column, count) -> warnings.add(cutWarning(dataset.describe(column), count)));
        return pack.deliver(files.isEmpty() ? List.of(pipeline.writeEmpty()) : files, warnings);
    }

    private Session open(@Nullable String gtidSet) {
        Session session = dataset.source().read();
        try {
            step.onStop(session::abort);
            care.awaitReady(session, gtidSet);
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private @Nullable String committed() {
        try {
            return dataset.source().hasPrimary() ? care.committed().orElse(null) : null;
        } catch (Pause | QueryFailed e) {
            warnings.add(
                    new Notice(
                            "freshness-unknown",
                            "The primary database could not be asked how far it had got, so rows written just before this export may be missing."));
            return null;
        }
    }

    private PageSource limited(PageSource source, long mostRows) {
        AtomicLong rows = new AtomicLong();
        return pages -> source.read(page -> {
            Limits.checkRows(dataset, rows.addAndGet(page.rows()));
            Limits.checkSingleQueryRows(mostRows, rows.get());
            pages.accept(page);
        });
    }

    private static PageSource briefly(PageSource source) {
        AtomicLong bytes = new AtomicLong();
        long deadline = System.nanoTime() + MOST_EXPRESS_TIME.toNanos();
        return pages -> source.read(page -> {
            if (bytes.addAndGet(page.bytes()) > MOST_EXPRESS_BYTES || System.nanoTime() - deadline > 0) {
                throw new NotSmall();
            }
            pages.accept(page);
        });
    }

    private static Notice cutWarning(DatasetInfo.Column column, long count) {
        String values = count + (count == 1 ? " value" : " values") + " in the column " + column.name();
        return switch (column.type()) {
            case DATETIME, TIMESTAMP, TIME ->
                new Notice(
                        "fraction-cut",
                        "A workbook keeps times to the millisecond, so " + values
                                + " lost finer digits. CSV keeps them.");
            default ->
                new Notice(
                        "text-cut",
                        "A cell holds 32,767 characters, so " + values + " had to be cut. CSV keeps every character.");
        };
    }
}

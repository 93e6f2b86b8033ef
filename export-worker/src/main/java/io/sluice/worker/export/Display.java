package io.sluice.worker.export;

import static java.util.Objects.requireNonNull;

import io.sluice.common.api.ValueType;
import io.sluice.common.step.DatasetInfo;
import io.sluice.common.step.ExportJob;
import io.sluice.worker.dataset.Dataset;
import io.sluice.worker.page.Column;
import io.sluice.worker.page.Page;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes pages what the user asked to see: the chosen columns, in their zone, with names for values and masks over secrets. */
final class Display {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final int SECONDS_LENGTH = "2026-01-31 09:30:00".length();

    /** @param change null if the value is shown as it is stored */
    private record Shown(
            Column stored, Column column, @Nullable UnaryOperator<String> change) {}

    private final List<Shown> shown;
    private final List<Column> columns;

    Display(Dataset dataset, ExportJob job) {
        ZoneId zone = ZoneId.of(job.output().timeZone());
        this.shown = job.columns().stream()
                .map(name -> shown(dataset, name, job.masked().contains(name), zone))
                .toList();
        this.columns = shown.stream().map(Shown::column).toList();
    }

    /** Named by their labels. */
    List<Column> columns() {
        return columns;
    }

    Page apply(Page page) {
        int[] sources = shown.stream()
                .mapToInt(each -> page.indexOf(each.stored().name()))
                .toArray();
        if (IntStream.range(0, sources.length)
                .allMatch(i -> sources[i] == i && shown.get(i).change() == null)) {
            return page;
        }
        Page result = new Page(columns, page.rows(), page.bytes());
        for (int row = 0, rows = page.rows(); row < rows; row++) {
            for (int i = 0; i < sources.length; i++) {
                UnaryOperator<String> change = shown.get(i).change();
                if (change == null || page.isNull(row, sources[i])) {
                    result.add(page, row, sources[i]);
                } else {
                    result.add(change.apply(
                            text(page, row, sources[i], shown.get(i).stored())));
                }
            }
        }
        return result;
    }

    private static String text(Page page, int row, int column, Column stored) {
        return stored.type() == ValueType.BINARY
                ? HEX.formatHex(page.data(), page.start(row, column), page.end(row, column))
                : requireNonNull(page.text(row, column));
    }

    private static Shown shown(Dataset dataset, String name, boolean masked, ZoneId zone) {
        Column stored = dataset.column(name);
        DatasetInfo.Column described = dataset.describe(name);
        Map<String, String> names = described.values();
        if (masked) {
            return new Shown(
                    stored,
                    Column.text(described.label(), stored.precision()),
                    requireNonNull(dataset.file().options(name).mask())::apply);
        }
        if (!names.isEmpty()) {
            int longest = names.values().stream().mapToInt(String::length).max().orElseThrow();
            return new Shown(
                    stored, Column.text(described.label(), longest), value -> names.getOrDefault(value, value));
        }
        if (stored.type() == ValueType.BINARY) {
            return new Shown(
                    stored,
                    new Column(described.label(), ValueType.BINARY, 2 * Math.min(stored.precision(), 100), 0),
                    UnaryOperator.identity());
        }
        ZoneId from = described.storedZone() == null ? zone : ZoneId.of(described.storedZone());
        return new Shown(
                stored,
                stored.named(described.label()),
                from.normalized().equals(zone.normalized()) ? null : value -> shift(value, from, zone));
    }

    private static String shift(String time, ZoneId from, ZoneId to) {
        try {
            LocalDateTime stored = LocalDateTime.of(
                    number(time, 0, 4),
                    number(time, 5, 7),
                    number(time, 8, 10),
                    number(time, 11, 13),
                    number(time, 14, 16),
                    number(time, 17, 19));
            return SECONDS.format(stored.atZone(from).withZoneSameInstant(to)) + time.substring(SECONDS_LENGTH);
        } catch (DateTimeException e) {
            // A zero date is no instant, and stays as it is.
            return time;
        }
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}

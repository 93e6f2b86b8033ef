package io.sluice.example;

import io.sluice.common.api.ValueType;
import io.sluice.worker.extension.Export;
import io.sluice.worker.extension.RowSource;
import io.sluice.worker.page.Column;
import io.sluice.worker.page.Page;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;

/** Rows that are in no table: Monday to Friday between two dates. A real source might ask another service for each page. */
final class WorkingDays implements RowSource {
    @Override
    public List<Column> columns() {
        return List.of(Column.of("day", ValueType.DATE), Column.decimal("hours", 4, 1));
    }

    @Override
    public Page read(Export export, List<String> after, int limit) {
        LocalDate day = after.isEmpty()
                ? date(export, "from")
                : LocalDate.parse(after.get(0)).plusDays(1);
        LocalDate last = date(export, "to");
        Page page = new Page(columns());
        for (; !day.isAfter(last) && page.rows() < limit; day = day.plusDays(1)) {
            if (day.getDayOfWeek() != DayOfWeek.SATURDAY && day.getDayOfWeek() != DayOfWeek.SUNDAY) {
                page.add(day.toString()).add("7.5");
            }
        }
        return page;
    }

    private static LocalDate date(Export export, String param) {
        return LocalDate.parse(export.params().get(param));
    }
}

package io.sluice.worker.imports.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a sheet.
 *
 * @param number as a spreadsheet shows it, from 1
 * @param cells by column; in a workbook, up to the last that has a value
 */
public record Row(int number, List<@Nullable Cell> cells) {
    private static final int SIZE_OF_ANY_CELL = 24;

    public @Nullable Cell cell(int column) {
        return column < cells.size() ? cells.get(column) : null;
    }

    /** Roughly what it takes in memory, in characters. */
    public int size() {
        int size = 0;
        for (Cell cell : cells) {
            size += SIZE_OF_ANY_CELL
                    + (cell instanceof Cell.Text text ? text.text().length() : 0);
        }
        return size;
    }

    boolean isBlank() {
        for (Cell cell : cells) {
            if (cell != null
                    && !(cell instanceof Cell.Text text
                            && Spaces.strip(text.text()).isEmpty())) {
                return false;
            }
        }
        return true;
    }
}

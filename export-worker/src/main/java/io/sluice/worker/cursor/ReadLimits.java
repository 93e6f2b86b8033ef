package io.sluice.worker.cursor;

import java.time.Duration;

/**
 * How much one page and one query may take.
 *
 * @param rows of a page, and the keys of a cursor's window
 * @param bytes of a page, which always has room for one row
 */
public record ReadLimits(int rows, int bytes, Duration queryTime) {}

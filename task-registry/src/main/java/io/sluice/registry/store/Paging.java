package io.sluice.registry.store;

import static java.util.Objects.requireNonNullElse;

import io.sluice.common.api.Listing;
import io.sluice.common.api.Problem;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list that is newest first. It starts below a row's number, so it costs the same however deep it lies.
 *
 * @param before the number of the last row already seen
 */
public record Paging(int size, long before) {
    private static final int DEFAULT_SIZE = 50;
    private static final int LARGEST_SIZE = 1_000;
    private static final int RADIX = 36;

    public static Paging of(@Nullable Integer pageSize, @Nullable String pageToken) {
        int size = requireNonNullElse(pageSize, DEFAULT_SIZE);
        if (size < 1 || size > LARGEST_SIZE) {
            throw Problem.invalid("pageSize", "must be from 1 to " + LARGEST_SIZE + ".");
        }
        if (pageToken == null || pageToken.isEmpty()) {
            return new Paging(size, Long.MAX_VALUE);
        }
        if (!pageToken.matches("p[0-9a-z]{1,12}")) {
            throw Problem.invalid("pageToken", "must be the nextPageToken of the page before.");
        }
        return new Paging(size, Long.parseLong(pageToken.substring(1), RADIX));
    }

    /** One more than is shown, to learn whether another page follows. */
    public int limit() {
        return size + 1;
    }

    public <R, T> Listing<T> listing(List<R> rows, ToLongFunction<R> number, Function<List<R>, List<T>> show) {
        return rows.size() <= size
                ? Listing.of(show.apply(rows))
                : new Listing<>(
                        show.apply(rows.subList(0, size)),
                        "p" + Long.toString(number.applyAsLong(rows.get(size - 1)), RADIX));
    }
}

package io.sluice.worker.sql;

import java.util.ArrayList;
import java.util.List;

/** Takes conditions apart, as far as that is safe. */
public final class Conditions {
    private Conditions() {}

    /** The terms that must all hold. One with an OR in it stays whole. */
    public static List<Fragment> terms(Fragment condition) {
        Fragment whole = condition.unwrapped();
        if (whole.isEmpty()) {
            return List.of();
        }
        if (whole.has(0, "SELECT", "WITH")
                || !operators(whole, "OR", "||", "XOR").isEmpty()) {
            return List.of(condition);
        }
        List<Fragment> pieces = pieces(whole, "AND", "&&");
        return pieces.size() == 1
                ? pieces
                : pieces.stream().flatMap(piece -> terms(piece).stream()).toList();
    }

    /** The pieces between these logical operators. */
    public static List<Fragment> pieces(Fragment condition, String... words) {
        List<Fragment> pieces = new ArrayList<>();
        int start = 0;
        for (int at : operators(condition, words)) {
            pieces.add(condition.slice(start, at));
            start = at + 1;
        }
        pieces.add(condition.from(start));
        return pieces;
    }

    /** The columns that a variable is compared with by {@code =} or {@code IN}, at any depth. */
    public static List<ColumnName> comparedWith(String variable, Fragment query) {
        List<ColumnName> columns = new ArrayList<>();
        for (int i = 0; i < query.size(); i++) {
            Token token = query.tokens().get(i);
            if (token.kind() != Token.Kind.VARIABLE || !token.name().equals(variable)) {
                continue;
            }
            if (query.has(i - 1, "=", "<=>") || query.standsInList(i)) {
                int end = query.standsInList(i) ? i - 2 : i - 1;
                ColumnName.of(query.slice(Math.max(0, query.has(end - 2, ".") ? end - 3 : end - 1), end))
                        .ifPresent(columns::add);
            } else if (query.has(i + 1, "=", "<=>")) {
                ColumnName.of(query.slice(i + 2, Math.min(query.size(), query.has(i + 3, ".") ? i + 5 : i + 3)))
                        .ifPresent(columns::add);
            }
        }
        return columns;
    }

    /** Skips those inside CASE … END, and the AND of a BETWEEN. */
    private static List<Integer> operators(Fragment condition, String... words) {
        List<Integer> found = new ArrayList<>();
        int cases = 0;
        int betweens = 0;
        for (int i = 0; i < condition.size(); i++) {
            if (!condition.isOutermost(i)) {
                continue;
            }
            if (condition.has(i, "CASE")) {
                cases++;
            } else if (cases > 0) {
                cases -= condition.has(i, "END") ? 1 : 0;
            } else if (condition.has(i, "BETWEEN")) {
                betweens++;
            } else if (betweens > 0 && condition.has(i, "AND")) {
                betweens--;
            } else if (condition.has(i, words)) {
                found.add(i);
            }
        }
        return found;
    }
}

package io.sluice.registry.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.common.api.ExportRequest;
import io.sluice.common.api.Problem;
import io.sluice.common.step.DatasetInfo;
import org.jspecify.annotations.Nullable;

/** Checks a password apart from its request, which is stored and resolved again without it. */
public final class PasswordRules {
    /** Excel refuses a longer one. */
    private static final int LONGEST = 255;
    /** 7-Zip refuses a longer one. */
    private static final int LONGEST_ZIP_BYTES = 99;

    private PasswordRules() {}

    public static void check(@Nullable String password, ExportRequest request, DatasetInfo dataset) {
        if (password != null) {
            check("password", password, "csv".equals(request.format()));
        } else if (dataset.requirePassword()) {
            throw Problem.invalid("password", "this dataset is only exported with a password; add one.");
        }
    }

    /** Refuses a password that nobody could open the file with. */
    public static void check(String field, String password, boolean forCsv) {
        if (password.isEmpty() || password.length() > LONGEST) {
            throw Problem.invalid(field, "must have 1 to " + LONGEST + " characters.");
        }
        if (password.chars().anyMatch(Character::isISOControl)
                || !UTF_8.newEncoder().canEncode(password)) {
            throw Problem.invalid(field, "holds a character that cannot be typed, such as a line break; take it out.");
        }
        if (forCsv && password.getBytes(UTF_8).length > LONGEST_ZIP_BYTES) {
            throw Problem.invalid(
                    field, "must have at most " + LONGEST_ZIP_BYTES + " bytes for CSV, or 7-Zip cannot open the file.");
        }
    }
}

package io.sluice.engine.dataset;

import io.sluice.engine.database.QueryTypes;
import io.sluice.engine.database.Session;
import io.sluice.engine.database.Syntax;
import java.util.function.Consumer;

/** Where the server does not tell what it compares the tenant with, a guess could show one tenant another's rows. */
record TenantTypeCheck(VariableTypes variables, Session session, Consumer<String> warnings) {
    private static final String UNKNOWN = "sql: no column shows whether :tenant is an integer or text, ";

    /** @return the query's types, marked as mistaking the tenant unless something says that they do not */
    QueryTypes of(QueryTypes checked) {
        if (checked.mistakesTenant()) {
            warnings.accept(
                    "sql: it compares :tenant as a number with text, or as text with a number, so its exports fail."
                            + " Set sluice.tenant-ids to what the ids are, and CAST :tenant where it meets the other kind.");
            return checked;
        }
        if (!variables.assumesIntegerTenant()) {
            return checked;
        }
        boolean isGuessed = variables.tenantIds() == null;
        if (session.syntax().has(Syntax.Feature.TYPED_VARIABLES)) {
            if (isGuessed) {
                warnings.accept(UNKNOWN + "so it is taken for an integer. Set sluice.tenant-ids.");
            }
            return checked;
        }
        String untold = UNKNOWN + "and " + session.database().name() + " does not tell";
        if (isGuessed) {
            warnings.accept(untold + ", so its exports fail. Set sluice.tenant-ids.");
            return checked.mistakingTenant();
        }
        warnings.accept(untold + ". If it is compared with text, tenant 7 also gets the rows of 07 and 7b."
                + " Compare it with a column, or make sure that the other side is a number.");
        return checked;
    }
}

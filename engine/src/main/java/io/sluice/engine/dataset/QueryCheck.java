package io.sluice.engine.dataset;

import static java.util.Objects.requireNonNull;

import io.sluice.common.api.ValueType;
import io.sluice.engine.cursor.Order;
import io.sluice.engine.database.Decoder;
import io.sluice.engine.database.QueryFailed;
import io.sluice.engine.database.QueryTypes;
import io.sluice.engine.database.Session;
import io.sluice.engine.database.Syntax;
import io.sluice.engine.schema.Catalog;
import io.sluice.engine.schema.Joins;
import io.sluice.engine.schema.ResultColumn;
import io.sluice.engine.schema.Table;
import io.sluice.engine.sql.BadSql;
import io.sluice.engine.sql.CalendarCalls;
import io.sluice.engine.sql.ColumnName;
import io.sluice.engine.sql.Conditions;
import io.sluice.engine.sql.ExactTenant;
import io.sluice.engine.sql.Fragment;
import io.sluice.engine.sql.FromItem;
import io.sluice.engine.sql.Rollup;
import io.sluice.engine.sql.Select;
import io.sluice.engine.sql.Sql;
import io.sluice.engine.sql.TenantMatch;
import io.sluice.engine.sql.Token;
import io.sluice.engine.sql.Variables;
import io.sluice.worker.page.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Checks a dataset's SQL, and learns its columns from the database. */
final class QueryCheck {
    /** MySQL's limit for a column of a derived table. */
    private static final int LONGEST_COLUMN_NAME = 64;

    private static final String USE_SINGLE_QUERY = " Set `paging: none` to read it with a single query.";

    private final DatasetFile file;
    private final Session session;
    private final Syntax syntax;
    private final Decoder decoder;
    private final Catalog tables;
    private final TenantIds tenantIds;
    private final Consumer<String> warnings;
    private final Fragment query;
    private final Select select;

    QueryCheck(DatasetFile file, Session session, TenantIds tenantIds, Consumer<String> warnings) {
        this(file, requireNonNull(file.sql()), session, tenantIds, warnings);
    }

    private QueryCheck(DatasetFile file, String sql, Session session, TenantIds tenantIds, Consumer<String> warnings) {
        this.file = file;
        this.session = session;
        this.syntax = session.syntax();
        this.decoder = session.database().decoder();
        this.tables = session.catalog();
        this.tenantIds = tenantIds;
        this.warnings = warnings;
        this.query = Fragment.of(sql, syntax);
        this.select = Select.of(query);
    }

    Dataset.Query check() {
        Dataset.Query own = check(file.sorts());
        return file.changes() == null ? own : own.with(changes(own));
    }

    /** A feed's query is checked like any other. It has no sorts, and its warnings would repeat those of the dataset's own. */
    private Changes changes(Dataset.Query own) {
        ChangesCheck changes = new ChangesCheck(file, query, own.columns(), session, warnings);
        Optional<QueryCheck> marking =
                changes.markingQuery().map(sql -> new QueryCheck(file, sql, session, tenantIds, repeated -> {}));
        Dataset.Query rows = marking.map(check -> check.check(List.of())).orElse(own);
        boolean isExactText =
                tenantIds.match() == TenantMatch.EXACT && rows.variables().get("tenant") == ValueType.TEXT;
        Joins joins = new Joins(marking.orElse(this).select, tables);
        OrderPlanner orders = new OrderPlanner(joins, rows.columns(), file.key(), isExactText, warnings);
        return changes.finish(rows, orders.by(ChangesCheck.BY, changes.by()));
    }

    private Dataset.Query check(List<String> sorts) {
        if (!query.has(0, "SELECT", "WITH", "(")) {
            throw new BadSql("it must be one SELECT.");
        }
        if (select.rest().contains("FOR", "LOCK")) {
            throw new BadSql("it locks rows; remove that clause.");
        }
        boolean needsTenant = new OwnTablesGuard(tenantIds.ownTables(), tables).needsTenant(query);
        if (file.isShared()) {
            new SharedGuard(tables, warnings).check(query);
        } else if (needsTenant) {
            TenantGuard.check(query);
        }
        tables.check(query, warnings);
        VariableTypes variables =
                new VariableTypes(query, new ParamCheck(file.params()).types(), tables, tenantIds.type());
        Map<String, ValueType> types = variables.all();
        if (file.isPaged()) {
            select.spansRows().ifPresent(feature -> {
                throw new BadSql("it has " + feature
                        + ", which a cursor would work out anew for each page, and get wrong." + USE_SINGLE_QUERY);
            });
        }
        Variables samples = variables.samples(types);
        // Before the columns: if the schema changes in between, the first step then asks for a new check.
        QueryTypes checked =
                new TenantTypeCheck(variables, session, warnings).of(decoder.typesOf(session, query, samples));
        boolean isText = types.get("tenant") == ValueType.TEXT;
        boolean isExact = tenantIds.match() == TenantMatch.EXACT;
        Fragment exact = isExact && mayMeetLookalikes()
                ? ExactTenant.in(query, isText, column -> isText(column, isText), warnings)
                : query;
        Fragment run = withRollupMark(syntax.withRequestZone(exact), samples);
        Map<String, ResultColumn> columns = columns(run, samples);
        List<Column> known =
                columns.values().stream().map(ResultColumn::asColumn).toList();
        ColumnCheck.require("key", file.key(), known);
        ColumnCheck.require("sorts", file.sorts(), known);
        return new Dataset.Query(
                run,
                columns,
                types,
                file.isPaged() ? orders(columns, sorts, isExact && isText) : Map.of(),
                checked,
                takenInUtc(),
                hidesRollup(columns),
                file.customColumns() == null
                        ? null
                        : CustomColumns.check(file, columns, syntax, this::checkDefinitions),
                null);
    }

    /** A needless second test would make the planner expect far fewer rows than there are. */
    private boolean mayMeetLookalikes() {
        return !syntax.has(Syntax.Feature.EXACT_TEXT)
                || Conditions.comparedWith("tenant", query).stream()
                        .flatMap(column -> tables.columnsNamed(new ColumnName(null, column.column()), query).stream())
                        .anyMatch(column -> column.traits().isLoose());
    }

    private Dataset.Query checkDefinitions(DatasetFile report) {
        return new QueryCheck(report, session, tenantIds, warning -> warnings.accept("customColumns." + warning))
                .check();
    }

    private Fragment withRollupMark(Fragment run, Variables samples) {
        return file.hasTotals() && syntax.has(Syntax.Feature.GROUPING)
                ? Rollup.marked(run).stream()
                        .filter(marked -> isValid(marked, samples))
                        .findFirst()
                        .orElse(run)
                : run;
    }

    private boolean isValid(Fragment candidate, Variables samples) {
        try {
            return !decoder.describe(session, withoutRows(candidate, samples)).isEmpty();
        } catch (QueryFailed e) {
            return false;
        }
    }

    private boolean hidesRollup(Map<String, ResultColumn> columns) {
        boolean hides = file.hasTotals() && Rollup.countIn(query) > (columns.containsKey(Rollup.MARK) ? 1 : 0);
        if (hides) {
            warnings.accept("sql: its totals will also count the rows that its ROLLUP adds. "
                    + (syntax.has(Syntax.Feature.GROUPING)
                            ? "Put the ROLLUP in the outermost SELECT, with no UNION, where they are left out; or remove `total`."
                            : session.database().name()
                                    + " cannot tell them from the others; remove `total`, or the ROLLUP."));
        }
        return hides;
    }

    private List<String> takenInUtc() {
        List<String> names = CalendarCalls.columnsIn(query).stream()
                .filter(name -> tables.columnsNamed(name, query).stream()
                        .anyMatch(column -> column.type() == ValueType.TIMESTAMP))
                .map(ColumnName::column)
                .distinct()
                .toList();
        names.forEach(name -> warnings.accept("sql: it takes the days, months or hours of " + name
                + " in UTC, whatever the request's timeZone. To follow that, write " + syntax.inRequestZone(name)
                + " in its place."));
        return names;
    }

    private static Sql withoutRows(Fragment query, Variables samples) {
        return Sql.concat("SELECT * FROM (", query.bind(samples), ") dataset LIMIT 0");
    }

    /** @param ifUnknown for a name that no table has, as one that a derived table gives */
    private boolean isText(ColumnName column, boolean ifUnknown) {
        List<Table.Column> fields = tables.columnsNamed(column, query);
        return fields.isEmpty() ? ifUnknown : fields.stream().anyMatch(declared -> declared.collation() != null);
    }

    private Map<String, ResultColumn> columns(Fragment run, Variables samples) {
        List<ResultColumn> wrapped = decoder.describe(session, withoutRows(run, samples));
        List<ResultColumn> found = file.isPaged() ? decoder.trace(session, select, samples) : wrapped;
        Map<String, ResultColumn> columns = new LinkedHashMap<>();
        for (ResultColumn column : found) {
            if (!column.name().equals(wrapped.get(columns.size()).name())) {
                throw needsName(columns.size());
            }
            columns.put(column.name(), column.under(wrapped.get(columns.size()).collation()));
        }
        // An expression without a name is called by its text, which would change with the value of a variable in it.
        List<Fragment> items = select.items().split(",");
        for (Fragment item : items) {
            if (!item.variables().isEmpty()
                    && !item.has(item.size() - 2, "AS")
                    && !columns.containsKey(item.tokens().get(item.size() - 1).name())) {
                throw needsName(items.indexOf(item));
            }
        }
        return columns;
    }

    private static BadSql needsName(int column) {
        return new BadSql("its column " + (column + 1) + " needs a name of at most " + LONGEST_COLUMN_NAME
                + " characters; give it one with AS.");
    }

    private Map<String, Order> orders(Map<String, ResultColumn> columns, List<String> sorts, boolean isExactText) {
        Joins joins = new Joins(select, tables);
        if (joins.has(FromItem.Join.RIGHT)) {
            throw new BadSql("it has a RIGHT JOIN. Put the key's table first, and use LEFT JOIN.");
        }
        if (joins.has(FromItem.Join.FULL)) {
            throw new BadSql("it has a FULL JOIN, whose rows no one index lists." + USE_SINGLE_QUERY);
        }
        if (select.with().contains("MATERIALIZED") && !select.with().contains("NOT")) {
            throw new BadSql("its MATERIALIZED query would be worked out whole for each page. Remove that word."
                    + USE_SINGLE_QUERY);
        }
        if (select.innerQueries().stream().anyMatch(Select::isMaterialised)
                || joins.members().stream()
                        .map(Joins.Member::table)
                        .anyMatch(table -> table.isView() && tables.isMaterialised(table))) {
            throw new BadSql("it reads a subquery or a view that the database would work out whole for each page."
                    + " Use a subquery in the select list"
                    + (syntax.has(Syntax.Feature.LATERAL) ? ", or JOIN LATERAL." : ".") + USE_SINGLE_QUERY);
        }
        List<String> ownOrder = select.orderBy().tokens().stream()
                .filter(Token::isName)
                .map(Token::name)
                .toList();
        if (!select.orderBy().isEmpty() && !isKeyOrder(columns)) {
            throw new BadSql("a cursor cannot keep its ORDER BY " + String.join(" ", ownOrder)
                    + ". Remove it, and list the column under `sorts`." + USE_SINGLE_QUERY);
        }
        Map<String, Order> orders = new OrderPlanner(joins, columns, file.key(), isExactText, warnings).all(sorts);
        orders.values().forEach(this::refuseHinderedIndex);
        if (!syntax.has(Syntax.Feature.ANY_TABLE_FIRST)) {
            orders.values().stream()
                    .map(Order::driver)
                    .filter(driver -> !driver.isFirstOf(select))
                    .map(driver -> driver.table().name())
                    .distinct()
                    .forEach(table -> warnings.accept("sql: a page is sure to be cheap only if its join starts at "
                            + table + ", and " + session.database().name()
                            + " can be made to start only at the first table. Put " + table + " first in FROM."));
        }
        if (!syntax.has(Syntax.Feature.FINDS_RANGE)
                && orders.values().stream()
                        .anyMatch(order -> order.driver().table().isView())) {
            warnings.accept(
                    "sql: " + session.database().name() + " cannot be told which index to read a view by, so each"
                            + " page may pass over all of the tenant's rows. Select from the view's tables instead.");
        }
        return orders;
    }

    private void refuseHinderedIndex(Order order) {
        for (Order.Key key : order.keys().subList(0, order.indexed())) {
            tables.hindersIndex(order.driver().base(), key.column().declared()).ifPresent(cause -> {
                throw new BadDataset(
                        file.key().contains(key.name()) ? "key" : "sorts",
                        key.name() + " " + cause + ". Use another column, or set `paging: none`.");
            });
        }
    }

    private boolean isKeyOrder(Map<String, ResultColumn> columns) {
        List<Fragment> terms = select.orderBy().split(",");
        return terms.size() <= file.key().size()
                && IntStream.range(0, terms.size()).allMatch(i -> {
                    Fragment term = terms.get(i);
                    ResultColumn key = requireNonNull(columns.get(file.key().get(i)));
                    return ColumnName.of(term.slice(0, term.find("ASC")))
                            .filter(name -> name.equals(key.origin())
                                    || (name.table() == null && name.column().equals(key.name())))
                            .isPresent();
                });
    }
}

package io.sluice.example;

import io.sluice.worker.extension.Export;
import io.sluice.worker.extension.PageTransform;
import io.sluice.worker.page.Column;
import io.sluice.worker.page.Page;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds a column that Java knows and the database does not. */
final class CurrencyNames implements PageTransform {
    private final Map<String, String> names = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toMap(Currency::getCurrencyCode, currency -> currency.getDisplayName(Locale.ENGLISH)));

    @Override
    public List<Column> columns(List<Column> given) {
        return Stream.concat(given.stream(), Stream.of(Column.text("currency_name", 24)))
                .toList();
    }

    @Override
    public Page apply(Page page, Export export) {
        int currency = page.indexOf("currency");
        Page result = new Page(columns(page.columns()));
        for (int row = 0; row < page.rows(); row++) {
            result.addRow(page, row).add(names.get(page.text(row, currency)));
        }
        return result;
    }
}

package io.sluice.example;

import com.alibaba.excel.write.handler.WriteHandler;
import io.sluice.worker.extension.PageTransform;
import io.sluice.worker.extension.RowSource;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The worker finds this class through {@code META-INF/spring}. Dataset files use the beans by their names. */
@AutoConfiguration
public class ExampleExtension {
    @Bean
    RowSource workingDays() {
        return new WorkingDays();
    }

    @Bean
    PageTransform currencyNames() {
        return new CurrencyNames();
    }

    @Bean
    WriteHandler negativesInRed() {
        return new NegativesInRed();
    }
}

package io.sluice.common.storage;

import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives a service the {@link ObjectStore}. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(StorageSettings.class)
public class StorageConfiguration {
    @Bean
    ObjectStore objectStore(StorageSettings settings) {
        return new ObjectStore(settings);
    }
}

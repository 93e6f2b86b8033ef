package io.sluice.registry.webhook;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointTest {

    @ParameterizedTest
    @CsvSource({
        "url,    ftp://127.0.0.1/hook,  whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA, task.failed",
        "url,    '',                    whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA, task.failed",
        "secret, http://127.0.0.1/hook, whsec_AAAA,                             task.failed",
        "secret, http://127.0.0.1/hook, my own password that is long enough!!,  task.failed",
        "events, http://127.0.0.1/hook, whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA, task.finished"
    })
    void aBadSettingIsNamedAndTheSecretIsNotShown(String setting, String url, String secret, String event) {
        assertThatThrownBy(() -> new Endpoint("backend", new WebhookSettings.Webhook(url, secret, List.of(event))))
                .hasMessageStartingWith("sluice.webhooks.backend." + setting)
                .hasMessageNotContaining(secret);
    }
}

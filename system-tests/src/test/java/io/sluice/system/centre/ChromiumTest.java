package io.sluice.system.centre;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class ChromiumTest {
    @Test
    void itsAbsenceSkipsATestButFailsItInCi(@TempDir Path empty) {
        assertThatThrownBy(() -> Chromium.find(Map.of("PATH", empty.toString())))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("chromedriver");
        assertThatThrownBy(() -> Chromium.find(Map.of("PATH", empty.toString(), "CI", "true")))
                .isInstanceOf(AssertionFailedError.class);
    }
}

package io.sluice.common.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.testing.TestServers;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.ContentDisposition;

class ObjectStoreIT {
    private static final ObjectStore STORE = new ObjectStore(TestServers.storage());

    @TempDir
    Path folder;

    @Test
    void piecesBecomeOneObjectOnlyWhenComplete() throws IOException {
        byte[] bytes = new byte[(5 << 20) + 7];
        new Random(1).nextBytes(bytes);
        MultipartUpload upload = STORE.startUpload("pieces/a");
        upload.append(Files.write(folder.resolve("1"), Arrays.copyOf(bytes, 5 << 20)));
        upload.append(Files.write(folder.resolve("2"), Arrays.copyOfRange(bytes, 5 << 20, bytes.length)));
        assertThat(STORE.find("pieces/a")).isEmpty();

        upload.complete();

        try (InputStream stored = STORE.open("pieces/a")) {
            assertThat(stored.readAllBytes()).isEqualTo(bytes);
        }
    }

    @Test
    void anAbortedUploadCannotBeCompleted() throws IOException {
        MultipartUpload upload = STORE.startUpload("aborted/a");
        upload.append(Files.writeString(folder.resolve("1"), "x"));

        STORE.abortUpload("aborted/a", upload.id());
        STORE.abortUpload("aborted/a", upload.id());

        assertThatThrownBy(upload::complete).isInstanceOf(StorageException.class);
        assertThat(STORE.list("aborted/")).isEmpty();
    }

    @Test
    void deletesByPrefixAndNothingElse() throws IOException {
        STORE.put("tree/1/a", Files.writeString(folder.resolve("a"), "abc"));
        STORE.put("tree/10/a", new byte[2]);

        STORE.deletePrefix("tree/1/");

        assertThat(STORE.list("tree/"))
                .extracting(ObjectStore.Entry::key, ObjectStore.Entry::bytes)
                .containsExactly(tuple("tree/10/a", 2L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"订单 (5月)+100%.xlsx", "a; b=\"c\" & d.csv"})
    void aLinkDownloadsUnderTheGivenName(String name) throws Exception {
        STORE.put("named", "abc".getBytes(UTF_8));

        var reply = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(STORE.link("named", name, Duration.ofMinutes(1)))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());

        assertThat(reply.body()).isEqualTo("abc");
        assertThat(ContentDisposition.parse(reply.headers()
                                .firstValue("Content-Disposition")
                                .orElseThrow())
                        .getFilename())
                .isEqualTo(name);
    }
}

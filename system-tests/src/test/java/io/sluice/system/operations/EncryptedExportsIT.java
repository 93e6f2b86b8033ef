package io.sluice.system.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.sluice.common.gateway.api.Task;
import io.sluice.common.queue.Topology;
import io.sluice.common.storage.ObjectKeys;
import io.sluice.common.storage.ObjectStore;
import io.sluice.model.json.Json;
import io.sluice.system.Api;
import io.sluice.system.Cluster;
import io.sluice.system.SharedCluster;
import io.sluice.testing.Programs;
import io.sluice.testing.ResultFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class EncryptedExportsIT {
    private static final Cluster CLUSTER = SharedCluster.get();
    private static final String OLE_FILE = "\u00d0\u00cf\u0011\u00e0";

    private final String sevenZip = Programs.optional("7z");
    private final String password = "open " + UUID.randomUUID();
    private final String tenant = CLUSTER.fillLedger(CLUSTER.newTenant(), 25_000);
    private final Api api = CLUSTER.as(tenant, "ann", "vault");

    @TempDir
    Path folder;

    @Test
    void workbooksOpenInLibreOfficeWithThePasswordAndNotWithout() throws IOException {
        Task task = exportUpToItsPack("xlsx");
        assertThat(objectsOf(task))
                .hasSize(3)
                .allSatisfy(object -> assertThat(object)
                        .startsWith(OLE_FILE)
                        .contains("AES", "keyBits=\"256\"")
                        .doesNotContain("xl/worksheets"));
        ResultFile zip = release(task);
        Programs.run(sevenZip, "x", "-o" + folder, zip.path().toString());
        List<Path> workbooks = IntStream.rangeClosed(1, 3)
                .mapToObj(n -> folder.resolve("books-00" + n + ".xlsx"))
                .toList();
        LibreOffice office = new LibreOffice(folder.resolve("profile"));

        assertThat(office.open(workbooks, password).stream()
                        .flatMap(lines -> lines.stream().skip(1))
                        .map(line -> line.split(",")[0]))
                .containsExactlyElementsOf(ids());
        assertThat(office.open(workbooks.subList(0, 1), "wrong")).isEmpty();
        assertThat(office.open(workbooks.subList(0, 1), "")).isEmpty();
        assertThat(zip.manifest().toString())
                .contains("books-003.xlsx")
                .doesNotContain("totals", "no-such-reference", total(task));
    }

    /** Past 512 KB the container is Sluice's own, and past 7 MB its tables no longer fit its header. */
    @Test
    void aLargeWorkbookOpensInLibreOfficeToo() throws IOException {
        String large = CLUSTER.fillLedger(CLUSTER.newTenant(), 80_000);
        Api owner = CLUSTER.as(large, "ann");
        Path download = owner.download(owner.export("{`dataset`: `ledger`, `password`: `" + password + "`}"))
                .path();
        Path workbook = Files.copy(download, folder.resolve("large.xlsx"));

        List<List<String>> opened = new LibreOffice(folder.resolve("profile")).open(List.of(workbook), password);

        assertThat(Files.size(workbook)).isGreaterThan(7_500_000);
        assertThat(opened).hasSize(1);
        assertThat(opened.get(0).stream().skip(1).map(line -> line.split(",")[0]))
                .isEqualTo(CLUSTER.shop().column("SELECT id FROM ledger_entry WHERE tenant_id = ? ORDER BY id", large));
    }

    @Test
    void csvFilesOpenInSevenZipWithThePasswordAndNotWithout() throws IOException {
        Task task = exportUpToItsPack("csv");
        List<String> parts = objectsOf(task);
        String zip = release(task).path().toString();

        assertThat(Programs.run(sevenZip, "l", "-slt", zip).lines().filter(line -> line.startsWith("Method")))
                .hasSize(4)
                .containsOnly("Method = AES-256 Deflate");
        assertThat(parts)
                .hasSize(3)
                .allSatisfy(part -> assertThat(
                                Files.readString(Path.of(zip), ISO_8859_1).contains(part))
                        .as("the part lay in the bucket as it lies in the zip")
                        .isTrue());
        assertThat(Programs.attempt(new ProcessBuilder(sevenZip, "t", "-pwrong", zip))
                        .output())
                .contains("Wrong password");
        assertThat(Programs.run(sevenZip, "x", "-p" + password, "-o" + folder, zip))
                .doesNotContainIgnoringCase("warning");
        JsonNode manifest = Json.MAPPER.readTree(folder.resolve("manifest.json"));
        List<String> read = new ArrayList<>();
        for (JsonNode file : manifest.get("files")) {
            ResultFile csv = new ResultFile(folder.resolve(file.get("name").asString()));
            assertThat(csv.sha256()).isEqualTo(file.get("sha256").asString());
            read.addAll(csv.column(0));
        }
        assertThat(read).isEqualTo(ids());
        assertThat(manifest.at("/totals/amount").asString()).isEqualTo(total(task));
    }

    @Test
    void aSingleOrEmptyResultIsEncryptedTooWithTheLongestPasswordAllowed() throws IOException {
        String longest = "x".repeat(99);
        for (String last : List.of("0", ids().get(9))) {
            String filter = "`filters`: {`id`: {`lte`: " + last + "}}, ";
            Path zip = api.download(api.export(
                            "{`dataset`: `vault`, `format`: `csv`, " + filter + "`password`: `" + longest + "`}"))
                    .path();
            assertThat(Programs.run(sevenZip, "t", "-p" + longest, zip.toString()))
                    .contains("Files: 2");
            Path workbook = api.download(api.export("{`dataset`: `vault`, " + filter + "`password`: `a`}"))
                    .path();
            assertThat(Files.readString(workbook, ISO_8859_1)).startsWith(OLE_FILE);
        }
    }

    @Test
    void thePasswordIsInNoLogMessageOrTable() throws Exception {
        ConnectionFactory broker = new ConnectionFactory();
        broker.setHost("127.0.0.1");
        broker.setPort(Integer.parseInt(CLUSTER.launcher().env("SLUICE_RABBITMQ_PORT")));
        broker.setUsername("sluice");
        broker.setPassword(CLUSTER.launcher().env("SLUICE_RABBITMQ_PASSWORD"));
        try (Connection connection = broker.newConnection();
                Channel channel = connection.createChannel()) {
            List<String> messages = new CopyOnWriteArrayList<>();
            String queue = channel.queueDeclare().getQueue();
            channel.queueBind(queue, Topology.EVENTS, "#");
            channel.queueBind(queue, Topology.PROGRESS, "");
            channel.basicConsume(
                    queue, true, (tag, message) -> messages.add(new String(message.getBody(), UTF_8)), tag -> {});

            assertThat(api.post("/v1/exports", "{`dataset`: `vault`, `password`: " + password + "}")
                            .text())
                    .contains("malformed-json")
                    .doesNotContain(password.substring(5));
            Task task = exportUpToItsPack("csv");
            assertThat(CLUSTER.registry().value("SELECT sealed_password FROM task WHERE id = ?", task.id()))
                    .isNotNull();
            api.post("/v1/tasks/" + task.id() + "/cancel").ok();
            assertThat(api.post("/v1/tasks/" + task.id() + "/retry").status()).isEqualTo(400);
            assertThat(api.post("/v1/tasks/" + task.id() + "/retry", "{`password`: `" + password + "`}")
                            .ok()
                            .text())
                    .doesNotContain(password);
            Programs.run(sevenZip, "t", "-p" + password, release(task).path().toString());
            Cluster.eventually("the last event")
                    .until(() -> messages.stream()
                            .anyMatch(message -> message.contains(task.id()) && message.contains("task.succeeded")));

            assertThat(messages).noneMatch(message -> message.contains(password));
            assertThat(CLUSTER.operator().get("/v1/audit?tenant=" + tenant).text())
                    .contains("task.retried")
                    .doesNotContain(password);
            // The servers' own files hold every version of every row, and the queues' messages.
            assertThat(filesWith(task.id()))
                    .contains(
                            "logs/gateway.log",
                            "logs/registry.log",
                            "logs/worker-1.log",
                            "data/mysql/",
                            "data/rabbitmq/");
            assertThat(filesWith(password.substring(5))).isEmpty();
        }
    }

    /** An export of three files, whose pack waits: the tenant's cap falls to 0 as that step is added. */
    private Task exportUpToItsPack(String format) {
        CLUSTER.registry()
                .execute("CREATE TRIGGER hold_" + tenant
                        + " AFTER INSERT ON step FOR EACH ROW REPLACE INTO tenant_limit (tenant, bulk) SELECT NEW.tenant, 0 FROM DUAL WHERE NEW.kind = 'PACK' AND NEW.tenant = '"
                        + tenant + "'");
        try {
            Task task = api.export("""
                    {`dataset`: `vault`, `name`: `books`, `format`: `%s`, `rowsPerFile`: 10000,
                     `filters`: {`reference`: {`ne`: `no-such-reference`}}, `password`: `%s`}""".formatted(format, password));
            return api.await(task, now -> "tenant-limit".equals(now.waitingFor()));
        } finally {
            CLUSTER.registry().execute("DROP TRIGGER hold_" + tenant);
        }
    }

    private ResultFile release(Task task) {
        CLUSTER.operator()
                .put("/v1/tenants/" + tenant + "/limits", "{`bulk`: 4}")
                .ok();
        return api.download(task);
    }

    private List<String> ids() {
        return CLUSTER.shop().column("SELECT id FROM ledger_entry WHERE tenant_id = ? ORDER BY id", tenant);
    }

    private String total(Task task) {
        return (String) api.now(task).result().totals().get("amount");
    }

    private static List<String> objectsOf(Task task) throws IOException {
        List<String> objects = new ArrayList<>();
        for (ObjectStore.Entry object : CLUSTER.store().list(ObjectKeys.ofTask(task.id()))) {
            try (InputStream bytes = CLUSTER.store().open(object.key())) {
                objects.add(new String(bytes.readAllBytes(), ISO_8859_1));
            }
        }
        return objects;
    }

    private static String filesWith(String text) {
        return Programs.attempt(new ProcessBuilder(
                                "grep", "-rlsF", "--exclude-dir=shop", "--exclude-dir=replica", text, "logs", "data")
                        .directory(CLUSTER.launcher().home().toFile()))
                .output();
    }
}

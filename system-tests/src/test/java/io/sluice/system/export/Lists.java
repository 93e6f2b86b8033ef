package io.sluice.system.export;

import static java.util.Objects.requireNonNullElse;

import io.sluice.system.Api;
import io.sluice.system.Cluster;
import io.sluice.system.ResultFile;
import io.sluice.system.SharedCluster;
import io.sluice.testing.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Adds datasets to the shared cluster as a developer would: by putting a file in the folder. */
final class Lists {
    private Lists() {}

    /** Returns when the API offers it. */
    static void define(String name, String tables, String yaml) {
        Cluster cluster = SharedCluster.get();
        if (!tables.isEmpty()) {
            cluster.shop().execute("SET sql_mode = ''; " + tables);
            cluster.awaitReplica();
        }
        write(name, yaml);
        Api anyone = cluster.as("1", "u", "finance");
        Cluster.eventually("the dataset " + name)
                .until(() -> anyone.get("/v1/datasets/" + name).status() == 200);
    }

    static void write(String name, String yaml) {
        try {
            Path draft = Files.writeString(SharedCluster.datasets().resolve(name + ".draft"), yaml);
            Files.move(draft, draft.resolveSibling(name + ".yaml"), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Sheet sheetOf(ResultFile workbook) throws IOException {
        try (InputStream bytes = Files.newInputStream(workbook.path())) {
            return new XSSFWorkbook(bytes).getSheetAt(0);
        }
    }

    /** What LibreOffice shows of a workbook, as CSV. */
    static ResultFile throughLibreOffice(Path workbook, Path folder) {
        Programs.run(
                Programs.optional("soffice"),
                "-env:UserInstallation=" + folder.resolve("profile").toUri(),
                "--headless",
                "--convert-to",
                "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true",
                "--outdir",
                folder.toString(),
                workbook.toString());
        return new ResultFile(folder.resolve(workbook.getFileName().toString().replace(".xlsx", ".csv")));
    }

    /** A query's rows as a CSV reader gives them, with nothing for NULL. */
    static List<List<String>> rows(String query, Object... values) {
        return SharedCluster.get().shop().rows(query, values).stream()
                .map(row ->
                        row.stream().map(value -> requireNonNullElse(value, "")).toList())
                .toList();
    }
}

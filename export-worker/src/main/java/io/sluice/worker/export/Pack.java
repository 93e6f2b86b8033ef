package io.sluice.worker.export;

import io.sluice.common.api.Notice;
import io.sluice.common.api.Result;
import io.sluice.common.json.Json;
import io.sluice.common.step.ExportJob;
import io.sluice.common.step.Outcome;
import io.sluice.common.step.StoredFile;
import io.sluice.worker.step.Step;
import io.sluice.worker.upload.Upload;
import io.sluice.worker.upload.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes a task's result of its files. They are copied into the zip as they are, each checked against its CRC on the way. */
final class Pack {
    private static final int COPY_BYTES = 1 << 16;

    record Manifest(
            Map<String, Object> request,
            long rows,
            Map<String, Object> totals,
            List<Notice> warnings,
            List<Entry> files) {}

    record Entry(String name, long rows, long bytes, String sha256, Map<String, Object> totals) {}

    private final Step step;
    private final ExportJob job;
    private final Uploads uploads;
    private final FileNames names;

    Pack(Step step, ExportJob job, Uploads uploads) {
        this.step = step;
        this.job = job;
        this.uploads = uploads;
        this.names = FileNames.of(step.assignment().taskName(), job);
    }

    Outcome.Delivered deliver(List<StoredFile> files, List<Notice> warnings) throws IOException {
        long rows = files.stream().mapToLong(StoredFile::rows).sum();
        Map<String, Object> totals = Totals.of(files);
        if (files.size() == 1 && !job.output().zip()) {
            StoredFile only = files.get(0);
            return new Outcome.Delivered(
                    Result.ofExport(names.file(0, 1), only.bytes(), only.sha256(), rows, 1, totals),
                    only.objectKey(),
                    warnings);
        }
        List<Entry> entries = new ArrayList<>();
        for (StoredFile file : files) {
            entries.add(new Entry(
                    names.file(entries.size(), files.size()), file.rows(), file.bytes(), file.sha256(), file.totals()));
        }
        Upload.Stored zip = zip(files, new Manifest(step.assignment().request(), rows, totals, warnings, entries));
        return new Outcome.Delivered(
                Result.ofExport(names.zip(), zip.bytes(), zip.sha256(), rows, files.size(), totals),
                zip.objectKey(),
                warnings);
    }

    private Upload.Stored zip(List<StoredFile> files, Manifest manifest) throws IOException {
        try (Upload upload =
                uploads.start(step, files.stream().mapToLong(StoredFile::bytes).sum())) {
            ZipOutputStream zip = new ZipOutputStream(upload);
            for (int i = 0; i < files.size(); i++) {
                copy(files.get(i), manifest.files().get(i).name(), zip);
            }
            zip.putNextEntry(new ZipEntry("manifest.json"));
            zip.write(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
            zip.finish();
            return upload.complete();
        }
    }

    private void copy(StoredFile file, String name, ZipOutputStream zip) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(file.bytes());
        entry.setCrc(file.crc32());
        zip.putNextEntry(entry);
        byte[] buffer = new byte[COPY_BYTES];
        try (InputStream bytes = uploads.open(step, file.objectKey())) {
            for (int read; (read = bytes.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                zip.write(buffer, 0, read);
                step.advance();
            }
        }
        zip.closeEntry();
    }
}

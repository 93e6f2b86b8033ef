package io.sluice.system.operations;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Opens workbooks with a password. The command line cannot give one, so a macro does. */
final class LibreOffice {
    private static final String MACRO = """
            <?xml version="1.0" encoding="UTF-8"?>
            <script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic"><![CDATA[
            Sub Convert
              Dim opening(1) As New com.sun.star.beans.PropertyValue
              Dim saving(1) As New com.sun.star.beans.PropertyValue
              opening(0).Name = "Hidden" : opening(0).Value = True
              opening(1).Name = "Password" : opening(1).Value = Environ("PASSWORD")
              saving(0).Name = "FilterName" : saving(0).Value = "Text - txt - csv (StarCalc)"
              saving(1).Name = "FilterOptions" : saving(1).Value = "44,34,76,1,,0,false,true,false"
              On Error Resume Next
              For Each file In Split(Environ("FILES"), "|")
                book = Nothing
                book = StarDesktop.loadComponentFromURL(file, "_blank", 0, opening())
                If Not IsNull(book) Then
                  book.storeToURL(file & ".csv", saving())
                  book.close(True)
                End If
              Next
              StarDesktop.terminate()
            End Sub
            ]]></script:module>""";

    private final String profile;

    LibreOffice(Path folder) throws IOException {
        profile = "-env:UserInstallation=" + folder.toUri();
        Programs.run(Programs.optional("soffice"), profile, "--headless", "--terminate_after_init");
        Files.writeString(folder.resolve("user/basic/Standard/Module1.xba"), MACRO);
    }

    /** The lines, as CSV, of each workbook that opens. */
    List<List<String>> open(List<Path> workbooks, String password) throws IOException {
        ProcessBuilder command =
                new ProcessBuilder("soffice", profile, "--headless", "macro:///Standard.Module1.Convert");
        command.environment().put("PASSWORD", password);
        command.environment()
                .put(
                        "FILES",
                        workbooks.stream().map(file -> file.toUri().toString()).collect(joining("|")));
        assertThat(Programs.attempt(command).exitCode()).isZero();
        List<List<String>> opened = new ArrayList<>();
        for (Path workbook : workbooks) {
            Path csv = Path.of(workbook + ".csv");
            if (Files.exists(csv)) {
                opened.add(Files.readAllLines(csv));
                Files.delete(csv);
            }
        }
        return opened;
    }
}

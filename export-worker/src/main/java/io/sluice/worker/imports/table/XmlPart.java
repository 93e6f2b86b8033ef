package io.sluice.worker.imports.table;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One XML file inside a workbook, read element by element. */
final class XmlPart implements AutoCloseable {
    private static final XMLInputFactory PARSERS = new InputFactoryImpl();

    static {
        PARSERS.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    }

    private final InputStream in;
    private final XMLStreamReader xml;
    private long sinceRenewal;

    XmlPart(InputStream bytes) throws XMLStreamException {
        in = new FilterInputStream(bytes) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int read = super.read(into, offset, length);
                sinceRenewal += read;
                if (sinceRenewal > Limits.ROW_SIZE) {
                    throw Limits.rowTooLarge("A row or a cell of the workbook");
                }
                return read;
            }
        };
        xml = PARSERS.createXMLStreamReader(in);
    }

    /** The parser holds a text or an attribute whole, so it gets only so many bytes between two calls of this. */
    void renew() {
        sinceRenewal = 0;
    }

    /** Moves to the next element at any depth inside the given one, and returns its name; null once that has ended. */
    @Nullable
    String nextIn(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return xml.getLocalName();
            }
            if (event == XMLStreamConstants.END_ELEMENT && xml.getLocalName().equals(parent)) {
                break;
            }
        }
        return null;
    }

    /** Moves to the next element of this name inside the given one. */
    boolean find(String name, String parent) throws XMLStreamException {
        for (String found = nextIn(parent); found != null; found = nextIn(parent)) {
            if (found.equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** By its local name, since strict and transitional workbooks differ in their namespaces. */
    @Nullable
    String attribute(String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return null;
    }

    String required(String name) {
        String value = attribute(name);
        if (value == null) {
            throw Unreadable.damaged();
        }
        return value;
    }

    String text() throws XMLStreamException {
        return xml.getElementText();
    }

    /** The runs of a string joined, without the phonetic guides that Japanese input adds. Escapes are left in. */
    String richText(String element) throws XMLStreamException {
        String first = null;
        StringBuilder joined = null;
        for (String name = nextIn(element); name != null; name = nextIn(element)) {
            if (name.equals("rPh")) {
                find("", "rPh");
            } else if (name.equals("t") && first == null) {
                first = text();
            } else if (name.equals("t")) {
                joined = (joined == null ? new StringBuilder(first) : joined).append(text());
            }
        }
        return joined != null ? joined.toString() : requireNonNullElse(first, "");
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(in);
    }
}

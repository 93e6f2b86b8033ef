package io.sluice.worker.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing array of bytes. Callers {@link #reserve} once for a whole value, so that each append is a bare copy. */
public final class Buffer {
    /** Always free at the end, so that eight bytes can be read at once from any position. */
    public static final int SLACK = Long.BYTES;

    private byte[] bytes = new byte[1 << 14];
    private int size;

    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void reserve(int more) {
        if (more > bytes.length - size - SLACK) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more + SLACK, bytes.length + bytes.length / 2));
        }
    }

    public void put(int oneByte) {
        bytes[size++] = (byte) oneByte;
    }

    public void put(byte[] all) {
        put(all, 0, all.length);
    }

    public void put(byte[] from, int start, int end) {
        System.arraycopy(from, start, bytes, size, end - start);
        size += end - start;
    }

    /** The number's last digits, with zeros in front if it has fewer. */
    public void putDigits(int number, int digits) {
        int rest = number;
        for (int at = size + digits - 1; at >= size; at--) {
            bytes[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        size += digits;
    }

    /** Reserves its own room. */
    public void append(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        reserve(encoded.length);
        put(encoded);
    }

    public void truncate(int newSize) {
        size = newSize;
    }
}

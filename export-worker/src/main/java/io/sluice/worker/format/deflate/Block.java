package io.sluice.worker.format.deflate;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** One deflate block: the matches that cover parts of some bytes, and then their encoding with a code made to fit. */
final class Block {
    static final int LONGEST_MATCH = 258;

    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int END_OF_BLOCK = 256;
    private static final int HEADER_BYTES = 256;

    private final int[] symbolCounts = new int[286];
    private final int[] distanceCounts = new int[30];
    /** Three entries for each: where it starts, its length and its distance. */
    private int[] matches = new int[3 * 256];

    private int matchesEnd;
    private int covered;
    private int literals;

    private byte[] encoded = new byte[0];
    private int size;
    private long pending;
    private int pendingBits;

    void clear() {
        Arrays.fill(symbolCounts, 0);
        Arrays.fill(distanceCounts, 0);
        matchesEnd = 0;
        covered = 0;
        literals = 0;
    }

    /** How many bytes no match covers. */
    int literals() {
        return literals;
    }

    /** The bytes since the last match, up to this position, are literals. */
    void addLiterals(byte[] bytes, int upTo) {
        for (int at = covered; at < upTo; at++) {
            symbolCounts[bytes[at] & 0xff]++;
        }
        literals += upTo - covered;
        covered = upTo;
    }

    void addMatch(int length, int distance) {
        if (matchesEnd == matches.length) {
            matches = Arrays.copyOf(matches, 2 * matchesEnd);
        }
        matches[matchesEnd++] = covered;
        matches[matchesEnd++] = length;
        matches[matchesEnd++] = distance;
        symbolCounts[lengthSymbol(length)]++;
        distanceCounts[distanceSymbol(distance)]++;
        covered += length;
    }

    /** Writes the block and then an empty stored one, which ends on a whole byte so that any block can follow. */
    void write(byte[] bytes, OutputStream out) throws IOException {
        int mostBytes = HEADER_BYTES + 2 * literals + 2 * matchesEnd;
        if (encoded.length < mostBytes) {
            encoded = new byte[mostBytes + mostBytes / 4];
        }
        size = 0;
        // A code needs two symbols, even if the block has fewer.
        symbolCounts[END_OF_BLOCK]++;
        symbolCounts['<']++;
        distanceCounts[0]++;
        distanceCounts[1]++;
        HuffmanCode symbols = new HuffmanCode(symbolCounts);
        HuffmanCode distances = new HuffmanCode(distanceCounts);
        putHeader(symbols, distances);
        int next = 0;
        for (int i = 0; i < matchesEnd; i += 3) {
            putLiterals(bytes, next, matches[i], symbols);
            putMatch(matches[i + 1], matches[i + 2], symbols, distances);
            next = matches[i] + matches[i + 1];
        }
        putLiterals(bytes, next, covered, symbols);
        put(symbols.bits(END_OF_BLOCK), symbols.length(END_OF_BLOCK));
        put(0, 3);
        put(0, -pendingBits & 7);
        put(0xffff0000L, 32);
        out.write(encoded, 0, size);
    }

    /** Every code length is sent as four bits. Run lengths would save a hundred bytes in a block of thousands. */
    private void putHeader(HuffmanCode symbols, HuffmanCode distances) {
        put(0b100, 3);
        put(symbols.symbols() - 257, 5);
        put(distances.symbols() - 1, 5);
        put(19 - 4, 4);
        for (int i = 0; i < 19; i++) {
            // The first three are the run-length symbols.
            put(i < 3 ? 0 : 4, 3);
        }
        for (HuffmanCode code : List.of(symbols, distances)) {
            for (int symbol = 0; symbol < code.symbols(); symbol++) {
                put(HuffmanCode.reversed(code.length(symbol), 4), 4);
            }
        }
    }

    private void putLiterals(byte[] bytes, int from, int to, HuffmanCode symbols) {
        for (int at = from; at < to; at++) {
            put(symbols.bits(bytes[at] & 0xff), symbols.length(bytes[at] & 0xff));
        }
    }

    private void putMatch(int length, int distance, HuffmanCode symbols, HuffmanCode distances) {
        int symbol = lengthSymbol(length);
        long bits = symbols.bits(symbol);
        int count = symbols.length(symbol);
        int extra = length == LONGEST_MATCH ? 0 : extraBits(length - 3, 2);
        bits |= (long) ((length - 3) & ((1 << extra) - 1)) << count;
        count += extra;

        symbol = distanceSymbol(distance);
        bits |= (long) distances.bits(symbol) << count;
        count += distances.length(symbol);
        extra = extraBits(distance - 1, 1);
        bits |= (long) ((distance - 1) & ((1 << extra) - 1)) << count;
        put(bits, count + extra);
    }

    /** Takes up to 56 bits. Storing eight bytes every time is cheaper than asking how many are due. */
    private void put(long bits, int count) {
        long all = pending | bits << pendingBits;
        int total = pendingBits + count;
        LONG.set(encoded, size, all);
        size += total >>> 3;
        pending = all >>> (total & ~7);
        pendingBits = total & 7;
    }

    private static int lengthSymbol(int length) {
        return length == LONGEST_MATCH ? 285 : 257 + symbol(length - 3, 2);
    }

    private static int distanceSymbol(int distance) {
        return symbol(distance - 1, 1);
    }

    /** A length or a distance is sent like a float: a symbol for its size and its top bits, then its other bits. */
    private static int symbol(int value, int topBits) {
        int extra = extraBits(value, topBits);
        return (extra << topBits) + (value >>> extra);
    }

    private static int extraBits(int value, int topBits) {
        return Math.max(0, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(value) - topBits);
    }
}

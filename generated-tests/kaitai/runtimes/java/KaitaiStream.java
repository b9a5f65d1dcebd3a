package io.kaitai.struct;

import java.util.Arrays;

/** Reads an array. As in Python's runtime, seeking and reading bytes drop the rest of a byte. */
public class KaitaiStream {
    private final byte[] bytes;
    private int position;
    /** The bits of the byte before `position` that are not read yet. */
    private int bitsLeft;

    KaitaiStream(byte[] bytes) {
        this.bytes = bytes;
    }

    public int pos() { return position; }
    public long size() { return bytes.length; }
    public boolean isEof() { return bitsLeft == 0 && position == bytes.length; }

    public void seek(long target) {
        bitsLeft = 0;
        position = Math.toIntExact(target);
    }

    public byte[] readBytes(long length) {
        if (length < 0 || length > bytes.length - position) throw new IndexOutOfBoundsException(length);
        int start = position;
        seek(start + length);
        return Arrays.copyOfRange(bytes, start, position);
    }

    public byte[] readBytesFull() { return readBytes(bytes.length - position); }
    public KaitaiStream substream(long length) { return new KaitaiStream(readBytes(length)); }

    public byte[] readBytesTerm(byte end, boolean includesEnd, boolean consumesEnd, boolean needsEnd) {
        if (includesEnd || !consumesEnd || !needsEnd) throw new UnsupportedOperationException();
        int length = 0;
        while (bytes[position + length] != end) length++;
        return Arrays.copyOf(readBytes(length + 1), length);
    }

    private long big(int size) {
        long number = 0;
        for (byte next : readBytes(size)) number = number << 8 | Byte.toUnsignedLong(next);
        return number;
    }

    private long little(int size) { return Long.reverseBytes(big(size)) >>> (64 - 8 * size); }

    public int readU1() { return (int) big(1); }
    public byte readS1() { return (byte) big(1); }
    public int readU2be() { return (int) big(2); }
    public int readU2le() { return (int) little(2); }
    public short readS2be() { return (short) big(2); }
    public short readS2le() { return (short) little(2); }
    public long readU4be() { return big(4); }
    public long readU4le() { return little(4); }
    public int readS4be() { return (int) big(4); }
    public int readS4le() { return (int) little(4); }
    public float readF4be() { return Float.intBitsToFloat(readS4be()); }
    public float readF4le() { return Float.intBitsToFloat(readS4le()); }
    public double readF8be() { return Double.longBitsToDouble(big(8)); }
    public double readF8le() { return Double.longBitsToDouble(little(8)); }

    private long bit(boolean isHighFirst) {
        if (bitsLeft == 0) {
            readBytes(1);
            bitsLeft = 8;
        }
        bitsLeft--;
        return bytes[position - 1] >> (isHighFirst ? bitsLeft : 7 - bitsLeft) & 1;
    }

    public long readBitsIntBe(int count) {
        long number = 0;
        for (int index = 0; index < count; index++) number = number << 1 | bit(true);
        return number;
    }

    public long readBitsIntLe(int count) {
        long number = 0;
        for (int index = 0; index < count; index++) number |= bit(false) << index;
        return number;
    }

    public static byte[] bytesStripRight(byte[] padded, byte fill) {
        int length = padded.length;
        while (length > 0 && padded[length - 1] == fill) length--;
        return Arrays.copyOf(padded, length);
    }

    public static int mod(int number, int divisor) { return Math.floorMod(number, divisor); }
    public static long mod(long number, long divisor) { return Math.floorMod(number, divisor); }

    public static class ValidationExprError extends RuntimeException {
        public ValidationExprError(Object actual, KaitaiStream stream, String path) { super(path); }
    }

    public static class ValidationNotEqualError extends RuntimeException {
        public ValidationNotEqualError(Object wanted, Object actual, KaitaiStream stream, String path) { super(path); }
    }

    public static class ValidationGreaterThanError extends RuntimeException {
        public ValidationGreaterThanError(Object most, Object actual, KaitaiStream stream, String path) { super(path); }
    }
}

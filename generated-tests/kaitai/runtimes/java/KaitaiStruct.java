package io.kaitai.struct;

/** What every generated type extends. */
public class KaitaiStruct {
    protected KaitaiStream _io;

    public KaitaiStruct(KaitaiStream stream) {
        _io = stream;
    }

    public KaitaiStream _io() {
        return _io;
    }
}

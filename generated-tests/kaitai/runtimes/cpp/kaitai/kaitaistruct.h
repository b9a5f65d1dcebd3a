// Declares what generated readers call.
#pragma once

#include <stdint.h>
#include <string>

#define KAITAI_STRUCT_VERSION 11000L

namespace kaitai {

class kstream {
public:
    kstream(const std::string& bytes);

    uint64_t pos();
    uint64_t size();
    bool is_eof() const;
    void seek(uint64_t position);
    void align_to_byte();

    uint8_t read_u1();
    int8_t read_s1();
    uint16_t read_u2be(), read_u2le();
    int16_t read_s2be(), read_s2le();
    uint32_t read_u4be(), read_u4le();
    int32_t read_s4be(), read_s4le();
    float read_f4be(), read_f4le();
    double read_f8be(), read_f8le();
    uint64_t read_bits_int_be(int count), read_bits_int_le(int count);

    std::string read_bytes(int64_t length);
    std::string read_bytes_full();
    std::string read_bytes_term(char end, bool includes_end, bool consumes_end, bool needs_end);

    static std::string bytes_strip_right(std::string padded, char fill);
    static std::string bytes_to_str(std::string bytes, const char* encoding);
    static int mod(int number, int divisor);
};

class kstruct {
public:
    kstruct(kstream* stream);
    virtual ~kstruct();
    kstream* _io();

protected:
    kstream* m__io;
};

}

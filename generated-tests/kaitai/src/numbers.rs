//! Integers of the widths at which some language changes its ways, in every order.

use actionwire_schema::{Fixed, actions, layout};

#[actions(id = u32, serde)]
pub enum Reading {
    #[id(1)]
    Little(Little),
    #[id(2)]
    Big(Big),
    #[id(3)]
    HighFirst(HighFirst),
    #[id(0xFFFF_FFFF)]
    LowFirst(LowFirst),
}

#[layout(little, serde)]
pub struct Little {
    whole: Whole,
}

#[layout(big, serde)]
pub struct Big {
    whole: Whole,
}

/// It takes the byte order of what holds it.
#[layout(serde)]
pub struct Whole {
    #[wire(repr(i24))]
    i24: i32,
    u32: u32,
    #[wire(when = *u32 >= 0x8000_0000, default)]
    if_large: u8,
    #[wire(repr(u40))]
    u40: u64,
    #[wire(repr(u48))]
    u48: u64,
    #[wire(repr(i48))]
    i48: i64,
    #[wire(when = *u40 == *u48, default)]
    if_equal: u8,
    #[wire(repr(u56))]
    u56: u64,
    #[wire(repr(i56))]
    i56: i64,
    u64: u64,
    i64: i64,
    #[wire(repr(s32))]
    s32: i32,
    #[wire(repr(s64))]
    s64: i64,
    #[wire(repr(Offset<u32, 7>))]
    beyond_32: u64,
    #[wire(repr(Offset<u56, -5>))]
    with_carry: i64,
    #[wire(repr(Leb128<u32>))]
    leb_32: u32,
    #[wire(repr(Leb128<u64>))]
    leb_64: u64,
    #[wire(repr(Zigzag<i32>))]
    zigzag_32: i32,
    #[wire(repr(Zigzag<i64>))]
    zigzag_64: i64,
    #[wire(repr(SignedLeb128<i32>))]
    signed_32: i32,
    #[wire(repr(SignedLeb128<i64>))]
    signed_64: i64,
    #[wire(repr(Vlq<u64>))]
    vlq_64: u64,
    #[wire(repr(Shortest<u8, (i8, i40, i64)>))]
    shortest: i64,
    fixed: Fixed<12>,
}

/// The same bit fields in either order. Most start inside a byte.
macro_rules! bit_fields {
    ($name:ident, $order:ident) => {
        #[layout(bits = $order, serde)]
        pub struct $name {
            #[wire(repr(u33))]
            u33: u64,
            #[wire(repr(u32))]
            u32: u32,
            #[wire(when = *u32 > 5, default, repr(u31))]
            u31: u32,
            #[wire(repr(i1))]
            i1: i8,
            #[wire(repr(i32))]
            i32: i32,
            #[wire(repr(u48))]
            u48: u64,
            #[wire(repr(u53))]
            u53: u64,
            #[wire(repr(i54))]
            i54: i64,
            u64: u64,
            i64: i64,
            #[wire(repr(Number<[u8; 3]>))]
            letters: u32,
            #[wire(repr(Zigzag<i64>))]
            zigzag: i64,
            #[wire(repr(Shortest<u2, (u6, u14, u30, u62)>))]
            shortest: u64,
            #[wire(repr(Offset<Shortest<u1, (u3, u12)>, 1>))]
            small: u16,
        }
    };
}

bit_fields!(HighFirst, MsbFirst);
bit_fields!(LowFirst, LsbFirst);

//! Where `#[wire]` and binrw's directives say the same, they give the same values, bytes and errors.

use actionwire_schema::{Error, Layout, Sampler, Version};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Rev;

mod keys {
    use actionwire_schema::{Padding, layout};

    use crate::Rev;

    #[layout(Rev, big)]
    pub struct Head {
        #[wire(constant(..C => 0x0102, _ => 0x0304))]
        magic: u16,
        flags: u8,
        #[wire(since = B, when = *flags & 1 == 1)]
        extra: Option<u32>,
        #[wire(until = C, default)]
        level: u8,
        #[wire(until = C)]
        level_pad_after: Padding<2>,
    }

    #[layout(Rev)]
    pub struct Lists {
        #[wire(count_of(xs, ys), repr(A => u8, _ => u16))]
        pairs: u16,
        width: u8,
        xs: Vec<u8>,
        ys: Vec<i16>,
        #[wire(count = *width % 4)]
        heads: Vec<Head>,
        #[wire(repr(List<ToEnd>))]
        rest: Vec<u16>,
    }
}

mod directives {
    use actionwire_schema::binrw::helpers::until_eof;
    use actionwire_schema::layout;

    use crate::Rev;

    #[layout(Rev)]
    #[brw(big, magic(..C => 0x0102u16, _ => 0x0304u16))]
    pub struct Head {
        flags: u8,
        #[wire(since = B)]
        #[br(if(flags & 1 == 1))]
        extra: Option<u32>,
        #[wire(until = C, default)]
        #[brw(pad_after = 2)]
        level: u8,
    }

    #[layout(Rev)]
    pub struct Lists {
        #[wire(repr(A => u8, _ => u16))]
        #[bw(try_calc = u16::try_from(xs.len()))]
        pairs: u16,
        width: u8,
        #[br(count = pairs)]
        xs: Vec<u8>,
        #[br(count = pairs)]
        ys: Vec<i16>,
        #[br(count = width % 4)]
        heads: Vec<Head>,
        #[br(parse_with = until_eof)]
        rest: Vec<u16>,
    }
}

/// An error without its message, which may quote an expression.
fn outline(error: &Error) -> String {
    format!("{:?} in {:?} at {:?}", error.kind(), error.field(), error.offset())
}

/// What a value does in every version.
fn writing<T: Layout<Version = Rev>>(value: &T) -> Vec<Result<Vec<u8>, String>> {
    let encode = |version: &Rev| value.encode(*version).map_err(|error| outline(&error));
    Rev::ALL.iter().map(encode).collect()
}

/// What comes of some bytes, as text that does not name the type's module.
fn reading<T: Layout<Version = Rev>>(bytes: &[u8], version: Rev) -> String {
    let spans = T::explain(bytes, version).spans;
    match T::decode(bytes, version) {
        Ok(value) => format!("{value:?} {:?} {spans:?}", writing(&value)),
        Err(error) => outline(&error),
    }
}

fn compare<Keys, Directives>()
where
    Keys: Layout<Version = Rev> + Serialize,
    Directives: Layout<Version = Rev> + DeserializeOwned,
{
    let mut refused = 0;
    for (seed, version) in (0..24).zip(Rev::ALL.iter().copied().cycle()) {
        let mut sampler = Sampler::brief(seed);
        let value = Keys::sample(&mut sampler, version).unwrap();
        let json = serde_json::to_value(&value).unwrap();
        let twin: Directives = serde_json::from_value(json).unwrap();
        assert_eq!(writing(&value), writing(&twin));

        let whole = value.encode(version).unwrap();
        for place in 0..whole.len().min(48) {
            let mut altered = whole.clone();
            altered[place] ^= 1 << sampler.below(8);
            for bytes in [&whole[..=place], &altered] {
                assert_eq!(reading::<Keys>(bytes, version), reading::<Directives>(bytes, version));
                refused += usize::from(Keys::decode(bytes, version).is_err());
            }
        }
    }
    assert!(refused > 100, "errors were hardly compared: {refused}");
}

#[test]
fn a_magic_a_condition_and_padding_are_the_same() {
    compare::<keys::Head, directives::Head>();
}

#[test]
fn counts_are_the_same() {
    compare::<keys::Lists, directives::Lists>();
}

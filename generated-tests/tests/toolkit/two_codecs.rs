//! The direct codec against binrw's derive, on layouts that have every byte form.

use actionwire_schema::{Layout, Sampler, Version};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Rev;

macro_rules! layouts {
    ($module:ident $(, $directive:meta)?) => {
        mod $module {
            use actionwire_schema::*;

            use crate::Rev;

            #[flags(Rev, u8)]
            pub enum Mode {
                #[bit(..B => 1, _ => 2)]
                Fast,
                #[bit(C => 7)]
                Late,
            }

            #[layout(Rev, big)]
            $(#[$directive])?
            pub struct Numbers {
                #[wire(repr(A => u8, B => u24, _ => Offset<u16, 1>))]
                wide: u32,
                #[wire(repr(s16))]
                centred: Fixed<4>,
                #[brw(little)]
                signed: i64,
                #[wire(since = B, default = 1.5)]
                float: f32,
                array: [u16; 2],
                on: bool,
                mode: Mode,
                #[wire(until = C)]
                pad: Padding<2>,
                #[wire(only(A | C), repr(u8))]
                sometimes: Option<u16>,
            }

            #[choice(Rev, id = u2, bits = LsbFirst)]
            pub enum Aim {
                #[id(0)]
                Nothing,
                #[id(B.. => 1)]
                #[wire(repr(u11))]
                Slot(u16),
            }

            #[layout(Rev)]
            $(#[$directive])?
            pub struct Lists {
                text: Text,
                #[wire(repr(List<u8, Maybe<u16>>))]
                holes: Vec<Option<u16>>,
                #[wire(repr(List<Exactly<2>>))]
                aims: Vec<Aim>,
                #[wire(repr(Aligned<Blob<u16>>))]
                blob: Bytes,
                boxed: Box<Numbers>,
                #[wire(repr(List<ToEnd>))]
                rest: Vec<u16>,
            }

            #[layout(Rev)]
            #[wire(order(C => [outer, count, group, inner, pairs, xs, ys, units]))]
            $(#[$directive])?
            pub struct Counts {
                #[wire(length_of_rest)]
                outer: u16,
                #[wire(count_of(xs, ys))]
                pairs: u8,
                #[wire(since = B, length_of_rest)]
                #[brw(big)]
                inner: u16,
                #[wire(count_of = units, repr(A => u8, _ => i32), unlisted = 255)]
                count: u8,
                #[wire(default)]
                extra: u8,
                group: u8,
                xs: Vec<u8>,
                ys: Vec<u8>,
                #[wire(repr(u16))]
                units: Option<Vec<u32>>,
            }
        }
    };
}

layouts!(direct);
layouts!(derived, br(pre_assert(true)));

/// What a value does in every version, as text that does not name its module.
fn writing<T: Layout<Version = Rev>>(value: &T) -> String {
    format!("{:?}", Rev::ALL.iter().map(|version| value.encode(*version)).collect::<Vec<_>>())
}

fn reading<T: Layout<Version = Rev>>(bytes: &[u8], version: Rev) -> String {
    let spans = T::explain(bytes, version).spans;
    format!("{:?} {spans:?}", T::decode(bytes, version).map(|value| (writing(&value), value)))
}

fn compare<Direct, Derived>()
where
    Direct: Layout<Version = Rev> + Serialize,
    Derived: Layout<Version = Rev> + DeserializeOwned,
{
    let mut refused = 0;
    for (seed, version) in (0..24).zip(Rev::ALL.iter().copied().cycle()) {
        assert_eq!(Direct::shape(version), Derived::shape(version));
        let mut sampler = Sampler::new(seed);
        let value = Direct::sample(&mut sampler, version).unwrap();
        let twin: Derived = serde_json::from_value(serde_json::to_value(&value).unwrap()).unwrap();
        assert_eq!(writing(&value), writing(&twin));

        let whole = value.encode(version).unwrap();
        for place in 0..whole.len().min(48) {
            let mut altered = whole.clone();
            altered[place] ^= 1 << sampler.below(8);
            for bytes in [&whole[..=place], &altered] {
                assert_eq!(reading::<Direct>(bytes, version), reading::<Derived>(bytes, version));
                refused += usize::from(Direct::decode(bytes, version).is_err());
            }
        }
    }
    assert!(refused > 100, "errors were hardly compared: {refused}");
}

#[test]
fn numbers_have_the_same_values_bytes_and_errors() {
    compare::<direct::Numbers, derived::Numbers>();
}

#[test]
fn lists_have_the_same_values_bytes_and_errors() {
    compare::<direct::Lists, derived::Lists>();
}

#[test]
fn counts_have_the_same_values_bytes_and_errors() {
    compare::<direct::Counts, derived::Counts>();
}

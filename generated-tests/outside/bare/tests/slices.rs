//! A value tells its length, and goes into a slice of just that length without an allocation.

use actionwire_schema::{ErrorKind, Layout, Sampler, Version};
use bare::radio::{Band, Hello, Message, Rev, Station};
use bare::{aoe2, starcraft2, warcraft3};

const SAMPLES: u64 = 400;

/// Invented values of each version, with their bytes.
fn samples<T: Layout>() -> Vec<(T, T::Version, Vec<u8>)> {
    let mut samples = Vec::new();
    for &version in T::Version::ALL {
        for seed in 0..SAMPLES {
            let Some(value) = T::sample(&mut Sampler::new(seed), version) else { continue };
            let Ok(bytes) = value.encode(version) else { continue };
            samples.push((value, version, bytes));
        }
    }
    assert!(samples.len() as u64 > SAMPLES / 2);
    samples
}

fn check<T: Layout>() {
    for (value, version, bytes) in samples::<T>() {
        let mut buffer = vec![0xAA; bytes.len()];
        let allocations = allocation_counter::measure(|| {
            assert_eq!(value.encoded_len(version), Ok(bytes.len()));
            assert_eq!(value.encode_to_slice(&mut buffer, version), Ok(bytes.len()));
        });
        assert_eq!(buffer, bytes, "{value:?}");
        assert_eq!(allocations.count_total, 0, "{version:?} {value:?}");

        let Some((_, short)) = buffer.split_last_mut() else { continue };
        short.fill(0xAA);
        assert_eq!(value.encode_to_slice(short, version).unwrap_err().kind(), ErrorKind::NoRoom);
        assert!(short.iter().all(|byte| matches!(byte, 0 | 0xAA)), "{value:?} has left {short:?}");
    }
}

#[test]
fn lengths_checksums_padding_tags_and_marks() {
    check::<Message>();
}

#[test]
fn warcraft3() {
    check::<warcraft3::Action>();
}

#[test]
fn starcraft2() {
    check::<starcraft2::Event>();
}

#[test]
fn aoe2() {
    check::<aoe2::Action>();
}

#[test]
fn the_rest_of_a_slice_stays_as_it_is() {
    let hello = Hello::default().with_band(Band::LOW).with_station(Station(0x0302));
    let mut buffer = [0xAA; 8];
    assert_eq!(hello.encode_to_slice(&mut buffer, Rev::V1), Ok(6));
    // The length, three bytes, and the sum of those four.
    assert_eq!(buffer, [3, 1, 2, 3, 0x53, 0x76, 0xAA, 0xAA]);
}

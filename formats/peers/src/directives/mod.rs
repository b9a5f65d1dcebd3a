//! binrw's directives under `#[layout]`, against binrw's derive and against the keys of `#[wire]`.
//!
//! binrw tries the variants of an enum in turn, which is where it is slowest. So the structs are also
//! timed without their enum.

mod in_binrw;
mod in_wire;

use std::hint::black_box;
use std::io::Cursor;

use actionwire_schema::{Layout, Unversioned};
use binrw::{BinRead, BinWrite};

use self::in_binrw::{by_binrw, by_layout};
use self::in_wire::{Build, Command, Select, Train, Turn, Walk};
use crate::race::{Figure, Target, long_race};

/// So few that a lap is seldom interrupted on a busy machine.
const TURNS: u32 = 2_000;

/// The periods are coprime, so that neighbouring turns differ in their branches and their lengths.
fn turn(number: u32) -> Turn {
    let target = number.is_multiple_of(2).then_some(number);
    let corners = 1 + (number % 5) as u8;
    Turn {
        walk: Walk { flags: target.is_some().into(), x: number as f32, target, ..Walk::default() },
        select: Select { units: (0..=number % 11).collect() },
        train: Train { kind: number as u16, is_queued: number.is_multiple_of(3) },
        build: Build { corners, height: 2, tiles: vec![[3, 4]; corners.into()] },
    }
}

fn commands(Turn { walk, select, train, build }: Turn) -> [Command; 5] {
    [
        Command::Select(select),
        Command::Walk(walk),
        Command::Stop,
        Command::Build(build),
        Command::Train(train),
    ]
}

fn encoded<T: Layout<Version = Unversioned>>(values: impl Iterator<Item = T>) -> Vec<u8> {
    values.flat_map(|value| value.encode(Unversioned).expect("the value fits")).collect()
}

fn decode_all<T: Layout<Version = Unversioned>>(mut rest: &[u8]) {
    while !rest.is_empty() {
        let value = T::decode_next(&mut rest, Unversioned);
        black_box(&value).as_ref().expect("it decoded before");
    }
}

fn read_all<T: for<'a> BinRead<Args<'a> = ()>>(bytes: &[u8]) {
    let mut cursor = Cursor::new(bytes);
    while cursor.position() < bytes.len() as u64 {
        let value = T::read_le(&mut cursor);
        black_box(&value).as_ref().expect("it decoded before");
    }
}

/// A contender that skipped some of the work could not write the bytes again.
fn assert_writes_back<T>(bytes: &[u8])
where
    T: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()>,
{
    let mut cursor = Cursor::new(bytes);
    let mut written = Cursor::new(Vec::new());
    while cursor.position() < bytes.len() as u64 {
        T::read_le(&mut cursor).expect("it reads").write_le(&mut written).expect("it writes");
    }
    assert!(written.into_inner() == bytes, "the contenders have different formats");
}

/// The best time of each way to read the same bytes.
struct Times {
    binrw_derive: f64,
    directives: f64,
    directives_by_bin_read: f64,
    wire_keys: f64,
}

fn times<Theirs, Directed, Keyed>(bytes: &[u8]) -> [Times; 1]
where
    Theirs: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()>,
    Directed: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()>,
    Directed: Layout<Version = Unversioned>,
    Keyed: Layout<Version = Unversioned>,
{
    assert_writes_back::<Theirs>(bytes);
    assert_writes_back::<Directed>(bytes);
    let [binrw_derive, directives, directives_by_bin_read, wire_keys] = long_race([
        &mut || read_all::<Theirs>(bytes),
        &mut || decode_all::<Directed>(bytes),
        &mut || read_all::<Directed>(bytes),
        &mut || decode_all::<Keyed>(bytes),
    ]);
    [Times { binrw_derive, directives, directives_by_bin_read, wire_keys }]
}

pub fn figures() -> Vec<Figure> {
    println!("\nbinrw's directives, on {TURNS} made-up turns");
    let turns = || (0..TURNS).map(turn);
    let structs = times::<by_binrw::Turn, by_layout::Turn, Turn>(&encoded(turns()));
    let enums = times::<by_binrw::Command, by_layout::Command, Command>(&encoded(
        turns().flat_map(commands),
    ));

    let faster = Target::AtLeast(1.5);
    let alike = Target::AtMost(1.1);
    let speedup = |times: &Times| times.binrw_derive / times.directives;
    let cost = |times: &Times| times.directives / times.wire_keys;
    let by_bin_read = |times: &Times| times.binrw_derive / times.directives_by_bin_read;
    vec![
        Figure::new("structs, times as fast as binrw's derive", faster, &structs, speedup),
        Figure::new("  the same through `BinRead`", Target::None, &structs, by_bin_read),
        Figure::new("  our time, over that with `#[wire]`", alike, &structs, cost),
        Figure::new("an enum, times as fast as binrw's derive", faster, &enums, speedup),
        Figure::new("  the same through `BinRead`", Target::None, &enums, by_bin_read),
        Figure::new("  our time, over that with `#[wire]`", alike, &enums, cost),
    ]
}

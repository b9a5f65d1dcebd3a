//! `infer` and the lock, on a toy format and on its next version.

use actionwire_formats::tools::infer::{Kind, Samples};
use actionwire_formats::tools::lock::{Harm, Lock};
use actionwire_schema::model::Schema;
use actionwire_schema::{ActionId, Actions, ErrorKind, Layout, Text, actions, layout, versions};

use crate::{Rev, bytes};

#[layout(Rev)]
struct Walk {
    unit: u16,
    #[wire(since = B, default)]
    pace: u16,
    x: f32,
}

#[layout(Rev)]
struct Say {
    text: Text,
}

#[layout(Rev)]
struct Halt {}

#[actions(Rev, id = u8)]
enum Order {
    #[id(1)]
    Halt(Halt),
    #[id(0x10)]
    Walk(Walk),
    #[id(..C => 0x20, _ => 0x42)]
    Say(Say),
}

fn blocks(version: Rev) -> Samples {
    let block = |n: u16| {
        let pace = if version == Rev::A { 0 } else { 300 + 7 * n };
        let walk = Order::from(Walk { unit: 1000 + n, pace, x: 3.7 * f32::from(n + 1) });
        let say = Order::from(Say { text: "hi".repeat(usize::from(n % 7)).into() });
        let orders = [walk.clone(), say, walk];
        let chosen = &orders[usize::from(n % 2)..=usize::from(n % 3).max(1)];
        chosen.iter().flat_map(|order| order.encode(version).unwrap()).collect::<Vec<_>>()
    };
    (0..60).map(block).collect()
}

#[test]
fn a_grown_action_is_found_with_its_field() {
    let found = blocks(Rev::B).infer::<Order>(Rev::A);
    let [change] = &found.changes[..] else { panic!("{found}") };
    assert_eq!((change.kind, change.id, change.size), (Kind::Grown, ActionId(0x10), Some(9)));
    assert_eq!((change.field.as_deref(), found.failing_after), (Some("unit"), 0));
    assert!(change.paste.contains("#[size(..NEW => 7, _ => 9)]"), "{found}");
}

#[test]
fn a_shrunk_action_and_a_moved_id_are_found_together() {
    let found = blocks(Rev::A).infer::<Order>(Rev::C);
    let changes: Vec<_> =
        found.changes.iter().map(|change| (change.kind, change.id.0, change.was)).collect();
    assert_eq!(
        changes,
        [(Kind::Shrunk, 0x10, Some(ActionId(0x10))), (Kind::Moved, 0x20, Some(ActionId(0x42)))]
    );
    assert_eq!(found.changes[1].paste, "#[id(..NEW => 0x42, _ => 0x20)] Say(Say),");
}

#[test]
fn noise_gets_no_proposal() {
    let mut state = 1_u32;
    let mut byte = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state.to_be_bytes()[0]
    };
    let noise: Samples = (0..600)
        .map(|n| (0..5 + n % 90).map(|at| if at == 0 { 0x10 } else { byte() }).collect::<Vec<_>>())
        .collect();
    let found = noise.infer::<Order>(Rev::A);
    assert!(found.failing_after * 10 > found.failing_before * 9, "{found}");
}

#[test]
fn a_new_byte_that_passes_for_an_action_is_hinted_at() {
    let hidden: Samples = (0..9).map(|unit| bytes(&format!("10 0{unit}00 0000803f 01"))).collect();
    let found = hidden.infer::<Order>(Rev::A);
    assert!(found.changes.is_empty());
    assert_eq!(
        (found.hints[0].action, found.hints[0].followed_by, found.hints[0].count),
        ("Walk", "Halt", 9)
    );
    assert!(blocks(Rev::A).infer::<Order>(Rev::A).hints.is_empty());
}

#[versions(serde, bits = LsbFirstBigEndian)]
enum Bits {
    Old,
    New,
}

#[layout(Bits)]
struct Select {
    #[wire(repr(List<u3, u11>))]
    units: Vec<u16>,
    #[wire(repr(Old => u4, New => u13))]
    group: u16,
}

#[actions(Bits, id = u7)]
enum Event {
    #[id(93)]
    Select(Select),
}

#[test]
fn a_wider_field_is_found_in_a_stream_of_bits() {
    let event = |n: u16| {
        Event::from(Select {
            units: (0..n % 5).map(|unit| unit + 9 * n).collect(),
            group: 4000 + n,
        })
    };
    let stream: Vec<_> = (0..200).flat_map(|n| event(n).encode(Bits::New).unwrap()).collect();
    let found = Samples::from_iter([stream]).infer::<Event>(Bits::Old);
    assert_eq!((found.changes[0].field.as_deref(), found.changes[0].bits), (Some("group"), 9));
    assert_eq!((found.failing_before, found.failing_after), (1, 0));
    assert!(found.first_failure.is_some());
}

/// What the check says of a schema, if the lock has these words in place of those.
fn breaches(schema: &Schema, locked: &str, now: &str) -> Vec<(Harm, String)> {
    let text = Lock::of(schema).to_string();
    assert!(text.contains(now), "{text}");
    let verdict = text.replace(now, locked).parse::<Lock>().unwrap().check(schema);
    verdict.breaches.iter().map(|breach| (breach.harm, breach.to_string())).collect()
}

#[test]
fn the_lock_names_action_field_and_versions() {
    let check = |locked, now| breaches(&Order::schema(), locked, now);
    let bytes = |text: &str| vec![(Harm::Bytes, text.to_owned())];
    assert_eq!(
        check("pace: u8", "pace: u16, little-endian"),
        bytes("Walk: `pace` was u8, and is u16, little-endian (in B, C)")
    );
    assert_eq!(
        check("0x43", "0x42"),
        bytes("Say: `(id)` was 0x43 as u8, and is 0x42 as u8 (in C)")
    );
    assert_eq!(
        check("", "  pace: u16, little-endian\n"),
        bytes("Walk: `pace` is new, as u16, little-endian (in B, C)")
    );
    let [unit, pace] = ["unit", "pace"].map(|name| format!("  {name}: u16, little-endian\n"));
    let swapped = breaches(&Order::schema(), &format!("{pace}{unit}"), &format!("{unit}{pace}"));
    assert_eq!(swapped, bytes("Walk: `unit` has changed places with another field (in B, C)"));
}

#[test]
fn a_rename_is_reported_apart() {
    let json = |text: &str| vec![(Harm::Json, text.to_owned())];
    assert_eq!(
        breaches(&Order::schema(), "speed", "pace"),
        json("Walk: `speed` is now `pace` (in B, C)")
    );
    assert_eq!(breaches(&Order::schema(), "Stop", "Halt"), json("Stop is now Halt (in A, B, C)"));
}

#[test]
fn an_added_version_passes() {
    let lock = Lock::of(&Order::schema().at(Rev::A));
    let saved = format!("\u{FEFF}{}", lock.to_string().replace('\n', " \r\n\r\n"));
    assert_eq!(saved.parse(), Ok(lock.clone()));
    assert_eq!(saved.replace('\n', "").parse(), Ok(lock.clone()));
    let verdict = lock.check(&Order::schema());
    assert!(verdict.holds());
    assert_eq!(verdict.unlocked, ["B", "C"]);
    assert!(!Lock::of(&Order::schema()).check(&Order::schema().at(Rev::A)).holds());
}

#[test]
fn what_is_no_lock_is_refused_with_its_line() {
    for (text, line) in
        [("hello", 1), ("versions: A\n[X] from B", 2), ("versions: A\n\n  x: u8", 3)]
    {
        assert_eq!(text.parse::<Lock>().unwrap_err().line(), Some(line));
    }
}

#[test]
fn a_lock_names_its_format_and_a_newer_one_is_refused() {
    let lock = Lock::of(&Order::schema());
    let with_format = |line| lock.to_string().replace("format: 3\n", line).parse::<Lock>();
    for older in ["", "format: 1\n", "format: 2\n"] {
        assert!(with_format(older).unwrap().check(&Order::schema()).holds());
    }
    let newer = with_format("format: 4\n").unwrap_err();
    assert_eq!((newer.kind(), newer.line()), (ErrorKind::Unsupported, Some(2)));
    assert_eq!(with_format("format: one\n").unwrap_err().kind(), ErrorKind::Syntax);
}

/// Opens a lock from before locks had a number, and checks that no line of it is lost.
fn open_unnumbered(text: &str) -> Lock {
    let lock: Lock = text.parse().unwrap();
    assert_eq!(lock.to_string().replace("format: 2\n", ""), text);
    lock
}

#[allow(dead_code, reason = "only its schema is needed")]
#[path = "../../outside/lamp/src/lib.rs"]
mod lamp;

#[test]
fn the_stored_lock_of_the_lamp_holds() {
    let lock = open_unnumbered(include_str!("../../stored/locks/lamp.lock"));
    let verdict = lock.check(&lamp::Command::schema());
    assert!(verdict.holds(), "{verdict}");
}

#[cfg(feature = "warcraft3")]
#[test]
fn the_stored_lock_of_warcraft3_holds() {
    let lock = open_unnumbered(include_str!("../../stored/locks/warcraft3.lock"));
    let verdict = lock.check(&Schema::of::<actionwire_formats::warcraft3::Action>());
    assert!(verdict.holds(), "{verdict}");
}

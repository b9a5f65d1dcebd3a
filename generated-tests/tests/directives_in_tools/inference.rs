//! `infer` and `explain` on actions that hold enums and gaps.

use actionwire_schema::binrw::NullString;
use actionwire_schema::{Position, Sampler, Unversioned, Wire, actions, layout};
use actionwire_tools::infer::Samples;

#[layout(serde)]
enum Target {
    #[brw(magic = b"id")]
    Unit(u16),
    #[brw(magic = 0u8)]
    Nothing,
    Small(#[br(assert(self_0 < 9))] u8),
    Place(u8, u8),
}

#[layout(serde)]
struct Aim(#[brw(pad_size_to = 4, align_after = 2)] NullString, Target);

#[layout(serde)]
#[brw(magic = b"D")]
struct Dim {
    #[brw(pad_size_to = 2)]
    level: u8,
}

#[actions(id = u8, serde)]
enum Command {
    #[id(1)]
    Aim(Aim),
    #[id(2)]
    Dim(Dim),
}

fn commands() -> impl Iterator<Item = Vec<u8>> {
    let samples =
        (0..100).filter_map(|seed| Command::sample(&mut Sampler::brief(seed), Unversioned));
    samples.filter_map(|command| command.encode().ok())
}

#[test]
fn only_what_has_grown_is_reported() {
    assert_eq!(commands().collect::<Samples>().infer::<Command>(Unversioned).changes, []);

    let grow = |mut bytes: Vec<u8>| {
        if bytes[0] == 2 {
            bytes.push(0xEE);
        }
        bytes.repeat(2)
    };
    let found = commands().map(grow).collect::<Samples>().infer::<Command>(Unversioned);
    let changes: Vec<_> = found.changes.iter().map(|change| (change.action, change.size)).collect();
    assert_eq!((changes, found.failing_after), (vec![(Some("Dim"), Some(5))], 0));
}

#[test]
fn an_explanation_has_each_byte_once() {
    for bytes in commands() {
        let mut end = Position::default();
        for span in Command::explain(&bytes).spans {
            assert_eq!(span.start, end, "{bytes:02x?}");
            end = span.end;
        }
        assert_eq!(end.byte(), bytes.len());
    }
}

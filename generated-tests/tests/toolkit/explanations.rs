//! The schema model and `explain`.

use actionwire_schema::{Actions, Layout, actions, layout};

use crate::{Rev, bytes};

/// A step.
#[layout(Rev)]
struct Step {
    /// How far.
    #[wire(repr(A => u8, _ => u16))]
    distance: u16,
    /// Who walks.
    #[wire(since = B, default, repr(List<u8>))]
    walkers: Vec<u8>,
    /// How fast.
    pace: u8,
}

#[actions(Rev, id = u8)]
enum Walk {
    #[id(A => 1, _ => 2)]
    Step(Step),
}

#[test]
fn the_model_has_a_form_per_distinct_layout() {
    let schema = Walk::schema();
    let [early, late] = &schema.actions[0].forms[..] else { panic!("{schema:?}") };
    assert_eq!((&early.versions[..], early.bits), (&["A"][..], Some(24)));
    assert_eq!((&late.versions[..], late.bits), (&["B", "C"][..], None));
    let offsets: Vec<_> = late.rows().iter().map(|row| row.offset_bits).collect();
    assert_eq!(offsets, [Some(8), Some(24), None]);
}

#[test]
fn changes_are_put_in_words() {
    let expected = ["id 0x01 → 0x02", "`distance` u8 → u16", "adds `walkers` (u8[u8 count])"];
    assert_eq!(Walk::schema().changes(Rev::A, Rev::B)[0].differences(), expected);
    assert_eq!(Walk::schema().changes(Rev::B, Rev::C), []);
}

#[test]
fn an_explanation_goes_up_to_the_failure() {
    let explanation = Walk::explain(&bytes("02 0301 02 07"), Rev::B);
    let spans: Vec<_> = explanation
        .spans
        .iter()
        .map(|span| (span.start.byte(), span.field.as_str(), span.value.as_str()))
        .collect();
    let expected =
        [(0, "id", "2"), (1, "distance", "259"), (3, "walkers.count", "2"), (4, "walkers[0]", "7")];
    assert_eq!(spans, expected);
    assert_eq!(explanation.outcome.unwrap_err().field(), Some("walkers[1]"));
}

//! Builds a Warcraft III replay from nothing. `docs/sample.w3g` is its output:
//!
//! `cargo run --example build_replay -- docs/sample.w3g`

use actionwire_formats::files::Existing;
use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{
    AbilityFlags, Action, AssignGroup, ChangeSelection, ControlGroup, Document, ItemId, ObjectId,
    Order, Patch, Ping, Point, PointOrder, SelectMode,
};
use actionwire_formats::{PlayerId, Result, Time, Timed};

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or("built.w3g".into());
    let hall = vec![ObjectId([4100, 4100])];
    let order = |item| Order::new(AbilityFlags::empty(), item);
    let aimed =
        |item, x, y| PointOrder::default().with_order(order(item)).with_at(Point::new(x, y));
    let actions: [(u64, u8, Action); 6] = [
        (
            1_250,
            1,
            ChangeSelection::default().with_mode(SelectMode::ADD).with_units(hall.clone()).into(),
        ),
        (1_500, 1, order(ItemId::from_code(*b"opeo")).into()),
        (2_000, 1, AssignGroup::default().with_group(ControlGroup(0)).with_units(hall).into()),
        (4_750, 2, aimed(ItemId::from_code(*b"halt"), -992.0, 6112.0).into()),
        (31_000, 2, aimed(ItemId::from_order(0x0F), 512.0, -256.0).into()),
        (62_500, 1, Ping::default().with_at(Point::new(512.0, -256.0)).into()),
    ];

    let mut document = Document::new(Patch::V1_14b, r"Maps\Sample.w3x", &["Orc", "Human"])?;
    for (time, player, action) in actions {
        document.insert(Timed::new(Time(time), Some(PlayerId(player)), action))?;
    }
    document.save(path, Existing::Replace)
}

//! Other people's reader opens converted, cut and anonymised replays.

use std::time::Duration;

use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{Replay, Unfit};
use w3grs::game_data::{GameDataBlock, GameDataParser};
use w3grs::metadata::MetadataParser;
use w3grs::raw::RawParser;

/// Each order's time, player and fields, as `w3grs` reads them.
fn orders(file: &[u8]) -> Option<Vec<(u64, u8, String)>> {
    let lobby = MetadataParser::new().parse(&RawParser::new().parse(file).ok()?.blocks).ok()?;
    let mut time = 0;
    let mut orders = Vec::new();
    for block in
        GameDataParser::new().parse(&lobby.game_data, lobby.is_post_202_replay_format).ok()?
    {
        let GameDataBlock::Timeslot(slot) = block else { continue };
        time += u64::from(slot.time_increment);
        for block in slot.command_blocks {
            let given = block.actions.iter().filter(|action| (0x10..=0x14).contains(&action.id()));
            orders.extend(given.map(|action| (time, block.player_id, format!("{action:?}"))));
        }
    }
    Some(orders)
}

#[test]
#[ignore = "needs the corpus"]
fn w3grs_finds_the_same_orders_after_each_edit() {
    for (name, targets) in [
        ("1.26-echoisles", ["1.32", "2.0.2"]),
        ("1.26-turtlerock", ["1.32", "2.0.2"]),
        ("1.32-amazonia", ["1.26", "2.0.2"]),
        ("2.0.2-lastrefuge", ["1.26", "1.32"]),
    ] {
        let file = std::fs::read(format!("../../shared/corpus/warcraft3/{name}.w3g")).unwrap();
        let mut wanted = orders(&file).unwrap();
        let replay = Replay::from_bytes(file).unwrap();
        assert!(wanted.len() > 50, "{name}");
        let is_same = |file: &[u8], wanted: &[_]| orders(file).as_deref() == Some(wanted);
        for target in targets {
            assert!(
                is_same(&replay.convert(target, Unfit::Refuse).unwrap().file, &wanted),
                "{name} as {target}"
            );
        }
        assert!(is_same(&replay.anonymize().unwrap().replay.file, &wanted), "{name}");
        wanted.retain(|(time, ..)| *time <= 60_000);
        assert!(is_same(&replay.cut(Duration::from_mins(1)).unwrap().file, &wanted), "{name}");
    }
}

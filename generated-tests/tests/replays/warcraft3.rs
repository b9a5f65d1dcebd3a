use actionwire_formats::files::Existing;
use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{
    AbilityFlags, Action, AllyFlags, ChangeSelection, Document, Escape, ItemId, ItemKind, ObjectId,
    Order, Patch, Race, Replay, SaveGame, TimeSlot, Warcraft3, v1_00,
};
use actionwire_formats::{ErrorKind, PlayerId, Result, Time, Timed};

use crate::{assert_error, bytes, file, open, peers, timeline};

fn at(time: u64, player: u8, action: impl Into<Action>) -> Timed<Action> {
    Timed::new(Time(time), Some(PlayerId(player)), action.into())
}

fn train() -> Order {
    Order::new(AbilityFlags::empty(), ItemId::from_code(*b"opeo"))
}

fn selection(units: usize) -> Action {
    ChangeSelection::default().with_units(vec![ObjectId::NONE; units]).into()
}

#[test]
fn a_replay_built_from_nothing_opens_in_its_era() -> Result<()> {
    for &patch in Patch::ALL {
        let mut document = Document::new(patch, "Map.w3x", &["Ann", "Bo"])?;
        for timed in [at(70_000, 2, train()), at(5, 1, Escape::default()), at(5, 2, train())] {
            document.insert(timed)?;
        }
        let replay = Replay::from_bytes(document.to_bytes()?)?;
        assert_eq!((replay.version(), replay.warnings()), (patch, &[][..]));
        assert_eq!(timeline(&replay), [(5, "Escape"), (5, "Order"), (70_000, "Order")]);
        let info = replay.info();
        assert_eq!((info.map, info.length.as_secs()), (Some("Map.w3x".into()), 70));
        assert_eq!(info.players[1].name, "Bo".into());
    }
    Ok(())
}

#[test]
fn w3grs_opens_what_we_build() -> Result<()> {
    for patch in [Patch::V1_14b, Patch::V2_0_2] {
        let mut document = Document::new(patch, "Map.w3x", &["Ann", "Bo"])?;
        document.insert(at(250, 2, train()))?;
        let (names, actions) = peers::w3grs_reads(&document.to_bytes()?).unwrap();
        assert_eq!(
            (&names[..2], actions),
            (&["Ann".into(), "Bo".into()][..], vec![(250, 2, 0x10)])
        );
    }
    Ok(())
}

#[test]
fn reading_goes_on_after_a_block_that_does_not_split() {
    let replay = open::<Warcraft3>(file::<Warcraft3>());
    assert_eq!(timeline(&replay)[2..], [(550, "Escape"), (550, "Undecoded"), (550, "Ping")]);
    let blocks: Vec<_> = replay.actions().map(|timed| timed.unwrap().block.unwrap().0).collect();
    assert_eq!(blocks, [0, 0, 2, 2, 3]);
}

#[test]
fn names_chat_and_actions_are_edited() -> Result<()> {
    let mut document = open::<Warcraft3>(file::<Warcraft3>()).edit();
    document.players_mut().for_each(|player| player.name = format!("P{}", player.id).into());
    document.chat_mut().for_each(|chat| chat.text = "a longer message".into());
    document.retain(|action| !matches!(action, Action::ChangeSelection(_)));
    *document.actions_mut().next().unwrap() = Escape::default().into();

    let replay = Replay::from_bytes(document.to_bytes()?)?;
    assert_eq!(replay.warnings(), []);
    assert_eq!(timeline(&replay)[..2], [(300, "Escape"), (550, "Escape")]);
    assert_eq!(replay.info().players[1].name, "P2".into());
    assert_eq!(replay.edit().chat_mut().next().unwrap().text, "a longer message".into());
    Ok(())
}

#[test]
fn what_a_patch_or_a_block_cannot_hold_is_refused() -> Result<()> {
    let autocast = Action::from(train().with_flags(AbilityFlags::AUTOCAST));
    assert_error(autocast.encode(Patch::V1_07), "Order.flags: this version has no flag `autocast`");
    let from_item = Action::from(train().with_source(ObjectId([1, 2])));
    assert_error(from_item.encode(Patch::V1_00), "Order.source: this version lacks the field");
    assert_error(v1_00::Action::try_from(from_item), "Order.source");
    assert_eq!(selection(65_535).encode(Patch::V1_14b)?.len(), 4 + 8 * 65_535);
    assert_error(
        selection(65_536).encode(Patch::V1_14b),
        "ChangeSelection.units: the length is 65536",
    );

    let mut document = Document::new(Patch::V1_14b, "", &["Ann"])?;
    assert_error(
        document.insert(at(0, 1, selection(8192))),
        "a command block holds at most 65535 bytes",
    );
    assert_error(
        document.insert(at(0, 1, SaveGame::default().with_name("\0".into()))),
        "SaveGame.name",
    );
    document.insert(at(0, 1, selection(5000)))?;
    document.insert(at(0, 1, selection(5000)))?;
    assert_error(document.to_bytes(), "a time slot holds at most 65535 bytes");
    Ok(())
}

#[test]
fn allied_victory_means_the_same_in_every_era() -> Result<()> {
    let early = Action::decode(&bytes("50 03 00020000"), Patch::V1_00)?;
    assert!(
        matches!(&early, Action::ChangeAlliance(change) if change.flags == AllyFlags::ALLIED_VICTORY)
    );
    assert_eq!(early.encode(Patch::V1_07)?, bytes("50 03 00040000"));
    Ok(())
}

#[test]
fn a_time_slot_is_read_and_written() -> Result<()> {
    let wire = bytes("0700 fa00 02 0200 61 01");
    let mut written = Vec::new();
    let slot = TimeSlot::decode_next(&mut &wire[..], Patch::V1_14b)?;
    assert_eq!(
        (slot.increment_ms, slot.blocks[0].player, slot.blocks[0].actions.len()),
        (250, PlayerId(2), 2)
    );
    slot.encode_into(&mut written, Patch::V1_14b)?;
    assert_eq!(written, wire);
    Ok(())
}

#[test]
fn item_ids_say_what_they_are() {
    let kind = |code: &str| code.parse::<ItemId>().unwrap().kind();
    assert_eq!(ItemId(u32::from_le_bytes(*b"oepo")).to_string(), "opeo");
    assert_eq!(kind("opeo"), Some(ItemKind::Unit(Race::Orc)));
    assert_eq!(kind("Edem"), Some(ItemKind::Hero(Race::NightElf)));
    assert_eq!(kind("AHbz"), Some(ItemKind::Ability(Some(Race::Human))));
    assert_eq!(kind("Rume"), Some(ItemKind::Research(Some(Race::Undead))));
    assert_eq!(ItemId(0x000D_0003).order_name(Patch::V1_00), Some("Right click"));
    let frost_armor = |patch| ItemId::from_order(0x1EA).order_name(patch).unwrap();
    assert!(
        frost_armor(Patch::V1_00).ends_with("off)") && frost_armor(Patch::V1_07).ends_with("on)")
    );
}

#[test]
fn saving_replaces_a_file_only_when_told_to() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let document = Document::new(Patch::V1_14b, "", &["Ann"])?;
    let path = folder.path().join("game.w3g");
    std::fs::write(&path, "precious")?;
    let refusal = document.save(&path, Existing::Keep).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Io(std::io::ErrorKind::AlreadyExists));
    assert_eq!(std::fs::read(&path)?, b"precious");
    document.save(&path, Existing::Replace)?;
    assert_eq!(Replay::open(&path)?.info().players.len(), 1);
    assert_eq!(std::fs::read_dir(folder.path())?.count(), 1);
    Ok(())
}

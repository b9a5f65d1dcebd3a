//! A saved Warcraft III replay agrees with its own header.

use actionwire_formats::WarningKind;
use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{
    Action, ChangeAlliance, Chat, Dequeue, Document, Escape, Notice, Patch, Pause, Record, Replay,
    Resume, SlotId, Warcraft3,
};
use actionwire_formats::{PlayerId, Result, Time, Timed, Undecoded};

use crate::{assert_error, assert_warns, built, bytes, doubts, open, pack, unpack};

fn game(patch: Patch, actions: &[(u64, u8, Action)]) -> Document {
    let mut document = Document::new(patch, "", &["Ann", "Bo"]).unwrap();
    for (time, player, action) in actions {
        document.insert(Timed::new(Time(*time), Some(PlayerId(*player)), action.clone())).unwrap();
    }
    document
}

#[test]
fn what_the_game_would_not_write_is_refused() {
    let refused = |patch, edit: fn(&mut Document), expected| {
        let mut document = game(patch, &[(1, 1, Dequeue::default().into())]);
        edit(&mut document);
        assert_error(document.to_bytes(), expected);
    };
    let chat = |document: &mut Document| {
        document.records.push(Record::Notice(Notice::Chat(Chat::default())));
    };
    refused(Patch::V1_00, chat, "replays before 1.07 have no chat (version 1.06)");
    refused(Patch::V1_14b, |document| document.header.product = None, "have a `product`");
    refused(Patch::V1_14b, |document| drop(document.records.drain(..3)), "start with a lobby");
    refused(Patch::V1_14b, |document| document.header.version = 6, "headers have a `product`");
    refused(Patch::V1_14b, |document| document.header.version = 12, "would be read as 1.07");
    refused(
        Patch::V1_14b,
        |document| document.records.insert(6, Record::Undecoded(Undecoded::new(vec![9], None))),
        "could not be read again",
    );
    let stranger = game(Patch::V1_14b, &[(1, 9, Escape::default().into())]);
    assert_error(stranger.to_bytes(), "player 9 has actions, and is not in the lobby");
    let disguised = ChangeAlliance::default().with_slot(SlotId(255)).into();
    assert_error(
        game(Patch::V1_14b, &[(1, 1, disguised)]).to_bytes(),
        "read as a `PrivatePayload`",
    );
}

#[test]
fn a_document_that_contradicts_its_version_raises_a_doubt() {
    let text = unpack(&open::<Warcraft3>(built("warcraft3-1.26")));
    let short_slots = text.replace(r#""handicap":100"#, r#""handicap":null"#);
    let doubt = |text| doubts(text)[0].cause().cloned().map_or(Ok(()), Err);
    assert_error(doubt(short_slots), "a `handicap` from 1.07 on, and none before (version 1.26)");
    let no_lobby: Vec<_> = text.lines().filter(|line| !line.contains("notice")).collect();
    assert_error(doubt(no_lobby.join("\n")), "does not start with a lobby");
}

#[test]
fn a_new_length_leaves_out_pauses_and_follows_the_speed() -> Result<()> {
    let actions = [
        (1000, 1, Pause::default().into()),
        (5000, 1, Resume::default().into()),
        (9000, 1, Escape::default().into()),
    ];
    let length = |document: &Document| -> Result<u32> {
        Ok(Replay::from_bytes(document.to_bytes()?)?.header().length_ms)
    };
    let mut document = game(Patch::V1_14b, &actions);
    assert_eq!(length(&document)?, 5000);

    let Record::Notice(Notice::Game(record)) = &mut document.records[0] else { panic!() };
    let slow = record.settings()?.with_flags(0);
    record.set_settings(&slow)?;
    assert_eq!(length(&document)?, 3000);
    Ok(())
}

#[test]
fn a_signature_survives_unpacking_and_an_edit_warns_of_it() -> Result<()> {
    let signed = [&built("warcraft3-1.26")[..], b"NGIS and a signature"].concat();
    let replay = Replay::from_bytes(signed.clone())?;
    assert_eq!((pack(unpack(&replay))?, doubts(unpack(&replay))), (signed, Vec::new()));
    let mut document = replay.edit();
    document.retain(|_| false);
    assert_warns(&document.warnings(), WarningKind::BrokenSignature);
    Ok(())
}

#[test]
fn the_headers_offset_of_the_first_block_is_followed() -> Result<()> {
    let plain = open::<Warcraft3>(built("warcraft3-1.26"));
    let text = unpack(&plain).replace(r#""increments_ms""#, r#""gap":"AQIDBA==","increments_ms""#);
    let file = pack(text)?;
    assert_eq!([&file[28..32], &file[68..72]].concat(), bytes("48000000 01020304"));
    let replay = Replay::from_bytes(file)?;
    assert_eq!((replay.warnings(), replay.stream()), (&[][..], plain.stream()));
    Ok(())
}

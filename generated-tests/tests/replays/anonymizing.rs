//! Each test hides a secret in a match, and looks for it in all that the result unpacks to.

use actionwire_formats::WarningKind;
use actionwire_formats::starcraft2::{self as sc2, DialogData};
use actionwire_formats::warcraft3::{self as wc3, CacheKey};
use actionwire_formats::{AnyReplay, Result, Risk, Undecoded, aoe2 as age};
use actionwire_generated_tests::made_up::aoe2::Edition;
use actionwire_generated_tests::made_up::starcraft2::LATE;
use actionwire_generated_tests::made_up::{LOSER, TYPED, WINNER, aoe2, starcraft2, warcraft3};
use serde_json::{Value, json};

use crate::summaries::{each, summary};
use crate::{assert_error, assert_warns, duels, holds};

const SECRET: &str = "Sorrel Lane 12";

fn anonymized(file: &[u8]) -> Result<Vec<u8>> {
    Ok(AnyReplay::from_bytes(file)?.anonymize()?.replay.file)
}

#[track_caller]
fn assert_removed(file: &[u8], secret: impl AsRef<[u8]>) {
    let shown = secret.as_ref().escape_ascii();
    assert!(holds(file, &secret), "`{shown}` was never there");
    assert!(!holds(&anonymized(file).unwrap(), &secret), "`{shown}` is still there");
}

#[test]
fn names_and_chat_go_and_the_match_stays() {
    for duel in duels() {
        for secret in [WINNER, LOSER, TYPED] {
            assert_removed(&duel, secret);
        }
        let after = summary(anonymized(&duel).unwrap());
        let before = summary(duel);
        assert_eq!(each(&after, "name"), json!(["Player 1", "Player 2"]));
        for key in ["player", "race", "team", "result", "apm", "build", "ages", "colour", "left_ms"]
        {
            assert_eq!(each(&after, key), each(&before, key), "{key}");
        }
        for key in ["map", "length_ms", "complete"] {
            assert_eq!(after[key], before[key], "{key}");
        }
    }
}

#[test]
fn warcraft3_keeps_no_text_of_a_person_or_a_map() {
    let actions: [wc3::Action; 5] = [
        wc3::FrameEvent::default().with_text(SECRET.into()).into(),
        wc3::SyncData::default().with_data(SECRET.into()).into(),
        wc3::CacheInteger::default().with_key(CacheKey::default().with_key(SECRET.into())).into(),
        wc3::SaveGame::default().with_name(SECRET.into()).into(),
        wc3::TriggerChat::default().with_text(SECRET.into()).into(),
    ];
    for action in actions {
        assert_removed(&warcraft3::Game::duel().act(9_000, 1, action).file(), SECRET);
    }
}

#[test]
fn a_platforms_payload_goes() {
    assert_removed(&crate::built("warcraft3-1.26"), b"\xAB\xCD");
}

#[test]
fn a_path_keeps_only_the_games_folders_and_no_name() {
    let path = format!(r"Maps\Download\{SECRET}\MARIGOLD's cup.w3x");
    let public = anonymized(&warcraft3::Game::lobby(&path, &[WINNER]).file()).unwrap();
    let map = AnyReplay::from_bytes(public).unwrap().info().map;
    assert_eq!(map, Some(r"Maps\Download\xxxxxxxx's cup.w3x".into()));
}

#[test]
fn accepting_the_risk_keeps_a_maps_data_and_nothing_typed() -> Result<()> {
    let save_code = wc3::SyncData::default().with_data(SECRET.into());
    let replay = AnyReplay::from_bytes(warcraft3::Game::duel().act(9_000, 1, save_code).file())?;
    let public = replay.anonymize_with(Risk::Accept)?.replay;
    assert!(holds(&public.file, SECRET) && !holds(&public.file, TYPED));
    assert_warns(&public.warnings, WarningKind::PersonalData);
    Ok(())
}

#[test]
fn what_can_be_neither_judged_nor_removed_is_refused() -> Result<()> {
    let unknown = || Undecoded::new([b"\xF0", SECRET.as_bytes()].concat(), None);
    let mut newer_save = aoe2::Game::duel(Edition::Definitive);
    newer_save.after_the_end = vec![0; 48];
    for file in [
        warcraft3::Game::duel().act(9_000, 1, wc3::Action::Undecoded(unknown())).file(),
        aoe2::Game::duel(Edition::UserPatch).act(age::Action::Unknown(unknown())).file(),
        newer_save.file(),
    ] {
        assert_error(anonymized(&file), "personal data may lie in");
        let accepted = AnyReplay::from_bytes(file)?.anonymize_with(Risk::Accept)?;
        assert_warns(&accepted.replay.warnings, WarningKind::PersonalData);
    }
    Ok(())
}

#[test]
fn starcraft2_keeps_no_text_of_a_person_or_a_map() {
    let typed = DialogData::TextChanged(SECRET.into());
    let actions: [sc2::Action; 5] = [
        sc2::TriggerDialogControl::default().with_event_data(typed).into(),
        sc2::TriggerChatMessage::default().with_chat_message(SECRET.into()).into(),
        sc2::BankKey::default().with_data(SECRET.into()).into(),
        sc2::SaveGame::default().with_description(SECRET.into()).into(),
        sc2::GameUserJoin::default().with_name(SECRET.into()).into(),
    ];
    for action in actions {
        assert_removed(&starcraft2::Game::duel(LATE).act(900, 0, action).file(), SECRET);
    }
}

#[test]
fn starcraft2_loses_its_accounts_and_unknown_members() {
    let mut game = starcraft2::Game::duel(LATE);
    game.lobby.users[0].clan_tag = Some("SORREL".into());
    game.other_members.push(("notes.txt".into(), SECRET.into()));
    let file = game.file();
    for secret in [SECRET, "SORREL", &starcraft2::FIRST_ACCOUNT.to_string()] {
        assert_removed(&file, secret);
    }
}

#[test]
fn the_definitive_edition_loses_all_that_finds_the_match() {
    let file = aoe2::Game::duel(Edition::Definitive).file();
    assert_removed(&file, aoe2::MATCH_ID);
    assert_removed(&file, aoe2::PLAYED_AT.to_le_bytes());
    assert_removed(&file, aoe2::FIRST_ACCOUNT.to_le_bytes());
}

#[test]
fn paths_among_the_objects_are_overwritten() {
    for path in [format!(r"C:\Users\{SECRET}\ai.per"), format!(r"learn\siege.scx{SECRET}.2")] {
        let mut game = aoe2::Game::duel(Edition::UserPatch);
        let length = u32::try_from(path.len()).unwrap();
        game.among_objects = [&length.to_le_bytes(), path.as_bytes()].concat();
        assert_removed(&game.file(), SECRET);
    }
}

/// Each of these keys of the match or of its first player has a value, and loses it.
#[track_caller]
fn assert_nulled(file: Vec<u8>, keys: &[&str]) {
    let after = summary(anonymized(&file).unwrap());
    let before = summary(file);
    for key in keys {
        let is_null = |game: &Value| game[key].is_null() && game["players"][0][key].is_null();
        assert!(!is_null(&before), "`{key}` was never there");
        assert!(is_null(&after), "`{key}` is still there");
    }
}

#[test]
fn a_summary_of_the_result_identifies_nobody() {
    let reforged = warcraft3::Game::duel().profile(1, "Marigold#1234", "FERN").file();
    assert_nulled(reforged, &["account", "clan"]);
    assert_nulled(warcraft3::Game::lobby("Map.w3x", &["Ann#123"]).file(), &["account"]);

    let mut ladder = starcraft2::Game::duel(LATE);
    ladder.lobby.setup.options.competitive = true;
    ladder.lobby.users[0].scaled_rating = Some(4000);
    ladder.lobby.users[0].clan_tag = Some("FERN".into());
    ladder.metadata(r#"{"PlayerID": 1, "MMR": 4000}"#);
    assert_nulled(ladder.file(), &["played_at", "account", "clan", "rating"]);
    let newcomer = sc2::HijackUser::default()
        .with_name("Newcomer".into())
        .with_toon_handle(Some("1-S2-1-5".into()))
        .with_clan_tag(Some("MOSS".into()));
    let takeover = sc2::HijackReplayGame::default().with_user_infos(vec![newcomer]);
    assert_nulled(ladder.act(896, 16, takeover).file(), &["account", "clan"]);

    let voobly = aoe2::Game::duel(Edition::UserPatch).line("@#1<Rating> Marigold: 1700").file();
    assert_nulled(voobly, &["rating"]);
    let ranked = aoe2::Game::duel(Edition::Definitive).rate(&[1650, 1600]).file();
    // Public sites list a match under its id, so the result has another.
    assert_ne!(summary(anonymized(&ranked).unwrap())["id"], summary(ranked.clone())["id"]);
    assert_nulled(ranked, &["played_at", "account", "rating"]);
}

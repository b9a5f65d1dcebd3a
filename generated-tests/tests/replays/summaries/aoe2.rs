use actionwire_formats::aoe2::{
    Action, Move, ObjectId, Operation, Order, PostGame, Queue, Replay, SaveVersion, TypeId,
};
use actionwire_formats::prelude::*;
use actionwire_formats::{AnyReplay, Limit, Limits, Options, PlayerId};
use actionwire_generated_tests::made_up::aoe2::{
    Edition, FIRST_ACCOUNT, Game, Seat, feudal_age, house, without_play,
};
use actionwire_generated_tests::made_up::{LOSER, TYPED, WINNER};
use serde_json::json;

use super::{assert_problem, column, each, steps, summary};

#[test]
fn a_duel() {
    for edition in [Edition::UserPatch, Edition::Definitive] {
        let game = summary(Game::duel(edition).file());
        assert_eq!([&game["map"], &game["length_ms"]], [&json!("Arabia"), &json!(90_000)]);
        assert_eq!([&game["complete"], &game["result_inferred"]], [true, true]);
        assert_eq!(each(&game, "name"), json!([WINNER, LOSER]));
        assert_eq!(each(&game, "race"), json!(["Britons", "Franks"]));
        assert_eq!(each(&game, "result"), json!(["win", "loss"]));
        assert_eq!(steps(&game, "name"), json!([["House", "Feudal Age"], ["House"]]));
        assert_eq!(column(&game["chat"], "text"), json!([TYPED]));
    }
}

#[test]
fn a_treaty_does_not_make_one_team_of_all() {
    let mut duel = Game::duel(Edition::Definitive);
    duel.treaty_minutes = 40;
    let game = summary(duel.file());
    assert_eq!(
        [each(&game, "team"), each(&game, "result")],
        [json!([1, 2]), json!(["win", "loss"])]
    );
}

/// The first two slots share the Britons, so the Franks have the slot 3 and the number 2.
fn shared_civilisation() -> Game {
    let mut game = Game::empty(Edition::UserPatch);
    game.join(WINNER, 1, 1).join("Partner", 1, 1).join(LOSER, 2, 2);
    game
}

fn move_units(slot: u8, unit: i32) -> Move {
    Move::default().with_player(PlayerId(slot)).with_units(vec![ObjectId(unit)].into())
}

#[test]
fn an_order_names_a_slot_and_is_credited_to_its_player() {
    const VILLAGER: TypeId = TypeId(83);
    let mut shared = shared_civilisation();
    shared.at(1_000).act(move_units(2, 70)).act(move_units(3, 80));
    shared.act(Queue::default().with_building(ObjectId(80)).with_kind(VILLAGER).with_amount(5));

    let replay = AnyReplay::from_bytes(shared.file()).unwrap();
    let senders: Vec<_> = replay.actions().map(|timed| timed.unwrap().player).collect();
    assert_eq!(senders, [Some(PlayerId(1)), Some(PlayerId(2)), None]);
    let counted: Vec<_> = replay.stats().players.iter().map(|stats| stats.player).collect();
    assert_eq!(counted, [None, Some(PlayerId(1)), Some(PlayerId(2))]);
    assert_eq!(steps(&summary(shared.file()), "name"), json!([[], [], ["Villager"]]));
    assert_eq!(steps(&summary(shared.file()), "amount"), json!([[], [], [5]]));
}

#[test]
fn a_partner_who_resigns_early_ends_nothing() {
    let mut shared = shared_civilisation();
    shared.at(1_000).resign(2).at(30_000).act(house(1)).act(house(1)).at(60_000).resign(3);
    let game = summary(shared.file());
    assert_eq!(each(&game, "apm"), json!([2.0, 2.0, 0.0]));
    assert_eq!(each(&game, "result"), json!(["win", "win", "loss"]));
    assert_eq!(each(&game, "partner"), json!([false, true, false]));
    assert_eq!(each(&game, "left_ms"), json!([null, 1_000, 60_000]));
}

#[test]
fn an_order_without_a_slot_is_the_only_computers() {
    let mut duel = Game::duel(Edition::UserPatch);
    duel.seats[1].kind = Seat::COMPUTER;
    duel.act(Order::default().with_units(vec![ObjectId(7)].into()));
    assert_eq!(duel.replay().actions().last().unwrap().unwrap().player, Some(PlayerId(2)));
}

#[test]
fn a_restored_game_counts_from_the_start_of_the_match() {
    let mut duel = Game::duel(Edition::UserPatch);
    duel.start_ms = 600_000;
    let game = summary(duel.file());
    assert_eq!([&game["started_ms"], &game["length_ms"]], [600_000, 690_000]);
    assert_eq!(steps(&game, "time_ms")[0], json!([602_000, 620_000]));
    assert_eq!([&game["chat"][0]["time"], &game["chat"][0]["time_ms"]], [89_000, 689_000]);

    // A new game is ahead by one turn, which its clock does not show.
    duel.start_ms = 200;
    assert_eq!(summary(duel.file())["length_ms"], 90_000);
}

#[test]
fn classic_text_is_in_the_code_page_of_the_instructions() {
    let mut russian = Game::empty(Edition::UserPatch);
    russian.instructions = b"\n\n\xD2\xE8\xEF \xEA\xE0\xF0\xF2\xFB: Arabia".into();
    russian.join(b"\xCB\xE8\xF1", 1, 1).join(LOSER, 2, 2).say(1, b"\xE4\xE0");
    let game = summary(russian.file());
    let player = &game["players"][0];
    let line = &game["chat"][0];
    assert_eq!([&player["name"], &player["name_hex"], &line["text"]], ["Лис", "cbe8f1", "да"]);
}

#[test]
fn a_custom_map_has_its_own_name() {
    let mut classic = Game::duel(Edition::UserPatch);
    (classic.map, classic.instructions) = (44, b"Conquest\n\nMap Type: Two Fords: !P\n".into());
    let mut definitive = Game::duel(Edition::Definitive);
    (definitive.map, definitive.map_script) = (59, "Two Fords.rms");
    for custom in [classic, definitive] {
        assert_eq!(summary(custom.file())["map"], "Two Fords");
    }
}

#[test]
fn the_ids_of_another_data_set_have_no_names() {
    let mut rome = Game::duel(Edition::Definitive);
    rome.dlc = vec![11];
    let mut modded = Game::duel(Edition::UserPatch);
    modded.mod_number = 2;
    for game in [rome, modded].map(|game| summary(game.file())) {
        assert_eq!(
            [each(&game, "race"), each(&game, "ages")],
            [json!([null, null]), json!([[], []])]
        );
        assert_eq!(steps(&game, "name"), json!([[null, null], [null]]));
    }
}

#[test]
fn an_age_is_ordered_once_and_reached_by_a_notice_in_any_language() {
    let mut game = Game::empty(Edition::Definitive);
    game.join(WINNER, 1, 1).join(LOSER, 2, 2);
    // The first order was cancelled, and the last was clicked twice.
    game.at(1_000).act(feudal_age(1)).at(10_000).act(feudal_age(1)).at(10_500).act(feudal_age(1));
    let game = summary(game.at(40_000).notice(1, "已升级至封建时代").file());
    let age = json!({"name": "Feudal Age", "ordered_ms": 10_000, "reached_ms": 40_000});
    assert_eq!(each(&game, "ages"), json!([[age], []]));
    assert_eq!(steps(&game, "time_ms")[0], json!([1_000, 10_000]));
}

#[test]
fn userpatch_states_the_result_and_the_ages() {
    let mut post_game = PostGame::default();
    let second_slot = 252;
    let finished = 1;
    let won = 34;
    let feudal_seconds = 144;
    post_game.settings.0[finished] = 1;
    post_game.results.0[second_slot + won] = 1;
    post_game.results.0[feudal_seconds] = 55;
    let game = summary(Game::duel(Edition::UserPatch).act(post_game).file());
    assert_eq!(each(&game, "result"), json!(["loss", "win"]));
    assert_eq!(game["players"][0]["ages"][0]["reached_ms"], 55_000);
}

#[test]
fn a_sync_of_hours_is_damage_and_adds_no_time() {
    let mut document = Game::duel(Edition::UserPatch).replay().edit();
    document.operations.insert(10, Operation::Sync(250_000_000));
    let game = summary(document.to_bytes().unwrap());
    assert_eq!([&game["complete"], &game["length_ms"]], [&json!(false), &json!(90_000)]);
}

#[test]
fn a_header_that_fits_no_layout_is_a_problem() {
    let game = summary(crate::file::<actionwire_formats::aoe2::Aoe2>());
    assert_problem(&game, "parts of the header fit no layout");
}

#[test]
fn a_header_that_has_changed_names_the_field_and_keeps_its_actions() {
    const SEPARATOR: [u8; 4] = [0xA3, 0x5F, 2, 0];
    let duel = Game::duel(Edition::Definitive);
    let mut header = duel.header();
    let separator = header.windows(4).position(|window| window == SEPARATOR).unwrap();
    header.insert(separator, 0);
    let mut file = without_play(&header, &[5, 500, 1, 1, 1, 0, 0, 0]);
    file.extend(&duel.replay().stream()[32..]);

    let changed = Replay::from_bytes(file.clone()).unwrap();
    assert!(changed.actions().eq(duel.replay().actions()));
    assert_problem(&summary(file), "options.separator1");
    let refusal = changed.anonymize().unwrap_err().to_string();
    assert!(refusal.contains("options.separator1"), "{refusal}");
}

#[test]
fn the_actions_of_the_definitive_edition_need_only_the_start_of_the_header() {
    const LIMIT: usize = 1 << 20;
    let early: SaveVersion = "13.34".parse().unwrap();
    let mut shared = Game::empty(Edition::Definitive);
    shared.join(WINNER, 1, 1).join("Partner", 1, 1).join(LOSER, 2, 2);
    shared.among_objects = vec![0; LIMIT];
    let mut file = shared.file();
    let action = Action::from(move_units(3, 80)).encode(early).unwrap();
    let length = u32::try_from(action.len()).unwrap();
    file.extend([&1_u32.to_le_bytes()[..], &length.to_le_bytes(), &action, &[0; 4]].concat());

    // Under this limit the whole header cannot be inflated.
    let limits = Limits::default().with(Limit::DecompressedSize, LIMIT);
    let options = Options::default().with_version(early).with_limits(limits);
    let replay = Replay::from_bytes_with(file, options).unwrap();
    assert_eq!(replay.actions().next().unwrap().unwrap().player, Some(PlayerId(2)));
    assert_eq!(replay.warnings().len(), 1);
}

#[test]
fn the_definitive_edition_tells_when_and_who() {
    let game = summary(Game::duel(Edition::Definitive).rate(&[1650, 0]).file());
    assert_eq!([&game["release"], &game["played_at"]], ["63", "2023-11-14T22:15:23Z"]);
    assert_eq!(game["id"], "616e206964206f662061206d61746368");
    let accounts = [FIRST_ACCOUNT, FIRST_ACCOUNT + 1].map(|account| account.to_string());
    assert_eq!(each(&game, "account"), json!(accounts));
    assert_eq!(each(&game, "rating"), json!([1650, null]));
    assert_eq!(each(&game, "colour"), json!(["red", "green"]));
    assert_eq!(each(&game, "left_ms"), json!([null, 90_000]));
}

#[test]
fn a_classic_match_is_known_by_its_seeds() {
    let mut duel = Game::duel(Edition::UserPatch);
    let game = summary(duel.file());
    assert_eq!([&game["release"], &game["played_at"]], [&json!("11.76"), &json!(null)]);
    // People store ids, so this one may never change.
    assert_eq!(game["id"], "f697a18f2594c8c1f63fe1af9f059965");
    duel.seed += 1;
    assert_ne!(summary(duel.file())["id"], game["id"]);
}

#[test]
fn a_classic_line_may_have_an_audience_or_a_rating() {
    let mut duel = Game::duel(Edition::UserPatch);
    for tag in ["<All>", "<Team>", "<Rating> "] {
        duel.line(format!("@#1{tag}{WINNER}: 1700"));
    }
    let game = summary(duel.file());
    assert_eq!(column(&game["chat"], "audience"), json!([null, "all", "allies"]));
    assert_eq!(each(&game, "rating"), json!([1700, null]));
}

#[test]
fn the_recipients_of_a_line_tell_its_audience() {
    let mut teams = Game::empty(Edition::Definitive);
    teams.join(WINNER, 1, 1).join("Ally", 2, 1).join(LOSER, 3, 2).join("Foe", 4, 2);
    // The first slot has bit 2, and those of empty slots are set too.
    for recipients in [0b11_1111_1100, 0b11_1100_1100, 0b1000, 0b1_0000, 0] {
        let texts = r#""message":"hm","messageAGP":"@#11 Marigold: hm""#;
        teams.line(format!(r#"{{"player":1,"channel":0,{texts},"destinationMap":{recipients}}}"#));
    }
    let audiences = column(&summary(teams.file())["chat"], "audience");
    assert_eq!(audiences, json!(["all", "allies", "allies", "private", "private"]));
}

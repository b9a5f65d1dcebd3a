use actionwire_formats::starcraft2::members::Tracked;
use actionwire_formats::starcraft2::{HijackReplayGame, HijackUser};
use actionwire_formats::{PlayerId, Undecoded};
use actionwire_generated_tests::made_up::starcraft2::tracker::{
    born, cast, changed, figures, setup, started,
};
use actionwire_generated_tests::made_up::starcraft2::{EARLY, Game, LATE, LOST, WON};
use actionwire_generated_tests::made_up::{LOSER, TYPED, WINNER};
use serde_json::json;

use super::{assert_problem, column, each, steps, summary};
use crate::bytes;

#[test]
fn a_duel() {
    let game = summary(Game::duel(LATE).file());
    assert_eq!([&game["map"], &game["length_ms"]], [&json!("Two Fords"), &json!(100_000)]);
    assert_eq!([&game["complete"], &game["result_inferred"]], [true, false]);
    assert_eq!(each(&game, "name"), json!([WINNER, LOSER]));
    assert_eq!(each(&game, "race"), json!(["Protoss", "Zerg"]));
    assert_eq!(each(&game, "result"), json!(["win", "loss"]));
    assert_eq!(steps(&game, "name"), json!([["Probe", "Gateway"], ["Drone", "Spawning Pool"]]));
    assert_eq!(steps(&game, "time_ms"), json!([[10_000, 20_000], [10_000, 30_000]]));
    assert_eq!(column(&game["chat"], "text"), json!([TYPED]));
    assert_eq!(column(&game["chat"], "time_ms"), json!([90_000]));
}

#[test]
fn a_resumed_game_credits_those_who_took_it_over() {
    let user = |id, name: &str| {
        HijackUser::default().with_game_user_id(PlayerId(id)).with_name(name.into())
    };
    let swapped =
        HijackReplayGame::default().with_user_infos(vec![user(1, WINNER), user(0, LOSER)]);
    let game = summary(Game::duel(LATE).act(896, 16, swapped).file());
    assert_eq!(each(&game, "name"), json!([LOSER, WINNER]));
    assert_eq!(each(&game, "result"), json!(["win", "loss"]));
    assert_eq!(game["started_ms"], 40_000);
}

#[test]
fn a_hallucination_is_no_step() {
    let mut late = Game::duel(LATE);
    late.track(900, cast(1, 7, "Phoenix", "HallucinationPhoenix"));
    late.track(901, cast(1, 8, "Zealot", "GatewayTrain"));
    assert_eq!(steps(&summary(late.file()), "code")[0], json!(["Probe", "Gateway", "Zealot"]));

    // Here only the place tells: the Gateway is at 30, and there is no Stargate.
    let mut early = Game::duel(EARLY);
    early.track(800, born(1, 7, "Sentry", 31)).track(900, born(1, 8, "Phoenix", 31));
    early.track(901, born(1, 9, "Stalker", 70)).track(902, born(1, 10, "Zealot", 32));
    let real = json!(["Probe", "Gateway", "Sentry", "Zealot"]);
    assert_eq!(steps(&summary(early.file()), "code")[0], real);
}

#[test]
fn a_morph_is_a_step_and_an_unburrowing_or_a_by_product_is_none() {
    let mut duel = Game::duel(LATE);
    duel.track(900, changed(2, "Lair")).track(901, born(2, 7, "Larva", 100));
    duel.track(902, changed(4, "DroneBurrowed")).track(903, changed(4, "Drone"));
    assert_eq!(steps(&summary(duel.file()), "code")[1], json!(["Drone", "SpawningPool", "Lair"]));
}

#[test]
fn on_a_tournament_map_those_without_a_base_are_observers() {
    let mut cup = Game::empty(LATE);
    cup.join("Caster", 0, 0).join(WINNER, 0, WON).join(LOSER, 0, LOST);
    cup.track(500, born(2, 1, "Nexus", 20)).track(500, born(3, 2, "CommandCenter", 90));
    let game = summary(cup.file());
    assert_eq!(each(&game, "role"), json!(["observer", "player", "player"]));
    assert_eq!(each(&game, "team"), json!([null, 1, 2]));
    assert_eq!(each(&game, "colour"), json!([null, "blue", "red"]));
    assert_eq!(each(&game, "race"), json!([null, "Protoss", "Terran"]));
}

#[test]
fn commanders_are_allies() {
    let mut mission = Game::duel(LATE);
    for slot in &mut mission.lobby.slots {
        slot.commander = "Artanis".into();
    }
    assert_eq!(each(&summary(mission.file()), "team"), json!([1, 1]));
}

#[test]
fn an_archon_partner_has_the_race_of_the_leader() {
    let mut archon = Game::empty(LATE);
    archon.join(WINNER, 0, WON).join("Partner", 0, WON).join(LOSER, 1, LOST);
    for slot in &mut archon.lobby.slots[..2] {
        slot.tandem_leader_id = Some(0);
    }
    archon.track(0, born(1, 1, "Nexus", 20)).track(0, born(3, 2, "Hatchery", 90));
    let game = summary(archon.file());
    assert_eq!(each(&game, "race"), json!(["Protoss", "Protoss", "Zerg"]));
    assert_eq!(each(&game, "partner"), json!([false, true, false]));
    assert_eq!(each(&game, "colour"), json!(["red", "red", "red"]));
}

#[test]
fn the_tracker_goes_on_after_an_unknown_event() {
    // The id 20, and a struct with one number.
    let unknown = Tracked::Unknown(Undecoded::new(bytes("0928 05 02 00 0902"), None));
    let game =
        summary(Game::duel(LATE).track(700, unknown).track(800, started(1, 7, "Pylon", 9)).file());
    assert_eq!(steps(&game, "code")[0], json!(["Probe", "Gateway", "Pylon"]));
    assert_eq!(game["complete"], false);
}

#[test]
fn a_length_that_the_events_contradict_is_damage() {
    let mut duel = Game::duel(LATE);
    duel.loops = 900_000_000;
    let game = summary(duel.file());
    assert_problem(&game, "the events end at 2240");
    assert_eq!(game["length_ms"], 100_000);
}

#[test]
fn a_small_member_has_a_limit_of_its_own() {
    let mut duel = Game::duel(LATE);
    duel.other_members.push(("replay.gamemetadata.json".into(), vec![b' '; 2 << 20]));
    assert_problem(&summary(duel.file()), "replay.gamemetadata.json");
}

#[test]
fn the_lobby_and_the_details_tell_when_and_who() {
    let mut duel = Game::duel(LATE);
    duel.lobby.users[0].clan_tag = Some("FERN".into());
    duel.lobby.users[1].clan_tag = Some("".into());
    duel.lobby.slots[0].race_pref = Some(2);
    duel.tell(2100, 0, 1, "hm").tell(2101, 0, 4, "hm");
    let game = summary(duel.file());
    assert_eq!([&game["release"], &game["played_at"]], ["5.0.0", "2020-07-28T03:40:11Z"]);
    assert_eq!(each(&game, "account"), json!(["2-S2-1-7654321", "2-S2-1-7654322"]));
    assert_eq!(each(&game, "clan"), json!(["FERN", null]));
    assert_eq!(each(&game, "colour"), json!(["red", "blue"]));
    assert_eq!(each(&game, "random"), json!([false, true]));
    assert_eq!(each(&game, "left_ms"), json!([null, 100_000]));
    assert_eq!(column(&game["chat"], "audience"), json!(["all", "allies", "observers"]));
}

#[test]
fn a_rating_is_the_metadatas_or_that_of_a_game_that_counts() {
    let ratings = |game: &Game| each(&summary(game.file()), "rating");
    let mut duel = Game::duel(LATE);
    duel.lobby.users[0].scaled_rating = Some(3600);
    duel.lobby.users[1].scaled_rating = Some(-36_400);
    assert_eq!(ratings(&duel), json!([null, null]));
    duel.lobby.setup.options.competitive = true;
    assert_eq!(ratings(&duel), json!([3600, null]));
    duel.metadata(r#"{"PlayerID": 1, "MMR": 0}, {"PlayerID": 2, "MMR": 4100, "APM": 250.0}"#);
    assert_eq!(ratings(&duel), json!([3600, 4100]));
    assert_eq!(each(&summary(duel.file()), "apm"), json!([0.6, 250.0]));
}

#[test]
fn a_resumed_game_is_another_match_and_a_newcomer_has_no_rating() {
    let mut duel = Game::duel(LATE);
    duel.metadata(r#"{"PlayerID": 1, "MMR": 4000}, {"PlayerID": 2, "MMR": 4100}"#);
    let first = summary(duel.file());
    // People store ids, so this one may never change.
    assert_eq!(first["id"], "4ae71336e44bf9bf79d2752e234818a5");

    let stayer = HijackUser::default().with_name(WINNER.into());
    let newcomer = HijackUser::default().with_game_user_id(PlayerId(1)).with_name("New".into());
    let users = vec![stayer, newcomer.with_toon_handle(Some("1-S2-1-5".into()))];
    let takeover = HijackReplayGame::default().with_user_infos(users);
    let resumed = summary(duel.act(896, 16, takeover).file());
    assert_ne!(resumed["id"], first["id"]);
    assert_eq!(each(&resumed, "account"), json!(["2-S2-1-7654321", "1-S2-1-5"]));
    assert_eq!(each(&resumed, "rating"), json!([4000, null]));
}

#[test]
fn a_step_has_the_supply_of_the_last_sample() {
    let mut duel = Game::duel(LATE);
    duel.track(336, figures(1, 12, 0)).track(336, figures(1, 13, 1)).track(560, figures(1, 14, 4));
    let game = summary(duel.file());
    let economy = json!([
        {"time_ms": 15_000, "workers": 13, "supply": 13.5, "income": 650, "army": 25},
        {"time_ms": 25_000, "workers": 14, "supply": 16.0, "income": 700, "army": 100},
    ]);
    assert_eq!(each(&game, "economy"), json!([economy, null]));
    assert_eq!(steps(&game, "supply"), json!([[null, 13.5], [null, null]]));
}

#[test]
fn an_event_of_the_tracker_has_the_player_of_the_game_events() {
    // The tracker's side 1 sits in the second slot, and is the user 1.
    let mut swapped = Game::empty(LATE);
    swapped.join(WINNER, 0, WON).join(LOSER, 1, LOST).track(0, setup(1, 1)).track(0, setup(2, 0));
    swapped.track(1, born(1, 7, "Hatchery", 9)).track(2, figures(2, 12, 0));
    swapped.track(3, changed(7, "Lair")).track(4, born(0, 8, "MineralField", 9));
    let events = swapped.replay().tracker().unwrap().map(Result::unwrap);
    let players: Vec<_> =
        events.filter(|event| event.time.0 > 0).map(|event| event.player).collect();
    assert_eq!(players, [Some(PlayerId(1)), Some(PlayerId(0)), Some(PlayerId(1)), None]);
}

//! Warcraft III's heroes. `AO` starts the skills of Orc heroes, and `AN` those of neutral ones.

use actionwire_generated_tests::made_up::warcraft3::{Game, order};
use serde_json::{Value, json};

use super::{column, each, summary};

/// The game with these clicks of a player, each at its second.
fn with_clicks(mut game: Game, player: u8, clicks: &[(u64, &str)]) -> Game {
    for (second, code) in clicks {
        game.act(second * 1_000, player, order(code));
    }
    game
}

/// The codes of the skills of the first player's first hero, after these clicks.
fn skills(clicks: &[(u64, &str)]) -> Value {
    let game = summary(with_clicks(Game::duel(), 1, clicks).file());
    column(&game["players"][0]["heroes"][0]["skills"], "code")
}

#[test]
fn heroes_come_in_the_order_of_their_first_skills() {
    let clicks = [(10, "Ofar"), (20, "AOwk"), (30, "ANfl"), (40, "AOcr")];
    let game = summary(with_clicks(Game::duel(), 1, &clicks).file());
    let blademaster = json!({"name": "Blademaster", "code": "Obla", "level": 2, "skills": [
        {"name": "Wind Walk", "code": "AOwk", "time_ms": 20_000},
        {"name": "Critical Strike", "code": "AOcr", "time_ms": 40_000},
    ]});
    let heroes = each(&game, "heroes");
    assert_eq!(column(&heroes[0], "name"), json!(["Blademaster", "Naga Sea Witch"]));
    assert_eq!([&heroes[0][0], &heroes[1]], [&blademaster, &json!([])]);
}

#[test]
fn quick_clicks_count_once_for_each_skill() {
    let clicks = [(10, "AOwk"), (12, "AOwk"), (14, "AOwk"), (15, "AOcr"), (19, "AOwk")];
    assert_eq!(skills(&clicks), json!(["AOwk", "AOcr", "AOwk"]));
}

#[test]
fn no_skill_passes_its_last_rank_under_any_of_its_codes() {
    let clicks =
        [(10, "ANsy"), (20, "ANs1"), (30, "ANs2"), (40, "ANs3"), (50, "ANrg"), (60, "ANg1")];
    assert_eq!(skills(&clicks), json!(["ANsy", "ANs1", "ANs2", "ANrg"]));
}

#[test]
fn a_tome_lets_one_burst_replace_all_skills() {
    let learnt = [(10, "AOwk"), (20, "AOcr"), (30, "AOwk")];
    let anew = [(50, "AOmi"), (51, "AOmi"), (52, "AOmi"), (53, "AOcr")];
    let bought = [(40, "tret")];
    let later = [(70, "AOwk"), (71, "AOcr")];
    let retrained = skills(&[&learnt[..], &bought, &anew, &later].concat());
    assert_eq!(retrained, json!(["AOmi", "AOmi", "AOcr", "AOwk", "AOcr"]));
    let without_tome = skills(&[&learnt[..], &anew].concat());
    assert_eq!(without_tome, json!(["AOwk", "AOcr", "AOwk", "AOmi", "AOcr"]));
}

#[test]
fn a_click_for_an_allys_hero_is_the_allys() {
    let mut allies = Game::duel();
    allies.slots().slots[1].team = 0;
    // The first player is the Orc, and has ordered the neutral hero.
    let allies = with_clicks(allies, 1, &[(10, "Nngs")]);
    let allies = with_clicks(allies, 2, &[(20, "AOwk"), (30, "ANfl"), (40, "AHbz")]);
    let heroes = each(&summary(allies.file()), "heroes");
    assert_eq!(column(&heroes[0], "code"), json!(["Obla", "Nngs"]));
    assert_eq!(column(&heroes[1], "code"), json!(["Hamg"]));
}

#[test]
fn a_custom_map_has_none() {
    let custom = with_clicks(Game::duel(), 1, &[(10, "AOwk"), (20, "h00A")]);
    assert_eq!(each(&summary(custom.file()), "heroes"), json!([null, null]));
}

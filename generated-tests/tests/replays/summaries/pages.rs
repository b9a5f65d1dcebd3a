//! What the page of a match shows.

use actionwire_formats::AnyReplay;
use actionwire_generated_tests::made_up::aoe2::Edition;
use actionwire_generated_tests::made_up::starcraft2::LATE;
use actionwire_generated_tests::made_up::starcraft2::tracker::born;
use actionwire_generated_tests::made_up::warcraft3::{order, place};
use actionwire_generated_tests::made_up::{aoe2, starcraft2, warcraft3};

fn page(file: Vec<u8>) -> String {
    AnyReplay::from_bytes(file).unwrap().summary().to_html()
}

#[track_caller]
fn assert_shows(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "`{part}` is not in {page}");
    }
}

/// The labels under the first chart.
fn ticks(page: &str) -> Vec<&str> {
    let (first_chart, _) = page.split_once("<polyline").unwrap();
    let labels = first_chart.split(r#"text-anchor="middle">"#).skip(1);
    labels.map(|label| label.split_once('<').unwrap().0).collect()
}

#[test]
fn starcraft2_has_its_date_colours_supply_and_economy() {
    let page = page(starcraft2::Game::story().file());
    assert_shows(&page, &[">2020-07-28 03:40 UTC<", "--colour:#b4141e", "rated 4310"]);
    assert_shows(&page, &["<td>0:38<td>14<td>Gateway", "<h2>Workers", "<h2>Army value"]);
    assert_eq!(ticks(&page), ["0:00", "2:00", "4:00", "6:00", "8:00", "10:00"]);
}

#[test]
fn warcraft3_has_its_heroes_and_no_empty_chart_or_column() {
    let mut duel = warcraft3::Game::duel();
    duel.act(20_000, 1, order("AOwk")).act(30_000, 1, order("AOwk"));
    duel.act(40_000, 1, place("otrb", 0.0)).act(41_000, 1, place("otrb", 256.0));
    let page = page(duel.file());
    assert_shows(&page, &["Blademaster <b>level 2</b>", "Wind Walk\u{A0}2", "<small>×2"]);
    assert!(!page.contains("Workers") && !page.contains("Supply"));
}

#[test]
fn an_age_that_may_not_have_been_reached_says_so() {
    let duel = |edition| page(aoe2::Game::duel(edition).file());
    assert_shows(&duel(Edition::Definitive), &["Feudal Age <b>0:50</b>"]);
    assert_shows(&duel(Edition::UserPatch), &["Feudal Age <b>ordered at 0:20</b>"]);
}

#[test]
fn a_match_of_hours_has_its_ticks_on_whole_hours() {
    let mut restored = aoe2::Game::duel(Edition::UserPatch);
    restored.start_ms = 7 * 3_600_000;
    assert_eq!(ticks(&page(restored.file())), ["0:00", "2:00:00", "4:00:00", "6:00:00"]);
}

#[test]
fn a_clan_and_a_maps_own_unit_stay_text() {
    let mut duel = starcraft2::Game::duel(LATE);
    duel.lobby.users[0].clan_tag = Some("<i>".into());
    duel.lobby.users[1].name = "</title><i>".into();
    let page = page(duel.track(900, born(1, 9, "<i>unit", 0)).file());
    assert_shows(&page, &["[<bdi>&#60;i&#62;</bdi>]", "&#60;i&#62;unit"]);
    assert!(!page.contains("<i>"));
}

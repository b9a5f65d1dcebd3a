//! Rewriting in one pass, held against the same edit of a document.

use actionwire_formats::aoe2::Aoe2;
use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::Starcraft2;
use actionwire_formats::warcraft3::{self, Warcraft3};
use actionwire_formats::{Error, Format, PlayerId, ReadReplay, Time, Timed};

use crate::{assert_error, file, open, timeline};

macro_rules! for_each_game {
    ($($test:ident: $check:ident),* $(,)?) => {$(
        #[test]
        fn $test() {
            $check::<Warcraft3>();
            $check::<Starcraft2>();
            $check::<Aoe2>();
        }
    )*};
}

for_each_game! {
    keeping_everything_gives_the_same_file: check_keeping,
    dropping_a_player_gives_what_retaining_gives: check_dropping,
    an_action_can_be_added_beside_another: check_doubling,
    a_later_action_waits_for_its_time: check_holding,
    an_earlier_action_and_the_edits_own_error_are_refused: check_refusals,
}

fn sample<F: Format>() -> F::Replay {
    open::<F>(file::<F>())
}

fn decoded<A: actionwire_formats::schema::Actions>(timed: &Timed<A>) -> bool {
    timed.action.undecoded().is_none()
}

fn check_keeping<F: Format>() {
    let replay = sample::<F>();
    let mut seen = Vec::new();
    let rewritten = replay.rewrite(|timed| {
        seen.push(timed.clone());
        [timed]
    });
    assert_eq!(rewritten.unwrap().file, file::<F>());
    assert!(seen.len() > 3 && seen.into_iter().map(Ok).eq(replay.actions()));
}

fn check_dropping<F: Format>() {
    let replay = sample::<F>();
    let player = replay.actions().flatten().find_map(|timed| timed.player);
    let rewritten = replay.rewrite(|timed| (timed.player != player).then_some(timed)).unwrap();
    let mut document = replay.edit();
    let mut seen = Vec::new();
    document.retain_timed(|timed| {
        seen.push((timed.time, timed.player, timed.block));
        timed.player != player
    });
    assert_eq!(rewritten.file, document.to_bytes().unwrap());

    let place = |timed: Timed<_>| (timed.time, timed.player, timed.block);
    assert!(replay.actions().flatten().map(place).eq(seen));
    let others = replay.actions().flatten().filter(|timed| timed.player != player);
    let others: Vec<_> = others.map(|timed| (timed.time.0, timed.action.name())).collect();
    assert_eq!(timeline(&open::<F>(rewritten.file)), others);
}

fn check_doubling<F: Format>() {
    let replay = sample::<F>();
    let twice = |timed: Timed<F::Action>| vec![timed.clone(); 1 + usize::from(decoded(&timed))];
    let expected = replay.actions().flatten().flat_map(twice);
    let expected: Vec<_> = expected.map(|timed| (timed.time.0, timed.action.name())).collect();
    assert_eq!(timeline(&open::<F>(replay.rewrite(twice).unwrap().file)), expected);
}

fn check_holding<F: Format>() {
    let replay = sample::<F>();
    let first = replay.actions().flatten().next().unwrap();
    let end = timeline(&replay).pop().unwrap().0;
    assert!(end > first.time.0 + 2);
    for time in [first.time.0 + 1, end - 1, end] {
        let late = Timed::new(Time(time), first.player, first.action.clone());
        let mut unsent = Some(late.clone());
        let rewritten = replay.rewrite(|timed| unsent.take().into_iter().chain([timed])).unwrap();
        let mut document = replay.edit();
        document.insert(late).unwrap();
        let [ours, theirs] = [rewritten.file, document.to_bytes().unwrap()].map(open::<F>);
        assert_eq!(timeline(&ours), timeline(&theirs), "{} at {time}", F::GAME);
        assert_eq!(timeline(&ours).len(), timeline(&replay).len() + 1);
        assert_eq!(ours.info().length, replay.info().length);
    }
}

fn check_refusals<F: Format>() {
    let replay = sample::<F>();
    assert_error(
        replay.rewrite(|timed| [Timed::new(Time(0), timed.player, timed.action)]),
        "cannot go back to 0",
    );
    assert_error(replay.try_rewrite(|_, _| Err(Error::invalid("not today"))), "not today");
}

fn moved_past_the_end<A>(mut timed: Timed<A>) -> [Timed<A>; 1] {
    timed.time.0 += 1 << 20;
    [timed]
}

#[test]
fn only_starcraft2_can_be_made_longer() {
    assert_error(sample::<Warcraft3>().rewrite(moved_past_the_end), "the game ends at");
    assert_error(sample::<Aoe2>().rewrite(moved_past_the_end), "the game ends at");
    let longer =
        open::<Starcraft2>(sample::<Starcraft2>().rewrite(moved_past_the_end).unwrap().file);
    assert_eq!(longer.header().loops, Time(400 + (1 << 20)));
}

#[test]
fn a_damaged_replay_is_refused() {
    fn check<F: Format>(length: usize) {
        let replay = open::<F>(file::<F>()[..length].to_vec());
        assert_error(replay.rewrite(Some), "the file is cut");
    }
    check::<Warcraft3>(file::<Warcraft3>().len() / 2);
    let action = sample::<Aoe2>().actions().flatten().last().unwrap();
    check::<Aoe2>(file::<Aoe2>().len() - sample::<Aoe2>().stream().len() + action.offset);
}

#[test]
fn a_warcraft3_action_can_change_its_player() {
    let replay = warcraft3::Replay::open("../docs/sample.w3g").unwrap();
    let give = |player| replay.rewrite(|timed| [Timed::new(timed.time, player, timed.action)]);
    let given = open::<Warcraft3>(give(Some(PlayerId(2))).unwrap().file);
    let players: Vec<_> = given.actions().map(|timed| timed.unwrap().player).collect();
    assert_eq!(players, [Some(PlayerId(2)); 6]);
    assert_error(give(Some(PlayerId(9))), "player 9 has actions, and is not in the lobby");
    assert_error(give(None), "an action needs a player");
}

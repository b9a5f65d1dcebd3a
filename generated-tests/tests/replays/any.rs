//! One type for a replay of any game.

use actionwire_formats::aoe2::Aoe2;
use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::Starcraft2;
use actionwire_formats::summary::Summarize;
use actionwire_formats::warcraft3::{self, Warcraft3};
use actionwire_formats::{AnyAction, AnyReplay, Format, Options};

use crate::{assert_error, file, open, unpack};

fn check_alike<F: Format<Action: Into<AnyAction>, Replay: Summarize>>() {
    let typed = open::<F>(file::<F>());
    let any = AnyReplay::from_bytes(file::<F>()).unwrap();
    assert_eq!((any.game(), any.version()), (F::GAME, typed.version().label()));
    assert_eq!((any.info(), any.summary()), (typed.info(), typed.summary()));
    assert_eq!((any.stats(), any.verify()), (typed.stats(), typed.verify()));
    assert!(any.actions().eq(typed.actions().map(|timed| Ok(timed?.map(Into::into)))));

    let mut document = Vec::new();
    any.unpack(&mut document).unwrap();
    assert_eq!(document, unpack(&typed).as_bytes());

    let first = any.actions().next().unwrap().unwrap();
    let mut any_edit = any.edit();
    let mut typed_edit = typed.edit();
    any_edit.retain(|action| action.name() != first.action.name());
    typed_edit.retain(|action| action.name() != first.action.name());
    assert_eq!(any_edit.to_bytes(), typed_edit.to_bytes());
    assert_ne!(any_edit.to_bytes().unwrap(), file::<F>());
}

#[test]
fn it_gives_what_the_games_own_type_gives() {
    check_alike::<Warcraft3>();
    check_alike::<Starcraft2>();
    check_alike::<Aoe2>();
}

#[test]
fn a_version_is_given_as_the_games_own_number() {
    let open = |patch| {
        AnyReplay::from_bytes_with(file::<Warcraft3>(), Options::default().with_version(patch))
    };
    assert_eq!(open("1.10").unwrap().version(), "1.07");
    assert_error(open("19679"), "unknown patch `19679`");
}

#[test]
fn another_games_action_is_refused() {
    let replay = AnyReplay::from_bytes(file::<Aoe2>()).unwrap();
    let foreign = AnyAction::from(warcraft3::Action::from(warcraft3::Escape::default()));
    assert_eq!(replay.id_of(&foreign), None);
    let rewritten = replay.rewrite(|timed| [timed.map(|_| foreign.clone())]);
    assert_error(rewritten, "an action of Warcraft III, not of Age of Empires II");
}

#[test]
fn a_rows_strings_reach_into_lists() {
    use actionwire_formats::starcraft2::{HijackReplayGame, HijackUser};
    use actionwire_generated_tests::made_up::starcraft2::{Game, LATE};

    let user = |name: &[u8]| HijackUser::default().with_name(name.into());
    let takeover = HijackReplayGame::default().with_user_infos(vec![user(b"Ann"), user(b"B\xFF")]);
    let replay = AnyReplay::from_bytes(Game::empty(LATE).act(9, 16, takeover).file()).unwrap();
    let mut line = Vec::new();
    let takeover = replay.actions().last().unwrap().unwrap();
    actionwire_formats::json::Rows::new(&replay, None).write(&mut line, 0, &takeover).unwrap();
    let line: serde_json::Value = serde_json::from_slice(&line).unwrap();
    let names = serde_json::json!({"user_infos[0].name": "Ann", "user_infos[1].name": "B\u{FFFD}"});
    assert_eq!(line["strings"], names);
}

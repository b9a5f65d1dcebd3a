//! Saving real replays, and opening the edited ones with other people's readers.

use actionwire_formats::aoe2::Aoe2;
use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::Starcraft2;
use actionwire_formats::warcraft3::{Action, Warcraft3};
use actionwire_formats::{Format, Limits, Rewritten, starcraft2};

use crate::samples;

#[path = "../replays/peers.rs"]
mod peers;

/// An unedited document gives the file that it came from. By way of text, the writers have to run.
fn assert_saved_identically<F: Format>() {
    for sample in samples::<F>() {
        assert!(sample.replay.edit().to_bytes().unwrap() == sample.file, "{}", sample.name);
        if sample.replay.stream().len() > 400_000 {
            continue;
        }
        assert!(sample.replay.rewrite(Some).unwrap().file == sample.file, "{}", sample.name);
        let mut text = Vec::new();
        sample.replay.unpack(&mut text).unwrap();
        let packed = Rewritten::from_document(&text[..], Limits::default()).unwrap().file;
        let rebuilt = F::Replay::from_bytes(packed).unwrap();
        assert!(rebuilt.stream() == sample.replay.stream(), "{}", sample.name);
        assert_eq!(rebuilt.info(), sample.replay.info(), "{}", sample.name);
        assert!(rebuilt.warnings().len() <= sample.replay.warnings().len(), "{}", sample.name);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn an_unedited_warcraft3_replay_is_saved_as_it_was() {
    assert_saved_identically::<Warcraft3>();
}

#[test]
#[ignore = "needs the corpus"]
fn an_unedited_starcraft2_replay_is_saved_as_it_was() {
    assert_saved_identically::<Starcraft2>();
}

#[test]
#[ignore = "needs the corpus"]
fn an_unedited_aoe2_replay_is_saved_as_it_was() {
    assert_saved_identically::<Aoe2>();
}

#[test]
#[ignore = "needs the corpus"]
fn w3grs_sees_the_edit_and_nothing_else() {
    let mut opened = 0;
    for sample in samples::<Warcraft3>().filter(|sample| sample.file.len() < 200_000) {
        let Some((mut names, mut actions)) = peers::w3grs_reads(&sample.file) else { continue };
        let is_group = |action: &Action| matches!(action, Action::SelectGroup(_));
        let groups = sample.actions().iter().filter(|timed| is_group(&timed.action)).count();
        if groups != actions.iter().filter(|(.., id)| *id == 0x18).count() {
            // It misreads the original, as where 2.0.2's shifted ids come unannounced.
            continue;
        }
        let mut document = sample.replay.edit();
        document.retain(|action| !is_group(action));
        document.players_mut().next().unwrap().name = "A new name".into();
        actions.retain(|(.., id)| *id != 0x18);
        names[0] = "A new name".into();
        let edited = peers::w3grs_reads(&document.to_bytes().unwrap());
        assert_eq!(edited, Some((names, actions)), "{}", sample.name);
        opened += 1;
    }
    assert!(opened > 20, "{opened}");
}

#[test]
#[ignore = "needs the corpus"]
fn mpq_finds_the_edited_events() {
    for sample in samples::<Starcraft2>() {
        let is_camera = |action: &_| matches!(action, starcraft2::Action::CameraUpdate(_));
        let mut document = sample.replay.edit();
        document.retain(|action| !is_camera(action));
        let edited = document.to_bytes().unwrap();
        let reopened = starcraft2::Replay::from_bytes(edited.clone()).unwrap();
        assert_eq!(reopened.warnings(), [], "{}", sample.name);
        let kept = sample.actions().into_iter().filter(|timed| !is_camera(&timed.action));
        let found = reopened.actions().map(Result::unwrap);
        assert!(
            found
                .map(|timed| (timed.time, timed.action))
                .eq(kept.map(|timed| (timed.time, timed.action)))
        );
        assert!(
            peers::mpq_reads(&edited, "replay.game.events").unwrap() == reopened.stream(),
            "{}",
            sample.name
        );
        let details = |file| peers::mpq_reads(file, "replay.details");
        assert_eq!(details(&edited), details(&sample.file), "{}", sample.name);
    }
}

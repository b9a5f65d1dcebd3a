//! Ends every stream at one time, and takes the result out.

use super::EVENTS;
use super::edition::{Edition, players};
use super::frames::Events;
use super::members::{DETAILS, MESSAGES, TRACKER, events};
use super::side_streams::{SMARTCAM, SYNC, SmartcamRecord, SyncRecord};
use crate::starcraft2::members::{Details, Whole};
use crate::{Result, Time, Timed};

/// The bytes of the records up to `end`.
fn length<A>(records: impl Iterator<Item = Result<Timed<A>>>, end: Time) -> Result<usize> {
    let mut kept =
        records.take_while(|record| !record.as_ref().is_ok_and(|record| record.time > end));
    kept.try_fold(0, |_, record| record.map(|record| record.offset + record.length))
}

pub(super) fn at(
    end: Time,
    edition: &mut Edition,
    stream: &[u8],
    game_events: Events,
) -> Result<()> {
    edition.replace(EVENTS, stream[..length(game_events, end)?].to_vec());
    let (members, build) = (&edition.members, edition.members.build);
    let sync = |time: Time, own: SyncRecord| {
        Timed::new(Time(time.0 + u64::from(own.delta.loops())), None, ())
    };
    let smartcam = |_, own: SmartcamRecord| Timed::new(Time(own.time().into()), None, ());
    for (name, length) in [
        (MESSAGES, length(members.messages(), end)?),
        (TRACKER, length(members.tracker(), end)?),
        (SYNC, length(events(members.content(SYNC), SYNC, build, sync), end)?),
        (SMARTCAM, length(events(members.content(SMARTCAM), SMARTCAM, build, smartcam), end)?),
    ] {
        let mut bytes = edition.members.content(name).bytes;
        bytes.truncate(length);
        edition.replace(name, bytes);
    }
    edition.change_resumable(|record| u64::from(record.time) <= end.0)?;
    edition.change(DETAILS, |details: &mut Details| {
        let listed = details.participants_mut().iter_mut();
        listed.flat_map(|player| &mut player.result).for_each(|result| *result = Whole::default());
    })?;
    edition.change_metadata(|metadata| {
        metadata.get_mut("Duration").into_iter().for_each(|seconds| *seconds = (end.0 / 16).into());
        players(metadata)
            .filter_map(|own| own.get_mut("Result"))
            .for_each(|result| *result = "Undecided".into());
    })
}

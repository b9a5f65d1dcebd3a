//! Ends every stream at one time, and takes out what is said of the whole game.
//!
//! The game events are not the only member that runs along with the game: the messages, the tracker
//! and three small streams do too, and each is cut after its last record up to that time. The details
//! and the metadata tell how the game ended, which the cut replay does not show, so their results
//! become undecided.

use super::archive_edit::ArchiveEdit;
use crate::starcraft2::container::frames::Events;
use crate::starcraft2::container::member_reader::{
    DETAILS, MESSAGES, OLD_METADATA, TRACKER, length_until,
};
use crate::starcraft2::container::mpq::Leftovers;
use crate::starcraft2::container::side_streams::{SMARTCAM, SYNC};
use crate::starcraft2::container::{EVENTS, header};
use crate::starcraft2::members::{Details, Participant};
use crate::{Result, Rewritten, Time};

/// The metadata counts in seconds of normal speed.
const LOOPS_IN_A_SECOND: u64 = 16;

/// `front` is the part of the file before the archive, and `stream` holds the `events`.
pub(crate) fn at(
    end: Time,
    mut edit: ArchiveEdit,
    front: &[u8],
    stream: &[u8],
    events: Events,
) -> Result<Rewritten> {
    edit.replace(EVENTS, stream[..length_until(events, end)?].to_vec());
    edit.replace(MESSAGES, edit.members.messages().bytes_until(end)?);
    edit.replace(TRACKER, edit.members.tracker().bytes_until(end)?);
    edit.replace(SYNC, edit.members.syncs().bytes_until(end)?);
    edit.replace(SMARTCAM, edit.members.smartcam().bytes_until(end)?);
    edit.retain_resumable(|record| Ok(u64::from(record.time) <= end.0))?;
    edit.change(DETAILS, |details: &mut Details| {
        for participant in details.participants_mut() {
            if let Some(result) = &mut participant.result {
                *result = Participant::UNDECIDED;
            }
        }
        Ok(())
    })?;
    edit.change_metadata(|metadata| {
        metadata.duration = Some((end.0 / LOOPS_IN_A_SECOND).into());
        for player in &mut metadata.players {
            player.result = Some("Undecided".to_owned());
            player.apm = None;
        }
        Ok(())
    })?;
    // Its layout is not known, so its results can be taken out only by emptying it.
    edit.replace(OLD_METADATA, Vec::new());
    edit.finish(header::with_length(front, end)?, Leftovers::Drop)
}

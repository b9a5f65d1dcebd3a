//! One action as a recording holds it: with a length of its own, and with its player inside.

use actionwire_schema::{Actions, Layout, Undecoded};

use super::{Action, SaveVersion};
use crate::{Error, Result, Timed};

pub(super) fn check_player(timed: &Timed<Action>) -> Result<()> {
    match timed.player.zip(timed.action.player()) {
        Some((stated, own)) if stated != own => {
            let message = format!(
                "{stated} differs from the player in the action's fields, {own}; change both, or leave this one out"
            );
            Err(Error::unrepresentable(message).in_field("player"))
        }
        _ => Ok(()),
    }
}

#[inline]
pub(super) fn decode_or_keep(
    bytes: &[u8],
    version: SaveVersion,
    place: impl FnOnce(Error) -> Error,
) -> Action {
    Action::decode(bytes, version).unwrap_or_else(|cause| {
        // Bytes left over show only after the action is complete, so the error lacks its name.
        let name = Action::decode_next(&mut { bytes }, version).map(|action| action.name());
        let cause = name.into_iter().fold(cause, Error::in_action);
        Action::Unknown(Undecoded::new(bytes, Some(place(cause))))
    })
}

//! One action as a recording holds it, with a length of its own.

use actionwire_schema::{Actions, Layout, Undecoded};

use crate::Error;
use crate::aoe2::{Action, SaveVersion};

#[inline]
pub(crate) fn decode_or_keep(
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

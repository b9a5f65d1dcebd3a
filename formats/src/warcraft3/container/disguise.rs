//! A change of alliance with the slot 255, which has the bytes of a platform's private payload.
//!
//! The table refuses to write one. But lines and documents of format 1 have each such payload as
//! this action, followed by whatever the rest of its bytes split into, and must give the same bytes.

use actionwire_schema::{Actions, Layout};

use crate::Result;
use crate::warcraft3::{Action, Patch, SlotId};

/// Whether `patch` would take this action's bytes for another action's.
pub(crate) fn is_alliance_as_payload(action: &Action, patch: Patch) -> bool {
    patch == Patch::V1_14b
        && matches!(action, Action::ChangeAlliance(change) if change.slot == SlotId(u8::MAX))
}

/// Appends an action, also one of these. The caller refuses it or warns of it.
pub(crate) fn encode_stored(action: &Action, bytes: &mut Vec<u8>, patch: Patch) -> Result<()> {
    if is_alliance_as_payload(action, patch)
        && let Action::ChangeAlliance(change) = action
        && let Some(id) = action.id(patch).and_then(|id| u8::try_from(id.0).ok())
    {
        let fields = change.encode(patch)?;
        bytes.push(id);
        bytes.extend(fields);
        return Ok(());
    }
    action.encode_into(bytes, patch)
}

//! The start of a recording, as one that ends there. The header holds no length and no result.

use super::sound;
use crate::aoe2::container::outline::Outline;
use crate::aoe2::container::writer::Writer;
use crate::aoe2::summary::lobby::Lobby;
use crate::aoe2::summary::result::Standing;
use crate::aoe2::{Action, Operation};
use crate::{Result, Rewritten, Time};

pub(crate) fn at(
    end: Time,
    operations: impl Iterator<Item = Result<Operation>>,
    mut outline: Outline,
    lobby: &Lobby,
) -> Result<Rewritten> {
    outline.extra.missing_chapter = 0;
    let (mut writer, mut standing) = (Writer::new(&outline), Standing::new(lobby));
    for operation in operations {
        let operation = sound(operation)?;
        let tells_the_result = match &operation {
            Operation::Sync(increment_ms) if writer.time + u64::from(*increment_ms) > end.0 => {
                break;
            }
            Operation::Action(command) => {
                standing.see(&command.action);
                matches!(command.action, Action::Resign(_)) && standing.may_tell_the_result()
            }
            _ => false,
        };
        if !tells_the_result && !operation.ends_the_game() {
            writer.push(&operation)?;
        }
    }
    writer.finish()
}

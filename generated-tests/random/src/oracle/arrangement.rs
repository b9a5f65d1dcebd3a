//! Where each writer puts the targets of a file.

use super::Writer;
use crate::model::{Field, Placement};
use crate::value::Value;

/// What another program leaves between the targets.
const STRAY_BYTE: u8 = 0xEE;

pub(super) struct Target {
    /// Equal values are written apart, so only its address tells which one it is.
    pub value: *const Value,
    pub field: *const Field,
    pub placement: Placement,
    /// The index of the target that leads to it, unless the file's start does.
    pub parent: Option<usize>,
    pub multiple: usize,
    pub position: usize,
    pub bytes: Vec<u8>,
}

/// Puts the targets after the `bytes` that lie in line, and notes their positions.
pub(super) fn arrange(mut bytes: Vec<u8>, targets: &mut [Target], writer: Writer) -> Vec<u8> {
    let (order, gap, fill): (_, &[u8], _) = match writer {
        Writer::Toolkit => (going_before(None, targets), &[], 0),
        Writer::Stranger => (strange_order(targets), &[STRAY_BYTE], STRAY_BYTE),
    };
    bytes.extend(gap);
    for index in order {
        let target = &mut targets[index];
        target.position = bytes.len().next_multiple_of(target.multiple);
        bytes.resize(target.position, fill);
        bytes.extend(&target.bytes);
        if target.placement == Placement::ByOffset {
            bytes.extend(gap);
        }
    }
    bytes
}

/// Those that only an offset leads to lie first, and the others have to end the file.
fn rank(placement: Placement) -> usize {
    match placement {
        Placement::ByOffset => 0,
        Placement::RightBefore => 1,
        Placement::AtEnd => 2,
    }
}

fn strange_order(targets: &[Target]) -> Vec<usize> {
    let mut order: Vec<_> = (0..targets.len()).rev().collect();
    order.sort_by_key(|index| rank(targets[*index].placement));
    order
}

/// The new targets that go before this one, or else at the end of the file, in their order.
fn going_before(host: Option<usize>, targets: &[Target]) -> Vec<usize> {
    let mut guests: Vec<_> =
        (0..targets.len()).filter(|index| host_of(*index, targets) == host).collect();
    guests.sort_by_key(|index| rank(targets[*index].placement));
    let with_its_own = |guest| going_before(Some(guest), targets).into_iter().chain([guest]);
    guests.into_iter().flat_map(with_its_own).collect()
}

/// All values of a field go where the first does. If that is reached from the end of the file, it goes
/// before the part that leads to it.
fn host_of(index: usize, targets: &[Target]) -> Option<usize> {
    let first = targets.iter().find(|other| other.field == targets[index].field)?;
    let mut ancestors = std::iter::successors(first.parent, |parent| targets[*parent].parent);
    if ancestors.any(|ancestor| targets[ancestor].placement == Placement::AtEnd) {
        first.parent
    } else {
        None
    }
}

//! For a table in a layout that states each message's length.
//!
//! The lengths split a block whatever has happened to the actions, so no search for their ends is
//! needed. The format's real reader is watched while it reads the header of a message, which gives
//! the id and the length in any form. What lies in the frame is then judged as an action that
//! carries its length is.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use actionwire_schema::{ActionId, Actions, Explanation, Span};

use super::messages::{self, Message};
use super::report::{Change, Inference, Kind};
use super::table::Table;
use super::wrapper::{Part, Purpose, Wrapper};

/// A layout in which a length before the table tells where the action ends.
pub(super) struct Frame<'a> {
    wrapper: &'a Wrapper,
    /// The places of the id and the length among the parts.
    id: usize,
    length: usize,
    /// The parts that the length counts.
    run: Range<usize>,
    /// The bytes of those that lie after the action.
    counted_trailer: usize,
}

/// What the real reader has read of one part of a header.
struct Seen {
    /// Its first byte.
    start: usize,
    number: Option<i128>,
}

/// A message that was taken apart.
struct Dissected {
    id: ActionId,
    fields: Range<usize>,
    size: usize,
}

/// How one block fares.
#[derive(Default)]
struct Block<'a> {
    /// The messages whose action does not fit its layout, or has none.
    misfits: Vec<(ActionId, Message<'a>)>,
    /// Whether it fails for another reason, which no change to an action would mend.
    is_damaged: bool,
}

impl<'a> Frame<'a> {
    pub(super) fn of(wrapper: &'a Wrapper) -> Option<Self> {
        let (id, ..) = wrapper.id()?;
        wrapper.header().iter().enumerate().find_map(|(length, part)| match &part.purpose {
            Purpose::Length(run) if run.contains(&wrapper.action) => {
                let counted_trailer = wrapper.size(wrapper.action + 1..run.end)?;
                Some(Self { wrapper, id, length, run: run.clone(), counted_trailer })
            }
            _ => None,
        })
    }

    pub(super) fn infer<A: Actions>(
        &self,
        table: &Table,
        samples: &[&[u8]],
        version: A::Version,
    ) -> Inference {
        let mut sound_ids = BTreeSet::new();
        let blocks: Vec<_> = samples
            .iter()
            .map(|bytes| self.split::<A>(table, bytes, version, &mut sound_ids))
            .collect();

        let mut misfits_by_id = BTreeMap::<_, BTreeSet<_>>::new();
        for (id, message) in blocks.iter().flat_map(|block| &block.misfits) {
            misfits_by_id.entry(*id).or_default().insert(message);
        }
        let mut changes = Vec::new();
        for (id, misfits) in misfits_by_id {
            let change = messages::change(table, id, &Vec::from_iter(misfits), &sound_ids);
            let evidence = blocks.iter().filter(|block| block.has_misfit(id)).count();
            changes.push(Change { evidence, ..change });
        }

        let unexplained: Vec<_> =
            changes.iter().filter(|change| change.kind == Kind::Altered).collect();
        let fails = |block: &&Block| block.is_damaged || !block.misfits.is_empty();
        let still_fails = |block: &&Block| {
            block.is_damaged || unexplained.iter().any(|change| block.has_misfit(change.id))
        };
        Inference {
            failing_before: blocks.iter().filter(fails).count(),
            failing_after: blocks.iter().filter(still_fails).count(),
            changes,
            ..Inference::default()
        }
    }

    /// Goes through the messages of a block, and adds the ids of those that decode to `sound_ids`.
    fn split<'b, A: Actions>(
        &self,
        table: &Table,
        mut rest: &'b [u8],
        version: A::Version,
        sound_ids: &mut BTreeSet<ActionId>,
    ) -> Block<'b> {
        let mut block = Block::default();
        while !rest.is_empty() {
            let mut after = rest;
            let decoded = A::decode_next(&mut after, version).ok();
            // An `#[id(_)]` variant decodes any id, and yet the table lacks that action.
            if let Some(id) = decoded.and_then(|message| message.id(version))
                && table.actions.contains_key(&id)
            {
                sound_ids.insert(id);
                rest = after;
                continue;
            }
            let dissected = self.dissect(&A::explain(rest, version));
            let Some(Dissected { id, fields, size }) = dissected.filter(|it| it.size <= rest.len())
            else {
                // The header may have changed, and then an unknown id is only a misread number.
                block.misfits.retain(|(id, _)| table.actions.contains_key(id));
                block.is_damaged = true;
                break;
            };
            let bare = [&table.id_bytes(id), &rest[fields]].concat();
            if table.actions.contains_key(&id) && table.length(&bare) == Ok(bare.len()) {
                block.is_damaged = true;
            } else {
                block.misfits.push((id, Message { whole: &rest[..size], searched: bare.into() }));
            }
            rest = &rest[size..];
        }
        block
    }

    /// Finds the action in a message. `None` if the header cannot be read, or makes no sense.
    fn dissect<A>(&self, explanation: &Explanation<A>) -> Option<Dissected> {
        let (header, header_bits) = self.read_header(explanation)?;
        // A run starts on a byte boundary. Without one, bit-packed fields may start inside a byte.
        if self.wrapper.packed && header_bits % 8 != 0 && self.run.start != self.wrapper.action {
            return None;
        }
        let id = ActionId(header[self.id].number?.try_into().ok()?);
        let length = usize::try_from(header[self.length].number?).ok()?;

        // The byte at which each part starts, and then the end of the message.
        let mut offsets: Vec<_> = header.iter().map(|seen| seen.start).collect();
        let start = usize::try_from(header_bits.div_ceil(8)).ok()?;
        offsets.push(start);
        let end = offsets[self.run.start].checked_add(length)?.checked_sub(self.counted_trailer)?;
        if end < start {
            return None;
        }
        offsets.push(end);
        let mut bits = u64::try_from(end).ok()?.checked_mul(8)?;
        for part in &self.wrapper.parts[self.wrapper.action + 1..] {
            bits = bits.checked_add(trailing_bits(part, &offsets)?)?;
            offsets.push(usize::try_from(bits.div_ceil(8)).ok()?);
        }
        Some(Dissected { id, fields: start..end, size: offsets.pop()? })
    }

    /// Each part of the header, and the bit at which the last one ends.
    fn read_header<A>(&self, explanation: &Explanation<A>) -> Option<(Vec<Seen>, u64)> {
        let blamed = explanation.outcome.as_ref().err().filter(|error| error.action().is_none());
        let blamed = blamed.and_then(|error| error.field()).unwrap_or_default();
        let mut spans = explanation.spans.iter().peekable();
        let mut header = Vec::new();
        let mut end = 0;
        for part in self.wrapper.header() {
            // These are blamed for an action that does not fit, too.
            let speaks_of_action =
                matches!(part.purpose, Purpose::Id(..) | Purpose::Length(_) | Purpose::Checksum);
            if !speaks_of_action && is_within(blamed, part) {
                return None;
            }
            let start = usize::try_from(u64::div_ceil(end, 8)).ok()?;
            let mut number = None;
            let is_of_part = |span: &&Span| is_within(&span.field, part);
            // A number is one span. The action's first field may have the same path as the table's id.
            while number.is_none()
                && let Some(span) = spans.next_if(is_of_part)
            {
                end = span.end.bits();
                if matches!(part.purpose, Purpose::Id(..) | Purpose::Length(_)) {
                    number = span.value.parse().ok();
                }
            }
            header.push(Seen { start, number });
        }
        Some((header, end))
    }
}

impl Block<'_> {
    fn has_misfit(&self, wanted: ActionId) -> bool {
        self.misfits.iter().any(|(id, _)| *id == wanted)
    }
}

/// The size of a part after the action, given the `offsets` of all parts up to it.
fn trailing_bits(part: &Part, offsets: &[usize]) -> Option<u64> {
    let Purpose::Padding(run, multiple) = &part.purpose else { return part.bits };
    let size = offsets.get(run.end)?.checked_sub(*offsets.get(run.start)?)?;
    u64::try_from(size.checked_next_multiple_of(*multiple)? - size).ok()?.checked_mul(8)
}

/// Whether `path` is that of the part, or of something inside it.
fn is_within(path: &str, part: &Part) -> bool {
    path.strip_prefix(&part.path)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

//! Finding the end of a message that is wrong.
//!
//! The message's shape is walked beside the trail of the reader that failed. Up to the fault, the
//! trail has the place of each field and the value of each length. A frame around the fault ends
//! where its length says. What follows is measured by the shape, as far as that takes only fixed
//! sizes and plain integers. A place that is not sure is `None`, until a frame around it ends.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::inbox::Arriving;
use crate::error::Step;
use crate::model::{Alternative, Arm, Derivation, Extent, Field, Packing, Shape, Width};
use crate::trail::{ReadField, Trail};
use crate::{Error, ErrorKind, Position};

/// The name under which a reader notes the magic of a variant.
const MAGIC: &str = "magic";

/// The number of bytes in the message, once they are all there. `None` if that is not sure.
pub(super) fn length_of_wrong_message(
    shape: &Shape,
    trail: &Trail,
    error: &Error,
    input: &mut Arriving,
) -> Option<usize> {
    if input.interruption.is_some() {
        return None;
    }
    let is_wrong_checksum = error.kind() == ErrorKind::Checksum;
    let mut walk = Walk { input, is_wrong_checksum, has_met_length: false };
    let start = Place { at: Some(Position::default()), packing: Packing::Little };
    let length = walk.value(shape, start, &mut Clues::of(trail))?.rounded_up().byte();
    // With neither, nothing says that the stream was in step when the message began.
    let is_in_step = walk.has_met_length || is_wrong_checksum;
    if is_in_step { input.first(length).map(<[u8]>::len) } else { None }
}

/// Where a value starts, and the order of its numbers.
#[derive(Clone, Copy)]
struct Place {
    at: Option<Position>,
    packing: Packing,
}

/// What the walk has not used yet of one value's trail. Beyond the fault, it is empty.
#[derive(Default)]
struct Clues<'t> {
    read: &'t [ReadField],
    failed: Option<&'t (Step, Box<Trail>)>,
}

impl<'t> Clues<'t> {
    fn of(trail: &'t Trail) -> Self {
        Self { read: &trail.read, failed: trail.failed.as_ref() }
    }

    /// Where the reader went on. `None` if it did not.
    fn next_start(&self) -> Option<Position> {
        let read = self.read.first().map(|field| field.bits.start);
        read.or(self.failed.map(|(_, trail)| trail.start))
    }

    fn is_empty(&self) -> bool {
        self.next_start().is_none()
    }

    fn take_read(&mut self, name: &str) -> Option<&'t ReadField> {
        if self.read.first()?.name == name { self.read.split_off_first() } else { None }
    }

    fn take_failed(&mut self, name: &str) -> Option<&'t Trail> {
        let is_next = self.read.is_empty();
        let (_, trail) = self
            .failed
            .take_if(|(step, _)| is_next && matches!(step, Step::Field(own) if *own == name))?;
        Some(trail)
    }
}

/// What the walk has found out about one field of a layout.
#[derive(Clone, Copy, Default)]
struct Measured {
    start: Option<Position>,
    end: Option<Position>,
    /// Its value, if it is a length, a count or an id.
    number: Option<i128>,
    /// Whether its condition or the like has kept the reader from it.
    is_absent: bool,
}

struct Walk<'w, 'a, 'r> {
    input: &'w mut Arriving<'a, 'r>,
    is_wrong_checksum: bool,
    /// Whether a length was read on the way to the fault.
    has_met_length: bool,
}

impl Walk<'_, '_, '_> {
    /// The end of a value that the reader has not finished.
    fn value(&mut self, shape: &Shape, place: Place, clues: &mut Clues) -> Option<Position> {
        if clues.is_empty()
            && let Some(bits) = fixed_bits(shape, place.packing)
        {
            return after_bits(place.at?, bits);
        }
        match shape {
            // Only its frame tells where a file ends.
            file if file.is_file() => None,
            Shape::Layout { fields, .. } => self.layout(fields, place, clues),
            Shape::Choice { id, arms, .. } => {
                let place = Place { packing: arms.first()?.packing, ..place };
                // The id of an enum that is a layout is the magic of its variants.
                let is_magic = clues.read.first().is_some_and(|field| field.name == MAGIC);
                let (id, at) =
                    self.number(if is_magic { MAGIC } else { "id" }, *id, place, clues)?;
                self.arm(arms, id, at, clues)
            }
            Shape::Alternatives { variants, .. } if clues.is_empty() => {
                let variant = self.variant_at(variants, place.at?)?;
                self.value(&variant.shape, place, clues)
            }
            Shape::Alternatives { variants, .. } => self.failed_variant(variants, clues),
            Shape::Framed { extent: Extent::Prefixed(width), .. }
            | Shape::Bytes { extent: Extent::Prefixed(width) } => {
                self.has_met_length |= !clues.is_empty();
                let (length, at) = self.number("count", *width, place, clues)?;
                after_bytes(at, length)
            }
            Shape::Framed { extent: Extent::Exactly(length), .. } => {
                self.has_met_length |= !clues.is_empty();
                after_bytes(place.at?, *length as i128)
            }
            Shape::List { extent: Extent::Prefixed(width), item } => {
                let (count, at) = self.number("count", *width, place, clues)?;
                self.items(item, count, Place { at: Some(at), ..place }, clues)
            }
            Shape::List { extent: Extent::Exactly(count), item } => {
                self.items(item, *count as i128, place, clues)
            }
            Shape::Versioned { number, forms, .. } => {
                let (version, _) = self.number("version", *number, place, clues)?;
                let form = forms.iter().rfind(|form| i128::from(form.from) <= version)?;
                self.failed_part(&form.shape, place.packing, clues.take_failed("value")?)
            }
            Shape::Text { inner, .. } | Shape::Aligned { inner } => self.value(inner, place, clues),
            // Only a trail shows that such a value is there, and where it starts.
            Shape::Conditional { inner, .. }
            | Shape::Optional { inner }
            | Shape::Nullable { inner, .. }
                if !clues.is_empty() =>
            {
                self.value(inner, Place { at: None, ..place }, clues)
            }
            _ => None,
        }
    }

    fn failed_part(&mut self, shape: &Shape, packing: Packing, trail: &Trail) -> Option<Position> {
        self.value(shape, Place { at: Some(trail.start), packing }, &mut Clues::of(trail))
    }

    fn layout(&mut self, fields: &[Field], place: Place, clues: &mut Clues) -> Option<Position> {
        let runs: Vec<_> = (0..fields.len()).map(|index| run_of_length(fields, index)).collect();
        let mut measured = Vec::new();
        let mut at = place.at;
        for (index, field) in fields.iter().enumerate() {
            let was_before_fault = !clues.is_empty();
            let mut this = self.field(fields, &measured, at, clues);
            let is_at_fault = was_before_fault && clues.is_empty();
            if is_at_fault && self.is_wrong_checksum && vouches_for_a_length(fields, index, &runs) {
                return None;
            }
            // A wrong constant shows that the stream is out of step, unless a frame holds it.
            if let Some(Derivation::Magic(magic)) = &field.derivation
                && clues.is_empty()
                && self.bytes(this.start, magic.len()) != Some(magic)
            {
                this.end = None;
            }
            self.has_met_length |= was_before_fault && runs[index].is_some() && !this.is_absent;
            measured.push(this);
            // Of the frames that end here, the outermost comes first and so has the last word.
            for (length, run) in runs.iter().enumerate().rev() {
                if let Some(run) = run
                    && run.end.max(length + 1) == index + 1
                    && !measured[length].is_absent
                {
                    measured[index].end = after_run(&measured, length, run);
                }
            }
            at = measured[index].end;
        }
        // Clues that are left belong to no field, so the shape does not tell what the reader did.
        if clues.is_empty() { at } else { None }
    }

    /// Measures the field that follows those that are `measured`.
    fn field(
        &mut self,
        fields: &[Field],
        measured: &[Measured],
        at: Option<Position>,
        clues: &mut Clues,
    ) -> Measured {
        let Field { name, shape, packing, .. } = &fields[measured.len()];
        if let Some(ReadField { bits, number, .. }) = clues.take_read(name) {
            let start = Some(bits.start);
            let end = if clues.is_empty() { end_of_last_read(shape, bits) } else { Some(bits.end) };
            return Measured { start, end, number: *number, is_absent: false };
        }
        let (start, mut inside) = match (clues.take_failed(name), clues.next_start()) {
            (Some(trail), _) => (Some(trail.start), Clues::of(trail)),
            (None, None) => (at, Clues::default()),
            // The variants that follow an enum's own magic are a field only in the model.
            (None, _) if *name == "value" && has_variants(shape) => (at, mem::take(clues)),
            (None, next) => {
                return Measured { start: next, end: next, number: None, is_absent: true };
            }
        };
        let place = Place { at: start, packing: *packing };
        let number_of = |name: &str| {
            let index = fields.iter().position(|field| field.name == name)?;
            measured.get(index)?.number
        };
        let mut number = None;
        let end = match (shape, &fields[measured.len()].derivation) {
            (_, Some(Derivation::PaddingOf { fields: run, multiple })) => {
                let run = indices(fields, run);
                run.and_then(|run| after_padding(start?, measured.get(run)?, *multiple))
            }
            (Shape::Integer { width, .. }, Some(_)) => {
                number = self.plain_number(*width, place);
                self.value(shape, place, &mut inside)
            }
            (Shape::Picked { field, inner }, _) => match (&**inner, number_of(field), start) {
                (Shape::Choice { arms, .. }, Some(id), Some(at)) => {
                    self.arm(arms, id, at, &mut inside)
                }
                _ => None,
            },
            // A count may also stand for no list, so only a trail shows that there is one.
            (Shape::List { extent: Extent::Counted { field, .. }, item }, _)
                if !inside.is_empty() =>
            {
                number_of(field).and_then(|count| self.items(item, count, place, &mut inside))
            }
            _ => self.value(shape, place, &mut inside),
        };
        Measured { start, end, number, is_absent: false }
    }

    /// The end of what follows an `id`, which ends `at` that place.
    fn arm(&mut self, arms: &[Arm], id: i128, at: Position, clues: &mut Clues) -> Option<Position> {
        let arms: Vec<_> =
            arms.iter().filter(|arm| !arm.is_other && i128::from(arm.id) == id).collect();
        let mut sub_id = None;
        if arms.iter().any(|arm| arm.sub_id.is_some()) {
            let next = *self.bytes(Some(at), 1)?.first()?;
            sub_id = arms.iter().find_map(|arm| arm.sub_id.filter(|own| *own == next));
        }
        let arm = arms.iter().find(|arm| arm.sub_id == sub_id)?;
        let at = if sub_id.is_some() { clues.take_read("sub_id")?.bits.end } else { at };
        let Some(shape) = &arm.shape else { return Some(at) };
        // A choice reads its variant as a field, while a table does not.
        match clues.take_failed(arm.name) {
            Some(trail) => self.failed_part(shape, arm.packing, trail),
            None => self.value(shape, Place { at: Some(at), packing: arm.packing }, clues),
        }
    }

    /// The variant that starts `at` a place which the reader has not reached, if its start tells.
    fn variant_at<'s>(
        &mut self,
        variants: &'s [Alternative],
        at: Position,
    ) -> Option<&'s Alternative> {
        for (place, variant) in variants.iter().enumerate() {
            if !variant.conditions.is_empty() || !is_told_by_its_start(variants, place) {
                return None;
            }
            if self.starts_with(at, &variant.magic)? && self.has_id_of(variant, at)? {
                return Some(variant);
            }
        }
        None
    }

    /// Whether the number `at` a place is one of the variant's ids, or it has none.
    fn has_id_of(&mut self, variant: &Alternative, at: Position) -> Option<bool> {
        if variant.ids.is_empty() {
            return Some(true);
        }
        let Shape::Layout { fields, .. } = &variant.shape else { return None };
        let Field { shape: Shape::Integer { width, .. }, packing, .. } = fields.first()? else {
            return None;
        };
        let id = self.plain_number(*width, Place { at: Some(at), packing: *packing })?;
        Some(variant.ids.iter().any(|ids| ids.contains(&id)))
    }

    /// It goes byte by byte, so as not to wait for more than a short variant has.
    fn starts_with(&mut self, at: Position, magic: &[u8]) -> Option<bool> {
        for length in 1..=magic.len() {
            if self.bytes(Some(at), length)? != &magic[..length] {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The end of the variant in which the fault lies. If any was ruled out by trial, the message
    /// may have been meant as that one, and so its end is not sure.
    fn failed_variant(&mut self, variants: &[Alternative], clues: &mut Clues) -> Option<Position> {
        let Some((Step::Field(name), trail)) = mem::take(clues).failed else { return None };
        let place =
            variants.iter().position(|variant| variant.name == *name && !variant.is_version)?;
        if !(0..=place).all(|place| is_told_by_its_start(variants, place)) {
            return None;
        }
        let Alternative { magic, shape: Shape::Layout { fields, .. }, .. } = &variants[place]
        else {
            return None;
        };
        // The variant's trail starts after its magic.
        let fields = fields.get(usize::from(!magic.is_empty())..)?;
        let place = Place { at: Some(trail.start), packing: fields.first()?.packing };
        self.layout(fields, place, &mut Clues::of(trail))
    }

    fn items(
        &mut self,
        item: &Shape,
        count: i128,
        place: Place,
        clues: &mut Clues,
    ) -> Option<Position> {
        let count = u64::try_from(count).ok()?;
        let (mut at, left) = match clues.failed.take() {
            Some((Step::Index(index), trail)) => (
                self.failed_part(item, place.packing, trail)?,
                count.checked_sub(*index as u64 + 1)?,
            ),
            Some(_) => return None,
            None => (place.at?, count),
        };
        if let Some(bits) = fixed_bits(item, place.packing) {
            return after_bits(at, bits.checked_mul(left)?);
        }
        for _ in 0..left {
            let end = self.value(item, Place { at: Some(at), ..place }, &mut Clues::default());
            // The count may be forged, so each item has to take bytes that are there.
            at = end.filter(|end| *end > at)?;
            self.input.first(at.byte())?;
        }
        Some(at)
    }

    /// The value and the end of the number `name`, with which a value starts.
    fn number(
        &mut self,
        name: &str,
        width: Width,
        place: Place,
        clues: &mut Clues,
    ) -> Option<(i128, Position)> {
        if clues.is_empty() {
            return Some((self.plain_number(width, place)?, after_bits(place.at?, width.size()?)?));
        }
        let field = clues.take_read(name)?;
        Some((field.number?, field.bits.end))
    }

    /// Reads an integer of whole bytes.
    fn plain_number(&mut self, width: Width, place: Place) -> Option<i128> {
        let bits = width.size().filter(|bits| bits % 8 == 0 && (8..=64).contains(bits))?;
        let bytes = self.bytes(place.at, usize::try_from(bits / 8).ok()?)?.iter();
        let append = |number: i128, byte: &u8| number << 8 | i128::from(*byte);
        let stored = match place.packing {
            Packing::Little if !width.letters => bytes.rev().fold(0, append),
            Packing::Little | Packing::Big => bytes.fold(0, append),
            Packing::Bits(_) | Packing::Undetermined => return None,
        };
        let is_negative = width.signed && stored >> (bits - 1) == 1;
        Some(if is_negative { stored - (1 << bits) } else { stored } + width.offset)
    }

    fn bytes(&mut self, at: Option<Position>, length: usize) -> Option<&[u8]> {
        let start = at.filter(|at| *at == at.rounded_up())?.byte();
        self.input.first(start.checked_add(length)?)?.get(start..)
    }
}

/// The end of the last field that was read, which took these `bits`.
///
/// A bound lies around the reading of its field, so the fault may be that the value has not filled it.
fn end_of_last_read(shape: &Shape, bits: &Range<Position>) -> Option<Position> {
    match shape {
        Shape::Conditional { inner, .. } if !bits.is_empty() => end_of_last_read(inner, bits),
        Shape::Conditional { inner, .. } => {
            end_of_last_read(inner, bits).filter(|end| *end == bits.end)
        }
        Shape::Framed { extent: Extent::Exactly(length), .. } => {
            after_bytes(bits.start, *length as i128)
        }
        Shape::Framed { extent: Extent::Computed(_) | Extent::AllBut(_), inner } => {
            let takes_all = matches!(
                **inner,
                Shape::Transformed { .. } | Shape::Bytes { extent: Extent::ToEnd }
            );
            takes_all.then_some(bits.end)
        }
        _ => Some(bits.end),
    }
}

fn has_variants(shape: &Shape) -> bool {
    matches!(shape, Shape::Choice { .. } | Shape::Alternatives { .. })
}

/// Whether a reader takes or leaves the variant at `place` without trying its fields.
fn is_told_by_its_start(variants: &[Alternative], place: usize) -> bool {
    let Alternative { magic, conditions, ids, .. } = &variants[place];
    let is_marked = !magic.is_empty() || !conditions.is_empty() || !ids.is_empty();
    let differs = |later: &Alternative| {
        later.magic != *magic || later.conditions != *conditions || later.ids != *ids
    };
    variants[place + 1..].iter().all(|later| is_marked && differs(later))
}

/// The size of a value, unless it varies or the value has a length or a constant that may be wrong.
fn fixed_bits(shape: &Shape, packing: Packing) -> Option<u64> {
    fn has_derived_field(shape: &Shape) -> bool {
        let Shape::Layout { fields, .. } = shape else {
            return shape.inner().is_some_and(has_derived_field);
        };
        fields.iter().any(|field| field.derivation.is_some() || has_derived_field(&field.shape))
    }

    if has_derived_field(shape) { None } else { shape.bits(packing.is_bits()) }
}

/// The place so many bits further. Inside a byte, padding could come between, so it is not sure.
fn after_bits(at: Position, bits: u64) -> Option<Position> {
    if at != at.rounded_up() || !bits.is_multiple_of(8) {
        return None;
    }
    at.bits().checked_add(bits).map(Position::from_bits)
}

/// The end of so many bytes, which start on the next byte boundary.
fn after_bytes(at: Position, length: i128) -> Option<Position> {
    after_bits(at.rounded_up(), u64::try_from(length).ok()?.checked_mul(8)?)
}

fn after_padding(at: Position, run: &[Measured], multiple: usize) -> Option<Position> {
    let size = run.last()?.end?.byte().checked_sub(run.first()?.start?.byte())?;
    after_bytes(at, (size.checked_next_multiple_of(multiple)? - size) as i128)
}

/// Where a reader stands once the field at `length` and its `run` have both passed.
fn after_run(measured: &[Measured], length: usize, run: &Range<usize>) -> Option<Position> {
    let Measured { end: after_length, number, .. } = measured[length];
    let start = if run.start == length + 1 { after_length } else { measured[run.start].start };
    let end = after_bytes(start?, number?)?;
    if run.end > length + 1 || run.is_empty() {
        // A length that is too small even for what precedes it cannot be believed.
        return if end >= after_length? { Some(end) } else { None };
    }
    // A length that follows its run makes no frame. If it disagrees, either may be wrong.
    if measured[run.end - 1].end? == end { after_length } else { None }
}

/// The indices of the fields that the one at `index` is the length of.
fn run_of_length(fields: &[Field], index: usize) -> Option<Range<usize>> {
    match fields[index].derivation.as_ref()? {
        Derivation::LengthOfRest => Some(index + 1..fields.len()),
        Derivation::LengthOf(names) => indices(fields, names),
        _ => None,
    }
}

/// The indices of a run's fields. A version need not have them all.
fn indices(fields: &[Field], names: &[&str]) -> Option<Range<usize>> {
    let is_named = |field: &Field| names.contains(&field.name);
    Some(fields.iter().position(is_named)?..fields.iter().rposition(is_named)? + 1)
}

/// Whether a checksum that is complete after the field at `index` guards a length whose run is still
/// to come. Such a header's checksum is there to say that the length is damaged.
fn vouches_for_a_length(fields: &[Field], index: usize, runs: &[Option<Range<usize>>]) -> bool {
    fields.iter().enumerate().any(|(own, field)| {
        let Some(Derivation::ChecksumOf { fields: names, .. }) = field.derivation else {
            return false;
        };
        let Some(summed) = indices(fields, names) else { return false };
        let is_complete_here = summed.end.max(own + 1) == index + 1;
        is_complete_here && runs[summed].iter().flatten().any(|run| run.end > index + 1)
    })
}

//! Writing layouts.
//!
//! Lengths, checksums and padding depend on bytes that may not be written yet, and on each other.
//! So the layout is written with guesses for them, and measured to give better ones, until they hold.

use super::tape::Tape;
use super::{Oracle, Outcome, Refusal, refuse_if};
use crate::judge;
use crate::model::{
    COMPUTED_MODULUS, Condition, Directive, Endian, Field, FieldId, Form, LENGTH_DIVISOR, Layout,
    Packing, PlacedRun, Purpose, Role, Source, Unlisted, Version, are_parted, end_of_frame,
    place_of,
};
use crate::value::{Scope, Value};

/// Each round settles at least one more run, unless some need each other.
const MOST_ROUNDS: usize = 12;

/// The checksum of every definition. The order of the bytes and leading zeros both matter to it.
pub(super) fn checksum(bytes: &[u8]) -> i128 {
    bytes.iter().fold(7_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add((*byte).into())).into()
}

/// A layout and a value for each of its fields.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub layout: &'a Layout,
    pub scope: Scope<'a>,
    /// The guess for each field that speaks of a run.
    guesses: &'a [Value],
    /// The offset of the layout in its file.
    pub start: usize,
    /// An empty tape in the byte order that the layout starts with.
    pub blank: &'a Tape,
}

impl<'a> Record<'a> {
    fn holds(self, condition: Condition) -> bool {
        self.scope.flag(condition.flag) == condition.wanted
    }

    pub fn fields(self) -> impl DoubleEndedIterator<Item = (&'a Field, &'a Value)> {
        self.layout.fields.iter().zip(self.scope.values)
    }
}

/// Where a field lies on the tape.
#[derive(Clone, Copy)]
struct Placed {
    start: usize,
    end: usize,
}

impl Oracle<'_> {
    pub(super) fn layout(&self, layout: &Layout, values: &[Value], tape: &mut Tape) -> Outcome {
        let runs = layout.runs(self.version);
        let order = layout.order(self.version);
        let scope = Scope { values, imports: self.imports };
        let record = Record {
            layout,
            scope,
            guesses: &[],
            start: tape.offset(),
            blank: &tape.starting_at(0),
        };
        self.check_open_ends(record, &runs)?;
        self.check_trailing(record, &runs)?;
        self.targets(record, tape)?;

        let mut guesses = vec![Value::Nothing; values.len()];
        let mut truths: Vec<i128> = vec![0; runs.len()];
        for _ in 0..MOST_ROUNDS {
            for (run, truth) in runs.iter().zip(&truths) {
                guesses[order[run.at]] = nearest_value(run, *truth);
            }
            let mut attempt = tape.clone();
            let placed =
                self.fields(Record { guesses: &guesses, ..record }, &runs, &mut attempt)?;
            let measured: Vec<_> = runs.iter().map(|run| measure(run, &placed, &attempt)).collect();
            if measured == truths {
                let fits = |(run, truth): (&PlacedRun, &i128)| {
                    run.form.head().is_none_or(|form| form.range().contains(truth))
                };
                *tape = attempt;
                self.check_bytes_left(layout, &runs, &placed)?;
                return refuse_if(!runs.iter().zip(&truths).all(fits), "a length does not fit");
            }
            truths = measured;
        }
        panic!("the runs of a sound layout do not settle")
    }

    /// Refuses two fields with a `when` that are both there, if the first would take in the second.
    fn check_open_ends(&self, record: Record, runs: &[PlacedRun]) -> Outcome {
        let mut present = Vec::new();
        for (place, id) in record.layout.order(self.version).iter().enumerate() {
            let field = &record.layout.fields[*id];
            if let (Role::When(condition), Some(form)) = (&field.role, &field.forms[self.version])
                && record.holds(*condition)
            {
                let takes_in = |&(earlier, form): &(usize, &Form)| {
                    judge::is_open(self.definition, form, self.version)
                        && !are_parted(runs, earlier, place)
                };
                refuse_if(present.iter().any(takes_in), "an open end would take in a field")?;
                present.push((place, form));
            }
        }
        Ok(())
    }

    /// Refuses a field that is there if bytes remain, after a missing one in the same frame.
    fn check_trailing(&self, record: Record, runs: &[PlacedRun]) -> Outcome {
        let mut missing = Vec::new();
        for (place, id) in record.layout.order(self.version).iter().enumerate() {
            let field = &record.layout.fields[*id];
            if field.role != Role::IfMore || field.forms[self.version].is_none() {
                continue;
            }
            if record.scope.values[*id].content().is_none() {
                missing.push(place);
            } else {
                let is_misread = missing.iter().any(|earlier| !are_parted(runs, *earlier, place));
                refuse_if(is_misread, "a value follows a missing one")?;
            }
        }
        Ok(())
    }

    /// Refuses a field with a `leaves` that another number of bytes follows in its frame.
    fn check_bytes_left(&self, layout: &Layout, runs: &[PlacedRun], placed: &[Placed]) -> Outcome {
        let order = layout.order(self.version);
        for (place, id) in order.iter().enumerate() {
            let field = &layout.fields[*id];
            if let (Role::Leaving(left), Some(_)) = (&field.role, &field.forms[self.version]) {
                let end = placed[end_of_frame(runs, place).unwrap_or(order.len())].start;
                let following = (end - placed[place].end).div_ceil(u8::BITS as usize);
                self.refuse_if_settled(
                    following != *left,
                    "a field leaves other bytes than it says",
                )?;
            }
        }
        Ok(())
    }

    /// Writes all fields once. The result has one more element, for the layout's end.
    fn fields(&self, record: Record, runs: &[PlacedRun], tape: &mut Tape) -> Outcome<Vec<Placed>> {
        if let Some(magic) = record.layout.magic {
            tape.put(magic.into(), u8::BITS);
        }
        let order = record.layout.order(self.version);
        let mut placed = Vec::new();
        for place in 0..=order.len() {
            if runs.iter().any(|run| run.aligns(place)) {
                tape.align();
            }
            let start = tape.position();
            if let Some(id) = order.get(place) {
                self.field(record, *id, tape)?;
            }
            placed.push(Placed { start, end: tape.position() });
        }
        Ok(placed)
    }

    fn field(&self, record: Record, id: FieldId, tape: &mut Tape) -> Outcome {
        let field = &record.layout.fields[id];
        let is_wanted = match field.role {
            Role::When(condition) => record.holds(condition),
            _ => true,
        };
        let (Some(form), true) = (&field.forms[self.version], is_wanted) else {
            let is_default =
                record.scope.values[id] == Value::default_of_field(self.definition, field);
            return refuse_if(!is_default, "a field that is not on the wire has a value");
        };
        match field.directive {
            Some(Directive::Magic(magic)) => tape.put(magic.into(), u8::BITS),
            Some(Directive::PadBefore(length)) => {
                self.form(&Form::ByteArray(length), &Value::numbers(vec![0; length]), tape)?;
            }
            Some(Directive::AlignBefore(multiple)) => {
                tape.put_bytes(&vec![0; tape.offset().next_multiple_of(multiple) - tape.offset()]);
            }
            Some(Directive::Except(number)) => {
                refuse_if(
                    record.scope.values[id].as_number() == number,
                    "an assertion does not hold",
                )?;
            }
            _ => {}
        }
        let oracle = Self { imports: record.scope.passed_by(field), ..*self };
        self.in_order_at(record, id, tape, |tape| oracle.present_field(record, id, form, tape))
    }

    /// Runs `write` in the byte order of the field `id`, in which an `is_big` of the struct has a say.
    pub(super) fn in_order_at<T>(
        &self,
        record: Record,
        id: FieldId,
        tape: &mut Tape,
        write: impl FnOnce(&mut Tape) -> T,
    ) -> T {
        let order = &record.layout.declared_order;
        let write = |tape: &mut Tape| self.in_order_of(&record.layout.fields[id], tape, write);
        match record.layout.big_flag {
            Some(Source::Field(flag)) if place_of(id, order) <= place_of(flag, order) => {
                write(tape)
            }
            Some(flag) if record.scope.flag(flag) => {
                tape.packed(Packing::Bytes(Endian::Big), write)
            }
            Some(_) => tape.packed(Packing::Bytes(Endian::Little), write),
            None => write(tape),
        }
    }

    /// Runs `write` in the byte order that the field's directive sets, if any.
    pub(super) fn in_order_of<T>(
        &self,
        field: &Field,
        tape: &mut Tape,
        write: impl FnOnce(&mut Tape) -> T,
    ) -> T {
        let endian = match field.directive {
            Some(Directive::Order(endian)) => endian,
            Some(Directive::BigSince(since)) if self.version >= since => Endian::Big,
            Some(Directive::BigSince(_)) => Endian::Little,
            _ => return write(tape),
        };
        tape.packed(Packing::Bytes(endian), write)
    }

    fn present_field(&self, record: Record, id: FieldId, form: &Form, tape: &mut Tape) -> Outcome {
        let field = &record.layout.fields[id];
        let value = &record.scope.values[id];
        let derived = match (&field.role, form) {
            (Role::Tagged(_) | Role::Elsewhere(_), _) => return Ok(()),
            (Role::InVersion(number), _) => {
                let version = Version::picked_by(record.scope.number(*number));
                return Self { version, ..*self }.form(form, value, tape);
            }
            (Role::OfRun(..), _) => return self.form(form, &record.guesses[id], tape),
            (Role::IfMore, _) => {
                let Some(content) = value.content() else { return Ok(()) };
                let start = tape.offset();
                self.form(form, content, tape)?;
                return refuse_if(tape.offset() == start, "a value would be read as missing");
            }
            (Role::Leaving(_), _) => return self.in_whole_bytes(form, value, tape).map(drop),
            (Role::Sized(number), _) => {
                let size = record.scope.values[*number].as_number() / LENGTH_DIVISOR;
                let is_wrong = self.in_whole_bytes(form, value, tape)? as i128 != size;
                return refuse_if(is_wrong, "a value defies its `length`");
            }
            (Role::Of(fact, target), _) => {
                let number = self.fact(record, *fact, *target, tape)?;
                let fits = form.head().is_some_and(|form| form.range().contains(&number));
                self.refuse_if_settled(!fits, "an offset, a length or a checksum does not fit")?;
                if fits { number } else { 0 }
            }
            (Role::Tags, _) => return self.tags(record, form, value, tape),
            (Role::Picked(_), Form::Item(choice)) => return self.picked(*choice, value, tape),
            (Role::Counted(_), _) => {
                return value.content().map_or(Ok(()), |list| self.form(form, list, tape));
            }
            (Role::Computed(source), _) => {
                let count = record.scope.number(*source) % COMPUTED_MODULUS;
                refuse_if(value.as_items().len() as i128 != count, "a list defies its `count`")?;
                return self.form(form, value, tape);
            }
            (Role::Constant(constant), _) => *constant,
            (Role::Count(unlisted), _) => count(record, id, *unlisted)?,
            (Role::Id, _) => {
                let picked = record.fields().find(|(other, _)| other.role == Role::Picked(id));
                let (picked, value) = picked.expect("an id has its choice");
                let Some(Form::Item(choice)) = picked.forms[self.version] else {
                    panic!("it is no choice")
                };
                self.id_apart(choice, value)?
            }
            _ if matches!(field.directive, Some(Directive::Inverted)) => !value.as_number(),
            _ => return self.form(form, value, tape),
        };
        self.form(form, &Value::Number(derived), tape)
    }

    /// Writes a value between two byte boundaries, and gives its size.
    fn in_whole_bytes(&self, form: &Form, value: &Value, tape: &mut Tape) -> Outcome<usize> {
        tape.align();
        let start = tape.offset();
        self.form(form, value, tape)?;
        tape.align();
        Ok(tape.offset() - start)
    }
}

/// The number for the `count_of` field `id`.
fn count(record: Record, id: FieldId, unlisted: Unlisted) -> Outcome<i128> {
    let lists = record.fields().filter(|(field, _)| field.role == Role::Counted(id));
    let lengths: Vec<_> =
        lists.map(|(_, list)| list.content().map(|list| list.as_items().len() as i128)).collect();
    refuse_if(lengths.iter().any(|length| *length != lengths[0]), "lists with one count differ")?;
    match (lengths[0], unlisted) {
        (Some(length), Unlisted::When(mark)) if length == mark => {
            Err(Refusal("a count means no list"))
        }
        (Some(count), _) | (None, Unlisted::When(count) | Unlisted::AtEnd(count)) => Ok(count),
        (None, Unlisted::Never) => panic!("such a list is no option"),
    }
}

/// The number that a run's field should hold or, for padding, the number of its zeros.
fn measure(run: &PlacedRun, placed: &[Placed], tape: &Tape) -> i128 {
    let positions = placed[run.places.start].start..placed[run.places.end].start;
    let bytes = tape.bytes_between(positions, placed[run.at].start..placed[run.at].end);
    match run.purpose {
        Purpose::Length | Purpose::LengthOfRest => bytes.len() as i128,
        Purpose::Checksum { least, span } => least + checksum(&bytes) % span,
        Purpose::Padding { multiple } => {
            (bytes.len().next_multiple_of(multiple) - bytes.len()) as i128
        }
    }
}

/// A guess that the form can write, even if it has no room for what was measured.
fn nearest_value(run: &PlacedRun, measured: i128) -> Value {
    match run.purpose {
        Purpose::Padding { .. } => Value::numbers((0..measured).map(|_| 0)),
        Purpose::Checksum { least, span } => Value::Number(measured.clamp(least, least + span - 1)),
        Purpose::Length | Purpose::LengthOfRest => {
            let range = run.form.head().expect("a length is a number").range();
            Value::Number(measured.clamp(*range.start(), *range.end()))
        }
    }
}

//! Files: layouts whose parts lie wherever offsets say.
//!
//! A file is a *head*, which has the fields that lie in a row from its start, and *blocks*, each of
//! which has a field that lies elsewhere. Bytes that belong to neither are *gaps*. Each block
//! remembers its [`Place`], and the file its [`Gaps`], so a writer can put everything back in the
//! order that it had. Where nothing has changed, that gives the same bytes.
//!
//! | Module | Job |
//! |---|---|
//! | `reading` | follows offsets, and bounds what they can lead to |
//! | `writing` | writes head and blocks, again and again until every offset is right |
//! | `arrangement` | decides where each block goes |
//! | `shared` | values that stand in line once, and are then referred to |

mod arrangement;
mod kept;
pub(crate) mod reading;
mod shared;
pub(crate) mod writing;

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

pub use self::kept::{Gaps, Place};
use self::reading::Reading;
pub use self::shared::{OrOffset, Shared};
use self::writing::Writing;
use crate::context::{Context, Finally};
use crate::{Error, ErrorKind, Position, Result};

const OUTSIDE_A_FILE: &str =
    "an offset needs a file to count in; put this inside a `#[layout(file)]`";

/// What is being done with a file.
enum Work {
    Reading(Reading),
    Writing(Writing),
    /// Bytes that a transform has given are being read or written. No offset leads out of those.
    Apart,
}

/// The files that are being read or written, the outermost first.
#[derive(Default)]
pub(crate) struct OpenFiles(Vec<Work>);

fn with_open<T>(context: &Context, visit: impl FnOnce(&mut Vec<Work>) -> T) -> T {
    context.records(|records| visit(&mut records.files.borrow_mut().0))
}

/// Runs `run` as a part of `work`, and gives back what has become of that.
fn during<T>(context: &Context, work: Work, run: impl FnOnce() -> T) -> (T, Work) {
    with_open(context, |open| open.push(work));
    let _close = Finally(|| drop(with_open(context, Vec::pop)));
    let value = run();
    let work = with_open(context, |open| {
        open.last_mut().map(|work| core::mem::replace(work, Work::Apart))
    });
    (value, work.unwrap_or(Work::Apart))
}

/// Runs `run` on bytes that are no part of the file around them.
pub(crate) fn apart<T>(context: &Context, run: impl FnOnce() -> T) -> T {
    during(context, Work::Apart, run).0
}

fn with_reading<T>(context: &Context, change: impl FnOnce(&mut Reading) -> Result<T>) -> Result<T> {
    with_open(context, |open| match open.last_mut() {
        Some(Work::Reading(reading)) => change(reading),
        _ => Err(outside_a_file()),
    })
}

fn with_writing<T>(context: &Context, change: impl FnOnce(&mut Writing) -> Result<T>) -> Result<T> {
    with_open(context, |open| match open.last_mut() {
        Some(Work::Writing(writing)) => change(writing),
        _ => Err(outside_a_file()),
    })
}

#[cold]
fn outside_a_file() -> Error {
    Error::new(ErrorKind::Unsupported, OUTSIDE_A_FILE)
}

/// Whether the error only says that a part of a file was tried by itself.
pub(crate) fn is_outside_a_file(error: &Error) -> bool {
    error.message() == OUTSIDE_A_FILE
}

/// The bytes of the whole file that is being read or written, for the `try_calc` of a field that
/// states them.
///
/// # Errors
///
/// Fails outside a `#[layout(file)]`, and if `T` cannot hold the number.
#[cfg(feature = "std")]
pub fn file_length<T: TryFrom<usize>>() -> Result<T> {
    let context = &Context::current();
    let length = with_reading(context, |reading| Ok(reading.length()))
        .or_else(|_| with_writing(context, |writing| Ok(writing.assume_length())))?;
    T::try_from(length).map_err(|_| Error::unrepresentable(format!("it cannot say {length} bytes")))
}

/// Changes the origins of the innermost file, if there is one.
fn with_origins<T: Default>(context: &Context, change: impl FnOnce(&mut Vec<Position>) -> T) -> T {
    with_open(context, |open| match open.last_mut() {
        Some(Work::Reading(Reading { origins, .. }) | Work::Writing(Writing { origins, .. })) => {
            change(origins)
        }
        _ => T::default(),
    })
}

/// Runs `run` for a layout or a field that starts at `start`, and that offsets inside may count from.
pub fn with_origin<T>(context: &Context, start: Position, run: impl FnOnce() -> T) -> T {
    with_origins(context, |origins| origins.push(start));
    let value = run();
    with_origins(context, Vec::pop);
    value
}

/// Where an offset counts from.
#[derive(Clone, Copy)]
pub enum Base {
    /// The start of the innermost `#[wire(origin)]`.
    Origin,
    At(Position),
    /// So many bytes into the file, not counting a stub.
    InFile(i128),
}

/// How an offset's number leads to a position.
#[derive(Clone, Copy)]
pub struct Scale {
    pub base: Base,
    /// The bytes that it counts in.
    pub unit: usize,
    /// The number that leads nowhere.
    pub null: Option<i128>,
}

impl Scale {
    /// The position that the number 0 stands for.
    fn zero(self, stub: usize, origins: &[Position]) -> Result<i128> {
        let no_origin =
            "this offset counts from an origin, and no layout around it has `#[wire(origin)]`";
        let start = match self.base {
            Base::InFile(bytes) => return Ok(bytes.saturating_add(stub as i128)),
            Base::At(start) => start,
            Base::Origin => {
                *origins.last().ok_or_else(|| Error::new(ErrorKind::Unsupported, no_origin))?
            }
        };
        Ok(start.byte() as i128)
    }
}

/// The bytes of a field that lies elsewhere.
pub struct Block {
    /// Where it starts in the file.
    start: usize,
    buffer: Rc<[u8]>,
    /// The part of the buffer that it takes.
    range: Range<usize>,
}

impl Block {
    pub fn bytes(&self) -> &[u8] {
        self.buffer.get(self.range.clone()).unwrap_or_default()
    }

    pub fn place(&self) -> Place {
        Place::at(self.start)
    }
}

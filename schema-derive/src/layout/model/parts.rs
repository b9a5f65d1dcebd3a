//! What directives add to a field or a layout.

use proc_macro2::TokenTree;
use syn::{Expr, Ident, Type};

use super::{Arguments, Code};
use crate::syntax::Packing;

/// An `if` or a `when`.
#[derive(Clone)]
pub(crate) struct Condition {
    pub(crate) test: Code,
    pub(crate) otherwise: Otherwise,
    /// What a writer goes by if it lacks the arguments for `test`.
    pub(crate) fallback: Fallback,
}

/// The value of a field whose condition fails.
#[derive(Clone)]
pub(crate) enum Otherwise {
    /// The one that it has in versions that lack it.
    FieldDefault,
    TypeDefault,
    Alternate(Box<Code>),
}

#[derive(Clone)]
pub(crate) enum Fallback {
    /// The test of `#[bw(if(..))]`.
    Test(Box<Code>),
    /// Whether this `Option` has a value.
    IsSome(Ident),
    Always,
}

/// An `assert` or a `pre_assert`.
#[derive(Clone)]
pub(crate) struct Assert {
    pub(crate) test: Code,
    /// It gives a `String`.
    pub(crate) message: Code,
}

/// An expression of the reader's, and the one for a writer that lacks the arguments for that.
#[derive(Clone)]
pub(crate) struct Mirrored {
    pub(crate) code: Code,
    pub(crate) fallback: Option<Code>,
}

/// A byte order that a directive names.
#[derive(Clone)]
pub(crate) struct ByteOrder {
    pub(crate) packing: Packing,
    /// Whether it is big-endian, if that is decided while reading.
    pub(crate) is_big: Option<Mirrored>,
}

/// The bytes that a `pad_*` or an `align_*` passes over, unless their number is written out.
pub(crate) struct Gap {
    pub(crate) measure: GapMeasure,
    pub(crate) number: Mirrored,
}

/// What the number of a [`Gap`] means.
#[derive(Clone, PartialEq)]
pub(crate) enum GapMeasure {
    Bytes,
    /// The size of this field and the gap together.
    Filling(Ident),
    /// The gap ends at a multiple of it.
    Aligning,
}

/// A `map`, a `try_map` or a `repr`.
pub(crate) struct Mapping {
    pub(crate) function: Code,
    pub(crate) is_fallible: bool,
}

/// Mappings in both directions between a field's value and an integer.
pub(crate) struct Conversion {
    pub(crate) raw: Type,
    pub(crate) from_raw: Mapping,
    pub(crate) to_raw: Mapping,
}

/// How one side of an opaque field goes, in the order in which a reader does it.
pub(crate) struct OwnCode {
    pub(crate) map_stream: Option<Code>,
    /// The `parse_with` or `write_with`. Without one, it is binrw's own for the type.
    pub(crate) function: Option<Code>,
    pub(crate) arguments: Option<Arguments>,
    pub(crate) mapping: Option<Mapping>,
}

/// A field that only the author's code understands.
pub(crate) struct Opaque {
    pub(crate) read: OpaqueRead,
    /// `None` if it has `#[bw(ignore)]`, so that other fields write its bytes.
    pub(crate) write: Option<OpaqueWrite>,
}

pub(crate) enum OpaqueRead {
    /// It takes no bytes, though it writes some.
    Calculated(Box<Code>),
    Parsed {
        code: Box<OwnCode>,
        count: Option<Box<Code>>,
    },
}

pub(crate) struct OpaqueWrite {
    pub(crate) code: OwnCode,
    /// The test of an `if` that only the writer has, and the value that is written if it fails.
    pub(crate) condition: Option<(Code, Option<Code>)>,
    /// The padding that only the writer has.
    pub(crate) pad_before: Option<Code>,
    pub(crate) pad_size_to: Option<Code>,
    pub(crate) pad_after: Option<Code>,
}

impl OwnCode {
    /// Whether its function is a helper of binrw's that reads all that is left of the real stream.
    fn reads_to_end(&self) -> bool {
        let (Some(function), None) = (&self.function, &self.map_stream) else { return false };
        let is_helper = |token: TokenTree| match token {
            TokenTree::Ident(name) => name == "until_eof" || name == "until_eof_with",
            _ => false,
        };
        // In a closure or inside brackets, the helper may be given another stream.
        !matches!(function.written, Expr::Closure(_))
            && function.runnable.clone().into_iter().any(is_helper)
    }

    fn codes(&self) -> Vec<&Code> {
        let mut codes: Vec<_> = self.map_stream.iter().chain(&self.function).collect();
        codes.extend(self.arguments.iter().flat_map(|arguments| &arguments.values));
        codes.extend(self.mapping.iter().map(|mapping| &mapping.function));
        codes
    }
}

impl OpaqueRead {
    pub(crate) fn reads_to_end(&self) -> bool {
        matches!(self, Self::Parsed { code, .. } if code.reads_to_end())
    }

    pub(crate) fn codes(&self) -> Vec<&Code> {
        match self {
            Self::Calculated(code) => vec![code],
            Self::Parsed { code, count } => {
                code.codes().into_iter().chain(count.as_deref()).collect()
            }
        }
    }
}

impl OpaqueWrite {
    pub(crate) fn codes(&self) -> Vec<&Code> {
        let mut codes = self.code.codes();
        if let Some((test, alternate)) = &self.condition {
            codes.push(test);
            codes.extend(alternate);
        }
        codes.extend([&self.pad_before, &self.pad_size_to, &self.pad_after].into_iter().flatten());
        codes
    }
}

impl Mirrored {
    pub(crate) fn codes(&self) -> impl Iterator<Item = &Code> {
        std::iter::once(&self.code).chain(&self.fallback)
    }
}

impl Assert {
    pub(crate) fn codes(&self) -> [&Code; 2] {
        [&self.test, &self.message]
    }
}

impl Condition {
    pub(crate) fn codes(&self) -> Vec<&Code> {
        let mut codes = vec![&self.test];
        if let Otherwise::Alternate(alternate) = &self.otherwise {
            codes.push(alternate);
        }
        if let Fallback::Test(test) = &self.fallback {
            codes.push(test);
        }
        codes
    }
}

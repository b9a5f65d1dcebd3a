//! The arguments that a layout takes, and those that a field passes.

use syn::{Attribute, Expr, Ident, Type};

use super::Code;

/// One of the two directions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Read,
    Write,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Read, Self::Write];
}

/// Something that each direction has one of.
#[derive(Clone, Default)]
pub(crate) struct BySide<T> {
    pub(crate) read: T,
    pub(crate) write: T,
}

impl<T> BySide<T> {
    pub(crate) fn new(mut make: impl FnMut(Side) -> T) -> Self {
        Self { read: make(Side::Read), write: make(Side::Write) }
    }

    pub(crate) fn on(&self, side: Side) -> &T {
        match side {
            Side::Read => &self.read,
            Side::Write => &self.write,
        }
    }
}

/// How arguments are bundled.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Bundle {
    #[default]
    Tuple,
    /// In a struct that has a field for each.
    Named,
    /// There is one, and it stands alone.
    Raw,
}

/// What one side of a layout imports. By default that is nothing.
#[derive(Clone, Default)]
pub(crate) struct Imports {
    pub(crate) bundle: Bundle,
    pub(crate) list: Vec<Import>,
}

#[derive(Clone)]
pub(crate) struct Import {
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) ident: Ident,
    pub(crate) ty: Type,
    pub(crate) default: Option<Expr>,
}

impl Imports {
    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty() && self.bundle == Bundle::Tuple
    }

    pub(crate) fn find(&self, name: &Ident) -> Option<&Import> {
        self.list.iter().find(|import| import.ident == *name)
    }
}

impl BySide<Imports> {
    /// Whether both sides import this name with the same type, so that one can stand in for the other.
    pub(crate) fn both_have(&self, name: &Ident) -> bool {
        let spelling = |side| {
            let ty = &self.on(side).find(name)?.ty;
            Some(quote::quote!(#ty).to_string())
        };
        spelling(Side::Read).is_some() && spelling(Side::Read) == spelling(Side::Write)
    }
}

/// What one side of a field passes.
#[derive(Clone)]
pub(crate) struct Arguments {
    pub(crate) bundle: Bundle,
    pub(crate) values: Vec<Code>,
    /// The name of each value, if they have names.
    pub(crate) names: Vec<Ident>,
}

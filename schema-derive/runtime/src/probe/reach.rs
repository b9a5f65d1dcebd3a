//! Finds the declared types inside a type, by watching it describe itself.

use alloc::vec::Vec;
use core::any::TypeId;

#[cfg(feature = "testkit")]
use super::AnyLayout;
use crate::__private::describing;
use crate::model::Packing;

/// A layout, choice or table, at one place where it stands.
#[derive(Clone, Copy)]
pub struct Reached {
    pub id: TypeId,
    pub name: &'static str,
    #[cfg(feature = "testkit")]
    pub layout: &'static dyn AnyLayout,
    /// The index of the version on its own axis.
    pub version: usize,
    /// The order that it has there.
    pub packing: Packing,
    /// The declared type that holds it.
    pub holder: Option<TypeId>,
    /// Whether it is, or lies in, one of the types that are to be left out.
    pub is_left_out: bool,
    /// Whether it is read with arguments from its holder.
    pub has_imports: bool,
}

/// The types that have been found so far.
pub(crate) struct Search {
    left_out: Vec<TypeId>,
    reached: Vec<Reached>,
}

/// The types whose shapes `describe` builds, each before those that it holds.
pub fn reached_by(left_out: &[TypeId], describe: impl FnOnce()) -> Vec<Reached> {
    let search = Search { left_out: left_out.to_vec(), reached: Vec::new() };
    describing(|state| state.search = Some(search));
    describe();
    describing(|state| state.search.take()).map(|search| search.reached).unwrap_or_default()
}

impl Search {
    /// Notes a type that is being described inside `holders`, of which the innermost comes last.
    pub(crate) fn note(&mut self, mut item: Reached, holders: impl Iterator<Item = TypeId>) {
        item.is_left_out = self.left_out.contains(&item.id);
        for holder in holders {
            item.holder = Some(holder);
            item.is_left_out |= self.left_out.contains(&holder);
        }
        self.reached.push(item);
    }
}

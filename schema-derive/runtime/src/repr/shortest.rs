//! An integer in the narrowest of several forms.

use core::marker::PhantomData;

use super::IntegerForm;
use super::varint::overlong;
use crate::model::Width;
use crate::{Error, Result, Sink, Source};

/// An `Index` that picks one of the `Forms`, and then the number in that form. The first form that
/// holds a number is its only one.
///
/// Among bits, QUIC's integers are `Shortest<u2, (u6, u14, u30, u62)>`.
pub struct Shortest<Index, Forms>(PhantomData<(Index, Forms)>);

/// The forms of a [`Shortest`]: a tuple of two to four, each of which holds all that the one before
/// does.
pub trait Tiers {
    /// The last of the forms.
    #[doc(hidden)]
    type Widest: IntegerForm;

    /// The width of each form.
    #[doc(hidden)]
    const WIDTHS: &'static [Width];

    /// The index of the first form that holds `number`.
    #[doc(hidden)]
    fn index_of(number: i128) -> i128;

    /// Reads a number in the form at `index`.
    #[doc(hidden)]
    fn read_tier(index: i128, source: &mut impl Source) -> Result<i128>;

    /// Writes a number in the form at `index`.
    #[doc(hidden)]
    fn write_tier(index: i128, number: i128, sink: &mut impl Sink) -> Result<()>;
}

/// Implements [`Tiers`] for a tuple, given the index and a type parameter for each of its forms.
macro_rules! tiers {
    ($($index:literal: $form:ident),+; $last:literal: $widest:ident) => {
        impl<$($form: IntegerForm,)+ $widest: IntegerForm> Tiers for ($($form,)+ $widest) {
            type Widest = $widest;

            const WIDTHS: &'static [Width] = &[$($form::WIDTH,)+ $widest::WIDTH];

            fn index_of(number: i128) -> i128 {
                $(if ($form::MIN..=$form::MAX).contains(&number) { $index } else)+ { $last }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read_tier(index: i128, source: &mut impl Source) -> Result<i128> {
                match index {
                    $($index => $form::read_number(source),)+
                    $last => $widest::read_number(source),
                    _ => Err(Error::invalid(format!("the number has no form {index}"))),
                }
            }

            #[inline]
            fn write_tier(index: i128, number: i128, sink: &mut impl Sink) -> Result<()> {
                match index {
                    $($index => $form::write_number(number, sink),)+
                    _ => $widest::write_number(number, sink),
                }
            }
        }
    };
}

tiers!(0: A; 1: B);
tiers!(0: A, 1: B; 2: C);
tiers!(0: A, 1: B, 2: C; 3: D);

impl<Index: IntegerForm, Forms: Tiers> IntegerForm for Shortest<Index, Forms> {
    const MIN: i128 = Forms::Widest::MIN;
    const MAX: i128 = Forms::Widest::MAX;
    const WIDTH: Width = {
        assert!(
            Index::MAX + 1 >= Forms::WIDTHS.len() as i128,
            "the index is too narrow for so many forms"
        );
        let tiers = Some((&Index::WIDTH, Forms::WIDTHS));
        Width { tiers, offset: 0, ..Forms::Widest::WIDTH.encoded_as("shortest") }
    };

    #[inline]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        let index = Index::read_number(source)?;
        let number = Forms::read_tier(index, source)?;
        if Forms::index_of(number) == index { Ok(number) } else { Err(overlong()) }
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        let index = Forms::index_of(number);
        Index::write_number(index, sink)?;
        Forms::write_tier(index, number, sink)
    }
}

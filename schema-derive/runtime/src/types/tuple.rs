//! The wire forms of tuples, and of the types that take no room.
//!
//! To the model, a tuple is a layout whose fields are called `0`, `1` and so on.

use core::marker::PhantomData;

use crate::__private::describe_tuple;
use crate::footprint::footprints;
use crate::model::Shape;
use crate::{Footprint, Result, Sampler, Sink, Source, Version, Wire};

/// Calls a macro for each length of a tuple, with the type, a variable and the index of each member.
/// The standard traits end at twelve members, and so does this.
macro_rules! for_each_tuple {
    ($implement:ident) => {
        $crate::types::for_each_tuple!($implement []
            T0 m0 0 T1 m1 1 T2 m2 2 T3 m3 3 T4 m4 4 T5 m5 5
            T6 m6 6 T7 m7 7 T8 m8 8 T9 m9 9 T10 m10 10 T11 m11 11);
    };
    ($implement:ident [$($done:tt)*]) => {};
    ($implement:ident [$($done:tt)*] $ty:ident $member:ident $index:tt $($later:tt)*) => {
        $implement!($($done)* $ty $member $index);
        $crate::types::for_each_tuple!($implement [$($done)* $ty $member $index] $($later)*);
    };
}
pub(crate) use for_each_tuple;

macro_rules! tuple {
    ($($ty:ident $member:ident $index:tt)+) => {
        #[diagnostic::do_not_recommend]
        impl<V: Version, $($ty: Wire<V>),+> Wire<V> for ($($ty,)+) {
            footprints!($($ty),+ => |$($member),+| Footprint::NOTHING $(.then_item(&$member))+);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(source: &mut impl Source, version: V) -> Result<Self> {
                Ok(($(source.field(stringify!($index), |source| $ty::read(source, version))?,)+))
            }

            fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
                $(sink.field(stringify!($index), |sink| self.$index.write(sink, version))?;)+
                Ok(())
            }

            fn shape(version: V) -> Shape {
                describe_tuple(version, &[$((stringify!($index), $ty::shape)),+])
            }

            fn sample(sampler: &mut Sampler, version: V) -> Option<Self> {
                Some(($($ty::sample(sampler, version)?,)+))
            }

            fn drop_kept(&mut self) {
                $(self.$index.drop_kept();)+
            }
        }
    };
}

for_each_tuple!(tuple);

macro_rules! takes_no_room {
    ($ty:ty, $value:expr $(, $parameter:ident)?) => {
        impl<V: Version $(, $parameter: ?Sized)?> Wire<V> for $ty {
            const FOOTPRINT: Footprint = Footprint::NOTHING;

            fn read(_: &mut impl Source, _: V) -> Result<Self> {
                Ok($value)
            }

            fn write(&self, _: &mut impl Sink, _: V) -> Result<()> {
                Ok(())
            }

            fn shape(version: V) -> Shape {
                describe_tuple(version, &[])
            }

            fn sample(_: &mut Sampler, _: V) -> Option<Self> {
                Some($value)
            }
        }
    };
}

takes_no_room!((), ());
takes_no_room!(PhantomData<T>, PhantomData, T);

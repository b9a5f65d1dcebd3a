//! Declared types and their values behind pointers, so that what tries them is compiled only once.
//!
//! Every method here is compiled for each type that is put behind such a pointer. So those that only
//! tests call exist only with the feature `testkit`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::fmt::{self, Debug};
use core::marker::PhantomData;
use core::panic::RefUnwindSafe;

use binrw::Endian;

use super::Setting;
use crate::context::Context;
use crate::io::{ByteSource, Erased, Input, Purpose};
use crate::layout::bare_type_name;
use crate::model::Shape;
use crate::slices::append;
use crate::{Example, Layout, Result, Sampler, Sink, Version};

/// A layout, choice or table.
pub trait AnyLayout: Sync + RefUnwindSafe {
    fn id(&self) -> TypeId;

    fn name(&self) -> &'static str;

    /// The labels of its axis.
    fn labels(&self) -> Vec<&'static str>;

    /// The table that it is, or stands for.
    fn table(&self) -> Option<&'static dyn AnyLayout>;

    fn shape(&self, version: usize) -> Shape;

    fn sample(&self, sampler: &mut Sampler, version: usize) -> Option<Box<dyn AnyValue>>;

    fn decode_next(&self, bytes: &mut &[u8], setting: Setting) -> Result<Box<dyn AnyValue>>;

    /// Reads `bytes` with the reader that can be watched, for what that notes.
    fn watch(&self, bytes: &[u8], setting: Setting);

    fn examples(&self) -> Vec<Example<usize, Box<dyn AnyValue>>>;

    /// Whether it has a `#[size]`.
    #[cfg(feature = "testkit")]
    fn states_its_size(&self) -> bool;
}

/// A value of such a type.
pub trait AnyValue: Any + Debug {
    fn encode_into(&self, bytes: &mut Vec<u8>, setting: Setting) -> Result<()>;

    /// The action that it is, or stands for.
    fn action(&self) -> Option<ActionValue<'_>>;

    #[cfg(feature = "testkit")]
    fn declared_size(&self, version: usize) -> Option<usize>;

    #[cfg(feature = "testkit")]
    fn equals(&self, other: &dyn AnyValue) -> bool;
}

/// A value of a table.
pub struct ActionValue<'a> {
    pub name: &'static str,
    pub value: &'a dyn AnyValue,
}

/// The type `T`, as a value.
pub fn any_layout<T: Layout>() -> &'static dyn AnyLayout {
    &TypeOf::<T>(PhantomData)
}

struct TypeOf<T>(PhantomData<fn() -> T>);

/// Only tests try a layout apart from its holder. Elsewhere this is a constant `false`, and the second
/// reader and writer that it guards are not compiled.
const MAY_BE_HELD: bool = cfg!(feature = "testkit");

impl<T: Layout> AnyLayout for TypeOf<T> {
    fn id(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn name(&self) -> &'static str {
        bare_type_name::<T>()
    }

    fn labels(&self) -> Vec<&'static str> {
        labels::<T::Version>()
    }

    fn table(&self) -> Option<&'static dyn AnyLayout> {
        T::__table()
    }

    fn shape(&self, version: usize) -> Shape {
        T::shape(T::Version::ALL[version])
    }

    fn sample(&self, sampler: &mut Sampler, version: usize) -> Option<Box<dyn AnyValue>> {
        Some(Box::new(T::sample(sampler, T::Version::ALL[version])?))
    }

    fn decode_next(&self, bytes: &mut &[u8], setting: Setting) -> Result<Box<dyn AnyValue>> {
        let version = T::Version::ALL[setting.version];
        if MAY_BE_HELD && setting.endian == Endian::Big {
            let mut input = Input::new(bytes);
            let value = T::read(
                &mut ByteSource::new(&mut input, Endian::Big, &Context::current()),
                version,
            )?;
            *bytes = &bytes[bytes.len() - input.rest().len()..];
            return Ok(Box::new(value));
        }
        Ok(Box::new(T::decode_next(bytes, version)?))
    }

    fn watch(&self, bytes: &[u8], setting: Setting) {
        let version = T::Version::ALL[setting.version];
        if MAY_BE_HELD && setting.endian == Endian::Big {
            let mut input = Input::new(bytes);
            let mut stream = Erased::with_purpose(&mut input, Purpose::Explanation);
            drop(T::read(
                &mut ByteSource::new(&mut stream, Endian::Big, &Context::current()),
                version,
            ));
        } else {
            T::explain(bytes, version);
        }
    }

    fn examples(&self) -> Vec<Example<usize, Box<dyn AnyValue>>> {
        let mut examples = Vec::new();
        for Example { version, bytes, value } in T::examples() {
            let value: Box<dyn AnyValue> = Box::new(value);
            examples.push(Example { version: version.index(), bytes, value });
        }
        examples
    }

    #[cfg(feature = "testkit")]
    fn states_its_size(&self) -> bool {
        T::__STATES_ITS_SIZE
    }
}

fn labels<V: Version>() -> Vec<&'static str> {
    V::ALL.iter().map(|version| version.label()).collect()
}

impl<T: Layout> AnyValue for T {
    fn encode_into(&self, bytes: &mut Vec<u8>, setting: Setting) -> Result<()> {
        let version = T::Version::ALL[setting.version];
        if MAY_BE_HELD && setting.endian == Endian::Big {
            return append(bytes, version, |sink| {
                self.write(&mut sink.in_order(Endian::Big)?, version)
            });
        }
        Layout::encode_into(self, bytes, version)
    }

    fn action(&self) -> Option<ActionValue<'_>> {
        self.__action()
    }

    #[cfg(feature = "testkit")]
    fn declared_size(&self, version: usize) -> Option<usize> {
        Layout::declared_size(self, T::Version::ALL[version])
    }

    #[cfg(feature = "testkit")]
    fn equals(&self, other: &dyn AnyValue) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

/// The types that a schema was made of. They are no part of what it says, so all compare equal.
#[derive(Clone, Default)]
pub struct Origins(pub Vec<&'static dyn AnyLayout>);

impl PartialEq for Origins {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origins {}

impl Debug for Origins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|layout| layout.name())).finish()
    }
}

//! Declares what generated readers call. They are only compiled, so no function has a body.
#![allow(unused_variables)]

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::{Rc, Weak};

macro_rules! declare {
    ($($visibility:vis fn $name:ident$(<$($parameter:ident: $bound:path),*>)?($($argument:tt)*) -> $result:ty;)*) => {
        $($visibility fn $name$(<$($parameter: $bound),*>)?($($argument)*) -> $result { unreachable!() })*
    };
}

pub type KResult<T> = Result<T, KError>;

#[derive(Debug)]
pub enum KError {
    CastError,
    ValidationFailed(ValidationFailedError),
}

#[derive(Debug)]
pub struct ValidationFailedError {
    pub kind: ValidationKind,
    pub src_path: String,
}

#[derive(Debug)]
pub enum ValidationKind {
    Expr,
    GreaterThan,
    NotEqual,
}

/// A value that has been read.
#[derive(Clone, Debug, Default)]
pub struct OptRc<T>(Option<Rc<T>>);

impl<T> Deref for OptRc<T> {
    type Target = T;

    declare!(fn deref(&self) -> &T;);
}

/// A link to the root, to a parent or to the value itself.
#[derive(Clone, Debug, Default)]
pub struct SharedType<T>(PhantomData<T>);

impl<T> SharedType<T> {
    declare! {
        pub fn get(&self) -> KResult<OptRc<T>>;
        pub fn get_value(&self) -> &RefCell<Weak<T>>;
        pub fn set(&self, target: KResult<OptRc<T>>) -> ();
    }
}

pub trait KStruct: Default {
    type Root: KStruct;
    type Parent: KStruct;

    fn read<S: KStream>(
        this: &OptRc<Self>,
        stream: &S,
        root: SharedType<Self::Root>,
        parent: SharedType<Self::Parent>,
    ) -> KResult<()>;

    declare! {
        fn read_into<S: KStream, T: KStruct>(
            stream: &S,
            root: Option<SharedType<T::Root>>,
            parent: Option<SharedType<T::Parent>>,
        ) -> KResult<OptRc<T>>;
        fn read_into_with_init<S: KStream, T: KStruct>(
            stream: &S,
            root: Option<SharedType<T::Root>>,
            parent: Option<SharedType<T::Parent>>,
            set_parameters: &dyn Fn(&mut T) -> KResult<()>,
        ) -> KResult<OptRc<T>>;
    }
}

/// The parent of a type that has several.
#[derive(Clone, Debug, Default)]
pub struct KStructUnit;

impl KStruct for KStructUnit {
    type Root = Self;
    type Parent = Self;

    declare! {
        fn read<S: KStream>(this: &OptRc<Self>, stream: &S, root: SharedType<Self>, parent: SharedType<Self>) -> KResult<()>;
    }
}

pub trait KStream {
    declare! {
        fn clone(&self) -> BytesReader;
        fn pos(&self) -> usize;
        fn size(&self) -> usize;
        fn is_eof(&self) -> bool;
        fn seek(&self, position: usize) -> KResult<()>;
        fn align_to_byte(&self) -> KResult<()>;
        fn read_u1(&self) -> KResult<u8>;
        fn read_s1(&self) -> KResult<i8>;
        fn read_u2be(&self) -> KResult<u16>;
        fn read_u2le(&self) -> KResult<u16>;
        fn read_s2be(&self) -> KResult<i16>;
        fn read_s2le(&self) -> KResult<i16>;
        fn read_u4be(&self) -> KResult<u32>;
        fn read_u4le(&self) -> KResult<u32>;
        fn read_s4be(&self) -> KResult<i32>;
        fn read_s4le(&self) -> KResult<i32>;
        fn read_f4be(&self) -> KResult<f32>;
        fn read_f4le(&self) -> KResult<f32>;
        fn read_f8be(&self) -> KResult<f64>;
        fn read_f8le(&self) -> KResult<f64>;
        fn read_bits_int_be(&self, count: usize) -> KResult<u64>;
        fn read_bits_int_le(&self, count: usize) -> KResult<u64>;
        fn read_bytes(&self, length: usize) -> KResult<Vec<u8>>;
        fn read_bytes_full(&self) -> KResult<Vec<u8>>;
        fn read_bytes_term(&self, end: u8, includes_end: bool, consumes_end: bool, needs_end: bool) -> KResult<Vec<u8>>;
    }
}

#[derive(Clone, Debug, Default)]
pub struct BytesReader;

impl KStream for BytesReader {}

impl From<Vec<u8>> for BytesReader {
    declare!(fn from(bytes: Vec<u8>) -> Self;);
}

declare! {
    pub fn bytes_strip_right(padded: &Vec<u8>, fill: u8) -> Vec<u8>;
    pub fn bytes_to_str(bytes: &Vec<u8>, encoding: &str) -> KResult<String>;
    pub fn modulo(number: i64, divisor: i64) -> i64;
}

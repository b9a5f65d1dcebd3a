//! One version of a table whose actions start with an id of whole bytes.

use std::collections::BTreeMap;

use actionwire_schema::model::{Packing, Row, Shape, Width};
use actionwire_schema::{ActionId, Actions, Error, ErrorKind, Layout, Result, Version};

use crate::codec::Codec;

/// In LEB128, each byte holds seven bits of the number, and its top bit says that more follow.
pub(super) const LEB128_BITS: u32 = 7;
pub(super) const LEB128_MORE: u8 = 0x80;

/// One action of the table.
pub(super) struct KnownAction {
    pub(super) name: &'static str,
    pub(super) id: ActionId,
    /// In bytes with the id, unless it varies.
    pub(super) size: Option<usize>,
    pub(super) rows: Vec<Row>,
}

impl KnownAction {
    /// The fields that lie at a fixed byte, each after that offset.
    pub(super) fn placed_fields(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.rows.iter().filter_map(|row| {
            let bits = row.offset_bits.filter(|bits| bits % 8 == 0)?;
            Some((usize::try_from(bits / 8).ok()?, row))
        })
    }
}

/// The size of a shape in bytes, unless it varies.
pub(super) fn size_of_shape(shape: &Shape) -> Option<usize> {
    usize::try_from(shape.bits(false)? / 8).ok()
}

/// How an id is stored.
#[derive(Clone, Copy)]
enum IdForm {
    LittleEndian { size: usize },
    BigEndian { size: usize },
    Leb128,
}

impl IdForm {
    fn of(width: Width, packing: Packing) -> Option<Self> {
        if width.offset != 0 {
            return None;
        }
        let size = width.bits as usize / 8;
        match width.encoding {
            Some("leb128") => Some(Self::Leb128),
            Some(_) => None,
            None if !matches!(width.bits, 8 | 16 | 24 | 32) => None,
            None if width.letters || packing == Packing::Big => Some(Self::BigEndian { size }),
            None => Some(Self::LittleEndian { size }),
        }
    }
}

/// The format's real reader, which gives the length of the first action in some bytes.
type Measure = dyn Fn(&[u8]) -> Result<usize>;

pub(super) struct Table {
    /// The name of the axis's type.
    pub(super) axis: &'static str,
    pub(super) actions: BTreeMap<ActionId, KnownAction>,
    id_form: IdForm,
    measure: Box<Measure>,
}

impl Table {
    /// `None` if actions do not start with an id of whole bytes.
    pub(super) fn of<C: Codec>(version: C::Version) -> Option<Self> {
        let Shape::Choice { id: id_width, packed: false, arms, .. } = C::line_shape(version) else {
            return None;
        };
        let id_form = IdForm::of(id_width, arms.first()?.packing)?;
        let mut actions = BTreeMap::new();
        for action in C::Action::schema().actions {
            let Some(form) = action.form(version.label()) else { continue };
            // Of the actions that share an id, the one without a sub-id stands for all.
            if form.sub_id.is_none() || !actions.contains_key(&form.id) {
                let size = form.bits.and_then(|bits| usize::try_from(bits / 8).ok());
                actions.insert(
                    form.id,
                    KnownAction { name: action.name, id: form.id, size, rows: form.rows() },
                );
            }
        }
        let measure = Box::new(move |bytes: &[u8]| {
            let mut rest = bytes;
            C::Action::decode_next(&mut rest, version)?;
            Ok(bytes.len() - rest.len())
        });
        let axis = std::any::type_name::<C::Version>().rsplit("::").next()?;
        Some(Self { axis, actions, id_form, measure })
    }

    /// The size of the action with `id`, if there is one and its size is fixed.
    pub(super) fn fixed_size(&self, id: ActionId) -> Option<usize> {
        self.actions.get(&id)?.size
    }

    /// The bytes of the id that `bytes` start with.
    fn leading_id<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        const LONGEST_LEB128_ID: usize = 4;
        match self.id_form {
            IdForm::LittleEndian { size } | IdForm::BigEndian { size } => bytes.get(..size),
            IdForm::Leb128 => {
                let last = bytes
                    .iter()
                    .take(LONGEST_LEB128_ID)
                    .position(|byte| byte & LEB128_MORE == 0)?;
                bytes.get(..=last)
            }
        }
    }

    /// The id that `bytes` start with.
    pub(super) fn id(&self, bytes: &[u8]) -> Option<ActionId> {
        let digits = self.leading_id(bytes)?.iter().copied();
        let append_byte = |id: u32, byte: u8| id << u8::BITS | u32::from(byte);
        let append_group = |id: u32, byte: u8| id << LEB128_BITS | u32::from(byte & !LEB128_MORE);
        Some(ActionId(match self.id_form {
            IdForm::BigEndian { .. } => digits.fold(0, append_byte),
            IdForm::LittleEndian { .. } => digits.rev().fold(0, append_byte),
            IdForm::Leb128 => digits.rev().fold(0, append_group),
        }))
    }

    /// An id as it is stored.
    pub(super) fn id_bytes(&self, ActionId(mut id): ActionId) -> Vec<u8> {
        match self.id_form {
            IdForm::LittleEndian { size } => id.to_le_bytes()[..size].to_vec(),
            IdForm::BigEndian { size } => id.to_le_bytes()[..size].iter().rev().copied().collect(),
            IdForm::Leb128 => {
                let mut bytes = Vec::new();
                while id >= u32::from(LEB128_MORE) {
                    bytes.push(id.to_le_bytes()[0] | LEB128_MORE);
                    id >>= LEB128_BITS;
                }
                bytes.push(id.to_le_bytes()[0]);
                bytes
            }
        }
    }

    /// The length of the action that `bytes` start with, as the table has it.
    pub(super) fn length(&self, bytes: &[u8]) -> Result<usize> {
        (self.measure)(bytes)
    }

    /// The length of the first action, if it had the layout of the id `other`.
    pub(super) fn length_as(&self, bytes: &[u8], other: ActionId) -> Result<usize> {
        let real_id = self.leading_id(bytes).ok_or_else(|| Error::invalid("there is no id"))?;
        let other_id = self.id_bytes(other);
        let length = self.length_of_joined(&other_id, &bytes[real_id.len()..], &[])?;
        Ok(length + real_id.len() - other_id.len())
    }

    /// The length of the first action in the three parts, joined.
    ///
    /// `middle` is the rest of a block, and copying all of it for each action would take quadratic
    /// time. So only a window of it is copied, which grows until the action ends inside it.
    pub(super) fn length_of_joined(
        &self,
        start: &[u8],
        middle: &[u8],
        end: &[u8],
    ) -> Result<usize> {
        const FIRST_WINDOW: usize = 512;
        const WINDOW_GROWTH: usize = 8;
        let mut window = FIRST_WINDOW;
        while let Some(part) = middle.get(..window) {
            match self.length(&[start, part].concat()) {
                Ok(length) if length < start.len() + window => return Ok(length),
                Err(error) if error.kind() != ErrorKind::Truncated => return Err(error),
                _ => window *= WINDOW_GROWTH,
            }
        }
        self.length(&[start, middle, end].concat())
    }
}

//! The same values, read straight off a slice: one patch, and no word on what went wrong.

use super::magic::{Action, Order, Units};

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    let (head, tail) = rest.split_first_chunk()?;
    *rest = tail;
    Some(*head)
}

fn byte(rest: &mut &[u8]) -> Option<u8> {
    take(rest).map(u8::from_le_bytes)
}

fn word(rest: &mut &[u8]) -> Option<u32> {
    take(rest).map(u32::from_le_bytes)
}

fn object(rest: &mut &[u8]) -> Option<[u32; 2]> {
    Some([word(rest)?, word(rest)?])
}

fn point(rest: &mut &[u8]) -> Option<[f32; 2]> {
    object(rest).map(|bits| bits.map(f32::from_bits))
}

#[inline]
fn order(rest: &mut &[u8]) -> Option<Order> {
    Some(Order { flags: u16::from_le_bytes(take(rest)?), item: word(rest)?, source: object(rest)? })
}

#[inline]
fn units(rest: &mut &[u8]) -> Option<Units> {
    let count = usize::from(u16::from_le_bytes(take(rest)?));
    let (items, _) = rest.split_off(..8 * count)?.as_chunks::<8>();
    Some(Units {
        units: items.iter().map(|item| object(&mut &item[..]).unwrap_or_default()).collect(),
    })
}

#[inline]
pub fn action(rest: &mut &[u8]) -> Option<Action> {
    Some(match byte(rest)? {
        0x10 => Action::Order(order(rest)?),
        0x11 => Action::PointOrder(order(rest)?, point(rest)?),
        0x12 => Action::ObjectOrder(order(rest)?, point(rest)?, object(rest)?),
        0x13 => Action::GiveItem(order(rest)?, point(rest)?, object(rest)?, object(rest)?),
        0x14 => Action::FoggedOrder(
            order(rest)?,
            point(rest)?,
            [word(rest)?, word(rest)?, word(rest)?],
            byte(rest)?,
            point(rest)?,
        ),
        0x16 => Action::ChangeSelection(byte(rest)?, units(rest)?),
        0x17 => Action::AssignGroup(byte(rest)?, units(rest)?),
        0x18 => Action::SelectGroup(byte(rest)?, byte(rest)?),
        0x19 => Action::SelectSubgroup(word(rest)?, object(rest)?),
        0x1A => Action::PreSubselection,
        0x1B => Action::SelectionEvent(byte(rest)?, object(rest)?),
        0x1C => Action::SelectGroundItem(byte(rest)?, object(rest)?),
        0x1D => Action::CancelRevival(object(rest)?),
        0x1E => Action::Dequeue(byte(rest)?, word(rest)?),
        _ => return None,
    })
}

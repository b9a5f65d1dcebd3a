//! The action table as plain binrw would have it, in the order of the ids, up to the last common one.

#![allow(dead_code, reason = "the values are only built")]

use binrw::{BinRead, NullString, binread};

type Object = [u32; 2];
type Point = [f32; 2];

#[derive(BinRead)]
pub struct Order {
    pub flags: u16,
    pub item: u32,
    pub source: Object,
}

#[binread]
pub struct Units {
    #[br(temp)]
    count: u16,
    #[br(count = count)]
    pub units: Vec<Object>,
}

#[derive(BinRead)]
#[br(little)]
pub enum Action {
    #[br(magic = 0x01_u8)]
    Pause,
    #[br(magic = 0x02_u8)]
    Resume,
    #[br(magic = 0x03_u8)]
    SetSpeed(u8),
    #[br(magic = 0x04_u8)]
    IncreaseSpeed,
    #[br(magic = 0x05_u8)]
    DecreaseSpeed,
    #[br(magic = 0x06_u8)]
    SaveGame(NullString),
    #[br(magic = 0x07_u8)]
    SaveFinished(u32),
    #[br(magic = 0x10_u8)]
    Order(Order),
    #[br(magic = 0x11_u8)]
    PointOrder(Order, Point),
    #[br(magic = 0x12_u8)]
    ObjectOrder(Order, Point, Object),
    #[br(magic = 0x13_u8)]
    GiveItem(Order, Point, Object, Object),
    #[br(magic = 0x14_u8)]
    FoggedOrder(Order, Point, [u32; 3], u8, Point),
    #[br(magic = 0x16_u8)]
    ChangeSelection(u8, Units),
    #[br(magic = 0x17_u8)]
    AssignGroup(u8, Units),
    #[br(magic = 0x18_u8)]
    SelectGroup(u8, u8),
    #[br(magic = 0x19_u8)]
    SelectSubgroup(u32, Object),
    #[br(magic = 0x1A_u8)]
    PreSubselection,
    #[br(magic = 0x1B_u8)]
    SelectionEvent(u8, Object),
    #[br(magic = 0x1C_u8)]
    SelectGroundItem(u8, Object),
    #[br(magic = 0x1D_u8)]
    CancelRevival(Object),
    #[br(magic = 0x1E_u8)]
    Dequeue(u8, u32),
}

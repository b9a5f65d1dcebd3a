//! Every action, and the table of their ids.

mod buildings;
mod computer;
mod economy;
pub(super) mod leftovers;
mod movement;
pub(super) mod selection;
pub(super) mod selection_memory;
mod session;
mod unexplained;
mod units;
pub(super) mod values;

use alloc::vec::Vec;

use actionwire_schema::{Undecoded, actions};
pub use buildings::*;
pub use computer::*;
pub use economy::*;
pub use movement::*;
pub use session::*;
pub use unexplained::*;
pub use units::*;

use super::{FlagBytes, ObjectId, SaveVersion};
use crate::PlayerId;

/// An Age of Empires II action, in any edition.
#[actions(SaveVersion, id = u8, shared(player: Option<PlayerId>))]
pub enum Action {
    #[id(0)]
    Order(Order),
    #[id(1)]
    Stop(Stop),
    #[id(2)]
    AiWork(AiWork),
    #[id(3)]
    Move(Move),
    #[id(..V37 => 5)]
    AddResource(AddResource),
    #[id(10)]
    AiOrder(AiOrder),
    #[id(11)]
    Resign(Resign),
    #[id(..V37 => 16)]
    Waypoint(Waypoint),
    #[id(18)]
    Stance(Stance),
    #[id(19)]
    Guard(Guard),
    #[id(20)]
    Follow(Follow),
    #[id(21)]
    Patrol(Patrol),
    #[id(23)]
    Formation(Formation),
    #[id(..V37 => 27)]
    SaveGame(SaveGame),
    #[id(..V37 => 31)]
    AiPath(AiPath),
    #[id(32)]
    SaveChapter(SaveChapter),
    #[id(V11_97.. => 33)]
    AttackMove(AttackMove),
    #[id(V11_97..V37 => 34)]
    Unexplained34(Unexplained34),
    #[id(V12_97..V37 => 35)]
    Retreat(Retreat),
    #[id(V12_97.. => 37)]
    Unexplained37(Unexplained37),
    #[id(V12_97.. => 38)]
    AutoScout(AutoScout),
    #[id(V12_97..V37 => 39)]
    Unexplained39(Unexplained39),
    #[id(V12_97.. => 41)]
    Transform(Transform),
    #[id(V37.. => 42)]
    Unexplained42(UnexplainedWord),
    #[id(V37.. => 43)]
    SwitchWeapon(SwitchWeapon),
    #[id(V37.. => 44)]
    Unexplained44(Unexplained44),
    #[id(V37.. => 45)]
    MultiGatherPoint(MultiGatherPoint),
    #[id(V11_76..V11_97 => 53)]
    AiCommand(AiCommand),
    #[id(100)]
    AiTrain(AiTrain),
    #[id(101)]
    Research(Research),
    #[id(102)]
    Build(Build),
    #[id(103)]
    #[shared(player = GameCommand::sender)]
    GameCommand(GameCommand),
    #[id(105)]
    Wall(Wall),
    #[id(106)]
    Delete(Delete),
    #[id(107)]
    AttackGround(AttackGround),
    #[id(..V37 => 108)]
    Tribute(Tribute),
    #[id(110)]
    Repair(Repair),
    #[id(111)]
    Ungarrison(Ungarrison),
    #[id(V11_76..V11_97 | V37.. => 112)]
    MultiQueue(MultiQueue),
    #[id(114)]
    ToggleGate(ToggleGate),
    #[id(115)]
    Flare(Flare),
    #[id(117)]
    Garrison(Garrison),
    #[id(..V37 => 119)]
    Queue(Queue),
    #[id(120)]
    GatherPoint(GatherPoint),
    #[id(122)]
    Sell(Sell),
    #[id(123)]
    Buy(Buy),
    #[id(126)]
    DropRelic(DropRelic),
    #[id(127)]
    TownBell(TownBell),
    #[id(128)]
    BackToWork(BackToWork),
    #[id(V11_97.. => 129)]
    QueueInBuildings(QueueInBuildings),
    #[id(V12_97.. => 130)]
    Unexplained130(Unexplained130),
    #[id(V12_97..V37 => 135)]
    Unexplained135(Unexplained135),
    #[id(V37.. => 140)]
    Unexplained140(UnexplainedWord),
    #[id(V37.. => 196)]
    MultiTribute(MultiTribute),
    #[id(V11_76..V11_97 => 255)]
    PostGame(PostGame),
    /// An action whose id is not known, or whose layout does not fit its length.
    #[raw]
    Unknown(Undecoded),
    /// Bytes of a damaged recording that are no operation.
    #[raw]
    Undecoded(Undecoded),
}

/// Shortens the examples.
fn ids<const N: usize>(numbers: [i32; N]) -> Vec<ObjectId> {
    numbers.map(ObjectId).into()
}

/// A route's ten coordinates, of which one is used.
fn route(first: f32) -> [f32; 10] {
    core::array::from_fn(|index| if index == 0 { first } else { 0.0 })
}

const FIRST_FLAG: FlagBytes = FlagBytes([1, 0, 0, 0, 0, 0, 0, 0]);

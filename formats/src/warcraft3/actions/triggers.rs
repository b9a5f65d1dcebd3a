//! What a map's script or a hosting platform sends.

use actionwire_schema::{Bytes, Text, layout};

use crate::warcraft3::{ApmRule, ObjectId, Patch};

/// A chat message that a trigger listens for.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(10 + text.len())]
#[example(V1_00, "60 01000000 02000000 2D6170 00", Self { trigger: ObjectId([1, 2]), text: "-ap".into() })]
pub struct TriggerChat {
    /// The trigger.
    pub trigger: ObjectId,
    /// The message.
    pub text: Text,
}

/// Ends a trigger's sleep or its wait for the other players.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay from before 1.07 has it.")]
#[size(..V1_07 => 9, _ => 13)]
#[example(V1_00, "62 01000000 02000000", Self { trigger: ObjectId([1, 2]), counter: 0 })]
#[example(V1_07, "62 01000000 02000000 03000000", Self { trigger: ObjectId([1, 2]), counter: 3 })]
pub struct TriggerResume {
    /// The trigger.
    pub trigger: ObjectId,
    /// A number that counts upwards.
    #[wire(since = V1_07, default)]
    pub counter: u32,
}

/// A trigger is ready to synchronise.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed(
    "No replay has it, and its first patch is not known; the layout is Tinker's and w3gjs's."
)]
#[size(9)]
#[example(V1_14b, "63 01000000 02000000", Self { trigger: ObjectId([1, 2]) })]
pub struct TriggerSyncReady {
    /// The trigger.
    pub trigger: ObjectId,
}

/// A click on a trackable object.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed(
    "No replay has it, and its first patch is not known; the layout is Tinker's and w3gjs's."
)]
#[size(9)]
#[example(V1_14b, "64 01000000 02000000", Self { trackable: ObjectId([1, 2]) })]
pub struct TrackableClick {
    /// The object.
    pub trackable: ObjectId,
}

/// The pointer moved over a trackable object.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed(
    "No replay has it, and its first patch is not known; the layout is Tinker's and w3gjs's."
)]
#[size(9)]
#[example(V1_14b, "65 01000000 02000000", Self { trackable: ObjectId([1, 2]) })]
pub struct TrackableTouch {
    /// The object.
    pub trackable: ObjectId,
}

/// Text that a map's script sends to all players. Measured from 1.32.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(7 + prefix.len() + data.len())]
#[example(V1_14b, "78 6100 6200 00000000", Self { prefix: "a".into(), data: "b".into(), unknown: 0 })]
#[example(V2_0_2, "77 6100 6200 00000000", Self { prefix: "a".into(), data: "b".into(), unknown: 0 })]
pub struct SyncData {
    /// The name under which the script listens.
    pub prefix: Text,
    /// The text.
    pub data: Text,
    /// 0 in every replay.
    pub unknown: u32,
}

/// A call to a hosting platform. Measured in NetEase games of 1.30 and 1.32.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("The buffer was empty in every replay.")]
#[size(13 + buffer.len())]
#[example(V1_14b, "77 01000000 02000000 01000000 AB", Self { command: 1, data: 2, buffer: vec![0xAB].into() })]
pub struct PlatformCall {
    /// What is called.
    pub command: u32,
    /// Its argument.
    pub data: u32,
    /// Further arguments.
    #[wire(repr(Blob<u32>))]
    pub buffer: Bytes,
}

/// A message of the NetEase platform, of unknown meaning. Measured in 1.26 and 1.28.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(5)]
#[example(V1_14b, "92 07000000", Self { value: 7 })]
#[example(V1_14b, "93 07000000", Self { value: 7 })]
#[example(V1_14b, "94 07000000", Self { value: 7 })]
pub struct NetEase {
    /// Its value.
    pub value: u32,
}

/// A hosting platform's own bytes, dressed as a change of alliance with slot 255.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(6 + data.len())]
#[example(V1_14b, "50 FF 02000000 ABCD", Self { data: vec![0xAB, 0xCD].into() })]
pub struct PrivatePayload {
    /// The bytes.
    #[wire(repr(Blob<u32>))]
    pub data: Bytes,
}

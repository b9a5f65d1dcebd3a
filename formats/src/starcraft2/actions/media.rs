//! Sounds, conversations, cutscenes and movies, whose lengths only each player's machine knows.

use alloc::vec::Vec;

use actionwire_schema::{Text, layout};

use crate::starcraft2::Build;

/// A reply in a conversation is chosen.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerReplySelected {
    /// The conversation.
    #[wire(repr(s32))]
    pub conversation_id: i32,
    /// The reply.
    #[wire(repr(s32))]
    pub reply_id: i32,
}

/// A conversation is skipped.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerConversationSkipped {
    /// Whether one line or all of it.
    #[wire(repr(u1))]
    pub skip_type: u8,
}

/// A cinematic is skipped.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerSkipped;

/// Reports the length of a sound.
#[layout(Build)]
#[example(B15405, "2d00000001000000 02", Self { sound_hash: 1, length: 2 })]
pub struct TriggerSoundLengthQuery {
    /// The sound.
    pub sound_hash: u32,
    /// Its length.
    pub length: u32,
}

/// Reports the lengths of several sounds.
#[layout(Build)]
#[example(..B23925, "3801000000010100 000002", Self { sound_hash: vec![1], length: vec![2] })]
pub struct TriggerSoundLengthSync {
    /// The sounds.
    #[wire(repr(..B23260 => List<u8>, _ => List<u7>))]
    pub sound_hash: Vec<u32>,
    /// Their lengths.
    #[wire(repr(..B23260 => List<u8>, _ => List<u7>))]
    pub length: Vec<u32>,
}

/// A sound reaches the point that a trigger waits for.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerSoundOffset {
    /// The sound.
    pub sound: u32,
}

/// A soundtrack ends.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerSoundtrackDone {
    /// The soundtrack.
    pub soundtrack: u32,
}

/// A transmission reaches the point that a trigger waits for.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerTransmissionOffset {
    /// The transmission.
    #[wire(repr(s32))]
    pub transmission_id: i32,
    /// The waiting trigger's thread.
    #[wire(since = B21995, default)]
    pub thread: u32,
}

/// A transmission ends.
#[layout(Build)]
#[example(B15405, "30ffffff7f", Self { transmission_id: -1 })]
pub struct TriggerTransmissionComplete {
    /// The transmission.
    #[wire(repr(s32))]
    pub transmission_id: i32,
}

/// A portrait is ready.
#[layout(Build)]
#[example(B15405, "59ffffff7f", Self { portrait_id: -1 })]
pub struct TriggerPortraitLoaded {
    /// The portrait.
    #[wire(repr(s32))]
    pub portrait_id: i32,
}

/// A movie starts.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerMovieStarted;

/// A movie ends.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerMovieFinished;

/// A movie calls a function of the map.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerMovieFunction {
    /// The function.
    #[wire(repr(Blob<u7>))]
    pub function_name: Text,
}

/// The credits end.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerGameCreditsFinished;

/// A cutscene reaches a bookmark.
#[layout(Build)]
#[example(B21995, "61ffffff7f0162", Self { cutscene_id: -1, bookmark_name: "b".into() })]
pub struct TriggerCutsceneBookmarkFired {
    /// The cutscene.
    #[wire(repr(s32))]
    pub cutscene_id: i32,
    /// The bookmark.
    #[wire(repr(Blob<u7>))]
    pub bookmark_name: Text,
}

/// A cutscene ends.
#[layout(Build)]
#[example(B21995, "62ffffff7f", Self { cutscene_id: -1 })]
pub struct TriggerCutsceneEndSceneFired {
    /// The cutscene.
    #[wire(repr(s32))]
    pub cutscene_id: i32,
}

/// A cutscene plays a line.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerCutsceneConversationLine {
    /// The cutscene.
    #[wire(repr(s32))]
    pub cutscene_id: i32,
    /// The line.
    #[wire(repr(Blob<u7>))]
    pub conversation_line: Text,
    /// Its alternative.
    #[wire(repr(Blob<u7>))]
    pub alt_conversation_line: Text,
}

/// A cutscene lacks a line.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerCutsceneConversationLineMissing {
    /// The cutscene.
    #[wire(repr(s32))]
    pub cutscene_id: i32,
    /// The line.
    #[wire(repr(Blob<u7>))]
    pub conversation_line: Text,
}

/// Reports the length of an animation found by its name.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerAnimLengthQueryByName {
    /// The question.
    pub query_id: u16,
    /// The length in milliseconds.
    pub length_ms: u32,
    /// The loop in which it ends.
    pub finish_game_loop: u32,
}

/// Reports the length of an animation found by its properties.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerAnimLengthQueryByProps {
    /// The question.
    pub query_id: u16,
    /// The length in milliseconds.
    pub length_ms: u32,
}

/// An animation reaches the point that a trigger waits for.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerAnimOffset {
    /// The question.
    pub anim_wait_query_id: u16,
}

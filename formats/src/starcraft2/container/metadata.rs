//! The member `replay.gamemetadata.json`. Keys that are not named here are not written back.

use serde::{Deserialize, Serialize};
use serde_json::Number;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(crate) struct Metadata {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game_version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data_build: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data_version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base_build: Option<String>,
    /// In seconds of 16 loops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) duration: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_not_available: Option<bool>,
    pub(crate) players: Vec<Standing>,
}

/// What the metadata says of one player.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(crate) struct Standing {
    /// The number that the tracker uses too.
    #[serde(rename = "PlayerID")]
    pub(crate) player_id: i64,
    #[serde(rename = "MMR", skip_serializing_if = "Option::is_none")]
    pub(crate) rating: Option<Number>,
    #[serde(rename = "APM", skip_serializing_if = "Option::is_none")]
    pub(crate) apm: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    selected_race: Option<String>,
    /// The first four letters of its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) assigned_race: Option<String>,
}

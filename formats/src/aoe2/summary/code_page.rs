//! The code pages of classic recordings.
//!
//! No field states the page. But the game begins a line of the instructions with its word for the
//! map, in the language and the page of whoever recorded.

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254,
};

use crate::Text;

/// The labels that no sample has are mgz's.
static LABELS: [(&Encoding, &[&str]); 8] = [
    (
        WINDOWS_1252,
        &[
            "Map Type",
            "Map type",
            "Kartentyp",
            "Art der Karte",
            "Tipo de mapa",
            "Tipo de Mapa",
            "Type de carte",
            "Tipo di mappa",
            "Kaarttype",
        ],
    ),
    (GBK, &["地图类型", "地图类别", "地圖類別"]),
    (BIG5, &["地圖類別"]),
    (SHIFT_JIS, &["マップの種類"]),
    (EUC_KR, &["지도 종류"]),
    (WINDOWS_1251, &["Тип карты", "Тип Карты"]),
    (WINDOWS_1250, &["Typ mapy", "Térkép tipusa"]),
    (WINDOWS_1254, &["Harita Türü", "Harita Sitili", "Harita tipi"]),
];

/// How text is stored. By default it is taken as it is: as UTF-8, or as bytes of an unknown page.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CodePage(Option<&'static Encoding>);

impl CodePage {
    pub(super) fn of_instructions(instructions: &Text) -> Self {
        let has_label = |(encoding, labels): &&(&'static Encoding, &[&str])| {
            labels.iter().map(|label| encoding.encode(label).0).any(|label| {
                let mut lines = instructions.as_bytes().split(|byte| *byte == b'\n');
                lines.any(|line| line.starts_with(&label))
            })
        };
        Self(LABELS.iter().find(has_label).map(|(encoding, _)| *encoding))
    }

    pub(super) fn decode(self, stored: &Text) -> Text {
        match self.0 {
            Some(encoding) => {
                encoding.decode_without_bom_handling(stored.as_bytes()).0.as_ref().into()
            }
            None => stored.clone(),
        }
    }

    /// The text, and its stored bytes if those are others.
    pub(super) fn decode_keeping(self, stored: Text) -> (Text, Option<Text>) {
        let text = self.decode(&stored);
        let stored = (stored != text).then_some(stored);
        (text, stored)
    }

    /// The bytes of some punctuation.
    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        self.0.map_or(text.as_bytes().into(), |encoding| encoding.encode(text).0.into())
    }
}

//! What the tests and the fuzz targets share. The generated tests are in `tests/generated`.

pub mod made_up;
pub mod properties;

/// The examples of the manual, run as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;

    #[doc = include_str!("../../docs/attributes.md")]
    struct Attributes;

    #[doc = include_str!("../../docs/edits.md")]
    struct Edits;

    #[doc = include_str!("../../docs/json.md")]
    struct Json;

    #[doc = include_str!("../../docs/matches.md")]
    struct Matches;

    #[doc = include_str!("../../docs/forms.md")]
    struct Forms;

    #[doc = include_str!("../../docs/framing.md")]
    struct Framing;

    #[doc = include_str!("../../docs/files.md")]
    struct Files;

    #[doc = include_str!("../../docs/from-binrw.md")]
    struct FromBinrw;

    #[doc = include_str!("../../docs/library.md")]
    struct Library;

    #[doc = include_str!("../../docs/platforms.md")]
    struct Platforms;

    #[doc = include_str!("../../docs/new-patch.md")]
    struct NewPatch;
}

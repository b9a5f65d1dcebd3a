//! Versions as people type them.

use actionwire_formats::aoe2::{Aoe2, SaveVersion};
use actionwire_formats::schema::{Numbered, Version};
use actionwire_formats::starcraft2::{Build, Starcraft2};
use actionwire_formats::tools::Codec;
use actionwire_formats::warcraft3::{Patch, Warcraft3};
use actionwire_formats::{Format, WarningKind};

use crate::assert_error;

#[track_caller]
fn assert_eras<F: Format>(cases: &[(&str, &[&str])]) {
    for (era, spellings) in cases {
        for typed in *spellings {
            let resolved = F::resolve(typed).unwrap();
            assert_eq!(
                (resolved.version.to_string().as_str(), resolved.warning),
                (*era, None),
                "{typed}"
            );
        }
    }
}

/// The first whole number that the axis does not know, however far it has grown.
fn after_the_known<V: Numbered>() -> u32 {
    V::newest_known().parts()[0] + 1
}

#[track_caller]
fn assert_newer<F: Format>(typed: &str) {
    let resolved = F::resolve(typed).unwrap();
    assert_eq!(Some(&resolved.version), F::Version::ALL.last());
    assert_eq!(resolved.warning.unwrap().kind(), WarningKind::NewerVersion);
}

#[test]
fn warcraft3_patches() {
    assert_eras::<Warcraft3>(&[
        ("1.00", &["1.0", "1.6", "1.06", " V1.06 "]),
        ("1.07", &["1.7", "1.10", "1.12"]),
        ("1.13", &["1.13", "1.13b", "1.14"]),
        ("1.14b", &["1.14B", "1.24e", "v1.26a", "1.32.10", "2.0.1"]),
        ("2.0.2", &["2.0.2", "v2.0.3"]),
    ]);
    let newer = format!("{}.1", after_the_known::<Patch>());
    assert_newer::<Warcraft3>(&newer);
    assert_eq!(newer.parse().ok(), Patch::ALL.last().copied());
    assert_error(Warcraft3::resolve("1.2"), "ambiguous; write 1.02 or 1.20");
    let range = format!("the patches go from 1.00 to {},", Patch::newest_known());
    assert_error(Warcraft3::resolve("1.99"), &range);
}

#[test]
fn starcraft2_builds_and_releases() {
    assert_eras::<Starcraft2>(&[
        ("19458", &["19679", "1.4.3", "v1.4", "1.4.3.21029"]),
        ("80669", &["5.0.14", "97425", "98310"]),
    ]);
    assert_error(Starcraft2::resolve("1.3"), "ambiguous; give a base build: 17266");
    assert_error(Starcraft2::resolve("100"), "layouts change at 15405");
    assert_newer::<Starcraft2>(&after_the_known::<Build>().to_string());
}

#[test]
fn aoe2_save_versions() {
    assert_eras::<Aoe2>(&[
        ("11.76", &["11.76", "11,76"]),
        ("userpatch", &["UserPatch"]),
        ("26.16", &["26.21"]),
        ("37", &["26.32", "50.6"]),
        ("60.1", &["60.1"]),
        ("61.5", &["61.50", "62"]),
        ("66", &["66.3", "67.2", "68"]),
    ]);
    assert_error(Aoe2::resolve("hd"), "layouts change at 11.50");
    assert_newer::<Aoe2>(&after_the_known::<SaveVersion>().to_string());
}

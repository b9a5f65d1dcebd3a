//! Files, transforms and limits work wherever the state of a reader lies.

use actionwire_schema::{ErrorKind, Layout, Unversioned, with_depth_limit};
use bare::image::{Chain, Image};

const IMAGE: &[u8] = b"\x02\x09\x06\x21\x43\x70b\0\xEEa\0";

#[test]
fn a_file_comes_back_and_its_offsets_follow_an_edit() {
    let mut image = Image::decode(IMAGE).unwrap();
    assert_eq!((*image.key, image.secret.get()), (0x3412, Ok(&7)));
    assert_eq!(image.encode().unwrap(), IMAGE);
    assert_eq!(image.encoded_len(Unversioned), Ok(IMAGE.len()));

    image.sections[1].name = "bb".into();
    assert_eq!(image.encode().unwrap(), b"\x02\x0A\x06\x21\x43\x70bb\0\xEEa\0");
}

#[test]
fn an_explanation_follows_offsets_and_transforms() {
    let explanation = Image::explain(IMAGE);
    let value_of = |field: &str| {
        let span = explanation.spans.iter().rfind(|span| span.field == field)?;
        Some((span.start.byte(), span.value.as_str()))
    };
    assert_eq!(value_of("sections[0].name"), Some((9, "\"a\"")));
    assert_eq!(value_of("key"), Some((5, "13330")));
}

// Without `std` a limit holds for all threads, so one test has all that depends on it.
#[test]
fn nesting_is_bounded() {
    let outcome = |magic: u8, links: usize| {
        let bytes = [vec![magic; links], vec![0]].concat();
        Chain::decode(&bytes).map(drop).map_err(|error| error.kind())
    };
    assert_eq!(outcome(1, 128), Ok(()));
    assert_eq!(outcome(1, 129), Err(ErrorKind::Limit));
    assert_eq!(with_depth_limit(20, || outcome(1, 21)), Err(ErrorKind::Limit));
    assert_eq!(outcome(2, 4), Ok(()));
    assert_eq!(outcome(2, 100_000), Err(ErrorKind::Limit));
}

//! Names as text, at their limits, and with offsets that lead nowhere.

use actionwire_schema::{ErrorKind, Text, with_depth_limit};
use dns::{Message, Name, ParseNameError, Question};

/// A query with these bytes as the names of its questions.
fn query(names: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![0; 12];
    bytes[5] = names.len().try_into().unwrap();
    for name in names {
        bytes.extend(*name);
        bytes.extend([0, 1, 0, 1]);
    }
    bytes
}

fn asking_for(name: Name) -> Message {
    Message::default().with_questions(vec![Question::default().with_name(name.into())])
}

#[test]
fn a_name_comes_back_from_its_text() {
    for text in [".", "org.", "WWW.example.org.", r"a\.b\\c.\000\032\255."] {
        assert_eq!(text.parse::<Name>().unwrap().to_string(), text);
    }
    let name: Name = r"a\.b.\099".parse().unwrap();
    assert!(name.labels().map(Text::as_bytes).eq([&b"a.b"[..], b"c"]));
}

#[test]
fn text_that_is_no_name_is_refused() {
    let (long_label, long_name) = ("a".repeat(64), "a.".repeat(128));
    for (text, error) in [
        ("", ParseNameError::EmptyLabel),
        (".a", ParseNameError::EmptyLabel),
        ("a..", ParseNameError::EmptyLabel),
        (&long_label, ParseNameError::LongLabel),
        (&long_name, ParseNameError::LongName),
        (r"a\", ParseNameError::Escape),
        (r"\25", ParseNameError::Escape),
        (r"\256", ParseNameError::Escape),
    ] {
        assert_eq!(text.parse::<Name>(), Err(error), "{text}");
    }
}

#[test]
fn a_name_has_at_most_255_bytes() {
    let longest = format!("{0}.{0}.{0}.{1}", "a".repeat(63), "a".repeat(61));
    let longest: Name = longest.parse().unwrap();
    let bytes = asking_for(longest.clone()).encode().unwrap();
    let longer = Name::Label { text: "a".into(), parent: longest.into() };
    assert_eq!(asking_for(longer).encode().unwrap_err().kind(), ErrorKind::Unrepresentable);

    // The part that an offset stands for counts too.
    let error = Message::decode(&query(&[&bytes[12..][..255], b"\x01a\xC0\x0C"])).unwrap_err();
    assert!(error.to_string().contains("a name has at most 255 bytes"), "{error}");
}

#[test]
fn a_name_may_have_an_offset_after_each_of_many_labels() {
    let mut names = vec![b"\x01a\0".to_vec()];
    let mut previous = 12;
    while names.len() < 120 {
        let start = previous + names.last().unwrap().len() + 4;
        let [high, low] = (0xC000 | u16::try_from(previous).unwrap()).to_be_bytes();
        names.push(vec![1, b'a', high, low]);
        previous = start;
    }
    let bytes = query(&names.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let message = Message::decode(&bytes).unwrap();
    assert_eq!(message.questions[119].name.labels().count(), 120);
    assert_eq!(message.encode().unwrap(), bytes);
}

#[test]
fn a_name_of_the_most_labels_needs_one_more_level_than_the_default() {
    let message = asking_for("a.".repeat(127).parse().unwrap());
    assert_eq!(message.encode().unwrap_err().kind(), ErrorKind::Limit);
    with_depth_limit(129, || {
        assert_eq!(Message::decode(&message.encode().unwrap()).unwrap(), message);
    });
}

#[test]
fn an_offset_leads_only_backwards() {
    let to_itself = query(&[b"\xC0\x0C"]);
    let to_its_own_start = query(&[b"\x01a\xC0\x0C"]);
    let forwards = query(&[b"\xC0\x12", b"\0"]);
    let beyond_the_end = query(&[b"\xFF\xFF"]);
    for bytes in [to_itself, to_its_own_start, forwards, beyond_the_end] {
        assert_eq!(Message::decode(&bytes).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

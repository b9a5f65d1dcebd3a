//! Fields that lie where an offset says, or that are found from the end.

use actionwire_schema::ErrorKind::{
    Checksum, Invalid, Limit, Truncated, Unrepresentable, Unsupported,
};
use actionwire_schema::{Bytes, Layout, Text, file_length, layout, versions};

use crate::{assert_fails, bytes, read};

#[layout(serde)]
struct Name {
    #[wire(offset_of = text)]
    offset: u8,
    text: Text,
}

#[layout(file, serde)]
struct Names {
    #[wire(repr(List<u8>))]
    names: Vec<Name>,
}

#[layout(serde)]
struct Link {
    value: u8,
    #[wire(offset_of = next, null = 0)]
    offset: u16,
    next: Option<Box<Link>>,
}

#[layout(file, serde)]
struct Chain {
    first: Link,
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
}

#[layout(serde)]
struct Table {
    #[wire(checksum_of = data, with = sum)]
    sum: u8,
    #[wire(offset_of = data, multiple = 4)]
    offset: u24,
    #[wire(length_of = data)]
    length: u16,
    data: Bytes,
}

#[layout(file, serde, big)]
struct Font {
    #[wire(offset_of = tables, unit = 2)]
    offset: u16,
    #[bw(calc = tables.len() as u8)]
    count: u8,
    #[br(count = count)]
    tables: Vec<Table>,
}

#[layout(serde)]
struct Relative {
    tag: u8,
    #[wire(offset_of = near, from = Self)]
    near_offset: i16,
    #[wire(offset_of = far, from = here)]
    far_offset: i16,
    #[wire(offset_of = pooled, from = origin)]
    pooled_offset: i16,
    #[wire(offset_of = based, from = 2)]
    based_offset: Leb128<u16>,
    near: u8,
    far: u8,
    pooled: u8,
    based: u8,
}

#[layout(serde)]
#[wire(origin)]
struct Section {
    kind: u8,
    relative: Relative,
}

#[layout(file, serde)]
struct Sections {
    version: u8,
    section: Section,
}

#[layout(serde)]
#[brw(magic = b"E")]
struct End {
    #[wire(length_of = names)]
    length: u8,
    #[wire(offset_of = names)]
    offset: u8,
    #[wire(right_before, repr(List<ToEnd>))]
    names: Vec<Name>,
    #[wire(repr(Blob<u8>))]
    comment: Bytes,
}

#[layout(file, serde)]
struct Archive {
    #[wire(at_end)]
    end: End,
}

#[layout(serde)]
struct Nesting {
    tag: u8,
    #[wire(repr(Framed<Leb128<u32>>))]
    names: Names,
    last: u8,
}

#[layout(serde)]
struct Mapped {
    #[br(map = |bytes: [u8; 1]| bytes[0])]
    #[bw(map = |level| [*level & 0x7F])]
    level: u8,
    name: Name,
}

#[layout(file, serde)]
struct WithOwnCode {
    mapped: Mapped,
}

#[versions(serde)]
enum Rev {
    V1,
    V2,
}

#[layout(Rev, file)]
struct Growing {
    #[wire(offset_of = first)]
    first_offset: u8,
    #[wire(since = V2, offset_of = second)]
    second_offset: u8,
    #[wire(repr(V1 => u8, _ => u16))]
    first: u16,
    #[wire(since = V2, default)]
    second: u8,
}

#[layout(serde)]
struct Large {
    #[wire(offset_of = data)]
    offset: u32,
    #[wire(repr(Blob<u32>))]
    data: Bytes,
}

#[layout(file, serde)]
struct Pointers {
    #[wire(repr(List<u16>))]
    pointers: Vec<Large>,
}

#[layout(file, serde)]
struct Picture {
    #[br(temp)]
    #[bw(try_calc = file_length())]
    size: u8,
    #[wire(offset_of = title)]
    offset: u8,
    title: Text,
}

actionwire_schema::generated_tests!(layouts(
    Picture,
    Headed,
    Names,
    Chain,
    Font,
    Sections,
    Archive,
    Nesting,
    WithOwnCode,
    Growing,
    Pointers
));

fn name(text: &str) -> Name {
    Name::default().with_text(text.into())
}

fn texts(names: &[Name]) -> Vec<String> {
    names.iter().map(|name| name.text.to_string()).collect()
}

#[test]
fn gaps_order_and_sharing_are_kept() {
    let names: Names = read(b"\x03\x09\x05\x09?ab\0!c\0??");
    assert_eq!(texts(&names.names), ["c", "ab", "c"]);
    let gaps: Vec<_> = names.gaps.iter().collect();
    assert_eq!(gaps, [(4, &b"?"[..]), (8, b"!"), (11, b"??")]);
    assert_eq!(names.without_kept().encode().unwrap(), b"\x03\x04\x06\x09c\0ab\0c\0");
}

#[test]
fn offsets_follow_an_edit() {
    let original: Names = read(b"\x03\x09\x05\x09?ab\0!c\0??");
    let edited = |edit: fn(&mut Vec<Name>)| {
        let mut names = original.clone();
        edit(&mut names.names);
        names.encode().unwrap()
    };
    assert_eq!(edited(|names| names[1].text = "long".into()), b"\x03\x0B\x05\x0B?long\0!c\0??");
    assert_eq!(edited(|names| names[2].text = "d".into()), b"\x03\x09\x05\x0B?ab\0!c\0d\0??");
    assert_eq!(edited(|names| drop(names.remove(1))), b"\x02\x05\x05?!c\0??");
    assert_eq!(edited(|names| names.insert(2, name("n"))), b"\x04\x0C\x06\x09\x0C?ab\0n\0!c\0??");
}

#[test]
fn an_offset_that_does_not_fit_is_refused() {
    let names = Names::default().with_names(vec![name(&"a".repeat(300)), name("b")]);
    assert_fails(names.encode(), Unrepresentable, "text: its offset cannot say");
}

#[test]
fn null_leads_nowhere() {
    let chain: Chain = read(&bytes("07 0400 ff 08 0000"));
    assert_eq!(chain.first.next.unwrap().next, None);
}

#[test]
fn lengths_checksums_and_alignment_follow() {
    let mut font: Font = read(&bytes("0002 02 ee  03 000010 0002  04 000014 0001  0102 eeee 04"));
    font.tables[0].data.extend([3, 4, 5]);
    assert_eq!(
        font.encode().unwrap(),
        bytes("0002 02 ee  0f 000010 0005  04 000018 0001  0102030405 eeee 00 04")
    );
    assert_fails(Font::decode(&bytes("0002 01 ee  09 00000a 0001 01")), Checksum, "sum");
}

#[test]
fn an_empty_value_keeps_any_offset() {
    for offset in ["000000", "000005", "00000a", "ffffff"] {
        let font: Font = read(&bytes(&format!("0002 01 ee  00 {offset} 0000")));
        assert!(font.tables[0].data.is_empty());
    }
}

#[test]
fn each_offset_counts_from_its_base() {
    let sections: Sections = read(&bytes("01 02 03 0800 0600 0b00 0b  0a 0b 0c 0d"));
    let Relative { near, far, pooled, based, .. } = sections.section.relative;
    assert_eq!([near, far, pooled, based], [0x0A, 0x0B, 0x0C, 0x0D]);
}

#[test]
fn a_part_is_found_from_the_end_and_a_stub_is_kept() {
    let plain = b"ab\0c\0\x00\x03E\x02\x05\x02E!";
    let mut archive: Archive = read(plain);
    assert_eq!(texts(&archive.end.names), ["ab", "c"]);
    archive.end.names.push(name("new"));
    assert_eq!(archive.encode().unwrap(), b"ab\0c\0new\0\x00\x03\x05E\x03\x09\x02E!");

    let mut with_stub: Archive = read(&[b"MZ", &plain[..]].concat());
    with_stub.end.names.remove(0);
    assert_eq!(with_stub.encode().unwrap(), b"MZc\0\x00E\x01\x02\x02E!");

    let new = Archive::default().with_end(End::default().with_names(vec![name("x")]));
    assert_eq!(new.encode().unwrap(), b"x\0\x00E\x01\x02\x00");
    assert_fails(Archive::decode(b"nothing"), Invalid, "end: it is not found");
}

#[layout(file, serde)]
struct Signed {
    #[wire(offset_of = first)]
    offset: u8,
    first: u8,
    title: Text,
    #[wire(at_end)]
    last: u8,
}

#[test]
fn an_offset_may_share_a_part_that_is_found_from_the_end() {
    let signed: Signed = read(b"\x03a\0\x07");
    assert_eq!(signed.clone().with_title("ab".into()).encode().unwrap(), b"\x04ab\0\x07");
    assert_eq!(signed.with_last(8).encode().unwrap(), b"\x03a\0\x07\x08");
}

#[test]
fn a_comment_that_would_be_taken_for_the_end_is_refused() {
    let end = End::default().with_comment(b"E\0\0\0".to_vec().into());
    assert_fails(Archive::default().with_end(end).encode(), Unrepresentable, "the file would");
}

#[test]
fn a_file_inside_another_counts_from_its_own_start() {
    let nesting: Nesting = read(b"\x09\x04\x01\x02a\0\x07");
    assert_eq!(texts(&nesting.names.names), ["a"]);
    let error = Nesting::decode(b"\x09\x04\x01\x02ab\x07").unwrap_err();
    assert_eq!((error.field(), error.offset().unwrap().byte()), (Some("names.names[0].text"), 4));
}

#[test]
fn own_code_beside_an_offset_is_still_tried() {
    let mut file: WithOwnCode = read(b"\x05\x02a\0");
    file.mapped.level = 200;
    assert_fails(file.encode(), Unrepresentable, "the file would be read back as another");
}

#[test]
fn offsets_follow_a_change_of_version() {
    let old = Growing::decode(&bytes("02 ee 07"), Rev::V1).unwrap();
    assert_eq!(old.encode(Rev::V2).unwrap(), bytes("03 05 ee 0700 00"));
}

#[test]
fn an_explanation_has_every_byte_in_order() {
    let explanation = Names::explain(b"\x02\x06\x03a\0?b\0");
    let fields: Vec<_> =
        explanation.spans.iter().map(|span| (span.start.byte(), span.field.as_str())).collect();
    let expected = [
        (0, "names.count"),
        (1, "names[0].offset"),
        (2, "names[1].offset"),
        (3, "names[1].text"),
        (5, "gaps"),
        (6, "names[0].text"),
    ];
    assert_eq!(fields, expected);
}

#[test]
fn hostile_files_are_refused() {
    assert_fails(Chain::decode(&bytes("07 0300 08 0300")), Invalid, "loop");
    assert_fails(Names::decode(b"\x02\x03\x04ab\0"), Invalid, "overlaps");
    assert_fails(Names::decode(b"\x01\x09"), Truncated, "text");

    let count = 1000_u16;
    let offset = 2 + 4 * u32::from(count);
    let size = 1_u32 << 20;
    let mut file = count.to_le_bytes().to_vec();
    file.extend(offset.to_le_bytes().repeat(count.into()));
    file.extend(size.to_le_bytes());
    file.resize(file.len() + size as usize, 0);
    assert_fails(Pointers::decode(&file).map(drop), Limit, "16 times the file's size");
}

#[test]
fn an_offset_needs_a_file() {
    assert_fails(Name::decode(b"\x01a\0"), Unsupported, "#[layout(file)]");
    assert_fails(name("a").encode(), Unsupported, "#[layout(file)]");
}

#[layout(file, serde)]
struct Lengths {
    #[wire(length_of(..=last))]
    outer: u8,
    #[wire(length_of(last..))]
    inner: u8,
    last: u8,
}

/// The length of the whole stands in the header, which has a length of its own.
#[layout(serde)]
struct Headed {
    #[wire(length_of(..=extra))]
    header_length: u8,
    #[wire(length_of(..))]
    length: u8,
    #[wire(repr(Blob<ToEnd>))]
    extra: Bytes,
    #[wire(repr(Blob<ToEnd>))]
    body: Bytes,
}

#[test]
fn a_length_may_stand_in_the_frame_of_a_run_that_its_own_holds() {
    let mut headed: Headed = read(&bytes("03 05 aa bbcc"));
    assert_eq!((&headed.extra[..], &headed.body[..]), (&[0xAA][..], &[0xBB, 0xCC][..]));
    assert_eq!(Headed::decode_next(&mut &bytes("03 05 aa bbcc dd")[..]).unwrap(), headed);
    headed.extra.push(0xEE);
    assert_eq!(headed.encode().unwrap(), bytes("04 06 aaee bbcc"));
    assert_fails(Headed::decode(&bytes("03 02 aa")), Invalid, "it declares 2 bytes, of at least 3");
}

#[test]
fn a_run_to_the_end_of_a_file_ends_with_its_last_field() {
    assert_eq!(read::<Lengths>(&bytes("03 01 07 ee")).last, 7);
}

#[test]
fn a_field_states_the_length_of_the_whole_file() {
    let mut picture: Picture = read(&bytes("06 03 EE 6100 EE"));
    picture.title = "abc".into();
    assert_eq!(picture.encode().unwrap(), bytes("08 03 EE 61626300 EE"));

    assert_eq!(Picture::decode(&bytes("06 03 EE 6100")).unwrap_err().field(), Some("size"));
    picture.title = "a".repeat(300).as_str().into();
    assert_fails(picture.encode(), Unrepresentable, "cannot say 305 bytes");
}

/// Offsets that count from places which padding and lengths before them decide.
mod after_runs {
    use actionwire_schema::repr::{Leb128, Offset};
    use actionwire_schema::{Bytes, Text, layout};

    use crate::{bytes, read};

    #[layout(serde)]
    struct Entry {
        #[wire(length_of = name)]
        length: Leb128<u32>,
        #[wire(repr(Blob<ToEnd>))]
        name: Bytes,
        #[wire(padding_of(..=name), to = 4)]
        pad: (),
        #[wire(offset_of = value, from = Self)]
        offset: u16,
        value: u8,
    }

    #[layout(file, serde)]
    struct Padded {
        #[wire(length_of = title)]
        length: Offset<u8, -1>,
        title: Text,
        #[wire(padding_of(..=title), to = 4)]
        pad: (),
        #[wire(offset_of = value, from = here)]
        offset: u16,
        entry: Entry,
        value: u8,
    }

    actionwire_schema::generated_tests!(layouts(Padded));

    #[test]
    fn a_relative_offset_follows_padding_and_lengths() {
        let mut file: Padded = read(&bytes("03 6100 00  0800  01 62 0000 0700  0a 0b"));
        assert_eq!((file.value, file.entry.value), (0x0A, 0x0B));
        file.title = "abc".into();
        file.entry.name.extend(b"cde");
        let grown = bytes("05 61626300 000000  0c00  04 62636465 000000 0b00  0a 0b");
        assert_eq!(file.encode().unwrap(), grown);
    }
}

/// Fields of different layouts have nothing to do with each other, whatever their names.
mod namesakes {
    use actionwire_schema::{Bytes, layout};

    use crate::{bytes, read};

    #[layout(serde)]
    struct Note {
        #[wire(offset_of = data)]
        offset: u8,
        #[wire(length_of = data)]
        length: u8,
        data: Bytes,
    }

    #[layout(serde)]
    #[brw(magic = 0xEEu8)]
    struct Footer {
        #[wire(offset_of = data)]
        offset: u8,
        data: Note,
    }

    #[layout(file, serde)]
    struct File {
        #[wire(at_end)]
        footer: Footer,
    }

    #[test]
    fn a_new_value_does_not_follow_one_of_another_layout() {
        let note = Note::default().with_data(vec![7].into());
        let file = File::default().with_footer(Footer::default().with_data(note));
        assert_eq!(file.encode().unwrap(), bytes("07  00 01  ee 01"));
    }

    #[test]
    fn an_empty_value_at_the_start_of_its_holder_is_no_loop() {
        assert!(read::<File>(&bytes("00 00  ee 00")).footer.data.data.is_empty());
    }
}

/// A file may read to its end wherever it has no target.
mod open_ends {
    use actionwire_schema::{Bytes, layout};

    use super::Name;
    use crate::read;

    #[layout(serde)]
    #[derive(Default)]
    enum Body {
        #[default]
        #[brw(magic = 0u8)]
        Empty,
        #[brw(magic = 1u8)]
        Named(Name),
        #[brw(magic = 2u8)]
        Raw(#[wire(repr(Blob<ToEnd>))] Bytes),
    }

    #[layout(file, serde)]
    struct Either {
        body: Body,
    }

    #[layout(file, serde)]
    struct Directory {
        #[wire(length_of = names)]
        length: u8,
        #[wire(repr(List<ToEnd>))]
        names: Vec<Name>,
    }

    #[test]
    fn an_open_end_is_allowed_in_a_frame_and_in_another_variant() {
        assert_eq!(read::<Directory>(b"\x02\x03\x03a\0").names.len(), 2);
        assert_eq!(read::<Either>(b"\x01\x02a\0").body, Body::Named(super::name("a")));
        assert_eq!(read::<Either>(b"\x02ab").body, Body::Raw(b"ab".to_vec().into()));
    }
}

mod table_in_a_file {
    use actionwire_schema::{actions, layout, versions};

    #[versions(1..=2)]
    pub enum Rev {}

    #[layout(Rev)]
    pub struct Jump {
        #[wire(offset_of = target, null = 0xFFFF, since = V2)]
        offset: u16,
        #[wire(since = V2)]
        target: Option<u8>,
    }

    #[actions(Rev, id = u8)]
    pub enum Step {
        #[id(1)]
        Jump(Jump),
    }

    #[layout(Rev, file)]
    pub struct Script {
        step: Step,
    }

    actionwire_schema::generated_tests!(layouts(Script));
}

//! Archives that the `zip` crate writes and reads.

use std::io::{Cursor, Read, Seek, Write};

use actionwire_schema::{Bytes, Error, ErrorKind, Sampler, with_plain_limit};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};
use zip_archive::{Archive, Data, Descriptor, Entry, Flags, Method};

/// Names and contents.
type Files = Vec<(String, Vec<u8>)>;

const STUB: &[u8] = b"#!/bin/sh\nexec unzip \"$0\"\n";
const COMMENT: &str = "It has PK\x05\x06 in its comment.";

const LOCAL: &[u8] = b"PK\x03\x04";
const DESCRIPTOR: &[u8] = b"PK\x07\x08";
const ENTRY: &[u8] = b"PK\x01\x02";
const END: &[u8] = b"PK\x05\x06";

/// Where some fields lie in their records.
const LOCAL_METHOD: usize = 8;
const LOCAL_CRC: usize = 14;
const LOCAL_STORED_SIZE: usize = 18;
const LOCAL_SIZE: usize = 22;
const LOCAL_NAME: usize = 30;
const ENTRY_OFFSET: usize = 42;
const END_OFFSET: usize = 16;
/// An entry has the fields of a local header so much later.
const ENTRY_SHIFT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Plain,
    Commented,
    SignedDescriptors,
    BareDescriptors,
    /// The offsets count the stub.
    AdjustedStub,
    /// The stub was put in front of a finished archive.
    UnadjustedStub,
}

const STYLES: [Style; 6] = [
    Style::Plain,
    Style::Commented,
    Style::SignedDescriptors,
    Style::BareDescriptors,
    Style::AdjustedStub,
    Style::UnadjustedStub,
];

/// Contents of any size from none, which deflate can shorten.
fn files(count: usize) -> Files {
    let mut random = Sampler::new(count as u64);
    let file = |index| (format!("folder/é{index}"), random.bytes(index * 7).repeat(index * 20));
    (0..count).map(file).collect()
}

/// Every second member is stored, from the first.
fn write<W: Write + Seek>(mut writer: ZipWriter<W>, files: &Files) -> W {
    let methods = [CompressionMethod::Stored, CompressionMethod::Deflated];
    for ((name, content), method) in files.iter().zip(methods.into_iter().cycle()) {
        // At this level the bytes are not those that we would write.
        let level = (method == CompressionMethod::Deflated).then_some(1);
        let options =
            SimpleFileOptions::default().compression_method(method).compression_level(level);
        writer.start_file(name, options).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap()
}

fn their_file(style: Style, files: &Files) -> Vec<u8> {
    let after = |stub: &[u8]| {
        let mut output = Cursor::new(Vec::new());
        output.write_all(stub).unwrap();
        ZipWriter::new(output)
    };
    match style {
        Style::Plain => write(after(b""), files).into_inner(),
        Style::Commented => {
            let mut writer = after(b"");
            writer.set_comment(COMMENT).unwrap();
            write(writer, files).into_inner()
        }
        Style::SignedDescriptors => write(ZipWriter::new_stream(Vec::new()), files).into_inner(),
        Style::BareDescriptors => without_signatures(their_file(Style::SignedDescriptors, files)),
        Style::AdjustedStub => write(after(STUB), files).into_inner(),
        Style::UnadjustedStub => [STUB, &their_file(Style::Plain, files)].concat(),
    }
}

fn positions(file: &[u8], signature: &[u8]) -> Vec<usize> {
    (0..file.len()).filter(|start| file[*start..].starts_with(signature)).collect()
}

fn patch(file: &mut [u8], start: usize, change: impl Fn(u32) -> u32) {
    let bytes = file[start..].first_chunk_mut().unwrap();
    *bytes = change(u32::from_le_bytes(*bytes)).to_le_bytes();
}

/// Changes a field of a member in both its local header and its entry.
fn patch_both(file: &mut [u8], member: usize, field: usize, change: impl Fn(u32) -> u32) {
    patch(file, positions(file, LOCAL)[member] + field, &change);
    patch(file, positions(file, ENTRY)[member] + field + ENTRY_SHIFT, &change);
}

/// The peer signs every descriptor, so the signatures are cut out here.
fn without_signatures(mut file: Vec<u8>) -> Vec<u8> {
    for start in positions(&file, DESCRIPTOR).into_iter().rev() {
        file.drain(start..start + DESCRIPTOR.len());
    }
    let (entries, end) = (positions(&file, ENTRY), positions(&file, END)[0]);
    for (entry, local) in entries.iter().zip(positions(&file, LOCAL)) {
        patch(&mut file, entry + ENTRY_OFFSET, |_| local.try_into().unwrap());
    }
    let directory = entries.first().copied().unwrap_or(end);
    patch(&mut file, end + END_OFFSET, |_| directory.try_into().unwrap());
    file
}

/// The peer holds each member against its checksum.
fn they_read(file: &[u8]) -> Files {
    let mut archive = ZipArchive::new(Cursor::new(file)).unwrap();
    archive.validate_header_consistency().unwrap();
    let indices = 0..archive.len();
    let read = |index| {
        let mut member = archive.by_index(index).unwrap();
        let mut content = Vec::new();
        member.read_to_end(&mut content).unwrap();
        assert_eq!(member.size(), content.len() as u64);
        (member.name().unwrap().into_owned(), content)
    };
    indices.map(read).collect()
}

fn we_read(archive: &Archive) -> Files {
    archive
        .members()
        .map(|member| (member.name.to_string(), member.content().unwrap().into()))
        .collect()
}

/// Makes an edit in an archive of each style, and the same in the list of its files.
fn assert_they_follow(count: usize, edit: impl Fn(&mut Archive, &mut Files)) {
    for style in STYLES {
        let mut files = files(count);
        let mut archive = Archive::decode(&their_file(style, &files)).unwrap();
        edit(&mut archive, &mut files);
        let file = archive.encode().unwrap();
        assert_eq!(they_read(&file), files, "{style:?}");
        assert_eq!(Archive::decode(&file).unwrap(), archive, "{style:?}");

        let has_stub = matches!(style, Style::AdjustedStub | Style::UnadjustedStub);
        assert_eq!(file.starts_with(STUB), has_stub, "{style:?}");
        assert_eq!(file.ends_with(COMMENT.as_bytes()), style == Style::Commented);
        assert_eq!(positions(&file, LOCAL).len(), files.len(), "{style:?}");
    }
}

#[track_caller]
fn assert_error(error: &Error, kind: ErrorKind, words: &str) {
    assert!(
        error.kind() == kind && error.to_string().contains(words),
        "{:?}: {error}",
        error.kind()
    );
}

fn content_error(file: &[u8], index: usize) -> Error {
    Archive::decode(file).unwrap().end.entries[index].member.content().unwrap_err()
}

#[test]
fn its_files_come_back_identical() {
    for style in STYLES {
        for count in 0..6 {
            let files = files(count);
            let file = their_file(style, &files);
            assert_eq!(they_read(&file), files, "{style:?}");

            let archive = Archive::decode(&file).unwrap();
            assert_eq!(archive.encode().unwrap(), file, "{style:?}");
            assert_eq!(we_read(&archive), files, "{style:?}");
            let json = serde_json::to_string(&archive).unwrap();
            assert_eq!(serde_json::from_str::<Archive>(&json).unwrap().encode().unwrap(), file);
        }
    }
}

#[test]
fn each_part_has_its_field() {
    for style in STYLES {
        let archive = Archive::decode(&their_file(style, &files(2))).unwrap();
        let methods: Vec<_> = archive.members().map(|member| member.data.method()).collect();
        assert_eq!(methods, [Method::STORED, Method::DEFLATED]);
        let descriptor = match style {
            Style::SignedDescriptors => Some(Descriptor::Signed {}),
            Style::BareDescriptors => Some(Descriptor::Bare {}),
            _ => None,
        };
        assert!(archive.members().all(|member| member.descriptor == descriptor), "{style:?}");
        assert_eq!(archive.end.comment == COMMENT.into(), style == Style::Commented);
        let gaps: Vec<_> = archive.gaps.iter().collect();
        match style {
            Style::AdjustedStub | Style::UnadjustedStub => assert_eq!(gaps, [(0, STUB)]),
            _ => assert_eq!(gaps, []),
        }
    }
}

#[test]
fn it_reads_a_changed_member() {
    for index in 0..4 {
        for content in [&b""[..], &b"longer ".repeat(500)] {
            assert_they_follow(4, |archive, files| {
                archive.member_mut(&files[index].0).unwrap().set_content(content).unwrap();
                files[index].1 = content.into();
            });
        }
    }
}

#[test]
fn it_reads_a_renamed_member() {
    assert_they_follow(3, |archive, files| {
        archive.member_mut(&files[1].0).unwrap().name = "a much longer name".into();
        files[1].0 = "a much longer name".into();
    });
}

#[test]
fn it_reads_a_member_whose_method_has_changed() {
    assert_they_follow(3, |archive, _| {
        let member = &mut archive.end.entries[1].member;
        let Data::Deflated(content) = &member.data else { panic!() };
        member.data = Data::Stored(content.clone());
    });
}

#[test]
fn it_reads_an_added_member() {
    for count in [0, 3] {
        assert_they_follow(count, |archive, files| {
            archive.add("süß.txt", "last");
            files.push(("süß.txt".into(), "last".into()));
            let stored = Data::Stored(Bytes(b"first".into()).into());
            archive.end.entries.insert(0, Entry::new("first", stored));
            files.insert(0, ("first".into(), "first".into()));
        });
    }
    assert_they_follow(3, |archive, files| {
        archive.add(&files[1].0, "in its place");
        files[1].1 = "in its place".into();
    });
}

#[test]
fn it_reads_an_archive_without_a_removed_member() {
    for (count, index) in [(1, 0), (3, 0), (3, 1), (3, 2)] {
        assert_they_follow(count, |archive, files| {
            assert!(archive.remove(&files.remove(index).0).is_some());
        });
    }
}

#[test]
fn it_reads_members_from_another_archive() {
    let others = vec![("a".into(), b"stored".into()), ("b".into(), b"deflated".into())];
    let other = Archive::decode(&their_file(Style::Plain, &others)).unwrap();
    assert_they_follow(3, |archive, files| {
        archive.end.entries.extend(other.end.entries.clone());
        files.extend(others.clone());
    });
}

#[test]
fn it_reads_a_new_archive() {
    let mut archive = Archive::default();
    assert_eq!(archive.encode().unwrap(), their_file(Style::Plain, &Vec::new()));
    for (name, content) in files(4) {
        archive.add(&name, content);
    }
    assert_eq!(they_read(&archive.encode().unwrap()), files(4));
}

#[test]
fn listing_and_copying_inflate_nothing() {
    let files = files(4);
    let file = their_file(Style::Plain, &files);
    // With this limit every attempt to inflate fails, and a member would remember that.
    let archive = with_plain_limit(0, || {
        let archive = Archive::decode(&file).unwrap();
        for (member, (name, content)) in archive.members().zip(&files) {
            assert_eq!(member.name.to_str(), Some(name.as_str()));
            assert_eq!(member.data.summary().unwrap().size as usize, content.len());
        }
        assert_eq!(archive.encode().unwrap(), file);
        assert_error(&content_error(&file, 1), ErrorKind::Limit, "");
        archive
    });
    assert_eq!(we_read(&archive), files);
}

#[test]
fn an_unknown_method_and_an_encrypted_member_keep_their_bytes() {
    const BZIP2: u32 = 12;
    const LOCAL_FLAGS: usize = 6;

    let mut file = their_file(Style::Plain, &files(4));
    patch_both(&mut file, 2, LOCAL_METHOD, |stored| stored | BZIP2);
    patch_both(&mut file, 3, LOCAL_FLAGS, |flags| flags | 1);
    let mut archive = Archive::decode(&file).unwrap();
    assert_eq!(archive.encode().unwrap(), file);
    assert!(archive.end.entries[3].member.flags.contains(Flags::ENCRYPTED));

    archive.end.entries.drain(..2);
    let edited = archive.encode().unwrap();
    let [mut before, mut after] =
        [&file, &edited].map(|file| ZipArchive::new(Cursor::new(file)).unwrap());
    for index in 0..2 {
        assert_error(&content_error(&edited, index), ErrorKind::Unsupported, "encrypted");
        let [old, new] = [(&mut before, index + 2), (&mut after, index)].map(|(archive, index)| {
            let (mut member, mut stored) = (archive.by_index_raw(index).unwrap(), Vec::new());
            member.read_to_end(&mut stored).unwrap();
            (member.compression(), member.crc32(), member.size(), stored)
        });
        assert_eq!(old, new);
    }
}

#[test]
fn a_streamed_member_may_state_its_size_beforehand() {
    let files = files(2);
    let mut file = their_file(Style::SignedDescriptors, &files);
    let size = positions(&file, LOCAL)[1] + LOCAL_SIZE;
    patch(&mut file, size, |_| files[1].1.len().try_into().unwrap());
    let mut archive = Archive::decode(&file).unwrap();
    assert_eq!(archive.encode().unwrap(), file);
    archive.end.entries[1].member.set_content("short").unwrap();
    assert_eq!(they_read(&archive.encode().unwrap())[1].1, b"short");

    patch(&mut file, size, |size| size + 1);
    assert_error(&Archive::decode(&file).unwrap_err(), ErrorKind::Invalid, "member.forecast");
}

#[test]
fn a_bad_checksum_is_refused() {
    for index in [1, 2] {
        let mut file = their_file(Style::Plain, &files(4));
        patch_both(&mut file, index, LOCAL_CRC, |crc| !crc);
        assert_error(&content_error(&file, index), ErrorKind::Checksum, "checksum");
        assert!(Archive::decode(&file).unwrap().end.entries[3].member.content().is_ok());
    }
}

#[test]
fn records_that_disagree_are_refused() {
    let cases = [
        (Style::Plain, LOCAL, LOCAL_CRC, "entries[1].member.summary"),
        (Style::Plain, LOCAL, LOCAL_NAME, "entries[1].name"),
        (Style::SignedDescriptors, DESCRIPTOR, DESCRIPTOR.len(), "entries[1].member.descriptor"),
    ];
    for (style, record, field, path) in cases {
        let mut file = their_file(style, &files(2));
        let start = positions(&file, record)[1] + field;
        file[start] ^= 1;
        assert_error(&Archive::decode(&file).unwrap_err(), ErrorKind::Invalid, path);
    }
}

#[test]
fn members_that_overlap_are_refused() {
    let mut file = their_file(Style::Plain, &files(3));
    patch_both(&mut file, 1, LOCAL_STORED_SIZE, |size| size + 40);
    assert_error(&Archive::decode(&file).unwrap_err(), ErrorKind::Invalid, "overlaps");
}

#[test]
fn a_bomb_is_refused() {
    const SIZE: usize = 1 << 20;

    let files = vec![("empty".into(), Vec::new()), ("zeros".into(), vec![0; SIZE])];
    let mut file = their_file(Style::Plain, &files);
    let error = with_plain_limit(SIZE - 1, || content_error(&file, 1));
    assert_error(&error, ErrorKind::Limit, "");

    patch_both(&mut file, 1, LOCAL_SIZE, |_| 100);
    assert_error(&content_error(&file, 1), ErrorKind::Invalid, "more than the 100 bytes");
    patch_both(&mut file, 1, LOCAL_SIZE, |_| 1 << 30);
    assert_error(&content_error(&file, 1), ErrorKind::Limit, "");
}

#[test]
fn many_entries_for_one_large_member_are_refused() {
    const END_COUNTS: usize = 8;
    const END_LENGTH: usize = 12;
    const COUNT: u16 = 1000;

    let file = their_file(Style::Plain, &vec![("large".into(), vec![0; 1 << 16])]);
    let (entry, end) = (positions(&file, ENTRY)[0], positions(&file, END)[0]);
    let mut record = file[end..].to_vec();
    record[END_COUNTS..END_LENGTH].copy_from_slice(&COUNT.to_le_bytes().repeat(2));
    patch(&mut record, END_LENGTH, |length| length * u32::from(COUNT));
    let file = [&file[..entry], &file[entry..end].repeat(COUNT.into()), &record].concat();
    assert_error(
        &Archive::decode(&file).map(drop).unwrap_err(),
        ErrorKind::Limit,
        "times the file",
    );
}

#[test]
fn a_cut_archive_is_refused() {
    let file = their_file(Style::SignedDescriptors, &files(2));
    assert!((0..file.len()).all(|length| Archive::decode(&file[..length]).is_err()));
}

//! A whole file of a user's own, against the zip crate. Both inflate with zlib-rs.

use std::io::{Cursor, Read, Write};

use actionwire_formats::ReadReplay;
use actionwire_formats::warcraft3::Replay;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};
use zip_archive::Archive;

use crate::race::{Figure, Sample, Target, consume, open, race};

/// The number of members, and the bytes of each.
const ARCHIVES: [[usize; 2]; 3] = [[1000, 1 << 10], [100, 32 << 10], [4, 1 << 20]];

/// An archive that the peer has written, whose members are deflated pieces of `content`.
fn archive(content: &[u8], [count, size]: [usize; 2]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, piece) in content.chunks_exact(size).cycle().take(count).enumerate() {
        let name = format!("replays/piece-{index}.bin");
        writer.start_file(name, SimpleFileOptions::default()).expect("the names differ");
        writer.write_all(piece).expect("it writes to memory");
    }
    writer.finish().expect("it writes to memory").into_inner()
}

fn ours(file: &[u8]) -> Archive {
    let archive = Archive::decode(file).expect("we read the peer's archive");
    for member in archive.members() {
        consume(member.content().expect("we inflate every member"));
    }
    archive
}

/// An `Archive` keeps what it has inflated, so the peer's contents are kept too.
fn theirs(file: &[u8]) -> Vec<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(file)).expect("the peer reads its archive");
    let indices = 0..archive.len();
    let inflate = |index| {
        let mut member = archive.by_index(index).expect("the peer finds every member");
        let mut content = Vec::with_capacity(member.size() as usize);
        member.read_to_end(&mut content).expect("the peer inflates every member");
        content
    };
    indices.map(inflate).collect()
}

fn time(file: &[u8]) -> [f64; 2] {
    let (archive, contents) = (ours(file), theirs(file));
    assert!(archive.members().flat_map(|member| member.content()).eq(&contents), "both agree");
    race([&mut || consume(ours(file)), &mut || consume(theirs(file))])
}

/// The members are cut from the decompressed streams of these Warcraft III replays.
pub fn figures(samples: &[Sample]) -> Vec<Figure> {
    let mut content = Vec::new();
    for sample in samples {
        content.extend(open::<Replay>(&sample.file).stream());
    }
    let shapes = ARCHIVES.into_iter().filter(|[_, size]| *size <= content.len());
    let races: Vec<_> = shapes.map(|shape| time(&archive(&content, shape))).collect();
    println!("\nZIP against the zip crate, on {} archives", races.len());
    vec![Figure::new(
        "whole archive, our time over its",
        Target::AtMost(1.2),
        &races,
        |[ours, peer]| ours / peer,
    )]
}

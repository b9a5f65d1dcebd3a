//! Files that the `png` crate writes and reads.

use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use actionwire_schema::{Actions, ErrorKind, Sampler};
use png_chunks::{ColorType, Data, Note, Png};

/// A picture with a palette, a text, a density and a chunk that we do not know, and its pixels.
fn picture(seed: u64) -> (Vec<u8>, Vec<u8>) {
    let mut random = Sampler::new(seed);
    let width = 1 + random.below(40);
    let height = 1 + random.below(40);
    let pixels = random.bytes(width * height);
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, width.try_into().unwrap(), height.try_into().unwrap());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(random.bytes(3 * 256));
    encoder.set_source_gamma(png::ScaledFloat::new(0.5));
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: 2835,
        yppu: 100,
        unit: png::Unit::Meter,
    }));
    encoder.add_text_chunk("Légende".into(), format!("Café Ã© {seed}")).unwrap();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    (file, pixels)
}

#[test]
fn its_files_come_back_identical() {
    for seed in 0..50 {
        let (file, pixels) = picture(seed);
        let ours = Png::decode(&file).unwrap();
        assert_eq!(ours.encode().unwrap(), file);
        let mut names: Vec<_> = ours.chunks.iter().map(Actions::name).collect();
        names.sort_unstable();
        assert_eq!(names, ["Density", "End", "Header", "Image", "Note", "Other", "Palette"]);
        for chunk in ours.chunks {
            match chunk.data {
                Data::Header(header) => {
                    assert_eq!((header.width * header.height) as usize, pixels.len());
                    assert_eq!(header.color, ColorType::INDEXED);
                }
                Data::Density(density) => {
                    assert_eq!(
                        (density.across, density.down, density.per_metre),
                        (2835, 100, true)
                    );
                }
                Data::Note(note) => {
                    // The bytes of the two letters in the middle would be one letter in UTF-8.
                    assert_eq!(note.text, format!("Café Ã© {seed}"));
                    assert_eq!(note.keyword, "Légende");
                }
                Data::Palette(palette) => assert_eq!(palette.colors.len(), 256),
                Data::Other(other) => assert_eq!(&other.id.0.to_be_bytes(), b"gAMA"),
                _ => {}
            }
        }
    }
}

#[test]
fn it_reads_a_file_whose_text_was_edited() {
    let (file, pixels) = picture(1);
    let mut ours = Png::decode(&file).unwrap();
    for chunk in &mut ours.chunks {
        if let Data::Note(note) = &mut chunk.data {
            note.text = "Smørrebrød for two, à £5".into();
        }
    }
    let mut options = png::DecodeOptions::default();
    options.set_skip_ancillary_crc_failures(false);
    let decoder = png::Decoder::new_with_options(Cursor::new(ours.encode().unwrap()), options);
    let mut reader = decoder.read_info().unwrap();
    let mut read = vec![0; pixels.len()];
    reader.next_frame(&mut read).unwrap();
    assert_eq!(read, pixels);
    assert_eq!(reader.info().uncompressed_latin1_text[0].text, "Smørrebrød for two, à £5");
}

#[test]
fn a_letter_beyond_latin1_is_refused() {
    let error = Note::default().with_text("5 €".into()).encode().unwrap_err();
    assert_eq!((error.kind(), error.field()), (ErrorKind::Unrepresentable, Some("text")));
}

#[test]
fn a_wrong_crc_is_an_error_with_its_offset() {
    let (mut file, _) = picture(1);
    // The width lies in the first chunk, whose CRC follows the signature and 8 + 13 bytes.
    file[16] ^= 1;
    let error = Png::decode(&file).unwrap_err();
    assert_eq!((error.kind(), error.field()), (ErrorKind::Checksum, Some("chunks[0].crc")));
    assert_eq!(error.offset().unwrap().byte(), 29);
}

#[test]
fn the_command_turns_chunks_into_lines_and_back() {
    let run = |tool: &str, input: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_png-chunks"));
        let mut child =
            command.arg(tool).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    };
    let end = "0000000049454e44ae426082\n";
    let line = "{\"id\":1229278788,\"action\":\"End\",\"fields\":{}}\n";
    assert_eq!(run("decode", end), line);
    assert_eq!(run("encode", line), end);
}

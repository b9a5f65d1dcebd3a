//! The generated tests and the reference.

actionwire_schema::generated_tests!(png_chunks::Data);
actionwire_schema::generated_tests!(layouts(png_chunks::Png, png_chunks::Chunk));

#[test]
fn reference() {
    actionwire_schema::testkit::assert_reference::<png_chunks::Chunk>("PNG chunks", "REFERENCE.md");
}

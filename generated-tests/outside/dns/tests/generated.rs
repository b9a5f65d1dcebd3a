//! The generated tests and the reference.

actionwire_schema::generated_tests!(layouts(dns::Message));

#[test]
fn reference() {
    actionwire_schema::testkit::assert_reference::<dns::Message>("DNS messages", "REFERENCE.md");
}

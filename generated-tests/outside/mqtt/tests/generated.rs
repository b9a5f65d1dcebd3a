//! The generated tests and the reference.

actionwire_schema::generated_tests!(mqtt::Packet);

#[test]
fn reference() {
    actionwire_schema::testkit::assert_reference::<mqtt::Packet>("MQTT packets", "REFERENCE.md");
}

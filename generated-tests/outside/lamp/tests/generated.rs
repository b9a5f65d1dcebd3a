//! The tests and the reference that come from the definitions.

actionwire_schema::generated_tests!(lamp::Command);

#[test]
fn reference() {
    actionwire_schema::testkit::assert_reference::<lamp::Command>("Lamp commands", "REFERENCE.md");
}

#[test]
fn lock() {
    use actionwire_schema::Actions;

    actionwire_tools::lock::assert_locked(&lamp::Command::schema(), "wire.lock");
}

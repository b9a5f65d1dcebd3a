//! Faulty definitions and their compile errors. `TRYBUILD=overwrite cargo test` renews the errors.

#[test]
fn each_mistake_is_one_error_at_its_token() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}

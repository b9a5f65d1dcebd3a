//! The generated tests and the reference.

use actionwire_schema::model::Schema;
use actionwire_schema::testkit::assert_page;
use zip_archive::{Archive, Summary, Timestamp};

actionwire_schema::generated_tests!(layouts(Archive, Summary, Timestamp));

#[test]
fn reference() {
    assert_page(&Schema::of::<Archive>(), "ZIP archives", "REFERENCE.md");
}

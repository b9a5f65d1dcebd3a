//! The generated tests and the reference.

use actionwire_schema::model::Schema;
use actionwire_schema::testkit::assert_page;
use kafka::metadata::{Broker, Cluster, Request, Response};
use kafka::records::{Batch, Record};

actionwire_schema::generated_tests!(kafka::Api);
actionwire_schema::generated_tests!(layouts(kafka::Request, kafka::RequestHeader, Batch, Record));

mod bodies {
    use super::{Broker, Cluster, Request, Response};

    actionwire_schema::generated_tests!(layouts(Request, Response<Cluster>, Cluster, Broker));
}

#[test]
fn reference() {
    let schema = Schema::of::<Request>().with::<Response<Cluster>>();
    assert_page(&schema, "Kafka's Metadata", "REFERENCE.md");
}

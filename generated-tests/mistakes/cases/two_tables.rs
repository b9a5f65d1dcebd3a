use actionwire_schema::{actions, layout, versions};

#[versions(eras)]
enum Rev {
    Old,
}

#[layout(Rev)]
struct Dim {}

#[actions(Rev, id = u8)]
enum Request {
    #[id(1)]
    Dim(Dim),
}

#[actions(Rev, id = u8)]
enum Reply {
    #[id(1)]
    Dim(Dim),
}

fn main() {}

use actionwire_schema::{actions, layout, versions};

#[versions(eras)]
enum Rev {
    Old,
    New,
}

#[layout(Rev)]
struct Dim {
    #[wire(since = New, default)]
    seconds: u8,
}

#[actions(Rev, id = u8)]
enum Command {
    #[id(1)]
    Dim(Dim),
}

fn main() {
    let _: new::Dim = old::Dim {};
}

use actionwire_schema::repr::{Nullable, UntilLast, Versioned, WithVersion};
use actionwire_schema::{choice, layout, versions};

#[versions(numbered)]
enum Backwards {
    #[label("1.10")]
    A,
    #[label("1.9")]
    B,
    #[label("beta")]
    C,
}

#[versions(meta(u8))]
enum Plain {
    #[meta(1)]
    A,
    B,
}

#[layout]
struct NoAxis {
    #[wire(since = B, default)]
    late: u8,
    common: _,
}

#[layout(Plain)]
struct Inner {}

#[choice(id = u8)]
enum Endless {
    #[id(0)]
    More,
}

#[layout]
struct Forms {
    #[wire(repr(WithVersion<u8>))]
    inner: Versioned<Inner>,
    #[wire(repr(UntilLast))]
    items: Vec<Endless>,
    #[wire(repr(Nullable<_>))]
    ratio: Option<f32>,
}

#[layout]
struct Borrowed<'a> {
    text: &'a str,
}

fn main() {}

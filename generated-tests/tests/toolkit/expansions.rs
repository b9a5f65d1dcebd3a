//! What the macros emit, pretty-printed for review. `INSTA_UPDATE=always cargo test` renews it.

use actionwire_schema::versions;

#[versions]
enum Plain {
    Old,
    New,
}

#[versions(eras)]
enum WithEras {
    Old,
    New,
}

/// Drops the `use { .. };` of the short words for paths, which is the same for every item.
fn without_imports(code: &str) -> String {
    let (before, imports) = code.split_once("use {").unwrap();
    let (_, after) = imports.split_once(';').unwrap();
    format!("{before} use short_words::*; {after}")
}

fn pretty(code: &str) -> String {
    // The absolute paths would bury the logic.
    let modules = ["actionwire_schema", "std :: option :: Option", "std :: result :: Result"];
    let spaced = code.replace("::", " :: ").split_whitespace().collect::<Vec<_>>().join(" ");

    let code = modules
        .iter()
        .fold(without_imports(&spaced), |code, path| code.replace(&format!(":: {path} ::"), ""));
    let code = prettyplease::unparse(&syn::parse_file(&code).unwrap());
    // The name of a table's companion macro ends in a hash of its place.
    let hashed = code.split([' ', '\n']).find(|word| word.starts_with("__actionwire_"));
    hashed.map_or_else(|| code.clone(), |name| code.replace(name, "__actionwire_companion"))
}

#[test]
fn byte_layout() {
    insta::assert_snapshot!(pretty(Plain! { @layout(Plain)
        struct Dim {
            #[wire(repr(..New => u8, _ => u16))]
            level: u16,
            #[wire(since = New, default)]
            seconds: u8,
        }
    }));
}

#[test]
fn bit_layout() {
    insta::assert_snapshot!(pretty(Plain! { @layout(Plain, bits = MsbFirst)
        struct Aim {
            #[wire(repr(Maybe<u4>))]
            slot: Option<u8>,
        }
    }));
}

#[test]
fn layout_with_a_directive() {
    insta::assert_snapshot!(pretty(Plain! { @layout(Plain)
        struct Level {
            #[br(assert(percent <= 100))]
            percent: u8,
        }
    }));
}

#[test]
fn era_variants() {
    insta::assert_snapshot!(pretty(WithEras! { @layout(WithEras)
        struct Wait {
            #[wire(since = New, default = 1)]
            seconds: u8,
        }
    }));
}

#[test]
fn action_table() {
    insta::assert_snapshot!(pretty(Plain! { @actions(Plain, id = u8)
        enum Command {
            #[id(..New => 1, _ => 2)]
            Dim(Dim),
        }
    }));
}

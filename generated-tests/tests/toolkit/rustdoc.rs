//! The doc comments that the macros add. In a call of an axis, `?` asks as rustdoc does.

use actionwire_schema::versions;

#[versions]
enum Rev {
    V1,
    V2,
    V3,
}

/// The lines of all doc comments in the code.
fn docs(code: &str) -> Vec<String> {
    struct Lines(Vec<String>);

    impl syn::visit::Visit<'_> for Lines {
        fn visit_meta_name_value(&mut self, meta: &syn::MetaNameValue) {
            if let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) = &meta.value {
                self.0.push(line.value().trim().to_owned());
            }
        }
    }

    let mut lines = Lines(Vec::new());
    syn::visit::visit_file(&mut lines, &syn::parse_file(code).unwrap());
    lines.0
}

#[track_caller]
fn assert_documents(code: &str, expected: &[&str]) {
    let docs = docs(code);
    for line in expected {
        assert!(docs.iter().any(|found| found == line), "`{line}` is not in {docs:#?}");
    }
}

#[test]
fn a_field_shows_its_form_and_its_versions() {
    let code = Rev! { @ ? layout(Rev)
        struct Walk {
            #[wire(repr(V1 => u8, _ => List<u8, s8>))]
            unit: u16,
            #[wire(only(V2), default = 5)]
            speed: u8,
            #[wire(when = *speed != 0 || *unit == 1)]
            code: Option<[u8; 4]>,
        }
    };
    assert_documents(
        code,
        &[
            "**Wire:** `u8` before `V2`; `List<u8, s8>` from `V2`. **Exists** in all versions.",
            "**Wire:** `u8`. **Exists** in `V2`. Where it is absent, it is `5`.",
            "**Wire:** `Option<[u8; 4]>`, if `*speed != 0 || *unit == 1`. **Exists** in all versions. \
             Where it is absent, it is the default of its type.",
        ],
    );
}

#[test]
fn a_layout_lists_the_fields_that_the_struct_lacks() {
    let code = Rev! { @ ? layout(Rev)
        struct Select {
            #[wire(since = V3, length_of(count..))]
            length: u16,
            #[wire(count_of = units)]
            count: u8,
            #[wire(repr(u24))]
            units: Vec<u32>,
        }
    };
    assert_documents(
        code,
        &[
            "| `length` | `u16`: the bytes in `count..` | from `V3` |",
            "| `count` | `u8`: the count of `units` | in all versions |",
            "| `units` | `count` items, each `u24` | in all versions |",
        ],
    );
}

#[test]
fn a_variant_shows_its_ids_and_a_flag_its_bits() {
    let table = Rev! { @ ? actions(Rev, id = u8)
        enum Command {
            #[id(..V3 => 0x10, _ => 0x11)]
            Dim(Dim),
            #[id(V2.. => 3)]
            #[sub_id(0xFF)]
            Fade(Fade),
        }
    };
    assert_documents(
        table,
        &[
            "**Wire:** the id is `u8`.",
            "**Id:** `0x10` (16) before `V3`; `0x11` (17) from `V3`. **Exists** in all versions.",
            "**Id:** `0x03` (3). The byte `0xFF` follows it. **Exists** from `V2`.",
        ],
    );
    let choice = Rev! { @ ? choice(Rev, id = [u8; 2])
        enum Chunk {
            #[id(b"OK")]
            #[wire(repr(u24))]
            Size(u32),
        }
    };
    assert_documents(choice, &["**Id:** `b\"OK\"`. **Wire:** `u24`. **Exists** in all versions."]);
    let flags = Rev! { @ ? flags(Rev, u8)
        enum Style {
            #[bit(V1 => 0, V2 => 4)]
            Bold,
        }
    };
    assert_documents(flags, &["**Bit:** 0 before `V2`; 4 in `V2`. **Exists** before `V3`."]);
}

#[test]
fn an_ordinary_build_gets_none_of_this() {
    let code = Rev! { @layout(Rev) struct Dim { level: u8 } };
    assert_eq!(docs(code), ["Sets `level`."]);
}

//! Layouts and choices that contain themselves.

use actionwire_schema::model::{Schema, Shape};
use actionwire_schema::{Sampler, Wire, choice, layout};

use crate::{Rev, assert_wire};

#[layout(Rev)]
struct Tree {
    #[wire(since = B, default)]
    weight: u8,
    #[wire(repr(List<u8>))]
    branches: Vec<Tree>,
}

#[choice(Rev, id = u8)]
enum Term {
    #[id(0)]
    Number(u8),
    #[id(1)]
    Sum(Box<Sum>),
    #[id(B.. => 2)]
    Negated(Box<Term>),
}

#[layout(Rev)]
struct Sum {
    left: Term,
    right: Term,
}

#[layout(Rev)]
struct Folder {
    #[wire(repr(List<u8>))]
    subfolders: Vec<Subfolder>,
}

#[layout(Rev)]
struct Subfolder {
    name: u8,
    content: Folder,
}

actionwire_schema::generated_tests!(layouts(Tree, Term, Sum, Folder, Subfolder));

#[test]
fn a_tree_has_its_bytes() {
    let leaf = Tree::default().with_weight(7);
    assert_wire(&Tree { weight: 1, branches: vec![leaf.clone(), leaf] }, Rev::B, "01 02 0700 0700");
}

#[test]
fn the_model_refers_back_to_the_enclosing_shape() {
    let rows = Schema::of::<Term>().layouts[0].forms[1].rows();
    let found: Vec<_> = rows[2..].iter().map(|row| (&*row.path, &row.shape)).collect();
    let near = Shape::Reference { name: "Term", up: 0 };
    let far = Shape::Reference { name: "Term", up: 1 };
    assert_eq!(found, [("Sum.left", &far), ("Sum.right", &far), ("Negated", &near)]);
}

#[test]
fn test_values_recurse_and_end() {
    fn depth(tree: &Tree) -> usize {
        1 + tree.branches.iter().map(depth).max().unwrap_or(0)
    }
    let trees = (0..50).map(|seed| Tree::sample(&mut Sampler::new(seed), Rev::A).unwrap());
    assert_eq!(trees.map(|tree| depth(&tree)).max(), Some(3));
    assert!((0..50).all(|seed| Term::sample(&mut Sampler::new(seed), Rev::B).is_some()));
}

//! Compile times of the committed tree. It takes several minutes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::race::{Figure, Target};

const CHECKED_EDITS: usize = 7;
const TESTED_EDITS: usize = 3;
const CHECK: &str = "check --package actionwire-formats --no-default-features --features warcraft3";
/// What the manual has an editor run.
const CHECK_ACTIONS: &str =
    "check --package actionwire-formats --no-default-features --features warcraft3-actions";
const TEST: &str = "test --package actionwire-generated-tests --no-default-features \
                    --features warcraft3 --test warcraft3 fogged_item_order";

/// A copy of the last commit, with nothing built.
struct Tree(PathBuf);

fn run(folder: &Path, program: &str, arguments: &[&str]) -> f64 {
    let (start, mut command) = (Instant::now(), Command::new(program));
    let output =
        command.current_dir(folder).env_remove("CARGO_TARGET_DIR").args(arguments).output();
    let output = output.expect("git and cargo are installed");
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    start.elapsed().as_secs_f64()
}

impl Tree {
    fn new() -> Self {
        let name = format!("actionwire-{}", std::process::id());
        let tree = Self(std::env::temp_dir().join(name));
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        run(&repository, "git", &["clone", "--quiet", ".", &tree.0.to_string_lossy()]);
        tree.cargo("fetch");
        tree
    }

    /// The seconds that it takes.
    fn cargo(&self, arguments: &str) -> f64 {
        run(&self.0, "cargo", &arguments.split(' ').collect::<Vec<_>>())
    }

    fn cold(&self, arguments: &str) -> f64 {
        self.cargo("clean");
        self.cargo(arguments)
    }

    /// Builds a crate with one layout, which has none of the workspace's settings.
    fn outside(&self) -> f64 {
        const MANIFEST: &str = "[package]\nname = 'outside'\nedition = '2024'\n[workspace]\n\
            [dependencies]\nactionwire-schema.path = '../schema-derive/runtime'";
        const SOURCE: &str = "use actionwire_schema::*; #[versions] pub enum Rev { A, B }
            #[layout(Rev)] pub struct One { #[wire(since = B, default)] pub field: u16 }";
        let outside = Self(self.0.join("outside"));
        std::fs::create_dir_all(outside.0.join("src")).expect("it is our own copy");
        for (name, text) in [("Cargo.toml", MANIFEST), ("src/lib.rs", SOURCE)] {
            std::fs::write(outside.0.join(name), text).expect("it is our own copy");
        }
        outside.cargo("fetch");
        outside.cargo("build")
    }

    /// Gives one action a new field first.
    fn edited(&self, turn: usize, arguments: &str) -> f64 {
        const START: &str = "pub struct FoggedItemOrder {";
        let path = "formats/src/warcraft3/actions/orders.rs";
        run(&self.0, "git", &["checkout", path]);
        let text = std::fs::read_to_string(self.0.join(path)).expect("the tree has it");
        assert!(text.contains(START));
        let field = "#[wire(since = V2_0_2, default)] pub";
        let new = format!("{START}\n/// New.\n{field} new{turn}: [u8; 0],");
        std::fs::write(self.0.join(path), text.replace(START, &new)).expect("it is our own copy");
        self.cargo(arguments)
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        std::fs::remove_dir_all(&self.0).ok();
    }
}

pub fn figures() -> Vec<Figure> {
    let tree = Tree::new();
    let best_after_edits = |edits, arguments| {
        (0..edits).map(|turn| tree.edited(turn, arguments)).fold(f64::MAX, f64::min)
    };
    let cold_check = tree.cold(CHECK);
    let check = best_after_edits(CHECKED_EDITS, CHECK);
    let check_of_actions = best_after_edits(CHECKED_EDITS, CHECK_ACTIONS);
    tree.cargo(TEST);
    let test = best_after_edits(TESTED_EDITS, TEST);
    let outside = tree.outside();
    let release = tree.cold("build --release --package actionwire");

    println!("\nCompiling, in seconds");
    let seconds = |name, target, time| Figure::new(name, target, &[time], |time| *time);
    vec![
        seconds("check of one game, from nothing", Target::None, cold_check),
        seconds("the same after an edit", Target::None, check),
        seconds("the same of its actions alone", Target::None, check_of_actions),
        seconds("the tests of the edited action", Target::AtMost(15.0), test),
        seconds("a crate with one layout, from nothing", Target::AtMost(30.0), outside),
        seconds("the command's release build", Target::None, release),
    ]
}

//! Compile times of the committed tree, beside those of the first release. It takes a quarter of an hour.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::race::{Figure, Target};
use crate::released::RELEASE;

const EDITS: usize = 7;
const CHECK: &str = "check --package actionwire-formats --no-default-features --features warcraft3";
/// What the manual has an editor run. The release had nothing leaner than `CHECK`.
const CHECK_ACTIONS: &str =
    "check --package actionwire-formats --no-default-features --features warcraft3-actions";
const TEST: &str = "test --package actionwire-generated-tests --no-default-features \
                    --features warcraft3 --test warcraft3 fogged_item_order";

/// A copy of one commit, with nothing built.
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
    fn of(commit: &str) -> Self {
        let name = format!("actionwire-{}-{commit}", std::process::id());
        let tree = Self(std::env::temp_dir().join(name));
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        run(&repository, "git", &["clone", "--quiet", ".", &tree.0.to_string_lossy()]);
        run(&tree.0, "git", &["checkout", "--quiet", commit]);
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
        let text = std::fs::read_to_string(self.0.join(path)).expect("both commits have it");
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
    let trees = ["HEAD", RELEASE].map(Tree::of);
    let cold = trees.each_ref().map(|tree| tree.cold(CHECK));
    let ours = &trees[0];
    let checks = [(ours, CHECK_ACTIONS), (ours, CHECK), (&trees[1], CHECK)];
    let mut edit = [f64::MAX; 3];
    for turn in 0..EDITS {
        for ((tree, check), best) in checks.iter().zip(&mut edit) {
            *best = tree.edited(turn, check).min(*best);
        }
    }
    let [actions, whole, released] = edit;
    ours.cargo(TEST);
    let test = (0..3).map(|turn| ours.edited(turn, TEST)).fold(f64::MAX, f64::min);
    let outside = ours.outside();
    let release = trees.each_ref().map(|tree| tree.cold("build --release --package actionwire"));

    println!("\nCompiling, in seconds now and at {RELEASE}");
    println!("  check {cold:.1?}, release build {release:.1?}");
    println!("  check after an edit {:.1?}, of the actions alone {actions:.1}", [whole, released]);
    let halved = |name, times| {
        Figure::new(name, Target::AtMost(0.5), &[times], |[now, then]: &[f64; 2]| now / then)
    };
    let seconds = |name, most, time| Figure::new(name, Target::AtMost(most), &[time], |time| *time);
    vec![
        halved("check from nothing, over the release's", cold),
        halved("check after an edit, over the release's", [actions, released]),
        Figure::new(
            "the same, with the replay files' code",
            Target::None,
            &[whole / released],
            |own| *own,
        ),
        halved("release build, over the release's", release),
        seconds("seconds to test an edited action", 15.0, test),
        seconds("seconds to build an outside crate", 30.0, outside),
    ]
}

//! Runs `beside/main.rs`, which links this tree and the first release.

use std::path::Path;
use std::process::{Command, ExitCode};

pub const RELEASE: &str = "9f97d83";

/// A git dependency needs an absolute address, so the manifest cannot be checked in.
pub fn run(corpus: &Path) -> ExitCode {
    let peers = Path::new(env!("CARGO_MANIFEST_DIR"));
    let repository = peers.ancestors().nth(2).expect("this is formats/peers").display();
    let manifest = format!(
        "[package]\nname = 'beside'\nedition = '2024'\n[workspace]\n\
         [[bin]]\nname = 'beside'\npath = '{repository}/formats/peers/beside/main.rs'\n\
         [dependencies]\nactionwire-formats.path = '{repository}/formats'\n\
         released = {{ package = 'actionwire-formats', git = 'file://{repository}', rev = '{RELEASE}' }}\n\
         [profile.release]\nlto = 'thin'\n"
    );
    let folder = peers.join("target/beside");
    let path = folder.join("Cargo.toml");
    std::fs::create_dir_all(&folder)
        .and_then(|()| std::fs::write(&path, manifest))
        .expect("the target folder is ours");
    let mut cargo = Command::new("cargo");
    let status = cargo.args(["run", "--release", "--manifest-path"]).arg(path).arg(corpus).status();
    ExitCode::from(u8::from(!status.expect("cargo is installed").success()))
}

//! Prints the page of a made-up match. `docs/match.png` is its upper part, 960 pixels wide.

use actionwire_formats::prelude::*;
use actionwire_generated_tests::made_up::starcraft2::Game;

fn main() {
    print!("{}", Game::story().replay().summary().to_html());
}

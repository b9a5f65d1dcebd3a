//! Times for people to read.

use std::time::Duration;

/// A time as the games show it: `m:ss`, or `h:mm:ss`.
pub fn clock_text(time: Duration) -> String {
    let minutes = time.as_secs() / 60;
    let seconds = time.as_secs() % 60;
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

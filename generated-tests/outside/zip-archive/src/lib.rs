//! ZIP archives, after PKWARE's application note, without ZIP64 and on one disk.
//!
//! An archive is read from its end. The [`End`] record tells where the directory lies, and each
//! [`Entry`] of that where its [`Member`] does. The format repeats a member's name, method, sizes and
//! checksum in up to three places. Here the name is held once, and the rest follows from the [`Data`].
//!
//! ```
//! use zip_archive::Archive;
//!
//! let mut archive = Archive::default();
//! archive.add("hello.txt", "Hello!");
//! let file = archive.encode()?;
//!
//! let archive = Archive::decode(&file)?;
//! assert_eq!(archive.member("hello.txt").unwrap().content()?, b"Hello!");
//! # Ok::<(), actionwire_schema::Error>(())
//! ```

mod data;
mod directory;
mod edit;
mod member;

pub use crate::data::{Data, Method, Summary};
pub use crate::directory::{Archive, End, Entry};
pub use crate::member::{Descriptor, Flags, Member, Timestamp};

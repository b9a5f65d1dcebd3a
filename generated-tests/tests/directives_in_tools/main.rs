//! What is made from the model, on layouts in binrw's words.

mod inference;
mod locks;
mod older_locks;
mod pages;
mod streams;

fn bytes(text: &str) -> Vec<u8> {
    actionwire_schema::hex::parse(text).unwrap()
}

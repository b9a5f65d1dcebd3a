//! Decodes, encodes and describes PNG's chunks.

fn main() -> std::process::ExitCode {
    actionwire_tools::cli::run::<png_chunks::Chunk>("png-chunks")
}

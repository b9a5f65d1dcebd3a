use flate2::{Decompress, FlushDecompress, Status};

/// How inflating ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// The deflate stream is complete.
    Finished,
    /// As many bytes as were asked for have come out.
    Full,
    /// The input has run out.
    Dry,
    /// The input is not a deflate stream.
    Corrupt,
}

/// Appends up to `most` inflated bytes to `output`, which grows only as bytes come out.
pub(crate) fn inflate(
    state: &mut Decompress,
    input: &[u8],
    output: &mut Vec<u8>,
    most: usize,
) -> End {
    const STEP: usize = 1 << 16;
    let goal = output.len().saturating_add(most);
    loop {
        let (filled, consumed, produced) = (output.len(), state.total_in(), state.total_out());
        if filled == goal {
            return End::Full;
        }
        let unread =
            usize::try_from(consumed).ok().and_then(|start| input.get(start..)).unwrap_or_default();
        output.resize(goal.min(filled + STEP), 0);
        let status = state.decompress(unread, &mut output[filled..], FlushDecompress::None);
        output.truncate(filled + usize::try_from(state.total_out() - produced).unwrap_or(0));
        match status {
            Ok(Status::StreamEnd) => return End::Finished,
            Ok(_) if output.len() == filled && state.total_in() == consumed => return End::Dry,
            Ok(_) => {}
            Err(_) => return End::Corrupt,
        }
    }
}

//! Bounding a reader by the lengths that it has read.
//!
//! Opening a frame narrows the stream, which hands back what lies beyond the frame. Closing it
//! widens the stream by that again.

use super::{Offsets, Run};
use crate::io::{Stream, expect_end, in_frame};
use crate::{Error, Result, Source};

/// What lies beyond each of a layout's `N` frames while that is open, in the order of opening.
pub struct OpenFrames<Beyond, const N: usize>([Option<Beyond>; N]);

/// Reads a layout that has `N` frames, and leaves them whatever happens.
#[inline]
pub fn read_with_frames<S: Source, T, const N: usize>(
    source: &mut S,
    read: impl FnOnce(&mut S, &mut OpenFrames<<S::Stream as Stream>::Beyond, N>) -> Result<T>,
) -> Result<T> {
    let mut frames = OpenFrames([const { None }; N]);
    read(source, &mut frames).map_err(|error| {
        let Some(beyond_outermost) = frames.0.into_iter().flatten().next() else { return error };
        source.stream().widen(beyond_outermost);
        in_frame(error)
    })
}

impl<Beyond, const N: usize> OpenFrames<Beyond, N> {
    /// Bounds the source by what is left of a run. `length` is `None` in a version that lacks it.
    #[inline]
    pub fn open<S: Source<Stream: Stream<Beyond = Beyond>>, const PLACES: usize>(
        &mut self,
        frame: usize,
        run: &Run,
        length: Option<i128>,
        offsets: &Offsets<PLACES>,
        source: &mut S,
    ) -> Result<()> {
        #[cold]
        fn too_small(length: i128, already_read: usize) -> Error {
            Error::invalid(format!("it declares {length} bytes, of at least {already_read}"))
        }

        let Some(length) = length else { return Ok(()) };
        // A run may start before its length does, and those bytes count too.
        let already_read =
            source.offset().byte().saturating_sub(offsets.0[run.places.start].byte());
        let Ok(left) = u64::try_from(length - already_read as i128) else {
            return Err(offsets.blame(run, too_small(length, already_read)));
        };
        let beyond = source.stream().narrow(left).map_err(|error| offsets.blame(run, error))?;
        self.0[frame] = Some(beyond);
        Ok(())
    }

    /// Lifts the bound again, once every byte of the frame is read.
    #[inline]
    pub fn close<S: Source<Stream: Stream<Beyond = Beyond>>>(
        &mut self,
        frame: usize,
        run: &Run,
        source: &mut S,
    ) -> Result<()> {
        // On an error the frame stays open, for `read_with_frames` to leave.
        if self.0[frame].is_some() {
            expect_end(source).map_err(|error| error.in_field(run.name))?;
        }
        if let Some(beyond) = self.0[frame].take() {
            source.stream().widen(beyond);
        }
        Ok(())
    }
}

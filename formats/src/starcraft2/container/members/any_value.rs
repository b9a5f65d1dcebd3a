//! Finds the end of any value of the self-describing encoding, without a layout for it.

use actionwire_schema::repr::SelfDescribing;
use actionwire_schema::{Error, Result, Sampler, Source};

use super::encoding::{
    ARRAY, BIT_ARRAY, BLOB, CHOICE, EIGHT_BYTES, FOUR_BYTES, GOES_ON, GROUP_BITS, INTEGER,
    ONE_BYTE, OPTIONAL, STRUCT, read_byte,
};

/// Each level of a value takes a call, so this protects the stack. It is the most that the limit on
/// nesting can be set to, so that the header is never refused for less than that limit says.
const DEEPEST: usize = 127;

/// The value of a field whose tag no layout knows.
pub(crate) enum AnyValue {}

impl SelfDescribing for AnyValue {
    fn read_any(source: &mut impl Source) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let next_byte = || {
            let byte = read_byte(source)?;
            bytes.push(byte);
            Ok(byte)
        };
        let check_depth = |depth| {
            if depth > DEEPEST {
                return Err(Error::invalid(format!("a value has more than {DEEPEST} levels")));
            }
            Ok(())
        };
        Skipper { next_byte, check_depth }.skip_value(1)?;
        Ok(bytes)
    }

    fn sample_any(sampler: &mut Sampler) -> Vec<u8> {
        let values: [&[u8]; 3] =
            [&[INTEGER, 0x80, 1], &[BLOB, 2, b'x'], &[STRUCT, 2, 0, OPTIONAL, 0]];
        values[sampler.below(values.len())].to_vec()
    }
}

/// Passes over the value that `bytes` start with. `check_depth` may refuse the depth of any value
/// in it, which is 1 for the outermost.
pub(crate) fn check_depths(bytes: &[u8], check_depth: impl Fn(usize) -> Result<()>) -> Result<()> {
    let mut unread = bytes.iter();
    let next_byte = || unread.next().copied().ok_or_else(Error::truncated);
    Skipper { next_byte, check_depth }.skip_value(1)
}

/// Asks for exactly the bytes of one value.
struct Skipper<NextByte, CheckDepth> {
    next_byte: NextByte,
    check_depth: CheckDepth,
}

impl<NextByte, CheckDepth> Skipper<NextByte, CheckDepth>
where
    NextByte: FnMut() -> Result<u8>,
    CheckDepth: Fn(usize) -> Result<()>,
{
    fn skip_value(&mut self, depth: usize) -> Result<()> {
        (self.check_depth)(depth)?;
        match (self.next_byte)()? {
            ARRAY => {
                let item_count = self.magnitude()?;
                for _ in 0..item_count {
                    self.skip_value(depth + 1)?;
                }
            }
            STRUCT => {
                let field_count = self.magnitude()?;
                for _ in 0..field_count {
                    self.skip_tagged_value(depth + 1)?;
                }
            }
            CHOICE => self.skip_tagged_value(depth + 1)?,
            OPTIONAL => {
                let is_present = (self.next_byte)()? != 0;
                if is_present {
                    self.skip_value(depth + 1)?;
                }
            }
            INTEGER => {
                self.magnitude()?;
            }
            BIT_ARRAY => {
                let bit_count = self.magnitude()?;
                self.skip_bytes(bit_count.div_ceil(8))?;
            }
            BLOB => {
                let length = self.magnitude()?;
                self.skip_bytes(length)?;
            }
            ONE_BYTE => self.skip_bytes(1)?,
            FOUR_BYTES => self.skip_bytes(4)?,
            EIGHT_BYTES => self.skip_bytes(8)?,
            other => return Err(Error::invalid(format!("there is no type {other}"))),
        }
        Ok(())
    }

    fn skip_tagged_value(&mut self, depth: usize) -> Result<()> {
        let _tag = self.magnitude()?;
        self.skip_value(depth)
    }

    fn skip_bytes(&mut self, count: u64) -> Result<()> {
        for _ in 0..count {
            (self.next_byte)()?;
        }
        Ok(())
    }

    /// Reads a varint, and leaves out its sign. It may be stored longer than it needs, since the
    /// bytes of an unknown value are kept as they are.
    fn magnitude(&mut self) -> Result<u64> {
        let mut stored = 0;
        for shift in (0..u64::BITS).step_by(GROUP_BITS) {
            let byte = (self.next_byte)()?;
            stored |= u64::from(byte & !GOES_ON) << shift;
            if byte & GOES_ON == 0 {
                return Ok(stored >> 1);
            }
        }
        Err(Error::invalid("a number is longer than 64 bits"))
    }
}

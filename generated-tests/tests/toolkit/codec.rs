//! The codec for `tokio_util`, over a pipe in memory.

use actionwire_schema::stream::{Codec, Decoder};
use actionwire_schema::{Bytes, ErrorKind, Result, layout, versions};
use futures_util::future::join;
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncWriteExt, duplex};
use tokio_util::codec::{Framed, FramedRead, FramedWrite};

#[versions]
enum Rev {
    V1,
    V2,
}

#[layout(Rev)]
struct Note {
    #[wire(repr(V1 => Blob<u8>, _ => Blob<u16>))]
    text: Bytes,
}

fn note(length: usize) -> Note {
    Note { text: vec![7; length].into() }
}

fn run<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

/// All that a codec makes of bytes that arrive three at a time.
fn received(bytes: &[u8], codec: Codec<Note>) -> Vec<Result<Note, ErrorKind>> {
    let (mut near, far) = duplex(3);
    let send = async move { near.write_all(bytes).await.ok() };
    let notes = FramedRead::new(far, codec).map(|note| note.map_err(|error| error.kind()));
    run(join(send, notes.collect())).1
}

#[test]
fn messages_pass_a_narrow_pipe() {
    let notes = [note(0), note(1), note(3000), note(2)];
    let (near, far) = duplex(5);
    let send = async {
        let mut writer = FramedWrite::new(near, Codec::new(Rev::V2));
        for note in notes.clone() {
            writer.send(note).await.unwrap();
        }
        drop(writer);
    };
    let receive = FramedRead::new(far, Codec::<Note>::new(Rev::V2)).map(Result::unwrap);
    assert_eq!(run(join(send, receive.collect::<Vec<_>>())).1, notes);
}

#[test]
fn a_cut_message_and_a_long_one_are_errors() {
    let cut = received(&[1, 7, 2, 7], Codec::new(Rev::V1));
    assert_eq!(cut, [Ok(note(1)), Err(ErrorKind::Truncated)]);
    let limited = Codec::with_decoder(Decoder::new(Rev::V1).with_limit(10));
    assert_eq!(received(&[200; 100], limited), [Err(ErrorKind::Limit)]);
}

#[test]
fn a_refused_message_sends_nothing() {
    let mut writer = FramedWrite::new(Vec::new(), Codec::new(Rev::V1));
    assert_eq!(run(writer.send(note(256))).unwrap_err().kind(), ErrorKind::Unrepresentable);
    run(writer.send(note(1))).unwrap();
    assert_eq!(writer.get_ref(), &[1, 7]);
}

#[test]
fn the_version_or_the_codec_can_change_between_messages() {
    let (mut near, far) = duplex(64);
    run(near.write_all(&[1, 7, 2, 0, 7, 7, 0xEE])).unwrap();
    let mut connection = Framed::new(far, Codec::<Note>::new(Rev::V1));
    assert_eq!(run(connection.next()), Some(Ok(note(1))));
    connection.codec_mut().set_version(Rev::V2);
    assert_eq!(run(connection.next()), Some(Ok(note(2))));
    assert_eq!(connection.into_parts().read_buf, [0xEE][..]);
}

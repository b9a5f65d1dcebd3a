//! Unpacked documents, as people edit and save them.

use actionwire_formats::WarningKind;
use actionwire_formats::aoe2::Aoe2;
use actionwire_formats::starcraft2::Starcraft2;
use actionwire_formats::warcraft3::Warcraft3;
use actionwire_formats::{Format, Limit, Limits, Result, Rewritten};
use serde_json::Value;

use crate::{
    assert_error, assert_warns, built, document, doubts, file, open, pack, timeline, unpack,
};

#[track_caller]
fn edited<F: Format>(old: &str, new: &str) -> Result<Vec<u8>> {
    assert!(document::<F>().contains(old), "{old}");
    pack(document::<F>().replacen(old, new, 1))
}

fn check_saved_forms<F: Format>() {
    let text = document::<F>();
    // Going through a `Value` also sorts the keys.
    let pretty = text.lines().map(|line| format!("{:#}", line.parse::<Value>().unwrap()));
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
    };
    let forms: [Vec<u8>; 8] = [
        text.replace('\n', "\r").into(),
        text.replace(r#""player":2,"#, r#""player":2.0,"#).into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n\r\n").into(),
        text.trim_end().into(),
        pretty.collect::<Vec<_>>().join("\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for (index, form) in forms.into_iter().enumerate() {
        assert_eq!(pack(form).unwrap(), file::<F>(), "form {index}");
    }
}

#[test]
fn the_way_a_document_is_saved_changes_nothing() {
    check_saved_forms::<Warcraft3>();
    check_saved_forms::<Starcraft2>();
    check_saved_forms::<Aoe2>();
}

#[test]
fn an_added_line_takes_its_time_from_its_place() {
    let empty_block = r#"{"block":{"player":2,"empty":true}}"#;
    let file =
        edited::<Warcraft3>(empty_block, &format!("{empty_block}\n{{\"action\":\"Pause\"}}"));
    assert_eq!(timeline(&open::<Warcraft3>(file.unwrap()))[2], (300, "Pause"));
    assert_eq!(edited::<Aoe2>(r#""clock":350,"#, "").unwrap(), crate::file::<Aoe2>());
}

#[test]
fn a_mistake_is_reported_with_its_line_and_field() {
    for (old, new, expected) in [
        (r#""format":1"#, r#""format":"1""#, "line 1: `format` must be a whole number"),
        (r#""action":"Escape""#, r#""action":null"#, "line 18: action: invalid type: null"),
        (r#""format":1"#, r#""format":99"#, "line 1: the document has format version 99"),
        (r#""x":1.0"#, r#""x":"0x64""#, "line 21: Ping.at.x: expected a number in range"),
        (r#"{"padding":3}"#, r#"{"prefix":"AA=="}"#, "line 27: there is one `prefix`"),
        (r#"{"padding":3}"#, r#"{"trailer":"AA=="}"#, "line 28: a second `trailer`"),
        (r#"{"ticks":[100,"#, r#"{"rest":"AA=="}{"ticks":[100,"#, "line 10: nothing after `rest`"),
        (r#""item":"opeo""#, r#""iten":"opeo""#, "line 14: Order: unknown field `iten`"),
        (r#""item":"opeo""#, r#""item":"peon!""#, "line 14: Order.item: `peon!` is neither"),
        (
            r#""units":[[1,2]]"#,
            r#""units":[[1,-2]]"#,
            "line 13: ChangeSelection.units[0][1]: invalid value",
        ),
        (
            r#""units":[[1,2]]"#,
            r#""units":[[1,2,3]]"#,
            "line 13: ChangeSelection.units[0]: invalid length 3",
        ),
        (
            r#""action":"Escape""#,
            r#""action":"escap""#,
            "line 18: there is no action `escap`; the nearest is `Escape`",
        ),
        (r#""id":97"#, r#""di":97"#, "line 18: unknown field `di`"),
        (r#""id":97"#, r#""time":550"#, "line 18: the key `time` is given twice"),
        (
            r#""time":550"#,
            r#""time":551"#,
            "line 18: time: this place in the document is at 550, not 551; move the line",
        ),
        (
            r#""player":2,"id":97"#,
            r#""player":1"#,
            "line 18: player: this action belongs to player 2",
        ),
        (r#""text":"gg""#, r#""text":"g\u0000""#, "line 22: Chat.text: a zero byte"),
        (r#"{"padding":3}"#, r#"{"paddin":3}"#, "line 27: unknown variant `paddin`"),
        (r#"{"padding":3}"#, r#"{"padding":3"#, "line 27: this object is not closed"),
        (
            r#""patch":"1.14b""#,
            // A writer that knew fewer versions would be trusted.
            r#""patch":"1.06","eras":128"#,
            "line 1: patch: a replay whose header says 1.26",
        ),
    ] {
        assert_error(edited::<Warcraft3>(old, new), expected);
    }
    assert_error(
        edited::<Starcraft2>(r#""x":33.5"#, r#""x":33.1"#),
        "line 4: Cmd.data.TargetPoint.x: 33.1 cannot be stored exactly",
    );
    assert_error(
        edited::<Starcraft2>(r#""time":100"#, r#""time":9"#),
        "line 4: Cmd.time: time runs backwards",
    );
    assert_error(
        edited::<Aoe2>(r#""x":200"#, r#""x":256"#),
        "line 10: Waypoint.at.x: 256 is outside the range 0 to 255",
    );
}

#[test]
fn each_limit_on_text_is_named() {
    for (limit, most, line) in [
        (Limit::FileSize, 100, None),
        (Limit::LineLength, 180, Some(2)),
        (Limit::Nesting, 3, Some(3)),
    ] {
        let limits = Limits::default().with(limit, most);
        let error =
            Rewritten::from_document(document::<Warcraft3>().as_bytes(), limits).unwrap_err();
        assert_eq!((error.limit(), error.line()), (Some(limit), line), "{error}");
    }
    assert_error(pack(r#"{"a":"#.repeat(100_000)), "the nesting limit of 64 levels");
    assert_error(
        edited::<Warcraft3>(r#""padding":3"#, r#""padding":4000000000"#),
        "the decompressed size limit",
    );
}

fn check_cuts<F: Format>(file: Vec<u8>) {
    let text = unpack(&open::<F>(file));
    assert_eq!(doubts(text.clone()), []);
    let lines: Vec<_> = text.lines().collect();
    for cut in (0..lines.len()).map(|count| lines[..count].join("\n")) {
        if pack(cut.clone()).is_ok() {
            assert_warns(&doubts(cut), WarningKind::MayBeCut);
        }
    }
}

#[test]
fn a_document_that_is_cut_after_any_line_is_noticed() {
    check_cuts::<Warcraft3>(built("warcraft3-1.26"));
    check_cuts::<Starcraft2>(file::<Starcraft2>());
    check_cuts::<Aoe2>(built("aoe2-66.3"));
}

#[test]
fn lines_that_are_only_bytes_raise_a_doubt() {
    for (text, line) in [(document::<Warcraft3>(), "line 19: "), (document::<Aoe2>(), "line 14: ")]
    {
        let doubt = &doubts(text)[0];
        assert!(
            doubt.kind() == WarningKind::RawBytes && doubt.to_string().starts_with(line),
            "{doubt}"
        );
    }
}

#[test]
fn a_huge_value_is_neither_held_nor_echoed() {
    let many = format!(r#""units":[{}[1,2]]"#, "[1,2],".repeat(200_000));
    assert_error(edited::<Warcraft3>(r#""units":[[1,2]]"#, &many), "limit of 262144 items");
    let long = format!(r#""item":"{}""#, "x".repeat(1 << 20));
    let message = edited::<Warcraft3>(r#""item":"opeo""#, &long).unwrap_err().to_string();
    assert!(message.len() < 1000 && message.starts_with("line 14: Order.item"), "{message}");
}

#[test]
fn packing_obeys_the_limit_on_the_stream() {
    let limits = Limits::default().with(Limit::DecompressedSize, 20);
    let packed = Rewritten::from_document(document::<Starcraft2>().as_bytes(), limits);
    assert_eq!(packed.unwrap_err().limit(), Some(Limit::DecompressedSize));
}

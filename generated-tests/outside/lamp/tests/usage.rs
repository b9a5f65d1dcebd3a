//! The format as its users see it.

use actionwire_schema::{Layout, Result};
use lamp::{Command, Fade, Firmware, Style, v1};

#[test]
fn convert() -> Result<()> {
    let command = Command::decode(&[0x01, 0x00, 200, 0x02], Firmware::V1)?;
    assert_eq!(command.encode(Firmware::V2)?, [0x01, 0x01, 0, 200, 0x80, 0]);

    let bright = Command::from(Fade::default().with_level(1000));
    assert_eq!(
        bright.encode(Firmware::V1).unwrap_err().to_string(),
        "Fade.level: 1000 is outside the range 0 to 255, at byte 2 (version 1.0)"
    );
    Ok(())
}

#[test]
fn stay_in_one_era() -> Result<()> {
    let fade = v1::Fade { level: 200_u8, style: Style::SMOOTH };
    assert_eq!(v1::Command::Fade(fade.clone()).encode()?, [0x01, 0x00, 200, 0x01]);
    assert_eq!(Fade::from(fade).level, 200_u16);
    Ok(())
}

#[test]
fn explain() {
    let explanation = Command::explain(&[0x01, 0x01, 0x03, 0xE8, 0x01, 2, 4], Firmware::V2);
    println!("{explanation}");
    assert_eq!(explanation.spans[1].value, "1000");
    assert_eq!(explanation.outcome.unwrap_err().field(), Some("bulbs[1]"));
}

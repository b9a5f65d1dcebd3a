use actionwire_schema::{Actions, Warning, WarningKind};

/// The warning about an action that is only bytes, since no layout fits them. Others have none.
pub fn raw_warning(action: &impl Actions) -> Option<Warning> {
    let raw = action.undecoded()?;
    let message = format!("{} bytes are kept as {}", raw.bytes.len(), action.name());
    Some(Warning::new(WarningKind::RawBytes, message).with_cause(raw.cause.clone()))
}

//! Options from a JSON object, whose keys and values are those of a manifest.

use serde_json::{Map, Value as Json};

use crate::options::{self, Problem, Row, Value};
use crate::{Error, Settings};

/// Sets each option of a JSON object. A value has the shape that it has in a manifest, or is the text that
/// [`Settings::set`] takes. `null` leaves an option as it is.
pub fn set_options(settings: &mut Settings, json: &str) -> crate::Result<()> {
    let object: Map<String, Json> = serde_json::from_str(json)
        .map_err(|error| Error::ParseError(format!("the options are not a JSON object: {error}")))?;
    for (name, value) in &object {
        let row = options::named(name)?;
        set(row, settings, value)
            .map_err(|problem| Error::ParseError(format!("cannot set `{name}` to {value}: {problem}")))?;
    }
    Ok(())
}

fn set(row: &Row, settings: &mut Settings, value: &Json) -> Result<(), Problem> {
    match (row.value, value) {
        (_, Json::Null) => Ok(()),
        (Value::Pair { apply, .. }, Json::Object(entries)) => {
            entries.iter().try_for_each(|(key, value)| apply(settings, key, choice(value)?.as_deref()))
        }
        (Value::Numbers { .. }, Json::Object(entries)) => {
            entries.iter().try_for_each(|(key, number)| row.set(settings, &format!("{key}={}", text(number)?)))
        }
        (Value::Words { apply, .. }, Json::Array(items)) => {
            let words: Option<Vec<_>> = items.iter().map(Json::as_str).collect();
            apply(settings, &words.ok_or(Problem::Expected("a list of names"))?)
        }
        (Value::Path(_) | Value::Pair { .. }, Json::Array(items)) => {
            items.iter().try_for_each(|item| set(row, settings, item))
        }
        (Value::Path(_) | Value::Pair { .. }, Json::Bool(_) | Json::Number(_)) => Err(Problem::Expected("a string")),
        _ => row.set(settings, &text(value)?),
    }
}

fn text(value: &Json) -> Result<String, Problem> {
    match value {
        Json::String(text) => Ok(text.clone()),
        Json::Bool(_) | Json::Number(_) => Ok(value.to_string()),
        _ => Err(Problem::Expected("a string, a number, true or false")),
    }
}

/// The value of a pair. As in a manifest, `true` defines a macro as 1, and `false` leaves it undefined.
fn choice(value: &Json) -> Result<Option<String>, Problem> {
    match value {
        Json::Bool(is_on) => Ok(is_on.then(|| "1".to_owned())),
        Json::String(text) if text.contains(['\n', '\r']) => Err(Problem::Expected("values of one line")),
        _ => text(value).map(Some),
    }
}

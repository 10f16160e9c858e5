//! Reading TOML values as the types that a manifest needs, with the place of each mistake.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::Choice;

pub(super) type Value<'a> = Spanned<DeValue<'a>>;
/// What is wrong, and where in the manifest's text.
pub(super) type Parsed<T = ()> = Result<T, (Range<usize>, String)>;
pub(super) type Entries<'a> = Vec<(Spanned<&'a str>, &'a Value<'a>)>;

pub(super) fn expected(value: &Value<'_>, what: &str) -> (Range<usize>, String) {
    (value.span(), format!("expected {what}"))
}

pub(super) fn get<'a>(table: &'a Value<'a>, key: &str) -> Option<&'a Value<'a>> {
    table.get_ref().get(key)
}

/// A table's entries, in the order in which they are written.
pub(super) fn entries<'a>(value: &'a Value<'a>) -> Parsed<Entries<'a>> {
    let table = value.get_ref().as_table().ok_or_else(|| expected(value, "a table"))?;
    let mut entries: Entries<'a> =
        table.iter().map(|(key, value)| (Spanned::new(key.span(), &**key.get_ref()), value)).collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    Ok(entries)
}

/// An array's items. Any other value is a list of one.
pub(super) fn list<'a>(value: &'a Value<'a>) -> &'a [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
}

pub(super) fn string<'a>(value: &'a Value<'_>) -> Parsed<&'a str> {
    value.get_ref().as_str().ok_or_else(|| expected(value, "a string"))
}

pub(super) fn boolean(value: &Value<'_>) -> Parsed<bool> {
    value.get_ref().as_bool().ok_or_else(|| expected(value, "true or false"))
}

pub(super) fn integer<T: TryFrom<i64>>(value: &Value<'_>) -> Parsed<T> {
    let number =
        value.get_ref().as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok());
    number.and_then(|number| number.try_into().ok()).ok_or_else(|| expected(value, "an integer in range"))
}

pub(super) fn named<T>(value: &Value<'_>, what: &str, find: impl FnOnce(&str) -> Option<T>) -> Parsed<T> {
    value.get_ref().as_str().and_then(find).ok_or_else(|| expected(value, what))
}

/// A macro's value. `true` defines it as 1, and `false` leaves it undefined.
pub(super) fn choice(value: &Value<'_>) -> Parsed<Choice> {
    let text = match value.get_ref() {
        DeValue::Boolean(false) => return Ok(None),
        DeValue::Boolean(true) => "1".to_owned(),
        DeValue::String(text) if !text.contains(['\n', '\r']) => text.to_string(),
        DeValue::Integer(_) => integer::<i64>(value)?.to_string(),
        DeValue::Float(number) if number.as_str().parse().is_ok_and(f64::is_finite) => number.as_str().to_owned(),
        _ => return Err(expected(value, "a number, true, false, or a string of one line")),
    };
    Ok(Some(text))
}

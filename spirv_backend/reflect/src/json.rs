//! How the typed fields of a reflection print in JSON.

use std::fmt::{Debug, Display};

use ir::interface::Qualifiers;
use serde::Serializer;

pub(crate) fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// By SPIR-V's name for it.
pub(crate) fn enumerant<S: Serializer>(value: &impl Debug, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{value:?}"))
}

pub(crate) fn optional_enumerant<S: Serializer>(value: &Option<impl Debug>, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => enumerant(value, serializer),
        None => serializer.serialize_none(),
    }
}

pub(crate) fn qualifiers<S: Serializer>(qualifiers: &Qualifiers, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(qualifiers.words())
}

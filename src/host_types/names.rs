//! Identifiers for a host language, from names that may be any text.

use std::collections::{HashMap, HashSet};

/// A file's name in capitals, with `_` for punctuation and `U` and the code point for any character outside ASCII.
pub(crate) fn of_file(name: &str) -> String {
    let identifier = in_ascii(name).to_ascii_uppercase();
    if identifier.starts_with(|first: char| first.is_ascii_uppercase()) {
        identifier
    } else {
        format!("SHADER_{identifier}")
    }
}

fn in_ascii(name: &str) -> String {
    let mut identifier = String::new();
    for character in name.chars() {
        match character {
            _ if character.is_ascii_alphanumeric() => identifier.push(character),
            _ if character.is_ascii() => identifier.push('_'),
            _ => identifier += &format!("U{:04X}", u32::from(character)),
        }
    }
    identifier
}

/// The name with the form of an identifier, which every name from GLSL already has.
pub(crate) fn plain(name: &str, if_empty: &str) -> String {
    match in_ascii(name) {
        name if name.is_empty() => if_empty.to_owned(),
        name if name.starts_with(|first: char| first.is_ascii_digit()) => format!("_{name}"),
        name => name,
    }
}

/// `LIGHT_COUNT` for `lightCount`.
pub(super) fn shouted(name: &str) -> String {
    let mut text = String::new();
    let mut is_after_small = false;
    for character in name.chars() {
        if is_after_small && character.is_ascii_uppercase() {
            text.push('_');
        }
        is_after_small = character.is_ascii_lowercase();
        text.push(character.to_ascii_uppercase());
    }
    text
}

/// `Vec3` for `vec3`, and `Uint8` for `uint8_t`.
pub(super) fn capitalized(name: &str) -> String {
    let mut name = name.strip_suffix("_t").filter(|stem| !stem.is_empty()).unwrap_or(name).to_owned();
    name[..1].make_ascii_uppercase();
    name
}

/// Distinct identifiers for the names of one scope. A reserved name gets `_`, and one that is taken `_2`, `_3` and so
/// on. A name that needs no change never gives way to one that does.
pub(crate) fn distinct(names: impl IntoIterator<Item = String>, is_reserved: impl Fn(&str) -> bool) -> Vec<String> {
    let mut names: Vec<_> = names.into_iter().collect();
    let mut taken = HashSet::new();
    let changing: Vec<_> =
        names.iter_mut().filter(|name| is_reserved(name) || !taken.insert(name.to_string())).collect();
    let mut last_numbers = HashMap::new();
    for name in changing {
        let number = last_numbers.entry(name.clone()).or_insert(1);
        let mut candidate = if is_reserved(name) { format!("{name}_") } else { name.clone() };
        while is_reserved(&candidate) || !taken.insert(candidate.clone()) {
            *number += 1;
            candidate = format!("{name}_{number}");
        }
        *name = candidate;
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_gives_an_identifier() {
        for (name, expected) in [
            ("post/tone-map.frag", "POST_TONE_MAP_FRAG"),
            (r"C:\sky box\a.vert", "C__SKY_BOX_A_VERT"),
            ("2d.vert", "SHADER_2D_VERT"),
            ("影.frag", "U5F71_FRAG"),
            ("_", "SHADER__"),
        ] {
            assert_eq!(of_file(name), expected);
        }
    }

    #[test]
    fn a_name_that_needs_no_change_keeps_it() {
        let names = ["type", "type_", "a", "a", "a_2", "fn"].map(str::to_owned);
        assert_eq!(
            distinct(names, |name| ["type", "fn"].contains(&name)),
            ["type_2", "type_", "a", "a_3", "a_2", "fn_"]
        );
    }
}

//! The functions of a build script's module that choose a shader's permutation by the values of its macros.

use super::Built;
use crate::Format;
use crate::host_types::names::{distinct, of_file, plain};
use crate::host_types::rust::is_keyword;

/// One function for each shader that has permutations. `constants` has the constant of each output.
pub(super) fn text(outputs: &[Built], constants: &[String]) -> String {
    let outputs: Vec<_> = outputs.iter().zip(constants).filter(|(built, _)| !built.permutation.is_empty()).collect();
    let families: Vec<_> = outputs.chunk_by(|(first, _), (second, _)| first.family == second.family).collect();
    let names = families.iter().map(|family| of_file(&family[0].0.family.1).to_ascii_lowercase());
    let names = distinct(names, is_keyword);
    families.iter().zip(names).map(|(family, name)| function(&name, family)).collect()
}

fn function(name: &str, family: &[(&Built, &String)]) -> String {
    let first = family[0].0;
    let macros = first.permutation.iter().map(|(name, _)| plain(name, "value").to_ascii_lowercase());
    let macros = distinct(macros, is_keyword);
    let values_of =
        |row: usize| family.iter().map(|(built, _)| built.permutation[row].1.as_deref()).collect::<Vec<_>>();
    let kinds: Vec<_> = (0..macros.len()).map(|row| Parameter::of(&values_of(row))).collect();
    let parameters: Vec<_> = macros.iter().zip(&kinds).map(|(name, kind)| format!("{name}: {}", kind.ty())).collect();
    let result = if first.format == Format::Spirv { "[u32]" } else { "str" };

    let mut text = "\n/// The permutation for these values, if it was built.\n".to_owned();
    text += "#[allow(dead_code, non_snake_case, unreachable_patterns, clippy::all)]\n";
    text += &format!("pub fn {name}({}) -> Option<&'static {result}> {{\n", parameters.join(", "));
    text += &format!("    match ({},) {{\n", macros.join(", "));
    for (built, constant) in family {
        let values = built.permutation.iter().zip(&kinds).map(|((_, value), kind)| kind.pattern(value.as_deref()));
        text += &format!("        ({},) => Some({constant}),\n", values.collect::<Vec<_>>().join(", "));
    }
    text + "        _ => None,\n    }\n}\n"
}

/// The plainest type that tells a macro's values apart.
struct Parameter {
    base: &'static str,
    /// Whether `None` stands for a macro that is undefined.
    is_optional: bool,
}

impl Parameter {
    fn of(values: &[Option<&str>]) -> Self {
        let all = |test: fn(&str) -> bool| values.iter().flatten().all(|value| test(value));
        let is_optional = values.contains(&None);
        let base = if is_optional && all(|value| value == "1") {
            return Self { base: "bool", is_optional: false };
        } else if all(|value| value.parse::<u32>().is_ok_and(|number| number.to_string() == value)) {
            "u32"
        } else if all(|value| value.parse::<i64>().is_ok_and(|number| number.to_string() == value)) {
            "i64"
        } else {
            "&str"
        };
        Self { base, is_optional }
    }

    fn ty(&self) -> String {
        if self.is_optional { format!("Option<{}>", self.base) } else { self.base.to_owned() }
    }

    fn pattern(&self, value: Option<&str>) -> String {
        let literal = match (self.base, value) {
            ("bool", _) => value.is_some().to_string(),
            (_, None) => return "None".to_owned(),
            ("&str", Some(text)) => format!("{text:?}"),
            (_, Some(number)) => number.to_owned(),
        };
        if self.is_optional { format!("Some({literal})") } else { literal }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_has_the_plainest_type() {
        for (values, ty, patterns) in [
            ([Some("1"), Some("4")], "u32", ["1", "4"]),
            ([Some("-1"), Some("4")], "i64", ["-1", "4"]),
            ([None, Some("1")], "bool", ["false", "true"]),
            ([None, Some("2")], "Option<u32>", ["None", "Some(2)"]),
            ([Some("1"), Some("01")], "&str", [r#""1""#, r#""01""#]),
            ([Some("\"a\""), None], "Option<&str>", [r#"Some("\"a\"")"#, "None"]),
        ] {
            let parameter = Parameter::of(&values);
            assert_eq!(parameter.ty(), ty);
            assert_eq!(values.map(|value| parameter.pattern(value)), patterns);
        }
    }
}

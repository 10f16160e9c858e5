//! The client's settings, which have a manifest's keys and values.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;
use shaderc_rs::{Dialect, Settings, ShaderKind, options};

use super::inference;

#[derive(Default)]
pub struct ClientSettings {
    pub stage: Option<ShaderKind>,
    /// Names and texts for [`Settings::set`], which takes each of them.
    options: Vec<(String, String)>,
}

impl ClientSettings {
    /// Where a client that has settings for many servers keeps ours.
    pub const SECTION: &str = "shaderc-rs";

    /// Gives a message for each value that is left out.
    pub fn read(json: &Value) -> (Self, Vec<String>) {
        let section = json.get(Self::SECTION).unwrap_or(json);
        let (mut read, mut problems) = (Self::default(), Vec::new());
        for (name, value) in section.get("options").and_then(Value::as_object).into_iter().flatten() {
            for text in texts(name, value) {
                if name == "stage" {
                    read.stage = ShaderKind::from_name(&text);
                    problems.extend(read.stage.is_none().then(|| format!("`{text}` is not a stage")));
                } else if let Err(shaderc_rs::Error::ParseError(problem)) = Settings::default().set(name, &text) {
                    problems.push(problem);
                } else {
                    read.options.push((name.clone(), text));
                }
            }
        }
        (read, problems)
    }

    pub fn names_dialect(&self) -> bool {
        self.has("dialect") || self.has("target-env")
    }

    fn has(&self, option: &str) -> bool {
        self.options.iter().any(|(name, _)| name == option)
    }

    /// The client's options on top of each dialect's, unless they say which it is.
    pub fn candidates(&self, dialects: &[Dialect], folders: &[PathBuf]) -> Vec<Arc<Settings>> {
        let dialects = if self.names_dialect() { &[Dialect::Vulkan] } else { dialects };
        dialects.iter().map(|dialect| Arc::new(self.apply(inference::settings(*dialect), folders))).collect()
    }

    fn apply(&self, mut settings: Settings, folders: &[PathBuf]) -> Settings {
        let mut set = |name: &str, text: &str| settings.set(name, text).expect("the value was tried when it was read");
        for (name, text) in &self.options {
            if name == "include" && !folders.is_empty() {
                folders.iter().for_each(|folder| set(name, &folder.join(text).to_string_lossy()));
            } else {
                set(name, text);
            }
        }
        if !self.has("include") {
            folders.iter().for_each(|folder| set("include", &folder.to_string_lossy()));
        }
        settings
    }
}

/// A value as the texts that [`Settings::set`] takes, one after another.
fn texts(name: &str, value: &Value) -> Vec<String> {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let is_one_list = options::find(name).is_some_and(|row| matches!(row.value, options::Value::Words { .. }));
    let pair = |(key, value): (&String, &Value)| match value {
        Value::Bool(false) => None,
        Value::Bool(true) => Some(format!("{key}=1")),
        _ => Some(format!("{key}={}", plain(value))),
    };
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) if is_one_list => vec![items.iter().map(plain).collect::<Vec<_>>().join(",")],
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(pairs) => pairs.iter().filter_map(pair).collect(),
        _ => vec![plain(value)],
    }
}

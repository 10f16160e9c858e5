//! glslang's resource limits, and its `.conf` files.

use crate::{Error, Limit, Result, Settings};

/// Where glslang's defaults are not glslc's.
const OWN_DEFAULTS: &[(Limit, i32)] = &[
    (Limit::MaxLights, 32),
    (Limit::MaxTextureUnits, 32),
    (Limit::MaxTextureCoords, 32),
    (Limit::MaxVertexAttribs, 64),
    (Limit::MaxVaryingFloats, 64),
    (Limit::MaxVertexTextureImageUnits, 32),
    (Limit::MaxTextureImageUnits, 32),
    (Limit::MaxFragmentUniformComponents, 4096),
    (Limit::MaxDrawBuffers, 32),
    (Limit::MaxVertexUniformVectors, 128),
    (Limit::MaxVaryingVectors, 8),
    (Limit::MaxFragmentUniformVectors, 16),
    (Limit::MaxComputeUniformComponents, 1024),
    (Limit::MaxGeometryUniformComponents, 1024),
    (Limit::MaxGeometryVaryingComponents, 64),
    (Limit::MaxFragmentAtomicCounterBuffers, 1),
    (Limit::MaxAtomicCounterBufferSize, 16384),
];

/// What a device of GLSL ES 1.00 may lack. All of it is allowed here, whatever a file says.
const ES_FREEDOMS: [&str; 9] = [
    "nonInductiveForLoops",
    "whileLoops",
    "doWhileLoops",
    "generalUniformIndexing",
    "generalAttributeMatrixVectorIndexing",
    "generalVaryingIndexing",
    "generalSamplerIndexing",
    "generalVariableIndexing",
    "generalConstantMatrixVectorIndexing",
];

/// The value that glslang gives a limit.
pub fn default_limit(limit: Limit) -> i32 {
    OWN_DEFAULTS.iter().find(|(own, _)| *own == limit).map_or(limit.default_value(), |&(_, value)| value)
}

/// The default settings, with glslang's limits.
pub fn default_settings() -> Settings {
    let mut settings = Settings::default();
    for &(limit, value) in OWN_DEFAULTS {
        settings.frontend.limits.set(limit, value);
    }
    settings
}

/// The default limits as a `.conf` file.
pub fn configuration() -> String {
    let limits = Limit::ALL.iter().map(|&limit| format!("{} {}\n", limit.name(), default_limit(limit)));
    limits.chain(ES_FREEDOMS.iter().map(|name| format!("{name} 1\n"))).collect()
}

/// What a name in a `.conf` file stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConfigurationKey {
    /// A number.
    Limit(Limit),
    /// A switch, by its place in glslang's `TLimits`.
    EsFreedom(usize),
}

/// Applies a `.conf` file: names and numbers between white space. It returns a warning for each pair that has no effect.
pub fn read_configuration(settings: &mut Settings, text: &str) -> Result<Vec<String>> {
    visit_configuration(text, |key, value| {
        if let ConfigurationKey::Limit(limit) = key {
            settings.frontend.limits.set(limit, value);
        }
    })
}

/// As [`read_configuration`], but gives each pair to `set`.
pub fn visit_configuration(text: &str, mut set: impl FnMut(ConfigurationKey, i32)) -> Result<Vec<String>> {
    let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
    let mut warnings = Vec::new();
    while let Some(name) = words.next() {
        let value = words.next().and_then(|value| value.parse().ok());
        let value = value.ok_or_else(|| Error::ParseError(format!("the limit `{name}` needs a number after it")))?;
        if let Some(limit) = crate::options::limit_named(name) {
            set(ConfigurationKey::Limit(limit), value);
        } else if let Some(index) = ES_FREEDOMS.iter().position(|&freedom| freedom == name) {
            set(ConfigurationKey::EsFreedom(index), value);
            if value == 0 {
                warnings.push(format!("`{name} 0` is not enforced"));
            }
        } else {
            warnings.push(format!("`{name}` is not a limit"));
        }
    }
    Ok(warnings)
}

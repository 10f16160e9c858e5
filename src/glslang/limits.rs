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

/// The value that the settings give a limit.
pub fn limit(settings: &Settings, limit: Limit) -> i32 {
    settings.frontend.limits.get(limit)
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

/// Applies a `.conf` file: names and numbers between white space. It returns a warning for each pair that has no effect.
pub fn read_configuration(settings: &mut Settings, text: &str) -> Result<Vec<String>> {
    let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
    let mut warnings = Vec::new();
    while let Some(name) = words.next() {
        let value = words.next().and_then(|value| value.parse().ok());
        let value = value.ok_or_else(|| Error::ParseError(format!("the limit `{name}` needs a number after it")))?;
        match crate::options::limit_named(name) {
            Some(limit) => settings.frontend.limits.set(limit, value),
            None if !ES_FREEDOMS.contains(&name) => warnings.push(format!("`{name}` is not a limit")),
            None if value == 0 => warnings.push(format!("`{name} 0` is not enforced")),
            None => {}
        }
    }
    Ok(warnings)
}

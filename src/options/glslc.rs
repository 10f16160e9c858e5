//! The flags whose values glslc writes in a way of its own, or checks with messages of its own.

use super::row::Applied;
use super::{Problem, parse_number};
use crate::settings::{BindingBase, DebugInfo};
use crate::{Limit, ResourceKind, Settings, ShaderKind, TargetEnv};

pub(super) fn read_define(settings: &mut Settings, flag: &str, text: &str) -> Applied {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    if name.is_empty() {
        return Err(format!("argument to '{flag}' is missing").into());
    }
    if name.starts_with("GL_") {
        return Err(format!("names beginning with 'GL_' cannot be defined: {flag}{text}").into());
    }
    settings.frontend.defines.set_or_remove(name, Some(value));
    Ok(())
}

/// Reads limits in the form of glslang's configuration files: names and numbers between white space. `flag` is for
/// messages.
pub fn read_limits(settings: &mut Settings, flag: &str, text: &str) -> Result<(), Problem> {
    let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
    while let Some(name) = words.next() {
        let limit = limit_named(name).ok_or_else(|| format!("{flag} error: invalid resource limit: {name}"))?;
        let value = words.next().ok_or_else(|| format!("{flag} error: missing value after limit: {name}"))?;
        let value = value.parse().map_err(|_| format!("{flag} error: invalid integer: {value}"))?;
        settings.frontend.limits.set(limit, value);
    }
    Ok(())
}

pub(crate) fn limit_named(name: &str) -> Option<Limit> {
    Limit::ALL.iter().copied().find(|limit| limit.name() == name)
}

pub(super) fn read_target_env(settings: &mut Settings, _: &str, text: &str) -> Applied {
    if text == "opengl_compat" {
        return Err("opengl_compat is no longer supported".to_owned().into());
    }
    let (env, version) = TargetEnv::from_name(text).ok_or(Problem::Expected("an environment"))?;
    settings.set_target_env(env, version as u32);
    Ok(())
}

/// `-g` does not undo a `-gVS` before it.
pub(super) fn read_debug(settings: &mut Settings, _: &str, _: &str) -> Applied {
    settings.debug_info = settings.debug_info.max(DebugInfo::Lines);
    Ok(())
}

/// As in GCC, the old prefix may hold a `=`.
pub(super) fn read_prefix_map(settings: &mut Settings, _: &str, text: &str) -> Applied {
    let (old, new) = text.rsplit_once('=').ok_or(Problem::Expected("OLD=NEW"))?;
    settings.prefix_map.push((old.to_owned(), new.to_owned()));
    Ok(())
}

pub(super) fn read_specializations(settings: &mut Settings, flag: &str, text: &str) -> Applied {
    for pair in text.split(',') {
        let malformed = || format!("'{pair}' in {flag} is not of the form ID=VALUE");
        let (id, value) = pair.split_once('=').ok_or_else(malformed)?;
        let id = parse_number(id.trim()).ok_or_else(malformed)?;
        settings.specialize(id, value.trim());
    }
    Ok(())
}

/// Reads `[STAGE] N`. The flag's name gives the kind of resource.
pub(super) fn read_binding_base(settings: &mut Settings, flag: &str, text: &str) -> Applied {
    let kind = match flag.trim_start_matches("-f").trim_end_matches("-binding-base") {
        "cbuffer" => ResourceKind::Buffer,
        "uav" => ResourceKind::UnorderedAccessView,
        name => ResourceKind::from_name(name).expect("the flag is named for a kind of resource"),
    };
    let staged = text.split_once(' ').and_then(|(stage, base)| Some((ShaderKind::from_name(stage)?, base)));
    let (stage, base) = match staged {
        Some((stage, base)) => (stage.named_stage(), base),
        None => (None, text),
    };
    let base = parse_number(base).ok_or_else(|| format!("invalid offset value {base} for {flag}"))?;
    settings.add_binding_base(BindingBase::new(stage, kind, base));
    Ok(())
}

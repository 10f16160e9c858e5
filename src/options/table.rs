//! Every option. A new one is a field of [`Settings`](crate::Settings) and a row here.

use hir::lints::{LINTS, LintSet};

use super::Value::{Number, Numbers, Pair, Switch, Word, Words};
use super::{Flag, Problem, Row, Section, Takes, glslc, parse_number};
use crate::settings::{BindingBase, DebugInfo};
use crate::{Freeze, OptimizationLevel, Pass, SpirvVersion, TargetEnv};

/// The table of options.
pub static SECTIONS: &[Section] = &[
    Section { title: "Source", applies_to_spirv: false, rows: SOURCE },
    Section { title: "Target", applies_to_spirv: false, rows: TARGET },
    Section { title: "Optimisation", applies_to_spirv: true, rows: OPTIMIZATION },
    Section { title: "Bindings and layout", applies_to_spirv: false, rows: BINDINGS },
    Section { title: "Other languages", applies_to_spirv: true, rows: TRANSLATION },
    Section { title: "Messages", applies_to_spirv: true, rows: MESSAGES },
];

const SOURCE: &[Row] = &[
    Row {
        name: "defines",
        value: Pair {
            example: "LIGHTS=4",
            apply: |settings, name, value| {
                settings.frontend.defines.set_or_remove(name, value);
                Ok(())
            },
        },
        flags: &[Flag::attached("-D", "NAME[=VALUE]", "Define a macro; with no value it is empty")
            .read_by(glslc::read_define)],
    },
    Row {
        name: "preamble",
        value: Word {
            expected: "text",
            example: "#undef VULKAN",
            apply: |settings, text| {
                settings.frontend.defines.append(text);
                Some(())
            },
        },
        flags: &[Flag::attached("-fpreamble", "TEXT", "Read this after #version and the macros defined so far")],
    },
    #[cfg(feature = "files")]
    Row {
        name: "include",
        value: super::Value::Path(|settings, path| {
            settings.files.get_or_insert_default().directories.push(path.into())
        }),
        flags: &[Flag::either("-I", "DIR", "Look for includes here too")],
    },
    Row {
        name: "dialect",
        value: Word {
            expected: "vulkan, opengl, opengl-es, webgl or shadertoy",
            example: "opengl",
            apply: |settings, text| {
                settings.frontend.dialect = crate::Dialect::from_name(text)?;
                Some(())
            },
        },
        flags: &[Flag::either(
            "--dialect",
            "DIALECT",
            "Whose GLSL it is: vulkan (the default), opengl, opengl-es, webgl or shadertoy",
        )],
    },
    Row {
        name: "std",
        value: Word {
            expected: "a version, such as \"450\"",
            example: "310es",
            apply: |settings, text| {
                settings.frontend.forced_version = Some(frontend::parse_version_profile(text)?);
                Some(())
            },
        },
        flags: &[Flag::attached("-std", "VERSION", "Override #version, as in 450, 460core or 310es")],
    },
    Row {
        name: "limits",
        value: Numbers {
            example: "MaxDrawBuffers=4",
            apply: |settings, name, number| {
                let limit = glslc::limit_named(name).ok_or_else(|| format!("`{name}` is not a limit"))?;
                settings.frontend.limits.set(limit, number.try_into().or(Err(Problem::OUT_OF_RANGE))?);
                Ok(())
            },
        },
        flags: &[Flag::attached("-flimit", "'NAME N ...'", "Change resource limits").read_by(glslc::read_limits)],
    },
    Row {
        name: "vulkan-rules-relaxed",
        value: Switch(|settings, on| settings.frontend.relaxed_vulkan_rules = on),
        flags: &[Flag::switch("-fvulkan-rules-relaxed", "Gather loose uniforms and atomic counters in blocks")],
    },
];

const TARGET: &[Row] = &[
    Row {
        name: "target-env",
        value: Word {
            expected: "vulkan1.0 to vulkan1.4, or opengl",
            example: "vulkan1.2",
            apply: |settings, text| {
                let (env, version) = TargetEnv::from_name(text)?;
                settings.set_target_env(env, version as u32);
                Some(())
            },
        },
        flags: &[Flag::attached("--target-env", "ENV", "vulkan1.0 (the default) to vulkan1.4, or opengl")
            .read_by(glslc::read_target_env)],
    },
    Row {
        name: "target-spv",
        value: Word {
            expected: "spv1.0 to spv1.6",
            example: "spv1.4",
            apply: |settings, text| {
                settings.set_target_spirv(SpirvVersion::from_name(text)?);
                Some(())
            },
        },
        flags: &[Flag::attached(
            "--target-spv",
            "VERSION",
            "spv1.0 to spv1.6; by default the newest that the environment takes",
        )],
    },
    Row {
        name: "entry-point-name",
        value: Word {
            expected: "a name",
            example: "vertex_main",
            apply: |settings, name| {
                settings.entry_point_name = Some(name.to_owned());
                (!name.is_empty() && !name.contains('\0')).then_some(())
            },
        },
        flags: &[Flag::attached("-fentry-point-name", "NAME", "What the module calls `main`")],
    },
    Row {
        name: "omit-source",
        value: Switch(|settings, on| settings.omits_source = on),
        flags: &[Flag::switch("-fomit-source", "Leave the source text out of debug information")],
    },
    Row {
        name: "invert-y",
        value: Switch(|settings, on| settings.invert_y = on),
        flags: &[Flag::switch("-finvert-y", "Negate gl_Position.y")],
    },
    Row {
        name: "nan-clamp",
        value: Switch(|settings, on| settings.nan_clamp = on),
        flags: &[Flag::switch("-fnan-clamp", "Make min, max and clamp prefer the operand that is not NaN")],
    },
    Row {
        name: "file-prefix-map",
        value: Pair {
            example: "/home/me=.",
            apply: |settings, old, new| {
                settings.prefix_map.push((old.to_owned(), new.ok_or(Problem::Expected("a path"))?.to_owned()));
                Ok(())
            },
        },
        flags: &[Flag::attached("-ffile-prefix-map", "OLD=NEW", "Replace the start of paths in debug information")
            .read_by(glslc::read_prefix_map)],
    },
];

const OPTIMIZATION: &[Row] = &[
    Row {
        name: "optimize",
        value: Word {
            expected: "none, size or performance",
            example: "size",
            apply: |settings, text| {
                settings.level = OptimizationLevel::from_name(text)?;
                Some(())
            },
        },
        flags: &[
            Flag::meaning("-O", "performance", "Optimise for speed"),
            Flag::meaning("-Os", "size", "Optimise for size"),
            Flag::meaning("-O0", "none", "Do not optimise (the default)"),
        ],
    },
    Row {
        name: "debug",
        value: Word {
            expected: "none, lines or full",
            example: "full",
            apply: |settings, text| {
                settings.debug_info = DebugInfo::from_name(text)?;
                Some(())
            },
        },
        flags: &[
            Flag::meaning("-g", "lines", "Keep names, source text and line numbers").read_by(glslc::read_debug),
            Flag::meaning(
                "-gVS",
                "full",
                "As -g, and for GLSL the functions, scopes, types and variables that debuggers step through",
            ),
        ],
    },
    Row {
        name: "preserve-bindings",
        value: Switch(|settings, on| settings.preserve_bindings = on),
        flags: &[Flag::switch("-fpreserve-bindings", "Keep unused descriptors")],
    },
    Row {
        name: "preserve-names",
        value: Switch(|settings, on| settings.preserve_names = on),
        flags: &[Flag::switch("-fpreserve-names", "Keep the interface's names")],
    },
    Row {
        name: "preserve-interface",
        value: Switch(|settings, on| settings.preserve_interface = on),
        flags: &[Flag::switch("-fpreserve-interface", "Keep unused inputs")],
    },
    Row {
        name: "preserve-spec-constants",
        value: Switch(|settings, on| settings.preserve_spec_constants = on),
        flags: &[Flag::switch("-fpreserve-spec-constants", "Keep unused specialization constants")],
    },
    Row {
        name: "strip-debug",
        value: Switch(|settings, on| settings.strips_debug = on),
        flags: &[Flag::switch("--strip-debug", "Drop names and all debug information, at any level")],
    },
    Row {
        name: "strip-nonsemantic",
        value: Switch(|settings, on| settings.strips_non_semantic = on),
        flags: &[Flag::switch("--strip-nonsemantic", "Drop every non-semantic instruction")],
    },
    Row {
        name: "canonical-ids",
        value: Switch(|settings, on| settings.has_canonical_ids = on),
        flags: &[Flag::switch("--canonicalize-ids", "Number ids so that modules compress well together")],
    },
    Row {
        name: "specialize",
        value: Pair {
            example: "3=16",
            apply: |settings, id, value| {
                let id = parse_number(id).ok_or_else(|| format!("`{id}` is not the number of a constant"))?;
                settings.specialize(id, value.unwrap_or("false"));
                Ok(())
            },
        },
        flags: &[Flag::either("--specialize", "ID=VALUE,...", "Set the defaults of specialization constants")
            .read_by(glslc::read_specializations)],
    },
    Row {
        name: "freeze",
        value: Word {
            expected: "none, given or all",
            example: "all",
            apply: |settings, text| {
                settings.freeze = Freeze::from_name(text)?;
                Some(())
            },
        },
        flags: &[
            Flag::meaning("--freeze", "given", "Make the constants that --specialize sets ordinary ones"),
            Flag::meaning("--freeze-all", "all", "Make all specialization constants ordinary ones"),
        ],
    },
    Row {
        name: "passes",
        value: Words {
            example: "inline,dce",
            apply: |settings, names| {
                settings.passes = Some(passes_named(names)?);
                Ok(())
            },
        },
        flags: &[Flag::either("--passes", "PASS,...", "Run only these passes, listed below")],
    },
    Row {
        name: "split-samplers",
        value: Number(|settings, offset| settings.split_samplers = Some(offset)),
        flags: &[Flag::new(
            "-fsplit-samplers",
            Takes::Optional { placeholder: "N", means: "100" },
            "Split each combined sampler into a texture, and a sampler N bindings higher (100 by default)",
        )],
    },
    Row {
        name: "max-id-bound",
        value: Number(|settings, bound| settings.max_id_bound = Some(bound)),
        flags: &[Flag::attached("-fmax-id-bound", "N", "Fail if the optimised module needs ids from N up")],
    },
];

const _: () = assert!(crate::DEFAULT_SAMPLER_OFFSET == 100, "-fsplit-samplers spells the default out");

const BINDINGS: &[Row] = &[
    Row {
        name: "auto-bind-uniforms",
        value: Switch(|settings, on| settings.frontend.auto_bind_uniforms = on),
        flags: &[Flag::switch("-fauto-bind-uniforms", "Number the resources that have no binding")],
    },
    Row {
        name: "auto-map-locations",
        value: Switch(|settings, on| settings.frontend.auto_map_locations = on),
        flags: &[Flag::switch("-fauto-map-locations", "Number the stage variables that have no location")],
    },
    Row {
        name: "auto-combined-image-sampler",
        value: Switch(|settings, on| settings.auto_combined_image_sampler = on),
        flags: &[Flag::switch(
            "-fauto-combined-image-sampler",
            "Drop samplers and make each texture a combined image sampler",
        )],
    },
    Row {
        name: "binding-bases",
        value: Numbers {
            example: "texture=10",
            apply: |settings, name, base| {
                let kinds = "ubo, ssbo, texture, sampler, image, combined or acceleration";
                let shift = BindingBase::from_key(name, base.try_into().or(Err(Problem::OUT_OF_RANGE))?);
                settings.add_binding_base(shift.ok_or_else(|| format!("`{name}` is not {kinds}"))?);
                Ok(())
            },
        },
        flags: &[
            binding_base("-fubo-binding-base", "Shift the bindings of uniform blocks"),
            binding_base("-fcbuffer-binding-base", "The same"),
            binding_base("-fssbo-binding-base", "Shift those of storage blocks"),
            binding_base("-ftexture-binding-base", "Shift those of textures"),
            binding_base("-fsampler-binding-base", "Shift those of samplers"),
            binding_base("-fimage-binding-base", "Shift those of storage images"),
            binding_base("-fuav-binding-base", "Has no effect on GLSL"),
        ],
    },
    Row {
        name: "hlsl-offsets",
        value: Switch(|settings, on| settings.frontend.hlsl_offsets = on),
        flags: &[Flag::switch("-fhlsl-offsets", "Pack block members by HLSL's rules")],
    },
];

const SHADER_MODELS: [&str; 10] = ["6.0", "6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8", "6.9"];
const MSL_VERSIONS: [&str; 9] = ["2.0", "2.1", "2.2", "2.3", "2.4", "3.0", "3.1", "3.2", "4.0"];

const TRANSLATION: &[Row] = &[
    Row {
        name: "entry-point",
        value: Word {
            expected: "a name",
            example: "main",
            apply: |settings, name| {
                settings.translation.entry_point = Some(name.to_owned());
                Some(())
            },
        },
        flags: &[Flag::either("--entry-point", "NAME", "The one to translate, of a module that has several")],
    },
    Row {
        name: "slots",
        value: Pair {
            example: "albedo=1:4",
            apply: |settings, resource, place| {
                let place = place.and_then(|place| place.parse().ok());
                let place = place.ok_or(Problem::Expected("RESOURCE=INDEX or RESOURCE=SPACE:INDEX"))?;
                settings.translation.slots.push(translate::SlotChoice { resource: resource.to_owned(), place });
                Ok(())
            },
        },
        flags: &[Flag::either(
            "--slot",
            "RESOURCE=[SPACE:]INDEX",
            "Bind the resource of this name, or SET:BINDING, here",
        )],
    },
    Row {
        name: "push-constants",
        value: Word {
            expected: "\"INDEX\" or \"SPACE:INDEX\"",
            example: "3:0",
            apply: |settings, text| {
                settings.translation.push_constants = Some(text.parse().ok()?);
                Some(())
            },
        },
        flags: &[Flag::either(
            "--push-constants",
            "[SPACE:]INDEX",
            "Bind the buffer that holds the push constants here",
        )],
    },
    Row {
        name: "flip-y",
        value: Switch(|settings, on| settings.translation.flips_y = on),
        flags: &[Flag::switch("--flip-y", "Negate gl_Position.y in a translation")],
    },
    Row {
        name: "depth-range",
        value: Word {
            expected: "zero-to-one or minus-one-to-one",
            example: "minus-one-to-one",
            apply: |settings, text| {
                settings.translation.depth_range = Some(text.parse().ok()?);
                Some(())
            },
        },
        flags: &[Flag::either(
            "--depth-range",
            "RANGE",
            "Convert gl_Position.z to zero-to-one or minus-one-to-one, from the other",
        )],
    },
    Row {
        name: "shader-model",
        value: Word {
            expected: "\"6.0\" to \"6.9\"",
            example: "6.6",
            apply: |settings, text| {
                settings.translation.shader_model = SHADER_MODELS.iter().find(|known| **known == text)?.parse().ok()?;
                Some(())
            },
        },
        flags: &[Flag::either("--shader-model", "VERSION", "What HLSL may use: 6.0 to 6.9, by default 6.2")],
    },
    Row {
        name: "msl-version",
        value: Word {
            expected: "a version of MSL from \"2.0\" to \"4.0\"",
            example: "3.0",
            apply: |settings, text| {
                settings.translation.msl_version = MSL_VERSIONS.iter().find(|known| **known == text)?.parse().ok()?;
                Some(())
            },
        },
        flags: &[Flag::either("--msl-version", "VERSION", "What MSL may use: 2.0 to 4.0, by default 2.4")],
    },
];

const MESSAGES: &[Row] = &[
    Row {
        name: "suppress-warnings",
        value: Switch(|settings, on| settings.suppress_warnings = on),
        flags: &[Flag::switch("-w", "Drop warnings")],
    },
    Row {
        name: "warnings-as-errors",
        value: Switch(|settings, on| settings.warnings_as_errors = on),
        flags: &[Flag::switch("-Werror", "Make warnings errors")],
    },
    Row {
        name: "all-warnings",
        value: Switch(|settings, on| settings.frontend.all_warnings = on),
        flags: &[Flag::switch("-Wall", "Also warn of unused and uninitialised variables")],
    },
    Row {
        name: "lints",
        value: Switch(|settings, on| settings.frontend.lints.defaults = Some(on)),
        flags: &[Flag::switch("-Wlints", "Also warn of code that is probably wrong")],
    },
    Row {
        name: "allow-lints",
        value: Words {
            example: "missing-return,reversed-bounds",
            apply: |settings, names| add_lints(&mut settings.frontend.lints.allowed, names),
        },
        flags: &[Flag::either("--allow-lints", "NAMES", "Do not run these lints")],
    },
    Row {
        name: "warn-lints",
        value: Words {
            example: "missing-return,reversed-bounds",
            apply: |settings, names| add_lints(&mut settings.frontend.lints.warned, names),
        },
        flags: &[Flag::either("--warn-lints", "NAMES", "Run these lints, or all, even if they are off by default")],
    },
];

fn add_lints(set: &mut LintSet, names: &[&str]) -> Result<(), Problem> {
    for name in names {
        let known = || LINTS.iter().map(|lint| lint.name).collect::<Vec<_>>().join(", ");
        *set =
            set.with(LintSet::named(name).ok_or_else(|| format!("no lint is named `{name}`; there are {}", known()))?);
    }
    Ok(())
}

const fn binding_base(name: &'static str, help: &'static str) -> Flag {
    Flag::staged(name, "[STAGE] N", help).read_by(glslc::read_binding_base)
}

/// The passes of these names. `all` alone stands for every one.
pub fn passes_named(names: &[&str]) -> Result<Vec<Pass>, Problem> {
    if names == ["all"] {
        return Ok(Pass::ALL.to_vec());
    }
    names.iter().map(|name| name.parse::<Pass>().map_err(|error| error.to_string().into())).collect()
}

//! The version, stage, API and extensions under which a probe is compiled.

use frontend::catalogue::Availability;
use frontend::extensions::Extension::{self, *};
use hir::{Client, Stage, Stages, Version};

use crate::shader::{Shader, Target};

const fn desktop(number: u16) -> Version {
    Version { number, es: false }
}

pub const LATEST: Version = desktop(460);
pub const LATEST_ES: Version = Version { number: 320, es: true };

/// The versions that compile to SPIR-V, by profile and newest first.
const DESKTOP: [u16; 10] = [460, 450, 440, 430, 420, 410, 400, 330, 150, 140];
const ES: [u16; 2] = [320, 310];
const FIRST_FOR_OPENGL: u16 = 330;

pub fn versions() -> impl Iterator<Item = Version> {
    DESKTOP.map(desktop).into_iter().chain(ES.map(|number| Version { number, es: true }))
}

/// Each stage with its file extension and the layout that it must state. A row is at home in the first that has it.
const STAGES: [(Stage, &str, &str); 14] = [
    (Stage::Fragment, "frag", ""),
    (Stage::Compute, "comp", "layout(local_size_x = 4) in;"),
    (Stage::Vertex, "vert", ""),
    (Stage::Geometry, "geom", "layout(points) in; layout(points, max_vertices = 1) out;"),
    (Stage::TessEvaluation, "tese", "layout(triangles) in;"),
    (Stage::TessControl, "tesc", "layout(vertices = 3) out;"),
    (Stage::Mesh, "mesh", "layout(local_size_x = 4) in; layout(max_vertices = 3, max_primitives = 1) out;"),
    (Stage::Task, "task", "layout(local_size_x = 4) in;"),
    (Stage::RayGeneration, "rgen", ""),
    (Stage::ClosestHit, "rchit", ""),
    (Stage::AnyHit, "rahit", ""),
    (Stage::Intersection, "rint", ""),
    (Stage::Miss, "rmiss", ""),
    (Stage::Callable, "rcall", ""),
];

pub fn stages() -> impl Iterator<Item = Stage> {
    STAGES.into_iter().map(|row| row.0)
}

/// Whether the extension is written for this profile. Both compilers let a shader name the other profile's too.
pub fn suits(extension: Extension, version: Version) -> bool {
    let name = extension.name();
    match version.es {
        true => !name.starts_with("GL_ARB_") && !name.starts_with("GL_AMD_") && extension != NV_gpu_shader5,
        false => extension.defines_macro(LATEST) || !extension.defines_macro(LATEST_ES),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Context {
    pub version: Version,
    pub stage: Stage,
    pub client: Client,
    pub extensions: Vec<Extension>,
    /// What a mesh shader puts out.
    pub primitive: &'static str,
    /// Whether the layout that the stage needs is written for the probe.
    pub states_layout: bool,
}

impl Context {
    /// With the extension, if any, without which the version lacks the stage.
    pub fn new(version: Version, stage: Stage, client: Client, extensions: &[Extension]) -> Context {
        let is_before = |desktop: u16, es: u16| version.number < if version.es { es } else { desktop };
        let for_stage = match stage {
            Stage::Compute if is_before(430, 310) => Some(ARB_compute_shader),
            Stage::Geometry if is_before(0, 320) => Some(EXT_geometry_shader),
            Stage::TessControl | Stage::TessEvaluation if is_before(0, 320) => Some(EXT_tessellation_shader),
            Stage::TessControl | Stage::TessEvaluation if is_before(400, 0) => Some(ARB_tessellation_shader),
            Stage::Task | Stage::Mesh if !extensions.contains(&NV_mesh_shader) => Some(EXT_mesh_shader),
            _ if stage.is_in(Stages::RAY_TRACING) && !extensions.contains(&NV_ray_tracing) => Some(EXT_ray_tracing),
            _ => None,
        };
        let context =
            Context { version, stage, client, extensions: Vec::new(), primitive: "triangles", states_layout: true };
        context.with(extensions).with(for_stage.as_slice())
    }

    pub fn with(mut self, extensions: &[Extension]) -> Context {
        self.extensions.extend(extensions);
        self.extensions.sort_by_key(|&extension| extension as usize);
        self.extensions.dedup();
        self
    }

    /// Whether a shader can be written for it at all.
    pub fn exists(&self) -> bool {
        let Context { version, stage, .. } = *self;
        let first_desktop = match stage {
            Stage::Vertex | Stage::Fragment => 140,
            Stage::Geometry | Stage::TessControl | Stage::TessEvaluation => 150,
            Stage::Compute => 420,
            Stage::Task | Stage::Mesh => 450,
            _ => 460,
        };
        let has_stage = if version.es { !stage.is_in(Stages::RAY_TRACING) } else { version.number >= first_desktop };
        let has_version = self.client == Client::Vulkan || !version.es && version.number >= FIRST_FOR_OPENGL;
        let spirv = if self.client == Client::Vulkan { (1, 6) } else { (1, 0) };
        let target = hir::Target { client: self.client, spirv, ..Default::default() };
        let may_enable = |&extension: &Extension| extension.check_directive(version, stage, target).is_ok();
        has_stage && has_version && self.extensions.iter().all(may_enable)
    }

    pub fn meets(&self, conditions: &[Availability]) -> bool {
        let mut enabled = self.extensions.clone();
        let mut next = 0;
        while let Some(&extension) = enabled.get(next) {
            enabled.extend(extension.implies());
            next += 1;
        }
        conditions.iter().all(|condition| condition.holds(self.version, self.stage, self.client, &enabled))
    }

    /// A shader with `text` after the lines that set it up.
    pub fn shader(&self, text: &str) -> Shader {
        let target = if self.client == Client::Vulkan { Target::ALL[3] } else { Target::OPENGL };
        Shader { name: format!("probe.{}", self.stage_row().1), text: self.header() + text, target }
    }

    fn stage_row(&self) -> (Stage, &'static str, &'static str) {
        STAGES.into_iter().find(|row| row.0 == self.stage).expect("each stage has a row")
    }

    pub fn header(&self) -> String {
        let mut text = format!("#version {}{}\n", self.version.number, if self.version.es { " es" } else { "" });
        for extension in &self.extensions {
            text += &format!("#extension {} : require\n", extension.name());
        }
        if self.version.es {
            text += "precision highp float; precision highp int;\n";
        }
        if !self.states_layout {
            return text;
        }
        text += self.stage_row().2;
        if self.stage == Stage::Mesh {
            text += &format!("layout({}) out;", self.primitive);
        }
        let khr = (KHR_compute_shader_derivatives, "KHR", Stages::WORKGROUP);
        for (extension, vendor, stages) in [khr, (NV_compute_shader_derivatives, "NV", Stages::COMPUTE)] {
            if self.extensions.contains(&extension) && self.stage.is_in(stages) {
                text += &format!("layout(derivative_group_linear{vendor}) in;");
            }
        }
        text + "\n"
    }
}

/// As in `310es frag Vulkan GL_EXT_multiview`.
impl std::fmt::Display for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let profile = if self.version.es { "es" } else { "" };
        write!(f, "{}{profile} {} {:?}", self.version.number, self.stage_row().1, self.client)?;
        self.extensions.iter().try_for_each(|extension| write!(f, " {}", extension.name()))
    }
}

/// The ways to have every condition's extension: none, or one of each that lists some.
fn extension_choices(conditions: &[Availability]) -> Vec<Vec<Extension>> {
    let mut choices = vec![Vec::new()];
    for condition in conditions {
        for choice in choices.clone() {
            choices.extend(
                condition
                    .extensions
                    .iter()
                    .filter(|it| !it.is_only_for_opengl())
                    .map(|&extension| [&choice[..], &[extension]].concat()),
            );
        }
    }
    choices
}

/// The newest version that meets the conditions, with the fewest extensions.
pub fn home(conditions: &[Availability], client: Client) -> Option<Context> {
    let choices = extension_choices(conditions);
    for version in versions() {
        for stage in stages() {
            for choice in choices.iter().filter(|choice| choice.iter().all(|&it| suits(it, version))) {
                let context = Context::new(version, stage, client, choice);
                if context.exists() && context.meets(conditions) {
                    return Some(context);
                }
            }
        }
    }
    None
}

/// The contexts on both sides of each edge of the conditions: `home` in every stage and for the other API, and with
/// each choice of extensions in the newest versions and in those where the answer changes.
pub fn edges(conditions: &[Availability], home: &Context) -> Vec<Context> {
    let choices = extension_choices(conditions);
    let is_chosen = |extension: &Extension| conditions.iter().any(|it| it.extensions.contains(extension));
    let chosen: Vec<Extension> = home.extensions.iter().copied().filter(is_chosen).collect();
    let mut contexts: Vec<_> = stages().map(|stage| Context::new(home.version, stage, home.client, &chosen)).collect();
    if conditions.iter().any(|condition| condition.client.is_some()) {
        let other = if home.client == Client::Vulkan { Client::OpenGl } else { Client::Vulkan };
        contexts.push(Context::new(home.version, home.stage, other, &chosen));
    }
    for choice in &choices {
        for es in [false, true] {
            let suitable = versions().filter(|&it| it.es == es && choice.iter().all(|&extension| suits(extension, it)));
            let mut line: Vec<_> = suitable.map(|it| Context::new(it, home.stage, home.client, choice)).collect();
            line.retain(Context::exists);
            for run in line.chunk_by(|newer, older| newer.meets(conditions) == older.meets(conditions)) {
                contexts.extend([run[0].clone(), run[run.len() - 1].clone()]);
            }
        }
    }
    let mut distinct = Vec::new();
    for context in contexts {
        if context.exists() && !distinct.contains(&context) {
            distinct.push(context);
        }
    }
    distinct
}

//! What a shader is written in and compiled for.

/// The language of a `#version` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    pub number: u16,
    pub es: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Client {
    #[default]
    Vulkan,
    OpenGl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub client: Client,
    /// The API's major and minor version.
    pub client_version: (u8, u8),
    /// SPIR-V's major and minor version.
    pub spirv: (u8, u8),
}

impl Default for Target {
    fn default() -> Self {
        Target { client: Client::Vulkan, client_version: (1, 0), spirv: (1, 0) }
    }
}

impl Target {
    pub fn is_vulkan(self) -> bool {
        self.client == Client::Vulkan
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Task,
    Mesh,
}

impl Stage {
    /// The stage in prose, as in "a fragment shader".
    pub fn description(self) -> &'static str {
        match self {
            Stage::Vertex => "vertex",
            Stage::TessControl => "tessellation control",
            Stage::TessEvaluation => "tessellation evaluation",
            Stage::Geometry => "geometry",
            Stage::Fragment => "fragment",
            Stage::Compute => "compute",
            Stage::RayGeneration => "ray generation",
            Stage::Intersection => "intersection",
            Stage::AnyHit => "any-hit",
            Stage::ClosestHit => "closest-hit",
            Stage::Miss => "miss",
            Stage::Callable => "callable",
            Stage::Task => "task",
            Stage::Mesh => "mesh",
        }
    }

    #[inline]
    pub const fn is_in(self, stages: Stages) -> bool {
        stages.bits() & (1 << self as u16) != 0
    }
}

bitflags::bitflags! {
    /// A set of [`Stage`]s.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Stages: u16 {
        const VERTEX = 1 << Stage::Vertex as u16;
        const TESS_CONTROL = 1 << Stage::TessControl as u16;
        const TESS_EVALUATION = 1 << Stage::TessEvaluation as u16;
        const GEOMETRY = 1 << Stage::Geometry as u16;
        const FRAGMENT = 1 << Stage::Fragment as u16;
        const COMPUTE = 1 << Stage::Compute as u16;
        const RAY_GENERATION = 1 << Stage::RayGeneration as u16;
        const INTERSECTION = 1 << Stage::Intersection as u16;
        const ANY_HIT = 1 << Stage::AnyHit as u16;
        const CLOSEST_HIT = 1 << Stage::ClosestHit as u16;
        const MISS = 1 << Stage::Miss as u16;
        const CALLABLE = 1 << Stage::Callable as u16;
        const TASK = 1 << Stage::Task as u16;
        const MESH = 1 << Stage::Mesh as u16;

        const TESSELLATION = Self::TESS_CONTROL.bits() | Self::TESS_EVALUATION.bits();
        /// The classic stages before rasterisation.
        const VERTEX_PROCESSING = Self::VERTEX.bits() | Self::TESSELLATION.bits() | Self::GEOMETRY.bits();
        const WORKGROUP = Self::COMPUTE.bits() | Self::TASK.bits() | Self::MESH.bits();
        const HIT = Self::INTERSECTION.bits() | Self::ANY_HIT.bits() | Self::CLOSEST_HIT.bits();
        const RAY_TRACING = Self::RAY_GENERATION.bits() | Self::HIT.bits() | Self::MISS.bits() | Self::CALLABLE.bits();
    }
}

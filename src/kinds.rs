//! The small enumerations that settings take, and their names on a command line or in a manifest.

use frontend::StageChoice;
use hir::Stage;

/// The API that will load the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetEnv {
    /// Vulkan, the default.
    Vulkan,
    /// OpenGL 4.5 with `GL_ARB_gl_spirv`.
    OpenGL,
    /// OpenGL's compatibility profile, which SPIR-V does not support: compiling for it is an error.
    OpenGLCompat,
}

/// A version of a [`TargetEnv`], to pass as a `u32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum EnvVersion {
    /// Vulkan 1.0, which takes SPIR-V 1.0.
    Vulkan1_0 = vulkan_version(1, 0),
    /// Vulkan 1.1, which takes SPIR-V 1.3.
    Vulkan1_1 = vulkan_version(1, 1),
    /// Vulkan 1.2, which takes SPIR-V 1.5.
    Vulkan1_2 = vulkan_version(1, 2),
    /// Vulkan 1.3, which takes SPIR-V 1.6.
    Vulkan1_3 = vulkan_version(1, 3),
    /// Vulkan 1.4, which takes SPIR-V 1.6.
    Vulkan1_4 = vulkan_version(1, 4),
    /// OpenGL 4.5, which takes SPIR-V 1.0.
    OpenGL4_5 = 450,
    /// Not a version of any [`TargetEnv`]: compiling for it is an error.
    WebGPU,
}

/// Vulkan's `VK_MAKE_API_VERSION`.
const fn vulkan_version(major: u32, minor: u32) -> u32 {
    (major << 22) | (minor << 12)
}

impl TargetEnv {
    /// The environment and version that `--target-env` means by `name`, such as `vulkan1.2` or `opengl`.
    pub fn from_name(name: &str) -> Option<(TargetEnv, EnvVersion)> {
        Some(match name {
            "vulkan" | "vulkan1.0" => (Self::Vulkan, EnvVersion::Vulkan1_0),
            "vulkan1.1" => (Self::Vulkan, EnvVersion::Vulkan1_1),
            "vulkan1.2" => (Self::Vulkan, EnvVersion::Vulkan1_2),
            "vulkan1.3" => (Self::Vulkan, EnvVersion::Vulkan1_3),
            "vulkan1.4" => (Self::Vulkan, EnvVersion::Vulkan1_4),
            "opengl" | "opengl4.5" => (Self::OpenGL, EnvVersion::OpenGL4_5),
            _ => return None,
        })
    }
}

/// A version of SPIR-V, encoded as in a module's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum SpirvVersion {
    /// SPIR-V 1.0.
    V1_0 = 0x0001_0000,
    /// SPIR-V 1.1.
    V1_1 = 0x0001_0100,
    /// SPIR-V 1.2.
    V1_2 = 0x0001_0200,
    /// SPIR-V 1.3.
    V1_3 = 0x0001_0300,
    /// SPIR-V 1.4.
    V1_4 = 0x0001_0400,
    /// SPIR-V 1.5.
    V1_5 = 0x0001_0500,
    /// SPIR-V 1.6.
    V1_6 = 0x0001_0600,
}

impl SpirvVersion {
    /// Every version, oldest first.
    pub const ALL: [Self; 7] = [Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4, Self::V1_5, Self::V1_6];

    /// The version that `--target-spv` means by `name`, such as `spv1.3`.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.strip_prefix("spv1.")?.as_bytes() {
            [minor @ b'0'..=b'9'] => Self::ALL.get(usize::from(minor - b'0')).copied(),
            _ => None,
        }
    }

    pub(crate) fn major_and_minor(self) -> (u8, u8) {
        let [_, major, minor, _] = (self as u32).to_be_bytes();
        (major, minor)
    }
}

/// The language of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SourceLanguage {
    /// GLSL, the default.
    #[default]
    GLSL,
    /// HLSL, which is not supported: compiling it is an error.
    HLSL,
}

/// A kind of resource whose binding numbers can be shifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    /// Storage images and storage texel buffers.
    Image,
    /// Samplers with no texture.
    Sampler,
    /// Textures with no sampler.
    Texture,
    /// Uniform blocks.
    Buffer,
    /// Storage blocks.
    StorageBuffer,
    /// HLSL's unordered access views, which GLSL does not have.
    UnorderedAccessView,
}

impl ResourceKind {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match name {
            "ubo" => Some(Self::Buffer),
            "ssbo" => Some(Self::StorageBuffer),
            "texture" => Some(Self::Texture),
            "sampler" => Some(Self::Sampler),
            "image" => Some(Self::Image),
            _ => None,
        }
    }
}

/// What the optimiser aims for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OptimizationLevel {
    /// No optimisation, as `-O0`; the default.
    #[default]
    Zero,
    /// The smallest module, as `-Os`.
    Size,
    /// The fastest shader, as `-O`.
    Performance,
}

impl OptimizationLevel {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match name {
            "none" => Some(Self::Zero),
            "size" => Some(Self::Size),
            "performance" => Some(Self::Performance),
            _ => None,
        }
    }
}

impl ShaderKind {
    /// What a file's extension says, which for `sky.frag.glsl` is the one before the last.
    pub fn from_file_name(name: &str) -> Self {
        let name = name.strip_suffix(".glsl").unwrap_or(name);
        Self::from_extension(name.rsplit_once('.').map_or("", |(_, extension)| extension))
    }

    pub(crate) fn named_stage(self) -> Option<Stage> {
        match self.stage() {
            StageChoice::Forced(stage) | StageChoice::Default(stage) => Some(stage),
            StageChoice::FromSource => None,
        }
    }
}

macro_rules! shader_kinds {
    ($($forced:ident $default:ident $extension:literal $($long_name:literal)?,)*) => {
        /// A shader's stage, and whether `#pragma shader_stage` can change it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ShaderKind {
            $(#[doc = concat!("The stage of a `.", $extension, "` file, whatever the pragma says.")] $forced,)*
            $(#[doc = concat!("The stage of a `.", $extension, "` file, unless the pragma names another.")] $default,)*
            /// The stage that the pragma names.
            InferFromSource,
            /// Not GLSL, but SPIR-V assembly.
            SpirvAssembly,
        }

        impl ShaderKind {
            /// The stage that `-fshader-stage` means by `name`, such as `frag` or `fragment`.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($extension $(| $long_name)? => Some(Self::$forced),)*
                    _ => None,
                }
            }

            /// What a file's extension, such as `frag` or `spvasm`, says about it.
            pub fn from_extension(extension: &str) -> Self {
                match extension {
                    $($extension => Self::$default,)*
                    "spvasm" => Self::SpirvAssembly,
                    _ => Self::InferFromSource,
                }
            }

            pub(crate) fn stage(self) -> StageChoice {
                match self {
                    $(Self::$forced => StageChoice::Forced(Stage::$forced),)*
                    $(Self::$default => StageChoice::Default(Stage::$forced),)*
                    Self::InferFromSource | Self::SpirvAssembly => StageChoice::FromSource,
                }
            }
        }
    };
}

shader_kinds! {
    Vertex DefaultVertex "vert" "vertex",
    Fragment DefaultFragment "frag" "fragment",
    Compute DefaultCompute "comp" "compute",
    Geometry DefaultGeometry "geom" "geometry",
    TessControl DefaultTessControl "tesc" "tesscontrol",
    TessEvaluation DefaultTessEvaluation "tese" "tesseval",
    RayGeneration DefaultRayGeneration "rgen",
    AnyHit DefaultAnyHit "rahit",
    ClosestHit DefaultClosestHit "rchit",
    Miss DefaultMiss "rmiss",
    Intersection DefaultIntersection "rint",
    Callable DefaultCallable "rcall",
    Task DefaultTask "task",
    Mesh DefaultMesh "mesh",
}

//! Calls through the C interfaces of libshaderc, theirs or ours, of SPIRV-Tools and of SPIRV-Cross.

#![allow(unsafe_code, reason = "these are C interfaces")]

use std::ffi::{c_char, c_int, c_void};
use std::path::Path;

use libloading::{Error, Library};
use shaderc_rs::OptimizationLevel;
use shaderc_rs_benches::shortest;

use crate::Shader;

type Handle = *mut c_void;

/// Declares a struct that holds a library and some of its functions.
macro_rules! library {
    ($name:ident { $($function:ident($($parameter:ty),*) $(-> $result:ty)?;)* }) => {
        #[allow(non_snake_case, reason = "the names are the library's")]
        pub struct $name {
            $($function: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
            _library: Library,
        }

        impl $name {
            pub fn open(path: &Path) -> Result<Self, Error> {
                unsafe {
                    let library = Library::new(path)?;
                    Ok(Self { $($function: *library.get(stringify!($function).as_bytes())?,)* _library: library })
                }
            }
        }
    };
}

library!(Shaderc {
    shaderc_compiler_initialize() -> Handle;
    shaderc_compiler_release(Handle);
    shaderc_compile_options_initialize() -> Handle;
    shaderc_compile_options_set_optimization_level(Handle, c_int);
    shaderc_compile_options_release(Handle);
    shaderc_compile_into_spv(Handle, *const u8, usize, c_int, *const c_char, *const c_char, Handle) -> Handle;
    shaderc_result_get_compilation_status(Handle) -> c_int;
    shaderc_result_get_bytes(Handle) -> *const u32;
    shaderc_result_get_length(Handle) -> usize;
    shaderc_result_release(Handle);
});

impl Shaderc {
    pub fn time(&self, shader: &Shader, level: OptimizationLevel) -> Option<f64> {
        self.time_with(shader, level, |_| true)
    }

    /// The compile, and what `then` does with its words.
    pub fn time_with(&self, shader: &Shader, level: OptimizationLevel, then: impl Fn(&[u32]) -> bool) -> Option<f64> {
        let Shader { text, stage } = shader;
        let (kind, name) = (*stage as c_int, c"main".as_ptr());
        unsafe {
            let (compiler, options) =
                ((self.shaderc_compiler_initialize)(), (self.shaderc_compile_options_initialize)());
            (self.shaderc_compile_options_set_optimization_level)(options, level as c_int);
            let time = shortest(|| {
                let result =
                    (self.shaderc_compile_into_spv)(compiler, text.as_ptr(), text.len(), kind, name, name, options);
                let works = (self.shaderc_result_get_compilation_status)(result) == 0 && {
                    let count = (self.shaderc_result_get_length)(result) / size_of::<u32>();
                    then(std::slice::from_raw_parts((self.shaderc_result_get_bytes)(result), count))
                };
                (self.shaderc_result_release)(result);
                works
            });
            (self.shaderc_compile_options_release)(options);
            (self.shaderc_compiler_release)(compiler);
            time
        }
    }
}

library!(SpirvTools {
    spvOptimizerCreate(c_int) -> Handle;
    spvOptimizerRegisterPerformancePasses(Handle);
    spvOptimizerRun(Handle, *const u32, usize, *mut Handle, Handle) -> c_int;
    spvOptimizerDestroy(Handle);
    spvOptimizerOptionsCreate() -> Handle;
    spvOptimizerOptionsSetRunValidator(Handle, bool);
    spvOptimizerOptionsDestroy(Handle);
    spvBinaryDestroy(Handle);
});

const SPV_ENV_UNIVERSAL_1_6: c_int = 24;

impl SpirvTools {
    /// The optimiser alone: by default it would run the validator first.
    pub fn time(&self, words: &[u32]) -> Option<f64> {
        unsafe {
            let options = (self.spvOptimizerOptionsCreate)();
            (self.spvOptimizerOptionsSetRunValidator)(options, false);
            let time = shortest(|| {
                // A run uses up the optimiser's passes.
                let (optimizer, mut output) = ((self.spvOptimizerCreate)(SPV_ENV_UNIVERSAL_1_6), std::ptr::null_mut());
                (self.spvOptimizerRegisterPerformancePasses)(optimizer);
                let status = (self.spvOptimizerRun)(optimizer, words.as_ptr(), words.len(), &mut output, options);
                (self.spvBinaryDestroy)(output);
                (self.spvOptimizerDestroy)(optimizer);
                status == 0
            });
            (self.spvOptimizerOptionsDestroy)(options);
            time
        }
    }
}

library!(SpirvCross {
    spvc_context_create(*mut Handle) -> c_int;
    spvc_context_destroy(Handle);
    spvc_context_parse_spirv(Handle, *const u32, usize, *mut Handle) -> c_int;
    spvc_context_create_compiler(Handle, c_int, Handle, c_int, *mut Handle) -> c_int;
    spvc_compiler_create_compiler_options(Handle, *mut Handle) -> c_int;
    spvc_compiler_options_set_uint(Handle, c_int, u32) -> c_int;
    spvc_compiler_install_compiler_options(Handle, Handle) -> c_int;
    spvc_compiler_build_dummy_sampler_for_combined_images(Handle, *mut u32) -> c_int;
    spvc_compiler_build_combined_image_samplers(Handle) -> c_int;
    spvc_compiler_compile(Handle, *mut *const c_char) -> c_int;
});

/// A `spvc_backend`, with the `spvc_compiler_option` that sets its version.
#[derive(Clone, Copy, PartialEq)]
pub struct Backend {
    number: c_int,
    version_option: c_int,
    version: u32,
}

impl Backend {
    pub const GLSL_460: Backend = Backend { number: 1, version_option: 0x200_0008, version: 460 };
    pub const HLSL_62: Backend = Backend { number: 2, version_option: 0x400_000d, version: 62 };
}

const SPVC_CAPTURE_MODE_TAKE_OWNERSHIP: c_int = 1;

impl SpirvCross {
    pub fn translates(&self, words: &[u32], backend: Backend) -> bool {
        let [mut context, mut module, mut compiler, mut options] = [std::ptr::null_mut(); 4];
        let mode = SPVC_CAPTURE_MODE_TAKE_OWNERSHIP;
        unsafe {
            if (self.spvc_context_create)(&mut context) != 0 {
                return false;
            }
            let combines = |compiler| {
                (self.spvc_compiler_build_dummy_sampler_for_combined_images)(compiler, &mut 0) == 0
                    && (self.spvc_compiler_build_combined_image_samplers)(compiler) == 0
            };
            let works = (self.spvc_context_parse_spirv)(context, words.as_ptr(), words.len(), &mut module) == 0
                && (self.spvc_context_create_compiler)(context, backend.number, module, mode, &mut compiler) == 0
                && (self.spvc_compiler_create_compiler_options)(compiler, &mut options) == 0
                && (self.spvc_compiler_options_set_uint)(options, backend.version_option, backend.version) == 0
                && (self.spvc_compiler_install_compiler_options)(compiler, options) == 0
                && (backend != Backend::GLSL_460 || combines(compiler))
                && (self.spvc_compiler_compile)(compiler, &mut std::ptr::null()) == 0;
            (self.spvc_context_destroy)(context);
            works
        }
    }
}

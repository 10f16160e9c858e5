//! Calls through the C interfaces of libshaderc, theirs or ours, and of SPIRV-Tools.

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
    shaderc_result_release(Handle);
});

impl Shaderc {
    pub fn time(&self, Shader { text, stage }: &Shader, level: OptimizationLevel) -> Option<f64> {
        let (kind, name) = (*stage as c_int, c"main".as_ptr());
        unsafe {
            let (compiler, options) =
                ((self.shaderc_compiler_initialize)(), (self.shaderc_compile_options_initialize)());
            (self.shaderc_compile_options_set_optimization_level)(options, level as c_int);
            let time = shortest(|| {
                let result =
                    (self.shaderc_compile_into_spv)(compiler, text.as_ptr(), text.len(), kind, name, name, options);
                let status = (self.shaderc_result_get_compilation_status)(result);
                (self.shaderc_result_release)(result);
                status == 0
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

//! `resource_limits_c.h`.

use std::cell::UnsafeCell;
use std::ffi::c_char;
use std::io::Write;
use std::sync::LazyLock;

use shaderc_rs::{CompileOptions, Limit, glslang};

use crate::{terminated, terminated_text};

const ES_FREEDOM_COUNT: usize = 9;

/// `glslang_resource_t`, whose numbers are in the order of [`Limit::ALL`].
#[repr(C)]
pub(super) struct Resources {
    values: [i32; Limit::ALL.len()],
    es_freedoms: [u8; ES_FREEDOM_COUNT],
}

impl Resources {
    pub fn apply(&self, options: &mut CompileOptions<'_>) {
        for (&limit, &value) in Limit::ALL.iter().zip(&self.values) {
            options.set_limit(limit, value);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_resource() -> *mut Resources {
    struct Shared(UnsafeCell<Resources>);
    // Only the caller reads and writes it.
    unsafe impl Sync for Shared {}
    static SHARED: Shared = Shared(UnsafeCell::new(Resources { values: [0; _], es_freedoms: [0; _] }));
    SHARED.0.get()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_default_resource() -> &'static Resources {
    static DEFAULTS: LazyLock<Resources> = LazyLock::new(|| Resources {
        values: std::array::from_fn(|index| glslang::default_limit(Limit::ALL[index])),
        es_freedoms: [1; _],
    });
    &DEFAULTS
}

#[unsafe(no_mangle)]
extern "C" fn glslang_default_resource_string() -> *mut u8 {
    unsafe extern "C" {
        safe fn malloc(size: usize) -> *mut std::ffi::c_void;
    }
    let text = terminated(&glslang::configuration());
    let copy = malloc(text.len()).cast::<u8>();
    if !copy.is_null() {
        unsafe { copy.copy_from_nonoverlapping(text.as_ptr(), text.len()) };
    }
    copy
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_decode_resource_limits(resources: Option<&mut Resources>, text: *const c_char) {
    let (Some(resources), Some(text)) = (resources, unsafe { terminated_text(text) }) else { return };
    let mut options = CompileOptions::default();
    resources.apply(&mut options);
    let problems = glslang::read_configuration(options.settings_mut(), &text);
    for problem in problems.unwrap_or_else(|error| vec![error.to_string()]) {
        // The caller has no way to hear of a failure.
        let _ = writeln!(std::io::stdout(), "Warning: {problem}");
    }
    resources.values = std::array::from_fn(|index| glslang::limit(options.settings(), Limit::ALL[index]));
}

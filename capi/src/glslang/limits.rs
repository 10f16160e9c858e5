//! `resource_limits_c.h`.

use std::cell::UnsafeCell;
use std::ffi::c_char;
use std::io::Write;
use std::sync::LazyLock;

use shaderc_rs::glslang::{self, ConfigurationKey};
use shaderc_rs::{CompileOptions, Limit};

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

/// The caller's struct may be uninitialised, so this makes no reference to it, and writes only what the text names.
#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_decode_resource_limits(resources: *mut Resources, text: *const c_char) {
    let (false, Some(text)) = (resources.is_null(), unsafe { terminated_text(text) }) else { return };
    let problems = glslang::visit_configuration(&text, |key, value| match key {
        ConfigurationKey::Limit(limit) => {
            let index = Limit::ALL.iter().position(|&known| known == limit).expect("the list has every limit");
            unsafe { (*resources).values[index] = value };
        }
        ConfigurationKey::EsFreedom(index) => unsafe { (*resources).es_freedoms[index] = u8::from(value != 0) },
    });
    for problem in problems.unwrap_or_else(|error| vec![error.to_string()]) {
        // The caller has no way to hear of a failure.
        let _ = writeln!(std::io::stdout(), "Warning: {problem}");
    }
}

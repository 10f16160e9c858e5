//! Draws a [`Scene`] from its source on llvmpipe, Mesa's software OpenGL driver.

#![allow(unsafe_code, reason = "EGL and OpenGL are C interfaces")]

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{null, null_mut};

use crate::job::CLEAR_COLOR;
use crate::scene::{self, BLOCK_WORDS, INSTANCES, SIDE, Scene, TEXTURE_SIZE};

mod names {
    pub const EGL_PLATFORM_SURFACELESS: u32 = 0x31DD;
    pub const EGL_OPENGL_API: u32 = 0x30A2;
    pub const POINTS: u32 = 0;
    pub const TRIANGLES: u32 = 4;
    pub const FLOAT: u32 = 0x1406;
    pub const RGBA: u32 = 0x1908;
    pub const RGBA32F: u32 = 0x8814;
    pub const DEPTH_COMPONENT: u32 = 0x1902;
    pub const DEPTH_COMPONENT32F: u32 = 0x8CAC;
    pub const FRAMEBUFFER: u32 = 0x8D40;
    pub const RENDERBUFFER: u32 = 0x8D41;
    pub const COLOR_ATTACHMENT0: u32 = 0x8CE0;
    pub const COLOR_BUFFER_BIT: u32 = 0x4000;
    pub const FRAGMENT_SHADER: u32 = 0x8B30;
    pub const VERTEX_SHADER: u32 = 0x8B31;
    pub const GEOMETRY_SHADER: u32 = 0x8DD9;
    pub const LINK_STATUS: u32 = 0x8B82;
    pub const UNIFORM: u32 = 0x92E1;
    pub const UNIFORM_BLOCK: u32 = 0x92E2;
    pub const PROGRAM_INPUT: u32 = 0x92E3;
    pub const FRAGMENT_SUBROUTINE_UNIFORM: u32 = 0x92F2;
    pub const ACTIVE_RESOURCES: u32 = 0x92F5;
    pub const TYPE: u32 = 0x92FA;
    pub const ARRAY_SIZE: u32 = 0x92FB;
    pub const UNIFORM_BUFFER: u32 = 0x8A11;
    pub const ATOMIC_COUNTER_BUFFER: u32 = 0x92C0;
    pub const STATIC_DRAW: u32 = 0x88E4;
    pub const TEXTURE0: u32 = 0x84C0;
    pub const TEXTURE_2D: u32 = 0x0DE1;
    pub const TEXTURE_RECTANGLE: u32 = 0x84F5;
    pub const TEXTURE_MIN_FILTER: u32 = 0x2801;
    pub const TEXTURE_WRAP_S: u32 = 0x2802;
    pub const TEXTURE_WRAP_T: u32 = 0x2803;
    pub const TEXTURE_COMPARE_MODE: u32 = 0x884C;
    pub const LINEAR: u32 = 0x2601;
    pub const CLAMP_TO_EDGE: u32 = 0x812F;
    pub const COMPARE_REF_TO_TEXTURE: u32 = 0x884E;
    pub const INT: u32 = 0x1404;
    pub const BOOL: u32 = 0x8B56;
    pub const VEC2: u32 = 0x8B50;
    pub const VEC3: u32 = 0x8B51;
    pub const VEC4: u32 = 0x8B52;
    pub const MAT3: u32 = 0x8B5B;
    pub const MAT4: u32 = 0x8B5C;
    pub const SAMPLER_2D: u32 = 0x8B5E;
    pub const SAMPLER_2D_SHADOW: u32 = 0x8B62;
    pub const SAMPLER_2D_RECT: u32 = 0x8B63;
    pub const VERTEX_ARRAY: u32 = 0x8074;
    pub const NORMAL_ARRAY: u32 = 0x8075;
    pub const COLOR_ARRAY: u32 = 0x8076;
    pub const TEXTURE_COORD_ARRAY: u32 = 0x8078;
    pub const CLIP_PLANE0: u32 = 0x3000;
    pub const LIGHT1: u32 = 0x4001;
    pub const DIFFUSE: u32 = 0x1201;
    pub const FOG_COLOR: u32 = 0x0B66;
    pub const PROGRAM_POINT_SIZE: u32 = 0x8642;
    pub const POINT_SPRITE: u32 = 0x8861;
}

use names::*;

/// Calls a function of EGL or OpenGL. The arguments' types are its signature.
macro_rules! call {
    ($gl:expr, $name:ident($($argument:expr),*) $(-> $result:ty)?) => {{
        let name = concat!(stringify!($name), "\0");
        let function: unsafe extern "system" fn($(call!(@any $argument)),*) $(-> $result)? =
            unsafe { std::mem::transmute($gl.find(name)) };
        unsafe { function($($argument),*) }
    }};
    (@any $argument:expr) => { _ };
}

type Handle = *mut c_void;

/// A context in the compatibility profile, which is current on the thread that opens it.
pub struct Llvmpipe {
    get_address: unsafe extern "system" fn(*const c_char) -> Handle,
    display: Handle,
}

impl Llvmpipe {
    pub fn open() -> Llvmpipe {
        let library = unsafe { libloading::Library::new("libEGL.so.1") };
        let library = Box::leak(Box::new(library.expect("cannot open EGL; use `conformance/run`")));
        let get_address = *unsafe { library.get(b"eglGetProcAddress") }.expect("every EGL has this function");
        let mut gl = Llvmpipe { get_address, display: null_mut() };
        gl.display =
            call!(gl, eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS, null::<u8>(), null::<i32>()) -> Handle);
        assert_ne!(
            call!(gl, eglInitialize(gl.display, null::<i32>(), null::<i32>()) -> u32),
            0,
            "EGL has no surfaceless display"
        );
        gl
    }

    fn find(&self, name: &str) -> Handle {
        let address = unsafe { (self.get_address)(name.as_ptr().cast()) };
        assert!(!address.is_null(), "the driver lacks {name}");
        address
    }

    /// The pixels, row by row from the bottom. Each scene gets a context of its own, with the default state.
    pub fn draw(&self, scene: &Scene) -> Vec<[f32; 4]> {
        let (display, none) = (self.display, null::<u8>());
        call!(self, eglBindAPI(EGL_OPENGL_API) -> u32);
        let context = call!(self, eglCreateContext(display, none, none, none) -> Handle);
        assert_ne!(call!(self, eglMakeCurrent(display, none, none, context) -> u32), 0, "there is no OpenGL context");
        self.clear_target();
        let program = self.link(scene);
        self.set_fixed_state(scene);
        self.set_uniforms(program);
        self.set_buffers(program);
        self.set_subroutines(program);
        let _attributes = self.set_attributes(program);
        let mode = if scene.draws_points { POINTS } else { TRIANGLES };
        call!(self, glDrawArraysInstancedBaseInstance(mode, 0, 3, INSTANCES.len() as u32, INSTANCES.start));
        let mut pixels = vec![[0.0; 4]; (SIDE * SIDE) as usize];
        call!(self, glReadPixels(0, 0, SIDE, SIDE, RGBA, FLOAT, pixels.as_mut_ptr()));
        assert_eq!(call!(self, glGetError() -> u32), 0);
        call!(self, eglMakeCurrent(display, none, none, none) -> u32);
        call!(self, eglDestroyContext(display, context) -> u32);
        pixels
    }

    fn clear_target(&self) {
        let (mut framebuffer, mut target) = (0u32, 0u32);
        call!(self, glCreateFramebuffers(1, &raw mut framebuffer));
        call!(self, glCreateRenderbuffers(1, &raw mut target));
        call!(self, glNamedRenderbufferStorage(target, RGBA32F, SIDE, SIDE));
        call!(self, glNamedFramebufferRenderbuffer(framebuffer, COLOR_ATTACHMENT0, RENDERBUFFER, target));
        call!(self, glBindFramebuffer(FRAMEBUFFER, framebuffer));
        call!(self, glViewport(0, 0, SIDE, SIDE));
        let [red, green, blue, alpha] = CLEAR_COLOR;
        call!(self, glClearColor(red, green, blue, alpha));
        call!(self, glClear(COLOR_BUFFER_BIT));
    }

    fn link(&self, scene: &Scene) -> u32 {
        let program = call!(self, glCreateProgram() -> u32);
        let (mut log, mut logs) = ([0u8; 4096], String::new());
        for (stage, text) in &scene.stages {
            let kind = match stage.as_str() {
                "vert" => VERTEX_SHADER,
                "geom" => GEOMETRY_SHADER,
                _ => FRAGMENT_SHADER,
            };
            let (shader, start, length) = (call!(self, glCreateShader(kind) -> u32), text.as_ptr(), text.len() as i32);
            call!(self, glShaderSource(shader, 1, &raw const start, &raw const length));
            call!(self, glCompileShader(shader));
            call!(self, glGetShaderInfoLog(shader, log.len() as i32, null::<i32>(), log.as_mut_ptr()));
            logs += &text_of(&log);
            call!(self, glAttachShader(program, shader));
        }
        let mut status = 0;
        call!(self, glLinkProgram(program));
        call!(self, glGetProgramiv(program, LINK_STATUS, &raw mut status));
        call!(self, glGetProgramInfoLog(program, log.len() as i32, null::<i32>(), log.as_mut_ptr()));
        assert_ne!(status, 0, "Mesa refuses the program: {logs}{}", text_of(&log));
        call!(self, glUseProgram(program));
        program
    }

    fn set_fixed_state(&self, scene: &Scene) {
        for (number, plane) in (0..).zip(scene::CLIP_PLANES.chunks(4)).filter(|_| scene.mentions("gl_ClipVertex")) {
            let plane: Vec<f64> = plane.iter().map(|&it| it.into()).collect();
            call!(self, glClipPlane(CLIP_PLANE0 + number, plane.as_ptr()));
            call!(self, glEnable(CLIP_PLANE0 + number));
        }
        call!(self, glLoadMatrixf(scene::values("gl_ModelViewMatrix", 16).as_ptr()));
        call!(self, glLightfv(LIGHT1, DIFFUSE, scene::values("gl_LightSource[1].diffuse", 4).as_ptr()));
        call!(self, glFogfv(FOG_COLOR, scene::values("gl_Fog.color", 4).as_ptr()));
        call!(self, glEnable(PROGRAM_POINT_SIZE));
        call!(self, glEnable(POINT_SPRITE));
    }

    /// The names in one of the program's interfaces, by index.
    fn resources(&self, program: u32, interface: u32) -> Vec<(u32, String)> {
        let (mut count, mut name) = (0u32, [0u8; 256]);
        call!(self, glGetProgramInterfaceiv(program, interface, ACTIVE_RESOURCES, &raw mut count));
        let named = |index: u32| {
            call!(
                self,
                glGetProgramResourceName(
                    program,
                    interface,
                    index,
                    name.len() as i32,
                    null::<i32>(),
                    name.as_mut_ptr()
                )
            );
            (index, text_of(&name))
        };
        (0..count).map(named).collect()
    }

    fn property(&self, program: u32, interface: u32, index: u32, property: u32) -> u32 {
        let mut value = 0u32;
        call!(
            self,
            glGetProgramResourceiv(program, interface, index, 1, &raw const property, 1, null::<i32>(), &raw mut value)
        );
        value
    }

    fn set_uniforms(&self, program: u32) {
        for (index, name) in self.resources(program, UNIFORM) {
            let at = call!(self, glGetUniformLocation(program, c_text(&name).as_ptr()) -> i32);
            if at < 0 || scene::is_left_alone(&name) {
                continue;
            }
            let [ty, count] = [TYPE, ARRAY_SIZE].map(|it| self.property(program, UNIFORM, index, it));
            let floats = scene::values(&name, 16 * count as usize);
            let wholes: Vec<_> = floats.iter().copied().map(scene::whole).collect();
            match ty {
                FLOAT => call!(self, glUniform1fv(at, count, floats.as_ptr())),
                VEC2 => call!(self, glUniform2fv(at, count, floats.as_ptr())),
                VEC3 => call!(self, glUniform3fv(at, count, floats.as_ptr())),
                VEC4 => call!(self, glUniform4fv(at, count, floats.as_ptr())),
                MAT3 => call!(self, glUniformMatrix3fv(at, count, 0u8, floats.as_ptr())),
                MAT4 => call!(self, glUniformMatrix4fv(at, count, 0u8, floats.as_ptr())),
                INT | BOOL => call!(self, glUniform1iv(at, count, wholes.as_ptr())),
                SAMPLER_2D | SAMPLER_2D_SHADOW | SAMPLER_2D_RECT => {
                    call!(self, glUniform1i(at, index));
                    self.bind_texture(index, ty, &name);
                }
                _ => panic!("`{name}` has a type that scenes do not have"),
            }
        }
    }

    fn bind_texture(&self, unit: u32, ty: u32, name: &str) {
        let target = if ty == SAMPLER_2D_RECT { TEXTURE_RECTANGLE } else { TEXTURE_2D };
        let (stored, given) =
            if ty == SAMPLER_2D_SHADOW { (DEPTH_COMPONENT32F, DEPTH_COMPONENT) } else { (RGBA32F, RGBA) };
        let ([width, height], mut texture) = (TEXTURE_SIZE, 0u32);
        let texels = scene::values(name, (4 * width * height) as usize);
        call!(self, glActiveTexture(TEXTURE0 + unit));
        call!(self, glGenTextures(1, &raw mut texture));
        call!(self, glBindTexture(target, texture));
        call!(self, glTexImage2D(target, 0, stored, width, height, 0, given, FLOAT, texels.as_ptr()));
        for (key, value) in
            [(TEXTURE_MIN_FILTER, LINEAR), (TEXTURE_WRAP_S, CLAMP_TO_EDGE), (TEXTURE_WRAP_T, CLAMP_TO_EDGE)]
        {
            call!(self, glTexParameteri(target, key, value));
        }
        if ty == SAMPLER_2D_SHADOW {
            call!(self, glTexParameteri(target, TEXTURE_COMPARE_MODE, COMPARE_REF_TO_TEXTURE));
        }
    }

    fn set_buffers(&self, program: u32) {
        let bind = |target: u32, binding: u32, name: &str| {
            let (words, mut buffer) = (scene::values(name, BLOCK_WORDS), 0u32);
            call!(self, glCreateBuffers(1, &raw mut buffer));
            call!(self, glNamedBufferData(buffer, size_of_val(&words[..]), words.as_ptr(), STATIC_DRAW));
            call!(self, glBindBufferBase(target, binding, buffer));
        };
        for (index, name) in self.resources(program, UNIFORM_BLOCK) {
            call!(self, glUniformBlockBinding(program, index, index));
            bind(UNIFORM_BUFFER, index, &name);
        }
        bind(ATOMIC_COUNTER_BUFFER, 0, "gl_AtomicCounterBlock_0");
    }

    /// A scene has at most one subroutine uniform, in its fragment shader.
    fn set_subroutines(&self, program: u32) {
        for (index, _) in self.resources(program, FRAGMENT_SUBROUTINE_UNIFORM) {
            let count = self.property(program, FRAGMENT_SUBROUTINE_UNIFORM, index, ARRAY_SIZE);
            let index_of =
                |name| call!(self, glGetSubroutineIndex(program, FRAGMENT_SHADER, c_text(name).as_ptr()) -> u32);
            let indices = scene::SUBROUTINES.map(index_of);
            call!(self, glUniformSubroutinesuiv(FRAGMENT_SHADER, count, indices.as_ptr()));
        }
    }

    /// The driver reads the arrays that this gives when it draws.
    fn set_attributes(&self, program: u32) -> Vec<Vec<f32>> {
        const STRIDE: u32 = 16;
        let mut arrays = Vec::new();
        for (_, name) in self.resources(program, PROGRAM_INPUT) {
            let array = scene::values(&name, 12);
            let enable = |kind: u32| call!(self, glEnableClientState(kind));
            match name.as_str() {
                "gl_Vertex" => {
                    enable(VERTEX_ARRAY);
                    call!(self, glVertexPointer(4, FLOAT, STRIDE, array.as_ptr()));
                }
                "gl_Normal" => {
                    enable(NORMAL_ARRAY);
                    call!(self, glNormalPointer(FLOAT, STRIDE, array.as_ptr()));
                }
                "gl_Color" => {
                    enable(COLOR_ARRAY);
                    call!(self, glColorPointer(4, FLOAT, STRIDE, array.as_ptr()));
                }
                "gl_MultiTexCoord0" => {
                    enable(TEXTURE_COORD_ARRAY);
                    call!(self, glTexCoordPointer(4, FLOAT, STRIDE, array.as_ptr()));
                }
                _ if name.starts_with("gl_") => {}
                _ => {
                    let at = call!(self, glGetAttribLocation(program, c_text(&name).as_ptr()) -> i32);
                    call!(self, glEnableVertexAttribArray(at));
                    call!(self, glVertexAttribPointer(at, 4, FLOAT, 0u8, STRIDE, array.as_ptr()));
                }
            }
            arrays.push(array);
        }
        arrays
    }
}

fn text_of(bytes: &[u8]) -> String {
    CStr::from_bytes_until_nul(bytes).map(|text| text.to_string_lossy().into_owned()).unwrap_or_default()
}

fn c_text(name: &str) -> CString {
    CString::new(name).expect("a name has no zero byte")
}

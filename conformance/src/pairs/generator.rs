//! Seeded programs whose varyings are written and read in the ways that linking must tell apart.

use std::fmt::Write;

use fastrand::Rng;

use crate::shader::{Shader, Target};

const LANES: [char; 4] = ['x', 'y', 'z', 'w'];
/// A small pool, so that two lanes often hold the same.
const FLOATS: [&str; 12] =
    ["a.x", "a.y", "a.z", "b.w", "t.x", "t.y", "t.z", "a.x * b.y", "0.0", "1.0", "-2.5", "SPECIALIZED"];
const INTEGERS: [&str; 6] = ["n", "n + 1", "int(a.w * 4.0)", "0", "1", "7"];

/// One program, spelled in two ways.
pub struct Generated {
    /// Every varying has a location, so each stage compiles by itself.
    pub placed: Vec<Shader>,
    /// For odd seeds none has, and the consumer declares them in another order.
    pub to_link: Vec<Shader>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Vector,
    /// Of floats, with one in place of each lane.
    Array,
    /// A `mat2`.
    Matrix,
}

struct Varying {
    name: String,
    scalar: &'static str,
    lanes: usize,
    form: Form,
    interpolation: &'static str,
    is_member: bool,
}

impl Varying {
    fn new(rng: &mut Rng, index: usize) -> Self {
        let (scalar, form) = match rng.u32(..12) {
            0 => ("float", Form::Array),
            1 => ("float", Form::Matrix),
            2 | 3 => ("int", Form::Vector),
            4 => ("uint", Form::Vector),
            _ => ("float", Form::Vector),
        };
        let lanes = match form {
            Form::Vector => rng.usize(1..=4),
            Form::Array => rng.usize(2..=3),
            Form::Matrix => 4,
        };
        let choices = ["", "", "", "", "", "flat ", "noperspective ", "centroid ", "sample "];
        let interpolation = if scalar == "float" { pick(rng, &choices) } else { "flat " };
        Varying { name: format!("v{index}"), scalar, lanes, form, interpolation, is_member: rng.u32(..3) == 0 }
    }

    fn ty(&self) -> String {
        match (self.form, self.scalar, self.lanes) {
            (Form::Matrix, ..) => "mat2".to_owned(),
            (Form::Array, _, length) => format!("float[{length}]"),
            (_, scalar, 1) => scalar.to_owned(),
            (_, "float", lanes) => format!("vec{lanes}"),
            (_, scalar, lanes) => format!("{}vec{lanes}", &scalar[..1]),
        }
    }

    fn locations(&self) -> usize {
        match self.form {
            Form::Vector => 1,
            Form::Array => self.lanes,
            Form::Matrix => 2,
        }
    }

    fn lane(&self, lane: usize) -> String {
        let name = &self.name;
        match self.form {
            Form::Matrix => format!("{name}[{}][{}]", lane / 2, lane % 2),
            Form::Array => format!("{name}[{lane}]"),
            Form::Vector if self.lanes == 1 => name.clone(),
            Form::Vector => format!("{name}.{}", LANES[lane]),
        }
    }

    fn scalar_value(&self, rng: &mut Rng) -> String {
        format!("{}({})", self.scalar, pick(rng, if self.scalar == "float" { &FLOATS } else { &INTEGERS }))
    }

    /// Statements that leave every lane defined.
    fn write(&self, rng: &mut Rng) -> String {
        let mut values: Vec<_> = (0..self.lanes).map(|_| self.scalar_value(rng)).collect();
        let whole = |values: &[String]| format!("{} = {}({});", self.name, self.ty(), values.join(", "));
        let first = whole(&values);
        let (lane, other) = (rng.usize(..self.lanes), self.scalar_value(rng));
        match rng.u32(..9) {
            0 => (0..self.lanes).map(|lane| format!("{} = {}; ", self.lane(lane), values[lane])).collect(),
            1 => {
                values[lane] = other;
                format!("if (a.z > 0.5) {{ {first} }} else {{ {} }}", whole(&values))
            }
            2 => format!("{first} if (b.x > 0.5) {} = {other};", self.lane(lane)),
            3 => format!("{first} t.y += float({});", self.lane(lane)),
            4 => format!("{first} for (int i = 0; i < n; i++) {} += {other};", self.lane(lane)),
            5 if self.lanes > 1 && self.form != Form::Matrix => {
                format!("{first} {}[n % {}] = {other};", self.name, self.lanes)
            }
            _ => first,
        }
    }

    /// Expressions of type `float`.
    fn reads(&self, rng: &mut Rng) -> Vec<String> {
        let (name, lanes) = (&self.name, self.lanes);
        let is_vector = self.form == Form::Vector && lanes > 1;
        match rng.u32(..12) {
            0 | 1 => Vec::new(),
            2 if lanes > 1 && self.form != Form::Matrix => {
                vec![format!("float({name}[int(gl_FragCoord.x) % {lanes}])")]
            }
            3 if is_vector && self.scalar == "float" => vec![format!("interpolateAtOffset({name}, vec2(0.25)).y")],
            4 | 5 if is_vector => vec![format!("dot(vec{lanes}({name}), vec{lanes}(vec4(0.9, 0.7, 0.4, 0.2)))")],
            6 if is_vector => {
                let swizzle: String = (0..2).map(|_| LANES[rng.usize(..lanes)]).collect();
                vec![format!("length(vec2({name}.{swizzle}) + vec2(3.0, 5.0))")]
            }
            _ => (0..lanes).filter(|_| rng.u32(..4) > 0).map(|lane| format!("float({})", self.lane(lane))).collect(),
        }
    }
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

/// The block is last. `prefix` comes before every name, and `array` after each variable.
fn declarations(varyings: &[Varying], storage: &str, is_placed: bool, prefix: &str, array: &str) -> Vec<String> {
    let mut location = 0;
    let mut layout = |count: usize| {
        location += count;
        if is_placed { format!("layout(location = {}) ", location - count) } else { String::new() }
    };
    let (mut lines, mut members) = (Vec::new(), String::new());
    for varying in varyings {
        let (interpolation, ty, name) = (varying.interpolation, varying.ty(), &varying.name);
        if varying.is_member {
            members += &format!("{interpolation}{ty} {prefix}{name}; ");
        } else {
            lines
                .push(format!("{}{interpolation}{storage} {ty} {prefix}{name}{array};\n", layout(varying.locations())));
        }
    }
    if !members.is_empty() {
        let instance = if array.is_empty() { String::new() } else { format!("{prefix}block{array}") };
        lines.push(format!("{}{storage} {prefix}Data {{ {members}}} {instance};\n", layout(0)));
    }
    lines
}

fn vertex_body(rng: &mut Rng, varyings: &[Varying]) -> String {
    let mut body = "float w = 1.0 + b.z;\ngl_Position = vec4((a.xy * 2.0 - 1.0) * w, 0.5, w);\n".to_owned();
    body += "vec4 t = sin(a + b);\nint n = int(b.y * 3.0);\n";
    for varying in varyings {
        _ = writeln!(body, "{}", varying.write(rng));
    }
    body
}

fn fragment_body(rng: &mut Rng, varyings: &[Varying]) -> String {
    let mut body = "color = vec4(0.25);\n".to_owned();
    // Only what is flat decides a branch, so that rounding cannot.
    let switch = varyings.iter().find(|varying| varying.scalar == "int");
    for read in varyings.iter().flat_map(|varying| varying.reads(rng)).collect::<Vec<_>>() {
        if let Some(switch) = switch.filter(|_| rng.u32(..4) == 0 && !read.starts_with("interpolate")) {
            _ = write!(body, "if ({} == 1) ", switch.lane(0));
        }
        _ = writeln!(body, "color.{} += {read} * {:.3};", LANES[rng.usize(..4)], 0.5 + rng.f32());
    }
    body
}

/// Passes each varying on, under another name.
fn geometry_body(varyings: &[Varying]) -> String {
    let mut body = "for (int i = 0; i < 3; i++) {\ngl_Position = gl_in[i].gl_Position;\n".to_owned();
    for Varying { name, is_member, .. } in varyings {
        let input = if *is_member { format!("block[i].{name}") } else { format!("{name}[i]") };
        _ = writeln!(body, "g{name} = {input};");
    }
    body + "EmitVertex();\n}\n"
}

impl Generated {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let target = Target::ALL[rng.usize(..Target::ALL.len())];
        let varyings: Vec<_> = (0..rng.usize(1..=8)).map(|index| Varying::new(rng, index)).collect();
        let has_geometry = rng.u32(..6) == 0;
        let prefix = if has_geometry { "g" } else { "" };
        let vertex = vertex_body(rng, &varyings);
        let renamed: Vec<_> =
            varyings.iter().map(|it| Varying { name: format!("{prefix}{}", it.name), ..*it }).collect();
        let fragment = fragment_body(rng, &renamed);
        let mut spell = |is_placed: bool| {
            let shader = |extension: &str, globals: String, body: &str| Shader {
                name: format!("{seed}.{extension}"),
                text: format!("#version 450\n{globals}void main() {{\n{body}}}\n"),
                target,
            };
            let list = |storage, prefix, array| declarations(&varyings, storage, is_placed, prefix, array);
            let attributes = "layout(location = 0) in vec4 a;\nlayout(location = 1) in vec4 b;\n\
                layout(constant_id = 0) const float SPECIALIZED = 0.5;\n";
            let mut stages = vec![shader("vert", attributes.to_owned() + &list("out", "", "").concat(), &vertex)];
            if has_geometry {
                let modes = "layout(triangles) in;\nlayout(triangle_strip, max_vertices = 3) out;\n".to_owned();
                let globals = modes + &list("in", "", "[]").concat() + &list("out", prefix, "").concat();
                stages.push(shader("geom", globals, &geometry_body(&varyings)));
            }
            let mut inputs = list("in", prefix, "");
            rng.shuffle(&mut inputs);
            stages.push(shader("frag", inputs.concat() + "layout(location = 0) out vec4 color;\n", &fragment));
            stages
        };
        Generated { placed: spell(true), to_link: spell(seed.is_multiple_of(2)) }
    }
}

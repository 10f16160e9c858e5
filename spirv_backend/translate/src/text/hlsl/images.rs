//! HLSL's texture types and their methods.

use ir::interface::{Dim, ImageClass, ScalarType};
use ir::{Type, Value};

use super::calls::sampler_of;
use crate::text::Printer;
use crate::text::glsl::format_name;
use crate::text::images::{Access, Kind, axes, coordinate_count, size_count, texel_coordinate_count};
use crate::text::operations::{ANY, POSTFIX, PRODUCT};
use crate::text::types::vector;

const GATHERS: [&str; 4] = [".GatherRed(", ".GatherGreen(", ".GatherBlue(", ".GatherAlpha("];

impl Printer<'_> {
    fn storage_format(&self, ty: Type) -> Option<&'static str> {
        self.module.image(ty).filter(|image| image.class == ImageClass::Storage)?;
        format_name(self.module.image_format(ty)?)
    }

    /// Atomic operations, and loads on any device, need a texel that is one 32-bit number.
    fn texel_size(&self, ty: Type) -> u32 {
        if self.storage_format(ty).is_some_and(|format| format.starts_with("r32")) { 1 } else { 4 }
    }

    pub(in crate::text) fn hlsl_image_type(&mut self, ty: Type) {
        let image = self.module.image(ty).filter(|it| matches!(it.class, ImageClass::Texture | ImageClass::Storage));
        let Some(image) = image.filter(|image| image.sampled.bits() == 32 && image.dim != Dim::Rect) else {
            return self.lacks("such kind of image");
        };
        let is_storage = image.class == ImageClass::Storage;
        if is_storage && image.multisampled {
            return self.lacks("multisampled storage images");
        }
        let is_faces = is_storage && image.dim == Dim::Cube;
        self.push(if is_storage { "RW" } else { "" });
        self.push(match image.dim {
            Dim::D1 => "Texture1D",
            Dim::D3 => "Texture3D",
            Dim::Cube if !is_faces => "TextureCube",
            Dim::Buffer => "Buffer",
            _ if image.multisampled => "Texture2DMS",
            _ => "Texture2D",
        });
        self.push(if image.arrayed || is_faces { "Array<" } else { "<" });
        match self.storage_format(ty) {
            Some(format) if format.ends_with("snorm") => self.push("snorm "),
            Some(format) if format.ends_with(|last: char| last.is_ascii_digit()) => self.push("unorm "),
            _ => {}
        }
        self.numeric(vector(image.sampled, self.texel_size(ty)));
        self.push(">");
    }

    pub(in crate::text) fn hlsl_image_access(&mut self, access: &Access) {
        match access.kind {
            Kind::Sample => self.hlsl_sample(access),
            Kind::Gather => self.hlsl_gather(access),
            Kind::Fetch => self.hlsl_fetch(access),
            Kind::Read | Kind::Write => self.hlsl_texel(access),
            Kind::Size | Kind::Levels | Kind::Samples => self.hlsl_query(access),
            Kind::Lod => {
                for (before, method) in
                    [("float2(", ".CalculateLevelOfDetail("), (", ", ".CalculateLevelOfDetailUnclamped(")]
                {
                    self.push(before);
                    self.begin_sampling(access, method);
                    self.float_argument(access.coordinate, axes(access.form));
                    self.push(")");
                }
                self.push(")");
            }
        }
    }

    /// `texture.Method(sampler`
    fn begin_sampling(&mut self, access: &Access, method: &str) {
        let Some(sampler) = sampler_of(self.function, access.image) else { return self.lacks("combined samplers") };
        match (self.is_comparing(sampler), access.reference) {
            (true, None) if access.kind == Kind::Lod => {
                self.need_shader_model(6, 8, "level of detail for a shadow sampler")
            }
            (true, None) => self.lacks("sampler that is used both with and without comparison"),
            _ => {}
        }
        self.value(access.image, POSTFIX);
        self.wrapped(method, sampler, "");
    }

    /// `, value`, divided by the last coordinate in a projective access.
    fn projected(&mut self, access: &Access, value: Value, count: u32) {
        if !access.is_projective {
            return self.float_argument(value, count);
        }
        self.push(", ");
        self.components(value, 0, count, PRODUCT);
        self.push(" / ");
        self.components(access.coordinate, coordinate_count(access.form), 1, POSTFIX);
    }

    fn hlsl_sample(&mut self, access: &Access) {
        let (form, compares) = (access.form, access.reference.is_some());
        let is_level_zero = compares && access.level.is_some_and(|level| self.is_zero(level));
        let level = access.level.filter(|_| !is_level_zero);
        let (plain, comparing, minor) = match (level, access.bias, access.gradients) {
            _ if is_level_zero => ("", ".SampleCmpLevelZero(", None),
            (Some(_), ..) => (".SampleLevel(", ".SampleCmpLevel(", Some(7)),
            (_, Some(_), _) => (".SampleBias(", ".SampleCmpBias(", Some(8)),
            (.., Some(_)) => (".SampleGrad(", ".SampleCmpGrad(", Some(8)),
            _ => (".Sample(", ".SampleCmp(", None),
        };
        if let Some(minor) = minor.filter(|_| compares) {
            self.need_shader_model(6, minor, "level, bias or gradients for a shadow sampler");
        }
        if form.sampled != ScalarType::F32 {
            self.need_shader_model(6, 7, "sampling of integer textures");
        }
        self.begin_sampling(access, if compares { comparing } else { plain });
        self.projected(access, access.coordinate, coordinate_count(form));
        access.reference.into_iter().for_each(|reference| self.projected(access, reference, 1));
        level.or(access.bias).into_iter().for_each(|number| self.float_argument(number, 1));
        access.gradients.into_iter().flatten().for_each(|gradient| self.float_argument(gradient, axes(form)));
        self.constant_offset(access);
        if let Some(least) = access.least_level {
            self.push(if access.offset.is_none() && form.dim != Dim::Cube { ", 0" } else { "" });
            self.float_argument(least, 1);
        }
        self.push(")");
    }

    fn hlsl_gather(&mut self, access: &Access) {
        let component = access.extra.map_or(Some(0), |component| self.module.scalar_bits(component));
        let Some(&method) = component.and_then(|component| GATHERS.get(component as usize)) else {
            return self.lacks("gathering of a component that is not constant");
        };
        let begin = |printer: &mut Self| {
            printer.begin_sampling(access, if access.reference.is_some() { ".GatherCmp(" } else { method });
            printer.float_argument(access.coordinate, coordinate_count(access.form));
            access.reference.into_iter().for_each(|reference| printer.float_argument(reference, 1));
        };
        let Some(offsets) = access.offsets else {
            begin(self);
            access.offset.into_iter().for_each(|offset| self.integer_argument(offset, 2));
            return self.push(")");
        };
        // Each offset selects the texel that is last in its footprint.
        self.numeric(vector(access.form.sampled, 4));
        for index in 0..4 {
            self.push(if index == 0 { "(" } else { ", " });
            begin(self);
            self.wrapped(", ", offsets, "");
            put!(self, "[{index}]).w");
        }
        self.push(")");
    }

    fn hlsl_fetch(&mut self, access: &Access) {
        let count = texel_coordinate_count(access.form);
        let has_levels = !access.form.multisampled && access.form.dim != Dim::Buffer;
        self.value(access.image, POSTFIX);
        self.push(".Load(");
        if has_levels {
            self.numeric(vector(ScalarType::I32, count + 1));
        }
        let is_open = self.open(has_levels);
        self.fitted(access.coordinate, vector(ScalarType::I32, count));
        match access.level.or(access.sample) {
            Some(number) => self.integer_argument(number, 1),
            None if has_levels => self.push(", 0"),
            None => {}
        }
        self.close(is_open);
        self.constant_offset(access);
        self.push(")");
    }

    fn hlsl_texel(&mut self, access: &Access) {
        let (form, size) = (access.form, self.texel_size(access.image_type));
        let is_widened = access.kind == Kind::Read && size == 1;
        if is_widened {
            self.numeric(vector(form.sampled, 4));
            self.push("(");
        }
        self.value(access.image, POSTFIX);
        self.push("[");
        self.fitted(access.coordinate, vector(ScalarType::I32, texel_coordinate_count(form)));
        self.push(if is_widened { "], 0, 0, 1)" } else { "]" });
        if let Some(texel) = access.extra {
            self.push(" = ");
            self.fitted(texel, vector(form.sampled, size));
        }
    }

    /// `GetDimensions` answers every query, through `out` parameters.
    fn hlsl_query(&mut self, access: &Access) {
        let form = access.form;
        let is_storage = form.class == ImageClass::Storage;
        let is_faces = is_storage && form.dim == Dim::Cube;
        let has_levels = !is_storage && !form.multisampled && form.dim != Dim::Buffer;
        let sizes = ["x", "y", "z"][..if is_faces { 3 } else { size_count(form).min(3) as usize }].join(", ");
        let count = if has_levels || form.multisampled { ", count" } else { "" };
        let size_type = self.capture(|printer| printer.numeric(vector(ScalarType::U32, size_count(form))));
        let (name, result_type, result) = match access.kind {
            Kind::Levels => ("texture_levels", "uint", "count".into()),
            Kind::Samples => ("texture_samples", "uint", "count".into()),
            // These take the type that an array of layers has, so they need names of their own.
            _ if is_faces && form.arrayed => ("cube_array_size", &*size_type, "uint3(x, y, z / 6u)".into()),
            _ if is_faces => ("cube_size", &*size_type, "uint2(x, y)".into()),
            _ => ("texture_size", &*size_type, format!("{size_type}({sizes})")),
        };
        let ty = self.capture(|printer| printer.hlsl_image_type(access.image_type));
        // Overloads cannot differ in these words alone.
        let suffix = ["unorm", "snorm"].into_iter().find(|word| ty.contains(word));
        let name = suffix.map_or(name.into(), |suffix| format!("{name}_{suffix}"));
        let (parameter, level) = if has_levels { (", uint level", "level, ") } else { ("", "") };
        self.add_helper(format!(
            "{result_type} {name}({ty} image{parameter}) {{\n    uint {sizes}{count};\n    \
             image.GetDimensions({level}{sizes}{count});\n    return {result};\n}}"
        ));
        self.push(&name);
        self.wrapped("(", access.image, "");
        match access.level {
            Some(level) if has_levels => {
                self.push(", ");
                self.integer(level, false, ANY);
            }
            _ if has_levels => self.push(", 0u"),
            _ => {}
        }
        self.push(")");
    }
}

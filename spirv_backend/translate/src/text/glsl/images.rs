//! GLSL's image types and texture functions.

use ir::interface::{Dim, Image, ImageClass, ScalarType};
use ir::spv::Op;
use ir::{Type, Value};

use crate::text::Printer;
use crate::text::features::Feature;
use crate::text::images::{Access, Kind, axes, coordinate_count, texel_coordinate_count};
use crate::text::operations::ANY;
use crate::text::types::vector;

impl Printer<'_> {
    /// A texture without a sampler is a sampler too.
    pub(in crate::text) fn glsl_image_type(&mut self, ty: Type) {
        let image =
            self.module.image(ty).filter(|it| !matches!(it.class, ImageClass::Subpass | ImageClass::Attachment));
        let Some(image) = image.filter(|image| image.sampled.bits() == 32) else {
            return self.lacks("such kind of image");
        };
        let is_storage = image.class == ImageClass::Storage;
        let features = [
            (matches!(image.dim, Dim::D1 | Dim::Rect), Feature::DesktopTextures),
            (image.dim == Dim::Buffer, Feature::TexelBuffers),
            (image.dim == Dim::Cube && image.arrayed, Feature::CubeArrays),
            (image.multisampled, Feature::Multisampling),
            (image.multisampled && image.arrayed, Feature::MultisampledArrays),
            (image.multisampled && is_storage, Feature::MultisampledImages),
        ];
        features.into_iter().filter(|row| row.0).for_each(|row| self.need(row.1));
        self.push(if self.dialect.is_es() { "highp " } else { "" });
        put!(self, "{}", Image { class: if is_storage { image.class } else { ImageClass::Combined }, ..image });
    }

    pub(in crate::text) fn glsl_image_access(&mut self, access: &Access) {
        let form = access.form;
        let is_storage = form.class == ImageClass::Storage;
        let (name, feature) = match access.kind {
            Kind::Sample => return self.glsl_sample(access),
            Kind::Gather => return self.glsl_gather(access),
            Kind::Fetch if access.offset.is_some() => ("texelFetchOffset(", None),
            Kind::Fetch => ("texelFetch(", None),
            Kind::Read => ("imageLoad(", None),
            Kind::Write => ("imageStore(", None),
            Kind::Size if is_storage => ("imageSize(", Some(Feature::ImageSize)),
            Kind::Size => ("textureSize(", None),
            Kind::Levels => ("textureQueryLevels(", Some(Feature::QueryLevels)),
            Kind::Samples => {
                (if is_storage { "imageSamples(" } else { "textureSamples(" }, Some(Feature::QuerySamples))
            }
            Kind::Lod => ("textureQueryLod(", Some(Feature::QueryLod)),
        };
        feature.into_iter().for_each(|feature| self.need(feature));
        self.wrapped(name, access.image, "");
        match access.kind {
            Kind::Fetch | Kind::Read | Kind::Write => {
                self.integer_argument(access.coordinate, texel_coordinate_count(form))
            }
            Kind::Lod => self.float_argument(access.coordinate, axes(form)),
            _ => {}
        }
        if access.kind == Kind::Fetch && self.is_shadow(access.image) {
            self.lacks("`texelFetch` from a shadow sampler");
        }
        let has_levels = !is_storage && !form.multisampled && !matches!(form.dim, Dim::Rect | Dim::Buffer);
        match access.level.or(access.sample) {
            Some(number) => self.integer_argument(number, 1),
            None if has_levels && matches!(access.kind, Kind::Fetch | Kind::Size) => self.push(", 0"),
            None => {}
        }
        self.constant_offset(access);
        if let Some(texel) = access.extra {
            self.push(", ");
            self.fitted(texel, vector(form.sampled, 4));
        }
        self.push(")");
    }

    /// Whether the variable that `image` comes from is declared to compare.
    fn is_shadow(&self, mut image: Value) -> bool {
        while let Some((Op::Image | Op::CopyObject, &[inner])) = self.in_place(image) {
            image = inner;
        }
        self.module.image(self.type_of(image)).is_some_and(|form| form.shadow)
    }

    pub(in crate::text) fn constant_offset(&mut self, access: &Access) {
        if let Some(offset) = access.offset {
            if offset.is_local() {
                self.lacks("texel offsets that are not constant");
            }
            self.integer_argument(offset, axes(access.form));
        }
    }

    fn check_shadow(&mut self, access: &Access) {
        if access.form.shadow != access.reference.is_some() {
            self.lacks("sampler that is used both with and without comparison");
        }
    }

    fn glsl_sample(&mut self, access: &Access) {
        let form = access.form;
        self.check_shadow(access);
        if access.least_level.is_some() {
            self.lacks("clamp on the level of a sample");
        }
        // These samplers have gradients but no level, and gradients of zero select level 0.
        let lacks_level = form.shadow && (form.dim == Dim::Cube || (form.dim == Dim::D2 && form.arrayed));
        let is_cube_array = form.dim == Dim::Cube && form.arrayed;
        let has_zero_gradients = lacks_level && !is_cube_array && access.level.is_some_and(|level| self.is_zero(level));
        if lacks_level && access.offset.is_some() && access.gradients.is_none() && access.level.is_none() {
            self.need(Feature::ShadowArrayOffset);
        }
        if lacks_level && !has_zero_gradients && (access.level.is_some() || (form.arrayed && access.bias.is_some())) {
            self.need(Feature::ShadowLod);
        }
        if form.shadow && is_cube_array && access.gradients.is_some() {
            self.lacks("gradients for this shadow sampler");
        }
        let level = access.level.filter(|_| !has_zero_gradients && form.dim != Dim::Rect);
        let parts = [
            (true, "texture"),
            (access.is_projective, "Proj"),
            (level.is_some(), "Lod"),
            (access.gradients.is_some() || has_zero_gradients, "Grad"),
            (access.offset.is_some(), "Offset"),
        ];
        self.out.extend(parts.iter().filter(|part| part.0).map(|part| part.1));
        self.wrapped("(", access.image, "");
        self.glsl_coordinate(access);
        level.into_iter().for_each(|level| self.float_argument(level, 1));
        access.gradients.into_iter().flatten().for_each(|gradient| self.float_argument(gradient, axes(form)));
        if has_zero_gradients {
            put!(self, ", vec{0}(0.0), vec{0}(0.0)", axes(form));
        }
        self.constant_offset(access);
        access.bias.into_iter().for_each(|bias| self.float_argument(bias, 1));
        self.push(")");
    }

    /// The reference is the third component at the earliest, and the divisor is the last.
    fn glsl_coordinate(&mut self, access: &Access) {
        let (coordinate, count) = (access.coordinate, coordinate_count(access.form));
        let Some(reference) = access.reference else {
            return self.float_argument(coordinate, count + u32::from(access.is_projective));
        };
        if count == 4 {
            self.float_argument(coordinate, count);
            return self.float_argument(reference, 1);
        }
        let size = count.max(2) + 1 + u32::from(access.is_projective);
        let is_own_component =
            self.in_place(reference).is_some_and(|it| it == (Op::CompositeExtract, &[coordinate][..]))
                && self.function.literals(reference) == [size - 1];
        if is_own_component && !access.is_projective {
            return self.float_argument(coordinate, size);
        }
        self.push(", ");
        self.numeric(vector(ScalarType::F32, size));
        self.push("(");
        self.components(coordinate, 0, count, ANY);
        self.wrapped(if count == 1 { ", 0.0, " } else { ", " }, reference, "");
        if access.is_projective {
            self.push(", ");
            self.components(coordinate, count, 1, ANY);
        }
        self.push(")");
    }

    fn glsl_gather(&mut self, access: &Access) {
        self.check_shadow(access);
        self.need(Feature::Gather);
        if access.offsets.is_some() || access.offset.is_some_and(Value::is_local) {
            self.need(Feature::GatherOffsets);
        }
        let name = match (access.offset, access.offsets) {
            (Some(_), _) => "textureGatherOffset(",
            (_, Some(_)) => "textureGatherOffsets(",
            _ => "textureGather(",
        };
        self.wrapped(name, access.image, "");
        self.float_argument(access.coordinate, coordinate_count(access.form));
        access.reference.into_iter().for_each(|reference| self.float_argument(reference, 1));
        access.offset.into_iter().for_each(|offset| self.integer_argument(offset, 2));
        access.offsets.into_iter().for_each(|offsets| self.wrapped(", ", offsets, ""));
        if let Some(component) = access.extra.filter(|&component| !self.is_zero(component)) {
            self.integer_argument(component, 1);
        }
        self.push(")");
    }
}

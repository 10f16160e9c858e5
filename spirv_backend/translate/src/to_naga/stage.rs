//! The entry point. Inputs are its parameters, and outputs are the members of one variable, which it returns.

use ir::interface::{Qualifiers, Stage, StageVariable};
use ir::spv::{BuiltIn, ExecutionMode, ExecutionModel};
use ir::{EntryPoint, Type, Value};
use naga::{
    AddressSpace, Binding, EarlyDepthTest, Expression, FunctionArgument, FunctionResult, Interpolation, Sampling,
    Scalar, ShaderStage,
};

use super::resources::{Global, Variable};
use super::types::{Member, Shape, not_empty};
use super::{Body, Expr, Ty, Unit};
use crate::{Error, Result, Target};

/// Far above any device's limit. naga keeps a bit for each location up to the highest, and SPIR-V can name any.
const MAX_LOCATION: u32 = 65_535;

#[derive(Default)]
pub(super) struct Io {
    inputs: Vec<(Value, FunctionArgument)>,
    result: Option<Ty>,
    /// It holds the outputs, if a function other than the entry point writes any.
    pub shared_result: Option<Global>,
    /// The member that is the sample mask, and the array that the shader writes in its place.
    sample_mask: Option<(u32, Global, Type)>,
    sets_coverage: bool,
}

/// Which targets have a built-in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    All,
    WgpuAndMetal,
    Wgpu,
    Metal,
}

const BUILT_INS: [(BuiltIn, naga::BuiltIn, Reach); 25] = {
    use naga::BuiltIn as Naga;
    [
        (BuiltIn::Position, Naga::Position { invariant: false }, Reach::All),
        (BuiltIn::PointSize, Naga::PointSize, Reach::Metal),
        (BuiltIn::ClipDistance, Naga::ClipDistances, Reach::All),
        (BuiltIn::VertexIndex, Naga::VertexIndex, Reach::All),
        (BuiltIn::InstanceIndex, Naga::InstanceIndex, Reach::All),
        (BuiltIn::BaseVertex, Naga::BaseVertex, Reach::Metal),
        (BuiltIn::BaseInstance, Naga::BaseInstance, Reach::Metal),
        (BuiltIn::DrawIndex, Naga::DrawIndex, Reach::Wgpu),
        (BuiltIn::ViewIndex, Naga::ViewIndex, Reach::WgpuAndMetal),
        (BuiltIn::FragCoord, Naga::Position { invariant: false }, Reach::All),
        (BuiltIn::FragDepth, Naga::FragDepth, Reach::All),
        (BuiltIn::FrontFacing, Naga::FrontFacing, Reach::All),
        (BuiltIn::PointCoord, Naga::PointCoord, Reach::Metal),
        (BuiltIn::PrimitiveId, Naga::PrimitiveIndex, Reach::All),
        (BuiltIn::SampleId, Naga::SampleIndex, Reach::All),
        (BuiltIn::SampleMask, Naga::SampleMask, Reach::All),
        (BuiltIn::GlobalInvocationId, Naga::GlobalInvocationId, Reach::All),
        (BuiltIn::LocalInvocationId, Naga::LocalInvocationId, Reach::All),
        (BuiltIn::LocalInvocationIndex, Naga::LocalInvocationIndex, Reach::All),
        (BuiltIn::WorkgroupId, Naga::WorkGroupId, Reach::All),
        (BuiltIn::NumWorkgroups, Naga::NumWorkGroups, Reach::All),
        (BuiltIn::NumSubgroups, Naga::NumSubgroups, Reach::All),
        (BuiltIn::SubgroupId, Naga::SubgroupId, Reach::All),
        (BuiltIn::SubgroupSize, Naga::SubgroupSize, Reach::All),
        (BuiltIn::SubgroupLocalInvocationId, Naga::SubgroupInvocationId, Reach::All),
    ]
};

const MAX_CLIP_DISTANCES: u32 = 8;

pub(super) fn stage_of(entry: &EntryPoint) -> Result<ShaderStage> {
    match entry.model {
        ExecutionModel::Vertex => Ok(ShaderStage::Vertex),
        ExecutionModel::Fragment => Ok(ShaderStage::Fragment),
        ExecutionModel::GLCompute => Ok(ShaderStage::Compute),
        other => Err(Error::unsupported(format_args!("the {other:?} stage"))),
    }
}

impl Unit<'_> {
    pub fn declare_stage_variables(&mut self, stage: &Stage) -> Result {
        for input in stage.inputs.iter().filter(|input| input.used || input.built_in.is_none()) {
            let declared = self.declare_input(input);
            self.at(input.variable, declared)?;
        }
        let has_second_source = stage.outputs.iter().any(|output| output.index == 1);
        let mut members = Vec::new();
        for output in stage.outputs.iter().filter(|output| output.used || output.built_in.is_none()) {
            let declared = self.declare_output(output, has_second_source, &mut members);
            self.at(output.variable, declared)?;
        }
        let is_position =
            |member: &Member| matches!(member.binding, Some(Binding::BuiltIn(naga::BuiltIn::Position { .. })));
        if self.stage == ShaderStage::Vertex && !members.iter().any(is_position) {
            let ty = self.shape_type(Shape { scalar: Scalar::F32, count: 4 });
            let binding = Some(Binding::BuiltIn(naga::BuiltIn::Position { invariant: false }));
            members.push(Member { name: "gl_Position".into(), ty, binding });
        }
        if members.is_empty() {
            return Ok(());
        }
        let name = if self.stage == ShaderStage::Vertex { "VertexOutput" } else { "FragmentOutput" };
        let ty = self.struct_of(Some(name.into()), members)?;
        self.io.result = Some(ty);
        if stage.outputs.iter().any(|output| self.usage.used_by_callees.contains(&output.variable)) {
            self.io.shared_result = Some(self.add_variable(Some("out".into()), AddressSpace::Private, ty));
        }
        Ok(())
    }

    fn declare_input(&mut self, input: &StageVariable) -> Result {
        let (binding, ty) = match input.built_in {
            Some(built_in @ BuiltIn::ClipDistance) => {
                return self.lacks(format_args!("input like {}", title(input, built_in)));
            }
            Some(built_in) => self.built_in(input, built_in)?,
            None => (self.location(input, self.stage == ShaderStage::Fragment, None)?, self.ty(input.ty)?),
        };
        let name = not_empty(input.name.clone());
        if self.usage.used_by_callees.contains(&input.variable) {
            let ty = self.ty(input.ty)?;
            let copy = self.add_variable(name.clone(), AddressSpace::Private, ty);
            self.variables.insert(input.variable, Variable::Plain(copy));
        }
        let name = if self.variables.contains_key(&input.variable) { name.map(|name| name + "_in") } else { name };
        self.io.inputs.push((input.variable, FunctionArgument { name, ty, binding: Some(binding) }));
        Ok(())
    }

    fn declare_output(&mut self, output: &StageVariable, has_second_source: bool, members: &mut Vec<Member>) -> Result {
        let index = members.len() as u32;
        let (binding, ty) = match output.built_in {
            Some(BuiltIn::PointSize) if !self.is_msl() => {
                self.variables.insert(output.variable, Variable::PointSize);
                return Ok(());
            }
            Some(built_in) => self.built_in(output, built_in)?,
            None if output.qualifiers.contains(Qualifiers::INVARIANT) => {
                return self.lacks(format_args!("`invariant` for `{}`, only for gl_Position", output.name));
            }
            None if has_second_source && output.location != Some(0) => {
                return self.lacks("second render target beside dual-source blending");
            }
            None => {
                let source = has_second_source.then_some(output.index);
                (self.location(output, self.stage == ShaderStage::Vertex, source)?, self.ty(output.ty)?)
            }
        };
        let mut variable = Variable::Output(index);
        if output.built_in == Some(BuiltIn::SampleMask) {
            let ty = self.ty(output.ty)?;
            let array = self.add_variable(not_empty(output.name.clone()), AddressSpace::Private, ty);
            self.io.sample_mask = Some((index, array, output.ty));
            variable = Variable::Plain(array);
        }
        self.io.sets_coverage |= matches!(output.built_in, Some(BuiltIn::SampleMask | BuiltIn::FragDepth));
        self.needs.point_size |= output.built_in == Some(BuiltIn::PointSize);
        self.variables.insert(output.variable, variable);
        members.push(Member { name: output.name.clone(), ty, binding: Some(binding) });
        Ok(())
    }

    fn built_in(&mut self, variable: &StageVariable, built_in: BuiltIn) -> Result<(Binding, Ty)> {
        let row = BUILT_INS.iter().find(|row| row.0 == built_in && variable.member.is_none());
        let mut known = match (row, self.target) {
            (Some(&(_, known, Reach::All)), _)
            | (Some(&(_, known, Reach::Metal | Reach::WgpuAndMetal)), Target::Msl) => known,
            (Some(&(_, known, Reach::Wgpu | Reach::WgpuAndMetal)), Target::Wgsl | Target::WebGpu) => {
                self.beyond_browsers(title(variable, built_in)).map(|()| known)?
            }
            _ => return self.lacks(title(variable, built_in)),
        };
        use naga::BuiltIn as Naga;
        if matches!(known, Naga::NumSubgroups | Naga::SubgroupId | Naga::SubgroupSize | Naga::SubgroupInvocationId) {
            self.need_subgroups()?;
        }
        let ty = match built_in {
            BuiltIn::ClipDistance if self.count(variable.ty)? > MAX_CLIP_DISTANCES => {
                return self.lacks(format_args!("room for over {MAX_CLIP_DISTANCES} clip distances"));
            }
            BuiltIn::ClipDistance => self.ty(variable.ty)?,
            BuiltIn::SampleMask => self.shape_type(Shape::U32),
            _ => self.shape_type(self.shape(variable.ty)?.with_sign(naga::ScalarKind::Uint)),
        };
        if built_in == BuiltIn::Position {
            known = Naga::Position { invariant: variable.qualifiers.contains(Qualifiers::INVARIANT) };
        }
        Ok((Binding::BuiltIn(known), ty))
    }

    fn location(&self, variable: &StageVariable, is_interpolated: bool, blend_src: Option<u32>) -> Result<Binding> {
        let (name, has) = (&variable.name, |qualifier| variable.qualifiers.contains(qualifier));
        let Some(location) = variable.location.filter(|_| variable.member.is_none()) else {
            return self.lacks(format_args!("input or output without a location of its own, such as `{name}`"));
        };
        if location > MAX_LOCATION {
            return self.lacks(format_args!("location above {MAX_LOCATION}, and `{name}` is at {location}"));
        }
        if variable.component != 0 {
            return self.lacks(format_args!("`component` qualifier, which `{name}` has"));
        }
        if has(Qualifiers::PER_VERTEX) || has(Qualifiers::PER_PRIMITIVE) {
            return self.lacks(format_args!("input for each vertex or primitive, such as `{name}`"));
        }
        let shape = self.shape(variable.ty)?;
        if ![Scalar::F32, Scalar::F16, Scalar::I32, Scalar::U32].contains(&shape.scalar) {
            return self.lacks(format_args!("input or output of the type of `{name}`"));
        }
        let (interpolation, sampling) = if !is_interpolated {
            (None, None)
        } else if has(Qualifiers::FLAT) || shape.is_integer() {
            (Some(Interpolation::Flat), None)
        } else {
            let sampling = [(Qualifiers::SAMPLE, Sampling::Sample), (Qualifiers::CENTROID, Sampling::Centroid)];
            let sampling = sampling.into_iter().find(|row| has(row.0)).map_or(Sampling::Center, |row| row.1);
            let is_linear = has(Qualifiers::NO_PERSPECTIVE);
            (Some(if is_linear { Interpolation::Linear } else { Interpolation::Perspective }), Some(sampling))
        };
        Ok(Binding::Location { location, interpolation, sampling, blend_src, per_primitive: false })
    }

    pub fn add_entry_point(&mut self, stage: &Stage, function: naga::Function) -> Result {
        use ExecutionMode as Mode;
        let mut early_depth_test = None;
        for mode in &self.ir.entry_points[0].modes {
            match mode.mode {
                Mode::OriginUpperLeft | Mode::LocalSize | Mode::LocalSizeId | Mode::DepthReplacing => {}
                // These only promise what the shader does anyway.
                Mode::DepthGreater | Mode::DepthLess | Mode::DepthUnchanged => {}
                Mode::EarlyFragmentTests if self.is_msl() => early_depth_test = Some(EarlyDepthTest::Force),
                Mode::EarlyFragmentTests
                    if self.usage.writes_memory || self.usage.discards || self.io.sets_coverage =>
                {
                    return self
                        .lacks("early_fragment_tests, which matter if a shader discards, or writes depth or memory");
                }
                Mode::EarlyFragmentTests => {}
                other => return self.lacks(format_args!("execution mode like {other:?}")),
            }
        }
        let mut workgroup_size = [0; 3];
        if self.stage == ShaderStage::Compute {
            let sizes = stage.workgroup_size.iter().flatten().map(|size| size.value.and_then(|it| it.try_into().ok()));
            workgroup_size.iter_mut().zip(sizes).for_each(|(size, given)| *size = given.unwrap_or(0));
            self.needs.size_overrides =
                stage.workgroup_size.map_or([None; 3], |sizes| sizes.map(|size| size.constant_id));
            if workgroup_size.contains(&0) {
                return Err(Error::new("the workgroup has no size"));
            }
        }
        self.out.entry_points.push(naga::EntryPoint {
            name: stage.name.clone(),
            stage: self.stage,
            early_depth_test,
            workgroup_size,
            workgroup_size_overrides: None,
            function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        Ok(())
    }
}

fn title(variable: &StageVariable, built_in: BuiltIn) -> String {
    not_empty(variable.name.clone()).unwrap_or_else(|| format!("built-in like {built_in:?}"))
}

impl Body<'_, '_> {
    pub fn begin_entry_point(&mut self) -> Result {
        self.out.result = self.unit.io.result.map(|ty| FunctionResult { ty, binding: None });
        if let (Some(ty), None) = (self.unit.io.result, self.unit.io.shared_result) {
            self.outputs = Some(self.local(Some("out".into()), ty));
        }
        for (variable, argument) in std::mem::take(&mut self.unit.io.inputs) {
            let given = argument.ty;
            let argument = self.argument(argument);
            self.inputs.insert(variable, (argument, given));
            if let Some(&Variable::Plain(copy)) = self.unit.variables.get(&variable) {
                let (pointer, value) =
                    (self.add(Expression::GlobalVariable(copy)), self.input(variable, argument, given)?);
                self.store(pointer, value);
            }
        }
        Ok(())
    }

    /// The value of an input, from an argument of the type `given`. A built-in integer is given unsigned.
    pub fn input(&mut self, variable: Value, argument: Expr, given: Ty) -> Result<Expr> {
        let Some(wanted) = self.ir.pointee(self.ir[variable].ty) else { return Ok(argument) };
        let ty = self.unit.ty(wanted)?;
        if ty == given {
            return Ok(argument);
        }
        let shape = self.unit.shape(self.ir.innermost_element(wanted))?;
        let value = self.convert(argument, Scalar::U32, shape.scalar);
        if !self.ir.is_array(wanted) {
            return Ok(value);
        }
        if self.unit.count(wanted)? > 1 {
            return self.unit.lacks("mask of over 32 samples");
        }
        Ok(self.add(Expression::Compose { ty, components: vec![value] }))
    }

    /// What the entry point returns.
    pub fn stage_result(&mut self) -> Result<Option<Expr>> {
        let Some(outputs) = self.outputs else { return Ok(None) };
        if let Some((member, array, ty)) = self.unit.io.sample_mask {
            let array = self.add(Expression::GlobalVariable(array));
            let first = self.part(array, 0);
            let mask = self.load(first);
            let mask = self.convert(mask, self.unit.shape(self.ir.innermost_element(ty))?.scalar, Scalar::U32);
            let pointer = self.part(outputs, member);
            self.store(pointer, mask);
        }
        Ok(Some(self.load(outputs)))
    }
}

//! Finds the one instruction that puts a vector together from given lanes.

use ir::spv::Op;
use ir::{Type, Value};
use smallvec::{SmallVec, smallvec};

use crate::context::Context;
use crate::fold::Parts;

/// The ways in which one lane's value is at hand. With neither, it is undefined.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Lane {
    pub scalar: Option<Value>,
    /// A vector, and the lane of it.
    pub source: Option<(Value, u32)>,
}

pub(crate) type Lanes = SmallVec<[Lane; 4]>;

/// How to get a vector.
#[derive(PartialEq, Eq)]
pub(crate) enum Recipe {
    Existing(Value),
    Inst(Op, Parts, SmallVec<[u32; 4]>),
}

impl Context<'_> {
    pub fn lane_of_scalar(&self, scalar: Value) -> Lane {
        Lane {
            scalar: Some(scalar).filter(|&scalar| !self.globals.is_undef(scalar)),
            source: self.extracted_lane(scalar),
        }
    }

    /// The cheapest way to the vector of type `ty` with these lanes. Those that leave extractions unused come first.
    pub fn recipe(&mut self, ty: Type, lanes: &[Lane]) -> Option<Recipe> {
        if lanes.iter().all(|lane| self.is_constant_lane(lane)) {
            return Some(Recipe::Existing(self.constant_lanes(ty, lanes)));
        }
        if let Some((vector, None)) = self.base_vector(ty, lanes) {
            return Some(Recipe::Existing(vector));
        }
        self.concatenation(ty, lanes, false)
            .or_else(|| self.shuffle(ty, lanes))
            .or_else(|| self.insertion(ty, lanes))
            .or_else(|| self.concatenation(ty, lanes, true))
    }

    fn is_constant_lane(&self, lane: &Lane) -> bool {
        lane.source.is_none()
            && lane
                .scalar
                .is_none_or(|scalar| self.globals.is_constant(scalar) || self.globals.is_spec_constant(scalar))
    }

    /// A constant with those of `lanes` that are constant. The others repeat one of them.
    fn constant_lanes(&mut self, ty: Type, lanes: &[Lane]) -> Value {
        let constants: SmallVec<[_; 4]> =
            lanes.iter().map(|lane| if self.is_constant_lane(lane) { lane.scalar } else { None }).collect();
        let Some(&filler) = constants.iter().flatten().next() else { return self.globals.undef(ty) };
        let parts: Parts = constants.iter().map(|constant| constant.unwrap_or(filler)).collect();
        self.globals.const_composite(ty, &parts)
    }

    /// A vector of type `ty` that has the lanes in place, but for at most one.
    fn base_vector(&self, ty: Type, lanes: &[Lane]) -> Option<(Value, Option<usize>)> {
        let is_in_place = |vector, index: usize| {
            lanes[index].source == Some((vector, index as u32)) || lanes[index] == Lane::default()
        };
        let candidates = lanes.iter().filter_map(|lane| lane.source).map(|source| source.0).take(2);
        candidates.filter(|&vector| self.ty(vector) == ty).find_map(|vector| {
            let mut others = (0..lanes.len()).filter(|&index| !is_in_place(vector, index));
            let other = others.next();
            others.next().is_none().then_some((vector, other))
        })
    }

    fn insertion(&self, ty: Type, lanes: &[Lane]) -> Option<Recipe> {
        let (vector, Some(index)) = self.base_vector(ty, lanes)? else { return None };
        Some(Recipe::Inst(Op::CompositeInsert, smallvec![lanes[index].scalar?, vector], smallvec![index as u32]))
    }

    /// Whole vectors and scalars, end to end.
    fn concatenation(&mut self, ty: Type, mut lanes: &[Lane], allows_extracted: bool) -> Option<Recipe> {
        let mut parts = Parts::new();
        while let Some(&lane) = lanes.first() {
            let whole = lane.source.map(|source| (source.0, self.lane_count(source.0))).filter(|&(vector, width)| {
                (0..width)
                    .all(|index| lanes.get(index as usize).is_some_and(|lane| lane.source == Some((vector, index))))
            });
            let (part, width) = match (whole, lane.scalar, lane.source) {
                (Some(whole), ..) => whole,
                (_, None, None) => (self.globals.undef(self.globals.scalar_type(ty)), 1),
                (_, Some(scalar), source) if allows_extracted || source.is_none() => (scalar, 1),
                _ => return None,
            };
            parts.push(part);
            lanes = &lanes[width as usize..];
        }
        Some(Recipe::Inst(Op::CompositeConstruct, parts, SmallVec::new()))
    }

    /// Lanes of two vectors, one of which may be made of the constants.
    fn shuffle(&mut self, ty: Type, lanes: &[Lane]) -> Option<Recipe> {
        let mut vectors = Parts::new();
        let mut has_constants = false;
        for lane in lanes {
            match lane.source {
                Some((vector, _)) if !vectors.contains(&vector) => vectors.push(vector),
                None if !self.is_constant_lane(lane) => return None,
                None => has_constants |= lane.scalar.is_some(),
                _ => {}
            }
        }
        match (vectors.len(), has_constants) {
            (1, true) => vectors.push(self.constant_lanes(ty, lanes)),
            (1, false) => vectors.push(vectors[0]),
            (2, false) => {}
            _ => return None,
        }
        let second = self.lane_count(vectors[0]);
        let index = |(lane, position): (&Lane, u32)| match (lane.source, lane.scalar) {
            (Some((vector, index)), _) => index + if vector == vectors[0] { 0 } else { second },
            (None, Some(_)) => second + position,
            (None, None) => 0,
        };
        let indices = lanes.iter().zip(0..).map(index).collect();
        Some(Recipe::Inst(Op::VectorShuffle, vectors, indices))
    }
}

//! The passes that rewrite what a language lacks into what it has. Each is exact, or refuses with the source's line.
//!
//! A target's row lists those that it needs. Of the passes over the interface, the choice of the entry point comes
//! first, so every other pass and each writer sees exactly one. Slots are given once the last resource is added, and
//! only then are unused resources dropped.

pub(crate) mod access;
pub(crate) mod ballots;
pub(crate) mod buffer_views;
pub(crate) mod built_ins;
pub(crate) mod calls;
pub(crate) mod clip_space;
pub(crate) mod combined_samplers;
#[cfg(feature = "naga")]
pub(crate) mod computed_constants;
pub(crate) mod discards;
pub(crate) mod entry_point;
pub(crate) mod push_constants;
pub(crate) mod resource_arrays;
pub(crate) mod samplers;
pub(crate) mod slots;
pub(crate) mod specialization;
pub(crate) mod stage_variables;
pub(crate) mod subpass_inputs;
pub(crate) mod unused_resources;

//! Puts short varyings side by side in one location, by their `Component`. No instruction changes.
//!
//! A `vec3` at location 0 and a `float` at location 1 become components 0 and 3 of location 0.
//!
//! What shares a location must have one scalar type and one interpolation. The longest go first, each into the first
//! location that has room, and they step over the locations of every varying that stays.

use std::ops::Range;

use ir::Module;
use rustc_hash::FxHashSet;

use crate::varyings::{self, LANES_IN_LOCATION, Side, Treatment};

struct Location {
    number: u32,
    treatment: Treatment,
    lanes_taken: u32,
}

fn locations_of(place: &Range<u64>) -> Range<u64> {
    place.start / u64::from(LANES_IN_LOCATION)..place.end.div_ceil(LANES_IN_LOCATION.into())
}

pub fn run((producer, outputs): (&mut Module, &Side), (consumer, inputs): (&mut Module, &Side)) {
    let mut pairs = varyings::pairs(outputs, inputs);
    pairs.retain(|pair| pair.output_lanes == pair.input_lanes);
    pairs.sort_by_key(|pair| std::cmp::Reverse(pair.input_lanes));
    let staying_outputs =
        outputs.varyings.iter().filter(|it| pairs.iter().all(|pair| pair.output.variable != it.variable));
    let staying_inputs =
        inputs.varyings.iter().filter(|it| pairs.iter().all(|pair| pair.input.variable != it.variable));
    let taken: Vec<_> = staying_outputs.chain(staying_inputs).flat_map(|it| &it.places).map(locations_of).collect();

    let (mut locations, mut places) = (Vec::<Location>::new(), Vec::new());
    for pair in &pairs {
        let treatment = pair.treatment();
        let has_room =
            |it: &Location| it.treatment == treatment && it.lanes_taken + pair.input_lanes <= LANES_IN_LOCATION;
        let index = locations.iter().position(has_room).unwrap_or(locations.len());
        if index == locations.len() {
            let from = locations.last().map_or(0, |last| u64::from(last.number) + 1);
            let Ok(number) = first_free(from, &taken).try_into() else { return };
            locations.push(Location { number, treatment, lanes_taken: 0 });
        }
        let location = &mut locations[index];
        places.push((location.number, location.lanes_taken));
        location.lanes_taken += pair.input_lanes;
    }
    // Those that a staying varying has a share of would not come free.
    let before = pairs.iter().map(|pair| locations_of(&pair.input.places[0]).start);
    let freed: FxHashSet<_> = before.filter(|&location| first_free(location, &taken) == location).collect();
    if locations.len() >= freed.len() {
        return;
    }
    for (pair, (location, component)) in pairs.iter().zip(places) {
        varyings::set_place(producer, pair.output.variable, location, component);
        varyings::set_place(consumer, pair.input.variable, location, component);
    }
}

fn first_free(mut location: u64, taken: &[Range<u64>]) -> u64 {
    while let Some(range) = taken.iter().find(|range| range.contains(&location)) {
        location = range.end;
    }
    location
}

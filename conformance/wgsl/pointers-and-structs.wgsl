struct Pair { low: vec2<u32>, high: array<i32, 3> }

@group(0) @binding(0) var<storage, read_write> results: array<u32>;
@group(0) @binding(1) var<storage, read> inputs: array<u32>;
var<private> total: i32 = 5;

fn bump(pair: ptr<function, Pair>, index: u32) {
    (*pair).high[index] += i32((*pair).low.y) - total;
    (*pair).low = (*pair).low.yx + vec2(1u, 2u);
    total *= -2;
}

@compute @workgroup_size(1)
fn main() {
    var pair = Pair(vec2(inputs[3], inputs[9]), array(1, 2, 3));
    let before = pair;
    for (var i = 0u; i < inputs[5]; i++) {
        bump(&pair, i % 3u);
    }
    let table = array(10u, 20u, 30u, 40u);
    results[0] = pair.low.x + before.low.y + table[inputs[2]];
    results[1] = bitcast<u32>(pair.high[0] / total);
    results[2] = bitcast<u32>(pair.high[inputs[1]] % i32(inputs[0]));
    results[3] = arrayLength(&inputs);
}

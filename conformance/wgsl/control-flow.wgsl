@group(0) @binding(0) var<storage, read_write> results: array<u32>;
@group(0) @binding(1) var<storage, read> inputs: array<u32>;

fn collatz_steps(start: u32) -> u32 {
    var n = start;
    var steps = 0u;
    loop {
        if n <= 1u { return steps; }
        n = select(3u * n + 1u, n / 2u, n % 2u == 0u);
        continuing {
            steps++;
            break if steps > 200u;
        }
    }
    return 999u;
}

@compute @workgroup_size(1)
fn main() {
    for (var i = 0u; i < 12u; i++) {
        var value = collatz_steps(inputs[i + 20u]);
        switch inputs[i] % 5u {
            case 0u, 3u: { value += 1000u; }
            case 1u: { if value > 20u { continue; } value = 7u; }
            default: { if value == 111u { break; } value *= 2u; }
        }
        results[i] = value;
    }
}

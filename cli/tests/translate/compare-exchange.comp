// run: --emit=wgsl -o -
// WGSL's exchange may fail for no reason, so it is tried again.
#version 450
layout(binding = 0) buffer Data { uint lock; uint seen; };
void main() { seen = atomicCompSwap(lock, 0u, 1u); }
// expect:
//   // Translated by shaderc-rs.
//   struct Data {
//       lock: atomic<u32>,
//       seen: u32,
//   }
//
//   @group(0) @binding(0)
//   var<storage, read_write> data: Data;
//
//   @compute @workgroup_size(1, 1, 1)
//   fn main() {
//       var old: u32;
//
//       loop {
//           let _e6 = atomicCompareExchangeWeak((&data.lock), 0u, 1u);
//           old = _e6.old_value;
//           if (_e6.exchanged || (_e6.old_value != 0u)) {
//               break;
//           }
//       }
//       data.seen = old;
//   }

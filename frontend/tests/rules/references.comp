#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_ARB_gpu_shader_int64 : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; int value; };
layout(buffer_reference) readonly buffer List { int items[]; };
layout(buffer_reference, buffer_reference_align = 3) buffer Odd { int odd; }; // error: power of two
layout(push_constant) uniform P { Node head; };
void main() {
    Node node = head.next + 1;
    node[2].value = int(node - head) + List(uint64_t(node)).items[0];
    List(node) + 1; // error: cannot apply `+`
    node == head; // error: cannot apply `==`
    int sized[uint64_t(Node(0ul) + 1) == 16ul ? 1 : -1];
    Node(1); // error: a reference converts
    uvec2(node); // error: not available
}

#version 450
// show: definitions references
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; int value; };
int second(Node first) { return first.next.value; }
void main() {}
// expect:
//   definitions:
//     4:33 `Node` is the type Node, global
//     6:5 `second` is the function second, global
//     6:17 `first` is the variable first, in scope 0
//     7:6 `main` is the function main, global
//     5:45 `next` is the member next, in no scope
//     5:55 `value` is the member value, in no scope
//   references:
//     5:33 `Node` -> [4:33]
//     5:40 `Node` -> [4:33]
//     6:12 `Node` -> [4:33]
//     6:33 `first` -> [6:17]
//     6:39 `next` -> [5:45]
//     6:44 `value` -> [5:55]

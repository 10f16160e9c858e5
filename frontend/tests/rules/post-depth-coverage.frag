#version 450
#extension GL_EXT_post_depth_coverage : require
layout(post_depth_coverage) in; // error: needs `early_fragment_tests`
void main() {}

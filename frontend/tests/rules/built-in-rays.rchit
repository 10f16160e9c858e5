#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 2) rayPayloadEXT vec4 payload;
void main() {
    rayQueryEXT query;
    traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 255, 0, 0, 0, gl_WorldRayOriginEXT, 0, vec3(1), gl_HitTEXT, 2);
    traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 1, 1); // error: declared with `location = 1`
    executeCallableEXT(0, 2); // error: no `callableDataEXT` variable
    rayQueryGetIntersectionTEXT(query, true);
    rayQueryGetIntersectionTEXT(query, rayQueryProceedEXT(query)); // error: must be a constant expression
    reportIntersectionEXT(1.0, 0); // error: cannot be used in a closest-hit shader
}

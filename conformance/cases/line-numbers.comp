#version 450
// Continued lines and block comments count as the lines that they take up.
#include "put.glsl"
#define TWICE(x) \
    (2 * \
     (x))
/* größe,
   影 */
void main() {
    pu\
t(__LINE__); // = 11
    put(TWICE(
        4)); // = 8
    put(__LINE__); // = 14
#line 500
    put(__LINE__); // = 500
}

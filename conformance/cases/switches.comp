#version 450
// Cases run on into the next, wherever the default stands. `break` leaves the switch and `continue` the trip.
#include "put.glsl"
void main() {
    for (int key = I(-1); key < 5; key++) {
        int path = 0;
        switch (key) {
        case 3: path = 3;
            if (B(true)) break;
        case -1: path += 1;
        default: path = path * 10 + 7;
        case 0:
        case 1: path = path * 10 + 8;
            if (key == 1) continue;
            switch (path) { case 8: path = 80; break; }
            path++;
            break;
        case 4: for (;;) break;
            path = 4;
        }
        put(path);
    }
    // = 179 81 79 3 4
    switch (I(1)) { default: put(1); } // = 1
    switch (2) { case 1: put(1); case 2: put(2); case 3: put(3); } // = 2 3
}

#include <stdint.h>
#include <stdio.h>

#include "a.frag.h"
#include "includes.vert.h"

int main(void) {
    return a[0] != 0x07230203 || fwrite(includes, sizeof includes, 1, stdout) != 1;
}

/* What the clients ask of a module. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))

enum { HEADER_WORDS = 5, OP_NAME = 5, OP_LINE = 8, OP_FUNCTION_CALL = 57, OP_DECORATE = 71 };
enum { LOCATION = 30, BINDING = 33 };

#define EACH_INSTRUCTION(at, words, size) for (const unsigned* at = words + HEADER_WORDS; at < words + size; at += *at >> 16)

static inline int has_opcode(const unsigned* words, size_t size, unsigned opcode) {
    EACH_INSTRUCTION(at, words, size) {
        if ((*at & 0xffff) == opcode) return 1;
    }
    return 0;
}

static inline int has_text(const unsigned* words, size_t size, const char* text) {
    for (size_t at = 0; at + strlen(text) <= size * sizeof *words; at++) {
        if (memcmp((const char*)words + at, text, strlen(text)) == 0) return 1;
    }
    return 0;
}

/* The number that decorates the variable of this name, or -1. */
static inline int decoration(const unsigned* words, size_t size, const char* name, unsigned kind) {
    unsigned id = 0;
    EACH_INSTRUCTION(at, words, size) {
        if ((*at & 0xffff) == OP_NAME && strcmp((const char*)(at + 2), name) == 0) id = at[1];
        if ((*at & 0xffff) == OP_DECORATE && at[1] == id && at[2] == kind) return (int)at[3];
    }
    return -1;
}

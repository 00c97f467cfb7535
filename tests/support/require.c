#include "tests/support/require.h"

#include <stdarg.h>

struct memory {
    struct memory *previous;
    void *block;
};

static _Thread_local struct memory *remembered;

void *remember(void *memory) {
    struct memory *record = malloc(sizeof *record);
    REQUIRE(memory && record);
    *record = (struct memory){remembered, memory};
    remembered = record;
    return memory;
}

void forget_all(void) {
    while (remembered) {
        struct memory *record = remembered;
        remembered = record->previous;
        free(record->block);
        free(record);
    }
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text;
    const int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    REQUIRE(length >= 0);
    return remember(text);
}

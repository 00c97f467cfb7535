/* A build tool: turns the generators' JSON files into constant value trees, so that built-in
 * content is read exactly as a user's is, and generators need no JSON library.
 *
 * usage: compile_content FILE... > content.c
 * The file terrain/bands.json becomes `const struct value terrain_bands_json`. */
#include "api/json_input.h"
#include "generators/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 22 };

static void print_text(const char *text) {
    putchar('"');
    for (; *text; text++)
        printf(isalnum((unsigned char)*text) || *text == ' ' ? "%c" : "\\%03o",
               (unsigned char)*text);
    putchar('"');
}

static void print_value(const struct value *value) {
    printf("{.kind = %d", (int)value->kind);
    if (value->name) {
        printf(", .name = ");
        print_text(value->name);
    }
    if (value->kind == VALUE_BOOLEAN)
        printf(", .boolean = %d", value->boolean);
    if (value->kind == VALUE_INTEGER)
        printf(", .integer = %" PRId64, value->integer);
    if (value->kind == VALUE_NUMBER)
        printf(", .number = %a", value->number);
    if (value->kind == VALUE_TEXT) {
        printf(", .text = ");
        print_text(value->text);
    }
    if (value->count > 0) {
        printf(", .count = %zu, .items = (const struct value[]){\n", value->count);
        for (size_t i = 0; i < value->count; i++) {
            print_value(&value->items[i]);
            printf(",\n");
        }
        putchar('}');
    }
    putchar('}');
}

/* The last folder and the file's name, with _ for all that C does not allow. */
static void print_symbol(const char *path) {
    const char *folder = path, *file = path;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        folder = file;
        file = slash + 1;
    }
    for (; *folder; folder++)
        putchar(isalnum((unsigned char)*folder) ? *folder : '_');
}

static void compile_file(struct job *job, void *context) {
    const char *path = context;
    char *text = JOB_ARRAY(job, char, LARGEST_FILE);
    FILE *file = fopen(path, "rb");
    if (!file)
        job_fail(job, FAILURE_NOT_FOUND, NULL, "cannot open %s", path);
    const size_t size = fread(text, 1, LARGEST_FILE, file);
    fclose(file);
    const struct value value = json_input_read(job, text, size, (struct place){path, path});
    printf("const struct value ");
    print_symbol(path);
    printf(" = ");
    print_value(&value);
    printf(";\n\n");
}

int main(int count, char **arguments) {
    const struct job_host host = {.memory_limit = SIZE_MAX};
    printf("#include \"generators/model/value.h\"\n\n");
    for (int i = 1; i < count; i++) {
        struct job job;
        job_create(&job, &host);
        const bool compiled = job_try(&job, compile_file, arguments[i]);
        job_destroy(&job);
        if (!compiled) {
            fprintf(stderr, "%s\n", job.failure.detail);
            return 1;
        }
    }
    return fflush(stdout) != 0;
}

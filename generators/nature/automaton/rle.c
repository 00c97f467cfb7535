#include "generators/nature/automaton/rle.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <string.h>

enum { RUN_WORK = 8 };

struct reader {
    struct job *job;
    struct place place;
    const char *next, *line_start;
    size_t line;
};

struct run {
    size_t length;
    char tag; /* b, o, $, or the ! or terminator that ends the body */
};

static _Noreturn void refuse(const struct reader *reader, const char *reason) {
    const char *rest = reader->next;
    char character[TEXT_CHARACTER_SIZE] = "";
    if (!strchr("\r\n", *rest))
        text_from_character(text_next_character(&rest), character);
    bind_fail(reader->job, reader->place, "%s at line %zu, column %zu: %s",
              *character ? text_format(reader->job, "has \"%s\"", character) : "stops",
              reader->line, (size_t)(reader->next - reader->line_start) + 1, reason);
}

static void skip_rest_of_line(struct reader *reader) {
    reader->next += strcspn(reader->next, "\r\n");
}

/* Past blanks and line breaks, which may come anywhere, even within a count. Returns whether it is
 * then at a # that opens its line. */
static bool skip_to_comment(struct reader *reader) {
    for (bool fresh_line = reader->next == reader->line_start;; fresh_line = true) {
        reader->next += strspn(reader->next, " \t");
        if (*reader->next != '\r' && *reader->next != '\n')
            return fresh_line && *reader->next == '#';
        reader->next += text_after(reader->next, "\r\n") ? 2 : 1;
        reader->line_start = reader->next;
        reader->line++;
    }
}

static char peek(struct reader *reader) {
    while (skip_to_comment(reader))
        skip_rest_of_line(reader);
    return *reader->next;
}

static size_t append_digit(struct reader *reader, size_t number) {
    number = 10 * number + (size_t)(*reader->next - '0');
    if (number > RLE_LONGEST_SIDE)
        refuse(reader, text_format(reader->job, "no side may be more than %d", RLE_LONGEST_SIDE));
    reader->next++;
    return number;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Within the line, in either case, and with any blanks around each character. */
static bool take(struct reader *reader, const char *wanted) {
    const char *next = reader->next + strspn(reader->next, " \t");
    for (reader->next = next; *wanted; wanted++) {
        if (*next != *wanted && !(*wanted >= 'a' && *next == *wanted - 'a' + 'A'))
            return false;
        next += 1 + strspn(next + 1, " \t");
    }
    reader->next = next;
    return true;
}

static size_t read_side(struct reader *reader, const char *opening) {
    if (!take(reader, opening) || !is_digit(*reader->next))
        refuse(reader, "expected a header such as x = 3, y = 3, rule = B3/S23");
    size_t side = 0;
    while (is_digit(*reader->next))
        side = append_digit(reader, side);
    return side;
}

static void read_rule(struct reader *reader, struct rle *pattern) {
    const char *start = reader->next;
    skip_rest_of_line(reader);
    pattern->rule = text_trim(reader->job, start, (size_t)(reader->next - start));
    pattern->rule_line = reader->line;
}

static void read_header(struct reader *reader, struct rle *pattern) {
    pattern->width = read_side(reader, "x=");
    pattern->height = read_side(reader, ",y=");
    if (take(reader, ",rule="))
        read_rule(reader, pattern);
    else if (*reader->next == ',')
        refuse(reader, "expected \", rule = \" or the end of the header");
}

/* On Golly's unbounded plane it may have any number of digits, but then it is not used. */
static int64_t read_coordinate(struct reader *reader, const char *opening) {
    const bool opened = take(reader, opening), negative = opened && take(reader, "-");
    if (!opened || !is_digit(*reader->next))
        refuse(reader, "expected a position such as Pos=-1,-1");
    int64_t distance = 0;
    while (is_digit(*reader->next))
        distance = integer_minimum(10 * distance + (*reader->next++ - '0'), INT32_MAX);
    return negative ? -distance : distance;
}

/* Two kinds say more than a comment does: Golly's position, and XLife's rule. */
static void read_comments(struct reader *reader, struct rle *pattern) {
    for (; skip_to_comment(reader); skip_rest_of_line(reader)) {
        if (text_after(reader->next, "#r ")) {
            reader->next += strlen("#r ");
            read_rule(reader, pattern);
        } else if (take(reader, "#CXRLEpos")) {
            pattern->placed = true;
            pattern->x = read_coordinate(reader, "=");
            pattern->y = read_coordinate(reader, ",");
        }
    }
}

/* Stops at the run's tag. Golly writes . and A where a rule could have more states. */
static struct run read_run(struct reader *reader) {
    const bool counted = is_digit(peek(reader));
    size_t length = !counted;
    while (is_digit(peek(reader)))
        length = append_digit(reader, length);
    const char tag = *reader->next;
    if (length == 0)
        refuse(reader, "the count before it must not be 0");
    if (tag == 'b' || tag == '.')
        return (struct run){length, 'b'};
    if (tag == 'o' || tag == 'A')
        return (struct run){length, 'o'};
    if (tag >= 'B' && tag <= 'X')
        refuse(reader,
               "RLE of only two states is supported, with b (dead) and o (alive) in lower case");
    if (tag != '$' && (counted || (tag && tag != '!')))
        refuse(reader, counted ? "expected b (dead), o (alive) or $ (next row) after a count"
                               : "expected a count, b (dead), o (alive), $ (next row) or ! (end)");
    return (struct run){length, tag};
}

static bool ends_body(struct run run) {
    return run.tag == '!' || !run.tag;
}

/* A stated side of 0 states nothing. */
static void reach(const struct reader *reader, size_t *side, size_t stated, size_t reached,
                  const char *noun) {
    if (reached > (stated ? stated : RLE_LONGEST_SIDE))
        refuse(reader, text_format(reader->job, "that makes %zu %s, but %s %zu", reached, noun,
                                   stated ? "the header says" : "the most is",
                                   stated ? stated : RLE_LONGEST_SIDE));
    *side = size_maximum(*side, reached);
}

static void measure_body(struct reader *reader, struct rle *pattern) {
    const struct rle stated = *pattern;
    size_t x = 0, y = 0;
    for (struct run run; !ends_body(run = read_run(reader)); reader->next++) {
        x = run.tag == '$' ? 0 : x + run.length;
        if (run.tag == '$') {
            y += run.length;
            continue;
        }
        reach(reader, &pattern->width, stated.width, x, "columns");
        reach(reader, &pattern->height, stated.height, y + 1, "rows");
    }
}

struct rle rle_read(struct job *job, const char *text, struct place place) {
    text = text_skip_mark(text);
    struct reader reader = {job, place, text, text, 1};
    struct rle pattern = {0};
    read_comments(&reader, &pattern);
    const bool has_header = peek(&reader) == 'x' || peek(&reader) == 'X';
    if (has_header)
        read_header(&reader, &pattern);
    if (!peek(&reader))
        refuse(&reader, "expected runs of cells, such as b2o$2o$bo!");
    pattern.body = reader.next;
    measure_body(&reader, &pattern);
    /* A body typed by hand may lack its end. A saved file that does was cut short. */
    if (has_header && !*reader.next)
        refuse(&reader, "expected the ! that ends a pattern");
    return pattern;
}

void rle_draw(struct job *job, const struct rle *pattern, const struct bit_grid *grid, size_t left,
              size_t top) {
    struct reader reader = {job, .next = pattern->body, .line_start = pattern->body};
    size_t x = left, y = top;
    for (struct run run; !ends_body(run = read_run(&reader)); reader.next++) {
        job_spend(job, RUN_WORK + run.length / BIT_GRID_WORD);
        if (run.tag == 'o')
            bit_grid_set_run(grid, x, y, run.length);
        x = run.tag == '$' ? left : x + run.length;
        y += run.tag == '$' ? run.length : 0;
    }
}

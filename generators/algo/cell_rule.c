#include "generators/algo/cell_rule.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <string.h>

#define DIGITS "0123456789"
#define BLANKS " \t\r\n"

struct reader {
    struct job *job;
    struct place place;
    const char *start, *next;
};

static _Noreturn void refuse(const struct reader *reader, const char *expected) {
    const char *rest = reader->next;
    const size_t position = (size_t)(rest - reader->start) + 1;
    if (!*rest)
        bind_fail(reader->job, reader->place, "ends too soon, at character %zu: %s", position,
                  expected);
    char character[TEXT_CHARACTER_SIZE];
    text_from_character(text_next_character(&rest), character);
    bind_fail(reader->job, reader->place, "has \"%s\" at character %zu: %s", character, position,
              expected);
}

/* The next character that is not blank, in upper case. */
static int peek(struct reader *reader) {
    reader->next += strspn(reader->next, BLANKS);
    const int character = (unsigned char)*reader->next;
    return character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
}

static bool take(struct reader *reader, int character) {
    const bool found = peek(reader) == character;
    reader->next += found;
    return found;
}

static bool at_digit(struct reader *reader) {
    return peek(reader) >= '0' && peek(reader) <= '9';
}

static size_t read_number(struct reader *reader, size_t least, size_t most, const char *noun) {
    const bool any = at_digit(reader);
    const char *end = reader->next;
    size_t number = 0;
    for (; *end >= '0' && *end <= '9' && number <= most; end++)
        number = 10 * number + (size_t)(*end - '0');
    if (!any || number < least || number > most)
        refuse(reader, text_format(reader->job, "expected %s from %zu to %zu", noun, least, most));
    reader->next = end;
    return number;
}

static void add_counts(struct count_set *set, size_t first, size_t last) {
    for (size_t count = first; count <= last; count++)
        set->bits[count / 64] |= UINT64_C(1) << count % 64;
    set->end = size_maximum(set->end, last + 1);
}

/* Takes a comma only if another count follows it. */
static bool continues_list(struct reader *reader) {
    struct reader ahead = *reader;
    return take(&ahead, ',') && at_digit(&ahead) && take(reader, ',');
}

/* 2,5..8,10-12 or nothing. */
static void read_ranges(struct reader *reader, struct count_set *set) {
    for (bool more = at_digit(reader); more; more = continues_list(reader)) {
        const size_t first = read_number(reader, 0, CELL_RULE_MOST_COUNT, "a count");
        const bool dots = take(reader, '.');
        if (dots && !take(reader, '.'))
            refuse(reader, "a range is written 34..58");
        add_counts(set, first,
                   dots || take(reader, '-')
                       ? read_number(reader, first, CELL_RULE_MOST_COUNT, "the range's end,")
                       : first);
    }
}

/* Each digit is a count, unless punctuation makes numbers of them. */
static void read_counts(struct reader *reader, struct count_set *set) {
    const char *after = reader->next + strspn(reader->next, DIGITS BLANKS);
    if (*after && strchr(".,-", *after) && after[1] && strchr(DIGITS ". ", after[1])) {
        read_ranges(reader, set);
        return;
    }
    for (; at_digit(reader); reader->next++)
        add_counts(set, (size_t)(*reader->next - '0'), (size_t)(*reader->next - '0'));
}

/* A query string turns the + of a shift into a space. */
static bool take_plus(struct reader *reader) {
    return take(reader, '+') || at_digit(reader);
}

/* 30, or on a Klein bottle 30* or 30*+1, or on a torus 30+5 or 30-5. */
static struct seam read_seam(struct reader *reader, enum surface surface, struct seam other) {
    const bool may_be_open = surface == SURFACE_PLANE || surface == SURFACE_TORUS;
    struct seam seam = {
        read_number(reader, !may_be_open || other.shift, CELL_RULE_LONGEST_SIDE, "a side"),
        .twisted = surface == SURFACE_CROSS};
    if (surface == SURFACE_KLEIN_BOTTLE && !other.twisted && take(reader, '*')) {
        seam.twisted = true;
        if (seam.length % 2 == 0 && take_plus(reader))
            seam.shift = (int64_t)read_number(reader, 0, 1, "a shift");
    } else if (surface == SURFACE_TORUS && seam.length > 0 && !other.shift) {
        const int64_t sign = take(reader, '-') ? -1 : take_plus(reader);
        if (sign)
            seam.shift = sign * (int64_t)read_number(reader, 0, CELL_RULE_LONGEST_SIDE, "a shift");
    }
    return seam;
}

/* One side stands for both. */
static struct bounded_grid read_grid(struct reader *reader) {
    const int letter = peek(reader);
    if (!letter || !strchr("PTKCS", letter))
        refuse(reader, "expected a bounded grid: P (plane), T (torus), K (Klein bottle), "
                       "C (cross-surface) or S (sphere)");
    reader->next++;
    struct bounded_grid grid = {.surface = (enum surface)letter};
    grid.horizontal = read_seam(reader, grid.surface, grid.vertical);
    grid.vertical = (struct seam){grid.horizontal.length, .twisted = grid.surface == SURFACE_CROSS};
    if (grid.surface != SURFACE_SPHERE && take(reader, ','))
        grid.vertical = read_seam(reader, grid.surface, grid.horizontal);
    if (grid.surface == SURFACE_KLEIN_BOTTLE && !bounded_grid_is_warped(&grid))
        refuse(reader, "a Klein bottle needs a * after the side that is twisted");
    return grid;
}

static void read_ending(struct reader *reader, struct cell_rule *rule, const char *expected) {
    if (take(reader, ':')) {
        rule->grid = read_grid(reader);
        expected =
            "expected the end of a bounded grid such as :T30,20, :T30+5,20, :K30*,20 or :S30";
    }
    if (peek(reader))
        refuse(reader, expected);
}

static void refuse_other_families(struct reader *reader) {
    const int next = peek(reader);
    if (next == '/')
        refuse(reader, "Generations rules, which have more than two states, are not supported");
    if (next == 'H')
        refuse(reader, "the hexagonal neighbourhood is not supported");
    if (next && strchr("-CEKAINYQJRTWZ", next))
        refuse(reader, "expected a count; non-totalistic rules are not supported");
}

/* B3/S23, S23/B3, B3S23, or the older 23/3, which has survival first. */
static void read_born_and_survives(struct reader *reader, struct cell_rule *rule) {
    const bool born_first = take(reader, 'B'), lettered = born_first || take(reader, 'S');
    if (!lettered && !at_digit(reader) && peek(reader) != '/')
        refuse(reader, "expected a rule such as B3/S23, 23/3 or R5,C0,M1,S34..58,B34..45,NM");
    read_counts(reader, born_first ? &rule->born : &rule->survives);
    const bool parted = take(reader, '/') || take(reader, '_');
    if (lettered ? !take(reader, born_first ? 'S' : 'B') : !parted) {
        if (!parted)
            refuse_other_families(reader);
        refuse(reader, born_first ? "expected /S and the counts at which a cell survives"
                       : lettered ? "expected /B and the counts at which a cell is born"
                                  : "expected / and the counts at which a cell is born");
    }
    read_counts(reader, born_first ? &rule->survives : &rule->born);
    if (take(reader, 'V'))
        rule->neighborhood = NEIGHBORHOOD_VON_NEUMANN;
    refuse_other_families(reader);
    read_ending(reader, rule, "expected a count, V for von Neumann's neighbourhood, or the end");
}

/* Takes the comma and the letter that open a part of a Larger-than-Life rule. */
static bool take_part(struct reader *reader, int letter) {
    struct reader ahead = *reader;
    return take(&ahead, ',') && take(&ahead, letter) && take(reader, ',') && take(reader, letter);
}

static void read_larger_than_life(struct reader *reader, struct cell_rule *rule) {
    rule->radius = read_number(reader, 1, CELL_RULE_MOST_RADIUS, "a radius");
    if (take_part(reader, 'C'))
        read_number(reader, 0, 2, "two states, as more are not supported: a number");
    if (take_part(reader, 'M'))
        rule->counts_itself = read_number(reader, 0, 1, "a number");
    if (!take_part(reader, 'S'))
        refuse(reader, "expected ,S and the counts at which a cell survives, as in ,S34..58");
    read_ranges(reader, &rule->survives);
    if (!take_part(reader, 'B'))
        refuse(reader, "expected ,B and the counts at which a cell is born, as in ,B34..45");
    read_ranges(reader, &rule->born);
    if (take_part(reader, 'N')) {
        const bool moore = take(reader, 'M');
        if (!moore && !take(reader, 'N'))
            refuse(reader, "only NM (Moore) and NN (von Neumann) are supported");
        rule->neighborhood = moore ? NEIGHBORHOOD_MOORE : NEIGHBORHOOD_VON_NEUMANN;
    }
    read_ending(reader, rule, "expected ,NM or ,NN or the end");
}

/* Five numbers, and no slash as in 2,3/3. */
static bool is_in_evans_notation(const char *text) {
    return text[strspn(text, DIGITS BLANKS)] == ',' && !strpbrk(text, "/_");
}

/* The radius, and the least and the most for birth and then for survival, with the cell itself. */
static void read_evans(struct reader *reader, struct cell_rule *rule) {
    rule->radius = read_number(reader, 1, CELL_RULE_MOST_RADIUS, "a radius");
    rule->counts_itself = true;
    size_t counts[4];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        if (!take(reader, ','))
            refuse(reader, "expected five numbers, as in 5,34,45,34,58");
        counts[i] = read_number(reader, i % 2 ? counts[i - 1] : 0, CELL_RULE_MOST_COUNT, "a count");
    }
    add_counts(&rule->born, counts[0], counts[1]);
    add_counts(&rule->survives, counts[2], counts[3]);
    read_ending(reader, rule, "expected the end after five numbers");
}

struct cell_rule *cell_rule_parse(struct job *job, const char *text, struct place place) {
    text = text_equal_ignoring_case(text, "Life") ? "B3/S23" : text_skip_mark(text);
    struct reader reader = {job, place, text, text};
    struct cell_rule *rule = JOB_NEW(job, struct cell_rule);
    if (take(&reader, 'R'))
        read_larger_than_life(&reader, rule);
    else if (is_in_evans_notation(text))
        read_evans(&reader, rule);
    else
        read_born_and_survives(&reader, rule);
    return rule;
}

static const char *spell_ranges(struct job *job, const struct count_set *set) {
    const char *text = "";
    for (size_t count = 0; count < set->end; count++) {
        if (!count_set_has(set, count))
            continue;
        const size_t first = count;
        while (count + 1 < set->end && count_set_has(set, count + 1))
            count++;
        /* A number alone would read as digits, and Golly wants a range there too. */
        const bool alone = !*text && count + 1 == set->end;
        text = text_format(job, first < count || alone ? "%s%s%zu..%zu" : "%s%s%zu", text,
                           *text ? "," : "", first, count);
    }
    return text;
}

static const char *spell_counts(struct job *job, const struct count_set *set) {
    if (set->end > strlen(DIGITS))
        return spell_ranges(job, set);
    char digits[sizeof DIGITS];
    size_t length = 0;
    for (size_t count = 0; count < set->end; count++)
        if (count_set_has(set, count))
            digits[length++] = DIGITS[count];
    return text_copy(job, digits, length);
}

static const char *spell_seam(struct job *job, enum surface surface, struct seam seam) {
    return text_format(job, seam.shift ? "%zu%s%+d" : "%zu%s", seam.length,
                       seam.twisted && surface == SURFACE_KLEIN_BOTTLE ? "*" : "", (int)seam.shift);
}

static const char *spell_grid(struct job *job, const struct bounded_grid *grid) {
    if (grid->surface == SURFACE_UNSTATED)
        return "";
    return text_format(job, grid->surface == SURFACE_SPHERE ? ":%c%s" : ":%c%s,%s", grid->surface,
                       spell_seam(job, grid->surface, grid->horizontal),
                       spell_seam(job, grid->surface, grid->vertical));
}

const char *cell_rule_spell(struct job *job, const struct cell_rule *rule) {
    static const char *const endings[] = {[NEIGHBORHOOD_UNSTATED] = "",
                                          [NEIGHBORHOOD_VON_NEUMANN] = ",NN",
                                          [NEIGHBORHOOD_MOORE] = ",NM"};
    if (rule->radius > 0)
        return text_format(job, "R%zu,C0,M%d,S%s,B%s%s%s", rule->radius, rule->counts_itself,
                           spell_ranges(job, &rule->survives), spell_ranges(job, &rule->born),
                           endings[rule->neighborhood], spell_grid(job, &rule->grid));
    return text_format(
        job, "B%s/S%s%s%s", spell_counts(job, &rule->born), spell_counts(job, &rule->survives),
        rule->neighborhood == NEIGHBORHOOD_VON_NEUMANN ? "V" : "", spell_grid(job, &rule->grid));
}

void cell_rule_settle(struct job *job, struct cell_rule *rule, struct place place) {
    const size_t radius = rule->radius = size_maximum(rule->radius, 1);
    if (rule->neighborhood == NEIGHBORHOOD_UNSTATED)
        rule->neighborhood = NEIGHBORHOOD_MOORE;
    const bool moore = rule->neighborhood == NEIGHBORHOOD_MOORE;
    const size_t cells = (moore ? 4 : 2) * radius * (radius + 1) + rule->counts_itself;
    const size_t end = size_maximum(rule->born.end, rule->survives.end);
    if (end > cells + 1)
        bind_fail(job, place,
                  "has the count %zu after %c, but a %s neighbourhood of radius %zu has only %zu "
                  "cells",
                  end - 1, end == rule->born.end ? 'B' : 'S', moore ? "Moore" : "von Neumann",
                  radius, cells);
    if (radius > 1 && bounded_grid_is_warped(&rule->grid))
        bind_fail(job, place,
                  "has a bounded grid that needs a radius of 1; use :P, or :T with no shift");
}

#include "generators/nature/sand/materials.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <string.h>

enum { CELL_WORK = 4, HALF_CLEAR = 128 };

#define WHITE 0xffffffU

static const struct legend_entry entries[] = {
    {AIR, "air", 0x151b2c, WALKABLE_UNSTATED},     {SAND, "sand", 0xe6c06c, WALKABLE_UNSTATED},
    {WATER, "water", 0x2f86d8, WALKABLE_UNSTATED}, {OIL, "oil", 0x7a4496, WALKABLE_UNSTATED},
    {WOOD, "wood", 0x8c5a30, WALKABLE_UNSTATED},   {FIRE, "fire", 0xff6a1e, WALKABLE_UNSTATED},
    {SMOKE, "smoke", 0xb2b4be, WALKABLE_UNSTATED}, {STONE, "stone", 0x666c7c, WALKABLE_UNSTATED},
};

const struct legend materials_legend = {entries, COUNT_OF(entries)};

/* The first of each is what the format txt writes, so that a result can be sent back. */
static const char *const characters[] = {
    [AIR] = "a. ", [SAND] = "s",  [WATER] = "w~", [OIL] = "o",
    [WOOD] = "W=", [FIRE] = "f^", [SMOKE] = "S",  [STONE] = "t#"};

/* MATERIAL_COUNT if there is none. */
static enum material material_of_character(uint32_t character) {
    enum material material = AIR;
    while (material < MATERIAL_COUNT &&
           (character > '~' || !strchr(characters[material], (int)character)))
        material++;
    return material;
}

static int color_distance(uint32_t a, uint32_t b) {
    int sum = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const int difference = (int)(a >> shift & 255) - (int)(b >> shift & 255);
        sum += difference * difference;
    }
    return sum;
}

/* People draw on white or on nothing as often as on black. */
static enum material material_of_color(uint32_t color) {
    enum material nearest = AIR;
    int least = color >> 24 >= HALF_CLEAR ? 0 : color_distance(color, WHITE);
    for (enum material material = AIR; material < MATERIAL_COUNT; material++) {
        const int distance = color_distance(color, entries[material].color);
        nearest = distance < least ? material : nearest;
        least = distance < least ? distance : least;
    }
    return nearest;
}

void materials_check(struct job *job, const struct image_cells *scene, struct place place) {
    for (size_t i = 0; scene->characters && i < scene->width * scene->height; i++)
        if (material_of_character(scene->cells[i]) == MATERIAL_COUNT) {
            char character[TEXT_CHARACTER_SIZE];
            text_from_character(scene->cells[i], character);
            bind_fail(job, place_item(job, place, i / scene->width),
                      "has \"%s\" at character %zu; write . for air, s sand, w water, o oil, "
                      "W wood, f fire, S smoke or # stone",
                      character, i % scene->width + 1);
        }
}

void materials_read(struct job *job, const struct image_cells *scene, const struct layer *cells) {
    uint8_t *id = cells->samples.data;
    for (size_t y = 0; y < cells->height; y++) {
        job_spend(job, CELL_WORK * cells->width);
        const uint32_t *row =
            scene->cells + (2 * y + 1) * scene->height / (2 * cells->height) * scene->width;
        for (size_t x = 0; x < cells->width; x++) {
            const uint32_t cell = row[(2 * x + 1) * scene->width / (2 * cells->width)];
            *id++ = (uint8_t)(scene->characters ? material_of_character(cell)
                                                : material_of_color(cell));
        }
    }
}

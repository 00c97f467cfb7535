#include "generators/world/voxels/blocks.h"

#define ENTRY(id, name, color) [id] = {id, name, color, WALKABLE_UNSTATED}

static const struct legend_entry entries[BLOCK_COUNT] = {
    ENTRY(BLOCK_AIR, "air", 0xdcebf5),
    ENTRY(BLOCK_WATER, "water", 0x3f7cac),
    ENTRY(BLOCK_RIVER_WATER, "river_water", 0x4688b8),
    ENTRY(BLOCK_STONE, "stone", 0x8f8c88),
    ENTRY(BLOCK_DIRT, "dirt", 0x866043),
    ENTRY(BLOCK_GRASS, "grass", 0x86b05a),
    ENTRY(BLOCK_DRY_GRASS, "dry_grass", 0xbdb56c),
    ENTRY(BLOCK_MOSS, "moss", 0x8a9c6c),
    ENTRY(BLOCK_MUD, "mud", 0x5f5a41),
    ENTRY(BLOCK_CLAY, "clay", 0xa39f94),
    ENTRY(BLOCK_SAND, "sand", 0xe3d3a0),
    ENTRY(BLOCK_SANDSTONE, "sandstone", 0xc9a873),
    ENTRY(BLOCK_GRAVEL, "gravel", 0xa59d91),
    ENTRY(BLOCK_SNOW, "snow", 0xeef2f5),
    ENTRY(BLOCK_ICE, "ice", 0xb9d8ec),
    ENTRY(BLOCK_COAL_ORE, "coal_ore", 0x2e2d31),
    ENTRY(BLOCK_COPPER_ORE, "copper_ore", 0x3fa58a),
    ENTRY(BLOCK_IRON_ORE, "iron_ore", 0xb5653e),
    ENTRY(BLOCK_GOLD_ORE, "gold_ore", 0xf0c53c),
    ENTRY(BLOCK_DIAMOND_ORE, "diamond_ore", 0x86ecf2),
    ENTRY(BLOCK_TALL_GRASS, "tall_grass", 0x9dbf62),
    ENTRY(BLOCK_SHRUB_LEAVES, "shrub_leaves", 0x6b9043),
    ENTRY(BLOCK_LEAVES, "leaves", 0x4b8a3c),
    ENTRY(BLOCK_PINE_LEAVES, "pine_leaves", 0x356b4a),
    ENTRY(BLOCK_PALM_LEAVES, "palm_leaves", 0x5ca23e),
    ENTRY(BLOCK_BOULDER, "boulder", 0x9d9a97),
    ENTRY(BLOCK_WOOD, "wood", 0x6a4c30),
};

const struct legend blocks_legend = {entries, BLOCK_COUNT};

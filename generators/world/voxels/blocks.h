/* What the volume is made of. The ids are data: they never change. */
#pragma once

#include "generators/model/legend.h"

enum block_id {
    BLOCK_AIR,
    BLOCK_WATER,
    BLOCK_RIVER_WATER,

    BLOCK_STONE,
    BLOCK_DIRT,
    BLOCK_GRASS,
    BLOCK_DRY_GRASS,
    BLOCK_MOSS,
    BLOCK_MUD,
    BLOCK_CLAY,
    BLOCK_SAND,
    BLOCK_SANDSTONE,
    BLOCK_GRAVEL,
    BLOCK_SNOW,
    BLOCK_ICE,

    BLOCK_COAL_ORE,
    BLOCK_COPPER_ORE,
    BLOCK_IRON_ORE,
    BLOCK_GOLD_ORE,
    BLOCK_DIAMOND_ORE,

    /* Where two plants meet, the later of these stays, whichever grew first. */
    BLOCK_TALL_GRASS,
    BLOCK_SHRUB_LEAVES,
    BLOCK_LEAVES,
    BLOCK_PINE_LEAVES,
    BLOCK_PALM_LEAVES,
    BLOCK_BOULDER,
    BLOCK_WOOD,
    BLOCK_COUNT
};

extern const struct legend blocks_legend;

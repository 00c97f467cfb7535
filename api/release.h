#pragma once

/* The program's version. It is part of every cache key and ETag, since a release may change how
 * the same data is encoded. The Makefile reads it from here. */
#define WORLDSEED_RELEASE "0.1.0"

#pragma once

#include "generators/model/generator.h"

extern const struct generator noise_generator;

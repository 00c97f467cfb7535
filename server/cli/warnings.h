/* What a server can run with, but an operator should know of. It goes to standard error. */
#pragma once

#include "api/catalog.h"
#include "server/keys.h"
#include "server/settings.h"

void warn_of_weak_keys(const struct settings *settings, const struct keys *keys);
void warn_of_weak_seeds(const struct catalog *catalog);

/* A misspelt one could leave a server open. It is not refused, since others set such names too. */
void warn_of_unknown_variables(struct job *job);

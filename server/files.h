/* Whole files. An error fails the job with the path and the system's reason. */
#pragma once

#include "api/encode/buffer.h"

/* The bytes, which live as long as the job, are followed by a terminator. */
struct blob file_read(struct job *job, const char *path);

/* The file is either whole or as it was. The path "-" is standard output. */
void file_write(struct job *job, const char *path, struct blob content);

/* The names in a folder that do not start with a dot, sorted, and ending with NULL. */
const char *const *file_list(struct job *job, const char *folder);

bool file_is_folder(const char *path);

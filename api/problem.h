/* Errors as RFC 9457 problem documents. */
#pragma once

#include "generators/model/value.h"

#define PROBLEM_MEDIA_TYPE "application/problem+json"

int problem_status(enum failure_kind kind);
const char *problem_title(int status);

/* `status` is usually problem_status(failure->kind). */
struct value problem_document(struct job *job, int status, const struct failure *failure);

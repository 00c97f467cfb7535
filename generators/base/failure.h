/* Why a piece of work did not finish, in words fit for the person who asked for it. */
#pragma once

#include <stdarg.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

enum failure_kind {
    FAILURE_NONE,
    FAILURE_INVALID,       /* a parameter is wrong */
    FAILURE_NOT_FOUND,     /* there is no such generator, route or format */
    FAILURE_UNSATISFIABLE, /* the parameters are valid, but no result meets them */
    FAILURE_OVER_BUDGET,   /* it needs more memory or work than a job may have */
    FAILURE_UNAVAILABLE,   /* not the request's fault: cancelled, overloaded, out of memory */
};

struct failure {
    enum failure_kind kind;
    char parameter[64]; /* the top-level name at fault, or empty */
    char detail[512];   /* what was wrong, and what is allowed; may quote any bytes of the input */
};

/* `parameter` may be NULL. Text that is too long is cut. */
PRINTF_LIKE(4, 5)
void failure_set(struct failure *failure, enum failure_kind kind, const char *parameter,
                 const char *format, ...);

PRINTF_LIKE(4, 0)
void failure_set_list(struct failure *failure, enum failure_kind kind, const char *parameter,
                      const char *format, va_list arguments);

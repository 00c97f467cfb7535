#include "generators/base/failure.h"

#include <stdio.h>

void failure_set(struct failure *failure, enum failure_kind kind, const char *parameter,
                 const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    failure_set_list(failure, kind, parameter, format, arguments);
    va_end(arguments);
}

void failure_set_list(struct failure *failure, enum failure_kind kind, const char *parameter,
                      const char *format, va_list arguments) {
    /* Built aside, because the arguments may quote the failure that this one replaces. */
    struct failure result = {.kind = kind};
    snprintf(result.parameter, sizeof result.parameter, "%s", parameter ? parameter : "");
    vsnprintf(result.detail, sizeof result.detail, format, arguments);
    *failure = result;
}

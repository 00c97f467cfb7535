#include "api/problem.h"

#include "generators/base/text.h"

int problem_status(enum failure_kind kind) {
    static const int statuses[] = {[FAILURE_INVALID] = 400,
                                   [FAILURE_NOT_FOUND] = 404,
                                   [FAILURE_UNSATISFIABLE] = 422,
                                   [FAILURE_OVER_BUDGET] = 422,
                                   [FAILURE_UNAVAILABLE] = 503};
    return statuses[kind];
}

const char *problem_title(int status) {
    switch (status) {
    case 401:
        return "Unauthorized";
    case 404:
        return "Not Found";
    case 405:
        return "Method Not Allowed";
    case 408:
        return "Request Timeout";
    case 413:
        return "Content Too Large";
    case 414:
        return "URI Too Long";
    case 422:
        return "Unprocessable Content";
    case 429:
        return "Too Many Requests";
    case 503:
        return "Service Unavailable";
    default:
        return "Bad Request";
    }
}

/* A message quotes its input, and may have been cut in the middle of a character. */
struct value problem_document(struct job *job, int status, const struct failure *failure) {
    struct value problem = VALUE_OF_MEMBERS(
        job, {"status", VALUE_OF_INTEGER(status)}, {"title", VALUE_OF_TEXT(problem_title(status))},
        {"detail", VALUE_OF_TEXT(text_make_valid(job, failure->detail))});
    if (*failure->parameter)
        value_add(job, &problem, "parameter",
                  VALUE_OF_TEXT(text_make_valid(job, failure->parameter)));
    return problem;
}

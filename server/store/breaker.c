#include "server/store/breaker.h"

#include "generators/base/text.h"
#include "server/clock.h"

#define FIRST_PAUSE (10 * CLOCK_MILLISECOND)
#define LONGEST_PAUSE (2 * CLOCK_SECOND)
#define FORGIVEN_AFTER (30 * CLOCK_SECOND)
#define LINE_INTERVAL (60 * CLOCK_SECOND)

enum { LINES_AT_ONCE = 8 };

void breaker_trip(struct breaker *breaker, enum health health, const struct failure *fault,
                  uint64_t now) {
    const bool forgiven = breaker->health == HEALTH_UP && now > breaker->retry_at + FORGIVEN_AFTER;
    const uint64_t pause = forgiven || breaker->pause == 0 ? FIRST_PAUSE : 2 * breaker->pause;
    breaker->pause = pause < LONGEST_PAUSE ? pause : LONGEST_PAUSE;
    breaker->retry_at = now + breaker->pause;
    breaker->health = health;
    breaker->fault = *fault;
}

bool breaker_take_line(struct breaker *breaker, uint64_t now) {
    const uint64_t paid_at = breaker->lines_paid_at > now ? breaker->lines_paid_at : now;
    if (paid_at - now > (LINES_AT_ONCE - 1) * LINE_INTERVAL)
        return false;
    breaker->lines_paid_at = paid_at + LINE_INTERVAL;
    return true;
}

bool breaker_take_news(struct breaker *breaker, uint64_t now) {
    const bool other_cause = breaker->health != HEALTH_UP &&
                             now >= breaker->told_at + LINE_INTERVAL &&
                             !text_equal(breaker->fault.detail, breaker->told_fault.detail);
    if ((breaker->health == breaker->told && !other_cause) || !breaker_take_line(breaker, now))
        return false;
    breaker->told = breaker->health;
    breaker->told_fault = breaker->fault;
    breaker->told_at = now;
    return true;
}

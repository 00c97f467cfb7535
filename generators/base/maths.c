/* Each function reduces its argument to a short interval and sums a Taylor series there, smallest
 * term first. The constants of a reduction are split so that their leading products are exact. */
#include "generators/base/maths.h"

#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

static const double half_pi_high = 0x1.921fb544p+0;
static const double half_pi_low = 0x1.0b4611a626331p-34;
static const double log_two_high = 0x1.62e42feep-1;
static const double log_two_low = 0x1.a39ef35793c76p-33;

/* 1 - s/(k(k+1)) * (1 - s/((k+2)(k+3)) * ...): cos x for k = 1, and sin x / x for k = 2. */
static double alternating_series(double square, int first) {
    double sum = 1;
    for (int k = first + 14; k >= first; k -= 2)
        sum = 1 - square / (k * (k + 1)) * sum;
    return sum;
}

static double sine_after_quarter_turns(double radians, int quarter_turns) {
    const double quarters = floor(radians * (2 / MATHS_PI) + 0.5);
    const double rest = radians - quarters * half_pi_high - quarters * half_pi_low;
    const int quadrant = ((int)(quarters - 4 * floor(quarters / 4)) + quarter_turns) % 4;
    const double value = quadrant % 2 ? alternating_series(rest * rest, 1)
                                      : rest * alternating_series(rest * rest, 2);
    return quadrant < 2 ? value : -value;
}

double maths_sin(double radians) {
    return sine_after_quarter_turns(radians, 0);
}

double maths_cos(double radians) {
    return sine_after_quarter_turns(radians, 1);
}

/* x (1 + s/3 + s^2/5 + ...): atanh x for s = x^2, and atan x for s = -x^2. */
static double odd_series(double x, double square, int terms) {
    double sum = 0;
    for (int k = 2 * terms - 1; k >= 1; k -= 2)
        sum = 1.0 / k + square * sum;
    return x * sum;
}

static double arctangent_up_to_one(double ratio) {
    const double half_angle = ratio / (1 + sqrt(1 + ratio * ratio));
    return 2 * odd_series(half_angle, -half_angle * half_angle, 21);
}

double maths_atan2(double y, double x) {
    if (x == 0 && y == 0)
        return 0;
    const double acute = fabs(y) <= fabs(x) ? arctangent_up_to_one(fabs(y / x))
                                            : MATHS_PI / 2 - arctangent_up_to_one(fabs(x / y));
    const double angle = x < 0 ? MATHS_PI - acute : acute;
    return y < 0 ? -angle : angle;
}

static double power_of_two(int exponent) {
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double maths_exp(double exponent) {
    /* Past these the result is zero or infinite, and the scaling below still says so. */
    const double bounded = maths_clamp(exponent, -750, 750);
    const double doublings = floor(bounded / (log_two_high + log_two_low) + 0.5);
    const double rest = bounded - doublings * log_two_high - doublings * log_two_low;
    double sum = 1;
    for (int k = 13; k >= 1; k--)
        sum = 1 + rest / k * sum;
    const int half = (int)doublings / 2;
    return sum * power_of_two(half) * power_of_two((int)doublings - half);
}

double maths_log(double value) {
    assert(value > 0);
    const int lift = value < 0x1p-1000 ? 100 : 0; /* a subnormal has no exponent to read */
    const double normal = value * power_of_two(lift);
    uint64_t bits;
    memcpy(&bits, &normal, sizeof bits);
    int doublings = (int)(bits >> 52) - 1023;
    double mantissa = normal / power_of_two(doublings);
    if (mantissa * mantissa > 2) {
        mantissa /= 2;
        doublings++;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    const double rest = 2 * odd_series(ratio, ratio * ratio, 11);
    return (doublings - lift) * log_two_high + ((doublings - lift) * log_two_low + rest);
}

double maths_pow(double base, double exponent) {
    /* Small whole powers by squaring, so that those which a double can hold come out exact. */
    if (exponent == floor(exponent) && fabs(exponent) <= 1024) {
        double result = 1;
        for (unsigned bits = (unsigned)fabs(exponent); bits; bits >>= 1) {
            result *= bits & 1 ? base : 1;
            base *= base;
        }
        return exponent < 0 ? 1 / result : result;
    }
    if (base == 0)
        return 0;
    const double magnitude = maths_exp(exponent * maths_log(fabs(base)));
    return base < 0 && exponent / 2 != floor(exponent / 2) ? -magnitude : magnitude;
}

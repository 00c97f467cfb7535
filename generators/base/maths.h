/* Elementary functions that give the same bits everywhere, which libm's do not. They use only
 * operations that IEEE 754 rounds exactly. Arguments are finite. */
#pragma once

#define MATHS_PI 3.14159265358979323846

/* Within 1e-15 for angles of up to a million radians. */
double maths_sin(double radians);
double maths_cos(double radians);

/* Within 1e-15, from -pi to pi. The angle of (0, 0) is 0. */
double maths_atan2(double y, double x);

/* Relative error within 1e-15. maths_log needs a positive argument. */
double maths_exp(double exponent);
double maths_log(double value);

/* Relative error within 1e-15 * (1 + |exponent| + |log of the result|). The base is positive, or
 * zero under a positive exponent, or negative under a whole one. */
double maths_pow(double base, double exponent);

static inline double maths_clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

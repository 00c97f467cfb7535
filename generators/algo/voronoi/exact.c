#include "generators/algo/voronoi/exact.h"

#include <assert.h>

__extension__ typedef unsigned __int128 limb_pair;

static struct exact trimmed(struct exact number) {
    while (number.length > 0 && number.limbs[number.length - 1] == 0)
        number.length--;
    number.sign = number.length > 0 ? number.sign : 0;
    return number;
}

struct exact exact_of(wide value) {
    const limb_pair size = (limb_pair)(value < 0 ? -value : value);
    return trimmed((struct exact){value < 0 ? -1 : 1, 2, {(uint64_t)size, (uint64_t)(size >> 64)}});
}

static bool is_smaller(const struct exact *a, const struct exact *b) {
    int top = (a->length > b->length ? a->length : b->length) - 1;
    while (top > 0 && a->limbs[top] == b->limbs[top])
        top--;
    return top >= 0 && a->limbs[top] < b->limbs[top];
}

struct exact exact_add(struct exact a, struct exact b) {
    const bool swapped = is_smaller(&a, &b);
    struct exact sum = swapped ? b : a;
    const uint64_t *lesser = swapped ? a.limbs : b.limbs;
    assert(sum.length < EXACT_LIMBS);
    sum.length++;
    wide carry = 0;
    for (int i = 0; i < sum.length; i++) {
        carry += (wide)sum.limbs[i] + (a.sign == b.sign ? lesser[i] : -(wide)lesser[i]);
        sum.limbs[i] = (uint64_t)carry;
        carry >>= 64;
    }
    return trimmed(sum);
}

struct exact exact_subtract(struct exact a, struct exact b) {
    b.sign = -b.sign;
    return exact_add(a, b);
}

struct exact exact_multiply(struct exact a, struct exact b) {
    struct exact product = {.sign = a.sign * b.sign, .length = a.length + b.length};
    assert(product.length <= EXACT_LIMBS);
    for (int i = 0; i < a.length; i++) {
        limb_pair carry = 0;
        for (int k = 0; k < b.length; k++) {
            carry += (limb_pair)a.limbs[i] * b.limbs[k] + product.limbs[i + k];
            product.limbs[i + k] = (uint64_t)carry;
            carry >>= 64;
        }
        product.limbs[i + b.length] = (uint64_t)carry;
    }
    return trimmed(product);
}

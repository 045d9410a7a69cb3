/* The operators that the tests define as a user would. Each is written once, for the compiler and,
 * as NAME_text, for the library. */
#ifndef TEST_MODEL_USER_OPERATORS_H
#define TEST_MODEL_USER_OPERATORS_H

#include "GraphBLAS.h"
#include "model/model.h"

#define TRIPLE_TEXT "typedef struct { uint32_t a, b, c; } triple;"

#define USER_OPERATOR(name, parameters, ...)                                       \
    static inline void name parameters __VA_ARGS__ static const char name##_text[] \
        __attribute__((unused)) = "void " #name #parameters #__VA_ARGS__;

/* clang-format off */
USER_OPERATOR(triple_turn, (triple *z, const triple *x), {
    const triple turned = {x->b, x->c, x->a + 1};
    *z = turned;
})

/* Associative and commutative, with zeros as its identity. */
USER_OPERATOR(triple_add, (triple *z, const triple *x, const triple *y), {
    const triple sum = {x->a + y->a, x->b ^ y->b, x->c > y->c ? x->c : y->c};
    *z = sum;
})

/* Neither, so that swapped operands show. */
USER_OPERATOR(triple_mix, (triple *z, const triple *x, const triple *y), {
    const triple mixed = {x->a * y->b + 1, x->b - y->c, x->c + 2 * y->a};
    *z = mixed;
})

USER_OPERATOR(triple_less, (bool *z, const triple *x, const triple *y), {
    *z = x->c < y->c;
})

USER_OPERATOR(triple_test, (bool *z, const triple *x, GrB_Index i, GrB_Index j, const triple *y), {
    *z = (x->a + i + 2 * j + y->b) % 3 != 0;
})

USER_OPERATOR(weigh, (int64_t *z, const int64_t *x, GrB_Index ix, GrB_Index jx, const int64_t *y,
                      GrB_Index iy, GrB_Index jy, const int64_t *theta), {
    *z = (int64_t)(3 * ix + 5 * jx + 7 * iy + 11 * jy + *x - 2 * (uint64_t)*y + *theta);
})
/* clang-format on */

#endif

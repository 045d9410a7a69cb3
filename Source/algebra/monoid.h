/* Monoids, and the semirings built on them. */
#ifndef DIO_ALGEBRA_MONOID_H
#define DIO_ALGEBRA_MONOID_H

#include "algebra/operator.h"

typedef struct GB_Monoid_opaque dio_monoid;
struct GB_Monoid_opaque {
    dio_handle handle;
    const dio_operator *op;
    const void *identity;
    const void *terminal; /* or null; under ANY every value is terminal */

    /* *sum += values[0] + ... + values[count - 1] */
    void (*fold)(const dio_monoid *monoid, void *sum, const void *values, int64_t count);
    /* sums[s] = values[starts[s]] + ... + values[starts[s + 1] - 1]; no segment is empty */
    void (*fold_segments)(const dio_monoid *monoid, void *sums, const void *values,
                          const int32_t *starts, int64_t segment_count);
    /* sums[c] += values[row * width + c], for each c below `width` and one or more rows in order */
    void (*fold_rows)(const dio_monoid *monoid, void *sums, const void *values, int64_t row_count,
                      int64_t width);
    /* sums[places[k]] += values[k], for each k in order */
    void (*fold_scattered)(const dio_monoid *monoid, void *sums, const int64_t *places,
                           const void *values, int64_t count);
    uint64_t serial; /* equal serials, at any time in a process, mean equal monoids */
};

typedef struct GB_Semiring_opaque {
    dio_handle handle;
    const dio_monoid *add;
    const dio_operator *multiply;
} dio_semiring;

/* By opcode and dio_type_code. Where there is no monoid, `op` is null. */
extern dio_monoid dio_monoids[DIO_BXNOR + 1][DIO_USER_TYPE];

/* A nameless monoid on any operator whose three types are the same. It borrows its arguments. A
 * built-in operator brings its fast folds, and its own terminal value if it has one. */
dio_monoid dio_monoid_on(const dio_operator *op, const void *identity, const void *terminal);

/* The built-in monoid of that operator, or null if it has none. */
const dio_monoid *dio_monoid_of(const dio_operator *op);

/* Whether x + x is known to be x. */
bool dio_monoid_is_idempotent(const dio_monoid *monoid);

/* Whether nothing that is added to `sum` can change it. */
bool dio_monoid_is_terminal(const dio_monoid *monoid, const void *sum);

#endif

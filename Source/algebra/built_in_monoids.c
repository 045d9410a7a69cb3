/* The built-in monoids, with their typed folds. */
#include "algebra/monoid.h"
#include "algebra/tables.h"
#include "algebra/vocabulary.h"
#include "core/arithmetic.h"
#include "core/compiler.h"

enum {
    LANE_BYTES = 64, /* of independent sums, which hide latency and fill vector registers */

    BLOCK = 4096 /* values folded between two looks for the terminal one */
};

#define DEFINE_FOLDS(handle, NAME, T, text, formula, ...)                                     \
    static inline dio_c_##T add_##NAME##_##T(dio_c_##T x, dio_c_##T y)                        \
    {                                                                                         \
        (void)x;                                                                              \
        return (dio_c_##T)(formula);                                                          \
    }                                                                                         \
    static inline void add_to_##NAME##_##T(dio_c_##T *restrict sums, const dio_c_##T *values, \
                                           int64_t count)                                     \
    {                                                                                         \
        _Pragma("omp simd") for (int64_t k = 0; k < count; k++) sums[k] =                     \
            add_##NAME##_##T(sums[k], values[k]);                                             \
    }                                                                                         \
    DEFINE_SHORT_SUM(NAME##_##T, dio_c_##T)                                                   \
    DEFINE_SUM(NAME##_##T, dio_c_##T)                                                         \
    DEFINE_FOLD(NAME##_##T, dio_c_##T)                                                        \
    DEFINE_FOLD_SEGMENTS(NAME##_##T, dio_c_##T)                                               \
    DEFINE_FOLD_ROWS(NAME##_##T, dio_c_##T)                                                   \
    DEFINE_FOLD_SCATTERED(NAME##_##T, dio_c_##T)

/* The sum of at least one value, by fours. The last one to four are summed as if they were four,
 * and the right partial sum is picked from a table, since a loop would mispredict its end. */
#define DEFINE_SHORT_SUM(name, Z)                                                       \
    static inline Z short_sum_##name(const Z *values, int64_t count)                    \
    {                                                                                   \
        const int64_t last = (count - 1) & 3, whole = count - 1 - last;                 \
        const Z *rest = values + whole;                                                 \
        Z partial[4] = {rest[0]}, lanes[4];                                             \
        for (int k = 1; k < 4; k++)                                                     \
            partial[k] = add_##name(partial[k - 1], rest[dio_min(k, last)]);            \
        if (whole == 0)                                                                 \
            return partial[last];                                                       \
        memcpy(lanes, values, sizeof lanes);                                            \
        for (int64_t k = 4; k < whole; k += 4)                                          \
            add_to_##name(lanes, values + k, 4);                                        \
        return add_##name(                                                              \
            add_##name(add_##name(lanes[0], lanes[2]), add_##name(lanes[1], lanes[3])), \
            partial[last]);                                                             \
    }

#define DEFINE_SUM(name, Z)                                                                      \
    DIO_VECTORISED __attribute__((noinline)) static Z sum_##name(const Z *values, int64_t count) \
    {                                                                                            \
        enum { LANES = LANE_BYTES / sizeof(Z) };                                                 \
        Z lanes[2 * LANES];                                                                      \
        if (count >= 4 * LANES) {                                                                \
            memcpy(lanes, values, LANE_BYTES);                                                   \
            int64_t k = LANES;                                                                   \
            for (; k + LANES <= count; k += LANES)                                               \
                add_to_##name(lanes, values + k, LANES);                                         \
            memcpy(lanes + LANES, values + k, (size_t)(count - k) * sizeof(Z));                  \
            count += LANES - k;                                                                  \
            values = lanes;                                                                      \
        }                                                                                        \
        return short_sum_##name(values, count);                                                  \
    }

#define DEFINE_FOLD(name, Z)                                                                      \
    static void fold_##name(const dio_monoid *monoid, void *sum, const void *values,              \
                            int64_t count)                                                        \
    {                                                                                             \
        for (int64_t k = 0; k < count; k += BLOCK) {                                              \
            *(Z *)sum = add_##name(*(Z *)sum,                                                     \
                                   sum_##name((const Z *)values + k, dio_min(BLOCK, count - k))); \
            if (k + BLOCK < count && dio_monoid_is_terminal(monoid, sum))                         \
                break;                                                                            \
        }                                                                                         \
    }

/* Most segments are short, and are not worth a call. */
#define DEFINE_FOLD_SEGMENTS(name, Z)                                                              \
    static void fold_segments_##name(const dio_monoid *monoid, void *sums, const void *values,     \
                                     const int32_t *starts, int64_t segment_count)                 \
    {                                                                                              \
        (void)monoid;                                                                              \
        for (int64_t s = 0; s < segment_count; s++) {                                              \
            const Z *segment = (const Z *)values + starts[s];                                      \
            const int64_t count = starts[s + 1] - starts[s];                                       \
            ((Z *)sums)[s] = count * sizeof(Z) < 4 * LANE_BYTES ? short_sum_##name(segment, count) \
                                                                : sum_##name(segment, count);      \
        }                                                                                          \
    }

/* Columns are summed in registers, as many at a time as are left: a line's worth, four, or one.
 * They start by adding the first row: a plain copy is made in narrower moves, which stall the
 * loads. */
#define DEFINE_FOLD_ROWS(name, Z)                                                               \
    __attribute__((always_inline)) static inline void fold_columns_##name(                      \
        Z *sums, const Z *values, int64_t row_count, int64_t width, int64_t count)              \
    {                                                                                           \
        Z lanes[LANE_BYTES / sizeof(Z)];                                                        \
        _Pragma("omp simd") for (int64_t k = 0; k < count; k++) lanes[k] =                      \
            add_##name(sums[k], values[k]);                                                     \
        for (int64_t row = 1; row < row_count; row++)                                           \
            add_to_##name(lanes, values + row * width, count);                                  \
        memcpy(sums, lanes, (size_t)count * sizeof(Z));                                         \
    }                                                                                           \
    DIO_VECTORISED static void fold_rows_##name(const dio_monoid *monoid, void *sums,           \
                                                const void *values, int64_t row_count,          \
                                                int64_t width)                                  \
    {                                                                                           \
        enum { LANES = LANE_BYTES / sizeof(Z) };                                                \
        int64_t c = 0;                                                                          \
        (void)monoid;                                                                           \
        for (; c + LANES <= width; c += LANES)                                                  \
            fold_columns_##name((Z *)sums + c, (const Z *)values + c, row_count, width, LANES); \
        for (; c + 4 <= width; c += 4)                                                          \
            fold_columns_##name((Z *)sums + c, (const Z *)values + c, row_count, width, 4);     \
        for (; c < width; c++)                                                                  \
            fold_columns_##name((Z *)sums + c, (const Z *)values + c, row_count, width, 1);     \
    }

#define DEFINE_FOLD_SCATTERED(name, Z)                                                             \
    static void fold_scattered_##name(const dio_monoid *monoid, void *sums, const int64_t *places, \
                                      const void *values, int64_t count)                           \
    {                                                                                              \
        (void)monoid;                                                                              \
        for (int64_t k = 0; k < count; k++) {                                                      \
            Z *sum = (Z *)sums + places[k];                                                        \
            *sum = add_##name(*sum, ((const Z *)values)[k]);                                       \
        }                                                                                          \
    }

DIO_MONOID_FORMULAS(DIO_ROW, DEFINE_FOLDS)

#define VALUE(type, value) \
    &(const type)          \
    {                      \
        value              \
    }
#define ZERO(type) VALUE(type, 0)
#define ONE(type) VALUE(type, 1)
#define ALL_BITS(type) VALUE(type, (type)UINT64_MAX)
#define LOWEST(type) VALUE(type, DIO_LOWEST(type))
#define HIGHEST(type) VALUE(type, DIO_HIGHEST(type))
#define MINUS_INFINITY(type) VALUE(type, -INFINITY)
#define PLUS_INFINITY(type) VALUE(type, INFINITY)
#define NO_VALUE(type) NULL

/* clang-format off */

/* The types, the prefix of the name, the operator, the identity and the terminal value. Those with
 * the prefix DxB have no handle, but serve the monoids that clients make. */
#define MONOIDS(X) \
    DIO_ON_ALL(X,      GxB, ANY,   ZERO,           ZERO) \
    DIO_ON_INTEGER(X,  GrB, MIN,   HIGHEST,        LOWEST) \
    DIO_ON_FLOAT(X,    GrB, MIN,   PLUS_INFINITY,  MINUS_INFINITY) \
    DIO_ON_INTEGER(X,  GrB, MAX,   LOWEST,         HIGHEST) \
    DIO_ON_FLOAT(X,    GrB, MAX,   MINUS_INFINITY, PLUS_INFINITY) \
    DIO_ON_NOT_BOOL(X, GrB, PLUS,  ZERO,           NO_VALUE) \
    DIO_ON_INTEGER(X,  GrB, TIMES, ONE,            ZERO) \
    DIO_ON_INEXACT(X,  GrB, TIMES, ONE,            NO_VALUE) \
    DIO_ON_BOOL(X,     GrB, LOR,   ZERO,           ONE) \
    DIO_ON_BOOL(X,     GrB, LAND,  ONE,            ZERO) \
    DIO_ON_BOOL(X,     GrB, LXOR,  ZERO,           NO_VALUE) \
    DIO_ON_BOOL(X,     GrB, LXNOR, ONE,            NO_VALUE) \
    BITWISE(X,              BOR,   ZERO,           ALL_BITS) \
    BITWISE(X,              BAND,  ALL_BITS,       ZERO) \
    BITWISE(X,              BXOR,  ZERO,           NO_VALUE) \
    BITWISE(X,              BXNOR, ALL_BITS,       NO_VALUE)
#define BITWISE(X, ...) DIO_ON_UNSIGNED(X, GxB, __VA_ARGS__) DIO_ON_SIGNED(X, DxB, __VA_ARGS__)

/* clang-format on */

#define NAME_GrB(OP, T) "GrB_" #OP "_MONOID_" #T
#define NAME_GxB(OP, T) "GxB_" #OP "_" #T "_MONOID"
#define NAME_DxB(OP, T) NULL

#define MONOID(T, type, prefix, OP, identity_of, terminal_of)                           \
    [DIO_##OP][DIO_##T] = {                                                             \
        .handle = {.kind = DIO_MONOID, .built_in = true, .name = NAME_##prefix(OP, T)}, \
        .op = &dio_operators[DIO_##OP][DIO_##T],                                        \
        .identity = identity_of(type),                                                  \
        .terminal = terminal_of(type),                                                  \
        .fold = fold_##OP##_##T,                                                        \
        .fold_segments = fold_segments_##OP##_##T,                                      \
        .fold_rows = fold_rows_##OP##_##T,                                              \
        .fold_scattered = fold_scattered_##OP##_##T,                                    \
        .serial = DIO_OPERATOR_SERIAL(DIO_##OP, DIO_BUILT_IN_SERIAL(DIO_##T)),          \
    },
dio_monoid dio_monoids[DIO_BXNOR + 1][DIO_USER_TYPE] = {MONOIDS(MONOID)};

#define HANDLES_DxB(OP, T)
#define HANDLES_GxB(OP, T) GrB_Monoid GxB_##OP##_##T##_MONOID = &dio_monoids[DIO_##OP][DIO_##T];
#define HANDLES_GrB(OP, T) \
    HANDLES_GxB(OP, T) GrB_Monoid GrB_##OP##_MONOID_##T = &dio_monoids[DIO_##OP][DIO_##T];
#define HANDLES(T, type, prefix, OP, ...) HANDLES_##prefix(OP, T)
MONOIDS(HANDLES)
HANDLES_GxB(EQ, BOOL)

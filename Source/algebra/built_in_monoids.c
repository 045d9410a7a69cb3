/* The built-in monoids, with their typed folds. */
#include "algebra/monoid.h"
#include "algebra/tables.h"
#include "algebra/vocabulary.h"
#include "core/arithmetic.h"

enum {
    LANE_BYTES = 64, /* of independent sums, which hide latency and fill vector registers */
    SHORT_SEGMENT = 16,
    BLOCK = 4096 /* values folded between two looks for the terminal one */
};

#define DEFINE_FOLDS(handle, NAME, T, text, formula, ...)              \
    static inline dio_c_##T add_##NAME##_##T(dio_c_##T x, dio_c_##T y) \
    {                                                                  \
        (void)x;                                                       \
        return (dio_c_##T)(formula);                                   \
    }                                                                  \
    DEFINE_SUM(NAME##_##T, dio_c_##T)                                  \
    DEFINE_FOLD(NAME##_##T, dio_c_##T)                                 \
    DEFINE_FOLD_SEGMENTS(NAME##_##T, dio_c_##T)                        \
    DEFINE_FOLD_SCATTERED(NAME##_##T, dio_c_##T)

/* The sum of at least one value. */
#define DEFINE_SUM(name, Z)                                                              \
    __attribute__((noinline)) static Z sum_##name(const Z *values, int64_t count)        \
    {                                                                                    \
        enum { LANES = LANE_BYTES / sizeof(Z) };                                         \
        Z lanes[LANES];                                                                  \
        if (count >= 2 * LANES) {                                                        \
            memcpy(lanes, values, sizeof lanes);                                         \
            int64_t k = LANES;                                                           \
            for (; k + LANES <= count; k += LANES)                                       \
                for (int lane = 0; lane < LANES; lane++)                                 \
                    lanes[lane] = add_##name(lanes[lane], values[k + lane]);             \
            const Z sum = sum_##name(lanes, LANES);                                      \
            return k < count ? add_##name(sum, sum_##name(values + k, count - k)) : sum; \
        }                                                                                \
        Z sum = values[0];                                                               \
        for (int64_t k = 1; k < count; k++)                                              \
            sum = add_##name(sum, values[k]);                                            \
        return sum;                                                                      \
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
#define DEFINE_FOLD_SEGMENTS(name, Z)                                                          \
    static void fold_segments_##name(const dio_monoid *monoid, void *sums, const void *values, \
                                     const int32_t *starts, int64_t segment_count)             \
    {                                                                                          \
        (void)monoid;                                                                          \
        for (int64_t s = 0; s < segment_count; s++) {                                          \
            const Z *segment = (const Z *)values + starts[s];                                  \
            const int64_t count = starts[s + 1] - starts[s];                                   \
            Z sum = segment[0];                                                                \
            if (count >= SHORT_SEGMENT)                                                        \
                sum = sum_##name(segment, count);                                              \
            else                                                                               \
                for (int64_t k = 1; k < count; k++)                                            \
                    sum = add_##name(sum, segment[k]);                                         \
            ((Z *)sums)[s] = sum;                                                              \
        }                                                                                      \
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

#define MONOID(T, type, prefix, OP, identity_of, terminal_of)                  \
    [DIO_##OP][DIO_##T] = {                                                    \
        .handle = {DIO_MONOID, true, NAME_##prefix(OP, T), NULL},              \
        .op = &dio_operators[DIO_##OP][DIO_##T],                               \
        .identity = identity_of(type),                                         \
        .terminal = terminal_of(type),                                         \
        .fold = fold_##OP##_##T,                                               \
        .fold_segments = fold_segments_##OP##_##T,                             \
        .fold_scattered = fold_scattered_##OP##_##T,                           \
        .serial = DIO_OPERATOR_SERIAL(DIO_##OP, DIO_BUILT_IN_SERIAL(DIO_##T)), \
    },
dio_monoid dio_monoids[DIO_BXNOR + 1][DIO_USER_TYPE] = {MONOIDS(MONOID)};

#define HANDLES_DxB(OP, T)
#define HANDLES_GxB(OP, T) GrB_Monoid GxB_##OP##_##T##_MONOID = &dio_monoids[DIO_##OP][DIO_##T];
#define HANDLES_GrB(OP, T) \
    HANDLES_GxB(OP, T) GrB_Monoid GrB_##OP##_MONOID_##T = &dio_monoids[DIO_##OP][DIO_##T];
#define HANDLES(T, type, prefix, OP, ...) HANDLES_##prefix(OP, T)
MONOIDS(HANDLES)
HANDLES_GxB(EQ, BOOL)

/* Inner loops with the operators of a common semiring inlined.
 *
 * Each loop is written once, for a semiring that is a constant where the loop is instantiated. */
#include "cpu/semiring/fused.h"

#include "cpu/semiring/number.h"

/* Independent sums hide the latency of an addition, and become vectors where memory is in order. */
enum { LANES = 8, WIDE_TILE = 16, NARROW_TILE = 4 };

typedef struct {
    dio_opcode add;
    dio_term term;
    dio_type_code type; /* DIO_NO_NUMBER if only the pattern is wanted */
} semiring;

DIO_INLINE dio_number add(semiring s, dio_number sum, dio_number z)
{
    return dio_number_operate(s.type, s.add, sum, z);
}

/* The term x[a] * y[b]. A multiplier that copies one argument is never given an iso one. */
DIO_INLINE dio_number multiply(semiring s, dio_fused_operand x, int64_t a, dio_fused_operand y,
                               int64_t b, int64_t k)
{
    if (s.term == DIO_TERM_ONE || s.term == DIO_TERM_K)
        return dio_number_of(s.type, s.term == DIO_TERM_K ? k : 1);
    if (s.term == DIO_TERM_X)
        return dio_number_load(s.type, x.values, a);
    if (s.term == DIO_TERM_Y)
        return dio_number_load(s.type, y.values, b);
    return dio_number_operate(s.type,
                              s.term == DIO_TERM_PLUS    ? DIO_PLUS
                              : s.term == DIO_TERM_TIMES ? DIO_TIMES
                                                         : DIO_LAND,
                              dio_number_load(s.type, x.values, a & x.step),
                              dio_number_load(s.type, y.values, b & y.step));
}

/* Indices rise, so the first term of a dot product has the least one. */
DIO_INLINE bool first_term_decides(semiring s)
{
    return s.add == DIO_ANY || (s.add == DIO_MIN && s.term == DIO_TERM_K);
}

DIO_INLINE bool is_terminal(semiring s, dio_number sum)
{
    return dio_number_is_terminal(s.type, s.add, sum);
}

DIO_INLINE dio_number term_at(semiring s, const dio_dots *dots, int64_t position)
{
    const int64_t k = dots->indices[position];
    return multiply(s, dots->x, k, dots->y, position, k);
}

/* Adds the terms (first, end) to `sum`, which is the one at `first`. */
DIO_INLINE dio_number finish_full_dot(semiring s, const dio_dots *dots, dio_number sum,
                                      int64_t first, int64_t end)
{
    if (s.add == DIO_PLUS && s.term == DIO_TERM_ONE)
        return dio_number_of(s.type, end - first);
    int64_t position = first + 1;
    if (s.add != DIO_LOR && end - position >= 2 * LANES) {
        dio_number lanes[LANES];
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] = term_at(s, dots, position + lane);
        for (position += LANES; position + LANES <= end; position += LANES) {
            if (is_terminal(s, lanes[0]))
                return lanes[0];
            for (int lane = 0; lane < LANES; lane++)
                lanes[lane] = add(s, lanes[lane], term_at(s, dots, position + lane));
        }
        for (int lane = 0; lane < LANES; lane++)
            sum = add(s, sum, lanes[lane]);
    }
    for (; position < end && !(s.add == DIO_LOR && is_terminal(s, sum)); position++)
        sum = add(s, sum, term_at(s, dots, position));
    return sum;
}

/* The same, with no branch on presence. An absent entry's term is the first one again, which only
 * PLUS has to cancel. */
DIO_INLINE dio_number finish_bitmap_dot(semiring s, const dio_dots *dots, dio_number sum,
                                        int64_t first, int64_t end)
{
    for (int64_t position = first + 1; position < end && !is_terminal(s, sum); position++) {
        const bool present = dots->present[dots->indices[position]];
        const dio_number z = term_at(s, dots, first + ((position - first) & -(int64_t)present));
        sum = add(s, sum,
                  s.add == DIO_PLUS ? dio_number_choose(s.type, present, z, dio_number_zero(s.type))
                                    : z);
    }
    return sum;
}

DIO_INLINE void dot_rows(semiring s, const dio_dots *dots, bool bitmap)
{
    for (int listed = 0; listed < dots->row_count; listed++) {
        const int64_t row = dots->rows[listed], end = dots->offsets[row + 1];
        int64_t first = dots->offsets[row];
        if (bitmap) {
            while (first < end && !dots->present[dots->indices[first]])
                first++;
            if (first == end)
                continue;
        }
        dio_number sum = term_at(s, dots, first);
        if (!first_term_decides(s))
            sum = bitmap ? finish_bitmap_dot(s, dots, sum, first, end)
                         : finish_full_dot(s, dots, sum, first, end);
        if (dots->accumulate)
            sum = add(s, dio_number_load(s.type, dots->sums, row), sum);
        dio_number_store(s.type, dots->sums, row, sum);
        dots->found[row] = true;
    }
}

DIO_INLINE void dot(semiring s, const dio_dots *given)
{
    const dio_dots dots = *given; /* a copy, which no store can be taken to change */
    if (dots.present)
        dot_rows(s, &dots, true);
    else
        dot_rows(s, &dots, false);
}

/* Whether a column is new is as good as random, so nothing branches on it. */
DIO_INLINE void scatter(semiring s, dio_dense_row *given, dio_fused_operand x, dio_fused_operand y,
                        const int32_t *indices, const dio_run *runs, int run_count)
{
    dio_dense_row row = *given;
    for (int r = 0; r < run_count; r++) {
        const dio_run run = runs[r];
        for (int64_t b = run.begin; b < run.end; b++) {
            const uint32_t j = indices[b] - row.first_column;
            const bool seen = dio_dense_row_note(&row, j);
            dio_number z = multiply(s, x, run.a, y, b, run.k);
            if (s.add != DIO_ANY)
                z = add(s,
                        dio_number_choose(s.type, seen, dio_number_load(s.type, row.sums, j),
                                          s.add == DIO_PLUS ? dio_number_zero(s.type) : z),
                        z);
            dio_number_store(s.type, row.sums, j, z);
        }
    }
    given->count = row.count;
}

/* `width` columns from `column` on, summed in registers. */
DIO_INLINE void combine_tile(semiring s, const dio_combination *c, int64_t column, int width)
{
    const dio_fused_operand y = {c->y.values, -1};
    dio_number tile[WIDE_TILE];
    int64_t k = c->indices[c->begin];
    for (int t = 0; t < width; t++)
        tile[t] = multiply(s, c->x, c->begin, y, k * c->width + column + t, k);
    for (int64_t a = c->begin + 1; a < c->end && !first_term_decides(s); a++) {
        k = c->indices[a];
        for (int t = 0; t < width; t++)
            tile[t] = add(s, tile[t], multiply(s, c->x, a, y, k * c->width + column + t, k));
    }
    for (int t = 0; t < width; t++)
        dio_number_store(s.type, c->sums, column + t, tile[t]);
}

DIO_INLINE void combine(semiring s, const dio_combination *given)
{
    const dio_combination c = *given;
    int64_t column = 0;
    if (s.add == DIO_PLUS && (s.term == DIO_TERM_TIMES || s.term == DIO_TERM_Y))
        for (; column + WIDE_TILE <= c.width; column += WIDE_TILE)
            combine_tile(s, &c, column, WIDE_TILE);
    for (; column + NARROW_TILE <= c.width; column += NARROW_TILE)
        combine_tile(s, &c, column, NARROW_TILE);
    for (; column < c.width; column++)
        combine_tile(s, &c, column, 1);
}

/* X(monoid, term, type). Sums wrap and ANY only copies, so these also serve the other types of the
 * same size: see loop_type. */
#define SUMMED_TYPES(X, ...) \
    X(__VA_ARGS__, INT32) X(__VA_ARGS__, INT64) X(__VA_ARGS__, FP32) X(__VA_ARGS__, FP64)
#define ORDERED_TYPES(X, ...) \
    SUMMED_TYPES(X, __VA_ARGS__) X(__VA_ARGS__, UINT32) X(__VA_ARGS__, UINT64)
#define INDEX_TYPES(X, ...) X(__VA_ARGS__, INT32) X(__VA_ARGS__, INT64)
#define FUSED_SEMIRINGS(EACH)       \
    SUMMED_TYPES(EACH, PLUS, TIMES) \
    SUMMED_TYPES(EACH, PLUS, X)     \
    SUMMED_TYPES(EACH, PLUS, Y)     \
    SUMMED_TYPES(EACH, PLUS, ONE)   \
    ORDERED_TYPES(EACH, MIN, PLUS)  \
    ORDERED_TYPES(EACH, MIN, X)     \
    ORDERED_TYPES(EACH, MIN, Y)     \
    ORDERED_TYPES(EACH, MAX, X)     \
    ORDERED_TYPES(EACH, MAX, Y)     \
    INDEX_TYPES(EACH, MIN, K)       \
    INDEX_TYPES(EACH, ANY, K)       \
    INDEX_TYPES(EACH, ANY, X)       \
    INDEX_TYPES(EACH, ANY, Y)       \
    EACH(LOR, LAND, BOOL)           \
    EACH(LOR, X, BOOL)              \
    EACH(LOR, Y, BOOL)

#define DEFINE_LOOPS(name, ...)                                                              \
    static void dot_##name(const dio_dots *dots)                                             \
    {                                                                                        \
        dot((semiring){__VA_ARGS__}, dots);                                                  \
    }                                                                                        \
    static void scatter_##name(dio_dense_row *row, dio_fused_operand x, dio_fused_operand y, \
                               const int32_t *indices, const dio_run *runs, int run_count)   \
    {                                                                                        \
        scatter((semiring){__VA_ARGS__}, row, x, y, indices, runs, run_count);               \
    }                                                                                        \
    static void combine_##name(const dio_combination *combination)                           \
    {                                                                                        \
        combine((semiring){__VA_ARGS__}, combination);                                       \
    }
#define LOOPS(name)                                       \
    {                                                     \
#name, dot_##name, scatter_##name, combine_##name \
    }

#define DEFINE(ADD, TERM, TYPE) \
    DEFINE_LOOPS(ADD##_##TERM##_##TYPE, DIO_##ADD, DIO_TERM_##TERM, DIO_##TYPE)
FUSED_SEMIRINGS(DEFINE)
DEFINE_LOOPS(pattern, DIO_ANY, DIO_TERM_ONE, DIO_NO_NUMBER)

const dio_fused_loops dio_pattern_loops = LOOPS(pattern);

static dio_type_code loop_type(dio_opcode monoid, dio_term term, const dio_type *type)
{
    const bool wraps = monoid == DIO_PLUS && (type->code == DIO_UINT32 || type->code == DIO_UINT64);
    const bool copies = monoid == DIO_ANY && (term == DIO_TERM_X || term == DIO_TERM_Y) &&
                        type->code != DIO_USER_TYPE;
    if ((wraps || copies) && (type->size == 4 || type->size == 8))
        return type->size == 4 ? DIO_INT32 : DIO_INT64;
    return type->code;
}

#define KEY(monoid, term, type) ((monoid) << 16 | (term) << 8 | (type))
#define CASE(ADD, TERM, TYPE)                                              \
    case KEY(DIO_##ADD, DIO_TERM_##TERM, DIO_##TYPE): {                    \
        static const dio_fused_loops loops = LOOPS(ADD##_##TERM##_##TYPE); \
        return &loops;                                                     \
    }

const dio_fused_loops *dio_fused_loops_for(dio_opcode monoid, dio_term term, const dio_type *type)
{
    switch (KEY(monoid, term, loop_type(monoid, term, type))) {
        FUSED_SEMIRINGS(CASE)
    default:
        return NULL;
    }
}

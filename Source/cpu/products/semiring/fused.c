/* Inner loops with the operators of a common semiring inlined.
 *
 * Each loop is written once, for a semiring that is a constant where the loop is instantiated. */
#include "cpu/products/semiring/fused.h"

#include "cpu/products/semiring/number.h"

/* A row of the right factor is prefetched this many rows before it is used. */
enum { LOOK_AHEAD = 8 };

typedef struct {
    dio_opcode add;
    dio_term term;
    dio_type_code type; /* DIO_NO_NUMBER if only the pattern is wanted */
} semiring;

DIO_INLINE bool is_floating(semiring s)
{
    return s.type == DIO_FP32 || s.type == DIO_FP64;
}

/* Whether the monoid passes over a NaN, which is then its true identity. */
DIO_INLINE bool skips_nan(semiring s)
{
    return is_floating(s) && (s.add == DIO_MIN || s.add == DIO_MAX);
}

DIO_INLINE dio_number identity(semiring s)
{
    return dio_number_identity(s.type, s.add);
}

/* The sum, except that under MIN or MAX a NaN in `sum` stays, where z should replace it. */
DIO_INLINE dio_number add_quickly(semiring s, dio_number sum, dio_number z)
{
    return dio_number_operate(s.type, s.add, sum, z);
}

DIO_INLINE dio_number add(semiring s, dio_number sum, dio_number z)
{
    if (!skips_nan(s))
        return add_quickly(s, sum, z);
    return __builtin_expect(dio_number_is_nan(s.type, z), false) ? sum : add_quickly(s, z, sum);
}

DIO_INLINE bool is_terminal(semiring s, dio_number sum)
{
    const dio_number terminal = dio_number_identity(s.type, s.add == DIO_MIN ? DIO_MAX : DIO_MIN);
    return s.add != DIO_PLUS && dio_numbers_equal(s.type, sum, terminal);
}

/* Indices rise, so the first term of a dot product has the least one. */
DIO_INLINE bool first_term_decides(semiring s)
{
    return s.add == DIO_ANY || (s.add == DIO_MIN && s.term == DIO_TERM_K);
}

DIO_INLINE bool reads_both(semiring s)
{
    return s.term >= DIO_TERM_PLUS;
}

/* A multiplier that copies one argument is never given an iso one. */
DIO_INLINE dio_number load(semiring s, dio_fused_operand operand, int64_t position)
{
    return dio_number_load(s.type, operand.values,
                           reads_both(s) ? position & operand.step : position);
}

DIO_INLINE dio_number load_x(semiring s, dio_fused_operand x, int64_t a, int64_t k)
{
    if (s.term == DIO_TERM_X || reads_both(s))
        return load(s, x, a);
    return dio_number_of(s.type, s.term == DIO_TERM_K ? k : 1);
}

/* The term x * y[b], for an x from load_x. */
DIO_INLINE dio_number multiply(semiring s, dio_number x, dio_fused_operand y, int64_t b)
{
    if (!reads_both(s))
        return s.term == DIO_TERM_Y ? load(s, y, b) : x;
    if (s.term == DIO_TERM_MIN || s.term == DIO_TERM_MAX)
        return add((semiring){s.term == DIO_TERM_MIN ? DIO_MIN : DIO_MAX, .type = s.type}, x,
                   load(s, y, b));
    const dio_opcode opcode = s.term == DIO_TERM_PLUS    ? DIO_PLUS
                              : s.term == DIO_TERM_TIMES ? DIO_TIMES
                                                         : DIO_LAND;
    return dio_number_operate(s.type, opcode, x, load(s, y, b));
}

/* ---- Dot products ---- */

typedef struct {
    dio_number sum;
    bool found;
} partial_sum;

/* The term at a position, or the identity if the bitmap lacks it or it is not `wanted`. */
DIO_INLINE partial_sum term_at(semiring s, const dio_dots *dots, bool bitmap, int64_t position,
                               bool wanted)
{
    const int64_t k = dots->indices[position];
    const bool present = !bitmap || ((const bool *)dots->present)[k];
    dio_number x = load_x(s, dots->x, k, k);
    if (is_floating(s) && s.term == DIO_TERM_TIMES) /* what is absent may be subnormal, and slow */
        x = dio_number_choose(s.type, present, x, dio_number_of(s.type, 0));
    const dio_number z = multiply(s, x, dots->y, position);
    /* add_four repeats the last term in the place of unwanted ones. That changes only a sum under
     * PLUS. */
    const bool kept = s.add == DIO_PLUS ? present & wanted : present;
    return (partial_sum){dio_number_choose(s.type, kept, z, identity(s)), present};
}

/* What a pair of terms is added to. The sum so far will do for the least or the greatest, and GCC
 * makes four instructions of one where it knows that a side is infinite. */
DIO_INLINE dio_number pair_start(semiring s, dio_number sum)
{
    return skips_nan(s) ? sum : identity(s);
}

DIO_INLINE dio_number add_pairs(semiring s, dio_number sum, dio_number pairs)
{
    return skips_nan(s) ? pairs : add_quickly(s, sum, pairs);
}

/* Adds `count` terms, from one to four. It looks up in tables what comparisons would compute, since
 * those would become branches. */
DIO_INLINE partial_sum add_four(semiring s, const dio_dots *dots, bool bitmap, partial_sum total,
                                int64_t position, int64_t count)
{
    static const int64_t steps[4][4] = {{0, 0, 0, 0}, {0, 1, 1, 1}, {0, 1, 2, 2}, {0, 1, 2, 3}};
    static const bool wanted[4][4] = {{1, 0, 0, 0}, {1, 1, 0, 0}, {1, 1, 1, 0}, {1, 1, 1, 1}};
    dio_number pairs[2] = {pair_start(s, total.sum), pair_start(s, total.sum)};
    for (int t = 0; t < 4; t++) {
        const partial_sum term = term_at(s, dots, bitmap, position + (t ? steps[count - 1][t] : 0),
                                         !t || wanted[count - 1][t]);
        pairs[t / 2] = add_quickly(s, pairs[t / 2], term.sum);
        total.found |= term.found;
    }
    total.sum = add_pairs(s, total.sum, add_quickly(s, pairs[0], pairs[1]));
    return total;
}

/* The same for a full x and from none to four terms, where the terms that follow can be computed
 * too: all four are added, and the right partial sum is picked. That takes half the instructions.
 * The order is add_four's, so that equal rows have equal sums. */
DIO_INLINE dio_number add_overrunning(semiring s, const dio_dots *dots, dio_number sum,
                                      int64_t position, int64_t count)
{
    dio_number pairs[2] = {pair_start(s, sum), pair_start(s, sum)};
    dio_tile partial;
    dio_number_store(s.type, &partial, 0, pairs[0]);
    for (int t = 0; t < 4; t++) {
        pairs[t / 2] =
            add_quickly(s, pairs[t / 2], term_at(s, dots, false, position + t, true).sum);
        dio_number_store(s.type, &partial, t + 1,
                         t < 2 ? pairs[0] : add_quickly(s, pairs[0], pairs[1]));
    }
    return add_pairs(s, sum, dio_number_load(s.type, &partial, count));
}

/* The end of each row is mispredicted, which keeps the processor from reading ahead by itself. */
DIO_INLINE void prefetch_four(semiring s, const dio_dots *dots, bool bitmap, int64_t position)
{
    if (!dots->prefetches || (s.term != DIO_TERM_X && !reads_both(s)))
        return;
    for (int t = 1; t <= 4; t++) {
        const int64_t k = dots->indices[position + DIO_DOT_LOOK_AHEAD - t];
        __builtin_prefetch((const char *)dots->x.values +
                           (k & dots->x.step) * dio_number_size(s.type));
        if (bitmap)
            __builtin_prefetch(dots->present + k);
    }
}

/* The first term in [position, end) that is there and, if `numeric`, no NaN; else the last NaN. */
DIO_INLINE partial_sum first_term(semiring s, const dio_dots *dots, bool bitmap, int64_t position,
                                  int64_t end, bool numeric)
{
    partial_sum term = {0};
    for (; position < end; position++) {
        if (bitmap && !dots->present[dots->indices[position]])
            continue;
        term = term_at(s, dots, false, position, true);
        if (!numeric || !dio_number_is_nan(s.type, term.sum))
            break;
    }
    return term;
}

/* Terms are added four at a time. That shortens the chain of dependent additions, and a row of up
 * to four entries needs no loop, whose end would be mispredicted. Nothing branches on whether a
 * bitmap has an entry. If it `may_overrun`, the row may be empty, and then sums to the identity. */
DIO_INLINE partial_sum dot_row(semiring s, const dio_dots *dots, bool bitmap, bool may_overrun,
                               int64_t begin, int64_t end)
{
    if (first_term_decides(s))
        return first_term(s, dots, bitmap, begin, end, false);
    if (s.add == DIO_PLUS && s.term == DIO_TERM_ONE && !bitmap)
        return (partial_sum){
            dio_number_choose(s.type, begin < end, dio_number_of(s.type, end - begin), identity(s)),
            true};
    partial_sum total = {identity(s), false};
    int64_t position = begin;
    for (; position + 4 < end; position += 4) {
        __asm__("" : "+r"(position)); /* else GCC vectorises this loop, at a cost to every row */
        prefetch_four(s, dots, bitmap, position);
        total = add_four(s, dots, bitmap, total, position, 4);
        if (is_terminal(s, total.sum))
            return total;
    }
    if (may_overrun)
        prefetch_four(s, dots, bitmap, position);
    total = may_overrun
                ? (partial_sum){add_overrunning(s, dots, total.sum, position, end - position), true}
                : add_four(s, dots, bitmap, total, position, end - position);
    if (skips_nan(s) && total.found & dio_numbers_equal(s.type, total.sum, identity(s)))
        return first_term(s, dots, bitmap, begin, end, true);
    return total;
}

DIO_INLINE void dot_rows(semiring s, const dio_dots *dots, bool bitmap)
{
    for (int listed = 0; listed < dots->row_count; listed++) {
        if ((first_term_decides(s) || s.add == DIO_LOR) && listed + LOOK_AHEAD < dots->row_count)
            __builtin_prefetch(dots->indices + dots->offsets[dots->rows[listed + LOOK_AHEAD]]);
        const int64_t row = dots->rows[listed], place = dots->packed ? listed : row;
        if (dots->offsets[row] == dots->offsets[row + 1])
            continue;
        partial_sum total =
            dot_row(s, dots, bitmap, false, dots->offsets[row], dots->offsets[row + 1]);
        if (dots->accumulate && total.found)
            total.sum = add(s, dio_number_load(s.type, dots->sums, place), total.sum);
        if (total.found || !dots->accumulate)
            dio_number_store(s.type, dots->sums, place, total.sum);
        dots->found[place] = total.found;
    }
}

DIO_INLINE void dot(semiring s, const dio_dots *given)
{
    const dio_dots dots = *given; /* a local copy, which the compiler knows that no store changes */
    if (dots.present)
        dot_rows(s, &dots, true);
    else
        dot_rows(s, &dots, false);
}

/* An empty row is summed like any other, which costs less than listing the rest or branching. */
DIO_INLINE void dot_all(semiring s, const dio_dots *given)
{
    dio_dots dots = *given;
    dots.x.step = dots.y.step = -1;
    for (int64_t row = 0, end = dots.offsets[0]; row < dots.row_count; row++) {
        const int64_t begin = end;
        end = dots.offsets[row + 1];
        partial_sum total = dot_row(s, &dots, false, true, begin, end);
        /* The identity would replace a NaN, and ANY has none. */
        if ((skips_nan(s) || first_term_decides(s)) && !total.found)
            continue;
        if (dots.accumulate)
            total.sum = add(s, dio_number_load(s.type, dots.sums, row), total.sum);
        dio_number_store(s.type, dots.sums, row, total.sum);
        dots.found[row] = begin < end;
    }
}

/* ---- Sums by column ---- */

/* The columns of some terms, with this bit set in those that the row had seen before. */
static const uint32_t SEEN_BEFORE = (uint32_t)1 << 31;

static int64_t list_new_columns(int32_t *listed, int64_t count, const uint32_t *met, int met_count)
{
    for (int t = 0; t < met_count; t++) {
        listed[count] = (int32_t)met[t];
        count += met[t] < SEEN_BEFORE;
    }
    return count;
}

/* Whether a column is new is as good as random, so nothing branches on it. In a long row, nor
 * does the address of a store: later loads would wait for it, and miss the cache one at a time. */
DIO_INLINE void scatter_listing(semiring s, dio_dense_row *row, const dio_runs *runs, bool is_long)
{
    uint32_t met[DIO_BATCH];
    int met_count = 0;
    for (int r = 0; r < runs->count; r++) {
        const dio_run run = runs->items[r];
        const dio_number x = load_x(s, runs->x, run.a, run.k);
        for (int64_t b = run.begin; b < run.end; b++) {
            const uint32_t j = runs->indices[b] - row->first_column;
            const bool seen = is_long ? dio_dense_row_mark(row, j) : dio_dense_row_insert(row, j);
            dio_number z = multiply(s, x, runs->y, b);
            if (s.add != DIO_ANY)
                z = add(s,
                        dio_number_choose(s.type, seen, dio_number_load(s.type, row->sums, j),
                                          s.add == DIO_PLUS ? identity(s) : z),
                        z);
            dio_number_store(s.type, row->sums, j, z);
            if (!is_long)
                continue;
            met[met_count] = j | seen * SEEN_BEFORE;
            if (++met_count == DIO_BATCH) {
                row->count = list_new_columns(row->listed, row->count, met, met_count);
                met_count = 0;
            }
        }
    }
    row->count = list_new_columns(row->listed, row->count, met, met_count);
}

DIO_INLINE void scatter_marking(semiring s, const dio_dense_row *row, const dio_runs *runs)
{
    for (int r = 0; r < runs->count; r++) {
        const dio_run run = runs->items[r];
        const dio_number x = load_x(s, runs->x, run.a, run.k);
        for (int64_t b = run.begin; b < run.end; b++) {
            const uint32_t j = runs->indices[b] - row->first_column;
            const dio_number z = multiply(s, x, runs->y, b);
            dio_number_store(s.type, row->sums, j,
                             add(s, dio_number_load(s.type, row->sums, j), z));
            row->marks[j] = true;
        }
    }
}

DIO_INLINE void scatter(semiring s, dio_dense_row *given_row, const dio_runs *given_runs)
{
    dio_dense_row row = *given_row;
    const dio_runs runs = *given_runs;
    if (row.marks)
        scatter_marking(s, &row, &runs);
    else if (row.is_long)
        scatter_listing(s, &row, &runs, true);
    else
        scatter_listing(s, &row, &runs, false);
    given_row->count = row.count;
}

DIO_INLINE void push_in_place(semiring s, const dio_shared_push *given)
{
    if (is_floating(s) || (s.add != DIO_MIN && s.add != DIO_MAX))
        return;
    const dio_shared_push u = *given;
    for (int64_t k = u.first_row, b = u.begin; b < u.end; k++) {
        const int64_t end = dio_min(u.offsets[k + 1], u.end);
        if (u.present && !u.present[k])
            b = end;
        for (; b < end; b++)
            dio_number_improve(s.type, s.add, u.sums, u.indices[b],
                               multiply(s, load_x(s, u.x, k, k), u.y, b));
    }
}

DIO_INLINE void clear(semiring s, void *sums, int64_t count)
{
    const dio_number nan = {.FP32 = __builtin_nanf(""), .FP64 = __builtin_nan("")};
    for (int64_t j = 0; j < count; j++)
        dio_number_store(s.type, sums, j, skips_nan(s) ? nan : identity(s));
}

/* ---- Full factors ---- */

DIO_INLINE void add_to_tile(semiring s, dio_tile *tile, int t, dio_number z)
{
    dio_number_store(s.type, tile, t, add(s, dio_number_load(s.type, tile, t), z));
}

/* `width` columns from `column` on. */
DIO_INLINE void combine_tile(semiring s, const dio_combination *c, int64_t column, int width)
{
    const dio_fused_operand y = {c->y.values, -1};
    const int64_t end = first_term_decides(s) ? c->begin + 1 : c->end;
    dio_tile tile;
    clear(s, &tile, width);
    for (int64_t a = c->begin; a < end; a++) {
        const int64_t k = c->indices[a];
        const dio_number x = load_x(s, c->x, a, k);
        if (y.values && a + 3 * LOOK_AHEAD < c->entry_count)
            __builtin_prefetch((const char *)y.values +
                               (c->indices[a + 3 * LOOK_AHEAD] * c->width + column) *
                                   dio_number_size(s.type));
#pragma omp simd
        for (int t = 0; t < width; t++)
            add_to_tile(s, &tile, t, multiply(s, x, y, k * c->width + column + t));
    }
    for (int t = 0; t < width; t++)
        dio_number_store(s.type, c->sums, column + t, dio_number_load(s.type, &tile, t));
}

DIO_INLINE void combine(semiring s, const dio_combination *given)
{
    const dio_combination c = *given;
    int64_t column = c.first_column;
    for (; column + DIO_TILE_COLUMNS <= c.end_column; column += DIO_TILE_COLUMNS)
        combine_tile(s, &c, column, DIO_TILE_COLUMNS);
    for (; column + 4 <= c.end_column; column += 4)
        combine_tile(s, &c, column, 4);
    for (; column < c.end_column; column++)
        combine_tile(s, &c, column, 1);
}

DIO_INLINE void full_dot(semiring s, void *sum, const void *x_values, const void *y_values,
                         int64_t count)
{
    enum { LANES = 8 };
    const dio_fused_operand x = {x_values, -1}, y = {y_values, -1};
    const int64_t end = first_term_decides(s) ? 1 : count;
    int64_t k = 0;
    dio_tile tile;
    clear(s, &tile, LANES);
    for (; k + LANES <= end; k += LANES) {
#pragma omp simd
        for (int t = 0; t < LANES; t++)
            add_to_tile(s, &tile, t, multiply(s, load_x(s, x, k + t, k + t), y, k + t));
    }
    dio_number total = dio_number_load(s.type, &tile, 0);
    for (int t = 1; t < LANES && k > 0; t++)
        total = add(s, total, dio_number_load(s.type, &tile, t));
    for (; k < end; k++)
        total = add(s, total, multiply(s, load_x(s, x, k, k), y, k));
    dio_number_store(s.type, sum, 0, total);
}

/* ---- The semirings ---- */

/* X(monoid, term, type). Sums wrap and ANY only copies, so these also serve the other types of the
 * same size: see loop_type. */
#define SIGNED_TYPES(X, ...) \
    X(__VA_ARGS__, INT32) X(__VA_ARGS__, INT64) X(__VA_ARGS__, FP32) X(__VA_ARGS__, FP64)
#define ORDERED_TYPES(X, ...) \
    SIGNED_TYPES(X, __VA_ARGS__) X(__VA_ARGS__, UINT32) X(__VA_ARGS__, UINT64)
#define FLOATING_TYPES(X, ...) X(__VA_ARGS__, FP32) X(__VA_ARGS__, FP64)
#define INDEX_TYPES(X, ...) X(__VA_ARGS__, INT32) X(__VA_ARGS__, INT64)
#define FUSED_SEMIRINGS(EACH)        \
    SIGNED_TYPES(EACH, PLUS, TIMES)  \
    SIGNED_TYPES(EACH, PLUS, X)      \
    SIGNED_TYPES(EACH, PLUS, Y)      \
    SIGNED_TYPES(EACH, PLUS, ONE)    \
    ORDERED_TYPES(EACH, MIN, PLUS)   \
    SIGNED_TYPES(EACH, MAX, PLUS)    \
    SIGNED_TYPES(EACH, MAX, MIN)     \
    FLOATING_TYPES(EACH, MIN, MAX)   \
    FLOATING_TYPES(EACH, MAX, TIMES) \
    ORDERED_TYPES(EACH, MIN, X)      \
    ORDERED_TYPES(EACH, MIN, Y)      \
    ORDERED_TYPES(EACH, MAX, X)      \
    ORDERED_TYPES(EACH, MAX, Y)      \
    INDEX_TYPES(EACH, MIN, K)        \
    INDEX_TYPES(EACH, ANY, K)        \
    INDEX_TYPES(EACH, ANY, X)        \
    INDEX_TYPES(EACH, ANY, Y)        \
    EACH(LOR, LAND, BOOL)            \
    EACH(LOR, X, BOOL)               \
    EACH(LOR, Y, BOOL)

#define DEFINE_LOOPS(name, ...)                                                         \
    static void dot_##name(const dio_dots *dots)                                        \
    {                                                                                   \
        dot((semiring){__VA_ARGS__}, dots);                                             \
    }                                                                                   \
    static void dot_all_##name(const dio_dots *dots)                                    \
    {                                                                                   \
        dot_all((semiring){__VA_ARGS__}, dots);                                         \
    }                                                                                   \
    static void scatter_##name(dio_dense_row *row, const dio_runs *runs)                \
    {                                                                                   \
        scatter((semiring){__VA_ARGS__}, row, runs);                                    \
    }                                                                                   \
    static void push_in_place_##name(const dio_shared_push *push)                       \
    {                                                                                   \
        push_in_place((semiring){__VA_ARGS__}, push);                                   \
    }                                                                                   \
    static void clear_##name(void *sums, int64_t count)                                 \
    {                                                                                   \
        clear((semiring){__VA_ARGS__}, sums, count);                                    \
    }                                                                                   \
    DIO_VECTORISED static void combine_##name(const dio_combination *combination)       \
    {                                                                                   \
        combine((semiring){__VA_ARGS__}, combination);                                  \
    }                                                                                   \
    static void full_dot_##name(void *sum, const void *x, const void *y, int64_t count) \
    {                                                                                   \
        full_dot((semiring){__VA_ARGS__}, sum, x, y, count);                            \
    }
#define LOOPS(name)                                                                            \
    {                                                                                          \
#name, dot_##name, dot_all_##name, scatter_##name, push_in_place_##name, clear_##name, \
            combine_##name, full_dot_##name                                                    \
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

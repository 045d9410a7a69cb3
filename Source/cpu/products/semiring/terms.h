/* The general way to sum products, for any semiring: terms are noted by position, and computed a
 * batch at a time by the operators' own loops. A batch spans sums and rows.
 *
 * The first term of a sum is stored, and is called fresh; so no identity is ever needed. */
#ifndef DIO_CPU_PRODUCTS_SEMIRING_TERMS_H
#define DIO_CPU_PRODUCTS_SEMIRING_TERMS_H

#include "cpu/products/semiring/factors.h"

/* Between calls less than one batch of terms is pending, so there is always room for a whole new
 * one. */
enum { DIO_TERM_BATCHES = 2, DIO_TERM_CAPACITY = DIO_TERM_BATCHES * DIO_BATCH };

enum { DIO_TERM_SPARE_BYTES = 16 << 10 };

/* A flush costs about as much as this many terms. */
enum { DIO_TERMS_PER_FLUSH = 24 };

/* One thread's scratch. It takes single terms or groups, never both. */
typedef struct {
    const dio_factors *factors;
    char *sums;
    int batch, count, group_count;
    int short_row; /* dio_terms_add_dot itself lists a row that is shorter */
    int64_t a[DIO_TERM_CAPACITY], b[DIO_TERM_CAPACITY]; /* the factors' positions */
    int64_t i[DIO_TERM_CAPACITY], k[DIO_TERM_CAPACITY], j[DIO_TERM_CAPACITY];
    int64_t
        targets[DIO_TERM_CAPACITY]; /* of each term or group: twice its place, plus 1 if fresh */
    int32_t starts[DIO_TERM_CAPACITY + 1];
    char *products, *group_sums;
    dio_evaluator evaluator;
    alignas(64) char lanes[2][DIO_TERM_CAPACITY * DIO_LANE_ITEM_SIZE];
    /* For a kernel's own arrays that are too large for the stack. */
    alignas(64) char spare[DIO_TERM_SPARE_BYTES];
} dio_terms;

/* Makes room for the terms of that many threads. The factors own it. */
GrB_Info dio_terms_reserve(dio_factors *factors, int threads);

/* Places are positions in `sums`. If only the pattern is wanted, no term may be added. */
dio_terms *dio_terms_open(const dio_factors *factors, int thread, void *sums);
/* Brings the sums up to date. */
void dio_terms_flush(dio_terms *terms);

/* Sends the terms that follow to another array. */
static inline void dio_terms_set_sums(dio_terms *terms, void *sums)
{
    if (terms->sums != sums)
        dio_terms_flush(terms);
    terms->sums = sums;
}

/* Notes the coordinates of the next `count` terms, whose positions are in place. */
void dio_terms_locate(dio_terms *terms, int count, int64_t i, int64_t j);

/* sums[place] += A[a] * B[b], which is a term of T(i, j). */
DIO_INLINE void dio_terms_add(dio_terms *terms, int64_t a, int64_t b, int64_t place, bool fresh,
                              int64_t i, int64_t j)
{
    const int t = terms->count;
    terms->a[t] = a;
    terms->b[t] = b;
    terms->targets[t] = 2 * place + fresh;
    if (terms->factors->positional)
        dio_terms_locate(terms, 1, i, j);
    terms->count = t + 1;
    if (t + 1 == terms->batch)
        dio_terms_flush(terms);
}

/* The same for `count` terms, from one to a batch, whose positions the caller has written from
 * a[terms->count] and b[terms->count] on. */
DIO_INLINE void dio_terms_add_group(dio_terms *terms, int count, int64_t place, bool fresh,
                                    int64_t i, int64_t j)
{
    if (terms->factors->positional)
        dio_terms_locate(terms, count, i, j);
    terms->starts[terms->group_count] = terms->count;
    terms->targets[terms->group_count++] = 2 * place + fresh;
    terms->count += count;
    if (terms->count >= terms->batch)
        dio_terms_flush(terms);
}

/* Whether the sum at `place`, which has had a term, can change no more. Finding that out takes a
 * flush, so it is tried only if enough terms are `remaining` to be worth skipping. */
bool dio_terms_reach_terminal(dio_terms *terms, int64_t place, int64_t remaining);

/* sums[place] += the dot product of row i of A with row j of B, one of which is dense. Only the
 * positions [begin, end) of the other take part, or those columns if both are dense. */
typedef struct {
    int64_t i, j, begin, end, place;
    bool fresh;
} dio_dense_dot;

/* Lists the positions in [begin, end) of the compressed row that the dense one has too. */
DIO_INLINE int dio_list_shared(int64_t *compressed, int64_t *dense, const void *indices, bool wide,
                               const uint8_t *present, int64_t base, int64_t begin, int64_t end)
{
    int count = 0;
    for (int64_t position = begin; position < end; position++) {
        const int64_t place = base + dio_index_load(indices, wide, position);
        compressed[count] = position;
        dense[count] = place;
        count += !present || present[place];
    }
    return count;
}

/* Adds it as groups, and tells whether it had any term. */
bool dio_terms_add_any_dot(dio_terms *terms, const dio_dense_dot *dot);

/* The same, with no call for the commonest case: a short compressed row of B. */
DIO_INLINE bool dio_terms_add_dot(dio_terms *terms, const dio_dense_dot *dot)
{
    const dio_view *A = &terms->factors->A, *B = &terms->factors->B;
    if (dot->end - dot->begin >= terms->short_row)
        return dio_terms_add_any_dot(
            terms, &(dio_dense_dot){dot->i, dot->j, dot->begin, dot->end, dot->place, dot->fresh});
    const int count =
        dio_list_shared(terms->b + terms->count, terms->a + terms->count, B->indices, false,
                        A->present, dot->i * A->column_count, dot->begin, dot->end);
    if (count > 0)
        dio_terms_add_group(terms, count, dot->place, dot->fresh, dot->i, dot->j);
    return count > 0;
}

/* The same position for a whole batch. */
dio_places dio_repeated_place(int64_t position);

/* sums[targets[t] / 2] += values[t], or = if targets[t] is odd. Overwrites both arrays. */
void dio_add_scattered(const dio_monoid *add, void *sums, int64_t *targets, void *values,
                       int count);

#endif

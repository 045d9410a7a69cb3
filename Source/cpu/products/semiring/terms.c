/* The general way to sum products, for any semiring. */
#include "cpu/products/semiring/terms.h"

/* How many terms a dot product that may stop early takes before it first checks. */
enum { FIRST_LOOK = 8 };

GrB_Info dio_terms_reserve(dio_factors *factors, int threads)
{
    return dio_scratch_reserve(&factors->terms, threads, sizeof(dio_terms));
}

dio_terms *dio_terms_open(const dio_factors *factors, int thread, void *sums)
{
    dio_terms *terms = dio_scratch_of(&factors->terms, thread);
    terms->factors = factors;
    terms->sums = sums;
    terms->batch = (int)factors->evaluation.batch;
    terms->count = terms->group_count = terms->short_row = 0;
    if (!factors->size)
        return terms;
    if (factors->B.offsets && !factors->B.wide && !dio_factors_need_one_term(factors))
        terms->short_row = (int)dio_min(DIO_TERMS_PER_FLUSH, terms->batch);
    const size_t lane = DIO_TERM_BATCHES * factors->evaluation.lane_size;
    terms->products = factors->lanes ? factors->lanes + 2 * lane * thread : (char *)terms->lanes;
    terms->group_sums = terms->products + lane;
    dio_evaluator_open(&terms->evaluator, &factors->evaluation, thread, dio_source_of(&factors->A),
                       dio_source_of(&factors->B));
    return terms;
}

void dio_terms_locate(dio_terms *terms, int count, int64_t i, int64_t j)
{
    const dio_view *A = &terms->factors->A;
    for (int t = terms->count; t < terms->count + count; t++) {
        terms->i[t] = i;
        terms->k[t] =
            A->offsets ? dio_column_at(A, terms->a[t]) : terms->a[t] - i * A->column_count;
        terms->j[t] = j;
    }
}

dio_places dio_repeated_place(int64_t position)
{
    static const int32_t zeros[DIO_BATCH];
    return (dio_places){position, zeros, false};
}

/* Stores the fresh values in their sums. Moves the other values and their places to the front of
 * the arrays, and returns how many they are. */
DIO_INLINE int store_fresh(char *sums, int64_t *targets, char *values, int count, size_t size)
{
    int later = 0;
    for (int t = 0; t < count; t++) {
        const int64_t place = targets[t] >> 1, fresh = targets[t] & 1;
        char *const choices[] = {values + later * size, sums + place * size};
        memmove(choices[fresh], values + t * size, size);
        targets[later] = place;
        later += !fresh;
    }
    return later;
}

void dio_add_scattered(const dio_monoid *add, void *sums, int64_t *targets, void *values, int count)
{
    const size_t size = add->op->z_type->size;
    const int later = size == 4   ? store_fresh(sums, targets, values, count, 4)
                      : size == 8 ? store_fresh(sums, targets, values, count, 8)
                      : size == 1 ? store_fresh(sums, targets, values, count, 1)
                                  : store_fresh(sums, targets, values, count, size);
    if (later > 0)
        add->fold_scattered(add, sums, targets, values, later);
}

void dio_terms_flush(dio_terms *terms)
{
    if (terms->count == 0)
        return;
    const dio_monoid *add = terms->factors->add;
    dio_evaluate(&terms->evaluator, terms->products,
                 &(dio_operand_places){terms->count, dio_run_from(0), dio_listed(terms->a),
                                       dio_listed(terms->b), terms->i, terms->k, terms->k,
                                       terms->j});
    if (terms->group_count > 0) {
        terms->starts[terms->group_count] = terms->count;
        add->fold_segments(add, terms->group_sums, terms->products, terms->starts,
                           terms->group_count);
        dio_add_scattered(add, terms->sums, terms->targets, terms->group_sums, terms->group_count);
    } else {
        dio_add_scattered(add, terms->sums, terms->targets, terms->products, terms->count);
    }
    terms->count = terms->group_count = 0;
}

bool dio_terms_reach_terminal(dio_terms *terms, int64_t place, int64_t remaining)
{
    const dio_factors *factors = terms->factors;
    if (dio_factors_need_one_term(factors))
        return true;
    if (!factors->add->terminal || remaining < DIO_TERMS_PER_FLUSH)
        return false;
    dio_terms_flush(terms);
    return dio_monoid_is_terminal(factors->add, terms->sums + place * factors->size);
}

/* Where A has the values for the next terms of a dot product between its `row` and a row of
 * `other`. */
static dio_places places_in(const dio_view *A, int64_t row, const dio_view *other, int64_t begin)
{
    if (A->offsets)
        return dio_run_from(begin);
    const dio_places places = {row * A->column_count, other->indices, other->wide};
    return dio_places_after(places, begin);
}

/* Adds `count` terms whose entries are all there, without listing them. */
static void add_in_order(dio_terms *terms, const dio_dense_dot *dot, int64_t begin, int count,
                         bool fresh)
{
    const dio_factors *factors = terms->factors;
    char *sum = terms->sums + dot->place * factors->size;
    dio_evaluate(&terms->evaluator, terms->products,
                 &(dio_operand_places){.count = count,
                                       .x = places_in(&factors->A, dot->i, &factors->B, begin),
                                       .y = places_in(&factors->B, dot->j, &factors->A, begin)});
    if (fresh)
        dio_copy_value(sum, terms->products, factors->size);
    factors->add->fold(factors->add, sum, terms->products + fresh * factors->size, count - fresh);
}

static int list_terms(dio_terms *terms, const dio_dense_dot *dot, int64_t begin, int64_t end)
{
    const dio_view *A = &terms->factors->A, *B = &terms->factors->B;
    int64_t *a = terms->a + terms->count, *b = terms->b + terms->count;
    const int64_t a_base = dot->i * A->column_count, b_base = dot->j * B->column_count;
    if (B->offsets)
        return dio_list_shared(b, a, B->indices, B->wide, A->present, a_base, begin, end);
    if (A->offsets)
        return dio_list_shared(a, b, A->indices, A->wide, B->present, b_base, begin, end);
    int count = 0;
    for (int64_t k = begin; k < end; k++) {
        a[count] = a_base + k;
        b[count] = b_base + k;
        count += (!A->present || A->present[a_base + k]) & (!B->present || B->present[b_base + k]);
    }
    return count;
}

bool dio_terms_add_any_dot(dio_terms *terms, const dio_dense_dot *dot)
{
    const dio_factors *factors = terms->factors;
    const bool in_order = dot->end - dot->begin >= DIO_TERMS_PER_FLUSH && !factors->A.present &&
                          !factors->B.present && !factors->positional && factors->size;
    /* A sum that can stop early often does so within its first few terms. */
    const bool stops_early =
        dio_factors_need_one_term(factors) || (factors->add->terminal && factors->size == 1);
    int64_t length = stops_early ? dio_min(FIRST_LOOK, terms->batch) : terms->batch;
    bool found = false;
    for (int64_t begin = dot->begin, end; begin < dot->end; begin = end) {
        end = dio_min(begin + length, dot->end);
        length = dio_min(2 * length, terms->batch);
        const int count = in_order ? (int)(end - begin) : list_terms(terms, dot, begin, end);
        if (count == 0)
            continue;
        if (in_order)
            add_in_order(terms, dot, begin, count, dot->fresh && !found);
        else if (factors->size)
            dio_terms_add_group(terms, count, dot->place, dot->fresh && !found, dot->i, dot->j);
        found = true;
        if (end < dot->end && dio_terms_reach_terminal(terms, dot->place, dot->end - end))
            break;
    }
    return found;
}

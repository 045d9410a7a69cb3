/* The operations that compute values. */
#include "model/model.h"

#include <stdlib.h>

static bool has(dense A, int64_t i, int64_t j)
{
    return at(A, i, j)->type != ABSENT;
}

static bool admits(write_rule rule, int64_t i, int64_t j)
{
    const bool set = !rule.mask ||
                     (has(*rule.mask, i, j) && (rule.structural || is_true(*at(*rule.mask, i, j))));
    return set != rule.complemented;
}

dense model_write(dense C, write_rule rule, dense T)
{
    const dense result = dense_new(C.type, C.rows, C.columns);
    FOR_EACH_PLACE (C, i, j) {
        value z = *at(T, i, j);
        if (rule.accumulator.type != ABSENT && has(C, i, j))
            z = has(T, i, j) ? evaluate(rule.accumulator, *at(C, i, j), z) : *at(C, i, j);
        if (admits(rule, i, j))
            *at(result, i, j) = cast(C.type, z);
        else if (!rule.replace)
            *at(result, i, j) = *at(C, i, j);
    }
    return result;
}

static void add_to(value *sum, function monoid, value term)
{
    *sum = sum->type == ABSENT ? cast(monoid.type, term) : evaluate(monoid, *sum, term);
}

static value combine(function f, dense A, int64_t ia, int64_t ja, dense B, int64_t ib, int64_t jb)
{
    return evaluate_at(f, *at(A, ia, ja), place_of(A, ia, ja), *at(B, ib, jb), place_of(B, ib, jb));
}

dense model_multiply(function monoid, function multiplier, dense A, dense B)
{
    const dense T = dense_new(monoid.type, A.rows, B.columns);
    FOR_EACH_PLACE (A, i, k)
        for (int64_t j = 0; has(A, i, k) && j < B.columns.count; j++)
            if (has(B, k, j))
                add_to(at(T, i, j), monoid, combine(multiplier, A, i, k, B, k, j));
    return T;
}

dense model_ewise_multiply(function f, dense A, dense B)
{
    const dense T = dense_new(result_type(f), A.rows, A.columns);
    FOR_EACH_PLACE (T, i, j)
        if (has(A, i, j) && has(B, i, j))
            *at(T, i, j) = combine(f, A, i, j, B, i, j);
    return T;
}

dense model_ewise_add(function f, dense A, dense B)
{
    const dense T = model_ewise_multiply(f, A, B);
    FOR_EACH_PLACE (T, i, j)
        if (!has(T, i, j))
            *at(T, i, j) = cast(T.type, has(A, i, j) ? *at(A, i, j) : *at(B, i, j));
    return T;
}

dense model_ewise_union(function f, dense A, value alpha, dense B, value beta)
{
    const dense T = dense_new(result_type(f), A.rows, A.columns);
    FOR_EACH_PLACE (T, i, j)
        if (has(A, i, j) || has(B, i, j))
            *at(T, i, j) = evaluate_at(f, has(A, i, j) ? *at(A, i, j) : alpha, place_of(T, i, j),
                                       has(B, i, j) ? *at(B, i, j) : beta, place_of(T, i, j));
    return T;
}

dense model_apply(function f, dense A, value y)
{
    return model_ewise_multiply(f, A, model_filled(y, A.rows, A.columns));
}

dense model_apply_bound_first(function f, value x, dense B)
{
    return model_ewise_multiply(f, model_filled(x, B.rows, B.columns), B);
}

dense model_select(function f, dense A, value y)
{
    const dense keep = model_apply(f, A, y);
    return model_write(A, (write_rule){.mask = &keep, .replace = true}, A);
}

dense model_reduce_rows(function monoid, dense A)
{
    const dense t = dense_new(monoid.type, A.rows, plain_axis(1));
    FOR_EACH_PLACE (A, i, j)
        if (has(A, i, j))
            add_to(at(t, i, 0), monoid, *at(A, i, j));
    return t;
}

static axis axis_product(axis outer, axis inner)
{
    int64_t *indices = model_allocate(outer.count * inner.count, sizeof *indices);
    for (int64_t a = 0; a < outer.count; a++)
        for (int64_t b = 0; b < inner.count; b++)
            indices[a * inner.count + b] = outer.indices[a] * inner.size + inner.indices[b];
    return (axis){outer.size * inner.size, outer.count * inner.count, indices};
}

dense model_kronecker(function f, dense A, dense B)
{
    const dense T =
        dense_new(result_type(f), axis_product(A.rows, B.rows), axis_product(A.columns, B.columns));
    FOR_EACH_PLACE (A, ia, ja)
        FOR_EACH_PLACE (B, ib, jb)
            if (has(A, ia, ja) && has(B, ib, jb))
                *at(T, ia * B.rows.count + ib, ja * B.columns.count + jb) =
                    combine(f, A, ia, ja, B, ib, jb);
    return T;
}

typedef struct {
    function less;
    value x;
    int64_t column;
} sort_key;

static int compare_keys(const void *left, const void *right)
{
    const sort_key *a = left, *b = right;
    if (is_true(evaluate(a->less, a->x, b->x)))
        return -1;
    if (is_true(evaluate(a->less, b->x, a->x)))
        return 1;
    return (a->column > b->column) - (a->column < b->column);
}

dense model_sort(dense *origins, function less, dense A)
{
    axis packed = plain_axis(A.columns.count);
    packed.size = A.columns.size;
    const dense C = dense_new(A.type, A.rows, packed);
    *origins = dense_new(T_INT64, A.rows, packed);
    sort_key *keys = model_allocate(packed.count, sizeof *keys);
    for (int64_t i = 0; i < A.rows.count; i++) {
        int64_t count = 0;
        for (int64_t j = 0; j < A.columns.count; j++)
            if (has(A, i, j))
                keys[count++] = (sort_key){less, *at(A, i, j), A.columns.indices[j]};
        qsort(keys, count, sizeof *keys, compare_keys);
        for (int64_t j = 0; j < count; j++) {
            *at(C, i, j) = keys[j].x;
            *at(*origins, i, j) = integer_value(T_INT64, keys[j].column);
        }
    }
    return C;
}

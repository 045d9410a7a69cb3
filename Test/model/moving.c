/* The operations that move entries about. */
#include "model/model.h"

#include <stdlib.h>

dense model_cast(type_code type, dense A)
{
    const dense T = dense_new(type, A.rows, A.columns);
    FOR_EACH_PLACE (T, i, j)
        *at(T, i, j) = cast(type, *at(A, i, j));
    return T;
}

dense model_filled(value x, axis rows, axis columns)
{
    const dense T = dense_new(x.type, rows, columns);
    FOR_EACH_PLACE (T, i, j)
        *at(T, i, j) = x;
    return T;
}

dense model_transpose(dense A)
{
    const dense T = dense_new(A.type, A.columns, A.rows);
    FOR_EACH_PLACE (T, i, j)
        *at(T, i, j) = *at(A, j, i);
    return T;
}

dense model_extract(dense A, selection rows, selection columns)
{
    const dense T = dense_new(A.type, rows.picked, columns.picked);
    FOR_EACH_PLACE (T, i, j)
        *at(T, i, j) = *at(A, rows.source[i], columns.source[j]);
    return T;
}

dense model_overwrite(dense C, dense A, selection rows, selection columns)
{
    const dense Z = model_cast(C.type, C);
    FOR_EACH_PLACE (A, i, j)
        *at(Z, rows.source[i], columns.source[j]) = cast(C.type, *at(A, i, j));
    return Z;
}

/* C(I, J)<M, replace> accumulator= A: the rule sees only the region. */
dense model_subassign(dense C, write_rule rule, dense A, selection rows, selection columns)
{
    return model_overwrite(C, model_write(model_extract(C, rows, columns), rule, A), rows, columns);
}

/* C<M, replace>(I, J) accumulator= A: the accumulator sees the region, and the mask all of C. */
dense model_assign(dense C, write_rule rule, dense A, selection rows, selection columns)
{
    const dense Z =
        model_subassign(C, (write_rule){.accumulator = rule.accumulator}, A, rows, columns);
    rule.accumulator = (function){0};
    return model_write(C, rule, Z);
}

static axis shifted(axis from, int64_t shift, int64_t size)
{
    int64_t *indices = model_allocate(from.count, sizeof *indices);
    for (int64_t k = 0; k < from.count; k++)
        indices[k] = from.indices[k] + shift;
    return (axis){size, from.count, indices};
}

dense model_diagonal_matrix(dense v, int64_t k)
{
    const int64_t size = v.rows.size + llabs(k);
    const dense T = dense_new(v.type, shifted(v.rows, k < 0 ? -k : 0, size),
                              shifted(v.rows, k > 0 ? k : 0, size));
    for (int64_t i = 0; i < v.rows.count; i++)
        *at(T, i, i) = *at(v, i, 0);
    return T;
}

dense model_diagonal_vector(dense A, int64_t k)
{
    const place first = {k < 0 ? -k : 0, k > 0 ? k : 0};
    const int64_t height = A.rows.size - first.i, width = A.columns.size - first.j;
    const int64_t length = height < width ? height : width;
    const selection rows = select_range(A.rows, first.i, 1, length > 0 ? length : 0);
    const dense t = dense_new(A.type, rows.picked, plain_axis(1));
    for (int64_t i = 0; i < t.rows.count; i++) {
        const int64_t j = position_of(A.columns, first.j + t.rows.indices[i]);
        if (j >= 0)
            *at(t, i, 0) = *at(A, rows.source[i], j);
    }
    return t;
}

static place reshaped(dense A, int64_t i, int64_t j, int64_t column_count)
{
    const int64_t rank = A.rows.indices[i] * A.columns.size + A.columns.indices[j];
    return (place){rank / column_count, rank % column_count};
}

/* In row-major order. */
dense model_reshape(dense A, int64_t row_count, int64_t column_count)
{
    const int64_t count = A.rows.count * A.columns.count;
    int64_t *rows = model_allocate(count, sizeof *rows);
    int64_t *columns = model_allocate(count, sizeof *columns);
    FOR_EACH_PLACE (A, i, j) {
        const place to = reshaped(A, i, j, column_count);
        rows[i * A.columns.count + j] = to.i;
        columns[i * A.columns.count + j] = to.j;
    }
    const dense T =
        dense_new(A.type, axis_of(row_count, rows, count), axis_of(column_count, columns, count));
    FOR_EACH_PLACE (A, i, j) {
        const place to = reshaped(A, i, j, column_count);
        *at(T, position_of(T.rows, to.i), position_of(T.columns, to.j)) = *at(A, i, j);
    }
    return T;
}

dense model_resize(dense A, int64_t row_count, int64_t column_count)
{
    return model_extract(A, select_range(A.rows, 0, 1, row_count),
                         select_range(A.columns, 0, 1, column_count));
}

/* Single facts about a matrix or a vector, as integers. */
#include "support/support.h"

static int64_t entry_or_none(GrB_Info info, int64_t value)
{
    if (info == GrB_NO_VALUE)
        return NO_ENTRY;
    OK(info);
    return value;
}

int64_t matrix_at(GrB_Matrix A, GrB_Index i, GrB_Index j)
{
    int64_t value = 0;
    const GrB_Info info = GrB_Matrix_extractElement_INT64(&value, A, i, j);
    return entry_or_none(info, value);
}

int64_t vector_at(GrB_Vector v, GrB_Index i)
{
    int64_t value = 0;
    const GrB_Info info = GrB_Vector_extractElement_INT64(&value, v, i);
    return entry_or_none(info, value);
}

int64_t matrix_count(GrB_Matrix A)
{
    GrB_Index count = 0;
    OK(GrB_Matrix_nvals(&count, A));
    return (int64_t)count;
}

int64_t vector_count(GrB_Vector v)
{
    GrB_Index count = 0;
    OK(GrB_Vector_nvals(&count, v));
    return (int64_t)count;
}

int64_t matrix_sum(GrB_Matrix A)
{
    int64_t sum = 0;
    OK(GrB_Matrix_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, A, NULL));
    return sum;
}

int64_t vector_sum(GrB_Vector v)
{
    int64_t sum = 0;
    OK(GrB_Vector_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, v, NULL));
    return sum;
}

/* Finding that two matrices have equal arrays but for their values. */
#include "cpu/kernels.h"

bool dio_cpu_equal_patterns(const dio_view *A, const dio_view *B)
{
    const int64_t row_bytes = A->stored_rows * (int64_t)sizeof(int64_t);
    return A->format == B->format && A->entry_count == B->entry_count &&
           A->stored_rows == B->stored_rows && A->present == B->present &&
           (!A->indices ||
            (dio_bytes_are_equal(A->indices, B->indices, A->entry_count * (A->wide ? 8 : 4)) &&
             dio_bytes_are_equal(A->offsets, B->offsets, row_bytes) &&
             dio_bytes_are_equal(A->row_names, B->row_names, row_bytes)));
}

bool dio_cpu_has_pattern_of(const dio_matrix *T, const dio_matrix *A)
{
    if (T->row_count != A->row_count || T->column_count != A->column_count ||
        !dio_matrix_is_on(T, DIO_HOST) || !dio_matrix_is_on(A, DIO_HOST))
        return false;
    const dio_view left = dio_view_of(T, DIO_HOST), right = dio_view_of(A, DIO_HOST);
    return dio_cpu_equal_patterns(&left, &right);
}

/* Iterators. Test/drop_in compares them with SuiteSparse's own. */
#include "support/support.h"

LIBRARY_SUITE(iterator);

static const char picture[] = ". . . .; . 1 . 2; . . . .; . . . .; 3 . 4 .; . . . .";

static GrB_Matrix stored_as(int format, int orientation)
{
    GrB_Matrix A = matrix_of(GrB_INT32, picture);
    OK(GrB_set(A, orientation, GxB_FORMAT));
    OK(GrB_set(A, format, GxB_SPARSITY_CONTROL));
    return A;
}

/* The parentheses call the exported functions, not the header's macros. */
Test(iterator, rows_are_walked_in_every_format)
{
    GxB_Iterator it;
    OK(GxB_Iterator_new(&it));
    for (int format = GxB_HYPERSPARSE; format <= GxB_BITMAP; format *= 2) {
        GrB_Matrix A = stored_as(format, GxB_BY_ROW);
        int64_t digits = 0;
        OK((GxB_rowIterator_attach)(it, A, NULL));
        EQUAL((GxB_rowIterator_kount)(it), format == GxB_HYPERSPARSE ? 2 : 6);
        for (GrB_Info info = (GxB_rowIterator_kseek)(it, 0); info != GxB_EXHAUSTED;
             info = (GxB_rowIterator_nextRow)(it))
            for (; info == GrB_SUCCESS; info = (GxB_rowIterator_nextCol)(it))
                digits = 1000 * digits + 100 * (GxB_rowIterator_getRowIndex)(it) +
                         10 * (GxB_rowIterator_getColIndex)(it) + (GxB_Iterator_get_INT32)(it);
        EQUAL(digits, 111132403424);

        RETURNS(format == GxB_HYPERSPARSE ? GrB_SUCCESS : GrB_NO_VALUE,
                GxB_rowIterator_seekRow(it, 2));
        EQUAL(GxB_rowIterator_getRowIndex(it), format == GxB_HYPERSPARSE ? 4 : 2);
        RETURNS(GxB_EXHAUSTED, GxB_rowIterator_seekRow(it, UINT64_MAX));
        FAILS_SAYING(GrB_NOT_IMPLEMENTED, "stored by row", GxB_colIterator_attach(it, A, NULL));
        GrB_free(&A);
    }
    GrB_free(&it);
}

Test(iterator, entries_are_found_from_any_position_in_any_order)
{
    struct GB_Iterator_opaque on_the_stack = {0}, *it = &on_the_stack;
    for (int k = 0; k < 6; k++) {
        GrB_Matrix A = stored_as(1 << k / 2, k % 2 ? GxB_BY_COL : GxB_BY_ROW);
        OK(GxB_Matrix_Iterator_attach(it, A, NULL));
        int64_t sum = 0;
        for (GrB_Index first = GxB_Matrix_Iterator_getpmax(it); first-- > 0;) {
            sum = 0;
            for (GrB_Info info = GxB_Matrix_Iterator_seek(it, first); info == GrB_SUCCESS;
                 info = GxB_Matrix_Iterator_next(it)) {
                GrB_Index i, j;
                GxB_Matrix_Iterator_getIndex(it, &i, &j);
                EQUAL(GxB_Iterator_get_INT32(it), matrix_at(A, i, j));
                sum += GxB_Iterator_get_INT32(it);
            }
        }
        EQUAL(sum, 10);
        GrB_free(&A);
    }
}

Test(iterator, attaching_again_sees_later_writes)
{
    GrB_Vector v;
    GxB_Iterator it;
    OK(GrB_Vector_new(&v, GrB_INT32, 1000));
    OK(GxB_Iterator_new(&it));
    for (int k = 3; k > 0; k--) {
        OK(GrB_Vector_setElement_INT32(v, k, 100 * k));
        OK(GxB_Vector_Iterator_attach(it, v, NULL));
        EQUAL(GxB_Vector_Iterator_getpmax(it), 4 - k);
        OK(GxB_Vector_Iterator_seek(it, 0));
        EQUAL(GxB_Vector_Iterator_getIndex(it), 100 * k);
        EQUAL(GxB_Iterator_get_INT32(it), k);
    }
    GrB_free(&it), GrB_free(&v);
}

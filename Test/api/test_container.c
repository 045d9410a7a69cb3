/* Containers, and vectors loaded from C arrays. */
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

LIBRARY_SUITE(container);

static const char picture[] = ". 1 . 2; . . . .; 3 . 4 .";

Test(container, a_matrix_is_taken_apart_and_put_together_in_every_format)
{
    GxB_Container container;
    OK(GxB_Container_new(&container));
    for (int k = 0; k < 6; k++) {
        GrB_Matrix A = matrix_of(GrB_FP32, picture), B = matrix_of(GrB_BOOL, "1");
        GrB_Index rows;
        OK(GrB_set(A, k % 2 ? GxB_BY_COL : GxB_BY_ROW, GxB_FORMAT));
        OK(GrB_set(A, 1 << k / 2, GxB_SPARSITY_CONTROL));
        OK(GxB_unload_Matrix_into_Container(A, container, NULL));
        OK(GrB_Matrix_nrows(&rows, A));
        cr_assert(rows == 0 && container->nrows == 3 && container->ncols == 4);
        cr_assert(container->format == 1 << k / 2 && container->nvals == 4);
        EQUAL(container->orientation, k % 2 ? GrB_COLMAJOR : GrB_ROWMAJOR);

        OK(GxB_load_Matrix_from_Container(B, container, NULL));
        MATRIX_IS(B, picture);
        EQUAL(vector_count(container->x), 0);
        GrB_free(&A), GrB_free(&B);
    }
    GrB_free(&container);
}

static void replace(GrB_Vector *v, GrB_Type type, const char *text)
{
    GrB_free(v);
    *v = vector_of(type, text);
}

Test(container, the_parts_are_ordinary_vectors_of_either_integer_width)
{
    GxB_Container container;
    GrB_Matrix A = matrix_of(GrB_FP32, picture);
    OK(GxB_Container_new(&container));
    OK(GrB_set(A, GxB_HYPERSPARSE, GxB_SPARSITY_CONTROL));
    OK(GxB_unload_Matrix_into_Container(A, container, NULL));
    VECTOR_IS(container->p, "0 2 4");
    VECTOR_IS(container->h, "0 2");
    VECTOR_IS(container->i, "1 3 0 2");
    VECTOR_IS(container->x, "1 2 3 4");

    for (int wide = 0; wide < 2; wide++) {
        replace(&container->p, wide ? GrB_INT64 : GrB_UINT32, "0 3 4");
        replace(&container->h, wide ? GrB_UINT64 : GrB_INT32, "1 2");
        replace(&container->i, wide ? GrB_UINT64 : GrB_UINT32, "3 0 1 2");
        replace(&container->x, GrB_INT8, "5 6 7 8");
        container->jumbled = true;
        OK(GxB_load_Matrix_from_Container(A, container, NULL));
        MATRIX_IS(A, ". . . .; 6 7 . 5; . . 8 .");
    }
    GrB_free(&container), GrB_free(&A);
}

static GrB_Type type_of(GrB_Vector v)
{
    GrB_Type type;
    OK(GxB_Vector_type(&type, v));
    return type;
}

/* The types are those that SuiteSparse 10.5.1 gives. */
Test(container, integers_have_32_bits_unless_a_hint_or_the_size_asks_for_64)
{
    const struct {
        GrB_Index rows, columns;
        int hint;
        GrB_Type p, h, i, row_list, column_list;
    } cases[] = {
        {9, 9, 0, GrB_UINT32, GrB_INT32, GrB_INT32, GrB_UINT32, GrB_UINT32},
        {9, 9, GxB_OFFSET_INTEGER_HINT, GrB_UINT64, GrB_INT32, GrB_INT32, GrB_UINT32, GrB_UINT32},
        {9, 9, GxB_ROWINDEX_INTEGER_HINT, GrB_UINT32, GrB_INT64, GrB_INT32, GrB_UINT32, GrB_UINT32},
        {9, 9, GxB_COLINDEX_INTEGER_HINT, GrB_UINT32, GrB_INT32, GrB_INT64, GrB_UINT32, GrB_UINT32},
        {9, 1U << 31, 0, GrB_UINT32, GrB_INT32, GrB_INT32, GrB_UINT32, GrB_UINT64},
        {9, (1U << 31) + 1, 0, GrB_UINT32, GrB_INT32, GrB_INT64, GrB_UINT32, GrB_UINT64},
        {1ULL << 40, 9, 0, GrB_UINT32, GrB_INT64, GrB_INT32, GrB_UINT64, GrB_UINT32}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        const GrB_Index i = cases[k].rows - 1, j = cases[k].columns - 1;
        GxB_Container c;
        GrB_Matrix A;
        int32_t bits;
        OK(GxB_Container_new(&c));
        OK(GrB_Matrix_new(&A, GrB_INT8, i + 1, j + 1));
        OK(GrB_set(A, GxB_HYPERSPARSE, GxB_SPARSITY_CONTROL));
        OK(GrB_Matrix_setElement(A, 7, i, j));
        if (cases[k].hint)
            OK(GrB_set(A, 64, cases[k].hint));
        OK(GxB_Matrix_extractTuples_Vector(c->h, c->i, NULL, A, NULL));
        cr_assert(type_of(c->h) == cases[k].row_list && type_of(c->i) == cases[k].column_list);
        cr_assert(vector_at(c->h, 0) == (int64_t)i && vector_at(c->i, 0) == (int64_t)j);
        OK(GrB_get(A, &bits, GxB_COLINDEX_INTEGER_BITS));
        EQUAL(bits, cases[k].i == GrB_INT32 ? 32 : 64);
        OK(GxB_unload_Matrix_into_Container(A, c, NULL));
        cr_assert(type_of(c->p) == cases[k].p && type_of(c->h) == cases[k].h &&
                      type_of(c->i) == cases[k].i,
                  "case %zu", k);
        OK(GxB_load_Matrix_from_Container(A, c, NULL));
        EQUAL(matrix_at(A, i, j), 7);
        GrB_free(&c), GrB_free(&A);
    }
}

Test(container, a_wrong_part_changes_nothing)
{
    GxB_Container container;
    GrB_Vector v = vector_of(GrB_FP64, ". 1 2"), w = vector_of(GrB_FP64, "9");
    OK(GxB_Container_new(&container));
    OK(GrB_set(v, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    OK(GxB_unload_Vector_into_Container(v, container, NULL));

    replace(&container->i, GrB_FP32, "1 2");
    FAILS_SAYING(GrB_INVALID_VALUE, "indices cannot have the type",
                 GxB_load_Vector_from_Container(w, container, NULL));
    replace(&container->i, GrB_INT32, "1 .");
    FAILS_SAYING(GrB_INVALID_OBJECT, "needs all 2",
                 GxB_load_Vector_from_Container(w, container, NULL));
    replace(&container->i, GrB_INT32, "1");
    FAILS_SAYING(GrB_INVALID_VALUE, "indices has 4 bytes",
                 GxB_load_Vector_from_Container(w, container, NULL));
    VECTOR_IS(w, "9");

    replace(&container->i, GrB_INT32, "0 2");
    OK(GxB_load_Vector_from_Container(w, container, NULL));
    VECTOR_IS(w, "1 . 2");
    GrB_free(&container), GrB_free(&v), GrB_free(&w);
}

typedef struct {
    void *array;
    GrB_Type type;
    uint64_t length, size;
    int handling;
} unloaded;

static GrB_Info unload(unloaded *out, GrB_Vector v)
{
    return GxB_Vector_unload(v, &out->array, &out->type, &out->length, &out->size, &out->handling,
                             NULL);
}

Test(container, an_array_becomes_a_vector_and_comes_back)
{
    GrB_Vector v = vector_of(GrB_BOOL, "1 .");
    unloaded out;
    RETURNS(GrB_INVALID_OBJECT, unload(&out, v));
    void *const block = memcpy(malloc(100), (int16_t[]){4, 5, 6}, 6), *array = block;
    RETURNS(GrB_INVALID_VALUE, GxB_Vector_load(v, &array, GrB_INT16, 51, 100, GrB_DEFAULT, NULL));
    OK(GxB_Vector_load(v, &array, GrB_INT16, 3, 100, GrB_DEFAULT, NULL));
    cr_assert_null(array);
    VECTOR_IS(v, "4 5 6");

    OK(unload(&out, v));
    cr_assert(out.array == block && out.type == GrB_INT16 && out.handling == GrB_DEFAULT);
    cr_assert(out.length == 3 && out.size == 100 && vector_count(v) == 0);
    free(out.array);
    GrB_free(&v);
}

Test(container, nothing_depends_on_a_read_only_array_once_it_is_back)
{
    GrB_Vector v = vector_of(GrB_BOOL, "1"), copy;
    int16_t items[] = {4, 5, 6};
    void *array = items;
    unloaded out;
    OK(GxB_Vector_load(v, &array, GrB_INT16, 3, sizeof items, GxB_IS_READONLY, NULL));
    OK(GrB_Vector_dup(&copy, v));
    OK(unload(&out, v));
    cr_assert(array == items && out.array == items && out.handling == GxB_IS_READONLY);
    items[0] = 0;
    VECTOR_IS(copy, "4 5 6");

    OK(unload(&out, copy));
    cr_assert(out.array != items && out.handling == GrB_DEFAULT);
    free(out.array);
    GrB_free(&v), GrB_free(&copy);
}

/* The one place where the algorithms differ between GraphBLAS libraries. */
#include "index_lists.h"

#include <stdlib.h>

#ifdef HAVE_VECTOR_LISTS

GrB_Info gather(GrB_Vector w, GrB_Vector u, GrB_Vector list)
{
    return GxB_Vector_extract_Vector(w, NULL, NULL, u, list, NULL);
}

GrB_Info scatter(GrB_Vector w, GrB_Vector list, GrB_Vector values, GrB_BinaryOp combine)
{
    const GrB_Info info = GrB_Vector_clear(w);
    return info == GrB_SUCCESS ? GxB_Vector_build_Vector(w, list, values, combine, NULL) : info;
}

GrB_Info indicate(GrB_Matrix S, GrB_Vector list)
{
    GrB_Info info;
    GrB_Descriptor by_index = NULL;
    GrB_Scalar one = NULL;

    TRY(GrB_Descriptor_new(&by_index));
    TRY(GrB_Descriptor_set_INT32(by_index, GxB_USE_INDICES, GxB_ROWINDEX_LIST));
    TRY(GrB_Scalar_new(&one, GrB_BOOL));
    TRY(GrB_Scalar_setElement_BOOL(one, true));
    TRY(GrB_Matrix_clear(S));
    TRY(GxB_Matrix_build_Scalar_Vector(S, list, list, one, by_index));

cleanup:
    GrB_free(&by_index);
    GrB_free(&one);
    return info;
}

GrB_Info induce(GrB_Matrix C, GrB_Matrix A, GrB_Vector list)
{
    return GxB_Matrix_extract_Vector(C, NULL, NULL, A, list, list, NULL);
}

#else

/* The caller frees *items, also after a failure. */
static GrB_Info list_values(GrB_Index **items, GrB_Index *count, GrB_Vector list)
{
    const GrB_Info info = GrB_Vector_nvals(count, list);
    if (info != GrB_SUCCESS)
        return info;
    *items = malloc((*count + 1) * sizeof **items);
    return *items ? GrB_Vector_extractTuples_UINT64(NULL, *items, count, list) : GrB_OUT_OF_MEMORY;
}

GrB_Info gather(GrB_Vector w, GrB_Vector u, GrB_Vector list)
{
    GrB_Info info;
    GrB_Index *items = NULL, count;

    TRY(list_values(&items, &count, list));
    TRY(GrB_Vector_extract(w, NULL, NULL, u, items, count, NULL));

cleanup:
    free(items);
    return info;
}

GrB_Info scatter(GrB_Vector w, GrB_Vector list, GrB_Vector values, GrB_BinaryOp combine)
{
    GrB_Info info;
    GrB_Index *items = NULL, *numbers = NULL, count;

    TRY(list_values(&items, &count, list));
    TRY(list_values(&numbers, &count, values));
    TRY(GrB_Vector_clear(w));
    TRY(GrB_Vector_build_UINT64(w, items, numbers, count, combine));

cleanup:
    free(items);
    free(numbers);
    return info;
}

GrB_Info indicate(GrB_Matrix S, GrB_Vector list)
{
    GrB_Info info;
    GrB_Index *rows = NULL, *columns = NULL, count;
    GrB_Scalar one = NULL;

    TRY(GrB_Vector_nvals(&count, list));
    rows = malloc((count + 1) * sizeof *rows);
    columns = malloc((count + 1) * sizeof *columns);
    TRY(rows && columns ? GrB_Vector_extractTuples_UINT64(rows, columns, &count, list)
                        : GrB_OUT_OF_MEMORY);
    TRY(GrB_Scalar_new(&one, GrB_BOOL));
    TRY(GrB_Scalar_setElement_BOOL(one, true));
    TRY(GrB_Matrix_clear(S));
    TRY(GxB_Matrix_build_Scalar(S, rows, columns, one, count));

cleanup:
    free(rows);
    free(columns);
    GrB_free(&one);
    return info;
}

GrB_Info induce(GrB_Matrix C, GrB_Matrix A, GrB_Vector list)
{
    GrB_Info info;
    GrB_Index *items = NULL, count;

    TRY(list_values(&items, &count, list));
    TRY(GrB_Matrix_extract(C, NULL, NULL, A, items, count, items, count, NULL));

cleanup:
    free(items);
    return info;
}

#endif

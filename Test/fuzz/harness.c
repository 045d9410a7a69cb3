/* Starts the library for a fuzzer, and judges what it made of an input. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_BLOCK = 32 << 20, MOST_ENTRIES = 1 << 12 };

/* A few bytes of input may declare any size. */
static void *modest_malloc(size_t size)
{
    return size <= LARGEST_BLOCK ? malloc(size) : NULL;
}

void insist(bool holds, const char *claim)
{
    if (holds)
        return;
    const char *cause = "";
    DxB_error(&cause);
    fprintf(stderr, "not true: %s (latest error: %s)\n", claim, cause);
    abort();
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    (void)argument_count, (void)arguments;
    insist(GxB_init(GrB_NONBLOCKING, modest_malloc, NULL, NULL, free) == GrB_SUCCESS, "it starts");
    DxB_Option_set(DxB_DEVICE, DxB_DEVICE_CPU);
    GrB_set(GrB_GLOBAL, 1, GxB_NTHREADS);
    return 0;
}

static bool went_well(GrB_Info info)
{
    insist(info == GrB_SUCCESS || info == GrB_OUT_OF_MEMORY, "an accepted matrix can be used");
    return info == GrB_SUCCESS;
}

/* A search finds each entry only if all are in range and in order. */
static void check_entries(GrB_Matrix A, GrB_Index count)
{
    static GrB_Index rows[MOST_ENTRIES], columns[MOST_ENTRIES];
    static double values[MOST_ENTRIES];
    GrB_Index listed = count;
    if (!went_well(GrB_Matrix_extractTuples(rows, columns, values, &listed, A)))
        return;
    insist(listed == count, "nvals counts the entries");
    for (GrB_Index k = 0; k < count; k++) {
        insist(GxB_Matrix_isStoredElement(A, rows[k], columns[k]) == GrB_SUCCESS, "each is found");
        insist(k == 0 || rows[k] != rows[k - 1] || columns[k] != columns[k - 1], "none is doubled");
    }
}

static void check_sound(GrB_Matrix A)
{
    GrB_Index count = 0;
    int32_t orientation = 0;
    if (!went_well(GrB_Matrix_nvals(&count, A)) || count > MOST_ENTRIES)
        return;
    check_entries(A, count);
    went_well(GrB_get(A, &orientation, GrB_STORAGE_ORIENTATION_HINT));
    went_well(GrB_set(A, !orientation, GrB_STORAGE_ORIENTATION_HINT));
    check_entries(A, count);
}

void judge(GrB_Info info, GrB_Matrix *A)
{
    const char *cause = "";
    DxB_error(&cause);
    if (info == GrB_SUCCESS)
        check_sound(*A);
    else
        insist(info < 0 && info != GrB_PANIC && *cause && !*A, "a refusal is clean");
    GrB_free(A);
}

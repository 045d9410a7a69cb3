/* What users of SciPy, CuPy and cuSPARSE reach for, and GraphBLAS lacks or makes slow. dioid.h
 * includes this file, and Doc/toolbox.md is its manual.
 *
 * An *array* is a GrB_Vector that has every entry, so it may be on the host or the GPU, and may be
 * borrowed from another library. An array of indices has any integer type. */
#ifndef DIOID_TOOLBOX_H
#define DIOID_TOOLBOX_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Sums and extremes ---- */

/* C<Mask> = accum(C, terms[0] + ... + terms[count - 1]), over the union of their patterns.
 * GrB_INP0 transposes every term. */
GrB_Info DxB_Matrix_sum(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Monoid monoid,
                        const GrB_Matrix *terms, GrB_Index count, GrB_Descriptor descriptor);

typedef enum {
    DxB_ABSENT_IGNORED = 0,
    DxB_ABSENT_ZERO = 1 /* as in SciPy */
} DxB_Absent;

/* The least or greatest value in each row of A, or in each column under GrB_INP0, and where it
 * lies. Ties go to the lowest index, and NaN loses to every number. Either output may be null. */
GrB_Info DxB_Matrix_argmin(GrB_Vector values, GrB_Vector positions, GrB_Matrix A, DxB_Absent absent,
                           GrB_Descriptor descriptor);
GrB_Info DxB_Matrix_argmax(GrB_Vector values, GrB_Vector positions, GrB_Matrix A, DxB_Absent absent,
                           GrB_Descriptor descriptor);

/* Row i of `values` gets the first k entries of A's row i in the order of `before`, such as
 * GrB_GT_FP32 for the greatest, and `positions` their columns. Both have k columns, and either may
 * be null. Ties go to the lowest index, and NaN is left out. GrB_INP0 transposes A. */
GrB_Info DxB_Matrix_topk(GrB_Matrix values, GrB_Matrix positions, GrB_BinaryOp before, GrB_Matrix A,
                         GrB_Index k, GrB_Descriptor descriptor);

/* ---- Many entries at once: the places (rows[k], columns[k]), in any order, with repeats ---- */

/* values(k) is A's entry at the k-th place. Where A has none it is `fill`, or absent too if that is
 * null or empty. */
GrB_Info DxB_Matrix_extractElements(GrB_Vector values, GrB_Matrix A, GrB_Vector rows,
                                    GrB_Vector columns, GrB_Scalar fill);
/* The last write to a place wins. */
GrB_Info DxB_Matrix_setElements(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns,
                                GrB_Vector values);
GrB_Info DxB_Matrix_removeElements(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns);

/* ---- Other libraries' memory ----
 *
 * Whenever GPU memory changes hands, all work on that GPU, on any stream, is waited for first. */

typedef enum { DxB_HOST_MEMORY = 0, DxB_GPU_MEMORY = 1 } DxB_Memory;

/* A new array with a copy of `length` values. */
GrB_Info DxB_Vector_import(GrB_Vector *v, GrB_Type type, const void *data, GrB_Index length,
                           DxB_Memory memory);
/* Copies an array, in its own type, to where there is room for `capacity` values. */
GrB_Info DxB_Vector_export(void *data, GrB_Index capacity, DxB_Memory memory, GrB_Vector v);

/* As dlpack.h defines it, from version 1.0 on. */
struct DLManagedTensorVersioned;

/* A new object with every entry, which reads a contiguous tensor in place and never writes it. On
 * success the library owns the tensor, and calls its deleter when no object shares the memory any
 * more; nobody may write to it until then. */
GrB_Info DxB_Vector_fromDLPack(GrB_Vector *v, struct DLManagedTensorVersioned *tensor);
GrB_Info DxB_Matrix_fromDLPack(GrB_Matrix *A, struct DLManagedTensorVersioned *tensor);

/* A tensor with its own copy of the values of an object that has every entry. It may be written. */
GrB_Info DxB_Vector_toDLPack(struct DLManagedTensorVersioned **tensor, GrB_Vector v,
                             DxB_Memory memory);
GrB_Info DxB_Matrix_toDLPack(struct DLManagedTensorVersioned **tensor, GrB_Matrix A,
                             DxB_Memory memory);

/* The same with no copy, only to be read: the memory is that of the object and of its duplicates.
 * It stays as it is until the tensor's deleter is called, whatever becomes of them. */
GrB_Info DxB_Vector_lendDLPack(struct DLManagedTensorVersioned **tensor, GrB_Vector v,
                               DxB_Memory memory);
GrB_Info DxB_Matrix_lendDLPack(struct DLManagedTensorVersioned **tensor, GrB_Matrix A,
                               DxB_Memory memory);

/* ---- Other libraries' layouts ---- */

/* Each names the arrays that it has. In the last four a zero is padding, and no entry. */
typedef enum {
    DxB_COO = 0, /* rows, columns, values */
    DxB_CSR = 1, /* offsets, columns, values */
    DxB_CSC = 2, /* offsets, rows, values */
    DxB_ELL = 3, /* ell_columns, ell_values: row i's s-th slot is s * nrows + i; -1 is padding */
    DxB_HYB = 4, /* those of ELL and, for what does not fit there, those of COO */
    DxB_DIA = 5, /* offsets, values: A(j - offsets[d], j) is item j of the d-th equal part */
    DxB_BLOCK_DIAGONAL = 6, /* values: equal dense blocks down the diagonal, each by row */
    DxB_DENSE_BY_ROW = 7,   /* values */
    DxB_DENSE_BY_COLUMN = 8 /* values */
} DxB_Layout;

/* What a layout does not use is zero. */
typedef struct {
    DxB_Layout layout;
    GrB_Index nrows, ncols;
    GrB_Vector offsets, rows, columns;
    GrB_Vector values;   /* COO, CSR and CSC may have none: each entry is then 1 */
    GrB_Vector edge_ids; /* in those three, if set: entry k has the value values[edge_ids[k]] */
    GrB_Vector ell_columns, ell_values;
    GrB_Index ell_width; /* exporting: slots in a row; 0 for the longest row, or HYB's mean */
    GrB_Index block_nrows, block_ncols;
    int64_t reserved[8];
} DxB_Arrays;

/* A new matrix from arrays, which are validated, and stay the caller's. Entries may come in any
 * order, and `dup` combines those at one place as in GrB_Matrix_build. A null type is that of the
 * values, or GrB_BOOL. CSR and CSC arrays that are sorted and unique are shared, not copied. */
GrB_Info DxB_Matrix_import(GrB_Matrix *A, GrB_Type type, const DxB_Arrays *arrays,
                           GrB_BinaryOp dup);
/* Validates arrays, and tells whether their entries are listed row by row (in CSC, column by
 * column) with indices that never fall, and whether no two share a place. Either may be null. */
GrB_Info DxB_Arrays_check(bool *sorted, bool *unique, const DxB_Arrays *arrays);
/* Reads the layout, ell_width and the size of blocks, and sets all else. The new arrays share A's
 * memory where they can. `index_type` is GrB_INT32 or GrB_INT64, or the unsigned one. */
GrB_Info DxB_Matrix_export(DxB_Arrays *arrays, GrB_Type index_type, GrB_Matrix A);
/* Frees each array. */
GrB_Info DxB_Arrays_free(DxB_Arrays *arrays);

/* ---- Random matrices ---- */

typedef enum {
    DxB_RANDOM_UNIFORM = 0, /* `edges` places, drawn evenly */
    DxB_RANDOM_RMAT = 1,    /* as many with power-law degrees; the size is a power of two */
    DxB_RANDOM_GRID = 2     /* each vertex joined to the next in its line and in its column */
} DxB_RandomKind;

/* Equal options give an equal matrix, on either side and on any number of threads. */
typedef struct {
    DxB_RandomKind kind;
    bool undirected; /* each edge is listed in both directions, and loops are left out */
    uint64_t seed;
    GrB_Index nrows, ncols; /* equal, unless uniform and directed */
    GrB_Index edges;
    GrB_Index heaviest;   /* values are whole, from 1 to this; or if it is 0, in (0, 1] */
    double quadrants[4];  /* R-MAT's odds, by row; all 0 for Graph500's 57, 19, 19 and 5 */
    GrB_Index grid_width; /* vertices in a line */
    double grid_gaps;     /* the chance that an edge of the grid is missing */
    int64_t reserved[8];
} DxB_RandomOptions;

/* A place that is drawn twice gets one entry. */
GrB_Info DxB_Matrix_random(GrB_Matrix *A, GrB_Type type, const DxB_RandomOptions *options);
/* The same edges as they are drawn, repeats included: COO with GrB_INT64 indices. */
GrB_Info DxB_Arrays_random(DxB_Arrays *arrays, GrB_Type type, const DxB_RandomOptions *options);

#ifdef __cplusplus
}
#endif

#endif

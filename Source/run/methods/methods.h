/* The methods, which the tables of plan/ name. Each composes steps and kernels, and leaves its
 * result as dio_execution describes. The file that is named above a group defines it. */
#ifndef DIO_RUN_METHODS_METHODS_H
#define DIO_RUN_METHODS_METHODS_H

#include "run/execute.h"

typedef GrB_Info dio_method_body(dio_execution *run);

/* products.c, kronecker.c */
dio_method_body dio_run_trivial_product, dio_run_dense_product, dio_run_push, dio_run_push_in_place,
    dio_run_product, dio_run_pull, dio_run_dense_pull, dio_run_dots, dio_run_kronecker;

/* entrywise.c. A look-up for each of a mask's entries is worth so many entries of a pass. */
enum { DIO_LOOK_UP_WORK = 4 };
dio_method_body dio_run_apply, dio_run_select, dio_run_copy, dio_run_intersection, dio_run_union;

/* reduce.c. Its details tell where the sum goes. */
typedef struct {
    const dio_type *type;
    void *value; /* null for the scalar C */
} dio_reduction;
dio_method_body dio_run_reduce;
/* Writes the sum to the C value that the call's details name. */
void dio_deliver_sum(const dio_call *call, dio_value sum);

/* extract.c, assign.c, build.c */
dio_method_body dio_run_extract, dio_run_assign_whole, dio_run_assign_region, dio_run_build,
    dio_run_merge_log;

/* extract.c. Keeps the entries of A's storage within two rising lists, which are its details. */
dio_method_body dio_run_region;

/* sort.c. Its details are the object for the permutation, or null. */
dio_method_body dio_run_sort;

/* rearrange.c, with these details */
typedef struct {
    dio_size size; /* of the result as it is handed back */
    int64_t diagonal;
} dio_rearrangement;
dio_method_body dio_run_diagonal_matrix, dio_run_diagonal_vector, dio_run_reshape, dio_run_resize;

/* tiles.c, with these details */
typedef struct {
    int64_t rows, columns;
    int64_t *row_starts, *column_starts; /* in one block; each ends with the total */
    dio_object **tiles;                  /* by row, for a split to fill */
} dio_tiling;
dio_method_body dio_run_concatenate, dio_run_split;

static inline dio_size dio_tile_size(const dio_tiling *grid, int64_t t)
{
    const int64_t *row = grid->row_starts + t / grid->columns;
    const int64_t *column = grid->column_starts + t % grid->columns;
    return (dio_size){row[1] - row[0], column[1] - column[0]};
}

/* convert.c. These details ask for A's content in another layout. */
typedef struct {
    int formats; /* a set of those that will do; or 0, for the object's own choice */
    dio_format likely_format;
    bool expand;
    dio_matrix T; /* the result */
} dio_relayout;
dio_method_body dio_run_convert;
/* Its details are three vectors, any of them null, for A's rows, columns and values. */
dio_method_body dio_run_list;

#endif

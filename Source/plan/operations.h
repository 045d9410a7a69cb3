/* The operations, each of which is a table of methods. The file of plan/ that is named above a
 * group holds its tables. */
#ifndef DIO_PLAN_OPERATIONS_H
#define DIO_PLAN_OPERATIONS_H

#include "plan/plan.h"
#include "run/methods/methods.h"

/* products.c */
extern const dio_operation dio_product_operation, dio_kronecker_operation;

/* entrywise.c */
extern const dio_operation dio_apply_operation, dio_select_operation, dio_copy_operation,
    dio_intersection_operation, dio_union_operation, dio_reduce_operation;

/* indexing.c */
extern const dio_operation dio_extract_operation, dio_region_operation, dio_assign_operation,
    dio_build_operation, dio_merge_log_operation;
/* Whether the lists name all of C, in order. */
bool dio_assigns_whole(const dio_call *call);

/* layout.c */
extern const dio_operation dio_sort_operation, dio_diagonal_matrix_operation,
    dio_diagonal_vector_operation, dio_reshape_operation, dio_resize_operation,
    dio_concatenate_operation, dio_split_operation, dio_convert_operation, dio_list_operation;

#endif

/* The methods of the operations that move entries to other places. */
#include "plan/operations.h"

const dio_operation dio_sort_operation = {
    NULL, DIO_DELIVERED, .methods = {{.run = dio_run_sort, .passes = DIO_BUILD_WORK}}};

const dio_operation dio_diagonal_matrix_operation = {
    NULL, DIO_REPLACES, .methods = {{.run = dio_run_diagonal_matrix, .passes = 4}}};

const dio_operation dio_diagonal_vector_operation = {
    NULL, DIO_REPLACES, .methods = {{.run = dio_run_diagonal_vector, .passes = 4}}};

const dio_operation dio_reshape_operation = {NULL, DIO_REPLACES,
                                             .methods = {{.run = dio_run_reshape, .passes = 4}}};

const dio_operation dio_resize_operation = {NULL, DIO_REPLACES,
                                            .methods = {{.run = dio_run_resize, .passes = 4}}};

const dio_operation dio_concatenate_operation = {
    dio_orient_like_output, DIO_REPLACES, .methods = {{.run = dio_run_concatenate, .passes = 4}}};

const dio_operation dio_split_operation = {dio_orient_like_input, DIO_DELIVERED,
                                           .methods = {{.run = dio_run_split, .passes = 2}}};

const dio_operation dio_list_operation = {dio_orient_like_input, DIO_DELIVERED,
                                          .methods = {{.run = dio_run_list, .passes = 2}}};

static double convert_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                           DIO_UNUSED dio_side side)
{
    const dio_relayout *conversion = record->call->details;
    const dio_matrix *A = &record->A.matrix;
    return (double)(conversion->likely_format >= DIO_BITMAP ? dio_place_count(A)
                                                            : dio_slot_count(A));
}

const dio_operation dio_convert_operation = {
    NULL, DIO_DELIVERED, .methods = {{.work = convert_work, .run = dio_run_convert}}};

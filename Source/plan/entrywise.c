/* The methods of the operations that work entry by entry. */
#include "plan/operations.h"

/* A sparse mask cuts an operand down first, by a look-up for each of its entries. */
static double masked_pass(const dio_record *record, const dio_operand *operand)
{
    const dio_matrix *M = &record->mask.matrix;
    const int64_t slots = dio_slot_count(&operand->matrix);
    if (!M->type || record->call->complemented || dio_is_dense(M))
        return (double)slots;
    return (double)dio_min(slots, DIO_LOOK_UP_WORK * M->entry_count);
}

static double map_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                       DIO_UNUSED dio_side side)
{
    return masked_pass(record, record->A.object ? &record->A : &record->B);
}

static double intersection_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                                DIO_UNUSED dio_side side)
{
    const double A = masked_pass(record, &record->A), B = masked_pass(record, &record->B);
    return 2 * (A < B ? A : B);
}

static double union_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                         DIO_UNUSED dio_side side)
{
    return masked_pass(record, &record->A) + masked_pass(record, &record->B);
}

static double reduce_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                          DIO_UNUSED dio_side side)
{
    return record->A.matrix.iso ? 0 : dio_pass_work(&record->A.matrix) / 2;
}

const dio_operation dio_apply_operation = {
    dio_orient_like_input, DIO_MASKED,    DIO_READS_FOR_OPERATOR,
    .cut = dio_cut_apply,  .fuses = true, .methods = {{.work = map_work, .run = dio_run_apply}}};

const dio_operation dio_select_operation = {dio_orient_like_input, DIO_MASKED,
                                            .cut = dio_cut_select, .fuses = true,
                                            .methods = {{.work = map_work, .run = dio_run_select}}};

/* In C's orientation, so that a transpose can come from A's cache. */
const dio_operation dio_copy_operation = {dio_orient_like_output, DIO_MASKED, .cut = dio_cut_copy,
                                          .fuses = true,
                                          .methods = {{.work = map_work, .run = dio_run_copy}}};

const dio_operation dio_intersection_operation = {
    dio_orient_like_most,   DIO_MASKED,
    DIO_READS_FOR_OPERATOR, .cut = dio_cut_intersection,
    .fuses = true,          .methods = {{.work = intersection_work, .run = dio_run_intersection}}};

const dio_operation dio_union_operation = {dio_orient_like_most, DIO_MASKED, .cut = dio_cut_union,
                                           .fuses = true,
                                           .methods = {{.work = union_work, .run = dio_run_union}}};

const dio_operation dio_reduce_operation = {
    dio_orient_like_input, DIO_DELIVERED, DIO_READS_VALUES, .fuses = true,
    .methods = {{.work = reduce_work, .run = dio_run_reduce}}};

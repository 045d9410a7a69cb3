/* A call is fused if a few entries, whose places are listed somewhere, tell where it has work.
 *
 * An operand's count may be only a bound here. Nothing below depends on more. */
#include "plan/fusion.h"

#include "matrix/transpose_cache.h"
#include "plan/fusion_route.h"
#include "plan/operations.h"

int64_t dio_most_fused_items = DIO_FUSED_ITEMS;

enum { A = DIO_FUSED_A, B = DIO_FUSED_B, MASK = DIO_FUSED_MASK, OLD = DIO_FUSED_C };

static const bool true_value = true;
static const dio_value truth = {&dio_types[DIO_BOOL], &true_value};

/* ---- Operands ---- */

static bool is_plain(const dio_type *type)
{
    return type->code <= DIO_FP64;
}

static bool is_absent(const dio_fused_input *X)
{
    return !X->stored && !X->constant.bytes;
}

static bool is_everywhere(const dio_fused_input *X)
{
    if (!X->stored)
        return X->constant.bytes;
    return dio_is_dense(X->stored) && !X->tally &&
           X->stored->entry_count == dio_place_count(X->stored);
}

static bool load_scalar(dio_fused_input *X, dio_value value)
{
    *X = (dio_fused_input){.constant = value};
    return !value.bytes || is_plain(value.type);
}

static bool load_storage(dio_fused_input *X, const dio_matrix *stored, dio_tally *tally,
                         bool values)
{
    *X = (dio_fused_input){0};
    if (values && !is_plain(stored->type))
        return false;
    if (stored->entry_count == 0)
        return true;
    X->stored = dio_is_constant(stored) ? NULL : stored;
    X->tally = tally;
    X->constant = !values ? truth : stored->iso ? dio_iso_value(stored) : (dio_value){0};
    return stored->format != DIO_HYPERSPARSE && !dio_needs_wide_indices(stored->column_count);
}

/* `turned` tells whether the step's rows are to be the columns that the client sees. */
static bool load(dio_fused_input *X, const dio_object *object, bool turned, bool values)
{
    const bool counts_in_32_bits =
        dio_is_dense(&object->stored) || object->stored.entry_count <= INT32_MAX;
    return object->by_column == turned && counts_in_32_bits &&
           load_storage(X, &object->stored, object->tally, values);
}

static bool load_mask(dio_fused_step *step, const dio_call *call, bool transposed)
{
    step->complemented = call->complemented;
    step->replace = call->replace;
    if (!call->mask)
        return load_scalar(&step->operands[MASK], truth) && !call->complemented;
    return load(&step->operands[MASK], call->mask, call->transpose_mask != transposed,
                !call->structural);
}

/* ---- Drivers ---- */

/* Operands whose entries together cover some places. */
typedef struct {
    int count, operands[2];
    int64_t items;
} cover;

static const cover no_cover = {.items = INT64_MAX};

/* A bitmap is listed first, which pays if it is thinly filled. */
static cover cover_by(const dio_fused_step *step, int operand)
{
    enum { THIN = 16 };
    const dio_matrix *X = step->operands[operand].stored;
    if (is_absent(&step->operands[operand]))
        return (cover){0};
    if (!X || X->format == DIO_FULL)
        return no_cover;
    const bool is_listed = X->row_count == 1 && X->column_count <= DIO_FUSED_PLACES &&
                           THIN * X->entry_count <= X->column_count;
    return X->format == DIO_SPARSE || is_listed ? (cover){1, {operand}, X->entry_count} : no_cover;
}

static double cost_of(const dio_fused_step *step, cover choice)
{
    double cost = (double)choice.items;
    for (int k = 0; k < choice.count; k++)
        cost += dio_is_dense(step->operands[choice.operands[k]].stored) ? DIO_FUSED_ITEMS : 0;
    return cost;
}

static cover either(const dio_fused_step *step, cover first, cover second)
{
    return cost_of(step, second) < cost_of(step, first) ? second : first;
}

static cover both(cover first, cover second)
{
    if (first.items == INT64_MAX || second.items == INT64_MAX || first.count + second.count > 2)
        return no_cover;
    for (int k = 0; k < second.count; k++)
        first.operands[first.count++] = second.operands[k];
    first.items += second.items;
    return first;
}

static cover cover_of_mask(const dio_fused_step *step)
{
    return step->complemented ? no_cover : cover_by(step, MASK);
}

/* Of the entries of T that the mask admits. */
static cover cover_of_result(const dio_fused_step *step)
{
    const cover of_A = cover_by(step, A), of_B = cover_by(step, B);
    const cover of_T = step->kind == DIO_FUSED_COPY    ? of_A
                       : step->kind >= DIO_FUSED_UNITE ? both(of_A, of_B)
                                                       : either(step, of_A, of_B);
    return either(step, of_T, cover_of_mask(step));
}

static bool drive(dio_fused_plan *plan, cover drivers)
{
    plan->step.driver_count = drivers.count;
    memcpy(plan->step.drivers, drivers.operands, sizeof drivers.operands);
    plan->entries = plan->step.items = drivers.items;
    return drivers.items <= dio_most_fused_items;
}

static bool has_entries_of(const dio_fused_input *X, const dio_fused_input *driver)
{
    return is_everywhere(X) || (X->stored && X->stored == driver->stored);
}

static bool keeps_all(const dio_fused_step *step)
{
    const dio_fused_input *operands = step->operands, *driver = &operands[step->drivers[0]];
    return step->driver_count == 1 && is_absent(&operands[OLD]) && !step->complemented &&
           operands[MASK].constant.bytes == truth.bytes &&
           has_entries_of(&operands[MASK], driver) && has_entries_of(&operands[A], driver) &&
           (step->kind == DIO_FUSED_COPY ||
            (step->kind == DIO_FUSED_INTERSECT && has_entries_of(&operands[B], driver)));
}

/* ---- Iso results ---- */

static uint64_t cast(const dio_type *type, dio_value value)
{
    uint64_t bits = 0;
    dio_cast(&bits, type, value.bytes, value.type, 1);
    return bits;
}

/* Whether f has one result on all entries of A and B. */
static bool has_one_result(uint64_t *z, const dio_fused_step *step)
{
    const dio_function f = step->f;
    const dio_value x = step->operands[A].constant, y = step->operands[B].constant;
    if (f.op->reads_positions || (dio_function_x(f) && !x.bytes) || (dio_function_y(f) && !y.bytes))
        return false;
    dio_function_once(f, z, step->type, x, y, 0, 0);
    return true;
}

/* Whether every entry of T has one value. */
static bool has_one_value(uint64_t *t, const dio_fused_step *step)
{
    const dio_value x = step->operands[A].constant, y = step->operands[B].constant;
    if (step->kind == DIO_FUSED_INTERSECT)
        return has_one_result(t, step);
    if (step->kind >= DIO_FUSED_UNITE)
        return step->kind == DIO_FUSED_UNITE && x.bytes && y.bytes && has_one_result(t, step) &&
               cast(step->type, x) == *t && cast(step->type, y) == *t;
    *t = x.bytes ? cast(step->type, x) : 0;
    return x.bytes;
}

static bool is_iso(uint64_t *value, const dio_fused_step *step, const dio_type *type)
{
    const dio_fused_input *old = &step->operands[OLD];
    uint64_t t = 0, sum = 0;
    if (!is_absent(old) && !old->constant.bytes)
        return false;
    const uint64_t kept = *value = is_absent(old) ? 0 : cast(type, old->constant);
    if (cover_of_result(step).items == 0)
        return true;
    if (!has_one_value(&t, step))
        return false;
    *value = cast(type, (dio_value){step->type, &t});
    if (is_absent(old))
        return true;
    if (step->accumulator)
        dio_function_once((dio_function){.op = step->accumulator}, &sum, type, old->constant,
                          (dio_value){step->type, &t}, 0, 0);
    return *value == kept && (!step->accumulator || sum == kept);
}

/* ---- Writing to the output ---- */

static bool keeps_output(const dio_call *call)
{
    return call->C->stored.entry_count > 0 && dio_merges_with_output(call);
}

static bool may_be_sparse(const dio_object *C)
{
    return C->allowed_formats & (DIO_SPARSE | (C->stored.row_count == 1 ? DIO_HYPERSPARSE : 0));
}

/* For a step that has its inputs and its mask. */
static bool plan_write(dio_fused_plan *plan, const dio_call *call)
{
    dio_fused_step *step = &plan->step;
    const dio_object *C = call->C;
    if (keeps_output(call)) {
        if (!load(&step->operands[OLD], C, C->by_column, true))
            return false;
        step->accumulator = call->accumulator;
        step->in_place = dio_is_dense(&C->stored);
    }
    plan->iso = is_iso(&plan->value, step, C->stored.type);
    if (!step->in_place) {
        if (!may_be_sparse(C) || !drive(plan, both(cover_of_result(step), cover_by(step, OLD))))
            return false;
        step->keeps_all = keeps_all(step);
        return true;
    }

    const bool deletes =
        !step->accumulator && !(step->kind == DIO_FUSED_COPY && is_everywhere(&step->operands[A]));
    if ((call->mask && call->replace) || (C->stored.iso && !plan->iso) ||
        (C->stored.format == DIO_FULL && (deletes || C->stored.iso)))
        return false;
    return drive(plan, step->accumulator ? cover_of_result(step) : cover_of_mask(step));
}

/* ---- Entry by entry ---- */

static bool writes_whole(const dio_call *call)
{
    return dio_assigns_whole(call) &&
           (call->scope == DIO_MASK_ALL || call->scope == DIO_MASK_REGION);
}

static bool plan_entrywise(dio_fused_plan *plan, const dio_call *call,
                           const dio_operation *operation, dio_value x, dio_value y)
{
    dio_fused_step *step = &plan->step;
    const bool transposed = dio_output_is_transposed(call);
    const bool all = operation->reading != DIO_READS_FOR_OPERATOR;
    const bool copies = operation == &dio_copy_operation || operation == &dio_assign_operation;
    step->kind = copies                               ? DIO_FUSED_COPY
                 : operation == &dio_select_operation ? DIO_FUSED_SELECT
                 : operation != &dio_union_operation  ? DIO_FUSED_INTERSECT
                 : x.bytes                            ? DIO_FUSED_FILL
                                                      : DIO_FUSED_UNITE;
    /* A plain copy only shares arrays. */
    if (copies && ((!call->mask && !keeps_output(call)) || !writes_whole(call)))
        return false;

    /* A scalar is an operand with every entry, and so is the y of an operator that has none. */
    const bool has_A = call->A ? load(&step->operands[A], call->A, call->transpose_A != transposed,
                                      all || call->op->reads_x)
                               : load_scalar(&step->operands[A], x);
    const bool has_B = call->B ? load(&step->operands[B], call->B, call->transpose_B != transposed,
                                      all || call->op->reads_y)
                               : copies || load_scalar(&step->operands[B], y.bytes ? y : truth);
    if (!has_A || !has_B || !load_mask(step, call, transposed))
        return false;
    step->f = (dio_function){.op = copies ? NULL : call->op, .transposed = transposed};
    step->fills[0] = x;
    step->fills[1] = y;
    step->type = step->kind > DIO_FUSED_SELECT ? call->op->z_type
                 : call->A                     ? call->A->stored.type
                                               : x.type;
    return is_plain(step->type) && plan_write(plan, call);
}

/* The sum of an iso matrix needs only its count. */
static bool plan_sum(dio_fused_plan *plan, const dio_call *call)
{
    dio_fused_step *step = &plan->step;
    const dio_matrix *stored = &call->A->stored;
    step->kind = DIO_FUSED_REDUCE;
    step->add = call->monoid;
    step->type = call->monoid->op->z_type;
    return !call->C && stored->format == DIO_SPARSE && !stored->iso && stored->entry_count > 0 &&
           load(&step->operands[A], call->A, call->A->by_column, true) &&
           drive(plan, cover_by(step, A));
}

/* ---- Products ---- */

static bool load_factors(dio_fusion *fusion, const dio_call *call, bool transposed)
{
    dio_fused_step *step = &fusion->product.step;
    dio_object *left = transposed ? call->B : call->A, *right = transposed ? call->A : call->B;
    const bool turns_left = transposed ? call->transpose_B : call->transpose_A;
    const bool turns_right = transposed ? call->transpose_A : call->transpose_B;
    const bool reads_right = dio_function_y(step->f);
    const dio_matrix *rows = &right->stored;
    if (right->tally)
        return false;
    if (right->by_column != (turns_right != transposed)) {
        const dio_matrix read = reads_right ? *rows : dio_matrix_pattern(rows);
        fusion->transpose = dio_cached_transpose(right, &read);
        rows = &fusion->transpose;
    }
    return rows->type && (rows->entry_count == 0 || rows->format == DIO_SPARSE) &&
           rows->row_count > 1 && load_storage(&step->operands[B], rows, NULL, reads_right) &&
           load(&step->operands[A], left, turns_left != transposed, dio_function_x(step->f));
}

/* Every entry of the left factor is taken to meet the longest row, so only a matrix with no long
 * row is worth it. Where a pull would be less work, the matrix is so small that either is quick. */
static bool bound_product(dio_fused_plan *plan, const dio_backend *gpu, const dio_matrix *C)
{
    enum { LONG_ROW = 256, SMALL_WORKSPACE = 1 << 20, PLACES_PER_ENTRY = 64 };
    dio_fused_step *step = &plan->step;
    const dio_matrix *right = step->operands[B].stored;
    if (!right || step->items == 0)
        return drive(plan, (cover){0});
    if (dio_place_count(C) >
            dio_min(DIO_FUSED_PLACES, SMALL_WORKSPACE + PLACES_PER_ENTRY * right->entry_count) ||
        gpu->fuser->longest_row(gpu, &step->stride, right) != GrB_SUCCESS)
        return false;
    step->items *= step->stride;
    plan->entries = dio_min(step->items, dio_place_count(C));
    const dio_matrix *M = step->complemented ? NULL : step->operands[MASK].stored;
    if (M)
        plan->entries = dio_min(plan->entries, M->entry_count);
    return step->stride > 0 && step->stride <= LONG_ROW && step->items <= dio_most_fused_items;
}

static bool plan_product(dio_fusion *fusion, const dio_call *call)
{
    dio_fused_plan *plan = &fusion->product;
    dio_fused_step *step = &plan->step;
    const bool transposed = dio_output_is_transposed(call);
    step->kind = DIO_FUSED_PUSH;
    step->f = (dio_function){call->op, transposed, transposed};
    step->add = call->monoid;
    step->type = call->monoid->op->z_type;
    if (!load_factors(fusion, call, transposed) || !load_mask(step, call, transposed) ||
        !drive(plan, cover_by(step, A)))
        return false;
    plan->iso = dio_monoid_is_idempotent(step->add) && has_one_result(&plan->value, step);
    return true;
}

static bool plan_write_of_product(dio_fusion *fusion, const dio_call *call)
{
    const dio_fused_plan *product = &fusion->product;
    const dio_matrix *C = &call->C->stored;
    dio_fused_step *step = &fusion->last.step;
    fusion->has_last = keeps_output(call) || C->type != product->step.type;
    if (!fusion->has_last)
        return may_be_sparse(call->C);

    step->kind = DIO_FUSED_COPY;
    step->type = product->step.type;
    fusion->product_shape = dio_matrix_shape(step->type, C->row_count, C->column_count);
    fusion->product_shape.format = DIO_SPARSE;
    fusion->product_shape.entry_count = product->entries;
    if (product->entries > 0)
        step->operands[A] = (dio_fused_input){
            &fusion->product_shape, NULL, {step->type, product->iso ? &product->value : NULL}};
    return load_mask(step, call, dio_output_is_transposed(call)) && plan_write(&fusion->last, call);
}

/* ---- The whole call ---- */

/* Looking for the longest row brings B to the device, so its reach is tested first. */
static bool plan_product_call(dio_fusion *fusion, dio_whereabouts *where, const dio_backend *gpu,
                              const dio_call *call)
{
    bool fuses = plan_product(fusion, call);
    if (fuses)
        dio_locate_operands(where, &fusion->product.step);
    if (!dio_is_within_reach(where))
        return false;
    fuses = fuses && bound_product(&fusion->product, gpu, &call->C->stored) &&
            plan_write_of_product(fusion, call);
    dio_note_product(fuses);
    return fuses;
}

static bool suits(const dio_matrix *shape)
{
    return is_plain(shape->type) && dio_place_count(shape) > 0 &&
           !dio_needs_wide_indices(shape->column_count);
}

bool dio_plan_fusion(dio_fusion *fusion, const dio_backend *gpu, const dio_call *call,
                     const dio_operation *operation, dio_value x, dio_value y)
{
    const bool multiplies = operation == &dio_product_operation;
    dio_whereabouts where = {0};
    *fusion = (dio_fusion){.has_product = multiplies, .has_last = !multiplies};
    const bool planned =
        operation == &dio_reduce_operation
            ? suits(&call->A->stored) && plan_sum(&fusion->last, call)
            : suits(&call->C->stored) &&
                  (multiplies ? plan_product_call(fusion, &where, gpu, call)
                              : plan_entrywise(&fusion->last, call, operation, x, y));
    if (!planned)
        return false;
    dio_locate_operands(&where, &fusion->last.step);
    return dio_is_within_reach(&where) && gpu->fuser->is_ready(gpu) &&
           dio_fusion_pays(multiplies ? &fusion->product.step : &fusion->last.step, &where);
}

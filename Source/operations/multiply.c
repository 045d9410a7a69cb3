/* mxm, mxv and vxm: one product, by whichever kernel its plan names. */
#include "operations/product_plan.h"
#include "operations/skew.h"
#include "operations/sums.h"

#include "core/trace.h"

#include <math.h>

/* A left factor with no more rows than this is a few vectors. */
enum { FEW_ROWS = 8 };

/* T = left * right is computed; in the transposed problem the call's operands change places. */
typedef struct {
    dio_factor left, right;
    dio_product product;
    const dio_backend *backend;
    dio_matrix *X, Y, T; /* the loaded factors, and the result */
} multiplication;

static dio_factor factor_of(dio_object *A, bool transposed)
{
    const dio_size size = dio_size_of(A, transposed);
    return (dio_factor){A, transposed, size.rows, size.columns, .row_skew = 1, .column_skew = 1};
}

static multiplication arrange(const dio_call *call, bool transposed)
{
    const dio_factor A = factor_of(call->A, call->transpose_A != transposed);
    const dio_factor B = factor_of(call->B, call->transpose_B != transposed);
    return (multiplication){
        .left = transposed ? B : A,
        .right = transposed ? A : B,
        .product = {.add = call->monoid, .multiply = {call->op, transposed, transposed}}};
}

static bool stops_early(const dio_monoid *add)
{
    const dio_opcode opcode = add->op->opcode;
    return opcode == DIO_ANY || opcode == DIO_LOR || opcode == DIO_LAND;
}

static GrB_Info load_right(multiplication *work, bool by_columns)
{
    dio_matrix_release(&work->Y);
    DIO_CHECK(dio_operand(&work->Y, work->backend, work->right.object,
                          work->right.transposed != by_columns));
    if (!dio_function_y(work->product.multiply))
        dio_step_pattern(&work->Y);
    return GrB_SUCCESS;
}

static dio_list row_names_of(const dio_matrix *A)
{
    return (dio_list){.count = A->stored_rows, .items = A->row_names, .wide = true, .rising = true};
}

/* Compresses X. A constant one may be too wide to list, but only Y's stored rows meet it. */
static GrB_Info compress_left(multiplication *work)
{
    dio_matrix *X = work->X;
    if (dio_is_constant(X) && work->Y.format == DIO_HYPERSPARSE) {
        const dio_list rows = dio_range(0, X->row_count), columns = row_names_of(&work->Y);
        const dio_list first_columns = dio_range(0, columns.count);
        DIO_CHECK(dio_step_gather(work->backend, X, &rows, &first_columns));
        DIO_CHECK(
            dio_step_scatter(work->backend, X, rows.count, work->Y.row_count, &rows, &columns));
    }
    return dio_step_compress(work->backend, X);
}

static GrB_Info multiply_by_dense(multiplication *work, bool *masked)
{
    const dio_matrix *X = work->X;
    dio_matrix *T = &work->T;
    dio_product product = work->product;
    product.mask = (dio_mask){0};
    *masked = false;
    T->row_count = T->stored_rows = X->stored_rows;
    DIO_TRACE("dense product");
    DIO_CHECK(work->backend->dense_product(work->backend, T, X, &work->Y, &product));
    const dio_list rows = row_names_of(X), columns = dio_range(0, T->column_count);
    return dio_step_scatter(work->backend, T, X->row_count, columns.count, &rows, &columns);
}

/* Returns DIO_OVER_BUDGET if a push turns out to cost more than the other method would. */
static GrB_Info multiply_by_rows(multiplication *work, dio_product_plan *plan, bool *masked)
{
    DIO_CHECK(load_right(work, false));
    const dio_matrix original = dio_matrix_share(work->X);
    GrB_Info info = GrB_SUCCESS;
    DIO_TRY(compress_left(work));
    if (dio_is_dense(&work->Y)) {
        DIO_TRY(multiply_by_dense(work, masked));
    } else if (work->X->row_count > FEW_ROWS) {
        DIO_TRACE("product");
        DIO_TRY(work->backend->product(work->backend, &work->T, work->X, &work->Y, &work->product));
    } else {
        const double budget = (plan->column_work + plan->column_debt) / DIO_SCATTER_WORK;
        int64_t multiplications = 0;
        DIO_TRACE("push");
        info =
            work->backend->push(work->backend, &work->T, work->X, &work->Y, &work->product,
                                (int64_t)fmin(budget, (double)DIO_MAX_DIMENSION), &multiplications);
        plan->row_work = DIO_SCATTER_WORK * (double)multiplications;
    }
cleanup:
    dio_matrix_release(work->X);
    *work->X = original;
    return info;
}

/* Whether the call is C += X * Y under the semiring's own monoid, into a full C. */
static bool accumulates_in_place(const dio_frame *frame, const dio_matrix *Y)
{
    const dio_call *call = frame->call;
    const dio_operator *add = call->monoid->op;
    const dio_matrix *C = &call->C->stored;
    return call->accumulator && call->accumulator->serial == add->serial &&
           add->opcode != DIO_ANY && C->type == add->z_type && C->format == DIO_FULL &&
           Y->format == DIO_SPARSE && dio_admits_all(frame->mask) &&
           dio_output_is_transposed(call) == frame->method->transposed;
}

/* Returns DIO_DECLINED, with C's entries as they were, unless the spread kernel suits the call. */
static GrB_Info try_spreading(multiplication *work, dio_frame *frame)
{
    const dio_operator *add = work->product.add->op;
    const dio_matrix *X = &work->left.object->stored, *Y = &work->right.object->stored;
    dio_matrix *C = &frame->call->C->stored;
    const bool picks_integer =
        (add->opcode == DIO_MIN || add->opcode == DIO_MAX) && add->z_type->code < DIO_FP32;
    if (!work->backend->spread || !picks_integer || work->X->row_count != 1 || !dio_is_dense(X) ||
        C->iso || !accumulates_in_place(frame, Y) || !dio_factor_has_rows(&work->right) ||
        dio_transpose_debt(work->right.object) == 0)
        return DIO_DECLINED;
    DIO_CHECK(load_right(work, false));
    DIO_CHECK(work->backend->spread(work->backend, C, work->X, &work->Y, &work->product));
    frame->written = true;
    return GrB_SUCCESS;
}

/* Makes a compressed row X full, and leaves Y only the columns in which X had entries. */
static GrB_Info pack_left(multiplication *work)
{
    dio_matrix *X = work->X;
    const dio_list rows = dio_range(0, work->Y.row_count);
    const dio_list columns = {.count = X->entry_count,
                              .items = X->indices,
                              .wide = dio_needs_wide_indices(X->column_count),
                              .rising = true};
    DIO_TRACE("packed");
    DIO_CHECK(dio_step_gather(work->backend, &work->Y, &rows, &columns));
    dio_matrix row = dio_row_of_values(X->type, dio_buffer_share(X->values), X->entry_count);
    row.iso = X->iso;
    dio_matrix_move(X, &row);
    return GrB_SUCCESS;
}

static GrB_Info multiply_by_pull(multiplication *work, dio_frame *frame, bool packs)
{
    const dio_backend *backend = work->backend;
    DIO_CHECK(load_right(work, true));
    if (packs)
        DIO_CHECK(pack_left(work));
    if (work->Y.entry_count == 0)
        return dio_matrix_make_empty(&work->T);
    DIO_CHECK(dio_step_compress(backend, &work->Y));
    DIO_CHECK(dio_step_densify(backend, work->X));
    DIO_TRACE("pull");
    if (accumulates_in_place(frame, &work->Y)) {
        dio_matrix *C = &frame->call->C->stored;
        DIO_CHECK(dio_step_expand(backend, C));
        frame->written = true;
        return backend->pull(backend, C, work->X, &work->Y, &work->product);
    }

    if (frame->mask.matrix && !dio_is_dense(&frame->M) && work->Y.format == DIO_HYPERSPARSE) {
        work->product.mask = (dio_mask){0}; /* it may be too wide for a bitmap */
        frame->masked = false;
    } else if (frame->mask.matrix) {
        DIO_CHECK(dio_step_densify(backend, &frame->M));
    }
    dio_matrix *T = &work->T;
    T->column_count = work->Y.stored_rows;
    DIO_CHECK(backend->pull(backend, T, work->X, &work->Y, &work->product));
    const dio_list rows = dio_range(0, T->row_count), columns = row_names_of(&work->Y);
    return dio_step_scatter(backend, T, rows.count, work->Y.row_count, &rows, &columns);
}

/* Makes T iso if all products are one value, which the monoid keeps however often it is added. If
 * both factors are full every sum has as many terms, and T is complete. */
static GrB_Info settle_iso(multiplication *work)
{
    const dio_matrix *A = &work->left.object->stored, *B = &work->right.object->stored;
    const bool both_full = A->format == DIO_FULL && B->format == DIO_FULL;
    if (!both_full && !dio_monoid_is_idempotent(work->product.add))
        return GrB_SUCCESS;
    DIO_CHECK(dio_settle_iso(&work->T, work->product.multiply, A, B));
    if (!both_full || !work->T.iso)
        return GrB_SUCCESS;
    DIO_CHECK(dio_sum_copies(dio_buffer_data(work->T.values, DIO_HOST), work->product.add,
                             work->left.column_count));
    return dio_matrix_allocate_dense(&work->T, DIO_HOST, DIO_FULL);
}

/* One level of a search from several sources may be all hubs, and the next all leaves. */
static void sample_skew(multiplication *work)
{
    dio_factor *right = &work->right;
    const dio_mask mask = work->product.mask;
    if (work->backend->side != DIO_HOST || !mask.matrix || work->left.row_count == 1 ||
        work->left.row_count > FEW_ROWS)
        return;
    dio_matrix rows = dio_operand_at_hand(right->object, right->transposed);
    dio_matrix columns = dio_operand_at_hand(right->object, !right->transposed);
    right->row_skew = dio_skew(&rows, &work->left.object->stored, false);
    right->column_skew = dio_skew(&columns, mask.matrix, mask.complemented);
    dio_matrix_release(&rows);
    dio_matrix_release(&columns);
}

static GrB_Info multiply(multiplication *work, dio_frame *frame)
{
    if (work->left.object->stored.entry_count == 0 || work->right.object->stored.entry_count == 0)
        return dio_matrix_make_empty(&work->T);
    DIO_CHECK(settle_iso(work));
    if (work->T.format)
        return GrB_SUCCESS;

    sample_skew(work);
    dio_product_plan plan =
        dio_plan_product(&work->left, &work->right, &work->product,
                         work->T.iso || stops_early(work->product.add), work->backend->side);
    DIO_CHECK(dio_operand(work->X, work->backend, work->left.object, work->left.transposed));
    if (!dio_function_x(work->product.multiply))
        dio_step_pattern(work->X);
    frame->masked = true;
    const GrB_Info spread = try_spreading(work, frame);
    if (spread != DIO_DECLINED)
        return spread;
    if (plan.method == DIO_BY_ROWS) {
        const GrB_Info info = multiply_by_rows(work, &plan, &frame->masked);
        if (info != DIO_OVER_BUDGET)
            DIO_CHECK(info);
        else
            plan.method = plan.by_columns;
    }
    if (plan.method == DIO_BY_PULL) {
        DIO_CHECK(multiply_by_pull(work, frame, plan.packs));
    } else if (plan.method == DIO_BY_DOTS) {
        DIO_CHECK(load_right(work, true));
        DIO_TRACE("dots");
        DIO_CHECK(work->backend->masked_product(work->backend, &work->T, work->X, &work->Y,
                                                &work->product));
    }
    dio_review_plan(&plan, &work->right);
    return GrB_SUCCESS;
}

static GrB_Info compute(dio_frame *frame)
{
    multiplication work = arrange(frame->call, frame->method->transposed);
    work.backend = frame->backend;
    work.product.mask = frame->mask;
    work.X = &frame->B;
    work.T = dio_matrix_shape(work.product.add->op->z_type, work.left.row_count,
                              work.right.column_count);
    const GrB_Info info = multiply(&work, frame);
    dio_matrix_release(&work.Y);
    return dio_step_end(&frame->T, &work.T, info);
}

/* A vector result is computed as a row. A matrix is computed as C is stored, unless that would mean
 * transposing both factors. */
static bool computes_transposed(const dio_call *call, dio_size size)
{
    if ((size.rows == 1) != (size.columns == 1))
        return size.columns == 1;
    const bool A_transposed = call->A->by_column != call->transpose_A;
    const bool B_transposed = call->B->by_column != call->transpose_B;
    return A_transposed == B_transposed ? A_transposed : dio_output_is_transposed(call);
}

/* The plan's own estimate, from the mask as it is stored. */
static double estimate(const dio_call *call, bool transposed)
{
    multiplication work = arrange(call, transposed);
    const dio_matrix M = call->mask ? dio_matrix_pattern(&call->mask->stored) : (dio_matrix){0};
    const bool trusted = call->mask && (call->structural || !call->complemented);
    work.product.mask = trusted ? (dio_mask){&M, call->complemented} : (dio_mask){0};
    const dio_product_plan plan = dio_plan_product(&work.left, &work.right, &work.product,
                                                   stops_early(call->monoid), DIO_HOST);
    return fmin(plan.row_work + plan.row_debt, plan.column_work + plan.column_debt);
}

GrB_Info dio_multiply(const dio_call *call)
{
    const dio_size a = dio_size_of(call->A, call->transpose_A);
    const dio_size b = dio_size_of(call->B, call->transpose_B);
    const dio_size size = {a.rows, b.columns};
    DIO_CHECK(dio_check_operands(call->op, call->A->stored.type, "the first input",
                                 call->B->stored.type, "the second input"));
    if (a.columns != b.rows)
        return DIO_FAIL(GrB_DIMENSION_MISMATCH,
                        "the first input is %" PRId64 "-by-%" PRId64 " and the second is %" PRId64
                        "-by-%" PRId64 ", so their inner dimensions differ",
                        a.rows, a.columns, b.rows, b.columns);
    DIO_CHECK(dio_check_result(call, call->monoid->op->z_type, size));
    DIO_CHECK(dio_finish_inputs(call));

    dio_method method = {.compute = compute,
                         .transposed = computes_transposed(call, size),
                         .ignores_A = !call->op->reads_x,
                         .ignores_B = !call->op->reads_y};
    if (dio_routing_is_open() &&
        !(dio_is_trifle(&call->A->stored) && dio_is_trifle(&call->B->stored)))
        method.work = estimate(call, method.transposed);
    return dio_frame_run(call, &method);
}

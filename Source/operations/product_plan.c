/* Cost estimates for the ways to multiply.
 *
 * Choosing between push and pull for a vector is the direction optimisation of S. Beamer, K.
 * Asanovic and D. Patterson, "Direction-optimizing breadth-first search", SC 2012. */
#include "operations/product_plan.h"

#include "core/options.h"

#include <math.h>

/* The share of a column that a sum which stops early is expected to read. */
static const double early_share = 0.125;
/* Writing a place of a bitmap, against streaming an entry. */
static const double place_work = 0.25;
/* On the GPU: finding an entry's column in a list, and summing a term by sorting. */
static const double find_work = 2, sort_work = 12;

static const dio_matrix *stored(const dio_factor *factor)
{
    return &factor->object->stored;
}

static double entries(const dio_factor *factor)
{
    return stored(factor)->format == DIO_FULL
               ? (double)factor->row_count * (double)factor->column_count
               : (double)stored(factor)->entry_count;
}

/* How many of `count` rows or columns have entries. Of its columns, a hypersparse matrix is taken
 * to fill as large a share as of its rows. */
static double filled(const dio_factor *factor, int64_t count)
{
    const dio_matrix *A = stored(factor);
    const double share =
        A->format == DIO_HYPERSPARSE ? (double)A->stored_rows / (double)A->row_count : 1;
    return fmax(fmin(share * (double)count, entries(factor)), 1);
}

/* Whether a dense row of that width would cost more than finding each entry's column in a list. */
static bool is_vast(int64_t width, const dio_factor *right)
{
    enum { SMALL_ROW = 1 << 22 };
    return place_work * (double)(width - SMALL_ROW) > find_work * entries(right);
}

/* Averages mislead where a few rows hold most entries, so a short row's work is summed up when the
 * host has what that takes. Returns a negative number otherwise. */
static double exact_multiplications(const dio_factor *left, const dio_factor *right)
{
    enum { SHORT_ROW = 1 << 14, SKEW_MATTERS = 1 << 16 };
    const dio_matrix *u = stored(left), *B = stored(right);
    const int64_t *offsets = dio_buffer_data(B->offsets, DIO_HOST);
    const void *indices = dio_buffer_data(u->indices, DIO_HOST);
    if (left->row_count != 1 || !dio_factor_has_rows(left) || !dio_factor_has_rows(right) ||
        B->format != DIO_SPARSE || !offsets || !indices || u->entry_count > SHORT_ROW ||
        B->entry_count < SKEW_MATTERS || !dio_device)
        return -1;
    int64_t count = 0;
    for (int64_t p = 0; p < u->entry_count; p++) {
        const int64_t k = dio_index_load(indices, dio_needs_wide_indices(u->column_count), p);
        count += offsets[k + 1] - offsets[k];
    }
    return (double)count;
}

/* Host threads that push one row mostly divide its columns, and then each visits every entry of it.
 * That is most of the work where the rows that those entries meet are short. */
static double repeated_visits(double useful, double multiplications)
{
    const double slices = 2 + multiplications / fmax(useful, 1) / 4;
    return useful * fmax(dio_threads_for(DIO_SCATTER_WORK * multiplications) / slices - 1, 0);
}

static double work_by_rows(const dio_factor *left, const dio_factor *right, dio_side side)
{
    const double rows = filled(right, right->row_count);
    const double useful = fmin(entries(left), (double)left->row_count * rows);
    double multiplications = exact_multiplications(left, right);
    if (multiplications < 0)
        multiplications = right->row_skew * useful * entries(right) / rows;
    if (side == DIO_HOST && left->row_count == 1 && !dio_is_dense(stored(right)))
        multiplications += repeated_visits(useful, multiplications);
    const bool scanned = stored(left)->format == DIO_BITMAP;
    const double listing = stored(left)->format == DIO_FULL ? DIO_SCATTER_WORK * useful : 0;
    const bool sorted =
        side == DIO_DEVICE && left->row_count == 1 && is_vast(right->column_count, right);
    const double term = dio_is_dense(stored(right)) ? 1 : sorted ? sort_work : DIO_SCATTER_WORK;
    return useful + listing + (scanned ? place_work * (double)dio_place_count(stored(left)) : 0) +
           multiplications * term;
}

static double admitted_share(dio_mask mask)
{
    if (!mask.matrix)
        return 1;
    const dio_matrix *M = mask.matrix;
    const double share = (double)M->entry_count / ((double)M->row_count * (double)M->column_count);
    const double true_share = M->iso ? share : share / 2;
    return mask.complemented ? 1 - true_share : true_share;
}

static double work_by_pull(const dio_factor *left, const dio_factor *right, dio_mask mask,
                           bool stops_early, bool packs)
{
    const double share = fmin(admitted_share(mask) * right->column_skew, 1);
    const double read = entries(right) * share * (stops_early ? early_share : 1);
    const double spread = dio_is_dense(stored(left)) ? 0
                          : packs                    ? find_work * entries(right)
                                                     : place_work * (double)left->column_count;
    const double listing = dio_is_dense(stored(right)) ? 2 * entries(right) : 0;
    return (double)left->row_count * (filled(right, right->column_count) + read + spread) + listing;
}

static double work_by_dots(const dio_factor *left, const dio_factor *right, dio_mask mask,
                           dio_side side)
{
    enum { SEARCH_WORK = 8 };
    const dio_matrix *A = stored(left), *B = stored(right);
    if (!dio_mask_drives(mask) || (dio_is_constant(A) && dio_is_constant(B)))
        return INFINITY;
    const double row = entries(left) / filled(left, left->row_count);
    const double column = right->column_skew * entries(right) / filled(right, right->column_count);
    const double dot = dio_is_dense(A)   ? column
                       : dio_is_dense(B) ? row
                                         : fmin(row + column, SEARCH_WORK * fmin(row, column));
    /* Dots need no workspace, so they suit the GPU far better than a masked row-wise product does.
     */
    const double bias = side == DIO_DEVICE && left->row_count > 1 ? 0.125 : 1;
    return bias * (double)mask.matrix->entry_count * (1 + dot);
}

dio_product_plan dio_plan_product(const dio_factor *left, const dio_factor *right,
                                  const dio_product *product, bool stops_early, dio_side side)
{
    const bool packs = side == DIO_DEVICE && left->row_count == 1 && !dio_is_dense(stored(left)) &&
                       !product->multiply.op->reads_positions && is_vast(left->column_count, right);
    const double pull = work_by_pull(left, right, product->mask, stops_early, packs);
    const double dots = work_by_dots(left, right, product->mask, side);
    const double debt = dio_transpose_debt(right->object);
    dio_product_plan plan = {.by_columns = dots < pull ? DIO_BY_DOTS : DIO_BY_PULL,
                             .packs = packs,
                             .row_work = work_by_rows(left, right, side),
                             .column_work = fmin(dots, pull),
                             .row_debt = dio_factor_has_rows(right) ? 0 : debt,
                             .column_debt = dio_factor_has_rows(right) ? debt : 0};
    const bool by_rows = plan.row_work + plan.row_debt <= plan.column_work + plan.column_debt;
    plan.method = by_rows ? DIO_BY_ROWS : plan.by_columns;
    return plan;
}

void dio_review_plan(const dio_product_plan *plan, const dio_factor *right)
{
    const bool by_rows = plan->method == DIO_BY_ROWS;
    const double saving = (by_rows ? 1 : -1) * (plan->row_work - plan->column_work);
    if (saving > 0 && by_rows == dio_factor_has_rows(right))
        dio_transpose_missed(right->object, saving);
}

/* The methods of a product, and when each applies.
 *
 * Choosing between push and pull for a vector is the direction optimisation of S. Beamer, K.
 * Asanovic and D. Patterson, "Direction-optimizing breadth-first search", SC 2012. */
#include "plan/operations.h"

#include "core/options.h"
#include "plan/sample.h"

/* A left factor with no more rows than this is a few vectors. */
enum { FEW_VECTORS = 8 };

/* The share of a column that a sum which stops early is expected to read. */
static const double early_share = 0.125;
/* Writing a place of a bitmap, against streaming an entry. */
static const double place_work = 0.25;
/* Finding an entry's column in a list, and summing a term by sorting. */
static const double find_work = 2, sort_work = 12;

/* A factor of the product that is computed, which may be the transpose of the one called for. */
typedef struct {
    const dio_matrix *stored;
    bool has_rows; /* it is stored by row */
    int64_t rows, columns;
    double entries;
} factor;

static factor factor_of(const dio_operand *operand, const dio_plan *plan)
{
    const dio_matrix *A = &operand->matrix;
    const bool has_rows = operand->transposed == plan->transposed;
    return (factor){A, has_rows, has_rows ? A->row_count : A->column_count,
                    has_rows ? A->column_count : A->row_count,
                    A->format == DIO_FULL ? (double)A->row_count * (double)A->column_count
                                          : (double)A->entry_count};
}

static factor left_of(const dio_record *record, const dio_plan *plan)
{
    return factor_of(plan->transposed ? &record->B : &record->A, plan);
}

static factor right_of(const dio_record *record, const dio_plan *plan)
{
    return factor_of(plan->transposed ? &record->A : &record->B, plan);
}

static double least(double a, double b)
{
    return a < b ? a : b;
}

/* How many of `count` rows or columns have entries. Of its columns, a hypersparse matrix is taken
 * to fill as large a share as of its rows. */
static double filled(factor f, int64_t count)
{
    const dio_matrix *A = f.stored;
    const double share =
        A->format == DIO_HYPERSPARSE ? (double)A->stored_rows / (double)A->row_count : 1;
    const double lines = least(share * (double)count, f.entries);
    return lines > 1 ? lines : 1;
}

/* At most so many entries of the left factor meet a row of the right that has entries. */
static double useful_entries(factor left, factor right)
{
    return least(left.entries, (double)left.rows * filled(right, right.rows));
}

/* Whether a dense row of that width would cost more than finding each entry's column in a list. */
static bool is_vast(int64_t width, factor right)
{
    enum { SMALL_ROW = 1 << 22 };
    return place_work * (double)(width - SMALL_ROW) > find_work * right.entries;
}

/* Of a dense mask's values, half are taken to be true. */
static double admitted_share(const dio_record *record)
{
    const dio_matrix *M = &record->mask.matrix;
    if (!M->type)
        return 1;
    const double share = (double)M->entry_count / ((double)M->row_count * (double)M->column_count);
    const double true_share = dio_is_dense(M) && !M->iso ? share / 2 : share;
    return record->call->complemented ? 1 - true_share : true_share;
}

/* ---- The survey ---- */

static bool is_trivial(const dio_record *record, const dio_plan *plan)
{
    const dio_matrix *A = &record->A.matrix, *B = &record->B.matrix;
    return A->entry_count == 0 || B->entry_count == 0 ||
           (plan->product.iso && A->format == DIO_FULL && B->format == DIO_FULL);
}

/* The operand's storage by row, or by column, if it is at hand that way. */
static const dio_matrix *at_hand(const dio_operand *operand, bool transposed)
{
    if (operand->transposed == transposed)
        return operand->matrix.type ? &operand->matrix : NULL;
    return operand->transpose.type ? &operand->transpose : NULL;
}

/* Means mislead where a few hubs hold most entries: one level of a search may be all hubs and the
 * next all leaves, and the square of such a graph has many times the mean's multiplications. */
static void sample_lengths(dio_plan *plan, const dio_record *record)
{
    const bool t = plan->transposed;
    const dio_operand *left = t ? &record->B : &record->A, *right = t ? &record->A : &record->B;
    const dio_matrix *U = at_hand(left, t), *M = at_hand(&record->mask, t);
    const bool complemented = record->call->complemented;
    dio_product_facts *facts = &plan->product;
    const int64_t rows = left_of(record, plan).rows;
    double *const lengths[] = {&facts->met_length, &facts->column_length, &facts->row_length};
    const double met = dio_length_at_columns(at_hand(right, t), U, false, -1);
    /* A pull looks at every place of the vector and of the mask, however short the columns are. */
    const bool surely_pushes =
        rows == 1 && DIO_SCATTER_WORK * met * left_of(record, plan).entries <
                         2 * place_work * (double)right_of(record, plan).columns;
    const double sampled[] = {
        met, surely_pushes ? -1 : dio_length_at_columns(at_hand(right, !t), M, complemented, -1),
        rows == 1 || complemented ? -1 : dio_length_at_rows(U, M, -1)};

    /* In a product of two matrices, lengths that cannot be sampled are taken to be as skewed as the
     * others. A method must not look cheap just because its operand has yet to be transposed. */
    double skew = 1;
    for (int k = 0; k < DIO_LENGTH(lengths) && rows > FEW_VECTORS; k++)
        skew = fmax(skew, sampled[k] / *lengths[k]);
    for (int k = 0; k < DIO_LENGTH(lengths); k++)
        *lengths[k] = sampled[k] < 0 ? skew * *lengths[k] : sampled[k];
}

/* Whether the call is C += left * right under the semiring's own monoid, into a full C. */
static bool accumulates(const dio_record *record, const dio_plan *plan)
{
    const dio_call *call = record->call;
    const dio_operator *add = call->monoid->op;
    const dio_matrix *C = &call->C->stored;
    return call->accumulator && call->accumulator->serial == add->serial &&
           add->opcode != DIO_ANY && C->type == add->z_type && C->format == DIO_FULL &&
           !call->mask && !call->complemented && dio_output_is_transposed(call) == plan->transposed;
}

/* Streaming reads all of the right factor at full speed, with three launches for each vector. */
static bool streaming_pays(const dio_record *record, const dio_plan *plan)
{
    enum { LEAST_ENTRIES = 1 << 11, ENTRIES_PER_LAUNCH = 1 << 10 };
    const double selective = 0.125;
    const factor left = left_of(record, plan), right = right_of(record, plan);
    const bool complete =
        plan->product.packs || left.entries == (double)left.rows * (double)left.columns;
    const bool pattern_is_known = complete && plan->product.iso && !record->call->mask;
    if (plan->product.stops_early && !pattern_is_known)
        return false;
    return admitted_share(record) >= selective && right.entries >= LEAST_ENTRIES &&
           right.entries >= ENTRIES_PER_LAUNCH * (double)left.rows;
}

static void survey(dio_plan *plan, const dio_record *record)
{
    enum { SKEW_MATTERS = 1 << 16 };
    const dio_call *call = record->call;
    const dio_matrix *A = &record->A.matrix, *B = &record->B.matrix;
    const dio_size size = dio_size_of(call->C, call->transpose_C);
    /* A vector is computed as a row. */
    if ((size.rows == 1) != (size.columns == 1))
        plan->transposed = size.columns == 1;
    else
        dio_orient_like_most(plan, record);

    /* All terms are one value, which the monoid keeps however often it is added; or else every sum
     * has as many terms. */
    const bool iso = A->iso && B->iso && !call->op->reads_positions &&
                     (dio_monoid_is_idempotent(call->monoid) ||
                      (A->format == DIO_FULL && B->format == DIO_FULL));
    const dio_opcode add = call->monoid->op->opcode;
    const factor left = left_of(record, plan), right = right_of(record, plan);
    plan->product = (dio_product_facts){
        .iso = iso,
        .stops_early = iso || add == DIO_ANY || add == DIO_LOR || add == DIO_LAND,
        .accumulates = accumulates(record, plan),
        .packs = left.rows == 1 && !dio_is_dense(left.stored) && !call->op->reads_positions &&
                 is_vast(left.columns, right),
        .met_length = useful_entries(left, right) / (left.entries > 0 ? left.entries : 1) *
                      right.entries / filled(right, right.rows),
        .row_length = left.entries / filled(left, left.rows),
        .column_length = right.entries / filled(right, right.columns)};
    plan->product.streams = streaming_pays(record, plan);
    const double terms = left.entries * plan->product.met_length;
    if (right.entries + terms >= SKEW_MATTERS && !is_trivial(record, plan))
        sample_lengths(plan, record);
}

/* ---- The work of each method ---- */

static double trivial_work(const dio_record *record, const dio_plan *plan, DIO_UNUSED dio_side side)
{
    return is_trivial(record, plan) ? 0 : DIO_UNSUITED;
}

/* Each entry of the left factor scales a row of the right, at `term_work` a multiplication. */
static double work_by_rows(const dio_record *record, const dio_plan *plan, double term_work,
                           bool threads_share_row)
{
    const factor left = left_of(record, plan), right = right_of(record, plan);
    const double useful = useful_entries(left, right);
    double terms = left.entries * plan->product.met_length;
    if (threads_share_row) {
        /* They mostly divide its columns, and then each visits every entry of it. That is most of
         * the work where the rows that those entries meet are short. */
        const double slices = 2 + terms / useful / 4;
        const double visits = dio_threads_for(DIO_SCATTER_WORK * terms) / slices - 1;
        terms += visits > 0 ? useful * visits : 0;
    }
    const dio_format format = left.stored->format;
    const double listing = format == DIO_FULL ? DIO_SCATTER_WORK * useful
                           : format == DIO_BITMAP
                               ? place_work * (double)dio_place_count(left.stored)
                               : 0;
    return useful + listing + terms * term_work;
}

static double dense_work(const dio_record *record, const dio_plan *plan, DIO_UNUSED dio_side side)
{
    return dio_is_dense(right_of(record, plan).stored) ? work_by_rows(record, plan, 1, false)
                                                       : DIO_UNSUITED;
}

/* The GPU pushes with atomics, which take one word and come in any order, into a dense workspace.
 */
static bool can_push(const dio_record *record, const dio_plan *plan, dio_side side)
{
    enum { LONG_ROW = 1 << 12, FEW_LONG_ROWS = 64 };
    const double small_workspace = 1 << 22, places_per_entry = 8;
    const factor left = left_of(record, plan), right = right_of(record, plan);
    const size_t size = record->call->monoid->op->z_type->size;
    const bool atomic =
        plan->product.iso || (sizeof(uint64_t) % size == 0 && !dio_options.repeatable);
    const double places = (double)left.rows * (double)right.columns;
    if (side == DIO_HOST)
        return left.rows <= FEW_VECTORS;
    /* Long rows, each with a block of its own, would leave most of a GPU idle. */
    const bool few = left.rows <= (right.columns >= LONG_ROW ? FEW_LONG_ROWS : FEW_VECTORS);
    return few && atomic && places <= small_workspace + places_per_entry * right.entries;
}

static double push_work(const dio_record *record, const dio_plan *plan, dio_side side)
{
    if (dio_is_dense(right_of(record, plan).stored) || !can_push(record, plan, side))
        return DIO_UNSUITED;
    return work_by_rows(record, plan, DIO_SCATTER_WORK,
                        side == DIO_HOST && left_of(record, plan).rows == 1);
}

static double row_by_row_work(const dio_record *record, const dio_plan *plan, dio_side side)
{
    const factor left = left_of(record, plan), right = right_of(record, plan);
    if (dio_is_dense(right.stored) || can_push(record, plan, side))
        return DIO_UNSUITED;
    /* Where terms seldom meet, nearly each is an entry of the result, and has to be put in order.
     */
    const bool seldom_meet = !record->call->mask && left.entries > (double)left.rows &&
                             sort_work * left.entries * plan->product.met_length <
                                 (double)left.rows * (double)right.columns;
    const bool sorts = seldom_meet || (left.rows == 1 && is_vast(right.columns, right));
    return work_by_rows(record, plan, sorts ? sort_work : DIO_SCATTER_WORK, false);
}

/* The least or the greatest of some integers is the same in any order, so the CPU's threads can all
 * add to C at once. That spares a transpose. */
static double push_in_place_work(const dio_record *record, const dio_plan *plan, dio_side side)
{
    if (side != DIO_HOST || !plan->product.accumulates || record->call->C->stored.iso)
        return DIO_UNSUITED;
    const dio_operator *add = record->call->monoid->op;
    const factor left = left_of(record, plan), right = right_of(record, plan);
    const bool picks_integer =
        (add->opcode == DIO_MIN || add->opcode == DIO_MAX) && add->z_type->code < DIO_FP32;
    const bool suits = picks_integer && left.rows == 1 && dio_is_dense(left.stored) &&
                       right.has_rows && right.stored->format == DIO_SPARSE &&
                       !(plan->transposed ? &record->A : &record->B)->transpose.type;
    return suits ? right.entries : DIO_UNSUITED;
}

/* Whether the mask lists the only places that the result can have. */
static bool mask_lists_places(const dio_record *record)
{
    const dio_matrix *M = &record->mask.matrix;
    return M->type && !record->call->complemented && !dio_is_dense(M) &&
           M->entry_count < dio_place_count(M);
}

static double pull_work(const dio_record *record, const dio_plan *plan, dio_side side)
{
    const dio_product_facts *facts = &plan->product;
    const factor left = left_of(record, plan), right = right_of(record, plan);
    /* It would take memory for every place. The other methods are overestimated among hubs. */
    if (left.rows > FEW_VECTORS && !dio_is_dense(left.stored) && mask_lists_places(record))
        return DIO_UNSUITED;
    const double columns = filled(right, right.columns);
    const double admitted =
        least(admitted_share(record) * columns * facts->column_length, right.entries);
    const double read = admitted * (facts->stops_early ? early_share : 1);
    const double densifying = dio_is_dense(left.stored) ? 0
                              : facts->packs && side == DIO_DEVICE
                                  ? find_work * right.entries
                                  : place_work * (double)left.columns;
    const double listing = dio_is_dense(right.stored) ? 2 * right.entries : 0;
    /* Places that the mask shuts out are only looked at. */
    const double visited = fmax(admitted_share(record), place_work);
    /* Nobody has counted the columns of a factor that is stored by row. */
    const double sums = right.has_rows ? least((double)right.columns, right.entries) : columns;
    return (double)left.rows * (visited * sums + read + densifying) + listing;
}

/* Where a pull fetches each term's value from another place, this reads them in runs, with vector
 * instructions. For that it transposes the left factor and the result, which pays if columns have
 * more than about five entries. */
static double dense_pull_work(const dio_record *record, const dio_plan *plan, dio_side side)
{
    enum { FEWEST_ROWS = 8, ENTRY_WORK = 2 };
    const double term_work = 0.125, turn_work = side == DIO_HOST ? 2.5 : 1;
    const factor left = left_of(record, plan), right = right_of(record, plan);
    if (left.rows < FEWEST_ROWS || left.stored->format != DIO_FULL || left.stored->iso ||
        dio_is_dense(right.stored) || plan->product.stops_early)
        return DIO_UNSUITED;
    const double places = left.entries + (double)left.rows * (double)right.columns;
    return (ENTRY_WORK + term_work * (double)left.rows) * right.entries + turn_work * places;
}

static double dots_work(const dio_record *record, const dio_plan *plan, dio_side side)
{
    enum { SEARCH_WORK = 8 };
    const dio_matrix *M = &record->mask.matrix;
    if (!mask_lists_places(record))
        return DIO_UNSUITED;
    const factor left = left_of(record, plan), right = right_of(record, plan);
    if (dio_is_constant(left.stored) && dio_is_constant(right.stored))
        return DIO_UNSUITED;
    const double row = plan->product.row_length, column = plan->product.column_length;
    const double dot = dio_is_dense(left.stored) ? column
                       : dio_is_dense(right.stored)
                           ? row
                           : least(row + column, SEARCH_WORK * least(row, column));
    /* Dots need no workspace, so they suit the GPU far better than a masked product by rows. */
    const double bias = side == DIO_DEVICE && left.rows > 1 ? 0.125 : 1;
    return bias * (double)M->entry_count * (1 + dot);
}

/* clang-format off */
const dio_operation dio_product_operation = {
    survey, DIO_MASKED, DIO_READS_FOR_OPERATOR, .cut = dio_cut_product, .fuses = true, .methods = {
        {"trivial",       trivial_work,       dio_run_trivial_product, .orientation = DIO_ANY_WAY},
        {"dense product", dense_work,         dio_run_dense_product,   .orientation = DIO_BY_ROW},
        {"push",          push_work,          dio_run_push,            .orientation = DIO_BY_ROW},
        {"push in place", push_in_place_work, dio_run_push_in_place,   .orientation = DIO_BY_ROW},
        {"product",       row_by_row_work,    dio_run_product,         .orientation = DIO_BY_ROW,
         .heeds_referee = true},
        {"pull",          pull_work,          dio_run_pull,            .orientation = DIO_RIGHT_BY_COLUMN},
        {"dense pull",    dense_pull_work,    dio_run_dense_pull,      .orientation = DIO_RIGHT_BY_COLUMN},
        {"dots",          dots_work,          dio_run_dots,            .orientation = DIO_RIGHT_BY_COLUMN,
         .heeds_referee = true}}};
/* clang-format on */

static double kronecker_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                             DIO_UNUSED dio_side side)
{
    return (double)record->A.matrix.entry_count * (double)record->B.matrix.entry_count;
}

const dio_operation dio_kronecker_operation = {
    dio_orient_like_output, DIO_MASKED, DIO_READS_FOR_OPERATOR, .cut = dio_cut_kronecker,
    .methods = {{.work = kronecker_work, .run = dio_run_kronecker}}};

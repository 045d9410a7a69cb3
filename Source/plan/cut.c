/* When a large object is cut down to a part: a rule for each operation.
 *
 * Rules work in the call's own terms, in which an operand may be an object's transpose. */
#include "plan/cut.h"

#include "core/options.h"
#include "matrix/transpose_cache.h"
#include "plan/plan.h"
#include "plan/sample.h"

double dio_touch_work = 32;

typedef dio_guide operand;

static operand A_of(const dio_call *call)
{
    return (operand){call->A, call->transpose_A};
}

static operand B_of(const dio_call *call)
{
    return (operand){call->B, call->transpose_B};
}

static operand C_of(const dio_call *call)
{
    return (operand){call->C, call->transpose_C};
}

static operand mask_of(const dio_call *call)
{
    return (operand){call->mask, call->transpose_mask};
}

static operand transpose_of(operand X)
{
    return (operand){X.object, !X.transposed};
}

static bool is_by_row(operand X)
{
    DIO_INVARIANT(X.object);
    return X.object->by_column == X.transposed;
}

/* What it takes to go through X's entries. */
static double size_of(operand X)
{
    const dio_object *A = X.object;
    return A ? (double)dio_slot_count(&A->stored) + (double)A->pending.count : INFINITY;
}

/* The mask, if its entries are the only places that it admits. */
static operand guiding_mask(const dio_call *call)
{
    return call->complemented ? (operand){0} : mask_of(call);
}

/* Going through so many rows, or so many entries of a list, is as much as touching one entry. */
static const double scanned = 16;

/* The entries touched in so many rows and columns of X, where INFINITY is all. */
static double region_size(operand X, double rows, double columns)
{
    const dio_matrix *A = &X.object->stored;
    const double lines = is_by_row(X) ? rows : columns, across = is_by_row(X) ? columns : rows;
    const double stored_rows = fmax((double)A->stored_rows, 1);
    const double visited = lines == INFINITY ? stored_rows : lines;
    const double length = size_of(X) / stored_rows * fmin(across / (double)A->column_count, 1);
    return visited * (length + 1 / scanned) + (across == INFINITY ? 0 : across / scanned);
}

static bool is_on_host(operand X)
{
    return !dio_device || dio_matrix_is_on(&X.object->stored, DIO_HOST);
}

/* The GPU merges two thousand entries in the time that the host takes to touch one, and a million
 * in the time that it takes to fetch a part. But merging there loses a copy that the host has. */
static bool is_cheap_on_device(const dio_matrix *A, double touched)
{
    if (!dio_device)
        return false;
    const bool on_host = dio_matrix_is_on(A, DIO_HOST);
    if (on_host && (dio_options.device == DxB_DEVICE_CPU || !dio_matrix_is_on(A, DIO_DEVICE)))
        return false;
    const double touches = touched + (on_host ? -128 : 16) * dio_touch_work;
    return (double)A->entry_count < 64 * dio_touch_work * touches;
}

bool dio_looking_pays(const dio_object *A, double touched)
{
    enum { MERGE_WORK = 4 };
    const dio_pending *log = &A->pending;
    const dio_matrix *stored = &A->stored;
    /* A dense matrix takes its log in place, unless it is full and loses an entry. */
    const bool needs_bitmap = stored->format == DIO_FULL && log->removes && !stored->iso;
    if ((dio_is_dense(stored) && !needs_bitmap) || is_cheap_on_device(stored, touched))
        return false;
    const double work = dio_touch_work * (touched + (double)dio_pending_unindexed(log));
    return log->regret + work <
           MERGE_WORK * dio_pass_work(&A->stored) + DIO_BUILD_WORK * (double)log->count;
}

static bool has_log(operand X)
{
    return X.object->pending.count > 0;
}

static bool pays(operand X, double touched)
{
    const dio_object *A = X.object;
    return A && dio_is_worth_cutting(A, touched) && (A->stored.indices || !A->client_indices) &&
           (has_log(X) ? dio_looking_pays(A, touched) : !dio_is_constant(&A->stored));
}

/* Whether using X by row, or by column, would take a pass to transpose it. */
static bool must_turn(operand X, bool by_row)
{
    const dio_matrix *A = &X.object->stored;
    return is_by_row(X) != by_row && !dio_transposes_freely(A) && !dio_has_transpose(X.object);
}

static bool cut_at(dio_cut *cut, int action, operand X, operand guide)
{
    *cut = (dio_cut){action, .places = {{guide.object, guide.transposed != X.transposed}}};
    return true;
}

static bool cut_to(dio_cut *cut, int action, operand X, dio_lines rows, dio_lines columns)
{
    *cut = (dio_cut){action, .rows = X.transposed ? columns : rows,
                     .columns = X.transposed ? rows : columns};
    return true;
}

/* ---- The mask and the output ---- */

/* Whether the call would go through all of the mask, however little of it is needed. */
static bool reads_whole_mask(const dio_call *call)
{
    const operand M = mask_of(call);
    const dio_matrix *stored = &M.object->stored;
    const bool by_value = !call->structural && !stored->iso && !dio_is_dense(stored);
    /* Most calls but products are computed as their input is stored. */
    const bool follows_input = call->A && !call->monoid && must_turn(M, is_by_row(A_of(call)));
    return has_log(M) || follows_input || must_turn(M, is_by_row(C_of(call))) ||
           (by_value && is_on_host(M));
}

/* Whether the mask decides if an entry of C stays where the result has none. */
static bool masks_output(const dio_call *call)
{
    return size_of(C_of(call)) > 0 && (call->accumulator != NULL) == call->replace;
}

static bool mask_pays(const dio_call *call, double result)
{
    return pays(mask_of(call), result + (masks_output(call) ? size_of(C_of(call)) : 0));
}

/* Whether a call on the host might give a full C a bitmap, to delete one of a few entries. */
static bool may_need_bitmap(const dio_call *call, double changes)
{
    const dio_matrix *C = &call->C->stored;
    return C->format == DIO_FULL && !call->accumulator && (call->A || call->B) &&
           call->A != call->mask && changes <= DIO_CUT_OVERHEAD &&
           !dio_buffer_data(C->values, DIO_DEVICE);
}

/* Whether so many changes to C are better made one by one. A dense C is changed where it lies
 * anyway. */
static bool output_pays(const dio_call *call, double changes)
{
    const operand C = C_of(call);
    const dio_matrix *stored = &C.object->stored;
    if (!pays(C, changes))
        return false;
    if (has_log(C))
        return true;
    if (dio_is_dense(stored))
        return call->replace || may_need_bitmap(call, changes);
    return !is_cheap_on_device(stored, changes);
}

/* Without `replace`, C changes only where the mask admits. */
static bool cut_output_at_mask(dio_cut *cut, const dio_call *call)
{
    return !call->replace && output_pays(call, size_of(guiding_mask(call))) &&
           cut_at(cut, DIO_CUT_C, C_of(call), mask_of(call));
}

/* For a result of that type that takes `touched` entries to make, with no mask. */
static bool split(dio_cut *cut, const dio_call *call, const dio_type *type, double touched,
                  bool costly_mask)
{
    if (cut_output_at_mask(cut, call))
        return true;
    const bool defers_mask = mask_pays(call, touched) && (costly_mask || reads_whole_mask(call));
    *cut = (dio_cut){DIO_SPLIT, .type = type, .masks_first = !defers_mask};
    return !call->C->is_part &&
           (defers_mask || (call->accumulator && !call->replace && output_pays(call, touched)));
}

/* ---- Entry by entry ---- */

static bool cut_input_at(dio_cut *cut, const dio_call *call, int action, operand guide)
{
    const operand X = action == DIO_CUT_A ? A_of(call) : B_of(call);
    return pays(X, size_of(guide)) && (has_log(X) || must_turn(X, is_by_row(C_of(call)))) &&
           cut_at(cut, action, X, guide);
}

static bool cut_inputs_at_mask(dio_cut *cut, const dio_call *call)
{
    return cut_input_at(cut, call, DIO_CUT_A, guiding_mask(call)) ||
           cut_input_at(cut, call, DIO_CUT_B, guiding_mask(call));
}

bool dio_cut_copy(dio_cut *cut, const dio_call *call)
{
    const operand A = A_of(call), C = C_of(call), M = mask_of(call);
    const dio_operator *accumulator = call->accumulator;
    if (cut_inputs_at_mask(cut, call))
        return true;
    if (accumulator && !call->replace && output_pays(call, size_of(A))) {
        cut_at(cut, DIO_CUT_C, C, A);
        cut->unread =
            accumulator->opcode == DIO_SECOND && accumulator->z_type == C.object->stored.type;
        return true;
    }
    if (cut_output_at_mask(cut, call))
        return true;
    if (!mask_pays(call, size_of(A)) || !reads_whole_mask(call))
        return false;
    cut_at(cut, DIO_CUT_MASK, M, A);
    if (masks_output(call))
        cut->places[1] = (dio_guide){C.object, C.transposed != M.transposed};
    return true;
}

bool dio_cut_apply(dio_cut *cut, const dio_call *call)
{
    return cut_inputs_at_mask(cut, call) ||
           split(cut, call, call->op->z_type, size_of(call->A ? A_of(call) : B_of(call)), false);
}

bool dio_cut_select(dio_cut *cut, const dio_call *call)
{
    return cut_inputs_at_mask(cut, call) ||
           split(cut, call, call->A->stored.type, size_of(A_of(call)), false);
}

bool dio_cut_intersection(dio_cut *cut, const dio_call *call)
{
    const operand A = A_of(call), B = B_of(call);
    return cut_inputs_at_mask(cut, call) || cut_input_at(cut, call, DIO_CUT_A, B) ||
           cut_input_at(cut, call, DIO_CUT_B, A) ||
           split(cut, call, call->op->z_type, fmin(size_of(A), size_of(B)), false);
}

bool dio_cut_union(dio_cut *cut, const dio_call *call)
{
    return cut_inputs_at_mask(cut, call) ||
           split(cut, call, call->op->z_type, size_of(A_of(call)) + size_of(B_of(call)), false);
}

/* ---- Products ---- */

/* The entries of `right` that those of `left` meet, each as often as it is met. */
static double terms_of(operand left, operand right)
{
    const double count = size_of(left), mean = region_size(right, count, INFINITY) / fmax(count, 1);
    const bool samples = is_by_row(left) && is_by_row(right) && count < size_of(right);
    const dio_matrix *U = &left.object->stored, *B = &right.object->stored;
    return count * (1 + (samples ? dio_length_at_columns(B, U, false, mean) : mean));
}

/* A factor, or its transpose, of which only the rows matter in which the guide has entries. */
typedef struct {
    operand X, guide;
    int action;
    bool natural; /* the call would read only those anyway, so it takes a log to make a cut pay */
} factor_cut;

static double factor_size(const factor_cut *f)
{
    const dio_matrix *stored = &f->X.object->stored;
    const bool scans = !is_by_row(f->X) && stored->row_count > 1 && !dio_is_dense(stored);
    if (!f->guide.object || (!has_log(f->X) && (f->natural || scans || !is_on_host(f->guide))))
        return INFINITY;
    const double touched = size_of(f->guide) + region_size(f->X, size_of(f->guide), INFINITY);
    return pays(f->X, touched) ? touched : INFINITY;
}

static bool cut_factor(dio_cut *cut, const factor_cut *choices, int count)
{
    double least = INFINITY;
    for (const factor_cut *f = choices; f < choices + count; f++) {
        const double touched = factor_size(f);
        if (touched < least) {
            least = touched;
            cut_to(cut, f->action, f->X, (dio_lines){.guides = {f->guide}}, (dio_lines){0});
            cut->for_log = f->natural;
        }
    }
    return least < INFINITY;
}

bool dio_cut_product(dio_cut *cut, const dio_call *call)
{
    const operand A = A_of(call), B = B_of(call), M = guiding_mask(call);
    const operand A_turned = transpose_of(A), B_turned = transpose_of(B);
    const dio_size size = dio_size_of(call->C, call->transpose_C);
    const bool has_dots = is_by_row(A) && !is_by_row(B);
    const bool pushes_B = is_by_row(B) && size.columns > 1 && (size.rows == 1 || is_by_row(A));
    const bool pushes_A = !is_by_row(A) && size.rows > 1 && (size.columns == 1 || !is_by_row(B));
    const factor_cut choices[] = {{B, A_turned, DIO_CUT_B, pushes_B},
                                  {A_turned, B, DIO_CUT_A, pushes_A},
                                  {A, M, DIO_CUT_A, has_dots},
                                  {B_turned, transpose_of(M), DIO_CUT_B, has_dots}};
    if (cut_factor(cut, choices, DIO_LENGTH(choices)))
        return true;

    /* Under a compressed mask, the kernels for matrices go through its rows. */
    const operand mask = mask_of(call);
    const bool costly = dio_is_worth_cutting(mask.object, 0) && size.rows > 1 && size.columns > 1 &&
                        !dio_is_dense(&mask.object->stored) && is_on_host(mask);
    const double least = fmin(size_of(A), size_of(B));
    const bool may_split = (mask_pays(call, least) && (costly || reads_whole_mask(call))) ||
                           (call->accumulator && output_pays(call, least));
    const double terms = !may_split                ? INFINITY
                         : size_of(A) < size_of(B) ? terms_of(A, B)
                                                   : terms_of(B_turned, A_turned);
    return split(cut, call, call->monoid->op->z_type, terms, costly);
}

bool dio_cut_kronecker(dio_cut *cut, const dio_call *call)
{
    return split(cut, call, call->op->z_type, size_of(A_of(call)) * size_of(B_of(call)), false);
}

/* ---- Lists of indices ---- */

/* INFINITY for all. */
static double count_of(dio_lines lines)
{
    const dio_indices *list = lines.list;
    if (list ? list->kind == DIO_ALL_INDICES : !lines.guides[0].object)
        return INFINITY;
    double count = list ? (double)dio_indices_count(list, 0) : 0;
    for (int k = 0; k < DIO_LENGTH(lines.guides); k++)
        count += lines.guides[k].object ? size_of(lines.guides[k]) : 0;
    return count;
}

static double lines_size(operand X, dio_lines rows, dio_lines columns)
{
    return region_size(X, count_of(rows), count_of(columns));
}

bool dio_cut_extract(dio_cut *cut, const dio_call *call)
{
    const operand A = A_of(call);
    const dio_lines rows = {&call->rows, .role = "I"}, columns = {&call->columns, .role = "J"};
    if (call->rows.kind == DIO_ALL_INDICES && call->columns.kind == DIO_ALL_INDICES &&
        cut_inputs_at_mask(cut, call))
        return true;
    const double touched = lines_size(A, rows, columns);
    if (!pays(A, touched) || !has_log(A))
        return split(cut, call, A.object->stored.type, touched, false);
    cut_to(cut, DIO_CUT_A, A, rows, columns);
    return cut->for_log = true;
}

/* Whether the input of an assignment has the size of its mask, and lies under it place by place. */
static bool lies_under_mask(const dio_call *call)
{
    const dio_indices *across = call->scope == DIO_MASK_ROW ? &call->columns : &call->rows;
    return call->A && call->scope != DIO_MASK_ALL &&
           (call->scope == DIO_MASK_REGION || across->kind == DIO_ALL_INDICES);
}

/* The mask is needed in the region, and where C has entries if it may delete them. */
static bool cut_mask_of_assignment(dio_cut *cut, const dio_call *call, dio_lines rows,
                                   dio_lines columns)
{
    const operand M = mask_of(call), A = A_of(call), C = C_of(call);
    if (!dio_is_worth_cutting(M.object, 0) || !reads_whole_mask(call))
        return false;
    if (lies_under_mask(call) && !masks_output(call))
        return pays(M, size_of(A)) && cut_at(cut, DIO_CUT_MASK, M, A);
    if (call->scope == DIO_MASK_REGION)
        return false;
    if (lies_under_mask(call)) {
        rows = (dio_lines){.guides = {A, C}};
        columns = (dio_lines){.guides = {transpose_of(A), transpose_of(C)}};
    } else if (call->replace) {
        rows.guides[0] = C;
        columns.guides[0] = transpose_of(C);
    }
    rows = call->scope == DIO_MASK_ROW ? (dio_lines){0} : rows;
    columns = call->scope == DIO_MASK_COLUMN ? (dio_lines){0} : columns;
    return pays(M, lines_size(M, rows, columns)) && cut_to(cut, DIO_CUT_MASK, M, rows, columns);
}

bool dio_cut_assign(dio_cut *cut, const dio_call *call)
{
    const operand C = C_of(call);
    dio_lines rows = {&call->rows, .role = "I"}, columns = {&call->columns, .role = "J"};
    const bool whole = call->rows.kind == DIO_ALL_INDICES && call->columns.kind == DIO_ALL_INDICES;
    if (whole && call->A)
        return dio_cut_copy(cut, call);
    const bool is_empty = call->x.object && call->x.object->stored.entry_count == 0;
    const bool fills =
        call->A ? !has_log(A_of(call)) && call->A->stored.format == DIO_FULL : !is_empty;
    const bool unread = fills && !call->accumulator && !call->replace;
    if ((whole || call->scope == DIO_MASK_ALL) && cut_output_at_mask(cut, call)) {
        cut->unread = unread;
        return true;
    }
    if (whole)
        return false;
    if ((lies_under_mask(call) && cut_input_at(cut, call, DIO_CUT_A, guiding_mask(call))) ||
        cut_mask_of_assignment(cut, call, rows, columns))
        return true;
    if (call->replace && call->scope == DIO_MASK_ALL)
        return false;

    const dio_size region = dio_region_of(call, dio_size_of(C.object, false));
    const double places = (double)region.rows * (double)region.columns;
    const double given = call->A ? size_of(A_of(call)) : is_empty ? 0 : places;
    const double written = fmin(given, size_of(guiding_mask(call)));
    if (call->replace && call->scope != DIO_MASK_REGION)
        *(call->scope == DIO_MASK_ROW ? &columns : &rows) = (dio_lines){0};

    const double read = lines_size(C, rows, columns);
    if (call->accumulator && !call->replace && read > 4 * (written + DIO_CUT_OVERHEAD)) {
        const dio_object *input = call->A ? call->A : call->x.object;
        const dio_type *type = input ? input->stored.type : call->x.value.type;
        *cut =
            (dio_cut){DIO_SPLIT, .type = type ? type : C.object->stored.type, .masks_first = true};
        return output_pays(call, written);
    }
    cut_to(cut, DIO_CUT_C, C, rows, columns);
    cut->unread = unread;
    return output_pays(call, written + (unread ? 0 : read));
}

/* The operands and the semiring of one product, as its threads see them. */
#include "cpu/products/semiring/factors.h"

#include "core/memory.h"
#include "core/workspace.h"
#include "cpu/products/products.h"
#include "cpu/products/semiring/terms.h"
#include "cpu/support/search.h"

/* A dense array may have SMALL_WIDTH items, and WIDTH_PER_STEP more for each step of work. */
enum { SMALL_WIDTH = 1 << 16, WIDTH_PER_STEP = 2 };

static dio_term term_of(dio_function f)
{
    /* Swapping the operands, or transposing them, changes which of i, k and j a positional operator
     * reads. Doing both changes it back. */
    const bool turned = f.swapped != f.transposed;
    switch (f.op->opcode) {
    case DIO_PAIR:
        return DIO_TERM_ONE;
    case DIO_FIRST:
        return f.swapped ? DIO_TERM_Y : DIO_TERM_X;
    case DIO_SECOND:
    case DIO_ANY:
        return f.swapped ? DIO_TERM_X : DIO_TERM_Y;
    case DIO_PLUS:
        return DIO_TERM_PLUS;
    case DIO_TIMES:
        return DIO_TERM_TIMES;
    case DIO_MIN:
        return DIO_TERM_MIN;
    case DIO_MAX:
        return DIO_TERM_MAX;
    case DIO_LAND:
        return DIO_TERM_LAND;
    case DIO_FIRSTJ:
    case DIO_SECONDI:
        return turned ? DIO_TERM_OTHER : DIO_TERM_K;
    case DIO_FIRSTI:
    case DIO_SECONDJ:
        return turned ? DIO_TERM_K : DIO_TERM_OTHER;
    default:
        return DIO_TERM_OTHER;
    }
}

/* Whether all of A's values are one, once cast to a real type. */
static bool is_one(const dio_view *A, const dio_type *type)
{
    if (!A->iso || type->code > DIO_FP64)
        return false;
    alignas(DIO_BUILT_IN_SIZE) char cast[DIO_BUILT_IN_SIZE];
    double value;
    dio_cast(cast, type, A->values, A->type, 1);
    dio_cast(&value, &dio_types[DIO_FP64], cast, type, 1);
    return value == 1;
}

/* Multiplying by one changes nothing, so a factor whose values are all one, as in an unweighted
 * graph, is not read. */
static dio_term simplify(dio_term term, const dio_view *A, const dio_view *B, const dio_type *type)
{
    if (term == DIO_TERM_TIMES || (term == DIO_TERM_LAND && type->code == DIO_BOOL))
        term = is_one(A, type) ? DIO_TERM_Y : is_one(B, type) ? DIO_TERM_X : term;
    if ((term == DIO_TERM_X && is_one(A, type)) || (term == DIO_TERM_Y && is_one(B, type)))
        return DIO_TERM_ONE;
    return term;
}

/* Whether fused loops can read A's values; an iso one is cast into `room`. */
static bool make_fused_operand(dio_fused_operand *operand, void *room, const dio_view *A,
                               const dio_type *type)
{
    if (A->iso)
        dio_cast(room, type, A->values, A->type, 1);
    *operand = A->iso ? (dio_fused_operand){room, 0} : (dio_fused_operand){A->values, -1};
    return A->iso || A->type == type;
}

static const dio_fused_loops *choose_fused_loops(dio_factors *factors, const dio_type *type)
{
    const dio_term term = factors->term;
    const dio_fused_loops *fused = dio_fused_loops_for(factors->add->op->opcode, term, type);
    if (!fused || term == DIO_TERM_ONE || term == DIO_TERM_K)
        return fused;
    if ((term == DIO_TERM_X && factors->A.iso) || (term == DIO_TERM_Y && factors->B.iso))
        return NULL;
    const bool x =
        term == DIO_TERM_Y || make_fused_operand(&factors->x, factors->iso_x, &factors->A, type);
    const bool y =
        term == DIO_TERM_X || make_fused_operand(&factors->y, factors->iso_y, &factors->B, type);
    return x && y ? fused : NULL;
}

GrB_Info dio_factors_open(dio_factors *factors, const dio_matrix *T, const dio_matrix *A,
                          const dio_matrix *B, const dio_product *product)
{
    DIO_CHECK(dio_view_read(&factors->A, A, DIO_HOST));
    DIO_CHECK(dio_view_read(&factors->B, B, DIO_HOST));
    DIO_CHECK(dio_mask_read(&factors->mask, product->mask));
    factors->add = product->add;
    factors->referee = product->referee;
    factors->workspace_owner = B->offsets;
    if (T->iso) {
        factors->fused = &dio_pattern_loops;
        factors->evaluation.batch = DIO_BATCH;
        return GrB_SUCCESS;
    }
    factors->size = T->type->size;
    factors->positional = product->multiply.op->reads_positions;
    factors->term = simplify(term_of(product->multiply), &factors->A, &factors->B, T->type);
    factors->fused = choose_fused_loops(factors, T->type);

    const int threads = dio_threads_for((double)INT64_MAX);
    DIO_CHECK(dio_evaluation_prepare(&factors->evaluation, product->multiply, T->type, threads));
    if (!factors->evaluation.lanes)
        return GrB_SUCCESS;
    factors->lanes = dio_malloc(threads * 2 * DIO_TERM_BATCHES, factors->evaluation.lane_size);
    return dio_allocated(factors->lanes);
}

void dio_cpu_products_close(DIO_UNUSED const dio_backend *cpu)
{
    dio_workspaces_free();
}

void dio_factors_release(dio_factors *factors)
{
    dio_evaluation_release(&factors->evaluation);
    dio_free(factors->lanes);
    dio_scratch_release(&factors->terms);
    dio_free(factors->rows_in_B);
}

static void locate_share(void *context, dio_task task)
{
    const dio_factors *factors = context;
    const dio_view *B = &factors->B;
    for (int64_t a = task.begin; a < task.end; a++) {
        const int64_t k = dio_column_at(&factors->A, a);
        const int64_t row = dio_lower_bound(B->row_names, true, 0, B->stored_rows, k);
        factors->rows_in_B[a] = row < B->stored_rows && B->row_names[row] == k ? row : -1;
    }
}

GrB_Info dio_factors_locate_rows(dio_factors *factors)
{
    if (factors->B.format != DIO_HYPERSPARSE)
        return GrB_SUCCESS;
    const int64_t count = factors->A.entry_count;
    DIO_CHECK(DIO_NEW(factors->rows_in_B, count));
    dio_run_tasks(dio_tasks_for(count, (double)count * dio_bits_below(factors->B.stored_rows)),
                  locate_share, factors);
    return GrB_SUCCESS;
}

bool dio_factors_justify_dense(const dio_factors *factors, double width, double work)
{
    const double size = (double)factors->B.entry_count + (double)factors->B.stored_rows;
    /* Even a narrow array would cost a product of a few terms more than all the rest. */
    const double narrow = work < SMALL_WIDTH / 256.0 ? 256 * (work + 1) : SMALL_WIDTH;
    return !factors->B.wide && width <= narrow + WIDTH_PER_STEP * (work + size);
}

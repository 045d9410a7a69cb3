/* A dense U times the transpose of a compressed B: a dot product with each row of B. */
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/products.h"
#include "cpu/search.h"
#include "cpu/semiring/terms.h"

/* How many rows of B are taken at a time. They stay in the cache for all the rows of U. */
enum { BLOCK = 512 };

/* Consecutive rows of B, or part of one, and where their sums go. */
typedef struct {
    int64_t first_row;
    int count;
    const int64_t *offsets;
    bool accumulate;
    char *sums;
    uint8_t *found;
} row_block;

/* A point on the path that visits each row's entries and then its end. */
typedef struct {
    int64_t row, position;
} path_point;

typedef struct {
    dio_factors factors;
    const dio_fused_loops *fused;
    dio_view T;
    bool in_place;
    bool split_U; /* tasks share the rows of U, not the path through B */

    /* For each task and row of U: the sum of the row in which the task ends. */
    char *carries;
    uint8_t *carried;
    _Atomic int64_t entry_count;
} pull_job;

static path_point point_at(const dio_view *B, int64_t distance)
{
    int64_t low = 0, high = B->stored_rows;
    while (low < high) {
        const int64_t middle = high - (high - low) / 2;
        if (B->offsets[middle] + middle <= distance)
            low = middle;
        else
            high = middle - 1;
    }
    return (path_point){low, distance - low};
}

/* Lists the rows that have entries and that the mask admits, without a branch on either. */
static int list_live_rows(int32_t *rows, const dio_factors *factors, int64_t i,
                          const row_block *block)
{
    const int64_t *offsets = block->offsets;
    const int block_rows = block->count;
    int count = 0;
    if (!factors->mask.exists) {
        for (int r = 0; r < block_rows; r++) {
            rows[count] = r;
            count += offsets[r] < offsets[r + 1];
        }
        return count;
    }
    const dio_mask_view mask = factors->mask;
    const int64_t base = i * mask.matrix.column_count;
    if (mask.matrix.iso && mask.matrix.present && !factors->B.row_names) {
        const uint8_t *present = mask.matrix.present + base + block->first_row;
        for (int r = 0; r < block_rows; r++) {
            rows[count] = r;
            count += (offsets[r] < offsets[r + 1]) & (present[r] ^ mask.complemented);
        }
        return count;
    }
    for (int r = 0; r < block_rows; r++) {
        rows[count] = r;
        count +=
            (offsets[r] < offsets[r + 1]) &
            dio_mask_admits_place(&mask, base + dio_row_name(&factors->B, block->first_row + r));
    }
    return count;
}

/* For a full U and rows that hold every entry of the block: terms need not be listed. */
static void sum_in_order(dio_terms *terms, int64_t i, const row_block *block, const int32_t *rows)
{
    const dio_factors *factors = terms->factors;
    const dio_places columns = {i * factors->A.column_count, factors->B.indices, factors->B.wide};
    const int64_t *offsets = block->offsets, last = offsets[block->count];
    const bool fresh = !block->accumulate;
    for (int64_t begin = offsets[0], end; begin < last; begin = end) {
        end = dio_min(begin + DIO_TERM_BATCHES * terms->batch, last);
        int count = 0;
        for (int64_t start = begin; start < end; start = offsets[rows[count++] + 1]) {
            terms->starts[count] = (int32_t)(start - begin);
            terms->targets[count] = 2 * rows[count] + fresh;
        }
        /* The first row may go on from the last batch, and the last one into the next. */
        terms->targets[0] -= fresh && begin > offsets[rows[0]];
        rows += count - 1;
        terms->starts[count] = (int32_t)(end - begin);
        dio_evaluate(&terms->evaluator, terms->products,
                     &(dio_step){.count = end - begin,
                                 .x = dio_places_after(columns, begin),
                                 .y = dio_run_from(begin)});
        factors->add->fold_segments(factors->add, terms->group_sums, terms->products, terms->starts,
                                    count);
        dio_add_scattered(factors->add, block->sums, terms->targets, terms->group_sums, count);
        if (dio_monoid_is_terminal(factors->add, block->sums + *rows * factors->size))
            end = offsets[*rows + 1];
        rows += end == offsets[*rows + 1];
    }
}

static void sum_generally(dio_terms *terms, int64_t i, const row_block *block, const int32_t *rows,
                          int count)
{
    const dio_factors *factors = terms->factors;

    if (!factors->A.present && !factors->mask.exists && !factors->positional &&
        !dio_factors_take_any(factors)) {
        sum_in_order(terms, i, block, rows);
        for (int listed = 0; listed < count; listed++)
            block->found[rows[listed]] = true;
        return;
    }
    dio_terms_aim(terms, block->sums);
    for (const int32_t *row = rows; row < rows + count; row++)
        block->found[*row] = dio_terms_add_dot(
            terms, &(dio_dense_dot){.i = i,
                                    .j = dio_row_name(&factors->B, block->first_row + *row),
                                    .begin = block->offsets[*row],
                                    .end = block->offsets[*row + 1],
                                    .place = *row,
                                    .fresh = !block->accumulate});
    dio_terms_flush(terms);
}

/* Returns how many sums there are. */
static int sum_block(const pull_job *job, dio_terms *terms, int64_t i, const row_block *block)
{
    const dio_factors *factors = &job->factors;
    const dio_view *U = &factors->A;
    int32_t rows[BLOCK + 1] = {0};
    const int count = list_live_rows(rows, factors, i, block);
    memset(block->found, 0, block->count);
    if (job->fused) {
        job->fused->dot(&(dio_dots){
            dio_fused_row(factors->x, U, i), factors->y, dio_present_in_row(U, i), block->offsets,
            factors->B.indices, rows, count, false, block->accumulate, block->sums, block->found});
    } else {
        sum_generally(terms, i, block, rows, count);
    }
    if (!U->present)
        return count;
    int found = 0;
    for (int r = 0; r < block->count; r++)
        found += block->found[r];
    return found;
}

static void pull_share(void *context, dio_task task)
{
    pull_job *job = context;
    const dio_factors *factors = &job->factors;
    const dio_view *B = &factors->B, *T = &job->T;
    const path_point whole = {B->stored_rows, B->entry_count};
    const path_point from = job->split_U ? (path_point){0, 0} : point_at(B, task.begin);
    const path_point to = job->split_U ? whole : point_at(B, task.end);
    const int64_t first_i = job->split_U ? task.begin : 0;
    const int64_t end_i = job->split_U ? task.end : T->row_count;
    uint8_t ignored[BLOCK];
    int64_t entry_count = 0;
    dio_terms terms;
    dio_terms_open(&terms, factors, task.thread, NULL);

    /* The rows that end in this share. The first may have begun in an earlier one. */
    for (int64_t row = from.row; row < to.row;) {
        const int64_t rest[] = {from.position, B->offsets[row + 1]};
        const bool begun = B->offsets[row] < from.position;
        row_block block = {row,
                           begun ? 1 : (int)dio_min(BLOCK, to.row - row),
                           begun ? rest : B->offsets + row,
                           job->in_place,
                           NULL,
                           ignored};
        for (int64_t i = first_i; i < end_i; i++) {
            const int64_t place = i * T->column_count + row;
            block.sums = dio_value_at(T, place);
            block.found = job->in_place ? ignored : T->present + place;
            entry_count += sum_block(job, &terms, i, &block);
        }
        row += block.count;
    }
    job->entry_count += entry_count;

    if (to.row == B->stored_rows)
        return;
    const int64_t part[] = {dio_max(B->offsets[to.row], from.position), to.position};
    for (int64_t i = 0; i < T->row_count; i++) {
        const int64_t slot = task.number * T->row_count + i;
        sum_block(job, &terms, i,
                  &(row_block){to.row, 1, part, false, job->carries + slot * factors->size,
                               job->carried + slot});
    }
}

static void add_carries(pull_job *job, dio_tasks tasks)
{
    const dio_factors *factors = &job->factors;
    const dio_view *T = &job->T;
    for (int number = 0; number + 1 < tasks.count; number++) {
        const int64_t row = point_at(&factors->B, dio_task_begin(tasks, number + 1)).row;
        for (int64_t i = 0; i < T->row_count; i++) {
            const int64_t slot = number * T->row_count + i, place = i * T->column_count + row;
            if (!job->carried[slot])
                continue;
            const bool fresh = !job->in_place && !T->present[place];
            if (factors->size)
                dio_add_scattered(factors->add, T->values, &(int64_t){2 * place + fresh},
                                  job->carries + slot * factors->size, 1);
            if (fresh)
                T->present[place] = true;
            job->entry_count += fresh;
        }
    }
}

GrB_Info dio_cpu_pull(dio_matrix *T, const dio_matrix *U, const dio_matrix *B,
                      const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    pull_job job = {.in_place = T->format == DIO_FULL && !T->iso};

    DIO_TRY(dio_factors_open(&job.factors, T, U, B, product));
    job.fused = job.factors.B.wide ? NULL : job.factors.fused;
    const int64_t path = B->stored_rows + B->entry_count;
    const double work = (double)U->row_count * (double)path;
    dio_tasks tasks = dio_tasks_for(path, work);
    job.split_U = U->row_count >= tasks.count;
    if (job.split_U) {
        tasks = dio_tasks_for(U->row_count, work);
    } else {
        DIO_TRY(DIO_NEW(job.carries, tasks.count * U->row_count * (int64_t)job.factors.size));
        DIO_TRY(DIO_NEW(job.carried, tasks.count * U->row_count));
    }
    if (job.in_place) {
        DIO_TRY(dio_view_write(&job.T, T, DIO_HOST));
    } else {
        DIO_TRY(dio_matrix_allocate_dense(T, DIO_HOST, DIO_BITMAP));
        job.T = dio_view_of(T, DIO_HOST);
    }
    DIO_TRACE("%s loops", dio_loops_name(job.fused));

    dio_run_tasks(tasks, pull_share, &job);
    if (!job.split_U)
        add_carries(&job, tasks);
    if (!job.in_place)
        T->entry_count = job.entry_count;

cleanup:
    dio_factors_release(&job.factors);
    dio_free(job.carries);
    dio_free(job.carried);
    return info;
}

/* A dense U times the transpose of a compressed B: a dot product with each row of B. */
#include "core/memory.h"
#include "core/trace.h"
#include "cpu/products/products.h"
#include "cpu/products/pull_band.h"
#include "cpu/products/semiring/terms.h"
#include "cpu/support/search.h"

#include <math.h>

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

/* Tasks share out the entries and the rows of B together, as one sequence: the entries of each row,
 * and then a step for its end (Merrill and Garland's merge path). This is a point in it. */
typedef struct {
    int64_t row, position;
} path_point;

typedef struct {
    dio_factors factors;
    const dio_fused_loops *fused;
    dio_view T;
    bool in_place;
    bool split_U; /* tasks share the rows of U, not the path through B */
    bool prefetches;
    dio_row_band band;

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
DIO_VECTORISED static int list_live_rows(int32_t *rows, const dio_factors *factors, int64_t i,
                                         const row_block *block)
{
    const int64_t *offsets = block->offsets;
    const int block_rows = block->count;
    int count = 0;
    if (!factors->mask.exists) {
        /* Mostly no row is empty, which this loop finds out with vector instructions. */
        int64_t empty = 0;
        for (int r = 0; r < block_rows; r++) {
            rows[r] = r;
            empty |= offsets[r + 1] - offsets[r] - 1;
        }
        if (empty >= 0)
            return block_rows;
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

/* Multiplies the entries of the listed rows that lie in `span`. If the rows are not adjacent in B,
 * their entries are first copied end to end. */
static void multiply_rows(dio_terms *terms, int64_t i, const int64_t *offsets, const int32_t *rows,
                          int count, dio_span span)
{
    const dio_view B = terms->factors->B;
    const int32_t *starts = terms->starts;
    const dio_places columns = {i * terms->factors->A.column_count, B.indices, B.wide};
    dio_operand_places step = {.count = starts[count],
                               .x = dio_places_after(columns, span.begin),
                               .y = dio_run_from(span.begin)};
    if (span.end - span.begin == step.count) {
        if (!B.iso)
            dio_prefetch(dio_value_at(&B, span.end), step.count * (int64_t)B.value_size);
        dio_evaluate(&terms->evaluator, terms->products, &step);
        return;
    }
    enum { INDEX_BYTES = DIO_TERM_CAPACITY * 8 + 2 * DIO_SLACK };
    _Static_assert(INDEX_BYTES + DIO_TERM_CAPACITY * DIO_BUILT_IN_SIZE + DIO_SLACK <=
                       DIO_TERM_SPARE_BYTES,
                   "both arrays fit");
    char *indices = terms->spare, *values = indices + INDEX_BYTES;
    const int64_t index_size = B.wide ? 8 : 4, size = B.iso ? 0 : (int64_t)B.value_size;
    const bool may_overrun = span.end + DIO_SLACK <= B.entry_count;
    for (int r = 0; r < count; r++) {
        const int64_t begin = dio_max(offsets[rows[r]], span.begin),
                      length = starts[r + 1] - starts[r];
        dio_copy_row(indices + starts[r] * index_size, (char *)B.indices + begin * index_size,
                     length * index_size, may_overrun);
        if (size)
            dio_copy_row(values + starts[r] * size, B.values + begin * size, length * size,
                         may_overrun);
    }
    step.x.list = indices;
    step.y.base = 0;
    terms->evaluator.y.source.values = size ? values : B.values;
    dio_evaluate(&terms->evaluator, terms->products, &step);
    terms->evaluator.y.source.values = B.values;
}

/* Does what fold_segments does, faster, where rows have about four terms, as in a mesh or a road
 * map. It sums every run of two, three and four adjacent terms, which vectorises. Each row then
 * picks the sum that is its own. */
DIO_VECTORISED static void fold_short_groups(dio_terms *terms, int count)
{
    enum { ROOM = DIO_TERM_CAPACITY, LONGEST = 4 };
    const dio_monoid *add = terms->factors->add;
    const size_t size = terms->factors->size;
    const int32_t *starts = terms->starts;
    _Static_assert(LONGEST * ROOM * 8 <= DIO_TERM_SPARE_BYTES, "the sums of all runs fit");
    char *runs = terms->spare;
    int32_t picks[ROOM], longer = 0;

    memcpy(runs, terms->products, starts[count] * size);
    for (int more = 1; more < LONGEST && more < starts[count]; more++)
        add->op->loop(add->op, &(dio_batch){.count = starts[count] - more,
                                            .z = runs + more * ROOM * size,
                                            .x = runs + (more - 1) * ROOM * size,
                                            .y = runs + more * size});
    for (int r = 0; r < count; r++) {
        const int32_t length = starts[r + 1] - starts[r];
        picks[r] = ((length < LONGEST ? length : LONGEST) - 1) * ROOM + starts[r];
        longer |= length > LONGEST;
    }
    dio_move(terms->group_sums, dio_run_from(0), runs, (dio_places){.list = picks}, count, size);
    for (int r = 0; longer && r < count; r++)
        if (starts[r + 1] - starts[r] > LONGEST)
            add->fold(add, terms->group_sums + r * size, runs + (starts[r] + LONGEST) * size,
                      starts[r + 1] - starts[r] - LONGEST);
}

/* Adds each group's sum to that of its row. If `continues`, the first row already has a sum from
 * the batch before. */
static void add_groups(dio_terms *terms, const row_block *block, const int32_t *rows, int count,
                       bool continues)
{
    const dio_factors *factors = terms->factors;
    const int added = block->accumulate ? count : continues;
    for (int r = 0; r < added; r++)
        terms->targets[r] = rows[r];
    factors->add->fold_scattered(factors->add, block->sums, terms->targets, terms->group_sums,
                                 added);
    const bool adjacent = rows[count - 1] - rows[0] == count - 1;
    dio_move(block->sums,
             adjacent ? dio_run_from(rows[0] + added) : (dio_places){.list = rows + added},
             terms->group_sums, dio_run_from(added), count - added, factors->size);
}

/* Lays listed rows end to end, from the position `begin` in the first, until they have `capacity`
 * terms. Returns how many rows that takes, and sets *length to their terms. */
DIO_VECTORISED static int list_starts(int32_t *starts, int64_t *length, const int64_t *offsets,
                                      const int32_t *rows, int row_count, int64_t begin,
                                      int64_t capacity)
{
    const int64_t *first = offsets + rows[0];
    int count = 0;
    if (rows[row_count - 1] - rows[0] == row_count - 1) {
        count = (int)dio_lower_bound(first, true, 1, row_count, begin + capacity);
        DIO_INVARIANT(count > 0 && count <= row_count);
        for (int r = 0; r < count; r++)
            starts[r] = (int32_t)(first[r] - begin);
        *length = first[count] - begin;
        return count;
    }
    int64_t total = *first - begin;
    do {
        starts[count] = (int32_t)total;
        total += offsets[rows[count] + 1] - offsets[rows[count]];
    } while (++count < row_count && total < capacity);
    *length = total;
    return count;
}

/* For a full U, where every entry of a listed row makes a term. */
static void sum_in_order(dio_terms *terms, int64_t i, const row_block *block, const int32_t *rows,
                         int row_count)
{
    const dio_factors *factors = terms->factors;
    const int64_t *offsets = block->offsets, capacity = DIO_TERM_BATCHES * terms->batch;
    int32_t *starts = terms->starts;
    for (int64_t begin = 0; row_count > 0;) {
        /* The first row may have begun in the batch before, and the last may continue in the
         * next. */
        begin = dio_max(begin, offsets[*rows]);
        const bool continues = begin > offsets[*rows];
        int64_t length;
        const int count = list_starts(starts, &length, offsets, rows, row_count, begin, capacity);
        const int64_t last = rows[count - 1], left = dio_max(length - capacity, 0);
        const dio_span span = {begin, offsets[last + 1] - left};
        starts[0] = 0;
        starts[count] = (int32_t)(length - left);

        multiply_rows(terms, i, offsets, rows, count, span);
        if (!factors->B.wide)
            dio_prefetch((const int32_t *)factors->B.indices + span.end, 4 * starts[count]);
        if (starts[count] <= 4 * count && factors->size <= 8 &&
            factors->add->op->opcode != DIO_USER_OPERATOR)
            fold_short_groups(terms, count);
        else
            factors->add->fold_segments(factors->add, terms->group_sums, terms->products, starts,
                                        count);
        add_groups(terms, block, rows, count, continues);
        const bool unfinished =
            left > 0 && !dio_monoid_is_terminal(factors->add, block->sums + last * factors->size);
        rows += count - unfinished;
        row_count -= count - unfinished;
        begin = span.end;
    }
}

static void sum_generally(dio_terms *terms, int64_t i, const row_block *block, const int32_t *rows,
                          int count)
{
    const dio_factors *factors = terms->factors;

    /* In the masked steps of a search, a sum mostly reaches its terminal value within a few terms.
     * Listing a row's terms bit by bit can stop there; sum_in_order cannot. */
    const bool stops_early = factors->add->terminal && factors->size == 1;
    const bool lists =
        factors->mask.exists && (stops_early || factors->B.value_size > DIO_BUILT_IN_SIZE);
    if (!factors->A.present && !lists && !factors->positional &&
        !dio_factors_need_one_term(factors)) {
        sum_in_order(terms, i, block, rows, count);
        dio_fill(block->found, (dio_places){.list = count < block->count ? rows : NULL},
                 &(uint8_t){1}, count, 1);
        return;
    }
    dio_terms_set_sums(terms, block->sums);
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

/* Whether the fused loop that needs no list of rows can do the block. Where a row is done at its
 * first term, the list pays for itself by letting rows be prefetched. */
static bool takes_all_rows(const pull_job *job, const row_block *block)
{
    const dio_factors *factors = &job->factors;
    return job->fused && !factors->mask.exists && !factors->A.present &&
           !dio_factors_need_one_term(factors) && factors->term != DIO_TERM_K &&
           dio_fused_is_array(factors->x) && dio_fused_is_array(factors->y) &&
           block->offsets[block->count] + DIO_DOT_OVERRUN <= factors->B.entry_count;
}

DIO_VECTORISED static int count_found(const row_block *block)
{
    int count = 0;
    for (int r = 0; r < block->count; r++)
        count += block->found[r];
    return count;
}

/* Returns how many sums there are, unless they are added in place. */
static int sum_block(const pull_job *job, dio_terms *terms, int64_t i, const row_block *block)
{
    const dio_factors *factors = &job->factors;
    const dio_view *U = &factors->A;
    int32_t rows[BLOCK + 1];
    memset(block->found, 0, block->count);
    if (block->offsets[0] == block->offsets[block->count])
        return 0;
    const bool all = takes_all_rows(job, block);
    const int count = all ? block->count : list_live_rows(rows, factors, i, block);
    DIO_INVARIANT(count <= block->count);
    if (job->fused)
        (all ? job->fused->dot_all : job->fused->dot)(&(dio_dots){
            dio_fused_row(factors->x, U, i), factors->y, dio_present_in_row(U, i), block->offsets,
            factors->B.indices, rows, count, false, block->accumulate, block->sums, block->found,
            job->prefetches &&
                block->offsets[block->count] + DIO_DOT_LOOK_AHEAD <= factors->B.entry_count});
    else
        sum_generally(terms, i, block, rows, count);
    return block->accumulate ? 0 : count_found(block);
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
    dio_terms *terms = dio_terms_open(factors, task.thread, NULL);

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
            entry_count += sum_block(job, terms, i, &block);
        }
        row += block.count;
    }
    job->entry_count += entry_count;

    if (to.row == B->stored_rows)
        return;
    const int64_t part[] = {dio_max(B->offsets[to.row], from.position), to.position};
    for (int64_t i = 0; i < T->row_count; i++) {
        const int64_t slot = task.number * T->row_count + i;
        sum_block(job, terms, i,
                  &(row_block){to.row, 1, part, false, job->carries + slot * factors->size,
                               job->carried + slot});
    }
}

/* As pull_share, for the rows of U that are in the band. */
static void pull_band_share(void *context, dio_task task)
{
    pull_job *job = context;
    const dio_view *B = &job->factors.B, *T = &job->T;
    const path_point from = point_at(B, task.begin), to = point_at(B, task.end);
    int64_t begin = from.position, entry_count = 0;
    for (int64_t row = from.row; row < to.row; begin = B->offsets[++row]) {
        const int64_t place = job->band.first * T->column_count + row;
        entry_count += dio_band_pull(&job->band, row, (dio_span){begin, B->offsets[row + 1]},
                                     dio_value_at(T, place), T->present + place, T->column_count);
    }
    job->entry_count += entry_count;
    const int64_t slot = task.number * T->row_count + job->band.first;
    if (to.row < B->stored_rows)
        dio_band_pull(&job->band, to.row, (dio_span){begin, to.position},
                      job->carries + slot * job->factors.size, job->carried + slot, 1);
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

/* Whether B reads a long row of U all over. The entries of a mesh keep near its diagonal, and
 * prefetching for them only takes time. */
static bool reads_at_random(const dio_view *B)
{
    enum { SAMPLES = 32, CACHED_COLUMNS = 1 << 16 };
    if (B->column_count < 4 * CACHED_COLUMNS || B->entry_count < CACHED_COLUMNS)
        return false;
    const double slope = (double)B->column_count / (double)B->row_count;
    int far = 0;
    for (int64_t s = 0; s < SAMPLES; s++) {
        const int64_t p = B->entry_count / SAMPLES * s, i = dio_row_name(B, dio_row_of(B, p));
        far += fabs((double)dio_column_at(B, p) - slope * (double)i) > 0.5 * CACHED_COLUMNS;
    }
    return far > SAMPLES / 2;
}

GrB_Info dio_cpu_pull(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *U,
                      const dio_matrix *B, const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    pull_job job = {.in_place = T->format == DIO_FULL && !T->iso};

    DIO_TRY(dio_factors_open(&job.factors, T, U, B, product));
    job.fused = job.factors.B.wide ? NULL : job.factors.fused;
    const int64_t path = B->stored_rows + B->entry_count;
    if (!job.in_place)
        DIO_TRY(dio_band_open(&job.band, &job.factors));
    const bool in_bands = job.band.loops;
    const double work =
        (double)(in_bands ? dio_min(U->row_count, DIO_BAND_ROWS) : U->row_count) * (double)path;
    dio_tasks tasks = dio_tasks_for(path, work);
    job.split_U = !in_bands && U->row_count >= tasks.count;
    job.prefetches = reads_at_random(&job.factors.B);
    if (job.split_U) {
        tasks = dio_tasks_for(U->row_count, work);
    } else {
        DIO_TRY(DIO_NEW(job.carries, tasks.count * U->row_count * (int64_t)job.factors.size));
        DIO_TRY(DIO_NEW(job.carried, tasks.count * U->row_count));
    }
    DIO_TRY(dio_terms_reserve(&job.factors, tasks.threads));
    if (job.in_place) {
        DIO_TRY(dio_view_write(&job.T, T, DIO_HOST));
    } else {
        DIO_TRY(dio_matrix_allocate_dense(T, DIO_HOST, DIO_BITMAP));
        job.T = dio_view_of(T, DIO_HOST);
    }
    DIO_TRACE("%s%s loops", in_bands ? "in bands, " : "", dio_loops_name(job.fused));

    for (int64_t first = 0; in_bands && first < U->row_count; first += DIO_BAND_ROWS) {
        dio_band_load(&job.band, first);
        dio_run_tasks(tasks, pull_band_share, &job);
    }
    if (!in_bands)
        dio_run_tasks(tasks, pull_share, &job);
    if (!job.split_U)
        add_carries(&job, tasks);
    if (!job.in_place)
        T->entry_count = job.entry_count;

cleanup:
    dio_factors_release(&job.factors);
    dio_band_release(&job.band);
    dio_free(job.carries);
    dio_free(job.carried);
    return info;
}

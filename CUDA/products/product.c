/* The product of two compressed matrices, row by row: count, scan, fill.
 *
 * A row's method depends on its terms. A thread merges a short row, and a warp sorts a longer one.
 * A block ranks a middling row in shared memory, and marks a long one in a bitmap. What suits none
 * of these is sorted in full. */
#include "core/trace.h"
#include "products/factors.h"
#include "products/product_arguments.h"

typedef struct {
    dio_variant variant;
    const dio_matrix *T;
    dio_module *merging, *sorting, *ranking, *marking;
    dio_gpu_factors factors;
    int64_t *offsets;
    row_census census;
    const int64_t *listed_rows; /* by bin */
    int merged_terms;           /* the most of a short row */
    int window;                 /* how many columns a bitmap covers */
} product_job;

/* ---- Shared memory ---- */

/* For each term a node of the trie, and later a column and a value. */
static size_t ranking_bytes(const dio_matrix *T, int bin)
{
    const size_t entry = dio_index_size(T) + (T->iso ? 0 : T->type->size);
    return (size_t)(DIO_WARP << bin) * TERMS_PER_THREAD * (size_t)dio_max((int64_t)entry, 6);
}

/* For each unit of a window its bits and their rank, after the list of B's rows in hand. */
static size_t marking_bytes(int window)
{
    return MOST_THREADS * (sizeof(int64_t) + sizeof(int)) +
           window / WINDOW_UNIT * (WINDOW_UNIT / 8 + sizeof(int));
}

static size_t spare_shared_bytes(dio_gpu *gpu)
{
    enum { STATIC_BYTES = 1024 };
    return gpu->chip.shared_bytes - STATIC_BYTES;
}

static int window_for(dio_gpu *gpu, int64_t column_count)
{
    const int64_t most_units = (int64_t)((spare_shared_bytes(gpu) - marking_bytes(0)) /
                                         (marking_bytes(WINDOW_UNIT) - marking_bytes(0)));
    const int64_t units = dio_divide_up(column_count, WINDOW_UNIT);
    return (int)dio_divide_up(units, dio_divide_up(units, most_units)) * WINDOW_UNIT;
}

static int64_t window_count(const product_job *job)
{
    return dio_divide_up(job->T->column_count, job->window);
}

/* ---- The choice of method ---- */

static bool suits_rows(dio_gpu *gpu, const dio_matrix *T, const dio_matrix *A)
{
    enum { LONG_ROW = 4096 };
    const size_t size = T->iso ? 1 : T->type->size;
    const bool few_long_rows =
        A->stored_rows < gpu->chip.multiprocessors && A->entry_count / A->stored_rows > LONG_ROW;
    return T->row_count > 1 && size <= MOST_VALUE_SIZE && (size & (size - 1)) == 0 &&
           !few_long_rows;
}

/* A warp that merges takes as long for one row as for 32. So threads merge only if most rows are
 * likely to be short. */
static int most_merged_terms(const dio_matrix *A, const dio_matrix *B)
{
    enum { MOST = 64, MOST_ON_AVERAGE = 32 };
    const double mean = (double)A->entry_count / (double)A->stored_rows * (double)B->entry_count /
                        (double)B->stored_rows;
    return mean <= MOST_ON_AVERAGE ? MOST : 0;
}

/* How many rows warps sort. A key holds a column and the number of a term. */
static int64_t warp_rows(const product_job *job)
{
    return job->T->column_count <= INT64_MAX / WARP_TERMS ? job->census.rows[0] : 0;
}

static bool suits_blocks(const product_job *job)
{
    /* A window costs about as much as sorting so many terms. A block does FEW_TERMS in the time
     * that the chip takes to start sorting, and works at an eighth of its speed. */
    enum { TERMS_PER_WINDOW = 1024, FEW_TERMS = 1 << 19, LEAST_SHARES = 8 };
    const row_census *census = &job->census;
    const int64_t windows = dio_saturated_product(census->rows[LONG_BIN], window_count(job));
    return (job->T->iso || !dio_options.repeatable) &&
           windows <= (census->terms + FEW_TERMS) / TERMS_PER_WINDOW &&
           census->most_work <= FEW_TERMS + census->terms / LEAST_SHARES;
}

/* Counting a vast result takes seconds, so first there must be room for the least of it. */
static GrB_Info check_room(const product_job *job)
{
    dio_buffer *room = NULL;
    if (job->census.least_entries > INT32_MAX)
        DIO_CHECK(
            dio_buffer_new(&room, DIO_DEVICE, job->census.least_entries, dio_index_size(job->T)));
    dio_buffer_release(room);
    return GrB_SUCCESS;
}

/* ---- Launches ---- */

static int64_t merging_blocks(const product_job *job)
{
    return dio_divide_up(job->factors.A.stored_rows, MERGING_THREADS);
}

static GrB_Info count_short_rows(dio_gpu *gpu, product_job *job)
{
    /* A long row looks up each of its entries for each window, at the cost of so many terms. */
    enum { TERMS_PER_LOOK_UP = 10, MOST_WINDOWS = 1 << 16 };
    const int64_t entry_work = TERMS_PER_LOOK_UP * dio_min(window_count(job), MOST_WINDOWS);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    int sorting_bins = LONG_BIN;
    while (ranking_bytes(job->T, sorting_bins - 1) > spare_shared_bytes(gpu))
        sorting_bins--;
    DIO_CHECK(DIO_LAUNCH(job->merging, "count_short_rows", merging_blocks(job), MERGING_THREADS, 0,
                         &job->offsets, &job->factors, &job->merged_terms, &sorting_bins,
                         &entry_work, &mailbox));
    return dio_mailbox_read(gpu, mailbox, &job->census, sizeof job->census);
}

static GrB_Info list_other_rows(dio_gpu *gpu, dio_buffer **list, product_job *job, int64_t count)
{
    DIO_CHECK(dio_buffer_new(list, DIO_DEVICE, BIN_COUNT + count, sizeof(int64_t)));
    int64_t *lengths = dio_on_device(*list);
    job->listed_rows = lengths + BIN_COUNT;
    DIO_CHECK(dio_device_fill(gpu, lengths, 0, BIN_COUNT * sizeof *lengths));
    return DIO_LAUNCH(job->merging, "list_other_rows", merging_blocks(job), MERGING_THREADS, 0,
                      &job->listed_rows, &lengths, &job->offsets, &job->factors.A.stored_rows,
                      &job->census);
}

static GrB_Info load(dio_gpu *gpu, dio_module **module, product_job *job, const char *file)
{
    job->variant.file = file;
    return *module ? GrB_SUCCESS : dio_module_load(gpu, module, &job->variant);
}

static GrB_Info multiply_by_warps(dio_gpu *gpu, product_job *job, const dio_gpu_matrix *target)
{
    enum { WARPS_PER_MULTIPROCESSOR = 256 };
    const int64_t count = warp_rows(job);
    const int share = (int)dio_min(
        dio_divide_up(count, WARPS_PER_MULTIPROCESSOR * (int64_t)gpu->chip.multiprocessors),
        DIO_WARP);
    if (!job->sorting) {
        dio_variant variant = job->variant;
        variant.file = "product_warp.cu";
        dio_variant_number(&variant, "WIDE_KEYS", job->T->column_count > NARROW_KEY_COLUMNS);
        DIO_CHECK(dio_module_load(gpu, &job->sorting, &variant));
    }
    return DIO_LAUNCH(job->sorting, target->indices ? "fill_rows" : "count_rows",
                      dio_divide_up(count, (int64_t)share * ROW_WARPS), ROW_THREADS, 0, target,
                      &job->factors, &job->listed_rows, &count, &share);
}

/* Counts the listed rows or, once T has its arrays, fills them. */
static GrB_Info multiply_other_rows(dio_gpu *gpu, product_job *job)
{
    const dio_gpu_matrix target = dio_gpu_output(job->T);
    const int64_t *rows = job->listed_rows;
    const bool fills = job->T->indices != NULL;

    if (warp_rows(job) > 0)
        DIO_CHECK(multiply_by_warps(gpu, job, &target));
    for (int bin = 0; bin < LONG_BIN; rows += job->census.rows[bin++]) {
        if (job->census.rows[bin] == (bin == 0 ? warp_rows(job) : 0))
            continue;
        DIO_CHECK(load(gpu, &job->ranking, job, "product_trie.cu"));
        DIO_CHECK(DIO_LAUNCH(job->ranking, fills ? "fill_rows" : "count_rows",
                             job->census.rows[bin], DIO_WARP << bin, ranking_bytes(job->T, bin),
                             &target, &job->factors, &rows));
    }
    if (job->census.rows[LONG_BIN] == 0)
        return GrB_SUCCESS;
    DIO_CHECK(load(gpu, &job->marking, job, "product_bitmap.cu"));
    return DIO_LAUNCH(job->marking, fills ? "fill_rows" : "count_rows", job->census.rows[LONG_BIN],
                      MOST_THREADS, marking_bytes(job->window), &target, &job->factors, &rows,
                      &job->window);
}

/* DIO_OVER_BUDGET if the rows turn out not to suit. */
static GrB_Info multiply_by_rows(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                 const dio_matrix *B, const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    product_job job = {.variant = dio_variant_of("product_merge.cu"),
                       .T = T,
                       .merged_terms = most_merged_terms(A, B),
                       .window = window_for(gpu, T->column_count)};
    dio_buffer *list = NULL;
    int64_t other_rows = 0, entry_count = 0;

    dio_variant_number(&job.variant, "WAYS", A->entry_count <= 4 * A->stored_rows ? 4 : 8);
    DIO_TRY(dio_gpu_factors_load(gpu, &job.factors, &job.merging, &job.variant, T, A, B, product,
                                 false));
    DIO_TRY(dio_gpu_allocate_rows_like(T, A));
    job.offsets = dio_on_device(T->offsets);
    DIO_TRY(count_short_rows(gpu, &job));
    if (!product->mask.matrix)
        DIO_TRY(check_room(&job));

    for (int bin = 0; bin < BIN_COUNT; bin++)
        other_rows += job.census.rows[bin];
    if (other_rows > 0) {
        DIO_TRY(other_rows == warp_rows(&job) || suits_blocks(&job) ? GrB_SUCCESS
                                                                    : DIO_OVER_BUDGET);
        DIO_TRY(list_other_rows(gpu, &list, &job, other_rows));
        DIO_TRY(multiply_other_rows(gpu, &job));
    }
    DIO_TRACE("%lld rows by warps, %lld by blocks, %lld of them long", (long long)warp_rows(&job),
              (long long)(other_rows - warp_rows(&job)), (long long)job.census.rows[LONG_BIN]);
    DIO_TRY(dio_exclusive_sum(gpu, job.offsets, T->stored_rows, &entry_count));
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE, entry_count));

    /* The short rows come first: they may write over the others. */
    const dio_gpu_matrix target = dio_gpu_output(T);
    if (job.merged_terms > 0)
        DIO_TRY(DIO_LAUNCH(job.merging, "fill_short_rows", merging_blocks(&job), MERGING_THREADS, 0,
                           &target, &job.factors, &job.merged_terms));
    if (other_rows > 0)
        DIO_TRY(multiply_other_rows(gpu, &job));

cleanup:
    dio_buffer_release(list);
    return info;
}

GrB_Info dio_gpu_product(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                         const dio_matrix *B, const dio_product *product)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    if (suits_rows(gpu, T, A)) {
        dio_matrix result = dio_matrix_share(T);
        const GrB_Info info = multiply_by_rows(gpu, &result, A, B, product);
        if (info != DIO_OVER_BUDGET) {
            dio_matrix_move(T, &result);
            return info;
        }
        dio_matrix_release(&result);
    }
    return dio_gpu_sorted_product(gpu, T, A, B, product);
}

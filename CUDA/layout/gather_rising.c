/* Taking rows of a compressed matrix, and of each a part that keeps its order. */
#include "common/marks.h"

#include "core/trace.h"
#include "layout/gather_arguments.h"

typedef struct {
    dio_matrix *T;
    const dio_matrix *A;
    int method;
    dio_module *module;
    dio_buffer *table;
    dio_gpu_matrix source;
    gather_rows rows;
    gather_columns columns;
} gathering;

static GrB_Info tabulate(dio_gpu *gpu, gathering *work)
{
    DIO_CHECK(dio_buffer_new(&work->table, DIO_DEVICE, work->A->column_count / 32 + 1,
                             sizeof(gather_column_group)));
    work->columns.table = dio_on_device(work->table);
    DIO_CHECK(dio_device_fill(gpu, work->columns.table, 0, work->table->bytes));
    return DIO_LAUNCH(work->module, "tabulate", dio_blocks_for_threads(work->columns.list.count),
                      DIO_THREADS, 0, &work->columns);
}

/* It leaves about one item to search if they are evenly spread. */
static GrB_Info write_directory(gathering *work)
{
    const int64_t width = work->A->column_count;
    const int bits = dio_bits_below(dio_min(work->columns.list.count, work->A->entry_count));
    work->columns.shift = dio_max(dio_bits_below(width) - bits, 0);
    const int64_t length = (width >> work->columns.shift) + 2;
    DIO_CHECK(dio_buffer_new(&work->table, DIO_DEVICE, length, sizeof(int64_t)));
    work->columns.directory = dio_on_device(work->table);
    return DIO_LAUNCH(work->module, "write_directory", dio_blocks_for_threads(length), DIO_THREADS,
                      0, &work->columns, &length);
}

static GrB_Info load(dio_gpu *gpu, gathering *work, const char *file)
{
    dio_variant variant = dio_variant_of(file);
    dio_variant_matrix(&variant, "Target", work->T);
    dio_variant_matrix(&variant, "Source", work->A);
    dio_variant_number(&variant, "METHOD", work->method);
    DIO_CHECK(dio_module_load(gpu, &work->module, &variant));
    if (!work->columns.list.items || work->table)
        return GrB_SUCCESS;
    return work->method == TABULATED ? tabulate(gpu, work) : write_directory(work);
}

static GrB_Info open_chain(dio_gpu *gpu, dio_gpu_chain *chain, dio_buffer **words, int64_t blocks)
{
    DIO_CHECK(dio_buffer_new(words, DIO_DEVICE, blocks + 1, sizeof(int64_t)));
    *chain = (dio_gpu_chain){dio_on_device(*words), dio_mailbox_open(gpu)};
    return dio_device_fill(gpu, chain->words, 0, (size_t)(blocks + 1) * sizeof(int64_t));
}

/* Returns DIO_OVER_BUDGET, with T as it was, if some rows turn out to be long. */
static GrB_Info gather_short_rows(dio_gpu *gpu, gathering *work, bool rows_repeat)
{
    /* More than a device holds, and yet no sum over the blocks of 2^31 rows overflows. */
    const int64_t too_many = (int64_t)1 << 39;
    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = dio_matrix_share(work->T);
    const int64_t blocks = T.row_count / BLOCK_ROWS + 1;
    const int64_t room =
        dio_min(blocks * MOST_ENTRIES, rows_repeat ? INT64_MAX : work->A->entry_count);
    dio_buffer *words = NULL;
    dio_gpu_chain chain;
    int64_t count;
    DIO_TRY(load(gpu, work, "gather_short_rows.cu"));
    DIO_TRY(dio_matrix_allocate_rows(&T, DIO_DEVICE, DIO_SPARSE, T.row_count));
    DIO_TRY(dio_matrix_allocate_entries(&T, DIO_DEVICE, room));
    DIO_TRY(open_chain(gpu, &chain, &words, blocks));
    const dio_gpu_matrix target = dio_gpu_output(&T);
    DIO_TRY(DIO_LAUNCH(work->module, "move", blocks, CHAINED_THREADS, 0, &target, &work->source,
                       &work->rows, &work->columns, &chain, &too_many));
    DIO_TRY(dio_mailbox_read(gpu, chain.mailbox, &count, sizeof count));
    DIO_TRY(count < too_many ? GrB_SUCCESS : DIO_OVER_BUDGET);

    DIO_TRACE("short rows");
    dio_matrix_trim(&T, count);
    dio_matrix_move(work->T, &T);
cleanup:
    dio_matrix_release(&T);
    dio_buffer_release(words);
    return info;
}

static GrB_Info copy(const gathering *work, const dio_matrix *candidates,
                     const gather_candidates *rows)
{
    dio_matrix *T = work->T;
    DIO_CHECK(dio_matrix_allocate_entries(T, DIO_DEVICE, candidates->entry_count));
    if (T->row_count == 1)
        DIO_CHECK(dio_matrix_close_row(T));
    else
        dio_matrix_share_rows(T, candidates);
    const dio_gpu_matrix target = dio_gpu_output(T);
    return DIO_LAUNCH(work->module, "copy", dio_blocks_for_tiles(T->entry_count), DIO_THREADS, 0,
                      &target, &work->source, rows, &work->columns);
}

/* The result is allocated for all candidates and trimmed afterwards, which saves a counting pass.
 */
static GrB_Info copy_listed(dio_gpu *gpu, const gathering *work, const dio_matrix *candidates,
                            const gather_candidates *rows)
{
    GrB_Info info = GrB_SUCCESS;
    dio_marks marks = {0};
    dio_matrix *T = work->T;
    const int64_t blocks = candidates->entry_count / (CHAINED_THREADS * DIO_ITEMS) + 1;
    dio_buffer *words = NULL;
    dio_gpu_chain chain;
    int64_t count;
    DIO_TRY(dio_marks_new(&marks, candidates->entry_count));
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE, candidates->entry_count));
    DIO_TRY(open_chain(gpu, &chain, &words, blocks));
    const dio_gpu_matrix target = dio_gpu_output(T);
    DIO_TRY(DIO_LAUNCH(work->module, "copy_listed", blocks, CHAINED_THREADS, 0, &target,
                       &work->source, rows, &work->columns, &marks.argument, &chain));
    DIO_TRY(dio_mailbox_read(gpu, chain.mailbox, &count, sizeof count));
    dio_matrix_trim(T, count);
    DIO_TRY(dio_marks_rebuild_rows(gpu, T, candidates, &marks));
cleanup:
    dio_marks_release(&marks);
    dio_buffer_release(words);
    return info;
}

static GrB_Info gather_any_rows(dio_gpu *gpu, gathering *work)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t row_count = work->T->row_count;
    dio_matrix candidates = dio_matrix_shape(work->A->type, row_count, work->T->column_count);
    dio_buffer *starts = NULL;
    DIO_TRY(load(gpu, work, "gather.cu"));
    DIO_TRY(dio_matrix_allocate_rows(&candidates, DIO_DEVICE, DIO_SPARSE, row_count));
    DIO_TRY(dio_buffer_new(&starts, DIO_DEVICE, row_count, sizeof(int64_t)));
    gather_candidates rows = {dio_on_device(candidates.offsets), dio_on_device(starts), NULL,
                              row_count};
    DIO_TRY(DIO_LAUNCH(work->module, "measure_rows", dio_blocks_for_threads(row_count), DIO_THREADS,
                       0, &rows, &work->source, &work->rows));
    DIO_TRY(dio_exclusive_sum(gpu, rows.offsets, row_count, &candidates.entry_count));
    DIO_TRY(dio_gpu_tile_rows(gpu, &rows.tile_rows, candidates.offsets, row_count,
                              candidates.entry_count));
    DIO_TRY(work->method == CONTIGUOUS ? copy(work, &candidates, &rows)
                                       : copy_listed(gpu, work, &candidates, &rows));
cleanup:
    dio_matrix_release(&candidates);
    dio_buffer_release(starts);
    return info;
}

static GrB_Info gather(dio_gpu *gpu, gathering *work, const dio_list *rows, const dio_list *columns)
{
    enum { SHORT_ROW = 6 }; /* on average */
    GrB_Info info = DIO_OVER_BUDGET;
    const dio_matrix *A = work->A;
    work->T->format = DIO_SPARSE;
    DIO_CHECK(dio_gpu_input(&work->source, A));
    DIO_CHECK(dio_gpu_input_list(&work->rows.list, rows));
    DIO_CHECK(dio_gpu_input_list(&work->columns.list, columns));
    if (A->entry_count / SHORT_ROW < A->stored_rows && rows->count > 1 && rows->count < INT32_MAX)
        info = gather_short_rows(gpu, work, !rows->rising && (rows->items || rows->step == 0));
    if (info == DIO_OVER_BUDGET)
        info = gather_any_rows(gpu, work);
    dio_buffer_release(work->table);
    return info;
}

GrB_Info dio_gpu_gather_rising(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                               const dio_list *rows, const dio_list *columns)
{
    enum { COLUMNS_PER_ENTRY = 32 }; /* for which a table costs no more than a pass over A */
    gathering work = {.T = T, .A = A, .rows.high = A->column_count};
    if (columns->items) {
        const bool affordable = A->column_count / COLUMNS_PER_ENTRY < A->entry_count;
        work.method = affordable && columns->count <= UINT32_MAX ? TABULATED : SEARCHED;
    } else {
        work.method = columns->step == 1 ? CONTIGUOUS : STRIDED;
        work.rows.low = columns->start;
        work.rows.high = dio_list_item(columns, columns->count - 1);
    }
    return gather(gpu, &work, rows, columns);
}

GrB_Info dio_gpu_select_band(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, dio_band band)
{
    const bool hypersparse = A->format == DIO_HYPERSPARSE && A->row_count > 1;
    const dio_list rows = {.count = hypersparse ? A->stored_rows : A->row_count,
                           .step = 1,
                           .items = hypersparse ? A->row_names : NULL,
                           .wide = true,
                           .rising = true};
    const dio_list columns = dio_range(0, A->column_count);
    gathering work = {
        .T = T, .A = A, .rows = {.low = band.low, .high = band.high, .slope = band.row_weight}};
    T->row_count = T->stored_rows = rows.count; /* until they get A's names */
    DIO_CHECK(gather(gpu, &work, &rows, &columns));
    T->row_count = A->row_count;
    T->format = hypersparse ? DIO_HYPERSPARSE : DIO_SPARSE;
    T->row_names = dio_buffer_share(rows.items);
    return GrB_SUCCESS;
}

/* Stream compaction: a bit for each slot of a matrix says whether it is kept, and counting the bits
 * before a slot gives its place in the result. */
#include "cpu/entrywise/keep.h"

#include "core/memory.h"
#include "cpu/kernels.h"
#include "cpu/support/locate.h"

/* A dense matrix that keeps one slot in this many stays a bitmap. The default settings would switch
 * formats at one in 50. */
enum { PLACES_PER_BITMAP_ENTRY = 32 };

GrB_Info dio_keep_open(dio_keep *keep, int64_t slot_count)
{
    /* One more word, which is clear, lets dio_kept_before take the slot past the last. */
    const int64_t words = dio_divide_up(slot_count, DIO_BATCH) * DIO_FLAG_WORDS;
    keep->word_count = words;
    keep->ranks = keep->room;
    if (words > DIO_FLAG_WORDS)
        DIO_CHECK(DIO_NEW(keep->ranks, 2 * (words + 1)));
    keep->bits = (uint64_t *)keep->ranks + words + 1;
    keep->bits[words] = 0;
    return GrB_SUCCESS;
}

DIO_VECTORISED static void count_words(void *context, dio_task task)
{
    const dio_keep *keep = context;
    const uint64_t *bits = keep->bits;
    int64_t *ranks = keep->ranks;
    for (int64_t w = task.begin; w < task.end; w++)
        ranks[w] = dio_count_bits(bits[w]);
}

void dio_keep_count(dio_keep *keep)
{
    dio_run_items(keep->word_count, count_words, keep);
    keep->kept_count = dio_prefix_sum(keep->ranks, keep->word_count);
}

void dio_keep_release(dio_keep *keep)
{
    if (keep->ranks != keep->room)
        dio_free(keep->ranks);
}

typedef struct {
    const dio_keep *keep;
    const int64_t *offsets;
    int64_t width;
    int64_t *ranked;
} rank_job;

DIO_VECTORISED static void rank_offsets(void *context, dio_task task)
{
    const rank_job job = *(const rank_job *)context;
    const dio_keep keep = {.bits = job.keep->bits, .ranks = job.keep->ranks};
    for (int64_t k = task.begin; k < task.end; k++)
        job.ranked[k] = dio_kept_before(&keep, job.offsets ? job.offsets[k] : k * job.width);
}

void dio_keep_offsets(const dio_view *T, const dio_keep *keep, const int64_t *offsets,
                      int64_t width)
{
    dio_run_items(T->stored_rows + 1, rank_offsets, &(rank_job){keep, offsets, width, T->offsets});
}

typedef struct {
    const dio_keep *keep;
    dio_view A, T;
    bool moves_values;
} keep_job;

static void store_columns(const keep_job *job, int64_t target, dio_places places, int64_t count)
{
    int64_t rows[DIO_BATCH], columns[DIO_BATCH];
    dio_coordinates(rows, columns, &job->A, places, count);
    dio_store_columns(&job->T, target, columns, count);
}

static void compact(void *context, dio_task task)
{
    const keep_job *job = context;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH) {
        const int64_t *ranks = job->keep->ranks + begin / 64;
        if (ranks[0] == ranks[DIO_FLAG_WORDS])
            continue;
        dio_selection kept;
        dio_select_flagged(&kept, *dio_keep_batch(job->keep, begin));
        const dio_places to = dio_run_from(ranks[0]), from = dio_selected_from(&kept, begin);
        if (job->A.indices)
            dio_move(job->T.indices, to, job->A.indices, from, kept.count, job->A.wide ? 8 : 4);
        else
            store_columns(job, to.base, from, kept.count);
        if (job->moves_values)
            dio_move(job->T.values, to, job->A.values, from, kept.count, job->A.value_size);
    }
}

GrB_Info dio_keep_compress(dio_matrix *T, const dio_matrix *A, const dio_keep *keep)
{
    const int64_t slot_count = dio_slot_count(A);
    if (keep->kept_count == slot_count) {
        dio_cpu_share_values(T, A);
        if (!dio_is_dense(A)) {
            dio_matrix_share_structure(T, A);
            return GrB_SUCCESS;
        }
    }
    keep_job job = {
        .keep = keep, .A = dio_view_of(A, DIO_HOST), .moves_values = !T->iso && !T->values};
    DIO_CHECK(dio_cpu_allocate_rows_like(T, A));
    T->entry_count = keep->kept_count;
    DIO_CHECK(dio_buffer_new(&T->indices, DIO_HOST, T->entry_count, dio_index_size(T)));
    if (job.moves_values)
        DIO_CHECK(dio_matrix_allocate_values(T, DIO_HOST));
    job.T = dio_view_of(T, DIO_HOST);

    dio_keep_offsets(&job.T, keep, job.A.offsets, A->column_count);
    dio_run_tasks(
        dio_tasks_in_batches(slot_count, (double)T->entry_count + (double)keep->word_count),
        compact, &job);
    return GrB_SUCCESS;
}

static void store_presence(void *context, dio_task task)
{
    const keep_job *job = context;
    for (int64_t begin = task.begin; begin < task.end; begin += DIO_BATCH)
        dio_flags_store(job->T.present + begin, *dio_keep_batch(job->keep, begin),
                        dio_batch_from(begin, task));
}

GrB_Info dio_keep_entries(dio_matrix *T, const dio_matrix *A, const dio_keep *keep)
{
    const int64_t slot_count = dio_slot_count(A);
    if (!dio_is_dense(A) || keep->kept_count < slot_count / PLACES_PER_BITMAP_ENTRY)
        return dio_keep_compress(T, A, keep);

    dio_cpu_share_values(T, A);
    DIO_CHECK(dio_cpu_allocate_bitmap(T, keep->kept_count));
    dio_run_tasks(dio_tasks_in_batches(slot_count, (double)slot_count / 4), store_presence,
                  &(keep_job){.keep = keep, .T = dio_view_of(T, DIO_HOST)});
    return GrB_SUCCESS;
}

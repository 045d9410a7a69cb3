/* The general product: expand every term, sort them, and fold those of each place (Dalton, Olson
 * and Bell, "Optimizing sparse matrix-matrix multiplication for the GPU", 2015). */
#include "core/memory.h"
#include "core/trace.h"
#include "products/factors.h"
#include "products/product_sorted_arguments.h"
#include "tuples/tuples.h"

typedef struct {
    dio_matrix *T;
    const dio_product *product;
    dio_module *module;
    dio_gpu_factors factors;
    const int64_t *terms_before; /* each entry of A */
    const int64_t *tile_entries;
    int64_t term_count;

    dio_matrix *pieces; /* the indices and values that each batch gave */
    int64_t piece_count, entry_count;
} sorted_job;

/* A term takes some 50 bytes of workspace. One row may have more terms than this, but never more
 * than B has entries. */
static int64_t terms_per_batch(void)
{
    enum { MOST = 1 << 25, FEWEST = 1 << 10, CAP_BYTES_PER_TERM = 256 };
    const int64_t cap = dio_options.device_memory;
    return cap ? dio_min(dio_max(cap / CAP_BYTES_PER_TERM, FEWEST), MOST) : MOST;
}

static GrB_Info advance(dio_gpu *gpu, term_batch *rows, const sorted_job *job)
{
    const int64_t limit = terms_per_batch();
    *rows =
        (term_batch){rows->end_row, job->factors.A.stored_rows, rows->end_term, job->term_count};
    if (rows->end_term - rows->first_term <= limit)
        return GrB_SUCCESS;
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(DIO_LAUNCH(job->module, "shorten_batch", 1, 1, 0, &job->factors, &job->terms_before,
                         rows, &limit, &mailbox));
    return dio_mailbox_read(gpu, mailbox, rows, sizeof *rows);
}

static GrB_Info multiply_batch(dio_gpu *gpu, dio_matrix *piece, const sorted_job *job,
                               term_batch rows)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix M = dio_gpu_mask_matrix(job->product->mask);
    const bool masked = job->product->mask.complemented || M.format != DIO_FULL || !M.iso;
    const int64_t row_count = rows.end_row - rows.first_row;
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    dio_gpu_tuples terms = dio_gpu_tuples_for(job->T, rows.end_term - rows.first_term);

    /* Terms that the mask refuses go to one more row, and are cut off once they are sorted. */
    terms.row_bits = dio_bits_below(row_count + masked);
    DIO_TRY(dio_gpu_tuples_allocate(&terms));
    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(&terms);
    DIO_TRY(DIO_LAUNCH(job->module, "expand", dio_blocks_for_tiles(view.count), DIO_THREADS, 0,
                       &view, &job->factors, &job->terms_before, &job->tile_entries, &rows,
                       &mailbox));
    DIO_TRY(dio_gpu_tuples_sort(gpu, &terms, 0));
    if (masked)
        DIO_TRY(dio_mailbox_read(gpu, mailbox, &terms.count, sizeof terms.count));
    DIO_TRY(dio_gpu_tuples_combine(gpu, &terms, (dio_function){.op = job->product->add->op}));

    int64_t *offsets = job->T->row_count == 1 ? NULL : dio_on_device(job->T->offsets);
    DIO_TRY(dio_gpu_tuples_unpack(gpu, piece, &terms, offsets ? offsets + rows.first_row : NULL,
                                  row_count, job->entry_count));

cleanup:
    dio_gpu_tuples_release(&terms);
    return info;
}

static GrB_Info add_piece(dio_gpu *gpu, sorted_job *job, term_batch rows)
{
    dio_matrix *pieces = job->pieces ? dio_realloc(job->pieces, job->piece_count,
                                                   job->piece_count + 1, sizeof *pieces)
                                     : dio_malloc(1, sizeof *pieces);
    DIO_CHECK(dio_allocated(pieces));
    job->pieces = pieces;

    dio_matrix *piece = &pieces[job->piece_count++];
    *piece = dio_matrix_shape(job->T->type, 1, job->T->column_count);
    piece->iso = job->T->iso;
    DIO_CHECK(multiply_batch(gpu, piece, job, rows));
    job->entry_count += piece->entry_count;
    return GrB_SUCCESS;
}

static GrB_Info copy_part(dio_gpu *gpu, dio_buffer *whole, int64_t start, const dio_buffer *part,
                          int64_t count, size_t size)
{
    if (!part || count == 0)
        return GrB_SUCCESS;
    return gpu->device.copy(&gpu->device, (char *)dio_on_device(whole) + start * size,
                            dio_on_device(part), count * size);
}

static GrB_Info join_pieces(dio_gpu *gpu, dio_matrix *T, sorted_job *job)
{
    if (job->piece_count == 1) {
        dio_matrix *piece = job->pieces;
        T->indices = piece->indices;
        T->values = T->iso ? T->values : piece->values;
        piece->indices = piece->values = NULL;
        dio_matrix_trim(T, job->entry_count);
        return GrB_SUCCESS;
    }
    DIO_CHECK(dio_matrix_allocate_entries(T, DIO_DEVICE, job->entry_count));
    int64_t start = 0;
    for (const dio_matrix *piece = job->pieces; piece < job->pieces + job->piece_count; piece++) {
        DIO_CHECK(copy_part(gpu, T->indices, start, piece->indices, piece->entry_count,
                            dio_index_size(T)));
        DIO_CHECK(
            copy_part(gpu, T->values, start, piece->values, piece->entry_count, T->type->size));
        start += piece->entry_count;
    }
    return GrB_SUCCESS;
}

GrB_Info dio_gpu_sorted_product(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                const dio_matrix *B, const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    dio_variant variant = dio_variant_of("product_sorted.cu");
    sorted_job job = {.T = T, .product = product};
    dio_buffer *counts = NULL;

    DIO_TRY(dio_gpu_factors_load(gpu, &job.factors, &job.module, &variant, T, A, B, product, true));
    DIO_TRY(dio_buffer_new(&counts, DIO_DEVICE, A->entry_count + 1, sizeof(int64_t)));
    job.terms_before = dio_on_device(counts);
    DIO_TRY(DIO_LAUNCH(job.module, "count_terms", dio_blocks_for_tiles(A->entry_count), DIO_THREADS,
                       0, &job.terms_before, &job.factors));
    DIO_TRY(dio_exclusive_sum(gpu, dio_on_device(counts), A->entry_count, &job.term_count));
    if (job.term_count == 0) {
        info = dio_matrix_make_empty(T);
        goto cleanup;
    }
    if (job.term_count <= terms_per_batch())
        DIO_TRY(dio_gpu_tile_rows(gpu, &job.tile_entries, counts, A->entry_count, job.term_count));

    if (T->row_count > 1)
        DIO_TRY(dio_gpu_allocate_rows_like(T, A));
    for (term_batch rows = {0}; rows.end_term < job.term_count;) {
        DIO_TRY(advance(gpu, &rows, &job));
        DIO_TRY(add_piece(gpu, &job, rows));
    }
    DIO_TRACE("sorted %lld terms in %lld batches", (long long)job.term_count,
              (long long)job.piece_count);
    DIO_TRY(join_pieces(gpu, T, &job));
    if (T->row_count == 1)
        DIO_TRY(dio_matrix_close_row(T));

cleanup:
    for (int64_t k = 0; k < job.piece_count; k++)
        dio_matrix_release(&job.pieces[k]);
    dio_free(job.pieces);
    dio_buffer_release(counts);
    return info;
}

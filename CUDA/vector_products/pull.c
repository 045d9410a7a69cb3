/* Dense vectors times the transpose of a matrix: a sum along each of its rows. */
#include "vector_products/pull_caches.h"

#include "core/trace.h"

typedef struct {
    dio_matrix *T;
    const dio_matrix *U, *B;
    const dio_product *product;
    bool in_place;
    dio_variant variant;
    dio_module *module;
    pull_output output;
    dio_gpu_matrix left, right;
} pulling;

static GrB_Info load_operands(dio_gpu *gpu, pulling *work)
{
    const dio_matrix M = dio_gpu_mask_matrix(work->product->mask);
    DIO_CHECK(dio_gpu_input(&work->output.mask, &M));
    DIO_CHECK(dio_gpu_input(&work->left, work->U));
    return dio_gpu_input_with_rows(gpu, &work->right, work->B,
                                   work->product->multiply.op->reads_positions);
}

static GrB_Info load_kernels(dio_gpu *gpu, pulling *work)
{
    dio_variant *variant = &work->variant;
    dio_variant_matrix(variant, "Target", work->T);
    dio_variant_matrix(variant, "Left", work->U);
    dio_variant_matrix(variant, "Right", work->B);
    dio_variant_mask(variant, work->product->mask);
    dio_variant_function(variant, "Multiply", work->product->multiply);
    dio_variant_monoid(variant, "Add", work->product->add);
    dio_variant_number(variant, "IN_PLACE", work->in_place);
    return dio_module_load(gpu, &work->module, variant);
}

static GrB_Info pull_rows(dio_gpu *gpu, pulling *work)
{
    /* Which long rows find room with their block depends on timing, and so would a sum's order. */
    const int64_t warp_entries = dio_options.repeatable ? INT64_MAX : 1 << 12;
    dio_matrix *T = work->T;
    work->variant = dio_variant_of("pull_rows.cu");
    if (!work->in_place)
        DIO_CHECK(dio_matrix_allocate_dense(T, DIO_DEVICE, DIO_BITMAP));
    DIO_CHECK(load_kernels(gpu, work));
    DIO_CHECK(dio_gpu_in_place(&work->output.T, T));
    if (!work->output.has_one_addend)
        work->output.addends = work->output.T;
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(DIO_LAUNCH(work->module, "pull_rows",
                         dio_resident_blocks(gpu, dio_blocks_for_threads(dio_place_count(T))),
                         DIO_THREADS, 0, &work->output, &work->left, &work->right, &warp_entries,
                         &mailbox));
    return work->in_place ? GrB_SUCCESS
                          : dio_mailbox_read(gpu, mailbox, &T->entry_count, sizeof T->entry_count);
}

/* The room of an item in the kernel's Maybes. */
static size_t maybe_size(const dio_type *type, const dio_matrix *U)
{
    return type->size * (U->format == DIO_FULL ? 1 : 2);
}

/* With one full vector and no mask, T has an entry for each filled row, which is known. */
static GrB_Info allocate_result(dio_gpu *gpu, dio_matrix *T, const dio_row_map *map, bool counts)
{
    if (counts) {
        DIO_CHECK(dio_matrix_allocate_dense(T, DIO_DEVICE, DIO_BITMAP));
        return dio_device_fill(gpu, dio_on_device(T->present), 0, T->present->bytes);
    }
    T->format = DIO_BITMAP;
    T->present = dio_buffer_share(map->presence);
    T->entry_count = map->filled_count;
    return dio_matrix_allocate_values(T, DIO_DEVICE);
}

typedef struct {
    dio_row_map map;
    dio_column_copy copy;
    bool counts;
    int threads;
    int64_t chunks;
    size_t shared_bytes;
    void *carries, *reordered;
} streaming;

static GrB_Info stream_row(dio_gpu *gpu, pulling *work, const streaming *stream, int64_t r)
{
    const int64_t blocks = dio_divide_up(stream->chunks, stream->threads / DIO_WARP);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    if (stream->reordered)
        DIO_CHECK(DIO_LAUNCH(work->module, "reorder", dio_blocks_for_tiles(stream->copy.count),
                             DIO_THREADS, 0, &stream->reordered, &work->left, &r,
                             &stream->copy.columns, &stream->copy.count));
    /* A block that has loaded the hot columns stays for all the work of its multiprocessor. */
    DIO_CHECK(DIO_LAUNCH(work->module, "pull_tiles",
                         stream->reordered ? dio_min(blocks, gpu->chip.multiprocessors) : blocks,
                         stream->threads, stream->shared_bytes, &work->output, &work->left,
                         &work->right, &r, &stream->map.argument, &stream->carries,
                         &stream->reordered, &stream->copy.shortened, &mailbox));
    const bool keeps_empty_rows = work->in_place && stream->map.argument.presence;
    const int64_t row_blocks = keeps_empty_rows ? dio_blocks_for_tiles(work->B->stored_rows) : 0;
    DIO_CHECK(DIO_LAUNCH(work->module, "pull_heads",
                         dio_max(dio_blocks_for_threads(stream->chunks), row_blocks), DIO_THREADS,
                         0, &work->output, &work->right, &r, &stream->map.argument,
                         &stream->carries, &mailbox));
    int64_t made = 0;
    if (stream->counts)
        DIO_CHECK(dio_mailbox_read(gpu, mailbox, &made, sizeof made));
    work->T->entry_count += made;
    return GrB_SUCCESS;
}

static bool gathers(const dio_matrix *U)
{
    return !(U->iso && U->format == DIO_FULL);
}

/* How many of U's values fit in shared memory beside the sums, leaving the rest to the L1 cache. */
static int64_t hot_capacity(dio_gpu *gpu, const pulling *work, int threads)
{
    const dio_matrix *U = work->U;
    const int64_t sums = (int64_t)maybe_size(work->T->type, U) * threads * DIO_ITEMS;
    const int64_t room = (int64_t)gpu->chip.shared_bytes * 6 / 7 - sums;
    if (work->product->multiply.op->reads_positions)
        return 0;
    return room / (int64_t)maybe_size(U->type, U) / 1024 * 1024;
}

static GrB_Info pull_tiles(dio_gpu *gpu, pulling *work)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix *T = work->T;
    const dio_matrix *U = work->U;
    const bool predictable =
        U->format == DIO_FULL && U->row_count == 1 && !work->product->mask.matrix;
    streaming stream = {.counts = !work->in_place && !predictable,
                        .chunks = dio_divide_up(work->B->entry_count, CHUNK)};
    dio_buffer *carries = NULL, *reordered = NULL;
    DIO_TRY(dio_gpu_row_map(gpu, &stream.map, work->B));
    if (!work->in_place)
        DIO_TRY(allocate_result(gpu, T, &stream.map, stream.counts));
    if (T->iso && !stream.counts)
        goto cleanup;
    DIO_TRY(dio_buffer_new(&carries, DIO_DEVICE, 2 * stream.chunks,
                           dio_gpu_sum_size(work->product->add)));

    int64_t hot_count = hot_capacity(gpu, work, HOT_THREADS);
    if (gathers(U))
        DIO_TRY(dio_gpu_column_copy(gpu, &stream.copy, work->B, hot_count));
    if (stream.copy.shortened.bases)
        DIO_TRACE("short columns");
    if (stream.copy.ranks) {
        DIO_TRACE("hot columns");
        DIO_TRY(dio_buffer_new(&reordered, DIO_DEVICE, dio_max(stream.copy.count, hot_count),
                               maybe_size(U->type, U)));
        work->right.indices = (void *)stream.copy.ranks;
    } else {
        hot_count = 0;
    }
    stream.carries = dio_on_device(carries);
    stream.reordered = dio_on_device(reordered);
    stream.threads = hot_count ? HOT_THREADS : DIO_THREADS;
    stream.shared_bytes = maybe_size(T->type, U) * stream.threads * DIO_ITEMS +
                          maybe_size(U->type, U) * (size_t)hot_count;

    work->variant = dio_variant_of("pull_tiles.cu");
    dio_variant_number(&work->variant, "COUNTS", stream.counts);
    dio_variant_number(&work->variant, "THREADS", stream.threads);
    dio_variant_number(&work->variant, "HOT_COLUMNS", hot_count);
    dio_variant_number(&work->variant, "SHORT_COLUMNS", stream.copy.shortened.bases != NULL);
    DIO_TRY(load_kernels(gpu, work));
    work->output.T = dio_gpu_output(T);
    for (int64_t r = 0; r < U->row_count; r++)
        DIO_TRY(stream_row(gpu, work, &stream, r));
cleanup:
    dio_buffer_release(carries);
    dio_buffer_release(reordered);
    return info;
}

/* The sums go to a new array, which replaces the old one only at the end. That moves no more bytes.
 * An iso C has no array of its own, and streaming takes several launches, any of which the driver
 * may find no memory for. */
static GrB_Info add_into_new_array(dio_gpu *gpu, pulling *work,
                                   GrB_Info (*pull)(dio_gpu *, pulling *))
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix *C = work->T, T = dio_matrix_shape(C->type, C->row_count, C->column_count);
    DIO_TRY(dio_gpu_input(&work->output.addends, C));
    DIO_TRY(dio_matrix_allocate_dense(&T, DIO_DEVICE, DIO_FULL));
    work->output.has_one_addend = C->iso;
    work->T = &T;
    DIO_TRY(pull(gpu, work));
    dio_matrix_move(C, &T);
cleanup:
    work->T = C;
    dio_matrix_release(&T);
    return info;
}

static bool can_stream(const pulling *work)
{
    enum { LARGEST_VALUE = 16, VECTOR_LOAD = 16 };
    const uintptr_t addresses = (uintptr_t)work->right.indices | (uintptr_t)work->right.values;
    return work->B->stored_rows <= INT32_MAX && addresses % VECTOR_LOAD == 0 &&
           work->T->type->size <= LARGEST_VALUE && work->B->type->size <= LARGEST_VALUE &&
           work->U->type->size <= LARGEST_VALUE;
}

GrB_Info dio_gpu_pull(const dio_backend *backend, dio_matrix *T, const dio_matrix *U,
                      const dio_matrix *B, const dio_product *product)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    pulling work = {.T = T, .U = U, .B = B, .product = product, .in_place = T->format == DIO_FULL};
    DIO_CHECK(load_operands(gpu, &work));
    const bool streams = product->streams && can_stream(&work);
    DIO_TRACE(streams ? "by tiles" : "by rows");
    GrB_Info (*const pull)(dio_gpu *, pulling *) = streams ? pull_tiles : pull_rows;
    return work.in_place && (streams || T->iso) ? add_into_new_array(gpu, &work, pull)
                                                : pull(gpu, &work);
}

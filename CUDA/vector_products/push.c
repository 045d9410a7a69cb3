/* A few sparse vectors times a matrix. */
#include "vector_products/push.h"

#include "common/caches.h"
#include "common/launch.h"
#include "runtime/operator_text.h"

#include <string.h>

void dio_gpu_push_close(dio_gpu *gpu)
{
    dio_push_workspace *workspace = &gpu->push_workspace;
    dio_buffer_release(workspace->marks);
    dio_buffer_release(workspace->ranks);
    dio_buffer_release(workspace->sums);
    workspace->marks = workspace->ranks = workspace->sums = NULL;
    workspace->stretch_count = 0;
    workspace->neutral = false;
}

static GrB_Info prepare_sums(dio_gpu *gpu, const dio_monoid *add)
{
    dio_push_workspace *workspace = &gpu->push_workspace;
    const size_t size = add->op->z_type->size;
    const int64_t needed = workspace->stretch_count * STRETCH;
    if (!workspace->sums || workspace->sums->bytes < (size_t)needed * size) {
        dio_buffer_release(workspace->sums);
        workspace->sums = NULL;
        workspace->neutral = false;
        DIO_CHECK(dio_buffer_new(&workspace->sums, DIO_DEVICE, needed, size));
    }
    DIO_CHECK(dio_buffer_write(&workspace->sums, DIO_DEVICE));
    const bool ready = workspace->neutral && workspace->neutral_for == add->serial;
    workspace->neutral =
        add->op->opcode != DIO_ANY; /* which overwrites, and leaves what it wrote */
    workspace->neutral_for = add->serial;
    if (ready || !workspace->neutral)
        return GrB_SUCCESS;
    uint64_t pattern, *words = dio_on_device(workspace->sums);
    const int64_t count = needed * (int64_t)size / (int64_t)sizeof pattern;
    for (size_t offset = 0; offset < sizeof pattern; offset += size)
        memcpy((char *)&pattern + offset, dio_monoid_neutral(add), size);
    dio_module *module;
    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    return DIO_LAUNCH(module, "neutralise", dio_blocks_for_tiles(count), DIO_THREADS, 0, &words,
                      &count, &pattern);
}

static GrB_Info prepare_workspace(dio_gpu *gpu, push_space *argument, const dio_matrix *T,
                                  const dio_monoid *add)
{
    dio_push_workspace *workspace = &gpu->push_workspace;
    const int64_t per_row = dio_divide_up(T->column_count, STRETCH),
                  needed = per_row * T->stored_rows;
    if (needed > workspace->stretch_count) {
        dio_gpu_push_close(gpu);
        DIO_CHECK(
            dio_buffer_new(&workspace->marks, DIO_DEVICE, needed, STRETCH / 8 + sizeof(uint32_t)));
        DIO_CHECK(
            dio_device_fill(gpu, dio_on_device(workspace->marks), 0, workspace->marks->bytes));
        DIO_CHECK(dio_buffer_new(&workspace->ranks, DIO_DEVICE, needed + 1, sizeof(int64_t)));
        workspace->stretch_count = needed;
    }
    DIO_CHECK(dio_buffer_write(&workspace->marks, DIO_DEVICE));
    DIO_CHECK(dio_buffer_write(&workspace->ranks, DIO_DEVICE));
    if (!T->iso)
        DIO_CHECK(prepare_sums(gpu, add));
    uint32_t *touched = dio_on_device(workspace->marks);
    *argument = (push_space){dio_on_device(workspace->sums), touched,
                             touched + workspace->stretch_count * (STRETCH / 32),
                             dio_on_device(workspace->ranks), per_row};
    return GrB_SUCCESS;
}

GrB_Info dio_gpu_push_workspace(dio_gpu *gpu, push_space *space, const dio_matrix *T,
                                const dio_monoid *add)
{
    const GrB_Info info = prepare_workspace(gpu, space, T, add);
    if (info != GrB_SUCCESS)
        dio_gpu_push_close(gpu);
    return info;
}

/* A search in a mesh takes thousands of steps, so it is worth a look once a few have gone by. */
GrB_Info dio_gpu_longest_row(const dio_backend *backend, int64_t *length, const dio_matrix *B)
{
    enum { USES_TO_REPAY = 8, FEW_ROWS = 1 << 12 };
    dio_gpu *gpu = dio_gpu_of(backend);
    dio_caches *caches;
    *length = 0;
    if (B->row_count == 1) /* whose offsets may be a static buffer, which would keep its caches */
        return GrB_SUCCESS;
    DIO_CHECK(dio_buffer_read(B->offsets, DIO_DEVICE));
    DIO_CHECK(dio_caches_of(&caches, B->offsets));
    const int64_t *on_host =
        B->stored_rows <= FEW_ROWS ? dio_buffer_data(B->offsets, DIO_HOST) : NULL;
    if (!caches->longest_row && on_host) {
        for (int64_t k = 0; k < B->stored_rows; k++)
            caches->longest_row = dio_max(caches->longest_row, on_host[k + 1] - on_host[k]);
    } else if (!caches->longest_row && ++caches->uses >= USES_TO_REPAY) {
        const int64_t *starts = dio_on_device(B->offsets);
        dio_module *module;
        DIO_CHECK(dio_module_load_untyped(gpu, &module));
        const dio_mailbox mailbox = dio_mailbox_open(gpu);
        DIO_CHECK(DIO_LAUNCH(module, "find_longest_row",
                             dio_resident_blocks(gpu, dio_blocks_for_tiles(B->stored_rows)),
                             DIO_THREADS, 0, &starts, &B->stored_rows, &mailbox));
        DIO_CHECK(dio_mailbox_read(gpu, mailbox, &caches->longest_row, sizeof(int64_t)));
    }
    *length = caches->longest_row;
    return GrB_SUCCESS;
}

/* The length of B's longest row if all are short and much alike, and otherwise 0. */
static GrB_Info find_stride(dio_gpu *gpu, int64_t *stride, const dio_matrix *B)
{
    enum { SHORT_ROW = 64, IDLE_SHARE = 4 };
    DIO_CHECK(dio_gpu_longest_row(&gpu->backend, stride, B));
    if (*stride > dio_min(SHORT_ROW, IDLE_SHARE * B->entry_count / B->stored_rows))
        *stride = 0;
    return GrB_SUCCESS;
}

GrB_Info dio_gpu_push(const dio_backend *backend, dio_matrix *T, const dio_matrix *U,
                      const dio_matrix *B, const dio_product *product, int64_t budget,
                      int64_t *work)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix M = dio_gpu_mask_matrix(product->mask);
    T->format = U->format;
    T->stored_rows = U->stored_rows;
    dio_variant variant = dio_variant_of("push.cu");
    dio_variant_matrix(&variant, "Target", T);
    dio_variant_matrix(&variant, "Left", U);
    dio_variant_matrix(&variant, "Right", B);
    dio_variant_mask(&variant, product->mask);
    dio_variant_function(&variant, "Multiply", product->multiply);
    dio_variant_monoid(&variant, "Add", product->add);

    dio_module *module;
    dio_gpu_matrix left, right, mask;
    push_space space;
    dio_buffer *numbering = NULL;
    DIO_TRY(dio_module_load(gpu, &module, &variant));
    DIO_TRY(dio_gpu_input(&left, U));
    DIO_TRY(dio_gpu_input(&right, B));
    DIO_TRY(dio_gpu_input(&mask, &M));
    DIO_TRY(prepare_workspace(gpu, &space, T, product->add));

    push_frontier frontier = {.group_count = dio_blocks_for_threads(U->entry_count)};
    DIO_TRY(find_stride(gpu, &frontier.stride, B));
    int64_t most = frontier.stride * U->entry_count;
    if (!frontier.stride) {
        const int64_t padded = frontier.group_count * DIO_THREADS;
        DIO_TRY(dio_buffer_new(&numbering, DIO_DEVICE, 2 * padded + frontier.group_count + 1,
                               sizeof(int64_t)));
        frontier.offsets = dio_on_device(numbering);
        frontier.starts = frontier.offsets + padded;
        frontier.group_offsets = frontier.starts + padded;
        DIO_TRY(DIO_LAUNCH(module, "measure", frontier.group_count, DIO_THREADS, 0, &frontier,
                           &left, &right, &gpu->counters));
        most = dio_min(dio_saturated_product(U->stored_rows, B->entry_count), budget);
    }
    push_report report;
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_TRY(DIO_LAUNCH(module, "expand",
                       dio_min(dio_blocks_for_threads(most + 1), 8 * gpu->chip.multiprocessors),
                       DIO_THREADS, 0, &space, &frontier, &left, &right, &mask, &budget, &mailbox));
    DIO_TRY(dio_mailbox_read(gpu, mailbox, &report, sizeof report));
    *work = report.multiplications;
    if (report.multiplications > budget) {
        info = DIO_OVER_BUDGET;
    } else if (report.entries == 0) {
        DIO_TRY(dio_matrix_make_empty(T));
    } else {
        DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE, report.entries));
        DIO_TRY(dio_gpu_allocate_rows_like(T, U));
        const dio_gpu_matrix target = dio_gpu_output(T);
        DIO_TRY(
            DIO_LAUNCH(module, "collect",
                       dio_blocks_for_threads(T->stored_rows * space.stretches_per_row * DIO_WARP),
                       DIO_THREADS, 0, &target, &space));
    }
cleanup:
    dio_buffer_release(numbering);
    if (info != GrB_SUCCESS && info != DIO_OVER_BUDGET)
        dio_gpu_push_close(gpu);
    return info;
}

/* Keeping some of a matrix's entries: by a test, by a mask, or where another matrix has them too.
 */
#include "common/marks.h"

#include "entrywise/select_arguments.h"

typedef struct {
    const dio_matrix *A, *B; /* B is a constant if there is none */
    dio_function keep, combine;
    dio_mask mask;
    bool to_bitmap;
} selection;

typedef struct {
    dio_module *module;
    select_operands operands;
    size_t slot_size;
} arguments;

static GrB_Info prepare(dio_gpu *gpu, arguments *ready, const dio_matrix *T, const selection *s)
{
    dio_matrix target = *T;
    target.format = DIO_SPARSE; /* only its entries are written */
    dio_variant variant = dio_variant_of("select.cu");
    dio_variant_matrix(&variant, "Target", &target);
    dio_variant_matrix(&variant, "Source", s->A);
    dio_variant_matrix(&variant, "Other", s->B);
    dio_variant_function(&variant, "Keep", s->keep);
    dio_variant_function(&variant, "Combine", s->combine);
    dio_variant_mask(&variant, s->mask);
    ready->slot_size = dio_variant_slots(&variant, s->B);
    dio_variant_number(&variant, "TO_BITMAP", s->to_bitmap);
    DIO_CHECK(dio_module_load(gpu, &ready->module, &variant));

    const dio_matrix M = dio_gpu_mask_matrix(s->mask);
    const bool asks_rows =
        (s->keep.op && s->keep.op->reads_positions) || s->mask.matrix || s->combine.op;
    DIO_CHECK(dio_gpu_input_with_rows(gpu, &ready->operands.A, s->A, asks_rows));
    DIO_CHECK(dio_gpu_input(&ready->operands.B, s->B));
    return dio_gpu_input(&ready->operands.mask, &M);
}

static GrB_Info select_places(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                              const arguments *ready)
{
    T->format = DIO_BITMAP;
    if (!T->iso)
        T->values = dio_buffer_share(A->values);
    DIO_CHECK(dio_buffer_new(&T->present, DIO_DEVICE, dio_place_count(A), 1));
    uint8_t *present = dio_on_device(T->present);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(DIO_LAUNCH(ready->module, "keep_places",
                         dio_resident_blocks(gpu, dio_blocks_for_tiles(dio_place_count(A))),
                         DIO_THREADS, 0, &present, &ready->operands, &mailbox));
    return dio_mailbox_read(gpu, mailbox, &T->entry_count, sizeof T->entry_count);
}

static GrB_Info select_entries(dio_gpu *gpu, dio_matrix *T, const selection *s, arguments *ready)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix *A = s->A, *B = s->B;
    dio_marks marks = {0};
    dio_buffer *slots = NULL;
    if (!dio_is_dense(B) && !B->iso && !T->iso)
        DIO_TRY(dio_buffer_new(&slots, DIO_DEVICE, dio_slot_count(A), ready->slot_size));
    ready->operands.slots_in_B = dio_on_device(slots);
    DIO_TRY(dio_marks_new(&marks, dio_slot_count(A)));
    DIO_TRY(DIO_LAUNCH(ready->module, "keep", dio_marks_blocks(&marks), DIO_THREADS, 0,
                       &ready->operands, &marks.argument));
    DIO_TRY(dio_marks_shape(gpu, T, A, &marks));
    const dio_gpu_matrix target = dio_gpu_output(T);
    if (T->entry_count > 0)
        DIO_TRY(DIO_LAUNCH(ready->module, "compact", dio_marks_blocks(&marks), DIO_THREADS, 0,
                           &target, &ready->operands, &marks.argument));
cleanup:
    dio_marks_release(&marks);
    dio_buffer_release(slots);
    return info;
}

static GrB_Info run(dio_gpu *gpu, dio_matrix *T, const selection *s)
{
    arguments ready = {0};
    DIO_CHECK(prepare(gpu, &ready, T, s));
    return s->to_bitmap ? select_places(gpu, T, s->A, &ready) : select_entries(gpu, T, s, &ready);
}

GrB_Info dio_gpu_select(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                        dio_function keep, const void *y, dio_mask mask)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    dio_band band;
    if (keep.op && !mask.matrix && !dio_is_dense(A) && dio_band_of(&band, keep, y) &&
        band.column_weight && !band.outside)
        return dio_gpu_select_band(gpu, T, A, band);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix Y = {0};
    DIO_TRY(dio_gpu_constant(&Y, keep.op ? dio_function_y(keep) : NULL, y));
    DIO_TRY(
        run(gpu, T, &(selection){A, &Y, .keep = keep, .mask = mask, .to_bitmap = dio_is_dense(A)}));
cleanup:
    dio_matrix_release(&Y);
    return info;
}

GrB_Info dio_gpu_compact(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
                         dio_function f)
{
    const dio_matrix everywhere = dio_gpu_everywhere();
    return run(gpu, T, &(selection){A, B ? B : &everywhere, .combine = f});
}

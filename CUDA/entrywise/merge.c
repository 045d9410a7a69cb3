/* Computing entry by entry on one or two matrices: apply, intersection and union. */
#include "common/marks.h"

#include "entrywise/combine_arguments.h"

typedef struct {
    const dio_matrix *A, *B;
    dio_function f;
    lone_rule lone;
    const void *fills[2];
} combination;

typedef struct {
    dio_module *module;
    combine_operands operands;
    dio_matrix fills[2];
} arguments;

static void release(arguments *ready)
{
    dio_matrix_release(&ready->fills[0]);
    dio_matrix_release(&ready->fills[1]);
}

static GrB_Info prepare(dio_gpu *gpu, arguments *ready, dio_variant *variant, const dio_matrix *T,
                        const combination *c, const dio_matrix *located)
{
    const bool filled = c->lone == LONE_FILLED, positional = c->f.op->reads_positions;
    DIO_CHECK(
        dio_gpu_constant(&ready->fills[0], filled ? dio_function_x(c->f) : NULL, c->fills[0]));
    DIO_CHECK(
        dio_gpu_constant(&ready->fills[1], filled ? dio_function_y(c->f) : NULL, c->fills[1]));
    dio_variant_matrix(variant, "Target", T);
    dio_variant_matrix(variant, "Left", c->A);
    dio_variant_matrix(variant, "Right", c->B);
    dio_variant_matrix(variant, "LeftFill", &ready->fills[0]);
    dio_variant_matrix(variant, "RightFill", &ready->fills[1]);
    dio_variant_number(variant, "LONE", c->lone);
    DIO_CHECK(dio_module_load(gpu, &ready->module, variant));
    DIO_CHECK(
        dio_gpu_input_with_rows(gpu, &ready->operands.A, c->A, positional || located == c->A));
    DIO_CHECK(dio_gpu_input_with_rows(gpu, &ready->operands.B, c->B, located == c->B));
    DIO_CHECK(dio_gpu_input(&ready->operands.left_fill, &ready->fills[0]));
    return dio_gpu_input(&ready->operands.right_fill, &ready->fills[1]);
}

/* For a T that has its arrays. Its entries are counted if its presence bytes are its own. */
static GrB_Info sweep(dio_gpu *gpu, dio_matrix *T, const combination *c, bool counts)
{
    GrB_Info info = GrB_SUCCESS;
    arguments ready = {0};
    dio_variant variant = dio_variant_of("sweep.cu");
    dio_variant_function(&variant, "Function", c->f);
    dio_variant_number(&variant, "COUNTS", counts);
    DIO_TRY(prepare(gpu, &ready, &variant, T, c, NULL));
    const dio_gpu_matrix target = dio_gpu_output(T);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    const int64_t blocks = dio_blocks_for_tiles(dio_slot_count(T));
    DIO_TRY(DIO_LAUNCH(ready.module, "sweep", counts ? dio_resident_blocks(gpu, blocks) : blocks,
                       DIO_THREADS, 0, &target, &ready.operands, &mailbox));
    if (counts)
        DIO_TRY(dio_mailbox_read(gpu, mailbox, &T->entry_count, sizeof T->entry_count));
cleanup:
    release(&ready);
    return info;
}

static GrB_Info sweep_dense(dio_gpu *gpu, dio_matrix *T, const combination *c, bool full)
{
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_DEVICE, full ? DIO_FULL : DIO_BITMAP));
    return full && T->iso ? GrB_SUCCESS : sweep(gpu, T, c, !full);
}

/* For a B that has an entry at each of A's slots. */
static GrB_Info sweep_structure(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                const dio_matrix *B, dio_function f)
{
    dio_matrix_share_structure(T, A);
    if (T->iso)
        return GrB_SUCCESS;
    DIO_CHECK(dio_matrix_allocate_values(T, DIO_DEVICE));
    /* Slot by slot, compressed values are just a full row; their indices stay where they are. */
    dio_matrix values[] = {*A, *B};
    for (int k = 0; k < 2 && !dio_is_dense(A) && !f.op->reads_positions; k++)
        values[k] = (dio_matrix){.type = values[k].type,
                                 .format = DIO_FULL,
                                 .iso = values[k].iso,
                                 .row_count = 1,
                                 .column_count = A->entry_count,
                                 .values = values[k].values};
    return sweep(gpu, T, &(combination){&values[0], &values[1], .f = f}, false);
}

/* For a compressed A and a full B, so that T has A's structure. */
static GrB_Info sample(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
                       dio_function f)
{
    dio_matrix_share_structure(T, A);
    if (T->iso)
        return GrB_SUCCESS;
    GrB_Info info = GrB_SUCCESS;
    arguments ready = {0};
    dio_variant variant = dio_variant_of("sample.cu");
    dio_variant_function(&variant, "Combine", f);
    DIO_TRY(prepare(gpu, &ready, &variant, T, &(combination){A, B, .f = f}, A));
    DIO_TRY(dio_matrix_allocate_values(T, DIO_DEVICE));
    const dio_gpu_matrix target = dio_gpu_output(T);
    DIO_TRY(DIO_LAUNCH(ready.module, "sample", dio_blocks_for_tiles(T->entry_count), DIO_THREADS, 0,
                       &target, &ready.operands));
cleanup:
    release(&ready);
    return info;
}

GrB_Info dio_gpu_apply(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                       dio_function f, const void *y)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix Y = {0};
    DIO_TRY(dio_gpu_constant(&Y, dio_function_y(f), y));
    DIO_TRY(sweep_structure(dio_gpu_of(backend), T, A, &Y, f));
cleanup:
    dio_matrix_release(&Y);
    return info;
}

GrB_Info dio_gpu_intersect(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                           const dio_matrix *B, dio_function f)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    const dio_function swapped = {f.op, !f.swapped, f.transposed};
    if (dio_same_structure(A, B) || (dio_is_dense(A) && B->format == DIO_FULL))
        return sweep_structure(gpu, T, A, B, f);
    if (dio_is_dense(B) && A->format == DIO_FULL)
        return sweep_structure(gpu, T, B, A, swapped);
    if (dio_is_dense(A) && dio_is_dense(B))
        return sweep_dense(gpu, T, &(combination){A, B, .f = f}, false);
    if (A->format == DIO_FULL || B->format == DIO_FULL)
        return B->format == DIO_FULL ? sample(gpu, T, A, B, f) : sample(gpu, T, B, A, swapped);
    const bool A_drives = dio_is_dense(B) || (!dio_is_dense(A) && A->entry_count <= B->entry_count);
    return A_drives ? dio_gpu_compact(gpu, T, A, B, f) : dio_gpu_compact(gpu, T, B, A, swapped);
}

/* A hypersparse matrix's row names, as the pattern of a row that needs 64-bit indices. */
static dio_matrix names_as_row(const dio_matrix *A)
{
    const dio_matrix row = {.format = DIO_SPARSE,
                            .row_count = 1,
                            .column_count = DIO_MAX_DIMENSION,
                            .stored_rows = 1,
                            .entry_count = A->stored_rows,
                            .indices = A->row_names};
    return dio_matrix_pattern(&row);
}

/* Gives T the rows that either operand stores, with offsets still to be filled. */
static GrB_Info unite_rows(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, const dio_matrix *B)
{
    if (T->format == DIO_SPARSE)
        return dio_gpu_allocate_rows_like(T, A->format == DIO_SPARSE ? A : B);
    const dio_matrix A_names = names_as_row(A), B_names = names_as_row(B);
    const dio_function second = {.op = dio_built_in(DIO_SECOND, A_names.type)};
    dio_matrix names = dio_matrix_shape(A_names.type, 1, DIO_MAX_DIMENSION);
    names.iso = true;
    GrB_Info info = dio_gpu_unite(&gpu->backend, &names, &A_names, &B_names, second, NULL);
    const dio_matrix rows = {
        .format = DIO_HYPERSPARSE, .stored_rows = names.entry_count, .row_names = names.indices};
    if (info == GrB_SUCCESS)
        info = dio_gpu_allocate_rows_like(T, &rows);
    dio_matrix_release(&names);
    return info;
}

static GrB_Info merge(dio_gpu *gpu, dio_matrix *T, const combination *c)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix *A = c->A, *B = c->B;
    arguments ready = {0};
    dio_marks lone = {0};
    dio_buffer *slots = NULL, *partition = NULL;

    const bool hypersparse = A->format == DIO_HYPERSPARSE && B->format == DIO_HYPERSPARSE;
    T->format = hypersparse && T->row_count > 1 ? DIO_HYPERSPARSE : DIO_SPARSE;
    dio_variant variant = dio_variant_of("merge.cu");
    dio_variant_function(&variant, "Combine", c->f);
    const size_t slot_size = dio_variant_slots(&variant, A);
    DIO_TRY(prepare(gpu, &ready, &variant, T, c, B));
    DIO_TRY(dio_marks_new(&lone, B->entry_count));
    DIO_TRY(dio_buffer_new(&slots, DIO_DEVICE, B->entry_count, slot_size));
    const merge_landings landings = {dio_on_device(slots), lone.argument};
    int64_t lone_count;
    DIO_TRY(DIO_LAUNCH(ready.module, "locate", dio_marks_blocks(&lone), DIO_THREADS, 0,
                       &ready.operands, &landings));
    DIO_TRY(dio_marks_total(gpu, &lone_count, &lone));

    DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE, A->entry_count + lone_count));
    DIO_TRY(unite_rows(gpu, T, A, B));
    const int64_t tiles = dio_blocks_for_tiles(T->entry_count), bounds = tiles + 1;
    DIO_TRY(dio_buffer_new(&partition, DIO_DEVICE, bounds, sizeof(int64_t)));
    int64_t *first_of_B = dio_on_device(partition);
    const dio_gpu_matrix target = dio_gpu_output(T);
    DIO_TRY(DIO_LAUNCH(ready.module, "partition", dio_blocks_for_threads(bounds), DIO_THREADS, 0,
                       &first_of_B, &bounds, &landings));
    DIO_TRY(DIO_LAUNCH(ready.module, "merge", tiles, DIO_THREADS, 0, &target, &ready.operands,
                       &landings, &first_of_B));
    if (T->row_count > 1)
        DIO_TRY(DIO_LAUNCH(ready.module, "merge_rows", dio_blocks_for_threads(T->stored_rows + 1),
                           DIO_THREADS, 0, &target, &ready.operands, &lone.argument));
cleanup:
    release(&ready);
    dio_marks_release(&lone);
    dio_buffer_release(slots);
    dio_buffer_release(partition);
    return info;
}

GrB_Info dio_gpu_unite(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                       const dio_matrix *B, dio_function f, const void *const *fills)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    const bool swap = !dio_is_dense(A) && A->entry_count < B->entry_count;
    const combination c = {swap ? B : A,
                           swap ? A : B,
                           {f.op, f.swapped != swap, f.transposed},
                           fills ? LONE_FILLED : LONE_CAST,
                           {fills ? fills[swap] : NULL, fills ? fills[!swap] : NULL}};
    if (dio_is_dense(A))
        return sweep_dense(gpu, T, &c, A->format == DIO_FULL || B->format == DIO_FULL);
    return merge(gpu, T, &c);
}

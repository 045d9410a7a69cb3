/* What every launcher needs: kernel arguments for matrices, lists and masks, and sizes of grids. */
#ifndef DIO_CUDA_LAUNCH_H
#define DIO_CUDA_LAUNCH_H

#include "common/arguments.h"
#include "kernels.h"
#include "primitives/primitives.h"
#include "runtime/module.h"

/* A matrix that a kernel is to fill, with the arrays that it has so far. */
dio_gpu_matrix dio_gpu_output(const dio_matrix *T);
/* Brings A to the device. */
GrB_Info dio_gpu_input(dio_gpu_matrix *argument, const dio_matrix *A);
/* The same for a kernel that asks, if `asks_rows`, which row each entry lies in. */
GrB_Info dio_gpu_input_with_rows(dio_gpu *gpu, dio_gpu_matrix *argument, const dio_matrix *A,
                                 bool asks_rows);
/* Makes a dense C writable on the device. */
GrB_Info dio_gpu_in_place(dio_gpu_matrix *argument, dio_matrix *C);
GrB_Info dio_gpu_input_list(dio_gpu_list *argument, const dio_list *list);

/* For dio_segment_at: the segment in which each tile of `item_count` items starts, for any rising
 * device buffer of `segment_count` + 1 offsets. It is cached on that buffer, and is null where a
 * search of all offsets is as quick. */
GrB_Info dio_gpu_tile_rows(dio_gpu *gpu, const int64_t **tile_rows, dio_buffer *offsets,
                           int64_t segment_count, int64_t item_count);

/* Sets *constant, which is zeroed, to an iso full matrix of any size with that value; to one of
 * true if the type is null. This is how a scalar, or the lack of an operand, reaches a kernel. */
GrB_Info dio_gpu_constant(dio_matrix *constant, const dio_type *type, const void *value);
/* That matrix of true, which needs no release. */
dio_matrix dio_gpu_everywhere(void);

/* The mask's matrix, or one that admits everything. */
dio_matrix dio_gpu_mask_matrix(dio_mask mask);
/* Defines what common/mask.cuh makes a Mask of, which is passed as dio_gpu_input of that matrix.
 */
void dio_variant_mask(dio_variant *variant, dio_mask mask);

/* Gives a T whose entry count is set the rows of A: its format and row names, and offsets of its
 * own that are still to be filled, unless there is one row. A dense A gives a sparse T. */
GrB_Info dio_gpu_allocate_rows_like(dio_matrix *T, const dio_matrix *A);

/* At least the size of the kernels' dio_sum, whose flag is padded to the alignment of its value. A
 * general kernel's value may take 16 bytes, whatever its type. */
static inline size_t dio_gpu_sum_size(const dio_monoid *add)
{
    const size_t size = add->op->z_type->size;
    return size <= 16 ? 24 : size + 16;
}

/* Defines WIDE_SLOTS, and returns the size of a number that holds any slot of a compressed A, and
 * the one after its last. */
static inline size_t dio_variant_slots(dio_variant *variant, const dio_matrix *A)
{
    const bool wide = A->entry_count > INT32_MAX;
    dio_variant_number(variant, "WIDE_SLOTS", wide);
    return wide ? sizeof(int64_t) : sizeof(int32_t);
}

static inline void *dio_on_device(const dio_buffer *buffer)
{
    return dio_buffer_data(buffer, DIO_DEVICE);
}

/* Blocks for a thread to each item. */
static inline int64_t dio_blocks_for_threads(int64_t count)
{
    return dio_divide_up(count, DIO_THREADS);
}

/* Blocks for a warp to each tile. */
static inline int64_t dio_blocks_for_tiles(int64_t count)
{
    return dio_divide_up(count, DIO_BLOCK_ITEMS);
}

/* At least one block, and no more than a few times what the chip runs at once: for kernels that
 * stride over their work and end in a step for each block, such as posting a count. */
static inline int64_t dio_resident_blocks(dio_gpu *gpu, int64_t blocks)
{
    return dio_max(dio_min(blocks, 24 * (int64_t)gpu->chip.multiprocessors), 1);
}

/* The same for a kernel that only reads: so few that all run at once, yet enough to keep memory
 * busy. */
static inline int64_t dio_reading_blocks(dio_gpu *gpu, int64_t blocks)
{
    return dio_max(dio_min(blocks, 6 * (int64_t)gpu->chip.multiprocessors), 1);
}

#endif

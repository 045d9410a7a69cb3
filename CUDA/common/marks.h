/* One bit for each of a run of items, with the count of set bits before each tile: the host's half
 * of common/marks.cuh. */
#ifndef DIO_CUDA_MARKS_H
#define DIO_CUDA_MARKS_H

#include "common/launch.h"

/* Starts zeroed. */
typedef struct {
    dio_gpu_marks argument;
    dio_buffer *bits, *ranks;
} dio_marks;

GrB_Info dio_marks_new(dio_marks *marks, int64_t count);
void dio_marks_release(dio_marks *marks);

/* The blocks of a kernel that calls dio_mark or dio_compact. */
static inline int64_t dio_marks_blocks(const dio_marks *marks)
{
    return dio_blocks_for_tiles(marks->argument.count + 1);
}

/* Follows dio_mark: turns the tiles' counts into ranks, and waits for their total unless
 * `total` is null. */
GrB_Info dio_marks_total(dio_gpu *gpu, int64_t *total, const dio_marks *marks);

/* New marks for `count` items, already ranked, set at list[k] + shift wherever that is not
 * negative. */
GrB_Info dio_marks_from_list(dio_gpu *gpu, dio_marks *marks, int64_t count, dio_gpu_list list,
                             int64_t shift, int64_t *total);

/* Follows dio_mark on the slots of A: gives T its rows, and arrays for the marked entries. */
GrB_Info dio_marks_shape(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, const dio_marks *marks);
/* Gives T, whose entries are the marked ones of A, its rows. */
GrB_Info dio_marks_rebuild_rows(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                const dio_marks *marks);

#endif

/* Entries in no particular order on the device, and their way into a matrix: sort, combine, unpack.
 */
#ifndef DIO_CUDA_TUPLES_H
#define DIO_CUDA_TUPLES_H

#include "algebra/operator.h"
#include "runtime/runtime.h"
#include "tuples/tuples_arguments.h"

/* A key is a row and a column in one word, so that one radix sort orders both. Where they do not
 * fit it is the row alone, and the columns have their own array. */
typedef struct {
    int64_t count;
    int row_bits, column_bits;
    const dio_type *type; /* null if there are no values */
    dio_buffer *keys, *columns;
    dio_buffer *values; /* each of DIO_PADDED_SIZE */
} dio_gpu_tuples;

static inline bool dio_gpu_tuples_fit_keys(const dio_gpu_tuples *tuples)
{
    return tuples->column_bits < 64 && tuples->row_bits + tuples->column_bits <= 64;
}

/* Gives arrays, for a kernel to fill, to tuples whose other fields are set. */
GrB_Info dio_gpu_tuples_allocate(dio_gpu_tuples *tuples);
void dio_gpu_tuples_release(dio_gpu_tuples *tuples);
dio_gpu_tuples_view dio_gpu_tuples_view_of(const dio_gpu_tuples *tuples);

/* Room for `count` entries of T, with values unless it is iso. */
static inline dio_gpu_tuples dio_gpu_tuples_for(const dio_matrix *T, int64_t count)
{
    return (dio_gpu_tuples){.count = count,
                            .row_bits = dio_bits_below(T->row_count),
                            .column_bits = dio_bits_below(T->column_count),
                            .type = T->iso ? NULL : T->type};
}

/* Stably, by row and then column. A sort by the lowest `sorted_bits` of the two, the column's
 * first, is taken as done: none, the whole column, or more. */
GrB_Info dio_gpu_tuples_sort(dio_gpu *gpu, dio_gpu_tuples *tuples, int sorted_bits);

/* Folds the sorted tuples of each place into one, in their order, with the same bits every time.
 * With no operator, two at one place are GrB_INVALID_VALUE. */
GrB_Info dio_gpu_tuples_combine(dio_gpu *gpu, dio_gpu_tuples *tuples, dio_function combine);

/* Makes sorted, distinct tuples the indices and values of T. Unless `offsets` is null, writes there
 * where each of `row_count` rows starts, and the last ends, counting from `base`. */
GrB_Info dio_gpu_tuples_unpack(dio_gpu *gpu, dio_matrix *T, const dio_gpu_tuples *tuples,
                               int64_t *offsets, int64_t row_count, int64_t base);

/* Makes sorted, distinct tuples the whole of T. */
GrB_Info dio_gpu_tuples_compress(dio_gpu *gpu, dio_matrix *T, const dio_gpu_tuples *tuples);

#endif

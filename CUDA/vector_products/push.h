/* What a push shares with a fused one. */
#ifndef DIO_PUSH_H
#define DIO_PUSH_H

#include "runtime/runtime.h"
#include "vector_products/push_arguments.h"

/* The workspace for a result of T's size, with neutral sums unless T is iso. The caller leaves it
 * clean. */
GrB_Info dio_gpu_push_workspace(dio_gpu *gpu, push_space *space, const dio_matrix *T,
                                const dio_monoid *add);

/* As dio_fuser describes it. */
GrB_Info dio_gpu_longest_row(const dio_backend *backend, int64_t *length, const dio_matrix *B);

#endif

/* What the launchers of the matrix products share. */
#ifndef DIO_CUDA_FACTORS_H
#define DIO_CUDA_FACTORS_H

#include "common/launch.h"
#include "products/factors_arguments.h"

/* Completes the variant with all that products/factors.cuh needs, loads it, and brings the operands
 * to the device. Entries of A can be asked their row if `asks_rows`. */
GrB_Info dio_gpu_factors_load(dio_gpu *gpu, dio_gpu_factors *factors, dio_module **module,
                              dio_variant *variant, const dio_matrix *T, const dio_matrix *A,
                              const dio_matrix *B, const dio_product *product, bool asks_rows);

/* dio_gpu_product for any type and shape, with the same bits on every run. */
GrB_Info dio_gpu_sorted_product(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                const dio_matrix *B, const dio_product *product);

#endif

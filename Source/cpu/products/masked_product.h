/* A product at the entries of a compressed mask. */
#ifndef DIO_CPU_PRODUCTS_MASKED_PRODUCT_H
#define DIO_CPU_PRODUCTS_MASKED_PRODUCT_H

#include "cpu/products/semiring/factors.h"

/* T = A * B' if `dots`. Otherwise T = A * B, for compressed factors whose rows have been located.
 * `mask` is the matrix of the factors' mask, which is not complemented. */
GrB_Info dio_cpu_multiply_within_mask(dio_matrix *T, dio_factors *factors, const dio_matrix *mask,
                                      bool dots);

#endif

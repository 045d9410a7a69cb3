/* The product kernels of the CPU back end. matrix/backend.h says what each one does. */
#ifndef DIO_CPU_PRODUCTS_PRODUCTS_H
#define DIO_CPU_PRODUCTS_PRODUCTS_H

#include "matrix/backend.h"

GrB_Info dio_cpu_push(const dio_backend *cpu, dio_matrix *T, const dio_matrix *U,
                      const dio_matrix *B, const dio_product *product, int64_t budget,
                      int64_t *work);
GrB_Info dio_cpu_pull(const dio_backend *cpu, dio_matrix *T, const dio_matrix *U,
                      const dio_matrix *B, const dio_product *product);
GrB_Info dio_cpu_masked_product(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                                const dio_matrix *B, const dio_product *product);
GrB_Info dio_cpu_product(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                         const dio_matrix *B, const dio_product *product);
GrB_Info dio_cpu_dense_product(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                               const dio_matrix *B, const dio_product *product);

/* Frees the workspaces that the products keep between calls. */
void dio_cpu_products_close(const dio_backend *cpu);

#endif

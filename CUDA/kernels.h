/* The GPU's kernels, as matrix/backend.h describes them. */
#ifndef DIO_CUDA_KERNELS_H
#define DIO_CUDA_KERNELS_H

#include "algebra/band.h"
#include "runtime/runtime.h"

/* The table, of which the device object takes a copy. */
extern const dio_backend dio_gpu_backend;
extern const dio_fuser dio_gpu_fuser;

/* Frees the device memory of the workspaces that have at least so many bytes. It is called between
 * calls, also on the back end's thread, and so leaves host memory alone. */
void dio_gpu_discard_workspaces(dio_gpu *gpu, size_t least_bytes);

GrB_Info dio_gpu_convert(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                         dio_format format);
GrB_Info dio_gpu_count_rows(const dio_backend *backend, int64_t *count, const dio_matrix *A);
GrB_Info dio_gpu_inspect(const dio_backend *backend, dio_list_faults *faults, const dio_list *list,
                         int64_t dimension);
GrB_Info dio_gpu_transpose(const dio_backend *backend, dio_matrix *T, const dio_matrix *A);
GrB_Info dio_gpu_gather(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                        const dio_list *rows, const dio_list *columns);
GrB_Info dio_gpu_scatter(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                         const dio_list *rows, const dio_list *columns);
GrB_Info dio_gpu_select(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                        dio_function keep, const void *y, dio_mask mask);
GrB_Info dio_gpu_build(const dio_backend *backend, dio_matrix *T, const dio_list *rows,
                       const dio_list *columns, const dio_matrix *values, dio_function combine);
GrB_Info dio_gpu_sort(const dio_backend *backend, dio_matrix *T, dio_matrix *P, const dio_matrix *A,
                      dio_function less);

GrB_Info dio_gpu_apply(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                       dio_function f, const void *y);
GrB_Info dio_gpu_intersect(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                           const dio_matrix *B, dio_function f);
GrB_Info dio_gpu_unite(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                       const dio_matrix *B, dio_function f, const void *const *fills);
GrB_Info dio_gpu_update(const dio_backend *backend, dio_matrix *C, dio_mask mask,
                        dio_function accumulate, const dio_matrix *T, const dio_matrix *driver);
GrB_Info dio_gpu_kronecker(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                           const dio_matrix *B, dio_function f);
GrB_Info dio_gpu_reduce(const dio_backend *backend, void *sum, const dio_matrix *A,
                        const dio_monoid *add);

GrB_Info dio_gpu_push(const dio_backend *backend, dio_matrix *T, const dio_matrix *U,
                      const dio_matrix *B, const dio_product *product, int64_t budget,
                      int64_t *work);
GrB_Info dio_gpu_pull(const dio_backend *backend, dio_matrix *T, const dio_matrix *U,
                      const dio_matrix *B, const dio_product *product);
GrB_Info dio_gpu_masked_product(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                                const dio_matrix *B, const dio_product *product);
GrB_Info dio_gpu_product(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                         const dio_matrix *B, const dio_product *product);
GrB_Info dio_gpu_dense_product(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                               const dio_matrix *B, const dio_product *product);

GrB_Info dio_gpu_look_up(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                         const dio_list *rows, const dio_list *columns);
GrB_Info dio_gpu_best(const dio_backend *backend, dio_matrix *T, dio_matrix *P, const dio_matrix *A,
                      bool largest, bool zeros);
GrB_Info dio_gpu_sum(const dio_backend *backend, dio_matrix *T, const dio_matrix *terms, int count,
                     const dio_monoid *add);
GrB_Info dio_gpu_draw(const dio_backend *backend, int64_t *rows, int64_t *columns, double *weights,
                      const dio_recipe *recipe);

/* ---- What they use of each other ---- */

/* The entries of A, of any format, as a compressed T: all of them or, if there is a B, f(A, B)
 * where that has one too. */
GrB_Info dio_gpu_compact(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
                         dio_function f);
/* Gather from a compressed A, for columns in strictly rising order. T is sparse. */
GrB_Info dio_gpu_gather_rising(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                               const dio_list *rows, const dio_list *columns);
/* The entries of a compressed A inside a band that depends on the column. */
GrB_Info dio_gpu_select_band(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, dio_band band);
/* Frees push's workspace. */
void dio_gpu_push_close(dio_gpu *gpu);

#endif

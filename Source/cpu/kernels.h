/* The CPU kernels other than products. matrix/backend.h says what each one does. */
#ifndef DIO_CPU_KERNELS_H
#define DIO_CPU_KERNELS_H

#include "cpu/support/move.h"
#include "matrix/backend.h"

GrB_Info dio_cpu_convert(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                         dio_format format);
GrB_Info dio_cpu_count_rows(const dio_backend *cpu, int64_t *count, const dio_matrix *A);
GrB_Info dio_cpu_inspect(const dio_backend *cpu, dio_list_faults *faults, const dio_list *list,
                         int64_t dimension);
GrB_Info dio_cpu_transpose(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A);
GrB_Info dio_cpu_gather(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                        const dio_list *rows, const dio_list *columns);
GrB_Info dio_cpu_scatter(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                         const dio_list *rows, const dio_list *columns);
GrB_Info dio_cpu_select(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                        dio_function test, const void *y, dio_mask mask);
GrB_Info dio_cpu_build(const dio_backend *cpu, dio_matrix *T, const dio_list *rows,
                       const dio_list *columns, const dio_matrix *values, dio_function combine);
GrB_Info dio_cpu_sort(const dio_backend *cpu, dio_matrix *T, dio_matrix *P, const dio_matrix *A,
                      dio_function less);
GrB_Info dio_cpu_apply(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A, dio_function f,
                       const void *y);
GrB_Info dio_cpu_intersect(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                           const dio_matrix *B, dio_function f);
GrB_Info dio_cpu_unite(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                       const dio_matrix *B, dio_function f, const void *const *fills);
GrB_Info dio_cpu_update(const dio_backend *cpu, dio_matrix *C, dio_mask mask,
                        dio_function accumulate, const dio_matrix *T, const dio_matrix *driver);
GrB_Info dio_cpu_kronecker(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                           const dio_matrix *B, dio_function f);
GrB_Info dio_cpu_reduce(const dio_backend *cpu, void *sum, const dio_matrix *A,
                        const dio_monoid *add);

GrB_Info dio_cpu_look_up(const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                         const dio_list *rows, const dio_list *columns);
GrB_Info dio_cpu_best(const dio_backend *cpu, dio_matrix *T, dio_matrix *P, const dio_matrix *A,
                      bool largest, bool zeros);
GrB_Info dio_cpu_sum(const dio_backend *cpu, dio_matrix *T, const dio_matrix *terms, int count,
                     const dio_monoid *add);
GrB_Info dio_cpu_draw(const dio_backend *cpu, int64_t *rows, int64_t *columns, double *weights,
                      const dio_recipe *recipe);

/* ---- Steps that several of them take ---- */

/* dio_cpu_convert into a new matrix, which the caller releases also after a failure. */
GrB_Info dio_cpu_converted(dio_matrix *T, const dio_matrix *A, dio_format format);

/* dio_cpu_gather for a dense A. */
GrB_Info dio_cpu_gather_dense(dio_matrix *T, const dio_matrix *A, const dio_list *rows,
                              const dio_list *columns);

/* Gives a T that has its structure, on the host, the values f(x, y) of arrays laid out as its own.
 */
GrB_Info dio_cpu_map(dio_matrix *T, dio_function f, dio_source x, dio_source y);

/* Whether two matrices of one size have equal arrays but for the values, as A and A' often do. */
bool dio_cpu_equal_patterns(const dio_view *A, const dio_view *B);

/* For a T whose values lie as A's do. An iso T has its own. */
static inline void dio_cpu_share_values(dio_matrix *T, const dio_matrix *A)
{
    if (!T->iso && !T->values)
        T->values = dio_buffer_share(A->values);
}

/* Gives T the stored rows of A, with offsets of its own to fill. */
static inline GrB_Info dio_cpu_allocate_rows_like(dio_matrix *T, const dio_matrix *A)
{
    T->format = A->format == DIO_HYPERSPARSE ? DIO_HYPERSPARSE : DIO_SPARSE;
    T->stored_rows = A->stored_rows;
    T->filled_rows = -1;
    T->row_names = dio_buffer_share(A->row_names);
    return dio_buffer_new(&T->offsets, DIO_HOST, A->stored_rows + 1, sizeof(int64_t));
}

/* Makes T a bitmap with presence bytes to fill, and leaves its values alone. */
static inline GrB_Info dio_cpu_allocate_bitmap(dio_matrix *T, int64_t entry_count)
{
    T->format = DIO_BITMAP;
    T->stored_rows = T->row_count;
    T->entry_count = entry_count;
    return dio_buffer_new(&T->present, DIO_HOST, dio_place_count(T), 1);
}

#endif

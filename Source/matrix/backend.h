/* The kernels that a back end provides. Every operation is composed from them.
 *
 * What holds for all of them:
 * - The first argument is the back end that the kernel belongs to. The GPU reaches its stream,
 *   modules and workspaces through it.
 * - T arrives shaped: it has its type and size and, if the result is iso, its one value. The kernel
 *   adds the arrays, and computes no values for an iso T. The caller releases T after a failure.
 * - Every matrix that is read has at least one entry, unless a kernel says otherwise. One whose
 *   values do not matter may have none (dio_matrix_pattern).
 * - Values are cast to the function's types, and its result to T's type.
 * - A compressed result may be sparse or hypersparse, but takes memory by its row count only if an
 *   operand or list already does. A bitmap result has its entry count set, and may be full in fact.
 * - An operand that is only looked up in may be an iso full matrix of any size.
 * - A kernel that writes in place allocates, compiles and declines before its first write.
 * - A GPU kernel may return DIO_DECLINED, with the reason as the error text.
 *
 * Test programs assert these promises around every kernel; see Test/support/contracts. */
#ifndef DIO_MATRIX_BACKEND_H
#define DIO_MATRIX_BACKEND_H

#include "algebra/monoid.h"
#include "core/compiler.h"
#include "matrix/fused.h"
#include "matrix/list.h"

typedef struct dio_recipe dio_recipe; /* in toolbox/edges.h */

enum { DIO_SUM_TERMS = 32, DIO_SUM_PLACE_BITS = 51 };

/* Admits the places where `matrix` has an entry that is true, or all others if complemented. The
 * matrix may have any format. It is iso if the mask is structural, and then has no values to read;
 * otherwise it has a built-in type, and an entry is true when it casts to true. */
typedef struct {
    const dio_matrix *matrix; /* null admits everything */
    bool complemented;
} dio_mask;

/* Watches a long call on the CPU that the GPU could do instead. Any thread may ask it. */
typedef struct dio_referee {
    /* Whether to stop, with this share of a pass done. */
    bool (*calls_off)(const struct dio_referee *referee, double done);
    double start, seconds_on_gpu;
} dio_referee;

/* The semiring and the mask of a product. The multiplier's x comes from the left factor and its y
 * from the right. Their positions are (i, k) and (k, j), also for a kernel that is handed the right
 * factor transposed. */
typedef struct {
    const dio_monoid *add;
    dio_function multiply;
    dio_mask mask;
    bool streams;   /* a pull does better to read all of B than to go row by row */
    bool by_column; /* a dense product leaves the transpose of its result; only on the GPU */
    const dio_referee *referee; /* or null; if it calls off, the kernel returns DIO_OVERTAKEN */
} dio_product;

typedef struct {
    bool outside;   /* an item is negative, or not below the dimension */
    bool unordered; /* an item is not above the one before */
} dio_list_faults;

struct dio_backend {
    const char *name;
    dio_side side;

    /* ---- Moving entries. T has A's type, and shares A's value if that is iso. ---- */

    /* To another format but full, or from hypersparse to hypersparse; a hypersparse T has no empty
     * row. A may have no entries. */
    GrB_Info (*convert)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                        dio_format format);
    /* How many rows of a compressed A have entries. */
    GrB_Info (*count_rows)(const dio_backend *backend, int64_t *count, const dio_matrix *A);
    /* Looks through a list that has items, at least one. */
    GrB_Info (*inspect)(const dio_backend *backend, dio_list_faults *faults, const dio_list *list,
                        int64_t dimension);
    /* T is dense if A is. A has more than one row and more than one column, or is compressed. */
    GrB_Info (*transpose)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A);
    /* T(r, c) = A(rows[r], columns[c]). The lists are in bounds and not empty, and may be unsorted
     * and repeat. T is dense if A is, and may be a bitmap otherwise when it has one row. */
    GrB_Info (*gather)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                       const dio_list *rows, const dio_list *columns);
    /* T(rows[r], columns[c]) = A(r, c), for a compressed A and strictly rising lists. */
    GrB_Info (*scatter)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                        const dio_list *rows, const dio_list *columns);
    /* The entries of A that the mask admits and, unless `keep.op` is null, for which keep(value, y)
     * is true. y is of the function's type. If A is dense, so is the mask, and T is a bitmap or
     * compressed; otherwise T is compressed. */
    GrB_Info (*select)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                       dio_function keep, const void *y, dio_mask mask);
    /* A compressed T from tuples, whose values are the full one-row matrix `values`, of T's type.
     * Duplicates are combined in input order. With a null `combine.op` they are an error,
     * GrB_INVALID_VALUE; an index outside T is GrB_INDEX_OUT_OF_BOUNDS. Either is returned with no
     * text: the caller finds the tuple. */
    GrB_Info (*build)(const dio_backend *backend, dio_matrix *T, const dio_list *rows,
                      const dio_list *columns, const dio_matrix *values, dio_function combine);
    /* Sorts each row of a compressed A that is not iso by `less`, stably, and packs it to the left.
     * P, of type int64, has the same structure and tells which column each value came from. */
    GrB_Info (*sort)(const dio_backend *backend, dio_matrix *T, dio_matrix *P, const dio_matrix *A,
                     dio_function less);

    /* ---- Computing entry by entry ---- */

    /* T = f(A, y), sharing A's structure. y is of the function's type, and T is not iso. For
     * ROWINDEX, the indices of a row may be in any order and repeat. */
    GrB_Info (*apply)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                      dio_function f, const void *y);
    /* f(A, B) where both have an entry. T is compressed if either is, and full if both are. */
    GrB_Info (*intersect)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                          const dio_matrix *B, dio_function f);
    /* f(A, B) where either has an entry. A lone entry is cast to T's type or, if `fills` is not
     * null, meets fills[0] in place of A's value or fills[1] in place of B's, each of the
     * function's type. Both are compressed, as T then is, or both dense; then T is full if either
     * is. */
    GrB_Info (*unite)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                      const dio_matrix *B, dio_function f, const void *const *fills);
    /* C<mask> = accumulate(C, T), or = T if `accumulate.op` is null, in place on a dense
     * C. Only the places where the compressed `driver` has entries can change; it is T or the
     * mask's matrix, and the other is looked up. That mask may have false entries. If it is null,
     * both are dense and every place is visited. C is full only if it stays so, and iso only if it
     * stays so. C and T may have no entries. */
    GrB_Info (*update)(const dio_backend *backend, dio_matrix *C, dio_mask mask,
                       dio_function accumulate, const dio_matrix *T, const dio_matrix *driver);
    /* The Kronecker product of two compressed matrices. */
    GrB_Info (*kronecker)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                          const dio_matrix *B, dio_function f);
    /* The sum of all entries of an A that is not iso, written to host memory. */
    GrB_Info (*reduce)(const dio_backend *backend, void *sum, const dio_matrix *A,
                       const dio_monoid *add);

    /* ---- Products. T has the monoid's type, and holds only entries that the mask admits. ---- */

    /* T = U * B, compressed, for compressed factors of which U has few rows, at a cost that follows
     * the multiplications. Returns DIO_OVER_BUDGET if those are more than `budget`; either way
     * *work tells how many they are. The GPU takes a dense workspace of T's size, and adds with
     * atomics, so there T is iso or has values of 1, 2, 4 or 8 bytes. */
    GrB_Info (*push)(const dio_backend *backend, dio_matrix *T, const dio_matrix *U,
                     const dio_matrix *B, const dio_product *product, int64_t budget,
                     int64_t *work);
    /* T = U * B', a bitmap or full, for a dense U and a compressed B. T has a column for each
     * stored row of B; the mask is dense, and is read by that row's name. If T arrives full, the
     * sums are added to it; then B is sparse, there is no mask, and on the CPU T is not iso. */
    GrB_Info (*pull)(const dio_backend *backend, dio_matrix *T, const dio_matrix *U,
                     const dio_matrix *B, const dio_product *product);
    /* T = A * B', compressed, at the entries of the mask, which is compressed, structural and not
     * complemented. A and B have any format, but are not both iso full. */
    GrB_Info (*masked_product)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                               const dio_matrix *B, const dio_product *product);
    /* T = A * B, compressed, for compressed factors and any mask or none. */
    GrB_Info (*product)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                        const dio_matrix *B, const dio_product *product);
    /* T = A * B, a bitmap or full, for a compressed A, a dense B and no mask. T has a row for each
     * stored row of A, or a column if the product is by column. */
    GrB_Info (*dense_product)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                              const dio_matrix *B, const dio_product *product);

    /* ---- For the toolbox ---- */

    /* T(0, k) = A(rows[k], columns[k]), a dense row, for lists that are in bounds and not empty. T
     * has A's type, and shares A's value if that is iso. */
    GrB_Info (*look_up)(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                        const dio_list *rows, const dio_list *columns);
    /* The least or the largest value of each stored row of a compressed A, of a real type but bool,
     * as the dense row T, and the first column that holds it as the int64 row P. NaN loses. With
     * `zeros`, absent entries count as 0 and both are full. */
    GrB_Info (*best)(const dio_backend *backend, dio_matrix *T, dio_matrix *P, const dio_matrix *A,
                     bool largest, bool zeros);
    /* The sparse sum of from 2 to DIO_SUM_TERMS sparse matrices of the monoid's type, added in
     * their order. They are not iso, and have several rows. A row and a column together take at
     * most DIO_SUM_PLACE_BITS bits. */
    GrB_Info (*sum)(const dio_backend *backend, dio_matrix *T, const dio_matrix *terms, int count,
                    const dio_monoid *add);
    /* dio_draw_edge for each of the recipe's edges, into arrays on this side. */
    GrB_Info (*draw)(const dio_backend *backend, int64_t *rows, int64_t *columns, double *weights,
                     const dio_recipe *recipe);

    const dio_fuser *fuser; /* null on the CPU */

    /* Frees every workspace. */
    void (*close)(const dio_backend *backend);
};

/* Complete, and the definition of the right answer. */
extern const dio_backend dio_cpu_backend;

/* C += U * B in place on the host, under the MIN or MAX of an integer type, for a full row C that
 * is not iso, a dense row U, a sparse B and no mask. DIO_OVER_BUDGET, with nothing done, if the
 * semiring has no loops of its own. */
GrB_Info dio_cpu_push_in_place(dio_matrix *C, const dio_matrix *U, const dio_matrix *B,
                               const dio_product *product);

/* Sorts each row of a compressed A, whose indices may be in any order, on the host. */
GrB_Info dio_cpu_order_rows(dio_matrix *A);

/* Whether a square sparse A with narrow indices, on the host, has its transpose's pattern. */
bool dio_cpu_is_symmetric(const dio_matrix *A);

/* Whether T and A are both on the host, and have equal arrays but for their values. */
bool dio_cpu_has_pattern_of(const dio_matrix *T, const dio_matrix *A);

#endif

/* A client's matrix, vector or scalar: storage, with its orientation, settings and deferred work.
 *
 * A vector is an n-by-1 matrix stored by column, and a scalar a 1-by-1 one. */
#ifndef DIO_MATRIX_OBJECT_H
#define DIO_MATRIX_OBJECT_H

#include "core/memory.h"
#include "matrix/pending.h"
#include "matrix/tally.h"

#include <pthread.h>

enum { DIO_ANY_FORMAT = DIO_HYPERSPARSE | DIO_SPARSE | DIO_BITMAP | DIO_FULL };

enum { DIO_NOT_SAMPLED, DIO_LOOKS_SYMMETRIC, DIO_NOT_SYMMETRIC };

/* The content of a matrix that is spread over several processes; see api/spread.h. */
typedef struct {
    struct GB_Matrix_opaque *block; /* of the whole size, but with this rank's rows alone */
    int64_t entry_count;            /* on all ranks */
    int64_t bounds[];               /* rank r has the rows from bounds[r] up to bounds[r + 1] */
} dio_spread;

typedef struct GB_Matrix_opaque {
    dio_handle handle;
    dio_matrix stored; /* the transpose, if by_column */
    bool by_column;
    bool jumbled; /* see client_indices */

    int allowed_formats; /* a set of dio_format */
    float hyper_switch, bitmap_switch;
    bool no_hyper_hash;      /* read back, but of no effect */
    int8_t integer_hints[3]; /* the widths that a container is to show */
    uint8_t data_arena;
    bool is_part; /* it stands in for another during one call; see plan/cut.h */
    _Atomic bool
        iterated;   /* an iterator may point at its arrays, so single writes must keep them */
    bool read_only; /* it was loaded with a view, and has not been emptied or loaded since */

    /* Writes that `stored` does not show yet; dio_finish merges them. */
    dio_pending pending;
    /* Set while `stored` is the work of fused steps, until dio_finish. Its count is then only a
     * bound, by which its arrays are sized, and it has no other deferred work. It changes under the
     * device lock. */
    dio_tally *_Atomic tally;

    /* Clients lend and take indices as 64-bit arrays. This is that array, on the host, kept beside
     * stored.indices until the next write. After a pack it stands alone: stored.indices is null
     * and, if `jumbled`, rows are in no order, until dio_finish. If that sorts them, it sorts both.
     */
    dio_buffer *client_indices;
    /* From an unpack until the next write, packs aside: the 32-bit indices that it had. If the same
     * ones come back they are used again, with their device copy and its caches. */
    dio_buffer *former_indices;

    /* Readers may run at once, so they hold this to finish the object or to widen its indices. They
     * may wait for the device lock meanwhile, so no call on the GPU takes it. */
    pthread_mutex_t lock;
    /* See matrix/transpose_cache.h. */
    dio_matrix *transpose; /* of `stored` or its pattern; null unless cached */
    _Atomic bool transpose_locked;
    _Atomic uint8_t symmetry;       /* DIO_NOT_SAMPLED at first */
    _Atomic float transpose_regret; /* the work that having it would have saved so far */

    dio_spread *spread; /* null unless the kind is DIO_SPREAD */
} dio_object;

/* An object with no entries and the global settings. With one column it starts by column, and
 * otherwise with one row by row. From then on only the client changes its orientation. */
GrB_Info dio_object_new(dio_object **object, const dio_type *type, int64_t row_count,
                        int64_t column_count);
/* The same with the type, the format settings and, where the size allows, the orientation of
 * `model`. */
GrB_Info dio_object_new_like(dio_object **object, const dio_object *model, int64_t row_count,
                             int64_t column_count);
/* An object with a share of the storage of `model`, which is finished, and its settings. */
GrB_Info dio_object_new_twin(dio_object **object, const dio_object *model);
void dio_object_free(dio_object *object);
/* Ends a constructor: unless `info` is success, frees *object and makes it null. Returns `info`. */
GrB_Info dio_end_new(dio_object **object, GrB_Info info);

/* For the library's own use: an object with the size and the orientation of `model`, and no arrays
 * yet. What is written to it is kept compressed. */
dio_object dio_temporary_like(const dio_object *model, const dio_type *type);
/* Releases all that an object holds. Accepts a zeroed one. */
void dio_object_release(dio_object *object);

static inline int64_t dio_object_rows(const dio_object *A)
{
    return A->by_column ? A->stored.column_count : A->stored.row_count;
}

static inline int64_t dio_object_columns(const dio_object *A)
{
    return A->by_column ? A->stored.row_count : A->stored.column_count;
}

static inline bool dio_has_deferred_writes(const dio_object *A)
{
    return A->pending.count > 0 || (A->client_indices && !A->stored.indices);
}

static inline bool dio_object_is_finished(const dio_object *A)
{
    return !A->tally && !dio_has_deferred_writes(A);
}

/* Accepts null. */
static inline GrB_Info dio_require_writable(const dio_object *C)
{
    if (C && C->read_only)
        return DIO_FAIL(GxB_OUTPUT_IS_READONLY,
                        "the output holds an array that was loaded read-only");
    return GrB_SUCCESS;
}

/* Drops everything that was derived from `stored`, which is about to change or has. */
void dio_object_touch(dio_object *object);

/* The same for a single write, after which the client's indices stay: they are right until the log
 * is merged, and iterators borrow them. */
static inline void dio_forget_transpose(dio_object *object)
{
    if (object->transpose) {
        dio_matrix_release(object->transpose);
        dio_free(object->transpose);
        object->transpose = NULL;
    }
    atomic_store_explicit(&object->transpose_regret, 0, memory_order_relaxed);
    atomic_store_explicit(&object->symmetry, DIO_NOT_SAMPLED, memory_order_relaxed);
}

/* Moves T in as the whole new content, and drops deferred work. The format is left as it is. */
void dio_object_replace(dio_object *object, dio_matrix *T, bool by_column);

/* The default of GxB_BITMAP_SWITCH for that size. */
float dio_default_bitmap_switch(int64_t row_count, int64_t column_count);

/* Of a set of formats, the one that A reaches most cheaply; 0 if none can hold it. */
dio_format dio_nearest_format(const dio_matrix *A, int formats);

/* The format that the object's settings choose for A. `filled_rows` is only read if the choice lies
 * between sparse and hypersparse; -1 then yields 0, to ask for it. */
dio_format dio_chosen_format(const dio_object *object, const dio_matrix *A, int64_t filled_rows);

#endif

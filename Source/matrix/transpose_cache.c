/* An object's cached transpose. */
#include "matrix/transpose_cache.h"

#include "matrix/view.h"

#include <sched.h>

/* It is held only to count shares, so a flag will do, and keeps objects smaller than a mutex. */
static void lock_cache(dio_object *object)
{
    while (atomic_exchange_explicit(&object->transpose_locked, true, memory_order_acquire))
        sched_yield();
}

static void unlock_cache(dio_object *object)
{
    atomic_store_explicit(&object->transpose_locked, false, memory_order_release);
}

dio_matrix dio_cached_transpose(dio_object *object, const dio_matrix *A)
{
    dio_matrix T = {0};
    lock_cache(object);
    const dio_matrix *cached = object->transpose;
    if (cached && A->iso) {
        T = dio_shape_like(A, cached->row_count, cached->column_count);
        dio_matrix_share_structure(&T, cached);
    } else if (cached && !cached->iso) {
        T = dio_matrix_share(cached);
    }
    unlock_cache(object);
    return T;
}

bool dio_has_transpose(dio_object *object)
{
    lock_cache(object);
    const bool has = object->transpose;
    unlock_cache(object);
    return has;
}

static bool sample_is_mirrored(const dio_matrix *A)
{
    enum { SAMPLES = 64 };
    const dio_view view = dio_view_of(A, DIO_HOST);
    DIO_INVARIANT(view.offsets && view.indices);
    for (int64_t p = 0; p < A->entry_count; p += A->entry_count / SAMPLES) {
        const int64_t i = dio_lower_bound(view.offsets, true, 0, A->row_count, p + 1) - 1;
        if (dio_find(&view, dio_column_at(&view, p), i) < 0)
            return false;
    }
    return true;
}

bool dio_looks_symmetric(dio_object *object, const dio_matrix *A)
{
    enum { LARGE = 1 << 12 };
    if (!A->iso || A->format != DIO_SPARSE || A->row_count != A->column_count ||
        A->entry_count < LARGE || dio_needs_wide_indices(A->column_count) ||
        !dio_matrix_is_on(A, DIO_HOST))
        return false;
    if (object->symmetry == DIO_NOT_SAMPLED)
        object->symmetry = sample_is_mirrored(A) ? DIO_LOOKS_SYMMETRIC : DIO_NOT_SYMMETRIC;
    return object->symmetry == DIO_LOOKS_SYMMETRIC;
}

void dio_cache_transpose(dio_object *object, const dio_matrix *T)
{
    if (object->read_only) /* its values may change behind it */
        return;
    dio_matrix *spare = dio_malloc(1, sizeof *spare);
    if (!spare) /* it can be made again */
        return;
    *spare = dio_matrix_share(T);
    lock_cache(object);
    dio_matrix *former = object->transpose;
    if (!former || (former->iso && !T->iso)) {
        object->transpose = spare;
        spare = former;
    }
    unlock_cache(object);
    if (spare)
        dio_matrix_release(spare); /* which may take the device lock */
    dio_free(spare);
}

/* Racing threads may lose an update, which only delays a transpose. */
void dio_transpose_missed(dio_object *object, double work)
{
    if (!object->read_only)
        object->transpose_regret = object->transpose_regret + (float)work;
}

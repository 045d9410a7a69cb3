/* An object's cached transpose. */
#include "matrix/transpose_cache.h"

#include "core/lock.h"

dio_matrix dio_cached_transpose(dio_object *object, const dio_matrix *A)
{
    dio_matrix T = {0};
    dio_lock(&object->transpose_lock);
    const dio_matrix *cached = &object->transpose;
    if (cached->type && A->iso) {
        T = dio_shape_like(A, cached->row_count, cached->column_count);
        dio_matrix_share_structure(&T, cached);
    } else if (cached->type && !cached->iso) {
        T = dio_matrix_share(cached);
    }
    dio_unlock(&object->transpose_lock);
    return T;
}

void dio_cache_transpose(dio_object *object, const dio_matrix *T)
{
    dio_matrix former = {0};
    dio_lock(&object->transpose_lock);
    if (!object->transpose.type || (object->transpose.iso && !T->iso)) {
        former = object->transpose;
        object->transpose = dio_matrix_share(T);
    }
    dio_unlock(&object->transpose_lock);
    dio_matrix_release(&former); /* which may take the device lock */
}

/* Racing threads may lose an update, which only delays a transpose. */
void dio_transpose_missed(dio_object *object, double work)
{
    object->transpose_regret = object->transpose_regret + (float)work;
}

/* Operators that call a client's function. */
#include "algebra/operator.h"
#include "core/arithmetic.h"

/* A function need not expect z to be one of its operands: the result then goes by way of the
 * stack, unless it is larger than this. */
enum { LARGEST_TEMPORARY = 1 << 18 };

/* Puts the results from `first` up to `last` at z. */
static inline void call_each(const dio_operator *op, const dio_batch *batch, int64_t first,
                             int64_t last, char *z)
{
    const dio_user_function *user = op->user;
    const size_t z_size = op->z_type->size, x_size = op->x_type->size;
    const size_t y_size = op->y_type ? op->y_type->size : 0;
    const char *x = batch->x, *y = batch->y;

    if (user->signature == DIO_BINARY_OP) {
        const GxB_binary_function f = (GxB_binary_function)user->function;
        for (int64_t k = first; k < last; k++, z += z_size)
            f(z, x + k * x_size, y + k * y_size);
    } else if (user->signature == DIO_UNARY_OP) {
        const GxB_unary_function f = (GxB_unary_function)user->function;
        for (int64_t k = first; k < last; k++, z += z_size)
            f(z, x + k * x_size);
    } else if (user->signature == DIO_INDEX_UNARY_OP) {
        const GxB_index_unary_function f = (GxB_index_unary_function)user->function;
        for (int64_t k = first; k < last; k++, z += z_size)
            f(z, x + k * x_size, batch->ix[k], batch->jx[k], y + k * y_size);
    } else {
        const GxB_index_binary_function f = (GxB_index_binary_function)user->function;
        for (int64_t k = first; k < last; k++, z += z_size)
            f(z, x + k * x_size, batch->ix[k], batch->jx[k], y + k * y_size, batch->iy[k],
              batch->jy[k], user->theta);
    }
}

void dio_user_loop(const dio_operator *op, const dio_batch *batch)
{
    const size_t size = op->z_type->size;
    if ((batch->z != batch->x && batch->z != batch->y) || size > LARGEST_TEMPORARY) {
        call_each(op, batch, 0, batch->count, batch->z);
        return;
    }

    enum { ROOM = 2048 };
    const int64_t step = size < ROOM ? ROOM / size : 1;
    max_align_t results[step * size / sizeof(max_align_t) + 1];
    for (int64_t first = 0; first < batch->count; first += step) {
        const int64_t last = dio_min(first + step, batch->count);
        call_each(op, batch, first, last, (char *)results);
        memcpy((char *)batch->z + first * size, results, (last - first) * size);
    }
}

const dio_type *dio_parameter_type(const dio_operator *op, int parameter)
{
    const dio_type *const types[] = {op->z_type, op->x_type, op->y_type,
                                     op->user ? op->user->theta_type : NULL};
    return types[parameter];
}

void dio_text_definitions(dio_text *text, const dio_operator *op)
{
    const char *definitions[DIO_PARAMETER_COUNT];
    for (int k = 0; k < DIO_PARAMETER_COUNT; k++) {
        const dio_type *type = dio_parameter_type(op, k);
        definitions[k] = type && type->definition ? type->definition : "";
        int first = 0;
        while (strcmp(definitions[first], definitions[k]) != 0)
            first++;
        if (first == k)
            dio_text_append(text, "%s\n", definitions[k]);
    }
    dio_text_append(text, "%s\n", op->user->definition);
}

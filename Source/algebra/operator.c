/* Finding operators, and running them as kernels see them. */
#include "algebra/operator.h"

const dio_operator *dio_built_in(dio_opcode opcode, const dio_type *type)
{
    if (type->code == DIO_USER_TYPE)
        return NULL;
    const dio_operator *op = &dio_operators[opcode][type->code];
    return op->loop ? op : NULL;
}

static void copy_loop(const dio_operator *op, const dio_batch *batch)
{
    const void *source = op->reads_x ? batch->x : batch->y;
    if (source != batch->z)
        dio_cast(batch->z, op->z_type, source, op->z_type, batch->count);
}

dio_operator dio_copying_operator(dio_opcode opcode, const dio_type *type)
{
    if (type->code != DIO_USER_TYPE)
        return dio_operators[opcode][type->code];

    dio_operator op = dio_operators[opcode][DIO_BOOL];
    op.handle.name = "a copy";
    op.z_type = op.x_type = type;
    op.y_type = op.y_type ? type : NULL;
    op.loop = copy_loop;
    op.serial = DIO_OPERATOR_SERIAL(opcode, type->serial);
    return op;
}

const char *dio_operator_name(const dio_operator *op)
{
    if (op->handle.name && op->handle.name[0])
        return op->handle.name;
    return op->user && op->user->name ? op->user->name : "a user-defined operator";
}

void dio_function_run(dio_function f, const dio_batch *batch)
{
    if (!f.swapped && !(f.transposed && f.op->reads_positions)) {
        f.op->loop(f.op, batch);
        return;
    }
    dio_batch b = *batch;
    if (f.swapped)
        b = (dio_batch){b.count, b.z, b.y, b.x, b.iy, b.jy, b.ix, b.jx};
    if (f.transposed)
        b = (dio_batch){b.count, b.z, b.x, b.y, b.jx, b.ix, b.jy, b.iy};
    f.op->loop(f.op, &b);
}

/* Room for a value of any built-in type. Those of user types are never cast, so need none. */
#define MEMBER(NAME, type, ...) type as_##NAME;
typedef union {
    DIO_TYPES(MEMBER, )
} built_in_value;

static const void *operand_as(const dio_type *type, dio_value value, built_in_value *room)
{
    if (!type || type == value.type)
        return value.bytes;
    dio_cast(room, type, value.bytes, value.type, 1);
    return room;
}

void dio_function_once(dio_function f, void *z, const dio_type *z_type, dio_value x, dio_value y,
                       int64_t i, int64_t j)
{
    built_in_value x_room, y_room, z_room;
    const bool built_in = z_type->code != DIO_USER_TYPE;
    dio_function_run(f, &(dio_batch){1, built_in ? &z_room : z,
                                     operand_as(dio_function_x(f), x, &x_room),
                                     operand_as(dio_function_y(f), y, &y_room), &i, &j, &i, &j});
    if (built_in)
        dio_cast(z, z_type, &z_room, f.op->z_type, 1);
}

/* The entry points of arenas. A constructor that names its arenas engages them for the length of
 * the plain one. */
#include "api/forms.h"

#include "api/entry.h"
#include "api/gxb/arena.h"

static GrB_Info check_number(int arena)
{
    DIO_CHECK(dio_require_init());
    if (arena < 0 || arena >= GxB_NARENAS)
        return DIO_FAIL(GrB_INVALID_VALUE, "arenas go from 0 to %d, not to %d", GxB_NARENAS - 1,
                        arena);
    return GrB_SUCCESS;
}

static GrB_Info set_up(int arena, dio_allocator allocator)
{
    DIO_CHECK(check_number(arena));
    if (dio_allocators[arena].allocate)
        return DIO_FAIL(GrB_INVALID_VALUE, "the arena %d has been set up before", arena);
    DIO_CHECK(dio_require_allocator(allocator));
    dio_allocators[arena] = allocator;
    dio_has_arenas = true;
    return GrB_SUCCESS;
}

GrB_Info GxB_arena_init(int arena, void *(*allocate)(size_t),
                        void *(*allocate_zeroed)(size_t, size_t),
                        void *(*reallocate)(void *, size_t), void (*release)(void *))
{
    const dio_allocator allocator = {allocate, allocate_zeroed, reallocate, release};
    return dio_report(NULL, __func__, set_up(arena, allocator));
}

GrB_Info GxB_arena_initialized(int *flag, int arena)
{
    DIO_CHECK(dio_require_pointer(flag, "the flag"));
    *flag = false;
    DIO_CHECK(check_number(arena));
    *flag = dio_allocators[arena].allocate != NULL;
    return GrB_SUCCESS;
}

/* ---- Moving objects ---- */

GrB_Info dio_move_arrays(dio_object *A, int arena)
{
    DIO_CHECK(dio_require_arena(arena));
    DIO_CHECK(dio_finish(A));
    dio_matrix *stored = &A->stored;
    dio_buffer **const buffers[] = {&stored->offsets, &stored->row_names, &stored->present,
                                    &stored->indices, &stored->values,    &A->client_indices};
    GrB_Info info = GrB_SUCCESS;
    dio_lock(&A->lock);
    for (int k = 0; k < DIO_LENGTH(buffers) && info == GrB_SUCCESS; k++)
        info = dio_buffer_move(buffers[k], arena);
    if (info == GrB_SUCCESS)
        A->data_arena = (uint8_t)arena;
    dio_unlock(&A->lock);
    return info;
}

static GrB_Info move_object(dio_object **handle, int header_arena, int data_arena)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer((const void *)handle, "the handle"));
    dio_object *A = *handle;
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the object"));
    DIO_CHECK(dio_require_arena(header_arena));
    DIO_CHECK(dio_move_arrays(A, data_arena));
    if (header_arena == A->handle.arena)
        return GrB_SUCCESS;

    /* Nothing points into a finished object, and nobody holds its locks. */
    dio_object *moved = dio_malloc_in(header_arena, 1, sizeof *moved);
    DIO_CHECK(dio_allocated(moved));
    memcpy(moved, A, sizeof *moved);
    moved->handle.arena = (uint8_t)header_arena;
    dio_free_in(A->handle.arena, A);
    *handle = moved;
    return GrB_SUCCESS;
}

GrB_Info GxB_Matrix_set_arenas(GrB_Matrix *A, int header_arena, int data_arena)
{
    return dio_report(NULL, __func__, move_object(A, header_arena, data_arena));
}
DIO_ALIAS(GxB_Vector_set_arenas, GxB_Matrix_set_arenas)
DIO_ALIAS(GxB_Scalar_set_arenas, GxB_Matrix_set_arenas)

/* ---- Constructors ---- */

typedef struct {
    dio_arenas arenas;
    const dio_arenas *outer;
} scope;

/* `handles` is where the constructor leaves its `count` results. They are null after a failure. */
static GrB_Info enter(scope *s, void *handles, GrB_Index count, int header_arena, int data_arena)
{
    s->outer = dio_engaged_arenas;
    GrB_Info info = dio_require_arena(header_arena);
    if (info == GrB_SUCCESS)
        info = dio_require_arena(data_arena);
    if (info != GrB_SUCCESS) {
        if (handles)
            memset(handles, 0, count * sizeof(void *));
        return info;
    }
    s->arenas = (dio_arenas){(uint8_t)header_arena, (uint8_t)data_arena};
    dio_engaged_arenas = &s->arenas;
    return GrB_SUCCESS;
}

static GrB_Info leave(const scope *s, GrB_Info info)
{
    dio_engaged_arenas = s->outer;
    return info;
}

/* New objects may share their arrays with an old one, which is in another arena. */
static GrB_Info settle(dio_object **objects, GrB_Index count, GrB_Info info)
{
    if (info != GrB_SUCCESS)
        return info;
    for (GrB_Index k = 0; k < count && info == GrB_SUCCESS; k++)
        info = dio_move_arrays(objects[k], objects[k]->data_arena);
    for (GrB_Index k = 0; k < count && info != GrB_SUCCESS; k++)
        GrB_Matrix_free(&objects[k]);
    return info;
}

/* The bodies of the functions below. */
#define IN_ARENAS(handles, count, header_arena, data_arena, call)                        \
    scope s;                                                                             \
    const GrB_Info info = enter(&s, (void *)(handles), count, header_arena, data_arena); \
    return info == GrB_SUCCESS ? leave(&s, call) : dio_report(NULL, __func__, info)
#define OBJECT(C, call) IN_ARENAS(C, 1, header_arena, data_arena, settle(C, 1, call))
#define HEADER(handle, call) IN_ARENAS(handle, 1, header_arena, dio_current_arenas().data, call)

GrB_Info GxB_Matrix_new_arena(GrB_Matrix *A, GrB_Type type, GrB_Index row_count,
                              GrB_Index column_count, int header_arena, int data_arena)
{
    OBJECT(A, GrB_Matrix_new(A, type, row_count, column_count));
}

GrB_Info GxB_Vector_new_arena(GrB_Vector *v, GrB_Type type, GrB_Index size, int header_arena,
                              int data_arena)
{
    OBJECT(v, GrB_Vector_new(v, type, size));
}

GrB_Info GxB_Scalar_new_arena(GrB_Scalar *scalar, GrB_Type type, int header_arena, int data_arena)
{
    OBJECT(scalar, GrB_Scalar_new(scalar, type));
}

GrB_Info GxB_Matrix_dup_arena(GrB_Matrix *C, GrB_Matrix A, int header_arena, int data_arena)
{
    OBJECT(C, GrB_Matrix_dup(C, A));
}
DIO_ALIAS(GxB_Vector_dup_arena, GxB_Matrix_dup_arena)
DIO_ALIAS(GxB_Scalar_dup_arena, GxB_Matrix_dup_arena)

GrB_Info GxB_Matrix_diag_arena(GrB_Matrix *C, GrB_Vector v, int64_t k, int header_arena,
                               int data_arena)
{
    OBJECT(C, GrB_Matrix_diag(C, v, k));
}

GrB_Info GxB_Matrix_reshapeDup_arena(GrB_Matrix *C, GrB_Matrix A, bool by_column,
                                     GrB_Index row_count, GrB_Index column_count, int header_arena,
                                     int data_arena, GrB_Descriptor desc)
{
    OBJECT(C, GxB_Matrix_reshapeDup(C, A, by_column, row_count, column_count, desc));
}

GrB_Info GxB_Matrix_split_arena(GrB_Matrix *tiles, GrB_Index m, GrB_Index n,
                                const GrB_Index *heights, const GrB_Index *widths, GrB_Matrix A,
                                int header_arena, int data_arena, GrB_Descriptor desc)
{
    IN_ARENAS(tiles, m * n, header_arena, data_arena,
              settle(tiles, m * n, GxB_Matrix_split(tiles, m, n, heights, widths, A, desc)));
}

GrB_Info GxB_Matrix_serialize_arena(void **blob, GrB_Index *size, GrB_Matrix A, int data_arena,
                                    GrB_Descriptor desc)
{
    IN_ARENAS(blob, 1, 0, data_arena, GxB_Matrix_serialize(blob, size, A, desc));
}
DIO_ALIAS(GxB_Vector_serialize_arena, GxB_Matrix_serialize_arena)

GrB_Info GxB_Matrix_deserialize_arena(GrB_Matrix *C, GrB_Type type, const void *blob,
                                      GrB_Index size, int header_arena, int data_arena,
                                      GrB_Descriptor desc)
{
    OBJECT(C, GxB_Matrix_deserialize(C, type, blob, size, desc));
}

GrB_Info GxB_Vector_deserialize_arena(GrB_Vector *w, GrB_Type type, const void *blob,
                                      GrB_Index size, int header_arena, int data_arena,
                                      GrB_Descriptor desc)
{
    OBJECT(w, GxB_Vector_deserialize(w, type, blob, size, desc));
}

GrB_Info GxB_Container_new_arena(GxB_Container *container, int header_arena, int data_arena)
{
    IN_ARENAS(container, 1, header_arena, data_arena, GxB_Container_new(container));
}

GrB_Info GxB_Context_new_arena(GxB_Context *context, int header_arena)
{
    HEADER(context, GxB_Context_new(context));
}

GrB_Info GxB_Descriptor_new_arena(GrB_Descriptor *descriptor, int header_arena)
{
    HEADER(descriptor, GrB_Descriptor_new(descriptor));
}

GrB_Info GxB_Iterator_new_arena(GxB_Iterator *iterator, int header_arena)
{
    HEADER(iterator, GxB_Iterator_new(iterator));
}

GrB_Info GxB_Type_new_arena(GrB_Type *type, size_t size, const char *name, const char *definition,
                            int header_arena)
{
    HEADER(type, GxB_Type_new(type, size, name, definition));
}

GrB_Info GxB_UnaryOp_new_arena(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype,
                               GrB_Type xtype, const char *name, const char *definition,
                               int header_arena)
{
    HEADER(op, GxB_UnaryOp_new(op, function, ztype, xtype, name, definition));
}

GrB_Info GxB_BinaryOp_new_arena(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype,
                                GrB_Type xtype, GrB_Type ytype, const char *name,
                                const char *definition, int header_arena)
{
    HEADER(op, GxB_BinaryOp_new(op, function, ztype, xtype, ytype, name, definition));
}

GrB_Info GxB_IndexUnaryOp_new_arena(GrB_IndexUnaryOp *op, GxB_index_unary_function function,
                                    GrB_Type ztype, GrB_Type xtype, GrB_Type ytype,
                                    const char *name, const char *definition, int header_arena)
{
    HEADER(op, GxB_IndexUnaryOp_new(op, function, ztype, xtype, ytype, name, definition));
}

GrB_Info GxB_IndexBinaryOp_new_arena(GxB_IndexBinaryOp *op, GxB_index_binary_function function,
                                     GrB_Type ztype, GrB_Type xtype, GrB_Type ytype,
                                     GrB_Type theta_type, const char *name, const char *definition,
                                     int header_arena)
{
    HEADER(op,
           GxB_IndexBinaryOp_new(op, function, ztype, xtype, ytype, theta_type, name, definition));
}

GrB_Info GxB_BinaryOp_new_IndexOp_arena(GrB_BinaryOp *op, GxB_IndexBinaryOp index_op,
                                        GrB_Scalar theta, int header_arena)
{
    HEADER(op, GxB_BinaryOp_new_IndexOp(op, index_op, theta));
}

GrB_Info GxB_Semiring_new_arena(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply,
                                int header_arena)
{
    HEADER(semiring, GrB_Semiring_new(semiring, add, multiply));
}

#define MONOID_NEW(SUFFIX, T, prefix, ...)                                                    \
    GrB_Info GxB_Monoid_new_arena_##SUFFIX(GrB_Monoid *monoid, GrB_BinaryOp op, T identity,   \
                                           int header_arena)                                  \
    {                                                                                         \
        HEADER(monoid, prefix##_Monoid_new_##SUFFIX(monoid, op, identity));                   \
    }                                                                                         \
    GrB_Info GxB_Monoid_terminal_new_arena_##SUFFIX(GrB_Monoid *monoid, GrB_BinaryOp op,      \
                                                    T identity, T terminal, int header_arena) \
    {                                                                                         \
        HEADER(monoid, GxB_Monoid_terminal_new_##SUFFIX(monoid, op, identity, terminal));     \
    }
DIO_VALUE_FORMS(MONOID_NEW, )

/* Arenas. Each marks its blocks, so that one freed by another's function is noticed. */
#include "support/support.h"

#include <stdatomic.h>

enum { LEAD = 16, LENGTH = 1000, BYTES = LENGTH * sizeof(int64_t) };
static _Atomic int64_t held[3]; /* bytes, by arena */

static void *take(int arena, size_t size)
{
    int64_t *block = malloc(LEAD + size);
    block[0] = arena;
    held[arena] += block[1] = (int64_t)size;
    return (char *)block + LEAD;
}

static int arena_of(const void *pointer)
{
    return (int)*(const int64_t *)((const char *)pointer - LEAD);
}

static void give(int arena, void *pointer)
{
    int64_t *block = (int64_t *)((char *)pointer - LEAD);
    EQUAL(block[0], arena);
    held[arena] -= block[1];
    free(block);
}

#define ARENA(k)                        \
    static void *take_##k(size_t size)  \
    {                                   \
        return take(k, size);           \
    }                                   \
    static void give_##k(void *pointer) \
    {                                   \
        give(k, pointer);               \
    }
ARENA(0)
ARENA(1)
ARENA(2)

static void start(void)
{
    OK(GxB_init(GrB_NONBLOCKING, take_0, NULL, NULL, give_0));
    OK(GxB_arena_init(1, take_1, NULL, NULL, give_1));
    OK(GxB_arena_init(2, take_2, NULL, NULL, give_2));
}

static void stop(void)
{
    OK(GrB_finalize());
    for (int arena = 0; arena < 3; arena++)
        EQUAL(held[arena], 0);
}

TestSuite(arenas, .init = start);

static void count_up(GrB_Vector v)
{
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, LENGTH, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 1, NULL));
}

Test(arenas, are_set_up_once_and_tell_their_functions)
{
    int flag = 0;
    void *(*function)(size_t) = NULL;
    GrB_Matrix A = (GrB_Matrix)&flag;
    FAILS_SAYING(GrB_INVALID_VALUE, "before", GxB_arena_init(1, malloc, NULL, NULL, free));
    RETURNS(GrB_INVALID_VALUE, GxB_arena_init(GxB_NARENAS, malloc, NULL, NULL, free));
    RETURNS(GrB_NULL_POINTER, GxB_arena_init(3, malloc, NULL, NULL, NULL));
    OK(GxB_arena_initialized(&flag, 2));
    cr_assert(flag);
    OK(GxB_arena_initialized(&flag, 3));
    cr_assert(!flag);
    OK(GrB_get(GrB_GLOBAL, (void *)&function, GxB_ARENA_MALLOC + 2));
    cr_assert(function == take_2);
    RETURNS(GrB_INVALID_VALUE, GrB_get(GrB_GLOBAL, (void *)&function, GxB_ARENA_FREE + 3));
    RETURNS(GrB_INVALID_VALUE, GrB_set(GrB_GLOBAL, 3, GxB_ARENA_DATA));
    FAILS_SAYING(GrB_INVALID_VALUE, "no arena 3", GxB_Matrix_new_arena(&A, GrB_BOOL, 1, 1, 0, 3));
    cr_assert_null(A);
    stop();
}

Test(arenas, hold_an_objects_header_and_arrays_and_let_them_move)
{
    GrB_Vector v, w;
    int32_t header = 0, data = 0;
    OK(GxB_Vector_new_arena(&v, GrB_INT64, LENGTH, 1, 2));
    count_up(v);
    OK(GrB_wait(v, GrB_MATERIALIZE));
    OK(GrB_get(v, &header, GxB_ARENA_HEADER));
    OK(GrB_get(v, &data, GxB_ARENA_DATA));
    cr_assert(header == 1 && data == 2 && arena_of(v) == 1);
    EQUAL(held[2], BYTES);

    OK(GxB_Vector_dup_arena(&w, v, 0, 1));
    cr_assert(arena_of(w) == 0 && held[1] > BYTES);
    OK(GxB_Vector_set_arenas(&v, 0, 0));
    cr_assert(arena_of(v) == 0 && held[2] == 0 && held[1] == BYTES);
    OK(GrB_set(w, 2, GxB_ARENA_DATA));
    cr_assert(held[1] == 0 && held[2] == BYTES);
    EQUAL(vector_sum(v), LENGTH * (LENGTH + 1) / 2);
    EQUAL(vector_sum(w), LENGTH * (LENGTH + 1) / 2);
    GrB_free(&v), GrB_free(&w);
    stop();
}

Test(arenas, of_the_engaged_context_own_what_is_handed_over)
{
    GxB_Context context;
    GrB_Vector v;
    void *values, *blob;
    GrB_Index size, length;
    GrB_Type type;
    int handling;
    OK(GrB_Vector_new(&v, GrB_INT64, LENGTH));
    count_up(v);
    OK(GxB_Context_new(&context));
    OK(GrB_set(context, 2, GxB_ARENA_DATA));
    OK(GxB_Context_engage(context));
    OK(GxB_Vector_serialize(&blob, &size, v, NULL));
    give(2, blob);
    OK(GxB_Vector_unpack_Full(v, &values, &size, NULL, NULL));
    EQUAL(arena_of(values), 2);
    OK(GxB_Vector_pack_Full(v, &values, size, false, NULL));
    GrB_free(&context);

    OK(GxB_Vector_serialize_arena(&blob, &size, v, 1, NULL));
    give(1, blob);
    OK(GxB_Vector_unload(v, &values, &type, &length, &size, &handling, NULL));
    EQUAL(arena_of(values), handling - GrB_DEFAULT);
    EQUAL(((int64_t *)values)[7], 8);
    give(handling, values);
    values = take(1, BYTES);
    OK(GxB_Vector_load(v, &values, GrB_INT64, LENGTH, BYTES, GrB_DEFAULT + 1, NULL));
    GrB_free(&v);
    stop();
}

static void negate(void *z, const void *x)
{
    *(int *)z = -*(const int *)x;
}

Test(arenas, hold_every_other_kind_of_handle)
{
    GrB_Type type;
    GrB_UnaryOp op;
    GrB_Monoid monoid;
    GrB_Semiring semiring;
    GrB_Descriptor descriptor;
    GxB_Context context;
    GxB_Iterator iterator;
    GxB_Container container;
    GrB_Matrix A = matrix_of(GrB_INT8, "1 2 3"), tiles[2];
    OK(GxB_Type_new_arena(&type, 3, NULL, NULL, 1));
    OK(GxB_UnaryOp_new_arena(&op, negate, GrB_INT32, GrB_INT32, NULL, NULL, 1));
    OK(GxB_Monoid_new_arena(&monoid, GrB_PLUS_INT32, 0, 1));
    OK(GxB_Semiring_new_arena(&semiring, monoid, GrB_TIMES_INT32, 1));
    OK(GxB_Descriptor_new_arena(&descriptor, 1));
    OK(GxB_Context_new_arena(&context, 1));
    OK(GxB_Iterator_new_arena(&iterator, 1));
    OK(GxB_Container_new_arena(&container, 1, 2));
    OK(GxB_Matrix_split_arena(tiles, 1, 2, (GrB_Index[]){1}, (GrB_Index[]){1, 2}, A, 1, 2, NULL));
    MATRIX_IS(tiles[1], "2 3");
    const void *handles[] = {type,     op,        monoid,       semiring, descriptor, context,
                             iterator, container, container->x, tiles[0], tiles[1]};
    for (size_t k = 0; k < sizeof handles / sizeof *handles; k++)
        EQUAL(arena_of(handles[k]), 1);
    GrB_free(&type), GrB_free(&op), GrB_free(&semiring), GrB_free(&monoid), GrB_free(&descriptor);
    GrB_free(&context), GrB_free(&iterator), GrB_free(&container);
    GrB_free(&A), GrB_free(&tiles[0]), GrB_free(&tiles[1]);
    stop();
}

Test(arenas, end_with_the_library_which_may_start_again)
{
    int running = 0, ended = 1;
    OK(GxB_initialized(&running));
    OK(GxB_finalized(&ended));
    cr_assert(running && !ended);
    stop();
    OK(GxB_initialized(&running));
    OK(GxB_finalized(&ended));
    cr_assert(!running && ended);
    start();
    stop();
}

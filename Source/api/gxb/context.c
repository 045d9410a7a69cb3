/* Contexts: the threads and the arenas that the calls of one client thread may use. */
#include "api/library.h"

dio_context dio_world = {
    .handle = {.kind = DIO_CONTEXT, .built_in = true, .name = "GxB_CONTEXT_WORLD"}};
GxB_Context GxB_CONTEXT_WORLD = &dio_world;

/* As the library started: what a setting of zero restores. */
static dio_parallelism initial;

void dio_world_reset(void)
{
    initial = dio_options.parallelism;
    dio_world.gpu_id = -1;
    dio_world.gpu_count = 0;
    dio_engaged_parallelism = NULL;
}

static dio_parallelism *parallelism_of(dio_context *context)
{
    return context == &dio_world ? &dio_options.parallelism : &context->parallelism;
}

static uint8_t *arena_of(dio_context *context, int field)
{
    dio_arenas *arenas = context == &dio_world ? &dio_global_arenas : &context->arenas;
    return field == GxB_ARENA_HEADER ? &arenas->header : &arenas->data;
}

static void engage(const dio_context *context)
{
    dio_engaged_parallelism = context == &dio_world ? NULL : &context->parallelism;
    dio_engaged_arenas = context == &dio_world ? NULL : &context->arenas;
}

GrB_Info GxB_Context_new(GxB_Context *context)
{
    dio_context *fresh = NULL;
    DIO_CHECK(dio_begin_new(context, "the output"));
    DIO_CHECK(dio_allocated(fresh = dio_handle_allocate(sizeof *fresh)));
    *fresh = dio_world;
    fresh->handle = dio_handle_of(DIO_CONTEXT);
    fresh->arenas = dio_global_arenas;
    fresh->parallelism = dio_options.parallelism;
    *context = fresh;
    return GrB_SUCCESS;
}

static void destroy(dio_context *context)
{
    if (dio_engaged_parallelism == &context->parallelism)
        engage(&dio_world);
    dio_handle_free(&context->handle);
}

static GrB_Info check(const dio_context *context)
{
    DIO_CHECK(dio_require_init());
    return dio_require(context, DIO_CONTEXT, "the context");
}

GrB_Info GxB_Context_engage(GxB_Context context)
{
    DIO_CHECK(check(context));
    engage(context);
    return GrB_SUCCESS;
}

/* Null or the world disengages whichever context is engaged. */
GrB_Info GxB_Context_disengage(GxB_Context context)
{
    context = context ? context : &dio_world;
    DIO_CHECK(check(context));
    if (context != &dio_world && dio_engaged_parallelism &&
        dio_engaged_parallelism != &context->parallelism)
        return DIO_FAIL(GrB_INVALID_VALUE, "this thread has engaged another context");
    engage(&dio_world);
    return GrB_SUCCESS;
}

static GrB_Info get(dio_field *value, void *object, int field)
{
    dio_context *context = object;
    switch (field) {
    case GrB_NAME:
        return dio_give_string(value, context->handle.name);
    case GxB_NTHREADS:
        return dio_give_integer(value, parallelism_of(context)->threads);
    case GxB_CHUNK:
        return dio_give_real(value, parallelism_of(context)->chunk);
    case GxB_GPU_ID:
        return dio_give_integer(value, context->gpu_id);
    case GxB_GPU_IDS:
        return dio_give_bytes(value, &context->gpu_id, sizeof context->gpu_id);
    case GxB_NGPUS:
        return dio_give_integer(value, context->gpu_count);
    case GxB_ARENA_HEADER:
    case GxB_ARENA_DATA:
        return dio_give_integer(value, *arena_of(context, field));
    default:
        return dio_no_such_field(field);
    }
}

static GrB_Info set(void *object, int field, const dio_field *value)
{
    dio_context *context = object;
    int32_t threads = 0, arena = 0;
    double chunk = 0;
    switch (field) {
    case GrB_NAME:
        return dio_take_name(&context->handle, value);
    case GxB_NTHREADS:
        DIO_CHECK(dio_take_integer(&threads, value));
        parallelism_of(context)->threads = threads > 0 ? threads : initial.threads;
        return GrB_SUCCESS;
    case GxB_CHUNK:
        DIO_CHECK(dio_take_real(&chunk, value));
        parallelism_of(context)->chunk = chunk >= 1 ? chunk : initial.chunk;
        return GrB_SUCCESS;
    case GxB_GPU_ID:
        return dio_take_integer(&context->gpu_id, value);
    case GxB_GPU_IDS: /* a list of one, as there is one GPU */
        if (value->kind != DIO_FIELD_BYTES || (value->data && value->size < sizeof(int32_t)))
            return DIO_FAIL(GrB_INVALID_VALUE, "GxB_GPU_IDS takes an array of int32_t");
        context->gpu_id = value->data ? *(const int32_t *)value->data : 0;
        return GrB_SUCCESS;
    case GxB_NGPUS:
        return dio_take_integer(&context->gpu_count, value);
    case GxB_ARENA_HEADER:
    case GxB_ARENA_DATA:
        DIO_CHECK(dio_take_integer(&arena, value));
        DIO_CHECK(dio_require_arena(arena));
        *arena_of(context, field) = (uint8_t)arena;
        return GrB_SUCCESS;
    default:
        return dio_no_such_field(field);
    }
}

const dio_fields dio_context_fields = {
    .kind = DIO_CONTEXT, .role = "the context", .get = get, .set = set};

DIO_GET_SET_FORMS(GxB_Context, GxB_Context, INT, dio_context_fields)
DIO_ERROR_FORM(GxB_Context, GxB_Context, dio_context_fields)
DIO_WAIT_AND_FREE(GxB_Context, dio_context_fields, destroy)

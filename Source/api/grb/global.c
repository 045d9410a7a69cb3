/* The fields of GrB_GLOBAL. */
#include "api/library.h"
#include "core/arithmetic.h"
#include "core/text.h"
#include "core/version.h"

#include <string.h>

GrB_Global const GrB_GLOBAL = (GrB_Global)&dio_world;
const GxB_Format_Value GxB_FORMAT_DEFAULT = GxB_BY_ROW;
const double GxB_HYPER_DEFAULT = 0.0625, GxB_ALWAYS_HYPER = 1, GxB_NEVER_HYPER = -1;

/* ---- Fields that are only held here: constants, and settings that are read back as given ---- */

typedef struct {
    int field;
    bool writable;
    const char *string;   /* null for an integer */
    const dio_type *type; /* of an integer that is no int */
    int64_t integer;
} plain_field;

#define FLAG .type = &dio_types[DIO_BOOL]
static const plain_field plain_fields[] = {
    {GrB_API_VER_MAJOR, .integer = GxB_SPEC_MAJOR},
    {GrB_API_VER_MINOR, .integer = GxB_SPEC_MINOR},
    {GrB_API_VER_PATCH, .integer = GxB_SPEC_SUB},
    {GxB_LIBRARY_OPENMP, FLAG, .integer = true},
    {GxB_NGPUS_MAX, .integer = 1},
    {GrB_NAME, .string = GxB_IMPLEMENTATION_NAME},
    {GxB_LIBRARY_NAME, .string = GxB_IMPLEMENTATION_NAME},
    {GxB_LIBRARY_LICENSE, .string = GxB_IMPLEMENTATION_LICENSE},
    {GxB_LIBRARY_URL, .string = ""},
    /* Builds are reproducible, so they do not record when they were made. */
    {GxB_LIBRARY_COMPILE_DATE, .string = ""},
    {GxB_LIBRARY_COMPILE_TIME, .string = ""},
    {GxB_COMPILER_NAME, .string = __VERSION__},
    {GxB_API_DATE, .string = GxB_SPEC_DATE},
    {GxB_API_ABOUT, .string = GxB_SPEC_ABOUT},
    {GxB_API_URL, .string = "https://graphblas.org"},

    {GxB_HYPER_HASH, true, .type = &dio_types[DIO_INT64], .integer = 1024},
    {GxB_ROWINDEX_INTEGER_HINT, true, .integer = 32},
    {GxB_COLINDEX_INTEGER_HINT, true, .integer = 32},
    {GxB_OFFSET_INTEGER_HINT, true, .integer = 32},
    {GxB_INCLUDE_READONLY_STATISTICS, true, FLAG},
    {GxB_JIT_C_CONTROL, true, .integer = GxB_JIT_ON},
    {GxB_JIT_USE_CMAKE, true, FLAG},
    {GxB_JIT_C_COMPILER_NAME, true, .string = ""},
    {GxB_JIT_C_COMPILER_FLAGS, true, .string = ""},
    {GxB_JIT_C_LINKER_FLAGS, true, .string = ""},
    {GxB_JIT_C_LIBRARIES, true, .string = ""},
    {GxB_JIT_C_CMAKE_LIBS, true, .string = ""},
    {GxB_JIT_C_PREFACE, true, .string = ""},
    {GxB_JIT_CUDA_PREFACE, true, .string = ""},
    {GxB_JIT_CACHE_PATH, true, .string = ""},
    {GxB_JIT_ERROR_LOG, true, .string = ""},
};
enum { PLAIN_COUNT = DIO_LENGTH(plain_fields) };

static struct {
    GrB_Mode mode;
    bool one_based;
    float initial_bitmap_switch[DIO_BITMAP_SWITCH_COUNT];
    double bitmap_switch[DIO_BITMAP_SWITCH_COUNT]; /* dio_options', as clients read them */
    int64_t memory_pool[DIO_POOL_SIZES];
    int64_t integers[PLAIN_COUNT];
    char *strings[PLAIN_COUNT]; /* null until set */
} globals;

static void use_bitmap_switches(const double *switches)
{
    for (int k = 0; k < DIO_BITMAP_SWITCH_COUNT; k++) {
        dio_options.bitmap_switch[k] =
            switches ? (float)switches[k] : globals.initial_bitmap_switch[k];
        globals.bitmap_switch[k] = dio_options.bitmap_switch[k];
    }
}

void dio_globals_reset(int mode)
{
    for (int k = 0; k < PLAIN_COUNT; k++) {
        dio_free(globals.strings[k]);
        globals.strings[k] = NULL;
        globals.integers[k] = plain_fields[k].integer;
    }
    globals.mode = mode;
    globals.one_based = false;
    memset(globals.memory_pool, 0, sizeof globals.memory_pool);
    memcpy(globals.initial_bitmap_switch, dio_options.bitmap_switch,
           sizeof dio_options.bitmap_switch);
    use_bitmap_switches(NULL);
}

bool dio_prints_one_based(void)
{
    return globals.one_based;
}

static int find_plain(int field)
{
    for (int k = 0; k < PLAIN_COUNT; k++)
        if (plain_fields[k].field == field)
            return k;
    return -1;
}

static bool is_integer_hint(int field)
{
    return field >= GxB_ROWINDEX_INTEGER_HINT && field <= GxB_OFFSET_INTEGER_HINT;
}

int dio_global_integer_hint(int field)
{
    return (int)globals.integers[find_plain(field)];
}

static GrB_Info get_plain(dio_field *value, int k)
{
    if (plain_fields[k].string)
        return dio_give_string(value,
                               globals.strings[k] ? globals.strings[k] : plain_fields[k].string);
    dio_give_integer(value, globals.integers[k]);
    value->type = plain_fields[k].type;
    return GrB_SUCCESS;
}

static GrB_Info set_plain(int k, const dio_field *value)
{
    const char *string = NULL;
    int32_t integer = 0;
    if (!plain_fields[k].writable)
        return dio_no_such_field(plain_fields[k].field);
    if (plain_fields[k].string) {
        DIO_CHECK(dio_take_string(&string, value));
        return dio_string_set(&globals.strings[k], string);
    }
    DIO_CHECK(dio_take_integer(&integer, value));
    if (is_integer_hint(plain_fields[k].field) && integer != 32 && integer != 64)
        return DIO_FAIL(GrB_INVALID_VALUE, "a global integer hint is 32 or 64, not %d", integer);
    globals.integers[k] = value->integer;
    return GrB_SUCCESS;
}

/* ---- The rest ---- */

static GrB_Info give_array(dio_field *value, dio_type_code code, const void *array, size_t size)
{
    dio_give_bytes(value, array, size);
    value->type = &dio_types[code];
    return GrB_SUCCESS;
}

/* An arena's malloc, calloc, realloc or free. */
static GrB_Info give_function(dio_field *value, int arena, int which)
{
    DIO_CHECK(dio_require_arena(arena));
    const dio_allocator *a = &dio_allocators[arena];
    const void *const functions[] = {(const void *)a->allocate, (const void *)a->allocate_zeroed,
                                     (const void *)a->reallocate, (const void *)a->release};
    return dio_give_pointer(value, functions[which]);
}

static GrB_Info get(dio_field *value, void *world, int field)
{
    static const int32_t api_version[] = {GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB};
#ifdef __clang__
    static const int32_t compiler_version[] = {__clang_major__, __clang_minor__,
                                               __clang_patchlevel__};
#else
    static const int32_t compiler_version[] = {__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__};
#endif

    switch (field) {
    case GrB_LIBRARY_VER_MAJOR:
    case GrB_LIBRARY_VER_MINOR:
    case GrB_LIBRARY_VER_PATCH:
        return dio_give_integer(value, dio_version.number[field - GrB_LIBRARY_VER_MAJOR]);
    case GxB_LIBRARY_DATE:
        return dio_give_string(value, dio_version.date);
    case GxB_LIBRARY_ABOUT:
        return dio_give_string(value, dio_version.about);
    case GrB_BLOCKING_MODE:
        return dio_give_integer(value, dio_options.blocking ? GrB_BLOCKING : GrB_NONBLOCKING);
    case GxB_MODE:
        return dio_give_integer(value, globals.mode);
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT:
        return dio_give_integer(value, dio_options.by_column ? GrB_COLMAJOR : GrB_ROWMAJOR);
    case GxB_HYPER_SWITCH:
        return dio_give_real(value, dio_options.hyper_switch);
    case GxB_BITMAP_SWITCH:
        return give_array(value, DIO_FP64, globals.bitmap_switch, sizeof globals.bitmap_switch);
    case GxB_MEMORY_POOL:
        return give_array(value, DIO_INT64, globals.memory_pool, sizeof globals.memory_pool);
    case GxB_LIBRARY_VERSION:
        return give_array(value, DIO_INT32, dio_version.number, sizeof dio_version.number);
    case GxB_API_VERSION:
        return give_array(value, DIO_INT32, api_version, sizeof api_version);
    case GxB_COMPILER_VERSION:
        return give_array(value, DIO_INT32, compiler_version, sizeof compiler_version);
    case GxB_BURBLE:
        return dio_give_flag(value, dio_options.trace);
    case GxB_PRINT_1BASED:
        return dio_give_flag(value, globals.one_based);
    case GxB_PRINTF:
        return dio_give_pointer(value, (const void *)dio_options.print);
    case GxB_FLUSH:
        return dio_give_pointer(value, (const void *)dio_options.flush);
    case GxB_MALLOC_FUNCTION:
    case GxB_CALLOC_FUNCTION:
    case GxB_REALLOC_FUNCTION:
    case GxB_FREE_FUNCTION:
        return give_function(value, 0, field - GxB_MALLOC_FUNCTION);
    default: {
        if (field >= GxB_ARENA_MALLOC && field < GxB_ARENA_FREE + GxB_NARENAS)
            return give_function(value, field % GxB_ARENA_MALLOC, field / GxB_ARENA_MALLOC - 1);
        const int k = find_plain(field);
        return k >= 0 ? get_plain(value, k) : dio_context_fields.get(value, world, field);
    }
    }
}

/* A block may be null, which restores the default. */
static GrB_Info check_block(const dio_field *value, size_t size)
{
    if (value->kind == DIO_FIELD_BYTES && (!value->data || value->size == size))
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "the field takes a pointer, with a size of %zu bytes", size);
}

static GrB_Info set(void *world, int field, const dio_field *value)
{
    switch (field) {
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT:
        return dio_take_orientation(&dio_options.by_column, value, field);
    case GxB_HYPER_SWITCH:
        return dio_take_switch(&dio_options.hyper_switch, value);
    case GxB_BITMAP_SWITCH:
        DIO_CHECK(check_block(value, sizeof globals.bitmap_switch));
        use_bitmap_switches(value->data);
        return GrB_SUCCESS;
    case GxB_MEMORY_POOL:
        DIO_CHECK(check_block(value, sizeof globals.memory_pool));
        for (int k = 0; k < DIO_POOL_SIZES; k++)
            globals.memory_pool[k] = value->data ? ((const int64_t *)value->data)[k] : 0;
        return GrB_SUCCESS;
    case GxB_BURBLE:
        return dio_take_flag(&dio_options.trace, value);
    case GxB_PRINT_1BASED:
        return dio_take_flag(&globals.one_based, value);
    case GxB_PRINTF:
        DIO_CHECK(check_block(value, sizeof dio_options.print));
        dio_options.print = (int (*)(const char *, ...))value->data;
        return GrB_SUCCESS;
    case GxB_FLUSH:
        DIO_CHECK(check_block(value, sizeof dio_options.flush));
        dio_options.flush = (int (*)(void))value->data;
        return GrB_SUCCESS;
    default: {
        const int k = find_plain(field);
        return k >= 0 ? set_plain(k, value) : dio_context_fields.set(world, field, value);
    }
    }
}

const dio_fields dio_global_fields = {
    .kind = DIO_CONTEXT, .role = "GrB_GLOBAL", .get = get, .set = set};

DIO_GET_SET_FORMS(GrB_Global, GrB_Global, INT32, dio_global_fields)

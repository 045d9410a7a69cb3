/* The items of a variant: first as keys, and on a miss as text. */
#include "runtime/variant.h"

#include "runtime/kernel_files.h"
#include "runtime/operator_text.h"

#include <inttypes.h>
#include <string.h>

enum { NUMBER, TYPE, FUNCTION, MONOID, MATRIX };

/* The low bits of a matrix's flags are its format. */
enum {
    FORMAT = 15,
    ISO = 16,
    WIDE = 32,
    ONE_ROW = 64,
    SWAPPED = 128,
    TRANSPOSED = 256,
    GIVEN = 512
};

static void add(dio_variant *variant, dio_variant_key key, const void *object)
{
    key.flags |= object ? GIVEN : 0;
    if (variant->count < DIO_VARIANT_CAPACITY) {
        variant->keys[variant->count] = key;
        variant->objects[variant->count] = object;
    }
    variant->count++;
}

void dio_variant_number(dio_variant *variant, const char *name, int64_t number)
{
    add(variant, (dio_variant_key){name, (uint64_t)number, NUMBER, 0}, NULL);
}

void dio_variant_type(dio_variant *variant, const char *name, const dio_type *type)
{
    add(variant, (dio_variant_key){name, type ? type->serial : 0, TYPE, 0}, type);
}

void dio_variant_function(dio_variant *variant, const char *name, dio_function f)
{
    dio_variant_key key = {.name = name, .kind = FUNCTION};
    if (f.op) {
        key.number = f.op->serial;
        key.flags =
            (f.swapped ? SWAPPED : 0) | (f.transposed && f.op->reads_positions ? TRANSPOSED : 0);
    }
    add(variant, key, f.op);
}

void dio_variant_monoid(dio_variant *variant, const char *name, const dio_monoid *monoid)
{
    add(variant, (dio_variant_key){name, monoid ? monoid->serial : 0, MONOID, 0}, monoid);
}

void dio_variant_matrix(dio_variant *variant, const char *name, const dio_matrix *A)
{
    dio_variant_key key = {.name = name, .kind = MATRIX};
    if (A) {
        key.number = A->type->serial;
        key.flags = A->format | (A->iso ? ISO : 0) | (A->row_count == 1 ? ONE_ROW : 0) |
                    (dio_needs_wide_indices(A->column_count) ? WIDE : 0);
    }
    add(variant, key, A ? A->type : NULL);
}

/* ---- Files ---- */

enum { MOST_FILES = 256 };

typedef struct {
    dio_text *text;
    bool seen[MOST_FILES];
} inclusion;

/* Files are pasted in, each once, so that the text alone decides what is compiled. */
static GrB_Info include(inclusion *state, const char *path, size_t path_length)
{
    static const char directive[] = "\n#include \"";
    const char *slash = memrchr(path, '/', path_length), *name = slash ? slash + 1 : path;
    const size_t length = path_length - (size_t)(name - path);
    const dio_kernel_file *file = dio_kernel_files;
    while (file->name && (strncmp(file->name, name, length) != 0 || file->name[length]))
        file++;
    if (!file->name)
        return DIO_FAIL(GrB_PANIC, "there is no kernel file %.*s", (int)length, name);
    if (state->seen[file - dio_kernel_files])
        return GrB_SUCCESS;
    state->seen[file - dio_kernel_files] = true;

    const char *rest = file->text;
    int line = 1;
    for (const char *found; (found = strstr(rest, directive));) {
        dio_text_append(state->text, "#line %d \"%s\"\n%.*s\n", line, file->name,
                        (int)(found - rest), rest);
        const char *inner = found + strlen(directive);
        DIO_CHECK(include(state, inner, strcspn(inner, "\"")));
        for (const char *end = inner + strcspn(inner, "\n"); rest < end; rest++)
            line += *rest == '\n';
    }
    dio_text_append(state->text, "#line %d \"%s\"\n%s\n", line, file->name, rest);
    return GrB_SUCCESS;
}

/* ---- Items ---- */

static const char *truth(uint32_t flag)
{
    return flag ? "true" : "false";
}

static GrB_Info write_type(dio_text *text, const dio_variant_key *key, const dio_type *type)
{
    const char *reason = NULL;
    if (!dio_device_supports_type(type, &reason))
        return DIO_FAIL(DIO_DECLINED, "%s", reason);

    dio_text_append(text, "using %s = %s", key->name, key->kind == MATRIX ? "dio_matrix<" : "");
    dio_text_type_name(text, type);
    if (key->kind == MATRIX)
        dio_text_append(text, ", int%d_t, %d, %s, %s>", key->flags & WIDE ? 64 : 32,
                        (int)(key->flags & FORMAT), truth(key->flags & ISO),
                        truth(key->flags & ONE_ROW));
    dio_text_append(text, ";\n");
    return GrB_SUCCESS;
}

static GrB_Info write_operator(dio_text *text, bool *has_user_text, const dio_variant_key *key,
                               const void *object)
{
    const char *reason = NULL;
    const dio_operator *op = key->kind == MONOID ? ((const dio_monoid *)object)->op : object;
    if (!dio_device_supports(op, &reason))
        return DIO_FAIL(DIO_DECLINED, "%s", reason);

    *has_user_text |= op->user != NULL;
    if (key->kind == MONOID)
        dio_text_monoid(text, key->name, object);
    else
        dio_text_function(text, key->name,
                          (dio_function){op, key->flags & SWAPPED, key->flags & TRANSPOSED});
    return GrB_SUCCESS;
}

static GrB_Info write_item(dio_text *text, bool *has_user_text, const dio_variant_key *key,
                           const void *object)
{
    if (key->kind == NUMBER) {
        dio_text_append(text, "#define %s %" PRId64 "\n", key->name, (int64_t)key->number);
        return GrB_SUCCESS;
    }
    dio_text_append(text, "#define HAS_%s %d\n", key->name, object != NULL);
    if (!object) {
        dio_text_append(text, "struct %s {};\n", key->name);
        return GrB_SUCCESS;
    }
    if (key->kind == TYPE || key->kind == MATRIX)
        return write_type(text, key, object);
    return write_operator(text, has_user_text, key, object);
}

GrB_Info dio_variant_text(dio_text *text, bool *has_user_text, const dio_variant *variant)
{
    static const char base[] = "matrix.cuh";
    inclusion state = {.text = text};

    DIO_CHECK(include(&state, base, strlen(base)));
    dio_text_append(text, "#line 1 \"prelude\"\n");
    for (int k = 0; k < variant->count; k++)
        DIO_CHECK(write_item(text, has_user_text, &variant->keys[k], variant->objects[k]));
    DIO_CHECK(include(&state, variant->file, strlen(variant->file)));
    return text->info;
}

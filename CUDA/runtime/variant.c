/* The items of a variant: first as keys, and on a miss as text. */
#include "runtime/variant.h"

#include "common/arguments.h"
#include "runtime/kernel_files.h"
#include "runtime/operator_text.h"

#include <inttypes.h>
#include <string.h>

static void add(dio_variant *variant, dio_variant_key key, const void *object)
{
    if (variant->count < DIO_VARIANT_CAPACITY) {
        variant->keys[variant->count] = key;
        variant->objects[variant->count] = object;
    }
    variant->count++;
}

void dio_variant_number(dio_variant *variant, const char *name, int64_t number)
{
    add(variant, (dio_variant_key){name, (uint64_t)number, DIO_NUMBER_KEY, 0}, NULL);
}

void dio_variant_function(dio_variant *variant, const char *name, dio_function f)
{
    dio_variant_key key = {.name = name, .kind = DIO_FUNCTION_KEY};
    if (f.op) {
        key.number = f.op->serial;
        key.flags = (f.swapped ? DIO_KEY_SWAPPED : 0) |
                    (f.transposed && f.op->reads_positions ? DIO_KEY_TRANSPOSED : 0);
    }
    add(variant, key, f.op);
}

void dio_variant_monoid(dio_variant *variant, const char *name, const dio_monoid *monoid)
{
    add(variant, (dio_variant_key){name, monoid->serial, DIO_MONOID_KEY, 0}, monoid);
}

void dio_variant_matrix(dio_variant *variant, const char *name, const dio_matrix *A)
{
    const uint32_t layout = A->format | (A->iso ? DIO_LAYOUT_ISO : 0) |
                            (A->row_count == 1 ? DIO_LAYOUT_ONE_ROW : 0) |
                            (dio_needs_wide_indices(A->column_count) ? DIO_LAYOUT_WIDE : 0);
    add(variant, (dio_variant_key){name, A->type->serial, DIO_MATRIX_KEY, layout}, A->type);
    if (!(A->iso && A->format == DIO_FULL))
        variant->slots += dio_min(dio_slot_count(A), INT32_MAX);
}

void dio_variant_values(dio_variant *variant, const char *name, const dio_type *type)
{
    add(variant, (dio_variant_key){name, type->serial, DIO_MATRIX_KEY, DIO_FULL}, type);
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

static GrB_Info write_matrix(dio_text *text, const dio_variant_key *key, const dio_type *type)
{
    const char *reason = NULL;
    if (!dio_device_supports_type(type, &reason))
        return DIO_FAIL(DIO_DECLINED, "%s", reason);

    dio_text_append(text, "using %s = dio_matrix<dio_layout<", key->name);
    dio_text_type_name(text, type);
    dio_text_append(text, ", %d>>;\n", (int)key->flags);
    return GrB_SUCCESS;
}

static GrB_Info write_operator(dio_text *text, bool *has_user_text, const dio_variant_key *key,
                               const void *object)
{
    const char *reason = NULL;
    const dio_operator *op =
        key->kind == DIO_MONOID_KEY ? ((const dio_monoid *)object)->op : object;
    if (!dio_device_supports(op, &reason))
        return DIO_FAIL(DIO_DECLINED, "%s", reason);

    *has_user_text |= op->user != NULL;
    if (key->kind == DIO_MONOID_KEY)
        dio_text_monoid(text, key->name, object);
    else
        dio_text_function(
            text, key->name,
            (dio_function){op, key->flags & DIO_KEY_SWAPPED, key->flags & DIO_KEY_TRANSPOSED});
    return GrB_SUCCESS;
}

static GrB_Info write_item(dio_text *text, bool *has_user_text, const dio_variant_key *key,
                           const void *object)
{
    if (key->kind == DIO_NUMBER_KEY) {
        dio_text_append(text, "#define %s %" PRId64 "\n", key->name, (int64_t)key->number);
        return GrB_SUCCESS;
    }

    if (!object) {
        dio_text_append(text, "using %s = dio_no_function;\n", key->name);
        return GrB_SUCCESS;
    }
    if (key->kind == DIO_MATRIX_KEY)
        return write_matrix(text, key, object);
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

GrB_Info dio_general_text(dio_text *text, const char *file, int form)
{
    static const char base[] = "general.cuh";
    inclusion state = {.text = text};

    dio_text_append(text, "#define DIO_GENERAL %d\n", form);
    if (form)
        DIO_CHECK(include(&state, base, strlen(base)));
    DIO_CHECK(include(&state, file, strlen(file)));
    return text->info;
}

/* The objects of a trial, each brought to its content by way of a random storage and history. */
#include "driver/driver.h"

#include <inttypes.h>
#include <string.h>

typedef struct record {
    operand object;
    bool may_alias;
    struct record *previous;
} record;

static record *latest;

operand *operand_new(const char *name, dense content)
{
    record *next = model_allocate(1, sizeof *next);
    *next = (record){.object = {.name = name, .content = content}, .previous = latest};
    latest = next;
    return &next->object;
}

void for_each_operand(void (*visit)(operand *A))
{
    for (record *r = latest; r; r = r->previous)
        visit(&r->object);
}

void check_operands(void)
{
    for (const record *r = latest; r; r = r->previous)
        if (r->object.matrix || r->object.vector || r->object.scalar)
            check_operand(&r->object);
}

void free_operands(void)
{
    for (; latest; latest = latest->previous) {
        MUST(GrB_Matrix_free(&latest->object.matrix));
        MUST(GrB_Vector_free(&latest->object.vector));
        MUST(GrB_Scalar_free(&latest->object.scalar));
    }
}

operand *scalar_holding(value x, type_code type)
{
    operand *s = operand_new("a scalar", dense_new(type, plain_axis(1), plain_axis(1)));
    *s->content.values = x;
    MUST(GrB_Scalar_new(&s->scalar, type_handle(type)));
    store_scalar(s->scalar, x);
    return s;
}

void keep_duplicate(const operand *A)
{
    operand *copy = operand_new("an earlier duplicate", model_cast(A->content.type, A->content));
    MUST(A->vector ? GrB_Vector_dup(&copy->vector, A->vector)
                   : GrB_Matrix_dup(&copy->matrix, A->matrix));
    say("\n  %s has a duplicate", A->name);
}

static void draw_storage(operand *A, shape form)
{
    static const struct {
        int control;
        const char *name;
    } formats[] = {{GxB_AUTO_SPARSITY, "any format"},
                   {GxB_HYPERSPARSE, "hypersparse"},
                   {GxB_SPARSE, "sparse"},
                   {GxB_SPARSE, "sparse"},
                   {GxB_BITMAP, "bitmap"},
                   {GxB_FULL, "full or bitmap"},
                   {GxB_AUTO_SPARSITY, "any format"}};
    const bool by_column = form.is_vector || draw(3) == 0;
    const int64_t lines = by_column ? form.columns.size : form.rows.size;
    const double places = (form.rows.size + 1.0) * (form.columns.size + 1.0);
    int64_t k = draw(COUNT_OF(formats));
    if (formats[k].control == GxB_SPARSE ? lines > 1 << 16 : places > 1 << 19)
        k = draw(2);

    if (A->matrix)
        MUST(GrB_Matrix_set_INT32(A->matrix, by_column ? GrB_COLMAJOR : GrB_ROWMAJOR,
                                  GrB_STORAGE_ORIENTATION_HINT));
    set_sparsity(A, formats[k].control);
    say(", %s%s", formats[k].name, form.is_vector ? "" : by_column ? " by column" : " by row");
}

operand *empty_operand(const char *name, type_code type, shape form)
{
    operand *A = operand_new(name, dense_new(type, form.rows, form.columns));
    say("\n  %s: %s ", name, type_name(type));
    if (form.is_vector) {
        say("vector of %" PRId64, form.rows.size);
        MUST(GrB_Vector_new(&A->vector, type_handle(type), form.rows.size));
    } else {
        say("%" PRId64 " by %" PRId64, form.rows.size, form.columns.size);
        MUST(GrB_Matrix_new(&A->matrix, type_handle(type), form.rows.size, form.columns.size));
    }
    draw_storage(A, form);
    return A;
}

static void fill(operand *A, dense content)
{
    tuples list = tuples_new(content.type, entry_count(content));
    value first = {0};
    bool is_iso = true;
    FOR_EACH_PLACE (content, i, j) {
        const value x = *at(content, i, j);
        if (x.type == ABSENT)
            continue;
        first = list.count == 0 ? x : first;
        is_iso &= allows(first, x);
        append_tuple(&list, place_of(content, i, j), x);
    }
    is_iso &= list.count > 0;
    MUST(is_iso ? build_iso_from(A, list, scalar_holding(first, content.type)->scalar)
                : build_from(A, list, NULL));
    MUST(wait_for(A));
    A->content = content;
    say("%s", is_iso ? ", iso" : "");
}

/* Gives the library the chance to cache A's transpose, or to copy A to the other side. */
static void use_once(const operand *A)
{
    GrB_Matrix T = NULL;
    MUST(GrB_Matrix_new(&T, type_handle(A->content.type), A->content.columns.size,
                        A->content.rows.size));
    MUST(GrB_transpose(T, NULL, NULL, A->matrix, NULL));
    MUST(GrB_Matrix_free(&T));
    say(", transposed before");
}

void edit_entries(operand *A, int64_t count)
{
    const dense content = A->content = model_cast(A->content.type, A->content);
    if (content.rows.count == 0 || content.columns.count == 0)
        return;
    value x = {0};
    GrB_Scalar holder = NULL;
    for (int64_t k = 0; k < count; k++) {
        if (k % 16 == 0 || k < 4) {
            x = draw_value(content.type);
            holder = scalar_holding(x, content.type)->scalar;
        }
        const int64_t i = draw(content.rows.count), j = draw(content.columns.count);
        const bool removes = draw(3) == 0;
        MUST(removes ? remove_element(A, place_of(content, i, j))
                     : set_element(A, place_of(content, i, j), holder));
        *at(content, i, j) = removes ? (value){0} : x;
    }
    say(", %" PRId64 " edits pending", count);
}

operand *operand_holding(const char *name, dense content, bool is_vector)
{
    operand *A =
        empty_operand(name, content.type, (shape){content.rows, content.columns, is_vector});
    fill(A, content);
    if (draw(6) == 0 && A->matrix)
        use_once(A);
    if (draw(5) == 0)
        edit_entries(A, 1 + draw(1 + content.rows.count * content.columns.count / 8) % 300);
    say(", %" PRId64 " entries", entry_count(A->content));
    say_entries(A->content);
    return A;
}

static bool same_axis(axis a, axis b)
{
    return a.size == b.size && a.count == b.count &&
           memcmp(a.indices, b.indices, a.count * sizeof *a.indices) == 0;
}

static operand *draw_or_alias(const char *name, type_code type, shape form, bool as_mask)
{
    for (record *r = latest; r && theme.aliasing; r = r->previous) {
        operand *A = &r->object;
        if (r->may_alias && A->content.type == type && (A->vector != NULL) == form.is_vector &&
            same_axis(A->content.rows, form.rows) && same_axis(A->content.columns, form.columns) &&
            draw(2)) {
            say("\n  %s is %s", name, A->name);
            return A;
        }
    }
    operand *A = operand_holding(name, draw_content(type, form, as_mask), form.is_vector);
    ((record *)A)->may_alias = true;
    return A;
}

operand *draw_operand(const char *name, type_code type, shape form)
{
    return draw_or_alias(name, type, form, false);
}

operand *draw_mask(type_code type, shape form)
{
    return draw_or_alias("M", type, form, true);
}

void forbid_aliases(void)
{
    for (record *r = latest; r; r = r->previous)
        r->may_alias = false;
}

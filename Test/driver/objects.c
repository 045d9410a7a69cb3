/* Writing and reading a library object, whatever its type and whether matrix or vector. */
#include "driver/driver.h"

#include <inttypes.h>

tuples tuples_new(type_code type, int64_t capacity)
{
    return (tuples){type, 0, model_allocate(capacity, sizeof(GrB_Index)),
                    model_allocate(capacity, sizeof(GrB_Index)),
                    model_allocate(capacity, type_size(type))};
}

void append_tuple(tuples *list, place where, value x)
{
    list->rows[list->count] = where.i;
    list->columns[list->count] = where.j;
    store_value(list->values, list->count++, x);
}

GrB_Info build_from(operand *A, tuples t, GrB_BinaryOp duplicates)
{
#define BUILD(prefix, name)                                                                     \
    (A->vector ? prefix##_Vector_build_##name(A->vector, t.rows, t.values, t.count, duplicates) \
               : prefix##_Matrix_build_##name(A->matrix, t.rows, t.columns, t.values, t.count,  \
                                              duplicates))
#define BUILD_CASE(prefix, name, c_type) \
    case T_##name:                       \
        return BUILD(prefix, name);
    switch (t.type) {
        BUILT_IN_TYPES(BUILD_CASE)
    default:
        return BUILD(GrB, UDT);
    }
}

GrB_Info build_iso_from(operand *A, tuples t, GrB_Scalar x)
{
    return A->vector ? GxB_Vector_build_Scalar(A->vector, t.rows, x, t.count)
                     : GxB_Matrix_build_Scalar(A->matrix, t.rows, t.columns, x, t.count);
}

static GrB_Info extract_tuples(tuples *t, const operand *A)
{
#define EXTRACT(prefix, name)                                                                    \
    (A->vector ? prefix##_Vector_extractTuples_##name(t->rows, t->values, &t->count, A->vector)  \
               : prefix##_Matrix_extractTuples_##name(t->rows, t->columns, t->values, &t->count, \
                                                      A->matrix))
#define EXTRACT_CASE(prefix, name, c_type) \
    case T_##name:                         \
        return EXTRACT(prefix, name);
    switch (t->type) {
        BUILT_IN_TYPES(EXTRACT_CASE)
    default:
        return EXTRACT(GrB, UDT);
    }
}

void store_scalar(GrB_Scalar scalar_object, value x)
{
#define SET_CASE(prefix, name, c_type)                                            \
    case T_##name:                                                                \
        MUST(prefix##_Scalar_setElement_##name(scalar_object, *(c_type *)bytes)); \
        break;
    if (x.type == ABSENT)
        return;
    void *bytes = model_allocate(1, type_size(x.type));
    store_value(bytes, 0, x);
    switch (x.type) {
        BUILT_IN_TYPES(SET_CASE)
    default:
        MUST(GrB_Scalar_setElement_UDT(scalar_object, bytes));
    }
}

value scalar_content(GrB_Scalar x, type_code type)
{
#define GET_CASE(prefix, name, c_type)                          \
    case T_##name:                                              \
        info = prefix##_Scalar_extractElement_##name(bytes, x); \
        break;
    void *bytes = model_allocate(1, type_size(type));
    GrB_Info info;
    switch (type) {
        BUILT_IN_TYPES(GET_CASE)
    default:
        info = GrB_Scalar_extractElement_UDT(bytes, x);
    }
    if (info == GrB_NO_VALUE)
        return (value){0};
    must_succeed("GrB_Scalar_extractElement", info);
    return load_value(type, bytes, 0);
}

GrB_Info set_element(operand *A, place where, GrB_Scalar x)
{
    return A->vector ? GrB_Vector_setElement_Scalar(A->vector, x, where.i)
                     : GrB_Matrix_setElement_Scalar(A->matrix, x, where.i, where.j);
}

GrB_Info remove_element(operand *A, place where)
{
    return A->vector ? GrB_Vector_removeElement(A->vector, where.i)
                     : GrB_Matrix_removeElement(A->matrix, where.i, where.j);
}

GrB_Info wait_for(operand *A)
{
    return A->vector ? GrB_Vector_wait(A->vector, GrB_MATERIALIZE)
                     : GrB_Matrix_wait(A->matrix, GrB_MATERIALIZE);
}

void set_sparsity(operand *A, int control)
{
    MUST(A->vector ? GrB_Vector_set_INT32(A->vector, control, (int)GxB_SPARSITY_CONTROL)
                   : GrB_Matrix_set_INT32(A->matrix, control, (int)GxB_SPARSITY_CONTROL));
}

static GrB_Index stored_count(const operand *A)
{
    GrB_Index count = 0;
    MUST(A->vector ? GrB_Vector_nvals(&count, A->vector) : GrB_Matrix_nvals(&count, A->matrix));
    return count;
}

void check_entry_count(const operand *A)
{
    const int64_t got = stored_count(A), want = entry_count(A->content);
    if (got != want)
        fail("%s has %" PRId64 " entries, not %" PRId64, A->name, got, want);
}

static void check_size(const operand *A)
{
    GrB_Index rows = 0, columns = 1;
    MUST(A->vector ? GrB_Vector_size(&rows, A->vector) : GrB_Matrix_nrows(&rows, A->matrix));
    if (A->matrix)
        MUST(GrB_Matrix_ncols(&columns, A->matrix));
    if ((int64_t)rows != A->content.rows.size || (int64_t)columns != A->content.columns.size)
        fail("%s has the wrong size: %" PRIu64 " by %" PRIu64, A->name, rows, columns);
}

static bool is_ascending(const GrB_Index *major, const GrB_Index *minor, GrB_Index count)
{
    for (GrB_Index k = 1; k < count; k++)
        if (major[k - 1] != major[k] ? major[k - 1] > major[k] : minor[k - 1] >= minor[k])
            return false;
    return true;
}

static dense read_content(const operand *A)
{
    const dense got = dense_new(A->content.type, A->content.rows, A->content.columns);
    if (A->scalar) {
        *got.values = scalar_content(A->scalar, got.type);
        return got;
    }
    check_size(A);
    const GrB_Index count = stored_count(A);
    if (count > (GrB_Index)(2 * got.rows.count * got.columns.count + 100))
        check_entry_count(A);
    tuples t = tuples_new(got.type, count);
    t.count = count;
    MUST(extract_tuples(&t, A));
    if (t.count != count)
        fail("%s counts %" PRIu64 " entries, but lists %" PRIu64, A->name, count, t.count);
    if (!is_ascending(t.rows, t.columns, count) && !is_ascending(t.columns, t.rows, count))
        fail("%s lists its entries out of order, or one of them twice", A->name);
    for (GrB_Index k = 0; k < count; k++) {
        const int64_t i = position_of(got.rows, t.rows[k]);
        const int64_t j = position_of(got.columns, t.columns[k]);
        if (i < 0 || j < 0)
            fail("%s has a stray entry at (%" PRIu64 ",%" PRIu64 ")", A->name, t.rows[k],
                 t.columns[k]);
        *at(got, i, j) = load_value(got.type, t.values, k);
    }
    return got;
}

void check_value(const char *name, place where, value want, value got)
{
    if (allows(want, got))
        return;
    say("\n  %s(%" PRId64 ",%" PRId64 ") is ", name, where.i, where.j);
    say_value(got);
    say(", and should be ");
    say_value(want);
    fail("%s is wrong", name);
}

void check_operand(const operand *A)
{
    const dense want = A->content, got = read_content(A);
    int64_t wrong = 0;
    FOR_EACH_PLACE (want, i, j)
        wrong += !allows(*at(want, i, j), *at(got, i, j));
    if (wrong == 0)
        return;
    say("\n  %s should have %" PRId64 " entries", A->name, entry_count(want));
    say_entries(want);
    say("\n  but has %" PRId64 ", and is wrong in %" PRId64 " places", entry_count(got), wrong);
    say_entries(got);
    FOR_EACH_PLACE (want, i, j)
        check_value(A->name, place_of(want, i, j), *at(want, i, j), *at(got, i, j));
}

/* The operations, when each touches little, and one step of it. */
#include "scenarios.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call)                      \
    do {                                 \
        const GrB_Info checked = (call); \
        if (checked < 0)                 \
            return checked;              \
    } while (0)

/* A compressed matrix has so many entries in a row, and a compressed vector one in so many places.
 */
enum { DEGREE = 8, GAP = 32, FEW = 3 };

/* For the output, the mask and the two inputs, each operation has a shape:
 *   m  an n-by-n matrix     b  a 3-by-3 block     1  a 1-by-1 matrix
 *   v  a vector of n        s  a vector of 3      -  none
 * and says when little of that object is touched, if it is the large one:
 *   x  always               k  under a mask that lists the places to write
 *   r  if it is compressed and by row, R the same or, by column, under such a mask
 *   c  if it is compressed and by column, C the same or, by row, under such a mask
 *   w  if it is compressed and by row, under such a mask
 *   a  under such a mask or with an accumulator, and without replace
 *   g  if new places come last in its arrays                  -  never */
#define OPERATIONS(X)                   \
    X(mxm, "mmmm", "axCR")              \
    X(mxv, "vvmv", "axCx")              \
    X(vxm, "vvvm", "axxR")              \
    X(kronecker, "mm1m", "ax--")        \
    X(add, "mmmm", "axkk")              \
    X(add_vectors, "vvvv", "axkk")      \
    X(add_to, "m-m-", "x---")           \
    X(union_of, "mmmm", "axkk")         \
    X(multiply, "mmmm", "axxx")         \
    X(multiply_vectors, "vvvv", "axxx") \
    X(apply, "mmm-", "axk-")            \
    X(apply_vector, "vvv-", "axk-")     \
    X(select_values, "mmm-", "axk-")    \
    X(transpose, "mmm-", "axk-")        \
    X(sum_rows, "vvm-", "axw-")         \
    X(extract_block, "bbm-", "--x-")    \
    X(extract_row, "vvm-", "axr-")      \
    X(extract_column, "vvm-", "axc-")   \
    X(extract_items, "ssv-", "--x-")    \
    X(assign, "mmm-", "axk-")           \
    X(assign_vector, "vvv-", "axk-")    \
    X(assign_block, "mmb-", "xx--")     \
    X(assign_items, "vvs-", "xx--")     \
    X(subassign_block, "mbb-", "x---")  \
    X(assign_row, "mvv-", "rxk-")       \
    X(assign_column, "mvv-", "cxk-")    \
    X(fill, "mm--", "k---")             \
    X(fill_vector, "vv--", "k---")      \
    X(fill_block, "mm--", "xx--")       \
    X(fill_entry, "mm--", "xx--")       \
    X(erase, "mm--", "k---")            \
    X(erase_row, "mm--", "r---")        \
    X(erase_entry, "mm--", "xx--")      \
    X(set_element, "m---", "x---")      \
    X(set_item, "v---", "x---")         \
    X(remove_element, "m---", "x---")   \
    X(get_element, "m---", "x---")      \
    X(grow, "m---", "g---")             \
    X(grow_vector, "v---", "g---")

#define AS_NUMBER(name, shapes, touches) name,
#define AS_ROW(name, shapes, touches) {#name, shapes, touches},
enum { NO_OPERATION, OPERATIONS(AS_NUMBER) OPERATION_COUNT };
static const struct {
    const char *name, *shapes, *touches;
} operations[] = {{"", "----", "----"}, OPERATIONS(AS_ROW)};

/* ---- Going through the scenarios ---- */

static bool has_vector(const scenario *s)
{
    return operations[s->operation].shapes[s->large] == 'v';
}

static bool is_possible(const scenario *s)
{
    const int op = s->operation;
    const bool plain = op >= set_element || op == add_to;
    return (s->masked || !(s->structural || s->complemented || s->replace || s->large == MASK)) &&
           !(plain && (s->masked || s->accumulates)) &&
           !(has_vector(s) && (s->by_column || s->format == GxB_HYPERSPARSE));
}

static bool touches_little(const scenario *s)
{
    const bool listed = s->masked && !s->complemented, compressed = s->format <= GxB_SPARSE;
    const bool by_row = compressed && !s->by_column, by_column = compressed && s->by_column;
    const bool replaces_all = s->large == OUTPUT && s->replace && s->operation != subassign_block &&
                              s->operation != assign_row && s->operation != assign_column;
    switch (replaces_all ? '-' : operations[s->operation].touches[s->large]) {
    case 'x':
        return true;
    case 'k':
        return listed;
    case 'r':
        return by_row;
    case 'c':
        return by_column;
    case 'R':
        return by_row || (by_column && listed);
    case 'C':
        return by_column || (by_row && listed);
    case 'w':
        return by_row && listed;
    case 'a':
        return listed || s->accumulates;
    case 'g':
        return compressed || has_vector(s);
    default:
        return false;
    }
}

/* Counts on, with each choice as a digit. */
static bool count_on(scenario *s)
{
    bool *const flags[] = {&s->edits,      &s->accumulates,  &s->replace,
                           &s->structural, &s->complemented, &s->masked};
    for (size_t k = 0; k < sizeof flags / sizeof *flags; k++)
        if ((*flags[k] = !*flags[k]))
            return true;
    if ((s->large = (s->large + 1) % ROLES) ||
        (s->operation = (s->operation + 1) % OPERATION_COUNT))
        return true;
    if ((s->by_column = !s->by_column))
        return true;
    return (s->format *= 2) <= GxB_FULL;
}

bool next_scenario(scenario *s)
{
    s->format += s->format == 0;
    while (count_on(s))
        if (is_possible(s) && touches_little(s))
            return true;
    return false;
}

const char *name_of(const scenario *s)
{
    static char name[160];
    static const char *const roles[] = {"C", "M", "A", "B"};
    static const char *const formats[] = {[GxB_HYPERSPARSE] = "hypersparse",
                                          [GxB_SPARSE] = "sparse",
                                          [GxB_BITMAP] = "bitmap",
                                          [GxB_FULL] = "full"};
    snprintf(name, sizeof name, "%s,%s=%s%s%s%s%s%s%s%s", operations[s->operation].name,
             roles[s->large], formats[s->format], s->by_column ? ",by_column" : "",
             s->masked ? ",mask" : "", s->structural ? ",structural" : "",
             s->complemented ? ",complemented" : "", s->replace ? ",replace" : "",
             s->accumulates ? ",accumulate" : "", s->edits ? ",edits" : "");
    return name;
}

/* ---- Operands ---- */

static GrB_Index neighbour(GrB_Index i, GrB_Index k, GrB_Index n)
{
    return (7 * i + k * (n / DEGREE)) % n;
}

int object_number(const scenario *s)
{
    return __builtin_ctz(s->format) * 3 + (has_vector(s) ? 2 : s->by_column);
}

GrB_Info make_large_object(GrB_Matrix *A, const scenario *s, GrB_Index entries)
{
    const bool dense = s->format >= GxB_BITMAP, vector = has_vector(s);
    const GrB_Index n = vector  ? entries * (dense ? 1 : GAP)
                        : dense ? (GrB_Index)sqrt((double)entries)
                                : entries / DEGREE;
    const GrB_Index length = vector ? 1 : dense ? n : DEGREE, count = vector ? entries : n * length;
    GrB_Index *rows = malloc(3 * count * sizeof *rows), *columns = rows + count;
    if (!rows)
        return GrB_OUT_OF_MEMORY;
    int64_t *values = (int64_t *)columns + count;
    for (GrB_Index p = 0; p < count; p++) {
        rows[p] = p / length * (vector && !dense ? GAP : 1);
        columns[p] = dense || vector ? p % length : neighbour(rows[p], p % length, n);
        values[p] = (int64_t)((rows[p] + p % length) % 7);
    }
    GrB_Info info = GrB_Matrix_new(A, GrB_INT64, n, vector ? 1 : n);
    if (info == GrB_SUCCESS && !vector)
        info = GxB_Matrix_Option_set_INT32(*A, GxB_FORMAT, s->by_column ? GxB_BY_COL : GxB_BY_ROW);
    if (info == GrB_SUCCESS)
        info = GrB_Matrix_build_INT64(*A, rows, columns, values, count, NULL);
    free(rows);
    CHECK(info);
    CHECK(GxB_Matrix_Option_set_INT32(*A, GxB_SPARSITY_CONTROL,
                                      s->format == GxB_FULL ? GxB_FULL | GxB_BITMAP : s->format));
    return GrB_Matrix_wait(*A, GrB_MATERIALIZE);
}

static GrB_Info make_descriptor(GrB_Descriptor *descriptor, const scenario *s)
{
    CHECK(GrB_Descriptor_new(descriptor));
    if (s->replace)
        CHECK(GrB_Descriptor_set(*descriptor, GrB_OUTP, GrB_REPLACE));
    if (s->structural)
        CHECK(GrB_Descriptor_set(*descriptor, GrB_MASK, GrB_STRUCTURE));
    if (s->complemented)
        CHECK(GrB_Descriptor_set(*descriptor, GrB_MASK, GrB_COMP));
    return s->operation == extract_row ? GrB_Descriptor_set(*descriptor, GrB_INP0, GrB_TRAN)
                                       : GrB_SUCCESS;
}

GrB_Info begin_trial(trial *t, const scenario *s, GrB_Matrix large)
{
    *t = (trial){.s = *s};
    CHECK(GrB_Matrix_nrows(&t->n, large));
    CHECK(GrB_Matrix_dup(&t->objects[s->large], large));
    for (int role = 0; role < ROLES; role++) {
        const char shape = operations[s->operation].shapes[role];
        if (role == s->large || shape == '-' || (role == MASK && !s->masked))
            continue;
        const GrB_Index rows = shape == '1' ? 1 : strchr("mv", shape) ? t->n : FEW;
        CHECK(GrB_Matrix_new(&t->objects[role], GrB_INT64, rows, strchr("vs", shape) ? 1 : rows));
    }
    CHECK(GrB_Scalar_new(&t->nothing, GrB_INT64));
    CHECK(GrB_Scalar_new(&t->one, GrB_INT64));
    CHECK(GrB_Scalar_setElement_INT64(t->one, 1));
    return make_descriptor(&t->descriptor, s);
}

void end_trial(trial *t)
{
    for (int role = 0; role < ROLES; role++)
        GrB_Matrix_free(&t->objects[role]);
    GrB_Scalar_free(&t->one);
    GrB_Scalar_free(&t->nothing);
    GrB_Descriptor_free(&t->descriptor);
}

GrB_Info read_output(trial *t)
{
    GrB_Index count;
    int64_t sum;
    CHECK(GrB_Matrix_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, t->objects[OUTPUT], NULL));
    CHECK(GrB_Matrix_nvals(&count, t->objects[OUTPUT]));
    t->checksum += 1000 * sum + (int64_t)count;
    return GrB_SUCCESS;
}

/* ---- A step ---- */

/* Gives a tiny object a few entries, of which the large one has some. In a mask, one is false. */
static GrB_Info refill(GrB_Matrix A, int role, const GrB_Index rows[FEW],
                       const GrB_Index columns[FEW])
{
    GrB_Index m, n;
    CHECK(GrB_Matrix_nrows(&m, A));
    CHECK(GrB_Matrix_ncols(&n, A));
    CHECK(GrB_Matrix_clear(A));
    for (int k = 0; k < FEW; k++) {
        const GrB_Index i = rows[n == 1 ? (k + role / 2) % FEW : k / 2],
                        j = columns[(k + role / 2) % FEW];
        CHECK(GrB_Matrix_setElement_INT64(A, (k + role) % FEW, (m <= FEW ? (GrB_Index)k : i) % m,
                                          j % n));
    }
    return GrB_Matrix_wait(A, GrB_MATERIALIZE);
}

static GrB_Info call(trial *t, const GrB_Index rows[FEW], const GrB_Index columns[FEW])
{
    const GrB_Matrix C = t->objects[OUTPUT], M = t->objects[MASK], A = t->objects[FIRST],
                     B = t->objects[SECOND];
    const GrB_Vector w = (GrB_Vector)C, m = (GrB_Vector)M, u = (GrB_Vector)A, v = (GrB_Vector)B;
    const GrB_BinaryOp plus = GrB_PLUS_INT64, f = t->s.accumulates ? plus : NULL;
    const GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_INT64;
    const GrB_Descriptor d = t->descriptor;
    const GrB_Index n = t->n, i = rows[0], j = columns[0], *all = GrB_ALL;
    int64_t x = 0;
    /* clang-format off */
    switch (t->s.operation) {
    case mxm:              return GrB_mxm(C, M, f, ring, A, B, d);
    case mxv:              return GrB_mxv(w, m, f, ring, A, v, d);
    case vxm:              return GrB_vxm(w, m, f, ring, u, B, d);
    case kronecker:        return GrB_Matrix_kronecker_BinaryOp(C, M, f, plus, A, B, d);
    case add:              return GrB_Matrix_eWiseAdd_BinaryOp(C, M, f, plus, A, B, d);
    case add_vectors:      return GrB_Vector_eWiseAdd_BinaryOp(w, m, f, plus, u, v, d);
    case add_to:           return GrB_Matrix_eWiseAdd_BinaryOp(C, NULL, NULL, plus, C, A, d);
    case union_of:         return GxB_Matrix_eWiseUnion(C, M, f, plus, A, t->one, B, t->one, d);
    case multiply:         return GrB_Matrix_eWiseMult_BinaryOp(C, M, f, plus, A, B, d);
    case multiply_vectors: return GrB_Vector_eWiseMult_BinaryOp(w, m, f, plus, u, v, d);
    case apply:            return GrB_Matrix_apply(C, M, f, GrB_AINV_INT64, A, d);
    case apply_vector:     return GrB_Vector_apply_BinaryOp1st_INT64(w, m, f, plus, 5, u, d);
    case select_values:    return GrB_Matrix_select_INT64(C, M, f, GrB_VALUEGT_INT64, A, 0, d);
    case transpose:        return GrB_transpose(C, M, f, A, d);
    case sum_rows:         return GrB_Matrix_reduce_Monoid(w, m, f, GrB_PLUS_MONOID_INT64, A, d);
    case extract_block:    return GrB_Matrix_extract(C, M, f, A, rows, FEW, columns, FEW, d);
    case extract_row:
    case extract_column:   return GrB_Col_extract(w, m, f, A, all, n, i, d);
    case extract_items:    return GrB_Vector_extract(w, m, f, u, rows, FEW, d);
    case assign:           return GrB_Matrix_assign(C, M, f, A, all, n, all, n, d);
    case assign_vector:    return GrB_Vector_assign(w, m, f, u, all, n, d);
    case assign_block:     return GrB_Matrix_assign(C, M, f, A, rows, FEW, columns, FEW, d);
    case assign_items:     return GrB_Vector_assign(w, m, f, u, rows, FEW, d);
    case subassign_block:  return GxB_Matrix_subassign(C, M, f, A, rows, FEW, columns, FEW, d);
    case assign_row:       return GrB_Row_assign(C, m, f, u, i, all, n, d);
    case assign_column:    return GrB_Col_assign(C, m, f, u, all, n, j, d);
    case fill:             return GrB_Matrix_assign_INT64(C, M, f, 9, all, n, all, n, d);
    case fill_vector:      return GrB_Vector_assign_INT64(w, m, f, 9, all, n, d);
    case fill_block:       return GrB_Matrix_assign_INT64(C, M, f, 9, rows, FEW, columns, FEW, d);
    case fill_entry:       return GrB_Matrix_assign_INT64(C, M, f, 9, rows, 1, columns, 1, d);
    case erase:            return GrB_Matrix_assign_Scalar(C, M, f, t->nothing, all, n, all, n, d);
    case erase_row:        return GrB_Matrix_assign_Scalar(C, M, f, t->nothing, rows, 1, all, n, d);
    case erase_entry:      return GrB_Matrix_assign_Scalar(C, M, f, t->nothing, rows, 1, columns, 1, d);
    case set_element:      return GrB_Matrix_setElement_INT64(C, 9, i, columns[t->steps % 2]);
    case set_item:         return GrB_Vector_setElement_INT64(w, 9, rows[t->steps % 2]);
    case remove_element:   return GrB_Matrix_removeElement(C, i, j);
    case grow:             return GrB_Matrix_resize(C, n + t->steps, n + t->steps);
    case grow_vector:      return GrB_Vector_resize(w, n + t->steps);
    default:               CHECK(GrB_Matrix_extractElement_INT64(&x, C, i, j));
    }
    /* clang-format on */
    t->checksum += x;
    return GrB_SUCCESS;
}

GrB_Info take_step(trial *t)
{
    const GrB_Index n = t->n, i = ++t->steps * (has_vector(&t->s) ? GAP : FEW) % (n - 2),
                    j = neighbour(i, 1, n - 2);
    const GrB_Index known = neighbour(i, 0, n);
    const GrB_Index rows[FEW] = {i, i + 1, i + 2};
    const GrB_Index columns[FEW] = {known, (known + 1) % n,
                                    i == known || i == (known + 1) % n ? (known + 2) % n : i};
    for (int role = 0; role < ROLES; role++)
        if (role != t->s.large && t->objects[role])
            CHECK(refill(t->objects[role], role, rows, columns));
    if (t->s.edits) {
        const bool vector = has_vector(&t->s);
        CHECK(GrB_Matrix_setElement_INT64(t->objects[t->s.large], 2, i + 1, vector ? 0 : j));
        CHECK(GrB_Matrix_removeElement(t->objects[t->s.large], i, vector ? 0 : neighbour(i, 2, n)));
    }
    CHECK(call(t, rows, columns));
    GrB_Index count = 0;
    if (t->s.edits || t->s.large != OUTPUT)
        CHECK(GrB_Matrix_nvals(&count, t->objects[OUTPUT]));
    t->checksum += (int64_t)count;
    return GrB_SUCCESS;
}

/* programs FIRST_SEED COUNT: random programs of GraphBLAS calls, in which results feed later calls.
 * A line per call tells its code and a digest of its output, for comparison between libraries.
 *
 * Types are integers and bool, which wrap, so the order of a sum cannot matter. Calls keep to what
 * the specification defines: no ANY, and no repeated index in an assignment. */
#include <GraphBLAS.h>

#include <inttypes.h>
#include <stdlib.h>

enum { SIDE = 12, POOL = 6, CALLS = 300 };

static uint64_t state;
static GrB_Matrix matrices[POOL];
static GrB_Vector vectors[POOL];

static uint64_t mix(uint64_t x)
{
    x = (x ^ x >> 31) * 0x9e3779b97f4a7c15;
    return x ^ x >> 29;
}

static int draw(int count)
{
    state += 0x9e3779b97f4a7c15;
    return (int)(mix(mix(state)) % count);
}

#define PICK(Type, ...) ((Type[]){__VA_ARGS__}[draw(sizeof((Type[]){__VA_ARGS__}) / sizeof(Type))])

/* Everything that any call might need, drawn in a fixed order. */
typedef struct {
    GrB_Matrix C, M, A, B;
    GrB_Vector w, m, u, v;
    GrB_BinaryOp accumulator, op;
    GrB_UnaryOp unary;
    GrB_IndexUnaryOp test;
    GrB_Monoid monoid;
    GrB_Semiring ring;
    GrB_Descriptor d;
    GrB_Index shuffled[SIDE], repeating[SIDE], count, i, j;
    int32_t x, format;
} arguments;

static void draw_objects(arguments *a)
{
    /* No input is the output matrix: SuiteSparse 9.4.5 then may read memory that it has freed. */
    const int output = draw(POOL);
    a->C = matrices[output];
    a->M = draw(2) ? matrices[draw(POOL)] : NULL;
    a->A = matrices[(output + 1 + draw(POOL - 1)) % POOL];
    a->B = matrices[(output + 1 + draw(POOL - 1)) % POOL];
    a->w = vectors[draw(POOL)];
    a->m = a->M ? vectors[draw(POOL)] : NULL;
    a->u = vectors[draw(POOL)];
    a->v = vectors[draw(POOL)];

    GrB_Descriptor_new(&a->d);
    for (GrB_Desc_Field input = GrB_INP0; input <= GrB_INP1; input++)
        GrB_Descriptor_set(a->d, input, draw(3) ? GrB_DEFAULT : GrB_TRAN);
    GrB_Descriptor_set(a->d, GrB_OUTP, draw(3) ? GrB_DEFAULT : GrB_REPLACE);
    GrB_Descriptor_set(a->d, GrB_MASK, draw(2) ? GrB_DEFAULT : GrB_STRUCTURE);
    if (draw(a->M ? 3 : 30) == 0)
        GrB_Descriptor_set(a->d, GrB_MASK, GrB_COMP);
}

static void draw_algebra(arguments *a)
{
    /* The widest type, since libraries differ on whether a lone entry passes through it. */
    a->accumulator =
        PICK(GrB_BinaryOp, NULL, NULL, NULL, GrB_PLUS_INT64, GrB_MINUS_INT64, GrB_MAX_INT64);
    a->op = PICK(GrB_BinaryOp, GrB_PLUS_INT64, GrB_MINUS_INT64, GrB_TIMES_INT64, GrB_DIV_INT64,
                 GrB_MIN_INT64, GrB_FIRST_INT64, GrB_BXOR_INT64, GrB_ONEB_INT64);
    a->unary = PICK(GrB_UnaryOp, GrB_IDENTITY_INT8, GrB_AINV_INT32, GrB_BNOT_UINT16, GrB_LNOT,
                    GxB_ONE_INT64, GxB_POSITIONJ_INT32);
    a->test = PICK(GrB_IndexUnaryOp, GrB_TRIL, GrB_TRIU, GrB_OFFDIAG, GrB_ROWGT, GrB_COLLE,
                   GrB_ROWINDEX_INT64);
    a->monoid = PICK(GrB_Monoid, GrB_PLUS_MONOID_INT32, GrB_TIMES_MONOID_UINT8,
                     GrB_MIN_MONOID_INT64, GrB_LXOR_MONOID_BOOL);
    a->ring = PICK(GrB_Semiring, GrB_PLUS_TIMES_SEMIRING_INT32, GrB_MIN_PLUS_SEMIRING_INT64,
                   GrB_LOR_LAND_SEMIRING_BOOL, GrB_MAX_SECOND_SEMIRING_UINT8, GxB_PLUS_PAIR_INT64,
                   GxB_PLUS_MINUS_INT16, GxB_MIN_SECONDI_INT32);
}

static void draw_numbers(arguments *a)
{
    for (int k = 0; k < SIDE; k++) {
        const int other = draw(k + 1);
        a->shuffled[k] = a->shuffled[other];
        a->shuffled[other] = k;
        a->repeating[k] = draw(SIDE);
    }
    a->count = draw(SIDE + 1);
    a->i = draw(SIDE + 1); /* now and then out of range */
    a->j = draw(SIDE);
    a->x = draw(12) - 3;
    a->format = 1 + draw(15);
}

static GrB_Info sprinkle(GrB_Matrix C, const arguments *a)
{
    GrB_Info info = GrB_SUCCESS;
    for (GrB_Index k = 0; k < a->count && info == GrB_SUCCESS; k++)
        info = GrB_Matrix_setElement_INT32(C, a->x * (int32_t)k, a->repeating[k], a->shuffled[k]);
    return info;
}

static GrB_Info shrink_and_grow(GrB_Matrix C, const arguments *a)
{
    const GrB_Info info = GrB_Matrix_resize(C, a->i, SIDE + a->j);
    return info == GrB_SUCCESS ? GrB_Matrix_resize(C, SIDE, SIDE) : info;
}

/* Two kinds of call are left out, in which SuiteSparse 9.4.5 departs from the specification. Given
 * an operator of another type than the input's, its select compares in the input's type, against
 * bytes that it never set. And the total of an empty matrix that was iso is not the identity. */
static GrB_Info select_by_value(const arguments *a)
{
    GrB_Type type = NULL;
    GxB_Matrix_type(&type, a->A);
    GrB_IndexUnaryOp test = type == GrB_BOOL    ? GrB_VALUEEQ_BOOL
                            : type == GrB_UINT8 ? GrB_VALUENE_UINT8
                            : type == GrB_INT16 ? GrB_VALUELE_INT16
                            : type == GrB_INT32 ? GrB_VALUEGT_INT32
                                                : GrB_VALUEGE_INT64;
    return GrB_Matrix_select_INT32(a->C, a->M, a->accumulator, test, a->A, a->x, a->d);
}

static GrB_Info reduce_entries(arguments *a)
{
    GrB_Index count = 0;
    GrB_Matrix_nvals(&count, a->A);
    return count ? GrB_Matrix_reduce_INT32(&a->x, a->accumulator, a->monoid, a->A, NULL)
                 : GrB_NO_VALUE;
}

#define INTO_C a->C, a->M, a->accumulator
#define INTO_W a->w, a->m, a->accumulator
#define STEPS(X)                                                                                   \
    X(mxm, GrB_mxm(INTO_C, a->ring, a->A, a->B, a->d))                                             \
    X(mxv, GrB_mxv(INTO_W, a->ring, a->A, a->u, a->d))                                             \
    X(vxm, GrB_vxm(INTO_W, a->ring, a->u, a->A, a->d))                                             \
    X(add, GrB_Matrix_eWiseAdd_BinaryOp(INTO_C, a->op, a->A, a->B, a->d))                          \
    X(add_vectors, GrB_Vector_eWiseAdd_BinaryOp(INTO_W, a->op, a->u, a->v, a->d))                  \
    X(multiply, GrB_Matrix_eWiseMult_Semiring(INTO_C, a->ring, a->A, a->B, a->d))                  \
    X(multiply_vectors, GrB_Vector_eWiseMult_Monoid(INTO_W, a->monoid, a->u, a->v, a->d))          \
    X(apply, GrB_Matrix_apply(INTO_C, a->unary, a->A, a->d))                                       \
    X(bind_first, GrB_Matrix_apply_BinaryOp1st_INT32(INTO_C, a->op, a->x, a->A, a->d))             \
    X(bind_second, GrB_Vector_apply_BinaryOp2nd_INT32(INTO_W, a->op, a->u, a->x, a->d))            \
    X(apply_index, GrB_Matrix_apply_IndexOp_INT32(INTO_C, a->test, a->A, a->x, a->d))              \
    X(select, GrB_Matrix_select_INT32(INTO_C, a->test, a->A, a->x, a->d))                          \
    X(reduce_rows, GrB_Matrix_reduce_Monoid(INTO_W, a->monoid, a->A, a->d))                        \
    X(reduce, reduce_entries(a))                                                                   \
    X(select_by_value, select_by_value(a))                                                         \
    X(transpose, GrB_transpose(INTO_C, a->A, a->d))                                                \
    X(extract, GrB_Matrix_extract(INTO_C, a->A, a->repeating, SIDE, a->shuffled, SIDE, a->d))      \
    X(extract_column, GrB_Col_extract(INTO_W, a->A, a->repeating, SIDE, a->i, a->d))               \
    X(assign, GrB_Matrix_assign(INTO_C, a->A, a->shuffled, SIDE, GrB_ALL, SIDE, a->d))             \
    X(subassign, GxB_Matrix_subassign(INTO_C, a->A, GrB_ALL, SIDE, a->shuffled, SIDE, a->d))       \
    X(assign_row, GrB_Row_assign(a->C, a->m, a->accumulator, a->u, a->j, a->shuffled, SIDE, a->d)) \
    X(assign_column, GrB_Col_assign(a->C, a->m, a->accumulator, a->u, GrB_ALL, SIDE, a->j, a->d))  \
    X(fill, GrB_Matrix_assign_INT32(INTO_C, a->x, a->shuffled, a->count, a->shuffled, a->i, a->d)) \
    X(fill_vector, GrB_Vector_assign_INT32(INTO_W, a->x, a->shuffled, a->count, a->d))             \
    X(diagonal, GxB_Vector_diag(a->w, a->A, 0, NULL))                                              \
    X(resize, shrink_and_grow(a->C, a))                                                            \
    X(sprinkle, sprinkle(a->C, a))                                                                 \
    X(set, GrB_Vector_setElement_INT32(a->w, a->x, a->i))                                          \
    X(remove, GrB_Matrix_removeElement(a->C, a->i, a->j))                                          \
    X(get, GrB_Matrix_extractElement_INT32(&a->x, a->A, a->i, a->j))                               \
    X(convert, GxB_Matrix_Option_set_INT32(a->C, GxB_SPARSITY_CONTROL, a->format))                 \
    X(convert_vector, GxB_Vector_Option_set_INT32(a->w, GxB_SPARSITY_CONTROL, a->format))          \
    X(turn, GxB_Matrix_Option_set_INT32(a->C, GxB_FORMAT, a->format % 2))

#define DEFINE_STEP(name, call)               \
    static GrB_Info step_##name(arguments *a) \
    {                                         \
        return call;                          \
    }
STEPS(DEFINE_STEP)

#define LIST_STEP(name, call) {#name, step_##name},
static const struct {
    const char *name;
    GrB_Info (*run)(arguments *);
} steps[] = {STEPS(LIST_STEP)};

/* Does not depend on the order of the entries. */
static uint64_t digest(GrB_Matrix A)
{
    GrB_Index rows[SIDE * SIDE], columns[SIDE * SIDE], count = SIDE * SIDE;
    int64_t values[SIDE * SIDE];
    if (GrB_Matrix_extractTuples_INT64(rows, columns, values, &count, A) != GrB_SUCCESS)
        exit(EXIT_FAILURE);
    uint64_t sum = 0;
    for (GrB_Index k = 0; k < count; k++)
        sum += mix(mix(1 + rows[k] * SIDE + columns[k]) + values[k]);
    return sum;
}

static void run_program(long seed)
{
    state = mix(seed);
    for (int k = 0; k < POOL; k++) {
        GrB_Type type = PICK(GrB_Type, GrB_BOOL, GrB_UINT8, GrB_INT16, GrB_INT32, GrB_INT64);
        arguments a = {0};
        draw_numbers(&a);
        GrB_Matrix_new(&matrices[k], type, SIDE, SIDE);
        GrB_Vector_new(&vectors[k], type, SIDE);
        sprinkle(matrices[k], &a);
    }
    for (int call = 0; call < CALLS; call++) {
        arguments a = {0};
        draw_objects(&a);
        draw_algebra(&a);
        draw_numbers(&a);
        const int step = draw(sizeof steps / sizeof steps[0]);
        const GrB_Info info = steps[step].run(&a);
        printf("seed %ld, call %d: %s gives %d, %d", seed, call, steps[step].name, info, a.x);
        /* Looking merges pending writes, so half of them are left for a later call to meet. */
        if (draw(2))
            printf(", %" PRIx64 ", %" PRIx64, digest(a.C), digest((GrB_Matrix)a.w));
        printf("\n");
        GrB_free(&a.d);
    }
    for (int k = 0; k < POOL; k++) {
        GrB_free(&matrices[k]);
        GrB_free(&vectors[k]);
    }
}

int main(int count, char **words)
{
    const char *about = "";
    if (count != 3 || GrB_init(GrB_NONBLOCKING) != GrB_SUCCESS)
        return EXIT_FAILURE;
    GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
    GxB_Global_Option_get_CHAR(GxB_LIBRARY_ABOUT, &about);
    printf("%.5s\n", about);
    const long first = strtol(words[1], NULL, 10), end = first + strtol(words[2], NULL, 10);
    for (long seed = first; seed < end; seed++)
        run_program(seed);
    return GrB_finalize() != GrB_SUCCESS;
}

/* Each allocation of a call fails in turn, alone, on fresh operands in every kind of storage. The
 * call must then either change nothing and succeed when repeated, or cope and be right.
 *
 * The random driver fails all allocations from some point on, which hides a failure that the code
 * overlooks: the next one reports it. */
#include "support/support.h"

enum { SIDE = 4, MOST_ENTRIES = 256 };

/* Every call's operands. `made` holds what a call creates. */
static GrB_Matrix C, M, A, small, blank, made[4];
static GrB_Vector w, u, list;
static GrB_Scalar s;
static GrB_Descriptor by_indices;
static double number;

static const GrB_Index shuffled[SIDE] = {2, 0, 3, 1}, repeated[SIDE] = {1, 3, 1, 0};
static const GrB_Index halves[] = {2, 2};
static const double values[SIDE] = {1, 2, 3, 4};

#define PLUS GrB_PLUS_FP64
#define RING GrB_PLUS_TIMES_SEMIRING_FP64
#define SUM GrB_PLUS_MONOID_FP64
#define CALLS(X)                                                                            \
    X(mxm, GrB_mxm(C, NULL, PLUS, RING, A, C, GrB_DESC_T0))                                 \
    X(masked_mxm, GrB_mxm(C, M, NULL, RING, A, A, GrB_DESC_RT1))                            \
    X(mxv, GrB_mxv(w, NULL, PLUS, RING, A, u, NULL))                                        \
    X(vxm, GrB_vxm(w, w, NULL, RING, u, A, GrB_DESC_RSC))                                   \
    X(kronecker, GrB_kronecker(C, M, NULL, PLUS, small, small, NULL))                       \
    X(add, GrB_eWiseAdd(C, M, PLUS, PLUS, C, A, GrB_DESC_RCT1))                             \
    X(multiply, GrB_eWiseMult(w, NULL, PLUS, PLUS, u, list, NULL))                          \
    X(unite, GxB_eWiseUnion(C, NULL, NULL, PLUS, A, s, M, s, NULL))                         \
    X(apply, GrB_apply(C, M, PLUS, GrB_AINV_FP64, C, GrB_DESC_R))                           \
    X(apply_in_place, GrB_apply(C, NULL, NULL, PLUS, C, s, NULL))                           \
    X(apply_index, GrB_apply(w, u, NULL, GrB_ROWINDEX_INT32, w, 1, NULL))                   \
    X(select, GrB_select(C, NULL, PLUS, GrB_VALUEGT_FP64, A, 2, GrB_DESC_T0))               \
    X(older_select, GxB_select(C, M, NULL, GxB_TRIL, A, s, NULL))                           \
    X(reduce_rows, GrB_reduce(w, u, PLUS, SUM, A, GrB_DESC_T0))                             \
    X(reduce_to_scalar, GrB_reduce(s, PLUS, SUM, A, NULL))                                  \
    X(reduce_to_value, GrB_reduce(&number, PLUS, SUM, A, NULL))                             \
    X(transpose, GrB_transpose(C, M, NULL, C, NULL))                                        \
    X(extract, GrB_extract(C, M, PLUS, A, repeated, SIDE, shuffled, SIDE, NULL))            \
    X(extract_by_vector, GxB_Col_extract_Vector(w, NULL, NULL, A, list, 1, NULL))           \
    X(assign, GrB_assign(C, M, NULL, small, shuffled, 2, repeated, 2, GrB_DESC_R))          \
    X(assign_row, GrB_Row_assign(C, w, PLUS, u, 2, shuffled, SIDE, GrB_DESC_RC))            \
    X(assign_scalar, GrB_assign(w, u, NULL, s, GrB_ALL, SIDE, GrB_DESC_R))                  \
    X(subassign, GxB_Matrix_subassign_Scalar_Vector(C, M, PLUS, s, list, NULL, NULL))       \
    X(sort, GxB_Matrix_sort(C, M, GrB_GT_FP64, C, NULL))                                    \
    X(concat, GxB_Matrix_concat(C, (GrB_Matrix[]){small, small, small, small}, 2, 2, NULL)) \
    X(split, GxB_Matrix_split(made, 2, 2, halves, halves, A, NULL))                         \
    X(reshape, GxB_Matrix_reshape(C, true, 2, 8, NULL))                                     \
    X(reshape_copy, GxB_Matrix_reshapeDup(made, A, false, 8, 2, NULL))                      \
    X(shrink, GrB_Matrix_resize(C, 3, 2))                                                   \
    X(grow, GrB_Matrix_resize(C, 9, GrB_INDEX_MAX))                                         \
    X(diagonal, GxB_Vector_diag(w, A, 0, NULL))                                             \
    X(from_diagonal, GrB_Matrix_diag(made, u, -1))                                          \
    X(create, GrB_Matrix_new(made, GrB_INT8, 3, 5))                                         \
    X(duplicate, GrB_Matrix_dup(made, A))                                                   \
    X(clear, GrB_Matrix_clear(C))                                                           \
    X(wait, GrB_wait(C, GrB_MATERIALIZE))                                                   \
    X(build, GrB_Matrix_build(blank, repeated, repeated, values, SIDE, PLUS))               \
    X(build_by_vector, GxB_Matrix_build_Vector(blank, list, list, list, PLUS, by_indices))  \
    X(tuples, GxB_Matrix_extractTuples_Vector(w, u, list, A, NULL))                         \
    X(set, GrB_Matrix_setElement(C, s, 0, 1))                                               \
    X(get, GrB_Matrix_extractElement(s, A, 3, 3))                                           \
    X(remove, GrB_Matrix_removeElement(C, 0, 0))                                            \
    X(turn, GrB_set(C, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT))                         \
    X(convert, GrB_set(C, GxB_BITMAP, GxB_SPARSITY_CONTROL))

/* ---- The allocator ---- */

static _Atomic int64_t countdown; /* the allocation that brings this to zero fails */

static void *failing_malloc(size_t size)
{
    return --countdown == 0 ? NULL : counted_malloc(size);
}

/* ---- Operands ---- */

typedef struct {
    int format;
    bool by_column, pending;
} storage;

static void store(GrB_Matrix X, storage how)
{
    OK(GrB_set(X, how.format, GxB_SPARSITY_CONTROL));
    if (how.pending)
        OK(GrB_Matrix_setElement(X, 1.0, 1, 0));
}

static void make_operands(storage how)
{
    const bool full = how.format == GxB_FULL;
    OK(GrB_set(GrB_GLOBAL, how.by_column, GrB_STORAGE_ORIENTATION_HINT));
    C = matrix_of(GrB_FP64, full ? "1 2 3 4; 5 6 7 8; 9 8 7 6; 5 4 3 2"
                                 : "1 . 2 .; . . . .; . 3 4 .; 5 . . 6");
    A = matrix_of(GrB_INT32, full ? "2 2 2 2; 2 2 2 2; 2 2 2 2; 2 2 2 2"
                                  : ". 7 . 1; . 2 . .; 3 . 8 .; . . 4 9");
    M = matrix_of(GrB_INT64, "1 0 . 1; . 1 1 .; . . . .; 1 . 0 1");
    small = matrix_of(GrB_FP32, "2 .; . 5");
    w = vector_of(GrB_FP64, full ? "1 2 3 4" : "1 . . 4");
    u = vector_of(GrB_INT8, full ? "5 0 6 7" : ". . 6 7");
    list = vector_of(GrB_INT16, "3 1 0 2");
    GrB_Matrix all[] = {C, A, M, small, (GrB_Matrix)w, (GrB_Matrix)u, (GrB_Matrix)list};
    for (size_t k = 0; k < sizeof all / sizeof(GrB_Matrix); k++)
        store(all[k], how);
    OK(GrB_set(A, "a name to copy", GrB_NAME));
    OK(GrB_Scalar_new(&s, GrB_INT32));
    OK(GrB_Scalar_setElement(s, 2));
    OK(GrB_Matrix_new(&blank, GrB_FP32, SIDE, SIDE));
    number = 1;
}

static uint64_t mix(uint64_t state, uint64_t item)
{
    state = (state ^ item) * 0x9e3779b97f4a7c15;
    return state ^ state >> 29;
}

/* A digest of the size, the settings and the entries. */
static uint64_t digest_of(GrB_Matrix X)
{
    GrB_Index rows[MOST_ENTRIES], columns[MOST_ENTRIES], count = MOST_ENTRIES, height = 0,
                                                         width = 0;
    int64_t entries[MOST_ENTRIES];
    int32_t control = 0, orientation = 0;
    if (!X)
        return 0;
    OK(GrB_Matrix_nrows(&height, X));
    OK(GrB_Matrix_ncols(&width, X));
    OK(GrB_get(X, &control, GxB_SPARSITY_CONTROL));
    OK(GrB_get(X, &orientation, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_Matrix_extractTuples(rows, columns, entries, &count, X));
    uint64_t digest = mix(mix(mix(mix(1, height), width), control), orientation);
    for (GrB_Index k = 0; k < count; k++)
        digest = mix(mix(mix(digest, rows[k]), columns[k]), entries[k]);
    return digest;
}

static GrB_Matrix *const operands[] = {&C,
                                       &M,
                                       &A,
                                       &small,
                                       &blank,
                                       &made[0],
                                       &made[1],
                                       &made[2],
                                       &made[3],
                                       (GrB_Matrix *)&w,
                                       (GrB_Matrix *)&u,
                                       (GrB_Matrix *)&list,
                                       (GrB_Matrix *)&s};
enum { OPERAND_COUNT = sizeof operands / sizeof operands[0] };

static uint64_t digest_operands(void)
{
    uint64_t digest = (uint64_t)number;
    for (int k = 0; k < OPERAND_COUNT; k++)
        digest = mix(digest, digest_of(*operands[k]));
    return digest;
}

static void free_operands(void)
{
    for (int k = 0; k < OPERAND_COUNT; k++)
        OK(GrB_free(operands[k]));
}

/* ---- Trials ---- */

/* Returns how many allocations were refused. Not each shows: the CPU stands in for a starved GPU.
 */
static int starve(GrB_Info (*call)(void), storage how)
{
    make_operands(how);
    const uint64_t before = digest_operands();
    OK(call());
    const uint64_t after = digest_operands();
    free_operands();

    int failures = 0;
    for (int64_t victim = 1, left = 0; left <= 0; victim++) {
        make_operands(how);
        countdown = victim;
        GrB_Info info = call();
        left = countdown;
        countdown = 0;
        failures += left <= 0;
        bool intact = true;
        if (info == GrB_OUT_OF_MEMORY && left <= 0) {
            intact = digest_operands() == before;
            info = call();
        }
        OK(info);
        if (!intact || digest_operands() != after)
            cr_assert_fail("%s when allocation %d fails: format %d, by column %d, pending %d",
                           intact ? "a wrong result" : "an operand changes", (int)victim,
                           how.format, how.by_column, how.pending);
        free_operands();
    }
    return failures;
}

static void starve_in_every_storage(GrB_Info (*call)(void))
{
    int failures = 0;
    OK(GxB_init(GrB_NONBLOCKING, failing_malloc, NULL, NULL, counted_free));
    OK(GrB_Descriptor_new(&by_indices));
    OK(GrB_set(by_indices, GxB_USE_INDICES, GxB_VALUE_LIST));
    for (int format = GxB_HYPERSPARSE; format <= GxB_FULL; format *= 2)
        for (int flags = 0; flags < 4; flags++)
            failures += starve(call, (storage){format, flags & 1, flags & 2});
    OK(GrB_free(&by_indices));
    cr_assert_gt(failures, 0);
    stop_counted_library();
}

#define STARVATION_TEST(name, call)           \
    static GrB_Info call_##name(void)         \
    {                                         \
        return call;                          \
    }                                         \
    Test(starvation, name)                    \
    {                                         \
        starve_in_every_storage(call_##name); \
    }
CALLS(STARVATION_TEST)

/* Random programs read the same in non-blocking mode, where the device fuses their calls, as in
 * blocking mode on the CPU. Their operands alias freely, and are written, freed and read in every
 * way while their steps are queued. */
#include "device.h"

#include "core/options.h"

#include <pthread.h>
#include <stdarg.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OBJECTS = 6, CALLS = 80, MOST_READINGS = 4 * CALLS };

/* A real GPU gets many more and larger programs, which is what finds a race between blocks. */
static bool is_real(void)
{
    return the_gpu()->chip.multiprocessors > 2;
}

typedef struct {
    unsigned short state[3];
    GrB_Index rows, length; /* one row stands for vectors */
    GrB_Matrix graph, objects[OBJECTS];
    bool starves;
    int count;
    uint64_t readings[MOST_READINGS];
} program;

static uint64_t draw(program *p, uint64_t bound)
{
    return (uint64_t)nrand48(p->state) % bound;
}

#define DRAW(p, choices) (choices)[draw(p, DIO_LENGTH(choices))]

static void note(program *p, uint64_t reading)
{
    cr_assert_lt(p->count, MOST_READINGS);
    p->readings[p->count++] = reading;
}

/* Fails each of the call's allocations in turn. Its arguments must not draw. */
#define CALL(p, call)                                     \
    for (int64_t allowed = 0;; allowed++) {               \
        if ((p)->starves)                                 \
            allow_allocations(allowed);                   \
        const GrB_Info outcome = call;                    \
        if ((p)->starves)                                 \
            allow_all_allocations();                      \
        if (outcome == GrB_OUT_OF_MEMORY)                 \
            continue;                                     \
        cr_assert_geq(outcome, GrB_SUCCESS, "%s", #call); \
        break;                                            \
    }

/* ---- Objects. A vector is a matrix of one column. ---- */

static GrB_Index row_count(const program *p)
{
    return p->rows == 1 ? p->length : p->rows;
}

static GrB_Index column_count(const program *p)
{
    return p->rows == 1 ? 1 : p->length;
}

static void set_formats(program *p, GrB_Matrix A)
{
    static const int choices[] = {GxB_SPARSE, GxB_SPARSE, GxB_AUTO_SPARSITY, GxB_BITMAP + GxB_FULL};
    const int formats = DRAW(p, choices);
    CALL(p, GxB_Matrix_Option_set_INT32(A, GxB_SPARSITY_CONTROL, formats));
}

static void renew(program *p, GrB_Matrix *A)
{
    const GrB_Type types[] = {GrB_BOOL, GrB_UINT8, GrB_INT16, GrB_INT32, GrB_INT64, GrB_FP64};
    const GrB_Type type = DRAW(p, types);
    const GrB_Index m = row_count(p), n = column_count(p);
    const GrB_Index count = 1 + draw(p, m * n / (draw(p, 4) ? 20 : 2));
    const bool iso = draw(p, 4) == 0;
    GrB_Index *rows = calloc(2 * count, sizeof *rows), *columns = rows + count;
    int32_t *values = calloc(count, sizeof *values);
    for (GrB_Index k = 0; k < count; k++) {
        rows[k] = draw(p, m);
        columns[k] = draw(p, n);
        values[k] = (int32_t)draw(p, 8);
    }
    OK(GrB_free(A));
    CALL(p, GrB_Matrix_new(A, type, m, n));
    if (draw(p, 8) == 0) {
        CALL(p, GrB_assign(*A, NULL, NULL, 3, GrB_ALL, m, GrB_ALL, n, NULL));
        CALL(p, GrB_apply(*A, NULL, NULL, GrB_ROWINDEX_INT32, *A, 0, NULL));
    } else {
        CALL(p, GrB_Matrix_build(*A, rows, columns, values, count, GrB_MAX_INT32));
    }
    if (iso)
        CALL(p, GrB_apply(*A, NULL, NULL, GxB_ONE_BOOL, *A, NULL));
    set_formats(p, *A);
    free(rows);
    free(values);
}

static void note_entries(program *p, GrB_Matrix A)
{
    GrB_Index count = 0;
    CALL(p, GrB_Matrix_nvals(&count, A));
    GrB_Index *rows = calloc(3 * count + 1, sizeof *rows), *columns = rows + count;
    int64_t *values = (int64_t *)columns + count;
    CALL(p, GrB_Matrix_extractTuples(rows, columns, values, &count, A));
    uint64_t digest = count;
    for (GrB_Index k = 0; k < 3 * count; k++)
        digest = digest * 1000003 + rows[k];
    note(p, digest);
    free(rows);
}

/* ---- Calls ---- */

/* Integers wrap, so every sum is exact in any order. */
static void compute(program *p)
{
    const GrB_BinaryOp operators[] = {GrB_PLUS_INT32, GrB_MIN_FP64,     GrB_LT_INT64, GrB_LOR,
                                      GrB_MINUS_INT8, GrB_SECOND_INT16, GrB_ONEB_BOOL};
    const GrB_IndexUnaryOp tests[] = {GrB_VALUENE_BOOL, GrB_VALUELT_INT32, GrB_VALUEGE_FP64,
                                      GrB_ROWGT, GrB_TRIL};
    const GrB_Semiring semirings[] = {
        GrB_PLUS_TIMES_SEMIRING_INT32, GrB_MIN_PLUS_SEMIRING_FP64, GxB_ANY_PAIR_BOOL,
        GxB_MIN_SECONDI_INT64,         GxB_PLUS_FIRST_UINT8,       GxB_PLUS_PAIR_FP64};
    const GrB_Descriptor descriptors[] = {NULL,        GrB_DESC_S, GrB_DESC_S,  GrB_DESC_R,
                                          GrB_DESC_RS, GrB_DESC_C, GrB_DESC_RSC};
    GrB_Matrix C = DRAW(p, p->objects), A = DRAW(p, p->objects), B = DRAW(p, p->objects);
    GrB_Matrix M = draw(p, 3) ? DRAW(p, p->objects) : NULL;
    GrB_BinaryOp accumulator = draw(p, 3) ? NULL : DRAW(p, operators), op = DRAW(p, operators);
    GrB_IndexUnaryOp test = DRAW(p, tests);
    GrB_Semiring semiring = DRAW(p, semirings);
    GrB_Descriptor how = M ? DRAW(p, descriptors) : NULL;
    const int32_t y = (int32_t)draw(p, 4);
    const GrB_Index m = row_count(p), n = column_count(p);

    switch (draw(p, 9)) {
    case 0:
        CALL(p, GrB_eWiseMult(C, M, accumulator, op, A, B, how));
        break;
    case 1:
    case 2:
        CALL(p, GrB_eWiseAdd(C, M, accumulator, op, A, B, how));
        break;
    case 3:
        CALL(p, GrB_select(C, M, accumulator, test, A, y, how));
        break;
    case 4:
        CALL(p, GrB_apply(C, M, accumulator, op, A, y, how));
        break;
    case 5:
        CALL(p, GrB_assign(C, M, accumulator, A, GrB_ALL, m, GrB_ALL, n, how));
        break;
    case 6:
        CALL(p, GrB_assign(C, M ? M : A, accumulator, y, GrB_ALL, m, GrB_ALL, n, GrB_DESC_S));
        break;
    default:
        CALL(p, p->rows == 1 ? GrB_vxm((GrB_Vector)C, (GrB_Vector)M, accumulator, semiring,
                                       (GrB_Vector)A, p->graph, how)
                             : GrB_mxm(C, M, accumulator, semiring, A, p->graph, how));
    }
}

static void replace_with_copy(program *p, GrB_Matrix *C, GrB_Matrix A, bool by_blob)
{
    GrB_Matrix copy = NULL;
    void *blob = NULL;
    GrB_Index size = 0;
    if (by_blob) {
        CALL(p, GxB_Matrix_serialize(&blob, &size, A, NULL));
        CALL(p, GxB_Matrix_deserialize(&copy, NULL, blob, size, NULL));
        counted_free(blob);
    } else {
        CALL(p, GrB_Matrix_dup(&copy, A));
    }
    OK(GrB_free(C));
    *C = copy;
}

/* A call that is never fused, or that reads. */
static void look(program *p)
{
    GrB_Matrix *place = &p->objects[draw(p, OBJECTS)], A = *place, other = DRAW(p, p->objects);
    const GrB_Index m = row_count(p), n = column_count(p), i = draw(p, m), j = draw(p, n);
    GrB_Index count = 0;
    int64_t value = -1;
    switch (draw(p, 16)) {
    case 0:
        CALL(p, GrB_Matrix_extractElement(&value, A, i, j));
        break;
    case 1:
        CALL(p, GrB_Matrix_setElement(A, 5, i, j));
        break;
    case 2:
        CALL(p, GrB_Matrix_removeElement(A, i, j));
        break;
    case 3:
        CALL(p, GrB_assign(A, NULL, GrB_PLUS_INT32, 2, &i, 1, &j, 1, NULL));
        break;
    case 4:
        CALL(p, GrB_Matrix_resize(A, m + (n == 1), n + (n > 1)));
        CALL(p, GrB_Matrix_resize(A, m, n));
        break;
    case 5:
        replace_with_copy(p, place, other, i % 2);
        break;
    case 6:
        CALL(p, i % 2 ? GrB_Matrix_clear(A) : GrB_wait(A, GrB_MATERIALIZE));
        break;
    case 7:
        set_formats(p, A);
        break;
    case 8:
    case 9:
    case 10:
        renew(p, place);
        break;
    case 11:
    case 12:
        CALL(p, GrB_reduce(&value, NULL, i % 2 ? GrB_PLUS_MONOID_INT64 : GrB_MAX_MONOID_INT16, A,
                           NULL));
        break;
    case 13:
        note_entries(p, A);
        break;
    default:
        CALL(p, GrB_Matrix_nvals(&count, A));
    }
    note(p, count + (uint64_t)value);
}

static void *run(void *argument)
{
    program *p = argument;
    for (int k = 0; k < OBJECTS; k++)
        renew(p, &p->objects[k]);
    for (int k = 0; k < CALLS; k++)
        (draw(p, 4) ? compute : look)(p);
    for (int k = 0; k < OBJECTS; k++) {
        note_entries(p, p->objects[k]);
        OK(GrB_free(&p->objects[k]));
    }
    return NULL;
}

/* ---- Comparing the modes ---- */

static void use_mode(bool fuses)
{
    dio_options.blocking = !fuses;
    use_device(fuses ? DxB_DEVICE_GPU : DxB_DEVICE_CPU);
}

static program program_of(int seed, GrB_Matrix graph)
{
    program p = {{(unsigned short)seed, 7, 11}, seed % 3 ? 1 : 3, .graph = graph};
    OK(GrB_Matrix_nrows(&p.length, graph));
    return p;
}

static GrB_Matrix graph_of(GrB_Index order)
{
    return random_matrix(GrB_INT32, (matrix_recipe){order, order, .draws = 2 * (int64_t)order});
}

static void assert_reads_as_in_blocking_mode(const program *fused, int seed)
{
    program plain = program_of(seed, fused->graph);
    use_mode(false);
    run(&plain);
    EQUAL(fused->count, plain.count);
    for (int k = 0; k < plain.count; k++)
        cr_assert_eq(fused->readings[k], plain.readings[k], "reading %d of program %d", k, seed);
}

static int64_t fused_phases;

static int count_fused_phases(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fused_phases += strstr(va_arg(arguments, const char *), "fused as phase 2") != NULL;
    va_end(arguments);
    return 0;
}

static void run_programs(int first_seed, int count, GrB_Index order, bool starves)
{
    GrB_Matrix graph = graph_of(order);
    for (int seed = first_seed; seed < first_seed + count; seed++) {
        program fused = program_of(seed, graph);
        fused.starves = starves;
        use_mode(true);
        dio_options.print = count_fused_phases;
        dio_options.trace = seed == first_seed;
        run(&fused);
        dio_options.trace = false;
        assert_reads_as_in_blocking_mode(&fused, seed);
    }
    cr_assert_gt(fused_phases, 0, "no two calls shared a launch");
    OK(GrB_free(&graph));
}

static void start(void)
{
    if (dio_gpu_await(NULL, NULL) != GrB_SUCCESS)
        stand_in_use(false);
    start_counted_library();
    dio_options.kernels = DIO_GENERAL_KERNELS;
}

TestSuite(fusion, .init = start);

Test(fusion, programs_read_as_in_blocking_mode)
{
    run_programs(0, is_real() ? 100 : 12, 601, false);
    if (is_real())
        run_programs(1000, 12, 150001, false);
    stop_counted_library();
}

Test(fusion, whichever_allocation_fails)
{
    run_programs(100, is_real() ? 30 : 3, 200, true);
    stop_counted_library();
}

Test(fusion, with_operands_evicted_and_spare_blocks_reused)
{
    the_gpu()->keeps_spare_blocks = true;
    OK(DxB_Option_set(DxB_DEVICE_MEMORY, 24 << 10));
    run_programs(200, is_real() ? 60 : 4, 400, false);
    cr_assert_gt(counter(DxB_EVICTIONS), 0);
    stop_counted_library();
}

Test(fusion, on_threads_that_share_the_queue)
{
    enum { THREADS = 3, FIRST_SEED = 300 };
    GrB_Matrix graph = graph_of(is_real() ? 20000 : 300);
    program programs[THREADS];
    pthread_t threads[THREADS];
    use_mode(true);
    for (int k = 0; k < THREADS; k++) {
        programs[k] = program_of(FIRST_SEED + k, graph);
        EQUAL(pthread_create(&threads[k], NULL, run, &programs[k]), 0);
    }
    for (int k = 0; k < THREADS; k++)
        EQUAL(pthread_join(threads[k], NULL), 0);
    for (int k = 0; k < THREADS; k++)
        assert_reads_as_in_blocking_mode(&programs[k], FIRST_SEED + k);
    OK(GrB_free(&graph));
    stop_counted_library();
}

/* ---- Steps that are still queued ---- */

/* Has the entries 7 and 9, and a step in the queue that is to make them. */
static GrB_Vector queued_vector(void)
{
    use_mode(true);
    GrB_Vector v = vector_of(GrB_INT32, "1 . 7 . 2 9 .");
    OK(GxB_Vector_Option_set_INT32(v, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    const int64_t launches = counter(DxB_KERNEL_LAUNCHES);
    OK(GrB_select(v, NULL, NULL, GrB_VALUEGT_INT32, v, 2, NULL));
    EQUAL(counter(DxB_KERNEL_LAUNCHES), launches);
    return v;
}

Test(fusion, the_trace_numbers_the_calls_of_a_launch)
{
    GrB_Vector v = queued_vector();
    const char *line = capture_trace();
    const int64_t launches = counter(DxB_KERNEL_LAUNCHES);
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_INT32, v, NULL));
    cr_assert(strstr(line, "GrB_Vector_apply on gpu") && strstr(line, "fused as phase 2"), "%s",
              line);
    EQUAL(vector_sum(v), -16);
    cr_assert(strstr(line, "fused as phase 3"), "%s", line);
    EQUAL(counter(DxB_KERNEL_LAUNCHES), launches + 1);
    OK(GrB_free(&v));
    stop_counted_library();
}

Test(fusion, blocking_mode_leaves_nothing_queued)
{
    GrB_Vector v = queued_vector();
    dio_options.blocking = true;
    OK(GrB_select(v, NULL, NULL, GrB_VALUEGT_INT32, v, 7, NULL));
    const int64_t launches = counter(DxB_KERNEL_LAUNCHES), waits = counter(DxB_DEVICE_WAITS);
    EQUAL(vector_count(v), 1);
    EQUAL(counter(DxB_KERNEL_LAUNCHES), launches);
    EQUAL(counter(DxB_DEVICE_WAITS), waits);
    OK(GrB_free(&v));
    stop_counted_library();
}

static void *read_at_once(void *v)
{
    EQUAL(vector_sum(v), 16);
    EQUAL(vector_count(v), 2);
    return NULL;
}

Test(fusion, threads_may_be_the_first_to_read_one_object)
{
    enum { THREADS = 4 };
    pthread_t threads[THREADS];
    GrB_Vector v = queued_vector();
    for (int k = 0; k < THREADS; k++)
        EQUAL(pthread_create(&threads[k], NULL, read_at_once, v), 0);
    for (int k = 0; k < THREADS; k++)
        EQUAL(pthread_join(threads[k], NULL), 0);
    OK(GrB_free(&v));
    stop_counted_library();
}

Test(fusion, the_child_of_a_fork_finds_them_done)
{
    GrB_Vector v = queued_vector();
    const pid_t child = fork();
    if (child == 0) {
        GrB_Index count = 0;
        int32_t sum = 0;
        GrB_Vector_nvals(&count, v);
        GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, v, NULL);
        _exit(count != 2 || sum != 16);
    }
    int status = -1;
    EQUAL(waitpid(child, &status, 0), child);
    EQUAL(status, 0);
    OK(GrB_free(&v));
    stop_counted_library();
}

Test(fusion, an_object_outlives_the_library)
{
    GrB_Vector v = queued_vector();
    OK(GrB_finalize());
    VECTOR_IS(v, ". . 7 . . 9 .");
    OK(GrB_free(&v));
    stop_counted_library();
}

Test(fusion, more_counts_than_there_are_reports_may_go_unread)
{
    enum { COPIES = 100 };
    GrB_Vector v = queued_vector(), copies[COPIES];
    for (int k = 0; k < COPIES; k++) {
        OK(GrB_Vector_new(&copies[k], GrB_INT32, 7));
        OK(GrB_select(copies[k], NULL, NULL, GrB_VALUEGT_INT32, v, k % 10, NULL));
    }
    for (int k = 0; k < COPIES; k++) {
        EQUAL(vector_count(copies[k]), (k % 10 < 7) + (k % 10 < 9));
        OK(GrB_free(&copies[k]));
    }
    OK(GrB_free(&v));
    stop_counted_library();
}

static void start_counted_on_stand_in(void)
{
    stand_in_use(false);
    start_counted_library();
}

TestSuite(fusion_faults, .init = start_counted_on_stand_in);

Test(fusion_faults, a_refused_launch_fails_one_reader_and_loses_nothing)
{
    GrB_Index count;
    GrB_Vector v = queued_vector();
    stand_in_refuse_launches(1);
    FAILS_SAYING(GrB_PANIC, "refused a launch", GrB_Vector_nvals(&count, v));
    VECTOR_IS(v, ". . 7 . . 9 .");
    OK(GrB_free(&v));
    stop_counted_library();
}

Test(fusion_faults, operands_that_are_freed_outlast_refused_launches)
{
    enum { OTHERS = 100 };
    GrB_Vector others[OTHERS], v = queued_vector(), w;
    for (int k = 0; k < OTHERS; k++) {
        OK(GrB_Vector_new(&others[k], GrB_INT32, 7));
        OK(GrB_apply(others[k], NULL, NULL, GrB_AINV_INT32, v, NULL));
        EQUAL(vector_count(others[k]), 2);
    }
    OK(GrB_Vector_new(&w, GrB_INT32, 7));
    OK(GrB_select(w, NULL, NULL, GrB_VALUELT_INT32, others[OTHERS - 1], -8, NULL));
    stand_in_refuse_launches(INT_MAX);
    for (int k = 0; k < OTHERS; k++)
        OK(GrB_free(&others[k]));
    stand_in_refuse_launches(0);
    VECTOR_IS(w, ". . . . . -9 .");
    OK(GrB_free(&v));
    OK(GrB_free(&w));
    stop_counted_library();
}

Test(fusion_faults, a_fault_of_the_device_is_told_to_every_reader)
{
    GrB_Index count;
    GrB_Vector v = queued_vector();
    stand_in_break();
    EQUAL(GrB_Vector_nvals(&count, v), GrB_PANIC);
    EQUAL(GrB_Vector_nvals(&count, v), GrB_PANIC);
    OK(GrB_free(&v));
    stop_counted_library();
}

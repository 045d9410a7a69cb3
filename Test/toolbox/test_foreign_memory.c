/* Copies and DLPack. On the GPU, the other library's memory is what this one has lent. */
#include "toolbox/sides.h"

#include "api/dxb/dlpack.h"

LIBRARY_SUITE(foreign_memory);

static DxB_Memory memory_in_use(void)
{
    int64_t device;
    OK(DxB_Option_get(&device, DxB_DEVICE));
    return device == DxB_DEVICE_GPU ? DxB_GPU_MEMORY : DxB_HOST_MEMORY;
}

static dio_tensor *lent(GrB_Vector v)
{
    dio_tensor *tensor = NULL;
    OK(DxB_Vector_lendDLPack(&tensor, v, memory_in_use()));
    return tensor;
}

static GrB_Vector borrowed(dio_tensor *tensor)
{
    GrB_Vector v = NULL;
    OK(DxB_Vector_fromDLPack(&v, tensor));
    return v;
}

static int returns;

static void count_return(dio_tensor *tensor)
{
    (void)tensor;
    returns++;
}

static dio_tensor doubles(double *data, int rank, int64_t *shape, int64_t *strides)
{
    return (dio_tensor){.major = 1,
                        .deleter = count_return,
                        .data = data,
                        .device_type = DLPACK_CPU,
                        .rank = rank,
                        .type_code = DLPACK_FLOAT,
                        .type_bits = 64,
                        .type_lanes = 1,
                        .shape = shape,
                        .strides = strides};
}

ON_BOTH_SIDES(foreign_memory, canonical_csr_goes_in_and_out_in_place)
{
    dio_tensor *columns = lent(indices("0 2 1")), *values = lent(numbers("1 2 3"));
    const void *const addresses[] = {columns->data, values->data};
    DxB_Arrays arrays = {.layout = DxB_CSR,
                         .nrows = 2,
                         .ncols = 3,
                         .offsets = indices("0 2 3"),
                         .columns = borrowed(columns),
                         .values = borrowed(values)};
    GrB_Matrix A = imported(arrays, NULL);
    OK(DxB_Arrays_free(&arrays));
    arrays = exported(arrays, A);
    cr_assert_eq(lent(arrays.columns)->data, addresses[0]);
    cr_assert_eq(lent(arrays.values)->data, addresses[1]);
    MATRIX_IS(A, "1 . 2; . 3 .");
}

Test(foreign_memory, entries_that_come_and_go_on_the_gpu_never_reach_the_host)
{
    enum { N = 100 };
    use_gpu_or_skip();
    GrB_Matrix A, C = blank(N, N);
    OK(DxB_Matrix_random(&A, GrB_FP64, &(DxB_RandomOptions){.nrows = N, .ncols = N, .edges = 999}));
    DxB_Arrays arrays = exported((DxB_Arrays){.layout = DxB_CSR}, A);
    arrays.offsets = borrowed(lent(arrays.offsets));
    arrays.columns = borrowed(lent(arrays.columns));
    arrays.values = borrowed(lent(arrays.values));
    A = imported(arrays, NULL);
    OK(GxB_Matrix_Option_set_INT32(C, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, NULL));
    arrays = exported(arrays, C);
    cr_assert_gt(lent(arrays.columns)->shape[0], 999);
    EQUAL(lent(arrays.values)->device_type, DLPACK_CUDA);
    EQUAL(counter(DxB_BYTES_DOWNLOADED), 2 * sizeof(int64_t)); /* the ends of the offsets */
}

ON_BOTH_SIDES(foreign_memory, a_borrowed_tensor_is_never_written_and_returns_once)
{
    double data[] = {1, 2, 3, 4, 5, 6};
    dio_tensor tensor = doubles(data, 2, (int64_t[]){2, 3}, (int64_t[]){1, 2});
    GrB_Matrix A, copy;
    OK(DxB_Matrix_fromDLPack(&A, &tensor));
    OK(GrB_Matrix_dup(&copy, A));
    OK(GrB_Matrix_setElement_FP64(A, 9, 0, 0));
    OK(GrB_apply(A, NULL, GrB_PLUS_FP64, GrB_IDENTITY_FP64, copy, NULL));
    MATRIX_IS(A, "10 6 10; 4 8 12");
    cr_assert(data[0] == 1 && returns == 0);

    dio_tensor *out;
    OK(DxB_Matrix_lendDLPack(&out, copy, DxB_HOST_MEMORY));
    OK(GrB_free(&copy));
    cr_assert(out->data == data && out->strides[0] == 1 && out->strides[1] == 2 && returns == 0);
    out->deleter(out);
    EQUAL(returns, 1);
}

ON_BOTH_SIDES(foreign_memory, a_loan_outlasts_writes_evictions_and_its_object)
{
    GrB_Vector v = numbers("1 2 3"), copy;
    dio_tensor *tensor = lent(v);
    cr_assert_eq(tensor->flags, DLPACK_READ_ONLY);
    OK(GrB_apply(v, NULL, GrB_PLUS_FP64, GrB_IDENTITY_FP64, v, NULL));
    VECTOR_IS(v, "2 4 6");
    OK(GrB_free(&v));
    OK(DxB_Option_set(DxB_DEVICE_MEMORY, 1024));
    for (int k = 0; k < 40; k++) {
        OK(DxB_Vector_import(&copy, GrB_FP64, tensor->data, 3, memory_in_use()));
        VECTOR_IS(copy, "1 2 3");
    }
    cr_assert_eq(counter(DxB_EVICTIONS) > 0, memory_in_use() == DxB_GPU_MEMORY);
    tensor->deleter(tensor);
}

static dio_tensor *given(GrB_Vector v)
{
    dio_tensor *tensor = NULL;
    OK(DxB_Vector_toDLPack(&tensor, v, memory_in_use()));
    return tensor;
}

/* As its consumer would, on either side. */
static void overwrite(dio_tensor *tensor, GrB_Vector values)
{
    OK(DxB_Vector_export(tensor->data, 4, memory_in_use(), values));
}

ON_BOTH_SIDES(foreign_memory, a_write_to_a_given_tensor_reaches_no_object_and_no_other_tensor)
{
    GrB_Vector v = numbers("1 2 3"), alone = numbers("1 2 3"), earlier, later;
    OK(GrB_Vector_dup(&earlier, v));
    dio_tensor *first = given(v), *second = given(v), *third = given(alone);
    OK(GrB_Vector_dup(&later, alone));
    cr_assert_eq(first->flags, DLPACK_IS_COPIED);
    overwrite(first, numbers("7 8 9"));
    overwrite(third, numbers("4 5 6"));
    const GrB_Vector untouched[] = {v, earlier, alone, later, borrowed(second)};
    for (int k = 0; k < 5; k++) {
        EQUAL(vector_sum(untouched[k]), 6);
        VECTOR_IS(untouched[k], "1 2 3");
    }
    VECTOR_IS(borrowed(first), "7 8 9");
    VECTOR_IS(borrowed(third), "4 5 6");
}

ON_BOTH_SIDES(foreign_memory, a_write_to_a_given_tensor_reaches_no_matrix)
{
    DxB_Arrays arrays = {
        DxB_CSR, 2, 3, indices("0 2 3"), .columns = indices("0 2 1"), .values = numbers("1 2 3")};
    GrB_Matrix A = imported(arrays, NULL);
    arrays = exported((DxB_Arrays){.layout = DxB_CSR}, A);
    overwrite(given(arrays.columns), indices("1 2 0"));
    overwrite(given(arrays.values), numbers("7 8 9"));
    MATRIX_IS(A, "1 . 2; . 3 .");

    double data[] = {1, 2, 3, 4};
    dio_tensor in = doubles(data, 2, (int64_t[]){2, 2}, NULL), *out;
    OK(DxB_Matrix_fromDLPack(&A, &in));
    OK(DxB_Matrix_toDLPack(&out, A, memory_in_use()));
    overwrite(out, numbers("5 6 7 8"));
    MATRIX_IS(A, "1 2; 3 4");
    OK(GrB_free(&A));
    EQUAL(returns, 1);
    out->deleter(out);
}

ON_BOTH_SIDES(foreign_memory, arrays_at_odd_addresses_are_summed_and_multiplied)
{
    enum { N = 5001 };
    static int32_t counting[N + 1];
    for (int k = 0; k <= N; k++)
        counting[k] = k - 1;
    GrB_Vector whole, sums = numbers(". .");
    OK(DxB_Vector_import(&whole, GrB_INT32, counting, N + 1, DxB_HOST_MEMORY));
    dio_tensor *tensor = lent(whole);
    tensor->byte_offset = sizeof(int32_t);
    tensor->shape[0] = N;
    GrB_Vector odd = borrowed(tensor);
    EQUAL(vector_sum(odd), N * (N - 1) / 2);

    const DxB_Arrays arrays = {DxB_CSR,      2, N, indices("0 5000 5001"), .columns = odd,
                               .values = odd};
    OK(GrB_reduce(sums, NULL, NULL, GrB_PLUS_MONOID_INT32, imported(arrays, NULL), NULL));
    VECTOR_IS(sums, "12497500 5000");
}

ON_BOTH_SIDES(foreign_memory, an_array_is_copied_out_whole)
{
    GrB_Vector v = numbers(". . ."), target = numbers("0 1 2");
    OK(GrB_assign(v, NULL, NULL, 7.0, GrB_ALL, 3, NULL));
    dio_tensor *tensor = lent(target);
    OK(DxB_Vector_export(tensor->data, 3, memory_in_use(), v));
    VECTOR_IS(borrowed(tensor), "7 7 7");

    double data[3];
    FAILS_SAYING(GrB_INSUFFICIENT_SPACE, "room for 2",
                 DxB_Vector_export(data, 2, DxB_HOST_MEMORY, v));
    FAILS_SAYING(GrB_INVALID_VALUE, "all 3 entries",
                 DxB_Vector_export(data, 3, DxB_HOST_MEMORY, numbers("1 . 2")));
}

Test(foreign_memory, a_refused_tensor_stays_the_callers)
{
    double data[8] = {0};
    GrB_Vector v = NULL;
    dio_tensor tensor = doubles(data, 1, (int64_t[]){3}, (int64_t[]){2});
    FAILS_SAYING(GrB_INVALID_VALUE, "not contiguous", DxB_Vector_fromDLPack(&v, &tensor));
    tensor.strides = NULL;
    tensor.byte_offset = 4;
    FAILS_SAYING(GrB_INVALID_VALUE, "not aligned", DxB_Vector_fromDLPack(&v, &tensor));
    tensor.device_type = 10;
    FAILS_SAYING(GrB_NOT_IMPLEMENTED, "device type 10", DxB_Vector_fromDLPack(&v, &tensor));
    tensor.type_bits = 16;
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "16 bits", DxB_Vector_fromDLPack(&v, &tensor));
    tensor.rank = 2;
    FAILS_SAYING(GrB_DIMENSION_MISMATCH, "2 dimensions", DxB_Vector_fromDLPack(&v, &tensor));
    tensor.major = 2;
    FAILS_SAYING(GrB_NOT_IMPLEMENTED, "DLPack 2", DxB_Vector_fromDLPack(&v, &tensor));
    cr_assert(!v && returns == 0);

    tensor = doubles(NULL, 1, (int64_t[]){0}, NULL);
    EQUAL(lent(borrowed(&tensor))->shape[0], 0);
    EQUAL(returns, 1);
}

ON_BOTH_SIDES(foreign_memory, complex_values_need_only_the_alignment_of_their_parts)
{
    GxB_FC32_t sum = 0;
    dio_tensor *tensor = lent(vector_of(GrB_FP32, "9 1 2 3 4"));
    tensor->data = (float *)tensor->data + 1;
    tensor->shape[0] = 2;
    tensor->type_code = DLPACK_COMPLEX;
    tensor->type_bits = 64;
    OK(GxB_Vector_reduce_FC32(&sum, NULL, GxB_PLUS_FC32_MONOID, borrowed(tensor), NULL));
    cr_assert(sum == GxB_CMPLXF(4, 6));
}

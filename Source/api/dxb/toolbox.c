/* The entry points of the toolbox, but for those that take or give raw memory. */
#include "api/call.h"

#include "toolbox/toolbox.h"

GrB_Info DxB_Matrix_sum(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Monoid monoid,
                        const GrB_Matrix *terms, GrB_Index count, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin(&request, __func__, C, Mask, accum, descriptor);
    dio_request_require(&request, C, DIO_OBJECT, "the output"); /* Neither may be spread. */
    dio_request_allow(&request, Mask, DIO_OBJECT, "the mask");
    dio_request_algebra(&request, monoid, DIO_MONOID);
    bool sound = count == 0 || dio_request_pointer(&request, terms, "the list of terms");
    for (GrB_Index k = 0; sound && k < count; k++)
        sound = dio_request_require(&request, terms[k], DIO_OBJECT, "a term");
    if (request.info == GrB_SUCCESS) {
        request.call.transpose_A = request.descriptor->transpose_first;
        request.info = dio_sum(&request.call, terms, (int64_t)count);
    }
    return dio_request_end(&request);
}

static void begin_choice(dio_request *request, const char *name, GrB_Matrix values,
                         GrB_Matrix positions, GrB_Matrix A, GrB_Descriptor descriptor)
{
    dio_request_begin_unmasked(request, name, values, descriptor);
    dio_request_allow(request, values, DIO_OBJECT, "values");
    dio_request_allow(request, positions, DIO_OBJECT, "positions");
    dio_request_writable(request, positions);
    dio_request_A(request, A, DIO_MATRIX);
}

static GrB_Info choose(const char *name, GrB_Vector values, GrB_Vector positions, GrB_Matrix A,
                       DxB_Absent absent, GrB_Descriptor descriptor, bool largest)
{
    dio_request request;
    begin_choice(&request, name, values, positions, A, descriptor);
    if (request.info == GrB_SUCCESS)
        request.info = (unsigned)absent > DxB_ABSENT_ZERO
                           ? DIO_FAIL(GrB_INVALID_VALUE, "%d is not a DxB_Absent", (int)absent)
                           : dio_best(&request.call, positions, largest, absent == DxB_ABSENT_ZERO);
    return dio_report(values ? values : positions, name, request.info);
}

GrB_Info DxB_Matrix_argmin(GrB_Vector values, GrB_Vector positions, GrB_Matrix A, DxB_Absent absent,
                           GrB_Descriptor descriptor)
{
    return choose(__func__, values, positions, A, absent, descriptor, false);
}

GrB_Info DxB_Matrix_argmax(GrB_Vector values, GrB_Vector positions, GrB_Matrix A, DxB_Absent absent,
                           GrB_Descriptor descriptor)
{
    return choose(__func__, values, positions, A, absent, descriptor, true);
}

GrB_Info DxB_Matrix_topk(GrB_Matrix values, GrB_Matrix positions, GrB_BinaryOp before, GrB_Matrix A,
                         GrB_Index k, GrB_Descriptor descriptor)
{
    dio_request request;
    begin_choice(&request, __func__, values, positions, A, descriptor);
    dio_request_algebra(&request, before, DIO_BINARY_OP);
    if (request.info == GrB_SUCCESS)
        request.info = dio_top(&request.call, positions, (int64_t)k);
    return dio_report(values ? values : positions, __func__, request.info);
}

static GrB_Info run_batch(GrB_Info (*operation)(dio_batch_of_places), dio_batch_of_places batch,
                          bool has_values)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require(batch.matrix, DIO_OBJECT, "the matrix"));
    DIO_CHECK(dio_require(batch.rows, DIO_OBJECT, "rows"));
    DIO_CHECK(dio_require(batch.columns, DIO_OBJECT, "columns"));
    if (has_values)
        DIO_CHECK(dio_require(batch.values, DIO_OBJECT, "values"));
    DIO_CHECK(dio_allow(batch.fill, DIO_OBJECT, "fill"));
    DIO_CHECK(dio_require_writable(operation == dio_get_elements ? batch.values : batch.matrix));
    return operation(batch);
}

GrB_Info DxB_Matrix_extractElements(GrB_Vector values, GrB_Matrix A, GrB_Vector rows,
                                    GrB_Vector columns, GrB_Scalar fill)
{
    const dio_batch_of_places batch = {__func__, A, rows, columns, values, fill};
    return dio_report(values, __func__, run_batch(dio_get_elements, batch, true));
}

GrB_Info DxB_Matrix_setElements(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns,
                                GrB_Vector values)
{
    const dio_batch_of_places batch = {__func__, C, rows, columns, values, NULL};
    return dio_report(C, __func__, run_batch(dio_set_elements, batch, true));
}

GrB_Info DxB_Matrix_removeElements(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns)
{
    const dio_batch_of_places batch = {__func__, C, rows, columns, NULL, NULL};
    return dio_report(C, __func__, run_batch(dio_set_elements, batch, false));
}

static GrB_Info check_reserved(const int64_t *reserved, int64_t count)
{
    for (int64_t k = 0; k < count; k++)
        if (reserved[k] != 0)
            return DIO_FAIL(GrB_INVALID_VALUE, "a reserved field is not zero");
    return GrB_SUCCESS;
}

static GrB_Info check_layout(const DxB_Arrays *arrays)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(arrays, "the arrays' address"));
    if ((unsigned)arrays->layout > DxB_DENSE_BY_COLUMN)
        return DIO_FAIL(GrB_INVALID_VALUE, "%d is not a DxB_Layout", (int)arrays->layout);
    return check_reserved(arrays->reserved, DIO_LENGTH(arrays->reserved));
}

static GrB_Info check_arrays(const DxB_Arrays *arrays)
{
    DIO_CHECK(check_layout(arrays));
    const dio_layout_arrays given = dio_arrays_in(arrays);
    for (int k = 0; k < DIO_LAYOUT_ARRAYS; k++)
        DIO_CHECK(dio_allow(given.at[k], DIO_OBJECT, dio_layout_array_names[k]));
    return dio_check_dimensions((int64_t)arrays->nrows, (int64_t)arrays->ncols);
}

GrB_Info DxB_Matrix_import(GrB_Matrix *A, GrB_Type type, const DxB_Arrays *arrays, GrB_BinaryOp dup)
{
    DIO_CHECK(dio_begin_new(A, "the matrix's handle"));
    DIO_CHECK(check_arrays(arrays));
    DIO_CHECK(dio_allow(type, DIO_TYPE, "the type"));
    DIO_CHECK(dio_allow(dup, DIO_BINARY_OP, "dup"));
    return dio_import_layout(A, type, arrays, dup);
}

GrB_Info DxB_Arrays_check(bool *sorted, bool *unique, const DxB_Arrays *arrays)
{
    DIO_CHECK(check_arrays(arrays));
    return dio_check_layout(sorted, unique, arrays);
}

GrB_Info DxB_Matrix_export(DxB_Arrays *arrays, GrB_Type index_type, GrB_Matrix A)
{
    DIO_CHECK(check_layout(arrays));
    DIO_CHECK(dio_require(index_type, DIO_TYPE, "the type of indices"));
    DIO_CHECK(dio_report(NULL, __func__, dio_require(A, DIO_OBJECT, "the matrix")));
    return dio_export_layout(arrays, index_type, A);
}

GrB_Info DxB_Arrays_free(DxB_Arrays *arrays)
{
    if (arrays)
        dio_free_layout_arrays(arrays);
    return GrB_SUCCESS;
}

GrB_Info dio_check_random(const void *output, GrB_Type type, const DxB_RandomOptions *options)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(output, "the output's address"));
    DIO_CHECK(dio_require(type, DIO_TYPE, "the type"));
    DIO_CHECK(dio_require_pointer(options, "the options' address"));
    return check_reserved(options->reserved, DIO_LENGTH(options->reserved));
}

GrB_Info DxB_Matrix_random(GrB_Matrix *A, GrB_Type type, const DxB_RandomOptions *options)
{
    DIO_CHECK(dio_begin_new(A, "the matrix's handle"));
    DIO_CHECK(dio_check_random(A, type, options));
    return dio_random(A, NULL, type, options);
}

GrB_Info DxB_Arrays_random(DxB_Arrays *arrays, GrB_Type type, const DxB_RandomOptions *options)
{
    DIO_CHECK(dio_check_random(arrays, type, options));
    return dio_random(NULL, arrays, type, options);
}

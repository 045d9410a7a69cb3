/* The entry points between an object and lists of its tuples. */
#include "api/call.h"

static void begin_build(dio_request *request, const char *name, GrB_Matrix C, GrB_BinaryOp combine,
                        GrB_Descriptor descriptor)
{
    dio_request_begin_unmasked(request, name, C, descriptor);
    dio_request_require(request, C, DIO_OBJECT, "the output");
    if (combine != GxB_IGNORE_DUP)
        dio_request_allow(request, combine, DIO_BINARY_OP, "the operator for duplicates");
    request->call.op = combine;
}

/* A list in a vector has its own count. */
static GrB_Info end_build(dio_request *request, int64_t count)
{
    if (request->info != GrB_SUCCESS)
        return dio_request_end(request);

    dio_call call = request->call;
    const dio_operator keep_last = dio_copying_operator(DIO_SECOND, call.C->stored.type);
    if (call.op == GxB_IGNORE_DUP)
        call.op = &keep_last;
    request->info = dio_build(&call, count);
    return dio_request_end(request);
}

/* ---- Building from arrays ---- */

static dio_indices tuple_array(dio_request *request, const GrB_Index *array, GrB_Index count,
                               const char *role)
{
    if (dio_request_pointer(request, array, role) && array == GrB_ALL)
        request->info = DIO_FAIL(GrB_INVALID_VALUE, "%s is GrB_ALL, which lists no tuples", role);
    return dio_index_array(array, count);
}

/* `values` is an array, or a GrB_Scalar for all tuples. */
static GrB_Info build(const char *name, dio_rank rank, GrB_Matrix C, const GrB_Index *rows,
                      const GrB_Index *columns, const void *values, dio_form form, GrB_Index count,
                      GrB_BinaryOp combine)
{
    dio_request request;
    begin_build(&request, name, C, combine, NULL);
    request.call.rows = tuple_array(&request, rows, count, "the list of rows");
    if (rank == DIO_MATRIX)
        request.call.columns = tuple_array(&request, columns, count, "the list of columns");
    if (form == DIO_FORM_Scalar)
        dio_request_y(&request, (dio_scalar){.object = (dio_object *)values});
    else if (dio_request_pointer(&request, values, "the list of values"))
        request.call.x.value =
            (dio_value){form == DIO_FORM_UDT ? C->stored.type : dio_form_type(form), values};
    return end_build(&request, (int64_t)count);
}

#define BUILD_FORMS(NAME, Value, prefix, ...)                                                \
    GrB_Info prefix##_Matrix_build_##NAME(GrB_Matrix C, const GrB_Index *rows,               \
                                          const GrB_Index *columns, const Value *values,     \
                                          GrB_Index count, GrB_BinaryOp combine)             \
    {                                                                                        \
        return build(__func__, DIO_MATRIX, C, rows, columns, values, DIO_FORM_##NAME, count, \
                     combine);                                                               \
    }                                                                                        \
    GrB_Info prefix##_Vector_build_##NAME(GrB_Vector w, const GrB_Index *rows,               \
                                          const Value *values, GrB_Index count,              \
                                          GrB_BinaryOp combine)                              \
    {                                                                                        \
        return build(__func__, DIO_VECTOR, w, rows, NULL, values, DIO_FORM_##NAME, count,    \
                     combine);                                                               \
    }
DIO_POINTER_FORMS(BUILD_FORMS, )

GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix C, const GrB_Index *rows, const GrB_Index *columns,
                                 GrB_Scalar value, GrB_Index count)
{
    return build(__func__, DIO_MATRIX, C, rows, columns, value, DIO_FORM_Scalar, count, NULL);
}

GrB_Info GxB_Vector_build_Scalar(GrB_Vector w, const GrB_Index *rows, GrB_Scalar value,
                                 GrB_Index count)
{
    return build(__func__, DIO_VECTOR, w, rows, NULL, value, DIO_FORM_Scalar, count, NULL);
}

/* ---- Building from vectors ---- */

static GrB_Info list_indices(dio_object **indices, dio_object *vector)
{
    DIO_CHECK(dio_object_new(indices, &dio_types[DIO_UINT64], 0, 1));
    return dio_extract_tuples_to_vectors(*indices, NULL, NULL, vector);
}

static GrB_Info build_from_vectors(const char *name, dio_rank rank, GrB_Matrix C, GrB_Vector rows,
                                   GrB_Vector columns, GrB_Vector values, bool one_value,
                                   GrB_BinaryOp combine, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_object *indices_as_values = NULL;

    begin_build(&request, name, C, combine, descriptor);
    dio_request_pointer(&request, rows, "the list of rows");
    if (rank == DIO_MATRIX)
        dio_request_pointer(&request, columns, "the list of columns");
    dio_request_indices(&request, dio_index_vector(rows), dio_index_vector(columns));

    if (one_value) {
        dio_request_y(&request, (dio_scalar){.object = values});
    } else if (dio_request_require(&request, values, DIO_OBJECT, "the list of values")) {
        if (request.descriptor->value_list == GxB_USE_INDICES)
            request.info = list_indices(&indices_as_values, values);
        request.call.A = indices_as_values ? indices_as_values : values;
    }

    const GrB_Info info = end_build(&request, 0);
    dio_object_free(indices_as_values);
    return info;
}

GrB_Info GxB_Matrix_build_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns,
                                 GrB_Vector values, GrB_BinaryOp combine, GrB_Descriptor descriptor)
{
    return build_from_vectors(__func__, DIO_MATRIX, C, rows, columns, values, false, combine,
                              descriptor);
}

GrB_Info GxB_Vector_build_Vector(GrB_Vector w, GrB_Vector rows, GrB_Vector values,
                                 GrB_BinaryOp combine, GrB_Descriptor descriptor)
{
    return build_from_vectors(__func__, DIO_VECTOR, w, rows, NULL, values, false, combine,
                              descriptor);
}

GrB_Info GxB_Matrix_build_Scalar_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns,
                                        GrB_Scalar value, GrB_Descriptor descriptor)
{
    return build_from_vectors(__func__, DIO_MATRIX, C, rows, columns, value, true, NULL,
                              descriptor);
}

GrB_Info GxB_Vector_build_Scalar_Vector(GrB_Vector w, GrB_Vector rows, GrB_Scalar value,
                                        GrB_Descriptor descriptor)
{
    return build_from_vectors(__func__, DIO_VECTOR, w, rows, NULL, value, true, NULL, descriptor);
}

/* ---- Extracting ---- */

static GrB_Info extract_tuples(const char *name, GrB_Index *rows, GrB_Index *columns, void *values,
                               dio_form form, GrB_Index *count, GrB_Matrix A)
{
    dio_request request;
    dio_request_begin_unmasked(&request, name, NULL, NULL);
    dio_request_pointer(&request, count, "the count");
    if (dio_request_require(&request, A, DIO_OBJECT, "the input"))
        request.info = dio_extract_tuples(rows, columns, values, dio_form_type(form), count, A);
    return dio_request_end(&request);
}

#define EXTRACT_FORMS(NAME, Value, prefix, ...)                                                  \
    GrB_Info prefix##_Matrix_extractTuples_##NAME(GrB_Index *rows, GrB_Index *columns,           \
                                                  Value *values, GrB_Index *count, GrB_Matrix A) \
    {                                                                                            \
        return extract_tuples(__func__, rows, columns, values, DIO_FORM_##NAME, count, A);       \
    }                                                                                            \
    GrB_Info prefix##_Vector_extractTuples_##NAME(GrB_Index *rows, Value *values,                \
                                                  GrB_Index *count, GrB_Vector v)                \
    {                                                                                            \
        return extract_tuples(__func__, rows, NULL, values, DIO_FORM_##NAME, count, v);          \
    }
DIO_POINTER_FORMS(EXTRACT_FORMS, )

static GrB_Info extract_to_vectors(const char *name, GrB_Vector rows, GrB_Vector columns,
                                   GrB_Vector values, GrB_Matrix A, GrB_Descriptor descriptor)
{
    dio_request request;
    dio_request_begin_unmasked(&request, name, NULL, descriptor);
    dio_request_allow(&request, rows, DIO_OBJECT, "the list of rows");
    dio_request_allow(&request, columns, DIO_OBJECT, "the list of columns");
    dio_request_allow(&request, values, DIO_OBJECT, "the list of values");
    dio_request_writable(&request, rows);
    dio_request_writable(&request, columns);
    dio_request_writable(&request, values);
    if (dio_request_require(&request, A, DIO_OBJECT, "the input"))
        request.info = dio_extract_tuples_to_vectors(rows, columns, values, A);
    return dio_request_end(&request);
}

GrB_Info GxB_Matrix_extractTuples_Vector(GrB_Vector rows, GrB_Vector columns, GrB_Vector values,
                                         GrB_Matrix A, GrB_Descriptor descriptor)
{
    return extract_to_vectors(__func__, rows, columns, values, A, descriptor);
}

GrB_Info GxB_Vector_extractTuples_Vector(GrB_Vector rows, GrB_Vector values, GrB_Vector v,
                                         GrB_Descriptor descriptor)
{
    return extract_to_vectors(__func__, rows, NULL, values, v, descriptor);
}

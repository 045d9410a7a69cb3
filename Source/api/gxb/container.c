/* Containers: a matrix taken apart into full vectors, one for each array, and put together again.
 * Buffers change hands, or are cast to another width where they are, so arrays that are on the GPU
 * stay there. */
#include "access/arrays.h"
#include "api/create.h"
#include "api/descriptor.h"
#include "api/gxb/full_vector.h"
#include "api/gxb/widths.h"
#include "record/operations.h"

static dio_object **component(GxB_Container container, dio_array array)
{
    GrB_Vector *const vectors[] = {&container->p, &container->h, &container->b, &container->i,
                                   &container->x};
    return (dio_object **)vectors[array];
}

static const dio_type_code empty_types[] = {DIO_UINT32, DIO_INT32, DIO_INT8, DIO_INT32, DIO_BOOL};

static GrB_Info add_missing_components(GxB_Container container)
{
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        if (!*component(container, array))
            DIO_CHECK(
                dio_object_new(component(container, array), &dio_types[empty_types[array]], 0, 1));
    return GrB_SUCCESS;
}

GrB_Info GxB_Container_free(GxB_Container *container)
{
    if (!container || !*container)
        return GrB_SUCCESS;
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        dio_object_free(*component(*container, array));
    dio_object_free((*container)->Y);
    dio_free_in((*container)->header_arena, *container);
    *container = NULL;
    return GrB_SUCCESS;
}

GrB_Info GxB_Container_new(GxB_Container *container)
{
    GrB_Info info = GrB_SUCCESS;
    GxB_Container fresh = NULL;
    DIO_TRY(dio_begin_new(container, "the handle"));
    DIO_TRY(dio_allocated(fresh = dio_handle_allocate(sizeof *fresh)));
    *fresh = (struct GxB_Container_struct){.nrows_nonempty = -1,
                                           .ncols_nonempty = -1,
                                           .format = GxB_FULL,
                                           .orientation = GrB_ROWMAJOR,
                                           .header_arena = dio_current_arenas().header};
    DIO_TRY(add_missing_components(fresh));
    *container = fresh;
    fresh = NULL;

cleanup:
    GxB_Container_free(&fresh);
    return dio_report(NULL, __func__, info);
}

static GrB_Info check_transfer(const dio_object *A, GxB_Container container, GrB_Descriptor desc)
{
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the matrix or vector"));
    DIO_CHECK(dio_require_pointer(container, "the container"));
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        DIO_CHECK(dio_allow(*component(container, array), DIO_OBJECT, "a vector of the container"));
        if (*component(container, array) == A)
            return DIO_FAIL(GrB_INVALID_VALUE, "the vector is a part of the container");
    }
    return dio_allow(desc, DIO_DESCRIPTOR, "the descriptor");
}

static const dio_type *component_type(const dio_arrays *arrays, dio_array array)
{
    if (array == DIO_VALUE_ARRAY)
        return arrays->shape.type;
    if (array == DIO_PRESENCE_ARRAY || !arrays->buffers[array] || arrays->narrow[array])
        return &dio_types[empty_types[array]];
    return &dio_types[array == DIO_OFFSET_ARRAY ? DIO_UINT64 : DIO_INT64];
}

/* A is left with no rows and, unless it is a vector, no columns. */
static GrB_Info unload(dio_object *A, GxB_Container container, GrB_Descriptor desc, bool vector)
{
    DIO_CHECK(check_transfer(A, container, desc));
    GrB_Info info = GrB_SUCCESS;
    dio_arrays arrays = {0};
    dio_matrix rows[DIO_ARRAY_COUNT] = {0};
    dio_matrix nothing = dio_matrix_shape(A->stored.type, vector, 0);

    DIO_TRY(add_missing_components(container));
    DIO_TRY(dio_export_arrays(&arrays, A,
                              (dio_acceptance){DIO_ANY_FORMAT, A->by_column, true, true, true}));
    DIO_TRY(dio_give_hinted_widths(&arrays, A));
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        DIO_TRY(dio_full_row(&rows[array], component_type(&arrays, array),
                             dio_array_length(&arrays, array), arrays.buffers[array]));
    DIO_TRY(dio_matrix_make_empty(&nothing));

    container->nrows = dio_object_rows(A);
    container->ncols = dio_object_columns(A);
    container->nrows_nonempty = container->ncols_nonempty = -1;
    container->nvals = arrays.shape.entry_count;
    container->format = (int32_t)arrays.shape.format;
    container->orientation = arrays.by_column ? GrB_COLMAJOR : GrB_ROWMAJOR;
    container->iso = arrays.shape.iso;
    container->jumbled = arrays.jumbled;
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        dio_object *v = *component(container, array);
        dio_object_replace(v, &rows[array], true);
        v->read_only = dio_buffer_is_view(v->stored.values);
    }
    dio_object_replace(A, &nothing, A->by_column);

cleanup:
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        dio_matrix_release(&rows[array]);
    dio_matrix_release(&nothing);
    dio_arrays_release(&arrays);
    return info;
}

static GrB_Info check_shape(const struct GxB_Container_struct *container, bool vector)
{
    const int format = container->format, orientation = container->orientation;
    if (format != GxB_HYPERSPARSE && format != GxB_SPARSE && format != GxB_BITMAP &&
        format != GxB_FULL)
        return DIO_FAIL(GrB_INVALID_VALUE, "the container's format, %d, is unknown", format);
    if (orientation != GrB_ROWMAJOR && orientation != GrB_COLMAJOR)
        return DIO_FAIL(GrB_INVALID_VALUE, "the container's orientation, %d, is unknown",
                        orientation);
    DIO_CHECK(dio_check_dimensions(container->nrows, container->ncols));
    if (vector &&
        (container->ncols != 1 || orientation != GrB_COLMAJOR || format == GxB_HYPERSPARSE))
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "a vector is one column, held by column and not hypersparse");
    return GrB_SUCCESS;
}

/* Gives the arrays a share of one of the container's vectors. */
static GrB_Info read_component(dio_arrays *arrays, dio_array array, dio_object *v)
{
    DIO_CHECK(dio_require_full(v, dio_array_name(array)));
    const dio_type *type = v->stored.type;
    const bool integer = type->code >= DIO_INT8 && type->code <= DIO_UINT64;
    if (array == DIO_VALUE_ARRAY)
        arrays->shape.type = type;
    else if (array == DIO_PRESENCE_ARRAY ? type->size != 1 : !integer || type->size < 4)
        return DIO_FAIL(GrB_INVALID_VALUE, "the %s cannot have the type %s", dio_array_name(array),
                        dio_type_name(type));
    if (array == DIO_NAME_ARRAY)
        arrays->shape.stored_rows = dio_object_rows(v);
    arrays->narrow[array] = type->size == sizeof(uint32_t);

    dio_matrix T = {0};
    DIO_CHECK(dio_stored_as(&T, v, DIO_FULL, true, true));
    arrays->buffers[array] = T.values;
    return GrB_SUCCESS;
}

/* The vectors that were used are left with no length. */
static GrB_Info load(dio_object *A, GxB_Container container, GrB_Descriptor desc, bool vector)
{
    DIO_CHECK(check_transfer(A, container, desc));
    DIO_CHECK(check_shape(container, vector));
    GrB_Info info = GrB_SUCCESS;
    dio_matrix rows[DIO_ARRAY_COUNT] = {0};
    dio_arrays arrays =
        dio_arrays_shape(NULL, (int64_t)container->nrows, (int64_t)container->ncols,
                         (dio_format)container->format, container->orientation == GrB_COLMAJOR);
    arrays.shape.iso = container->iso;
    arrays.jumbled = container->jumbled;
    if (container->format == GxB_BITMAP)
        arrays.shape.entry_count = (int64_t)container->nvals;

    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        if (!dio_format_has(arrays.shape.format, array))
            continue;
        dio_object *v = *component(container, array);
        DIO_TRY(read_component(&arrays, array, v));
        DIO_TRY(dio_full_row(&rows[array], v->stored.type, 0, NULL));
    }
    DIO_TRY(dio_give_stored_widths(&arrays));
    DIO_TRY(dio_import_arrays(A, &arrays, !desc || !desc->secure_import));
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        A->read_only |= dio_buffer_is_view(arrays.buffers[array]);
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        if (dio_format_has(arrays.shape.format, array))
            dio_object_replace(*component(container, array), &rows[array], true);

cleanup:
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        dio_matrix_release(&rows[array]);
    dio_arrays_release(&arrays);
    return info;
}

GrB_Info GxB_unload_Matrix_into_Container(GrB_Matrix A, GxB_Container container,
                                          GrB_Descriptor desc)
{
    return dio_report(A, __func__, unload(A, container, desc, false));
}

GrB_Info GxB_unload_Vector_into_Container(GrB_Vector v, GxB_Container container,
                                          GrB_Descriptor desc)
{
    return dio_report(v, __func__, unload((dio_object *)v, container, desc, true));
}

GrB_Info GxB_load_Matrix_from_Container(GrB_Matrix A, GxB_Container container, GrB_Descriptor desc)
{
    return dio_report(A, __func__, load(A, container, desc, false));
}

GrB_Info GxB_load_Vector_from_Container(GrB_Vector v, GxB_Container container, GrB_Descriptor desc)
{
    return dio_report(v, __func__, load((dio_object *)v, container, desc, true));
}

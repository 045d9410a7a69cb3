/* The settings that modify one call. */
#ifndef DIO_API_DESCRIPTOR_H
#define DIO_API_DESCRIPTOR_H

#include "core/handle.h"

/* Zero is every default. */
typedef struct GB_Descriptor_opaque {
    dio_handle handle;
    bool replace, complemented, structural;
    bool transpose_first, transpose_second;

    int compression;    /* GxB_COMPRESSION: a method plus its level, as the client set it */
    bool secure_import; /* GxB_IMPORT: arrays from the client are checked, not trusted */

    /* How a vector lists rows, columns or values: GxB_USE_VALUES, _USE_INDICES or _IS_STRIDE. */
    int row_list, column_list, value_list;

    /* Read back, but of no effect: results are always sorted, and the library picks the method. */
    int sort, product_method;
} dio_descriptor;

/* Points *descriptor at `given`, or at the defaults if that is null. Fails if it is not alive. */
GrB_Info dio_descriptor_read(const dio_descriptor **descriptor, const dio_descriptor *given);

#endif

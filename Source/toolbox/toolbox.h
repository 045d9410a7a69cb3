/* What the entry points of dioid_toolbox.h call, on the terms of record/operations.h. */
#ifndef DIO_TOOLBOX_TOOLBOX_H
#define DIO_TOOLBOX_TOOLBOX_H

#include "matrix/handles.h"

#include "dioid.h"
#include "record/operations.h"

/* The sum under call->monoid of the terms, transposed if call->transpose_A. */
GrB_Info dio_sum(const dio_call *call, dio_object *const *terms, int64_t count);

/* The best of each row of call->A: its value to call->C and its column to P, of which one may be
 * null. */
GrB_Info dio_best(const dio_call *call, dio_object *P, bool largest, bool zeros);
/* The same for the first k in the order of call->op. */
GrB_Info dio_top(const dio_call *call, dio_object *P, int64_t k);

typedef struct {
    const char *name;
    dio_object *matrix, *rows, *columns;
    dio_object *values, *fill; /* where the call has them */
} dio_batch_of_places;

GrB_Info dio_get_elements(dio_batch_of_places batch);
/* Removes them if there are no values. */
GrB_Info dio_set_elements(dio_batch_of_places batch);

/* The arrays' layout and size have been checked, and their handles are null or alive. */
GrB_Info dio_import_layout(dio_object **A, const dio_type *type, const DxB_Arrays *arrays,
                           const dio_operator *dup);
GrB_Info dio_check_layout(bool *sorted, bool *unique, const DxB_Arrays *arrays);
GrB_Info dio_export_layout(DxB_Arrays *arrays, const dio_type *index_type, dio_object *A);

/* Sets whichever of *A and *arrays is asked for. */
GrB_Info dio_random(dio_object **A, DxB_Arrays *arrays, const dio_type *type,
                    const DxB_RandomOptions *options);
/* Checks the options, and asks for all their edges. */
struct dio_recipe;
GrB_Info dio_read_recipe(struct dio_recipe *recipe, const DxB_RandomOptions *options);

/* ---- layouts.c ---- */

enum { DIO_LAYOUT_ARRAYS = 7 };

/* The arrays that a layout may have, in the order of their names. */
typedef struct {
    dio_object *at[DIO_LAYOUT_ARRAYS];
} dio_layout_arrays;

extern const char *const dio_layout_array_names[DIO_LAYOUT_ARRAYS];
dio_layout_arrays dio_arrays_in(const DxB_Arrays *arrays);
/* That the layout has all arrays that it needs, and no other. */
GrB_Info dio_check_layout_arrays(const DxB_Arrays *arrays);
void dio_free_layout_arrays(DxB_Arrays *arrays);
/* That values of the type can be padded with zeros, to `length` items in all. */
GrB_Info dio_check_padding(const dio_type *type, int64_t length);

static inline bool dio_layout_is_by_column(DxB_Layout layout)
{
    return layout == DxB_CSC || layout == DxB_DENSE_BY_COLUMN;
}

/* The blocks of a block-diagonal layout, of which a dense one has one, turned to lie by row. */
typedef struct {
    int64_t height, width;
    int64_t length; /* of the values of them all; saturated */
} dio_blocks;

GrB_Info dio_blocks_of(dio_blocks *blocks, const DxB_Arrays *arrays);

#endif

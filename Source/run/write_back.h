/* How a result gets to the client's object. */
#ifndef DIO_RUN_WRITE_BACK_H
#define DIO_RUN_WRITE_BACK_H

#include "matrix/object.h"
#include "run/steps/steps.h"

typedef struct {
    dio_mask mask; /* if compressed, it has false entries only for a write in place */
    dio_mask kept; /* C's other entries are deleted first. This is the mask itself for `replace`. */
    const dio_operator *accumulator;
    bool overlays; /* with no accumulator: where T has no entry, C keeps its own */
    bool masked;   /* T has no entry that the mask shuts out */
    bool in_place; /* C is dense, and is changed where it lies unless all of it is overwritten */
} dio_write;

/* C<mask> = accumulator(C, T), using up T. After a failure C has the entries that it had, if
 * perhaps in another format. */
GrB_Info dio_write_back(const dio_backend *backend, dio_matrix *C, dio_matrix *T, dio_write how);

/* Changes C as a part of it has changed, entry by entry: all of them, or after a failure none. */
GrB_Info dio_write_changes(dio_object *C, dio_matrix *before, dio_matrix *after);

/* Gives a matrix the format that the object's settings choose. */
GrB_Info dio_step_conform(const dio_backend *backend, dio_matrix *A, const dio_object *object);
/* Follows any write to C->stored. Any format is a right one, so only a device fault fails this. */
GrB_Info dio_object_written(const dio_backend *backend, dio_object *C);
/* Makes T, which is by row or, if `transposed`, the transpose, the whole content of C. */
GrB_Info dio_object_take(const dio_backend *backend, dio_object *C, dio_matrix *T, bool transposed);
/* The same for two outputs, either of which may be null, with casts to their types. Neither is
 * written until nothing more can fail. */
GrB_Info dio_objects_take(const dio_backend *backend, dio_object *const outputs[2],
                          dio_matrix *const results[2], bool transposed);

#endif

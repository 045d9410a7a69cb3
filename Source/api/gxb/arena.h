/* Keeping an object's arrays in its data arena. */
#ifndef DIO_API_ARENA_H
#define DIO_API_ARENA_H

#include "matrix/object.h"

/* Finishes A, makes `arena` its data arena, and copies there each array that is in another. A call
 * computes in the arena of its thread, so its result moves only when the client waits for it. */
GrB_Info dio_move_arrays(dio_object *A, int arena);

#endif

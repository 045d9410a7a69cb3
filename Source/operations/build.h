/* What building from a client's tuples shares with merging logged writes. */
#ifndef DIO_OPERATIONS_BUILD_H
#define DIO_OPERATIONS_BUILD_H

#include "run/steps/indices.h"

/* In entries streamed, for each tuple that is sorted. */
enum { DIO_BUILD_WORK = 16 };

/* Sets *row, which is zeroed, to a full row over `count` values in host memory that outlasts it. It
 * is iso if they are all the same. */
GrB_Info dio_borrow_values(dio_matrix *row, dio_value values, int64_t count);

/* That values of `type` can be combined by `dup`, which may be null, and stored as `C_type`. */
GrB_Info dio_check_build_types(const dio_operator *dup, const dio_type *type,
                               const dio_type *C_type);

#endif

/* The specification's rules on types and sizes, with errors that name what is at fault. */
#ifndef DIO_RECORD_CHECK_H
#define DIO_RECORD_CHECK_H

#include "record/operations.h"

/* Null for a C value of a user type that the call does not name. */
static inline const dio_type *dio_scalar_type(const dio_scalar *scalar)
{
    return scalar->object ? scalar->object->stored.type : scalar->value.type;
}

/* A null `from` is some user type, and a null `to` takes anything. */
static inline bool dio_fits(const dio_type *from, const dio_type *to)
{
    return !to || (from ? dio_castable(from, to) : to->code == DIO_USER_TYPE);
}

GrB_Info dio_refuse_cast(const dio_type *from, const char *role, const dio_type *to,
                         const char *target) __attribute__((cold));

/* That `role`, of type `from`, can be cast for `target`. */
static inline GrB_Info dio_check_cast(const dio_type *from, const char *role, const dio_type *to,
                                      const char *target)
{
    return dio_fits(from, to) ? GrB_SUCCESS : dio_refuse_cast(from, role, to, target);
}

/* That the operator can take these as its x and y. */
GrB_Info dio_check_operands(const dio_operator *op, const dio_type *x, const char *x_role,
                            const dio_type *y, const char *y_role);
/* Finishes a GrB_Scalar, which is GrB_EMPTY_OBJECT if it has no value. */
GrB_Info dio_check_scalar(const dio_scalar *scalar, const char *role);
/* That values of `type` can be combined by `dup`, which may be null, and stored as `C_type`. */
GrB_Info dio_check_build_types(const dio_operator *dup, const dio_type *type,
                               const dio_type *C_type);
/* That the operator can put an input's values, of that type, in order. */
GrB_Info dio_check_comparison(const dio_operator *op, const dio_type *type);
GrB_Info dio_check_size(dio_size size, const char *role, dio_size wanted, const char *other);
GrB_Info dio_check_dimensions(int64_t row_count, int64_t column_count);

/* That a result of that type can be accumulated, if the call asks for it, and stored as `C_type`.
 */
GrB_Info dio_check_result_type(const dio_call *call, const dio_type *C_type, const dio_type *type);
/* That the mask, if any, can be read and has that size. */
GrB_Info dio_check_mask(const dio_call *call, dio_size size, const char *other);
/* Both of those, and that C has the result's size. */
GrB_Info dio_check_result(const dio_call *call, const dio_type *type, dio_size size);

#endif

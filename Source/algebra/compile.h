/* The host's C compiler, for a type or operator that a client gives only as text. */
#ifndef DIO_ALGEBRA_COMPILE_H
#define DIO_ALGEBRA_COMPILE_H

#include "algebra/operator.h"

/* These fill in a type's size, and an operator's function and library. GxB_JIT_ERROR comes with the
 * compiler's own words. */
GrB_Info dio_compile_type(dio_type *type);
GrB_Info dio_compile_operator(dio_operator *op);

/* Another reference to the function's library, or null if it has none. */
void *dio_compiled_share(const dio_user_function *user);
/* Accepts null. */
void dio_compiled_release(void *library);

#endif

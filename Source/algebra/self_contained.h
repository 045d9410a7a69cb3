/* Which of a client's operators may run away from the host. */
#ifndef DIO_ALGEBRA_SELF_CONTAINED_H
#define DIO_ALGEBRA_SELF_CONTAINED_H

#include "algebra/operator.h"

/* Null if the C text of the operator and of its types provably touches nothing but the operator's
 * arguments, its local variables and its own constants. Otherwise a sentence that says what stands
 * in the way, which lives as long as the operator.
 *
 * The operator and each of its user types must have a C name and a definition. A client may give
 * those after it has made the operator, but cannot change them, so the text is read once, by the
 * first call. */
const char *dio_why_host_only(const dio_operator *op);

/* The functions of <math.h> that such text may call, with blanks between them. It may also call
 * each with the suffix `f`. */
extern const char dio_math_functions[];

#endif

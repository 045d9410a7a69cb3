/* Types, operators and monoids as CUDA C++, to follow common/algebra.cuh.
 *
 * Equal functions give equal text in any process. A client's definitions say nothing of where they
 * run, so the text is compiled with NVRTC's -default-device. */
#ifndef DIO_CUDA_OPERATOR_TEXT_H
#define DIO_CUDA_OPERATOR_TEXT_H

#include "algebra/monoid.h"
#include "core/text.h"

/* Whether there is any text for it. If not, *reason gets a literal that says why. A client's text
 * may yet fail to compile. */
bool dio_device_supports(const dio_operator *op, const char **reason);
bool dio_device_supports_type(const dio_type *type, const char **reason);

/* Needs nothing defined before it: a user type is opaque words of its size. Null gives bool. */
void dio_text_type_name(dio_text *text, const dio_type *type);

/* struct NAME {
 *     using X, Y, Z;                  an X or Y that is not read is bool
 *     static bool exists(), reads_x(), reads_y(), reads_positions();
 *     static Z apply(X x, Y y, int64_t ix, int64_t jx, int64_t iy, int64_t jy);
 * };
 * all as the kernel sees them. */
void dio_text_function(dio_text *text, const char *name, dio_function f);

/* struct NAME {
 *     using Z;
 *     static bool is_any(), is_plus(), has_terminal();
 *     static Z neutral();
 *     static Z apply(Z, Z);
 *     static bool is_terminal(Z);
 * }; */
void dio_text_monoid(dio_text *text, const char *name, const dio_monoid *monoid);

/* Whether the hardware's addition does its work: is_plus. */
bool dio_monoid_is_real_plus(const dio_monoid *monoid);
/* What leaves the first term exactly as it is, which the identity does not do to -0 or to a NaN. */
const void *dio_monoid_neutral(const dio_monoid *monoid);

#endif

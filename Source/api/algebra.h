/* What the entry points of types, operators, monoids and semirings share. */
#ifndef DIO_API_ALGEBRA_H
#define DIO_API_ALGEBRA_H

#include "algebra/monoid.h"
#include "api/field.h"

/* Each of these may be set once, and never on a built-in object. */
GrB_Info dio_take_name_once(dio_handle *handle, const dio_field *value);
GrB_Info dio_take_c_text(char **name, char **definition, int field, const dio_field *value);

/* Copies a C name and a definition, either of which may be null. */
GrB_Info dio_keep_c_text(char **name, char **definition, const char *new_name,
                         const char *new_definition);

/* A positional unary or binary operator takes any type, but is said to take that of its result. */
const dio_type *dio_declared_type(const dio_operator *op, int parameter);
/* The fields that tell an operator's types, which a monoid or semiring built on it also has. */
GrB_Info dio_give_operator_types(dio_field *value, const dio_operator *op, int field);

#endif

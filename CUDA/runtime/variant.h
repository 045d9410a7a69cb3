/* A kernel file with the types, operators and formats that it is compiled for.
 *
 * Its text is `#include "common/matrix.cuh"`, a definition for each item, and then the file.
 * Describing a variant makes no text and allocates nothing. Names are string literals, told apart
 * by address. Types, operators and monoids must stay alive until the module has been loaded. */
#ifndef DIO_RUNTIME_VARIANT_H
#define DIO_RUNTIME_VARIANT_H

#include "algebra/monoid.h"
#include "core/text.h"
#include "matrix/matrix.h"

enum { DIO_VARIANT_CAPACITY = 20 };

/* Equal keys give equal text. */
typedef struct {
    const char *name;
    uint64_t number; /* or the object's serial */
    uint32_t kind, flags;
} dio_variant_key;

typedef struct {
    const char *file;
    int count;
    dio_variant_key keys[DIO_VARIANT_CAPACITY];
    const void *objects[DIO_VARIANT_CAPACITY];
} dio_variant;

static inline dio_variant dio_variant_of(const char *file)
{
    return (dio_variant){.file = file};
}

/* #define NAME number */
void dio_variant_number(dio_variant *variant, const char *name, int64_t number);

/* Each of the rest defines the C++ type `Name`, and the macro HAS_Name as 1. For a null type,
 * operator, monoid or matrix, `Name` is an empty struct and HAS_Name is 0. */
void dio_variant_type(dio_variant *variant, const char *name, const dio_type *type);
void dio_variant_function(dio_variant *variant, const char *name, dio_function f);
void dio_variant_monoid(dio_variant *variant, const char *name, const dio_monoid *monoid);
/* using Name = dio_matrix<value type, index type, format, is iso, has one row>; */
void dio_variant_matrix(dio_variant *variant, const char *name, const dio_matrix *A);

/* DIO_DECLINED if a type or operator has no device text. *has_user_text tells whether some of the
 * text is a client's. */
GrB_Info dio_variant_text(dio_text *text, bool *has_user_text, const dio_variant *variant);

#endif

/* A kernel file with the types, operators and formats that a call needs it for.
 *
 * Its special kernel is compiled from a text: common/matrix.cuh, a definition for each item, and
 * then the file. Its general kernel is handed the same items as facts, and their names must be
 * among those of common/general_arguments.h.
 *
 * Describing a variant makes no text and allocates nothing. Names are string literals, told apart
 * by address. Types, operators and monoids must stay alive until the module has been loaded. */
#ifndef DIO_RUNTIME_VARIANT_H
#define DIO_RUNTIME_VARIANT_H

#include "algebra/monoid.h"
#include "core/text.h"
#include "matrix/matrix.h"

enum { DIO_VARIANT_CAPACITY = 20 };

typedef enum { DIO_NUMBER_KEY, DIO_FUNCTION_KEY, DIO_MONOID_KEY, DIO_MATRIX_KEY } dio_key_kind;
/* The flags of a function's key. Those of a matrix's are its layout. */
enum { DIO_KEY_SWAPPED = 1, DIO_KEY_TRANSPOSED = 2 };

/* Equal keys give equal text and equal facts. */
typedef struct {
    const char *name;
    uint64_t number; /* or the object's serial */
    uint32_t kind, flags;
} dio_variant_key;

typedef struct {
    const char *file;
    int count;
    int64_t slots; /* of all its matrices: a measure of the work */
    dio_variant_key keys[DIO_VARIANT_CAPACITY];
    const void *objects[DIO_VARIANT_CAPACITY];
} dio_variant;

static inline dio_variant dio_variant_of(const char *file)
{
    return (dio_variant){.file = file};
}

/* #define NAME number */
void dio_variant_number(dio_variant *variant, const char *name, int64_t number);

/* Each of the rest defines the C++ type `Name`. A function may have no operator. */
void dio_variant_function(dio_variant *variant, const char *name, dio_function f);
void dio_variant_monoid(dio_variant *variant, const char *name, const dio_monoid *monoid);
void dio_variant_matrix(dio_variant *variant, const char *name, const dio_matrix *A);
/* A matrix of which a kernel uses only the type of its values. */
void dio_variant_values(dio_variant *variant, const char *name, const dio_type *type);

/* DIO_DECLINED if a type or operator has no device text. *has_user_text tells whether some of the
 * text is a client's. */
GrB_Info dio_variant_text(dio_text *text, bool *has_user_text, const dio_variant *variant);
/* The text that nvcc was given for a general form of a file, or for form 0 of an untyped one. */
GrB_Info dio_general_text(dio_text *text, const char *file, int form);

#endif

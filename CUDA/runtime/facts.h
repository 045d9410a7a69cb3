/* A variant as its general kernel is told of it. */
#ifndef DIO_RUNTIME_FACTS_H
#define DIO_RUNTIME_FACTS_H

#include "common/general_arguments.h"
#include "runtime/variant.h"

enum {
    DIO_NO_FORM = 0,  /* it has a client's operator, one that needs the host, or an odd size */
    DIO_UNLISTED = -1 /* a mistake: general_arguments.h does not provide for one of its items */
};

/* Fills in zeroed facts, and returns the first general form that can run the variant: DIO_COMPACT
 * or DIO_COMPLETE. Otherwise it returns one of the above. */
int dio_variant_facts_of(dio_variant_facts *facts, const dio_variant *variant);
/* The typed form that could run a variant of the compact form, or else DIO_COMPACT. */
int dio_typed_form_of(const dio_variant_facts *facts);

/* False unless the compact form has the function, and its types are built in. */
bool dio_compact_function_facts(dio_function_facts *facts, dio_function f);

#endif

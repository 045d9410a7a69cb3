/* Pushing a large frontier when any one term will do for each column, as in a search. */
#ifndef DIO_CPU_PRODUCTS_PUSH_ANY_H
#define DIO_CPU_PRODUCTS_PUSH_ANY_H

#include "cpu/products/semiring/factors.h"

/* Whether dio_push_any can push a row that has `work` terms, and is the faster way. */
bool dio_push_any_applies(const dio_factors *factors, int64_t work);

/* Gives T the entries of row i of the product. The left factor has the entries `row` there, and
 * `starts` tells how many terms precede each of those, and then how many there are in all. */
GrB_Info dio_push_any(dio_matrix *T, const dio_factors *factors, int64_t i, dio_span row,
                      const int64_t *starts);

#endif

/* Operations whose index list is the values of a vector, in order.
 *
 * With HAVE_VECTOR_LISTS defined, these are single calls that Dioid and SuiteSparse 10 provide, and
 * the list stays where it is. Without it the list passes through a C array. */
#ifndef DEMO_INDEX_LISTS_H
#define DEMO_INDEX_LISTS_H

#include "algorithms.h"

/* w = u(list). */
GrB_Info gather(GrB_Vector w, GrB_Vector u, GrB_Vector list);
/* w = the entries (list[k], values[k]), of integer values. `combine` settles repeats. */
GrB_Info scatter(GrB_Vector w, GrB_Vector list, GrB_Vector values, GrB_BinaryOp combine);
/* S = an entry (i, list(i)) for each entry of the list, all of them true. */
GrB_Info indicate(GrB_Matrix S, GrB_Vector list);
/* C = A(list, list). */
GrB_Info induce(GrB_Matrix C, GrB_Matrix A, GrB_Vector list);

#endif

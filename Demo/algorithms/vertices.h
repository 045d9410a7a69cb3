/* Steps that several algorithms take. A vector of groups gives each vertex the number of its own.
 */
#ifndef DEMO_VERTICES_H
#define DEMO_VERTICES_H

#include "index_lists.h"

/* A product finds the best column of each row if the column's number is added below the score, in
 * this many bits. */
#define VERTEX_BITS 31
#define VERTEX_MASK ((INT64_C(1) << VERTEX_BITS) - 1)

/* Fails unless A is square, and its vertices fit in those bits. */
GrB_Info count_vertices(GrB_Index *n, GrB_Matrix A);

/* These three give every place of v an entry. */

/* v(i) = i. */
GrB_Info own_indices(GrB_Vector v);
/* v(i) = a pseudo-random number of VERTEX_BITS bits, which depends only on i and the seed. */
GrB_Info random_numbers(GrB_Vector v, uint64_t seed);
/* v(i) = the number of entries in row i. */
GrB_Info count_neighbours(GrB_Vector v, GrB_Matrix A);

/* G = the edges of A, less loops, in both directions. An edge's value is the number of directions
 * in which A has it. AT is as for the algorithms. */
GrB_Info join_directions(GrB_Matrix G, GrB_Matrix A, GrB_Matrix AT);

/* If G has hubs, renumbers it by falling degree, so that its vertex k is the old order(k).
 * Otherwise `order` is left without entries. */
GrB_Info order_by_degree(GrB_Matrix G, GrB_Vector order);

/* C = the edges of A whose ends are in one group. A vertex that is in none loses all. */
GrB_Info keep_within(GrB_Matrix C, GrB_Matrix A, GrB_Vector groups);

#endif

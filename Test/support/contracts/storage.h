/* Asserting what matrix/matrix.h and matrix/list.h promise of storage, on either side. Arrays are
 * read only if they are small. No counter, copy or allocation of the library's changes. */
#ifndef TEST_CONTRACTS_STORAGE_H
#define TEST_CONTRACTS_STORAGE_H

#include "matrix/backend.h"

/* Names the kernel and the condition, and aborts, unless it holds. */
#define PROMISED(condition) ((condition) ? (void)0 : broken(__func__, #condition, __LINE__))

_Noreturn void broken(const char *function, const char *condition, int line);

/* The kernel that this thread is in, or null. */
extern _Thread_local const char *checked_kernel;

/* Its arrays suit its format and counts. */
void check_header(const dio_matrix *A);
/* That, and its offsets, row names and indices rise and are in bounds. */
void check_storage(const dio_matrix *A);
/* How many rows of a compressed A have entries, or -1 if it is too large to look. */
int64_t filled_rows_of(const dio_matrix *A);
/* The mask admits every entry of T. `names`, if it has row names, gives T's columns theirs. */
void check_admitted(const dio_matrix *T, dio_mask mask, const dio_matrix *names);
/* It is not empty, is in bounds, and rises if it says so or if `rising`. */
void check_list(const dio_list *list, int64_t dimension, bool rising);

#endif

/* From a client's index lists to the lists that kernels take. */
#ifndef DIO_RUN_STEPS_INDICES_H
#define DIO_RUN_STEPS_INDICES_H

#include "record/call.h"
#include "run/steps/steps.h"

/* Sets *list, which is zeroed, without a look at the items. */
GrB_Info dio_list_load(dio_list *list, const dio_backend *backend, const dio_indices *indices,
                       int64_t dimension);
/* The same, with GrB_INDEX_OUT_OF_BOUNDS for an item that is not below `dimension`. */
GrB_Info dio_list_load_checked(dio_list *list, const dio_backend *backend,
                               const dio_indices *indices, int64_t dimension, const char *role);
/* Scans the list on the host for an item out of bounds. Notes on the list what else it learns. */
GrB_Info dio_list_check(dio_list *list, int64_t dimension, const char *role);

/* Makes the list strictly rising. *picks, which is zeroed, tells for each item that is left where
 * it last stood before. */
GrB_Info dio_list_sort(dio_list *list, dio_list *picks, const dio_backend *backend,
                       int64_t dimension);

#endif

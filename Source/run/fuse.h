/* Following a plan of fused steps, and catching up with their results. */
#ifndef DIO_RUN_FUSE_H
#define DIO_RUN_FUSE_H

#include "plan/fusion.h"

/* Queues the steps, with the device lock held. The output may be left with a tally. */
GrB_Info dio_fuse(const dio_backend *gpu, dio_fusion *fusion, const dio_call *call);

/* Waits for A's tally, and gives A its count and the format that its settings choose. The caller
 * holds A's lock. */
GrB_Info dio_settle_count(dio_object *A);
/* The same if that takes no wait, with the device lock held instead. Accepts null. */
GrB_Info dio_settle_if_reported(const dio_backend *gpu, dio_object *A);

#endif

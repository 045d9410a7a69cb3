/* Choosing how a test's messages travel. */
#ifndef TEST_SPREAD_CARRIERS_H
#define TEST_SPREAD_CARRIERS_H

#include <stdbool.h>

/* One rank then works as several do, and every rank sends to itself too. */
void shun_shortcuts(void);
/* Sends every call to the GPU, or skips the test. Returns whether messages are to go from GPU to
 * GPU: by NCCL if each rank has its own, and on the stand-in by a carrier that imitates it. */
bool use_gpus_or_skip(void);
/* The job behaves as if some rank had a GPU. */
void pretend_gpus(void);

#endif

/* A GPU made of host memory, which runs the real kernels, slowly, and stops at their mistakes.
 *
 * A program that links it uses it when DIOID_STAND_IN is 1, or `nvrtc` to have NVRTC compile every
 * variant as well. */
#ifndef STAND_IN_H
#define STAND_IN_H

#include <stdbool.h>
#include <stdint.h>

/* Before the GPU is first opened. */
void stand_in_use(bool checks_with_nvrtc);

int64_t stand_in_block_count(void);

/* The next kernel does not run, and the device reports a fault from then on. */
void stand_in_break(void);

#endif

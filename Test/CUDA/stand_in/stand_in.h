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

/* Has each opening begin with this slow step, or with none if it is null. */
void stand_in_open_with(void (*step)(void));

int64_t stand_in_block_count(void);
/* As a GPU's pool, it keeps what is freed until it is trimmed. */
int64_t stand_in_pool_bytes(void);
bool stand_in_has_staging(void);

/* How often this thread has entered the context and not left it. Work outside it aborts. */
int stand_in_context_depth(void);
/* Makes that GPU current on this thread, as with cudaSetDevice. */
void stand_in_choose_device(int number);

/* The next kernel does not run, and the device reports a fault from then on. */
void stand_in_break(void);
/* So many launches fail from now on, and leave the device as it was. */
void stand_in_refuse_launches(int count);

#endif

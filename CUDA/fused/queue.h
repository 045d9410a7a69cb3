/* The phases that wait to be launched together, and the reports that they owe the host. */
#ifndef DIO_FUSED_QUEUE_H
#define DIO_FUSED_QUEUE_H

#include "fused/fused_arguments.h"
#include "runtime/runtime.h"

/* False if there is no kernel for phases yet, or no memory for what they share. */
bool dio_queue_is_ready(dio_gpu *gpu);

/* Makes sure that so many phases and one report can be added, which then cannot fail. It may launch
 * the queue, and deliver reports. */
GrB_Info dio_queue_reserve(dio_gpu *gpu, int phase_count);
/* The phase runs after all earlier ones that write what it reads, or use what it writes. */
void dio_queue_add(dio_gpu *gpu, const fused_phase *phase, int64_t tile_count);

/* Returns where the phase that is added next reports. The tally, which may be null, gets that. */
int64_t *dio_queue_expect_report(dio_gpu *gpu, dio_tally *tally);
/* Where the device keeps the two offsets of a sparse row while its report is outstanding. */
int64_t *dio_queue_offsets(const dio_gpu *gpu, const dio_tally *tally);

GrB_Info dio_queue_await(dio_gpu *gpu, dio_tally *tally);
/* Waits for both words of the latest report. */
GrB_Info dio_queue_read(dio_gpu *gpu, int64_t words[2]);

/* ---- For the runtime ---- */

/* Whatever else puts work on the stream calls this first. If the driver refuses the launch, the
 * phases stay queued for the next try. */
GrB_Info dio_queue_launch(dio_gpu *gpu);
/* Once the stream is idle: delivers every report. */
GrB_Info dio_queue_deliver_all(dio_gpu *gpu);
/* Takes a freed block that queued phases may use, and frees it once they are launched. */
bool dio_queue_holds_back(dio_gpu *gpu, void *block, size_t bytes);
/* Reports that have not come never will. */
void dio_queue_close(dio_gpu *gpu);

#endif

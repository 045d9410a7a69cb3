/* A workload for client threads. It uses no Criterion, which cannot run under ThreadSanitizer. */
#ifndef RESILIENCE_WORKERS_H
#define RESILIENCE_WORKERS_H

#include "dioid.h"

enum { WORKERS = 8, ROUNDS = 12 };

GrB_Info make_shared_objects(void);
void free_shared_objects(void);

/* A digest of one worker's results, computed on the calling thread; 0 if a call failed. */
uint64_t digest_alone(GrB_Index source);

/* Runs all workers at once. Returns how many got what they then get alone, on the CPU. */
int count_agreeing_workers(void);

#endif

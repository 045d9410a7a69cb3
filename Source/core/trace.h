/* What the library tells of its own work: counters, and a line per call when asked. */
#ifndef DIO_CORE_TRACE_H
#define DIO_CORE_TRACE_H

#include "core/options.h"

#include <stdatomic.h>

enum { DIO_COUNTER_COUNT = DxB_CPU_WORK + 1 };

extern _Atomic int64_t dio_counters[DIO_COUNTER_COUNT];

static inline void dio_count(DxB_Counter counter, int64_t amount)
{
    atomic_fetch_add_explicit(&dio_counters[counter], amount, memory_order_relaxed);
}

/* Short passes are left out, so that small calls do not contend for the counter. */
static inline void dio_count_work(double work)
{
    enum { SHORT_PASS = 256 };
    if (work >= SHORT_PASS)
        dio_count(DxB_CPU_WORK, work < 1e15 ? (int64_t)work : 0);
}

/* Seconds on a steady clock. */
double dio_now(void);

/* A line is begun, gathers notes on the methods chosen, and is printed at its end. */
void dio_trace_begin(const char *call);
void dio_trace_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void dio_trace_end(const char *side, const char *reason);

#define DIO_TRACE(...) (dio_options.trace ? dio_trace_note(__VA_ARGS__) : (void)0)

#endif

/* Each thread's listener to the progress of its algorithms. */
#include "algorithms.h"

static _Thread_local DxB_Progress *listener;
static _Thread_local void *listener_context;

void DxB_Progress_set(DxB_Progress *progress, void *context)
{
    listener = progress;
    listener_context = context;
}

void tell_progress(const char *unit, int64_t done, int64_t total)
{
    if (listener)
        listener(listener_context, unit, done, total);
}

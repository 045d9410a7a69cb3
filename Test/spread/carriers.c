/* A carrier between stand-in devices. */
#include "spread/carriers.h"

#include "spread/job.h"
#include "spread/ranks.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static GrB_Info open_stand_in(bool *usable)
{
    *usable = true;
    return GrB_SUCCESS;
}

/* The stand-in checks that every address is one of its own. */
static GrB_Info carry_on_stand_in(const dio_message *messages, int count)
{
    dio_conversion bytes = dio_plain_copy(1);
    char **staged = (char **)calloc(count + 1, sizeof(char *));
    int pending = 0;
    cr_assert(staged);
    for (int k = 0; k < count; k++) {
        const dio_message *m = &messages[k];
        if (m->on_host || m->bytes == 0)
            continue;
        MPI_Request *request = &dio_job.requests[pending++];
        staged[k] = malloc(m->bytes);
        if (m->incoming) {
            MPI_Irecv(staged[k], (int)m->bytes, MPI_BYTE, m->peer, 1, MPI_COMM_WORLD, request);
        } else {
            OK(dio_device->download(dio_device, staged[k], m->address, m->bytes, &bytes));
            MPI_Isend(staged[k], (int)m->bytes, MPI_BYTE, m->peer, 1, MPI_COMM_WORLD, request);
        }
    }
    OK(dio_await_requests(pending, true));
    for (int k = 0; k < count; k++) {
        if (staged[k] && messages[k].incoming)
            OK(dio_device->upload(dio_device, messages[k].address, staged[k], messages[k].bytes,
                                  &bytes));
        free(staged[k]);
    }
    free((void *)staged);
    return dio_device_wait();
}

static void close_stand_in(void) {}

void shun_shortcuts(void)
{
    dio_job.shuns_shortcuts = true;
}

void pretend_gpus(void)
{
    dio_job.has_gpus = true;
}

bool use_gpus_or_skip(void)
{
    static const dio_carrier stand_in = {open_stand_in, carry_on_stand_in, close_stand_in};
    use_gpu_or_skip();
    pretend_gpus();
    if (getenv("DIOID_STAND_IN")) {
        dio_job.carrier = &stand_in;
        return true;
    }
    /* The ranks of a test are on one machine. */
    const int64_t number = dio_device->number;
    return largest_of_ranks(number) == rank_count - 1 && dlopen("libnccl.so.2", RTLD_NOW);
}

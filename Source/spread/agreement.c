/* Agreements between the ranks. */
#include "spread/job.h"

#include "core/trace.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

GrB_Info dio_check_mpi(int status)
{
    char text[MPI_MAX_ERROR_STRING] = "";
    int length;
    if (status == MPI_SUCCESS)
        return GrB_SUCCESS;
    MPI_Error_string(status, text, &length);
    dio_job.is_broken = true;
    return dio_job.failure = DIO_FAIL(GrB_PANIC, "MPI failed: %s", text);
}

/* MPI's own waits spin, on cores that a slower rank may need. Data moves only while it is polled
 * for, so a rank with a core of its own sleeps only while it waits for another to arrive. */
GrB_Info dio_await_requests(int count, bool peers_are_ready)
{
    const double patience = dio_job.is_crowded ? 20e-6 : peers_are_ready ? 1 : 5e-3;
    const double start = dio_now();
    for (int k = 0, done; k < count; k += done) {
        DIO_CHECK(dio_check_mpi(MPI_Test(&dio_job.requests[k], &done, MPI_STATUS_IGNORE)));
        if (!done && dio_now() > start + patience)
            nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
        else if (!done)
            sched_yield();
    }
    return GrB_SUCCESS;
}

GrB_Info dio_begin_collective(const char *call)
{
    if (dio_job.size == 0)
        return DIO_FAIL(GrB_INVALID_VALUE, "this process is in no job: DxB_MPI_init makes one");
    dio_job.call = call;
    dio_job.failure = GrB_SUCCESS;
    dio_job.message_count = 0;
    return GrB_SUCCESS;
}

static GrB_Info adopt_failure(int rank)
{
    const GrB_Info info = dio_job.ballots[rank].info;
    char text[DIO_ERROR_CAPACITY];
    snprintf(text, sizeof text, "%s", dio_error_text());
    DIO_CHECK(dio_check_mpi(
        MPI_Ibcast(text, sizeof text, MPI_CHAR, rank, dio_job.communicator, dio_job.requests)));
    DIO_CHECK(dio_await_requests(1, true));
    if (info == GrB_OUT_OF_MEMORY || info == GrB_PANIC)
        return DIO_FAIL(info, "on rank %d: %s", rank, text);
    return DIO_FAIL(info, "%s", text);
}

static GrB_Info count_ballots(void)
{
    const dio_ballot *ballots = dio_job.ballots;
    for (int r = 1; r < dio_job.size; r++)
        if (strcmp(ballots[r].call, ballots->call) != 0)
            return DIO_FAIL(GrB_PANIC, "the ranks have parted: rank 0 is in %s, and rank %d in %s",
                            ballots->call, r, ballots[r].call);
    for (int r = 0; r < dio_job.size; r++)
        if (ballots[r].info != GrB_SUCCESS)
            return adopt_failure(r);
    for (int r = 1; r < dio_job.size; r++)
        if (ballots[r].is_last != ballots->is_last)
            return DIO_FAIL(GrB_PANIC, "the ranks have parted: 0 and %d have different arguments",
                            r);
    return GrB_SUCCESS;
}

static GrB_Info vote(GrB_Info info, bool is_last, const int64_t *words, int count)
{
    dio_ballot own = {.is_last = is_last, .info = info};
    strncpy(own.call, dio_job.call, sizeof own.call - 1);
    for (int k = 0; k < count; k++)
        own.words[k] = words[k];
    dio_job.counters[DxB_MPI_AGREEMENTS]++;
    dio_job.counters[DxB_MPI_BYTES_SENT] += (dio_job.size - 1) * (int64_t)sizeof own;
    DIO_CHECK(dio_check_mpi(MPI_Iallgather(&own, sizeof own, MPI_BYTE, dio_job.ballots, sizeof own,
                                           MPI_BYTE, dio_job.communicator, dio_job.requests)));
    DIO_CHECK(dio_await_requests(1, false));
    return dio_job.failure = count_ballots();
}

GrB_Info dio_agree(const int64_t *words, int count)
{
    return vote(GrB_SUCCESS, false, words, count);
}

GrB_Info dio_agree_at_last(GrB_Info info, int64_t word)
{
    return dio_job.failure != GrB_SUCCESS ? dio_job.failure : vote(info, true, &word, 1);
}

int64_t dio_sum_below(int rank, int k)
{
    int64_t sum = 0;
    for (int r = 0; r < rank; r++)
        sum += dio_word(r, k);
    return sum;
}

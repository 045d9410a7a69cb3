/* Joining a job, and leaving it. */
#include "spread/job.h"

#include "core/arithmetic.h"
#include "core/options.h"
#include "spread/gpus.h"

#include <omp.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

dio_job_state dio_job;

/* The job may begin before GrB_init has named an allocator. */
static void release_job(void)
{
    free(dio_job.ballots);
    free(dio_job.messages);
    free((void *)dio_job.requests);
    MPI_Comm_free(&dio_job.communicator);
    dio_job = (dio_job_state){0};
}

static GrB_Info allocate_job(void)
{
    const size_t messages = (size_t)DIO_MESSAGES_PER_PEER * dio_job.size;
    dio_job.ballots = calloc(dio_job.size, sizeof(dio_ballot));
    dio_job.messages = calloc(messages, sizeof(dio_message));
    dio_job.requests = calloc(messages, sizeof(MPI_Request));
    int made = dio_job.ballots && dio_job.messages && dio_job.requests, all_made = 0;
    DIO_CHECK(
        dio_check_mpi(MPI_Allreduce(&made, &all_made, 1, MPI_INT, MPI_MIN, dio_job.communicator)));
    return made && all_made ? GrB_SUCCESS
                            : DIO_FAIL(GrB_OUT_OF_MEMORY, "a rank has no memory to join the job");
}

/* Spread matrices outlive a job, and their blocks fit only one with the same ranks. */
static GrB_Info require_former_place(void)
{
    static int rank, size;
    GrB_Info info = GrB_SUCCESS;
    if (size > 0 && (rank != dio_job.rank || size != dio_job.size))
        info = DIO_FAIL(GrB_INVALID_VALUE,
                        "a process that was rank %d of %d cannot join again as rank %d of %d", rank,
                        size, dio_job.rank, dio_job.size);
    DIO_CHECK(dio_begin_collective("DxB_MPI_init"));
    DIO_CHECK(dio_conclude(info, 0));
    rank = dio_job.rank;
    size = dio_job.size;
    return GrB_SUCCESS;
}

/* All ranks get equally many threads, since a sum's rounding depends on how many there are. */
static GrB_Info share_machines(void)
{
    MPI_Comm machine;
    cpu_set_t own = {0}, cores = {0};
    int place = 0, neighbours = 1;
    sched_getaffinity(0, sizeof own, &own);
    DIO_CHECK(dio_check_mpi(MPI_Comm_split_type(dio_job.communicator, MPI_COMM_TYPE_SHARED,
                                                dio_job.rank, MPI_INFO_NULL, &machine)));
    MPI_Comm_rank(machine, &place);
    MPI_Comm_size(machine, &neighbours);
    const int status = MPI_Allreduce(&own, &cores, sizeof own, MPI_BYTE, MPI_BOR, machine);
    MPI_Comm_free(&machine);
    DIO_CHECK(dio_check_mpi(status));

    const int share = CPU_COUNT(&cores) / neighbours;
    int64_t threads =
        dio_options.initialized ? dio_options.parallelism.threads : omp_get_max_threads();
    if (neighbours > 1 && !getenv("OMP_NUM_THREADS"))
        threads = dio_max(1, dio_min(threads, share));
    dio_job.is_crowded = neighbours > 1 && share == 0;

    const bool has_gpu = dio_job.size > 1 && dio_choose_gpu(place);
    DIO_CHECK(DIO_AGREE(threads, has_gpu));
    dio_job.has_gpus = dio_sum_of_words(1) > 0;
    for (int r = 0; r < dio_job.size; r++)
        threads = dio_min(threads, dio_word(r, 0));
    omp_set_num_threads((int)threads);
    dio_options.parallelism.threads = (int)threads;
    return GrB_SUCCESS;
}

static int leave_at_finalize(MPI_Comm self, int key, void *value, void *state)
{
    (void)self, (void)key, (void)value, (void)state;
    return dio_leave() == GrB_SUCCESS ? MPI_SUCCESS : MPI_ERR_OTHER;
}

/* MPI_Finalize begins by deleting the attributes of MPI_COMM_SELF (MPI 3.1, section 8.7.1). */
static GrB_Info watch_for_finalize(void)
{
    static int key = MPI_KEYVAL_INVALID;
    if (key != MPI_KEYVAL_INVALID)
        return GrB_SUCCESS;
    DIO_CHECK(dio_check_mpi(
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, leave_at_finalize, &key, NULL)));
    return dio_check_mpi(MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL));
}

GrB_Info dio_join(MPI_Comm communicator)
{
    GrB_Info info = GrB_SUCCESS;
    int started = 0, ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended)
        return DIO_FAIL(GrB_INVALID_VALUE, "MPI is not running: call MPI_Init_thread first");
    if (communicator == MPI_COMM_NULL)
        return DIO_FAIL(GrB_NULL_POINTER, "the communicator is null");
    if (dio_job.size > 0)
        return DIO_FAIL(GrB_INVALID_VALUE, "this process is in a job already");

    /* Our messages never meet the program's own. */
    DIO_CHECK(dio_check_mpi(MPI_Comm_dup(communicator, &dio_job.communicator)));
    MPI_Comm_set_errhandler(dio_job.communicator, MPI_ERRORS_RETURN);
    MPI_Comm_rank(dio_job.communicator, &dio_job.rank);
    MPI_Comm_size(dio_job.communicator, &dio_job.size);
    dio_job.carrier = &dio_nccl;
    DIO_TRY(allocate_job());
    DIO_TRY(require_former_place());
    DIO_TRY(share_machines());
    DIO_TRY(watch_for_finalize());
    return GrB_SUCCESS;

cleanup:
    release_job();
    return info;
}

/* Each agreement in which this rank takes part meanwhile fails the call that another is in. */
GrB_Info dio_leave(void)
{
    GrB_Info info = GrB_SUCCESS;
    if (dio_begin_collective("DxB_MPI_finalize") != GrB_SUCCESS)
        return GrB_SUCCESS;
    do
        info = dio_agree(NULL, 0);
    while (info != GrB_SUCCESS && !dio_job.is_broken);
    if (dio_job.carrier_is_open)
        dio_job.carrier->close();
    release_job();
    return info;
}

/* The ranks of a job, and how they stay in step.
 *
 * Every message follows an *agreement*, with nothing that can fail in between. A rank that fails
 * goes straight to the end of its call, and takes part in one more agreement there. The others meet
 * that as their next one, and fail with the same error. So collective code is written like any
 * other, with DIO_TRY, and nobody waits for a rank that has given up. */
#ifndef DIO_SPREAD_JOB_H
#define DIO_SPREAD_JOB_H

#include "core/buffer.h"
#include "dioid_mpi.h"

enum { DIO_BALLOT_WORDS = 6 };

/* What each rank tells all others in an agreement. */
typedef struct {
    char call[43];
    bool is_last; /* of its call */
    GrB_Info info;
    int64_t words[DIO_BALLOT_WORDS];
} dio_ballot;

/* Bytes to or from one rank, at `address` on the host, or else at `offset` in an array. */
typedef struct {
    int peer;
    bool incoming;
    int64_t bytes;
    char *address;
    dio_buffer **array;
    int64_t offset;
    int64_t array_bytes; /* an incoming array starts null, and is made with this size */
    bool on_host;        /* whichever way the others go */
} dio_message;

/* What moves messages from one GPU to another. */
typedef struct {
    /* Collective, and called once. *usable is the same on all ranks. */
    GrB_Info (*open)(bool *usable);
    /* The messages that are not on the host. The device is locked and idle, and is idle after. */
    GrB_Info (*carry)(const dio_message *messages, int count);
    void (*close)(void);
} dio_carrier;

typedef struct {
    MPI_Comm communicator;
    int rank, size;  /* the size is 0 outside a job */
    bool is_crowded; /* this machine has more ranks than cores */
    bool has_gpus;   /* some rank may have one */
    bool is_broken;  /* MPI itself has failed */
    /* A rank sends its own part to itself, and one rank alone works as several do. For tests. */
    bool shuns_shortcuts;

    const char *call;
    GrB_Info failure; /* of that call, once all ranks know of it */
    dio_ballot *ballots;

    const dio_carrier *carrier; /* null once it has been found unusable */
    bool carrier_is_open;
    dio_message *messages;
    MPI_Request *requests;
    int message_count;

    int64_t counters[DxB_MPI_AGREEMENTS + 1];
} dio_job_state;

extern dio_job_state dio_job;

static inline bool dio_is_alone(void)
{
    return dio_job.size == 1 && !dio_job.shuns_shortcuts;
}

/* ---- job.c ---- */

GrB_Info dio_join(MPI_Comm communicator);
GrB_Info dio_leave(void);

/* ---- agreement.c ---- */

/* Fails, on this rank alone, outside a job. Otherwise the call must end in dio_conclude. */
GrB_Info dio_begin_collective(const char *call);
/* Fails if any rank has. Otherwise dio_word has every rank's words, until the next agreement. */
GrB_Info dio_agree(const int64_t *words, int count);
#define DIO_AGREE(...) \
    dio_agree((const int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
GrB_Info dio_agree_at_last(GrB_Info info, int64_t word);

/* The last agreement of a call. Nothing that the client sees changes before it succeeds. */
static inline GrB_Info dio_conclude(GrB_Info info, int64_t word)
{
    const GrB_Info outcome = dio_agree_at_last(info, word);
    DIO_INVARIANT(outcome != GrB_SUCCESS || info == GrB_SUCCESS);
    return outcome;
}

static inline int64_t dio_word(int rank, int k)
{
    return dio_job.ballots[rank].words[k];
}

/* The sum of the k-th words of the ranks below that one. */
int64_t dio_sum_below(int rank, int k);

static inline int64_t dio_sum_of_words(int k)
{
    return dio_sum_below(dio_job.size, k);
}

GrB_Info dio_check_mpi(int status);
/* Waits for the job's first `count` requests. */
GrB_Info dio_await_requests(int count, bool peers_are_ready);

/* ---- messages.c ---- */

enum { DIO_MESSAGES_PER_PEER = 10 };

/* Messages between two ranks are matched in the order in which they were posted. */
static inline void dio_post(dio_message message)
{
    dio_job.messages[dio_job.message_count++] = message;
}

static inline void dio_send(int peer, const void *address, int64_t bytes)
{
    dio_post((dio_message){peer, false, bytes, (char *)address, .on_host = true});
}

static inline void dio_receive(int peer, void *address, int64_t bytes)
{
    dio_post((dio_message){peer, true, bytes, address, .on_host = true});
}

/* Collective: sends and receives all that has been posted. */
GrB_Info dio_deliver(void);
/* The same where some rank may have posted an array, which can go from GPU to GPU. */
GrB_Info dio_deliver_arrays(void);
GrB_Info dio_broadcast(void *address, int64_t bytes, int root);

#endif

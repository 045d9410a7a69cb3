/* Messages from GPU to GPU, by NCCL. It is loaded when the first such message is due. */
#include "spread/gpus.h"

#if DIO_HAVE_NCCL
#include <cuda.h>
#include <nccl.h>

static void *library;
static ncclComm_t ring;

static GrB_Info check(ncclResult_t result)
{
    return result == ncclSuccess ? GrB_SUCCESS
                                 : DIO_FAIL(GrB_PANIC, "NCCL failed: %s",
                                            DIO_FIND(library, ncclGetErrorString)(result));
}

/* NCCL refuses two ranks on one GPU. Numbers do not tell, since each rank may see other devices. */
static GrB_Info have_own_gpus(bool *own)
{
    CUdevice device = 0;
    union {
        CUuuid id;
        int64_t words[2];
    } name = {0};
    library = library ? library : dlopen("libnccl.so.2", RTLD_NOW);
    void *driver = dio_open_driver();
    const bool is_able =
        library && DIO_FIND(library, ncclSend) && driver &&
        DIO_FIND(driver, cuDeviceGet)(&device, dio_device->number) == CUDA_SUCCESS &&
        DIO_FIND(driver, cuDeviceGetUuid_v2)(&name.id, device) == CUDA_SUCCESS;
    DIO_CHECK(DIO_AGREE(name.words[0], name.words[1], is_able));
    *own = dio_sum_of_words(2) == dio_job.size;
    for (int r = 0; r < dio_job.size; r++)
        for (int s = 0; s < r; s++)
            *own &= dio_word(r, 0) != dio_word(s, 0) || dio_word(r, 1) != dio_word(s, 1);
    return GrB_SUCCESS;
}

static void close_nccl(void)
{
    if (ring)
        DIO_FIND(library, ncclCommDestroy)(ring);
    ring = NULL;
}

/* If NCCL does not start, MPI carries everything. */
static GrB_Info open_nccl(bool *usable)
{
    ncclUniqueId id = {0};
    bool own = false;
    DIO_CHECK(have_own_gpus(&own));
    if (!own)
        return GrB_SUCCESS;
    DIO_CHECK(
        DIO_AGREE(dio_job.rank > 0 || DIO_FIND(library, ncclGetUniqueId)(&id) == ncclSuccess));
    if (!dio_word(0, 0))
        return GrB_SUCCESS;
    DIO_CHECK(dio_check_mpi(MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, dio_job.communicator)));

    dio_device_lock(); /* which makes its context current */
    const ncclResult_t result =
        DIO_FIND(library, ncclCommInitRank)(&ring, dio_job.size, id, dio_job.rank);
    dio_device_unlock();
    DIO_CHECK(DIO_AGREE(result == ncclSuccess));
    *usable = dio_sum_of_words(0) == dio_job.size;
    if (!*usable && result == ncclSuccess)
        DIO_FIND(library, ncclCommAbort)(ring);
    return GrB_SUCCESS;
}

/* Sends and receipts in one group progress together, so their order cannot deadlock. */
static GrB_Info carry_by_nccl(const dio_message *messages, int count)
{
    __typeof__(ncclSend) *send = DIO_FIND(library, ncclSend);
    __typeof__(ncclRecv) *receive = DIO_FIND(library, ncclRecv);
    ncclResult_t result = ncclSuccess;
    DIO_CHECK(check(DIO_FIND(library, ncclGroupStart)()));
    for (const dio_message *m = messages; m < messages + count && result == ncclSuccess; m++)
        if (!m->on_host && m->bytes > 0)
            result = m->incoming ? receive(m->address, m->bytes, ncclInt8, m->peer, ring, NULL)
                                 : send(m->address, m->bytes, ncclInt8, m->peer, ring, NULL);
    const ncclResult_t ending = DIO_FIND(library, ncclGroupEnd)();
    DIO_CHECK(check(result == ncclSuccess ? ending : result));
    return dio_device->wait_for_all(dio_device);
}

const dio_carrier dio_nccl = {open_nccl, carry_by_nccl, close_nccl};
#else
static GrB_Info open_nothing(bool *usable)
{
    *usable = false;
    return GrB_SUCCESS;
}

const dio_carrier dio_nccl = {.open = open_nothing};
#endif

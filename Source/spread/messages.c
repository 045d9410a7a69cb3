/* Delivering the messages that have been posted, from host to host or from GPU to GPU. */
#include "spread/job.h"

#include "core/arithmetic.h"

/* MPI counts in an int. */
enum { LARGEST_MESSAGE = 1 << 30 };

#define FOR_EACH_MESSAGE(m) \
    for (dio_message *m = dio_job.messages; m < dio_job.messages + dio_job.message_count; m++)

/* Finds the address of every message on that side, and makes the arrays that are to come in. */
static GrB_Info prepare(dio_side wanted)
{
    FOR_EACH_MESSAGE(m)
    {
        const dio_side side = m->on_host ? DIO_HOST : wanted;
        if (!m->array || (!m->incoming && m->bytes == 0))
            continue;
        DIO_CHECK(*m->array ? dio_buffer_read(*m->array, side)
                            : dio_buffer_new(m->array, side, m->array_bytes, 1));
        m->address = (char *)dio_buffer_data(*m->array, side) + m->offset;
    }
    return GrB_SUCCESS;
}

static GrB_Info carry_by_mpi(bool all)
{
    for (int64_t done = 0, count = 1; count > 0; done += LARGEST_MESSAGE) {
        count = 0;
        FOR_EACH_MESSAGE(m)
        {
            const int bytes = (int)dio_max(0, dio_min(m->bytes - done, LARGEST_MESSAGE));
            MPI_Request *request = &dio_job.requests[count];
            if (bytes == 0 || !(all || m->on_host))
                continue;
            DIO_CHECK(dio_check_mpi(m->incoming
                                        ? MPI_Irecv(m->address + done, bytes, MPI_BYTE, m->peer, 0,
                                                    dio_job.communicator, request)
                                        : MPI_Isend(m->address + done, bytes, MPI_BYTE, m->peer, 0,
                                                    dio_job.communicator, request)));
            count++;
        }
        DIO_CHECK(dio_await_requests((int)count, true));
    }
    return GrB_SUCCESS;
}

/* The GPUs carry what mostly lies on them. A matrix that is too large for them stays away. */
static GrB_Info choose_side(dio_side *side)
{
    int64_t bytes[2] = {0, 0};
    FOR_EACH_MESSAGE(m)
    if (!m->incoming && !m->on_host && m->bytes > 0)
        bytes[dio_buffer_data(*m->array, DIO_DEVICE) ? DIO_DEVICE : DIO_HOST] += m->bytes;
    DIO_CHECK(DIO_AGREE(bytes[DIO_HOST], bytes[DIO_DEVICE], dio_gpu_state() == DIO_GPU_READY));
    if (dio_sum_of_words(1) <= dio_sum_of_words(0) || dio_sum_of_words(2) < dio_job.size)
        return GrB_SUCCESS;
    if (!dio_job.carrier_is_open) {
        DIO_CHECK(dio_job.carrier->open(&dio_job.carrier_is_open));
        dio_job.carrier = dio_job.carrier_is_open ? dio_job.carrier : NULL;
    }
    *side = dio_job.carrier_is_open ? DIO_DEVICE : DIO_HOST;
    return GrB_SUCCESS;
}

/* Leaves *side the host, and nothing made, if some GPU has no room. */
static GrB_Info carry_between_gpus(dio_side *side)
{
    dio_device_lock();
    GrB_Info info = prepare(DIO_DEVICE);
    const bool is_full = info == GrB_OUT_OF_MEMORY;
    DIO_TRY(is_full ? GrB_SUCCESS : info);
    DIO_TRY(dio_device_wait());
    DIO_TRY(DIO_AGREE(is_full));
    if (dio_sum_of_words(0) > 0) {
        *side = DIO_HOST;
        FOR_EACH_MESSAGE(m)
        if (m->incoming && m->array) {
            dio_buffer_release(*m->array);
            *m->array = NULL;
        }
    } else {
        DIO_TRY(carry_by_mpi(false));
        DIO_TRY(dio_job.carrier->carry(dio_job.messages, dio_job.message_count));
    }
cleanup:
    dio_device_unlock();
    return info;
}

static GrB_Info deliver(bool may_use_gpus)
{
    dio_side side = DIO_HOST;
    if (may_use_gpus && dio_job.carrier && (dio_job.has_gpus || dio_job.size == 1))
        DIO_CHECK(choose_side(&side));
    if (side == DIO_DEVICE)
        DIO_CHECK(carry_between_gpus(&side));
    if (side == DIO_HOST) {
        DIO_CHECK(prepare(DIO_HOST));
        DIO_CHECK(dio_agree(NULL, 0));
        DIO_CHECK(carry_by_mpi(true));
    }
    FOR_EACH_MESSAGE(m)
    {
        const int64_t bytes = m->incoming ? 0 : m->bytes;
        dio_job.counters[DxB_MPI_BYTES_SENT] += m->peer == dio_job.rank ? 0 : bytes;
        dio_job.counters[DxB_MPI_NCCL_BYTES] += side == DIO_HOST || m->on_host ? 0 : bytes;
    }
    dio_job.message_count = 0;
    return GrB_SUCCESS;
}

GrB_Info dio_deliver(void)
{
    return deliver(false);
}

GrB_Info dio_deliver_arrays(void)
{
    return deliver(true);
}

GrB_Info dio_broadcast(void *address, int64_t bytes, int root)
{
    for (int r = 0; r < dio_job.size && dio_job.rank == root; r++)
        if (r != root)
            dio_send(r, address, bytes);
    if (dio_job.rank != root)
        dio_receive(root, address, bytes);
    return dio_deliver();
}

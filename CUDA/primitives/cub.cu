// Each instantiation takes seconds to compile for each architecture, so there are only these.
#include "cub.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

namespace
{

// With cub::NullType for a payload this sorts keys alone.
template <typename Key, typename Payload>
cudaError_t sort(void *scratch, size_t &bytes, dio_sort_job &job, cudaStream_t stream)
{
    cub::DoubleBuffer<Key> keys((Key *)job.keys[0], (Key *)job.keys[1]);
    cub::DoubleBuffer<Payload> payloads((Payload *)job.payloads[0], (Payload *)job.payloads[1]);
    if (job.keeps_input) {
        job.result = 1;
        return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.Current(), keys.Alternate(),
                                               payloads.Current(), payloads.Alternate(), job.count,
                                               job.first_bit, job.end_bit, stream);
    }
    const cudaError_t status = cub::DeviceRadixSort::SortPairs(
        scratch, bytes, keys, payloads, job.count, job.first_bit, job.end_bit, stream);
    job.result = keys.selector;
    return status;
}

template <typename Key>
cudaError_t sort(void *scratch, size_t &bytes, dio_sort_job &job, cudaStream_t stream)
{
    if (job.payload_size == 0)
        return sort<Key, cub::NullType>(scratch, bytes, job, stream);
    if (job.payload_size == 4)
        return sort<Key, uint32_t>(scratch, bytes, job, stream);
    return sort<Key, uint64_t>(scratch, bytes, job, stream);
}

} // namespace

int dio_cub_sort(void *scratch, size_t *scratch_bytes, dio_sort_job *job, void *stream)
{
    if (job->key_size == 4)
        return sort<uint32_t>(scratch, *scratch_bytes, *job, (cudaStream_t)stream);
    return sort<uint64_t>(scratch, *scratch_bytes, *job, (cudaStream_t)stream);
}

int dio_cub_scan(void *scratch, size_t *scratch_bytes, int64_t *numbers, int count, void *stream)
{
    return cub::DeviceScan::ExclusiveSum(scratch, *scratch_bytes, numbers, numbers, count,
                                         (cudaStream_t)stream);
}

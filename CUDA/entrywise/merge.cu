// The union of two compressed matrices, of which B is the smaller.
//
// Each entry of B finds its slot in A, or the slot that it would precede, and is marked if it is
// lone. It then lands at that slot plus the lone entries before it. Blocks take equal tiles of the
// result, note which of their slots come from B, and so know the source of each by counting bits.
#include "entrywise/combine.cuh"

constexpr int BLOCK_WORDS = DIO_BLOCK_ITEMS / DIO_WARP;

struct Landings : merge_landings {
    __device__ int64_t of(int64_t b) const
    {
        return dio_load_index(slots_in_A, b, WIDE_SLOTS) + lone.rank(b);
    }
};

extern "C" __global__ void locate(Operands operands, Landings landings)
{
    const Left &A = operands.A;
    const auto is_lone = [&](int64_t b) {
        const dio_place at = operands.B.place_at(b);
        const dio_span row = A.row(at.i);
        const int64_t a = A.seek(row, at.j);
        dio_store_index(landings.slots_in_A, b, WIDE_SLOTS, a);
        return a == row.end || A.index(a) != at.j;
    };
    dio_mark(landings.lone, is_lone, false);
}

// For each tile of the result and for its end: the first entry of B that lands there or later.
extern "C" __global__ void partition(int64_t *first_of_B, int64_t count, Landings landings)
{
    const int64_t tile = dio_thread();
    if (tile >= count)
        return;
    int64_t low = 0, high = landings.lone.count;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        landings.of(middle) < tile *DIO_BLOCK_ITEMS ? low = middle + 1 : high = middle;
    }
    first_of_B[tile] = low;
}

extern "C" __global__ void merge_rows(Target T, Operands operands, dio_marks lone)
{
    const int64_t k = dio_thread();
    if (k > T.stored_rows)
        return;
    const int64_t i = k < T.stored_rows ? T.row_name(k) : T.row_count;
    T.offsets[k] = operands.A.offset(operands.A.rows_before(i)) +
                   lone.rank(operands.B.offset(operands.B.rows_before(i)));
}

// A tile's slots of one kind.
struct SlotSet {
    unsigned bits[BLOCK_WORDS];
    int before[BLOCK_WORDS];

    __device__ bool has(int slot) const
    {
        return bits[slot / DIO_WARP] >> slot % DIO_WARP & 1;
    }

    __device__ int rank(int slot) const
    {
        return before[slot / DIO_WARP] + __popc(bits[slot / DIO_WARP] & dio_lanes_before());
    }

    // By one warp.
    __device__ void count()
    {
        static_assert(BLOCK_WORDS == 2 * DIO_WARP);
        const int k = 2 * dio_lane(), first = __popc(bits[k]), second = __popc(bits[k + 1]);
        before[k + 1] = dio_warp_scan(first + second) - second;
        before[k] = before[k + 1] - first;
    }
};

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    merge(Target T, Operands operands, Landings landings, const int64_t *first_of_B)
{
    __shared__ SlotSet from_B, lone;
    const int64_t start = (int64_t)blockIdx.x * DIO_BLOCK_ITEMS;
    const dio_span of_B = {first_of_B[blockIdx.x], first_of_B[blockIdx.x + 1]};
    if (threadIdx.x < BLOCK_WORDS)
        from_B.bits[threadIdx.x] = lone.bits[threadIdx.x] = 0;
    __syncthreads();
    for (int64_t b = of_B.begin + threadIdx.x; b < of_B.end; b += DIO_THREADS) {
        const int slot = (int)(landings.of(b) - start);
        atomicOr(&from_B.bits[slot / DIO_WARP], 1u << slot % DIO_WARP);
        if (landings.lone.is_marked(b))
            atomicOr(&lone.bits[slot / DIO_WARP], 1u << slot % DIO_WARP);
    }
    __syncthreads();
    if (threadIdx.x < 2 * DIO_WARP)
        (threadIdx.x < DIO_WARP ? from_B : lone).count();
    __syncthreads();

    const int64_t first_of_A = start - landings.lone.rank(of_B.begin);
    const int count = (int)dio_min<int64_t>(T.entry_count - start, DIO_BLOCK_ITEMS);
    constexpr int BATCH = sizeof(dio_entry<Target>) <= 48 && !DIO_GENERAL ? DIO_ITEMS / 2 : 1;
    for (int first = threadIdx.x; first < count; first += BATCH * DIO_THREADS) {
        dio_entry<Target> entries[BATCH];
#pragma unroll
        for (int k = 0; k < BATCH; k++) {
            const int slot = first + k * DIO_THREADS;
            if (slot >= count)
                continue;
            const int64_t a = lone.has(slot) ? -1 : first_of_A + slot - lone.rank(slot);
            const int64_t b = from_B.has(slot) ? of_B.begin + from_B.rank(slot) : -1;
            entries[k].column = a < 0 ? operands.B.index(b) : operands.A.index(a);
            if (!Target::is_iso())
                entries[k].value = operands.combine<Combine>(operands.pair_at(a, b), [&] {
                    return a < 0 ? operands.B.place_at(b) : operands.A.place_at(a);
                });
        }
#pragma unroll
        for (int k = 0; k < BATCH; k++)
            if (first + k * DIO_THREADS < count)
                entries[k].store(T, start + first + k * DIO_THREADS);
    }
}

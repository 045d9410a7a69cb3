// The phase that a block works on, with its operands and operators, which are all data.
#ifndef DIO_PHASE_CUH
#define DIO_PHASE_CUH

#include "fused/fused_arguments.h"

__shared__ fused_phase phase;
// Where each row of a sparse operand starts.
__shared__ int row_starts[DIO_FUSED_OPERANDS][DIO_FUSED_ROWS + 1];
// Evenly spaced indices of each operand that is searched.
__shared__ int samples[DIO_FUSED_OPERANDS][DIO_THREADS];

// ---- Values ----

// Loads are not waited for until their value is used, so those of several operands overlap.
__device__ inline dio_bits load_value(const fused_matrix &A, int64_t slot)
{
    if (A.iso)
        return {A.values};
    if (A.size == 4)
        return {reinterpret_cast<const uint32_t *>(A.values)[slot]};
    if (A.size == 8)
        return {reinterpret_cast<const uint64_t *>(A.values)[slot]};
    if (A.size == 1)
        return {reinterpret_cast<const uint8_t *>(A.values)[slot]};
    return {reinterpret_cast<const uint16_t *>(A.values)[slot]};
}

__device__ inline void store_value(const fused_matrix &C, int64_t slot, dio_bits value)
{
    if (C.iso)
        return;
    if (C.size == 4)
        reinterpret_cast<uint32_t *>(C.values)[slot] = (uint32_t)value.words[0];
    else if (C.size == 8)
        reinterpret_cast<uint64_t *>(C.values)[slot] = value.words[0];
    else if (C.size == 1)
        reinterpret_cast<uint8_t *>(C.values)[slot] = (uint8_t)value.words[0];
    else
        reinterpret_cast<uint16_t *>(C.values)[slot] = (uint16_t)value.words[0];
}

__device__ inline bool is_true(dio_bits value, int code)
{
    return dio_convert(value, code, DIO_BOOL).words[0] != 0;
}

// f(x, y), where the operand whose position f may read lies at (i, j).
static __device__ __noinline__ dio_bits call(fused_function f, dio_bits x, int x_code, dio_bits y,
                                             int y_code, int i, int j)
{
    if (f.x_code != DIO_NONE)
        x = dio_convert(x, x_code, f.x_code);
    if (f.y_code != DIO_NONE)
        y = dio_convert(y, y_code, f.y_code);
    const dio_bits first = f.swapped ? y : x, second = f.swapped ? x : y;
    if (f.reads_positions)
        return dio_formula<DIO_EVERY_FORMULA, true>(f.formula, first, second, f.transposed ? j : i,
                                                    f.transposed ? i : j);
    return dio_formula<DIO_EVERY_FORMULA, false>(f.formula, first, second, 0, 0);
}

// The phase's monoid, as dio_sum and dio_accumulate want it.
struct Term {
    dio_bits bits;

    static __device__ int size()
    {
        return phase.combine.z_size;
    }

    static __device__ bool is_floating()
    {
        return phase.combine.z_code == DIO_FP32 || phase.combine.z_code == DIO_FP64;
    }
};

template <>
constexpr bool dio_is_general<Term> = true;

struct Monoid {
    using Z = Term;

    static __device__ bool is_plus()
    {
        return phase.combine.is_plus;
    }

    static __device__ Term apply(Term x, Term y)
    {
        const int code = phase.combine.z_code;
        if (is_plus() && !Term::is_floating())
            return {(x.bits.words[0] + y.bits.words[0]) & UINT64_MAX >> (64 - 8 * Term::size())};
        return {call(phase.combine, x.bits, code, y.bits, code, 0, 0)};
    }
};

// ---- Structure ----

// The first number in [low, high) that is not `below`, or `high`.
template <typename Below>
__device__ inline int partition_point(int low, int high, Below below)
{
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (below(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The same by eight independent loads a round, for a search that is out of the cache.
template <typename Below>
__device__ inline int far_partition_point(int low, int high, Below below)
{
    constexpr int WAYS = 8, NEAR = 32;
    while (high - low > NEAR) {
        const int leap = (high - low) / (WAYS + 1);
        int passed = 0;
#pragma unroll
        for (int k = 1; k <= WAYS; k++)
            passed += below(low + k * leap);
        if (passed < WAYS)
            high = low + (passed + 1) * leap;
        low += passed * leap;
    }
    return partition_point(low, high, below);
}

__device__ inline int *indices_of(const fused_matrix &A)
{
    return static_cast<int *>(A.structure);
}

// By the whole block.
__device__ inline void load_row_starts()
{
    const int operand = threadIdx.x / DIO_WARP, row = dio_lane();
    if (operand < DIO_FUSED_OPERANDS && row <= phase.row_count) {
        const fused_matrix &A = phase.operands[operand];
        const bool is_factor = phase.kind == DIO_FUSED_PUSH && operand == DIO_FUSED_B;
        if (A.format == DIO_SPARSE && !is_factor)
            row_starts[operand][row] = A.offsets ? (int)A.offsets[row] : row * A.entry_count;
    }
    __syncthreads();
}

__device__ inline int sample_shift(int operand)
{
    return 32 - __clz(row_starts[operand][phase.row_count] / DIO_THREADS);
}

// By the whole block, before find_slot.
__device__ inline void load_samples()
{
    if (!phase.searches)
        return;
    int taken[DIO_FUSED_OPERANDS] = {};
#pragma unroll
    for (int k = 0; k < DIO_FUSED_OPERANDS; k++) {
        if (phase.operands[k].finder != FUSED_BY_SEARCH)
            continue;
        const int64_t slot = (int64_t)threadIdx.x << sample_shift(k);
        if (slot < row_starts[k][phase.row_count])
            taken[k] = indices_of(phase.operands[k])[slot];
    }
#pragma unroll
    for (int k = 0; k < DIO_FUSED_OPERANDS; k++)
        samples[k][threadIdx.x] = taken[k];
    __syncthreads();
}

static __device__ __noinline__ int find_slot(int operand, int i, int j)
{
    const int *indices = indices_of(phase.operands[operand]), shift = sample_shift(operand);
    const int begin = row_starts[operand][i], end = row_starts[operand][i + 1];
    const int first = ((begin - 1) >> shift) + 1, last = ((end - 1) >> shift) + 1;
    const int next = partition_point(first, last, [&](int k) { return samples[operand][k] < j; });
    const int slot = far_partition_point(next > first ? (next - 1) << shift : begin,
                                         next < last ? next << shift : end,
                                         [&](int k) { return indices[k] < j; });
    return slot < end && indices[slot] == j ? slot : -1;
}

// What an operand has at one place.
struct Entry {
    unsigned exists;
    dio_bits value;
};

__device__ inline Entry entry_in_slot(const fused_matrix &A, int slot)
{
    return slot < 0 ? Entry{} : Entry{true, load_value(A, slot)};
}

// For an operand that is not sparse.
__device__ inline Entry entry_at_place(const fused_matrix &A, int64_t place)
{
    if (!A.format)
        return {};
    return {A.format == DIO_FULL ? 1u : static_cast<const uint8_t *>(A.structure)[place],
            load_value(A, place)};
}

__device__ inline bool admits(const Entry &mask)
{
    const int code = phase.operands[DIO_FUSED_MASK].code;
    return (mask.exists && is_true(mask.value, code)) != phase.complemented;
}

#endif

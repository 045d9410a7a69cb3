// Keeps some entries of A: those that pass Keep(value, y), that the mask admits, and that B has
// too. Any of the three may be left out. With Combine, a kept entry becomes Combine(A, B).
#include "marks.cuh"
#include "mask.cuh"

template <typename F = Keep>
__device__ inline bool is_kept(const Source &A, const Other &B, const Mask &mask, int64_t slot)
{
    if (!A.has(slot))
        return false;
    if constexpr (HAS_Keep) // y is the one value of B
        return dio_cast<bool>(dio_call_at<F>(A, slot, A.value(slot), B.value(0)));
    if constexpr (Mask::admits_all && Other::is_full)
        return true;
    if constexpr (Source::is_dense && Mask::is_dense && Other::is_full)
        return mask.admits_slot(slot);
    const dio_place at = A.place_at(slot);
    return mask.admits(at.i, at.j) && B.find(at.i, at.j) >= 0;
}

#if TO_BITMAP

// The values stay where they are.
extern "C" __global__ void keep_places(uint8_t *present, Source A, Other B, Mask mask,
                                       dio_mailbox mailbox)
{
    int64_t count = 0;
    dio_for_each(
        A.slot_count(), [&](int64_t slot) { return is_kept(A, B, mask, slot); },
        [&](int64_t slot, bool kept) {
            present[slot] = kept;
            count += kept;
        });
    dio_post_sum(mailbox, count);
}

#else

template <typename F = Combine, typename Matrix = Target>
__device__ inline dio_entry<Matrix> entry_at(const Source &A, const Other &B, int64_t slot)
{
    using Value = typename Matrix::Value;
    dio_entry<Matrix> entry = {(typename Matrix::Index)A.column_at(slot)};
    if constexpr (!Matrix::is_iso && HAS_Combine) {
        const dio_place at = F::reads_positions || !Other::is_iso ? A.place_at(slot) : dio_place{};
        const auto y = B.value(Other::is_iso ? 0 : B.find(at.i, at.j));
        entry.value = dio_cast<Value>(dio_call<F>(A.value(slot), y, at, at));
    } else if constexpr (!Matrix::is_iso) {
        entry.value = dio_cast<Value>(A.value(slot));
    }
    return entry;
}

extern "C" __global__ void keep(Source A, Other B, Mask mask, dio_marks marks)
{
    dio_mark(marks, [&](int64_t slot) { return is_kept(A, B, mask, slot); });
}

extern "C" __global__ void compact(Target T, Source A, Other B, dio_marks marks)
{
    dio_compact(
        marks, [&](int64_t slot) { return entry_at(A, B, slot); },
        [&](int64_t rank, const dio_entry<Target> &entry) { entry.store(T, rank); });
}

#endif

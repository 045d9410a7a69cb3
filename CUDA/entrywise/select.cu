// Keeps some entries of A: those that pass Keep(value, y), that the mask admits, and that B has
// too. Any of the three may be left out. With Combine, a kept entry becomes Combine(A, B).
#include "common/marks.cuh"
#include "common/mask.cuh"

template <typename F>
constexpr bool reads_positions = F::reads_positions;
#if !HAS_Keep
template <>
constexpr bool reads_positions<Keep> = false;
#endif
#if !HAS_Combine
template <>
constexpr bool reads_positions<Combine> = false;
#endif

constexpr bool LOOKS_UP = !Mask::admits_all || !Other::is_full;
constexpr bool SEARCHES = !Mask::is_dense || !Other::is_dense;
// A search for B's entry is not made twice: the first pass notes what it found.
constexpr bool NOTES_SLOTS = !Other::is_dense && !Other::is_iso && !Target::is_iso;

struct Operands {
    Source A;
    Other B;
    Mask mask;
    Slot *slots_in_B;

    template <typename F = Keep>
    __device__ bool keeps(dio_item slot, const dio_tile_segments &rows) const
    {
        if (!A.has(slot))
            return false;
        if constexpr (HAS_Keep) { // y is the one value of B
            const dio_place at = F::reads_positions ? A.place_at(slot, rows) : dio_place{};
            return dio_cast<bool>(dio_call<F>(A.value(slot), B.value(0), at, at));
        }
        if (!LOOKS_UP || (Source::is_dense && Mask::is_dense && Other::is_full))
            return mask.admits_slot(slot);
        const dio_place at = A.place_at(slot, rows);
        const int64_t found = mask.admits(at.i, at.j) ? B.find(at.i, at.j) : -1;
        if (NOTES_SLOTS && found >= 0)
            slots_in_B[slot] = (Slot)found;
        return found >= 0;
    }

    template <typename F = Combine, typename Matrix = Target>
    __device__ dio_entry<Matrix> entry_at(dio_item slot, const dio_tile_segments &rows) const
    {
        using Value = typename Matrix::Value;
        dio_entry<Matrix> entry = {(typename Matrix::Index)A.column_at(slot)};
        if constexpr (!Matrix::is_iso && HAS_Combine) {
            const dio_place at = locates_again() ? A.place_at(slot, rows) : dio_place{};
            const int64_t found = Other::is_iso ? 0
                                  : NOTES_SLOTS ? slots_in_B[slot]
                                                : at.i * B.column_count + at.j;
            entry.value = dio_cast<Value>(dio_call<F>(A.value(slot), B.value(found), at, at));
        } else if constexpr (!Matrix::is_iso) {
            entry.value = dio_cast<Value>(A.value(slot));
        }
        return entry;
    }

    __device__ static constexpr bool locates_again()
    {
        return reads_positions<Combine> || (HAS_Combine && Other::is_dense && !Other::is_iso);
    }
};

#if TO_BITMAP

// The values stay where they are.
extern "C" __global__ void keep_places(uint8_t *present, Operands operands, dio_mailbox mailbox)
{
    const dio_tile_segments rows = operands.A.rows_of_tile(false);
    int64_t count = 0;
    dio_for_each(
        operands.A.slot_count(), [&](dio_item slot) { return operands.keeps(slot, rows); },
        [&](int64_t slot, bool kept) {
            present[slot] = kept;
            count += kept;
        });
    dio_post_sum(mailbox, count);
}

#else

extern "C" __global__ void keep(Operands operands, dio_marks marks)
{
    const dio_tile_segments rows = operands.A.rows_of_tile(reads_positions<Keep> || LOOKS_UP);
    dio_mark<!SEARCHES>(marks, [&](dio_item slot) { return operands.keeps(slot, rows); });
}

extern "C" __global__ void compact(Target T, Operands operands, dio_marks marks)
{
    const dio_tile_segments rows = operands.A.rows_of_tile(Operands::locates_again());
    dio_compact(
        marks, [&](dio_item slot) { return operands.entry_at(slot, rows); },
        [&](int64_t rank, const dio_entry<Target> &entry) { entry.store(T, rank); });
}

#endif

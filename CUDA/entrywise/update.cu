// C<mask> = Accumulate(C, T), or = T, in place on a dense C.
#include "common/mask.cuh"

enum { EVERY_PLACE, DRIVEN_BY_T, DRIVEN_BY_MASK };

struct Change {
    Target::Value value;
    int64_t place; // -1 for none
    bool was_present, is_present;
};

// `source` is T's slot at that place, or -1.
template <typename F = Accumulate, typename Matrix = Target>
__device__ inline Change change_at(const Matrix &C, int64_t place, const Source &T, int64_t source)
{
    using Value = typename Matrix::Value;
    if (HAS_Accumulate && source < 0)
        return {{}, -1};
    Change change = {{}, place, C.has(place), source >= 0};
    if (Matrix::is_iso || source < 0)
        return change;
    if constexpr (HAS_Accumulate) {
        if (change.was_present) {
            change.value = dio_cast<Value>(dio_call<F>(C.value(place), T.value(source), {}, {}));
            return change;
        }
    }
    change.value = dio_cast<Value>(T.value(source));
    return change;
}

__device__ inline Change change_for(const Target &C, const Source &T, const Mask &mask,
                                    int64_t slot)
{
    if (DRIVER == EVERY_PLACE)
        return mask.admits_slot(slot) ? change_at(C, slot, T, T.has(slot) ? slot : -1)
                                      : Change{{}, -1};
    const dio_place at = DRIVER == DRIVEN_BY_T ? T.place_at(slot) : mask.place_at(slot);
    if (DRIVER == DRIVEN_BY_T ? !mask.admits(at.i, at.j) : !mask.is_true(slot))
        return {{}, -1};
    return change_at(C, at.i * C.column_count + at.j, T,
                     DRIVER == DRIVEN_BY_T ? slot : T.find(at.i, at.j));
}

// A bitmap C posts how many entries it gained.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    update(Target C, Source T, Mask mask, int64_t slot_count, dio_mailbox mailbox)
{
    int64_t gained = 0;
    const auto load = [&](int64_t slot) { return change_for(C, T, mask, slot); };
    const auto store = [&](int64_t, const Change &change) {
        if (change.place < 0)
            return;
        if (change.is_present)
            C.set_value(change.place, change.value);
        if (Target::is_bitmap && change.is_present != change.was_present) {
            C.present[change.place] = change.is_present;
            gained += change.is_present ? 1 : -1;
        }
    };
    if (DRIVER == EVERY_PLACE) {
        dio_for_each(slot_count, load, store);
    } else {
        for (int64_t slot = dio_thread(); slot < slot_count; slot += dio_thread_count())
            store(slot, load(slot));
    }
    if (Target::is_bitmap)
        dio_post_sum(mailbox, gained);
}

// C<mask> = Combine(C, T), or = T, in place on a dense C.
#include "common/mask.cuh"
#include "entrywise/update_arguments.h"

struct Change {
    Target::Value old;
    Source::Value value;
    int64_t place; // -1 for none
    bool was_present, is_present;
};

// `source` is T's slot at that place, or -1.
__device__ inline Change change_at(const Target &C, int64_t place, const Source &T, int64_t source)
{
    if (Combine::exists() && source < 0)
        return {{}, {}, -1};
    Change change = {{}, {}, place, C.has(place), source >= 0};
    if (Target::is_iso() || source < 0)
        return change;
    change.value = T.value(source);
    if (Combine::exists() && change.was_present)
        change.old = C.value(place);
    return change;
}

__device__ inline Target::Value new_value(const Change &change)
{
    if (Combine::exists() && change.was_present)
        return dio_cast<Target::Value>(dio_call<Combine>(change.old, change.value, {}, {}));
    return dio_cast<Target::Value>(change.value);
}

// For a slot of the operand that drives.
__device__ inline Change change_for(const Target &C, const Source &T, const Mask &mask,
                                    int64_t slot)
{
    const dio_place at = DRIVER == DRIVEN_BY_T ? T.place_at(slot) : mask.place_at(slot);
    if (DRIVER == DRIVEN_BY_T ? !mask.admits(at.i, at.j) : !mask.is_true(slot))
        return {{}, {}, -1};
    return change_at(C, at.i * C.column_count + at.j, T,
                     DRIVER == DRIVEN_BY_T ? slot : T.find(at.i, at.j));
}

// A bitmap C posts how many entries it gained.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    update(Target C, Source T, Mask mask, int64_t slot_count, dio_mailbox mailbox)
{
    int64_t gained = 0;
    const auto store = [&](int64_t, const Change &change) {
        if (change.place < 0)
            return;
        if (change.is_present && !Target::is_iso())
            C.set_value(change.place, new_value(change));
        if (Target::is_bitmap() && change.is_present != change.was_present) {
            C.present[change.place] = change.is_present;
            gained += change.is_present ? 1 : -1;
        }
    };
    if (DRIVER == EVERY_PLACE) {
        const auto load = [&](int64_t place) {
            return mask.admits_slot(place) ? change_at(C, place, T, T.has(place) ? place : -1)
                                           : Change{{}, {}, -1};
        };
        dio_for_each(slot_count, load, store);
    } else {
        for (int64_t slot = dio_thread(); slot < slot_count; slot += dio_thread_count())
            store(slot, change_for(C, T, mask, slot));
    }
    if (Target::is_bitmap())
        dio_post_sum(mailbox, gained);
}

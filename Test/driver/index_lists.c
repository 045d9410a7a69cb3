/* Drawing the index lists of extract and assign. */
#include "driver/driver.h"

#include <inttypes.h>

index_list whole_axis(axis from)
{
    return (index_list){GrB_ALL, from.size, select_all(from)};
}

static index_list listed(const char *name, axis from, const int64_t *positions, int64_t count)
{
    GrB_Index *array = model_allocate(count, sizeof *array);
    say("\n  %s: list of %" PRId64 ":", name, count);
    for (int64_t k = 0; k < count; k++) {
        array[k] = from.indices[positions[k]];
        if (k < 16)
            say(" %" PRIu64, array[k]);
    }
    return (index_list){array, count, select_positions(positions, count)};
}

index_list single_index(const char *name, axis from)
{
    int64_t *position = model_allocate(1, sizeof *position);
    *position = draw(from.count);
    return listed(name, from, position, 1);
}

static index_list draw_list(const char *name, axis from, bool may_repeat)
{
    int64_t *positions = model_allocate(2 * from.count, sizeof *positions);
    int64_t count = 0;
    const int64_t share = draw_between(1, 4);
    const bool repeats = may_repeat && draw(2);
    for (int64_t k = 0; k < from.count; k++)
        for (int copy = 0; copy <= repeats; copy++)
            if (draw(4) < share)
                positions[count++] = k;
    if (draw(3))
        shuffle(positions, count);
    if (draw(8) == 0 && count > 3)
        count = draw(4);
    return listed(name, from, positions, count);
}

static index_list draw_range(axis from)
{
    int64_t start = draw_index(from), end = draw_index(from), step = draw_between(1, 3);
    if (!is_plain(from) && from.count > 1 && draw(2))
        step *= from.indices[1] - from.indices[0];
    /* A range that runs the wrong way is empty. */
    const bool backwards = draw(8) ? end < start : end > start;
    const bool is_unit = !backwards && draw(2);
    if (is_unit)
        step = 1;

    GrB_Index *array = model_allocate(3, sizeof *array);
    array[GxB_BEGIN] = start;
    array[GxB_END] = end;
    array[GxB_INC] = step;
    const int64_t span = backwards ? start - end : end - start;
    const selection selected =
        select_range(from, start, backwards ? -step : step, span < 0 ? 0 : span / step + 1);
    return (index_list){array,
                        is_unit     ? GxB_RANGE
                        : backwards ? GxB_BACKWARDS
                                    : GxB_STRIDE,
                        selected};
}

index_list draw_index_list(const char *name, axis from, int rules)
{
    const int64_t kind = draw(10);
    if (kind < (theme.aliasing ? 6 : 3) && (is_plain(from) || !(rules & ONLY_MODELLED))) {
        say("\n  %s: all", name);
        return whole_axis(from);
    }
    if (kind >= 7 && from.count > 0) {
        const index_list range = draw_range(from);
        if (is_plain(range.selected.picked) || !(rules & ONLY_MODELLED)) {
            say("\n  %s: from %" PRIu64 " to %" PRIu64 " by %s%" PRIu64, name,
                range.array[GxB_BEGIN], range.array[GxB_END],
                range.count == GxB_BACKWARDS ? "-" : "", range.array[GxB_INC]);
            return range;
        }
    }
    return draw_list(name, from, rules & MAY_REPEAT);
}

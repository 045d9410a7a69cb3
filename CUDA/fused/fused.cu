// Runs a queue of small steps in one launch. Each is a phase of the grid, with a block for each
// tile of its items. Phases that do not depend on each other run side by side.
//
// The steps are data, so no sequence of calls needs a compiler. They are small, so their time is
// that of waiting for memory, and not that of decoding them.
#if DIO_GENERAL == 1

#include "common/accumulate.cuh"
#include "fused/tile.cuh"

// ---- Entry by entry ----

// A place at which a driver has an entry.
struct Item {
    int i, j;
    int slots[2]; // in each driver, or -1
    bool exists;
};

// Items are the drivers' entries in order, in which a place that both have comes twice.
__device__ inline int first_item_of_row(int i)
{
    return row_starts[phase.drivers[0]][i] +
           (phase.driver_count > 1 ? row_starts[phase.drivers[1]][i] : 0);
}

__device__ inline int row_of_item(int number)
{
    int i = 0;
    while (number >= first_item_of_row(i + 1))
        i++;
    return i;
}

// Two drivers are merged by a search along the item's diagonal (Green, McColl and Bader, "GPU merge
// path", 2012). The second item of a place does not exist.
__device__ inline Item item_at(int number)
{
    const int i = row_of_item(number);
    const int *x = indices_of(phase.operands[phase.drivers[0]]);
    if (phase.driver_count == 1)
        return {i, x[number], {number, -1}, true};

    const int *y = indices_of(phase.operands[phase.drivers[1]]);
    const int *x_row = &row_starts[phase.drivers[0]][i], *y_row = &row_starts[phase.drivers[1]][i];
    const int p = far_partition_point(dio_max(x_row[0], number - y_row[1]),
                                      dio_min(x_row[1], number - y_row[0]),
                                      [&](int k) { return x[k] <= y[number - 1 - k]; });
    const int q = number - p;
    const int from_x = p < x_row[1] ? x[p] : INT32_MAX, from_y = q < y_row[1] ? y[q] : INT32_MAX;
    if (from_x <= from_y)
        return {i, from_x, {p, from_x == from_y ? q : -1}, true};
    return {i, from_y, {-1, q}, p == x_row[0] || x[p - 1] != from_y};
}

__device__ inline int slot_of(const Item &item, int operand)
{
    const int finder = phase.operands[operand].finder;
    return finder == FUSED_BY_SEARCH         ? find_slot(operand, item.i, item.j)
           : finder == FUSED_AS_FIRST_DRIVER ? item.slots[0]
                                             : item.slots[1];
}

__device__ inline Entry result_of(const Item &item, Entry a, Entry b)
{
    const fused_function &f = phase.f;
    int a_code = phase.operands[DIO_FUSED_A].code, b_code = phase.operands[DIO_FUSED_B].code;
    if (phase.kind == DIO_FUSED_COPY)
        return a;
    if (!a.exists || !b.exists) {
        if (phase.kind < DIO_FUSED_UNITE || (!a.exists && !b.exists))
            return {};
        if (phase.kind == DIO_FUSED_UNITE)
            return {true, a.exists ? dio_convert(a.value, a_code, f.z_code)
                                   : dio_convert(b.value, b_code, f.z_code)};
        if (a.exists)
            b.value = {phase.constants[1]}, b_code = f.y_code;
        else
            a.value = {phase.constants[0]}, a_code = f.x_code;
    }
    const dio_bits z = call(f, a.value, a_code, b.value, b_code, item.i, item.j);
    return phase.kind == DIO_FUSED_SELECT ? Entry{is_true(z, f.z_code), a.value} : Entry{true, z};
}

// What the output is to have at a place that the mask admits.
__device__ inline Entry output_of(const Item &item, const Entry (&at)[DIO_FUSED_OPERANDS])
{
    const Entry &c = at[DIO_FUSED_C];
    const int code = phase.target.code;
    const Entry t = result_of(item, at[DIO_FUSED_A], at[DIO_FUSED_B]);
    if (phase.combine.formula < 0 || !c.exists)
        return {t.exists, t.exists ? dio_convert(t.value, phase.code, code) : dio_bits{}};
    if (!t.exists)
        return c;
    const dio_bits sum = call(phase.combine, c.value, code, t.value, phase.code, 0, 0);
    return {true, dio_convert(sum, phase.combine.z_code, code)};
}

__device__ inline void compute_entries(const Tile &tile)
{
    const fused_matrix &C = phase.target;
    const int number = tile.first_item() + threadIdx.x, end = first_item_of_row(phase.row_count);
    if (tile.first_item() > end)
        return phase.in_place ? tile.finish_reporting(0) : tile.finish();

    // Sparse operands never change, so they are read while the phases before may still be running.
    const Item item = number < end ? item_at(number) : Item{};
    load_samples();
    Entry at[DIO_FUSED_OPERANDS] = {};
#pragma unroll
    for (int k = 0; k < DIO_FUSED_OPERANDS; k++)
        if (item.exists && phase.operands[k].format == DIO_SPARSE)
            at[k] = entry_in_slot(phase.operands[k], slot_of(item, k));
    tile.await(phase.predecessors);
    const int64_t place = (int64_t)item.i * phase.row_length + item.j;
#pragma unroll
    for (int k = 0; k < DIO_FUSED_OPERANDS; k++)
        if (item.exists && phase.operands[k].format != DIO_SPARSE)
            at[k] = entry_at_place(phase.operands[k], place);
    const bool admitted = item.exists && admits(at[DIO_FUSED_MASK]);
    Entry output = admitted ? output_of(item, at) : Entry{};

    // Later phases go on while the old entries, which only the count may need, are on their way.
    if (phase.in_place) {
        if (output.exists)
            store_value(C, place, output.value);
        if (admitted && C.format == DIO_BITMAP)
            static_cast<uint8_t *>(C.structure)[place] = output.exists;
        tile.finish();
        const bool existed = admitted && at[DIO_FUSED_C].exists;
        const int gained = __syncthreads_count(output.exists);
        return tile.report_gain(gained - __syncthreads_count(existed));
    }

    if (!admitted && !phase.replace)
        output = at[DIO_FUSED_C];
    const bool exists = output.exists;
    int through;
    const int slot = phase.keeps_all ? number : tile.rank(exists, &through);
    if (number == end)
        Tile::report(slot);
    if (exists) {
        indices_of(C)[slot] = item.j;
        store_value(C, slot, output.value);
    }
    for (int i = 0; C.offsets && i <= phase.row_count; i++)
        if (first_item_of_row(i) == number)
            C.offsets[i] = slot;
    tile.finish();
}

// ---- Products ----

// Each entry of U has `stride` threads, of which some may be idle. The target is push.cu's
// workspace.
__device__ inline void push(const Tile &tile)
{
    const fused_matrix &U = phase.operands[DIO_FUSED_A], &B = phase.operands[DIO_FUSED_B];
    const fused_matrix &M = phase.operands[DIO_FUSED_MASK], &work = phase.target;
    const int entry_count = first_item_of_row(phase.row_count);
    if (tile.first_item() >= entry_count * phase.stride)
        return tile.finish_reporting(0);

    load_samples();
    const int number = tile.first_item() + threadIdx.x, entry = number / phase.stride;
    int i = 0, j = -1;
    Term term = {};
    Entry mask = {};
    if (entry < entry_count) {
        const int k = indices_of(U)[entry];
        const dio_bits x = load_value(U, entry);
        const int64_t slot = B.offsets[k] + number % phase.stride;
        if (slot < B.offsets[k + 1]) {
            const bool of_B = phase.f.reads_y_position;
            i = row_of_item(entry);
            j = indices_of(B)[slot];
            if (!work.iso)
                term = {call(phase.f, x, U.code, load_value(B, slot), B.code, of_B ? k : i,
                             of_B ? j : k)};
            if (M.format == DIO_SPARSE)
                mask = entry_in_slot(M, find_slot(DIO_FUSED_MASK, i, j));
        }
    }
    tile.await(phase.predecessors);
    if (j >= 0 && M.format != DIO_SPARSE)
        mask = entry_at_place(M, (int64_t)i * phase.mask_length + j);

    bool is_first = false;
    if (j >= 0 && admits(mask)) {
        const int place = i * phase.row_length + j;
        const unsigned bit = 1u << place % 32;
        const unsigned word = atomicOr(static_cast<unsigned *>(work.structure) + place / 32, bit);
        if (work.iso || phase.combine.is_any)
            store_value(work, place, term.bits);
        else
            dio_accumulate<Monoid>(reinterpret_cast<void *>(work.values), place, term);
        is_first = !(word & bit);
    }
    tile.finish_reporting(__syncthreads_count(is_first));
}

// ---- Lists ----

// Sixteen bytes of marks: a bitmap's presence bytes, or a push's bits.
struct Marks {
    uint4 words;

    static __device__ int bits_per_place()
    {
        return phase.kind == FUSED_COLLECT ? 1 : 8;
    }

    static __device__ int places()
    {
        return 8 * FUSED_MARK_BYTES / bits_per_place();
    }

    static __device__ uint4 *array()
    {
        return static_cast<uint4 *>(phase.operands[DIO_FUSED_A].structure);
    }

    // A bitmap's last ones end in padding.
    static __device__ Marks load(int k, int place_count)
    {
        Marks marks = {array()[k]};
        const int bits = (place_count - k * places()) * bits_per_place();
        if (bits < 8 * FUSED_MARK_BYTES) {
            const auto low = [](int count) { return count < 32 ? (1u << count) - 1 : ~0u; };
            marks.words.x &= low(bits);
            marks.words.y &= low(dio_max(bits - 32, 0));
            marks.words.z &= low(dio_max(bits - 64, 0));
            marks.words.w &= low(dio_max(bits - 96, 0));
        }
        return marks;
    }

    __device__ int count() const
    {
        return __popc(words.x) + __popc(words.y) + __popc(words.z) + __popc(words.w);
    }

    // Returns the slot after the last.
    __device__ int list(int *items, int slot, int first_place) const
    {
        const unsigned all[] = {words.x, words.y, words.z, words.w};
        const int shift = bits_per_place() == 1 ? 0 : 3;
#pragma unroll
        for (int k = 0; k < 4; k++)
            for (unsigned bits = all[k]; bits; bits &= bits - 1)
                items[slot++] = first_place + ((32 * k + __ffs(bits) - 1) >> shift);
        return slot;
    }
};

// Lists the marked places of A with their values. A push's workspace is left clean.
__device__ inline void list(const Tile &tile)
{
    const fused_matrix &A = phase.operands[DIO_FUSED_A], &C = phase.target;
    const bool cleans = phase.kind == FUSED_COLLECT;
    const int place_count = phase.row_count * phase.row_length;
    const int loads = (place_count + Marks::places() - 1) / Marks::places();
    const int begin = (tile.first_item() + threadIdx.x) * phase.stride;
    const int end = dio_min(begin + phase.stride, loads);
    tile.await(phase.predecessors);
    int count = 0, through;
#pragma unroll 4
    for (int k = begin; k < end; k++)
        count += Marks::load(k, place_count).count();
    int slot = tile.rank(count, &through);

    __shared__ int first_slot;
    if (threadIdx.x == 0) {
        first_slot = slot;
        if (tile.is_last() && C.offsets)
            C.offsets[phase.row_count] = through;
        if (tile.is_last())
            Tile::report(through);
    }
    // Of the rows that start among this thread's marks, the next.
    int i = (begin * Marks::places() + phase.row_length - 1) / phase.row_length;
    for (int k = begin; k < end; k++) {
        if (C.offsets && i * phase.row_length == k * Marks::places())
            C.offsets[i++] = slot;
        const Marks marks = count > 0 ? Marks::load(k, place_count) : Marks{};
        if (marks.count() == 0)
            continue;
        slot = marks.list(indices_of(C), slot, k * Marks::places());
        if (cleans)
            Marks::array()[k] = uint4{};
    }
    __syncthreads();

    // Places become columns in a pass of their own, which shares out a thread's long run.
    const bool has_more = !C.iso || phase.row_count > 1;
    for (slot = first_slot + threadIdx.x; has_more && slot < through; slot += DIO_THREADS) {
        const int place = indices_of(C)[slot];
        store_value(C, slot, load_value(A, place));
        indices_of(C)[slot] = place % phase.row_length;
        if (cleans && !phase.combine.is_any)
            store_value(A, place, {phase.constants[0]});
    }
    tile.finish();
}

// ---- Sums ----

// Reports the two halves of the sum. The first has a further bit, which is set if there is a sum.
__device__ inline void reduce(const Tile &tile)
{
    using Sum = dio_sum<Monoid>;
    const fused_matrix &A = phase.operands[DIO_FUSED_A];
    const int number = tile.first_item() + threadIdx.x, end = first_item_of_row(phase.row_count);
    uint64_t *sums = tile.program.board->sums;
    Sum sum = {};
    if (tile.first_item() < end) {
        if (number < end)
            sum = {{dio_convert(load_value(A, number), A.code, phase.combine.z_code)}, true};
        sum = dio_block_sum(sum);
        if (threadIdx.x == 0)
            sums[tile.number] = sum.value.bits.words[0];
    }
    bool is_last = false;
    if (threadIdx.x == 0) {
        int64_t unused;
        fence();
        is_last = tile.count(0, &unused);
        if (is_last)
            fence();
    }
    if (!__syncthreads_or(is_last))
        return;

    sum = {};
    for (int k = threadIdx.x; k * DIO_THREADS < end; k += DIO_THREADS)
        sum.add({{{sums[k]}}, true});
    sum = dio_block_sum(sum);
    if (threadIdx.x == 0) {
        const uint64_t bits = sum.value.bits.words[0];
        Tile::report((int64_t)(bits & UINT32_MAX) | (int64_t)sum.exists << 32);
        Tile::report((int64_t)(bits >> 32), 1);
    }
}

extern "C" __global__ void __launch_bounds__(DIO_THREADS, 4)
    run_phases(const __grid_constant__ fused_program program)
{
    const Tile tile(program);
    tile.await(phase.sources);
    load_row_starts();
    if (phase.kind == DIO_FUSED_PUSH)
        push(tile);
    else if (phase.kind == DIO_FUSED_LIST || phase.kind == FUSED_COLLECT)
        list(tile);
    else if (phase.kind == DIO_FUSED_REDUCE)
        reduce(tile);
    else
        compute_entries(tile);
}

#endif

// Where the best value of each row lies, once a pull has found that value.
using Value = Source::Value;
using Slot = unsigned long long;

// Lowers first[k] to the first slot of row k that holds best[k]. Compare is equality.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    match(Slot *first, Source A, const void *best)
{
    dio_for_each(
        A.entry_count,
        [&](int64_t slot) {
            const int64_t k = A.row_at(slot);
            return dio_cast<bool>(
                       dio_call<Compare>(A.value(slot), dio_load<Value>(best, k), {}, {}))
                       ? k
                       : -1;
        },
        [&](int64_t slot, int64_t k) {
            // A stale look is only too high, and spares a row of equal values most atomics.
            if (k >= 0 && (Slot)slot < first[k])
                atomicMin(first + k, (Slot)slot);
        });
}

// The first column that a row lacks: up to there, each entry's column is its rank.
__device__ inline int64_t first_gap(const Source &A, int64_t begin, int64_t length)
{
    int64_t low = 0;
    for (int64_t high = length; low < high;) {
        const int64_t middle = (low + high) / 2;
        A.index(begin + middle) == middle ? low = middle + 1 : high = middle;
    }
    return low;
}

// Turns each row's slot into its column. A row of NaN has no slot, and yields its first.
extern "C" __global__ void choose(void *best, int64_t *columns, Source A, bool largest, bool zeros)
{
    const int64_t k = dio_thread();
    if (k >= A.stored_rows)
        return;
    const int64_t begin = A.offset(k), length = A.offset(k + 1) - begin;
    const int64_t slot = columns[k] < 0 ? begin : columns[k];
    Value value = length > 0 ? A.value(slot) : Value{};
    const double number = dio_cast<double>(value); // for its sign
    int64_t column = length > 0 ? A.index(slot) : 0;
    if (zeros && length < A.column_count && !(largest ? number > 0 : number < 0)) {
        const int64_t gap = first_gap(A, begin, length);
        if (number != 0 || gap < column) {
            value = Value{};
            column = gap;
        }
    }
    dio_store(best, k, value);
    columns[k] = column;
}

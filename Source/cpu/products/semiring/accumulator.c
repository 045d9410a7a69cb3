/* Summing scaled rows of B into one row of a product. */
#include "cpu/products/semiring/accumulator.h"

#include "cpu/products/semiring/sort_columns.h"
#include "cpu/support/search.h"

enum {
    CACHED_LINES = 2048,
    COLUMNS_PER_TERM = 2, /* with fewer, scanning all columns beats keeping a list */
    MASK_PER_COLUMN = 8,  /* if the mask's row has more, it is searched, not scanned */
    SLOTS_PER_COLUMN = 4, /* of a hash table; with fewer, probes get long */
    WORDS_PER_SORTED = 8, /* scanning this many words of bits costs as much as sorting a column */
    FEW_COLUMNS = 32      /* so few are sorted faster than they are found by a summary */
};

bool dio_accumulator_hashes(const dio_factors *factors, double width, double work)
{
    const int64_t units = dio_max(dio_divide_up((int64_t)factors->size, DIO_BUILT_IN_SIZE), 1);
    return !dio_factors_justify_dense(factors, width * (double)units, work);
}

static int table_bits_for(int64_t column_count)
{
    return dio_bits_below(SLOTS_PER_COLUMN * dio_max(column_count, 4));
}

GrB_Info dio_accumulator_open(dio_accumulator *accumulator, const dio_factors *factors, bool hashed,
                              int64_t first_column, int64_t width, int64_t capacity)
{
    capacity = dio_min(capacity, width);
    const int64_t list = dio_divide_up((capacity + DIO_SORT_PADDING) * (hashed ? 8 : 4), 64) * 64;
    const int64_t lists = (hashed ? 3 : 2) * list;
    const int64_t sums = dio_saturated_product(hashed ? capacity : width, (int64_t)factors->size);
    const int64_t words =
        hashed ? (int64_t)1 << table_bits_for(capacity) : width / 64 + width / 4096 + 2;
    *accumulator = (dio_accumulator){
        .factors = factors, .hashed = hashed, .width = width, .capacity = capacity};
    DIO_CHECK(dio_workspace_take(&accumulator->workspace, 8 * words + 64,
                                 lists + dio_min(sums, DIO_MAX_DIMENSION)));

    char *scratch = accumulator->workspace->scratch;
    accumulator->row.sums = scratch + lists;
    accumulator->spare[0] = scratch + list;
    if (hashed) {
        accumulator->width += first_column;
        accumulator->table = accumulator->workspace->zeroed;
        accumulator->columns = (int64_t *)scratch;
        accumulator->spare[1] = scratch + 2 * list;

    } else {
        accumulator->row.first_column = (int32_t)first_column;
        accumulator->row.seen = accumulator->workspace->zeroed;
        accumulator->row.listed = (int32_t *)scratch;
    }
    return GrB_SUCCESS;
}

void dio_accumulator_close(dio_accumulator *accumulator)
{
    enum { SMALL_TABLE = 1 << 20 };
    dio_workspace *workspace = accumulator->workspace;
    if (!workspace)
        return;
    /* A hash table's size follows one product's work, so a large one is not worth keeping. */
    const bool kept =
        !accumulator->hashed || workspace->zeroed_bytes + workspace->scratch_bytes <= SMALL_TABLE;
    dio_workspace_return(workspace, kept ? accumulator->factors->workspace_owner : NULL);
    accumulator->workspace = NULL;
}

/* ---- Hashing ---- */

/* The slot that holds column j, or the empty one where it belongs. */
DIO_INLINE int64_t *find_slot(const dio_accumulator *accumulator, int64_t j)
{
    const int bits = accumulator->table_bits;
    uint64_t slot = (uint64_t)j * 0x9e3779b97f4a7c15 >> (64 - bits);
    while (accumulator->table[slot] && accumulator->columns[accumulator->table[slot] - 1] != j)
        slot = (slot + 1) & (((uint64_t)1 << bits) - 1);
    return &accumulator->table[slot];
}

static void clear_table(dio_accumulator *accumulator)
{
    memset(accumulator->table, 0, sizeof *accumulator->table << accumulator->table_bits);
    accumulator->table_bits = 0;
}

/* The table grows with the row, so that a short one stays in the cache. */
static void make_room(dio_accumulator *accumulator, int64_t more)
{
    const int bits = table_bits_for(dio_min(accumulator->row.count + more, accumulator->capacity));
    if (bits <= accumulator->table_bits)
        return;
    clear_table(accumulator);
    accumulator->table_bits = bits;
    for (int64_t number = 0; number < accumulator->row.count; number++)
        *find_slot(accumulator, accumulator->columns[number]) = number + 1;
}

static void add_hashed(dio_accumulator *accumulator, dio_terms *terms, int64_t i,
                       const dio_run *runs, int run_count)
{
    int64_t more = 0;
    for (int r = 0; r < run_count; r++)
        more += runs[r].end - runs[r].begin;
    make_room(accumulator, more);
    for (const dio_run *run = runs; run < runs + run_count; run++) {
        for (int64_t b = run->begin; b < run->end; b++) {
            const int64_t j = dio_column_at(&accumulator->factors->B, b);
            int64_t *slot = find_slot(accumulator, j);
            const bool fresh = *slot == 0;
            if (fresh) {
                accumulator->columns[accumulator->row.count] = j;
                *slot = ++accumulator->row.count;
            }
            if (terms)
                dio_terms_add(terms, run->a, b, *slot - 1, fresh, i, j);
        }
    }
}

/* For each of the sorted columns, finds where its sum is. The list goes in whichever spare array
 * does not hold the columns. */
static void order_numbers(dio_accumulator *accumulator, int64_t count)
{
    const int64_t *finished = accumulator->finished;
    int64_t *numbers = accumulator->spare[finished == accumulator->spare[0]];
    for (int64_t t = 0; t < count; t++)
        numbers[t] = *find_slot(accumulator, finished[t]) - 1;
}

/* ---- Either kind ---- */

void dio_accumulator_expect(dio_accumulator *accumulator, int64_t term_count, bool with_values)
{
    const dio_factors *factors = accumulator->factors;
    const int64_t width = accumulator->width;
    with_values &= factors->size > 0;
    accumulator->row.is_long = dio_min(term_count, width / 16) >= CACHED_LINES;
    if (accumulator->hashed ||
        dio_min(term_count, accumulator->capacity) < width / COLUMNS_PER_TERM + 16 ||
        (with_values && (!factors->fused || dio_factors_need_one_term(factors))))
        return;
    accumulator->row.marks = memset(accumulator->spare[0], 0, width);
    if (with_values)
        factors->fused->clear(accumulator->row.sums, width);
}

void dio_accumulator_add(dio_accumulator *accumulator, dio_terms *terms, int64_t i,
                         const dio_run *runs, int run_count)
{
    const dio_factors *factors = accumulator->factors;
    const int32_t *indices = factors->B.indices;
    terms = factors->size ? terms : NULL;
    if (!accumulator->hashed && (!terms || factors->fused)) {
        const dio_fused_loops *fused = terms ? factors->fused : &dio_pattern_loops;
        fused->scatter(&accumulator->row,
                       &(dio_runs){factors->x, factors->y, indices, runs, run_count});
        return;
    }
    if (terms)
        dio_terms_set_sums(terms, accumulator->row.sums);
    if (accumulator->hashed) {
        add_hashed(accumulator, terms, i, runs, run_count);
        return;
    }
    dio_dense_row row = accumulator->row;
    for (int r = 0; r < run_count; r++) {
        const dio_run run = runs[r];
        for (int64_t b = run.begin; b < run.end; b++) {
            const uint32_t j = indices[b] - row.first_column;
            dio_terms_add(terms, run.a, b, j, !dio_dense_row_insert(&row, j), i, indices[b]);
        }
    }
    accumulator->row.count = row.count;
}

static void clear_bits(dio_dense_row row, int64_t width)
{
    const int64_t words = width / 64 + 1;
    if (words <= WORDS_PER_SORTED * row.count)
        memset(row.seen, 0, words * sizeof *row.seen);
    else
        for (int64_t t = 0; t < row.count; t++)
            row.seen[(uint32_t)row.listed[t] / 64] = 0;
}

/* Lists the set bits in order, and clears them. The words that have any are found by a summary with
 * a bit for each word, which lies after the last. */
static void list_in_order(dio_dense_row row, int64_t width)
{
    const int64_t words = width / 64 + 1;
    uint64_t *summary = row.seen + words;
    if (row.count < 2 * words)
        for (int64_t t = 0; t < row.count; t++)
            summary[(uint32_t)row.listed[t] / 4096] |= (uint64_t)1 << row.listed[t] / 64 % 64;
    else
        for (int64_t w = 0; w < words; w++)
            summary[w / 64] |= (uint64_t)(row.seen[w] != 0) << w % 64;
    int32_t *next = row.listed;
    for (int64_t first = 0; first < words; first += 64) {
        for (uint64_t filled = summary[first / 64]; filled; filled &= filled - 1) {
            const int64_t w = first + __builtin_ctzll(filled);
            for (uint64_t bits = row.seen[w]; bits; bits &= bits - 1)
                *next++ = (int32_t)(w * 64 + __builtin_ctzll(bits));
            row.seen[w] = 0;
        }
        summary[first / 64] = 0;
    }
}

/* Lists the columns of a dense row, and clears its bits. Returns whether the list is in order,
 * which it is if `sorted` asks for that and the bits give it cheaply. */
static bool take_columns(dio_accumulator *accumulator, bool sorted)
{
    const dio_dense_row row = accumulator->row;
    const int64_t width = accumulator->width;
    if (row.marks) {
        int32_t *next = row.listed;
        for (int32_t j = 0; j < width; j++) {
            *next = j;
            next += row.marks[j];
        }
        accumulator->row.count = next - row.listed;
        accumulator->row.marks = NULL;
        return true;
    }
    sorted &= row.count > FEW_COLUMNS && width / 4096 <= WORDS_PER_SORTED * row.count;
    (sorted ? list_in_order : clear_bits)(row, width);
    return sorted;
}

static void merge_marked(const dio_factors *factors, dio_dense_row row, dio_dense_row other,
                         int64_t width)
{
    for (int64_t j = 0; j < width; j++)
        row.marks[j] |= other.marks[j];
    if (factors->size)
        dio_function_run(
            (dio_function){.op = factors->add->op},
            &(dio_batch){.count = width, .z = row.sums, .x = row.sums, .y = other.sums});
}

void dio_accumulator_merge(dio_accumulator *accumulator, dio_accumulator *other, dio_terms *terms)
{
    const dio_factors *factors = accumulator->factors;
    if (other->row.marks) {
        merge_marked(factors, accumulator->row, other->row, accumulator->width);
        other->row.marks = NULL;
        return;
    }
    take_columns(other, true);
    const int32_t *columns = other->row.listed;
    dio_dense_row row = accumulator->row;
    for (int64_t done = 0; done < other->row.count; done += DIO_BATCH) {
        const int count = (int)dio_min(DIO_BATCH, other->row.count - done);
        for (int t = 0; t < count; t++)
            terms->targets[t] =
                2 * (int64_t)columns[done + t] + !dio_dense_row_insert(&row, columns[done + t]);
        if (!factors->size)
            continue;
        dio_move(terms->products, dio_run_from(0), other->row.sums,
                 (dio_places){.list = columns + done}, count, factors->size);
        dio_add_scattered(factors->add, row.sums, terms->targets, terms->products, count);
    }
    accumulator->row.count = row.count;
    other->row.count = 0;
}

/* Packs the columns that the mask admits in row i to the left, and counts them. They are sorted
 * unless the mask is dense. */
DIO_INLINE int64_t keep_admitted(const dio_mask_view *given, int64_t i, int64_t first_column,
                                 void *columns, bool wide, int64_t count)
{
    const dio_mask_view mask = *given;
    const dio_view *M = &mask.matrix;
    const dio_span span = dio_span_of(M, i);
    int64_t position = span.begin, admitted = 0;
    for (int64_t t = 0; t < count; t++) {
        const int64_t column = dio_index_load(columns, wide, t), j = first_column + column;
        dio_index_store(columns, wide, admitted, column);
        if (M->offsets) {
            position = dio_gallop(M->indices, M->wide, position, span.end, j);
            admitted +=
                (position < span.end && dio_column_at(M, position) == j) != mask.complemented;
        } else {
            admitted += dio_mask_admits_place(&mask, i * M->column_count + j);
        }
    }
    return admitted;
}

/* Leaves a dense row the columns of the mask's `span` that it has seen, in order, and no bits. */
static void keep_masked_columns(dio_accumulator *accumulator, dio_span span)
{
    const dio_dense_row row = accumulator->row;
    const int32_t *columns = accumulator->factors->mask.matrix.indices;
    int32_t *kept = accumulator->spare[0];
    int64_t count = 0;
    for (int64_t position = span.begin; position < span.end; position++) {
        const uint32_t j = kept[count] = columns[position] - row.first_column;
        count += j < accumulator->width && dio_dense_row_has(&row, j);
    }
    clear_bits(row, accumulator->width);
    memcpy(row.listed, kept, count * sizeof *kept);
    accumulator->row.count = count;
}

/* Deletes from a dense row the columns of the mask's `span`. */
static void remove_masked_columns(dio_accumulator *accumulator, dio_span span)
{
    const dio_mask_view *mask = &accumulator->factors->mask;
    const dio_dense_row row = accumulator->row;
    bool struck = false;
    for (int64_t position = span.begin; position < span.end; position++) {
        const uint64_t j = dio_column_at(&mask->matrix, position) - row.first_column;
        if (j < (uint64_t)accumulator->width) {
            struck |= dio_dense_row_has(&row, j);
            row.seen[j / 64] &= ~((uint64_t)1 << j % 64);
        }
    }
    int64_t count = struck ? 0 : row.count;
    for (int64_t t = 0; t < row.count && struck; t++) {
        const uint32_t j = row.listed[count] = row.listed[t];
        count += dio_dense_row_has(&row, j);
    }
    accumulator->row.count = count;
}

/* Deletes from a dense row the columns that row i of a dense mask shuts out. */
DIO_INLINE void remove_masked_places(dio_accumulator *accumulator, int64_t i, bool by_presence)
{
    const dio_mask_view mask = accumulator->factors->mask;
    const dio_dense_row row = accumulator->row;
    const int64_t first = i * mask.matrix.column_count + row.first_column;
    int64_t count = 0;
    for (int64_t t = 0; t < row.count; t++) {
        const uint32_t j = row.listed[count] = row.listed[t];
        const bool admitted = by_presence ? mask.matrix.present[first + j] != mask.complemented
                                          : dio_mask_admits_place(&mask, first + j);
        row.seen[j / 64] ^= (uint64_t)!admitted << j % 64;
        count += admitted;
    }
    accumulator->row.count = count;
}

/* Applies the mask to the bits of a dense row, so that only what it admits is put in order. Returns
 * false, with nothing done, if there are no bits or row i of a compressed mask is too long. */
static bool mask_bits(dio_accumulator *accumulator, int64_t i)
{
    const dio_mask_view *mask = &accumulator->factors->mask;
    const dio_view *M = &mask->matrix;
    const dio_span span = dio_span_of(M, i);
    if (accumulator->hashed || accumulator->row.marks ||
        (M->offsets && span.end - span.begin > MASK_PER_COLUMN * accumulator->row.count))
        return false;
    if (M->offsets)
        (mask->complemented ? remove_masked_columns : keep_masked_columns)(accumulator, span);
    else if (M->iso && M->present)
        remove_masked_places(accumulator, i, true);
    else
        remove_masked_places(accumulator, i, false);
    return true;
}

int64_t dio_accumulator_finish(dio_accumulator *accumulator, int64_t i, bool kept)
{
    const dio_mask_view *mask = &accumulator->factors->mask;
    const bool masked = mask->exists && !mask_bits(accumulator, i), wide = accumulator->hashed;
    const bool compressed = mask->exists && mask->matrix.offsets, searched = masked && compressed;
    bool sorted = (compressed && !masked && !mask->complemented) ||
                  (!wide && take_columns(accumulator, kept || searched));
    int64_t count = accumulator->row.count;
    void *columns = accumulator->row.listed, *spare = accumulator->spare[0];
    if (wide) /* the table still needs the original */
        columns = memcpy(accumulator->spare[1], accumulator->columns, count * sizeof(int64_t));

    if (searched && !sorted) {
        columns = dio_sort_columns(columns, spare, wide, count, accumulator->width);
        sorted = true;
    }
    if (masked)
        count = wide ? keep_admitted(mask, i, 0, columns, true, count)
                     : keep_admitted(mask, i, accumulator->row.first_column, columns, false, count);
    if (kept && !sorted)
        columns = dio_sort_columns(columns, spare, wide, count, accumulator->width);
    accumulator->finished = columns;
    if (wide && kept && accumulator->factors->size)
        order_numbers(accumulator, count);
    if (wide)
        clear_table(accumulator);
    accumulator->row.count = 0;
    return count;
}

DIO_INLINE void write_dense(const dio_accumulator *accumulator, int64_t count, int32_t *indices,
                            char *values, size_t size)
{
    const int32_t *columns = accumulator->finished, first = accumulator->row.first_column;
    const char *sums = accumulator->row.sums;
    for (int64_t t = 0; t < count; t++) {
        const int32_t j = columns[t];
        indices[t] = first + j;
        if (size)
            dio_copy_value(values + t * size, sums + j * size, size);
    }
}

void dio_accumulator_write(const dio_accumulator *accumulator, int64_t count, const dio_view *T,
                           int64_t position)
{
    const size_t size = accumulator->factors->size;
    if (!accumulator->hashed) {
        int32_t *indices = (int32_t *)T->indices + position;
        char *values = dio_value_at(T, position);
        if (size == 4)
            write_dense(accumulator, count, indices, values, 4);
        else if (size == 8)
            write_dense(accumulator, count, indices, values, 8);
        else
            write_dense(accumulator, count, indices, values, size);
        return;
    }
    const int64_t *columns = accumulator->finished;
    for (int64_t t = 0; t < count; t++)
        dio_index_store(T->indices, T->wide, position + t, columns[t]);
    if (size)
        dio_move(T->values, dio_run_from(position), accumulator->row.sums,
                 dio_listed(accumulator->spare[columns == accumulator->spare[0]]), count, size);
}

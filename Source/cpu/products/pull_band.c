/* Pulling several rows of a dense U in one pass over B. */
#include "cpu/products/pull_band.h"

#include "cpu/products/semiring/number.h"
#include "cpu/support/search.h"

/* A bit for each of `count` rows of U from `first` on. */
DIO_INLINE unsigned admitted_rows(const dio_factors *factors, int64_t first, int64_t count,
                                  int64_t row)
{
    const dio_mask_view *mask = &factors->mask;
    if (!mask->exists)
        return (1U << count) - 1;
    const int64_t j = dio_row_name(&factors->B, row), width = mask->matrix.column_count;
    unsigned rows = 0;
    for (int64_t r = 0; r < count; r++)
        rows |= (unsigned)dio_mask_admits_place(mask, (first + r) * width + j) << r;
    return rows;
}

/* Whether the terms outnumber the places of U, which are all copied. Late in a search, the mask may
 * admit many rows and few of B's entries, so those are sampled. */
static bool copying_pays(const dio_factors *factors)
{
    enum { SAMPLES = 128, FEWEST_ENTRIES = 1 << 10 };
    const dio_view *U = &factors->A, *B = &factors->B;
    if (U->row_count < 2 || B->entry_count < FEWEST_ENTRIES)
        return false;
    int64_t admitted = 0;
    for (int64_t s = 0; s < SAMPLES; s++)
        admitted += admitted_rows(factors, s % U->row_count, 1,
                                  dio_row_of(B, B->entry_count / SAMPLES * s));
    return admitted * (B->entry_count / SAMPLES) > U->column_count;
}

/* The identity stands for an absent entry only if the multiplier copies it. Sums that end at their
 * first term are better off without a band. */
static const dio_fused_loops *loops_for(const dio_factors *factors)
{
    const dio_opcode add = factors->add->op->opcode;
    if (!factors->fused || factors->B.wide || factors->A.iso || add == DIO_ANY || add == DIO_LOR)
        return NULL;
    if (factors->term == DIO_TERM_X)
        return dio_fused_loops_for(add, DIO_TERM_Y, factors->A.type);
    return factors->term >= DIO_TERM_PLUS && !factors->A.present ? factors->fused : NULL;
}

GrB_Info dio_band_open(dio_row_band *band, const dio_factors *factors)
{
    const dio_view *U = &factors->A;
    const dio_fused_loops *loops = loops_for(factors);
    if (!loops || !copying_pays(factors))
        return GrB_SUCCESS;
    *band = (dio_row_band){factors, loops, .width = U->row_count <= 4 ? 4 : DIO_BAND_ROWS};
    DIO_CHECK(dio_scratch_reserve(&band->values, 1, U->column_count * band->width * factors->size));
    return U->present ? DIO_NEW(band->present, U->column_count) : GrB_SUCCESS;
}

void dio_band_release(dio_row_band *band)
{
    dio_scratch_release(&band->values);
    dio_free(band->present);
}

DIO_INLINE void copy_columns(const dio_row_band band, int64_t begin, int64_t end,
                             dio_type_code bits)
{
    const dio_view U = band.factors->A;
    void *values = dio_scratch_of(&band.values, 0);
    dio_tile identity;
    band.loops->clear(&identity, 1);
    const dio_number absent = dio_number_load(bits, &identity, 0);
    for (int64_t k = begin; k < end; k++) {
        unsigned present = 0;
        for (int64_t r = 0; r < band.count; r++) {
            const int64_t place = (band.first + r) * U.column_count + k;
            const bool has = !U.present || U.present[place];
            present |= (unsigned)has << r;
            dio_number_store(
                bits, values, k * band.width + r,
                dio_number_choose(bits, has, dio_number_load(bits, U.values, place), absent));
        }
        for (int64_t r = band.count; r < band.width; r++)
            dio_number_store(bits, values, k * band.width + r, absent);
        if (U.present)
            band.present[k] = (uint8_t)present;
    }
}

static void copy_share(void *context, dio_task task)
{
    const dio_row_band *band = context;
    if (band->factors->size == 4)
        copy_columns(*band, task.begin, task.end, DIO_UINT32);
    else
        copy_columns(*band, task.begin, task.end, DIO_UINT64);
}

void dio_band_load(dio_row_band *band, int64_t first)
{
    const dio_view *U = &band->factors->A;
    band->first = first;
    band->count = dio_min(DIO_BAND_ROWS, U->row_count - first);
    dio_run_tasks(dio_tasks_for(U->column_count, (double)(U->column_count * band->width)),
                  copy_share, band);
}

/* Those of the wanted rows that have an entry in any column of the span. */
static unsigned rows_with_terms(const dio_row_band *band, dio_span span, unsigned wanted)
{
    const int32_t *columns = band->factors->B.indices;
    unsigned missing = band->present ? wanted : 0;
    for (int64_t p = span.begin; p < span.end && missing; p++)
        missing &= ~(unsigned)band->present[columns[p]];
    return wanted & ~missing;
}

int dio_band_pull(const dio_row_band *band, int64_t row, dio_span span, char *sums, uint8_t *found,
                  int64_t stride)
{
    const dio_factors *factors = band->factors;
    const size_t size = factors->size;
    const unsigned rows =
        span.begin < span.end
            ? rows_with_terms(band, span, admitted_rows(factors, band->first, band->count, row))
            : 0;
    for (int64_t r = 0; r < band->count; r++)
        found[r * stride] = rows >> r & 1;
    if (!rows)
        return 0;
    dio_tile tile;
    band->loops->combine(&(dio_combination){factors->y,
                                            {dio_scratch_of(&band->values, 0), -1},
                                            factors->B.indices,
                                            factors->B.entry_count,
                                            span.begin,
                                            span.end,
                                            band->width,
                                            0,
                                            band->width,
                                            &tile});
    for (int64_t r = 0; r < band->count; r++)
        dio_copy_value(sums + r * stride * size, (const char *)&tile + r * size, size);
    return (int)dio_count_bits(rows);
}

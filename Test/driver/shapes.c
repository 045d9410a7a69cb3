/* Drawing sizes, and the pattern and values of an operand. */
#include "driver/driver.h"

#include <stdlib.h>

/* `count` indices spread over a dimension that is too long for some formats or for 32 bits. */
static axis spread_axis(int64_t count, int64_t largest)
{
    static const int bits[] = {7, 10, 16, 24, 31, 32, 33, 40, 60};
    int64_t size = (int64_t)1 << DRAW_FROM(bits);
    size = size < largest ? size : largest;
    if (count == 0 || size < 2 * count)
        return plain_axis(count);

    /* Evenly, so that a stride can find them; at random; or crowded at the far end. */
    const int64_t gap = size / count, style = draw(3);
    int64_t *indices = model_allocate(count, sizeof *indices);
    for (int64_t k = 0; k < count; k++)
        indices[k] = style == 0 ? k * gap : style == 1 ? k * gap + draw(gap) : size - count + k;
    return (axis){size, count, indices};
}

void draw_axes(axis *axes, int count, int64_t largest)
{
    const int64_t scale = draw(100);
    const bool all_same = count > 1 && draw(3) < (theme.aliasing ? 2 : 1) && scale < 94;
    const bool spread = draw(4) == 0;
    const int64_t long_axis = draw(count);
    for (int k = 0; k < count; k++) {
        int64_t length;
        if (scale < 6)
            length = draw(3);
        else if (scale < 35)
            length = draw_between(1, 5);
        else if (scale < 70)
            length = draw_between(1, count == 1 ? 100 : 20);
        else if (scale < 90)
            length = draw_between(10, count == 1 ? 3000 : 80);
        else if (scale < 94 && count > 1)
            length = draw_between(100, count == 2 ? 300 : 170);
        else
            length = k == long_axis ? draw_between(2000, count == 1 ? 60000 : 20000) : 1 + draw(4);

        if (all_same && k > 0)
            axes[k] = axes[0];
        else
            axes[k] = spread && draw(4) ? spread_axis(length, largest) : plain_axis(length);
    }
}

shape matrix_shape(axis rows, axis columns)
{
    return (shape){rows, columns, false};
}

shape vector_shape(axis rows)
{
    return (shape){rows, plain_axis(1), true};
}

shape draw_shape(bool is_vector, int64_t largest)
{
    axis axes[2];
    draw_axes(axes, is_vector ? 1 : 2, largest);
    return is_vector ? vector_shape(axes[0]) : matrix_shape(axes[0], axes[1]);
}

shape transposed_if(bool transpose, shape form)
{
    return transpose ? matrix_shape(form.columns, form.rows) : form;
}

bool is_plain(axis along)
{
    return along.count == along.size;
}

int64_t draw_index(axis along)
{
    if (along.count == 0)
        return 0;
    const int64_t index = along.indices[draw(along.count)];
    return index > 0 && draw(8) == 0 ? index - 1 : index;
}

typedef enum { EMPTY, FULL, FEW, THIN, RANDOM, NEARLY_FULL, BAND, HUB_ROWS, HUB_COLUMNS } pattern;

enum { ALWAYS = 1 << 20 };

/* The chance of an entry in each of `count` lines: a few hubs, short lines, and runs of none. */
static const int64_t *draw_skewed_chances(int64_t count, int64_t length)
{
    int64_t *chances = model_allocate(count, sizeof *chances);
    bool in_gap = draw(2);
    for (int64_t k = 0; k < count; k++) {
        in_gap ^= draw(1 + count / 6) == 0;
        chances[k] = in_gap ? 0 : (int64_t)2 * ALWAYS / (length + 2);
    }
    for (int hub = 0; hub < 3 && count > 0; hub++)
        chances[draw(count)] = ALWAYS - draw(2) * ALWAYS / 4;
    return chances;
}

dense draw_content(type_code type, shape form, bool as_mask)
{
    static const pattern patterns[] = {
        EMPTY,  FULL,   FULL,   FULL,   FULL, FEW,      THIN,        THIN,     RANDOM,     RANDOM,
        RANDOM, RANDOM, RANDOM, RANDOM, BAND, HUB_ROWS, NEARLY_FULL, HUB_ROWS, HUB_COLUMNS};
    const int64_t m = form.rows.count, n = form.columns.count;
    const pattern kind = DRAW_FROM(patterns);
    const int64_t *row_chances = draw_skewed_chances(m, n);
    const int64_t *column_chances = draw_skewed_chances(n, m);
    const int64_t density = draw_between(ALWAYS / 20, 3 * ALWAYS / 4), band = 2 * draw(2);

    /* All the same value, nearly all (so that one term decides a min or an and), or varied. */
    static const int64_t odd_chances[] = {0, 0, ALWAYS / 50, ALWAYS, ALWAYS, ALWAYS, ALWAYS};
    const int64_t odd_chance = DRAW_FROM(odd_chances);
    const value usual = draw_value(type);

    const dense A = dense_new(type, form.rows, form.columns);
    FOR_EACH_PLACE (A, i, j) {
        const int64_t chances[] = {[EMPTY] = 0,
                                   [FULL] = ALWAYS,
                                   [FEW] = 3 * ALWAYS / (m * n + 3),
                                   [THIN] = n == 1 ? ALWAYS / 30 : 6 * ALWAYS / (m + n + 8),
                                   [RANDOM] = density,
                                   [NEARLY_FULL] = ALWAYS - 2 * ALWAYS / (m * n + 4),
                                   [BAND] = llabs(i - j) <= band ? ALWAYS : 0,
                                   [HUB_ROWS] = row_chances[i],
                                   [HUB_COLUMNS] = column_chances[j]};
        if (draw(ALWAYS) >= chances[kind])
            continue;
        if (draw(ALWAYS) >= odd_chance)
            *at(A, i, j) = usual;
        else
            *at(A, i, j) = as_mask && draw(4) == 0 ? integer_value(type, 0) : draw_value(type);
    }
    return A;
}

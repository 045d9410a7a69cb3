/* Any numbers, as the arrays of the standard import and of a secure one. */
#include "harness.h"

#include <stdlib.h>

typedef struct {
    const uint8_t *next, *end;
} source;

/* Mostly small, as sound arrays need, and now and then at a limit. */
static GrB_Index draw(source *input)
{
    static const GrB_Index limits[] = {INT32_MAX,         (GrB_Index)1 << 32, GrB_INDEX_MAX,
                                       GrB_INDEX_MAX + 1, INT64_MAX,          UINT64_MAX};
    const uint8_t byte = input->next < input->end ? *input->next++ : 0;
    return byte < 250 ? byte % 16 : limits[byte - 250];
}

typedef struct {
    GrB_Index *items;
    GrB_Index count, bytes;
} array;

/* The block is exactly as long as it is said to be, so the sanitizer sees any read beyond. */
static array draw_array(source *input)
{
    const GrB_Index count = draw(input) % 16;
    const array drawn = {malloc(count * sizeof(GrB_Index) + !count), count,
                         count * sizeof(GrB_Index)};
    insist(drawn.items, "there is memory for the input");
    for (GrB_Index k = 0; k < count; k++)
        drawn.items[k] = draw(input);
    return drawn;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    source input = {data, data + size};
    const GrB_Index form = draw(&input) % 7, flags = draw(&input);
    const GrB_Index rows = draw(&input), columns = draw(&input), count = draw(&input);
    const bool iso = flags & 1, jumbled = flags & 2;
    array p = draw_array(&input), h = draw_array(&input), i = draw_array(&input),
          x = draw_array(&input);
    void **values = (void **)&x.items;
    GrB_Descriptor secure = NULL;
    GrB_Matrix A = NULL;
    GrB_Info info;
    GrB_Descriptor_new(&secure);
    GrB_set(secure, GxB_SECURE_IMPORT, GxB_IMPORT);

    if (form <= GrB_COO_FORMAT)
        info = GrB_Matrix_import_UINT64(&A, GrB_UINT64, rows, columns, p.items, i.items, x.items,
                                        p.count, i.count, x.count, (GrB_Format)form);
    else if (form == 3)
        info = GxB_Matrix_import_CSR(&A, GrB_UINT64, rows, columns, &p.items, &i.items, values,
                                     p.bytes, i.bytes, x.bytes, iso, jumbled, secure);
    else if (form == 4)
        info = GxB_Matrix_import_HyperCSC(&A, GrB_UINT64, rows, columns, &p.items, &h.items,
                                          &i.items, values, p.bytes, h.bytes, i.bytes, x.bytes, iso,
                                          count, jumbled, secure);
    else if (form == 5)
        info = GxB_Matrix_import_BitmapR(&A, GrB_UINT8, rows, columns, (int8_t **)&p.items, values,
                                         p.bytes, x.bytes, iso, count, secure);
    else
        info = GxB_Matrix_import_FullC(&A, GrB_UINT8, rows, columns, values, x.bytes, iso, secure);

    judge(info, &A);
    GrB_free(&secure);
    free(p.items);
    free(h.items);
    free(i.items);
    free(x.items);
    return 0;
}

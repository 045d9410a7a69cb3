/* Bringing operands to the same bounds, and results to the client's objects. */
#include "spread/blocks.h"

#include "cpu/support/search.h"

GrB_Info dio_twin(dio_object **twin, dio_object *A)
{
    DIO_CHECK(dio_finish(A));
    return dio_object_new_twin(twin, A);
}

GrB_Info dio_spread_new(dio_spread **spread)
{
    *spread = dio_calloc(1, sizeof **spread + (dio_job.size + 1) * sizeof(int64_t));
    DIO_CHECK(dio_allocated(*spread));
    (*spread)->bounds[0] = DIO_NO_BOUNDS;
    return GrB_SUCCESS;
}

/* ---- Operands ---- */

static int64_t row_of_entry(const void *view, int64_t entry)
{
    return dio_row_name(view, dio_row_of(view, entry));
}

static GrB_Info balance(int64_t *bounds, dio_object *T)
{
    DIO_CHECK(dio_finish(T));
    dio_matrix rows = T->stored;
    dio_view view;
    if (dio_object_columns(T) == 1 || dio_is_alone()) {
        dio_cut_evenly(bounds, dio_object_rows(T));
        return GrB_SUCCESS;
    }
    rows.indices = rows.values = NULL; /* They stay on the GPU, if that is where they are. */
    DIO_CHECK(dio_view_read(&view, &rows, DIO_HOST));
    return dio_cut_by_entries(bounds, rows.row_count, rows.entry_count, row_of_entry, &view);
}

GrB_Info dio_collect_block(dio_object **block, dio_object **T, int64_t *bounds)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t row_count = dio_object_rows(*T);
    const dio_operator either = dio_copying_operator(DIO_SECOND, (*T)->stored.type);
    dio_object *piece = NULL;
    if (*bounds == DIO_NO_BOUNDS)
        DIO_TRY(balance(bounds, *T));
    if (dio_is_alone())
        return dio_twin(block, *T);
    DIO_TRY(dio_sum_by_owner(&piece, T, bounds, &either));
    DIO_TRY(dio_block_of_piece(block, piece, bounds, row_count));

cleanup:
    dio_object_free(piece);
    return info;
}

GrB_Info dio_align(dio_object **block, dio_object *A, bool transposed, int64_t *bounds)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_size size = dio_size_of(A, transposed);
    dio_object *T = NULL;
    if (!A->spread) {
        if (*bounds == DIO_NO_BOUNDS)
            dio_cut_evenly(bounds, size.rows);
        DIO_TRY(dio_take_piece(&T, A, transposed, bounds, dio_job.rank));
        DIO_TRY(dio_block_of_piece(block, T, bounds, size.rows));
    } else if (!transposed && !memcmp(bounds, A->spread->bounds, dio_job.size * sizeof *bounds)) {
        DIO_TRY(dio_twin(block, dio_local(A)));
    } else {
        DIO_TRY(dio_new_local(&T, A->stored.type, size));
        DIO_TRY(
            dio_copy_matrix(&(dio_call){"align", T, .A = dio_local(A), .transpose_A = transposed}));
        DIO_TRY(dio_collect_block(block, &T, bounds));
    }

cleanup:
    dio_object_free(T);
    return info;
}

/* ---- Results ---- */

GrB_Info dio_commit_whole(dio_object *C, dio_object *content, GrB_Info info)
{
    info = dio_conclude(info == GrB_SUCCESS ? dio_finish(content) : info, 0);
    if (info == GrB_SUCCESS)
        dio_object_replace(C, &content->stored, content->by_column);
    dio_object_free(content);
    return info;
}

static GrB_Info gather_column(dio_object **whole, dio_object *C, const dio_spread *content)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *piece = NULL;
    DIO_TRY(dio_twin(whole, C));
    DIO_TRY(dio_take_piece(&piece, content->block, false, content->bounds, dio_job.rank));
    DIO_TRY(dio_gather(*whole, piece, content->bounds));

cleanup:
    dio_object_free(piece);
    return info;
}

/* Makes C spread, and hands back the content that it had. */
static GrB_Info swap_content(dio_object *C, dio_spread **content, GrB_Info info)
{
    dio_matrix nothing = {0};
    if (info == GrB_SUCCESS) {
        nothing = dio_matrix_shape(C->stored.type, C->stored.row_count, C->stored.column_count);
        info = dio_finish((*content)->block);
    }
    info = info == GrB_SUCCESS ? dio_matrix_make_empty(&nothing) : info;
    DIO_TRY(dio_conclude(info, info == GrB_SUCCESS ? (*content)->block->stored.entry_count : 0));

    dio_spread *former = C->spread;
    dio_object_replace(C, &nothing, C->by_column);
    C->handle.kind = DIO_SPREAD;
    C->spread = *content;
    C->spread->entry_count = dio_sum_of_words(0);
    *content = former;

cleanup:
    dio_matrix_release(&nothing);
    return info;
}

GrB_Info dio_commit_spread(dio_object *C, dio_spread *content, GrB_Info info)
{
    if (info == GrB_SUCCESS)
        for (int r = 0; r <= dio_job.size; r++)
            content->bounds[r] = dio_first_row(content->bounds, r, dio_object_rows(C));
    if (info == GrB_SUCCESS && dio_object_columns(C) == 1) {
        dio_object *whole = NULL;
        info = gather_column(&whole, C, content);
        info = dio_commit_whole(C, whole, info);
    } else {
        info = swap_content(C, &content, info);
    }
    if (content)
        dio_object_free(content->block);
    dio_free(content);
    return info;
}

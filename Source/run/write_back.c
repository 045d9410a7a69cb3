/* C<mask> = accumulator(C, T), for every operation and both back ends. */
#include "run/write_back.h"

#include "core/trace.h"

static GrB_Info restrict_once(const dio_backend *backend, dio_matrix *T, const dio_write *how)
{
    return how->masked ? GrB_SUCCESS : dio_step_restrict(backend, T, how->mask);
}

/* Nothing of the old C survives. */
static GrB_Info overwrite(const dio_backend *backend, dio_matrix *C, dio_matrix *T,
                          const dio_write *how)
{
    DIO_CHECK(restrict_once(backend, T, how));
    DIO_CHECK(dio_step_cast(backend, T, C->type));
    dio_matrix_move(C, T);
    return GrB_SUCCESS;
}

/* Makes a new C from the old one and T. */
static GrB_Info merge(const dio_backend *backend, dio_matrix *C, dio_matrix *T,
                      const dio_write *how)
{
    const bool deletes = !how->accumulator && T->format != DIO_FULL;
    DIO_CHECK(restrict_once(backend, T, how));
    if (how->accumulator)
        return dio_step_unite(backend, C, C->type, T, (dio_function){.op = how->accumulator}, NULL);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix kept = dio_matrix_share(C);
    if (deletes)
        DIO_TRY(dio_step_restrict(backend, &kept, dio_mask_opposite(how->mask)));
    DIO_TRY(dio_step_overlay(backend, &kept, T));
cleanup:
    return dio_step_end(C, &kept, info);
}

/* Whether an iso C would have its one value everywhere after the write too. */
static GrB_Info stays_iso(bool *stays, const dio_matrix *C, const dio_matrix *T,
                          const dio_operator *accumulator)
{
    *stays = T->entry_count == 0;
    if (*stays || !T->iso)
        return GrB_SUCCESS;
    GrB_Info info = GrB_SUCCESS;
    dio_matrix lone = dio_matrix_shape(C->type, 1, 1), sum = lone;
    DIO_TRY(dio_matrix_make_iso(&lone, dio_iso_value(T)));
    if (accumulator)
        DIO_TRY(dio_settle_iso(&sum, (dio_function){.op = accumulator}, C, T));
    const void *value = dio_iso_value(C).bytes;
    *stays = dio_iso_value_is(&lone, value) && (!accumulator || dio_iso_value_is(&sum, value));
cleanup:
    dio_matrix_release(&lone);
    dio_matrix_release(&sum);
    return info;
}

/* The compressed operand outside whose entries nothing changes, if there is one. */
static const dio_matrix *driver_of(const dio_matrix *T, const dio_write *how)
{
    const dio_matrix *M = dio_mask_drives(how->mask) ? how->mask.matrix : NULL;
    if (how->accumulator && !dio_is_dense(T) && (!M || T->entry_count <= M->entry_count))
        return T;
    return M;
}

/* Changes a dense C where it lies, at the cost of the driver's entries if there is one. */
static GrB_Info update(const dio_backend *backend, dio_matrix *C, dio_matrix *T, dio_write how)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix M = {0};
    const dio_matrix *driver = driver_of(T, &how);
    if (!driver) {
        DIO_TRY(dio_step_densify(backend, T));
        if (how.mask.matrix) {
            M = dio_matrix_share(how.mask.matrix);
            DIO_TRY(dio_step_densify(backend, &M));
            how.mask.matrix = &M;
        }
    }
    if (C->iso) {
        bool stays;
        DIO_TRY(stays_iso(&stays, C, T, how.accumulator));
        if (stays && C->format == DIO_FULL && (how.accumulator || T->format == DIO_FULL))
            goto cleanup;
        if (!stays)
            DIO_TRY(dio_step_expand(backend, C));
    }
    if (C->format == DIO_FULL && !how.accumulator && T->format != DIO_FULL)
        DIO_TRY(dio_step_convert(backend, C, DIO_BITMAP));
    DIO_TRACE("in place");
    DIO_TRY(
        backend->update(backend, C, how.mask, (dio_function){.op = how.accumulator}, T, driver));
cleanup:
    dio_matrix_release(&M);
    return info;
}

static GrB_Info write_keeping(const dio_backend *backend, dio_matrix *C, dio_matrix *T,
                              dio_write how)
{
    /* C<C> = T leaves nothing of the old C either, so an iso T gives an iso C. */
    const dio_matrix *M = how.mask.matrix;
    const bool structural = M && M->iso && !how.mask.complemented;
    if (C->entry_count == 0 || (structural && !how.accumulator && dio_same_structure(M, C)))
        return overwrite(backend, C, T, &how);

    /* C<T> = T, as searches record what they reach, deletes nothing and needs no mask. */
    if (structural && dio_same_structure(M, T))
        how.overlays = how.masked = true;
    const dio_operator second = dio_copying_operator(DIO_SECOND, C->type);
    if (how.overlays && !how.accumulator)
        how.accumulator = &second;
    if (how.accumulator && T->entry_count == 0)
        return GrB_SUCCESS;
    if (how.accumulator && how.masked)
        how.mask = (dio_mask){0};

    /* Values that would have to be copied first are better computed in one pass. */
    const bool copies_first = C->iso || C->values->references > 1;
    const bool sweeps = dio_admits_all(how.mask) && dio_is_dense(T);
    if (how.in_place && dio_is_dense(C) && !(sweeps && copies_first))
        return update(backend, C, T, how);
    return merge(backend, C, T, &how);
}

GrB_Info dio_write_back(const dio_backend *backend, dio_matrix *C, dio_matrix *T, dio_write how)
{
    if (dio_admits_nothing(how.mask))
        return dio_step_restrict(backend, C, how.kept);
    const bool replaces =
        how.kept.matrix == how.mask.matrix && how.kept.complemented == how.mask.complemented;
    if (!how.accumulator && !how.overlays && (replaces || dio_admits_all(how.mask)))
        return overwrite(backend, C, T, &how);
    if (dio_admits_all(how.kept))
        return write_keeping(backend, C, T, how);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix kept = dio_matrix_share(C);
    DIO_TRY(dio_step_restrict(backend, &kept, how.kept));
    DIO_TRY(write_keeping(backend, &kept, T, how));
cleanup:
    return dio_step_end(C, &kept, info);
}

/* Steps that compute entry by entry. */
#include "run/steps/steps.h"

#include "core/memory.h"

static const dio_value no_value;

/* A matrix with no arrays but the iso value, which is cast to `type`. Left zeroed for a null type.
 */
static GrB_Info hold(dio_matrix *holder, const dio_type *type, dio_value value)
{
    if (!type)
        return GrB_SUCCESS;
    *holder = dio_matrix_shape(type, 1, 1);
    return dio_matrix_make_iso(holder, value);
}

static dio_matrix shape_of(const dio_matrix *A, const dio_type *type)
{
    return dio_matrix_shape(type, A->row_count, A->column_count);
}

dio_matrix dio_as_read(const dio_matrix *A, const dio_type *read)
{
    return read ? *A : dio_matrix_pattern(A);
}

GrB_Info dio_settle_iso(dio_matrix *T, dio_function f, const dio_matrix *A, const dio_matrix *B)
{
    const bool reads_A = dio_function_x(f), reads_B = dio_function_y(f);
    if (f.op->reads_positions || (reads_A && !A->iso) || (reads_B && !B->iso))
        return GrB_SUCCESS;
    DIO_CHECK(dio_buffer_new(&T->values, DIO_HOST, 1, T->type->size));
    T->iso = true;
    dio_function_once(f, dio_buffer_data(T->values, DIO_HOST), T->type,
                      reads_A ? dio_iso_value(A) : no_value, reads_B ? dio_iso_value(B) : no_value,
                      0, 0);
    return GrB_SUCCESS;
}

/* Whether f hands back its x, with no cast on the way to `type`. */
static bool copies_x(dio_function f, const dio_matrix *A, const dio_type *type)
{
    const dio_opcode opcode = f.op->opcode;
    const bool copies = f.swapped ? opcode == DIO_SECOND || opcode == DIO_ANY
                                  : opcode == DIO_FIRST || opcode == DIO_IDENTITY;
    return copies && A->type == type && f.op->z_type == type;
}

GrB_Info dio_step_map(const dio_backend *backend, dio_matrix *A, const dio_type *type,
                      dio_function f, dio_value y)
{
    if (copies_x(f, A, type))
        return GrB_SUCCESS;
    if (A->entry_count == 0)
        return dio_step_clear(A, type, A->row_count, A->column_count);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = shape_of(A, type), Y = {0};
    DIO_TRY(hold(&Y, dio_function_y(f), y));
    DIO_TRY(dio_settle_iso(&T, f, A, &Y));
    if (T.iso) {
        dio_matrix_share_structure(&T, A);
    } else {
        const dio_matrix X = dio_as_read(A, dio_function_x(f));
        DIO_TRY(backend->apply(backend, &T, &X, f, dio_iso_value(&Y).bytes));
    }
cleanup:
    dio_matrix_release(&Y);
    return dio_step_end(A, &T, info);
}

static bool is_integer(const dio_type *type)
{
    return type->code >= DIO_INT8 && type->code <= DIO_UINT64;
}

GrB_Info dio_step_cast(const dio_backend *backend, dio_matrix *A, const dio_type *type)
{
    if (A->type->size == type->size && is_integer(A->type) && is_integer(type))
        A->type = type; /* the bits are the same */
    if (A->type == type)
        return GrB_SUCCESS;
    const dio_operator identity = dio_copying_operator(DIO_IDENTITY, type);
    return dio_step_map(backend, A, type, (dio_function){.op = &identity}, no_value);
}

GrB_Info dio_step_expand(const dio_backend *backend, dio_matrix *A)
{
    if (!A->iso)
        return GrB_SUCCESS;
    dio_matrix T = shape_of(A, A->type);
    if (A->entry_count == 0) {
        dio_matrix_share_structure(&T, A);
        return dio_step_end(A, &T, dio_matrix_allocate_values(&T, backend->side));
    }
    const dio_operator identity = dio_copying_operator(DIO_IDENTITY, A->type);
    return dio_step_end(A, &T,
                        backend->apply(backend, &T, A, (dio_function){.op = &identity}, NULL));
}

void dio_step_pattern(dio_matrix *A)
{
    dio_buffer_release(A->values);
    *A = dio_matrix_pattern(A);
    dio_buffer_share(A->values);
}

GrB_Info dio_step_select_admitted(const dio_backend *backend, dio_matrix *A, dio_function keep,
                                  dio_value y, dio_mask mask)
{
    if (A->entry_count == 0)
        return GrB_SUCCESS;
    GrB_Info info = GrB_SUCCESS;
    dio_matrix Y = {0}, verdict = shape_of(A, &dio_types[DIO_BOOL]);
    DIO_TRY(hold(&Y, dio_function_y(keep), y));
    DIO_TRY(dio_settle_iso(&verdict, keep, A, &Y));
    if (!verdict.iso)
        info = dio_select_by_kernel(backend, A, keep, dio_iso_value(&Y).bytes, mask);
    else if (dio_iso_value_is(&verdict, &(bool){false}))
        info = dio_step_clear(A, A->type, A->row_count, A->column_count);
    else
        info = dio_step_restrict(backend, A, mask);
cleanup:
    dio_matrix_release(&verdict);
    dio_matrix_release(&Y);
    return info;
}

/* A itself, but full if it is a bitmap with every entry. Holds no shares. */
static dio_matrix as_full_as_possible(const dio_matrix *A)
{
    dio_matrix view = *A;
    if (A->format == DIO_BITMAP && A->entry_count == dio_place_count(A)) {
        view.format = DIO_FULL;
        view.present = NULL;
    }
    return view;
}

/* Whether B acts on A as a constant would: it has an entry wherever A has, and one value to read.
 */
static bool acts_as_constant(const dio_matrix *B, const dio_matrix *A, const dio_type *read)
{
    return (B->format == DIO_FULL || dio_same_structure(A, B)) && (B->iso || !read);
}

GrB_Info dio_step_intersect(const dio_backend *backend, dio_matrix *A, const dio_type *type,
                            const dio_matrix *B, dio_function f)
{
    if (A->entry_count == 0 || B->entry_count == 0)
        return dio_step_clear(A, type, A->row_count, A->column_count);
    if (!f.op->reads_positions && acts_as_constant(B, A, dio_function_y(f)))
        return dio_step_map(backend, A, type, f, dio_iso_value(B));
    if (!f.op->reads_positions && acts_as_constant(A, B, dio_function_x(f))) {
        dio_matrix T = dio_matrix_share(B);
        f.swapped = !f.swapped;
        return dio_step_end(A, &T, dio_step_map(backend, &T, type, f, dio_iso_value(A)));
    }

    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = shape_of(A, type);
    const dio_matrix left = as_full_as_possible(A), right = as_full_as_possible(B);
    const dio_matrix X = dio_as_read(&left, dio_function_x(f));
    const dio_matrix Y = dio_as_read(&right, dio_function_y(f));
    if (X.format == DIO_FULL && dio_is_dense(B) && copies_x(f, A, type)) {
        /* The values already lie at their places, so a bitmap mask costs nothing. */
        T.iso = A->iso;
        T.values = dio_buffer_share(A->values);
        dio_matrix_share_structure(&T, B);
        goto cleanup;
    }
    DIO_TRY(dio_settle_iso(&T, f, A, B));
    DIO_TRY(backend->intersect(backend, &T, &X, &Y, f));
cleanup:
    return dio_step_end(A, &T, info);
}

/* What a union makes of A's entries where the other operand has none. */
static GrB_Info map_lone(const dio_backend *backend, dio_matrix *A, const dio_type *type,
                         dio_function f, const dio_value *fill)
{
    return fill ? dio_step_map(backend, A, type, f, *fill) : dio_step_cast(backend, A, type);
}

/* Keeps T iso only if the lone entries of A would have its value too. */
static GrB_Info confirm_iso(dio_matrix *T, const dio_matrix *A, const dio_matrix *other,
                            dio_function f, const dio_value *fill)
{
    if (!T->iso || other->format == DIO_FULL)
        return GrB_SUCCESS;
    bool same = false;
    if (A->iso) { /* so no kernel runs */
        dio_matrix lone = dio_matrix_share(A);
        const GrB_Info info = map_lone(&dio_cpu_backend, &lone, T->type, f, fill);
        same = info == GrB_SUCCESS && dio_iso_value_is(T, dio_iso_value(&lone).bytes);
        dio_matrix_release(&lone);
        DIO_CHECK(info);
    }
    if (!same) {
        dio_buffer_release(T->values);
        T->values = NULL;
        T->iso = false;
    }
    return GrB_SUCCESS;
}

static GrB_Info unite_by_kernel(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                                const dio_matrix *B, dio_function f, const dio_value *fills)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix left = dio_matrix_share(A), right = dio_matrix_share(B), X = {0}, Y = {0};
    if (dio_is_dense(A) || dio_is_dense(B)) {
        DIO_TRY(dio_step_densify(backend, &left));
        DIO_TRY(dio_step_densify(backend, &right));
    }
    if (fills) {
        DIO_TRY(hold(&X, dio_function_x(f), fills[0]));
        DIO_TRY(hold(&Y, dio_function_y(f), fills[1]));
    }
    const void *const cast_fills[] = {dio_iso_value(&X).bytes, dio_iso_value(&Y).bytes};
    DIO_TRY(backend->unite(backend, T, &left, &right, f, fills ? cast_fills : NULL));
cleanup:
    dio_matrix_release(&left);
    dio_matrix_release(&right);
    dio_matrix_release(&X);
    dio_matrix_release(&Y);
    return info;
}

/* Whether a union is a copy of `dense` that changes only at the entries of `other`. */
static bool absorbs(const dio_matrix *dense, const dio_matrix *other, const dio_type *type)
{
    return dio_is_dense(dense) && !dio_is_dense(other) && !dense->iso && dense->type == type;
}

GrB_Info dio_step_unite(const dio_backend *backend, dio_matrix *A, const dio_type *type,
                        const dio_matrix *B, dio_function f, const dio_value *fills)
{
    const dio_function swapped = {f.op, !f.swapped, f.transposed};
    const dio_value *A_fill = fills, *B_fill = fills ? fills + 1 : NULL;
    if (B->entry_count == 0)
        return map_lone(backend, A, type, f, B_fill);
    if (A->entry_count == 0) {
        dio_matrix T = dio_matrix_share(B);
        return dio_step_end(A, &T, map_lone(backend, &T, type, swapped, A_fill));
    }
    if (dio_same_structure(A, B))
        return dio_step_intersect(backend, A, type, B, f);
    if (!fills && !f.op->reads_positions && (absorbs(A, B, type) || absorbs(B, A, type))) {
        const bool first = dio_is_dense(A);
        const dio_matrix *other = first ? B : A;
        dio_matrix sum = dio_matrix_share(first ? A : B);
        return dio_step_end(
            A, &sum,
            backend->update(backend, &sum, (dio_mask){0}, first ? f : swapped, other, other));
    }

    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = shape_of(A, type);
    DIO_TRY(dio_settle_iso(&T, f, A, B));
    DIO_TRY(confirm_iso(&T, A, B, f, B_fill));
    DIO_TRY(confirm_iso(&T, B, A, swapped, A_fill));
    if (T.iso && (A->format == DIO_FULL || B->format == DIO_FULL))
        DIO_TRY(dio_matrix_allocate_dense(&T, DIO_HOST, DIO_FULL));
    else
        DIO_TRY(unite_by_kernel(backend, &T, A, B, f, fills));
cleanup:
    return dio_step_end(A, &T, info);
}

GrB_Info dio_step_overlay(const dio_backend *backend, dio_matrix *A, const dio_matrix *B)
{
    const dio_operator second = dio_copying_operator(DIO_SECOND, A->type);
    return dio_step_unite(backend, A, A->type, B, (dio_function){.op = &second}, NULL);
}

GrB_Info dio_sum_copies(void *sum, const dio_monoid *add, int64_t count)
{
    if (dio_monoid_is_idempotent(add))
        return GrB_SUCCESS;
    const size_t size = add->op->z_type->size;
    char *scratch = dio_malloc(2, size);
    DIO_CHECK(dio_allocated(scratch));
    char *one = memcpy(scratch, sum, size), *twin = scratch + size;
    /* Doubling, along the bits of the count from its highest. */
    for (int bit = dio_bits_below(count + 1) - 2; bit >= 0; bit--) {
        add->fold(add, sum, memcpy(twin, sum, size), 1);
        if (count >> bit & 1)
            add->fold(add, sum, one, 1);
    }
    dio_free(scratch);
    return GrB_SUCCESS;
}

/* Cases of the calls that name entries one by one: build, and reading and writing elements. */
#include "driver/driver.h"

#include <inttypes.h>

typedef enum { NO_DUPLICATES, COMBINED, LAST_WINS, ONE_VALUE } build_kind;

/* Positions in the model's array, with repeats unless there must be none; in order or not. */
static int64_t *draw_positions(int64_t *count, dense pattern, bool repeats)
{
    const int64_t copies = repeats ? draw_between(1, 4) : 1, hub_copies = repeats ? draw(3000) : 0;
    int64_t *positions =
        model_allocate(copies * entry_count(pattern) + hub_copies, sizeof *positions);
    *count = 0;
    for (int64_t k = 0; k < pattern.rows.count * pattern.columns.count; k++) {
        if (pattern.values[k].type == ABSENT)
            continue;
        const bool is_hub = *count == 0 && draw(10) == 0;
        for (int64_t left = 1 + draw(copies) + (is_hub ? hub_copies : 0); left > 0; left--)
            positions[(*count)++] = k;
    }
    if (draw(4))
        shuffle(positions, *count);
    return positions;
}

void case_build(void)
{
    static const build_kind kinds[] = {NO_DUPLICATES, COMBINED,  COMBINED,
                                       COMBINED,      LAST_WINS, ONE_VALUE};
    const build_kind kind = PICK_FROM(kinds);
    function combine = {0};
    if (kind == COMBINED)
        do
            combine = pick_function(ACCUMULATOR, "duplicates");
        while (result_type(combine) != combine.type);
    const type_code type = pick_type();
    const shape form = draw_shape(draw(3) == 0, LARGEST_SIZE);
    operand *C = empty_operand("C", pick_type(), form);

    int64_t count = 0;
    const int64_t *positions =
        draw_positions(&count, draw_content(type, form, false), kind != NO_DUPLICATES);
    const value common = draw_value(type);
    const dense T = dense_new(kind == COMBINED ? combine.type : type, form.rows, form.columns);
    tuples list = tuples_new(type, count);
    say("\n  kind %d, %" PRId64 " tuples of %s:", kind, count, type_name(type));
    for (int64_t k = 0; k < count; k++) {
        const value x = kind == ONE_VALUE ? common : draw_value(type);
        const place where =
            place_of(T, positions[k] / T.columns.count, positions[k] % T.columns.count);
        value *sum = &T.values[positions[k]];
        *sum =
            kind == COMBINED && sum->type != ABSENT ? evaluate(combine, *sum, x) : cast(T.type, x);
        append_tuple(&list, where, x);
        if (count <= 20) {
            say(" (%" PRId64 ",%" PRId64 ")=", where.i, where.j);
            say_value(x);
        }
    }

    GrB_Scalar one_value = scalar_holding(common, type)->scalar;
    if (kind == ONE_VALUE)
        CALL(build_iso_from(C, list, one_value));
    else
        CALL(build_from(C, list, kind == LAST_WINS ? GxB_IGNORE_DUP : binary_handle(combine)));
    C->content = model_cast(C->content.type, T);
}

static void read_element(const operand *A, int64_t i, int64_t j, type_code type)
{
    const place where = place_of(A->content, i, j);
    operand *s = scalar_holding((value){0}, type);
    if (A->vector)
        CALL(GrB_Vector_extractElement_Scalar(s->scalar, A->vector, where.i));
    else
        CALL(GrB_Matrix_extractElement_Scalar(s->scalar, A->matrix, where.i, where.j));
    *s->content.values = cast(type, *at(A->content, i, j));
    check_value(A->name, where, *s->content.values, scalar_content(s->scalar, type));
}

static void accumulate_element(operand *A, int64_t i, int64_t j, function accumulator, value x)
{
    const GrB_Index row = A->content.rows.indices[i], column = A->content.columns.indices[j];
    GrB_Scalar s = scalar_holding(x, x.type)->scalar;
    if (A->vector)
        CALL(GrB_Vector_assign_Scalar(A->vector, NULL, binary_handle(accumulator), s, &row, 1,
                                      NULL));
    else
        CALL(GrB_Matrix_assign_Scalar(A->matrix, NULL, binary_handle(accumulator), s, &row, 1,
                                      &column, 1, NULL));
    value *c = at(A->content, i, j);
    *c = cast(A->content.type, c->type == ABSENT ? x : evaluate(accumulator, *c, x));
}

/* Makes the whole of A needed, on whichever side runs the call. */
static void apply_in_place(operand *A)
{
    const function f = {is_user(theme.type) ? OP_TRIPLE_TURN : OP_AINV, A->content.type};
    if (A->vector)
        CALL(GrB_Vector_apply(A->vector, NULL, NULL, unary_handle(f), A->vector, NULL));
    else
        CALL(GrB_Matrix_apply(A->matrix, NULL, NULL, unary_handle(f), A->matrix, NULL));
    A->content = model_apply(f, A->content, (value){.type = f.type});
}

typedef enum { SET, REMOVE, READ, ACCUMULATE, COUNT, WAIT, APPLY, DUPLICATE, BURST, CLEAR } step;

static void take_step(step next, operand *A, int64_t i, int64_t j, function accumulator, value x)
{
    const place where = place_of(A->content, i, j);
    GrB_Scalar s = next == SET ? scalar_holding(x, x.type)->scalar : NULL;
    switch (next) {
    case SET:
        CALL(set_element(A, where, s));
        *at(A->content, i, j) = cast(A->content.type, x);
        break;
    case REMOVE:
        CALL(remove_element(A, where));
        *at(A->content, i, j) = (value){0};
        break;
    case READ:
        read_element(A, i, j, x.type);
        break;
    case ACCUMULATE:
        accumulate_element(A, i, j, accumulator, x);
        break;
    case COUNT:
        check_entry_count(A);
        break;
    case WAIT:
        CALL(wait_for(A));
        break;
    case APPLY:
        apply_in_place(A);
        break;
    case DUPLICATE:
        keep_duplicate(A);
        break;
    case BURST:
        edit_entries(A, draw_between(1, 500));
        break;
    case CLEAR:
        CALL(A->vector ? GrB_Vector_clear(A->vector) : GrB_Matrix_clear(A->matrix));
        A->content = dense_new(A->content.type, A->content.rows, A->content.columns);
    }
}

/* A run of small changes and reads, most of them to the same few places. */
void case_elements(void)
{
    static const char *const names[] = {"set",  "remove", "read",      "accumulate", "count",
                                        "wait", "negate", "duplicate", "burst",      "clear"};
    const type_code type = pick_type();
    function accumulators[2] = {{0}};
    for (int k = 0; k < 2; k++)
        do /* choices would multiply from step to step */
            accumulators[k] = pick_function(ACCUMULATOR, k ? "second accumulator" : "accumulator");
        while (accumulators[k].code == OP_ANY);
    const shape form = draw_shape(draw(2), LARGEST_SIZE);
    operand *A = draw_operand("A", pick_type(), form);
    if (form.rows.count == 0 || form.columns.count == 0)
        return;

    int64_t i = 0, j = 0;
    for (int64_t k = 0, steps = draw_between(1, 30); k < steps; k++) {
        if (draw(2)) {
            i = draw(draw(2) && form.rows.count > 2 ? 2 : form.rows.count);
            j = draw(draw(2) ? 1 : form.columns.count);
        }
        const step next =
            (step)(draw(5) ? draw(COUNT) : draw_between(COUNT, draw(4) ? BURST : CLEAR));
        const int which = draw(5) == 0;
        const value x = draw_value(type);
        say("%s%s", k % 4 ? "; " : "\n  ", names[next]);
        if (next < COUNT)
            say(" (%" PRId64 ",%" PRId64 ")", form.rows.indices[i], form.columns.indices[j]);
        if (next == SET || next == ACCUMULATE) {
            say(" %s", next == ACCUMULATE && which ? "by the second " : "");
            say_value(x);
        }
        take_step(next, A, i, j, accumulators[which], x);
    }
}

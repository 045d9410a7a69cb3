/* The folds of monoids, against their operators taken one value at a time. */
#include "algebra/monoid.h"
#include "support/support.h"

LIBRARY_SUITE(folds);

enum { COUNT = 9000, PLACES = 7, WIDEST = 16 };

static GxB_FC64_t room[COUNT];

/* Sums and products of these are exact, in any order. */
static const char *values_for(const dio_monoid *monoid)
{
    for (int k = 0; k < COUNT; k++) {
        const int32_t value =
            monoid->op->opcode == DIO_TIMES ? (k % 997 == 5 ? 3 : 1) : k * 7919 % 101;
        const dio_type *type = monoid->op->z_type;
        dio_cast((char *)room + k * type->size, type, &value, GrB_INT32, 1);
    }
    return (const char *)room;
}

/* Whether *sum is the identity plus every step-th value from `first` up to `last`. */
static bool is_sum(const dio_monoid *monoid, const void *sum, int first, int last, int step)
{
    const dio_operator *op = monoid->op;
    GxB_FC64_t want = 0;
    memcpy(&want, monoid->identity, op->z_type->size);
    for (int k = first; k < last; k += step)
        op->loop(op, &(dio_batch){.count = 1,
                                  .z = &want,
                                  .x = &want,
                                  .y = (const char *)room + k * op->z_type->size});
    return memcmp(sum, (const char *)&want, op->z_type->size) == 0;
}

static void check_folds(const dio_monoid *monoid)
{
    static const int32_t starts[PLACES + 1] = {0, 1, 4, 20, 51, 179, 500, COUNT};
    static int64_t places[COUNT];
    const char *values = values_for(monoid), *name = dio_operator_name(monoid->op);
    const size_t size = monoid->op->z_type->size;
    _Alignas(WIDEST) char sums[PLACES * WIDEST];

    for (int s = 0; s <= PLACES; s++) {
        monoid->fold(monoid, memcpy(sums, monoid->identity, size), values, starts[s]);
        cr_assert(is_sum(monoid, sums, 0, starts[s], 1), "%s, %d values", name, starts[s]);
    }

    monoid->fold_segments(monoid, sums, values, starts, PLACES);
    for (int s = 0; s < PLACES; s++) {
        cr_assert(is_sum(monoid, sums + s * size, starts[s], starts[s + 1], 1), "%s, segment %d",
                  name, s);
        memcpy(sums + s * size, monoid->identity, size);
    }

    for (int k = 0; k < COUNT; k++)
        places[k] = k % PLACES;
    monoid->fold_scattered(monoid, sums, places, values, COUNT);
    for (int s = 0; s < PLACES; s++)
        cr_assert(is_sum(monoid, sums + s * size, s, COUNT, PLACES), "%s, place %d", name, s);

    /* Wide enough for columns by the line, by four and alone. */
    enum { WIDTH = 64 + 4 + 3, ROWS = 5 };
    _Alignas(WIDEST) char columns[WIDTH * WIDEST];
    monoid->fold_rows(monoid, memcpy(columns, values, WIDTH * size), values + WIDTH * size,
                      ROWS - 1, WIDTH);
    for (int c = 0; c < WIDTH; c++)
        cr_assert(is_sum(monoid, columns + c * size, c, ROWS * WIDTH, WIDTH), "%s, column %d", name,
                  c);
}

Test(folds, of_every_built_in_monoid)
{
    int count = 0;
    for (int opcode = DIO_MIN; opcode <= DIO_BXNOR; opcode++) {
        for (int type = 0; type < DIO_USER_TYPE; type++) {
            if (dio_monoids[opcode][type].op) {
                check_folds(&dio_monoids[opcode][type]);
                count++;
            }
        }
    }
    EQUAL(count, 80);
}

Test(folds, any_gives_one_of_the_values)
{
    const int32_t values[] = {4, 5, 6};
    int32_t sum = 0;
    GxB_ANY_INT32_MONOID->fold(GxB_ANY_INT32_MONOID, &sum, values, 3);
    cr_assert(sum >= 4 && sum <= 6);
}

static int additions;

/* Wrong if z is x. */
static void clear_then_add(void *z, const void *x, const void *y)
{
    *(int32_t *)z = 0;
    *(int32_t *)z += *(const int32_t *)x + *(const int32_t *)y;
    additions++;
}

Test(folds, of_a_user_monoid_stop_at_its_terminal_value)
{
    GrB_BinaryOp op = NULL;
    OK(GrB_BinaryOp_new(&op, clear_then_add, GrB_INT32, GrB_INT32, GrB_INT32));
    const dio_monoid endless = dio_monoid_on(op, &(int32_t){0}, NULL);
    check_folds(&endless);

    const dio_monoid monoid = dio_monoid_on(op, &(int32_t){0}, &(int32_t){3});
    int32_t sum = 0;
    additions = 0;
    monoid.fold(&monoid, &sum, (int32_t[]){1, 2, 3, 4}, 4);
    EQUAL(sum, 3);
    EQUAL(additions, 2);
    OK(GrB_free(&op));
}

Test(folds, a_monoid_on_a_built_in_operator_is_the_built_in_one_if_its_identity_is)
{
    const dio_monoid same = dio_monoid_on(GrB_PLUS_BOOL, &(bool){false}, NULL);
    cr_assert_eq(same.serial, GrB_LOR_MONOID_BOOL->serial);
    cr_assert(dio_monoid_is_terminal(&same, &(bool){true}));
    cr_assert(dio_monoid_is_idempotent(&same));

    const dio_monoid other = dio_monoid_on(GrB_MAX_INT8, &(int8_t){0}, NULL);
    cr_assert_neq(other.serial, GrB_MAX_MONOID_INT8->serial);
    cr_assert(other.fold == GrB_MAX_MONOID_INT8->fold);

    cr_assert_null(dio_monoid_of(GrB_EQ_INT32));
    cr_assert_null(dio_monoid_of(GxB_LOR_INT32));
    cr_assert_null(dio_monoid_of(GxB_IGNORE_DUP));
}

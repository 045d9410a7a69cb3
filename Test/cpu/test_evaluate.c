/* Values too large for a batch on the stack. */
#include "support/support.h"

LIBRARY_SUITE(cpu_evaluate);

enum { LENGTH = 600, WORDS = 1100 };

typedef struct {
    int32_t words[WORDS];
} block;

static void add_blocks(void *z, const void *x, const void *y)
{
    for (int k = 0; k < WORDS; k++)
        ((block *)z)->words[k] = ((const block *)x)->words[k] + ((const block *)y)->words[k];
}

/* Holds i in the first word and 1 in the last, at every `step`-th i. */
static GrB_Vector every(GrB_Type type, int step, int format)
{
    GrB_Vector v;
    OK(GrB_Vector_new(&v, type, LENGTH));
    OK(GrB_Vector_set_INT32(v, format, (int)GxB_SPARSITY_CONTROL));
    for (int i = 0; i < LENGTH; i += step)
        OK(GrB_Vector_setElement_UDT(v, &(block){.words = {[0] = i, [WORDS - 1] = 1}}, i));
    return v;
}

Test(cpu_evaluate, each_thread_has_room_for_a_large_type)
{
    GrB_Type type;
    GrB_BinaryOp plus;
    GrB_Monoid sum;
    OK(GrB_Global_set_INT32(GrB_GLOBAL, 3, (int)GxB_NTHREADS));
    OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 1));
    OK(GrB_Type_new(&type, sizeof(block)));
    OK(GrB_BinaryOp_new(&plus, add_blocks, type, type, type));
    OK(GrB_Monoid_new_UDT(&sum, plus, &(block){0}));

    for (int format = GxB_SPARSE; format <= GxB_BITMAP; format *= 2) {
        GrB_Vector u = every(type, 2, format), v = every(type, 3, format),
                   w = every(type, 5, format);
        block total;
        OK(GrB_Vector_eWiseAdd_BinaryOp(w, NULL, plus, plus, u, v, NULL));
        OK(GrB_Vector_eWiseMult_BinaryOp(w, NULL, plus, plus, u, v, NULL));
        OK(GrB_Vector_reduce_UDT(&total, NULL, sum, w, NULL));

        int64_t first = 0, last = 0;
        for (int i = 0; i < LENGTH; i++) {
            const int terms = (i % 2 == 0) + (i % 3 == 0) + (i % 5 == 0) + 2 * (i % 6 == 0);
            first += terms * i;
            last += terms;
        }
        EQUAL(total.words[0], first);
        EQUAL(total.words[WORDS - 1], last);
        OK(GrB_Vector_free(&u));
        OK(GrB_Vector_free(&v));
        OK(GrB_Vector_free(&w));
    }
    OK(GrB_Monoid_free(&sum));
    OK(GrB_BinaryOp_free(&plus));
    OK(GrB_Type_free(&type));
}

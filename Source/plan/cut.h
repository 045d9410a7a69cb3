/* Making a small step on a large object cost what it touches.
 *
 * Before a call is planned, a large object of which it touches little is *cut*: a *part* takes its
 * place, which has the object's size and agrees with it, pending writes included, wherever the call
 * looks. The call is then submitted again, and may be cut again. If the object is the output, what
 * the call changes in the part is written back entry by entry.
 *
 * Often only the result tells where the mask or the output is touched. Then the call is *split*: it
 * makes its result alone, and a second call, which can be cut, writes that to the output. */
#ifndef DIO_PLAN_CUT_H
#define DIO_PLAN_CUT_H

#include "record/call.h"

/* An object, or its transpose, whose entries tell where another is touched. */
typedef struct {
    dio_object *object;
    bool transposed;
} dio_guide;

/* Some rows or columns: those of a list, and the rows of the guides that have entries. */
typedef struct {
    const dio_indices *list;
    const char *role; /* of the list, for errors */
    dio_guide guides[2];
} dio_lines;

typedef struct {
    enum { DIO_CUT_A, DIO_CUT_B, DIO_CUT_MASK, DIO_CUT_C, DIO_SPLIT } action;

    /* The part is at the entries of these, if there are any, and otherwise in a region. Both are
     * given as the client sees the object. */
    dio_guide places[2];
    dio_lines rows, columns; /* zeroed for all */
    bool for_log; /* the only reason is the log: the storage will do, if no record is touched */
    bool unread;  /* of the output: it is only overwritten, so an empty part will do */

    const dio_type *type; /* for a split: of the result */
    bool masks_first;     /* and whether the mask goes with the first call */
} dio_cut;

/* An operation's rule. If a cut or a split pays, it describes one and returns true. */
typedef bool dio_cut_rule(dio_cut *cut, const dio_call *call);

dio_cut_rule dio_cut_apply, dio_cut_select, dio_cut_copy, dio_cut_intersection, dio_cut_union,
    dio_cut_product, dio_cut_kronecker, dio_cut_extract, dio_cut_assign;

/* The work of touching one entry by way of a part, against streaming it. Tests lower it. */
extern double dio_touch_work;

/* The entries that a part costs before it touches any. */
enum { DIO_CUT_OVERHEAD = 32 };

static inline bool dio_is_worth_cutting(const dio_object *A, double touched)
{
    return A && !A->is_part &&
           dio_touch_work * (touched + DIO_CUT_OVERHEAD) <
               (double)dio_slot_count(&A->stored) + (double)A->pending.count;
}

/* A quick test that most small calls fail. */
static inline bool dio_may_be_cut(const dio_call *call)
{
    return dio_is_worth_cutting(call->C, 0) || dio_is_worth_cutting(call->A, 0) ||
           dio_is_worth_cutting(call->B, 0) || dio_is_worth_cutting(call->mask, 0);
}

/* Whether reading `touched` entries through A's log is better than merging it. That ends once such
 * reads have cost as much as the merge. */
bool dio_looking_pays(const dio_object *A, double touched);

#endif

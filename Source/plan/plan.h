/* A plan: all that is decided about a call before it runs, as plain data.
 *
 * Work is counted in entries streamed, each of which takes one core about 2 ns. */
#ifndef DIO_PLAN_PLAN_H
#define DIO_PLAN_PLAN_H

#include "matrix/backend.h"
#include "plan/cut.h"
#include "record/record.h"

#include <math.h>

typedef struct dio_plan dio_plan;
typedef struct dio_execution dio_execution;

/* The work of a method that cannot do the call. */
#define DIO_UNSUITED INFINITY

enum {
    DIO_MOST_METHODS = 8,
    DIO_MOST_CHOICES = 4,
    DIO_BUILD_WORK = 16, /* for each tuple that is sorted */
    DIO_SCATTER_WORK = 3 /* for each multiplication whose result goes to a random place */
};

/* How a method wants its operands to be stored. */
typedef enum {
    DIO_BY_ROW,          /* all by row, in the problem that is computed */
    DIO_RIGHT_BY_COLUMN, /* the same, but the right factor of a product by column */
    DIO_ANY_WAY
} dio_orientation;

/* One way to compute an operation: a row of its table. */
typedef struct {
    const char *name; /* for the trace; null if the operation has no other method */
    /* The work on that side. If this is null, it is `passes` over each input. */
    double (*work)(const dio_record *record, const dio_plan *plan, dio_side side);
    GrB_Info (*run)(dio_execution *run);
    dio_orientation orientation;
    double passes;
    bool heeds_referee; /* on the CPU it can be called off part way */
} dio_method;

/* What becomes of the result that a method leaves. */
typedef enum {
    DIO_MASKED,   /* it is written to C through the call's mask and accumulator */
    DIO_ASSIGNED, /* the same, but the method may write through a mask of its own making */
    DIO_REPLACES, /* it becomes the whole of C */
    DIO_DELIVERED /* there is none: the method has written the outputs itself */
} dio_output;

/* What an operation reads of its inputs. */
typedef enum {
    DIO_READS_ALL,
    DIO_READS_FOR_OPERATOR, /* of the values, only those that the operator reads */
    DIO_READS_VALUES        /* and no indices */
} dio_reading;

struct dio_operation {
    /* Fills in what the methods' estimates share, such as `transposed`. May be null. */
    void (*survey)(dio_plan *plan, const dio_record *record);
    dio_output output;
    dio_reading reading;
    dio_cut_rule *cut; /* may be null, if it touches all of its operands */
    bool fuses;        /* a small call may become fused steps; see plan/fusion.h */
    dio_method methods[DIO_MOST_METHODS];
};

typedef struct {
    const dio_method *method;
    double work;
    double transposing; /* the work of turning its operands */
    double debt; /* what is left of that, once all that the lack of a transpose has cost is taken
                    off */
    double pace; /* how much longer than the others' its work has been seen to take */
} dio_choice;

/* The methods that suit a call on one side, cheapest first. A method that finds more work than the
 * next would take gives up, and the next runs. */
typedef struct {
    int count;
    dio_choice choices[DIO_MOST_CHOICES];
} dio_ranking;

/* What is known of a product. Its left factor is B if the plan is transposed, and otherwise A. */
typedef struct {
    bool iso;         /* every entry of the result has the same value */
    bool stops_early; /* a sum is complete at its first term, or nearly always soon after */
    bool accumulates; /* the terms can be added straight to C */
    bool packs;       /* a pull on the GPU drops the columns that the left factor lacks */
    bool streams;     /* a pull on the GPU reads every entry, rather than going row by row */
    /* Mean lengths: of the right factor's row that an entry of the left one meets, and of the left
     * factor's row and the right one's column that meet at a place of the mask. */
    double met_length, row_length, column_length;
} dio_product_facts;

/* What routing expected, to be compared with the clock. */
typedef struct {
    bool timed;
    uint32_t shape, situation; /* keys of the kind of call, and of that at these sizes */
    double moving;             /* seconds, for transfers to the chosen side */
    double on_gpu;             /* the seconds expected there, or 0 */
    double break_even;         /* the time, those aside, above which the other side was better */
} dio_forecast;

struct dio_plan {
    const dio_operation *operation;
    const dio_backend *backend;
    const char *reason; /* for that side */
    dio_ranking ranking;

    bool transposed;   /* the transposed problem is computed, which suits the operands' storage */
    bool keeps_output; /* some of C's entries may outlast the call */
    bool in_place;     /* and C's arrays are changed where they lie */
    double host_bytes; /* of client arrays, which cross the bus whenever the GPU does the call */
    dio_product_facts product;
    dio_forecast forecast;
    dio_referee referee; /* has no function unless the CPU races the GPU */
};

/* The side for a second attempt at a call, and why. */
typedef struct {
    const dio_backend *backend;
    const char *reason;
} dio_ruling;

/* Chooses the method and, unless there is a ruling, the side. */
void dio_plan_call(dio_plan *plan, const dio_record *record, const dio_operation *operation,
                   const dio_ruling *ruling);

/* What happened when a plan was followed. */
typedef struct {
    const dio_choice *choice; /* the one that ran */
    double work;              /* as it counted, or else as estimated */
    double start;             /* by dio_pace_clock, if the plan is timed */
    bool waited;
} dio_outcome;

/* Learns from a call that succeeded. */
void dio_review(const dio_plan *plan, const dio_call *call, const dio_outcome *outcome);

/* Whether the method needs the transpose of that operand's matrix. */
static inline bool dio_must_turn(const dio_record *record, const dio_plan *plan,
                                 const dio_method *method, const dio_operand *operand)
{
    const bool by_column = method->orientation == DIO_RIGHT_BY_COLUMN &&
                           operand == (plan->transposed ? &record->A : &record->B);
    return operand->object && method->orientation != DIO_ANY_WAY &&
           operand->transposed != (plan->transposed != by_column);
}

/* The work of one pass over A: next to none if it is iso and full. */
static inline double dio_pass_work(const dio_matrix *A)
{
    return dio_is_constant(A) ? 1 : (double)dio_slot_count(A);
}

/* Surveys that choose the orientation in which a call is computed. */
void dio_orient_like_input(dio_plan *plan, const dio_record *record);
void dio_orient_like_output(dio_plan *plan, const dio_record *record);
/* As at least two of A, B and C are stored. */
void dio_orient_like_most(dio_plan *plan, const dio_record *record);

#endif

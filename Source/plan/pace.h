/* From work to seconds: by a model at first, and by the clock once such a call has been timed.
 *
 * A *situation* is a kind of call with its sizes rounded to powers of two, so the rounds of a loop
 * fall into a few. A method's *pace* there is the time that it took over the model's. */
#ifndef DIO_PLAN_PACE_H
#define DIO_PLAN_PACE_H

#include "plan/plan.h"

/* Reads seconds. A test may put another here; one that stands still teaches nothing. */
extern double (*dio_pace_clock)(void);

/* Sets the keys of the plan's forecast. */
void dio_name_situation(dio_plan *plan, const dio_record *record);

/* How long the choice is expected to take, once its operands are on that side. */
double dio_expected_seconds(const dio_plan *plan, const dio_call *call, dio_side side,
                            const dio_choice *choice);

/* The rival's pace over the favourite's; 1 unless both have been timed in this situation. */
double dio_relative_pace(const dio_plan *plan, dio_side side, const dio_choice *rival,
                         const dio_method *favourite);

/* Reads the clock, and returns the seconds that the call is held to have taken, transfers aside. */
double dio_learn_pace(const dio_plan *plan, const dio_call *call, const dio_outcome *outcome);

void dio_forget_paces(void);

#endif

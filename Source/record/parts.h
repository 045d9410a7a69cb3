/* Carrying out the cuts and splits of plan/cut.h. */
#ifndef DIO_RECORD_PARTS_H
#define DIO_RECORD_PARTS_H

#include "plan/cut.h"
#include "record/record.h"

/* Submits the call again with a part in the place of one object, or as two calls. */
GrB_Info dio_submit_cut(const dio_call *call, const dio_operation *operation, const dio_cut *cut);

#endif

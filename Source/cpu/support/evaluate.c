/* Running a function over values that lie anywhere, with every cast made. */
#include "cpu/support/evaluate.h"

#include "core/memory.h"
#include "cpu/support/locate.h"

enum { STACK_LANE = DIO_BATCH * DIO_LANE_ITEM_SIZE };

static int64_t size_of(const dio_type *type)
{
    return type ? (int64_t)type->size : 1;
}

GrB_Info dio_evaluation_prepare(dio_evaluation *evaluation, dio_function f,
                                const dio_type *result_type, int threads)
{
    const int64_t widest = dio_max(size_of(f.op->z_type),
                                   dio_max(size_of(dio_function_x(f)), size_of(dio_function_y(f))));
    *evaluation = (dio_evaluation){f, result_type, DIO_BATCH, STACK_LANE, NULL};
    if (widest <= DIO_LANE_ITEM_SIZE)
        return GrB_SUCCESS;
    evaluation->batch = dio_max(STACK_LANE / widest, 1);
    if (widest <= STACK_LANE)
        return GrB_SUCCESS;
    evaluation->lane_size = (size_t)dio_divide_up(widest, 64) * 64;
    return dio_allocated(evaluation->lanes = dio_malloc(3 * threads, evaluation->lane_size));
}

void dio_evaluation_release(dio_evaluation *evaluation)
{
    if (evaluation->lanes)
        dio_free(evaluation->lanes);
    evaluation->lanes = NULL;
}

void dio_evaluator_open(dio_evaluator *evaluator, const dio_evaluation *evaluation, int thread,
                        dio_source x, dio_source y)
{
    const size_t size = evaluation->lane_size;
    char *lanes =
        evaluation->lanes ? evaluation->lanes + 3 * size * thread : (char *)evaluator->lanes;
    evaluator->evaluation = evaluation;
    evaluator->x = (dio_argument){x, dio_function_x(evaluation->f), lanes, 0};
    evaluator->y = (dio_argument){y, dio_function_y(evaluation->f), lanes + size, 0};
    evaluator->z_lane = lanes + 2 * size;
}

/* Whether the operator can read the argument where it lies, or does not read it. */
static bool needs_no_lane(const dio_argument *argument, dio_places places)
{
    const dio_source source = argument->source;
    return !argument->type || (!source.iso && !places.list && source.type == argument->type);
}

static const void *fetch(dio_argument *argument, dio_places places, int64_t count)
{
    const dio_source source = argument->source;
    if (needs_no_lane(argument, places))
        return argument->type ? source.values + places.base * source.type->size : NULL;
    if (source.iso) {
        if (count <= argument->repeated)
            return argument->lane;
        argument->repeated = count;
    }
    dio_transfer(argument->lane, argument->type, dio_run_from(0), source, places, count);
    return argument->lane;
}

static const int64_t *after(const int64_t *coordinates, int64_t count)
{
    return coordinates ? coordinates + count : NULL;
}

void dio_evaluate(dio_evaluator *evaluator, void *results, const dio_operand_places *step)
{
    const dio_evaluation *evaluation = evaluator->evaluation;
    const dio_type *z_type = evaluation->f.op->z_type;
    const bool direct = !step->z.list && z_type == evaluation->result_type;
    const bool whole =
        direct && needs_no_lane(&evaluator->x, step->x) && needs_no_lane(&evaluator->y, step->y);
    const int64_t most = whole ? step->count : evaluation->batch;

    for (int64_t done = 0; done < step->count; done += most) {
        const int64_t count = dio_min(most, step->count - done);
        const dio_places to = dio_places_after(step->z, done);
        const dio_batch batch = {.count = count,
                                 .z = direct ? (char *)results + to.base * z_type->size
                                             : evaluator->z_lane,
                                 .x = fetch(&evaluator->x, dio_places_after(step->x, done), count),
                                 .y = fetch(&evaluator->y, dio_places_after(step->y, done), count),
                                 .ix = after(step->ix, done),
                                 .jx = after(step->jx, done),
                                 .iy = after(step->iy, done),
                                 .jy = after(step->jy, done)};
        dio_function_run(evaluation->f, &batch);
        if (!direct)
            dio_transfer(results, evaluation->result_type, to,
                         (dio_source){z_type, evaluator->z_lane, false}, dio_run_from(0), count);
    }
}

void dio_evaluate_at(dio_evaluator *evaluator, void *results, const dio_operand_places *step,
                     const dio_view *A, dio_places positions)
{
    if (!evaluator->evaluation->f.op->reads_positions) {
        dio_evaluate(evaluator, results, step);
        return;
    }
    for (int64_t done = 0; done < step->count; done += DIO_BATCH) {
        int64_t i[DIO_BATCH], j[DIO_BATCH];
        const int64_t count = dio_min(DIO_BATCH, step->count - done);
        dio_coordinates(i, j, A, dio_places_after(positions, done), count);
        dio_evaluate(evaluator, results,
                     &(dio_operand_places){count, dio_places_after(step->z, done),
                                           dio_places_after(step->x, done),
                                           dio_places_after(step->y, done), i, j, i, j});
    }
}

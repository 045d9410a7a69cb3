/* Looking through an index list, with one fault at each place in turn. */
#include "core/options.h"
#include "cpu/kernels.h"
#include "support/support.h"

LIBRARY_SUITE(inspect);

enum { COUNT = 40, DIMENSION = 2 * COUNT };

/* Of the list 1, 3, 5, ... with one item replaced. */
static dio_list_faults faults_of(bool wide, int place, int64_t item)
{
    dio_list list = {.count = COUNT, .wide = wide};
    dio_list_faults faults;
    OK(dio_buffer_new(&list.items, DIO_HOST, COUNT, wide ? 8 : 4));
    for (int k = 0; k < COUNT; k++)
        dio_index_store(dio_buffer_data(list.items, DIO_HOST), wide, k,
                        k == place ? item : 2 * k + 1);
    OK(dio_cpu_inspect(&dio_cpu_backend, &faults, &list, DIMENSION));
    dio_list_release(&list);
    return faults;
}

Test(inspect, finds_a_fault_also_where_two_tasks_meet)
{
    for (int variant = 0; variant < 4; variant++) {
        const bool wide = variant & 1;
        dio_options.parallelism = (dio_parallelism){variant & 2 ? 2 : 1, 1};
        for (int place = 0; place < COUNT; place++) {
            const dio_list_faults none = faults_of(wide, place, 2 * place);
            cr_assert(!none.outside && !none.unordered);
            cr_assert(faults_of(wide, place, DIMENSION).outside);
            cr_assert(faults_of(wide, place, wide ? INT64_MAX : INT32_MAX).outside);
            cr_assert(faults_of(wide, place, wide ? INT64_MIN : INT32_MIN).outside);
            const dio_list_faults repeated = faults_of(wide, place, 2 * place - 1);
            EQUAL(repeated.outside, place == 0);
            EQUAL(repeated.unordered, place > 0);
        }
    }
}

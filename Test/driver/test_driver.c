/* One test for each operation in each mode, so that they run side by side. */
#include "driver/driver.h"

#include <criterion/criterion.h>

#define TEST_IN(mode, name)                          \
    Test(driver_##mode, name)                        \
    {                                                \
        run_trials(MODE_##mode, #name, case_##name); \
    }
/* clang-format off */
#define TEST_IN_EVERY_MODE(name)                                                      \
    TEST_IN(cpu, name) TEST_IN(starved, name) TEST_IN(gpu, name) TEST_IN(mixed, name) \
    TEST_IN(capped, name) TEST_IN(starved_device, name) TEST_IN(starved_host, name)
/* clang-format on */

OPERATIONS(TEST_IN_EVERY_MODE)

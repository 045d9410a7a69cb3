/* Assertions that cost nothing while they hold, so that loops may make millions of them. */
#include "support/support.h"

#include <inttypes.h>
#include <string.h>

void check_info(const char *file, int line, const char *call, GrB_Info got, GrB_Info want,
                const char *words)
{
    if (got == want && !words)
        return;
    const char *cause = "";
    if (got < GrB_SUCCESS)
        DxB_error(&cause);
    if (got != want)
        cr_assert_fail("%s:%d: %s returned %d, not %d: %s", file, line, call, got, want, cause);
    else if (!strstr(cause, words))
        cr_assert_fail("%s:%d: %s says \"%s\", without \"%s\"", file, line, call, cause, words);
}

void check_equal(const char *file, int line, const char *expression, int64_t got, int64_t want)
{
    if (got != want)
        cr_assert_fail("%s:%d: %s is %" PRId64 ", not %" PRId64, file, line, expression, got, want);
}

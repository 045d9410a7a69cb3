/* Reading the trace. */
#include "support/support.h"

#include <stdarg.h>
#include <stdio.h>

static char latest[2048];

static int keep_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(latest, sizeof latest, format, arguments);
    va_end(arguments);
    return length;
}

const char *capture_trace(void)
{
    OK(GxB_Global_Option_set_FUNCTION(GxB_PRINTF, (void *)keep_line));
    OK(DxB_Option_set(DxB_TRACE, true));
    return latest;
}

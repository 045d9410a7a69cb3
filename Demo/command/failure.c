/* Ending the command with the cause of a failure. */
#include "command.h"

#include <stdarg.h>
#include <stdlib.h>

FILE *failure_stream;

void fail(const char *format, ...)
{
    FILE *stream = failure_stream ? failure_stream : stderr;
    va_list arguments;
    end_progress();
    va_start(arguments, format);
    fputs("dioid: ", stream);
    vfprintf(stream, format, arguments);
    fputs("\n", stream);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void must(GrB_Info info)
{
    const char *cause = "";
    if (info == GrB_SUCCESS)
        return;
    DxB_error(&cause);
    if (*cause)
        fail("%s", cause);
    fail(info == GrB_OUT_OF_MEMORY ? "out of memory (GrB_Info %d)" : "failed with GrB_Info %d",
         info);
}

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block)
        fail("out of memory");
    return block;
}

/* Any bytes, as the C definition of an operator. */
#include "algebra/c_tokens.h"
#include "algebra/self_contained.h"
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    dio_user_function user = {.name = "f", .definition = text};
    if (text && !dio_why_host_only(&(dio_operator){.user = &user}))
        for (dio_token t = dio_first_token(text); t.kind != DIO_TOKEN_END; t = dio_token_after(t))
            insist(t.kind != DIO_TOKEN_UNKNOWN, "every token of an accepted text is understood");
    free(text);
    return 0;
}

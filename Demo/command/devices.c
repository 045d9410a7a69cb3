/* `dioid devices`: what there is to compute on. */
#include "report.h"

static void run(const settings *asked)
{
    (void)asked;
    int32_t threads = 0;
    const char *description = "";
    must(GxB_Global_Option_get_INT32(GxB_GLOBAL_NTHREADS, &threads));
    const GrB_Info info = DxB_Device_describe(&description);
    if (info != GrB_NO_VALUE)
        must(info);
    report_integer("cpu_threads", threads);
    report_flag("gpu_usable", info == GrB_SUCCESS);
    report_text(info == GrB_SUCCESS ? "gpu" : "reason", description);
}

const subcommand devices_command = {"devices", NULL, "Name the GPU, or say why none is usable",
                                    "Example:\n  dioid devices", .run = run};

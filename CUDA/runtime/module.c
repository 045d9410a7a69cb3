/* The table of variants that this process has loaded. */
#include "core/memory.h"
#include "core/trace.h"
#include "runtime/cache.h"

#include <stdio.h>
#include <string.h>

enum { KERNEL_CAPACITY = 48 };

struct dio_module {
    dio_gpu *gpu;
    dio_module *next; /* in its bucket */
    const char *file;
    void *code;    /* the driver's module, or null if declined or put off */
    char *refusal; /* why it was declined */
    struct {
        const char *name;
        void *code;
    } kernels[KERNEL_CAPACITY];
    int key_count;
    dio_variant_key keys[];
};

static const char untyped_file[] = "untyped.cu";

static dio_module **bucket_of(dio_gpu *gpu, const dio_variant *variant)
{
    uint64_t hash = (uintptr_t)variant->file;
    for (const dio_variant_key *key = variant->keys; key < variant->keys + variant->count; key++)
        hash = (hash + (key->number ^ (uint64_t)key->flags << 24)) * 0x9e3779b97f4a7c15u;
    return &gpu->modules[(hash >> 40) % DIO_MODULE_BUCKETS];
}

static bool is_variant(const dio_module *module, const dio_variant *variant)
{
    return module->file == variant->file && module->key_count == variant->count &&
           memcmp(module->keys, variant->keys, variant->count * sizeof(dio_variant_key)) == 0;
}

static GrB_Info compile(dio_image *image, const dio_text *source, const char *file,
                        bool has_user_text)
{
    char log[DIO_ERROR_CAPACITY];
    const double start = dio_now();
    const GrB_Info info = dio_driver->compile(image, source->characters);

    if (dio_options.device == DxB_DEVICE_AUTO)
        dio_compile_allowance = dio_compile_allowance - (float)(dio_now() - start);
    if (info == GrB_SUCCESS) {
        dio_count(DxB_KERNEL_COMPILES, 1);
        dio_cache_store(image, source);
        DIO_TRACE("compiled %s in %.0f ms", file, 1e3 * (dio_now() - start));
    }
    if (info != GrB_INVALID_VALUE)
        return info;
    snprintf(log, sizeof log, "%s", dio_error_text());
    if (has_user_text)
        return DIO_FAIL(DIO_DECLINED, "a user definition does not compile for the GPU: %s", log);
    return DIO_FAIL(GrB_PANIC, "Dioid's own kernel file %s does not compile: %s", file, log);
}

static bool may_compile(void)
{
    return dio_options.device != DxB_DEVICE_AUTO || dio_compile_allowance > 0;
}

/* Leaves *code null if the variant is not on disk and compiling has to be put off. */
static GrB_Info make_code(dio_gpu *gpu, void **code, const dio_variant *variant)
{
    GrB_Info info = GrB_SUCCESS;
    dio_text source = {0};
    dio_image image = {0};
    bool has_user_text = false;

    if (variant->file == untyped_file && dio_driver->untyped_code)
        return DIO_DRIVE(gpu,
                         load(gpu, code, &(dio_image){.bytes = (char *)dio_driver->untyped_code}));
    dio_text_append(&source, "// %s\n", gpu->chip.compiler);
    DIO_TRY(dio_variant_text(&source, &has_user_text, variant));
    if (!dio_cache_find(&image, &source) && may_compile())
        DIO_TRY(compile(&image, &source, variant->file, has_user_text));
    if (image.bytes)
        DIO_TRY(DIO_DRIVE(gpu, load(gpu, code, &image)));

cleanup:
    dio_free(image.bytes);
    dio_text_release(&source);
    return info;
}

/* A refusal is kept like a success, since it may have cost a compilation. */
static GrB_Info settle(dio_module *module, const dio_variant *variant)
{
    const GrB_Info info = make_code(module->gpu, &module->code, variant);
    return info == DIO_DECLINED ? dio_string_set(&module->refusal, dio_error_text()) : info;
}

static GrB_Info add_module(dio_gpu *gpu, dio_module **bucket, const dio_variant *variant)
{
    const size_t key_bytes = variant->count * sizeof(dio_variant_key);
    dio_module *module = dio_calloc(1, sizeof *module + key_bytes);
    DIO_CHECK(dio_allocated(module));
    module->gpu = gpu;

    const GrB_Info info = settle(module, variant);
    if (info != GrB_SUCCESS) {
        dio_free(module);
        return info;
    }
    module->next = *bucket;
    module->file = variant->file;
    module->key_count = variant->count;
    memcpy(module->keys, variant->keys, key_bytes);
    *bucket = module;
    return GrB_SUCCESS;
}

GrB_Info dio_module_load(dio_gpu *gpu, dio_module **module, const dio_variant *variant)
{
    if (variant->count > DIO_VARIANT_CAPACITY)
        return DIO_FAIL(GrB_PANIC, "a variant of %s has too many items", variant->file);

    dio_module **bucket = bucket_of(gpu, variant);
    dio_module *found = *bucket;
    while (found && !is_variant(found, variant))
        found = found->next;
    if (!found) {
        DIO_CHECK(add_module(gpu, bucket, variant));
        found = *bucket;
    } else if (!found->code && !found->refusal && may_compile()) {
        DIO_CHECK(settle(found, variant));
    }
    if (found->refusal)
        return DIO_FAIL(DIO_DECLINED, "%s", found->refusal);
    if (!found->code)
        return DIO_FAIL(DIO_DECLINED, "compiling %s has not paid yet", found->file);
    *module = found;
    return GrB_SUCCESS;
}

GrB_Info dio_module_load_untyped(dio_gpu *gpu, dio_module **module)
{
    const dio_variant variant = dio_variant_of(untyped_file);
    return dio_module_load(gpu, module, &variant);
}

void dio_modules_release(dio_gpu *gpu)
{
    for (dio_module **bucket = gpu->modules; bucket < gpu->modules + DIO_MODULE_BUCKETS; bucket++) {
        while (*bucket) {
            dio_module *module = *bucket;
            *bucket = module->next;
            if (module->code)
                dio_driver->unload(gpu, module->code);
            dio_free(module->refusal);
            dio_free(module);
        }
    }
}

/* Kernels are remembered by the address of their name. The last place is reused once all are
 * taken. */
static GrB_Info find_kernel(void **code, dio_module *module, const char *name)
{
    dio_gpu *gpu = module->gpu;
    int k = 0;
    while (k < KERNEL_CAPACITY - 1 && module->kernels[k].name && module->kernels[k].name != name)
        k++;
    if (module->kernels[k].name != name) {
        DIO_CHECK(DIO_DRIVE(gpu, find_kernel(gpu, code, module->code, name)));
        module->kernels[k].name = name;
        module->kernels[k].code = *code;
    }
    *code = module->kernels[k].code;
    return GrB_SUCCESS;
}

GrB_Info dio_module_prepare(dio_module *module, const char *kernel)
{
    void *code;
    return find_kernel(&code, module, kernel);
}

GrB_Info dio_module_launch(dio_module *module, const char *kernel, const dio_launch *launch)
{
    dio_gpu *gpu = module->gpu;
    void *code = NULL;
    if (launch->blocks == 0)
        return GrB_SUCCESS;
    if (launch->blocks > INT32_MAX || launch->shared_bytes > gpu->chip.shared_bytes)
        return DIO_FAIL(DIO_DECLINED, "the GPU is too small for this launch of %s", kernel);
    DIO_CHECK(find_kernel(&code, module, kernel));

    dio_count(DxB_KERNEL_LAUNCHES, 1);
    dio_profile_begin(gpu);
    DIO_CHECK(DIO_DRIVE(gpu, launch(gpu, code, launch)));
    dio_profile_end(gpu, module->file, kernel, launch->blocks);
    return GrB_SUCCESS;
}

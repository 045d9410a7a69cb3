/* The variants that this process has met, and which kernels serve each. */
#include "core/memory.h"
#include "core/trace.h"
#include "runtime/code.h"
#include "runtime/driver.h"
#include "runtime/facts.h"
#include "runtime/kernel_files.h"

#include <stdlib.h>
#include <string.h>

enum { KERNEL_CAPACITY = 48 };

/* A special variant is asked for once its general kernels have been handed this many slots, so a
 * large call that is made only once compiles nothing. A call counts as some slots too. */
enum { SLOTS_TO_SPECIALISE = 1 << 23, SLOTS_PER_CALL = 1 << 18 };

/* The kernels of one piece of code. */
typedef struct {
    dio_code code;
    const dio_variant_facts *facts; /* those that general code was last given */
    struct {
        const char *name;
        void *code;
    } kernels[KERNEL_CAPACITY];
} kernel_set;

struct dio_module {
    dio_gpu *gpu;
    kernel_set *set;                /* null for a general module that does not exist */
    const dio_variant_facts *facts; /* null unless it is general */
};

typedef struct dio_variant_entry {
    struct dio_variant_entry *next; /* in its bucket */
    const char *file;
    dio_module general, special;
    int form;
    dio_variant_facts facts;
    int64_t slots_served; /* by the general module */
    kernel_set special_set;
    bool has_user_text;
    int key_count;
    dio_variant_key keys[];
} variant_entry;

typedef struct dio_prebuilt {
    dio_module untyped, fused;
    kernel_set sets[]; /* one for each of dio_prebuilt_files, of which untyped.cu is the first */
} prebuilt;

/* Gives the code a copy of the text, which its threads can free. */
static GrB_Info set_source(dio_code *code, dio_text *text, GrB_Info info)
{
    if (info == GrB_SUCCESS) {
        code->source = strdup(text->characters);
        info = dio_allocated(code->source);
    }
    dio_text_release(text);
    return info;
}

/* ---- Code that came with the library ---- */

GrB_Info dio_modules_open(dio_gpu *gpu)
{
    gpu->prebuilt = calloc(1, sizeof(prebuilt) + dio_prebuilt_file_count * sizeof(kernel_set));
    DIO_CHECK(dio_allocated(gpu->prebuilt));
    for (int k = 0; k < dio_prebuilt_file_count; k++) {
        gpu->prebuilt->sets[k].code.file = dio_prebuilt_files[k].name;
        if (dio_driver->runs_prebuilt_code)
            gpu->prebuilt->sets[k].code.fatbin = dio_prebuilt_files[k].fatbin;
    }
    gpu->prebuilt->untyped = (dio_module){gpu, &gpu->prebuilt->sets[0], NULL};
    /* No call is declined for want of these, so they are loaded before the first. */
    if (dio_driver->runs_prebuilt_code)
        (void)dio_code_make(gpu, &gpu->prebuilt->sets[0].code); /* Their first use tries again. */
    return GrB_SUCCESS;
}

static kernel_set *find_prebuilt(dio_gpu *gpu, const char *file, int form)
{
    for (int k = 0; k < dio_prebuilt_file_count; k++) {
        const dio_prebuilt_file *built = &dio_prebuilt_files[k];
        if (built->form == form && strcmp(built->name, file) == 0)
            return built->fatbin || !dio_driver->runs_prebuilt_code ? &gpu->prebuilt->sets[k]
                                                                    : NULL;
    }
    return NULL;
}

/* Otherwise the driver has to compile the PTX, once on a machine, which takes seconds. */
static bool has_machine_code(const dio_gpu *gpu)
{
    const int chip = gpu->chip.architecture;
    for (const int *built = dio_prebuilt_architectures; *built; built++) {
        if (*built / 10 == chip / 10 && *built <= chip)
            return true;
    }
    return !dio_driver->runs_prebuilt_code;
}

static GrB_Info advance_prebuilt(dio_gpu *gpu, dio_code *code, int form, bool may_wait)
{
    if (!code->fatbin && code->state == DIO_CODE_IDLE && !code->source) {
        dio_text text = {0};
        DIO_CHECK(set_source(code, &text, dio_general_text(&text, code->file, form)));
    }
    if (may_wait || has_machine_code(gpu))
        return dio_code_make(gpu, code);
    dio_code_request(gpu, code);
    return GrB_SUCCESS;
}

GrB_Info dio_modules_preload(dio_gpu *gpu)
{
    /* clang-format off */
    static const struct {
        const char *file, *kernels[6];
    } common[] = {
        {"untyped.cu",    {"scan", "tell", "find_tile_rows", "rank_offsets", "count_filled_rows"}},
        {"update.cu",     {"update"}},
        {"sweep.cu",      {"sweep"}},
        {"push.cu",       {"measure", "expand", "collect"}},
        {"fused.cu",      {"run_phases"}},
        {"pull_tiles.cu", {"pull_tiles", "pull_heads"}},
        {"pull_rows.cu",  {"pull_rows"}},
        {"select.cu",     {"keep_places", "keep", "compact"}},
        {"reduce.cu",     {"reduce"}},
        {"densify.cu",    {"densify"}},
        {"merge.cu",      {"locate", "partition", "merge"}},
    };
    /* clang-format on */
    for (int k = 0; k < DIO_LENGTH(common) && !gpu->keeper.stopping; k++) {
        const int form = k == 0 ? 0 : DIO_COMPACT;
        kernel_set *set = find_prebuilt(gpu, common[k].file, form);
        void *kernel;
        if (!set)
            continue;
        DIO_CHECK(advance_prebuilt(gpu, &set->code, form, false));
        for (const char *const *name = common[k].kernels;
             *name && set->code.state == DIO_CODE_READY; name++)
            DIO_CHECK(dio_driver->find_kernel(gpu, &kernel, set->code.module, *name));
    }
    return GrB_SUCCESS;
}

/* ---- The table of variants ---- */

static variant_entry **bucket_of(dio_gpu *gpu, const dio_variant *variant)
{
    uint64_t hash = (uintptr_t)variant->file;
    for (const dio_variant_key *key = variant->keys; key < variant->keys + variant->count; key++)
        hash = (hash + (key->number ^ (uint64_t)key->flags << 24)) * 0x9e3779b97f4a7c15u;
    return &gpu->variants[(hash >> 40) % DIO_VARIANT_BUCKETS];
}

static bool is_variant(const variant_entry *entry, const dio_variant *variant)
{
    return entry->file == variant->file && entry->key_count == variant->count &&
           memcmp(entry->keys, variant->keys, variant->count * sizeof(dio_variant_key)) == 0;
}

static GrB_Info find_entry(variant_entry **result, dio_gpu *gpu, const dio_variant *variant)
{
    if (variant->count > DIO_VARIANT_CAPACITY)
        return DIO_FAIL(GrB_PANIC, "a variant of %s has too many items", variant->file);
    variant_entry **bucket = bucket_of(gpu, variant);
    for (*result = *bucket; *result; *result = (*result)->next) {
        if (is_variant(*result, variant))
            return GrB_SUCCESS;
    }

    const size_t key_bytes = variant->count * sizeof(dio_variant_key);
    variant_entry *entry = dio_calloc(1, sizeof *entry + key_bytes);
    DIO_CHECK(dio_allocated(entry));
    entry->next = *bucket;
    entry->file = entry->special_set.code.file = variant->file;
    entry->key_count = variant->count;
    memcpy(entry->keys, variant->keys, key_bytes);
    entry->special = (dio_module){gpu, &entry->special_set, NULL};

    entry->form = dio_variant_facts_of(&entry->facts, variant);
    if (entry->form == DIO_COMPACT &&
        find_prebuilt(gpu, entry->file, dio_typed_form_of(&entry->facts)))
        entry->form = dio_typed_form_of(&entry->facts);
    if (entry->form > DIO_NO_FORM)
        entry->general =
            (dio_module){gpu, find_prebuilt(gpu, entry->file, entry->form), &entry->facts};
    *result = *bucket = entry;
    return GrB_SUCCESS;
}

void dio_modules_release(dio_gpu *gpu)
{
    dio_compilers_stop(gpu);
    for (int k = 0; k < DIO_VARIANT_BUCKETS; k++) {
        while (gpu->variants[k]) {
            variant_entry *entry = gpu->variants[k];
            gpu->variants[k] = entry->next;
            dio_code_release(gpu, &entry->special_set.code);
            dio_free(entry);
        }
    }
    for (int k = 0; gpu->prebuilt && k < dio_prebuilt_file_count; k++)
        dio_code_release(gpu, &gpu->prebuilt->sets[k].code);
    free(gpu->prebuilt);
    gpu->prebuilt = NULL;
}

/* ---- The choice ---- */

static GrB_Info advance_special(variant_entry *entry, const dio_variant *variant, bool waits)
{
    dio_gpu *gpu = entry->special.gpu;
    dio_code *code = &entry->special_set.code;
    if (code->state == DIO_CODE_IDLE && !code->source) {
        dio_text text = {0};
        const GrB_Info info =
            set_source(code, &text, dio_variant_text(&text, &entry->has_user_text, variant));
        if (info == DIO_DECLINED) {
            code->refusal = strdup(dio_error_text());
            code->state = DIO_CODE_REFUSED;
            entry->has_user_text = false;
            return GrB_SUCCESS;
        }
        DIO_CHECK(info);
    }
    if (waits)
        return dio_code_make(gpu, code);
    dio_code_request(gpu, code);
    return GrB_SUCCESS;
}

static GrB_Info hand_over(dio_module **result, dio_module *module, bool has_user_text)
{
    const dio_code *code = &module->set->code;
    const dio_code_state state = code->state;
    if (state == DIO_CODE_READY) {
        *result = module;
        return GrB_SUCCESS;
    }
    if (state != DIO_CODE_REFUSED)
        return DIO_FAIL(DIO_DECLINED, "%s is being compiled in the background", code->file);
    return DIO_FAIL(DIO_DECLINED, "%s%s",
                    has_user_text ? "a user definition does not compile for the GPU: " : "",
                    code->refusal ? code->refusal : code->file);
}

static GrB_Info load_prebuilt(dio_module **result, dio_module *module, int form, bool may_wait)
{
    dio_code *code = &module->set->code;
    if (code->state < DIO_CODE_READY)
        DIO_CHECK(advance_prebuilt(module->gpu, code, form, may_wait));
    return hand_over(result, module, false);
}

GrB_Info dio_module_load(dio_gpu *gpu, dio_module **module, const dio_variant *variant)
{
    variant_entry *entry;
    DIO_CHECK(find_entry(&entry, gpu, variant));
    const dio_kernel_choice choice = dio_options.kernels;
    if (choice == DIO_GENERAL_KERNELS && entry->form == DIO_UNLISTED)
        return DIO_FAIL(GrB_PANIC, "the general form of %s lacks an item", entry->file);

    /* The two kinds round differently, so in repeatable mode neither may take over mid-run. */
    const bool insists = choice == DIO_SPECIAL_KERNELS || dio_options.repeatable;
    const bool may_wait = insists || dio_options.device != DxB_DEVICE_AUTO;
    const bool has_general = entry->general.set && choice != DIO_SPECIAL_KERNELS &&
                             entry->general.set->code.state != DIO_CODE_REFUSED;
    if (has_general && choice == DIO_GENERAL_KERNELS)
        return load_prebuilt(module, &entry->general, entry->form, may_wait);

    const dio_code *special = &entry->special_set.code;
    if (special->state < DIO_CODE_READY &&
        (insists || !has_general || entry->slots_served >= SLOTS_TO_SPECIALISE))
        DIO_CHECK(advance_special(entry, variant, insists || (may_wait && !has_general)));
    if (special->state == DIO_CODE_READY || !has_general)
        return hand_over(module, &entry->special, entry->has_user_text);
    entry->slots_served += variant->slots + SLOTS_PER_CALL;
    return load_prebuilt(module, &entry->general, entry->form, may_wait);
}

GrB_Info dio_module_load_untyped(dio_gpu *gpu, dio_module **module)
{
    return load_prebuilt(module, &gpu->prebuilt->untyped, 0, true);
}

/* ---- Launches ---- */

/* Kernels are remembered by the address of their name. The last place is reused once all are
 * taken. */
static GrB_Info find_kernel(void **code, dio_module *module, const char *name)
{
    dio_gpu *gpu = module->gpu;
    kernel_set *set = module->set;
    int k = 0;
    while (k < KERNEL_CAPACITY - 1 && set->kernels[k].name && set->kernels[k].name != name)
        k++;
    if (set->kernels[k].name != name) {
        DIO_CHECK(DIO_DRIVE(gpu, find_kernel(gpu, code, set->code.module, name)));
        set->kernels[k].name = name;
        set->kernels[k].code = *code;
    }
    *code = set->kernels[k].code;
    return GrB_SUCCESS;
}

GrB_Info dio_module_load_fused(dio_gpu *gpu, dio_module **module)
{
    dio_module *fused = &gpu->prebuilt->fused;
    void *code;
    *fused = (dio_module){gpu, find_prebuilt(gpu, "fused.cu", DIO_COMPACT), NULL};
    if (!fused->set)
        return DIO_DECLINED;
    DIO_CHECK(load_prebuilt(module, fused, DIO_COMPACT, dio_options.device != DxB_DEVICE_AUTO));
    /* Finding it takes memory, and its launches come too late to be refused. */
    return find_kernel(&code, fused, "run_phases");
}

/* All variants of a file share its general code, which holds the facts of one at a time. */
static GrB_Info tell_facts(dio_module *module)
{
    dio_gpu *gpu = module->gpu;
    kernel_set *set = module->set;
    if (set->facts != module->facts) {
        set->facts = NULL;
        DIO_CHECK(DIO_DRIVE(gpu, set_variable(gpu, set->code.module, "dio_facts", module->facts,
                                              sizeof *module->facts)));
        set->facts = module->facts;
    }
    dio_count(DxB_GENERAL_LAUNCHES, 1);
    return GrB_SUCCESS;
}

GrB_Info dio_module_launch(dio_module *module, const char *kernel, const dio_launch *launch)
{
    dio_gpu *gpu = module->gpu;
    void *code = NULL;
    if (launch->blocks == 0)
        return GrB_SUCCESS;
    if (launch->blocks > INT32_MAX || launch->shared_bytes > gpu->chip.shared_bytes)
        return DIO_FAIL(DIO_DECLINED, "the GPU is too small for this launch of %s", kernel);
    DIO_CHECK(dio_queue_launch(gpu));
    DIO_CHECK(find_kernel(&code, module, kernel));
    if (module->facts)
        DIO_CHECK(tell_facts(module));

    dio_count(DxB_KERNEL_LAUNCHES, 1);
    dio_profile_begin(gpu);
    DIO_CHECK(DIO_DRIVE(gpu, launch(gpu, code, launch)));
    dio_profile_end(gpu, module->set->code.file, kernel, launch->blocks);
    return GrB_SUCCESS;
}

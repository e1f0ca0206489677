// A node and a gateway on its asset, in made-up time, with no C library. It is built for the host and
// for a Cortex-M4, and both must print the same: the digest of the settled world, and a hash of
// the events and the earth-centred poses that the gateway was told.
#include "board.h"
#include "spm.h"

#define TEXT(token) #token
#define LINE_TEXT(line) TEXT(line)
#define CHECK(condition) ((condition) ? (void)0 : fail("main.c:" LINE_TEXT(__LINE__) ": " #condition))
#define OK(call) CHECK((call) == SPM_RESULT_OK)
#define RUN_S 1400000000
#define TICK_US 100000

// The image of ../pool.toml.
static const uint8_t file[] = {
#include "image.inc"
};

static uint8_t memory[256 * 1024];
static size_t used_bytes;
static const SpmImage *image;
static SpmPlace origin;
static SpmNode *node;
static SpmAsset *gateway;
static uint64_t now_us;
static uint64_t told_hash = UINT64_C(0xcbf29ce484222325);
static unsigned poses, confirmed[64];

static void fail(const char *reason) {
    board_print(reason);
    board_print("\n");
    board_fail();
}

static void print_hex(const char *label, uint64_t value) {
    char text[] = " 0123456789abcdef\n";
    for (int digit = 16; digit > 0; digit--, value >>= 4) text[digit] = "0123456789abcdef"[value & 15];
    board_print(label);
    board_print(text);
}

void spm_panic(const char *path, uint32_t line) {
    print_hex(path, line);
    fail("the library panicked");
}

static void *take_memory(size_t bytes) {
    CHECK(bytes <= sizeof memory - used_bytes);
    used_bytes += bytes;
    return memory + used_bytes - bytes;
}

static uint16_t find(uint32_t kind, const char *name) {
    uint16_t id;
    OK(spm_image_find(image, kind, name, &id));
    return id;
}

// FNV-1a, a value at a time, since the padding in a struct may hold anything.
static void hash(int64_t value) { told_hash = (told_hash ^ (uint64_t)value) * UINT64_C(0x100000001b3); }

static void hear(const SpmStimulus *told) {
    hash(told->kind);
    if (told->kind == SPM_STIMULUS_KIND_POSE) {
        SpmEcef ecef;
        OK(spm_pose_to_ecef(origin, &told->pose, &ecef));
        for (int axis = 0; axis < 3; axis++) {
            hash(ecef.position_mm[axis]);
            hash(ecef.velocity_mm_s[axis]);
            hash(ecef.orientation_mdeg[axis]);
        }
        poses++;
    } else if (told->dispatch.kind == SPM_DISPATCH_KIND_CONFIRMED) {
        SpmEvent event = told->dispatch.event;
        hash(event.kind), hash(event.tick), hash(event.source), hash(event.target);
        confirmed[event.kind]++;
    }
}

static void drive(unsigned ticks) {
    while (ticks--) {
        now_us += TICK_US;
        OK(spm_node_handle_time(node, now_us, (RUN_S - 1) * UINT64_C(1000000) + now_us));
        OK(spm_node_handle_sample(node, now_us, &(SpmSample){.position = {12000, -34000}}));
        for (SpmStored entry; spm_node_poll_persist(node, &entry) == SPM_RESULT_OK;) {}
        OK(spm_node_handle_persisted(node));
        while (spm_node_work(node, now_us) == SPM_RESULT_OK) {}
        for (SpmDispatch told; spm_node_poll_dispatch(node, &told) == SPM_RESULT_OK;) {}
        for (SpmStimulus told; spm_asset_poll(gateway, now_us, &told) == SPM_RESULT_OK;) hear(&told);
    }
}

static void begin(void) {
    size_t bytes;
    SpmStart start;
    OK(spm_image_memory_needed(file, sizeof file, &bytes));
    OK(spm_image_open(file, sizeof file, take_memory(bytes), bytes, &image));
    OK(spm_image_origin(image, &origin));
    OK(spm_node_memory_needed(image, &bytes));
    OK(spm_node_new(image, &(SpmConfig){.station = find(SPM_NAME_STATION, "A11")}, take_memory(bytes), bytes, &node));
    OK(spm_asset_memory_needed(image, &bytes));
    OK(spm_asset_attach(node, &(SpmDeclaration){.period_ticks = 10}, take_memory(bytes), bytes, &gateway));
    drive(1);
    OK(spm_image_start(image, RUN_S, &start));
    OK(spm_node_handle_start(node, &start));
    drive(50);
}

static void ask(SpmRequest request) { OK(spm_asset_handle(gateway, now_us, &request)); }

// Has a tank of another simulator drive at the enemy for a minute.
static void drive_in(uint16_t guest) {
    SpmPose pose = {.position = {5000000, 3600000}, .height_mm = 100000, .velocity_mm_s = {0, 10000, 0}};
    SpmEcef ecef;
    OK(spm_pose_to_ecef(origin, &pose, &ecef));
    for (int second = 0; second < 60; second++) {
        OK(spm_ecef_to_pose(origin, &ecef, &pose));
        ask((SpmRequest){.kind = second ? SPM_REQUEST_POSE : SPM_REQUEST_CREATE,
                         .entity = guest,
                         .point = pose.position,
                         .bearing_mdeg = pose.heading_mdeg,
                         .speed_mm_s = pose.velocity_mm_s[1]});
        drive(10);
        for (int axis = 0; axis < 3; axis++) ecef.position_mm[axis] += ecef.velocity_mm_s[axis];
    }
}

static void fight(void) {
    uint16_t guest = find(SPM_NAME_ENTITY, "X-1"), other = find(SPM_NAME_ENTITY, "X-2");
    uint16_t red = find(SPM_NAME_ENTITY, "R");
    SpmCommand move = {.kind = SPM_COMMAND_LEAD_MOVE, .unit = find(SPM_NAME_UNIT, "W"), .point = {300000, -100000}};
    uint32_t stamp;
    OK(spm_node_handle_command(node, now_us, &move, &stamp));
    ask((SpmRequest){.kind = SPM_REQUEST_CALL_FOR_FIRE, .point = {700000, 1500000}, .number = SPM_SHELL_SMOKE});
    drive_in(guest);
    ask((SpmRequest){.kind = SPM_REQUEST_SIGNAL, .number = 1});
    ask((SpmRequest){.kind = SPM_REQUEST_CREATE, .entity = other, .point = {5000000, 5800000}});
    ask((SpmRequest){.kind = SPM_REQUEST_SIGNATURE, .entity = other, .optical_percent = 20, .thermal_percent = 50});
    ask((SpmRequest){.kind = SPM_REQUEST_DETONATE, .entity = other, .target = red, .is_on = true});
    ask((SpmRequest){.kind = SPM_REQUEST_REMOVE, .entity = guest});
    drive(200);
    OK(spm_node_handle_command(node, now_us, &(SpmCommand){.kind = SPM_COMMAND_END}, &stamp));
    drive(150);
}

int main(void) {
    SpmStatus status;
    uint64_t digest;
    begin();
    fight();

    // Two runs in which nothing happened would agree too.
    OK(spm_node_status(node, now_us, &status));
    CHECK(status.has_ended && poses > 400 && confirmed[SPM_EVENT_KIND_VOID] == 0);
    CHECK(confirmed[SPM_EVENT_KIND_CREATE] == 2 && confirmed[SPM_EVENT_KIND_REMOVE] == 1);
    CHECK(confirmed[SPM_EVENT_KIND_HIT] > 0 && confirmed[SPM_EVENT_KIND_SMOKE_SHELL] > 0);
    CHECK(confirmed[SPM_EVENT_KIND_SIGNAL] == 1 && confirmed[SPM_EVENT_KIND_COMMAND] == 1);

    OK(spm_node_digest(node, &digest));
    print_hex("world", digest);
    print_hex("told", told_hash);
    return 0;
}

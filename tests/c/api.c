// The C library's calls on a lone node, in made-up time. Its arguments are the images of lone.toml,
// arms.toml, pool.toml and extended.toml.
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spm.h"

#define OK(call) assert((call) == SPM_RESULT_OK)
#define GIVES(result, call) assert((call) == SPM_RESULT_##result)
#define RUN_S 1400000000

static uint8_t file[1 << 22];
static size_t file_bytes;
static const SpmImage *image;
static uint64_t now_us;
static SpmStored store[4096];
static size_t stored;
static unsigned confirmed[64];
static SpmFailure last_why;
static SpmDispatch last_confirmed[64];

void spm_panic(const char *path, uint32_t line) {
    fprintf(stderr, "panic at %s:%" PRIu32 "\n", path, line);
    abort();
}

// Memory at an odd address, as a byte array may be.
static void *odd(size_t bytes) { return (char *)malloc(bytes + 1) + 1; }

static uint16_t find(uint32_t kind, const char *name) {
    uint16_t id;
    OK(spm_image_find(image, kind, name, &id));
    return id;
}

static SpmNode *new_node(void) {
    size_t bytes;
    SpmNode *node;
    SpmConfig config = {.station = find(SPM_NAME_STATION, "A11"), .nonce = (uint32_t)now_us};
    OK(spm_node_memory_needed(image, &bytes));
    OK(spm_node_new(image, &config, odd(bytes), bytes, &node));
    return node;
}

static void drive(SpmNode *node, unsigned ticks) {
    while (ticks--) {
        now_us += 100000;
        OK(spm_node_handle_time(node, now_us, (RUN_S - 1) * UINT64_C(1000000) + now_us));
        SpmSample sample = {{12000, -34000}, 90000, 45000, true, true, {0}};
        OK(spm_node_handle_sample(node, now_us, &sample));
        for (SpmStored entry; spm_node_poll_persist(node, &entry) == SPM_RESULT_OK;) {
            assert(stored < sizeof store / sizeof *store);
            entry.bytes = memcpy(malloc(entry.length), entry.bytes, entry.length);
            store[stored++] = entry;
        }
        OK(spm_node_handle_persisted(node));
        while (spm_node_work(node, now_us) == SPM_RESULT_OK) {}
        GIVES(BAD_POINTER, spm_node_poll_dispatch(node, NULL));
        for (SpmDispatch told; spm_node_poll_dispatch(node, &told) == SPM_RESULT_OK;) {
            if (told.kind == SPM_DISPATCH_KIND_CONFIRMED) confirmed[told.event.kind]++;
            if (told.kind == SPM_DISPATCH_KIND_CONFIRMED) last_confirmed[told.event.kind] = told;
            if (told.event.kind == SPM_EVENT_KIND_VOID) last_why = told.why;
        }
    }
}

static SpmNode *running_node(void) {
    SpmStart start;
    now_us = stored = 0;
    memset(confirmed, 0, sizeof confirmed);
    SpmNode *node = new_node();
    drive(node, 1);
    OK(spm_image_start(image, RUN_S, &start));
    OK(spm_node_handle_start(node, &start));
    drive(node, 50);
    return node;
}

static void bad_images_are_refused(void) {
    size_t bytes;
    GIVES(NOT_AN_IMAGE, spm_image_memory_needed((const uint8_t *)__func__, sizeof __func__, &bytes));
    GIVES(IMAGE_DAMAGED, spm_image_memory_needed(file, file_bytes / 8, &bytes));
    GIVES(BAD_POINTER, spm_image_memory_needed(NULL, file_bytes, &bytes));
    OK(spm_image_memory_needed(file, file_bytes, &bytes));
    GIVES(OUT_OF_MEMORY, spm_image_open(file, file_bytes, odd(bytes), bytes - 1, &image));
    assert(!image);
    OK(spm_image_open(file, file_bytes, odd(bytes), bytes, &image));
}

static void names_and_ids_lead_to_each_other(void) {
    uint16_t id;
    SpmEntitySpec spec;
    OK(spm_image_entity(image, find(SPM_NAME_ENTITY, "A11"), &spec));
    assert(spec.name_bytes == 3 && !memcmp(spec.name, "A11", 3));
    assert(spec.platform_name_bytes == 4 && !memcmp(spec.platform_name, "tank", 4));
    assert(find(SPM_NAME_PLATFORM, "tank") == spec.platform);
    assert(find(SPM_NAME_UNIT, "R") == 0);
    GIVES(NOT_FOUND, spm_image_find(image, SPM_NAME_TASK, "R", &id));
    GIVES(NOT_FOUND, spm_image_find(image, SPM_NAME_ENTITY, "\xff", &id));
    GIVES(NOT_FOUND, spm_image_entity(image, 2, &spec));
    GIVES(BAD_ARGUMENT, spm_image_find(image, 0, "A11", &id));
}

static void bad_arguments_are_refused(void) {
    uint32_t stamp;
    uint64_t words[2];
    SpmStart start;
    SpmNode *node = new_node();
    GIVES(BAD_POINTER, spm_node_work(NULL, 0));
    GIVES(BAD_POINTER, spm_node_digest(node, (uint64_t *)((uintptr_t)words + 1)));
    GIVES(NOT_FOUND, spm_node_new(image, &(SpmConfig){.station = 256}, words, 16, &node));
    GIVES(OUT_OF_MEMORY, spm_node_new(image, &(SpmConfig){0}, words, 16, &node));
    GIVES(BAD_ARGUMENT, spm_node_handle_sample(node, 0, &(SpmSample){.reserved[3] = 1}));
    GIVES(BAD_ARGUMENT, spm_node_handle_command(node, 0, &(SpmCommand){.kind = 99}, &stamp));
    GIVES(BAD_ARGUMENT, spm_node_handle_command(node, 0, &(SpmCommand){.kind = SPM_COMMAND_ORDER + 255}, &stamp));
    GIVES(BAD_ARGUMENT, spm_node_handle_command(node, 0, &(SpmCommand){.kind = SPM_COMMAND_ORDER + 256}, &stamp));
    GIVES(NOT_RUNNING, spm_node_handle_command(node, 0, &(SpmCommand){.kind = SPM_COMMAND_SMOKE}, &stamp));
    GIVES(BAD_ARGUMENT, spm_node_restore(node, &(SpmStored){.kind = 99}, 1));
    GIVES(BAD_POINTER, spm_node_handle_store_cut_short(NULL));
    OK(spm_image_start(image, 0, &start));
    GIVES(START_REFUSED, spm_node_handle_start(node, &start));
    OK(spm_node_handle_frame(node, 0, file, 4096));
    for (int32_t result = SPM_RESULT_NOT_IN_VIEW; result <= SPM_RESULT_NOTHING; result++)
        assert(strcmp(spm_result_text(result), spm_result_text(INT32_MIN)));
}

// The point is from `proj +proj=ortho +ellps=WGS84 +lat_0=-33 +lon_0=151`.
static void places_agree_with_proj(void) {
    SpmPlace origin, place = {-33020000000, 151030000000}, back;
    SpmPoint point;
    OK(spm_image_origin(image, &origin));
    OK(spm_place_to_point(origin, place, &point));
    assert(abs(point.east_mm - 2802964) <= 1 && abs(point.north_mm + 2218492) <= 1);
    OK(spm_point_to_place(origin, point, &back));
    assert(llabs(back.latitude_ndeg - place.latitude_ndeg) < 20);
    assert(llabs(back.longitude_ndeg - place.longitude_ndeg) < 20);
    GIVES(BAD_ARGUMENT, spm_place_to_point(origin, (SpmPlace){0, 0}, &point));
}

// One in each quarter of the Earth, and one across the date line. The positions are from PROJ 9.5.1, with
// `+proj=pipeline +ellps=WGS84 +step +inv +proj=ortho +lat_0=LAT +lon_0=LON +step +proj=cart`. The velocities
// and the level hull's axes are differences of such positions, and the angles are those of the hull's matrix.
static const struct {
    SpmPlace origin;
    SpmPose pose;
    SpmEcef ecef;
} known_poses[] = {
    {{44500000000, -71500000000},
     {{1234500, -987600}, 310000, 30000, 5000, -10000, 0, {8000, -5000, 1500}, 0, {0}},
     {{1447325274, -4321708511, 4447400894}, {9038, -1798, -2517}, {65942, -42567, -161023}, {0}}},
    {{48200000000, 11600000000},
     {{-25000000, 25000000}, 4000000, 135000, -20000, 45000, 0, {60000, -60000, -3000}, 0, {0}},
     {{4161483148, 828692570, 4751310495}, {30105, 67443, -41886}, {79390, 44016, -94053}, {0}}},
    {{-23700000000, 133900000000},
     {{40000000, -30000000}, -50000, 250000, 12000, 3000, 0, {-9000, -3000, 500}, 0, {0}},
     {{-4072116149, 4173868619, -2575264644}, {6975, 5727, -2967}, {47599, 23109, 71846}, {0}}},
    {{-33400000000, -70600000000},
     {{-7000000, -45000000}, 800000, 340000, -3000, -170000, 0, {-2000, 11000, 0}, 0, {0}},
     {{1755823672, -5007008310, -3529003552}, {146, -6435, 9142}, {-106125, -54006, -141146}, {0}}},
    {{-16800000000, 179990000000},
     {{1234500, -987600}, 310000, 90000, 0, 0, 0, {10000, 0, 0}, 0, {0}},
     {{-6107634215, -168577, -1832690694}, {0, -10000, 1}, {-89999, -3, -73191}, {0}}},
};

static bool is_near(int64_t found, int64_t expected, int64_t within) { return llabs(found - expected) <= within; }

static void earth_centred_poses_agree_with_proj_both_ways(void) {
    for (size_t row = 0; row < sizeof known_poses / sizeof *known_poses; row++) {
        SpmPose pose, known_pose = known_poses[row].pose;
        SpmEcef ecef, known_ecef = known_poses[row].ecef;
        OK(spm_pose_to_ecef(known_poses[row].origin, &known_pose, &ecef));
        OK(spm_ecef_to_pose(known_poses[row].origin, &known_ecef, &pose));
        for (int axis = 0; axis < 3; axis++) {
            assert(is_near(ecef.position_mm[axis], known_ecef.position_mm[axis], 1));
            assert(is_near(ecef.velocity_mm_s[axis], known_ecef.velocity_mm_s[axis], 1));
            assert(is_near(ecef.orientation_mdeg[axis], known_ecef.orientation_mdeg[axis], 1));
            assert(is_near(pose.velocity_mm_s[axis], known_pose.velocity_mm_s[axis], 1));
        }
        assert(is_near(pose.position.east_mm, known_pose.position.east_mm, 1));
        assert(is_near(pose.position.north_mm, known_pose.position.north_mm, 1));
        assert(is_near(pose.height_mm, known_pose.height_mm, 1));
        assert(is_near(pose.heading_mdeg, known_pose.heading_mdeg, 1));
        assert(is_near(pose.pitch_mdeg, known_pose.pitch_mdeg, 1));
        assert(is_near(pose.roll_mdeg, known_pose.roll_mdeg, 1));
    }
}

static void earth_centred_pose_that_is_far_off_or_malformed_is_refused(void) {
    SpmPlace origin = known_poses[0].origin, equator = {0, 0};
    SpmPose pose = {0};
    SpmEcef ecef = known_poses[0].ecef;
    GIVES(BAD_ARGUMENT, spm_ecef_to_pose(origin, &known_poses[1].ecef, &pose));
    GIVES(BAD_ARGUMENT, spm_ecef_to_pose(origin, &known_poses[2].ecef, &pose));
    // The Earth's centre, which a simulator may send before it has a position, is straight under 0,0.
    GIVES(BAD_ARGUMENT, spm_ecef_to_pose(equator, &(SpmEcef){0}, &pose));
    GIVES(BAD_ARGUMENT, spm_ecef_to_pose(equator, &(SpmEcef){.position_mm = {INT64_MAX, INT64_MIN}}, &pose));
    GIVES(BAD_POINTER, spm_ecef_to_pose(origin, NULL, &pose));
    GIVES(BAD_POINTER, spm_ecef_to_pose(origin, &ecef, NULL));
    ecef.reserved[0] = 1;
    GIVES(BAD_ARGUMENT, spm_ecef_to_pose(origin, &ecef, &pose));
    assert(!memcmp(&pose, &(SpmPose){0}, sizeof pose));

    GIVES(BAD_ARGUMENT, spm_pose_to_ecef((SpmPlace){91000000000, 0}, &pose, &ecef));
    GIVES(BAD_ARGUMENT, spm_pose_to_ecef(origin, &(SpmPose){.velocity_mm_s = {0, INT32_MAX, INT32_MAX}}, &ecef));
    GIVES(BAD_ARGUMENT, spm_pose_to_ecef(origin, &(SpmPose){.reserved = {1}}, &ecef));
    GIVES(BAD_POINTER, spm_pose_to_ecef(origin, NULL, &ecef));
    GIVES(BAD_POINTER, spm_pose_to_ecef(origin, &pose, NULL));
}

static void samples_and_commands_reach_the_world(void) {
    uint32_t stamp;
    uint16_t before, after, red = find(SPM_NAME_ENTITY, "R");
    SpmEntity own, enemy;
    SpmNode *node = running_node();
    OK(spm_node_rounds(node, 0, 0, &before));
    OK(spm_node_handle_command(node, now_us, &(SpmCommand){.kind = SPM_COMMAND_FIRE}, &stamp));
    OK(spm_node_handle_command(node, now_us, &(SpmCommand){.kind = SPM_COMMAND_KILL, .entity = red}, &stamp));
    drive(node, 100);
    OK(spm_node_rounds(node, 0, 0, &after));
    OK(spm_node_entity(node, 0, &own));
    OK(spm_node_entity(node, red, &enemy));
    assert(after == before - 1 && confirmed[SPM_EVENT_KIND_FIRE] == 1);
    assert(own.position.east_mm == 12000 && own.position.north_mm == -34000);
    assert(own.heading_mdeg == 90000 && own.side == SPM_SIDE_BLUE && own.can_move);
    assert(enemy.is_destroyed && !enemy.can_fire && enemy.side == SPM_SIDE_RED);
    GIVES(NOTHING, spm_node_entity(node, 2, &own));
    SpmCommand revive = {.kind = SPM_COMMAND_ORDER + 3, .entity = red};
    OK(spm_node_handle_command(node, now_us, &revive, &stamp));
    drive(node, 5);
    OK(spm_node_entity(node, red, &enemy));
    assert(!enemy.is_destroyed && last_why == SPM_FAILURE_NONE);
    OK(spm_node_handle_command(node, now_us, &(SpmCommand){.kind = SPM_COMMAND_RESUME}, &stamp));
    drive(node, 100);
    assert(confirmed[SPM_EVENT_KIND_VOID] == 1 && last_why == SPM_FAILURE_NOT_PAUSED);
}

static void restored_node_reaches_the_same_digest(void) {
    SpmNode *nodes[] = {running_node(), new_node()};
    uint64_t digests[2];
    for (int i = 0; i < 2; i++) {
        SpmStatus status;
        if (i) OK(spm_node_restore(nodes[i], store, stored));
        // A node that is alone has nobody to contradict, and carries on all the same.
        if (i) OK(spm_node_handle_store_cut_short(nodes[i]));
        drive(nodes[i], 400);
        OK(spm_node_status(nodes[i], now_us, &status));
        assert(status.has_ended && status.settled == 300 && status.start.run == RUN_S);
        OK(spm_node_digest(nodes[i], &digests[i]));
    }
    assert(digests[0] == digests[1]);
}

static void entry_comes_back_from_its_bytes_unless_they_are_torn_or_changed(void) {
    SpmStored entry = {SPM_STORED_SEAL, 7, (const uint8_t *)"body", 4}, read;
    SpmStoredHead head;
    uint8_t bytes[SPM_STORED_HEAD_BYTES + 4];
    OK(spm_stored_head(&entry, &head));
    memcpy(bytes, head.bytes, sizeof head.bytes);
    memcpy(bytes + sizeof head.bytes, entry.bytes, entry.length);
    OK(spm_stored_read(bytes, sizeof bytes, &read));
    assert(read.kind == SPM_STORED_SEAL && read.number == 7 && read.length == 4);
    assert(read.bytes == bytes + SPM_STORED_HEAD_BYTES);
    GIVES(NOTHING, spm_stored_read(bytes, sizeof bytes - 1, &read));
    GIVES(NOTHING, spm_stored_read(NULL, 0, &read));
    GIVES(BAD_POINTER, spm_stored_read(bytes, sizeof bytes, NULL));
    bytes[sizeof bytes - 1] ^= 1;
    GIVES(NOTHING, spm_stored_read(bytes, sizeof bytes, &read));
    GIVES(BAD_ARGUMENT, spm_stored_head(&(SpmStored){.kind = 99}, &head));
}

static SpmAsset *attach(SpmNode *node, SpmDeclaration declaration) {
    size_t bytes;
    SpmAsset *asset;
    OK(spm_asset_memory_needed(image, &bytes));
    OK(spm_asset_attach(node, &declaration, odd(bytes), bytes, &asset));
    return asset;
}

static void asset_takes_a_weapon_and_is_told_what_it_declared(void) {
    SpmNode *node = running_node();
    SpmAsset *gunner = attach(node, (SpmDeclaration){.events = 1 << SPM_EVENT_KIND_FIRE,
                                                    .responses = SPM_RESPONSE_FIRE,
                                                    .period_ticks = 10});
    SpmAsset *other = attach(node, (SpmDeclaration){0});
    uint16_t red = find(SPM_NAME_ENTITY, "R");
    SpmRequest request = {.kind = SPM_REQUEST_FIRE, .entity = red, .system = SPM_SYSTEM_WEAPON};
    SpmRequest take = request, lay = request;
    take.kind = SPM_REQUEST_TAKE, lay.kind = SPM_REQUEST_LAY;
    GIVES(NOT_TAKEN, spm_asset_handle(gunner, now_us, &request));
    GIVES(BAD_ARGUMENT, spm_asset_handle(gunner, now_us, &(SpmRequest){.kind = SPM_REQUEST_TAKE}));
    OK(spm_asset_handle(gunner, now_us, &take));
    GIVES(HELD, spm_asset_handle(other, now_us, &take));
    GIVES(UNDECLARED, spm_asset_handle(gunner, now_us, &lay));
    OK(spm_asset_handle(gunner, now_us, &request));
    OK(spm_asset_handle(gunner, now_us, &(SpmRequest){.kind = SPM_REQUEST_FULL_STATE}));
    drive(node, 100);

    unsigned counts[8] = {0}, shots = 0;
    for (SpmStimulus told; spm_asset_poll(gunner, now_us, &told) == SPM_RESULT_OK;) {
        counts[told.kind]++;
        if (told.kind == SPM_STIMULUS_KIND_POSE && told.entity == 0)
            assert(told.pose.position.east_mm == 12000 && abs(told.pose.pitch_mdeg) < 45000);
        if (told.dispatch.kind == SPM_DISPATCH_KIND_CONFIRMED) {
            assert(told.dispatch.event.kind == SPM_EVENT_KIND_FIRE);
            shots += told.dispatch.event.source == red;
        }
    }
    assert(shots == 1 && counts[SPM_STIMULUS_KIND_POSE] == 2);
    assert(counts[SPM_STIMULUS_KIND_STATE] == 2 && counts[SPM_STIMULUS_KIND_STATE_END] == 1);
    OK(spm_asset_detach(gunner));
    OK(spm_asset_handle(other, now_us, &take));
}

static void sight_picture_shows_a_round_its_fall_and_the_reload(void) {
    SpmNode *node = running_node();
    SpmGaze gaze = {.optics = SPM_OPTICS_DAY, .field_mdeg = 10000, .elevation_mdeg = -500};
    SpmCommand shot = {.kind = SPM_COMMAND_FIRE, .azimuth_mdeg = 135000, .elevation_mdeg = -200};
    SpmSight part, last[16] = {0};
    uint32_t stamp, cursor = 0;
    bool is_loaded;
    OK(spm_node_handle_command(node, now_us, &shot, &stamp));
    OK(spm_node_is_loaded(node, now_us, 0, &is_loaded));
    assert(!is_loaded);
    for (int tick = 0; tick < 8; tick++, cursor = 0) {
        drive(node, 1);
        while (spm_node_sight(node, &gaze, &cursor, &part) == SPM_RESULT_OK)
            if (part.kind != SPM_SIGHT_KIND_WEAPON || part.weapon.number == 0) last[part.kind] = part;
    }
    SpmSight own = last[SPM_SIGHT_KIND_OWN], weapon = last[SPM_SIGHT_KIND_WEAPON];
    assert(own.pose.turret_mdeg == 45000 && own.own.eye_height_mm == 2600 && own.own.can_fire);
    assert(weapon.weapon.rounds == 41 && weapon.weapon.loading_ticks == 142);
    // The eye is 2.6 m above level ground, and the muzzle 2 m.
    assert(abs(last[SPM_SIGHT_KIND_CENTRE].at.range_mm - 298000) < 4000);
    assert(abs(last[SPM_SIGHT_KIND_IMPACT].at.range_mm - 573000) < 15000);
    assert(last[SPM_SIGHT_KIND_ROUND].shot.is_own && last[SPM_SIGHT_KIND_ROUND].shot.velocity_mm_s[1] < 0);
    assert(last[SPM_SIGHT_KIND_PLATFORM].kind == SPM_SIGHT_KIND_OTHER);
    GIVES(BAD_ARGUMENT, spm_node_sight(node, &(SpmGaze){.optics = 3}, &cursor, &part));
    GIVES(BAD_POINTER, spm_node_sight(node, &gaze, NULL, &part));
}

static void command_to_a_unit_that_the_vehicle_does_not_lead_is_void(void) {
    SpmNode *node = running_node();
    SpmCommand follow = {.kind = SPM_COMMAND_LEAD_FOLLOW, .task = SPM_FORMATION_ECHELON_RIGHT + 1};
    uint32_t stamp;
    GIVES(BAD_ARGUMENT, spm_node_handle_command(node, now_us, &follow, &stamp));
    follow.task = SPM_FORMATION_WEDGE;
    OK(spm_node_handle_command(node, now_us, &follow, &stamp));
    drive(node, 100);
    assert(confirmed[SPM_EVENT_KIND_VOID] == 1 && last_why == SPM_FAILURE_NOT_LED);
}

static void open_image(const char *path) {
    size_t bytes;
    file_bytes = fread(file, 1, sizeof file, fopen(path, "rb"));
    OK(spm_image_memory_needed(file, file_bytes, &bytes));
    OK(spm_image_open(file, file_bytes, odd(bytes), bytes, &image));
}

static void give(SpmNode *node, SpmCommand command, unsigned ticks) {
    uint32_t stamp;
    OK(spm_node_handle_command(node, now_us, &command, &stamp));
    drive(node, ticks);
}

static void team_is_an_entity_only_on_foot_and_an_aircraft_is_in_the_air(void) {
    SpmNode *node = running_node();
    uint16_t team = find(SPM_NAME_ENTITY, "T"), unit = find(SPM_NAME_UNIT, "T"), carrier;
    uint16_t helicopter = find(SPM_NAME_ENTITY, "H");
    SpmEntity entity;
    drive(node, 40);
    OK(spm_node_entity(node, team, &entity));
    GIVES(NOTHING, spm_node_carrier(node, team, &carrier));
    give(node, (SpmCommand){.kind = SPM_COMMAND_LEAD_MOUNT, .unit = unit}, 100);
    GIVES(NOTHING, spm_node_entity(node, team, &entity));
    OK(spm_node_carrier(node, team, &carrier));
    assert(carrier == 0 && confirmed[SPM_EVENT_KIND_MOUNT] == 1);
    OK(spm_node_entity(node, helicopter, &entity));
    assert(entity.altitude_mm == 60000);

    SpmAsset *asset = attach(node, (SpmDeclaration){.period_ticks = 10});
    unsigned checked = 0;
    for (SpmStimulus told; spm_asset_poll(asset, now_us, &told) == SPM_RESULT_OK;) {
        if (told.entity == team)
            assert(told.kind == SPM_STIMULUS_KIND_MOUNTED && told.carrier == 0 && told.state.can_fire);
        if (told.entity == helicopter) assert(told.pose.height_mm == 160000 && told.pose.altitude_mm == 60000);
        checked += told.entity == team || told.entity == helicopter;
    }
    assert(checked == 2);
    give(node, (SpmCommand){.kind = SPM_COMMAND_LEAD_DISMOUNT, .unit = unit}, 70);
    assert(confirmed[SPM_EVENT_KIND_DISMOUNT] == 2);
    give(node, (SpmCommand){.kind = SPM_COMMAND_ORDER + 17, .unit = find(SPM_NAME_UNIT, "G")}, 30);
    assert(last_why == SPM_FAILURE_NOT_MOUNTED);
}

static void shells_fall_where_they_are_called_for(void) {
    SpmNode *node = running_node();
    SpmCommand call = {.kind = SPM_COMMAND_CALL_FOR_SHELLS, .point = {0, 800000}, .task = 3};
    SpmCommand mission = {.kind = SPM_COMMAND_ORDER + 15, .point = {0, -800000}, .task = SPM_SHELL_SMOKE};
    uint32_t stamp;
    GIVES(BAD_ARGUMENT, spm_node_handle_command(node, now_us, &call, &stamp));
    call.task = SPM_SHELL_ILLUMINATION, mission.unit = find(SPM_NAME_UNIT, "G");
    give(node, call, 0);
    give(node, mission, 200);
    SpmDispatch flare = last_confirmed[SPM_EVENT_KIND_FLARE], smoke = last_confirmed[SPM_EVENT_KIND_SMOKE_SHELL];
    assert(flare.has_place && flare.place.north_mm == 800000 && flare.altitude_mm == 300000);
    assert(smoke.has_place && smoke.place.north_mm == -800000 && smoke.altitude_mm == 0);
    assert(!last_confirmed[SPM_EVENT_KIND_ORDER].has_place);
}

static void sight_picture_shows_flares_obstacles_lanes_and_aircraft(void) {
    SpmNode *node = running_node();
    SpmSight part, last[32] = {0};
    uint32_t cursor = 0;
    bool has_helicopter = false;
    while (spm_node_sight(node, &(SpmGaze){0}, &cursor, &part) == SPM_RESULT_OK) {
        last[part.kind] = part;
        has_helicopter |= part.identity.platform_class == SPM_CLASS_HELICOPTER && part.pose.altitude_mm == 60000;
    }
    SpmWeapon weapon = last[SPM_SIGHT_KIND_WEAPON].weapon;
    SpmStretch lane = last[SPM_SIGHT_KIND_LANE].stretch, ditch = last[SPM_SIGHT_KIND_DITCH_EDGE].stretch;
    assert(has_helicopter && last[SPM_SIGHT_KIND_OWN].own.passengers == 1);
    assert(weapon.engages_ground && weapon.elevation_mdeg[0] < 0 && weapon.elevation_mdeg[1] > 0);
    assert(last[SPM_SIGHT_KIND_FLARE].radius_mm == 500000 && last[SPM_SIGHT_KIND_FLARE].at.height_mm == 400000);
    assert(!lane.is_open && lane.width_mm > 0 && abs(lane.ends[0].east_mm + 600000) < 1000);
    assert(last[SPM_SIGHT_KIND_MINEFIELD_EDGE].kind && ditch.obstacle == 1);
    assert(abs(ditch.ends[1].north_mm + 300000) < 10000);
}

// Gives the result of the request that has these fields.
#define ASK(asset, ...) spm_asset_handle(asset, now_us, &(SpmRequest){__VA_ARGS__})

// South of the enemy of pool.toml, and in its range.
static const SpmPoint before_red = {5000000, 4200000};
static const SpmPoint far_from_red = {-3000000, -3000000};

static SpmEntity entity_named(SpmNode *node, const char *name) {
    SpmEntity entity;
    OK(spm_node_entity(node, find(SPM_NAME_ENTITY, name), &entity));
    return entity;
}

static bool is_at(SpmPoint found, SpmPoint expected, int32_t within_mm) {
    return is_near(found.east_mm, expected.east_mm, within_mm) && is_near(found.north_mm, expected.north_mm, within_mm);
}

// Drives, and counts the confirmed events of one kind with this target that the asset is told of.
static unsigned count_told(SpmNode *node, SpmAsset *asset, unsigned ticks, SpmEventKind kind, uint16_t target) {
    unsigned count = 0;
    while (ticks--) {
        drive(node, 1);
        for (SpmStimulus told; spm_asset_poll(asset, now_us, &told) == SPM_RESULT_OK;) {
            SpmEvent event = told.dispatch.event;
            count += told.dispatch.kind == SPM_DISPATCH_KIND_CONFIRMED && event.kind == kind && event.target == target;
        }
    }
    return count;
}

static void entity_of_the_pool_is_there_from_its_creation_to_its_removal(void) {
    SpmNode *node = running_node();
    SpmAsset *owner = attach(node, (SpmDeclaration){0});
    uint16_t guest = find(SPM_NAME_ENTITY, "X-1");
    SpmPoint later = {-2900000, -3050000};
    SpmEntitySpec spec;
    SpmEntity entity;
    OK(spm_image_entity(image, guest, &spec));
    assert(spec.is_outside);
    OK(spm_image_entity(image, find(SPM_NAME_ENTITY, "R"), &spec));
    assert(!spec.is_outside);
    GIVES(NOTHING, spm_node_entity(node, guest, &entity));

    OK(ASK(owner, .kind = SPM_REQUEST_CREATE, .entity = guest, .point = far_from_red, .bearing_mdeg = 90000));
    assert(count_told(node, owner, 100, SPM_EVENT_KIND_CREATE, guest) == 1);
    entity = entity_named(node, "X-1");
    assert(is_at(entity.position, far_from_red, 100) && entity.heading_mdeg == 90000 && entity.can_fire);

    OK(ASK(owner, .kind = SPM_REQUEST_RATION, .number = 100));
    OK(ASK(owner, .kind = SPM_REQUEST_POSE, .entity = guest, .point = later, .bearing_mdeg = 180000));
    drive(node, 10);
    entity = entity_named(node, "X-1");
    assert(is_at(entity.position, later, 100) && entity.heading_mdeg == 180000);

    OK(ASK(owner, .kind = SPM_REQUEST_REMOVE, .entity = guest));
    assert(count_told(node, owner, 100, SPM_EVENT_KIND_REMOVE, guest) == 1);
    GIVES(NOTHING, spm_node_entity(node, guest, &entity));

    OK(ASK(owner, .kind = SPM_REQUEST_CREATE, .entity = guest, .point = far_from_red));
    drive(node, 10);
    assert(is_at(entity_named(node, "X-1").position, far_from_red, 100));
    OK(spm_asset_detach(owner));
    drive(node, 10);
    GIVES(NOTHING, spm_node_entity(node, guest, &entity));
}

static void misuse_of_the_pool_is_refused_and_changes_nothing(void) {
    SpmNode *node = running_node();
    SpmAsset *owner = attach(node, (SpmDeclaration){.responses = SPM_RESPONSE_CREATE});
    SpmAsset *other = attach(node, (SpmDeclaration){0});
    SpmAsset *driver = attach(node, (SpmDeclaration){.responses = SPM_RESPONSE_POSE});
    uint16_t guest = find(SPM_NAME_ENTITY, "X-1"), spare = find(SPM_NAME_ENTITY, "X-2");
    uint16_t red = find(SPM_NAME_ENTITY, "R");
    OK(ASK(owner, .kind = SPM_REQUEST_CREATE, .entity = guest, .point = far_from_red));
    GIVES(HELD, ASK(other, .kind = SPM_REQUEST_CREATE, .entity = guest));
    GIVES(NOT_ALLOWED, ASK(other, .kind = SPM_REQUEST_CREATE, .entity = red));
    GIVES(NOT_ALLOWED, ASK(other, .kind = SPM_REQUEST_CREATE, .entity = SPM_NO_ID));
    GIVES(NOT_ALLOWED, ASK(other, .kind = SPM_REQUEST_REMOVE, .entity = red));
    GIVES(NOT_TAKEN, ASK(other, .kind = SPM_REQUEST_REMOVE, .entity = guest));
    GIVES(NOT_TAKEN, ASK(other, .kind = SPM_REQUEST_POSE, .entity = spare));
    GIVES(NOT_TAKEN, ASK(other, .kind = SPM_REQUEST_DETONATE, .entity = red));
    GIVES(NOT_TAKEN, ASK(other, .kind = SPM_REQUEST_SIGNATURE, .entity = red));
    GIVES(UNDECLARED, ASK(driver, .kind = SPM_REQUEST_CREATE, .entity = spare));
    GIVES(UNDECLARED, ASK(owner, .kind = SPM_REQUEST_DETONATE, .entity = guest));
    GIVES(UNDECLARED, ASK(owner, .kind = SPM_REQUEST_SIGNATURE, .entity = guest));
    GIVES(BAD_ARGUMENT, ASK(owner, .kind = SPM_REQUEST_RATION, .number = 0));
    GIVES(BAD_ARGUMENT, ASK(owner, .kind = SPM_REQUEST_RATION, .number = 101));
    GIVES(BAD_ARGUMENT, ASK(owner, .kind = SPM_REQUEST_REMOVE, .entity = guest, .reserved = {1}));
    drive(node, 100);
    assert(confirmed[SPM_EVENT_KIND_CREATE] == 1 && confirmed[SPM_EVENT_KIND_REMOVE] == 0);
    assert(confirmed[SPM_EVENT_KIND_FIRE] == 0 && confirmed[SPM_EVENT_KIND_VOID] == 0);

    give(node, (SpmCommand){.kind = SPM_COMMAND_ORDER + 10, .unit = find(SPM_NAME_UNIT, "X")}, 100);
    assert(confirmed[SPM_EVENT_KIND_VOID] == 1 && last_why == SPM_FAILURE_HELD);
}

static void forces_fire_at_an_outside_entity_and_its_owner_is_told_of_the_hit(void) {
    SpmNode *node = running_node();
    SpmAsset *owner = attach(node, (SpmDeclaration){0});
    uint16_t guest = find(SPM_NAME_ENTITY, "X-1");
    OK(ASK(owner, .kind = SPM_REQUEST_CREATE, .entity = guest, .point = before_red));
    assert(count_told(node, owner, 2000, SPM_EVENT_KIND_HIT, guest) > 0);
    assert(last_confirmed[SPM_EVENT_KIND_HIT].event.source == find(SPM_NAME_ENTITY, "R"));
    assert(entity_named(node, "X-1").is_destroyed);
}

static void detonation_falls_where_it_is_said_to_and_a_hit_harms(void) {
    SpmNode *node = running_node();
    SpmAsset *owner = attach(node, (SpmDeclaration){0});
    uint16_t guest = find(SPM_NAME_ENTITY, "X-1"), red = find(SPM_NAME_ENTITY, "R");
    SpmRequest round = {.kind = SPM_REQUEST_DETONATE, .entity = guest, .point = {5010000, 4990000}};
    // Too far off for the enemy to fire back.
    OK(ASK(owner, .kind = SPM_REQUEST_CREATE, .entity = guest, .point = far_from_red));

    round.target = SPM_NO_ID;
    OK(spm_asset_handle(owner, now_us, &round));
    round.target = red;
    OK(spm_asset_handle(owner, now_us, &round));
    assert(count_told(node, owner, 70, SPM_EVENT_KIND_FIRE, SPM_NO_ID) == 1);
    SpmDispatch miss = last_confirmed[SPM_EVENT_KIND_MISS];
    assert(confirmed[SPM_EVENT_KIND_MISS] == 2 && confirmed[SPM_EVENT_KIND_HIT] == 0);
    assert(miss.event.source == guest && miss.has_place && is_at(miss.place, round.point, 100));

    // Behind the enemy, where its armour is thin.
    round.entity = find(SPM_NAME_ENTITY, "X-2"), round.is_on = true;
    OK(ASK(owner, .kind = SPM_REQUEST_CREATE, .entity = round.entity, .point = {5000000, 5800000}));
    for (int shot = 0; shot < 8; shot++) OK(spm_asset_handle(owner, now_us, &round));
    assert(count_told(node, owner, 70, SPM_EVENT_KIND_KILL, red) == 1);
    assert(entity_named(node, "R").is_destroyed && confirmed[SPM_EVENT_KIND_VOID] == 0);

    round.weapon = 9;
    OK(spm_asset_handle(owner, now_us, &round));
    drive(node, 70);
    assert(confirmed[SPM_EVENT_KIND_VOID] == 1 && last_why == SPM_FAILURE_NO_WEAPON);
}

static void entity_is_found_only_once_it_has_a_signature(void) {
    SpmNode *node = running_node();
    SpmAsset *owner = attach(node, (SpmDeclaration){0});
    uint16_t guest = find(SPM_NAME_ENTITY, "X-1");
    OK(ASK(owner, .kind = SPM_REQUEST_CREATE, .entity = guest, .point = before_red));
    // The enemy has no radar.
    OK(ASK(owner, .kind = SPM_REQUEST_SIGNATURE, .entity = guest, .radar_percent = 100));
    assert(count_told(node, owner, 1000, SPM_EVENT_KIND_DETECT, guest) == 0);
    OK(ASK(owner, .kind = SPM_REQUEST_SIGNATURE, .entity = guest, .optical_percent = 100));
    assert(count_told(node, owner, 1000, SPM_EVENT_KIND_DETECT, guest) > 0);
}

static void signal_starts_those_who_listen_for_that_word(void) {
    enum { STAY, GO };
    SpmNode *node = running_node();
    SpmAsset *asset = attach(node, (SpmDeclaration){.responses = SPM_RESPONSE_SIGNAL});
    OK(ASK(asset, .kind = SPM_REQUEST_SIGNAL, .number = STAY));
    drive(node, 150);
    assert(confirmed[SPM_EVENT_KIND_SIGNAL] == 1 && entity_named(node, "L").speed_mm_s == 0);
    OK(ASK(asset, .kind = SPM_REQUEST_SIGNAL, .number = GO));
    drive(node, 150);
    assert(entity_named(node, "L").speed_mm_s > 0);
    give(node, (SpmCommand){.kind = SPM_COMMAND_SIGNAL, .task = STAY}, 200);
    assert(confirmed[SPM_EVENT_KIND_SIGNAL] == 3 && entity_named(node, "L").speed_mm_s == 0);
}

static void guns_answer_an_assets_call_for_fire(void) {
    SpmNode *node = running_node();
    SpmAsset *asset = attach(node, (SpmDeclaration){.responses = SPM_RESPONSE_CALL_FOR_FIRE});
    SpmPoint place = {700000, 1500000};
    GIVES(BAD_ARGUMENT, ASK(asset, .kind = SPM_REQUEST_CALL_FOR_FIRE, .point = place, .number = 3));
    OK(ASK(asset, .kind = SPM_REQUEST_CALL_FOR_FIRE, .point = place, .number = SPM_SHELL_SMOKE));
    drive(node, 1500);
    SpmDispatch call = last_confirmed[SPM_EVENT_KIND_CALL_FOR_FIRE], shell = last_confirmed[SPM_EVENT_KIND_SMOKE_SHELL];
    // A call gives its place to the nearest 16 m.
    assert(confirmed[SPM_EVENT_KIND_CALL_FOR_FIRE] == 1 && call.event.source == 0 && is_at(call.place, place, 8000));
    assert(confirmed[SPM_EVENT_KIND_SMOKE_SHELL] > 0 && is_at(shell.place, place, 200000));
    assert(shell.event.source == find(SPM_NAME_ENTITY, "G"));
}

static void radio_is_not_for_an_asset_that_has_not_declared_it_or_whose_peer_has_it(void) {
    SpmNode *node = running_node();
    SpmAsset *gunner = attach(node, (SpmDeclaration){.responses = SPM_RESPONSE_FIRE});
    SpmAsset *radio = attach(node, (SpmDeclaration){0}), *other = attach(node, (SpmDeclaration){0});
    uint32_t stamp;
    GIVES(UNDECLARED, ASK(gunner, .kind = SPM_REQUEST_SIGNAL));
    GIVES(UNDECLARED, ASK(gunner, .kind = SPM_REQUEST_CALL_FOR_FIRE));
    OK(ASK(radio, .kind = SPM_REQUEST_TAKE, .entity = 0, .system = SPM_SYSTEM_RADIO));
    GIVES(HELD, ASK(other, .kind = SPM_REQUEST_SIGNAL));
    GIVES(HELD, ASK(other, .kind = SPM_REQUEST_CALL_FOR_FIRE));
    GIVES(BAD_ARGUMENT, spm_node_handle_command(node, now_us, &(SpmCommand){.kind = SPM_COMMAND_SIGNAL, .task = 256}, &stamp));
    OK(ASK(radio, .kind = SPM_REQUEST_SIGNAL));
    drive(node, 150);
    assert(confirmed[SPM_EVENT_KIND_SIGNAL] == 1 && confirmed[SPM_EVENT_KIND_CALL_FOR_FIRE] == 0);
}

static void wingman_obeys_a_command_and_then_an_order(void) {
    SpmNode *node = running_node();
    uint16_t wingman = find(SPM_NAME_UNIT, "W");
    SpmPoint east = {300000, -100000}, south = {300000, -400000};
    give(node, (SpmCommand){.kind = SPM_COMMAND_LEAD_MOVE, .unit = wingman, .point = east}, 900);
    assert(confirmed[SPM_EVENT_KIND_COMMAND] == 1 && is_at(entity_named(node, "W").position, east, 30000));
    give(node, (SpmCommand){.kind = SPM_COMMAND_ORDER + 8, .unit = wingman, .point = south}, 900);
    assert(confirmed[SPM_EVENT_KIND_ORDER] == 1 && is_at(entity_named(node, "W").position, south, 30000));
    give(node, (SpmCommand){.kind = SPM_COMMAND_ORDER + 8, .unit = 999}, 100);
    assert(confirmed[SPM_EVENT_KIND_VOID] == 1 && last_why == SPM_FAILURE_NO_SUCH_THING);
}

static void status_follows_a_run_from_before_its_start_to_an_ordered_end(void) {
    SpmNode *node = new_node();
    SpmStatus status;
    OK(spm_node_status(node, now_us, &status));
    assert(status.start.run == 0 && status.gps_us == 0 && !status.has_begun && !status.is_joined);
    GIVES(NOT_RUNNING, ASK(attach(node, (SpmDeclaration){0}), .kind = SPM_REQUEST_SIGNAL));
    GIVES(BAD_POINTER, spm_node_status(node, now_us, NULL));

    node = running_node();
    give(node, (SpmCommand){.kind = SPM_COMMAND_BOOKMARK}, 0);
    OK(spm_node_status(node, now_us, &status));
    // Tick zero is one second after `now_us` began.
    assert(status.start.run == RUN_S && status.has_begun && status.tick == now_us / 100000 - 10);
    assert(status.is_on_gps && status.is_joined && status.leads && status.backlog > 0 && !status.has_ended);

    give(node, (SpmCommand){.kind = SPM_COMMAND_END}, 200);
    OK(spm_node_status(node, now_us, &status));
    assert(status.has_ended && status.is_level && status.seal > 0 && status.settled < status.start.end);
}

static uint64_t seven_later(void *time_us) { return *(uint64_t *)time_us += 7; }

static void self_test_holds_and_reads_the_clock(void) {
    size_t bytes = spm_self_test_memory_needed();
    uint64_t time_us = 0;
    SpmSelfTest timed, untimed;
    OK(spm_self_test(odd(bytes), bytes, seven_later, &time_us, &timed));
    assert(timed.ticks > 0 && timed.worst_step_us == 7 && timed.total_step_us == 7 * timed.ticks);
    OK(spm_self_test(odd(bytes), bytes, NULL, NULL, &untimed));
    assert(untimed.digest == timed.digest && untimed.total_step_us == 0);
    GIVES(OUT_OF_MEMORY, spm_self_test(odd(bytes), bytes - 1, NULL, NULL, &untimed));
    GIVES(BAD_POINTER, spm_self_test(NULL, bytes, NULL, NULL, &untimed));
}

static void image_that_needs_an_extension_is_refused_and_names_it(const char *path) {
    size_t bytes;
    SpmExtension needed;
    const SpmImage *refused = NULL;
    GIVES(NOTHING, spm_image_extension(file, file_bytes, &needed));
    file_bytes = fread(file, 1, sizeof file, fopen(path, "rb"));
    OK(spm_image_memory_needed(file, file_bytes, &bytes));
    GIVES(NEEDS_EXTENSION, spm_image_open(file, file_bytes, odd(bytes), bytes, &refused));
    OK(spm_image_extension(file, file_bytes, &needed));
    assert(!refused && !strcmp(needed.name, "nerve") && needed.version == 3);
    GIVES(IMAGE_DAMAGED, spm_image_extension(file, file_bytes / 8, &needed));
    GIVES(BAD_POINTER, spm_image_extension(file, file_bytes, NULL));
}

int main(int argc, char **argv) {
    assert(argc == 5);
    file_bytes = fread(file, 1, sizeof file, fopen(argv[1], "rb"));
    self_test_holds_and_reads_the_clock();
    bad_images_are_refused();
    names_and_ids_lead_to_each_other();
    bad_arguments_are_refused();
    places_agree_with_proj();
    earth_centred_poses_agree_with_proj_both_ways();
    earth_centred_pose_that_is_far_off_or_malformed_is_refused();
    samples_and_commands_reach_the_world();
    restored_node_reaches_the_same_digest();
    entry_comes_back_from_its_bytes_unless_they_are_torn_or_changed();
    asset_takes_a_weapon_and_is_told_what_it_declared();
    sight_picture_shows_a_round_its_fall_and_the_reload();
    command_to_a_unit_that_the_vehicle_does_not_lead_is_void();

    open_image(argv[2]);
    team_is_an_entity_only_on_foot_and_an_aircraft_is_in_the_air();
    shells_fall_where_they_are_called_for();
    sight_picture_shows_flares_obstacles_lanes_and_aircraft();

    open_image(argv[3]);
    entity_of_the_pool_is_there_from_its_creation_to_its_removal();
    misuse_of_the_pool_is_refused_and_changes_nothing();
    forces_fire_at_an_outside_entity_and_its_owner_is_told_of_the_hit();
    detonation_falls_where_it_is_said_to_and_a_hit_harms();
    entity_is_found_only_once_it_has_a_signature();
    signal_starts_those_who_listen_for_that_word();
    guns_answer_an_assets_call_for_fire();
    radio_is_not_for_an_asset_that_has_not_declared_it_or_whose_peer_has_it();
    wingman_obeys_a_command_and_then_an_order();
    status_follows_a_run_from_before_its_start_to_an_ordered_end();

    image_that_needs_an_extension_is_refused_and_names_it(argv[4]);
}

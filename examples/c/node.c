// A live vehicle in C, for POSIX: it joins a run on loopback, drives north, fires once, and
// prints the final digest. If it is killed, it carries on from the file NAME.store.
// docs/embedding.md says how to build and run it.
#define _POSIX_C_SOURCE 200809L
#include <arpa/inet.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "spm.h"

// 1980-01-06 in Unix time, less the 18 leap seconds since.
#define GPS_EPOCH_US ((315964800 - 18) * UINT64_C(1000000))
#define SPEED_MM_PER_TICK 500
#define FIRE_TICK 50
#define LINGER_US 3000000

static void fail(const char *what, const char *why) {
    fprintf(stderr, "error: %s: %s\n", what, why);
    exit(2);
}

void spm_panic(const char *file, uint32_t line) {
    fprintf(stderr, "the engine failed at %s:%" PRIu32 "\n", file, line);
    abort();
}

// Stops at an error. Otherwise it says whether the call gave something.
static bool check(SpmResult result, const char *what) {
    if (result < 0) fail(what, spm_result_text(result));
    return result == SPM_RESULT_OK;
}
#define OK(call) check(call, #call)

static uint64_t clock_us(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

static uint64_t now_us(void) { return clock_us(CLOCK_MONOTONIC); }

static const SpmImage *open_image(const char *path) {
    static uint8_t file[16 << 20]; // A board has this in flash, and static arrays for memory.
    FILE *stream = fopen(path, "rb");
    if (!stream) fail(path, "cannot open it");
    size_t file_bytes = fread(file, 1, sizeof file, stream), bytes;
    fclose(stream);
    const SpmImage *image;
    check(spm_image_memory_needed(file, file_bytes, &bytes), path);
    SpmExtension needed;
    if (spm_image_extension(file, file_bytes, &needed) == SPM_RESULT_OK)
        fail(needed.name, spm_result_text(SPM_RESULT_NEEDS_EXTENSION));
    check(spm_image_open(file, file_bytes, malloc(bytes), bytes, &image), path);
    return image;
}

static SpmNode *new_node(const SpmImage *image, uint16_t station, const char *key_path) {
    SpmConfig config = {.station = station, .nonce = (uint32_t)clock_us(CLOCK_REALTIME)};
    FILE *stream = fopen(key_path, "r");
    if (!stream) fail(key_path, "cannot open it");
    for (size_t i = 0; i < sizeof config.key; i++)
        if (fscanf(stream, "%2" SCNx8, &config.key[i]) != 1) fail(key_path, "it is not a key");
    fclose(stream);
    size_t bytes;
    SpmNode *node;
    OK(spm_node_memory_needed(image, &bytes));
    OK(spm_node_new(image, &config, malloc(bytes), bytes, &node));
    return node;
}

// Gives the node what it stored before a restart, and opens the store for more.
static FILE *restore(SpmNode *node, const char *path) {
    FILE *store = fopen(path, "a+b");
    if (!store || fseek(store, 0, SEEK_END)) fail(path, "cannot open it");
    size_t length = (size_t)ftell(store), sound = 0, count = 0;
    uint8_t *bytes = malloc(length + 1);
    SpmStored *entries = calloc(length / SPM_STORED_HEAD_BYTES + 1, sizeof *entries);
    rewind(store);
    if (!bytes || !entries || fread(bytes, 1, length, store) != length) fail(path, "cannot read it");
    while (OK(spm_stored_read(bytes + sound, length - sound, &entries[count])))
        sound += SPM_STORED_HEAD_BYTES + entries[count++].length;
    OK(spm_node_restore(node, entries, count));
    free(entries);
    free(bytes);
    // An entry that a loss of power tore would hide all that came after it.
    if (ftruncate(fileno(store), (off_t)sound) || fseek(store, 0, SEEK_END))
        fail(path, "cannot cut it");
    return store;
}

static void persist(SpmNode *node, FILE *store) {
    bool is_any = false;
    for (SpmStored entry; OK(spm_node_poll_persist(node, &entry)); is_any = true) {
        SpmStoredHead head;
        OK(spm_stored_head(&entry, &head));
        fwrite(head.bytes, 1, sizeof head.bytes, store);
        fwrite(entry.bytes, 1, entry.length, store);
    }
    if (is_any && (fflush(store) || ferror(store) || fsync(fileno(store))))
        fail("the store", "cannot write it");
    OK(spm_node_handle_persisted(node));
}

static struct sockaddr_in loopback(const char *port) {
    char *end;
    long number = strtol(port, &end, 10);
    if (*end || number < 1 || number > 65535) fail(port, "it is not a port");
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)number),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

// Stands in for the vehicle's sensors and its gunner.
static void crew(SpmNode *node, SpmPoint start, uint32_t tick) {
    static bool has_fired;
    SpmSample sample = {.position = start, .has_heading = true};
    sample.position.north_mm += (int32_t)tick * SPEED_MM_PER_TICK;
    OK(spm_node_handle_sample(node, now_us(), &sample));
    if (tick >= FIRE_TICK && !has_fired) {
        SpmCommand fire = {.kind = SPM_COMMAND_FIRE, .elevation_mdeg = 500};
        uint32_t stamp;
        has_fired = spm_node_handle_command(node, now_us(), &fire, &stamp) == SPM_RESULT_OK;
    }
}

static void tell(const SpmDispatch *dispatch, uint16_t own) {
    const SpmEvent *event = &dispatch->event;
    if (dispatch->kind == SPM_DISPATCH_KIND_STRANGER)
        fputs(dispatch->mismatch == SPM_MISMATCH_NAME
                  ? "our name is taken: another computer uses it too\n"
                  : "a node with another image, key, clock or release is on the air\n",
              stderr);
    if (dispatch->kind == SPM_DISPATCH_KIND_DISPUTED)
        fprintf(stderr, "we differ from a peer at seal %" PRIu32 "\n", dispatch->number);
    if (dispatch->kind == SPM_DISPATCH_KIND_NO_CHECKPOINT)
        fprintf(stderr, "the checkpoint at seal %" PRIu32 " is too large to keep\n", dispatch->number);
    if (dispatch->kind == SPM_DISPATCH_KIND_STORE_CUT_SHORT)
        fprintf(stderr, "the store was cut short, so it counts as lost\n");
    if (dispatch->kind == SPM_DISPATCH_KIND_CONFIRMED && event->kind == SPM_EVENT_KIND_FIRE &&
        event->source == own)
        fprintf(stderr, "our shot at tick %" PRIu32 " is confirmed\n", event->tick);
}

// Waits for a frame, or for the node's deadline.
static void listen_to(int radio, SpmNode *node) {
    uint64_t now = now_us(), deadline;
    OK(spm_node_poll_deadline(node, now, &deadline));
    struct pollfd waiting = {.fd = radio, .events = POLLIN};
    if (poll(&waiting, 1, (int)((deadline - now + 999) / 1000)) <= 0) return;
    uint8_t frame[SPM_MAX_FRAME_BYTES];
    ssize_t length = recv(radio, frame, sizeof frame, 0);
    if (length > 0) OK(spm_node_handle_frame(node, now_us(), frame, (size_t)length));
}

static void transmit(int radio, SpmNode *node, char **ports) {
    SpmFrame frame;
    while (OK(spm_node_poll_transmit(node, now_us(), &frame)))
        for (char **port = ports; *port; port++) {
            struct sockaddr_in peer = loopback(*port);
            sendto(radio, frame.bytes, frame.length, 0, (struct sockaddr *)&peer, sizeof peer);
        }
}

int main(int argc, char **argv) {
    if (argc < 6) fail("usage", "node IMAGE KEY NAME PORT PEER_PORT...");
    const SpmImage *image = open_image(argv[1]);
    uint16_t own;
    SpmEntitySpec spec;
    check(spm_image_find(image, SPM_NAME_STATION, argv[3], &own), argv[3]);
    OK(spm_image_entity(image, own, &spec));
    SpmNode *node = new_node(image, own, argv[2]);
    char store_path[256];
    snprintf(store_path, sizeof store_path, "%s.store", argv[3]);
    FILE *store = restore(node, store_path);

    int radio = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = loopback(argv[4]);
    if (bind(radio, (struct sockaddr *)&address, sizeof address)) fail(argv[4], "cannot bind it");

    SpmStatus status = {0};
    // After the last seal it stays a while, since a peer may still need its records.
    for (uint64_t leave_us = UINT64_MAX; now_us() < leave_us; listen_to(radio, node)) {
        uint32_t last_tick = status.tick;
        OK(spm_node_handle_time(node, now_us(), clock_us(CLOCK_REALTIME) - GPS_EPOCH_US));
        OK(spm_node_status(node, now_us(), &status));
        if (!status.has_begun || status.tick != last_tick) crew(node, spec.start, status.tick);
        if (!status.has_ended) leave_us = UINT64_MAX;
        else if (leave_us == UINT64_MAX) leave_us = now_us() + LINGER_US;

        persist(node, store);
        transmit(radio, node, &argv[5]);

        OK(spm_node_work(node, now_us()));
        SpmDispatch dispatch;
        while (OK(spm_node_poll_dispatch(node, &dispatch))) tell(&dispatch, own);
    }

    uint64_t digest;
    OK(spm_node_digest(node, &digest));
    printf("{\"digest\": \"%016" PRIx64 "\"}\n", digest);
    // With the store of a run that is over, the next start of this program would end at once.
    return remove(store_path) || close(radio);
}

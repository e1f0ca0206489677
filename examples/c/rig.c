// Steps a run ten seconds at a time as one asset of `spm node`, which mails each kill to another.
// It needs nothing but POSIX. See docs/clock.md.
//
//     spm node platoon --solo --asset 4700 --clock asset &
//     cc examples/c/rig.c -o rig && ./rig 4700
#define _POSIX_C_SOURCE 200809L
#include <arpa/inet.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define STEP_S 10

typedef struct {
    int socket;
    FILE *lines;
    char *line; // The last that it was told.
    size_t room;
} Asset;

static void fail(const char *why) {
    fprintf(stderr, "error: %s\n", why);
    exit(2);
}

// The node writes JSON with no spaces, so a search will do here. A real program would parse it.
static bool has(const Asset *asset, const char *text) { return strstr(asset->line, text) != NULL; }

static void read_line(Asset *asset) {
    if (getline(&asset->line, &asset->room, asset->lines) < 0) fail("the node has gone");
    asset->line[strcspn(asset->line, "\n")] = '\0';
    if (has(asset, "\"type\":\"error\"")) fail(asset->line);
}

static void read_until(Asset *asset, const char *text) {
    do read_line(asset);
    while (!has(asset, text));
}

// Waits up to ten seconds for a node that has only just been started.
static int reach(int port) {
    struct sockaddr_in node = {.sin_family = AF_INET,
                               .sin_port = htons((uint16_t)port),
                               .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    for (int tries = 1;; tries++) {
        int connection = socket(AF_INET, SOCK_STREAM, 0);
        if (connect(connection, (struct sockaddr *)&node, sizeof node) == 0) return connection;
        close(connection);
        if (tries == 10) fail("cannot reach the node");
        sleep(1);
    }
}

static Asset declare(int port, const char *terms) {
    Asset asset = {.socket = reach(port)};
    asset.lines = fdopen(asset.socket, "r");
    dprintf(asset.socket, "{\"type\":\"declare\",\"version\":1,%s}\n", terms);
    read_until(&asset, "\"type\":\"welcome\"");
    return asset;
}

int main(int argc, char **argv) {
    if (argc != 2) fail("usage: rig PORT");
    Asset display = declare(atoi(argv[1]), "\"name\":\"display\",\"events\":[]");
    Asset rig = declare(atoi(argv[1]), "\"name\":\"rig\",\"clock\":true,\"events\":[\"kill\"]");

    for (int t_s = STEP_S; !has(&rig, "\"ended\":true"); t_s += STEP_S) {
        int letters = 0;
        dprintf(rig.socket, "{\"type\":\"grant\",\"t_s\":%d}\n", t_s);
        for (read_line(&rig); !has(&rig, "\"type\":\"granted\""); read_line(&rig))
            if (has(&rig, "\"stage\":\"provisional\"")) {
                dprintf(rig.socket, "{\"type\":\"mail\",\"to\":\"display\",\"body\":%s}\n", rig.line);
                letters++;
            }
        for (; letters > 0; letters--) {
            read_until(&display, "\"type\":\"mail\"");
            puts(display.line);
        }
    }

    dprintf(rig.socket, "{\"type\":\"status\"}\n");
    read_until(&rig, "\"type\":\"status\"");
    printf("digest %.16s\n", strstr(rig.line, "\"digest\":\"") + strlen("\"digest\":\""));
    return 0;
}

// A stimulator in C: it follows one entity's pose at every tick through a node's shared memory,
// and counts the platforms in the crew's sight and the shots of the battle.
// docs/shared-memory.md says how to build and run it.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "spm_shm.h"

#define PATIENCE_MS 10000

static void check(SpmShmResult result, const char *what) {
    if (result == SPM_SHM_RESULT_OK) return;
    fprintf(stderr, "error: %s: %s\n", what, spm_shm_error());
    exit(2);
}

// A node forgets its readers when it is started again, and may then have another scenario.
static uint16_t attach(SpmShm *reader, const char *name) {
    SpmShmRequest all_round = {.kind = SPM_SHM_REQUEST_LOOK};
    check(spm_shm_ask(reader, &all_round, PATIENCE_MS, NULL), "cannot look");
    uint16_t id = spm_shm_find(reader, name);
    if (id != SPM_NO_ID) return id;
    fprintf(stderr, "error: no entity is called %s\n", name);
    exit(2);
}

static unsigned platforms_in(const SpmShmView *view) {
    unsigned count = 0;
    for (uint32_t i = 0; i < view->part_count; i++) {
        count += view->parts[i].kind == SPM_SIGHT_KIND_PLATFORM;
    }
    return count;
}

static void show(const SpmShmView *view, uint16_t id) {
    const SpmShmEntity *entity = &view->entities[id];
    if (entity->presence != SPM_SHM_PRESENT) return;
    printf("tick %" PRIu32 ": %s at %.1f %.1f, %u in sight\n", view->frame->tick,
           SPM_SHM_TEXT(view->frame, entity->name_at), entity->pose.position.east_mm / 1000.0,
           entity->pose.position.north_mm / 1000.0, platforms_in(view));
}

int main(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "usage: stimulator NAME ENTITY\n");
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    SpmShm *reader;
    check(spm_shm_open(arguments[1], PATIENCE_MS, &reader), "cannot open the node");
    uint16_t id = attach(reader, arguments[2]);

    unsigned shots = 0;
    for (bool has_ended = false; !has_ended;) {
        SpmShmView view;
        check(spm_shm_next(reader, PATIENCE_MS, &view), "cannot read");
        if (view.is_new_node) id = attach(reader, arguments[2]);
        if (view.frames_missed) printf("missed %" PRIu64 " frames\n", view.frames_missed);
        if (view.dispatches_lost) printf("lost %" PRIu64 " events\n", view.dispatches_lost);
        show(&view, id);
        for (uint32_t i = 0; i < view.dispatch_count; i++) {
            const SpmDispatch *it = &view.dispatches[i];
            shots += it->kind == SPM_DISPATCH_KIND_CONFIRMED && it->event.kind == SPM_EVENT_KIND_FIRE;
            has_ended |= it->kind == SPM_DISPATCH_KIND_ENDED;
        }
    }
    printf("ended after %u shots\n", shots);
    spm_shm_close(reader);
    return 0;
}

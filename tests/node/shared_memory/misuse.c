// Calls each function of spm_shm.h wrongly, and then rightly, at the node called `own`.
#include <assert.h>
#include <string.h>

#include "spm_shm.h"

#define PATIENCE_MS 120000

static bool fails(SpmShmResult result, SpmShmResult wanted, const char *words) {
    return result == wanted && strstr(spm_shm_error(), words);
}

int main(void) {
    SpmShm *reader;
    SpmShmView view;
    SpmShmReply reply;
    assert(fails(spm_shm_open(NULL, 0, &reader), SPM_SHM_RESULT_BAD_ARGUMENT, "null"));
    assert(fails(spm_shm_open("own", 0, NULL), SPM_SHM_RESULT_BAD_ARGUMENT, "null"));
    assert(fails(spm_shm_open("../own", 0, &reader), SPM_SHM_RESULT_BAD_ARGUMENT, "letters"));
    assert(fails(spm_shm_open("nobody", 0, &reader), SPM_SHM_RESULT_NO_NODE, "no node"));
    assert(spm_shm_next(NULL, 0, &view) == SPM_SHM_RESULT_BAD_ARGUMENT);
    assert(spm_shm_find(NULL, "A11") == SPM_NO_ID);
    spm_shm_close(NULL);

    assert(spm_shm_open("own", PATIENCE_MS, &reader) == SPM_SHM_RESULT_OK);
    assert(spm_shm_next(reader, 0, NULL) == SPM_SHM_RESULT_BAD_ARGUMENT);
    assert(spm_shm_ask(reader, NULL, 0, NULL) == SPM_SHM_RESULT_BAD_ARGUMENT);
    assert(spm_shm_find(reader, NULL) == SPM_NO_ID && spm_shm_find(reader, "A1") == SPM_NO_ID);
    do {
        assert(spm_shm_next(reader, PATIENCE_MS, &view) == SPM_SHM_RESULT_OK);
    } while (!view.frame->has_world);
    assert(spm_shm_find(reader, "A11") == view.frame->vehicle);
    assert(view.part_count == 0 && !view.is_new_node);

    SpmShmResult drained;
    while ((drained = spm_shm_next(reader, 0, &view)) == SPM_SHM_RESULT_OK) {}
    assert(drained == SPM_SHM_RESULT_TIMED_OUT);
    // The last view still holds.
    assert(strcmp(SPM_SHM_TEXT(view.frame, view.frame->node_at), "A11") == 0);

    SpmShmRequest smoke = {.kind = SPM_SHM_REQUEST_ASSET, .asset = {.kind = SPM_REQUEST_SMOKE}};
    SpmShmResult result = spm_shm_ask(reader, &smoke, PATIENCE_MS, &reply);
    assert(fails(result, SPM_SHM_RESULT_REFUSED, "take the system first"));
    assert(reply.result == SPM_RESULT_NOT_TAKEN);
    assert(strcmp(reply.reason, spm_result_text(reply.result)) == 0);

    SpmShmRequest every_bit;
    memset(&every_bit, 0xff, sizeof every_bit);
    assert(fails(spm_shm_ask(reader, &every_bit, PATIENCE_MS, NULL), SPM_SHM_RESULT_REFUSED, "bool"));
    spm_shm_close(reader);
    return 0;
}

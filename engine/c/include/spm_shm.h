/* A node's shared memory for C. See docs/shared-memory.md. `engine/c/build header` writes this file.
 *
 * - Link libspm_shm, which also has the functions of spm.h.
 * - Null and misaligned pointers are refused. Any other must be valid for its type.
 * - Use a reader from one thread at a time, and not across a fork.
 * - Zero a request before you fill it. Later releases use reserved fields, and add kinds and
 *   results: skip kinds that you do not know.
 * - Units are those of spm.h, and the byte order is the computer's.
 */

#ifndef SPM_SHM_H
#define SPM_SHM_H

#include "spm.h"

// The text at one of a frame's `_at` fields.
#define SPM_SHM_TEXT(frame, at) ((const char *)(frame) + (at))

// The version of these layouts. It is also in the names of the services.
#define SPM_SHM_VERSION 1

// The entity is not in the world.
#define SPM_SHM_ABSENT 0

// It has `pose` and `state`.
#define SPM_SHM_PRESENT 1

// It is inside `carrier`. It has `state`, and no pose.
#define SPM_SHM_MOUNTED 2

// Asks what `asset` does, as `spm_asset_handle` would.
#define SPM_SHM_REQUEST_ASSET 1

// Asks for the sight picture of `gaze` in every frame, in place of any asked for before.
#define SPM_SHM_REQUEST_LOOK 2

// Asks for no more pictures.
#define SPM_SHM_REQUEST_STOP_LOOKING 3

// Gives the order or the crew's command in `line`, in the words of the node's console.
#define SPM_SHM_REQUEST_LINE 4

// The room for a line or a reason, with the NUL that ends it.
#define SPM_SHM_TEXT_BYTES 256

// What a call came to. After any but the first, `spm_shm_error` says more.
enum SpmShmResult
#ifdef __cplusplus
  : int32_t
#endif // __cplusplus
 {
  SPM_SHM_RESULT_OK = 0,
  // The node has sent nothing in time. A request that it had not begun by then is dropped.
  SPM_SHM_RESULT_TIMED_OUT = 1,
  // No node has the name now. An open reader reads the next that takes it.
  SPM_SHM_RESULT_NO_NODE = -1,
  // The node has 16 readers already.
  SPM_SHM_RESULT_TOO_MANY = -2,
  // The node has answered that the request has no effect.
  SPM_SHM_RESULT_REFUSED = -3,
  // A pointer is null or misaligned, or the name cannot be a node's.
  SPM_SHM_RESULT_BAD_ARGUMENT = -4,
  // iceoryx2 has failed.
  SPM_SHM_RESULT_FAILED = -5,
};
#ifndef __cplusplus
typedef int32_t SpmShmResult;
#endif // __cplusplus

// A reader of one node.
typedef struct SpmShm SpmShm;

// A run of like structs in a frame.
typedef struct SpmShmTable {
  // The bytes from the start of the frame to the first.
  uint32_t at;
  uint32_t count;
} SpmShmTable;

// The start of a frame, which has all of the presented world at one tick.
typedef struct SpmShmFrame {
  // `SPM_SHM_VERSION`.
  uint32_t version;
  // The GPS second of the run's tick zero, or 0 before a run.
  uint32_t run;
  // A random number, which is another once the node has been started again.
  uint64_t instance;
  // How many frames this instance has sent before.
  uint64_t number;
  // How many dispatches this instance has had in all. `dispatches` are the last of them.
  uint64_t dispatch_total;
  // When the node began to write it, by the system's clock.
  uint64_t unix_ns;
  // Where the middle of the map is.
  SpmPlace origin;
  // An `SpmShmEntity` for each id, from 0.
  struct SpmShmTable entities;
  // `SpmDispatch`es, oldest first: events, and news of the node.
  struct SpmShmTable dispatches;
  // An `SpmShmPicture` for each reader that looks.
  struct SpmShmTable pictures;
  // The bytes from the start of the frame to the scenario's name: UTF-8 with a NUL after it.
  uint32_t scenario_at;
  // The same for the node's name.
  uint32_t node_at;
  // With `has_world`, the presented world's.
  uint32_t tick;
  // The node's own entity, or `SPM_NO_ID`.
  uint16_t vehicle;
  // Until the node shows a world, every entity is absent.
  bool has_world;
  // Whether the exercise is paused or over. Show the crew at once.
  bool is_stopped;
  uint32_t reserved[8];
} SpmShmFrame;

// The truth about one entity, whatever the crew can see of it.
typedef struct SpmShmEntity {
  SpmPose pose;
  SpmEntity state;
  // `SPM_SHM_ABSENT`, `SPM_SHM_PRESENT` or `SPM_SHM_MOUNTED`.
  uint32_t presence;
  // The bytes from the start of the frame to its name: UTF-8 with a NUL after it.
  uint32_t name_at;
  // The same for the name of its platform type.
  uint32_t platform_name_at;
  // The id of that type.
  uint16_t platform;
  // `SPM_NO_ID` unless it is mounted.
  uint16_t carrier;
  uint32_t reserved[2];
} SpmShmEntity;

// One frame as this reader has it. The pointers hold until `spm_shm_next` gives another view.
typedef struct SpmShmView {
  const struct SpmShmFrame *frame;
  // `frame->entities.count` of them, by id.
  const struct SpmShmEntity *entities;
  // Those that this reader has not had yet, even if they came with frames that it missed.
  const SpmDispatch *dispatches;
  // Its sight picture, if it looks.
  const SpmSight *parts;
  uint32_t dispatch_count;
  uint32_t part_count;
  // How many frames were dropped before this one, since 16 were waiting.
  uint64_t frames_missed;
  // How many dispatches before `dispatches` it will never have.
  uint64_t dispatches_lost;
  // How many parts of its picture the frame had no room for.
  uint32_t parts_left_out;
  // Whether the node has been started again. Find names, take systems and look anew.
  bool is_new_node;
  uint32_t reserved[8];
} SpmShmView;

// Something that a reader asks. Each kind reads only the fields that it names.
typedef struct SpmShmRequest {
  // `SPM_SHM_VERSION`. `spm_shm_ask` sets it.
  uint32_t version;
  // An `SPM_SHM_REQUEST_`.
  uint32_t kind;
  // Any number by which the reader will know its picture. `spm_shm_ask` sets it.
  uint64_t tag;
  SpmRequest asset;
  SpmGaze gaze;
  // UTF-8 with a NUL after it.
  char line[SPM_SHM_TEXT_BYTES];
  uint32_t reserved[8];
} SpmShmRequest;

// What a request came to.
typedef struct SpmShmReply {
  // An `SpmResult`: `SPM_RESULT_OK`, or why the request has no effect.
  int32_t result;
  uint32_t reserved[3];
  // The same in words: UTF-8 with a NUL after it.
  char reason[SPM_SHM_TEXT_BYTES];
} SpmShmReply;

// One reader's sight picture.
typedef struct SpmShmPicture {
  // That of the request which asked for it.
  uint64_t tag;
  // `SpmSight`s.
  struct SpmShmTable parts;
  // How many more there were than the frame had room for.
  uint32_t parts_left_out;
  uint32_t reserved[3];
} SpmShmPicture;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A sentence about this thread's last call that failed. It holds until the next that does.
const char *spm_shm_error(void);

// Waits up to `timeout_ms` for the first frame of the node that has `--shared-memory name`.
SpmShmResult spm_shm_open(const char *name, uint32_t timeout_ms, struct SpmShm **reader);

// Gives the oldest frame that waits, or waits up to `timeout_ms` for one. To skip to the newest,
// call it with 0 until it gives no more.
SpmShmResult spm_shm_next(struct SpmShm *reader, uint32_t timeout_ms, struct SpmShmView *view);

// The id of the entity that has this name in the last frame, or `SPM_NO_ID`.
uint16_t spm_shm_find(const struct SpmShm *reader, const char *name);

// Sends a request, and waits up to `timeout_ms` for the node's answer. Unless `reply` is null, it
// is written with `SPM_SHM_RESULT_OK` and with `SPM_SHM_RESULT_REFUSED`.
SpmShmResult spm_shm_ask(struct SpmShm *reader,
                         const struct SpmShmRequest *request,
                         uint32_t timeout_ms,
                         struct SpmShmReply *reply);

// Ends the reader, which hands back its systems. It may be null.
void spm_shm_close(struct SpmShm *reader);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* SPM_SHM_H */

/* The spm engine for C. See docs/embedding.md. `engine/c/build header` writes this file.
 *
 * - The library allocates nothing. Memory that you give it may have any alignment, and must stay
 *   in place and untouched while its handle is in use. Nothing needs closing.
 * - Null and misaligned pointers are refused. Any other must be valid for its type and length,
 *   and must not overlap another argument.
 * - Call a node and its assets from one thread at a time. Nodes may share an image.
 * - Zero a struct before you fill it. Later releases use reserved fields, and add kinds and
 *   results: skip kinds that you do not know.
 * - Answers are written only with SPM_RESULT_OK.
 * - now_us and at_us are microseconds on one local clock that never steps or goes back.
 * - A tick is 100 ms. Angles are thousandths of a degree (mdeg), and bearings run clockwise from
 *   the map's north.
 */

#ifndef SPM_H
#define SPM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SPM_RESPONSE_POSE 1

#define SPM_RESPONSE_WAYPOINT 2

#define SPM_RESPONSE_LAY 4

// Also for `SPM_REQUEST_FIRE_AT` and `SPM_REQUEST_DETONATE`.
#define SPM_RESPONSE_FIRE 8

#define SPM_RESPONSE_REPORT 16

#define SPM_RESPONSE_SMOKE 32

#define SPM_RESPONSE_SWITCH 64

#define SPM_RESPONSE_CREATE 256

#define SPM_RESPONSE_SIGNATURE 512

#define SPM_RESPONSE_SIGNAL 1024

#define SPM_RESPONSE_CALL_FOR_FIRE 2048

// The gunner fires `weapon` along `azimuth_mdeg` and `elevation_mdeg`.
#define SPM_COMMAND_FIRE 1

// The crew reports `entity` to its side.
#define SPM_COMMAND_REPORT 2

// The crew calls for high explosive on `point`.
#define SPM_COMMAND_CALL_FOR_FIRE 3

#define SPM_COMMAND_SMOKE 4

// An instructor gives `unit` the `task`.
#define SPM_COMMAND_RETASK 5

// An instructor makes the reserve `unit` appear.
#define SPM_COMMAND_BRING_IN 6

// An instructor destroys `entity`.
#define SPM_COMMAND_KILL 7

// An instructor repairs and rearms `entity`.
#define SPM_COMMAND_REVIVE 8

#define SPM_COMMAND_PAUSE 9

#define SPM_COMMAND_RESUME 10

#define SPM_COMMAND_END 11

#define SPM_COMMAND_BOOKMARK 12

// The crew sends the order word whose number is in `task`.
#define SPM_COMMAND_SIGNAL 13

// The crew has `unit`, which its vehicle leads, follow it in the `SPM_FORMATION_` that is in `task`.
#define SPM_COMMAND_LEAD_FOLLOW 14

// It has `unit` stand where it is.
#define SPM_COMMAND_LEAD_HALT 15

// It sends `unit` to `point`.
#define SPM_COMMAND_LEAD_MOVE 16

// It has `unit` fire at `entity` before any other.
#define SPM_COMMAND_LEAD_ENGAGE 17

// It has `unit` fire at nothing.
#define SPM_COMMAND_LEAD_HOLD_FIRE 18

// It has `unit` fire at any enemy.
#define SPM_COMMAND_LEAD_FREE_FIRE 19

// It has the teams of `unit`, or those that `unit` carries, get out.
#define SPM_COMMAND_LEAD_DISMOUNT 20

// It has them get back in.
#define SPM_COMMAND_LEAD_MOUNT 21

// The crew calls for the `SPM_SHELL_` that is in `task` on `point`.
#define SPM_COMMAND_CALL_FOR_SHELLS 22

// This plus its number in the manual's table of orders is any order, also one with no name here.
// It reads those of `entity`, `unit`, `task` and `point` that it names. `task` also holds a time in seconds,
// the number of a way of moving or of rules of engagement, and an `SPM_SHELL_`.
#define SPM_COMMAND_ORDER 256

// The formation that the unit has.
#define SPM_FORMATION_SAME 0

#define SPM_FORMATION_COLUMN 1

#define SPM_FORMATION_LINE 2

#define SPM_FORMATION_WEDGE 3

#define SPM_FORMATION_ECHELON_LEFT 4

#define SPM_FORMATION_ECHELON_RIGHT 5

#define SPM_SHELL_HIGH_EXPLOSIVE 0

#define SPM_SHELL_SMOKE 1

#define SPM_SHELL_ILLUMINATION 2

// Stands for no station or entity.
#define SPM_NO_ID 65535

// A live vehicle or an instructor's station. A live vehicle's entity has the same id and name.
#define SPM_NAME_STATION 1

#define SPM_NAME_ENTITY 2

#define SPM_NAME_UNIT 3

#define SPM_NAME_TASK 4

// A platform type.
#define SPM_NAME_PLATFORM 5

// No frame is longer than this.
#define SPM_MAX_FRAME_BYTES 255

#define SPM_SYSTEM_MOVER 1

#define SPM_SYSTEM_WEAPON 2

#define SPM_SYSTEM_RADIO 3

#define SPM_SYSTEM_DISRUPTOR 4

#define SPM_SYSTEM_SENSOR 5

// Sets the period of the poses of the type `platform` to `period_ticks`.
#define SPM_REQUEST_PERIOD 1

// Asks for the state of every entity.
#define SPM_REQUEST_FULL_STATE 2

// Decides from now on for the `system` of `entity`. The kinds from `SPM_REQUEST_POSE` to
// `SPM_REQUEST_SWITCH` need this first, unless the asset has created the entity.
#define SPM_REQUEST_TAKE 3

// Hands the `system` of `entity` back.
#define SPM_REQUEST_RELEASE 4

// Puts `entity` at `point`, heading on `bearing_mdeg` at `speed_mm_s`.
#define SPM_REQUEST_POSE 5

// Has `entity` find its own way to `point` at `speed_mm_s`.
#define SPM_REQUEST_WAYPOINT 6

// Turns the turret of `entity` to `bearing_mdeg`.
#define SPM_REQUEST_LAY 7

// `entity` fires `weapon` along `bearing_mdeg` and `elevation_mdeg`.
#define SPM_REQUEST_FIRE 8

// `entity` fires `weapon` at `target`, which must be in view.
#define SPM_REQUEST_FIRE_AT 9

// `entity` sends a spot report of `target`.
#define SPM_REQUEST_REPORT 10

// `entity` lays smoke where its turret points.
#define SPM_REQUEST_SMOKE 11

// Switches the disruptor or sensor `system` of `entity` to `is_on`.
#define SPM_REQUEST_SWITCH 12

// Brings in `entity` from the outside pool, as `SPM_REQUEST_POSE` places it, with all of its systems taken.
#define SPM_REQUEST_CREATE 13

// Takes `entity`, which the asset has created, out again.
#define SPM_REQUEST_REMOVE 14

// `entity` fires `weapon`, and the round falls at once at `point`. It was fired at `target`, or at
// `SPM_NO_ID`, and struck that if `is_on`. The asset must have the entity's weapon system.
#define SPM_REQUEST_DETONATE 15

// Lets the motion of the node's outside entities take `number` per cent of its slots, from 1 to 100.
#define SPM_REQUEST_RATION 16

// The node's vehicle sends the order word of this `number`. No system need be taken.
#define SPM_REQUEST_SIGNAL 17

// The node's vehicle calls for the `SPM_SHELL_` that is in `number` on `point`. No system need be taken.
#define SPM_REQUEST_CALL_FOR_FIRE 18

// Sets how easily sensors find `entity`, of which the asset has any system, to `optical_percent`,
// `thermal_percent` and `radar_percent` of what is usual for its type. Set all three: 0 hides it.
#define SPM_REQUEST_SIGNATURE 19

// Every optical and thermal sensor.
#define SPM_OPTICS_ALL 0

// Every optical sensor.
#define SPM_OPTICS_DAY 1

// Every thermal sensor.
#define SPM_OPTICS_THERMAL 2

// This plus its number is one sensor.
#define SPM_OPTICS_SENSOR 256

#define SPM_STORED_STATE 1

#define SPM_STORED_SEAL 2

#define SPM_STORED_CHECKPOINT 3

#define SPM_STORED_HEAD_BYTES 12

// What a platform is recognised as.
enum SpmClass
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  // It has not been recognised, or is of a class that this header has no name for.
  SPM_CLASS_UNKNOWN = 0,
  SPM_CLASS_TANK = 1,
  SPM_CLASS_CARRIER = 2,
  SPM_CLASS_TRUCK = 3,
  SPM_CLASS_GUN = 4,
  SPM_CLASS_INFANTRY = 5,
  SPM_CLASS_CIVILIAN = 6,
  SPM_CLASS_HELICOPTER = 7,
  SPM_CLASS_AEROPLANE = 8,
  SPM_CLASS_DRONE = 9,
};
#ifndef __cplusplus
typedef uint32_t SpmClass;
#endif // __cplusplus

// What a dispatch tells.
enum SpmDispatchKind
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  SPM_DISPATCH_KIND_OTHER = 0,
  // The node is now in the run `number`.
  SPM_DISPATCH_KIND_STARTED = 1,
  // `event` happened in the presented world. A confirmation or a withdrawal follows.
  SPM_DISPATCH_KIND_PROVISIONAL = 2,
  // `event` happened in the settled world, whether or not it was shown before.
  SPM_DISPATCH_KIND_CONFIRMED = 3,
  // `event` was shown, but history has turned out otherwise.
  SPM_DISPATCH_KIND_WITHDRAWN = 4,
  // This node's shot or order with the stamp `number` will never be sealed.
  SPM_DISPATCH_KIND_VOID = 5,
  // A node that is not part of this exercise was heard, as station `number`: see `mismatch`.
  SPM_DISPATCH_KIND_STRANGER = 6,
  // This node's settled world was wrong at seal `number`, and is being made anew.
  SPM_DISPATCH_KIND_FAULTY = 7,
  // It has been found right again, at seal `number`.
  SPM_DISPATCH_KIND_HEALED = 8,
  // Its world or history differs from a peer's at seal `number`, and no majority can decide.
  SPM_DISPATCH_KIND_DISPUTED = 9,
  // The last seal has been executed, at tick `number`.
  SPM_DISPATCH_KIND_ENDED = 10,
  // `number` dispatches were lost here, because they were not polled in time.
  SPM_DISPATCH_KIND_OVERFLOW = 11,
  // The exercise is paused or over, as far as this node has heard. Tell the crew at once.
  SPM_DISPATCH_KIND_STOPPED = 12,
  // It goes on again.
  SPM_DISPATCH_KIND_RESUMED = 13,
  // The checkpoint at seal `number` was too large to keep, so a restart needs the peers' help.
  SPM_DISPATCH_KIND_NO_CHECKPOINT = 14,
  // This keeper's store lacks something that it once confirmed, so it counts as lost.
  SPM_DISPATCH_KIND_STORE_CUT_SHORT = 15,
};
#ifndef __cplusplus
typedef uint32_t SpmDispatchKind;
#endif // __cplusplus

// What happened.
enum SpmEventKind
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  // No event, or one that this header has no name for.
  SPM_EVENT_KIND_OTHER = 0,
  // The source fired, at the target if there is one.
  SPM_EVENT_KIND_FIRE = 1,
  // The source's round struck the target.
  SPM_EVENT_KIND_HIT = 2,
  // The source's round struck nothing.
  SPM_EVENT_KIND_MISS = 3,
  // The source destroyed the target.
  SPM_EVENT_KIND_KILL = 4,
  // The source left the target unable to move.
  SPM_EVENT_KIND_MOBILITY_KILL = 5,
  // The source left the target unable to fire.
  SPM_EVENT_KIND_FIREPOWER_KILL = 6,
  // The source's own sensors found the target.
  SPM_EVENT_KIND_DETECT = 7,
  // The source sent a spot report about the target.
  SPM_EVENT_KIND_REPORT = 8,
  // The source sent an order word.
  SPM_EVENT_KIND_SIGNAL = 9,
  // The source called for indirect fire.
  SPM_EVENT_KIND_CALL_FOR_FIRE = 10,
  // Nobody heard the source's message, or no gun could answer its call.
  SPM_EVENT_KIND_UNANSWERED = 11,
  // The source laid a smoke screen.
  SPM_EVENT_KIND_SMOKE = 12,
  // The target struck a mine.
  SPM_EVENT_KIND_MINE = 13,
  // A shot or an order of the source has no effect: it came too late, or was not allowed.
  SPM_EVENT_KIND_VOID = 14,
  // The source's node joined or restarted. What it had issued but not had sealed is lost.
  SPM_EVENT_KIND_GAP = 15,
  // Nothing has come from the source's node for too long, so its clone no longer follows it.
  SPM_EVENT_KIND_SILENT = 16,
  // The source's node is back, and its clone follows it again.
  SPM_EVENT_KIND_RETURN = 17,
  // An order was carried out. The source is the vehicle whose crew gave it, if any.
  SPM_EVENT_KIND_ORDER = 18,
  // The reserve that the target leads has appeared.
  SPM_EVENT_KIND_ARRIVE = 19,
  // The target was repaired and rearmed.
  SPM_EVENT_KIND_REVIVE = 20,
  // The battle clock stopped.
  SPM_EVENT_KIND_PAUSE = 21,
  // It went on.
  SPM_EVENT_KIND_RESUME = 22,
  // An order ended the exercise.
  SPM_EVENT_KIND_END = 23,
  // A trigger fired. The cause is its number.
  SPM_EVENT_KIND_TRIGGER = 24,
  // A training objective was passed. The cause is its number.
  SPM_EVENT_KIND_PASS = 25,
  // One was failed.
  SPM_EVENT_KIND_FAIL = 26,
  // An asset took a system of the target.
  SPM_EVENT_KIND_TAKE = 27,
  // It handed that back.
  SPM_EVENT_KIND_RELEASE = 28,
  // An instructor marked this moment.
  SPM_EVENT_KIND_BOOKMARK = 29,
  // The target came up on a range.
  SPM_EVENT_KIND_UP = 30,
  // It went down.
  SPM_EVENT_KIND_DOWN = 31,
  // An action of the source came to nothing. The dispatch's `why` has the cause.
  SPM_EVENT_KIND_FAILED = 32,
  // The source warned those on its nets of a minefield or a ditch.
  SPM_EVENT_KIND_WARNING = 33,
  // The source's crew commanded the unit whose first member is the target.
  SPM_EVENT_KIND_COMMAND = 34,
  // The source, a team, got into the target.
  SPM_EVENT_KIND_MOUNT = 35,
  // It got out.
  SPM_EVENT_KIND_DISMOUNT = 36,
  // A smoke shell of the source fell.
  SPM_EVENT_KIND_SMOKE_SHELL = 37,
  // An illuminating shell of the source burst.
  SPM_EVENT_KIND_FLARE = 38,
  // The source saw a ranging round of the target fall, and corrected the aim.
  SPM_EVENT_KIND_ADJUST = 39,
  // The source saw a minefield or a ditch that was new to it.
  SPM_EVENT_KIND_OBSTACLE = 40,
  // The source opened a lane through one.
  SPM_EVENT_KIND_LANE = 41,
  // The source jammed the link by which the target is flown.
  SPM_EVENT_KIND_JAMMED = 42,
  // An asset brought the target in from the outside pool.
  SPM_EVENT_KIND_CREATE = 43,
  // It took the target out again, or its node fell silent or restarted.
  SPM_EVENT_KIND_REMOVE = 44,
};
#ifndef __cplusplus
typedef uint32_t SpmEventKind;
#endif // __cplusplus

// Why a shot, an order, a message or an action came to nothing.
enum SpmFailure
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  // Nothing failed.
  SPM_FAILURE_NONE = 0,
  // A cause that this header has no name for.
  SPM_FAILURE_OTHER = 1,
  // The crew does not know where the action's target is.
  SPM_FAILURE_UNKNOWN_TARGET = 2,
  // The platform has no working mover.
  SPM_FAILURE_CANNOT_MOVE = 3,
  // The ground nearby has no position of the kind that was wanted.
  SPM_FAILURE_NO_POSITION = 4,
  // The platform has no radio.
  SPM_FAILURE_NO_RADIO = 5,
  // The platform has no smoke left.
  SPM_FAILURE_NO_SMOKE = 6,
  // Water lies in the way, and no crossing was found.
  SPM_FAILURE_WATER = 7,
  // Other ground that the platform cannot cross lies in the way.
  SPM_FAILURE_NO_GO_GROUND = 8,
  // A slope that the platform cannot climb or cross lies in the way.
  SPM_FAILURE_TOO_STEEP = 9,
  // A known minefield lies in the way.
  SPM_FAILURE_MINES = 10,
  // Other platforms block the only way.
  SPM_FAILURE_BLOCKED = 11,
  // Its record was sealed too long after it was done.
  SPM_FAILURE_LATE = 12,
  // The battle clock is stopped.
  SPM_FAILURE_PAUSED = 13,
  // The battle clock is not stopped.
  SPM_FAILURE_NOT_PAUSED = 14,
  // The exercise is over.
  SPM_FAILURE_ENDED = 15,
  // It names an entity, a unit or a task that the scenario lacks.
  SPM_FAILURE_NO_SUCH_THING = 16,
  // The unit is there already.
  SPM_FAILURE_ALREADY_PRESENT = 17,
  // The platform is destroyed.
  SPM_FAILURE_DESTROYED = 18,
  // The platform is absent or off the map.
  SPM_FAILURE_NOT_IN_PLAY = 19,
  // The target is absent or off the map.
  SPM_FAILURE_TARGET_NOT_IN_PLAY = 20,
  // The platform is its own target.
  SPM_FAILURE_TARGET_IS_ITSELF = 21,
  // The platform has had a firepower kill.
  SPM_FAILURE_CANNOT_FIRE = 22,
  // The platform has no direct-fire weapon of that number.
  SPM_FAILURE_NO_WEAPON = 23,
  // The weapon, or every gun that could answer, has no rounds left.
  SPM_FAILURE_NO_AMMUNITION = 24,
  // The platform is still sending its last report, or laying its last screen.
  SPM_FAILURE_BUSY = 25,
  // The platform has no such system that an asset could use.
  SPM_FAILURE_NO_SYSTEM = 26,
  // The asset has not taken that system.
  SPM_FAILURE_NOT_HELD = 27,
  // An asset or a live crew has that system, or has the guns.
  SPM_FAILURE_HELD = 28,
  // Nobody else with a radio is on the sender's nets.
  SPM_FAILURE_NO_LISTENER = 29,
  // Nobody that it was meant for is within reach of the radio.
  SPM_FAILURE_OUT_OF_REACH = 30,
  // It would have been heard but for a jammer.
  SPM_FAILURE_JAMMED = 31,
  // The sender was destroyed, revived or handed back before the message was complete.
  SPM_FAILURE_INTERRUPTED = 32,
  // No gun is on the caller's nets.
  SPM_FAILURE_NO_GUNS = 33,
  // The guns are destroyed or cannot fire.
  SPM_FAILURE_GUNS_LOST = 34,
  // The place is too far from the guns, or too near.
  SPM_FAILURE_OUT_OF_RANGE = 35,
  // The guns fire only from a halt.
  SPM_FAILURE_GUNS_MOVING = 36,
  // Too many calls wait already, at the caller's radio or at the guns.
  SPM_FAILURE_QUEUE_FULL = 37,
  // The crew's vehicle does not lead that unit.
  SPM_FAILURE_NOT_LED = 38,
  // Its target is a friend or a neutral.
  SPM_FAILURE_NOT_HOSTILE = 39,
  // The scenario takes orders only from its instructors.
  SPM_FAILURE_NOT_INSTRUCTOR = 40,
  // The unit is not one of the scenario's reserves.
  SPM_FAILURE_NOT_RESERVE = 41,
  // The unit is not on a route that an order gave it.
  SPM_FAILURE_NOT_SENT = 42,
  // The moment to go back to has not come.
  SPM_FAILURE_NOT_YET = 43,
  // The guns have no shells of that kind.
  SPM_FAILURE_NO_SHELLS = 44,
  // Friends are too near to where the shells would fall.
  SPM_FAILURE_FRIENDS_NEAR = 45,
  // No carrier of the team's side that was named has a free seat.
  SPM_FAILURE_NO_SEATS = 46,
  // None of the unit is a team on foot.
  SPM_FAILURE_NOT_ON_FOOT = 47,
  // The unit neither rides nor carries a team.
  SPM_FAILURE_NOT_MOUNTED = 48,
  // The weapon is not for aircraft, or only for them.
  SPM_FAILURE_CANNOT_ENGAGE = 49,
  // The weapon cannot be raised or lowered so far.
  SPM_FAILURE_OUT_OF_ELEVATION = 50,
  // A known ditch lies in the way.
  SPM_FAILURE_DITCH = 51,
};
#ifndef __cplusplus
typedef uint32_t SpmFailure;
#endif // __cplusplus

// What differs in a stranger.
enum SpmMismatch
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  SPM_MISMATCH_OTHER = 0,
  SPM_MISMATCH_RELEASE = 1,
  SPM_MISMATCH_IMAGE = 2,
  SPM_MISMATCH_KEY = 3,
  // It has this node's own station.
  SPM_MISMATCH_NAME = 4,
  SPM_MISMATCH_CLOCK = 5,
  // It was started separately for the same second.
  SPM_MISMATCH_START = 6,
};
#ifndef __cplusplus
typedef uint32_t SpmMismatch;
#endif // __cplusplus

// What a call came to. Errors are negative, and `spm_result_text` words them.
enum SpmResult
#ifdef __cplusplus
  : int32_t
#endif // __cplusplus
 {
  SPM_RESULT_OK = 0,
  // There is nothing to give now. This is no error.
  SPM_RESULT_NOTHING = 1,
  SPM_RESULT_BAD_POINTER = -1,
  SPM_RESULT_BAD_ARGUMENT = -2,
  SPM_RESULT_OUT_OF_MEMORY = -3,
  SPM_RESULT_NOT_FOUND = -4,
  SPM_RESULT_NOT_AN_IMAGE = -5,
  SPM_RESULT_IMAGE_DAMAGED = -6,
  SPM_RESULT_IMAGE_VERSION = -7,
  SPM_RESULT_START_REFUSED = -8,
  SPM_RESULT_NOT_RUNNING = -9,
  SPM_RESULT_NOT_JOINED = -10,
  SPM_RESULT_BACKLOG_FULL = -11,
  SPM_RESULT_DECLINED = -12,
  SPM_RESULT_NOT_ALLOWED = -13,
  SPM_RESULT_HELD = -14,
  SPM_RESULT_NOT_TAKEN = -15,
  SPM_RESULT_UNDECLARED = -16,
  SPM_RESULT_TOO_MANY = -17,
  SPM_RESULT_NOT_IN_VIEW = -18,
  SPM_RESULT_SELF_TEST_FAILED = -19,
  SPM_RESULT_NEEDS_EXTENSION = -20,
};
#ifndef __cplusplus
typedef int32_t SpmResult;
#endif // __cplusplus

// Whom an entity fights for.
enum SpmSide
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  SPM_SIDE_BLUE = 0,
  SPM_SIDE_RED = 1,
  SPM_SIDE_NEUTRAL = 2,
};
#ifndef __cplusplus
typedef uint32_t SpmSide;
#endif // __cplusplus

// What a part of the sight picture is.
enum SpmSightKind
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  SPM_SIGHT_KIND_OTHER = 0,
  // The crew's vehicle: `pose` and `own`.
  SPM_SIGHT_KIND_OWN = 1,
  // What the rangefinder finds: `at`, and `entity` unless it is the ground.
  SPM_SIGHT_KIND_CENTRE = 2,
  // One of the vehicle's weapons: `weapon`.
  SPM_SIGHT_KIND_WEAPON = 3,
  // A spot report: `entity`, `at.position`, `age_ticks` and `identity`.
  SPM_SIGHT_KIND_CONTACT = 4,
  // A platform in view: `entity`, `at`, `pose`, `identity` and `outline`.
  SPM_SIGHT_KIND_PLATFORM = 5,
  // A smoke screen: `at`, `radius_mm` and `is_multispectral`.
  SPM_SIGHT_KIND_SMOKE = 6,
  // A muzzle flash. This kind and the six after it have `at`, `age_ticks` and `shot`.
  SPM_SIGHT_KIND_FLASH = 7,
  // A round in flight.
  SPM_SIGHT_KIND_ROUND = 8,
  // It struck the ground.
  SPM_SIGHT_KIND_IMPACT = 9,
  // It struck another platform.
  SPM_SIGHT_KIND_STRIKE = 10,
  // A shell burst.
  SPM_SIGHT_KIND_BURST = 11,
  // It went by the vehicle. `at` has only the bearing that it came from.
  SPM_SIGHT_KIND_NEAR_MISS = 12,
  // It struck the vehicle. `at` has only the bearing that it came from.
  SPM_SIGHT_KIND_HIT = 13,
  // A flare: `at`, and in `radius_mm` how far its light reaches over the ground.
  SPM_SIGHT_KIND_FLARE = 14,
  // A lane of the crew's side: `stretch`.
  SPM_SIGHT_KIND_LANE = 15,
  // One edge of a minefield that is on the map of the crew's side: `stretch`.
  SPM_SIGHT_KIND_MINEFIELD_EDGE = 16,
  // The same of a ditch.
  SPM_SIGHT_KIND_DITCH_EDGE = 17,
};
#ifndef __cplusplus
typedef uint32_t SpmSightKind;
#endif // __cplusplus

// What a stimulus tells.
enum SpmStimulusKind
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
  SPM_STIMULUS_KIND_OTHER = 0,
  // See `dispatch`. After an overflow, ask for the full state.
  SPM_STIMULUS_KIND_DISPATCH = 1,
  // `entity` had `pose` at `tick`.
  SPM_STIMULUS_KIND_POSE = 2,
  // One of the full state: `entity` had `state` at `tick`.
  SPM_STIMULUS_KIND_STATE = 3,
  // The full state of `tick` is complete. Entities that it left out are absent.
  SPM_STIMULUS_KIND_STATE_END = 4,
  // The asset's sensor found `entity` at `tick`.
  SPM_STIMULUS_KIND_SEEN = 5,
  // `entity` has no poses after `tick`: the sensor has lost it, it has mounted, or it is absent.
  SPM_STIMULUS_KIND_GONE = 6,
  // In place of a pose or a state: `entity` was inside `carrier` at `tick`. Of `state`, it has only
  // `can_move`, `can_fire` and `is_destroyed`.
  SPM_STIMULUS_KIND_MOUNTED = 7,
};
#ifndef __cplusplus
typedef uint32_t SpmStimulusKind;
#endif // __cplusplus

// Equipment that watches a node, or decides for systems through it.
typedef struct SpmAsset SpmAsset;

// A compiled scenario, read in place.
typedef struct SpmImage SpmImage;

// One computer's part in an exercise.
typedef struct SpmNode SpmNode;

// An asset's terms. All zero gives every event and response, and no poses.
typedef struct SpmDeclaration {
  // Bit n is set to be told only of those `SpmEventKind`s n, or 0 for all. 1 gives none.
  uint64_t events;
  // The sum of the `SPM_RESPONSE_`s that it may give, or 0 for all.
  uint32_t responses;
  // How far a computer-generated platform may be from its pose before a record is sent. 0 is 1 m.
  int32_t threshold_mm;
  // The same for its heading and its turret's lay. 0 is 3 degrees.
  int32_t threshold_mdeg;
  // The ticks between one entity's poses, or 0 for none.
  uint16_t period_ticks;
  // With `has_sensor`, only what this entity's `sensor` sees has poses, and no event has a place.
  uint16_t sensor_entity;
  uint8_t sensor;
  bool has_sensor;
  // A jump in an entity's position fades over about this long.
  uint8_t smoothing_ticks;
  uint32_t reserved[4];
} SpmDeclaration;

// A point on the map, from its middle.
typedef struct SpmPoint {
  int32_t east_mm;
  int32_t north_mm;
} SpmPoint;

// Something that an asset asks. Each kind reads only the fields that it names.
typedef struct SpmRequest {
  // An `SPM_REQUEST_`.
  uint32_t kind;
  // An `SPM_SYSTEM_`.
  uint32_t system;
  struct SpmPoint point;
  int32_t bearing_mdeg;
  int32_t elevation_mdeg;
  int32_t speed_mm_s;
  uint16_t entity;
  uint16_t target;
  uint16_t platform;
  uint16_t period_ticks;
  uint8_t weapon;
  bool is_on;
  uint8_t number;
  uint8_t optical_percent;
  uint8_t thermal_percent;
  uint8_t radar_percent;
  uint32_t reserved[3];
} SpmRequest;

// One thing that happened in a world.
typedef struct SpmEvent {
  SpmEventKind kind;
  uint32_t tick;
  // Who did it, or `SPM_NO_ID`.
  uint16_t source;
  // To whom, or `SPM_NO_ID`.
  uint16_t target;
  // Tells like events apart. For a round and its effects it is the source's count of shots.
  uint16_t cause;
} SpmEvent;

// Something that the crew or a log should know. Fields that its kind does not name are zero.
typedef struct SpmDispatch {
  SpmDispatchKind kind;
  uint32_t number;
  struct SpmEvent event;
  SpmMismatch mismatch;
  // Why `event` came to nothing, if it did.
  SpmFailure why;
  // With `has_place`: where a round of `event` fell or struck, where fire was called for, or where
  // an obstacle or a lane is.
  struct SpmPoint place;
  // How high over the ground that is.
  int32_t altitude_mm;
  bool has_place;
  uint32_t reserved[1];
} SpmDispatch;

// Where an entity is, and how it lies and moves.
typedef struct SpmPose {
  struct SpmPoint position;
  // That of the ground, and `altitude_mm` on top.
  int32_t height_mm;
  int32_t heading_mdeg;
  // Positive with the nose up, negative with it down.
  int32_t pitch_mdeg;
  // Positive with the right side down, negative with it up.
  int32_t roll_mdeg;
  // From the hull.
  int32_t turret_mdeg;
  // East, north and up.
  int32_t velocity_mm_s[3];
  // How high over the ground it flies.
  int32_t altitude_mm;
  uint32_t reserved[3];
} SpmPose;

// The truth about one entity.
typedef struct SpmEntity {
  struct SpmPoint position;
  int32_t heading_mdeg;
  // From the hull.
  int32_t turret_mdeg;
  // Negative in reverse.
  int32_t speed_mm_s;
  SpmSide side;
  bool can_move;
  bool can_fire;
  bool is_destroyed;
  // Whether it is a clone whose node is silent.
  bool is_silent;
  // Whether it is a clone that has left the map.
  bool is_off_map;
  // How high over the ground it flies.
  int32_t altitude_mm;
  uint32_t reserved[3];
} SpmEntity;

// Something that an asset is told. Read only the fields that its kind names.
typedef struct SpmStimulus {
  SpmStimulusKind kind;
  uint32_t tick;
  uint16_t entity;
  struct SpmDispatch dispatch;
  struct SpmPose pose;
  struct SpmEntity state;
  uint16_t carrier;
  uint32_t reserved[3];
} SpmStimulus;

// Something that a crew or an instructor does. Each kind reads only the fields that it names.
typedef struct SpmCommand {
  // An `SPM_COMMAND_`.
  uint32_t kind;
  struct SpmPoint point;
  int32_t azimuth_mdeg;
  int32_t elevation_mdeg;
  uint16_t entity;
  uint16_t unit;
  uint16_t task;
  uint8_t weapon;
  uint32_t reserved[4];
} SpmCommand;

// A place on WGS 84, in billionths of a degree. North and east are positive.
typedef struct SpmPlace {
  int64_t latitude_ndeg;
  int64_t longitude_ndeg;
} SpmPlace;

// A pose in the earth-centred, earth-fixed axes of WGS 84, as DIS has it. x points to longitude 0,
// y to longitude 90 east, and z to the North Pole.
typedef struct SpmEcef {
  int64_t position_mm[3];
  int32_t velocity_mm_s[3];
  // Psi, theta and phi: the turns about z, then the new y, then the new x, that make the axes
  // point forward, right and down in the hull.
  int32_t orientation_mdeg[3];
  uint32_t reserved[4];
} SpmEcef;

// Conditions and actions that a scenario expects a Rust program to add.
typedef struct SpmExtension {
  // UTF-8, with a NUL after it.
  char name[30];
  uint16_t version;
  uint32_t reserved[2];
} SpmExtension;

// What an image says of an entity.
typedef struct SpmEntitySpec {
  // UTF-8 with no NUL after it: print it with "%.*s".
  const char *name;
  size_t name_bytes;
  // The name of its platform type, likewise.
  const char *platform_name;
  size_t platform_name_bytes;
  struct SpmPoint start;
  int32_t start_heading_mdeg;
  // The id of its platform type.
  uint16_t platform;
  // Whether it is of an outside pool, and so absent until `SPM_REQUEST_CREATE`.
  bool is_outside;
  uint32_t reserved[4];
} SpmEntitySpec;

// Who a node is.
typedef struct SpmConfig {
  // The exercise key: the bytes whose hexadecimal `spm keygen` writes.
  uint8_t key[16];
  // Any number that differs each time the node starts: a random one, or a count of boots.
  uint32_t nonce;
  // Its station, or `SPM_NO_ID` for a silent listener.
  uint16_t station;
  uint32_t reserved[4];
} SpmConfig;

// What the vehicle's sensors say.
typedef struct SpmSample {
  struct SpmPoint position;
  int32_t heading_mdeg;
  // From the hull.
  int32_t turret_mdeg;
  bool has_heading;
  bool has_turret;
  uint32_t reserved[4];
} SpmSample;

// A frame to send.
typedef struct SpmFrame {
  size_t length;
  uint8_t bytes[SPM_MAX_FRAME_BYTES];
} SpmFrame;

// What a self-test that held has measured.
typedef struct SpmSelfTest {
  // The last digest. It is the same on every computer with this release.
  uint64_t digest;
  // The time that all steps took together.
  uint64_t total_step_us;
  uint64_t worst_step_us;
  // The steps that were timed.
  uint32_t ticks;
  uint32_t entities;
  uint32_t reserved[4];
} SpmSelfTest;

// Where the crew looks. All zero is all round, through all of its sights.
typedef struct SpmGaze {
  // An `SPM_OPTICS_`.
  uint32_t optics;
  // With `has_bearing`, the middle of the view. Otherwise that follows the turret.
  int32_t bearing_mdeg;
  // The middle of the view above the horizontal, for the rangefinder.
  int32_t elevation_mdeg;
  // From one side of the view to the other. 0 is all round.
  int32_t field_mdeg;
  bool has_bearing;
  uint32_t reserved[4];
} SpmGaze;

// A point, on the map and as it lies from the crew's eye.
typedef struct SpmSpot {
  struct SpmPoint position;
  int32_t height_mm;
  int32_t bearing_mdeg;
  // Negative below the horizontal.
  int32_t elevation_mdeg;
  int32_t range_mm;
} SpmSpot;

// What the crew knows of its own vehicle.
typedef struct SpmOwn {
  // From the ground to the eye, and to where a gun line starts.
  int32_t eye_height_mm;
  int32_t muzzle_height_mm;
  // Why nobody answered its last message.
  SpmFailure unanswered;
  // With `has_word`, the last order word on its net, and how long ago that was.
  uint8_t word;
  uint8_t word_age_s;
  bool has_word;
  uint8_t smoke_salvos;
  bool can_move;
  bool can_fire;
  bool is_destroyed;
  bool is_off_map;
  // Whether its radio is sending a message.
  bool is_sending;
  // How many teams are aboard.
  uint8_t passengers;
} SpmOwn;

// One of the vehicle's weapons.
typedef struct SpmWeapon {
  int32_t range_mm;
  // The lowest and the highest that it can be laid, negative below the horizontal.
  int32_t elevation_mdeg[2];
  uint16_t rounds;
  // How long it takes to reload, and how much of that is still to go.
  uint16_t reload_ticks;
  uint16_t loading_ticks;
  uint8_t number;
  bool engages_ground;
  bool engages_air;
} SpmWeapon;

// What a platform can be made out as.
typedef struct SpmIdentity {
  SpmClass platform_class;
  // Only with `has_side`.
  SpmSide side;
  bool has_side;
  bool is_destroyed;
} SpmIdentity;

// How a platform appears.
typedef struct SpmOutline {
  // The angles that it fills, as if nothing masked it.
  int32_t width_mdeg;
  int32_t height_mdeg;
  // Where the eye lies from its front, clockwise.
  int32_t aspect_mdeg;
  // The chance that one glimpse finds it.
  uint16_t contrast_permille;
  // How much of its height the ground hides.
  uint8_t masked_percent;
} SpmOutline;

// The shot that a part comes of.
typedef struct SpmShot {
  // The same in all that is seen of one shot.
  uint32_t id;
  // A round's, east, north and up.
  int32_t velocity_mm_s[3];
  bool is_own;
  // Whether its weapon can harm a tank.
  bool is_heavy;
} SpmShot;

// A lane, or one edge of an obstacle. An obstacle's edges follow each other round it.
typedef struct SpmStretch {
  // Those of the edge, or of the lane's middle line.
  struct SpmPoint ends[2];
  // A lane's, from side to side.
  int32_t width_mm;
  // The number of the obstacle.
  uint8_t obstacle;
  // Whether a lane is finished, and so safe.
  bool is_open;
} SpmStretch;

// One part of the sight picture. Read only the fields that its kind names.
typedef struct SpmSight {
  SpmSightKind kind;
  uint32_t tick;
  struct SpmSpot at;
  struct SpmPose pose;
  struct SpmOwn own;
  struct SpmWeapon weapon;
  struct SpmIdentity identity;
  struct SpmOutline outline;
  struct SpmShot shot;
  struct SpmStretch stretch;
  int32_t radius_mm;
  // `SPM_NO_ID` if it is about none.
  uint16_t entity;
  uint16_t age_ticks;
  bool is_multispectral;
  uint32_t reserved[8];
} SpmSight;

// The start of a run. With the image it decides the initial world.
typedef struct SpmStart {
  // Bit n is set if station n is there at tick zero. Any other appears when it joins.
  uint64_t roster;
  // The GPS second of tick zero, which is also the run's id.
  uint32_t run;
  uint32_t seed;
  // The last tick.
  uint32_t end;
  // 1 or 3.
  uint8_t keeper_count;
  // The stations that agree on seals. The first leads at the start.
  uint8_t keepers[3];
  uint32_t reserved[4];
} SpmStart;

// A node's standing at one moment.
typedef struct SpmStatus {
  // The run that it is in. All zero if there is none.
  struct SpmStart start;
  // The exercise's time since the GPS epoch. Zero until it is known.
  uint64_t gps_us;
  // Bit n is set if station n was heard lately.
  uint64_t heard;
  // Bit n is set if station n has been heard in this run.
  uint64_t in_run;
  // The tick of real time, once `has_begun`.
  uint32_t tick;
  // The seal that its settled world has reached.
  uint32_t seal;
  // That seal's tick.
  uint32_t settled;
  // The latest seal at which its digest was the certified one.
  uint32_t certified_seal;
  // How many of its records wait for a seal.
  uint32_t backlog;
  // How many times the image's tolerance its player model is working to.
  uint8_t widening;
  // Whether its time is its own receiver's.
  bool is_on_gps;
  bool has_begun;
  // Whether it has executed the run's last seal.
  bool has_ended;
  // Whether it has executed every seal that it knows of.
  bool is_level;
  bool leads;
  // Whether its records are being numbered. After a restart that waits for a seal.
  bool is_joined;
  // Whether it is a keeper that has lost its store, and may not vote until it has joined.
  bool awaits_readmission;
  // Whether it has been found faulty and not yet found sound again.
  bool is_healing;
  uint32_t reserved[8];
} SpmStatus;

// One entry of a node's store, which gives entries back in the order in which it got them.
//
// The store may drop every state and checkpoint but the latest. It may drop the seals up to that
// checkpoint's too, but with ten minutes of them the node can still serve others that are behind.
typedef struct SpmStored {
  // An `SPM_STORED_`. Keep an entry of any other kind too.
  uint32_t kind;
  // The number of the seal, for a seal or a checkpoint.
  uint32_t number;
  const uint8_t *bytes;
  size_t length;
} SpmStored;

// What goes before an entry's bytes in a file or in flash: its kind, number, length and checksum.
typedef struct SpmStoredHead {
  uint8_t bytes[SPM_STORED_HEAD_BYTES];
} SpmStoredHead;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Your program defines this. It is called if the engine finds a bug in itself or its memory
// damaged, and must not return: log the place, then abort or reset.
extern void spm_panic(const char *file, uint32_t line);

// The memory that `spm_asset_attach` needs for this image.
SpmResult spm_asset_memory_needed(const struct SpmImage *image, size_t *memory_bytes);

// Attaches an asset, which is told what happens from now on. Its calls use `node` and `memory`.
SpmResult spm_asset_attach(struct SpmNode *node,
                           const struct SpmDeclaration *declaration,
                           void *memory,
                           size_t memory_bytes,
                           struct SpmAsset **asset);

// Takes what the asset asked at `now_us`. A shot that the world does not allow comes back void.
SpmResult spm_asset_handle(struct SpmAsset *asset,
                           uint64_t now_us,
                           const struct SpmRequest *request);

// The next thing to tell the asset, or `SPM_RESULT_NOTHING`.
SpmResult spm_asset_poll(struct SpmAsset *asset, uint64_t now_us, struct SpmStimulus *stimulus);

// Hands back every system that the asset has taken. Call it before you reuse its memory.
SpmResult spm_asset_detach(struct SpmAsset *asset);

// Takes something that was done at `now_us`, and gives the tick that its record is stamped with.
SpmResult spm_node_handle_command(struct SpmNode *node,
                                  uint64_t now_us,
                                  const struct SpmCommand *command,
                                  uint32_t *stamp);

// The next thing to tell, or `SPM_RESULT_NOTHING`.
SpmResult spm_node_poll_dispatch(struct SpmNode *node, struct SpmDispatch *dispatch);

// The earth-centred form of a pose, on a map whose middle is at `origin`. It takes `height_mm` as
// above the ellipsoid, and does not read `turret_mdeg` or `altitude_mm`.
SpmResult spm_pose_to_ecef(struct SpmPlace origin,
                           const struct SpmPose *pose,
                           struct SpmEcef *ecef);

// The pose on a map whose middle is at `origin`. It must be within 500 km of that to the east,
// to the north and in height. `turret_mdeg` and `altitude_mm` are given as zero.
SpmResult spm_ecef_to_pose(struct SpmPlace origin,
                           const struct SpmEcef *ecef,
                           struct SpmPose *pose);

// The memory that `spm_image_open` needs for the bytes of a `.spmx` file.
SpmResult spm_image_memory_needed(const uint8_t *file, size_t file_bytes, size_t *memory_bytes);

// Checks a file, which may be in flash. It and `memory` are in use for as long as the image is.
SpmResult spm_image_open(const uint8_t *file,
                         size_t file_bytes,
                         void *memory,
                         size_t memory_bytes,
                         const struct SpmImage **image);

// Names the extension for which `spm_image_open` gives `SPM_RESULT_NEEDS_EXTENSION`. It gives
// `SPM_RESULT_NOTHING` if the file needs none.
SpmResult spm_image_extension(const uint8_t *file,
                              size_t file_bytes,
                              struct SpmExtension *extension);

// The id that has this name. `kind` is an `SPM_NAME_`.
SpmResult spm_image_find(const struct SpmImage *image,
                         uint32_t kind,
                         const char *name,
                         uint16_t *id);

// Describes an entity. Ids count from zero, until this gives `SPM_RESULT_NOT_FOUND`.
SpmResult spm_image_entity(const struct SpmImage *image,
                           uint16_t entity,
                           struct SpmEntitySpec *spec);

// The memory that `spm_node_new` needs for this image.
SpmResult spm_node_memory_needed(const struct SpmImage *image, size_t *memory_bytes);

// Makes a node that is in no run. `image` and `memory` are in use for as long as it is.
SpmResult spm_node_new(const struct SpmImage *image,
                       const struct SpmConfig *config,
                       void *memory,
                       size_t memory_bytes,
                       struct SpmNode **node);

// Says that at `at_us` it was `gps_us` microseconds since the GPS epoch. Call it at least every
// few seconds while the receiver has the time; otherwise the node takes it from its peers.
SpmResult spm_node_handle_time(struct SpmNode *node, uint64_t at_us, uint64_t gps_us);

// Takes a frame whose last byte came at `now_us`. Noise and other exercises' frames do no harm.
SpmResult spm_node_handle_frame(struct SpmNode *node,
                                uint64_t now_us,
                                const uint8_t *frame,
                                size_t frame_bytes);

// Takes what the vehicle's sensors read at `at_us`. Any rate from one a second up will do.
SpmResult spm_node_handle_sample(struct SpmNode *node,
                                 uint64_t at_us,
                                 const struct SpmSample *sample);

// A frame to send at once, or `SPM_RESULT_NOTHING`.
SpmResult spm_node_poll_transmit(struct SpmNode *node, uint64_t now_us, struct SpmFrame *frame);

// Does at most about one tick of one world, or gives `SPM_RESULT_NOTHING` if no work is due.
SpmResult spm_node_work(struct SpmNode *node, uint64_t now_us);

// When the node next needs calling, if nothing arrives before then. It is now while work remains.
SpmResult spm_node_poll_deadline(const struct SpmNode *node,
                                 uint64_t now_us,
                                 uint64_t *deadline_us);

// The next slot or tick. An owner that has no time left for work until then waits for this.
SpmResult spm_node_next_timer(const struct SpmNode *node, uint64_t now_us, uint64_t *timer_us);

// Where the image puts the middle of its map.
SpmResult spm_image_origin(const struct SpmImage *image, struct SpmPlace *origin);

// The point of a place, on a map whose middle is at `origin`. It must be within 500 km of that.
SpmResult spm_place_to_point(struct SpmPlace origin, struct SpmPlace place, struct SpmPoint *point);

// The place of a point, on a map whose middle is at `origin`.
SpmResult spm_point_to_place(struct SpmPlace origin, struct SpmPoint point, struct SpmPlace *place);

// A static sentence about a result.
const char *spm_result_text(int32_t result);

// The memory that `spm_self_test` needs. It is free again afterwards.
size_t spm_self_test_memory_needed(void);

// Plays a built-in battle, and gives `SPM_RESULT_SELF_TEST_FAILED` unless every digest is the known
// one. `clock_us` is called with `context` before and after each step. If it is null, times are zero.
SpmResult spm_self_test(void *memory,
                        size_t memory_bytes,
                        uint64_t (*clock_us)(void *context),
                        void *context,
                        struct SpmSelfTest *report);

// Gives the part of the crew's sight picture that follows `cursor`, and moves that on. Start it at 0.
// `SPM_RESULT_NOTHING` says that there are no more, or that the node shows no vehicle of its own.
SpmResult spm_node_sight(const struct SpmNode *node,
                         const struct SpmGaze *gaze,
                         uint32_t *cursor,
                         struct SpmSight *part);

// Whether a weapon has had the time to reload. The node itself takes shots at any rate.
SpmResult spm_node_is_loaded(const struct SpmNode *node,
                             uint64_t now_us,
                             uint8_t weapon,
                             bool *is_loaded);

// The scenario's own start, with every station in the roster and tick zero at GPS second `run_s`.
SpmResult spm_image_start(const struct SpmImage *image, uint32_t run_s, struct SpmStart *start);

// Makes this the node's run, and passes it on to the others. Give the node the time first.
SpmResult spm_node_handle_start(struct SpmNode *node, const struct SpmStart *start);

// The node's standing at `now_us`.
SpmResult spm_node_status(const struct SpmNode *node, uint64_t now_us, struct SpmStatus *status);

// Hashes the whole settled world. All nodes that are level at one seal get the same digest.
SpmResult spm_node_digest(const struct SpmNode *node, uint64_t *digest);

// Carries on from what was stored before a restart. Call it before anything else.
SpmResult spm_node_restore(struct SpmNode *node, const struct SpmStored *entries, size_t count);

// Says, straight after `spm_node_restore`, that the store lacks entries that were once confirmed.
// A keeper then counts as one that has lost its store.
SpmResult spm_node_handle_store_cut_short(struct SpmNode *node);

// The next entry to store, or `SPM_RESULT_NOTHING`. Its bytes last until the node's next call.
// A node with no store must still poll, and confirm.
SpmResult spm_node_poll_persist(struct SpmNode *node, struct SpmStored *entry);

// Says that every entry polled so far would survive a loss of power.
SpmResult spm_node_handle_persisted(struct SpmNode *node);

// Makes an entry's head. To store the entry, append the head and then the entry's bytes.
SpmResult spm_stored_head(const struct SpmStored *entry, struct SpmStoredHead *head);

// Finds the entry whose head is at `bytes`. It points into them, and the next head follows it.
// `SPM_RESULT_NOTHING` if no whole and sound entry is there: at the end, or after a torn write.
SpmResult spm_stored_read(const uint8_t *bytes, size_t length, struct SpmStored *entry);

// An entity as the crew sees it, or `SPM_RESULT_NOTHING` if it is absent or inside a carrier,
// or nothing is shown yet.
SpmResult spm_node_entity(const struct SpmNode *node, uint16_t id, struct SpmEntity *entity);

// The entity that a team is inside, or `SPM_RESULT_NOTHING` if it is in none.
SpmResult spm_node_carrier(const struct SpmNode *node, uint16_t id, uint16_t *carrier);

// The rounds that an entity has left for a weapon, or `SPM_RESULT_NOTHING` if nothing is shown yet.
SpmResult spm_node_rounds(const struct SpmNode *node,
                          uint16_t id,
                          uint8_t weapon,
                          uint16_t *rounds);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* SPM_H */

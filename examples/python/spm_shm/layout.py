"""The layouts of spm_shm.h, which says what they mean. `engine/c/build header` writes this file."""

import ctypes

SPM_RESPONSE_POSE = 1
SPM_RESPONSE_WAYPOINT = 2
SPM_RESPONSE_LAY = 4
SPM_RESPONSE_FIRE = 8
SPM_RESPONSE_REPORT = 16
SPM_RESPONSE_SMOKE = 32
SPM_RESPONSE_SWITCH = 64
SPM_RESPONSE_CREATE = 256
SPM_RESPONSE_SIGNATURE = 512
SPM_RESPONSE_SIGNAL = 1024
SPM_RESPONSE_CALL_FOR_FIRE = 2048
SPM_COMMAND_FIRE = 1
SPM_COMMAND_REPORT = 2
SPM_COMMAND_CALL_FOR_FIRE = 3
SPM_COMMAND_SMOKE = 4
SPM_COMMAND_RETASK = 5
SPM_COMMAND_BRING_IN = 6
SPM_COMMAND_KILL = 7
SPM_COMMAND_REVIVE = 8
SPM_COMMAND_PAUSE = 9
SPM_COMMAND_RESUME = 10
SPM_COMMAND_END = 11
SPM_COMMAND_BOOKMARK = 12
SPM_COMMAND_SIGNAL = 13
SPM_COMMAND_LEAD_FOLLOW = 14
SPM_COMMAND_LEAD_HALT = 15
SPM_COMMAND_LEAD_MOVE = 16
SPM_COMMAND_LEAD_ENGAGE = 17
SPM_COMMAND_LEAD_HOLD_FIRE = 18
SPM_COMMAND_LEAD_FREE_FIRE = 19
SPM_COMMAND_LEAD_DISMOUNT = 20
SPM_COMMAND_LEAD_MOUNT = 21
SPM_COMMAND_CALL_FOR_SHELLS = 22
SPM_COMMAND_ORDER = 256
SPM_FORMATION_SAME = 0
SPM_FORMATION_COLUMN = 1
SPM_FORMATION_LINE = 2
SPM_FORMATION_WEDGE = 3
SPM_FORMATION_ECHELON_LEFT = 4
SPM_FORMATION_ECHELON_RIGHT = 5
SPM_SHELL_HIGH_EXPLOSIVE = 0
SPM_SHELL_SMOKE = 1
SPM_SHELL_ILLUMINATION = 2
SPM_NO_ID = 65535
SPM_NAME_STATION = 1
SPM_NAME_ENTITY = 2
SPM_NAME_UNIT = 3
SPM_NAME_TASK = 4
SPM_NAME_PLATFORM = 5
SPM_MAX_FRAME_BYTES = 255
SPM_SYSTEM_MOVER = 1
SPM_SYSTEM_WEAPON = 2
SPM_SYSTEM_RADIO = 3
SPM_SYSTEM_DISRUPTOR = 4
SPM_SYSTEM_SENSOR = 5
SPM_REQUEST_PERIOD = 1
SPM_REQUEST_FULL_STATE = 2
SPM_REQUEST_TAKE = 3
SPM_REQUEST_RELEASE = 4
SPM_REQUEST_POSE = 5
SPM_REQUEST_WAYPOINT = 6
SPM_REQUEST_LAY = 7
SPM_REQUEST_FIRE = 8
SPM_REQUEST_FIRE_AT = 9
SPM_REQUEST_REPORT = 10
SPM_REQUEST_SMOKE = 11
SPM_REQUEST_SWITCH = 12
SPM_REQUEST_CREATE = 13
SPM_REQUEST_REMOVE = 14
SPM_REQUEST_DETONATE = 15
SPM_REQUEST_RATION = 16
SPM_REQUEST_SIGNAL = 17
SPM_REQUEST_CALL_FOR_FIRE = 18
SPM_REQUEST_SIGNATURE = 19
SPM_OPTICS_ALL = 0
SPM_OPTICS_DAY = 1
SPM_OPTICS_THERMAL = 2
SPM_OPTICS_SENSOR = 256
SPM_STORED_STATE = 1
SPM_STORED_SEAL = 2
SPM_STORED_CHECKPOINT = 3
SPM_STORED_HEAD_BYTES = 12
SPM_CLASS_UNKNOWN = 0
SPM_CLASS_TANK = 1
SPM_CLASS_CARRIER = 2
SPM_CLASS_TRUCK = 3
SPM_CLASS_GUN = 4
SPM_CLASS_INFANTRY = 5
SPM_CLASS_CIVILIAN = 6
SPM_CLASS_HELICOPTER = 7
SPM_CLASS_AEROPLANE = 8
SPM_CLASS_DRONE = 9
SPM_DISPATCH_KIND_OTHER = 0
SPM_DISPATCH_KIND_STARTED = 1
SPM_DISPATCH_KIND_PROVISIONAL = 2
SPM_DISPATCH_KIND_CONFIRMED = 3
SPM_DISPATCH_KIND_WITHDRAWN = 4
SPM_DISPATCH_KIND_VOID = 5
SPM_DISPATCH_KIND_STRANGER = 6
SPM_DISPATCH_KIND_FAULTY = 7
SPM_DISPATCH_KIND_HEALED = 8
SPM_DISPATCH_KIND_DISPUTED = 9
SPM_DISPATCH_KIND_ENDED = 10
SPM_DISPATCH_KIND_OVERFLOW = 11
SPM_DISPATCH_KIND_STOPPED = 12
SPM_DISPATCH_KIND_RESUMED = 13
SPM_DISPATCH_KIND_NO_CHECKPOINT = 14
SPM_DISPATCH_KIND_STORE_CUT_SHORT = 15
SPM_EVENT_KIND_OTHER = 0
SPM_EVENT_KIND_FIRE = 1
SPM_EVENT_KIND_HIT = 2
SPM_EVENT_KIND_MISS = 3
SPM_EVENT_KIND_KILL = 4
SPM_EVENT_KIND_MOBILITY_KILL = 5
SPM_EVENT_KIND_FIREPOWER_KILL = 6
SPM_EVENT_KIND_DETECT = 7
SPM_EVENT_KIND_REPORT = 8
SPM_EVENT_KIND_SIGNAL = 9
SPM_EVENT_KIND_CALL_FOR_FIRE = 10
SPM_EVENT_KIND_UNANSWERED = 11
SPM_EVENT_KIND_SMOKE = 12
SPM_EVENT_KIND_MINE = 13
SPM_EVENT_KIND_VOID = 14
SPM_EVENT_KIND_GAP = 15
SPM_EVENT_KIND_SILENT = 16
SPM_EVENT_KIND_RETURN = 17
SPM_EVENT_KIND_ORDER = 18
SPM_EVENT_KIND_ARRIVE = 19
SPM_EVENT_KIND_REVIVE = 20
SPM_EVENT_KIND_PAUSE = 21
SPM_EVENT_KIND_RESUME = 22
SPM_EVENT_KIND_END = 23
SPM_EVENT_KIND_TRIGGER = 24
SPM_EVENT_KIND_PASS = 25
SPM_EVENT_KIND_FAIL = 26
SPM_EVENT_KIND_TAKE = 27
SPM_EVENT_KIND_RELEASE = 28
SPM_EVENT_KIND_BOOKMARK = 29
SPM_EVENT_KIND_UP = 30
SPM_EVENT_KIND_DOWN = 31
SPM_EVENT_KIND_FAILED = 32
SPM_EVENT_KIND_WARNING = 33
SPM_EVENT_KIND_COMMAND = 34
SPM_EVENT_KIND_MOUNT = 35
SPM_EVENT_KIND_DISMOUNT = 36
SPM_EVENT_KIND_SMOKE_SHELL = 37
SPM_EVENT_KIND_FLARE = 38
SPM_EVENT_KIND_ADJUST = 39
SPM_EVENT_KIND_OBSTACLE = 40
SPM_EVENT_KIND_LANE = 41
SPM_EVENT_KIND_JAMMED = 42
SPM_EVENT_KIND_CREATE = 43
SPM_EVENT_KIND_REMOVE = 44
SPM_FAILURE_NONE = 0
SPM_FAILURE_OTHER = 1
SPM_FAILURE_UNKNOWN_TARGET = 2
SPM_FAILURE_CANNOT_MOVE = 3
SPM_FAILURE_NO_POSITION = 4
SPM_FAILURE_NO_RADIO = 5
SPM_FAILURE_NO_SMOKE = 6
SPM_FAILURE_WATER = 7
SPM_FAILURE_NO_GO_GROUND = 8
SPM_FAILURE_TOO_STEEP = 9
SPM_FAILURE_MINES = 10
SPM_FAILURE_BLOCKED = 11
SPM_FAILURE_LATE = 12
SPM_FAILURE_PAUSED = 13
SPM_FAILURE_NOT_PAUSED = 14
SPM_FAILURE_ENDED = 15
SPM_FAILURE_NO_SUCH_THING = 16
SPM_FAILURE_ALREADY_PRESENT = 17
SPM_FAILURE_DESTROYED = 18
SPM_FAILURE_NOT_IN_PLAY = 19
SPM_FAILURE_TARGET_NOT_IN_PLAY = 20
SPM_FAILURE_TARGET_IS_ITSELF = 21
SPM_FAILURE_CANNOT_FIRE = 22
SPM_FAILURE_NO_WEAPON = 23
SPM_FAILURE_NO_AMMUNITION = 24
SPM_FAILURE_BUSY = 25
SPM_FAILURE_NO_SYSTEM = 26
SPM_FAILURE_NOT_HELD = 27
SPM_FAILURE_HELD = 28
SPM_FAILURE_NO_LISTENER = 29
SPM_FAILURE_OUT_OF_REACH = 30
SPM_FAILURE_JAMMED = 31
SPM_FAILURE_INTERRUPTED = 32
SPM_FAILURE_NO_GUNS = 33
SPM_FAILURE_GUNS_LOST = 34
SPM_FAILURE_OUT_OF_RANGE = 35
SPM_FAILURE_GUNS_MOVING = 36
SPM_FAILURE_QUEUE_FULL = 37
SPM_FAILURE_NOT_LED = 38
SPM_FAILURE_NOT_HOSTILE = 39
SPM_FAILURE_NOT_INSTRUCTOR = 40
SPM_FAILURE_NOT_RESERVE = 41
SPM_FAILURE_NOT_SENT = 42
SPM_FAILURE_NOT_YET = 43
SPM_FAILURE_NO_SHELLS = 44
SPM_FAILURE_FRIENDS_NEAR = 45
SPM_FAILURE_NO_SEATS = 46
SPM_FAILURE_NOT_ON_FOOT = 47
SPM_FAILURE_NOT_MOUNTED = 48
SPM_FAILURE_CANNOT_ENGAGE = 49
SPM_FAILURE_OUT_OF_ELEVATION = 50
SPM_FAILURE_DITCH = 51
SPM_MISMATCH_OTHER = 0
SPM_MISMATCH_RELEASE = 1
SPM_MISMATCH_IMAGE = 2
SPM_MISMATCH_KEY = 3
SPM_MISMATCH_NAME = 4
SPM_MISMATCH_CLOCK = 5
SPM_MISMATCH_START = 6
SPM_RESULT_OK = 0
SPM_RESULT_NOTHING = 1
SPM_RESULT_BAD_POINTER = -1
SPM_RESULT_BAD_ARGUMENT = -2
SPM_RESULT_OUT_OF_MEMORY = -3
SPM_RESULT_NOT_FOUND = -4
SPM_RESULT_NOT_AN_IMAGE = -5
SPM_RESULT_IMAGE_DAMAGED = -6
SPM_RESULT_IMAGE_VERSION = -7
SPM_RESULT_START_REFUSED = -8
SPM_RESULT_NOT_RUNNING = -9
SPM_RESULT_NOT_JOINED = -10
SPM_RESULT_BACKLOG_FULL = -11
SPM_RESULT_DECLINED = -12
SPM_RESULT_NOT_ALLOWED = -13
SPM_RESULT_HELD = -14
SPM_RESULT_NOT_TAKEN = -15
SPM_RESULT_UNDECLARED = -16
SPM_RESULT_TOO_MANY = -17
SPM_RESULT_NOT_IN_VIEW = -18
SPM_RESULT_SELF_TEST_FAILED = -19
SPM_RESULT_NEEDS_EXTENSION = -20
SPM_SIDE_BLUE = 0
SPM_SIDE_RED = 1
SPM_SIDE_NEUTRAL = 2
SPM_SIGHT_KIND_OTHER = 0
SPM_SIGHT_KIND_OWN = 1
SPM_SIGHT_KIND_CENTRE = 2
SPM_SIGHT_KIND_WEAPON = 3
SPM_SIGHT_KIND_CONTACT = 4
SPM_SIGHT_KIND_PLATFORM = 5
SPM_SIGHT_KIND_SMOKE = 6
SPM_SIGHT_KIND_FLASH = 7
SPM_SIGHT_KIND_ROUND = 8
SPM_SIGHT_KIND_IMPACT = 9
SPM_SIGHT_KIND_STRIKE = 10
SPM_SIGHT_KIND_BURST = 11
SPM_SIGHT_KIND_NEAR_MISS = 12
SPM_SIGHT_KIND_HIT = 13
SPM_SIGHT_KIND_FLARE = 14
SPM_SIGHT_KIND_LANE = 15
SPM_SIGHT_KIND_MINEFIELD_EDGE = 16
SPM_SIGHT_KIND_DITCH_EDGE = 17
SPM_STIMULUS_KIND_OTHER = 0
SPM_STIMULUS_KIND_DISPATCH = 1
SPM_STIMULUS_KIND_POSE = 2
SPM_STIMULUS_KIND_STATE = 3
SPM_STIMULUS_KIND_STATE_END = 4
SPM_STIMULUS_KIND_SEEN = 5
SPM_STIMULUS_KIND_GONE = 6
SPM_STIMULUS_KIND_MOUNTED = 7
SPM_SHM_VERSION = 1
SPM_SHM_ABSENT = 0
SPM_SHM_PRESENT = 1
SPM_SHM_MOUNTED = 2
SPM_SHM_REQUEST_ASSET = 1
SPM_SHM_REQUEST_LOOK = 2
SPM_SHM_REQUEST_STOP_LOOKING = 3
SPM_SHM_REQUEST_LINE = 4
SPM_SHM_TEXT_BYTES = 256


class SpmPoint(ctypes.Structure):
    _fields_ = [
        ("east_mm", ctypes.c_int32),
        ("north_mm", ctypes.c_int32),
    ]


class SpmRequest(ctypes.Structure):
    _fields_ = [
        ("kind", ctypes.c_uint32),
        ("system", ctypes.c_uint32),
        ("point", SpmPoint),
        ("bearing_mdeg", ctypes.c_int32),
        ("elevation_mdeg", ctypes.c_int32),
        ("speed_mm_s", ctypes.c_int32),
        ("entity", ctypes.c_uint16),
        ("target", ctypes.c_uint16),
        ("platform", ctypes.c_uint16),
        ("period_ticks", ctypes.c_uint16),
        ("weapon", ctypes.c_uint8),
        ("is_on", ctypes.c_bool),
        ("number", ctypes.c_uint8),
        ("optical_percent", ctypes.c_uint8),
        ("thermal_percent", ctypes.c_uint8),
        ("radar_percent", ctypes.c_uint8),
        ("reserved", ctypes.c_uint32 * 3),
    ]


class SpmEvent(ctypes.Structure):
    _fields_ = [
        ("kind", ctypes.c_uint32),
        ("tick", ctypes.c_uint32),
        ("source", ctypes.c_uint16),
        ("target", ctypes.c_uint16),
        ("cause", ctypes.c_uint16),
    ]


class SpmDispatch(ctypes.Structure):
    _fields_ = [
        ("kind", ctypes.c_uint32),
        ("number", ctypes.c_uint32),
        ("event", SpmEvent),
        ("mismatch", ctypes.c_uint32),
        ("why", ctypes.c_uint32),
        ("place", SpmPoint),
        ("altitude_mm", ctypes.c_int32),
        ("has_place", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 1),
    ]


class SpmPose(ctypes.Structure):
    _fields_ = [
        ("position", SpmPoint),
        ("height_mm", ctypes.c_int32),
        ("heading_mdeg", ctypes.c_int32),
        ("pitch_mdeg", ctypes.c_int32),
        ("roll_mdeg", ctypes.c_int32),
        ("turret_mdeg", ctypes.c_int32),
        ("velocity_mm_s", ctypes.c_int32 * 3),
        ("altitude_mm", ctypes.c_int32),
        ("reserved", ctypes.c_uint32 * 3),
    ]


class SpmEntity(ctypes.Structure):
    _fields_ = [
        ("position", SpmPoint),
        ("heading_mdeg", ctypes.c_int32),
        ("turret_mdeg", ctypes.c_int32),
        ("speed_mm_s", ctypes.c_int32),
        ("side", ctypes.c_uint32),
        ("can_move", ctypes.c_bool),
        ("can_fire", ctypes.c_bool),
        ("is_destroyed", ctypes.c_bool),
        ("is_silent", ctypes.c_bool),
        ("is_off_map", ctypes.c_bool),
        ("altitude_mm", ctypes.c_int32),
        ("reserved", ctypes.c_uint32 * 3),
    ]


class SpmPlace(ctypes.Structure):
    _fields_ = [
        ("latitude_ndeg", ctypes.c_int64),
        ("longitude_ndeg", ctypes.c_int64),
    ]


class SpmGaze(ctypes.Structure):
    _fields_ = [
        ("optics", ctypes.c_uint32),
        ("bearing_mdeg", ctypes.c_int32),
        ("elevation_mdeg", ctypes.c_int32),
        ("field_mdeg", ctypes.c_int32),
        ("has_bearing", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 4),
    ]


class SpmSpot(ctypes.Structure):
    _fields_ = [
        ("position", SpmPoint),
        ("height_mm", ctypes.c_int32),
        ("bearing_mdeg", ctypes.c_int32),
        ("elevation_mdeg", ctypes.c_int32),
        ("range_mm", ctypes.c_int32),
    ]


class SpmOwn(ctypes.Structure):
    _fields_ = [
        ("eye_height_mm", ctypes.c_int32),
        ("muzzle_height_mm", ctypes.c_int32),
        ("unanswered", ctypes.c_uint32),
        ("word", ctypes.c_uint8),
        ("word_age_s", ctypes.c_uint8),
        ("has_word", ctypes.c_bool),
        ("smoke_salvos", ctypes.c_uint8),
        ("can_move", ctypes.c_bool),
        ("can_fire", ctypes.c_bool),
        ("is_destroyed", ctypes.c_bool),
        ("is_off_map", ctypes.c_bool),
        ("is_sending", ctypes.c_bool),
        ("passengers", ctypes.c_uint8),
    ]


class SpmWeapon(ctypes.Structure):
    _fields_ = [
        ("range_mm", ctypes.c_int32),
        ("elevation_mdeg", ctypes.c_int32 * 2),
        ("rounds", ctypes.c_uint16),
        ("reload_ticks", ctypes.c_uint16),
        ("loading_ticks", ctypes.c_uint16),
        ("number", ctypes.c_uint8),
        ("engages_ground", ctypes.c_bool),
        ("engages_air", ctypes.c_bool),
    ]


class SpmIdentity(ctypes.Structure):
    _fields_ = [
        ("platform_class", ctypes.c_uint32),
        ("side", ctypes.c_uint32),
        ("has_side", ctypes.c_bool),
        ("is_destroyed", ctypes.c_bool),
    ]


class SpmOutline(ctypes.Structure):
    _fields_ = [
        ("width_mdeg", ctypes.c_int32),
        ("height_mdeg", ctypes.c_int32),
        ("aspect_mdeg", ctypes.c_int32),
        ("contrast_permille", ctypes.c_uint16),
        ("masked_percent", ctypes.c_uint8),
    ]


class SpmShot(ctypes.Structure):
    _fields_ = [
        ("id", ctypes.c_uint32),
        ("velocity_mm_s", ctypes.c_int32 * 3),
        ("is_own", ctypes.c_bool),
        ("is_heavy", ctypes.c_bool),
    ]


class SpmStretch(ctypes.Structure):
    _fields_ = [
        ("ends", SpmPoint * 2),
        ("width_mm", ctypes.c_int32),
        ("obstacle", ctypes.c_uint8),
        ("is_open", ctypes.c_bool),
    ]


class SpmSight(ctypes.Structure):
    _fields_ = [
        ("kind", ctypes.c_uint32),
        ("tick", ctypes.c_uint32),
        ("at", SpmSpot),
        ("pose", SpmPose),
        ("own", SpmOwn),
        ("weapon", SpmWeapon),
        ("identity", SpmIdentity),
        ("outline", SpmOutline),
        ("shot", SpmShot),
        ("stretch", SpmStretch),
        ("radius_mm", ctypes.c_int32),
        ("entity", ctypes.c_uint16),
        ("age_ticks", ctypes.c_uint16),
        ("is_multispectral", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 8),
    ]


class SpmShmTable(ctypes.Structure):
    _fields_ = [
        ("at", ctypes.c_uint32),
        ("count", ctypes.c_uint32),
    ]


class SpmShmFrame(ctypes.Structure):
    _fields_ = [
        ("version", ctypes.c_uint32),
        ("run", ctypes.c_uint32),
        ("instance", ctypes.c_uint64),
        ("number", ctypes.c_uint64),
        ("dispatch_total", ctypes.c_uint64),
        ("unix_ns", ctypes.c_uint64),
        ("origin", SpmPlace),
        ("entities", SpmShmTable),
        ("dispatches", SpmShmTable),
        ("pictures", SpmShmTable),
        ("scenario_at", ctypes.c_uint32),
        ("node_at", ctypes.c_uint32),
        ("tick", ctypes.c_uint32),
        ("vehicle", ctypes.c_uint16),
        ("has_world", ctypes.c_bool),
        ("is_stopped", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 8),
    ]


class SpmShmEntity(ctypes.Structure):
    _fields_ = [
        ("pose", SpmPose),
        ("state", SpmEntity),
        ("presence", ctypes.c_uint32),
        ("name_at", ctypes.c_uint32),
        ("platform_name_at", ctypes.c_uint32),
        ("platform", ctypes.c_uint16),
        ("carrier", ctypes.c_uint16),
        ("reserved", ctypes.c_uint32 * 2),
    ]


class SpmShmRequest(ctypes.Structure):
    _fields_ = [
        ("version", ctypes.c_uint32),
        ("kind", ctypes.c_uint32),
        ("tag", ctypes.c_uint64),
        ("asset", SpmRequest),
        ("gaze", SpmGaze),
        ("line", ctypes.c_char * 256),
        ("reserved", ctypes.c_uint32 * 8),
    ]


class SpmShmReply(ctypes.Structure):
    _fields_ = [
        ("result", ctypes.c_int32),
        ("reserved", ctypes.c_uint32 * 3),
        ("reason", ctypes.c_char * 256),
    ]


class SpmShmPicture(ctypes.Structure):
    _fields_ = [
        ("tag", ctypes.c_uint64),
        ("parts", SpmShmTable),
        ("parts_left_out", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32 * 3),
    ]

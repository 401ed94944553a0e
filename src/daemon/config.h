/* DIR/turnpost.conf, under the overrides of TURNPOST_<SECTION>_<KEY>. */
#ifndef TURNPOST_DAEMON_CONFIG_H
#define TURNPOST_DAEMON_CONFIG_H

#include "model/facts.h"
#include "web/http/client_address.h"

/* Keys are written "section key", and are all listed in config_keys.c. */
struct config {
	struct arena *arena;
	const char *path;
	struct facts values;
	struct facts engines; /* the one section whose keys are the operator's own */
};

enum config_kind {
	CONFIG_TEXT,
	CONFIG_NUMBER,
	CONFIG_DURATION,
	CONFIG_SWITCH, /* on or off */
	CONFIG_ADDRESS,
	CONFIG_NETWORKS,
};

struct config_key {
	const char *name;
	enum config_kind kind;
	const char *fallback; /* or NULL */
	const char *help;
	int64_t min, max;
};

/* Ends at one with no name. */
extern const struct config_key config_keys[];

/* Checks every key. A missing file is an empty one. Logs what is wrong, but never a value. */
MUST_CHECK bool config_load(struct arena *arena, const char *path, struct config *config);

/* Sets keys in the file and keeps the rest of it. A new file lists every key, commented out. */
MUST_CHECK bool config_write(struct arena *arena, const char *path, const struct facts *changes);

/* Returns NULL for a key with no value and no fallback. */
const char *config_text(const struct config *config, const char *name);
/* For a number, or a duration in seconds. */
int64_t config_number(const struct config *config, const char *name);
bool config_is_on(const struct config *config, const char *name);
struct networks config_networks(const struct config *config, const char *name);

#endif

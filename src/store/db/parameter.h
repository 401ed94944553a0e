/* The values that a statement is run with. Only files in store/ include this. */
#ifndef TURNPOST_STORE_DB_PARAMETER_H
#define TURNPOST_STORE_DB_PARAMETER_H

#include "base/seat.h"
#include "store/db/db.h"

enum parameter_kind {
	PARAMETER_END,
	PARAMETER_TEXT,
	PARAMETER_NUMBER,
	PARAMETER_ID,
	PARAMETER_FLAG,
	PARAMETER_SECONDS,
	PARAMETER_TIME,
	PARAMETER_BYTES,
	PARAMETER_ARRAY,
};

struct parameter {
	enum parameter_kind kind;
	const void *bytes;
	int64_t number;
	double seconds;
	const char *type; /* that the text spells a value of, such as an enum */
};

NAMED_LIST(parameters, struct parameter);

/* A NULL text, NULL bytes, an id of 0 and a time of 0 are all SQL's NULL. */
#define TEXT(value) ((struct parameter){PARAMETER_TEXT, .bytes = (value)})
#define LABEL(of, value) ((struct parameter){PARAMETER_TEXT, .bytes = (value), .type = (of)})
/* A column of audiences is a varbit. In SQL, meets(one, other) is audience_meets. */
#define AUDIENCE(db, value) LABEL("varbit", audience_write((db)->arena, value))
#define NUMBER(value) ((struct parameter){PARAMETER_NUMBER, .number = (int64_t)(value)})
#define FLAG(value) ((struct parameter){PARAMETER_FLAG, .number = (value) ? 1 : 0})
#define ID(value) ((struct parameter){PARAMETER_ID, .number = (value)})
#define BYTES(value, size) ((struct parameter){PARAMETER_BYTES, (value), (int64_t)(size)})
#define SECONDS(value) ((struct parameter){PARAMETER_SECONDS, .seconds = (value)})
/* Write it as to_timestamp($N) in the query, and read it with extract(epoch FROM ...). */
#define TIME(value) ((struct parameter){PARAMETER_TIME, .seconds = (value)})
/* One or more parameters of one kind. The query must cast it to an array of parameter_type. */
#define ARRAY(list) ((struct parameter){PARAMETER_ARRAY, (list).items, (int64_t)(list).count})

struct parameter array_of_ids(struct arena *arena, struct ids ids);

/* The list ends in PARAMETER_END. */
int count_parameters(const struct parameter *parameters);

/* "bigint", "text" and so on. */
const char *parameter_type(enum parameter_kind kind);

/* A parameter as libpq takes it. */
struct spelling {
	const char *bytes; /* NULL for SQL's NULL */
	bool is_binary;
	int size; /* if it is binary */
};

struct spelling parameter_spell(struct arena *arena, const struct parameter *parameter);

#endif
